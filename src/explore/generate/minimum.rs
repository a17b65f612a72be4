//! Presses that are a shortest solution, and of a given length.
//!
//! Any part of a shortest solution is shortest for the board that it makes. So grow one. Small shapes
//! that resist this have all their boards counted instead, and others get the search for the
//! [`hardest`] board, stopped once it is hard enough.

use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::time::Duration;

use rand::seq::{IndexedRandom, SliceRandom};
use rustc_hash::FxHashMap;

use crate::error::{Error, Result};
use crate::explore::census::Census;
use crate::explore::family::Family;
use crate::explore::hardest::{self, Found, Growth, Rng};
use crate::gf2::Bits;
use crate::puzzle::Puzzle;
use crate::runtime::clock::Instant;
use crate::runtime::watch::Meter;
use crate::search::Progress;
use crate::text::words::counted;

/// Tries in a row that may bring no gain before growing hands over.
const STALLS: usize = 200;
/// Boards of each minimum kept from a census to choose among: plenty for variety, in 8 MiB.
const POOL_BOARDS: u64 = 1 << 20;

/// So many of these presses, at random.
pub(super) fn some_of(presses: &Bits, count: usize, rng: &mut Rng) -> Bits {
    let mut made: Vec<usize> = presses.ones().collect();
    made.shuffle(rng);
    Bits::from_ones(presses.len(), made.into_iter().take(count))
}

#[derive(Debug)]
pub(super) struct Minima {
    pub family: Family,
    ceiling: OnceLock<usize>,
    /// Once it is made, with how many boards need each number of presses.
    census: Option<(Census, Vec<u64>)>,
    /// For each minimum that was asked for, some of the census's boards.
    pools: FxHashMap<usize, Vec<usize>>,
}

impl Minima {
    /// What is in `slot`, made now if that is empty.
    pub fn of<'a>(slot: &'a mut Option<Self>, solved: &Puzzle) -> Result<&'a mut Self> {
        if let Some(known) = slot {
            return Ok(known);
        }
        let family = Family::new(solved.rule(), solved.shape(), solved.target())?;
        Ok(slot.insert(Self { family, ceiling: OnceLock::new(), census: None, pools: FxHashMap::default() }))
    }

    /// No board needs more presses. It costs a basis of the null space, which most demands can do without.
    pub fn ceiling(&self) -> usize {
        *self.ceiling.get_or_init(|| hardest::ceiling(&self.family))
    }

    /// A board's minimum, which is `aim`, and presses that solve it: a shortest solution unless there is a census.
    /// Where that is out of easy reach it settles for less, down to `least`.
    pub fn find(
        &mut self,
        least: usize,
        aim: usize,
        limit: Option<Duration>,
        rng: &mut Rng,
    ) -> Result<(usize, Bits)> {
        let (started, meter) = (Instant::now(), Meter::new("looking for a hard enough board", f64::INFINITY));
        let mut proceed = || {
            let share = limit.map_or(0.0, |limit| started.elapsed().div_duration_f64(limit));
            meter.reach(share);
            share < 1.0
        };
        let mut growth = Growth::new(&self.family);
        while self.census.is_none() && aim <= self.ceiling() && growth.stalls <= STALLS {
            if growth.most().weight() == aim {
                return Ok((aim, growth.most().clone()));
            }
            // Carrying on after a timeout would make the boards depend on the machine.
            let is_proven = growth.step(&mut self.family, aim, rng, &mut proceed)?;
            if !is_proven || growth.most().weight() < aim && growth.stalls > 0 && !proceed() {
                return Err(self.out_of_time(aim, growth.most().weight()));
            }
        }
        if self.census()?.is_some() {
            return self.pick_from_census(least, aim, rng);
        } else if least > self.ceiling() {
            return Err(self.impossible(least, format_args!("none needs more than {}", self.ceiling())));
        } else if growth.most().weight() >= least {
            return Ok((growth.most().weight(), growth.most().clone()));
        }
        let Found { presses, bound } =
            hardest::search(&mut self.family, Some(least), rng, &mut |_, _| proceed())?;
        if bound < least {
            return Err(self.impossible(least, format_args!("none needs more than {bound}")));
        } else if presses.weight() < least {
            return Err(self.out_of_time(least, presses.weight().max(growth.most().weight())));
        }
        Ok((least, some_of(&presses, least, rng)))
    }

    /// Whether a solvable puzzle needs at least so many presses. The search ends as soon as that is settled.
    pub fn needs(&mut self, puzzle: &Puzzle, least: usize, limit: Option<Duration>) -> Result<bool> {
        let meter = Meter::new("proving a board hard enough", f64::INFINITY);
        let mut watch = |progress: &Progress| {
            let share = limit.map_or(0.0, |limit| progress.elapsed.div_duration_f64(limit));
            meter.reach(share);
            match (progress.lower_bound + 1..=progress.count).contains(&least) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        };
        match self.family.pipeline.solve(puzzle, limit, &mut watch)?.solution() {
            Some(found) if found.lower_bound() < least && least <= found.count() => {
                Err(self.out_of_time(least, found.lower_bound()))
            }
            found => Ok(found.is_some_and(|found| found.count() >= least)),
        }
    }

    /// The census, if one is affordable.
    pub fn census(&mut self) -> Result<Option<&Census>> {
        if self.census.is_none() && Census::is_affordable(self.family.system()) {
            let census = Census::new(&self.family)?;
            let histogram = census.histogram();
            self.ceiling = (histogram.len() - 1).into();
            self.census = Some((census, histogram));
        }
        Ok(self.census.as_ref().map(|(census, _)| census))
    }

    fn pick_from_census(&mut self, least: usize, aim: usize, rng: &mut Rng) -> Result<(usize, Bits)> {
        let Some((census, histogram)) = self.census.as_ref().filter(|_| least <= self.ceiling()) else {
            return Err(self.impossible(least, format_args!("the hardest needs {}", self.ceiling())));
        };
        let minimum = aim.min(histogram.len() - 1);
        let pool = self.pools.entry(minimum).or_insert_with_key(|&presses| {
            census.indices_at(presses).step_by(histogram[presses].div_ceil(POOL_BOARDS) as usize).collect()
        });
        Ok((
            minimum,
            census.presses(*pool.choose(rng).expect("every distance up to the greatest has a board")),
        ))
    }

    fn impossible(&self, presses: usize, why: impl std::fmt::Display) -> Error {
        Error::invalid(format!("no such board needs {}: {why}", counted(presses, "press")))
    }

    fn out_of_time(&self, presses: usize, most: usize) -> Error {
        let presses = counted(presses, "press");
        Error::out_of_time(format!(
            "found no board proven to need {presses}: time ran out, and the hardest found needs {most}"
        ))
    }
}
