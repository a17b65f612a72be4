//! Runs every `console` block of the README and docs/, and compares what it prints, and runs the
//! examples in the help.

use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};

/// The commands of a page, each with the output shown under it.
fn examples(page: &str) -> Vec<(String, String)> {
    let mut examples: Vec<(String, String)> = Vec::new();
    for block in page.split("```console\n").skip(1) {
        for line in block.lines().take_while(|line| *line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push((command.into(), String::new())),
                None => examples.last_mut().expect("a block starts with a command").1 += &format!("{line}\n"),
            }
        }
    }
    examples
}

/// With the binary on the path, the folder for a home, and standard error joined to the output.
fn shell(folder: &Path, command: &str) -> Output {
    let binaries = Path::new(env!("CARGO_BIN_EXE_crossflip")).parent().unwrap();
    Command::new("sh")
        .args(["-c", &format!("exec 2>&1; {command}")])
        .env("PATH", format!("{}:{}", binaries.display(), env::var("PATH").unwrap()))
        .env("HOME", folder)
        .current_dir(folder)
        .output()
        .unwrap()
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let mut commands = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let folder = tempfile::tempdir().unwrap();
        for (command, shown) in examples(&fs::read_to_string(&page).unwrap()) {
            let output = shell(folder.path(), &command);
            assert_eq!(
                String::from_utf8_lossy(&output.stdout).trim_end(),
                shown.trim_end(),
                "{}: {command}",
                page.display()
            );
            commands += 1;
        }
    }
    assert!(commands > 20);
}

/// The lines under a heading of a command's help.
fn help_section(command: &str, heading: &str) -> Vec<String> {
    let help = crate::cli::run(&format!("{command} -h"), "").1;
    let lines = help.lines().skip_while(|line| *line != heading).skip(1);
    let section: Vec<String> = lines.map_while(|line| line.strip_prefix("  ")).map(String::from).collect();
    assert!(!section.is_empty(), "{command} has no {heading}");
    section
}

#[test]
fn each_commands_examples_run_in_an_empty_folder() {
    const KATTIS_ACCEPTED: i32 = 42;
    let commands = help_section("", "Commands:");
    for name in commands.iter().filter_map(|line| line.split(' ').next()).filter(|&name| name != "help") {
        let folder = tempfile::tempdir().unwrap();
        for example in help_section(name, "Examples:") {
            let output = shell(folder.path(), &example);
            let wanted = if example.contains("kattis") { KATTIS_ACCEPTED } else { 0 };
            assert_eq!(
                output.status.code(),
                Some(wanted),
                "{example}: {}",
                String::from_utf8_lossy(&output.stdout)
            );
        }
    }
}
