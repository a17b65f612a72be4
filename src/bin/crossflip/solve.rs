//! `crossflip solve`, which is also what a bare `crossflip` does.

use std::cell::RefCell;
use std::io::{self, Read, Write};

use clap::Args;
use crossflip::report::{self, Format};
use crossflip::{Method, Puzzle, Reader, Solver};

use super::answer::{self, AnswerOptions};
use super::choices::{self, Choices};
use super::exit::{Failure, Status, say};
use super::interrupt;
use super::options::EffortOptions;
use super::output::Output;
use super::progress::Display;
use super::puzzle::{BoardOptions, BoardSource, PuzzleOptions};

pub const EXAMPLES: &str = "\
Examples:
  crossflip --board -+--/----/----/-+--
  crossflip solve --rule lights-out --all-on 5 --format pretty
  crossflip generate --size 4 --count 3 | crossflip solve --batch --format count

Exit codes: 0 proven shortest, 1 unsolvable, 2 bad input or over a limit,
3 valid but not proven shortest";

/// A batch explains this many boards on standard error, and then only counts the rest.
const EXPLAINED_BOARDS: usize = 100;

#[derive(Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    pub board: BoardOptions,
    /// Answer many boards, split by blank lines or size headers, or many puzzle files
    #[arg(long)]
    batch: bool,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    answer: AnswerOptions,
    #[command(flatten)]
    effort: EffortOptions,
    /// How to find the answer
    #[arg(long, value_parser = choices::parser(METHODS), default_value = "auto", hide_short_help = true)]
    method: Method,
}

const METHODS: Choices<Method> = &[
    ("auto", Method::Auto, "Reduce the system as suits the rule, then eliminate"),
    ("dense", Method::Dense, "Eliminate the full matrix of cells by presses"),
    ("bfs", Method::Bfs, "Search the states of a small board breadth first"),
];

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    let Arguments { board, batch, puzzle, answer, effort, method } = arguments;
    effort.threads.run(|| {
        let out = RefCell::new(answer.output.open(&board.inputs(puzzle))?);
        let session = Session {
            arguments,
            out: &out,
            format: answer.format(&out.borrow(), *batch)?,
            solver: Solver::new().method(*method).time_limit(effort.time_limit.0),
            display: Display::new(effort.time_limit.0),
            boards: 0,
            remarkable: 0,
            has_hinted: false,
            status: Status::Done,
        };
        let status = session.answer_all()?;
        out.into_inner().commit()?;
        Ok(status)
    })
}

struct Session<'a> {
    arguments: &'a Arguments,
    out: &'a RefCell<Output>,
    format: Format,
    solver: Solver,
    display: Display,
    boards: usize,
    /// Boards of which there was more to say than the format holds.
    remarkable: usize,
    has_hinted: bool,
    status: Status,
}

impl Session<'_> {
    fn answer_all(mut self) -> Result<Status, Failure> {
        let options = &self.arguments.puzzle;
        match self.arguments.board.open()? {
            BoardSource::Text(mut input) if self.arguments.batch => {
                let mut assembler = options.assembler();
                assembler.take_order_note(&mut input)?;
                let reader =
                    Reader::new(Conversation { input: input.bytes, out: self.out }).named(input.name);
                for entry in options.configure(reader)?.boards() {
                    let answered = assembler.puzzle(entry?).and_then(|puzzle| self.answer(&puzzle));
                    answered.map_err(|failure| failure.about(format_args!("board {}", self.boards + 1)))?;
                    if interrupt::requested() {
                        say(format_args!("interrupted after board {}", self.boards));
                        self.status = Status::Unproven;
                        break;
                    }
                }
            }
            source => {
                let check = |puzzle: &Puzzle| self.format.check(puzzle).and(self.solver.check(puzzle));
                self.answer(&options.single(source, check)?)?;
            }
        }
        if let Some(more @ 1..) = self.remarkable.checked_sub(EXPLAINED_BOARDS) {
            say(format_args!(
                "{more} more boards have remarks like those; --format json has the details of each"
            ));
        }
        Ok(self.status)
    }

    fn answer(&mut self, puzzle: &Puzzle) -> Result<(), Failure> {
        self.format.check(puzzle)?;
        let outcome = self.solver.solve_watching(puzzle, |progress| self.display.watch(progress))?;
        self.display.clear();
        let out = &mut *self.out.borrow_mut();
        if self.boards > 0 && matches!(self.format, Format::Grid | Format::Pretty | Format::PrettyInColor) {
            writeln!(out)?;
        }
        report::write(out, self.format, puzzle, &outcome)?;
        self.boards += 1;

        let status = Status::from(outcome.status());
        let is_bare = matches!(self.format, Format::Judge | Format::Count | Format::Grid);
        let figures =
            outcome.solution().filter(|_| is_bare).and_then(|solution| answer::figures(puzzle, solution));
        if status == Status::Done && figures.is_none() {
            return Ok(());
        }
        let is_first_unsolvable =
            status == Status::NoSolution && !std::mem::replace(&mut self.has_hinted, true);
        (self.status, self.remarkable) = (self.status.max(status), self.remarkable + 1);
        if self.remarkable > EXPLAINED_BOARDS {
            return Ok(());
        }
        let remark = (status != Status::Done && !answer::shows_remark(self.format, out))
            .then(|| answer::remark(puzzle, &outcome));
        let which = if self.arguments.batch { format!("board {}: ", self.boards) } else { String::new() };
        out.flush()?;
        figures.into_iter().chain(remark).for_each(|line| say(format_args!("{which}{line}")));
        if is_first_unsolvable {
            say("--closest finds the presses that leave the fewest cells");
        }
        Ok(())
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
