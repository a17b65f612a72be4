//! `--shape`: a polygon's name, or a file whose size and holes are used.

use std::path::{Path, PathBuf};

use clap::Args;
use crossflip::{Board, Polygon, Puzzle, Reader, Size};

use super::exit::Failure;
use super::files::Inputs;
use super::input::Input;
use super::rules::{self, RuleOptions};

pub const VALUE_NAME: &str = "hexagon|triangle|FILE";

pub fn polygon(value: &Path) -> Option<Polygon> {
    value.to_str().and_then(Polygon::named)
}

/// The value, if it names a file.
pub fn file(value: Option<&Path>) -> Option<&Path> {
    value.filter(|value| polygon(value).is_none())
}

/// A board of that shape. `size` is a polygon's side, and checks a file.
pub fn board(value: &Path, size: Option<Size>) -> Result<Board, Failure> {
    match (polygon(value), size) {
        (Some(polygon), Some(size)) => Ok(polygon.board(Polygon::side(size)?)?),
        (Some(polygon), None) => {
            Failure::refused(format!("--shape {polygon} needs its side, such as --size 4"))
        }
        (None, _) => rules::plain(reader(value, size)?.shape()?, "a shape"),
    }
}

fn reader(path: &Path, size: Option<Size>) -> Result<Reader<'static>, Failure> {
    Ok(size.into_iter().fold(Input::open(path)?.reader(), Reader::size))
}

/// For the commands that are about every board of a shape.
#[derive(Args)]
pub struct ShapeOption {
    /// A polygon for --rule hex, with --size as its side; a board whose size and holes are used; or a puzzle file
    #[arg(long, value_name = VALUE_NAME)]
    pub shape: Option<PathBuf>,
}

/// A puzzle whose lights do not matter.
pub struct Setting {
    pub puzzle: Puzzle,
    /// Whether it came whole from a file, which an option must not contradict.
    pub is_whole: bool,
}

impl ShapeOption {
    /// `path` is a file that was named with no option, which may stand in place of this one.
    pub fn inputs<'a>(&'a self, path: Option<&'a Path>, rule: &'a RuleOptions) -> Inputs<'a> {
        rule.inputs().and("--shape", file(self.shape.as_deref())).and("the puzzle", path)
    }

    pub fn setting(
        &self,
        path: Option<&Path>,
        size: Option<Size>,
        rule: &RuleOptions,
    ) -> Result<Setting, Failure> {
        let board = match (self.shape.as_deref().or(path), size) {
            (Some(value), _) if path.is_none() && polygon(value).is_some() => board(value, size)?,
            (Some(value), _) => {
                let reader = match self.shape.as_deref().zip(path) {
                    Some((shape, path)) => reader(path, None)?.within(&board(shape, size)?),
                    None => reader(value, size)?,
                };
                let mut entry = reader.or_puzzles().shape()?;
                if let Some(puzzle) = entry.puzzle.take() {
                    rule.check_agrees(puzzle.rule(), puzzle.board())?;
                    return Ok(Setting { puzzle: *puzzle, is_whole: true });
                }
                rules::plain(entry, "a shape")?
            }
            (None, Some(size)) => Board::all_off(size),
            (None, None) => {
                let (rule, size) = rule.with_own_size("give --size or --shape")?;
                return Ok(Setting { puzzle: Puzzle::new(Board::all_off(size), rule)?, is_whole: false });
            }
        };
        let rule = rule.rule(&board)?;
        Ok(Setting { puzzle: Puzzle::new(board, rule)?, is_whole: false })
    }
}

impl Setting {
    /// With the value of --target, for a command that has no use for free cells or costs.
    pub fn aimed(self, target: Option<&Path>, rule: &RuleOptions) -> Result<Puzzle, Failure> {
        let goal = target.map(|value| rule.goal(value, None, &self.puzzle)).transpose()?;
        let puzzle = goal.iter().try_fold(self.puzzle, |puzzle, goal| goal.apply(puzzle, self.is_whole))?;
        match (puzzle.free(), puzzle.costs()) {
            (None, None) => Ok(puzzle),
            (Some(_), _) => Failure::refused("this command is about whole boards, so a target cannot have ?"),
            _ => Failure::refused("this command counts presses, so the puzzle cannot have costs"),
        }
    }

    /// The same for one that has none for locks either.
    pub fn plain(self, target: Option<&Path>, rule: &RuleOptions) -> Result<Puzzle, Failure> {
        let puzzle = self.aimed(target, rule)?;
        match puzzle.locked() {
            None => Ok(puzzle),
            Some(_) => Failure::refused("this command is about every press of a rule, so none can be locked"),
        }
    }
}
