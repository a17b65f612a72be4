//! What can go wrong. An unsolvable board is not among these: it is an outcome.

use std::fmt;

use crate::gf2;

/// The crate's error. Its message names the cause and, where there is one, the way out.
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
    /// A result failed its check against the plain rule and was withheld. This is a bug in crossflip.
    #[error("internal error, please report it with the input: {0}")]
    Unverified(&'static str),
}

/// A fault in some input, and where it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(Box<Fault>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    input: String,
    line: usize,
    column: usize,
    message: String,
}

impl ParseError {
    pub(crate) fn new(line: usize, column: usize, message: impl Into<String>) -> Self {
        Self(Box::new(Fault { input: String::new(), line, column, message: message.into() }))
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
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fault { input, line, column, message } = &*self.0;
        let joint = if input.is_empty() { "" } else { ", " };
        write!(f, "{input}{joint}line {line}, column {column}: {message}")
    }
}

impl std::error::Error for ParseError {}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
