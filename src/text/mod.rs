//! Text for people to read.

pub(crate) mod markup;
pub(crate) mod words;
