//! `crossflip generate`: boards to solve.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use crossflip::{Demand, Generator, Puzzle, Size, Target, report};

use super::exit::{Failure, Status};
use super::options::{EffortOptions, OutputOption};
use super::progress::Display;
use super::rules::{self, ORDER_NOTE, RuleOptions};
use super::terms::TermOptions;

pub const EXAMPLES: &str = "\
Examples:
  crossflip generate --size 4 --presses 1.. --distinct --count 100 --seed 1
  crossflip generate --rule lights-out --size 5 --presses 8..12
  crossflip generate --size 5 --unsolvable
  crossflip generate --stencil 101/010/101 --size 6 --format flip";

#[derive(Args)]
pub struct Arguments {
    /// The size of each board: N or RxC. A graph or a wiring needs none
    #[arg(long)]
    size: Option<Size>,
    /// A board whose size and holes are used
    #[arg(long, value_name = "FILE")]
    shape: Option<PathBuf>,
    /// The goal: off, on, either (the cheaper of the two), a file with a board, or its rows inline
    #[arg(long, value_name = "off|on|either|FILE|ROWS", default_value = "off", allow_hyphen_values = true)]
    target: PathBuf,
    /// Each board's proven minimum: a number, or a range with both ends included, such as 3..5, 1.. or ..4
    #[arg(long, value_name = "K|A..B", value_parser = press_range)]
    presses: Option<RangeInclusive<usize>>,
    /// Make boards that have no solution
    #[arg(long, conflicts_with = "presses")]
    unsolvable: bool,
    /// Make no board twice
    #[arg(long)]
    distinct: bool,
    /// How many boards to make
    #[arg(long, value_name = "M", default_value_t = 1)]
    count: u64,
    /// Make the same boards on every run [default: random]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    terms: TermOptions,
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

fn press_range(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let end = |digits: &str, open: usize| if digits.is_empty() { Ok(open) } else { digits.parse() };
    let ends = match text.split_once("..") {
        Some((least, most)) => (end(least.trim(), 0), end(most.trim_start_matches('=').trim(), usize::MAX)),
        None => (text.parse(), text.parse()),
    };
    match ends {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("give a number, or a range from the smaller to the larger, such as 3..5 or 1.."),
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    arguments.effort.threads.run(|| {
        if let Some(option) = arguments.terms.first_about_answers() {
            return Failure::refused(format!("boards are made to a number of presses that solves them, so {option} has no bearing; give it to solve"));
        }
        let inputs = arguments.terms.inputs(arguments.rule.inputs().and("--shape", arguments.shape.as_deref()));
        let mut out =
            arguments.output.open(&inputs.and("--target", rules::target_file(&arguments.target)))?;
        let (rule, shape) = arguments.rule.on_shape(arguments.size, arguments.shape.as_deref())?;
        let target = arguments.rule.whole_target(&arguments.target, &rule, shape.size())?;
        let blank = Puzzle::new(shape.clone(), rule.clone())?;
        let terms = arguments.terms.read(&blank, None)?;
        let format = arguments.output.format(arguments.format, Format::Text)?;
        if matches!(format, Format::Flip) {
            if target != Target::Off {
                return Failure::refused("a Flip game ID cannot hold a goal; leave out --target");
            }
            // Refuse a size before any board of it is made.
            report::flip_id(&terms.apply(blank)?)?;
        }
        let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        let mut generator = Generator::new(rule.clone(), shape.size(), seed)?
            .shape(&shape)?
            .target(target)?
            .time_limit(arguments.effort.time_limit.0);
        generator = terms.locked.iter().try_fold(generator, Generator::locked)?;
        let demand = match &arguments.presses {
            Some(range) if *range.end() == usize::MAX => Demand::AtLeast(*range.start()),
            Some(range) => Demand::Presses(range.clone()),
            None if arguments.unsolvable => Demand::Unsolvable,
            None => Demand::Solvable,
        };
        let mut display = Display::new(None);
        // Distinct boards are all made first, so that a set which falls short prints nothing.
        let count = arguments.count.try_into().unwrap_or(usize::MAX);
        let made = arguments.distinct.then(|| generator.draw_distinct(&demand, count)).transpose()?;
        let mut made = made.into_iter().flatten();
        let shares_screen = out.is_terminal();
        for done in 0..arguments.count {
            let board = made.next().map_or_else(|| generator.draw(&demand), Ok)?;
            match format {
                Format::Text if done == 0 && rule.has_open_order() => write!(out, "{ORDER_NOTE}\n{board}")?,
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
