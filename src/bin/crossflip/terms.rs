//! The options that lock presses, give them costs, or settle for a closest end.

use std::path::{Path, PathBuf};

use clap::{Arg, Args};
use crossflip::{Board, Puzzle};

use super::exit::Failure;
use super::files::Inputs;
use super::input::{self, Input};
use super::marks;

#[derive(Args)]
#[command(next_help_heading = "Goal")]
pub struct TermOptions {
    /// Presses that cannot be made: a file or inline rows, laid out as the presses are
    #[arg(long, value_name = "FILE|ROWS", allow_hyphen_values = true, hide_short_help = true)]
    locked: Option<PathBuf>,
    /// What each press costs: whole numbers from 0, laid out as the presses are; the answer is the cheapest
    #[arg(long, value_name = "FILE", hide_short_help = true)]
    costs: Option<PathBuf>,
    /// If the goal is out of reach, leave the fewest cells short of it
    #[arg(long)]
    closest: bool,
}

/// Keeps these options out of the help of a command that takes them only to say why it cannot.
pub fn unlisted(names: &'static [&str]) -> impl Fn(Arg) -> Arg {
    move |option| match names.contains(&option.get_id().as_str()) {
        true => option.hide_short_help(true).hide_long_help(true),
        false => option,
    }
}

/// Their values, read once for any number of boards.
pub struct Terms {
    locked: Option<Board>,
    costs: Option<Vec<u64>>,
    is_closest: bool,
}

impl TermOptions {
    pub fn inputs<'a>(&'a self, others: Inputs<'a>) -> Inputs<'a> {
        let locked = self.locked.as_deref().filter(|value| input::names_a_file(value));
        others.and("--locked", locked).and("--costs", self.costs.as_deref())
    }

    pub fn are_absent(&self) -> bool {
        self.locked.is_none() && self.first_about_answers().is_none()
    }

    /// The first given that is not about which presses there are.
    pub fn first_about_answers(&self) -> Option<&'static str> {
        self.closest.then_some("--closest").or(self.costs.as_ref().map(|_| "--costs"))
    }

    pub fn read(&self, puzzle: &Puzzle, on: Option<&str>) -> Result<Terms, Failure> {
        let read_locked = |value: &Path| {
            let are_cells =
                puzzle.press_layout() == puzzle.board().size() && puzzle.rule().as_wiring().is_none();
            let presses =
                if are_cells { puzzle.board().clone() } else { Board::all_off(puzzle.press_layout()) };
            let input = marks::open("--locked", value)?;
            let (locked, ()) = marks::read(input, value, on, &presses, |reader| Ok((reader.board()?, ())))?;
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
    /// They may add to a puzzle that came whole, but cannot change what it has.
    #[inline]
    pub fn apply(&self, mut puzzle: Puzzle) -> Result<Puzzle, Failure> {
        if let Some(locked) = &self.locked {
            let own = puzzle.locked();
            puzzle = puzzle.with_locked(locked)?;
            if own.is_some() && own != puzzle.locked() {
                return Failure::contradicted("locks", "--locked");
            }
        }
        if let Some(costs) = &self.costs {
            let own = puzzle.costs();
            puzzle = puzzle.with_costs(costs.iter().copied())?;
            if own.is_some() && own != puzzle.costs() {
                return Failure::contradicted("costs", "--costs");
            }
        }
        Ok(if self.is_closest { puzzle.with_closest(true) } else { puzzle })
    }
}
