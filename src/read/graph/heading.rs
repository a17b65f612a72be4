//! The heading of an edge list, which says where the two ends of an edge are. Lines above it are a title.
//!
//! A row is a heading if it calls two columns by a usual pair of names, or if it has words where every row
//! below has numbers. A first line that only may be a heading or a title is refused.

use rustc_hash::FxHashSet;

use super::names::{is_number, normalized};
use super::rows::{Row, Rows, rows};
use super::text::Text;
use crate::limits;
use crate::read::options::Parsed;
use crate::text::words::quoted;

/// What the two columns are called, and what may stand beside that, as in `FromNodeId` or `node_1`.
const PAIRS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["src", "dst"]];
const NUMBERED_PAIRS: [[&str; 2]; 2] = [["1", "2"], ["a", "b"]];
const FILLERS: [&str; 7] = ["node", "vertex", "name", "id", "_", ".", " "];
/// Columns after the first two that are searched for numbers. Each costs a pass over the file.
const DATA_COLUMNS: usize = 16;

const EDIT: &str = "start a title with '#', and put the heading 'source,target' above the edges";

#[derive(Clone, Copy)]
pub(super) struct Columns {
    pub ends: [usize; 2],
    /// How many the heading has, if there is one.
    pub count: Option<usize>,
    /// Whether it says which are the ends.
    pub are_named: bool,
}

impl Columns {
    pub const FIRST: Self = Self { ends: [0, 1], count: None, are_named: false };
}

/// The columns and the rows below the heading, if there is one.
pub(super) fn find(text: Text<'_>) -> Parsed<Option<(Columns, impl Rows<'_>)>> {
    let (mut below, mut above) = (rows(text), Vec::<Row>::new());
    while let Some(row) = below.next().filter(|row| !row.has_dictionary && above.len() < limits::TITLE_LINES)
    {
        let Some(columns) = columns(&row, below.clone(), above.is_empty()) else {
            above.push(row);
            continue;
        };
        let ends = columns.ends.map(|column| row.get(column));
        let is_vertex = !is_number(ends[0]) && recurs(&ends, below.clone());
        if recurs(&ends, above.iter().cloned()) || is_vertex && !columns.are_named {
            break;
        }
        let shape = |row: &Row| (row.separator, row.fields.len());
        let Some(doubtful) =
            above.iter().find(|title| shape(title) == shape(&row)).or(is_vertex.then_some(&row))
        else {
            return Ok(Some((columns, below)));
        };
        let problem = format!("{} may be a heading or an edge", quoted(doubtful.line));
        let edit = "start it with '#' if it is no edge, or else end the first edge with '{}'";
        return Err(text.doubt(doubtful.line, problem, edit));
    }
    match rows(text).next().map(Row::closed_up) {
        Some(first) if stands_apart(&first, rows(text).skip(1).map(Row::closed_up)) => {
            Err(text.doubt(first.line, format!("{} may be a heading or data", quoted(first.line)), EDIT))
        }
        _ => Ok(None),
    }
}

/// The columns, if this row is a heading.
fn columns<'a>(row: &Row<'a>, below: impl Rows<'a>, is_first: bool) -> Option<Columns> {
    let count = Some(row.fields.len());
    if let Some(ends) = named_ends(row, below.clone()) {
        return Some(Columns { ends, count, are_named: true });
    }
    let mut filled = (0..row.fields.len()).filter(|&column| !row.get(column).is_empty());
    let (ends, next) = ([filled.next()?, filled.next()?], below.clone().next()?);
    let has_numbers = |column: usize| is_number(next.get(column)) && holds(below.clone(), column, is_number);
    // pandas and R leave the corner empty above the rows' numbers, and pandas numbers columns that have no names.
    let has_index = ends == [1, 2] && !next.get(0).is_empty() && next.fields.len() >= row.fields.len();
    let is_numbered = || row.filled().zip(0..).all(|(field, index)| field.parse() == Ok(index));
    let has_words = |column: usize| holds(below.clone(), column, |field| !is_number(field));
    let is_heading = if row.filled().any(is_number) {
        is_first && is_numbered() && (has_index || row.separator != b' ' && ends.into_iter().all(has_words))
    } else {
        has_index || ends.into_iter().all(has_numbers) || filled.take(DATA_COLUMNS).any(has_numbers)
    };
    is_heading.then_some(Columns { ends, count, are_named: has_index })
}

fn named_ends<'a>(row: &Row<'a>, below: impl Rows<'a>) -> Option<[usize; 2]> {
    let core = |field: &str| FILLERS.iter().fold(field.to_lowercase(), |rest, word| rest.replace(word, ""));
    let cores: Vec<String> = row.fields.iter().map(|field| core(field)).collect();
    let place = |word: &str| (0..cores.len()).find(|&column| cores[column] == word);
    let places = |[from, to]: [&str; 2]| Some([place(from)?, place(to)?]);
    // `node1` is a vertex if `node3` is one.
    let are_labels = |ends: &[usize; 2]| {
        let stem = row.get(ends[0]).trim_end_matches(['1', 'a', 'A']);
        ends.iter().all(|&column| row.get(column).len() > 2)
            && !row.filled().any(is_number)
            && !below.clone().any(|row| row.filled().any(|field| field.starts_with(stem)))
    };
    let ends = PAIRS.into_iter().find_map(places);
    let ends = ends.or_else(|| NUMBERED_PAIRS.into_iter().filter_map(places).find(are_labels))?;
    Some([ends[0].min(ends[1]), ends[0].max(ends[1])])
}

/// Whether the first row is so unlike those below that it may be no part of the graph.
fn stands_apart<'a>(first: &Row<'a>, below: impl Rows<'a>) -> bool {
    let Some(next) = below.clone().next().filter(|_| !first.has_dictionary) else { return false };
    let ends = &first.fields[..first.fields.len().min(2)];
    if ends.iter().all(|end| is_number(end)) {
        return (0..2).all(|column| holds(below.clone(), column, |field| !is_number(field)));
    }
    let is_stray = |(column, &end): (usize, &&str)| {
        !is_number(end)
            && is_number(next.get(column))
            && holds(below.clone(), column, is_number)
            && !recurs(&[end], below.clone())
    };
    // A table has a heading more often than it starts with an edge that touches no other.
    let may_head_table = next.separator != b' ' && !first.filled().any(is_number);
    ends.iter().enumerate().any(is_stray) || may_head_table && !recurs(&first.fields, below.clone())
}

/// Whether a test holds of every filled field of a column.
fn holds<'a>(rows: impl Rows<'a>, column: usize, test: impl Fn(&str) -> bool) -> bool {
    rows.map(|row| row.get(column)).all(|field| field.is_empty() || test(field))
}

fn recurs<'a>(names: &[&str], mut rows: impl Iterator<Item = Row<'a>>) -> bool {
    let names: FxHashSet<_> = names.iter().map(|&name| normalized(name.into())).collect();
    rows.any(|row| row.filled().any(|field| names.contains(&normalized(field.into()))))
}
