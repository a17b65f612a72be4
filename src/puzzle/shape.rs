//! Which cells a board has, and arithmetic on its rows and columns.

use super::Size;
use crate::gf2::Bits;

/// A size and its holes. Sets of cells are [`Bits`] in row-major order, always zero at the holes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub size: Size,
    /// `None` if there are none.
    holes: Option<Box<Bits>>,
}

/// A bit for each row, then a bit for each column.
pub(crate) type Lines = [Bits; 2];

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

    pub fn transposed(&self) -> Self {
        let holes = self.holes.as_ref().map(|holes| holes.transposed(self.size.columns()));
        Self::new(self.size.transposed(), holes)
    }

    pub fn no_lines(&self) -> Lines {
        [Bits::zeros(self.size.rows()), Bits::zeros(self.size.columns())]
    }

    /// Whether each row and each column holds an odd number of these cells.
    pub fn parities(&self, cells: &Bits) -> Lines {
        let [mut rows, mut columns] = self.no_lines();
        let mut odd_so_far = false;
        for row in 0..rows.len() {
            columns.xor_range(0, cells, self.size.row(row));
            // A row changes the parity of the running sum by its own.
            let odd = columns.parity();
            rows.flip_if(row, odd != std::mem::replace(&mut odd_so_far, odd));
        }
        [rows, columns]
    }

    /// Toggles the chosen rows and columns; a cell in both toggles twice.
    pub fn toggle_lines(&self, cells: &mut Bits, [rows, columns]: &Lines) {
        let mut complement = Bits::filled(columns.len());
        complement ^= columns;
        for row in 0..rows.len() {
            let pattern = if rows.get(row) { &complement } else { columns };
            cells.xor_range(row * columns.len(), pattern, 0..columns.len());
        }
        self.clear_holes(cells);
    }
}
