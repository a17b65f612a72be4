//! GraphML: the `node` and `edge` elements of one undirected `graph`. A vertex's name is its `id`.

use roxmltree::{Document, Node, ParsingOptions};

use super::draft::Draft;
use super::text::Text;
use super::{names, unread};
use crate::error::ParseError;
use crate::read::options::Parsed;

const UNDIRECT: &str = "python -c \"import networkx as nx; \
                        nx.write_graphml(nx.Graph(nx.read_graphml('FILE')), 'graph.graphml')\"";
const SPLIT: &str = "python -c \"import networkx as nx; \
                     [nx.write_graphml(g, f'graph{n}.graphml') for n, g in enumerate(nx.GraphMLReader()('FILE'))]\"";

pub(super) fn has_signature(text: Text) -> bool {
    ["<?xml", "<!", "<graphml"].iter().any(|tag| text.0.trim_start().starts_with(tag))
}

pub(super) fn read(text: Text<'_>) -> Parsed<Draft<'_>> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.0, options).map_err(|error| {
        let problem = format!("this is not well-formed XML: {error}").replace(char::is_control, " ");
        ParseError::new(error.pos().row as usize, error.pos().col as usize, problem)
    })?;
    let at = |element: Node| &text.0[element.range().start..];
    let root = document.root_element();
    let Some(top) = children(root, "graph").next().filter(|_| root.has_tag_name("graphml")) else {
        return Err(text.error(at(root), "GraphML needs a 'graph' element inside 'graphml'"));
    };
    let nested = top.children().flat_map(|element| children(element, "graph"));
    if let Some(second) = children(root, "graph").nth(1) {
        return Err(unread::several(text, at(second), SPLIT));
    } else if let Some(other) = children(top, "hyperedge").chain(nested).next() {
        let error = text.error(at(other), "hyperedges and nested graphs are not read");
        return Err(error.edit("write a wiring"));
    }

    let mut draft = Draft::new(text);
    let keys: Vec<Node> = children(root, "key").collect();
    let required = |element, key: &str| {
        let missing = || text.error(at(element), format!("this element needs the attribute '{key}'"));
        Node::attribute(&element, key).map(str::to_owned).ok_or_else(missing)
    };
    for (id, node) in (0..).zip(children(top, "node")) {
        if draft.declare(at(node), required(node, "id")?)? != id {
            return Err(text.error(at(node), "two nodes have this id"));
        }
        draft.places.extend(place(&keys, node).map(|place| (id, place)));
    }
    let is_directed = top.attribute("edgedefault") == Some("directed");
    for edge in children(top, "edge") {
        let from = draft.end(at(edge), required(edge, "source")?)?;
        let to = draft.end(at(edge), required(edge, "target")?)?;
        if edge.attribute("directed").map_or(is_directed, |value| matches!(value, "true" | "1")) {
            return Err(unread::directed(text, at(edge), UNDIRECT));
        } else if !draft.is_declared {
            return Err(text.error(at(edge), "no node has the id that this edge names"));
        }
        draft.edge(at(edge), from, to)?;
    }
    Ok(draft)
}

/// From the data named `x` and `y`, or `pos`, or else from yEd's box, whose y goes down.
fn place(keys: &[Node], node: Node) -> Option<[f64; 2]> {
    let data = |name: &str| {
        let is_named =
            |id| keys.iter().any(|key| key.attribute("id") == id && key.attribute("attr.name") == Some(name));
        children(node, "data").find(|data| is_named(data.attribute("key")))?.text()
    };
    let number = |text: Option<&str>| text?.trim().parse::<f64>().ok();
    let boxed = || {
        let geometry = node.descendants().find(|element| element.has_tag_name("Geometry"))?;
        let middle = |start, side| {
            Some(number(geometry.attribute(start))? + number(geometry.attribute(side)).unwrap_or(0.0) / 2.0)
        };
        Some([middle("x", "width")?, -middle("y", "height")?])
    };
    let by_axes = || Some([number(data("x"))?, number(data("y"))?]);
    by_axes().or_else(|| names::place(data("pos")?)).or_else(boxed)
}

fn children<'a, 'input>(parent: Node<'a, 'input>, tag: &str) -> impl Iterator<Item = Node<'a, 'input>> {
    parent.children().filter(move |child| child.has_tag_name(tag))
}
