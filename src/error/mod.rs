//! What can go wrong. An unsolvable board is not among these: it is an outcome.
//!
//! An error is data: a [`Cause`], a [`Place`] and its [remedies](Remedy). Its English is only for people.

mod cause;
mod diagnostic;
mod parse;
mod remedy;

pub use cause::Cause;
pub use diagnostic::{Diagnostic, Place};
pub use parse::ParseError;
pub use remedy::Remedy;

use crate::gf2;

/// The crate's error. Its message names the cause and, where there is one, the way out.
///
/// ```
/// use crossflip::{Cause, Reader, Remedy};
///
/// let error = Reader::new("+-\n+_\n\n".as_bytes()).size("3".parse()?).board().unwrap_err();
/// assert_eq!((error.cause(), error.place().line), (Cause::Malformed, Some(1)));
///
/// let error = Reader::new("X_X".as_bytes()).board().unwrap_err();
/// assert_eq!(error.cause(), Cause::Ambiguous);
/// assert_eq!(error.remedies(), [Remedy::GiveSize, Remedy::GiveOnSymbols]);
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Input that cannot be read, or that could be read in two ways.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// Parts of a request that do not fit together, such as a target of another size.
    #[error("{0}")]
    Invalid(Diagnostic),
    /// A request past one of the limits, or past the time or the memory that there is.
    #[error("{0}")]
    Limit(Diagnostic),
    /// A matrix operation with no result.
    #[error(transparent)]
    Matrix(#[from] gf2::Error),
    /// A failure to write.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A proof's state cannot be read or written, or belongs to something else.
    #[error("{0}")]
    State(Diagnostic),
    /// A result failed its check against the plain rule, or a lower bound passed a valid solution, so
    /// it was withheld. This is a bug in crossflip.
    #[error("internal error, please report it with the input: {0}")]
    Unverified(&'static str),
}

impl Error {
    pub(crate) const BOUND_ABOVE_SOLUTION: Self = Self::Unverified("a lower bound is above a valid solution");

    /// What kind of thing is wrong.
    pub fn cause(&self) -> Cause {
        self.diagnostic().cause()
    }

    /// Where it is wrong, as far as that is known.
    pub fn place(&self) -> Place {
        self.diagnostic().place().clone()
    }

    /// The changes of setting that might settle this error, most likely first.
    pub fn remedies(&self) -> Vec<Remedy> {
        self.diagnostic().remedies()
    }

    /// The message, with each remedy in the caller's own words. Those should give an order, such as
    /// "tick the box for several boards".
    pub fn worded(&self, word: impl Fn(Remedy) -> String) -> String {
        self.diagnostic().worded(word).to_string()
    }

    pub(crate) fn diagnostic(&self) -> Diagnostic {
        let cause = match self {
            Self::Invalid(diagnostic) | Self::Limit(diagnostic) | Self::State(diagnostic) => {
                return diagnostic.clone();
            }
            Self::Parse(error) => return error.0.clone(),
            Self::Matrix(gf2::Error::TooLarge { .. }) => Cause::OverLimit,
            Self::Matrix(gf2::Error::Singular { .. } | gf2::Error::Inconsistent { .. }) => Cause::Unsolvable,
            Self::Matrix(_) => Cause::Invalid,
            Self::Io(error) => Cause::Io(error.kind()),
            Self::Unverified(_) => Cause::Bug,
        };
        Diagnostic::new(cause, self.to_string())
    }

    pub(crate) fn invalid(problem: impl Into<String>) -> Self {
        Self::Invalid(Diagnostic::new(Cause::Invalid, problem))
    }

    /// For a message that names the cell with this row-major index.
    pub(crate) fn invalid_cell(cell: usize, problem: impl Into<String>) -> Self {
        Self::Invalid(Diagnostic::new(Cause::Invalid, problem).placed(|place| place.cell = Some(cell)))
    }

    pub(crate) fn limit(problem: impl Into<String>) -> Self {
        Self::Limit(Diagnostic::new(Cause::OverLimit, problem))
    }

    /// For a limit that another setting does not have.
    pub(crate) fn limit_unless(remedy: Remedy, problem: impl Into<String>) -> Self {
        Self::Limit(Diagnostic::new(Cause::OverLimit, problem).or(remedy, ""))
    }

    pub(crate) fn out_of_time(problem: impl Into<String>) -> Self {
        Self::Limit(Diagnostic::new(Cause::OutOfTime, problem).or(Remedy::MoreTime, ""))
    }

    pub(crate) fn state(cause: Cause, problem: impl Into<String>) -> Self {
        Self::State(Diagnostic::new(cause, problem))
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
