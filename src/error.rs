//! What can go wrong. An unsolvable board is not among these: it is an outcome.

use std::fmt;

use crate::gf2;

/// The crate's error. Its message names the cause and, where there is one, the way out: see [`Remedy`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Input that cannot be read, or that could be read in two ways.
    #[error(transparent)]
    Parse(#[from] ParseError),
    /// Parts of a request that do not fit together, such as a target of another size.
    #[error("{0}")]
    Invalid(String),
    /// A request past one of the limits.
    #[error("{0}")]
    Limit(String),
    /// A matrix operation with no result.
    #[error(transparent)]
    Matrix(#[from] gf2::Error),
    /// A failure to write.
    #[error(transparent)]
    Io(#[from] std::io::Error),
    /// A proof's state cannot be read or written, or belongs to something else.
    #[error("{0}")]
    State(String),
    /// A result failed its check against the plain rule, or a lower bound passed a valid solution, so
    /// it was withheld. This is a bug in crossflip.
    #[error("internal error, please report it with the input: {0}")]
    Unverified(&'static str),
}

impl Error {
    pub(crate) const BOUND_ABOVE_SOLUTION: Self = Self::Unverified("a lower bound is above a valid solution");

    /// The changes of setting that might settle this error, most likely first.
    pub fn remedies(&self) -> Vec<Remedy> {
        match self {
            Self::Parse(error) => error.0.advice.iter().map(|&(remedy, _)| remedy).collect(),
            Self::Limit(message) => Remedy::ending(message).map(|(_, remedy)| remedy).into_iter().collect(),
            _ => Vec::new(),
        }
    }

    /// The message, with each remedy in the caller's own words. Those should give an order, such as
    /// "tick the box for several boards".
    pub fn worded(&self, word: impl Fn(Remedy) -> String) -> String {
        match self {
            Self::Parse(error) => error.place() + &error.0.worded(word),
            Self::Limit(message) => Remedy::reword(message, word),
            _ => self.to_string(),
        }
    }

    pub(crate) fn limit(cause: impl fmt::Display, remedy: Remedy) -> Self {
        Self::Limit(remedy.after(cause))
    }
}

/// A change of setting that might settle an error. It displays in words that suit any program, and
/// [`Error::worded`] lets one use its own.
///
/// ```
/// use crossflip::{Reader, Remedy};
///
/// let error = Reader::new("[[[1]], [[0]]]".as_bytes()).board().unwrap_err();
/// assert_eq!(error.remedies(), [Remedy::Batch]);
/// let message = error.worded(|remedy| match remedy {
///     Remedy::Batch => "tick the box for several boards".into(),
///     other => other.to_string(),
/// });
/// assert!(message.ends_with("remove it, or tick the box for several boards"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Call [`Reader::size`](crate::Reader::size).
    GiveSize,
    /// Call it with this size.
    #[non_exhaustive]
    Size {
        /// The rows.
        rows: usize,
        /// The columns.
        columns: usize,
    },
    /// Call [`Reader::on`](crate::Reader::on).
    GiveOnSymbols,
    /// Do not call it.
    OmitOnSymbols,
    /// Call [`Reader::boards`](crate::Reader::boards).
    Batch,
    /// Raise the time limit.
    MoreTime,
    /// Use [`Method::Auto`](crate::Method::Auto).
    AutoMethod,
    /// Use [`Format::Png`](crate::report::Format::Png).
    Png,
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GiveSize => write!(f, "state the size"),
            Self::Size { rows, columns } => write!(f, "state the size {rows}x{columns}"),
            Self::GiveOnSymbols => write!(f, "name the symbols for on"),
            Self::OmitOnSymbols => write!(f, "name no symbols for on"),
            Self::Batch => write!(f, "read it as a batch"),
            Self::MoreTime => write!(f, "allow more time"),
            Self::AutoMethod => write!(f, "use the automatic method"),
            Self::Png => write!(f, "draw it as a PNG"),
        }
    }
}

/// A limit or a verdict holds only a string, and callers match on that. So its remedy is carried as
/// the string's last clause, which is written and read back here alone.
impl Remedy {
    const IN_STRINGS: [Self; 3] = [Self::MoreTime, Self::AutoMethod, Self::Png];

    pub(crate) fn after(self, cause: impl fmt::Display) -> String {
        debug_assert!(Self::IN_STRINGS.contains(&self));
        format!("{cause}; {self}")
    }

    fn ending(message: &str) -> Option<(&str, Self)> {
        let (cause, clause) = message.rsplit_once("; ")?;
        Some((cause, Self::IN_STRINGS.into_iter().find(|remedy| remedy.to_string() == clause)?))
    }

    pub(crate) fn reword(message: &str, word: impl Fn(Self) -> String) -> String {
        Self::ending(message)
            .map_or_else(|| message.into(), |(cause, remedy)| format!("{cause}; {}", word(remedy)))
    }
}

/// A fault in some input, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Box<Fault>);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Fault {
    input: String,
    line: usize,
    column: usize,
    /// What is wrong and, after a semicolon, any change to the input that would mend it.
    cause: String,
    /// Each remedy, and when it applies.
    advice: Vec<(Remedy, &'static str)>,
    /// Both of those, in the library's words.
    message: String,
}

impl Fault {
    fn worded(&self, word: impl Fn(Remedy) -> String) -> String {
        let mut message = self.cause.clone();
        for &(remedy, when) in &self.advice {
            message += if message.contains("; ") { ", or " } else { "; " };
            message += format!("{} {when}", word(remedy)).trim_end();
        }
        message
    }
}

impl ParseError {
    pub(crate) fn new(line: usize, column: usize, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self(Box::new(Fault { line, column, message: cause.clone(), cause, ..Fault::default() }))
    }

    /// Adds a remedy, and a phrase that says when it applies or nothing.
    pub(crate) fn or(mut self, remedy: Remedy, when: &'static str) -> Self {
        self.0.advice.push((remedy, when));
        self.0.message = self.0.worded(|remedy| remedy.to_string());
        self
    }

    /// For when no setting can help.
    pub(crate) fn without_remedies(self) -> Self {
        Self::new(self.0.line, self.0.column, self.0.cause)
    }

    /// Puts first what was observed.
    pub(crate) fn because(mut self, observation: &str) -> Self {
        self.0.cause = format!("{observation}; {}", self.0.cause);
        self.0.message = self.0.worded(|remedy| remedy.to_string());
        self
    }

    /// For a fault in a piece of a line that follows so many characters.
    pub(crate) fn shifted(mut self, columns: usize) -> Self {
        self.0.column += columns;
        self
    }

    pub(crate) fn named(mut self, input: &str) -> Self {
        input.clone_into(&mut self.0.input);
        self
    }

    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column, in characters counted from 1.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What was found and what to do about it.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    fn place(&self) -> String {
        let Fault { input, line, column, .. } = &*self.0;
        let joint = if input.is_empty() { "" } else { ", " };
        format!("{input}{joint}line {line}, column {column}: ")
    }
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place(), self.message())
    }
}

impl std::error::Error for ParseError {}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
