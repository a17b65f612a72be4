//! A fault in some input.

use super::{Cause, Diagnostic, Error, Remedy};

/// A fault in some input, and where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseError(pub(super) Diagnostic);

impl ParseError {
    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.0.place().line.unwrap_or(1)
    }

    /// The column, in characters counted from 1.
    pub fn column(&self) -> usize {
        self.0.place().column.unwrap_or(1)
    }

    /// What was found and what to do about it.
    pub fn message(&self) -> &str {
        self.0.unplaced()
    }

    /// What kind of thing is wrong.
    pub fn cause(&self) -> Cause {
        self.0.cause()
    }

    /// For input that is malformed, unless it is [due to](Self::due_to) something else.
    pub(crate) fn new(line: usize, column: usize, problem: impl Into<String>) -> Self {
        Self::at(line, column, Diagnostic::new(Cause::Malformed, problem))
    }

    /// For input that can be read in two ways.
    pub(crate) fn doubt(line: usize, problem: impl Into<String>) -> Self {
        Self::at(line, 1, Diagnostic::new(Cause::Ambiguous, problem))
    }

    /// For a value that was read whole, and that its constructor refused.
    pub(crate) fn refused(line: usize, error: impl Into<Error>) -> Self {
        Self::at(line, 1, error.into().diagnostic())
    }

    fn at(line: usize, column: usize, diagnostic: Diagnostic) -> Self {
        Self(diagnostic.placed(|place| (place.line, place.column) = (Some(line), Some(column))))
    }

    pub(crate) fn due_to(self, cause: Cause) -> Self {
        Self(self.0.changed(|parts| parts.cause = cause))
    }

    /// Adds a change to the input that would mend it, as an order.
    pub(crate) fn edit(self, edit: impl Into<String>) -> Self {
        Self(self.0.changed(|parts| parts.edit = Some(edit.into())))
    }

    pub(crate) fn or(self, remedy: Remedy, when: &'static str) -> Self {
        Self(self.0.or(remedy, when))
    }

    /// For when no setting can help.
    pub(crate) fn without_remedies(self) -> Self {
        Self(self.0.changed(|parts| parts.remedies.clear()))
    }

    /// For a fault in a piece of a line that follows so many characters.
    pub(crate) fn shifted(self, columns: usize) -> Self {
        Self::at(self.line(), self.column() + columns, self.0)
    }

    pub(crate) fn named(self, input: &str) -> Self {
        Self(self.0.placed(|place| place.input = Some(input.to_owned()).filter(|input| !input.is_empty())))
    }
}
