//! The program among its surroundings: signals, descriptors, sandboxes and terminals.

use std::fs;
use std::io::Write;
use std::process::{Child, Command, Stdio};

use crate::cli::{BINARY, hard_board, run};

/// Starts a shell line that ends by becoming crossflip, and waits until that catches SIGTERM.
fn catching_signals(line: &str, input: &str) -> Child {
    let mut command = Command::new("sh");
    command.args(["-c", line, BINARY]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    while !has_signal(&child, "SigCgt:", 15) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    child
}

fn has_signal(child: &Child, set: &str, signal: u32) -> bool {
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    let mask = status.lines().find_map(|line| line.strip_prefix(set)).unwrap();
    u64::from_str_radix(mask.trim(), 16).unwrap() >> (signal - 1) & 1 == 1
}

fn stop(child: Child, signal: &str) -> (Option<i32>, String) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    let output = child.wait_with_output().unwrap();
    (output.status.code(), String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_signal_prints_the_best_answer_so_far_unless_it_is_ignored() {
    for (setting, signal) in [("", "INT"), ("", "TERM"), ("trap '' INT;", "TERM")] {
        let child =
            catching_signals(&format!("{setting} exec $0 --time-limit none --format json"), &hard_board());
        let ignores = has_signal(&child, "SigIgn:", 2);
        assert!(ignores || setting.is_empty());
        // Tests that run as a background job are themselves deaf to Ctrl-C.
        let (code, out) = stop(child, if ignores { "TERM" } else { signal });
        assert!(code == Some(3) && out.contains(r#""status":"feasible""#), "{setting} {signal}: {code:?}");
    }
}

#[test]
fn an_interrupted_sweep_keeps_its_finished_rows() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("sweep.csv");
    let line = format!("exec $0 analyze --rule lights-out --size 1..9000 --format csv -o {}", file.display());
    assert_eq!(stop(catching_signals(&line, ""), "TERM").0, Some(3));
    let rows = fs::read_to_string(file).unwrap();
    assert!(rows.contains("\n1,1,1,0,") && rows.ends_with('\n'), "{rows}");
}

#[test]
fn work_runs_on_the_calling_thread_where_no_other_can_start() {
    let odd = run("generate --size 33 --seed 1", "").1;
    let sweep = "analyze --rule lights-out --size 1100";
    for (arguments, input) in [
        ("", odd.as_str()),
        ("--threads 1", &odd),
        ("--threads 4", &odd),
        (sweep, ""),
        ("analyze --size 4x6 --distances --wrap --rule lights-out", ""),
    ] {
        // No system has room for a stack of this size.
        let mut command = assert_cmd::Command::new(BINARY);
        command.env("RUST_MIN_STACK", (isize::MAX / 4 * 3).to_string()).args(arguments.split_whitespace());
        command.write_stdin(input).assert().success().stdout(run(arguments, input).1);
    }
}

#[test]
fn an_open_descriptor_is_added_to() {
    let folder = tempfile::tempdir().unwrap();
    let line = "echo keep > log; ln -s /dev/stderr link; for to in /dev/stderr /proc/self/fd/2 link; do \
                $0 --board + --format count -o $to 2>> log; done; cat log";
    let output = Command::new("sh").args(["-c", line, BINARY]).current_dir(&folder).output().unwrap();
    assert_eq!(output.stdout, b"keep\n1\n1\n1\n");
}

#[test]
fn control_characters_in_names_do_not_reach_the_terminal() {
    for arguments in [
        "a\x1b[2J",
        "--board + -o x/\x1b[2J",
        "--board + --target \x1b[2J",
        "check \x1b[2J b",
        "a \x1b]0;b\x07",
        "--format \x07",
    ] {
        let (code, _, err) = run(arguments, "");
        assert!(code > 1 && !err.contains(['\x1b', '\x07']), "{err:?}");
    }
}

#[test]
fn whatever_a_person_reads_names_the_rule() {
    for arguments in [
        "--board ++ --format pretty",
        "--board ++ --format svg",
        "--board ++ --format png",
        "--board +-",
        "analyze --size 2 --format svg",
    ] {
        let (_, out, err) = run(&format!("{arguments} --rule lights-out"), "");
        assert!((out + &err).to_lowercase().contains("rule: lights-out"), "{arguments}");
    }
    assert_eq!(run("--board 00/00 --target -+/+- --format count", "").1, "2\n");
}

#[test]
fn quiet_patterns_are_written_in_less_memory_than_their_text() {
    // 600 patterns of 301x301 take 7 MB as bits.
    for format in ["csv", "json"] {
        let line = format!(
            "ulimit -d 40000; $0 analyze --size 301 --quiet-patterns --threads 1 --format {format} | wc -c"
        );
        let output = Command::new("sh").args(["-c", &line, BINARY]).output().unwrap();
        let bytes: usize = String::from_utf8(output.stdout).unwrap().trim().parse().unwrap();
        assert!(bytes > 600 * 301 * 302, "{format}: {bytes}");
    }
}

fn within_memory(kilobytes: usize, arguments: &str) -> (Option<i32>, String) {
    let line = format!("ulimit -v {kilobytes}; exec $0 {arguments}");
    let output = Command::new("sh").args(["-c", &line, BINARY]).output().unwrap();
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn running_out_of_memory_is_an_error() {
    let (code, err) = within_memory(200_000, "--all-on 250 --method dense --threads 1");
    assert!(code == Some(2) && err.contains("memory"), "{code:?} {err}");
}

#[test]
fn a_vast_board_is_refused_before_its_memory_is_touched() {
    for options in
        ["--rule lights-out --wrap --method dense", "--rule king --wrap", "--method bfs", "--format svg"]
    {
        // The board is 128 MiB, and only untouched pages are free.
        let (code, err) = within_memory(200_000, &format!("--all-on 32768 --threads 1 {options}"));
        assert!(code == Some(2) && !err.contains("memory allocation"), "{options}: {err}");
    }
}
