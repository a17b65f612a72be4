//! Minima from a range, each as often as the others.
//!
//! They are dealt in rounds, each of which has every minimum once, in random order. How far up the range is in
//! reach is learnt from the first board that cannot be grown. Below that nothing fails, since any part of the
//! longest shortest solution so far is itself shortest.

use rand::RngExt;
use rustc_hash::FxHashSet;

use super::Generator;
use super::minimum::{Minima, some_of};
use crate::error::Result;
use crate::gf2::Bits;
use crate::puzzle::Board;

#[derive(Debug, Default)]
pub(super) struct Spread {
    range: (usize, usize),
    /// The top of the range, or less once that has proved to be out of reach.
    pub reach: usize,
    /// In this round.
    dealt: FxHashSet<usize>,
    /// The hardest board so far, as [`Minima::find`] gave it.
    hardest: (usize, Bits),
}

impl Generator {
    /// The next minimum, and a board that has it.
    pub(super) fn spread(&mut self, least: usize, most: usize) -> Result<(usize, Board)> {
        if self.spread.range != (least, most) {
            let ceiling = Minima::of(&mut self.minima, &self.solved)?.ceiling();
            self.spread =
                Spread { range: (least, most), reach: most.min(ceiling).max(least), ..Spread::default() };
        }
        loop {
            let Spread { reach, dealt, .. } = &mut self.spread;
            if dealt.len() > *reach - least {
                dealt.clear();
            }
            // A u64 is drawn the same way on every platform.
            let aim = self.rng.random_range(least as u64..=*reach as u64) as usize;
            if !dealt.contains(&aim)
                && let Some(board) = self.needing(aim)?
            {
                self.spread.dealt.insert(aim);
                return Ok((aim, board));
            }
        }
    }

    /// A board with a minimum from the current range. `None` lowers the reach.
    pub(super) fn needing(&mut self, aim: usize) -> Result<Option<Board>> {
        let (minima, spread) = (Minima::of(&mut self.minima, &self.solved)?, &mut self.spread);
        let (minimum, mut presses) = minima.find(spread.range.0, aim, self.time_limit, &mut self.rng)?;
        if minimum > spread.hardest.0 {
            spread.hardest = (minimum, presses.clone());
        }
        if spread.hardest.0 < aim {
            spread.reach = spread.hardest.0;
            return Ok(None);
        } else if minimum < aim {
            // A census never falls short of a minimum that exists, so these were grown.
            presses = some_of(&spread.hardest.1, aim, &mut self.rng);
        }
        Ok(Some(self.solved_by(&presses)))
    }
}
