//! Any stencil, reduced by chasing the lights.
//!
//! Take presses in reading order. The last press that can reach a light is forced by it: press
//! exactly if the light is still wrong. Wherever an edge, a wrap or a hole leaves a press with no
//! such light, it becomes an unknown; the lights that forced nothing become the equations. There
//! are as many of one as of the other, and a chase is linear in the unknowns and the board, so that
//! square core has exactly the solutions of the full system.

mod plan;

use std::ops::Range;

use plan::Plan;
use rayon::prelude::*;

use super::{Attempt, Reduction, check_core, unit};
use crate::error::Result;
use crate::gf2::{Bits, Factorization, Matrix, transpose_tile, word_spans};
use crate::puzzle::{Shape, Size, Stencil};
use crate::simd::{Block, Isa, vectorized};
use crate::threads;

/// Chases down the long side, which leaves fewer unknowns.
pub(super) fn along_short_side(stencil: &Stencil, shape: &Shape) -> Result<Box<dyn Reduction>> {
    Ok(if shape.size.columns() > shape.size.rows() {
        Box::new(Transposed {
            inner: Chase::new(stencil.transposed(), shape.transposed())?,
            size: shape.size,
        })
    } else {
        Box::new(Chase::new(stencil.clone(), shape.clone())?)
    })
}

struct Chase {
    plan: Plan,
    core: Factorization,
}

impl Chase {
    fn new(stencil: Stencil, shape: Shape) -> Result<Self> {
        let plan = Plan::new(stencil, shape, |unknowns| {
            check_core(
                "after chasing, which leaves an unknown for each edge cell and hole, the system",
                unknowns,
                unknowns,
            )
        })?;
        let count = plan.unknowns();
        // One chase follows 512 unknowns, a bit each, and yields that panel of the core.
        let panel = |index: usize| {
            let seed = |unknown: usize| {
                let mut block = Block::ZERO;
                if unknown / Block::BITS == index {
                    block.0[unknown % Block::BITS / 64] = 1 << (unknown % 64);
                }
                block
            };
            vectorized!(Isa::best(), plan.chase(seed, |_| Block::ZERO, |_| ()))
        };
        let panels = match count.div_ceil(Block::BITS) {
            several @ 2.. if threads::available() > 1 => (0..several).into_par_iter().map(panel).collect(),
            panels => (0..panels).map(panel).collect(),
        };
        Ok(Self { core: Matrix::from_panels(count, count, panels).factor(), plan })
    }

    /// Chases one board, returning the state of the leftover lights.
    fn chase_board(&self, unknowns: &Bits, change: &Bits, pressed: impl FnMut(&[u8])) -> Bits {
        let leftover =
            self.plan.chase(|index| unknowns.get(index).into(), |cell| change.get(cell).into(), pressed);
        leftover.into_iter().map(|light| light == 1).collect()
    }
}

impl Reduction for Chase {
    fn nullity(&self) -> usize {
        self.core.nullity()
    }

    fn attempt(&self, change: &Bits) -> Attempt {
        // Chase with every unknown at zero, solve the core for the lights left on, and chase again.
        let leftover = self.chase_board(&Bits::zeros(self.plan.unknowns()), change, |_| ());
        let (unknowns, syndrome) = self.core.solve_packed(leftover);
        let mut presses = Bits::default();
        self.chase_board(&unknowns, change, |row| {
            for cells in row.chunks(64) {
                presses.push_word(
                    cells.iter().rev().fold(0, |word, &press| word << 1 | u64::from(press)),
                    cells.len(),
                );
            }
        });
        Attempt { presses, syndrome }
    }

    fn certificate(&self, condition: usize) -> Bits {
        self.plan.complete_certificate(&self.core.dependency(&unit(self.nullity(), condition)))
    }

    fn null_basis(&self, range: Range<usize>) -> Vec<Bits> {
        let mut patterns = vec![Bits::default(); range.len()];
        // One chase lifts 64 patterns, a bit each.
        for (offset, count) in word_spans(range.len()) {
            let mut seeds = vec![0u64; self.plan.unknowns()];
            for lane in 0..count {
                let vector = self.core.null_vector(&unit(self.nullity(), range.start + offset + lane));
                vector.ones().for_each(|unknown| seeds[unknown] |= 1 << lane);
            }
            let unpack = |row: &[u64]| {
                for cells in row.chunks(64) {
                    let mut tile = [0; 64];
                    tile[..cells.len()].copy_from_slice(cells);
                    transpose_tile(&mut tile);
                    patterns[offset..offset + count]
                        .iter_mut()
                        .zip(tile)
                        .for_each(|(pattern, word)| pattern.push_word(word, cells.len()));
                }
            };
            self.plan.chase(|unknown| seeds[unknown], |_| 0, unpack);
        }
        patterns
    }
}

/// A chase of the transposed puzzle, presented as one of the original.
struct Transposed {
    inner: Chase,
    size: Size,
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
