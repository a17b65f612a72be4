//! `crossflip explain`: the worked solution of one puzzle.

use std::path::Path;

use clap::{Args, ValueEnum};
use crossflip::gf2::Matrix;
use crossflip::{Board, Puzzle, Rule, lesson};

use super::exit::{Failure, Status, say};
use super::input::{self, Input};
use super::options::{BoardOptions, BoardSource, OutputOption, PuzzleOptions};

pub const EXAMPLES: &str = "\
Examples:
  crossflip explain --brief --board -+--/----/----/-+--
  crossflip explain --rule lights-out --all-on 5 --format html --output lesson.html
  crossflip explain board.txt --format beamer --output slides.tex
  crossflip explain --matrix hamming.txt --board 101

With no board, it explains --matrix alone, or at a terminal the sample of POJ 2965. Up to 64 cells and
64 presses get every step, and up to 10000 a summary.

Exit codes: 0 a lesson was written, even of an unsolvable board; 2 bad input or over a limit";

const JUDGE_SAMPLE: &str = "-+--/----/----/-+--";

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// Tell only the main line: the reduced form but not each step to it, and no comparison with search
    #[arg(long, help_heading = "Output")]
    brief: bool,
    /// How to write the lesson [default: as --output ends, or text]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// For a terminal
    Text,
    /// For notes and wikis
    Markdown,
    /// A document for pdflatex
    Latex,
    /// One page that works offline
    Html,
    /// Slides for pdflatex, a frame for each step
    Beamer,
}

impl From<Format> for lesson::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Markdown => Self::Markdown,
            Format::Latex => Self::Latex,
            Format::Html => Self::Html,
            Format::Beamer => Self::Beamer,
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let format = arguments.output.format(arguments.format, Format::Text)?.into();
    let Arguments { board, puzzle, brief, .. } = arguments;
    let matrix = puzzle.bare_matrix().filter(|_| board.is_absent());
    // A matrix that is piped in leaves no way to pipe in a board.
    let is_piped = matrix.is_some_and(input::is_standard);
    let mut out = arguments.output.open(&if is_piped { puzzle.inputs() } else { board.inputs(puzzle) })?;
    let write = if *brief { lesson::write_brief } else { lesson::write };
    let mut source = match (board.is_missing_at_terminal() || is_piped, matrix) {
        (true, Some(_)) => BoardSource::Text(Input::inline("no board", "")),
        (true, None) => {
            say(format_args!("no board was given, so this is the judge's sample, {JUDGE_SAMPLE}"));
            BoardSource::Text(Input::inline("the judge's sample", JUDGE_SAMPLE))
        }
        (false, _) => board.open()?,
    };
    match matrix.filter(|_| source.is_empty()) {
        Some(path) => match system(path)? {
            (a, Some(b)) => write(&mut out, format, &Puzzle::new(b, Rule::matrix(&a)?)?)?,
            (a, None) => lesson::write_matrix(&mut out, format, &a, *brief)?,
        },
        None => write(&mut out, format, &puzzle.single(source, lesson::check)?)?,
    }
    out.commit()?;
    Ok(Status::Done)
}

/// A matrix, and the right-hand side that its rows have if they are like `1 1 | 0`.
fn system(path: &Path) -> Result<(Matrix, Option<Board>), Failure> {
    let (a, b) = Input::open(path)?.reader().matrix_and_side()?;
    Ok((a, b.map(|b| Board::from_array(&b.to_array())).transpose()?))
}
