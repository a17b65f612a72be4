//! Which cells a board has.

use super::{Cell, Size};
use crate::gf2::Bits;

/// A size and its holes. Sets of cells are [`Bits`] in row-major order, always zero at the holes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub size: Size,
    /// `None` if there are none.
    holes: Option<Box<Bits>>,
}

impl Shape {
    #[inline]
    pub fn new(size: Size, holes: Option<Bits>) -> Self {
        Self { size, holes: holes.filter(|holes| !holes.is_zero()).map(Box::new) }
    }

    pub fn has_holes(&self) -> bool {
        self.holes.is_some()
    }

    #[inline(always)]
    pub fn is_hole(&self, index: usize) -> bool {
        self.holes.as_ref().is_some_and(|holes| holes.get(index))
    }

    pub fn holes(&self) -> impl Iterator<Item = usize> {
        self.holes.iter().flat_map(|holes| holes.ones())
    }

    pub fn add_hole(&mut self, index: usize) {
        self.holes.get_or_insert_with(|| Box::new(Bits::zeros(self.size.area()))).set(index, true);
    }

    /// Every cell that is not a hole.
    pub fn cells(&self) -> Bits {
        let mut cells = Bits::filled(self.size.area());
        self.clear_holes(&mut cells);
        cells
    }

    pub fn cell_count(&self) -> usize {
        self.size.area() - self.holes.as_ref().map_or(0, |holes| holes.weight())
    }

    #[inline]
    pub fn clear_holes(&self, cells: &mut Bits) {
        if let Some(holes) = &self.holes {
            cells.remove(holes);
        }
    }

    /// The row-major index of a cell, if it is on the board and not a hole.
    pub fn index(&self, cell: Cell) -> Option<usize> {
        self.size.index(cell).filter(|&index| !self.is_hole(index))
    }

    pub fn transposed(&self) -> Self {
        let holes = self.holes.as_ref().map(|holes| holes.transposed(self.size.columns()));
        Self::new(self.size.transposed(), holes)
    }
}
