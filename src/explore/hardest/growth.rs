//! Grows a shortest solution by solving: add some presses, and keep the new shortest if it is no shorter.
//!
//! Each board is proven as it goes, so this works for any rule whose boards the solver can prove. Steps
//! start small and double, since a few presses are easy to prove where a random board may not be.

use rand::RngExt;

use super::Rng;
use crate::error::Result;
use crate::explore::family::{Family, Proceed};
use crate::gf2::Bits;

pub(in crate::explore) struct Growth {
    /// The presses that exist.
    all: Bits,
    current: Bits,
    most: Bits,
    stride: usize,
    /// Steps since the last record.
    pub stalls: usize,
}

impl Growth {
    pub fn new(family: &Family) -> Self {
        let all = family.system().rule().presses(family.system().shape());
        let none = Bits::zeros(all.len());
        Self { all, current: none.clone(), most: none, stride: 16, stalls: 0 }
    }

    /// The longest shortest solution so far.
    pub fn most(&self) -> &Bits {
        &self.most
    }

    /// Tries one board of at most `wanted` presses, which is more than the most so far and no more than
    /// there are. Says whether its proof ended.
    pub fn step(
        &mut self,
        family: &mut Family,
        wanted: usize,
        rng: &mut Rng,
        proceed: Proceed,
    ) -> Result<bool> {
        let (weight, mut trial) = (self.current.weight(), self.current.clone());
        let added = self.stride.min(wanted - weight);
        self.flip_random(&mut trial, false, added, rng);
        // Swapping a press moves along a plateau.
        if self.stride == 1 && weight > 0 && rng.random_ratio(1, 2) {
            self.flip_random(&mut trial, true, 1, rng);
        }
        let Some(shortest) = family.shortest(&trial, proceed)? else { return Ok(false) };
        self.stride = if 2 * shortest.count > 2 * weight + added { 2 * added } else { added.div_ceil(2) };
        self.stalls += 1;
        if shortest.count > self.most.weight() {
            (self.most, self.stalls) = (shortest.presses.clone(), 0);
        }
        // Now and then a step back is taken, to leave a peak.
        if shortest.count >= weight || weight >= self.most.weight() && rng.random_ratio(1, 256) {
            self.current = shortest.presses;
        }
        Ok(true)
    }

    /// Flips `count` random presses among those that are now `from`. There are that many.
    fn flip_random(&self, presses: &mut Bits, from: bool, count: usize, rng: &mut Rng) {
        for _ in 0..count {
            // A u64 is drawn the same way on every platform.
            let mut draws = std::iter::repeat_with(|| rng.random_range(0..self.all.len() as u64) as usize);
            let chosen = draws.find(|&press| self.all.get(press) && presses.get(press) == from);
            presses.flip(chosen.unwrap_or_default());
        }
    }
}
