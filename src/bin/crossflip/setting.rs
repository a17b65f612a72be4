//! The options of the commands that are about every board of a shape, whatever its lights.

use std::path::{Path, PathBuf};

use clap::Args;
use crossflip::{Board, Puzzle, Size};

use super::exit::Failure;
use super::files::Inputs;
use super::goal::TargetOption;
use super::rules::RuleOptions;
use super::{marks, shapes};

#[derive(Args)]
pub struct SettingOptions {
    /// A polygon for --rule hex, with --size as its side; a board whose size and holes are used; or a puzzle file
    #[arg(long, value_name = shapes::VALUE_NAME, hide_short_help = true)]
    pub shape: Option<PathBuf>,
    #[command(flatten)]
    pub rule: RuleOptions,
}

impl SettingOptions {
    /// `path` is a file that was named with no option, which may stand in place of --shape.
    pub fn inputs<'a>(&'a self, path: Option<&'a Path>) -> Inputs<'a> {
        self.rule.inputs().and("--shape", shapes::file(self.shape.as_deref())).and("the puzzle", path)
    }

    /// A puzzle whose lights do not matter, and that has no free cells or costs.
    pub fn puzzle(
        &self,
        path: Option<&Path>,
        size: Option<Size>,
        target: Option<&TargetOption>,
    ) -> Result<Puzzle, Failure> {
        let (mut puzzle, is_whole) = self.read(path, size)?;
        if let Some(goal) = target.map_or(Ok(None), |target| target.read(&self.rule, None, &puzzle))? {
            puzzle = goal.apply(puzzle, is_whole)?;
        }
        match (puzzle.free(), puzzle.costs()) {
            (None, None) => Ok(puzzle),
            (Some(_), _) => Failure::refused("this command is about whole boards, so a target cannot have ?"),
            _ => Failure::refused("this command counts presses, so the puzzle cannot have costs"),
        }
    }

    /// With whether it came whole from a file, which an option must not contradict.
    fn read(&self, path: Option<&Path>, size: Option<Size>) -> Result<(Puzzle, bool), Failure> {
        let board = match (self.shape.as_deref().or(path), size) {
            (Some(value), _) if path.is_none() && shapes::polygon(value).is_some() => {
                shapes::board(value, size)?
            }
            (Some(value), _) => {
                let reader = match self.shape.as_deref().zip(path) {
                    Some((shape, path)) => shapes::reader(path, None)?.within(&shapes::board(shape, size)?),
                    None => shapes::reader(value, size)?,
                };
                let mut entry = reader.or_puzzles().shape()?;
                if let Some(puzzle) = entry.puzzle.take() {
                    self.rule.check_agrees(puzzle.rule(), puzzle.board())?;
                    return Ok((*puzzle, true));
                }
                marks::plain(entry, "a shape")?
            }
            (None, Some(size)) => Board::all_off(size),
            (None, None) => {
                let (rule, size) = self.rule.with_own_size("give --size or --shape")?;
                return Ok((Puzzle::new(Board::all_off(size), rule)?, false));
            }
        };
        let rule = self.rule.rule(&board)?;
        Ok((Puzzle::new(board, rule)?, false))
    }
}

/// For a command that has no use for locks either.
pub fn without_locks(puzzle: Puzzle) -> Result<Puzzle, Failure> {
    match puzzle.locked() {
        None => Ok(puzzle),
        Some(_) => Failure::refused("this command is about every press of a rule, so none can be locked"),
    }
}
