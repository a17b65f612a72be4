//! Output files: none replaces an input, and each is what its name says.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use tempfile::tempdir;

use crate::cli::{BINARY, run, run_in};

#[test]
fn an_output_that_is_an_input_is_refused_under_any_name() {
    let folder = tempdir().unwrap();
    let (file, content) = (folder.path().join("mine"), "11\n");
    fs::write(&file, content).unwrap();
    fs::write(folder.path().join("other"), content).unwrap();
    fs::hard_link(&file, folder.path().join("hard")).unwrap();
    symlink("mine", folder.path().join("soft")).unwrap();
    let commands = [
        ("mine -o", 2),
        ("--batch mine -o", 2),
        ("other --target mine -o", 2),
        ("--all-on --graph mine -o", 2),
        ("--all-on --wiring mine -o", 2),
        ("solutions mine -o", 2),
        ("explain mine -o", 2),
        ("worksheet mine -o", 2),
        ("prove mine --state state -o", 2),
        ("analyze --shape mine -o", 2),
        ("generate --shape mine -o", 2),
        ("matrix rref mine -o", 2),
        ("matrix solve other mine -o", 2),
        ("matrix of --shape mine -o", 2),
        ("check mine other other", 3),
        ("check other mine other", 3),
        ("check other other mine", 3),
    ];
    for (command, wanted) in commands {
        for name in ["mine", "./mine", "hard", "soft"] {
            let (code, _, err) = run_in(folder.path(), &format!("{command} {name}"), "");
            assert!(code == wanted && err.contains("would be lost"), "{command} {name}: {err}");
        }
    }
    let piped = Command::new("sh").args(["-c", "$0 -o mine < soft", BINARY]).current_dir(&folder).output();
    assert_eq!(piped.unwrap().status.code(), Some(2));
    assert_eq!(fs::read_to_string(file).unwrap(), content);
}

#[test]
fn a_files_ending_chooses_the_format() {
    let folder = tempdir().unwrap();
    let cases: [(&str, &str, &[u8]); 13] = [
        ("--board +", "a.PNG", b"\x89PNG"),
        ("--board + --format count", "b.png", b"1\n"),
        ("--board +", "c.json", br#"{"schema""#),
        ("--board +", "c.ans", b"1\n1 1\n"),
        ("--board +", "c.txt", b"1\n1 1\n"),
        ("analyze --size 2", "d.svg", b"<svg"),
        ("analyze --size 2", "d.csv", b"rows,"),
        ("explain --board +", "e.tex", b"\\documentclass"),
        ("explain --board +", "e.htm", b"<html"),
        ("explain --board +", "e.md", b"## "),
        ("solutions --board +", "f.jsonl", br#"{"schema""#),
        ("matrix of --size 2", "g.pbm", b"P4"),
        ("matrix of --size 2", "g.mtx", b"%%MatrixMarket"),
    ];
    for (arguments, name, mark) in cases {
        assert_eq!(run_in(folder.path(), &format!("{arguments} -o {name}"), "").0, 0, "{name}");
        let written = fs::read(folder.path().join(name)).unwrap();
        assert!(written.windows(mark.len()).any(|bytes| bytes == mark), "{name}");
    }
    for (arguments, name) in [("--board +", "s.pdf"), ("--board +", "s.csv"), ("analyze --size 2", "s.xlsx")]
    {
        let (code, _, err) = run_in(folder.path(), &format!("{arguments} -o {name}"), "");
        assert!(
            code == 2 && err.contains("cannot write a .") && !folder.path().join(name).exists(),
            "{name}"
        );
    }
}

#[test]
fn a_board_in_csv_stays_text_and_reads_back() {
    for size in ["1x3", "2", "3x4"] {
        let table = run(&format!("analyze --size {size} --hardest --format csv"), "").1;
        let (heading, row) = table.trim_end().split_once('\n').unwrap();
        let field = |name| heading.split(',').zip(row.split(',')).find(|pair| pair.0 == name).unwrap().1;
        assert!(field("hardest").chars().all(|symbol| "x./".contains(symbol)), "{row}");
        let count = run(&format!("--board {} --format count", field("hardest")), "").1;
        assert_eq!(count.trim_end(), field("most_presses"));
    }
}

#[test]
fn a_validator_ignores_the_flags_of_its_problem() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("in"), "+").and_then(|()| fs::write(folder.path().join("ans"), "")).unwrap();
    for flags in ["", "--strict", "float_tolerance 1e-6", "-x --rule king"] {
        let arguments = format!("check --protocol kattis in ans . {flags}");
        assert_eq!(run_in(folder.path(), &arguments, "1\n1 1\n").0, 42, "{flags}");
    }
}
