//! `crossflip generate`: boards to solve.

use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use crossflip::report::{self, ExportFormat};
use crossflip::{Board, Demand, Generator, Outcome, Puzzle, Size, Solver, Target};

use super::exit::{Failure, Status, say};
use super::options::{EffortOptions, OutputOption};
use super::output::Output;
use super::progress::Display;
use super::rules::{self, ORDER_NOTE, RuleOptions};
use super::shapes::ShapeOption;
use super::terms::TermOptions;

pub const EXAMPLES: &str = "\
Examples:
  crossflip generate --size 4 --presses 1.. --distinct --count 100 --seed 1
  crossflip generate --rule lights-out --size 5 --presses 8..12
  crossflip generate --rule hex --shape hexagon --size 4 --presses 1..10 --count 50 --distinct -o levels.jsonl
  crossflip generate --size 5 --unsolvable
  crossflip generate --stencil 101/010/101 --size 6 --format flip";

#[derive(Args)]
pub struct Arguments {
    /// A puzzle file or a link, whose rule, shape, goal and locks the boards share
    file: Option<PathBuf>,
    /// The size of each board: N or RxC. A graph or a wiring needs none
    #[arg(long)]
    size: Option<Size>,
    #[command(flatten)]
    shape: ShapeOption,
    /// The goal: off, on, either (the cheaper of the two), a file with a board, or its rows inline [default: off]
    #[arg(long, value_name = "off|on|either|FILE|ROWS", allow_hyphen_values = true)]
    target: Option<PathBuf>,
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
    /// How to write the boards [default: as --output ends, or text]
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
    /// A puzzle file a line, with its fewest presses and a solution; with --presses, the easiest first
    Json,
    /// The playground's address for each
    Link,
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
    if let Some(option) = arguments.terms.first_about_answers() {
        return Failure::refused(format!(
            "boards are made to a number of presses that solves them, so {option} has no bearing; give it to solve"
        ));
    }
    arguments.effort.threads.run(|| {
        let Arguments { file, shape, rule, target, terms, .. } = arguments;
        let inputs = terms.inputs(shape.inputs(file.as_deref(), rule));
        let out =
            arguments.output.open(&inputs.and("--target", target.as_deref().and_then(rules::target_file)))?;
        let like = shape.setting(file.as_deref(), arguments.size, rule)?.aimed(target.as_deref(), rule)?;
        let like = terms.read(&like, None)?.apply(like.with_closest(false))?;
        let mut pack = Pack::new(arguments, out, &like)?;
        make(arguments, &like, |board| pack.add(board))?;
        pack.finish()
    })
}

fn make(
    arguments: &Arguments,
    like: &Puzzle,
    mut take: impl FnMut(Board) -> Result<(), Failure>,
) -> Result<(), Failure> {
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
        return generator.draw_distinct(&demand, count)?.into_iter().try_for_each(take);
    }
    (0..arguments.count).try_for_each(|_| take(generator.draw(&demand)?))
}

/// The boards on their way out.
struct Pack<'a> {
    arguments: &'a Arguments,
    out: Output,
    format: Format,
    like: &'a Puzzle,
    solver: Solver,
    display: Display,
    made: u64,
    unproven: u64,
    /// Levels that wait to be put in order.
    held: Vec<(Puzzle, Outcome)>,
}

impl<'a> Pack<'a> {
    /// Refuses a format that cannot hold such puzzles, before any is made.
    fn new(arguments: &'a Arguments, out: Output, like: &'a Puzzle) -> Result<Self, Failure> {
        let format = arguments.output.format(arguments.format, Format::Text)?;
        match format {
            Format::Flip if *like.target() != Target::Off => {
                return Failure::refused("a Flip game ID cannot hold a goal; leave out --target");
            }
            Format::Flip => _ = report::flip_id(like)?,
            Format::Json => report::export(&mut std::io::sink(), ExportFormat::Json, like)?,
            Format::Link => report::export(&mut std::io::sink(), ExportFormat::Link, like)?,
            Format::Text => {}
        }
        let (solver, display) = (Solver::new().time_limit(arguments.effort.time_limit.0), Display::new(None));
        Ok(Self { arguments, out, format, like, solver, display, made: 0, unproven: 0, held: Vec::new() })
    }

    fn add(&mut self, board: Board) -> Result<(), Failure> {
        let (out, is_first) = (&mut self.out, self.made == 0);
        match self.format {
            Format::Text if is_first && self.like.rule().has_open_order() => {
                write!(out, "{ORDER_NOTE}\n{board}")?
            }
            Format::Text => write!(out, "{}{board}", if is_first { "" } else { "\n" })?,
            Format::Flip => writeln!(out, "{}", report::flip_id(&self.like.starting_from(board)?)?)?,
            Format::Link => report::export(out, ExportFormat::Link, &self.like.starting_from(board)?)?,
            Format::Json => {
                let puzzle = self.like.starting_from(board)?;
                let outcome = self.solver.solve(&puzzle)?;
                self.unproven += u64::from(outcome.status() == crossflip::Status::Feasible);
                match self.arguments.presses {
                    Some(_) => self.held.push((puzzle, outcome)),
                    None => report::export_solved(out, &puzzle, &outcome)?,
                }
            }
        }
        self.made += 1;
        let (made, count) = (self.made, self.arguments.count);
        if self.out.is_terminal() && self.held.is_empty() {
            return Ok(self.out.flush()?);
        }
        self.display.show(made as f64 / count as f64, || format!("{made} of {count} boards"));
        Ok(())
    }

    fn finish(mut self) -> Result<Status, Failure> {
        self.display.clear();
        self.held.sort_by_key(|(_, outcome)| outcome.count());
        self.held
            .iter()
            .try_for_each(|(puzzle, outcome)| report::export_solved(&mut self.out, puzzle, outcome))?;
        self.out.commit()?;
        if self.unproven == 0 {
            return Ok(Status::Done);
        }
        say(format_args!(
            "not proven shortest: {} of the solutions, whose 'fewest' is null; raise --time-limit",
            self.unproven
        ));
        Ok(Status::Unproven)
    }
}
