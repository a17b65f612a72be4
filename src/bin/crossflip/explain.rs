//! `crossflip explain`: the worked solution of one puzzle.

use clap::{Args, ValueEnum};
use crossflip::lesson;

use super::exit::{Failure, Status, say};
use super::input::Input;
use super::options::{BoardOptions, BoardSource, OutputOption, PuzzleOptions};

pub const EXAMPLES: &str = "\
Examples:
  crossflip explain --brief --board -+--/----/----/-+--
  crossflip explain --rule lights-out --all-on 5 --format html --output lesson.html
  crossflip explain board.txt --format latex --output lesson.tex

With no board at a terminal, it explains the sample of POJ 2965. Up to 64 cells and 64 presses get
every step, and up to 10000 a summary.

Exit codes: 0 a lesson was written, even of an unsolvable board; 2 bad input or over a limit";

const JUDGE_SAMPLE: &str = "-+--/----/----/-+--";

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// Tell only the main line, with the reduced form but not each step to it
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
}

impl From<Format> for lesson::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Text => Self::Text,
            Format::Markdown => Self::Markdown,
            Format::Latex => Self::Latex,
            Format::Html => Self::Html,
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let format = arguments.output.format(arguments.format, Format::Text)?.into();
    let mut out = arguments.output.open(&arguments.board.inputs(&arguments.puzzle))?;
    let source = if arguments.board.is_missing_at_terminal() {
        say(format_args!("no board was given, so this is the judge's sample, {JUDGE_SAMPLE}"));
        BoardSource::Text(Input::inline("the judge's sample", JUDGE_SAMPLE))
    } else {
        arguments.board.open()?
    };
    let write = if arguments.brief { lesson::write_brief } else { lesson::write };
    write(&mut out, format, &arguments.puzzle.single(source, lesson::check)?)?;
    out.commit()?;
    Ok(Status::Done)
}
