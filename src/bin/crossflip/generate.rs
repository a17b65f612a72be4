//! `crossflip generate`: boards to solve.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;
use crossflip::report::{self, ExportFormat};
use crossflip::{Board, Demand, Error, Generator, Puzzle, Size, Solver, Target};

use super::choices::{self, Choices};
use super::exit::{Failure, Status, say};
use super::goal::TargetOption;
use super::options::{EffortOptions, OutputOption};
use super::output::Output;
use super::progress::Display;
use super::rules::ORDER_NOTE;
use super::setting::SettingOptions;
use super::terms::{TermOptions, unlisted};

pub const EXAMPLES: &str = "\
Examples:
  crossflip generate --size 4 --presses 1.. --distinct --count 100 --seed 1
  crossflip generate --rule lights-out --size 5 --presses 8..12
  crossflip generate --rule hex --shape hexagon --size 4 --presses 1..10 --count 50 --distinct -o levels.jsonl
  crossflip generate --size 5 --unsolvable
  crossflip generate --stencil 101/010/101 --size 6 --format flip";

#[derive(Args)]
#[command(mut_args = unlisted(&["costs", "closest"]))]
pub struct Arguments {
    /// A puzzle file or a link, whose rule, shape, goal and locks the boards share
    file: Option<PathBuf>,
    /// The size of each board: N or RxC. A graph or a wiring needs none
    #[arg(long)]
    size: Option<Size>,
    /// Each board's fewest presses: a number, or a range such as 3..5, 1.. or ..4, ends included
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
    setting: SettingOptions,
    #[command(flatten)]
    target: TargetOption,
    #[command(flatten)]
    terms: TermOptions,
    /// How to write the boards [default: as --output ends, or text]
    #[arg(long, value_parser = choices::parser(FORMATS), help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    effort: EffortOptions,
}

#[derive(Clone, Copy)]
enum Format {
    Text,
    Export(ExportFormat),
    Flip,
}

const FORMATS: Choices<Format> = &[
    ("text", Format::Text, "Rows of + and -, with a blank line between boards"),
    (
        "json",
        Format::Export(ExportFormat::Json),
        "A solved puzzle file a line; with --presses, the easiest first",
    ),
    ("link", Format::Export(ExportFormat::Link), "The playground's address for each"),
    ("flip", Format::Flip, "A game ID a line, for Simon Tatham's Flip"),
];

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
    let Arguments { file, size, setting, target, terms, output, .. } = arguments;
    if let Some(option) = terms.first_about_answers() {
        return Failure::refused(format!(
            "boards are made to a number of presses that solves them, so {option} has no bearing; give it to solve"
        ));
    }
    arguments.effort.threads.run(|| {
        let mut out = output.open(&target.inputs(terms.inputs(setting.inputs(file.as_deref()))))?;
        let like = setting.puzzle(file.as_deref(), *size, Some(target))?;
        let like = terms.read(&like, None)?.apply(like.with_closest(false))?;
        let format = output.format(arguments.format, FORMATS, Format::Text)?;
        check(format, &like)?;
        let unproven = write(arguments, &mut out, format, &like)?;
        out.commit()?;
        if unproven == 0 {
            return Ok(Status::Done);
        }
        say(format_args!(
            "not proven shortest: {unproven} of the solutions, whose 'fewest' is null; raise --time-limit"
        ));
        Ok(Status::Unproven)
    })
}

/// Refuses a format that cannot hold such puzzles, before any is made.
fn check(format: Format, like: &Puzzle) -> Result<(), Failure> {
    match format {
        Format::Flip if *like.target() != Target::Off => {
            Failure::refused("a Flip game ID cannot hold a goal; leave out --target")
        }
        Format::Flip => Ok(report::flip_id(like).map(drop)?),
        Format::Export(format) => Ok(report::export(&mut std::io::sink(), format, like)?),
        Format::Text => Ok(()),
    }
}

fn boards(
    arguments: &Arguments,
    like: &Puzzle,
) -> Result<Box<dyn Iterator<Item = Result<Board, Error>>>, Error> {
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
    let mut generator = Generator::like(like, seed)?.time_limit(arguments.effort.time_limit.0);
    let demand = match &arguments.presses {
        Some(range) if *range.end() == usize::MAX => Demand::AtLeast(*range.start()),
        Some(range) => Demand::Presses(range.clone()),
        None if arguments.unsolvable => Demand::Unsolvable,
        None => Demand::Solvable,
    };
    if arguments.distinct {
        // They are all made first, so that a set which falls short prints nothing.
        let count = arguments.count.try_into().unwrap_or(usize::MAX);
        return Ok(Box::new(generator.draw_distinct(&demand, count)?.into_iter().map(Ok)));
    }
    Ok(Box::new((0..arguments.count).map(move |_| generator.draw(&demand))))
}

/// Says how many of the solutions that it wrote are not proven shortest.
fn write(arguments: &Arguments, out: &mut Output, format: Format, like: &Puzzle) -> Result<u64, Failure> {
    let mut solver = Solver::new().time_limit(arguments.effort.time_limit.0);
    let mut display = Display::new(None);
    let mut unproven = 0;
    // Levels that wait to be put in order.
    let mut held = Vec::new();
    for (board, made) in boards(arguments, like)?.zip(1u64..) {
        let board = board?;
        match format {
            Format::Text if made > 1 => write!(out, "\n{board}")?,
            Format::Text if like.rule().has_open_order() => write!(out, "{ORDER_NOTE}\n{board}")?,
            Format::Text => write!(out, "{board}")?,
            Format::Flip => writeln!(out, "{}", report::flip_id(&like.starting_from(board)?)?)?,
            Format::Export(ExportFormat::Json) => {
                let puzzle = like.starting_from(board)?;
                let outcome = solver.solve(&puzzle)?;
                unproven += u64::from(outcome.status() == crossflip::Status::Feasible);
                match arguments.presses {
                    Some(_) => held.push((puzzle, outcome)),
                    None => report::export_solved(out, &puzzle, &outcome)?,
                }
            }
            Format::Export(format) => report::export(out, format, &like.starting_from(board)?)?,
        }
        if out.is_terminal() && held.is_empty() {
            out.flush()?;
        } else {
            display.show(made as f64 / arguments.count as f64, || {
                format!("{made} of {} boards", arguments.count)
            });
        }
    }
    display.clear();
    held.sort_by_key(|(_, outcome)| outcome.count());
    held.iter().try_for_each(|(puzzle, outcome)| report::export_solved(out, puzzle, outcome))?;
    Ok(unproven)
}
