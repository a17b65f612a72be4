//! The command line: exit codes, streams and files. The manual's examples cover ordinary output.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{self, Stdio};

use assert_cmd::Command;

use crate::model::{SAMPLE, SAMPLE_ANSWER};

pub const BINARY: &str = env!("CARGO_BIN_EXE_crossflip");

pub fn run_in(folder: &Path, arguments: &str, input: &str) -> (i32, String, String) {
    let output = Command::new(BINARY)
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    (output.status.code().unwrap(), text(&output.stdout), text(&output.stderr))
}

pub fn run(arguments: &str, input: &str) -> (i32, String, String) {
    run_in(Path::new("."), arguments, input)
}

fn spawn(arguments: &str) -> process::Child {
    let mut command = process::Command::new(BINARY);
    command
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

pub fn hard_board() -> String {
    run("generate --size 101 --seed 1", "").1
}

#[test]
fn the_judges_sample() {
    for arguments in
        ["", "-", "solve", "solve --method dense", "--method bfs --threads 3", "--board -+--/----/----/-+--"]
    {
        assert_eq!(run(arguments, SAMPLE), (0, SAMPLE_ANSWER.into(), String::new()), "{arguments}");
    }
    assert_eq!(run("--board --/--", "").1, "0\n");
}

#[test]
fn a_batch_exits_with_its_highest_code_and_earlier_answers_stand() {
    let (unsolvable, hard) = ("++-\n+--\n---\n", hard_board());
    let (code, out, err) = run("--batch --format count", &format!("{unsolvable}\n{SAMPLE}"));
    assert!((code, out.as_str()) == (1, "-1\n6\n") && err.starts_with("board 1: unsolvable: every press"));
    let (code, _, err) = run("--batch --time-limit 0.01", &format!("{hard}\n{unsolvable}"));
    assert!(code == 3 && err.contains("board 1: not proven shortest"));
    let (code, out, err) = run("--batch --format count", &format!("{SAMPLE}\n+q\n\n{SAMPLE}"));
    assert!((code, out.as_str()) == (2, "6\n") && err.contains("standard input, line 6, column 2"));
}

#[test]
fn refusals_exit_2_and_name_the_cause() {
    let cases = [
        ("--rule lights-out --stencil 1", "--stencil"),
        ("--wrap", "--wrap"),
        ("--stencil 11/11", "odd sides"),
        ("--stencil 010/1q1/010", "--stencil, line 1, column 6"),
        ("--target nowhere.txt", "there is no file nowhere.txt"),
        ("--target -", "standard input"),
        ("--rule lights-out --board 1x1:8,8", "its own rule"),
        ("--all-on 4000000000", "limit"),
        ("--all-on 0", "at least one"),
        ("--all-on 3 --size 4", "contradicts"),
        ("--all-on 1000 --method dense", "limit"),
        ("--all-on 6 --method bfs", "25 cells"),
        ("--all-on 1001 --format svg", "png"),
        ("--batch --format png", "one board"),
        ("--time-limit -1", "seconds"),
        ("--threads 100000", "threads"),
        ("missing.txt", "missing.txt"),
        ("one.txt two.txt", "give one file; --batch"),
        ("--all-on 6 --method bfs", "use --method auto"),
        ("--board wb/bb", "with --on"),
        ("--board [[[1]],[[0]]]", "give --batch"),
        ("--target 10/01", "should be 4x4"),
        ("generate --size 4 -o boards.png", "cannot write a .png file"),
        ("generate --size 32768 --format flip", "8192 cells"),
        ("analyze --size 5..1", "range"),
        ("analyze --size 1..9 --distances", "rank 30"),
        ("generate --size 4 --presses 17", "the hardest needs 16"),
        ("matrix solve -", "no right-hand side"),
        ("matrix product -", "<B>"),
        ("--threads 1 matrix rank a.pbm", "after the command: crossflip matrix"),
        ("--rule lights-out analyze --size 5", "after the command: crossflip analyze"),
        ("--wiring solve", "cannot read solve"),
    ];
    for (arguments, named) in cases {
        let (code, out, err) = run(arguments, SAMPLE);
        assert!(code == 2 && out.is_empty() && err.contains(named), "{arguments}: exit {code}: {err}");
    }
}

#[test]
fn an_output_file_is_replaced_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("out.txt"));
    fs::write(&file, "old").unwrap();
    assert_eq!(run_in(folder, "--batch --output out.txt", &format!("{SAMPLE}\n+q")).0, 2);
    assert_eq!(
        (fs::read_to_string(&file).unwrap(), fs::read_dir(folder).unwrap().count()),
        ("old".into(), 1)
    );
    assert_eq!(run_in(folder, "--output out.txt", SAMPLE), (0, String::new(), String::new()));
    assert_eq!(fs::read_to_string(&file).unwrap(), SAMPLE_ANSWER);
    assert!(
        run_in(folder, "--output missing/out.txt", SAMPLE)
            .2
            .contains("missing/out.txt: there is no folder missing")
    );
    if cfg!(target_os = "linux") {
        assert_eq!(run("--output /dev/full", SAMPLE).0, 2);
    }
}

#[test]
fn a_target_may_use_the_boards_alphabet_or_a_usual_one() {
    for (target, count) in [("bb\nww", "0\n"), ("11\n00", "0\n"), ("ww\nww", "2\n"), ("11\n11", "2\n")] {
        assert_eq!(
            run("--board bb/ww --on b --stencil 1 --target - --format count", target).1,
            count,
            "{target}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    for arguments in [
        "--all-on 2000",
        "--all-on 1000 --rule lights-out --format png",
        "generate --size 9 --count 99999999",
        "analyze --size 1..9000",
    ] {
        let mut child = spawn(arguments);
        child.stdout.take().unwrap().read_exact(&mut [0; 1]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[test]
fn a_batch_answers_each_board_before_the_next_is_sent() {
    let mut child = spawn("--batch --size 4 --format count");
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for _ in 0..2 {
        input.write_all(SAMPLE.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "6");
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn check_follows_testlib_and_kattis() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for (name, content) in [("in", SAMPLE), ("right", SAMPLE_ANSWER), ("wrong", "0\n"), ("junk", "<é>")] {
        fs::write(folder.join(name), content).unwrap();
    }
    let cases = [
        ("check in right right", 0, "ok "),
        ("check --testset tests --group -1 in right right", 0, "ok "),
        ("check in wrong", 1, "wrong answer "),
        ("check in absent", 2, "wrong output format "),
        ("check in junk right report.xml -appes", 2, "wrong output format "),
        ("check in right wrong report.txt", 3, "FAIL the jury"),
        ("check junk right", 3, "FAIL "),
        ("check in right absent", 3, "FAIL "),
        ("check in", 3, "FAIL "),
        ("check in right --size 0", 3, "FAIL "),
        ("--wrap check in right", 3, "FAIL "),
        ("check --protocol kattis in right absent", 3, "FAIL "),
    ];
    for (arguments, wanted, heading) in cases {
        let (code, _, err) = run_in(folder, arguments, "");
        assert!(code == wanted && err.starts_with(heading), "{arguments}: exit {code}: {err}");
    }
    let read = |name: &str| fs::read_to_string(folder.join(name)).unwrap();
    assert!(read("report.txt").starts_with("the jury's answer"));
    assert!(read("report.xml").ends_with("<result outcome = \"presentation-error\">expected the number of presses, but found '&#60;&#233;&#62;'</result>\n"));
    for (output, wanted) in [(SAMPLE_ANSWER, 42), ("?", 43), ("0", 43)] {
        assert_eq!(
            run_in(folder, "check --protocol kattis in right . float_tolerance 1e-6", output).0,
            wanted
        );
    }
    assert!(read("judgemessage.txt").contains("2 cells on"));
}

#[test]
fn a_singular_or_inconsistent_matrix_exits_1() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("b"), "1\n0\n").unwrap();
    for (arguments, reason) in [("matrix inverse", "singular"), ("matrix solve - b", "numbered 1 and 2")] {
        let (code, out, err) = run_in(folder.path(), arguments, "11\n11\n");
        assert!(code == 1 && out.is_empty() && err.contains(reason), "{arguments}: {err}");
    }
    assert_eq!(run("matrix kernel", "10\n01\n"), (0, String::new(), String::new()));
    let (code, out, err) = run("matrix kernel --format pbm", "10\n01\n");
    assert!(code == 0 && out.is_empty() && err.contains("empty matrix"));
}
