//! `crossflip generate`: solvable boards.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use crossflip::{Generator, Puzzle, Size, report};

use crate::exit::{Failure, Status};
use crate::options::{EffortOptions, OutputOption};
use crate::output::Output;
use crate::progress::Display;
use crate::rules::RuleOptions;

pub const EXAMPLES: &str = "\
Examples:
  crossflip generate --size 4 --count 100 --seed 1
  crossflip generate --rule lights-out --size 5 --presses 12
  crossflip generate --stencil 101/010/101 --size 6 --format flip";

#[derive(Args)]
pub struct Arguments {
    /// The size of each board: N or RxC. A graph or a wiring needs none
    #[arg(long)]
    size: Option<Size>,
    /// A board whose size and holes are used
    #[arg(long, value_name = "FILE")]
    shape: Option<PathBuf>,
    /// Make each board's proven minimum exactly this
    #[arg(long, value_name = "K")]
    presses: Option<usize>,
    /// How many boards to make
    #[arg(long, value_name = "M", default_value_t = 1)]
    count: u64,
    /// Make the same boards on every run [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    rule: RuleOptions,
    /// How to write the boards [default: text]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    effort: EffortOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// Rows of + and -, with a blank line between boards
    Text,
    /// A game ID a line, for Simon Tatham's Flip
    Flip,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    arguments.effort.threads.run(|| {
        let (rule, shape) = arguments.rule.on_shape(arguments.size, arguments.shape.as_deref())?;
        let format = arguments.output.format(arguments.format, Format::Text)?;
        if matches!(format, Format::Flip) {
            // Refuse a size before any board of it is made.
            report::flip_id(&Puzzle::new(shape.clone(), rule.clone())?)?;
        }
        let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let mut generator = Generator::new(rule.clone(), shape.size(), seed)?
            .shape(&shape)?
            .time_limit(arguments.effort.time_limit.0);
        let (mut out, mut display) = (Output::open(arguments.output.path.as_deref())?, Display::new(None));
        let shares_screen = out.is_terminal();
        for done in 0..arguments.count {
            let board = match arguments.presses {
                Some(presses) => generator.with_minimum(presses)?,
                None => generator.solvable(),
            };
            match format {
                Format::Text => write!(out, "{}{board}", if done == 0 { "" } else { "\n" })?,
                Format::Flip => writeln!(out, "{}", report::flip_id(&Puzzle::new(board, rule.clone())?)?)?,
            }
            if shares_screen {
                out.flush()?;
            } else {
                display.show(done as f64 / arguments.count as f64, || {
                    format!("{} of {} boards", done + 1, arguments.count)
                });
            }
        }
        out.commit()?;
        Ok(Status::Done)
    })
}
