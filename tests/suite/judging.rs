//! The checker's verdicts.

use std::io::{self, Read};
use std::time::Duration;

use crossflip::{Generator, Puzzle, Reader, Rule, Solver, Verdict, report};

use crate::model::{SAMPLE, SAMPLE_ANSWER, puzzle, size};

fn verdict(puzzle: &Puzzle, output: impl Read, jury: &str) -> String {
    match crossflip::check(
        &mut Solver::new().time_limit(Some(Duration::from_millis(50))),
        puzzle,
        output,
        jury.as_bytes(),
    ) {
        Verdict::Accepted(message) => format!("ok: {message}"),
        Verdict::Wrong(message) => format!("wrong: {message}"),
        Verdict::Malformed(message) => format!("malformed: {message}"),
        Verdict::Failed(message) => format!("failed: {message}"),
    }
}

fn expect(puzzle: &Puzzle, cases: &[(&str, &str, &str)]) {
    for (output, jury, wanted) in cases {
        let found = verdict(puzzle, output.as_bytes(), jury);
        assert!(found.starts_with(wanted), "{output:?} with {jury:?}: {found}");
    }
}

#[test]
fn verdicts_on_the_sample() {
    let longer = SAMPLE_ANSWER.replace('6', "8") + "2 2\n2 2\n";
    expect(
        &puzzle(SAMPLE, Rule::row_column()),
        &[
            ("\u{feff}6 4 4\r\n1 1 1 3 1 4 4 1 4 3", SAMPLE_ANSWER, "ok: 6 presses"),
            (SAMPLE_ANSWER, "6\n", "ok"),
            (&longer, "", "wrong: 8 presses are valid but longer than the minimum of 6"),
            ("1\n1 2\n", "", "wrong: the presses leave 5 cells on: (1, 1), (1, 3)"),
            ("0\n", "", "wrong: the presses leave 2 cells on"),
            ("-1\n", "", "wrong: the answer is -1"),
            ("1\n5 1\n", "", "wrong: press 1, (5, 1), is off the 4x4 board"),
            ("1\n0 -7\n", "", "wrong: press 1"),
            ("", "", "malformed: the output is empty"),
            ("6\n", "", "malformed: the output ends after 0"),
            ("1000000000000\n1 1\n", "", "malformed: the output ends after 1"),
            ("99999999999999999999999\n", "", "malformed"),
            ("1\n1 1.0\n", "", "malformed: expected a column"),
            ("-1 x", "", "malformed: 'x' follows"),
            (SAMPLE_ANSWER, &longer, "failed: the jury's answer is at fault"),
            (SAMPLE_ANSWER, "-1", "failed"),
            (SAMPLE_ANSWER, "5", "failed"),
            ("junk", "junk", "failed"),
        ],
    );
}

#[test]
fn verdicts_on_unsolvable_boards_holes_and_wirings() {
    expect(
        &puzzle("++-/+--/---", Rule::row_column()),
        &[("-1", "-1", "ok"), ("1\n1 1", "", "wrong: the board is unsolvable"), ("-1", "0", "failed")],
    );
    expect(&puzzle("+_+/---", Rule::lights_out()), &[("1\n1 2", "", "wrong: press 1, (1, 2), is a hole")]);
    let board = "+++".parse().unwrap();
    let wiring = Reader::new("left lamp: 1\n2 3\n".as_bytes()).wiring(&board).unwrap();
    let wired = Puzzle::new(board, Rule::wiring(wiring)).unwrap();
    expect(
        &wired,
        &[
            ("2\n2\nleft lamp \r\n", "", "ok"),
            ("2\n2\nleft\n", "", "wrong: press 2, 'left', is not a button"),
        ],
    );
}

#[test]
fn endless_output_gets_a_verdict() {
    let sample = puzzle(SAMPLE, Rule::row_column());
    for byte in [0, b' ', b'1', 0xff] {
        assert!(
            verdict(&sample, "999999999999 ".as_bytes().chain(io::repeat(byte)), "").starts_with("malformed")
        );
    }
}

#[test]
fn an_unproven_minimum_is_not_the_contestants_fault() {
    let hard = Puzzle::new(
        Generator::new(Rule::row_column(), size(101, 101), 1).unwrap().solvable(),
        Rule::row_column(),
    )
    .unwrap();
    let mut valid = Vec::new();
    let outcome = Solver::new().time_limit(Some(Duration::ZERO)).solve(&hard).unwrap();
    report::write(&mut valid, report::Format::Judge, &hard, &outcome).unwrap();
    assert!(verdict(&hard, &valid[..], "").contains("could not be proven in time"));
    assert!(verdict(&hard, "0".as_bytes(), "").starts_with("wrong"));
}
