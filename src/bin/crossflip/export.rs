//! `crossflip export`: the puzzle itself.

use clap::{Args, ValueEnum};
use crossflip::Puzzle;
use crossflip::report::{self, ExportFormat};

use super::answer::{CaptionOption, Picture};
use super::exit::{Failure, Status};
use super::options::{BoardOptions, BoardSource, NO_BOARD, OutputOption, PuzzleOptions};

pub const EXAMPLES: &str = "\
Examples:
  crossflip export --rule hex --shape hexagon --all-on 3 -o puzzle.json
  crossflip export puzzle.json --format link
  crossflip export puzzle.json --format tikz
  crossflip export board.txt --costs costs.txt -o problem.lp";

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    /// Read many boards or puzzles, and write a file or a link for each
    #[arg(long, help_heading = "Board")]
    batch: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// How to write it [default: as --output ends, or json]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    caption: CaptionOption,
    #[command(flatten)]
    output: OutputOption,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A puzzle file, which every command reads
    Json,
    /// The playground's address for it
    Link,
    /// Weighted clauses, for a MaxSAT solver
    Wcnf,
    /// An integer program
    Lp,
    /// A picture with no answer on it
    Svg,
    /// The same, for boards of any size
    Png,
    /// The same, for LaTeX
    Tikz,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    if arguments.board.is_missing_at_terminal() {
        return Failure::refused(NO_BOARD);
    }
    let format = arguments.output.format(arguments.format, Format::Json)?;
    let mut out = arguments.output.open(&arguments.board.inputs(&arguments.puzzle))?;
    let picture = arguments.caption.format(
        &out,
        match format {
            Format::Svg => Some(Picture::Svg),
            Format::Png => Some(Picture::Png),
            Format::Tikz => Some(Picture::Tikz),
            _ => None,
        },
    )?;
    if arguments.batch && !matches!(format, Format::Json | Format::Link) {
        return Failure::refused(
            "this format holds one puzzle; leave out --batch, or give --format json or link",
        );
    }
    let mut write = |puzzle: Puzzle| match (picture, format) {
        (Some(picture), _) => report::draw(&mut out, picture, &puzzle),
        (_, Format::Link) => report::export(&mut out, ExportFormat::Link, &puzzle),
        (_, Format::Wcnf) => report::export(&mut out, ExportFormat::Wcnf, &puzzle),
        (_, Format::Lp) => report::export(&mut out, ExportFormat::Lp, &puzzle),
        _ => report::export(&mut out, ExportFormat::Json, &puzzle),
    };
    match arguments.board.open()? {
        BoardSource::Text(input) if arguments.batch => {
            arguments.puzzle.batch(input)?.try_for_each(|puzzle| Ok::<_, Failure>(write(puzzle?)?))?;
        }
        source => write(
            arguments
                .puzzle
                .single(source, |puzzle| picture.map_or(Ok(()), |picture| picture.check(puzzle)))?,
        )?,
    }
    out.commit()?;
    Ok(Status::Done)
}
