//! Graph formats that crossflip knows and does not read, each with a conversion that keeps lone vertices.

use rustc_hash::FxHashSet;

use super::adjacency_list;
use super::rows::{is_number, rows};
use super::text::Text;
use crate::error::ParseError;
use crate::read::{Parsed, foreign};

struct Unread {
    name: &'static str,
    ending: Option<&'static str>,
    fits: fn(Text) -> bool,
    /// The function of networkx that reads it. LGL has none.
    reader: Option<&'static str>,
}

const FORMATS: [Unread; 5] = [
    Unread { name: "GML", ending: Some("gml"), fits: is_gml, reader: Some("read_gml") },
    Unread { name: "GEXF", ending: Some("gexf"), fits: is_gexf, reader: Some("read_gexf") },
    Unread { name: "Pajek's format", ending: None, fits: is_pajek, reader: Some("read_pajek") },
    Unread { name: "LGL", ending: Some("lgl"), fits: is_lgl, reader: None },
    Unread {
        name: "a multiline adjacency list",
        ending: None,
        fits: is_multiline,
        reader: Some("read_multiline_adjlist"),
    },
];

pub(super) fn refuse(text: Text) -> Parsed<()> {
    FORMATS.iter().find(|format| (format.fits)(text)).map_or(Ok(()), |format| Err(format.refusal()))
}

pub(super) fn refuse_ending(ending: &str) -> Parsed<()> {
    FORMATS.iter().find(|format| format.ending == Some(ending)).map_or(Ok(()), |format| Err(format.refusal()))
}

impl Unread {
    fn refusal(&self) -> ParseError {
        let command = match self.reader {
            // GraphML cannot hold every kind of attribute, so they are left behind.
            Some(reader) => format!(
                "python -c \"import networkx as nx; g = nx.{reader}('FILE'); \
                 nx.write_graphml(type(g)(nx.to_dict_of_lists(g)), 'graph.graphml')\""
            ),
            None => "awk '/^#/ { print v = $2; next } NF { print v, $1 }' FILE > graph.adjlist".into(),
        };
        foreign::unsupported(self.name, &format!("convert it with: {command}"))
    }
}

fn is_gml(text: Text) -> bool {
    let is_preamble = |line: &&str| ["#", "Creator", "Version"].iter().any(|start| line.starts_with(start));
    let mut words = text.lines().skip_while(is_preamble).flat_map(str::split_whitespace);
    matches!((words.next(), words.next()), (Some("graph"), Some("[")) | (Some("graph["), _))
}

fn is_gexf(text: Text) -> bool {
    let root = text.0.split('<').skip(1).find(|tag| !tag.starts_with(['?', '!']));
    text.0.trim_start().starts_with('<') && root.is_some_and(|tag| tag.starts_with("gexf"))
}

fn is_pajek(text: Text) -> bool {
    let first = text.lines().find(|line| !line.starts_with(['%', '#'])).unwrap_or_default();
    let keyword = first.split_whitespace().next().unwrap_or_default();
    ["*vertices", "*network", "*edges", "*arcs"].iter().any(|known| known.eq_ignore_ascii_case(keyword))
}

/// A line `# vertex`, and then a neighbour a line, perhaps with a weight. Weighted lines also look like
/// edges under comments, so then some comment must be a number or name one of the neighbours.
fn is_lgl(text: Text) -> bool {
    let (mut heads, mut neighbours, mut has_weights) = (FxHashSet::default(), Vec::new(), false);
    for line in text.lines() {
        let mut words = line.split_whitespace();
        match (words.next(), words.next(), words.next()) {
            (Some("#"), Some(head), None) => _ = heads.insert(head),
            (Some(name), weight, None) if !heads.is_empty() && weight.is_none_or(is_number) => {
                neighbours.push(name);
                has_weights |= weight.is_some();
            }
            _ => return false,
        }
    }
    let are_vertices = heads.len() > 1 && heads.iter().all(|head| is_number(head))
        || heads.len() > 1 && neighbours.iter().any(|name| heads.contains(name));
    !neighbours.is_empty() && (!has_weights || are_vertices)
}

/// networkx's line of a vertex and its degree, and then a line for each neighbour with a dictionary.
fn is_multiline(text: Text) -> bool {
    let mut degrees = rows(text).take_while(|row| !row.has_dictionary).map(|row| row.fields.last().copied());
    match degrees.position(|degree| degree != Some("0")) {
        Some(index) => rows(text)
            .skip(index)
            .take(2)
            .map(|row| (row.fields.len(), row.has_dictionary))
            .eq([(2, false), (1, true)]),
        None => {
            adjacency_list::has_signature(text)
                && rows(text).next().is_some()
                && rows(text).all(|row| row.fields.len() == 2)
        }
    }
}
