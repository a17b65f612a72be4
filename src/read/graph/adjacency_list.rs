//! Adjacency lists: on each line a vertex, perhaps a colon, and its neighbours.
//!
//! An edge may be listed at either of its ends or at both.

use super::draft::Draft;
use super::names::{integer, name};
use super::rows::{Row, rows};
use super::text::Text;
use crate::read::options::Parsed;
use crate::text::words::quoted;

/// networkx starts with three comments: the command, the time and the graph's name.
pub(super) fn has_signature(text: Text) -> bool {
    text.0.starts_with('#') && text.lines().nth(1).is_some_and(|line| line.starts_with("# GMT "))
}

/// Whether there are lines, and each has a colon after its vertex.
pub(super) fn has_colons(text: Text) -> bool {
    rows(text).next().is_some() && rows(text).all(|row| colon(&row).is_some())
}

pub(super) fn read(text: Text<'_>) -> Parsed<Draft<'_>> {
    let mut draft = Draft::new(text);
    for (row, id) in rows(text).zip(0..) {
        row.check(text)?;
        if row.has_dictionary {
            return Err(text.error(row.line, "an adjacency list holds only names, and no dictionary"));
        }
        let (head, _) = split(row);
        if draft.declare(head, name(head))? != id {
            let edit = "give each vertex one line, and put a name that holds spaces in double quotes";
            return Err(text.error(head, format!("{} starts a second line", quoted(head))).edit(edit));
        }
    }
    for (row, from) in rows(text).zip(0..) {
        for neighbour in split(row).1.filled() {
            let to = draft.end(neighbour, name(neighbour))?;
            draft.edge(neighbour, from, to)?;
        }
    }
    // networkx gives each vertex a line, and lists an undirected edge on the first of its two.
    if has_signature(text) && !(draft.is_declared && draft.edges.iter().all(|(from, to)| from <= to)) {
        let problem = "this list from networkx is directed or multiline, or has names that hold spaces";
        return Err(text.error(text.0, problem).edit("save the undirected graph with write_graphml"));
    }
    Ok(draft.with_plain_numbers())
}

/// The graph, if a file of no known format fits.
///
/// Almost any text can be read as such a list, so it must have colons or a line for every vertex. To cast
/// doubt on a `rival` reading it needs only regular names.
pub(super) fn fit(text: Text<'_>, has_rival: bool) -> Option<Draft<'_>> {
    let has_colons = has_colons(text);
    if !has_colons && rows(text).all(|row| row.fields.len() == 2) {
        return None;
    }
    let mut draft = read(text).ok().filter(|draft| !draft.edges.is_empty())?;
    draft.edges.sort_unstable();
    let repeats = draft.edges.windows(2).any(|pair| pair[0] == pair[1]);
    let is_count = |row: Row| integer(row.line) == Some(draft.names.len() as i64 - 1);
    let is_whole = draft.is_declared && !rows(text).next().is_some_and(is_count);
    let is_rival =
        || rows(text).any(|row| row.fields.len() > 2) && draft.edges.iter().all(|(from, to)| from != to);
    let fits = is_whole || draft.has_regular_names() && (has_colons || has_rival && is_rival());
    (fits && !repeats).then_some(draft)
}

/// What stands before and after a colon that ends a name.
fn colon<'a>(row: &Row<'a>) -> Option<(&'a str, &'a str)> {
    let (head, rest) = row.line.split_once(':')?;
    let is_outside = !head.contains(['#', '{']) && head.matches('"').count() % 2 == 0;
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
