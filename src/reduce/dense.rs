//! The full system, for rules so dense that chasing does not pay, and as a cross-check on the reductions.

use std::ops::Range;

use super::{Attempt, Reduction, check_core, unit};
use crate::error::Result;
use crate::gf2::{Bits, Factorization};
use crate::puzzle::{Rule, Shape};

pub(super) struct Dense {
    /// The presses that exist, one for each column.
    presses: Bits,
    area: usize,
    factors: Factorization,
}

impl Dense {
    pub fn check_size(rule: &Rule, shape: &Shape) -> Result<()> {
        check_core("the full matrix of cells by presses", shape.size.area(), rule.press_count(shape))
    }

    pub fn new(rule: &Rule, shape: &Shape) -> Result<Self> {
        Self::check_size(rule, shape)?;
        let (presses, area) = (rule.presses(shape), shape.size.area());
        let matrix = rule.columns(shape, &presses, area, |cells| cells).transpose();
        Ok(Self { factors: matrix.factor(), presses, area })
    }

    fn lift(&self, unknowns: &Bits) -> Bits {
        if unknowns.len() == self.presses.len() {
            return unknowns.clone();
        }
        let chosen =
            self.presses.ones().zip(unknowns.iter()).filter_map(|(press, chosen)| chosen.then_some(press));
        Bits::from_ones(self.presses.len(), chosen)
    }
}

impl Reduction for Dense {
    fn nullity(&self) -> usize {
        self.factors.nullity()
    }

    fn attempt(&self, change: &Bits) -> Attempt {
        let (unknowns, syndrome) = self.factors.solve_packed(change.clone());
        Attempt { presses: self.lift(&unknowns), syndrome }
    }

    fn certificate(&self, condition: usize) -> Bits {
        self.factors.dependency(&unit(self.area - self.factors.rank(), condition))
    }

    fn null_basis(&self, range: Range<usize>) -> Vec<Bits> {
        range.map(|index| self.lift(&self.factors.null_vector(&unit(self.nullity(), index)))).collect()
    }
}
