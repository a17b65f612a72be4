//! The formats that have a signature, those that are refused by name, and damaged files of every kind.

use std::io::{self, Read};

use crossflip::{Cause, GraphFormat, Reader, limits};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{described, read};
use crate::model::{seeded, size};

/// The path 1, 2, 3 and the lone vertex 4.
const SAMPLES: [&str; 12] = [
    "c-----\nc a path, (short\np edge 4 2\nc more\nn 1 5\ne 1 2\ne 3 2\n",
    "p tw 4 2\n1 2\n2 3\n",
    "p sp 4 4\na 1 2 9\na 2 1 9\na 2 3 1\na 3 2 1\n",
    "%%MatrixMarket matrix coordinate real symmetric\n%\n4 4 3\n2 1 2\n3 2 0.5\n4 1 0\n",
    "%%MatrixMarket matrix coordinate pattern general\n4 4 4\n1 2\n2 1\n2 3\n3 2\n",
    "%%MatrixMarket matrix array integer skew-symmetric\n4 4\n1\n0\n0\n-1\n0\n0\n",
    "graph{1--2--3 4}",
    "/* a */ STRICT Graph \"g\" {\n# 1\n node [shape=box, label=<<b>x</b>>]; rankdir=LR\n\
     \"1\":n -- 2:p:s [w=-.5][label=\"a \\\" ]\"] // b\n 3; \"\" + \"4\"; 2 -- 3 }",
    "graph { subgraph s { 4 } subgraph { 1; 3 } -- { 2 } }",
    "<?xml version='1.0'?>\n<!-- <graph> -->\n<graphml xmlns='http://graphml.graphdrawing.org/xmlns'>\
     <graph edgedefault='undirected'><edge source='1' target='&#50;'/><node id='1'/><node id='2'/>\
     <node id='3'><data key='d'>x</data></node><node id='4'/><edge source='3' target='2'/></graph></graphml>",
    "Roads\n,source,target\n0,1,2\n1,2,3\n2,4\n",
    "4 2\n1 2\n2 3\n0 0\n",
];

#[test]
fn every_format_keeps_a_lone_vertex() {
    for text in SAMPLES {
        let graph = Reader::new(text.as_bytes()).graph_as(None, Some(crossflip::VertexOrder::Sorted));
        assert_eq!(described(graph.unwrap()), "1:2 2:1,3 3:2 4:", "{text:?}");
    }
}

#[test]
fn nautys_lines_are_unpacked() {
    for (text, graph) in [
        ("Ch\n", "0:1 1:0,2 2:1,3 3:2"),
        (">>graph6<<DQc", "0:2,4 1:3 2:0 3:1,4 4:0,3"),
        (":Fa@x^\n", "0:1,2 1:0,2 2:0,1 3: 4: 5:6 6:5"),
        (">>sparse6<<:An", "0:1 1:0"),
    ] {
        assert_eq!(read(text), Ok(graph.into()), "{text:?}");
    }
    let large = format!("~?@?_{}", "?".repeat(335));
    assert!(read(&large).unwrap().starts_with("0:1 1:0 2: ") && read(&large).unwrap().ends_with(" 63:"));
}

#[test]
fn dot_and_graphml_keep_names_exactly() {
    assert_eq!(read("graph { 07 -- 7; \"a\u{2013}b\" }"), Ok("07:7 7:07 a\u{2013}b:".into()));
    assert_eq!(read("graph { caf\u{e9} -- x, cafe\u{301} }"), Ok("caf\u{e9}:caf\u{e9},x x:caf\u{e9}".into()));
}

#[test]
fn what_is_not_one_undirected_graph_is_refused_with_its_place() {
    use Cause::{Malformed, OverLimit, UnsupportedFormat};
    let graphml = |inside: &str| {
        format!("<graphml>\n<graph edgedefault='directed'><node id='a'/>\n{inside}</graph></graphml>")
    };
    for (text, cause, line, words) in [
        ("graph [\n node [ id 0 ]\n]\n", UnsupportedFormat, 1, "read_gml"),
        ("Creator \"x\"\ngraph\n[\n]\n", UnsupportedFormat, 1, "GML"),
        ("<?xml version='1.0'?>\n<gexf></gexf>", UnsupportedFormat, 1, "GEXF"),
        ("*Vertices 2\n*Edges\n1 2\n", UnsupportedFormat, 1, "Pajek"),
        ("# a\nb\nc\n", UnsupportedFormat, 1, "LGL"),
        ("# a\nb 1\n# b\nc 2\n", UnsupportedFormat, 1, "LGL"),
        ("digraph { a -> b }", UnsupportedFormat, 1, "directed"),
        ("graph {\na -> b }", UnsupportedFormat, 2, "directed"),
        ("&DI?AO?\n", UnsupportedFormat, 1, "directed"),
        ("p sp 2 1\na 1 2 5\n", UnsupportedFormat, 1, "directed"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2\n", UnsupportedFormat, 1, "directed"),
        (&graphml("<edge source='a' target='a'/>"), UnsupportedFormat, 3, "directed"),
        (&graphml("</graph><graph>"), UnsupportedFormat, 3, "several"),
        ("graph { a }\ngraph { b }", UnsupportedFormat, 2, "several"),
        ("Ch\nCF\n", UnsupportedFormat, 2, "several"),
        (":An\n:An\n", UnsupportedFormat, 2, "several"),
        ("p edge 1 0\np edge 1 0\n", UnsupportedFormat, 2, "several"),
        ("e 1 2\ne 2 3\n", Malformed, 1, "DIMACS"),
        ("p edge 3 3\ne 1 2\n", Malformed, 1, "promises 3 edges"),
        ("p edge 3 1\ne 1 4\n", Malformed, 2, "promises vertices"),
        ("%%MatrixMarket matrix coordinate pattern general\n2 3 0\n", Malformed, 2, "square"),
        (">>graph6<<Chh", Malformed, 1, "graph6"),
        ("graph {\n a -- }", Malformed, 2, "needs a name"),
        ("graph {\n a -- subgraph s { b } }", Malformed, 2, "bare braces"),
        ("graph {\n 2a }", Malformed, 2, "double quotes"),
        (&graphml("<edge source='a' target='b' directed='false'/>"), Malformed, 3, "no node"),
        (&graphml("<node id='a'/>"), Malformed, 3, "two nodes"),
        (&graphml("<node"), Malformed, 3, "XML"),
        ("p edge 9999999999 0\n", OverLimit, 1, "limit"),
        (":~~~~~~~~\n", OverLimit, 1, "limit"),
        ("%%MatrixMarket matrix array real general\n9999999999 9999999999\n", OverLimit, 1, "limit"),
        (&format!("graph {}", "{".repeat(100_000)), OverLimit, 1, "limit"),
    ] {
        let Err(error) = Reader::new(text.as_bytes()).graph() else { panic!("{text:?}: {:?}", read(text)) };
        assert_eq!((error.cause(), error.place().line), (cause, Some(line)), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn deep_or_endless_input_ends() {
    let (open, close) = ("<data>".repeat(100_000), "</data>".repeat(100_000));
    assert_eq!(
        read(&format!("<graphml><graph><node id='a'/>{open}{close}</graph></graphml>")),
        Ok("a:".into())
    );
    assert_eq!(Reader::new(b"1 2".chain(io::repeat(b'\n'))).graph().unwrap_err().cause(), Cause::OverLimit);
}

/// A reader that took quadratic time would not finish.
#[test]
fn a_long_list_is_read_and_a_longer_one_refused() {
    let list = |count| (1..count).map(|vertex| format!("v{} v{vertex}\n", vertex / 2)).collect::<String>();
    assert_eq!(Reader::new(list(200_000).as_bytes()).graph().unwrap().size(), size(1, 200_000));
    let over = Reader::new(list(limits::BUTTONS + 1).as_bytes()).graph().unwrap_err();
    assert_eq!((over.cause(), over.place().line), (Cause::OverLimit, Some(limits::BUTTONS)));
}

/// Reads a text in every way. What is read must make a rule, and a refusal must point inside the text.
fn survives(text: &str) {
    for format in GraphFormat::names().map(GraphFormat::named).chain([None]) {
        for cells in [None, Some(size(1, 4))] {
            match cells.into_iter().fold(Reader::new(text.as_bytes()), Reader::size).graph_as(format, None) {
                Ok(graph) => assert!(!described(graph).is_empty()),
                Err(error) => assert!(error.place().line <= Some(text.lines().count() + 2), "{error}"),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn no_list_makes_a_reader_panic(text in "((p edge |c |e |# )?(([0-3]|-9223372036854775808|9223372036854775807|from|to|[a(){}\"#é:\\[\\]-])[ ,\t|]?){0,4}\n){0,5}") {
        survives(&text);
    }

    #[test]
    fn no_damaged_file_makes_a_reader_panic(
        sample in select([&SAMPLES[..], &["DQc", ":Fa@x^", ",a,b\na,0,1\nb,1,0\n", "a: b c\nb: a\n"]].concat()),
        edits in prop::collection::vec((any::<Index>(), 0..4usize, "[ -}\né]{0,2}"), 1..4),
    ) {
        let mut text: Vec<char> = sample.chars().collect();
        for (place, removed, added) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + removed), added.chars());
        }
        survives(&String::from_iter(text));
    }
}
