//! `crossflip export`: the puzzle itself, for another solver.

use clap::{Args, ValueEnum};
use crossflip::report::{self, ExportFormat};

use super::exit::{Failure, Status};
use super::options::{BoardOptions, NO_BOARD, OutputOption, PuzzleOptions};

pub const EXAMPLES: &str = "\
Examples:
  crossflip export --rule lights-out --all-on 5 --format wcnf
  crossflip export board.txt --costs costs.txt -o problem.lp";

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// How to write it [default: as --output ends, or wcnf]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Weighted clauses, for a MaxSAT solver
    Wcnf,
    /// An integer program
    Lp,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    if arguments.board.is_missing_at_terminal() {
        return Failure::refused(NO_BOARD);
    }
    let format = match arguments.output.format(arguments.format, Format::Wcnf)? {
        Format::Wcnf => ExportFormat::Wcnf,
        Format::Lp => ExportFormat::Lp,
    };
    let mut out = arguments.output.open(&arguments.board.inputs(&arguments.puzzle))?;
    report::export(&mut out, format, &arguments.puzzle.single(arguments.board.open()?, |_| Ok(()))?)?;
    out.commit()?;
    Ok(Status::Done)
}
