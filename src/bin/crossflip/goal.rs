//! `--target`: a word, a file or rows.

use std::path::{Path, PathBuf};

use clap::Args;
use crossflip::{Board, Puzzle, Target};

use super::exit::Failure;
use super::files::Inputs;
use super::rules::RuleOptions;
use super::{input, marks};

#[derive(Args)]
pub struct TargetOption {
    /// The end to reach: off, on, either or a board [default: off]
    ///
    /// Either is the cheaper of all off and all on. A board is a file, or rows joined by /. Where one board is
    /// solved, a cell written ? may end either way.
    #[arg(long, value_name = "off|on|either|FILE|ROWS", allow_hyphen_values = true, help_heading = "Goal")]
    target: Option<PathBuf>,
}

/// A target, and the cells that it leaves free.
pub struct Goal {
    target: Target,
    free: Option<Board>,
}

fn named(value: &Path) -> Option<Target> {
    match value.to_str()? {
        "off" => Some(Target::Off),
        "on" => Some(Target::On),
        "either" => Some(Target::Either),
        _ => None,
    }
}

impl TargetOption {
    pub fn is_given(&self) -> bool {
        self.target.is_some()
    }

    pub fn inputs<'a>(&'a self, others: Inputs<'a>) -> Inputs<'a> {
        let is_file = |value: &&Path| named(value).is_none() && input::names_a_file(value);
        others.and("--target", self.target.as_deref().filter(is_file))
    }

    /// Its value, for puzzles like this one whose symbols for on may have been named.
    #[inline]
    pub fn read(&self, rule: &RuleOptions, on: Option<&str>, like: &Puzzle) -> Result<Option<Goal>, Failure> {
        let Some(value) = &self.target else { return Ok(None) };
        if let Some(target) = named(value) {
            return Ok(Some(Goal { target, free: None }));
        }
        let mut input = marks::open("--target", value)?;
        let is_noted = rule.take_order_note(&mut input)?;
        let (goal, free) = marks::read(input, value, on, like.board(), |reader| reader.target())?;
        for board in free.iter().chain([&goal]).filter(|_| !is_noted) {
            like.rule().check_order(board).map_err(|error| Failure::from(error).about("--target"))?;
        }
        Ok(Some(Goal { target: Target::Board(goal), free }))
    }
}

impl Goal {
    /// A puzzle that came whole has its goal, and this must be the same.
    #[inline]
    pub fn apply(&self, puzzle: Puzzle, is_whole: bool) -> Result<Puzzle, Failure> {
        let (target, free) = (self.target.clone(), self.free.as_ref());
        if !is_whole {
            return Ok(free.into_iter().try_fold(puzzle.with_target(target)?, Puzzle::with_free)?);
        }
        let frees_alike = free.map(Board::to_array) == puzzle.free().as_ref().map(Board::to_array);
        if puzzle.aims_at(&target) && frees_alike {
            Ok(puzzle)
        } else {
            Failure::contradicted("goal", "--target")
        }
    }
}
