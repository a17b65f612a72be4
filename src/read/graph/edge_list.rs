//! Edge lists: on each line an edge and any data, or a lone vertex.
//!
//! Above the edges may stand a [`heading`] or a line of [`counts`].

use super::draft::{Builder, Draft, integer};
use super::heading::{self, Columns};
use super::rows::{Row, Rows, is_number, name, rows};
use super::text::Text;
use super::{adjacency_list, counts};
use crate::read::Parsed;
use crate::words::quoted;

const ARROWS: [&str; 6] = ["->", "-->", "<-", "=>", "\u{2192}", "to"];

pub(super) fn read(text: Text, cells: Option<usize>) -> Parsed<Draft> {
    if adjacency_list::has_colons(text) {
        return Err(text.error(text.0, "a vertex and a colon are not an edge"));
    }
    let draft = match heading::find(text)? {
        Some((columns, body)) => table(text, body, columns)?,
        None => {
            let rows = rows(text).map(Row::closed_up);
            let bare = |skipped, count| table(text, rows.clone().skip(skipped).take(count), Columns::FIRST);
            if let Some(draft) = counts::read(text, rows.clone(), cells, bare)? {
                return Ok(draft);
            }
            bare(0, usize::MAX)?
        }
    };
    // An edge list leaves out lone vertices. A longer board shows that they are there.
    let reaches = |run: &std::ops::Range<i64>| {
        draft.numbers().into_iter().flatten().max() >= Some(run.end - run.start - 1)
    };
    let run = cells.filter(|&cells| cells > draft.names.len()).and_then(|cells| draft.run_of(cells));
    Ok(match run.filter(reaches) {
        Some(run) => draft.filled(run),
        None => draft,
    })
}

/// The edges of some rows, unless those could as well be another kind of table.
fn table<'a>(text: Text<'a>, rows: impl Rows<'a>, columns: Columns) -> Parsed<Draft> {
    let draft = edges(text, rows.clone(), columns)?;
    let Some(first) = rows.clone().next().filter(|row| row.fields.len() > 2 && !columns.are_named) else {
        return Ok(draft);
    };
    if draft.edges.len() > 2 && draft.names.iter().all(|name| matches!(&**name, "0" | "1")) {
        return Err(text.error(first.line, "this looks like an adjacency matrix, but it is not square"));
    }
    let counts_from =
        |start| rows.clone().zip(start..).all(|(row, index)| integer(row.get(0)) == Some(index));
    if first.separator != b' '
        && (counts_from(0) || counts_from(1))
        && edges(text, rows, Columns { ends: [1, 2], ..columns })
            .is_ok_and(|other| other.naming() >= draft.naming())
    {
        let edit = "head the two columns of vertices 'source' and 'target'";
        return Err(text.doubt(first.line, "the first column may be vertices or the rows' numbers", edit));
    }
    Ok(draft)
}

fn edges<'a>(text: Text<'a>, rows: impl Rows<'a>, columns: Columns) -> Parsed<Draft> {
    let (mut graph, mut first_width) = (Builder::new(text), None);
    for row in rows {
        row.check(text)?;
        let [from, to] = columns.ends.map(|column| row.get(column));
        let (at, width) = (row.line, row.fields.len());
        let is_lone = width == columns.ends[0] + 1 && !row.has_dictionary;
        if ARROWS.contains(&to) && width == 3 {
            return Err(text.directed(to, &format!("its edges have {}", quoted(to))));
        } else if columns.count.is_some_and(|count| width > count) {
            let problem = format!("{} has more fields than the heading", quoted(at));
            return Err(text.error(at, problem).edit("name each column"));
        } else if width > 1 && !is_lone && (from.is_empty() || to.is_empty()) {
            let edit = "fill it in, or remove the fields after it";
            return Err(text.error(at, "a vertex's field is empty").edit(edit));
        } else if from.ends_with(':')
            || !is_lone && to.is_empty()
            || !is_lone
                && columns.count.is_none()
                && !(is_edge(&row) && *first_width.get_or_insert(width) == width)
        {
            let edit = "give every edge the same columns, and part names that hold spaces by a comma";
            return Err(text.error(at, format!("{} is not an edge like the others", quoted(at))).edit(edit));
        } else if is_lone {
            graph.declare(from, name(from))?;
        } else {
            let (from, to) = (graph.vertex(from, name(from))?, graph.vertex(to, name(to))?);
            graph.edge(at, from, to)?;
        }
    }
    Ok(graph.finish().with_plain_numbers())
}

/// Whether the fields after the first two are data, and cannot be more of a name that has spaces.
fn is_edge(row: &Row) -> bool {
    let (ends, data) = row.fields.split_at(2);
    let are_numbers = |fields: &[&str]| fields.iter().all(|field| is_number(field));
    data.is_empty()
        || !row.has_dictionary
            && (row.separator != b' ' || are_numbers(ends) || are_numbers(data) && !is_number(ends[1]))
}
