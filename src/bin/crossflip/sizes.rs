//! The sizes of a sweep: one, a run of squares, or a table of rectangles.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crossflip::{Cause, Diagnostic, Error, Size};

/// At least one size, all of them within the limits.
#[derive(Clone)]
pub struct Sizes {
    rows: RangeInclusive<usize>,
    /// `None` for squares.
    columns: Option<RangeInclusive<usize>>,
}

impl Sizes {
    /// With the row count outermost.
    pub fn iter(&self) -> impl Iterator<Item = Size> {
        let of_height = |rows| {
            self.columns.clone().unwrap_or(rows..=rows).flat_map(move |columns| Size::new(rows, columns))
        };
        self.rows.clone().flat_map(of_height)
    }

    pub fn count(&self) -> usize {
        self.rows.clone().count().saturating_mul(self.columns.clone().map_or(1, Iterator::count))
    }
}

impl From<Size> for Sizes {
    fn from(size: Size) -> Self {
        Self { rows: size.rows()..=size.rows(), columns: Some(size.columns()..=size.columns()) }
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if !text.contains("..") {
            return text.parse::<Size>().map(Self::from);
        }
        let malformed = || {
            let form = "a range goes from the smaller side to the larger, as 1..20 for squares or 2..6x3..9 for rectangles";
            Error::Invalid(Diagnostic::new(Cause::Invalid, form))
        };
        let range = |text: &str| {
            let (first, last) = text.split_once("..").unwrap_or((text, text));
            let [first, last] =
                [first, last.trim_start_matches('=')].map(|side| side.trim().parse::<usize>().ok());
            first
                .zip(last)
                .filter(|(first, last)| first <= last)
                .map(|(first, last)| first..=last)
                .ok_or_else(malformed)
        };
        let sizes = match text.split(['x', 'X', '×']).collect::<Vec<_>>()[..] {
            [sides] => Self { rows: range(sides)?, columns: None },
            [rows, columns] => Self { rows: range(rows)?, columns: Some(range(columns)?) },
            // A run of squares may be written out, as in 3x3..9x9.
            _ => {
                let (first, last) = text.split_once("..").ok_or_else(malformed)?;
                let (first, last): (Size, Size) = (first.parse()?, last.trim_start_matches('=').parse()?);
                let are_squares = first.rows() == first.columns() && last.rows() == last.columns();
                let is_run = are_squares && first.rows() <= last.rows();
                is_run
                    .then(|| Self { rows: first.rows()..=last.rows(), columns: None })
                    .ok_or_else(malformed)?
            }
        };
        let columns = sizes.columns.as_ref().unwrap_or(&sizes.rows);
        Size::new(*sizes.rows.start(), *columns.start()).and(Size::new(*sizes.rows.end(), *columns.end()))?;
        Ok(sizes)
    }
}
