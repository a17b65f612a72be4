//! The options that give a rule, a shape and a target.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;
use crossflip::{Board, Entry, GraphFormat, Puzzle, Reader, Rule, Size, Target, VertexOrder, limits};

use super::exit::Failure;
use super::files::Inputs;
use super::input::{self, Input};

/// The first line of rows whose order would otherwise be in doubt.
pub const ORDER_NOTE: &str = "# vertices in order of appearance";

#[derive(Args)]
#[command(next_help_heading = "Rule")]
pub struct RuleOptions {
    /// A named rule: row-column (the default) toggles a press's row and column, and each other one the press
    /// and its neighbours of that kind
    #[arg(long, value_parser = PossibleValuesParser::new(Rule::names()), conflicts_with_all = ["stencil", "wiring", "matrix", "graph"])]
    rule: Option<String>,
    /// The cells that a press toggles, centred on it, such as 010/101/010
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true, conflicts_with_all = ["wiring", "matrix", "graph"])]
    stencil: Option<String>,
    /// Wrap a stencil, or any named rule but row-column, round the edges
    #[arg(long, conflicts_with_all = ["wiring", "matrix", "graph"])]
    wrap: bool,
    /// Buttons, one a line: an optional "name:", then the cells toggled, numbered from 1
    #[arg(long, value_name = "FILE", conflicts_with_all = ["matrix", "graph"])]
    wiring: Option<PathBuf>,
    /// A matrix with a row for each light and a column for each button, such as a code's parity checks
    #[arg(long, value_name = "FILE", conflicts_with = "graph")]
    pub matrix: Option<PathBuf>,
    /// An undirected graph: a press toggles a vertex and its neighbours
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// The graph's format [default: by its ending or signature, or else the one that fits]
    #[arg(long, value_name = "FORMAT", value_parser = PossibleValuesParser::new(GraphFormat::names()), requires = "graph", conflicts_with_all = NOT_GRAPHS)]
    graph_format: Option<String>,
    /// The order of the graph's vertices in a row of lights
    #[arg(long, value_name = "ORDER", value_parser = PossibleValuesParser::new(VertexOrder::names()), requires = "graph", conflicts_with_all = NOT_GRAPHS)]
    vertex_order: Option<String>,
    /// With --graph, a press leaves its own vertex alone
    #[arg(long, requires = "graph", conflicts_with_all = NOT_GRAPHS)]
    no_self: bool,
}

const NOT_GRAPHS: [&str; 5] = ["rule", "stencil", "wrap", "wiring", "matrix"];

impl RuleOptions {
    /// The rule. A wiring is checked against the board.
    pub fn rule(&self, board: &Board) -> Result<Rule, Failure> {
        let rule = match (&self.stencil, &self.wiring, &self.graph) {
            (Some(rows), ..) => {
                Rule::stencil(&plain(Input::inline("--stencil", rows).reader().board()?, "a stencil")?)?
            }
            (_, Some(path), _) => Rule::wiring(Input::open(path)?.reader().wiring(board)?),
            (.., Some(path)) => self.graph(path, Some(board.size()))?,
            _ => match &self.matrix {
                Some(path) => match Input::open(path)?.reader().matrix_and_side()? {
                    (matrix, None) => Rule::matrix(&matrix)?,
                    _ => {
                        return Failure::refused(
                            "the last column of --matrix is set apart, as a right-hand side is; remove it and give it as the board, or join it to the rest",
                        );
                    }
                },
                None => self.rule.as_deref().and_then(Rule::named).unwrap_or_default(),
            },
        };
        match self.wrap {
            true => rule.wrapped().map_err(|error| Failure::Refused(format!("--wrap: {error}"))),
            false => Ok(rule),
        }
    }

    /// A graph or a wiring, and the one row that it implies. Any other rule is refused with this message.
    pub fn with_own_size(&self, otherwise: &str) -> Result<(Rule, Size), Failure> {
        let rule = match &self.graph {
            Some(path) => self.graph(path, None)?,
            _ if self.names_lights() => self.rule(&Board::all_off(Size::new(1, limits::SIDE)?))?,
            _ => Rule::default(),
        };
        let Some(wiring) = rule.as_wiring() else { return Failure::refused(otherwise) };
        let size = wiring.own_size()?;
        Ok((rule, size))
    }

    fn graph(&self, path: &Path, size: Option<Size>) -> Result<Rule, Failure> {
        let reader = size.into_iter().fold(Input::open(path)?.reader(), Reader::size);
        let format = match &self.graph_format {
            Some(name) => GraphFormat::named(name),
            None => GraphFormat::of_path(path)?,
        };
        Ok(Rule::graph(reader.graph_as(format, self.order())?, !self.no_self)?)
    }

    fn order(&self) -> Option<VertexOrder> {
        self.vertex_order.as_deref().and_then(VertexOrder::named)
    }

    /// Takes [`ORDER_NOTE`] off the start of a graph's rows, and says whether it was there.
    pub fn take_order_note(&self, input: &mut Input) -> Result<bool, Failure> {
        let is_noted = self.graph.is_some() && input.take_prefix(ORDER_NOTE);
        if is_noted && self.order() == Some(VertexOrder::Sorted) {
            let name = &input.name;
            return Failure::refused(format!(
                "{name} is in order of appearance; leave out --vertex-order sorted"
            ));
        }
        Ok(is_noted)
    }

    /// The value of --target, for puzzles like this one whose symbols for on may have been named.
    pub fn goal(&self, value: &Path, on: Option<&str>, like: &Puzzle) -> Result<Goal, Failure> {
        let word = [("off", Target::Off), ("on", Target::On), ("either", Target::Either)];
        if let Some((_, target)) = word.into_iter().find(|(word, _)| value == Path::new(word)) {
            return Ok(Goal { target, free: None });
        }
        let mut input = open_marks("--target", value)?;
        let is_noted = self.take_order_note(&mut input)?;
        let (goal, free) = marks(input, value, on, like.board(), |reader| reader.target())?;
        for board in free.iter().chain([&goal]).filter(|_| !is_noted) {
            like.rule().check_order(board).map_err(|error| Failure::from(error).about("--target"))?;
        }
        Ok(Goal { target: Target::Board(goal), free })
    }

    /// Refuses options that give another rule than the one that a board came with. --wrap need not be repeated.
    pub fn check_agrees(&self, own: &Rule, board: &Board) -> Result<(), Failure> {
        let Some(option) = self.first_given() else { return Ok(()) };
        let given = if option == "--wrap" { own.wrapped().ok() } else { Some(self.rule(board)?) };
        match given.is_some_and(|given| given == *own || given.wrapped().is_ok_and(|wrapped| wrapped == *own))
        {
            true => Ok(()),
            false => Failure::refused(format!(
                "the puzzle carries its own rule ({own}), which {option} contradicts; leave it out"
            )),
        }
    }

    pub fn names_lights(&self) -> bool {
        self.graph.is_some() || self.wiring.is_some() || self.matrix.is_some()
    }

    pub fn inputs(&self) -> Inputs<'_> {
        Inputs::default()
            .and("--wiring", self.wiring.as_deref())
            .and("--matrix", self.matrix.as_deref())
            .and("--graph", self.graph.as_deref())
    }

    pub fn first_given(&self) -> Option<&'static str> {
        let given = [
            (self.rule.is_some(), "--rule"),
            (self.stencil.is_some(), "--stencil"),
            (self.wiring.is_some(), "--wiring"),
            (self.matrix.is_some(), "--matrix"),
            (self.graph.is_some(), "--graph"),
            (self.wrap, "--wrap"),
        ];
        given.into_iter().find_map(|(given, option)| given.then_some(option))
    }
}

/// A target, and the cells that it leaves free.
pub struct Goal {
    target: Target,
    free: Option<Board>,
}

impl Goal {
    /// A puzzle that came whole has its goal, and this must be the same.
    #[inline]
    pub fn apply(&self, puzzle: Puzzle, is_whole: bool) -> Result<Puzzle, Failure> {
        let (target, free) = (self.target.clone(), self.free.as_ref());
        if !is_whole {
            return Ok(free.into_iter().try_fold(puzzle.with_target(target)?, Puzzle::with_free)?);
        }
        match puzzle.aims_at(&target)
            && free.map(Board::to_array) == puzzle.free().as_ref().map(Board::to_array)
        {
            true => Ok(puzzle),
            false => {
                Failure::refused("the puzzle carries its own goal, which --target contradicts; leave it out")
            }
        }
    }
}

pub fn plain(entry: Entry, role: &str) -> Result<Board, Failure> {
    match entry {
        Entry { board, rule: None, .. } => Ok(board),
        _ => Failure::refused(format!("a Flip game ID cannot be {role}; write its rows")),
    }
}

/// The value of --target, if that names a file and is not a word or rows.
pub fn target_file(value: &Path) -> Option<&Path> {
    let is_word = matches!(value.to_str(), Some("off" | "on" | "either"));
    (!is_word && input::names_a_file(value)).then_some(value)
}

/// The value of an option that is a file or else rows.
pub fn open_marks(option: &str, value: &Path) -> Result<Input, Failure> {
    if !input::names_a_file(value) {
        return Ok(Input::inline(option, &value.to_string_lossy()));
    }
    Input::open(value).map(|input| Input { name: format!("{option} {}", input.name), ..input })
}

/// Reads that as a board. With --on it may be in that alphabet or, if none of those symbols occurs, in a usual one.
pub fn marks<T>(
    input: Input,
    value: &Path,
    on: Option<&str>,
    like: &Board,
    read: impl for<'a> Fn(Reader<'a>) -> Result<(Entry, T), crossflip::Error>,
) -> Result<(Board, T), Failure> {
    let (name, size) = (input.name, like.size());
    let read = |reader: Reader| {
        let (entry, rest) =
            read(reader.named(&name).within(like)).map_err(|error| match input::names_a_file(value) {
                true => error.into(),
                false => Failure::from(error)
                    .about(format_args!("there is no file {}, and it is not rows", input::shown(value))),
            })?;
        Ok::<_, Failure>((plain(entry, &name)?, rest))
    };
    let Some(symbols) = on else { return read(Reader::new(input.bytes)) };
    let (mut bytes, most) = (Vec::new(), limits::TARGET_BYTES + 8 * size.area() as u64);
    let failed = |error| Failure::Refused(format!("cannot read {name}: {error}"));
    if input.bytes.take(most).read_to_end(&mut bytes).map_err(failed)? as u64 == most {
        return Failure::refused(format!("{name} is far too long for a {size} board"));
    }
    match read(Reader::new(&bytes[..]).on(symbols)?) {
        Ok(chosen) if chosen.0.count_on() > 0 => Ok(chosen),
        chosen => read(Reader::new(&bytes[..])).or(chosen),
    }
}
