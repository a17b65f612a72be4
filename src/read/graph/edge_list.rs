//! Edge lists: on each line an edge and any data, or a lone vertex.
//!
//! Above the edges may stand a [`heading`] or a line of [`counts`].

use super::draft::Draft;
use super::heading::{self, Columns};
use super::names::{integer, is_number, name};
use super::rows::{Row, Rows, rows};
use super::text::Text;
use super::{adjacency_list, counts, unread};
use crate::read::options::Parsed;
use crate::text::words::quoted;

const ARROWS: [&str; 6] = ["->", "-->", "<-", "=>", "\u{2192}", "to"];
const DROP_ARROWS: &str = "awk '{ print $1, $3 }' FILE > graph.edges";

pub(super) fn read(text: Text<'_>, cells: Option<usize>, is_named: bool) -> Parsed<Draft<'_>> {
    if adjacency_list::has_colons(text) {
        return Err(text.error(text.0, "a vertex and a colon are not an edge"));
    }
    let draft = match heading::find(text)? {
        Some((columns, body)) => table(text, body, columns)?,
        None => {
            let rows = rows(text).map(Row::closed_up);
            let bare = |skipped, count| table(text, rows.clone().skip(skipped).take(count), Columns::FIRST);
            if let Some(draft) = counts::read(text, rows.clone(), cells, is_named, bare)? {
                return Ok(draft);
            }
            bare(0, usize::MAX)?
        }
    };
    // An edge list leaves out lone vertices. A longer board shows that they are there.
    let last = draft.numbers().and_then(|numbers| numbers.into_iter().max());
    let cells = cells.filter(|&cells| cells > draft.names.len() && last >= Some(cells as i64 - 1));
    Ok(match cells.and_then(|cells| draft.run_of(cells)) {
        Some(run) => draft.filled(run),
        None => draft,
    })
}

/// The edges of some rows, unless those could as well be another kind of table.
fn table<'a>(text: Text<'a>, rows: impl Rows<'a>, columns: Columns) -> Parsed<Draft<'a>> {
    let draft = edges(text, rows.clone(), columns)?;
    let Some(first) = rows.clone().next().filter(|row| row.fields.len() > 2) else {
        return Ok(draft);
    };
    if draft.edges.len() > 2 && draft.names.iter().all(|name| matches!(&**name, "0" | "1")) {
        return Err(text.error(first.line, "this looks like an adjacency matrix, but it is not square"));
    }
    let is_indexed = |(row, index): (Row, i64)| row.fields.len() > 2 && integer(row.get(0)) == Some(index);
    let counts_from = |start| rows.clone().zip(start..).all(is_indexed);
    let ends_in_data = |row: Row| integer(row.get(1)).is_some() && integer(row.get(2)).is_none();
    let is_table = first.separator != b' ' && !columns.are_named;
    if is_table && (counts_from(0) || counts_from(1)) && !rows.clone().all(ends_in_data) {
        let edit = "head the two columns of vertices 'source' and 'target'";
        return Err(text.doubt(first.line, "the first column may be vertices or the rows' numbers", edit));
    }
    Ok(draft)
}

fn edges<'a>(text: Text<'a>, rows: impl Rows<'a>, columns: Columns) -> Parsed<Draft<'a>> {
    let (mut draft, mut first_width) = (Draft::new(text), None);
    for row in rows {
        row.check(text)?;
        let [from, to] = columns.ends.map(|column| row.get(column));
        let (at, width) = (row.line, row.fields.len());
        let is_lone = width == columns.ends[0] + 1 && !row.has_dictionary;
        if ARROWS.contains(&to) && width == 3 {
            return Err(unread::directed(text, to, DROP_ARROWS));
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
            draft.declare(from, name(from))?;
        } else {
            let (from, to) = (draft.end(from, name(from))?, draft.end(to, name(to))?);
            draft.edge(at, from, to)?;
        }
    }
    Ok(draft.with_plain_numbers())
}

/// Whether the fields after the first two are data, and cannot be more of a name that has spaces.
fn is_edge(row: &Row) -> bool {
    let (ends, data) = row.fields.split_at(2);
    let are_numbers = |fields: &[&str]| fields.iter().all(|field| is_number(field));
    data.is_empty()
        || !row.has_dictionary
            && (row.separator != b' '
                || are_numbers(ends)
                || are_numbers(data) && (data.len() == 1 || !is_number(ends[1])))
}
