//! The options that give a rule.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::PossibleValuesParser;
use crossflip::{Board, GraphFormat, Reader, Rule, Size, VertexOrder, limits};

use super::exit::Failure;
use super::files::Inputs;
use super::input::Input;
use super::marks::plain;

/// The first line of rows whose order would otherwise be in doubt.
pub const ORDER_NOTE: &str = "# vertices in order of appearance";

#[derive(Args)]
#[command(next_help_heading = "Rule")]
pub struct RuleOptions {
    /// What a press toggles
    ///
    /// Under row-column, the default, it toggles its row and its column. Under any other, it toggles its own
    /// cell and its neighbours of that kind.
    #[arg(long, value_parser = PossibleValuesParser::new(Rule::names()), conflicts_with_all = ["stencil", "wiring", "matrix", "graph"])]
    rule: Option<String>,
    /// The cells that a press toggles, centred on it, such as 010/101/010
    #[arg(long, value_name = "ROWS", allow_hyphen_values = true, conflicts_with_all = ["wiring", "matrix", "graph"])]
    stencil: Option<String>,
    /// Wrap a stencil, or any named rule but row-column, round the edges
    #[arg(long, conflicts_with_all = ["wiring", "matrix", "graph"], hide_short_help = true)]
    wrap: bool,
    /// Buttons, one a line: an optional "name:", then the cells toggled, numbered from 1
    #[arg(long, value_name = "FILE", conflicts_with_all = ["matrix", "graph"], hide_short_help = true)]
    wiring: Option<PathBuf>,
    /// A matrix with a row for each light and a column for each button, such as a code's parity checks
    #[arg(long, value_name = "FILE", conflicts_with = "graph")]
    pub matrix: Option<PathBuf>,
    /// An undirected graph: a press toggles a vertex and its neighbours
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,
    /// The graph's format [default: by its ending or signature, or else the one that fits]
    #[arg(long, value_name = "FORMAT", value_parser = PossibleValuesParser::new(GraphFormat::names()))]
    #[arg(requires = "graph", conflicts_with_all = NOT_GRAPHS, hide_short_help = true)]
    graph_format: Option<String>,
    /// The order of the graph's vertices in a row of lights
    #[arg(long, value_name = "ORDER", value_parser = PossibleValuesParser::new(VertexOrder::names()))]
    #[arg(requires = "graph", conflicts_with_all = NOT_GRAPHS, hide_short_help = true)]
    vertex_order: Option<String>,
    /// With --graph, a press leaves its own vertex alone
    #[arg(long, requires = "graph", conflicts_with_all = NOT_GRAPHS, hide_short_help = true)]
    no_self: bool,
}

const NOT_GRAPHS: [&str; 5] = ["rule", "stencil", "wrap", "wiring", "matrix"];

const SIDE_APART: &str = "the last column of --matrix is set apart, as a right-hand side is; remove it and give \
                          it as the board, or join it to the rest";

impl RuleOptions {
    /// The rule. A wiring is checked against the board.
    pub fn rule(&self, board: &Board) -> Result<Rule, Failure> {
        let rule = if let Some(rows) = &self.stencil {
            Rule::stencil(&plain(Input::inline("--stencil", rows).reader().board()?, "a stencil")?)?
        } else if let Some(path) = &self.wiring {
            Rule::wiring(Input::open(path)?.reader().wiring(board)?)
        } else if let Some(path) = &self.graph {
            self.graph(path, Some(board.size()))?
        } else if let Some(path) = &self.matrix {
            let (matrix, None) = Input::open(path)?.reader().matrix_and_side()? else {
                return Failure::refused(SIDE_APART);
            };
            Rule::matrix(&matrix)?
        } else {
            self.rule.as_deref().and_then(Rule::named).unwrap_or_default()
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

    /// Refuses options that give another rule than the one that a board came with. --wrap need not be repeated.
    pub fn check_agrees(&self, own: &Rule, board: &Board) -> Result<(), Failure> {
        let Some(option) = self.first_given() else { return Ok(()) };
        let given = if option == "--wrap" { own.wrapped().ok() } else { Some(self.rule(board)?) };
        if given.is_some_and(|given| given == *own || given.wrapped().is_ok_and(|wrapped| wrapped == *own)) {
            return Ok(());
        }
        Failure::contradicted(format_args!("rule ({own})"), option)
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
