//! Finds the format of a file that nobody has named.
//!
//! A signature settles it. Failing that the formats that have none compete, and all that fit must agree.

use super::adjacency_matrix::Square;
use super::draft::Draft;
use super::text::Text;
use super::{adjacency_list, dimacs, dot, edge_list, graph6, graphml, heading, matrix_market, sparse6};
use crate::error::{Cause, ParseError, Remedy};
use crate::puzzle::GraphFormat;
use crate::read::options::Parsed;
use crate::text::words::counted;

type Signature = fn(Text) -> bool;

const SIGNATURES: [(GraphFormat, Signature); 8] = [
    (GraphFormat::MatrixMarket, matrix_market::has_signature),
    (GraphFormat::Sparse6, sparse6::has_signature),
    (GraphFormat::GraphMl, graphml::has_signature),
    (GraphFormat::Dot, dot::has_signature),
    (GraphFormat::Graph6, graph6::has_signature),
    (GraphFormat::Dimacs, dimacs::has_signature),
    (GraphFormat::AdjacencyList, adjacency_list::has_signature),
    (GraphFormat::AdjacencyMatrix, |text| Square::find(text).is_some_and(|square| square.is_unmistakable())),
];

pub(super) fn by_signature(text: Text) -> Option<GraphFormat> {
    SIGNATURES.iter().find(|(_, has_signature)| has_signature(text)).map(|&(format, _)| format)
}

pub(super) fn by_fit(text: Text<'_>, cells: Option<usize>) -> Parsed<Draft<'_>> {
    let edges = match edge_list::read(text, cells, false) {
        Err(error) if error.cause() != Cause::Malformed => return Err(error),
        // Any words are a list of lone vertices, so that says nothing of the format.
        Ok(draft) if draft.edges.is_empty() && draft.is_declared && !draft.names.is_empty() => {
            Err(text.error(text.0, "no line holds an edge").edit("write one a line, such as '1 2'"))
        }
        edges => edges,
    };
    let matrix = Square::find(text).filter(Square::is_plausible).and_then(|square| square.read(text).ok());
    let has_heading = matches!(heading::find(text), Ok(Some(_)));
    let list = adjacency_list::fit(text, edges.is_ok() && !has_heading);
    let mut others = [("an adjacency matrix", matrix), ("an adjacency list", list)]
        .into_iter()
        .filter_map(|(format, draft)| Some((format, draft?)));
    let first = match edges {
        Ok(draft) => ("an edge list", draft),
        Err(error) => others.next().ok_or(error.or(Remedy::GiveGraphFormat, "to read it another way"))?,
    };
    let Some(second) = others.find(|(_, draft)| !draft.is_same(&first.1)) else { return Ok(first.1) };
    let [first, second] = [first, second]
        .map(|(format, draft)| format!("{format} of {}", counted(draft.names.len(), "vertex")));
    let doubt = ParseError::doubt(1, format!("this may be {first} or {second}, and the graphs differ"));
    Err(doubt.or(Remedy::GiveGraphFormat, ""))
}
