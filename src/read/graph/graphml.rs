//! GraphML: the `node` and `edge` elements of one undirected `graph`. A vertex's name is its `id`.

use roxmltree::{Document, Node, ParsingOptions};

use super::draft::{Builder, Draft};
use super::text::Text;
use crate::error::ParseError;
use crate::read::Parsed;
use crate::words::quoted;

pub(super) fn read(text: Text) -> Parsed<Draft> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.0, options).map_err(|error| {
        let (place, problem) = (error.pos(), error.to_string().replace(char::is_control, " "));
        ParseError::new(
            place.row as usize,
            place.col as usize,
            format!("this is not well-formed XML: {problem}"),
        )
    })?;
    let at = |element: Node| &text.0[element.range().start..];
    let root = document.root_element();
    let Some(top) = children(root, "graph").next().filter(|_| root.has_tag_name("graphml")) else {
        return Err(text.error(at(root), "GraphML needs a 'graph' element inside 'graphml'"));
    };
    let nested = top.children().flat_map(|element| children(element, "graph"));
    if let Some(second) = children(root, "graph").skip(1).chain(nested).next() {
        return Err(text.second_graph(at(second)));
    } else if let Some(hyperedge) = children(top, "hyperedge").next() {
        return Err(text.error(at(hyperedge), "a hyperedge is not an edge").edit("write a wiring"));
    }

    let mut graph = Builder::new(text);
    let required = |element, key: &str| {
        let missing = || text.error(at(element), format!("this element needs the attribute '{key}'"));
        Node::attribute(&element, key).ok_or_else(missing)
    };
    for (id, node) in (0..).zip(children(top, "node")) {
        let name = required(node, "id")?;
        if graph.declare(at(node), name)? != id {
            return Err(text.error(at(node), format!("two nodes have the id {}", quoted(name))));
        }
    }
    let (count, is_directed) = (graph.len(), top.attribute("edgedefault") == Some("directed"));
    for edge in children(top, "edge") {
        if edge.attribute("directed").map_or(is_directed, |value| matches!(value, "true" | "1")) {
            return Err(text.directed(at(edge), "this edge has a direction"));
        }
        let mut end = |key| match (graph.vertex(at(edge), required(edge, key)?)?, graph.len()) {
            (id, known) if known == count => Ok(id),
            _ => Err(text.error(at(edge), format!("no node has the id that is this edge's {key}"))),
        };
        let (from, to) = (end("source")?, end("target")?);
        graph.edge(at(edge), from, to)?;
    }
    Ok(graph.finish())
}

fn children<'a, 'input>(parent: Node<'a, 'input>, tag: &str) -> impl Iterator<Item = Node<'a, 'input>> {
    parent.children().filter(move |child| child.has_tag_name(tag))
}
