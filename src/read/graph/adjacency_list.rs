//! Adjacency lists: on each line a vertex, perhaps a colon, and its neighbours.
//!
//! An edge may be listed at either of its ends or at both.

use rustc_hash::FxHashSet;

use super::draft::{Builder, Draft, Naming, integer};
use super::rows::{Row, name, rows};
use super::text::Text;
use crate::read::Parsed;

/// networkx starts with three comments: the command, the time and the graph's name.
pub(super) fn has_signature(text: Text) -> bool {
    text.0.starts_with('#') && text.lines().nth(1).is_some_and(|line| line.starts_with("# GMT "))
}

/// Whether there are lines, and each has a colon after its vertex.
pub(super) fn has_colons(text: Text) -> bool {
    rows(text).next().is_some() && rows(text).all(|row| colon(&row).is_some())
}

pub(super) fn read(text: Text) -> Parsed<Draft> {
    let (draft, lines) = list(text)?;
    if has_signature(text) && !(draft.is_declared && draft.names.len() == lines) {
        let problem = "networkx gives each vertex one line, so these names must hold spaces";
        return Err(text.error(text.0, problem).edit("save the graph with write_graphml"));
    }
    Ok(draft)
}

/// The graph, if a file of no known format fits, and whether it is surely such a list.
///
/// Almost any text can be read as one. It fits only if no vertex has two lines, and no line has a neighbour
/// twice. It is sure only if it has colons, or a line for every vertex.
pub(super) fn fit(text: Text) -> Option<(Draft, bool)> {
    let has_colons = has_colons(text);
    let (narrowest, widest) = rows(text)
        .map(|row| row.fields.len())
        .fold((usize::MAX, 0), |(least, most), width| (least.min(width), most.max(width)));
    // Pairs alone are an edge list.
    if !has_colons && widest < 3 && narrowest > 1 {
        return None;
    }
    let (draft, lines) = list(text).ok()?;
    let mut edges = draft.edges.clone();
    edges.sort_unstable();
    let repeats = edges.windows(2).any(|pair| pair[0] == pair[1]);
    let heads: FxHashSet<&str> = rows(text).map(|row| split(row).0).collect();
    if heads.len() < lines || repeats || edges.is_empty() && !has_colons {
        return None;
    }
    let first = rows(text).next()?;
    let may_be_counted = first.fields.len() == 1 && integer(first.get(0)) == Some(lines as i64 - 1);
    let is_whole = draft.is_declared && !may_be_counted;
    let is_marked = has_colons && !heads.iter().any(|head| head.contains(' '));
    let is_sure = (is_whole || is_marked) && draft.naming() != Naming::Mixed;
    (is_sure || widest > 2 && edges.iter().all(|(from, to)| from != to)).then_some((draft, is_sure))
}

/// The graph, and the number of its lines.
fn list(text: Text) -> Parsed<(Draft, usize)> {
    let (mut graph, mut heads) = (Builder::new(text), Vec::new());
    for row in rows(text) {
        row.check(text)?;
        if row.has_dictionary {
            return Err(text.error(row.line, "an adjacency list holds only names, and no dictionary"));
        }
        let (head, _) = split(row);
        heads.push(graph.declare(head, name(head))?);
    }
    for (row, &from) in rows(text).zip(&heads) {
        for neighbour in split(row).1.filled() {
            let to = graph.vertex(neighbour, name(neighbour))?;
            graph.edge(neighbour, from, to)?;
        }
    }
    Ok((graph.finish().with_plain_numbers(), heads.len()))
}

/// What stands before and after a colon that ends a name.
fn colon<'a>(row: &Row<'a>) -> Option<(&'a str, &'a str)> {
    let (head, rest) = row.line.split_once(':')?;
    let is_outside = !head.contains('#') && head.matches('"').count() % 2 == 0;
    (is_outside && (rest.is_empty() || rest.starts_with([' ', '\t']))).then_some((head, rest))
}

/// A line's vertex and its neighbours, which may be in a Python list.
fn split(mut row: Row<'_>) -> (&str, Row<'_>) {
    if let Some((head, rest)) = colon(&row) {
        let listed = rest.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        return (head.trim().trim_matches('"'), Row::new(listed.unwrap_or(rest)));
    }
    row = row.closed_up();
    let head = row.get(0);
    row.fields.drain(..row.fields.len().min(1));
    (head, row)
}
