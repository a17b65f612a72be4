//! The order of a graph's vertices, which says what a row of bits means.
//!
//! An edge list of names declares none. Whoever wrote the row may have followed the file or the alphabet.

use std::sync::OnceLock;

use super::{Board, Rule};
use crate::error::{Cause, Diagnostic, Error, Remedy, Result};
use crate::text::words::quoted;

/// An order for the vertices of a graph that is [read](crate::Reader::graph_as).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VertexOrder {
    /// As the file lists them, or else as it first names them.
    Appearance,
    /// Integers by value, and then other names alphabetically: `a` before `B`, and `v2` before `v10`.
    Sorted,
}

const ORDERS: [(VertexOrder, &str); 2] =
    [(VertexOrder::Appearance, "appearance"), (VertexOrder::Sorted, "sorted")];

impl VertexOrder {
    /// The order with one of the [names](Self::names).
    pub fn named(name: &str) -> Option<Self> {
        ORDERS.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    /// The names that the command line knows the orders by.
    pub fn names() -> impl Iterator<Item = &'static str> {
        ORDERS.iter().map(|entry| entry.1)
    }

    /// The indices of some names, in sorted order.
    pub(crate) fn sort<'a>(names: impl Iterator<Item = &'a str>) -> Vec<usize> {
        let mut keys: Vec<_> = names.map(key).zip(0..).collect();
        keys.sort_unstable();
        keys.into_iter().map(|(_, index)| index).collect()
    }
}

/// Integers, then words in lower case with each run of digits led by its length, then the exact spelling.
fn key(name: &str) -> Result<i64, Box<str>> {
    name.parse().map_err(|_| {
        let mut key = String::new();
        let symbols: Vec<char> = name.to_lowercase().chars().collect();
        for run in symbols.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
            if run[0].is_ascii_digit() {
                let digits = &run[run.iter().take_while(|&&digit| digit == '0').count()..];
                key.extend(['0', char::from(digits.len().min(255) as u8)].iter().chain(digits));
            } else {
                key.extend(run);
            }
        }
        (key + "\0" + name).into()
    })
}

/// Whether a graph's order is open to doubt, and then its vertices in sorted order, once a row needs them.
#[derive(Clone, Debug, Default, Eq)]
pub(super) struct Doubt(Option<OnceLock<Vec<usize>>>);

impl Doubt {
    /// For names in an order that nobody has stated.
    pub fn of(names: &[Box<str>]) -> Self {
        Self((!names.iter().map(|name| key(name)).is_sorted()).then(OnceLock::new))
    }
}

/// How a graph was read is no part of what it is.
impl PartialEq for Doubt {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Rule {
    /// Whether this is a graph from a file that leaves the order of its vertices open.
    pub fn has_open_order(&self) -> bool {
        self.vertices().is_some_and(|vertices| vertices.doubt.0.is_some())
    }

    /// Checks that a board or a target, which someone wrote as a row, lights the same vertices in each
    /// [`VertexOrder`] that they may have meant.
    ///
    /// ```
    /// use crossflip::{Reader, Rule};
    ///
    /// let rule = Rule::graph(Reader::new("A C\nC B\nB D\n".as_bytes()).graph()?, true)?;
    /// assert!(rule.check_order(&"1001".parse()?).is_ok());
    /// assert!(rule.check_order(&"1010".parse()?).is_err());
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] with [`Cause::Ambiguous`] if it does not. A row of the wrong length is refused too.
    pub fn check_order(&self, row: &Board) -> Result<()> {
        let Some((vertices, Some(sorted))) = self.vertices().map(|wiring| (wiring, &wiring.doubt.0)) else {
            return Ok(());
        };
        self.check_fits(row.shape())?;
        let sorted = sorted.get_or_init(|| VertexOrder::sort(vertices.given_names()));
        let Some(light) = (0..sorted.len()).find(|&light| row.on().get(light) != row.on().get(sorted[light]))
        else {
            return Ok(());
        };
        let [appearing, sorted] = [light, sorted[light]].map(|vertex| quoted(&vertices.name(vertex)));
        let problem = format!(
            "the graph's order is in doubt: light {} of the row is {appearing} in order of appearance, \
             and {sorted} if sorted",
            light + 1
        );
        let doubt = Diagnostic::new(Cause::Ambiguous, problem).placed(|place| place.cell = Some(light));
        Err(Error::Invalid(doubt.or(Remedy::GiveVertexOrder, "").or(Remedy::NameLit, "in place of a board")))
    }
}
