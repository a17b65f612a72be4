//! Runs every `console` block of the README and docs/, and compares what it prints.

use std::path::Path;
use std::process::Command;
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

#[test]
fn the_examples_print_what_the_manual_shows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let binaries = Path::new(env!("CARGO_BIN_EXE_crossflip")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let pages = fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .chain([root.join("README.md")]);
    let mut commands = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let folder = tempfile::tempdir().unwrap();
        for (command, shown) in examples(&fs::read_to_string(&page).unwrap()) {
            let script = format!("exec 2>&1; {command}");
            let output = Command::new("sh")
                .args(["-c", &script])
                .env("PATH", &path)
                .current_dir(&folder)
                .output()
                .unwrap();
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
