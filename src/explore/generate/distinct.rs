//! Many boards with none twice, or the knowledge that there are not so many.
//!
//! Solvable and unsolvable boards are counted by the rank and drawn uniformly, so drawing again until
//! there are enough always ends. Boards of a given minimum are neither. Once those keep repeating, the
//! rest are listed: from a census, or by solving what each set of so many presses makes. A range of minima
//! is shared out evenly, among those that still have boards to give.

use std::iter::successors;
use std::ops::RangeInclusive;

use rand::seq::SliceRandom;
use rustc_hash::{FxHashMap, FxHashSet};

use super::minimum::Minima;
use super::{Demand, Generator};
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::gf2::subsets::{Subset, binomials};
use crate::limits;
use crate::puzzle::Board;
use crate::runtime::clock::Instant;
use crate::runtime::watch::Meter;
use crate::text::words::counted;

/// Repeats in a row before the rest are listed.
const REPEATS: usize = 50;
/// Sets of presses of one size that may be solved one by one: a few seconds' work.
const LISTED_SETS: f64 = 1e6;

/// Boards in the order of their finding, up to a count.
struct Collection {
    boards: Vec<Board>,
    seen: FxHashSet<Bits>,
    count: usize,
}

impl Collection {
    fn is_full(&self) -> bool {
        self.boards.len() == self.count
    }

    /// Says whether it was kept.
    fn add(&mut self, board: Board) -> bool {
        let is_kept = !self.is_full() && self.seen.insert(board.on().clone());
        self.boards.extend(is_kept.then_some(board));
        is_kept
    }
}

impl Generator {
    /// So many boards of this kind, no two the same.
    ///
    /// # Errors
    /// As for [`Generator::draw`], and [`Error::Invalid`] if there are not so many; [`Error::Limit`] past
    /// 2^22 boards or 2^31 cells in all.
    pub fn draw_distinct(&mut self, demand: &Demand, count: usize) -> Result<Vec<Board>> {
        self.check_supply(demand, count)?;
        let mut found = Collection { boards: Vec::new(), seen: FxHashSet::default(), count };
        let meter = Meter::new("making distinct boards", f64::INFINITY);
        if let Demand::Presses(range) = demand {
            self.share_out(range, &mut found, &meter)?;
        }
        let (mut repeats, mut last_gain, mut is_listed) = (0, Instant::now(), false);
        while !found.is_full() {
            meter.reach(found.boards.len() as f64 / count as f64);
            if found.add(self.draw(demand)?) {
                (repeats, last_gain) = (0, Instant::now());
                continue;
            }
            repeats += 1;
            let (Some(range), REPEATS..) = (demand.minima(), repeats) else { continue };
            if !std::mem::replace(&mut is_listed, true) {
                if self.list(&range, &mut found)? && !found.is_full() {
                    return Err(self.too_few("only", found.boards.len(), count));
                }
                found.boards.shuffle(&mut self.rng);
            } else if self.time_limit.is_some_and(|limit| last_gain.elapsed() > limit) {
                let cause =
                    format!("time ran out with {} of {count} distinct boards found", found.boards.len());
                return Err(Error::out_of_time(cause));
            }
        }
        Ok(found.boards)
    }

    /// Takes a board of each minimum in turn, until there are enough or none is in easy reach.
    fn share_out(
        &mut self,
        range: &RangeInclusive<usize>,
        found: &mut Collection,
        meter: &Meter,
    ) -> Result<()> {
        // The boards that are left of each minimum whose draws have begun to repeat.
        let mut reserves: FxHashMap<usize, Vec<Board>> = FxHashMap::default();
        let mut spent = FxHashSet::default();
        while !found.is_full() && !range.is_empty() {
            meter.reach(found.boards.len() as f64 / found.count as f64);
            let ((minimum, mut board), mut repeats) = (self.spread(*range.start(), *range.end())?, 0);
            while !found.add(board) {
                repeats += 1;
                if repeats == REPEATS && !reserves.contains_key(&minimum) {
                    let mut rest =
                        Collection { boards: Vec::new(), seen: found.seen.clone(), count: found.count };
                    self.list(&(minimum..=minimum), &mut rest)?;
                    rest.boards.shuffle(&mut self.rng);
                    reserves.insert(minimum, rest.boards);
                }
                let next = match reserves.get_mut(&minimum) {
                    Some(reserve) => reserve.pop(),
                    None => self.needing(minimum)?,
                };
                let Some(next) = next else {
                    spent.insert(minimum);
                    break;
                };
                board = next;
            }
            if spent.len() > self.spread.reach - range.start() {
                break;
            }
        }
        Ok(())
    }

    /// Refuses at once a count that is over the limit, or more than there can be.
    fn check_supply(&mut self, demand: &Demand, count: usize) -> Result<()> {
        let (rule, shape) = (self.solved.rule(), self.solved.shape());
        let most = limits::DISTINCT_BOARDS.min(limits::DISTINCT_CELLS / shape.size.area());
        if count > most {
            return Err(Error::limit(format!(
                "at most {most} distinct {} boards are made at once",
                shape.size
            )));
        }
        let family = &Minima::of(&mut self.minima, &self.solved)?.family;
        let solvable = (family.log2_boards() as f64).exp2();
        let (bound, supply) = match demand.minima() {
            None if *demand == Demand::Solvable => ("only", solvable),
            // Drawing says so if none is unsolvable. Otherwise the difference is exact or infinite.
            None if family.log2_boards() == shape.cell_count() => return Ok(()),
            None => ("only", (shape.cell_count() as f64).exp2() - solvable.min(f64::MAX)),
            Some(range) => {
                let sets = (0..=*range.end()).zip(binomials(rule.press_count(shape)));
                let sets = sets.filter(|(size, _)| range.contains(size));
                let sets: f64 = sets.map(|(_, sets)| sets).sum();
                ("at most", solvable.min(sets * self.solved.changes().len() as f64))
            }
        };
        // Likewise where no board needs so many presses.
        if 0.0 < supply && supply < count as f64 {
            Err(self.too_few(bound, supply as usize, count))
        } else {
            Ok(())
        }
    }

    /// Adds the boards whose minimum is in the range. Says whether none was left out for want of a way to list it.
    fn list(&mut self, range: &RangeInclusive<usize>, found: &mut Collection) -> Result<bool> {
        let minima = Minima::of(&mut self.minima, &self.solved)?;
        let (solved, mut is_whole) = (&self.solved, true);
        let mut add = |presses: &Bits| {
            Self::boards_solved_by(solved, presses).into_iter().for_each(|board| _ = found.add(board));
            !found.is_full()
        };
        let sizes = *range.start()..=minima.ceiling().min(*range.end());
        if let Some(census) = minima.census()? {
            sizes.flat_map(|size| census.indices_at(size)).all(|index| add(&census.presses(index)));
            return Ok(true);
        }
        let all = solved.rule().presses(solved.shape());
        let places: Vec<usize> = all.ones().collect();
        for (size, sets) in (0..).zip(binomials(places.len())).filter(|(size, _)| sizes.contains(size)) {
            if sets > LISTED_SETS {
                is_whole = false;
                continue;
            }
            for Subset(subset) in
                successors(Some(Subset::first(size)), |last| last.clone().next(places.len()))
            {
                let presses = Bits::from_ones(all.len(), subset.into_iter().map(|index| places[index]));
                let puzzle = solved.with_board(minima.family.board(&presses));
                if minima.needs(&puzzle, size, self.time_limit)? && !add(&presses) {
                    return Ok(is_whole);
                }
            }
        }
        Ok(is_whole)
    }

    fn too_few(&self, bound: &str, supply: usize, count: usize) -> Error {
        let boards = counted(supply, &format!("such {} board", self.solved.shape().size));
        Error::invalid(format!("{count} distinct boards were asked for, but this rule has {bound} {boards}"))
    }
}
