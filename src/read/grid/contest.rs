//! Runs every reading of an input side by side, and gives out the boards on which they agree.

use super::lines::Lines;
use super::reading::{Reading, Role};
use crate::error::{ParseError, Remedy};
use crate::read::options::{Entry, Options, Parsed};
use crate::read::source::Source;

/// Ordinary input has three or four at most. Past this, one doubt has been piled on another.
const MOST_READINGS: usize = 32;

#[derive(Default)]
pub(in crate::read) struct Contest<'a> {
    lines: Lines<'a>,
    options: Options,
    /// The plainest comes first. A lone one stays when it fails, to give out the board that it has just finished.
    readings: Vec<Reading>,
    /// Why the last reading to drop out did so.
    failure: Option<ParseError>,
    has_ended: bool,
    has_failed: bool,
}

impl<'a> Contest<'a> {
    pub fn new(source: Source<'a>, options: Options) -> Self {
        let lines = Lines::new(source, options.clone());
        Self { lines, options, readings: vec![Reading::default()], ..Self::default() }
    }

    #[inline]
    pub fn next(&mut self) -> Parsed<Option<Entry>> {
        while !self.is_ready() {
            if self.has_failed {
                let no_board = || ParseError::new(1, 1, "this is not a board");
                return Err(self.failure.take().unwrap_or_else(no_board));
            }
            self.advance()?;
        }
        let [first, others @ ..] = &mut self.readings[..] else { return Ok(None) };
        let entry = first.pop();
        for other in others {
            let differing = other.pop();
            if differing != entry {
                return Err(ambiguity(other, [entry, differing]));
            }
        }
        Ok(entry)
    }

    /// The columns to the left of the bar or the space that divides each row of an augmented matrix.
    pub fn divider(&self) -> Option<usize> {
        self.readings.first()?.divider
    }

    fn is_ready(&self) -> bool {
        let all_have_one = !self.readings.is_empty()
            && self.readings.iter().all(|reading| reading.has_a_board(self.readings.len() == 1));
        self.has_ended && !self.has_failed || self.options.is_batch() && all_have_one
    }

    /// Takes every reading past one line, or past many rows if there is nothing to decide about them.
    #[inline]
    fn advance(&mut self) -> Parsed<()> {
        let (options, readings) = (&self.options, &mut self.readings);
        let request = if let [only] = &readings[..] { only.request(options) } else { Default::default() };
        let line = self.lines.next(request)?;
        if let Some(line) = line.as_ref().filter(|line| !line.bytes.is_empty()) {
            let forks: Vec<Reading> =
                readings.iter().flat_map(|reading| reading.forks(line, options)).collect();
            readings.extend(forks);
        }
        self.has_ended = line.is_none();
        // Of those that fail together, the plainest gives the error.
        let (mut failure, is_alone) = (None, readings.len() == 1);
        readings.retain_mut(|reading| {
            let Err(error) = reading.take(line.as_ref(), options) else { return true };
            failure = failure.take().or(error);
            self.has_failed = is_alone;
            is_alone && !reading.has_a_backlog()
        });
        self.failure = failure.or(self.failure.take());
        self.has_failed |= readings.is_empty();
        readings.get(MOST_READINGS).map_or(Ok(()), |last| Err(ambiguity(last, [None, None])))
    }
}

/// The plainest reading took a line for a row, and the other did not.
#[cold]
fn ambiguity(other: &Reading, entries: [Option<Entry>; 2]) -> ParseError {
    let (line, role) = other.fork.unwrap_or((1, Role::Header));
    let role = match role {
        Role::Header => "a size header",
        Role::Underline => "the underline of the line above",
        Role::Heading => "a table's heading",
        Role::ClosingMark => "a closing mark",
        Role::LabelledRow => "a label and a row",
    };
    let doubt = ParseError::doubt(line, format!("this line may be a row or {role}"));
    match entries.map(|entry| entry.map(|entry| entry.board.size())) {
        [Some(with), Some(without)] if with != without => {
            doubt.or(Remedy::size(with), "if it is a row").or(Remedy::size(without), "if it is not")
        }
        _ => doubt.edit("remove it if it is not a row"),
    }
}
