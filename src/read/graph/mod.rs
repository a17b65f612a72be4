//! Graphs: edge lists as networkx, judges and spreadsheets write them, and DIMACS.
//!
//! [`fields`] cuts a line up, this file says what each line is, and [`numbering`] orders the vertices.

mod fields;
mod numbering;

use fields::Fields;
use numbering::integer;
use rustc_hash::FxHashMap;

use super::source::{RawLine, Source};
use super::text::NOT_UTF8;
use super::text::{decode, folded};
use super::{Parsed, Reader, foreign};
use crate::error::{ParseError, Result};
use crate::limits;
use crate::puzzle::{Graph, Size};
use crate::words::quoted;

/// Comments, a Markdown fence, and Excel's note of its separator.
const IGNORED: [&str; 4] = ["#", "%", "```", "sep="];
/// What pandas and Gephi call the two columns.
const HEADINGS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["src", "dst"]];

impl Reader<'_> {
    /// Reads a graph: an edge list, with or without a first line `N M`, or DIMACS. A line with one name is
    /// a lone vertex. Vertices are in numerical order if all are integers, and otherwise in order of first
    /// appearance. With a [size](Reader::size) of more cells, numbers that no edge names are vertices too.
    ///
    /// ```
    /// let graph = crossflip::Reader::new("0 1 {}\n1 2 {'weight': 4}\n3\n".as_bytes()).graph()?;
    /// assert_eq!(graph.size().columns(), 4);
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is malformed, empty, ambiguous or over a limit.
    pub fn graph(mut self) -> Result<Graph> {
        let cells = self.options.size.filter(|size| size.rows().min(size.columns()) == 1).map(Size::area);
        let graph = foreign::refuse(&mut self.source).and_then(|()| read(&mut self.source, cells));
        Ok(graph.map_err(|error| error.named(&self.name))?)
    }
}

fn read(source: &mut Source, cells: Option<usize>) -> Parsed<Graph> {
    let mut list = EdgeList::default();
    // Leading lines that start with `c` are DIMACS comments if a problem line follows, and edges if not.
    let mut doubtful: Vec<(usize, String)> = Vec::new();
    while let Some(RawLine { number, bytes, .. }) = source.next_line()? {
        let text = decode(bytes);
        let text = folded(&text);
        let text = text.trim();
        let is_comment = text.split_whitespace().next() == Some("c");
        if text.is_empty()
            || IGNORED.iter().any(|start| text.starts_with(start))
            || is_comment && list.declared.is_some()
        {
            continue;
        } else if list.is_empty() && is_comment {
            doubtful.push((number, text.into()));
            continue;
        } else if let Some(counts) = list.is_empty().then(|| problem_line(text)).flatten() {
            (list.declared, list.first_line) = (Some(counts), number);
            doubtful.clear();
        } else {
            doubtful.drain(..).try_for_each(|(number, text)| list.add_line(number, &text))?;
            list.add_line(number, text)?;
        }
        source.mark_useful();
    }
    doubtful.into_iter().try_for_each(|(number, text)| list.add_line(number, &text))?;
    list.into_graph(cells)
}

/// The counts of vertices and edges in `p edge N M`.
fn problem_line(text: &str) -> Option<(usize, usize)> {
    let ["p", _, vertices, edges] = text.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    vertices.parse().ok().zip(edges.parse().ok())
}

fn is_heading(columns: [&str; 2]) -> bool {
    let has = |name: &&str| columns.iter().any(|column| column.eq_ignore_ascii_case(name));
    HEADINGS.iter().any(|names| names.iter().all(has))
}

fn not_an_edge(text: &str) -> String {
    let advice = "write one edge a line, not a list of neighbours or a matrix; give every edge a weight or none; \
                  and part names that hold spaces by a comma";
    format!("{} is not an edge like the others; {advice}", quoted(text))
}

/// The lines so far. Vertices have ids in order of first appearance.
#[derive(Default)]
struct EdgeList {
    ids: FxHashMap<Box<str>, u32>,
    edges: Vec<[u32; 2]>,
    lone: Vec<u32>,
    /// The counts of a DIMACS file.
    declared: Option<(usize, usize)>,
    /// The fields after the two names, which every edge must have as many of.
    extra_fields: Option<usize>,
    /// The columns of a heading. It has said which are the edge, so any others are data.
    columns: Option<usize>,
    /// Whether the heading began with an empty field, as pandas and R write it above the rows' numbers.
    has_index: bool,
    /// The first line's number, the names that it brought, and whether a later line has one of them.
    first_line: usize,
    first_names: usize,
    repeats_first: bool,
    first_has_data: bool,
    /// Whether it is two bare integers, as `N M` is.
    may_have_heading: bool,
}

impl EdgeList {
    fn is_empty(&self) -> bool {
        self.first_line == 0
    }

    fn add_line(&mut self, number: usize, text: &str) -> Parsed<()> {
        self.add(number, text).map_err(|problem| ParseError::new(number, 1, problem))
    }

    fn add(&mut self, number: usize, text: &str) -> Result<(), String> {
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(NOT_UTF8.into());
        } else if self.ids.len() > limits::BUTTONS + 2
            || self.edges.len() + self.lone.len() > limits::EDGES + limits::BUTTONS
        {
            return Err(Graph::over_limit());
        }
        let (index, rest) = text.split_once([',', ';']).unwrap_or((text, text));
        if self.is_empty() && matches!(index, "" | "\"\"") {
            self.has_index =
                matches!(fields::split(rest)?.fields[..], [from, to, ..] if is_heading([from, to]));
        }
        let (Fields { fields, has_data }, is_first) =
            (fields::split(if self.has_index { rest } else { text })?, self.is_empty());
        let may_be_heading =
            is_first && !has_data && fields.len() == 2 && fields.iter().all(|field| integer(field).is_some());
        match (self.declared, &fields[..]) {
            (_, []) | (Some(_), ["n", ..]) => return Ok(()),
            (Some(_), ["e" | "a", from, to, ..] | [from, to]) if integer(from).and(integer(to)).is_some() => {
                self.add_edge(from, to)?
            }
            (Some(_), _) => {
                return Err(format!("expected an edge such as 'e 1 2', but found {}", quoted(text)));
            }
            (None, [from, to, ..])
                if !has_data && is_heading([from, to]) && !self.ids.contains_key(*from) =>
            {
                self.columns = Some(fields.len());
                let advice =
                    "this looks like a heading; start each line above it with '#', or end an edge with '{}'";
                return if is_first { Ok(()) } else { Err(advice.into()) };
            }
            (None, [name, rest @ ..]) if name.ends_with(':') || has_data && rest.is_empty() => {
                return Err(not_an_edge(text));
            }
            (None, ["e", from, to]) if is_first && integer(from).and(integer(to)).is_some() => {
                return Err("this looks like DIMACS, which needs a line 'p edge N M' first".into());
            }
            (None, [name]) => {
                let id = self.id(name)?;
                self.lone.push(id);
            }
            (None, _) if self.columns.is_some_and(|columns| fields.len() > columns) => {
                return Err(format!("{} has more fields than the heading; name each column", quoted(text)));
            }
            (None, [from, to, extra @ ..]) => {
                if !may_be_heading && self.columns.is_none() && !self.is_data([from, to], extra, has_data) {
                    return Err(not_an_edge(text));
                }
                self.add_edge(from, to)?;
            }
        }
        if is_first {
            (self.first_line, self.first_names, self.first_has_data) = (number, self.ids.len(), has_data);
            self.may_have_heading = may_be_heading;
        }
        Ok(())
    }

    /// Further fields are an edge's data only if they cannot be more neighbours, or more of a name.
    fn is_data(&mut self, names: [&str; 2], extra: &[&str], has_data: bool) -> bool {
        let is_data = match extra {
            [] => true,
            _ if has_data => false,
            // In `1 -> 2`, the arrow is no vertex.
            [weight] if weight.parse::<f64>().is_ok() => {
                names[1].contains(char::is_alphanumeric) && names[1] != "to"
            }
            _ => {
                names.iter().all(|name| integer(name).is_some())
                    && extra.iter().any(|field| field.parse::<i64>().is_err())
            }
        };
        is_data && *self.extra_fields.get_or_insert(extra.len()) == extra.len()
    }

    fn add_edge(&mut self, from: &str, to: &str) -> Result<(), String> {
        let edge = [self.id(from)?, self.id(to)?];
        self.edges.push(edge);
        Ok(())
    }

    fn id(&mut self, name: &str) -> Result<u32, String> {
        if let Some(&id) = self.ids.get(name) {
            self.repeats_first |= (id as usize) < self.first_names;
            return Ok(id);
        } else if name.contains(char::is_control) {
            return Err(format!("{} cannot be a vertex's name; write a printable one", quoted(name)));
        }
        let id = self.ids.len() as u32;
        self.ids.insert(name.into(), id);
        Ok(id)
    }
}
