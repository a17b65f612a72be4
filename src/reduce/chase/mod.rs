//! Reduction by chasing the lights.
//!
//! A light that only one undecided press can reach forces that press: make it exactly if the light is still
//! wrong. When there is no such light, some press becomes an unknown; the lights that forced nothing become
//! the equations. A chase is linear in the unknowns and the board, so that core has exactly the solutions
//! of the full system. [`stencil`] and [`wiring`] each plan the order.

pub(super) mod stencil;
pub(super) mod wiring;

use std::ops::{BitXor, Range};

use rayon::prelude::*;

use super::{Attempt, Reduction, check_core, unit};
use crate::error::Result;
use crate::gf2::{Bits, Factorization, Matrix, transpose_tile, word_spans};
use crate::runtime::memory;
use crate::runtime::threads;
use crate::runtime::watch::Meter;
use crate::simd::{Block, Isa, vectorized};

/// The state of a cell in many chases at once, one in each bit.
pub(super) trait Lanes: Copy + Default + BitXor<Output = Self> {}

impl<T: Copy + Default + BitXor<Output = T>> Lanes for T {}

/// Which presses a chase forces, and in what order.
pub(super) trait Plan: Send + Sync + 'static {
    fn extent(&self) -> Extent;

    /// Chases with the given values of the unknowns and of the lights. Hands the presses to `pressed` in
    /// their order, some at a time, and returns the final state of the leftover lights.
    fn chase<T: Lanes>(
        &self,
        unknown: impl Fn(usize) -> T,
        light: impl Fn(usize) -> T,
        pressed: impl FnMut(&[T]),
    ) -> Vec<T>;

    /// Extends a choice of leftover lights so that every forced press toggles an even number of the
    /// chosen. This is the chase transposed: backwards, each press decides its own light.
    fn complete_certificate(&self, leftover: &Bits) -> Bits;
}

/// The size of a full system, and of its core.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub cells: usize,
    pub presses: usize,
    /// The ones in the matrix.
    pub wires: f64,
    pub unknowns: usize,
}

impl Extent {
    /// Each forced press uses up one light.
    fn equations(self) -> usize {
        self.cells - (self.presses - self.unknowns)
    }

    pub fn check(self) -> Result<()> {
        let what = "after chasing, which leaves an unknown wherever no light forces a press, the system";
        check_core(what, self.equations(), self.unknowns)
    }

    /// Whether the core has many more words than the whole matrix has ones, so that peeling is cheap beside it.
    pub fn is_worth_peeling(self) -> bool {
        self.equations().max(Block::BITS) as f64 * self.unknowns as f64 > 256.0 * self.wires
            && self.unknowns > Block::BITS
            || self.check().is_err()
    }

    /// In nanoseconds, roughly.
    fn chasing(self) -> f64 {
        2.0 * self.wires * self.unknowns.div_ceil(Block::BITS) as f64
    }

    /// Whether chasing beats the full matrix. That must be filled and turned, and then eliminating its
    /// forced presses fills a band as wide as the unknowns.
    pub fn pays(self) -> bool {
        let (forced, unknowns) = ((self.presses - self.unknowns) as f64, self.unknowns as f64);
        let in_full = 4.0 * self.wires
            + self.cells as f64 * self.presses as f64 / 2.0
            + forced * unknowns * unknowns / 8000.0;
        self.chasing() < in_full || Matrix::check_size(self.cells, self.presses).is_err()
    }
}

pub(super) struct Chase<P> {
    plan: P,
    core: Factorization,
}

impl<P: Plan> Chase<P> {
    pub fn new(plan: P) -> Self {
        let extent = plan.extent();
        let (panels, meter) =
            (extent.unknowns.div_ceil(Block::BITS), Meter::new("chasing the lights", extent.chasing()));
        memory::expect::<Block>(panels * extent.equations());
        // One chase follows 512 unknowns, a bit each, and yields that panel of the core.
        let panel = |index: usize| {
            let seed = |unknown: usize| {
                let mut block = Block::ZERO;
                if unknown / Block::BITS == index {
                    block.0[unknown % Block::BITS / 64] = 1 << (unknown % 64);
                }
                block
            };
            let mut unreported = 0;
            let pressed = |presses: &[Block]| {
                unreported += presses.len();
                if unreported >= 1 << 14 {
                    meter.advance(
                        std::mem::take(&mut unreported) as f64 / extent.presses as f64 / panels as f64,
                    );
                }
            };
            vectorized!(Isa::best(), plan.chase(seed, |_| Block::ZERO, pressed))
        };
        let panels = match panels {
            2.. if threads::available() > 1 => (0..panels).into_par_iter().map(panel).collect(),
            _ => (0..panels).map(panel).collect(),
        };
        drop(meter);
        Self { core: Matrix::from_panels(extent.equations(), extent.unknowns, panels).factor(), plan }
    }

    /// Chases one board, returning the state of the leftover lights.
    fn chase_board(&self, unknowns: &Bits, change: &Bits, pressed: impl FnMut(&[u8])) -> Bits {
        let leftover =
            self.plan.chase(|index| unknowns.get(index).into(), |cell| change.get(cell).into(), pressed);
        leftover.into_iter().map(|light| light == 1).collect()
    }
}

impl<P: Plan> Reduction for Chase<P> {
    fn nullity(&self) -> usize {
        self.core.nullity()
    }

    fn attempt(&self, change: &Bits) -> Attempt {
        // Chase with every unknown at zero, solve the core for the lights left on, and chase again.
        let leftover = self.chase_board(&Bits::zeros(self.core.rank() + self.nullity()), change, |_| ());
        let (unknowns, syndrome) = self.core.solve_packed(leftover);
        let mut presses = Bits::default();
        self.chase_board(&unknowns, change, |some| {
            for cells in some.chunks(64) {
                presses.push_word(
                    cells.iter().rev().fold(0, |word, &press| word << 1 | u64::from(press)),
                    cells.len(),
                );
            }
        });
        Attempt { presses, syndrome }
    }

    fn certificate(&self, condition: usize) -> Bits {
        let conditions = self.plan.extent().equations() - self.core.rank();
        self.plan.complete_certificate(&self.core.dependency(&unit(conditions, condition)))
    }

    fn null_basis(&self, range: Range<usize>) -> Vec<Bits> {
        let mut patterns = vec![Bits::default(); range.len()];
        // One chase lifts 64 patterns, a bit each.
        for (offset, count) in word_spans(range.len()) {
            let mut seeds = vec![0u64; self.core.rank() + self.nullity()];
            for lane in 0..count {
                let vector = self.core.null_vector(&unit(self.nullity(), range.start + offset + lane));
                vector.ones().for_each(|unknown| seeds[unknown] |= 1 << lane);
            }
            let unpack = |some: &[u64]| {
                for cells in some.chunks(64) {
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
