//! `crossflip explain`: the worked solution of one puzzle.

use clap::Args;
use crossflip::lesson::{self, Format};
use crossflip::{Board, Puzzle, Rule};

use super::choices::{self, Choices};
use super::exit::{Failure, Status, say};
use super::input::{self, Input};
use super::options::OutputOption;
use super::puzzle::{BoardOptions, BoardSource, PuzzleOptions};
use super::terms::unlisted;

pub const EXAMPLES: &str = "\
Examples:
  crossflip explain --brief --board -+--/----/----/-+--
  crossflip explain --rule lights-out --all-on 5 --format html --output lesson.html
  crossflip explain --all-on 2 --format beamer --output slides.tex
  echo 1010101/0110011/0001111 > hamming.txt
  crossflip explain --matrix hamming.txt --board 101

With no board, it explains --matrix alone, or at a terminal the sample of POJ 2965. Up to 64 cells and
64 presses get every step, and up to 10000 a summary.

Exit codes: 0 a lesson was written, even of an unsolvable board; 2 bad input or over a limit";

const JUDGE_SAMPLE: &str = "-+--/----/----/-+--";

#[derive(Args)]
#[group(skip)]
#[command(mut_args = unlisted(&["locked", "costs", "closest"]))]
pub struct Arguments {
    /// Tell only the main line: the reduced form but not each step to it, and no comparison with search
    #[arg(long)]
    brief: bool,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// How to write the lesson [default: as --output ends, or text]
    #[arg(long, value_parser = choices::parser(FORMATS), help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
}

pub const FORMATS: Choices<Format> = &[
    ("text", Format::Text, "For a terminal"),
    ("markdown", Format::Markdown, "For notes and wikis"),
    ("latex", Format::Latex, "A document for pdflatex"),
    ("html", Format::Html, "One page that works offline"),
    ("beamer", Format::Beamer, "Slides for pdflatex, a frame for each step"),
];

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let format = arguments.output.format(arguments.format, FORMATS, Format::Text)?;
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
    if let (Some(path), BoardSource::Text(input)) = (matrix, &mut source)
        && input.is_empty()
    {
        match Input::open(path)?.reader().matrix_and_side()? {
            (a, None) => lesson::write_matrix(&mut out, format, &a, *brief)?,
            (a, Some(b)) => {
                let side = Board::from_array(&b.to_array())?;
                write(&mut out, format, &Puzzle::new(side, Rule::matrix(&a)?)?)?;
            }
        }
    } else {
        write(&mut out, format, &puzzle.single(source, lesson::check)?)?;
    }
    out.commit()?;
    Ok(Status::Done)
}
