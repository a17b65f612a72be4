//! The line that a judge puts above numbered edges: `N M`, which counts the vertices and the edges, or `N`.
//!
//! The list may then close with `0 0` or `0`. Without these counts the same line is an edge or a lone vertex.
//! An edge can pass for counts by chance, so the line is in doubt wherever a library may have written the file.

use super::draft::Draft;
use super::names::integer;
use super::rows::{Row, Rows};
use super::text::Text;
use crate::read::options::Parsed;

/// The graph, if the first row counts it. `edges` reads a number of rows, after skipping some.
/// `is_named` says that the file was called an edge list, by its ending or by the caller.
pub(super) fn read<'a>(
    text: Text<'a>,
    mut rows: impl Rows<'a>,
    cells: Option<usize>,
    is_named: bool,
    edges: impl Fn(usize, usize) -> Parsed<Draft<'a>>,
) -> Parsed<Option<Draft<'a>>> {
    let Some(first) = rows.next() else { return Ok(None) };
    let (count, promised) = match counts(&first).as_deref() {
        Some(&[count]) if count > 0 => (count, None),
        Some(&[count, promised]) if count > 0 => (count, Some(promised)),
        _ => return Ok(None),
    };
    let is_within = |name: &str| integer(name).is_some_and(|number| (0..=count as i64).contains(&number));
    let (mut length, mut found, mut last) = (0, 0, None);
    for row in rows {
        if !row.filled().take(2).all(is_within) {
            return Ok(None);
        }
        length += 1;
        found += usize::from(row.fields.len() > 1);
        last = Some(row);
    }
    let closing = last.as_ref().and_then(counts);
    let is_closed = match promised {
        Some(promised) => closing == Some(vec![0, 0]) && found == promised + 1,
        None => closing == Some(vec![0]),
    };
    let body = edges(1, length - usize::from(is_closed))?;
    let Some(run) = body.run_of(count) else { return Ok(None) };
    let (named, found) = (body.names.len(), body.edges.len());
    let uncounted = || edges(0, usize::MAX).map(|draft| draft.names.len());
    // As an edge, the line would stand apart from numbers that otherwise have no gap.
    let stands_apart = |promised: usize| count.max(promised) > named + 1 && body.has_regular_names();
    let could_be_an_edge = |whole: Draft<'a>| {
        (is_named || are_listed_by_vertex(&whole))
            && whole.has_regular_names()
            && cells.is_none_or(|cells| cells == whole.names.len())
            && !whole.is_same(&body)
    };
    let is_counted = match promised {
        _ if cells.is_some_and(|cells| cells != count && uncounted() == Ok(cells)) => false,
        Some(promised) if promised == found => {
            if !is_closed && promised <= count + 1 && edges(0, usize::MAX).is_ok_and(could_be_an_edge) {
                let problem = format!("'{count} {promised}' may count the vertices and edges, or be an edge");
                let edit =
                    "close the list with '0 0' if it counts, or end the line with '{}' if it is an edge";
                return Err(text.doubt(first.line, problem, edit));
            }
            true
        }
        _ if found == 0 => false,
        Some(promised) if promised > found && stands_apart(promised) => {
            let problem = format!("this looks like the counts of vertices and edges, but {found} follow");
            let edit = "correct them, or end the line with '{}' if it is an edge";
            return Err(text.doubt(first.line, problem, edit));
        }
        Some(_) => false,
        // A vertex that an edge names is not a lone one.
        None if cells.is_some() || named == count && run.start == 1 || uncounted()? == count => true,
        None => {
            let problem = format!("'{count}' may be the count of vertices or a lone vertex");
            let edit = format!("write '{count} {found}', or move it to the end");
            return Err(text.doubt(first.line, problem, edit));
        }
    };
    Ok(is_counted.then(|| body.filled(run)))
}

/// Whether three or more edges run on from the first as networkx lists them: a vertex's together, and none of them later.
fn are_listed_by_vertex(graph: &Draft) -> bool {
    let mut is_done = vec![false; graph.names.len()];
    matches!(graph.edges[..], [_, (0 | 1, _), _, ..])
        && graph.edges.chunk_by(|one, other| one.0 == other.0).all(|run| {
            let is_fresh = run.iter().all(|&(from, to)| !is_done[from as usize] && !is_done[to as usize]);
            is_done[run[0].0 as usize] = true;
            is_fresh
        })
}

fn counts(row: &Row) -> Option<Vec<usize>> {
    let count = |field: &&str| usize::try_from(integer(field)?).ok();
    row.fields.iter().map(count).collect::<Option<_>>().filter(|_| !row.has_dictionary)
}
