//! Timing, running processes, and keeping score against the targets.

use std::collections::BTreeSet;
use std::fs;
use std::hint::black_box;
use std::path::PathBuf;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use crossflip::{Board, Rule, Size};
use tempfile::TempDir;

/// What [`pace`] takes on the AMD Zen 3 for which the times are set.
const REFERENCE_PACE: f64 = 0.042;

pub struct Bench {
    folder: TempDir,
    missed: usize,
    not_found: BTreeSet<&'static str>,
}

impl Bench {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), missed: 0, not_found: BTreeSet::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn save(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    /// Whether a command succeeds that needs a peer. If not, the run ends by naming the peer.
    pub fn finds(&mut self, peer: &'static str, probe: &mut Command) -> bool {
        let is_found = probe.output().is_ok_and(|output| output.status.success());
        self.not_found.extend((!is_found).then_some(peer));
        is_found
    }

    pub fn finds_time(&mut self) -> bool {
        self.finds("GNU time", Command::new("time").args(["-f", "%M", "true"]))
    }

    /// Reports a time that has no peer. The target follows this machine's pace.
    pub fn within(&mut self, work: &str, seconds: f64, at_most: f64) {
        let at_most = at_most * pace() / REFERENCE_PACE;
        self.score(work, &duration(seconds), &format!("at most {}", duration(at_most)), seconds <= at_most);
    }

    /// Reports how many times faster than the peer we were.
    pub fn speedup(&mut self, work: &str, [ours, peer]: [f64; 2], at_least: f64) {
        let figure = format!("{:.2}x as fast ({} against {})", peer / ours, duration(ours), duration(peer));
        self.score(work, &figure, &format!("at least {at_least:.2}x"), peer / ours >= at_least);
    }

    /// Reports how many times the peer's time we took.
    pub fn cost(&mut self, work: &str, [ours, peer]: [f64; 2], at_most: f64) {
        let figure = format!("{:.2}x the time ({} against {})", ours / peer, duration(ours), duration(peer));
        self.score(work, &figure, &format!("at most {at_most}x"), ours / peer <= at_most);
    }

    pub fn memory(&mut self, work: &str, command: &Command, at_most_megabytes: f64) {
        if !self.finds_time() {
            return;
        }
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
        if !self.not_found.is_empty() {
            let peers = Vec::from_iter(self.not_found).join(", ");
            println!("not found, so not compared: {peers}; benches/install-peers installs them");
        }
        if self.missed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }
}

/// The time of a fixed loop that keeps a core busy, so that it slows as real work does when the core is shared.
fn pace() -> f64 {
    let step = |lanes: [u64; 8], _| lanes.map(|lane| (lane ^ lane >> 7).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let mut times = [(); 9].map(|()| timed(|| black_box((0..1 << 23).fold(black_box([1; 8]), step))).0);
    times.sort_by(f64::total_cmp);
    times[4]
}

/// How much longer vector arithmetic may take here, which neither [`pace`] nor a peer's SSE2 shows.
/// The wide units of Zen 3 and Ice Lake came with VAES.
pub fn vector_allowance() -> f64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("vaes") {
        return 1.0;
    }
    1.5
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
