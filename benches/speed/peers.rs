//! The solvers that a user would pick instead. `peers.py` runs them, from where `install-peers` puts them.

use std::path::Path;
use std::process::Command;

use crate::harness::{Bench, run};

/// For a proof, as in `peers.py`.
pub const SECONDS: f64 = 10.0;

#[derive(Clone, Copy)]
pub struct Peer {
    pub name: &'static str,
    modules: &'static str,
}

pub const CP_SAT: Peer = Peer { name: "CP-SAT", modules: "ortools" };
pub const RC2: Peer = Peer { name: "RC2", modules: "pysat" };
pub const PYMATCHING: Peer = Peer { name: "PyMatching", modules: "pymatching" };
pub const LDPC: Peer = Peer { name: "ldpc", modules: "ldpc" };

pub fn python() -> Command {
    let installed = Path::new("target/peers/bin/python");
    Command::new(if installed.exists() { installed } else { Path::new("python3") })
}

impl Peer {
    pub fn is_found(self, bench: &mut Bench) -> bool {
        bench.finds(self.name, python().arg("-c").arg(format!("import {}", self.modules)))
    }

    /// Its time and its counts, unless it runs out of time.
    pub fn solve(self, files: &[&Path]) -> Option<(f64, Vec<usize>)> {
        let output = python().args(["benches/speed/peers.py", self.name]).args(files).output().unwrap();
        // The alarm leaves no exit code.
        let code = output.status.code()?;
        assert!(code == 0, "{} failed: {}", self.name, String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8(output.stdout).unwrap();
        let (seconds, counts) = printed.split_once(' ').unwrap();
        Some((
            seconds.parse().unwrap(),
            counts.split_whitespace().map(|count| count.parse().unwrap()).collect(),
        ))
    }

    /// Its time to prove a puzzle's minimum. `command` adds the puzzle to some arguments.
    pub fn prove(self, bench: &Bench, command: impl Fn(&str) -> Command, fewest: usize) -> Option<f64> {
        let format = if self.name == CP_SAT.name { "lp" } else { "wcnf" };
        let exported = bench.save("exported", run(&mut command(&format!("export --format {format}"))).1);
        let (seconds, counts) = self.solve(&[&exported])?;
        assert_eq!(counts, [fewest], "{} disagrees", self.name);
        Some(seconds)
    }
}
