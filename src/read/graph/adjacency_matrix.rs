//! Adjacency matrices: a square of numbers, in which any but 0 is an edge.
//!
//! Its rows are the file's last lines. Names may stand above the columns and beside the rows, and above those
//! a count or a title. With no names, vertices count from 0.

use super::draft::Draft;
use super::names::{is_number, name};
use super::rows::Row;
use super::text::Text;
use super::unread;
use crate::limits;
use crate::read::options::Parsed;

const UNDIRECT: &str =
    "python -c \"import numpy as np; a = abs(np.loadtxt('FILE')); np.savetxt('graph.txt', a + a.T)\"";

pub(super) struct Square<'a> {
    first_line: &'a str,
    names: Option<Vec<&'a str>>,
    /// The row and column of each entry that is not 0, in order.
    entries: Vec<(u32, u32)>,
    side: usize,
    is_binary: bool,
}

pub(super) fn read(text: Text<'_>) -> Parsed<Draft<'_>> {
    let problem = "an adjacency matrix needs as many rows as each row has numbers";
    Square::find(text).ok_or_else(|| text.error(text.0, problem))?.read(text)
}

/// A line's words, without the brackets of a nested list. A lone word of bits is a row of them.
fn fields(line: &str) -> Vec<&str> {
    let words: Vec<&str> = Row::new(line.trim_matches(['[', ']', ',', ' '])).filled().collect();
    match words[..] {
        [bits] if bits.bytes().all(|bit| matches!(bit, b'0' | b'1')) => bits.matches(['0', '1']).collect(),
        _ => words,
    }
}

impl<'a> Square<'a> {
    pub fn find(text: Text<'a>) -> Option<Self> {
        let is_data =
            |line: &&str| !line.starts_with(['#', '%', '`']) && line.contains(char::is_alphanumeric);
        let mut lines = text.lines().filter(is_data).rev().peekable();
        let width = fields(lines.peek()?).len();
        let mut lines: Vec<&str> = lines.take(width + limits::TITLE_LINES + 1).collect();
        lines.reverse();
        [false, true]
            .into_iter()
            .find_map(|has_labels| Self::of_side(&lines, width.checked_sub(has_labels.into())?, has_labels))
    }

    fn of_side(lines: &[&'a str], side: usize, has_labels: bool) -> Option<Self> {
        let (mut above, rows) = lines.split_at(lines.len().checked_sub(side)?);
        let mut square =
            Self { first_line: rows.first()?, names: None, entries: Vec::new(), side, is_binary: true };
        let mut labels = Vec::new();
        for (row, line) in (0..).zip(rows) {
            let fields = fields(line);
            let (label, numbers) =
                fields.split_at_checked(has_labels.into()).filter(|(_, rest)| rest.len() == side)?;
            labels.extend(label);
            for (column, number) in (0..).zip(numbers).filter(|(_, number)| **number != "0") {
                let value: f64 = number.parse().ok()?;
                square.is_binary &= value == 0.0 || value == 1.0;
                square.entries.extend((value != 0.0).then_some((row, column)));
            }
        }
        let heading = above.last().map(|line| fields(line)).unwrap_or_default();
        let is_name = |(name, index): (&&str, usize)| !is_number(name) || name.parse() == Ok(index);
        let is_heading = match has_labels {
            true => side > 1 && heading.ends_with(&labels),
            false => heading.len() == side && side > 2 && heading.iter().zip(0..).all(is_name),
        };
        if is_heading {
            above = &above[..above.len() - 1];
        } else if has_labels && (side < 3 || labels.iter().any(|label| is_number(label))) {
            return None;
        }
        square.names = if has_labels { Some(labels) } else { is_heading.then_some(heading) };
        // A line like the rows shows that they are only the end of something longer.
        let is_title =
            |line: &&str| fields(line).len() != side + usize::from(has_labels) || line.parse() == Ok(side);
        above.iter().all(is_title).then_some(square)
    }

    /// Whether no list of edges would look so.
    pub fn is_unmistakable(&self) -> bool {
        let is_hollow = self.entries.iter().all(|(row, column)| row != column);
        (self.side > 2 || self.names.is_some()) && (self.is_binary || is_hollow)
    }

    /// Whether it could be a matrix as well as a few edges: it has bits, or more than one 0.
    pub fn is_plausible(&self) -> bool {
        self.side > 1 && self.is_binary || self.side > 2 && self.entries.len() + 1 < self.side * self.side
    }

    pub fn read(self, text: Text<'a>) -> Parsed<Draft<'a>> {
        let at = self.first_line;
        let mut draft = Draft::numbered(text, at, 0, if self.names.is_some() { 0 } else { self.side })?;
        for (id, label) in (0..).zip(self.names.unwrap_or_default()) {
            if draft.declare(label, name(label))? != id {
                return Err(text.error(label, "two rows of this adjacency matrix have one name"));
            }
        }
        self.entries.into_iter().try_for_each(|(row, column)| draft.edge(at, row, column))?;
        if draft.is_symmetric() { Ok(draft) } else { Err(unread::directed(text, at, UNDIRECT)) }
    }
}
