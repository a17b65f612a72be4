//! `crossflip worksheet`: a batch of boards as exercises, or as their key.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;
use crossflip::lesson::{self, Format, Question, Worksheet};

use super::choices::{self, Choices};
use super::exit::{Failure, Status};
use super::explain::FORMATS;
use super::input::{self, Input};
use super::options::OutputOption;
use super::progress;
use super::puzzle::PuzzleOptions;
use super::terms::unlisted;

pub const EXAMPLES: &str = "\
Examples:
  crossflip generate --rule lights-out --size 3 --presses 3..5 --distinct --count 30 > boards.txt
  crossflip worksheet --rule lights-out boards.txt --output sheet.html
  crossflip worksheet --rule lights-out boards.txt --ask system,reduced,rank --key --output key.tex

Plain boards do not carry their rule or target, so give the same ones as to generate, or give it
--format json.

Exit codes: 0 it was written, even if a board is unsolvable; 2 bad input or over a limit";

#[derive(Args)]
#[group(skip)]
#[command(mut_args = unlisted(&["costs", "closest"]))]
pub struct Arguments {
    /// The boards, as for solve --batch; - or nothing reads standard input
    file: Option<PathBuf>,
    /// What to ask of each board, joined by commas
    #[arg(long, value_parser = choices::parser(QUESTIONS), value_delimiter = ',', default_value = "presses")]
    ask: Vec<Question>,
    /// Write the answers in place of the exercises
    #[arg(long)]
    key: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// How to write it [default: as --output ends, or markdown]
    #[arg(long, value_parser = choices::parser(FORMATS), help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
}

const QUESTIONS: Choices<Question> = &[
    ("system", Question::System, "Its augmented matrix"),
    ("reduced", Question::Reduced, "The reduced form of that"),
    ("rank", Question::Rank, "The rank and the nullity"),
    ("quiet-patterns", Question::QuietPatterns, "A basis of the sets of presses that change nothing"),
    ("presses", Question::Presses, "A shortest solution, or a certificate"),
];

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    if arguments.file.is_none() && io::stdin().is_terminal() {
        return Failure::refused("no boards were given; name a file, or pipe in those of crossflip generate");
    }
    let format = arguments.output.format(arguments.format, FORMATS, Format::Markdown)?;
    let path = input::or_standard(&arguments.file);
    let mut out = arguments.output.open(&arguments.puzzle.inputs().and("the boards", [path]))?;
    let input = Input::open(path)?;
    // One more than the limit is enough to be refused, however many follow.
    let exercises: Vec<_> =
        arguments.puzzle.batch(input)?.take(lesson::MOST_EXERCISES + 1).collect::<Result<_, _>>()?;
    let worksheet = Worksheet::new(&exercises).asking(arguments.ask.iter().copied());
    let write = if arguments.key { Worksheet::write_key } else { Worksheet::write };
    progress::showing_steps(|| write(&worksheet, &mut out, format))?;
    out.commit()?;
    Ok(Status::Done)
}
