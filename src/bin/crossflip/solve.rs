//! `crossflip solve`, which is also what a bare `crossflip` does.

use std::cell::RefCell;
use std::io::{self, Read, Write};

use clap::{Args, CommandFactory, ValueEnum};
use crossflip::{Entry, Outcome, Puzzle, Reader, Solver, report};

use crate::exit::{Failure, Status, say, unproven};
use crate::interrupt;
use crate::options::{BoardOptions, BoardSource, EffortOptions, OutputOption, PuzzleOptions};
use crate::output::Output;
use crate::progress::Display;

pub const EXAMPLES: &str = "\
Examples:
  crossflip --board -+--/----/----/-+--
  crossflip solve --rule lights-out --all-on 5 --format pretty
  crossflip solve --batch --format count boards.txt

Exit codes: 0 proven shortest, 1 unsolvable, 2 bad input or over a limit,
3 valid but not proven shortest";

/// A batch explains this many boards on standard error, and then only counts the rest.
const EXPLAINED_BOARDS: usize = 100;

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    board: BoardOptions,
    /// Read many boards, split by blank lines or size headers, and answer each in order
    #[arg(long, help_heading = "Board")]
    batch: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    /// How to write the answer [default: as --output ends, or judge]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
    /// How to find the answer
    #[arg(long, value_enum, default_value = "auto", help_heading = "Effort")]
    method: Method,
    #[command(flatten)]
    effort: EffortOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The count, then a press a line; -1 if unsolvable
    Judge,
    /// The count alone
    Count,
    /// The presses as a board of 0 and 1
    Grid,
    /// The board with its presses marked
    Pretty,
    /// One object a line
    Json,
    /// A picture with a caption
    Svg,
    /// A picture, for boards of any size
    Png,
}

#[derive(Clone, Copy, ValueEnum)]
enum Method {
    /// Reduce the system as suits the rule, then eliminate
    Auto,
    /// Eliminate the full matrix of cells by presses
    Dense,
    /// Search the states of a small board breadth first
    Bfs,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    if arguments.board.is_missing_at_terminal() {
        crate::Cli::command().print_help()?;
        return match std::env::args_os().skip(1).all(|argument| argument == "solve") {
            true => Ok(Status::Done),
            false => Failure::refused(
                "no board was given; name a file, use --board or --all-on, or give - to type one",
            ),
        };
    }
    arguments.effort.threads.run(|| {
        let out = RefCell::new(Output::open(arguments.output.path.as_deref())?);
        let status = Session::new(arguments, &out)?.answer_all()?;
        out.into_inner().commit()?;
        Ok(status)
    })
}

struct Session<'a> {
    arguments: &'a Arguments,
    out: &'a RefCell<Output>,
    format: report::Format,
    solver: Solver,
    display: Display,
    boards: usize,
    /// Boards that were unsolvable or not proven.
    remarkable: usize,
    status: Status,
}

impl<'a> Session<'a> {
    fn new(arguments: &'a Arguments, out: &'a RefCell<Output>) -> Result<Self, Failure> {
        let color = out.borrow().takes_color();
        let format = match arguments.output.format(arguments.format, Format::Judge)? {
            Format::Svg | Format::Png if arguments.batch => {
                return Failure::refused(
                    "a picture holds one board; leave out --batch or choose another --format",
                );
            }
            Format::Judge => report::Format::Judge,
            Format::Count => report::Format::Count,
            Format::Grid => report::Format::Grid,
            Format::Pretty if color => report::Format::PrettyInColor,
            Format::Pretty => report::Format::Pretty,
            Format::Json => report::Format::Json,
            Format::Svg => report::Format::Svg,
            Format::Png => out.borrow().expect_binary("PNG").map(|()| report::Format::Png)?,
        };
        let method = match arguments.method {
            Method::Auto => crossflip::Method::Auto,
            Method::Dense => crossflip::Method::Dense,
            Method::Bfs => crossflip::Method::Bfs,
        };
        let time_limit = arguments.effort.time_limit.0;
        let solver = Solver::new().method(method).time_limit(time_limit);
        Ok(Self {
            arguments,
            out,
            format,
            solver,
            display: Display::new(time_limit),
            boards: 0,
            remarkable: 0,
            status: Status::Done,
        })
    }

    fn answer_all(mut self) -> Result<Status, Failure> {
        let options = &self.arguments.puzzle;
        match self.arguments.board.open(options)? {
            BoardSource::Text(input) if self.arguments.batch => {
                let reader =
                    Reader::new(Conversation { input: input.bytes, out: self.out }).named(input.name);
                let mut assembler = options.assembler();
                for entry in options.configure(reader)?.boards() {
                    let Entry { board, rule, .. } = entry?;
                    let answered = assembler.puzzle(board, rule).and_then(|puzzle| self.answer(&puzzle));
                    answered.map_err(|failure| self.in_board(failure))?;
                    if interrupt::requested() {
                        say(format_args!("interrupted after board {}", self.boards));
                        self.status = Status::Unproven;
                        break;
                    }
                }
            }
            source => self.answer(&options.single(source)?)?,
        }
        if let Some(more @ 1..) = self.remarkable.checked_sub(EXPLAINED_BOARDS) {
            say(format_args!(
                "{more} more boards are unsolvable or not proven; --format json has the details of each"
            ));
        }
        Ok(self.status)
    }

    fn in_board(&self, failure: Failure) -> Failure {
        match failure {
            Failure::Refused(message) => Failure::Refused(format!("board {}: {message}", self.boards + 1)),
            other => other,
        }
    }

    fn answer(&mut self, puzzle: &Puzzle) -> Result<(), Failure> {
        self.format.check(puzzle)?;
        let outcome = self.solver.solve_watching(puzzle, |progress| self.display.watch(progress))?;
        self.display.clear();
        let out = &mut *self.out.borrow_mut();
        let is_pretty = matches!(self.format, report::Format::Pretty | report::Format::PrettyInColor);
        if self.boards > 0 && (is_pretty || self.format == report::Format::Grid) {
            writeln!(out)?;
        }
        report::write(out, self.format, puzzle, &outcome)?;
        self.boards += 1;

        let status = match &outcome {
            Outcome::Solved(solution) if solution.is_optimal() => return Ok(()),
            Outcome::Solved(_) => Status::Unproven,
            Outcome::Unsolvable(_) => Status::NoSolution,
        };
        (self.status, self.remarkable) = (self.status.max(status), self.remarkable + 1);
        // The pretty format has just said the same on the same screen.
        let said = is_pretty && out.is_terminal();
        if self.remarkable <= EXPLAINED_BOARDS && !said {
            out.flush()?;
            let which = if self.arguments.batch { format!("board {}: ", self.boards) } else { String::new() };
            say(which + &remark(puzzle, &outcome));
        }
        Ok(())
    }
}

fn remark(puzzle: &Puzzle, outcome: &Outcome) -> String {
    match outcome {
        Outcome::Unsolvable(certificate) => {
            format!("unsolvable: {} (rule: {})", report::reason(puzzle, certificate), puzzle.rule())
        }
        Outcome::Solved(solution) => unproven(solution),
    }
}

/// A batch's input. Answers are sent on before it waits for more, so a program can converse with it.
struct Conversation<'a> {
    input: Box<dyn Read>,
    out: &'a RefCell<Output>,
}

impl Read for Conversation<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A failure here shows itself again at the next write.
        _ = self.out.borrow_mut().flush();
        interrupt::while_waiting(|| self.input.read(buffer))
    }
}
