//! The options that several commands share, and how they become a puzzle.

use std::io::{self, BufRead, BufReader, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::{Args, ValueEnum};
use crossflip::{Board, Entry, Puzzle, Reader, Rule, Size};

use super::endings;
use super::exit::Failure;
use super::files::Inputs;
use super::input::{self, Input};
use super::output::Output;
use super::progress;
use super::rules::{self, Goal, RuleOptions};
use super::shapes;
use super::terms::{TermOptions, Terms};

/// Where the board comes from.
#[derive(Args)]
pub struct BoardOptions {
    /// The board, a puzzle file or a link; - or nothing reads standard input
    #[arg(conflicts_with_all = ["board", "all_on", "lit"])]
    file: Option<PathBuf>,
    /// The board inline, rows joined by /
    #[arg(
        long,
        value_name = "ROWS",
        allow_hyphen_values = true,
        conflicts_with_all = ["all_on", "lit"],
        help_heading = "Board"
    )]
    board: Option<String>,
    /// A board with every cell on: N or RxC, a polygon's side, or nothing with --graph, --wiring or --matrix
    #[arg(long, value_name = "SIZE", help_heading = "Board")]
    all_on: Option<Option<Size>>,
    /// The lights that are on, joined by commas: a graph's vertices by name, or a wiring's cells from 1
    #[arg(
        long,
        value_name = "NAMES",
        allow_hyphen_values = true,
        conflicts_with = "all_on",
        help_heading = "Board"
    )]
    lit: Option<String>,
}

pub const NO_BOARD: &str = "no board was given; name a file, use --board or --all-on, or give - to type one";

const UNNAMED: &str = "--lit names the lights of --graph, --wiring or --matrix; give any other board as rows";

pub enum BoardSource {
    Text(Input),
    AllOn(Option<Size>),
    Lit(Input),
}

impl BoardSource {
    /// Whether it is text that ends at once.
    pub fn is_empty(&mut self) -> bool {
        let Self::Text(input) = self else { return false };
        let mut rest = BufReader::new(std::mem::replace(&mut input.bytes, Box::new(io::empty())));
        let is_empty = rest.fill_buf().is_ok_and(<[u8]>::is_empty);
        input.bytes = Box::new(rest);
        is_empty
    }
}

impl BoardOptions {
    /// Whether none was named, so that it can only come from standard input.
    pub fn is_absent(&self) -> bool {
        self.file.is_none() && self.path().is_some()
    }

    /// Whether reading the board would wait for someone to type it, unasked.
    pub fn is_missing_at_terminal(&self) -> bool {
        self.is_absent() && io::stdin().is_terminal()
    }

    /// The board's file, if it has one.
    fn path(&self) -> Option<&Path> {
        (self.board.is_none() && self.all_on.is_none() && self.lit.is_none())
            .then(|| input::or_standard(&self.file))
    }

    pub fn inputs<'a>(&'a self, puzzle: &'a PuzzleOptions) -> Inputs<'a> {
        puzzle.inputs().and("the board", self.path())
    }

    pub fn open(&self) -> Result<BoardSource, Failure> {
        Ok(match (&self.board, self.all_on, &self.lit) {
            (Some(rows), ..) => BoardSource::Text(Input::inline("--board", rows)),
            (_, Some(size), _) => BoardSource::AllOn(size),
            (.., Some(names)) => BoardSource::Lit(Input::inline("--lit", names)),
            _ => BoardSource::Text(Input::open(input::or_standard(&self.file))?),
        })
    }
}

/// Everything about a puzzle but where its board comes from.
#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct PuzzleOptions {
    /// The size of each board, N or RxC: checks it, settles doubts, and splits a batch with no separators
    #[arg(long)]
    size: Option<Size>,
    /// A polygon for --rule hex, with --size or --all-on as its side; or a board whose size and holes are used
    #[arg(long, value_name = shapes::VALUE_NAME)]
    shape: Option<PathBuf>,
    /// The symbols that mean on, for alphabets such as b and w
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    on: Option<String>,
    /// The goal: off, on, either (the cheaper of the two), a file with a board, or its rows inline; a cell
    /// written ? may end either way [default: off]
    #[arg(long, value_name = "off|on|either|FILE|ROWS", allow_hyphen_values = true, help_heading = "Goal")]
    target: Option<PathBuf>,
    #[command(flatten)]
    terms: TermOptions,
    #[command(flatten)]
    rule: RuleOptions,
}

impl PuzzleOptions {
    pub fn inputs(&self) -> Inputs<'_> {
        let target = self.target.as_deref().and_then(rules::target_file);
        self.terms.inputs(
            self.rule.inputs().and("--shape", shapes::file(self.shape.as_deref())).and("--target", target),
        )
    }

    /// The file of --matrix, if nothing else describes the puzzle.
    pub fn bare_matrix(&self) -> Option<&Path> {
        self.rule.matrix.as_deref().filter(|_| {
            self.target.is_none() && self.size.is_none() && self.shape.is_none() && self.terms.are_absent()
        })
    }

    /// Applies the options that say how to read a board.
    pub fn configure<'a>(&self, reader: Reader<'a>) -> Result<Reader<'a>, Failure> {
        let reader = match &self.shape {
            Some(shape) => reader.or_puzzles().within(&shapes::board(shape, self.size)?),
            None => self.size.into_iter().fold(reader.or_puzzles(), Reader::size),
        };
        Ok(if let Some(symbols) = &self.on { reader.on(symbols)? } else { reader })
    }

    /// The one puzzle of a source. `check` refuses one that the command cannot take, whatever its lights.
    pub fn single(
        &self,
        source: BoardSource,
        check: impl FnOnce(&Puzzle) -> Result<(), crossflip::Error>,
    ) -> Result<Puzzle, Failure> {
        let mut assembler = self.assembler();
        let (stated, names) = match source {
            BoardSource::Text(mut input) => {
                assembler.take_order_note(&mut input)?;
                let puzzle = assembler.puzzle(self.configure(input.reader())?.board()?)?;
                return Ok(check(&puzzle).map(|()| puzzle)?);
            }
            BoardSource::Lit(_) if !self.rule.names_lights() => return Failure::refused(UNNAMED),
            BoardSource::Lit(names) => (None, Some(names)),
            BoardSource::AllOn(size) => (size, None),
        };
        if let Some((size, other)) = stated.zip(self.size).filter(|(size, other)| size != other) {
            return Failure::refused(format!("--all-on {size} contradicts --size {other}"));
        }
        let blank = match (&self.shape, stated.or(self.size)) {
            (Some(shape), size) => shapes::board(shape, size)?,
            (None, Some(size)) => Board::all_off(size),
            (None, None) => {
                let (rule, size) = self.rule.with_own_size("--all-on needs a size, such as --all-on 5")?;
                assembler.rule = Some(rule);
                Board::all_off(size)
            }
        };
        assembler.is_order_known = true;
        // A board that is all off takes no memory until it is written to, so it is the one to refuse.
        let blank = assembler.on_board(blank, None)?;
        check(&blank)?;
        let board = match names {
            Some(names) => names.reader().size(blank.board().size()).lit(blank.rule())?,
            None => blank.board().clone().with_all_on(),
        };
        assembler.on_board(board, None)
    }

    /// The puzzles of a batch, as they are read.
    pub fn batch(&self, mut input: Input) -> Result<impl Iterator<Item = Result<Puzzle, Failure>>, Failure> {
        let mut assembler = self.assembler();
        assembler.take_order_note(&mut input)?;
        Ok(self
            .configure(input.reader())?
            .boards()
            .zip(1..)
            .map(move |(entry, number)| assembler.puzzle(entry?).map_err(|failure| failure.in_board(number))))
    }

    pub fn assembler(&self) -> Assembler<'_> {
        Assembler { options: self, rule: None, goal: None, terms: None, is_order_known: false }
    }
}

/// Makes puzzles of boards, reading a wiring, a target or any other file only once.
pub struct Assembler<'a> {
    options: &'a PuzzleOptions,
    rule: Option<Rule>,
    goal: Option<Goal>,
    terms: Option<Terms>,
    /// Whether the boards mean the same whatever order someone took a graph's vertices to have.
    is_order_known: bool,
}

impl Assembler<'_> {
    /// For an input of boards, before any is read.
    pub fn take_order_note(&mut self, input: &mut Input) -> Result<(), Failure> {
        self.is_order_known = self.options.rule.take_order_note(input)?;
        Ok(())
    }

    #[inline]
    pub fn puzzle(&mut self, Entry { board, rule, puzzle, .. }: Entry) -> Result<Puzzle, Failure> {
        rule.iter().try_for_each(|own| self.options.rule.check_agrees(own, &board))?;
        match puzzle {
            Some(whole) => self.with_goal_and_terms(*whole, true),
            None => self.on_board(board, rule),
        }
    }

    #[inline]
    fn on_board(&mut self, board: Board, own_rule: Option<Rule>) -> Result<Puzzle, Failure> {
        let rule = match (own_rule, &mut self.rule) {
            (Some(own), _) => own,
            (None, Some(known)) => known.clone(),
            (None, unknown) => unknown.insert(self.options.rule.rule(&board)?).clone(),
        };
        if !self.is_order_known {
            rule.check_order(&board)?;
        }
        self.with_goal_and_terms(Puzzle::new(board, rule)?, false)
    }

    #[inline]
    fn with_goal_and_terms(&mut self, mut puzzle: Puzzle, is_whole: bool) -> Result<Puzzle, Failure> {
        let PuzzleOptions { rule, target, terms, on, .. } = self.options;
        if let Some(value) = target {
            let goal = match &mut self.goal {
                Some(known) => known,
                unknown => unknown.insert(rule.goal(value, on.as_deref(), &puzzle)?),
            };
            puzzle = goal.apply(puzzle, is_whole)?;
        }
        let terms = match &mut self.terms {
            Some(known) => known,
            unknown => unknown.insert(terms.read(&puzzle, on.as_deref())?),
        };
        terms.apply(puzzle)
    }
}

/// A duration, or none.
#[derive(Clone, Copy)]
pub struct TimeLimit(pub Option<Duration>);

impl FromStr for TimeLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<f64>() {
            Ok(seconds) if seconds >= 0.0 => Ok(Self(Duration::try_from_secs_f64(seconds).ok())),
            _ if text == "none" => Ok(Self(None)),
            _ => Err("give a number of seconds, such as 0.5 or 60, or 'none'"),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Effort")]
pub struct EffortOptions {
    /// Seconds for each board's search, or none
    #[arg(long, value_name = "SECONDS|none", default_value = "10", allow_negative_numbers = true)]
    pub time_limit: TimeLimit,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct Threads {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    /// With no count given, threads start only if some work is large enough to need them.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T, Failure> + Send) -> Result<T, Failure> {
        // One thread need not be a second one, whose start and whose own heap would cost a short run much.
        let on_this_thread =
            || rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
        progress::showing_steps(|| match self.threads {
            Some(NonZeroUsize::MIN) if on_this_thread().is_ok() => work(),
            Some(threads) => crossflip::with_threads(threads.get(), work)?,
            None => work(),
        })
    }
}

#[derive(Args)]
pub struct OutputOption {
    /// Write to this file, which is left as it was if the run fails
    #[arg(short = 'o', long = "output", id = "output", value_name = "FILE", help_heading = "Output")]
    path: Option<PathBuf>,
}

impl OutputOption {
    /// Fails now, before any work, if the file cannot be written or is one of the run's inputs.
    pub fn open(&self, inputs: &Inputs) -> Result<Output, Failure> {
        let path = self.path.as_deref().filter(|path| !input::is_standard(path));
        inputs.check(path)?;
        Output::open(path)
    }

    /// The format that was given, or else the one that the file's ending names, or else the default.
    pub fn format<F: ValueEnum>(&self, given: Option<F>, default: F) -> Result<F, Failure> {
        Ok(match (given, &self.path) {
            (None, Some(path)) => endings::format(path)?.unwrap_or(default),
            (given, _) => given.unwrap_or(default),
        })
    }
}
