//! Any rule with some presses locked and some cells free, as a wiring.
//!
//! A free cell is wired to nothing. A locked press is wired only to a light of its own, which is off and must
//! stay so. Presses then keep their numbers, and a certificate less those lights is even for every other press.

use std::ops::Range;

use super::{Attempt, Reduction};
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Puzzle, Rule, Shape, Size, Wiring};

pub(super) struct Restricted {
    inner: Box<dyn Reduction>,
    /// The cells that matter, and the lights of the wiring.
    cells: Bits,
    lights: usize,
}

impl Restricted {
    pub fn check_size(puzzle: &Puzzle) -> Result<()> {
        let cells = puzzle.board().size().area().max(puzzle.press_layout().area());
        if cells > limits::BUTTONS {
            let limit = limits::BUTTONS;
            return Err(Error::limit(format!("locks and free cells are for boards of up to {limit} cells")));
        }
        puzzle.rule().check_wires(puzzle.shape(), "lock presses or free cells")
    }

    pub fn new(
        puzzle: &Puzzle,
        reduce: impl FnOnce(&Rule, &Shape) -> Result<Box<dyn Reduction>>,
    ) -> Result<Self> {
        Self::check_size(puzzle)?;
        let (cells, mut wiring) = (puzzle.checked_cells(), Wiring::new());
        let mut lights = cells.len();
        for (press, is_allowed) in puzzle.allowed().iter().enumerate() {
            if is_allowed {
                let toggled = puzzle.rule().column(puzzle.shape(), press);
                wiring.add_button(None, toggled.into_iter().filter(|&cell| cells.get(cell)))?;
            } else {
                wiring.add_button(None, [lights])?;
                lights += 1;
            }
        }
        let inner = reduce(&Rule::wiring(wiring), &Shape::new(Size::new(1, lights)?, None))?;
        Ok(Self { inner, cells, lights })
    }
}

impl Reduction for Restricted {
    fn nullity(&self) -> usize {
        self.inner.nullity()
    }

    fn attempt(&self, change: &Bits) -> Attempt {
        let mut change = change.clone();
        change &= &self.cells;
        change.append(&Bits::zeros(self.lights - self.cells.len()));
        self.inner.attempt(&change)
    }

    fn certificate(&self, condition: usize) -> Bits {
        let mut cells = self.inner.certificate(condition).slice(0..self.cells.len());
        cells &= &self.cells;
        cells
    }

    fn null_basis(&self, range: Range<usize>) -> Vec<Bits> {
        self.inner.null_basis(range)
    }
}
