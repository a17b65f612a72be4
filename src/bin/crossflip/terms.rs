//! The options that lock presses, give them costs, or settle for a closest end.

use std::path::{Path, PathBuf};

use clap::Args;
use crossflip::{Board, Puzzle};

use super::exit::Failure;
use super::files::Inputs;
use super::input::{self, Input};
use super::rules;

#[derive(Args)]
#[command(next_help_heading = "Goal")]
pub struct TermOptions {
    /// Presses that cannot be made: a file or inline rows, laid out as the presses are
    #[arg(long, value_name = "FILE|ROWS", allow_hyphen_values = true)]
    locked: Option<PathBuf>,
    /// Whole numbers from 0, laid out as the presses are; the answer is the cheapest
    #[arg(long, value_name = "FILE")]
    costs: Option<PathBuf>,
    /// If the goal is out of reach, leave the fewest cells short of it
    #[arg(long)]
    closest: bool,
}

/// Their values, read once for any number of boards.
pub struct Terms {
    pub locked: Option<Board>,
    costs: Option<Vec<u64>>,
    is_closest: bool,
}

impl TermOptions {
    pub fn inputs<'a>(&'a self, others: Inputs<'a>) -> Inputs<'a> {
        let locked = self.locked.as_deref().filter(|value| input::names_a_file(value));
        others.and("--locked", locked).and("--costs", self.costs.as_deref())
    }

    /// The first given that is not about which presses there are.
    pub fn first_about_answers(&self) -> Option<&'static str> {
        self.closest.then_some("--closest").or(self.costs.as_ref().map(|_| "--costs"))
    }

    pub fn read(&self, puzzle: &Puzzle, on: Option<&str>) -> Result<Terms, Failure> {
        let read_locked = |value: &Path| {
            let (locked, ()) = rules::marks(
                rules::open_marks("--locked", value)?,
                value,
                on,
                puzzle.press_layout(),
                |reader| Ok((reader.board()?, ())),
            )?;
            puzzle.rule().check_order(&locked).map_err(|error| Failure::from(error).about("--locked"))?;
            Ok::<_, Failure>(locked)
        };
        let read_costs = |path: &Path| Ok::<_, Failure>(Input::open(path)?.reader().costs(puzzle)?);
        Ok(Terms {
            locked: self.locked.as_deref().map(read_locked).transpose()?,
            costs: self.costs.as_deref().map(read_costs).transpose()?,
            is_closest: self.closest,
        })
    }
}

impl Terms {
    #[inline]
    pub fn apply(&self, mut puzzle: Puzzle) -> Result<Puzzle, crossflip::Error> {
        if let Some(locked) = &self.locked {
            puzzle = puzzle.with_locked(locked)?;
        }
        if let Some(costs) = &self.costs {
            puzzle = puzzle.with_costs(costs.iter().copied())?;
        }
        Ok(if self.is_closest { puzzle.with_closest(true) } else { puzzle })
    }
}
