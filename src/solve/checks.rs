//! A puzzle's linear system, as the search sees it.

use std::ops::Range;

use crate::gf2::Bits;
use crate::puzzle::{Column, Kind, Shape, Size};
use crate::reduce::{FreeLines, System};
use crate::search::Checks;

impl Checks for System {
    fn layout(&self) -> Size {
        self.rule().press_layout(self.shape())
    }

    fn column(&self, press: usize) -> Column {
        let mut cells = self.rule().column(self.shape(), press);
        cells.retain(|cell| !self.terms().is_locked(press) && !self.terms().is_free(*cell));
        cells
    }

    fn longest_column(&self) -> usize {
        self.rule().most_toggled(self.shape())
    }

    fn nullity(&self) -> usize {
        self.dimensions().nullity
    }

    fn null_basis(&self, range: Range<usize>) -> Vec<Bits> {
        self.null_basis(range)
    }

    fn crosses(&self) -> Option<&Shape> {
        (*self.rule().kind() == Kind::RowColumn && !self.terms().restrict()).then(|| self.shape())
    }

    fn free_lines(&self) -> Option<FreeLines> {
        self.free_lines()
    }
}
