//! The options that describe a puzzle with its board, and how they become one.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use crossflip::{Board, Entry, Puzzle, Reader, Rule, Size};

use super::exit::Failure;
use super::files::Inputs;
use super::goal::{Goal, TargetOption};
use super::input::{self, Input};
use super::rules::RuleOptions;
use super::shapes;
use super::terms::{TermOptions, Terms};

// Where the board comes from.
#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct BoardOptions {
    /// The board, a puzzle file or a link; - or nothing reads standard input
    #[arg(conflicts_with_all = ["board", "all_on", "lit"], help_heading = None::<&str>)]
    file: Option<PathBuf>,
    /// The board inline, rows joined by /
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true, conflicts_with_all = ["all_on", "lit"])]
    board: Option<String>,
    /// A board with every cell on: N or RxC
    ///
    /// For a polygon it is the side. With --graph, --wiring or --matrix, leave it out.
    #[arg(long, value_name = "SIZE")]
    all_on: Option<Option<Size>>,
    /// The lights that are on, joined by commas: a graph's vertices by name, or a wiring's cells from 1
    #[arg(
        long,
        value_name = "NAMES",
        allow_hyphen_values = true,
        conflicts_with = "all_on",
        hide_short_help = true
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

impl BoardOptions {
    /// Whether none was named, so that it can only come from standard input.
    pub fn is_absent(&self) -> bool {
        self.file.is_none() && self.path().is_some()
    }

    /// Whether reading the board would wait for someone to type it, unasked.
    pub fn is_missing_at_terminal(&self) -> bool {
        self.is_absent() && io::stdin().is_terminal()
    }

    /// Refuses to wait for that.
    pub fn expect_given(&self) -> Result<(), Failure> {
        if self.is_missing_at_terminal() { Failure::refused(NO_BOARD) } else { Ok(()) }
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

// Everything about a puzzle but where its board comes from.
#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct PuzzleOptions {
    /// The size of each board, N or RxC: checks it, settles doubts, and splits a batch with no separators
    #[arg(long, hide_short_help = true)]
    size: Option<Size>,
    /// A polygon for --rule hex, with --size or --all-on as its side; or a board whose size and holes are used
    #[arg(long, value_name = shapes::VALUE_NAME, hide_short_help = true)]
    shape: Option<PathBuf>,
    /// The symbols that mean on, for alphabets such as b and w
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, hide_short_help = true)]
    on: Option<String>,
    #[command(flatten)]
    rule: RuleOptions,
    #[command(flatten)]
    target: TargetOption,
    #[command(flatten)]
    terms: TermOptions,
}

impl PuzzleOptions {
    pub fn inputs(&self) -> Inputs<'_> {
        let inputs = self.rule.inputs().and("--shape", shapes::file(self.shape.as_deref()));
        self.terms.inputs(self.target.inputs(inputs))
    }

    /// The file of --matrix, if nothing else describes the puzzle.
    pub fn bare_matrix(&self) -> Option<&Path> {
        self.rule.matrix.as_deref().filter(|_| {
            !self.target.is_given() && self.size.is_none() && self.shape.is_none() && self.terms.are_absent()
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
        let entries = self.configure(input.reader())?.boards().zip(1usize..);
        Ok(entries.map(move |(entry, number)| {
            assembler.puzzle(entry?).map_err(|failure| failure.about(format_args!("board {number}")))
        }))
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
        if self.goal.is_none() {
            self.goal = target.read(rule, on.as_deref(), &puzzle)?;
        }
        if let Some(goal) = &self.goal {
            puzzle = goal.apply(puzzle, is_whole)?;
        }
        let terms = match &mut self.terms {
            Some(known) => known,
            unknown => unknown.insert(terms.read(&puzzle, on.as_deref())?),
        };
        terms.apply(puzzle)
    }
}
