//! The command line's options for graphs.

use std::fs;

use assert_cmd::cargo::cargo_bin_cmd;

/// The exit code and all that is printed, beside a few files of the path A, C, B, D.
fn run(arguments: &str, input: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [("path.txt", "A C\nC B\nB D\n"), ("path.ADJLIST", "C A B\nB D\n"), ("path.lgl", "")]
    {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = cargo_bin_cmd!("crossflip");
    let output = command.current_dir(&folder).args(arguments.split(' ')).write_stdin(input).output().unwrap();
    (output.status.code().unwrap(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

fn is_refused(arguments: &str, input: &str, words: &str) -> bool {
    matches!(run(arguments, input), (2, message) if message.contains(words))
}

#[test]
fn the_option_comes_before_the_ending() {
    assert_eq!(run("--graph path.ADJLIST --lit A,C", ""), (0, "1\nA\n".into()));
    assert!(is_refused("--graph path.ADJLIST --graph-format edge-list --all-on", "", "not an edge"));
    assert!(is_refused("--graph path.lgl --all-on", "", "LGL"));
}

#[test]
fn every_command_that_takes_a_board_takes_names() {
    for command in ["solve", "solutions", "explain"] {
        let by_row = run(&format!("{command} --graph path.txt --vertex-order appearance --board 1100"), "");
        assert_eq!(run(&format!("{command} --graph path.txt --lit C,A"), ""), (0, by_row.1));
    }
    assert!(is_refused("--size 3 --lit 1,2", "", "--graph, --wiring or --matrix"));
}

#[test]
fn a_row_in_doubt_stops_wherever_it_stands() {
    for (arguments, input) in [
        ("--board 1010", ""),
        ("--all-on --target 1010", ""),
        ("--batch", "1111\n\n1010\n"),
        ("generate --target 1010", ""),
    ] {
        assert!(is_refused(&format!("{arguments} --graph path.txt"), input, "--vertex-order"), "{arguments}");
    }
    assert_eq!(run("--graph path.txt --board 1010 --vertex-order sorted", ""), (0, "1\nA\n".into()));
}

#[test]
fn generated_boards_read_back() {
    let (_, boards) = run("generate --graph path.txt --presses 1 --count 4 --distinct --seed 1", "");
    assert_eq!(run("--graph path.txt --batch --format count", &boards), (0, "1\n".repeat(4)));
    assert!(is_refused("--graph path.txt --batch --vertex-order sorted", &boards, "order of appearance"));
    let noted = format!("{}\n++--\n", boards.lines().next().unwrap());
    assert_eq!(run("--graph path.txt --lit= --target -", &noted), (0, "1\nA\n".into()));
}
