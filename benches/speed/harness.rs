//! Timing, running processes, and keeping score against the targets.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use crossflip::{Board, Rule, Size};
use tempfile::TempDir;

pub struct Bench {
    folder: TempDir,
    missed: usize,
}

impl Bench {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), missed: 0 }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn save(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    /// Compiles a peer, or says what that needs.
    pub fn compile(&self, compiler: &str, source: &Path, flags: &str, needs: &str) -> PathBuf {
        let program = self.folder.path().join(source.file_stem().unwrap());
        let built =
            Command::new(compiler).arg(source).arg("-o").arg(&program).args(flags.split(' ')).status();
        assert!(built.is_ok_and(|status| status.success()), "{} needs {needs}", source.display());
        program
    }

    /// Reports how many times faster than the peer we were.
    pub fn speedup(&mut self, work: &str, [ours, peer]: [f64; 2], at_least: f64) {
        let figure = format!("{:.2}x as fast ({} against {})", peer / ours, duration(ours), duration(peer));
        self.score(work, &figure, &format!("at least {at_least}x"), peer / ours >= at_least);
    }

    /// Reports how many times the peer's time we took.
    pub fn cost(&mut self, work: &str, [ours, peer]: [f64; 2], at_most: f64) {
        let figure = format!("{:.2}x the time ({} against {})", ours / peer, duration(ours), duration(peer));
        self.score(work, &figure, &format!("at most {at_most}x"), ours / peer <= at_most);
    }

    pub fn memory(&mut self, work: &str, command: &Command, at_most_megabytes: f64) {
        let peak = self.peak_megabytes(command);
        self.score(
            work,
            &format!("{peak:.1} MB"),
            &format!("at most {at_most_megabytes:.1} MB"),
            peak <= at_most_megabytes,
        );
    }

    pub fn peak_megabytes(&self, command: &Command) -> f64 {
        self.usage("%M", command) * 1024.0 / 1e6
    }

    pub fn processor_seconds(&self, command: &Command) -> f64 {
        self.usage("%U %S", command)
    }

    /// The sum of some of GNU time's figures.
    fn usage(&self, format: &str, command: &Command) -> f64 {
        let mut timed = Command::new("time");
        timed.args(["-q", "-f", format, "-o"]).arg(self.path("usage"));
        run(timed.arg(command.get_program()).args(command.get_args()));
        let figures = fs::read_to_string(self.path("usage")).unwrap();
        figures.split_whitespace().map(|figure| figure.parse::<f64>().unwrap()).sum()
    }

    pub fn score(&mut self, work: &str, figure: &str, target: &str, met: bool) {
        self.missed += usize::from(!met);
        println!("  {work}: {figure}; target {target}{}", if met { "" } else { "  MISSED" });
    }

    pub fn finish(self) -> ExitCode {
        println!("\ntargets missed: {}", self.missed);
        if self.missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

pub fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.2} ms", seconds * 1e3) } else { format!("{seconds:.2} s") }
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let started = Instant::now();
    let result = work();
    (started.elapsed().as_secs_f64(), result)
}

/// The least time of each contender over some rounds, each of which runs them all.
pub fn best_of<const N: usize>(rounds: usize, mut round: impl FnMut() -> [f64; N]) -> [f64; N] {
    (0..rounds).fold([f64::INFINITY; N], |best, _| {
        let times = round();
        std::array::from_fn(|contender| best[contender].min(times[contender]))
    })
}

pub fn crossflip(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_crossflip"));
    command.args(arguments.split(' '));
    command
}

/// A whole process's time and output. Exit codes 1 and 3 are answers, not failures.
pub fn run(command: &mut Command) -> (f64, String) {
    let (seconds, output) = timed(|| command.stderr(Stdio::null()).output());
    let output = output.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    assert!(matches!(output.status.code(), Some(0 | 1 | 3)), "{command:?} failed");
    (seconds, String::from_utf8(output.stdout).unwrap())
}

/// The time of a process that must print this.
pub fn expect(command: &mut Command, wanted: &str) -> f64 {
    let (seconds, printed) = run(command);
    assert!(printed.trim() == wanted.trim(), "{command:?} gave a wrong answer");
    seconds
}

pub fn square(side: usize) -> Size {
    Size::new(side, side).unwrap()
}

pub fn solvable(rule: &Rule, size: Size, seed: u64) -> Board {
    crossflip::Generator::new(rule.clone(), size, seed).unwrap().solvable()
}

/// The board that a row-major grid of presses makes, as text, worked out without the crate.
pub fn made_by(presses: &[bool], columns: usize, lights_out: bool) -> Vec<u8> {
    let rows: Vec<&[bool]> = presses.chunks(columns).collect();
    let odd_rows: Vec<bool> =
        rows.iter().map(|row| row.iter().filter(|&&pressed| pressed).count() % 2 == 1).collect();
    let mut odd_columns = vec![false; columns];
    rows.iter().for_each(|row| odd_columns.iter_mut().zip(*row).for_each(|(odd, pressed)| *odd ^= pressed));
    let at = |i: usize, j: usize| rows.get(i).and_then(|row| row.get(j)).is_some_and(|&pressed| pressed);
    let others = |i: usize, j: usize| match lights_out {
        true => at(i.wrapping_sub(1), j) ^ at(i + 1, j) ^ at(i, j.wrapping_sub(1)) ^ at(i, j + 1),
        false => odd_rows[i] ^ odd_columns[j],
    };
    let line = |i: usize| (0..columns).map(move |j| b'0' + u8::from(at(i, j) ^ others(i, j))).chain([b'\n']);
    (0..rows.len()).flat_map(line).collect()
}
