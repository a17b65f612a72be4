//! `crossflip worksheet`: a batch of boards as exercises, or as their key.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use crossflip::lesson;

use super::exit::{Failure, Status};
use super::explain::Format;
use super::input::{self, Input};
use super::options::{OutputOption, PuzzleOptions};
use super::progress;

pub const EXAMPLES: &str = "\
Examples:
  crossflip generate --rule lights-out --size 3 --presses 3..5 --distinct --count 30 > boards.txt
  crossflip worksheet --rule lights-out boards.txt --output sheet.html
  crossflip worksheet --rule lights-out boards.txt --key --output key.tex

Boards do not carry their rule or target, so give the same ones as to generate.

Exit codes: 0 it was written, even if a board is unsolvable; 2 bad input or over a limit";

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    /// The boards, as for solve --batch; - or nothing reads standard input
    file: Option<PathBuf>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// Write the answers in place of the exercises
    #[arg(long, help_heading = "Output")]
    key: bool,
    /// How to write it [default: as --output ends, or markdown]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    if arguments.file.is_none() && io::stdin().is_terminal() {
        return Failure::refused("no boards were given; name a file, or pipe in those of crossflip generate");
    }
    let format = arguments.output.format(arguments.format, Format::Markdown)?.into();
    let path = input::or_standard(&arguments.file);
    let mut out = arguments.output.open(&arguments.puzzle.inputs().and("the boards", [path]))?;
    let input = Input::open(path)?;
    // One more than the limit is enough to be refused, however many follow.
    let exercises: Vec<_> =
        arguments.puzzle.batch(input)?.take(lesson::MOST_EXERCISES + 1).collect::<Result<_, _>>()?;
    let write = if arguments.key { lesson::write_key } else { lesson::write_worksheet };
    progress::showing_steps(|| write(&mut out, format, &exercises))?;
    out.commit()?;
    Ok(Status::Done)
}
