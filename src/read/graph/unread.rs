//! What crossflip knows and does not read. Each refusal gives a command that keeps lone vertices.

use rustc_hash::FxHashSet;

use super::names::is_number;
use super::text::Text;
use crate::error::{Cause, ParseError};
use crate::read::foreign;
use crate::read::options::Parsed;

/// A format's name, which is also its ending; its signature; and the Python that loads it.
type Unread = (&'static str, fn(Text) -> bool, &'static str);

const FORMATS: [Unread; 4] = [
    ("GML", is_gml, "g = nx.read_gml('FILE', label='id')"),
    ("GEXF", is_gexf, "g = nx.read_gexf('FILE')"),
    (
        "Pajek",
        is_pajek,
        "import igraph; g = igraph.read('FILE', 'pajek').to_networkx(vertex_attr_hashable='name')",
    ),
    (
        "LGL",
        is_lgl,
        "import igraph; g = igraph.read('FILE', 'lgl', directed=False).to_networkx(vertex_attr_hashable='name')",
    ),
];

pub(super) fn refuse(text: Text) -> Parsed<()> {
    FORMATS.iter().find(|(_, has_signature, _)| has_signature(text)).map_or(Ok(()), refusal)
}

pub(super) fn refuse_ending(ending: &str) -> Parsed<()> {
    FORMATS.iter().find(|(name, ..)| name.eq_ignore_ascii_case(ending)).map_or(Ok(()), refusal)
}

fn refusal((name, _, load): &Unread) -> Parsed<()> {
    // GraphML cannot hold every kind of attribute, so they are left behind.
    let save = "nx.write_graphml(type(g)(nx.to_dict_of_lists(g)), 'graph.graphml')";
    let advice = format!("convert it with: python -c \"import networkx as nx; {load}; {save}\"");
    Err(foreign::unsupported(&format!("a {name} file"), &advice))
}

pub(super) fn directed(text: Text, at: &str, command: &str) -> ParseError {
    let edit = format!("write what each press toggles as a wiring, or drop the directions with: {command}");
    text.error(at, "this is a directed graph").edit(edit).due_to(Cause::UnsupportedFormat)
}

pub(super) fn several(text: Text, at: &str, command: &str) -> ParseError {
    let edit = format!("give each a file of its own with: {command}");
    text.error(at, "this file holds several graphs").edit(edit).due_to(Cause::UnsupportedFormat)
}

fn is_gml(text: Text) -> bool {
    let is_preamble = |line: &&str| ["#", "Creator", "Version"].iter().any(|start| line.starts_with(start));
    let mut words = text.lines().skip_while(is_preamble).flat_map(str::split_whitespace);
    matches!((words.next(), words.next()), (Some("graph"), Some("[")) | (Some("graph["), _))
}

fn is_gexf(text: Text) -> bool {
    text.0.trim_start().starts_with('<') && text.0.contains("<gexf")
}

fn is_pajek(text: Text) -> bool {
    let first = text.lines().find(|line| !line.starts_with(['%', '#'])).unwrap_or_default();
    let keyword = first.split_whitespace().next().unwrap_or_default();
    ["*vertices", "*network", "*edges", "*arcs"].iter().any(|known| known.eq_ignore_ascii_case(keyword))
}

/// A line `# vertex`, and then a neighbour a line, perhaps with a weight. Weighted lines also look like
/// edges under comments, so then the comments must be numbers, or one must name a neighbour.
fn is_lgl(text: Text) -> bool {
    let mut heads = FxHashSet::default();
    let mut neighbours = Vec::new();
    let mut has_weights = false;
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
    let are_vertices = heads.len() > 1
        && (heads.iter().all(|head| is_number(head)) || neighbours.iter().any(|name| heads.contains(name)));
    // A comment above a table with commas has one word on each line too.
    !neighbours.is_empty() && !text.0.contains([',', ';', '|']) && (!has_weights || are_vertices)
}
