//! Finds the format of a file that nobody has named.
//!
//! A signature settles it. Failing that the formats that have none compete, and all that fit must agree.

use super::adjacency_matrix::Square;
use super::draft::Draft;
use super::text::Text;
use super::{adjacency_list, dimacs, dot, edge_list, graph6, matrix_market, sparse6};
use crate::error::{Cause, ParseError, Remedy};
use crate::puzzle::GraphFormat;
use crate::read::Parsed;
use crate::words::counted;

pub(super) fn by_signature(text: Text) -> Option<GraphFormat> {
    let start = text.0.trim_start();
    Some(match () {
        () if matrix_market::has_signature(text) => GraphFormat::MatrixMarket,
        () if start.starts_with(graph6::HEADER) => GraphFormat::Graph6,
        () if sparse6::has_signature(text) => GraphFormat::Sparse6,
        () if ["<?xml", "<!", "<graphml"].iter().any(|tag| start.starts_with(tag)) => GraphFormat::GraphMl,
        () if dot::has_signature(text) => GraphFormat::Dot,
        () if dimacs::has_signature(text) => GraphFormat::Dimacs,
        () if adjacency_list::has_signature(text) => GraphFormat::AdjacencyList,
        () if Square::find(text).is_some_and(|square| square.is_unmistakable()) => {
            GraphFormat::AdjacencyMatrix
        }
        () => return None,
    })
}

pub(super) fn by_fit(text: Text, cells: Option<usize>) -> Parsed<Draft> {
    // No other format fits lines of one word.
    if graph6::fits(text) {
        return graph6::read(text);
    }
    let (mut readings, mut failure) = (Vec::new(), None);
    match edge_list::read(text, cells) {
        // Any words are a list of lone vertices, so that says nothing of the format.
        Ok(draft) if draft.edges.is_empty() && draft.is_declared && !draft.names.is_empty() => {
            let error = text.error(text.0, "no line holds an edge").edit("write one a line, such as '1 2'");
            failure = Some(error.or(Remedy::GiveGraphFormat, "if these are lone vertices"));
        }
        Ok(draft) => readings.push(("an edge list", draft)),
        Err(error) if error.cause() == Cause::Malformed => failure = Some(error),
        Err(error) => return Err(error),
    }
    if let Some(square) = Square::find(text).filter(Square::is_plausible) {
        readings.push(("an adjacency matrix", square.read(text)?));
    }
    if let Some((draft, is_sure)) = adjacency_list::fit(text) {
        if is_sure || readings.first().is_some_and(|(_, other)| draft.naming() >= other.naming()) {
            readings.push(("an adjacency list", draft));
        } else {
            failure = failure.map(|error| error.or(Remedy::GiveGraphFormat, "if this is an adjacency list"));
        }
    }
    let mut readings = readings.into_iter();
    let Some(first) = readings.next() else { return Err(failure.expect("an edge list is read or fails")) };
    match readings.find(|(_, draft)| !draft.is_same(&first.1)) {
        Some(second) => Err(disagreement([first, second])),
        None => Ok(first.1),
    }
}

fn disagreement(readings: [(&str, Draft); 2]) -> ParseError {
    let [first, second] =
        readings.map(|(format, draft)| format!("{format} of {}", counted(draft.names.len(), "vertex")));
    let error = ParseError::new(1, 1, format!("this may be {first} or {second}, and the graphs differ"));
    error.or(Remedy::GiveGraphFormat, "").due_to(Cause::Ambiguous)
}
