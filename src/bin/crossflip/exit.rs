//! Exit codes, and the messages that go with them.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;

use crossflip::{Remedy, Solution};
use signal_hook::consts::SIGABRT;

/// The exit code for bad input, bad usage and limits.
pub const REFUSED: u8 = 2;

/// How a run ended, if its input was good. A batch ends with the highest of its boards'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    NoSolution = 1,
    Unproven = 3,
}

impl From<crossflip::Status> for Status {
    fn from(status: crossflip::Status) -> Self {
        match status {
            crossflip::Status::Optimal => Self::Done,
            crossflip::Status::Feasible => Self::Unproven,
            crossflip::Status::Unsolvable => Self::NoSolution,
        }
    }
}

/// Why a run ended early.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Bad input, bad usage or a limit.
    #[error("{0}")]
    Refused(String),
    /// Whoever was reading the output has had enough.
    #[error("the output was closed")]
    ClosedPipe,
}

impl Failure {
    pub fn about(self, subject: impl Display) -> Self {
        match self {
            Self::Refused(message) => Self::Refused(format!("{subject}: {message}")),
            other => other,
        }
    }

    pub fn refused<T>(message: impl Into<String>) -> Result<T, Self> {
        Err(Self::Refused(message.into()))
    }

    /// Refuses an option that would change a part of a puzzle that came whole.
    pub fn contradicted<T>(part: impl Display, option: &str) -> Result<T, Self> {
        Self::refused(format!("the puzzle carries its own {part}, which {option} contradicts; leave it out"))
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Refused(format!("cannot write the output: {error}")),
        }
    }
}

impl From<crossflip::Error> for Failure {
    fn from(error: crossflip::Error) -> Self {
        match error {
            crossflip::Error::Io(error) => error.into(),
            other => Self::Refused(other.worded(as_option)),
        }
    }
}

/// A remedy as this program's options put it.
pub fn as_option(remedy: Remedy) -> String {
    match remedy {
        Remedy::GiveSize => "give --size".into(),
        Remedy::Size { rows, columns, .. } => format!("give --size {rows}x{columns}"),
        Remedy::GiveOnSymbols => "name the symbols for on with --on".into(),
        Remedy::OmitOnSymbols => "leave out --on".into(),
        Remedy::Batch => "give --batch (solve, check and export take it)".into(),
        Remedy::GiveGraphFormat => "give --graph-format".into(),
        Remedy::GiveVertexOrder => "give --vertex-order appearance or sorted".into(),
        Remedy::NameLit => "give --lit".into(),
        Remedy::MoreTime => "raise --time-limit".into(),
        Remedy::AutoMethod => "use --method auto".into(),
        Remedy::Png => "use --format png".into(),
        other => other.to_string(),
    }
}

/// What goes with [`Status::Unproven`].
pub fn unproven(solution: &Solution) -> String {
    let (count, lower_bound) = (solution.count(), solution.lower_bound());
    match solution.cost() {
        Some(cost) => {
            format!("not proven cheapest: a cost of {cost} was found, and it is at least {lower_bound}")
        }
        None => {
            format!("not proven shortest: {count} presses were found, and at least {lower_bound} are needed")
        }
    }
}

/// Prints a line on standard error. If that fails there is nobody left to tell.
pub fn say(message: impl Display) {
    _ = io::stderr().write_all(format!("{message}\n").as_bytes());
}

/// When memory runs out, Rust says so and aborts. This makes that an ordinary exit, wherever it happens.
pub fn on_abort(code: u8) {
    static ALWAYS: AtomicBool = AtomicBool::new(true);
    _ = signal_hook::flag::register_conditional_shutdown(SIGABRT, code.into(), &ALWAYS);
}

/// Reports a failure, and gives the exit code.
pub fn code(result: Result<Status, Failure>) -> u8 {
    match result {
        Ok(status) => status as u8,
        Err(Failure::ClosedPipe) => 0,
        Err(Failure::Refused(message)) => {
            say(format_args!("error: {message}"));
            REFUSED
        }
    }
}
