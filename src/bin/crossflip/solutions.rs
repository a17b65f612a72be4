//! `crossflip solutions`: all of a board's solutions, or all the shortest.

use std::io::Write;

use clap::Args;
use crossflip::report::{self, Format};
use crossflip::{Outcome, Puzzle, Solutions, Solver};
use num_bigint::BigUint;

use super::answer;
use super::choices::{self, Choices};
use super::exit::{Failure, Status, say};
use super::options::{OutputOption, Threads};
use super::output::Output;
use super::progress::Display;
use super::puzzle::{BoardOptions, PuzzleOptions};
use super::terms::unlisted;

pub const EXAMPLES: &str = "\
Examples:
  crossflip solutions --rule lights-out --all-on 5
  crossflip solutions --rule lights-out --all-on 19 --shortest --format count
  crossflip solutions --rule lights-out --limit 1 --board 1001/0110/0110/1001   # the answer that POJ 3279 wants

Exit codes: 0 done, 1 there is no solution, 2 bad input or over a limit";

/// A count of more than 2 to this power is written as a power. This one has 19,729 digits.
const MOST_DOUBLINGS: usize = 1 << 16;

#[derive(Args)]
#[group(skip)]
#[command(mut_args = unlisted(&["closest"]))]
pub struct Arguments {
    /// Keep only those with the fewest presses
    #[arg(long)]
    shortest: bool,
    /// Keep only the first N: lightest first, and then in the order of their grids as strings
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// How to write them [default: as --output ends, or grid]
    #[arg(long, value_parser = choices::parser(FORMATS), help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    threads: Threads,
}

const FORMATS: Choices<Format> = &[
    ("grid", Format::Grid, "Boards of 0 and 1, with a blank line between"),
    ("json", Format::Json, "One object a line, as solve writes it"),
    ("count", Format::Count, "How many there are"),
];

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    arguments.board.expect_given()?;
    arguments.threads.run(|| {
        let format = arguments.output.format(arguments.format, FORMATS, Format::Grid)?;
        let mut out = arguments.output.open(&arguments.board.inputs(&arguments.puzzle))?;
        let puzzle =
            arguments.puzzle.single(arguments.board.open()?, |puzzle| Solver::new().check(puzzle))?;
        let solutions = puzzle.solutions()?;
        let refutation = solutions.certificate().cloned().map(Outcome::Unsolvable);
        match &refutation {
            _ if format == Format::Count => writeln!(out, "{}", count(arguments, &solutions)?)?,
            Some(outcome) => report::write(&mut out, format, &puzzle, outcome)?,
            None => list(arguments, &puzzle, &solutions, format, &mut out)?,
        }
        out.commit()?;
        refutation.iter().for_each(|outcome| say(answer::remark(&puzzle, outcome)));
        Ok(refutation.map_or(Status::Done, |_| Status::NoSolution))
    })
}

fn count(arguments: &Arguments, solutions: &Solutions) -> Result<String, Failure> {
    let Some(exponent) = solutions.log2_count() else { return Ok("0".into()) };
    let count = match arguments.shortest {
        true => Some(solutions.list()?.count_shortest()),
        false => 1usize.checked_shl(exponent as u32),
    };
    Ok(match count.into_iter().chain(arguments.limit).min() {
        Some(count) => count.to_string(),
        None if exponent > MOST_DOUBLINGS => format!("2^{exponent}"),
        None => (BigUint::from(1u8) << exponent).to_string(),
    })
}

fn list(
    arguments: &Arguments,
    puzzle: &Puzzle,
    solutions: &Solutions,
    format: Format,
    out: &mut Output,
) -> Result<(), Failure> {
    let list = solutions.list()?;
    let all =
        if arguments.shortest { list.count_shortest() } else { 1 << solutions.log2_count().unwrap_or(0) };
    let count = arguments.limit.map_or(all, |limit| limit.min(all));
    let mut display = (!out.is_terminal()).then(|| Display::new(None));
    for (done, solution) in list.take(count).enumerate() {
        if done > 0 && format == Format::Grid {
            writeln!(out)?;
        }
        report::write(out, format, puzzle, &Outcome::Solved(solution?))?;
        if let Some(display) = &mut display {
            display.show(done as f64 / count as f64, || format!("{done} of {count} solutions"));
        }
    }
    Ok(())
}
