//! Solvable boards for puzzle setters.
//!
//! Every solvable board has the same number of solutions, so uniformly random presses make a
//! uniformly random solvable board.
//!
//! For an exact minimum, note that any part of a shortest solution is shortest for the board that it
//! makes. So grow one. Small shapes that resist this have all their boards counted instead, and others get
//! the search for the [`hardest`] board, stopped once it is hard enough.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::census::Census;
use super::family::Family;
use super::hardest::{self, Growth, Rng, Summit};
use crate::error::{Error, Remedy, Result};
use crate::gf2::Bits;
use crate::puzzle::{Board, Rule, Shape, Size, Target};
use crate::solve::DEFAULT_TIME_LIMIT;
use crate::watch::Meter;
use crate::words::counted;

/// Tries in a row that may bring no gain before growing hands over.
const STALLS: usize = 200;
/// Boards kept from a census to choose among: plenty for variety, in 8 MiB.
const POOL_BOARDS: u64 = 1 << 20;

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
    rng: Rng,
    /// Made when a minimum is first asked for, with a bound on the presses that any board needs.
    family: Option<(Family, usize)>,
    time_limit: Option<Duration>,
    pool: Option<Pool>,
}

impl Generator {
    /// A generator of boards of one rule and size.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a wiring does not fit the size.
    pub fn new(rule: Rule, size: Size, seed: u64) -> Result<Self> {
        let (shape, rng) = (Shape::new(size, None), Rng::seed_from_u64(seed));
        rule.check_fits(&shape)?;
        Ok(Self { rule, shape, rng, family: None, time_limit: Some(DEFAULT_TIME_LIMIT), pool: None })
    }

    /// Takes the size and the holes of a board, in place of the size that it was made with.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a wiring does not fit that shape.
    pub fn shape(self, board: &Board) -> Result<Self> {
        self.rule.check_fits(board.shape())?;
        Ok(Self { shape: board.shape().clone(), family: None, pool: None, ..self })
    }

    /// Sets how long [`Generator::with_minimum`] may try for each board: ten seconds at first.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// A board drawn uniformly from the solvable ones, in time linear in its cells.
    pub fn solvable(&mut self) -> Board {
        let mut presses = Bits::random(self.rule.press_slots(&self.shape), &mut self.rng);
        self.rule.press_shape(&self.shape).clear_holes(&mut presses);
        Board::new(self.shape.clone(), self.rule.effect(&self.shape, &presses))
    }

    /// A board whose fewest presses are proven to be exactly `presses`.
    ///
    /// # Errors
    /// [`Error::Invalid`] if no board needs that many; [`Error::Limit`] if none was found and proven in time.
    pub fn with_minimum(&mut self, presses: usize) -> Result<Board> {
        let (mut family, ceiling) = match self.family.take() {
            Some(known) => known,
            None => {
                let family = Family::new(&self.rule, &self.shape, &Target::Off)?;
                let ceiling = hardest::ceiling(&family);
                (family, ceiling)
            }
        };
        let board = self.find(&mut family, ceiling, presses).map(|presses| family.board(&presses));
        self.family = Some((family, ceiling));
        board
    }

    /// Presses that make such a board.
    fn find(&mut self, family: &mut Family, ceiling: usize, wanted: usize) -> Result<Bits> {
        let (started, time_limit) = (Instant::now(), self.time_limit);
        let meter = Meter::new("looking for a hard enough board", f64::INFINITY);
        let mut proceed = || {
            let share = time_limit.map_or(0.0, |limit| started.elapsed().div_duration_f64(limit));
            meter.reach(share);
            share < 1.0
        };
        let can_count = Census::is_affordable(family.system());
        if wanted > ceiling && !can_count {
            return Err(self.impossible(wanted, format_args!("none needs more than {ceiling}")));
        }
        let mut growth = Growth::new(family);
        while self.pool.is_none() && wanted <= ceiling && growth.stalls <= STALLS {
            if growth.most().weight() == wanted {
                return Ok(growth.most().clone());
            }
            // Carrying on after a timeout would make the boards depend on the machine.
            let is_proven = growth.step(family, wanted, &mut self.rng, &mut proceed)?;
            if !is_proven || growth.most().weight() < wanted && growth.stalls > 0 && !proceed() {
                return Err(self.out_of_time(wanted, growth.most().weight()));
            }
        }
        if can_count {
            return self.pick_from_census(family, wanted);
        }
        let Summit { presses, bound } =
            hardest::search(family, Some(wanted), &mut self.rng, &mut |_, _| proceed())?;
        let mut made: Vec<usize> = presses.ones().collect();
        if bound < wanted {
            return Err(self.impossible(wanted, format_args!("none needs more than {bound}")));
        } else if made.len() < wanted {
            return Err(self.out_of_time(wanted, made.len().max(growth.most().weight())));
        }
        made.shuffle(&mut self.rng);
        Ok(Bits::from_ones(presses.len(), made.into_iter().take(wanted)))
    }

    fn pick_from_census(&mut self, family: &Family, presses: usize) -> Result<Bits> {
        let pool = match self.pool.take() {
            Some(pool) if pool.presses == presses => pool,
            other => {
                let census = other.map_or_else(|| Census::new(family), |pool| Ok(pool.census))?;
                let stride = census.histogram().get(presses).map_or(1, |boards| boards.div_ceil(POOL_BOARDS));
                let indices = census.indices_at(presses).step_by(stride as usize).collect();
                Pool { census, presses, indices }
            }
        };
        let Pool { census, indices, .. } = self.pool.insert(pool);
        match indices.choose(&mut self.rng) {
            Some(&index) => Ok(census.presses(index)),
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

    fn out_of_time(&self, presses: usize, most: usize) -> Error {
        let (size, presses) = (self.shape.size, counted(presses, "press"));
        let cause = format!(
            "found no {size} board proven to need {presses}: time ran out, and the hardest found needs {most}"
        );
        Error::limit(cause, Remedy::MoreTime)
    }
}
