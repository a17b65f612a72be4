//! Boards for puzzle setters: solvable, unsolvable, or of a given minimum.
//!
//! Every solvable board has the same number of solutions, so uniformly random presses make a
//! uniformly random solvable board. If any board is unsolvable then at least half are, so those are
//! drawn until one is.

mod distinct;
mod minimum;
mod spread;

use std::ops::RangeInclusive;
use std::time::Duration;

use minimum::Minima;
use rand::{RngExt, SeedableRng};
use spread::Spread;

use super::family;
use super::hardest::Rng;
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::puzzle::{Board, Puzzle, Rule, Size, Target, Wiring};
use crate::solve::DEFAULT_TIME_LIMIT;

/// Random boards that are tried for a range with no upper end, before one is grown.
const RANDOM_TRIES: usize = 32;

/// The kind of board that a [`Generator`] is asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Demand {
    /// Uniform among the boards that have a solution.
    Solvable,
    /// Uniform among those that have none.
    Unsolvable,
    /// The proven minimum is in this range. Over successive boards, each minimum that is in easy reach comes
    /// equally often, to within one.
    Presses(RangeInclusive<usize>),
    /// It is at least this. Boards are uniformly random, as long as those are hard enough.
    AtLeast(usize),
}

impl Demand {
    fn minima(&self) -> Option<RangeInclusive<usize>> {
        match self {
            Self::Presses(range) => Some(range.clone()),
            Self::AtLeast(least) => Some(*least..=usize::MAX),
            Self::Solvable | Self::Unsolvable => None,
        }
    }
}

/// Makes boards. Within one version, a seed gives the same boards on every platform.
///
/// ```
/// use crossflip::{Demand, Generator, Puzzle, Rule};
///
/// let mut generator = Generator::new(Rule::lights_out(), "5".parse()?, 7)?;
/// let puzzle = Puzzle::new(generator.with_minimum(12)?, Rule::lights_out())?;
/// assert_eq!(crossflip::solve(&puzzle)?.count(), Some(12));
/// assert_eq!(generator.draw_distinct(&Demand::Presses(3..=5), 30)?.len(), 30);
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Debug)]
pub struct Generator {
    /// The rule, the shape and the target, with the board at its first goal.
    solved: Puzzle,
    rng: Rng,
    time_limit: Option<Duration>,
    /// Made when first needed, since it costs an elimination.
    minima: Option<Minima>,
    spread: Spread,
}

impl Generator {
    /// A generator of boards of one rule and size, to be turned all off.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a wiring does not fit the size.
    pub fn new(rule: Rule, size: Size, seed: u64) -> Result<Self> {
        let (solved, rng) = (Puzzle::new(Board::all_off(size), rule)?, Rng::seed_from_u64(seed));
        Ok(Self {
            solved,
            rng,
            time_limit: Some(DEFAULT_TIME_LIMIT),
            minima: None,
            spread: Spread::default(),
        })
    }

    /// A generator of other starts for a puzzle: with its rule, shape, target and locks.
    ///
    /// # Errors
    /// [`Error::Invalid`] if it has free cells or costs; otherwise as for [`Generator::locked`].
    pub fn like(puzzle: &Puzzle, seed: u64) -> Result<Self> {
        if puzzle.terms().free.is_some() || puzzle.terms().costs.is_some() {
            return Err(Error::invalid(
                "boards are made whole and by their presses, so there can be no ? and no costs",
            ));
        }
        let generator = Self::new(puzzle.rule().clone(), puzzle.board().size(), seed)?;
        let generator = generator.shape(puzzle.board())?.target(puzzle.target().clone())?;
        puzzle.locked().iter().try_fold(generator, Self::locked)
    }

    /// Takes the size and the holes of a board, in place of the size that it was made with.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a wiring or the target does not fit that shape.
    pub fn shape(self, board: &Board) -> Result<Self> {
        let solved = family::solved(self.solved.rule(), board.shape(), self.solved.target())?;
        Ok(self.solving(solved))
    }

    /// Sets the state that boards are to reach.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a target board does not fit the shape.
    pub fn target(self, target: Target) -> Result<Self> {
        let solved = family::solved(self.solved.rule(), self.solved.shape(), &target)?;
        Ok(self.solving(solved))
    }

    /// Makes boards for a puzzle in which these presses are [locked](Puzzle::with_locked). Set any shape first.
    ///
    /// # Errors
    /// [`Error::Invalid`] if they are not laid out as the presses are, or none is left; [`Error::Limit`] as for a wiring.
    pub fn locked(self, locked: &Board) -> Result<Self> {
        let (rule, shape) = (self.solved.rule(), self.solved.shape());
        rule.check_wires(shape, "lock presses")?;
        let mut allowed = Wiring::new();
        for press in self.solved.clone().with_locked(locked)?.allowed().ones() {
            allowed.add_button(None, rule.column(shape, press))?;
        }
        if allowed.is_empty() {
            return Err(Error::invalid("every press is locked, so there are no boards to make"));
        }
        let solved = family::solved(&Rule::wiring(allowed), shape, self.solved.target())?;
        Ok(self.solving(solved))
    }

    /// Sets how long it may try for each board of a given minimum: ten seconds at first.
    #[must_use]
    pub fn time_limit(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit, ..self }
    }

    /// A board drawn uniformly from the solvable ones, in time linear in its cells.
    pub fn solvable(&mut self) -> Board {
        let (rule, shape) = (self.solved.rule(), self.solved.shape());
        let mut presses = Bits::random(rule.press_slots(shape), &mut self.rng);
        rule.press_shape(shape).clear_holes(&mut presses);
        self.solved_by(&presses)
    }

    /// A board whose fewest presses are proven to be exactly `presses`.
    ///
    /// # Errors
    /// As for [`Generator::draw`].
    pub fn with_minimum(&mut self, presses: usize) -> Result<Board> {
        self.draw(&Demand::Presses(presses..=presses))
    }

    /// A board of this kind.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such board; [`Error::Limit`] if none was found and proven in time.
    pub fn draw(&mut self, demand: &Demand) -> Result<Board> {
        match demand {
            Demand::Solvable => Ok(self.solvable()),
            Demand::Unsolvable => self.unsolvable(),
            Demand::AtLeast(least) => self.needing_at_least(*least),
            Demand::Presses(range) => match (*range.start(), *range.end()) {
                (least, most) if least > most => {
                    Err(Error::invalid(format!("no number of presses is from {least} up to {most}")))
                }
                (least, most) => self.spread(least, most).map(|(_, board)| board),
            },
        }
    }

    fn unsolvable(&mut self) -> Result<Board> {
        let shape = self.solved.shape().clone();
        let family = &mut Minima::of(&mut self.minima, &self.solved)?.family;
        if family.log2_boards() == shape.cell_count() {
            return Err(Error::invalid(format!("every {} board is solvable under this rule", shape.size)));
        }
        loop {
            let mut on = Bits::random(shape.size.area(), &mut self.rng);
            shape.clear_holes(&mut on);
            let board = Board::new(shape.clone(), on);
            if !family.contains(&board) {
                return Ok(board);
            }
        }
    }

    fn needing_at_least(&mut self, least: usize) -> Result<Board> {
        for _ in 0..RANDOM_TRIES {
            let board = self.solvable();
            let puzzle = self.solved.with_board(board.clone());
            // That a board needs a press takes no search, so `1..` serves at any size.
            let is_hard_enough = match least {
                0 | 1 => usize::from(!puzzle.is_solved()) >= least,
                _ => Minima::of(&mut self.minima, &self.solved)?.needs(&puzzle, least, self.time_limit)?,
            };
            if is_hard_enough {
                return Ok(board);
            }
        }
        self.spread(least, least).map(|(_, board)| board)
    }

    fn solving(self, solved: Puzzle) -> Self {
        Self { solved, minima: None, spread: Spread::default(), ..self }
    }

    /// A board that these presses bring to a goal, chosen at random if there are two.
    fn solved_by(&mut self, presses: &Bits) -> Board {
        let is_second = *self.solved.target() == Target::Either && self.rng.random();
        Self::boards_solved_by(&self.solved, presses).swap_remove(is_second.into())
    }

    /// One for each goal. All off and all on are mirror images, so both need equally many presses.
    fn boards_solved_by(solved: &Puzzle, presses: &Bits) -> Vec<Board> {
        let mut puzzle = solved.clone();
        puzzle.press_all(presses);
        let mirrored = (*puzzle.target() == Target::Either)
            .then(|| Board::new(puzzle.shape().clone(), puzzle.changes().swap_remove(1).into_owned()));
        [puzzle.board().clone()].into_iter().chain(mirrored).collect()
    }
}
