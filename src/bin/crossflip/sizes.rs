//! The sizes of a sweep: a list of single sizes, runs of squares and tables of rectangles.

use std::iter::StepBy;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crossflip::{Cause, Diagnostic, Error, Size};

type Sides = StepBy<RangeInclusive<usize>>;

/// At least one size, all of them within the limits.
#[derive(Clone)]
pub struct Sizes(Vec<Block>);

#[derive(Clone)]
struct Block {
    rows: Sides,
    /// `None` for squares.
    columns: Option<Sides>,
}

impl Sizes {
    /// In each block, with the row count outermost.
    pub fn iter(&self) -> impl Iterator<Item = Size> {
        self.0.iter().flat_map(|Block { rows, columns }| {
            let widths = move |rows| columns.clone().unwrap_or((rows..=rows).step_by(1));
            rows.clone().flat_map(move |rows| widths(rows).flat_map(move |columns| Size::new(rows, columns)))
        })
    }

    pub fn count(&self) -> usize {
        let length = |sides: &Sides| sides.size_hint().0;
        let count =
            |block: &Block| length(&block.rows).saturating_mul(block.columns.as_ref().map_or(1, length));
        self.0.iter().map(count).fold(0, usize::saturating_add)
    }
}

impl From<Size> for Sizes {
    fn from(size: Size) -> Self {
        Self(vec![size.into()])
    }
}

impl From<Size> for Block {
    fn from(size: Size) -> Self {
        let only = |side: usize| (side..=side).step_by(1);
        Self { rows: only(size.rows()), columns: Some(only(size.columns())) }
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.split(',').map(Block::parse).collect::<Result<_, _>>().map(Self)
    }
}

impl Block {
    fn parse(text: &str) -> Result<Self, Error> {
        if !text.contains("..") {
            return text.parse::<Size>().map(Self::from);
        }
        let form = "a range goes from the smaller side to the larger, as 1..20 for squares, 3..21:2 with a step, \
                    or 2..6x3..9 for rectangles";
        let block = match text.split(['x', 'X', '×']).collect::<Vec<_>>()[..] {
            [rows, columns] => {
                sides(rows).zip(sides(columns)).map(|(rows, columns)| Self { rows, columns: Some(columns) })
            }
            _ => sides(text).map(|rows| Self { rows, columns: None }),
        };
        let block = block.ok_or_else(|| Error::Invalid(Diagnostic::new(Cause::Invalid, form)))?;
        let ends =
            |sides: &Sides| [0, sides.size_hint().0 - 1].map(|index| sides.clone().nth(index).unwrap_or(0));
        let (rows, columns) = (ends(&block.rows), ends(block.columns.as_ref().unwrap_or(&block.rows)));
        Size::new(rows[0], columns[0]).and(Size::new(rows[1], columns[1])).map(|_| block)
    }
}

/// `5`, `3..9` or `3..9:2`. An end may be written out as a square, as in `3x3..9x9`.
fn sides(text: &str) -> Option<Sides> {
    let side = |text: &str| {
        let (side, same) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        side.trim().parse::<u32>().ok().filter(|_| side.trim() == same.trim()).map(|side| side as usize)
    };
    let (range, step) = text.split_once(':').unwrap_or((text, "1"));
    let (first, last) = range.split_once("..").unwrap_or((range, range));
    let (first, last, step) = (side(first)?, side(last.trim_start_matches('='))?, step.trim().parse().ok()?);
    (first <= last && step > 0).then(|| (first..=last).step_by(step))
}
