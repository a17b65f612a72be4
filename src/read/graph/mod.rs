//! Graphs, each format by a strict grammar in a file of its own.
//!
//! The [`text`] is held whole, so that several grammars can try it. Each gives a [`draft`], which then has
//! its vertices put in order. If the caller names no format, [`choice`] finds the one that fits.

mod adjacency_list;
mod adjacency_matrix;
mod choice;
mod counts;
mod dimacs;
mod dot;
mod draft;
mod edge_list;
mod format;
mod graph6;
mod graphml;
mod heading;
mod lit;
mod matrix_market;
mod names;
mod rows;
mod sparse6;
mod text;
mod unread;

use text::Text;

use super::Reader;
use super::options::Parsed;
use crate::error::Result;
use crate::puzzle::{Graph, GraphFormat, Size, VertexOrder};

impl Reader<'_> {
    /// Reads an undirected graph in any [`GraphFormat`]: the one whose signature it has, or else the one
    /// that fits it. With a [size](Reader::size) of more cells than an edge list names, the numbers that it
    /// leaves out are vertices too.
    ///
    /// ```
    /// let graph = crossflip::Reader::new("0 1 {}\n1 2 {'weight': 4}\n3\n".as_bytes()).graph()?;
    /// assert_eq!(graph.size().columns(), 4);
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is malformed, empty, directed or over a limit, or if two formats fit and give different graphs.
    pub fn graph(self) -> Result<Graph> {
        self.graph_as(None, None)
    }

    /// Reads a graph in a format, and with its vertices in an order, if those are given.
    ///
    /// With no order, vertices are as the file declares them. If it does not, integers are sorted, and other
    /// names are in order of appearance, which [`Rule::check_order`](crate::Rule::check_order) can question.
    ///
    /// ```
    /// use crossflip::{GraphFormat, Reader};
    ///
    /// let tree = || Reader::new("0 1 2\n1 3 4\n".as_bytes());
    /// assert!(tree().graph().is_err());
    /// assert_eq!(tree().graph_as(Some(GraphFormat::AdjacencyList), None)?.size().columns(), 5);
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Reader::graph`].
    pub fn graph_as(self, format: Option<GraphFormat>, order: Option<VertexOrder>) -> Result<Graph> {
        let cells = self.options.size.filter(|size| size.rows().min(size.columns()) == 1).map(Size::area);
        self.read_with(|mut source, _| read(Text(&text::load(&mut source)?), format, order, cells))
    }
}

/// `cells` is the number of lights on the board, if that is known.
fn read(
    text: Text,
    format: Option<GraphFormat>,
    order: Option<VertexOrder>,
    cells: Option<usize>,
) -> Parsed<Graph> {
    let folded = text.folded();
    let plain = Text(&folded);
    if format.is_none() {
        unread::refuse(plain)?;
    }
    let draft = match format.or_else(|| choice::by_signature(plain)) {
        None => choice::by_fit(plain, cells),
        Some(GraphFormat::EdgeList) => edge_list::read(plain, cells, true),
        Some(GraphFormat::AdjacencyList) => adjacency_list::read(plain),
        Some(GraphFormat::AdjacencyMatrix) => adjacency_matrix::read(plain),
        Some(GraphFormat::Dimacs) => dimacs::read(plain),
        Some(GraphFormat::MatrixMarket) => matrix_market::read(plain),
        Some(GraphFormat::Graph6) => graph6::read(plain),
        Some(GraphFormat::Sparse6) => sparse6::read(plain),
        // These two quote their names, and every character of one counts.
        Some(GraphFormat::Dot) => dot::read(text),
        Some(GraphFormat::GraphMl) => graphml::read(text),
    };
    // A file with the wrong ending is better refused for what it is.
    draft.or_else(|error| unread::refuse(plain).and(Err(error)))?.into_graph(order)
}
