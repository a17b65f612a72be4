//! What an error or a verdict says, as data and as a message.

use std::fmt::{self, Write};
use std::ops::Deref;

use super::{Cause, Remedy};

/// Where something is wrong. What does not apply, or is not known, is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The case of a batch that is being judged, counted from 1.
    pub case: Option<usize>,
    /// The [name](crate::Reader::named) of the input.
    pub input: Option<String>,
    /// The line of the input, counted from 1.
    pub line: Option<usize>,
    /// The column, in characters counted from 1.
    pub column: Option<usize>,
    /// The cell that the message names, counted from 0 row by row. The message counts from 1.
    pub cell: Option<usize>,
}

/// A cause, a place and any remedies. It displays as the message, and dereferences to it.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Parts {
    pub cause: Cause,
    place: Place,
    observation: String,
    /// A change to the input that would mend it.
    pub edit: Option<String>,
    /// Each remedy, and a phrase that says when it applies or nothing.
    pub remedies: Vec<(Remedy, &'static str)>,
    /// All of those in words, and where the words for the place end.
    message: String,
    after_place: usize,
}

impl Diagnostic {
    /// What kind of thing is said.
    pub fn cause(&self) -> Cause {
        self.0.cause
    }

    /// What it is said of.
    pub fn place(&self) -> &Place {
        &self.0.place
    }

    /// The changes of setting that might settle it, most likely first.
    pub fn remedies(&self) -> Vec<Remedy> {
        self.0.remedies.iter().map(|&(remedy, _)| remedy).collect()
    }

    /// One with no place and no remedies.
    pub fn new(cause: Cause, observation: impl Into<String>) -> Self {
        let (place, edit, remedies, message) = Default::default();
        let observation = observation.into();
        Self(Box::new(Parts { cause, place, observation, edit, remedies, message, after_place: 0 }))
            .changed(|_| {})
    }

    pub(crate) fn placed(self, change: impl FnOnce(&mut Place)) -> Self {
        self.changed(|parts| change(&mut parts.place))
    }

    /// Adds a remedy, and a phrase that says when it applies or nothing.
    pub(crate) fn or(self, remedy: Remedy, when: &'static str) -> Self {
        self.changed(|parts| parts.remedies.push((remedy, when)))
    }

    /// The message without its place.
    pub(crate) fn unplaced(&self) -> &str {
        &self.0.message[self.0.after_place..]
    }

    /// The same, with each remedy put in the caller's own words.
    pub(crate) fn worded(mut self, word: impl Fn(Remedy) -> String) -> Self {
        let Parts { place, observation, edit, remedies, message, after_place, .. } = &mut *self.0;
        message.clear();
        if let Some(case) = place.case {
            _ = write!(message, "case {case}: ");
        }
        if let (Some(line), Some(column)) = (place.line, place.column) {
            message.extend(place.input.iter().flat_map(|input| [input, ", "]));
            _ = write!(message, "line {line}, column {column}: ");
        }
        *after_place = message.len();
        *message += observation;
        let settings = remedies.iter().map(|&(remedy, when)| format!("{} {when}", word(remedy)));
        for (index, way_out) in edit.iter().cloned().chain(settings).enumerate() {
            message.extend([if index == 0 { "; " } else { ", or " }, way_out.trim_end()]);
        }
        self
    }

    pub(super) fn changed(mut self, change: impl FnOnce(&mut Parts)) -> Self {
        change(&mut self.0);
        self.worded(|remedy| remedy.to_string())
    }
}

impl Deref for Diagnostic {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0.message
    }
}

/// The message, since this is what `unwrap` and a failing `main` show.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.message.fmt(f)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self)
    }
}
