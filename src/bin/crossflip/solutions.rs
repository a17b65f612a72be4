//! `crossflip solutions`: all of a board's solutions, or all the shortest.

use std::io::Write;

use clap::{Args, ValueEnum};
use crossflip::{Outcome, Puzzle, Solutions, Solver, report};

use super::answer;
use super::exit::{Failure, Status, say};
use super::options::{BoardOptions, NO_BOARD, OutputOption, PuzzleOptions, Threads};
use super::output::Output;
use super::progress::Display;

pub const EXAMPLES: &str = "\
Examples:
  crossflip solutions --rule lights-out --all-on 5
  crossflip solutions --rule lights-out --all-on 19 --shortest --format count
  crossflip solutions --rule lights-out --limit 1 board.txt    the answer that POJ 3279 wants

Exit codes: 0 done, 1 there is no solution, 2 bad input or over a limit";

/// A count of more than 2 to this power is written as a power. This one has 19,729 digits.
const MOST_DOUBLINGS: usize = 1 << 16;

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// Keep only those with the fewest presses
    #[arg(long, help_heading = "Output")]
    shortest: bool,
    /// Keep only the first N: lightest first, and then in the order of their grids as strings
    #[arg(long, value_name = "N", help_heading = "Output")]
    limit: Option<usize>,
    /// How to write them [default: grid]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten, next_help_heading = "Effort")]
    threads: Threads,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// Boards of 0 and 1, with a blank line between
    Grid,
    /// One object a line, as solve writes it
    Json,
    /// How many there are
    Count,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    if arguments.board.is_missing_at_terminal() {
        return Failure::refused(NO_BOARD);
    }
    arguments.threads.run(|| {
        let format = arguments.output.format(arguments.format, Format::Grid)?;
        let mut out = arguments.output.open(&arguments.board.inputs(&arguments.puzzle))?;
        let puzzle =
            arguments.puzzle.single(arguments.board.open()?, |puzzle| Solver::new().check(puzzle))?;
        let solutions = puzzle.solutions()?;
        let each = if format == Format::Json { report::Format::Json } else { report::Format::Grid };
        let refutation = solutions.certificate().cloned().map(Outcome::Unsolvable);
        match &refutation {
            _ if format == Format::Count => writeln!(out, "{}", count(arguments, &solutions)?)?,
            Some(outcome) => report::write(&mut out, each, &puzzle, outcome)?,
            None => list(arguments, &puzzle, &solutions, each, &mut out)?,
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
    Ok(count
        .into_iter()
        .chain(arguments.limit)
        .min()
        .map_or_else(|| power_of_two(exponent), |count| count.to_string()))
}

fn power_of_two(exponent: usize) -> String {
    const BASE: u64 = 10u64.pow(18);
    if exponent > MOST_DOUBLINGS {
        return format!("2^{exponent}");
    }
    let mut digits = vec![1];
    for _ in 0..exponent {
        let mut carry = 0;
        for digit in &mut digits {
            (*digit, carry) = ((2 * *digit + carry) % BASE, (2 * *digit + carry) / BASE);
        }
        digits.extend((carry > 0).then_some(carry));
    }
    let padded: String = digits.iter().rev().map(|digit| format!("{digit:018}")).collect();
    padded.trim_start_matches('0').into()
}

fn list(
    arguments: &Arguments,
    puzzle: &Puzzle,
    solutions: &Solutions,
    format: report::Format,
    out: &mut Output,
) -> Result<(), Failure> {
    let list = solutions.list()?;
    let all =
        if arguments.shortest { list.count_shortest() } else { 1 << solutions.log2_count().unwrap_or(0) };
    let count = arguments.limit.map_or(all, |limit| limit.min(all));
    let mut display = (!out.is_terminal()).then(|| Display::new(None));
    for (done, solution) in list.take(count).enumerate() {
        if done > 0 && format == report::Format::Grid {
            writeln!(out)?;
        }
        report::write(out, format, puzzle, &Outcome::Solved(solution?))?;
        if let Some(display) = &mut display {
            display.show(done as f64 / count as f64, || format!("{done} of {count} solutions"));
        }
    }
    Ok(())
}
