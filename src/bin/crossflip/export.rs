//! `crossflip export`: the puzzle itself.

use clap::Args;
use crossflip::Puzzle;
use crossflip::report::{self, ExportFormat};

use super::answer::CaptionOption;
use super::choices::{self, Choices};
use super::exit::{Failure, Status};
use super::options::OutputOption;
use super::puzzle::{BoardOptions, BoardSource, PuzzleOptions};

pub const EXAMPLES: &str = "\
Examples:
  crossflip export --rule hex --shape hexagon --all-on 3 -o puzzle.json
  crossflip export puzzle.json --format link
  crossflip export puzzle.json --format tikz
  crossflip export --rule lights-out --all-on 5 -o problem.lp";

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    /// Read many boards or puzzles, and write a file or a link for each
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// How to write it [default: as --output ends, or json]
    #[arg(long, value_parser = choices::parser(FORMATS), help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    caption: CaptionOption,
}

#[derive(Clone, Copy)]
enum Format {
    Text(ExportFormat),
    Picture(report::Format),
}

const FORMATS: Choices<Format> = &[
    ("json", Format::Text(ExportFormat::Json), "A puzzle file, which every command reads"),
    ("link", Format::Text(ExportFormat::Link), "The playground's address for it"),
    ("wcnf", Format::Text(ExportFormat::Wcnf), "Weighted clauses, for a MaxSAT solver"),
    ("lp", Format::Text(ExportFormat::Lp), "An integer program"),
    ("svg", Format::Picture(report::Format::Svg), "A picture with no answer on it"),
    ("png", Format::Picture(report::Format::Png), "The same, for boards of any size"),
    ("tikz", Format::Picture(report::Format::Tikz), "The same, for LaTeX"),
];

pub fn run(
    Arguments { board, batch, puzzle, format, output, caption }: &Arguments,
) -> Result<Status, Failure> {
    board.expect_given()?;
    let format = output.format(*format, FORMATS, Format::Text(ExportFormat::Json))?;
    let mut out = output.open(&board.inputs(puzzle))?;
    let format = match format {
        Format::Picture(picture) => Format::Picture(caption.apply(picture, &out)?),
        text => caption.choose(text, None)?,
    };
    if *batch && !matches!(format, Format::Text(ExportFormat::Json | ExportFormat::Link)) {
        return Failure::refused(
            "this format holds one puzzle; give it one at a time, without --batch, or give --format json or link",
        );
    }
    let check =
        |puzzle: &Puzzle| if let Format::Picture(picture) = format { picture.check(puzzle) } else { Ok(()) };
    let mut write = |puzzle: Result<Puzzle, Failure>| match format {
        Format::Text(text) => report::export(&mut out, text, &puzzle?).map_err(Failure::from),
        Format::Picture(picture) => report::draw(&mut out, picture, &puzzle?).map_err(Failure::from),
    };
    match board.open()? {
        BoardSource::Text(input) if *batch => puzzle.batch(input)?.try_for_each(write)?,
        source => write(puzzle.single(source, check))?,
    }
    out.commit()?;
    Ok(Status::Done)
}
