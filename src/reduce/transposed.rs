//! A reduction of the transposed puzzle, presented as one of the original.

use std::ops::Range;

use super::{Attempt, Reduction};
use crate::gf2::Bits;
use crate::puzzle::Size;

pub(super) struct Transposed {
    pub inner: Box<dyn Reduction>,
    /// The original's.
    pub size: Size,
}

impl Transposed {
    fn restore(&self, cells: &Bits) -> Bits {
        cells.transposed(self.size.rows())
    }
}

impl Reduction for Transposed {
    fn nullity(&self) -> usize {
        self.inner.nullity()
    }

    fn attempt(&self, change: &Bits) -> Attempt {
        let attempt = self.inner.attempt(&change.transposed(self.size.columns()));
        Attempt { presses: self.restore(&attempt.presses), ..attempt }
    }

    fn certificate(&self, condition: usize) -> Bits {
        self.restore(&self.inner.certificate(condition))
    }

    fn null_basis(&self, range: Range<usize>) -> Vec<Bits> {
        self.inner.null_basis(range).into_iter().map(|pattern| self.restore(&pattern)).collect()
    }
}
