//! Solvable boards for puzzle setters.
//!
//! Every solvable board has the same number of solutions, so uniformly random presses make a
//! uniformly random solvable board.
//!
//! For an exact minimum, note that any part of a shortest solution is shortest for the board that it
//! makes. So grow one: add random presses, solve, keep the result if it is no shorter, and repeat.
//! Small shapes that resist this have all their boards counted instead.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::census::Census;
use crate::error::{Error, Remedy, Result};
use crate::gf2::Bits;
use crate::puzzle::{Board, Puzzle, Rule, Shape, Size};
use crate::reduce::{Dimensions, System};
use crate::solve::{DEFAULT_TIME_LIMIT, Outcome, Pipeline};
use crate::words::counted;

/// Tries in a row that may bring no gain before growing is given up: few if a census can take over.
const STALLS: usize = 20_000;
const STALLS_BEFORE_CENSUS: usize = 200;
/// A census takes a byte for each solvable board, so this rank is 256 MiB.
const CENSUS_RANK: usize = 28;
/// Boards kept from a census to choose among: plenty for variety, in 8 MiB.
const POOL_BOARDS: u64 = 1 << 20;

/// How growing a shortest solution ended.
enum Growth {
    Reached(Bits),
    StalledAt(usize),
}

/// Boards of a census that have one minimum.
#[derive(Debug)]
struct Pool {
    census: Census,
    presses: usize,
    indices: Vec<usize>,
}

/// Makes solvable boards. Within one version, a seed gives the same boards on every platform.
///
/// ```
/// use crossflip::{Generator, Puzzle, Rule};
///
/// let mut generator = Generator::new(Rule::lights_out(), "5".parse()?, 7)?;
/// let puzzle = Puzzle::new(generator.with_minimum(12)?, Rule::lights_out())?;
/// assert_eq!(crossflip::solve(&puzzle)?.count(), Some(12));
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Debug)]
pub struct Generator {
    rule: Rule,
    shape: Shape,
    rng: Xoshiro256PlusPlus,
    /// Made when a minimum is first asked for.
    pipeline: Option<Pipeline>,
    time_limit: Option<Duration>,
    pool: Option<Pool>,
}

impl Generator {
    /// A generator of boards of one rule and size.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a wiring does not fit the size.
    pub fn new(rule: Rule, size: Size, seed: u64) -> Result<Self> {
        let (shape, rng) = (Shape::new(size, None), Xoshiro256PlusPlus::seed_from_u64(seed));
        rule.check_fits(&shape)?;
        Ok(Self { rule, shape, rng, pipeline: None, time_limit: Some(DEFAULT_TIME_LIMIT), pool: None })
    }

    /// Sets how long [`Generator::with_minimum`] may try for each board: ten seconds at first.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// A board drawn uniformly from the solvable ones, in time linear in its cells.
    pub fn solvable(&mut self) -> Board {
        let presses = Bits::random(self.rule.press_slots(&self.shape), &mut self.rng);
        self.made_by(&presses)
    }

    /// A board whose fewest presses are proven to be exactly `presses`.
    ///
    /// # Errors
    /// [`Error::Invalid`] if no board needs that many; [`Error::Limit`] if none was found and proven in time.
    pub fn with_minimum(&mut self, presses: usize) -> Result<Board> {
        let mut pipeline = match self.pipeline.take() {
            Some(pipeline) => pipeline,
            None => Pipeline::new(System::new(&self.rule, &self.shape)?),
        };
        let board = self.find(&mut pipeline, presses);
        self.pipeline = Some(pipeline);
        board
    }

    fn find(&mut self, pipeline: &mut Pipeline, presses: usize) -> Result<Board> {
        if self.pool.is_none() {
            let system = pipeline.system();
            let can_count = system.dimensions().rank <= CENSUS_RANK && Census::check_size(system).is_ok();
            let ceiling = most_presses_needed(system);
            if presses > ceiling && !can_count {
                return Err(self.impossible(presses, format_args!("none needs more than {ceiling}")));
            } else if presses <= ceiling {
                match self.grow(pipeline, presses, if can_count { STALLS_BEFORE_CENSUS } else { STALLS })? {
                    Growth::Reached(shortest) => return Ok(self.made_by(&shortest)),
                    Growth::StalledAt(_) if can_count => {}
                    Growth::StalledAt(most) => {
                        return Err(Error::Limit(
                            self.not_found(presses, format_args!("the hardest found needs {most}")),
                        ));
                    }
                }
            }
        }
        self.pick_from_census(pipeline.system(), presses)
    }

    fn made_by(&self, presses: &Bits) -> Board {
        Board::new(self.shape.clone(), self.rule.effect(&self.shape, presses))
    }

    fn grow(&mut self, pipeline: &mut Pipeline, wanted: usize, most_stalls: usize) -> Result<Growth> {
        let (started, time_limit) = (Instant::now(), self.time_limit);
        let out_of_time = || time_limit.is_some_and(|limit| started.elapsed() > limit);
        let (mut shortest, mut stalls) = (Bits::zeros(self.rule.press_slots(&self.shape)), 0);
        while shortest.weight() < wanted {
            let missing = wanted - shortest.weight();
            let mut trial = shortest.clone();
            self.flip_random(&mut trial, false, if stalls == 0 { missing } else { 1 });
            // Now and then a press is dropped first, to get off a plateau.
            if stalls > 0 && self.rng.random_ratio(1, 4) {
                self.flip_random(&mut trial, true, 1);
                self.flip_random(&mut trial, false, 1);
            }
            // Keep the shortest solution of the board that this makes, unless it is a step back.
            let mut watch =
                |_: &_| if out_of_time() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
            let puzzle = Puzzle::new(self.made_by(&trial), self.rule.clone())?;
            let solution = match pipeline.solve(&puzzle, None, &mut watch)? {
                Outcome::Solved(solution)
                    if solution.is_optimal() && (solution.count == wanted || !out_of_time()) =>
                {
                    solution
                }
                // Carrying on after a timeout would make the boards depend on the machine.
                _ => return Err(Error::limit(self.not_found(wanted, "time ran out"), Remedy::MoreTime)),
            };
            stalls = if solution.count > shortest.weight() { 0 } else { stalls + 1 };
            if stalls > most_stalls {
                return Ok(Growth::StalledAt(shortest.weight()));
            } else if solution.count >= shortest.weight() {
                shortest = solution.presses;
            }
        }
        Ok(Growth::Reached(shortest))
    }

    /// Flips `count` random presses among those that are now `from`. There are that many.
    fn flip_random(&mut self, presses: &mut Bits, from: bool, count: usize) {
        for _ in 0..count {
            // A u64 is drawn the same way on every platform.
            let draws = std::iter::repeat_with(|| self.rng.random_range(0..presses.len() as u64) as usize);
            let chosen = draws.into_iter().find(|&press| presses.get(press) == from);
            presses.flip(chosen.unwrap_or_default());
        }
    }

    fn pick_from_census(&mut self, system: &System, presses: usize) -> Result<Board> {
        let pool = match self.pool.take() {
            Some(pool) if pool.presses == presses => pool,
            other => {
                let census = other.map_or_else(|| Census::new(system), |pool| Ok(pool.census))?;
                let stride = census.histogram().get(presses).map_or(1, |boards| boards.div_ceil(POOL_BOARDS));
                let indices = census.indices_at(presses).step_by(stride as usize).collect();
                Pool { census, presses, indices }
            }
        };
        let Pool { census, indices, .. } = self.pool.insert(pool);
        match indices.choose(&mut self.rng) {
            Some(&index) => Ok(census.board(index, system)),
            None => {
                let most = census.histogram().len() - 1;
                Err(self.impossible(presses, format_args!("the hardest needs {most}")))
            }
        }
    }

    fn impossible(&self, presses: usize, why: impl std::fmt::Display) -> Error {
        Error::Invalid(format!(
            "no {} board needs {} under this rule: {why}",
            self.shape.size,
            counted(presses, "press")
        ))
    }

    fn not_found(&self, presses: usize, why: impl std::fmt::Display) -> String {
        format!("found no {} board proven to need {}: {why}", self.shape.size, counted(presses, "press"))
    }
}

/// No board needs more presses than this. Independent presses suffice; and on average over a
/// board's solutions, half of the presses that are in any quiet pattern are made.
fn most_presses_needed(system: &System) -> usize {
    let Dimensions { rank, nullity } = system.dimensions();
    let mut fixed = system.rule().presses(system.shape());
    system.null_basis(0..system.affordable_nullity()).iter().for_each(|pattern| fixed.remove(pattern));
    rank.min((rank + nullity + fixed.weight()) / 2)
}
