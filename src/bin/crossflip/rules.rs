//! The options that give a rule, a shape and a target.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;
use crossflip::{Board, Entry, GraphFormat, Reader, Rule, Size, Target, VertexOrder, limits};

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
    #[arg(long, value_parser = PossibleValuesParser::new(Rule::names()), conflicts_with_all = ["stencil", "wiring", "graph"])]
    rule: Option<String>,
    /// The cells that a press toggles, centred on it, such as 010/101/010
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true, conflicts_with_all = ["wiring", "graph"])]
    stencil: Option<String>,
    /// Wrap a stencil, or any named rule but row-column, round the edges
    #[arg(long, conflicts_with_all = ["wiring", "graph"])]
    wrap: bool,
    /// Buttons, one a line: an optional "name:", then the cells toggled, numbered from 1
    #[arg(long, value_name = "FILE", conflicts_with = "graph")]
    wiring: Option<PathBuf>,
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

const NOT_GRAPHS: [&str; 4] = ["rule", "stencil", "wrap", "wiring"];

impl RuleOptions {
    /// The rule. A wiring is checked against the board.
    pub fn rule(&self, board: &Board) -> Result<Rule, Failure> {
        let rule = match (&self.stencil, &self.wiring, &self.graph) {
            (Some(rows), ..) => {
                Rule::stencil(&plain(Input::inline("--stencil", rows).reader().board()?, "a stencil")?)?
            }
            (_, Some(path), _) => Rule::wiring(Input::open(path)?.reader().wiring(board)?),
            (.., Some(path)) => self.graph(path, Some(board.size()))?,
            _ => self.rule.as_deref().and_then(Rule::named).unwrap_or_default(),
        };
        match self.wrap {
            true => rule.wrapped().map_err(|error| Failure::Refused(format!("--wrap: {error}"))),
            false => Ok(rule),
        }
    }

    /// A graph or a wiring, and the one row that it implies. Any other rule is refused with this message.
    pub fn with_own_size(&self, otherwise: &str) -> Result<(Rule, Size), Failure> {
        let rule = match (&self.graph, &self.wiring) {
            (Some(path), _) => self.graph(path, None)?,
            (_, Some(_)) => self.rule(&Board::all_off(Size::new(1, limits::SIDE)?))?,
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

    /// The value of --target, for this rule on boards of a size whose symbols for on may have been named.
    pub fn target(&self, value: &Path, on: Option<&str>, rule: &Rule, size: Size) -> Result<Target, Failure> {
        let (goal, is_noted) = match (target_file(value), &*value.to_string_lossy()) {
            (Some(path), _) => {
                let mut input = Input::open(path)?;
                let is_noted = self.take_order_note(&mut input)?;
                (target_board(input, on, size)?, is_noted)
            }
            (_, "off") => return Ok(Target::Off),
            (_, "on") => return Ok(Target::On),
            (_, "either") => return Ok(Target::Either),
            (_, rows) => {
                let goal = target_board(Input::inline("inline", rows), on, size).map_err(|error| {
                    let file = input::shown(value);
                    Failure::Refused(format!(
                        "--target takes off, on, either, a file or rows; there is no file {file}, and {error}"
                    ))
                })?;
                (goal, false)
            }
        };
        if !is_noted {
            rule.check_order(&goal)
                .map_err(|error| Failure::Refused(format!("--target: {}", Failure::from(error))))?;
        }
        Ok(Target::Board(goal))
    }

    /// The rule, and a board with the size and holes that these options give between them.
    pub fn on_shape(&self, size: Option<Size>, shape: Option<&Path>) -> Result<(Rule, Board), Failure> {
        let board = match (shape, size) {
            (Some(path), _) => {
                plain(size.into_iter().fold(Input::open(path)?.reader(), Reader::size).shape()?, "a shape")?
            }
            (None, Some(size)) => Board::all_off(size),
            (None, None) => {
                let (rule, size) = self.with_own_size("give --size or --shape")?;
                return Ok((rule, Board::all_off(size)));
            }
        };
        Ok((self.rule(&board)?, board))
    }

    pub fn names_lights(&self) -> bool {
        self.graph.is_some() || self.wiring.is_some()
    }

    pub fn inputs(&self) -> Inputs<'_> {
        Inputs::default().and("--wiring", self.wiring.as_deref()).and("--graph", self.graph.as_deref())
    }

    pub fn first_given(&self) -> Option<&'static str> {
        let given = [
            (self.rule.is_some(), "--rule"),
            (self.stencil.is_some(), "--stencil"),
            (self.wiring.is_some(), "--wiring"),
            (self.graph.is_some(), "--graph"),
            (self.wrap, "--wrap"),
        ];
        given.into_iter().find_map(|(given, option)| given.then_some(option))
    }
}

fn plain(entry: Entry, role: &str) -> Result<Board, Failure> {
    match entry {
        Entry { board, rule: None, .. } => Ok(board),
        _ => Failure::refused(format!("a Flip game ID cannot be {role}; write its rows")),
    }
}

/// The value of --target, if that names a file and is not a word or rows.
pub fn target_file(value: &Path) -> Option<&Path> {
    let is_word = matches!(value.to_str(), Some("off" | "on" | "either"));
    (input::is_standard(value) || !is_word && value.exists() && !value.is_dir()).then_some(value)
}

/// With --on, a target may be in that alphabet or, if none of those symbols occurs, in a usual one.
fn target_board(input: Input, on: Option<&str>, size: Size) -> Result<Board, Failure> {
    let name = format!("the target {}", input.name);
    let read = |reader: Reader| plain(reader.named(&name).size(size).board()?, "a target");
    let Some(symbols) = on else { return read(Reader::new(input.bytes)) };
    let (mut bytes, most) = (Vec::new(), limits::TARGET_BYTES + 8 * size.area() as u64);
    let failed = |error| Failure::Refused(format!("cannot read {name}: {error}"));
    if input.bytes.take(most).read_to_end(&mut bytes).map_err(failed)? as u64 == most {
        return Failure::refused(format!("{name} is far too long for a {size} board"));
    }
    match read(Reader::new(&bytes[..]).on(symbols)?) {
        Ok(goal) if goal.count_on() > 0 => Ok(goal),
        chosen => read(Reader::new(&bytes[..])).or(chosen),
    }
}
