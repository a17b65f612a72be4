//! The checker's verdicts.

use std::io::{self, Read};
use std::ops::ControlFlow;
use std::time::Duration;

use crossflip::{Cause, Generator, Puzzle, Reader, Rule, Solver, Verdict, report};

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
    // Cut short after a number of polls, so that the second answer is better than the first on any machine.
    let answer = |mut polls: usize| {
        let watch = |_: &_| {
            polls = polls.saturating_sub(1);
            if polls == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let outcome = Solver::new().time_limit(None).solve_watching(&hard, watch).unwrap();
        let mut text = Vec::new();
        report::write(&mut text, report::Format::Judge, &hard, &outcome).unwrap();
        String::from_utf8(text).unwrap()
    };
    let (first, better) = (answer(0), answer(200));
    let hurried = |output: &str, jury: &str| {
        let mut solver = Solver::new().time_limit(Some(Duration::ZERO));
        crossflip::check(&mut solver, &hard, output.as_bytes(), jury.as_bytes())
    };
    assert!(
        matches!(hurried(&first, "").worded(|_| "wait".into()), Verdict::Failed(why) if why.contains("proven in time") && why.ends_with("; wait"))
    );
    assert!(matches!(hurried("0", ""), Verdict::Wrong(_)));
    for jury in [&better, better.lines().next().unwrap()] {
        assert!(
            matches!(hurried(&better, jury), Verdict::Accepted(why) if why.cause() == Cause::MatchesJury)
        );
    }
    // An answer that is longer than any other valid one is wrong, proof or no proof.
    assert!(
        matches!(hurried(&first, &better), Verdict::Wrong(why) if why.contains("longer than a known answer"))
    );
    assert!(matches!(hurried(&better, &first), Verdict::Failed(why) if why.contains("jury")));
    let (count, presses) = better.split_once('\n').unwrap();
    let padded = format!("{}\n{presses}1 1\n1 1\n", count.parse::<usize>().unwrap() + 2);
    assert!(matches!(hurried(&padded, ""), Verdict::Wrong(_)));
}

#[test]
fn a_failed_read_is_not_the_contestants_fault() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk failed"))
        }
    }
    let found = verdict(&puzzle(SAMPLE, Rule::row_column()), "6\n1 1".as_bytes().chain(Broken), "");
    assert!(found.starts_with("failed") && found.contains("the disk failed"), "{found}");
}

#[test]
fn a_batch_is_judged_up_to_its_first_failure() {
    let cases = ["+++", "+-", "--", "++/+-"].map(|rows| puzzle(rows, Rule::row_column()));
    let right = "1\n1 2\n-1\n0\n1\n1 1\n";
    for (output, jury, wanted) in [
        (right, "", r#"Accepted("4 cases")"#),
        (right, "1 1 3\r\n-1\r\n0\r\n1 1 1", "Accepted"),
        (right, "\u{feff}1\n-1\n0\n1\n", "Accepted"),
        ("1 1 2 0 -1 1 2 2", "", r#"Wrong("case 2: the board is unsolvable"#),
        ("1 1 2 -1 0 1 2 2", right, r#"Wrong("case 4: the presses leave"#),
        ("", "", r#"Malformed("case 1: the output is empty"#),
        ("1 1 2 -1", "", r#"Malformed("case 3: the output has ended"#),
        ("1 1 2 -1 0 1 1 1 0", "", r#"Malformed("case 4: '0' follows"#),
        (right, "1 -1 0 2", r#"Failed("case 4: the jury's answer is at fault"#),
        (right, "1 1 1 -1 0", r#"Failed("case 4: the jury's answer is at fault"#),
    ] {
        let found = crossflip::check_batch(&mut Solver::new(), &cases, output.as_bytes(), jury.as_bytes());
        assert!(format!("{found:?}").starts_with(wanted), "{output:?} with {jury:?}: {found:?}");
    }
}
