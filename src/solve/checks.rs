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

    fn presses_in(&self, checks: &Bits, most: usize) -> Option<Vec<usize>> {
        let shape = self.shape();
        let mut presses: Vec<usize> = match self.rule().kind() {
            Kind::RowColumn => (0..shape.size.area()).take(most + 1).collect(),
            Kind::Wiring(wiring) => (0..wiring.len())
                .filter(|&button| wiring.cells(button).any(|cell| checks.get(cell)))
                .collect(),
            Kind::Stencil(stencil) if checks.weight().checked_mul(stencil.offsets.len())? > 16 * most => {
                return None;
            }
            Kind::Stencil(stencil) => {
                let reaching = |cell: usize| {
                    let from = shape.size.cell(cell);
                    stencil
                        .offsets
                        .iter()
                        .filter_map(move |&(down, right)| stencil.reach(shape, from, (-down, -right)))
                };
                checks.ones().flat_map(reaching).collect()
            }
        };
        presses.sort_unstable();
        presses.dedup();
        (presses.len() <= most).then_some(presses)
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
