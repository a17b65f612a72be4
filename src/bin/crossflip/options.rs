//! The options that several commands share, and how they become a puzzle.

use std::io::{self, IsTerminal, Read};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::builder::PossibleValuesParser;
use clap::{Args, ValueEnum};
use crossflip::{Board, Entry, Puzzle, Reader, Rule, Size, Target};

use crate::exit::Failure;
use crate::input::{self, Input};

#[derive(Args)]
#[command(next_help_heading = "Rule")]
pub struct RuleOptions {
    /// A named rule: row-column (the default) toggles a press's row and column, lights-out its neighbours
    #[arg(long, value_parser = PossibleValuesParser::new(Rule::names()), conflicts_with_all = ["stencil", "wiring"])]
    rule: Option<String>,
    /// The cells that a press toggles, centred on it, such as 010/101/010
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true, conflicts_with = "wiring")]
    stencil: Option<String>,
    /// Wrap lights-out or a stencil round the edges
    #[arg(long, conflicts_with = "wiring")]
    wrap: bool,
    /// Buttons, one a line: an optional "name:", then the cells toggled, numbered from 1
    #[arg(long, value_name = "FILE")]
    wiring: Option<PathBuf>,
}

impl RuleOptions {
    /// The rule. A wiring is checked against `board`, which is made only then.
    pub fn rule(&self, board: impl FnOnce() -> Board) -> Result<Rule, Failure> {
        let rule = match (&self.stencil, &self.wiring) {
            (Some(rows), _) => {
                Rule::stencil(&plain(Input::inline("--stencil", rows).reader(), "a stencil")?)?
            }
            (_, Some(path)) => Rule::wiring(Input::open(path)?.reader().wiring(&board())?),
            _ => self.rule.as_deref().and_then(Rule::named).unwrap_or_default(),
        };
        match self.wrap {
            true => rule.wrapped().map_err(|error| Failure::Refused(format!("--wrap: {error}"))),
            false => Ok(rule),
        }
    }

    fn first_given(&self) -> Option<&'static str> {
        let given = [
            (self.rule.is_some(), "--rule"),
            (self.stencil.is_some(), "--stencil"),
            (self.wiring.is_some(), "--wiring"),
            (self.wrap, "--wrap"),
        ];
        given.into_iter().find_map(|(given, option)| given.then_some(option))
    }
}

fn plain(reader: Reader, role: &str) -> Result<Board, Failure> {
    match reader.board()? {
        Entry { board, rule: None, .. } => Ok(board),
        _ => Failure::refused(format!("a Flip game ID cannot be {role}; write its rows")),
    }
}

/// Where the board comes from.
#[derive(Args)]
pub struct BoardOptions {
    /// The board; - or nothing reads standard input
    #[arg(conflicts_with_all = ["board", "all_on"])]
    file: Option<PathBuf>,
    /// The board inline, rows joined by /
    #[arg(
        long,
        value_name = "ROWS",
        allow_hyphen_values = true,
        conflicts_with = "all_on",
        help_heading = "Board"
    )]
    board: Option<String>,
    /// A board with every cell on: N or RxC
    #[arg(long, value_name = "SIZE", help_heading = "Board")]
    all_on: Option<Size>,
}

pub const NO_BOARD: &str = "no board was given; name a file, use --board or --all-on, or give - to type one";

pub enum BoardSource {
    Text(Input),
    AllOn(Size),
}

impl BoardOptions {
    /// Whether reading the board would wait for someone to type it, unasked.
    pub fn is_missing_at_terminal(&self) -> bool {
        self.file.is_none() && self.board.is_none() && self.all_on.is_none() && io::stdin().is_terminal()
    }

    pub fn open(&self, puzzle: &PuzzleOptions) -> Result<BoardSource, Failure> {
        Ok(match (&self.board, self.all_on) {
            (Some(rows), _) => BoardSource::Text(Input::inline("--board", rows)),
            (_, Some(size)) => BoardSource::AllOn(size),
            _ => BoardSource::Text(puzzle.open(self.file.as_deref().unwrap_or(Path::new("-")))?),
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
    /// The symbols that mean on, for alphabets such as b and w
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    on: Option<String>,
    /// The goal: off, on, either (the cheaper of the two), a file with a board, or its rows inline
    #[arg(long, value_name = "off|on|either|FILE|ROWS", default_value = "off", allow_hyphen_values = true)]
    target: PathBuf,
    #[command(flatten)]
    rule: RuleOptions,
}

impl PuzzleOptions {
    /// Opens the board's file, unless something else wants the same standard input.
    pub fn open(&self, path: &Path) -> Result<Input, Failure> {
        if input::is_standard(path) && self.reads_standard_input() {
            return Failure::refused(
                "the board and an option cannot both read standard input; put one in a file",
            );
        }
        Input::open(path)
    }

    pub fn reads_standard_input(&self) -> bool {
        input::is_standard(&self.target) || self.rule.wiring.as_deref().is_some_and(input::is_standard)
    }

    /// Applies the options that say how to read a board.
    pub fn configure<'a>(&self, reader: Reader<'a>) -> Result<Reader<'a>, Failure> {
        let reader = if let Some(size) = self.size { reader.size(size) } else { reader };
        Ok(if let Some(symbols) = &self.on { reader.on(symbols)? } else { reader })
    }

    /// The one puzzle of a source.
    pub fn single(&self, source: BoardSource) -> Result<Puzzle, Failure> {
        match source {
            BoardSource::Text(input) => {
                let Entry { board, rule, .. } = self.configure(input.reader())?.board()?;
                self.assembler().puzzle(board, rule)
            }
            BoardSource::AllOn(size) => match self.size.filter(|&stated| stated != size) {
                Some(stated) => Failure::refused(format!("--all-on {size} contradicts --size {stated}")),
                None => self.assembler().puzzle(Board::all_on(size), None),
            },
        }
    }

    pub fn assembler(&self) -> Assembler<'_> {
        Assembler { options: self, rule: None, target: None }
    }

    /// With --on, a target may be in that alphabet or, if none of those symbols occurs, in a usual one.
    fn target_board(&self, input: Input, size: Size) -> Result<Board, Failure> {
        let name = format!("the target {}", input.name);
        let read = |reader: Reader| plain(reader.named(&name).size(size), "a target");
        let Some(symbols) = &self.on else { return read(Reader::new(input.bytes)) };
        let (mut bytes, most) = (Vec::new(), (1 << 20) + 8 * size.rows() as u64 * size.columns() as u64);
        let failed = |error| Failure::Refused(format!("cannot read {name}: {error}"));
        if input.bytes.take(most).read_to_end(&mut bytes).map_err(failed)? as u64 == most {
            return Failure::refused(format!("{name} is far too long for a {size} board"));
        }
        match read(Reader::new(&bytes[..]).on(symbols)?) {
            Ok(goal) if goal.count_on() > 0 => Ok(goal),
            chosen => read(Reader::new(&bytes[..])).or(chosen),
        }
    }

    fn read_target(&self, board: &Board) -> Result<Target, Failure> {
        Ok(match self.target.to_str() {
            Some("off") => Target::Off,
            Some("on") => Target::On,
            Some("either") => Target::Either,
            Some(rows) if rows != "-" && (self.target.is_dir() || !self.target.exists()) => Target::Board(
                self.target_board(Input::inline("inline", rows), board.size()).map_err(|error| {
                    let file = input::shown(&self.target);
                    Failure::Refused(format!(
                        "--target takes off, on, either, a file or rows; there is no file {file}, and {error}"
                    ))
                })?,
            ),
            _ => Target::Board(self.target_board(Input::open(&self.target)?, board.size())?),
        })
    }
}

/// Makes puzzles of boards, reading a wiring or a target only once.
pub struct Assembler<'a> {
    options: &'a PuzzleOptions,
    rule: Option<Rule>,
    target: Option<Target>,
}

impl Assembler<'_> {
    #[inline]
    pub fn puzzle(&mut self, board: Board, own_rule: Option<Rule>) -> Result<Puzzle, Failure> {
        let rule = match (own_rule, &mut self.rule) {
            (Some(own), _) => match self.options.rule.first_given() {
                Some(option) => {
                    return Failure::refused(format!(
                        "a Flip game ID carries its own rule; leave out {option}"
                    ));
                }
                None => own,
            },
            (None, Some(known)) => known.clone(),
            (None, unknown) => unknown.insert(self.options.rule.rule(|| board.clone())?).clone(),
        };
        let target = match &mut self.target {
            Some(known) => known,
            unknown => unknown.insert(self.options.read_target(&board)?),
        };
        Ok(Puzzle::new(board, rule)?.with_target(target.clone())?)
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
        match self.threads {
            Some(NonZeroUsize::MIN) if on_this_thread().is_ok() => work(),
            Some(threads) => crossflip::with_threads(threads.get(), work)?,
            None => work(),
        }
    }
}

#[derive(Args)]
pub struct OutputOption {
    /// Write to this file, which is left as it was if the run fails
    #[arg(short = 'o', long = "output", id = "output", value_name = "FILE", help_heading = "Output")]
    pub path: Option<PathBuf>,
}

impl OutputOption {
    /// The format that was given, or else the one that the file's ending names, or else the default.
    pub fn format<F: ValueEnum>(&self, given: Option<F>, default: F) -> Result<F, Failure> {
        const ENDINGS: [(&str, &str); 4] =
            [("png", "png"), ("svg", "svg"), ("html", "html"), ("tex", "latex")];
        let ending = self.path.as_deref().and_then(Path::extension).unwrap_or_default();
        match (given, ENDINGS.into_iter().find(|(known, _)| ending.eq_ignore_ascii_case(known))) {
            (None, Some((ending, name))) => F::from_str(name, false).map_err(|_| {
                Failure::Refused(format!(
                    "this command cannot write a .{ending} file; choose another name, or give --format"
                ))
            }),
            (given, _) => Ok(given.unwrap_or(default)),
        }
    }
}
