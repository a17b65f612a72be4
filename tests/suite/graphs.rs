//! Graphs and sparse wirings: the reader, and the chase against elimination and brute force.

use crossflip::{Board, Graph, Method, Outcome, Puzzle, Reader, Rule, Solver, Wiring, report};
use proptest::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::model::{seeded, size};

/// Each vertex with its neighbours, as "a:b,c b:a c:a".
fn described(graph: Graph) -> String {
    let rule = Rule::graph(graph, false).unwrap();
    let wiring = rule.as_wiring().unwrap();
    let neighbours =
        |vertex| wiring.cells(vertex).map(|other| wiring.name(other)).collect::<Vec<_>>().join(",");
    (0..wiring.len())
        .map(|vertex| format!("{}:{}", wiring.name(vertex), neighbours(vertex)))
        .collect::<Vec<_>>()
        .join(" ")
}

fn read(text: &str) -> Result<String, String> {
    Reader::new(text.as_bytes()).graph().map(described).map_err(|error| error.to_string())
}

#[test]
fn a_path_reads_the_same_however_it_was_saved() {
    for text in [
        "1 2\n2 3\n",
        "2 3 {}\r\n2 1 {'weight': 4, 'note': 'a # b)'}",
        "\u{feff}# made by hand\n\n1\t2\n2\t3\n3 2\n",
        "1 2 0.5\n2 3 7\n",
        "1 2 3 red\n2 3 1 blue\n",
        "1,2,{}\n2,3,{}\n",
        "Source;Target;Weight\n1;2;1\n\"2\";\"3\";1\n",
        ",source,target\n0,1,2\n1,2,3\n",
        "\"\",\"from\",\"to\",\"w\"\n\"1\",1,2,\n\"2\",2,3,5\n",
        "1\t\t2\n2,3,,\n3,,\n",
        "3 2\n1 2\n2 3\n",
        "3 2\n1 2 10\n2 3 20\n",
        "3 2\n1 2\n2 3\n0 0\n",
        "3\n1|2\n2|3 # last\n",
        "```\nsep=,\nto,from,note\n1,2,new road\n2,3\n```",
        "% sym\n1 -- 2;\n2 -- 3;\n",
        "1.000000000000000000e+00 2.000000000000000000e+00\n2.0 3.0\n",
        "c a path, (short\np edge 3 2\nc more\nn 1 5\ne 1 2\ne 3 2\n",
        "p tw 3 2\n1 2\n2 3\n",
    ] {
        assert_eq!(read(text), Ok("1:2 2:1,3 3:2".into()), "{text:?}");
    }
}

#[test]
fn vertices_keep_their_names_and_order() {
    for (text, graph) in [
        ("10 9\n9 2\n", "2:9 9:2,10 10:9"),
        ("c d\nc a\nz\n", "c:d,a d:c a:c z:"),
        (
            "(0, 1) (0, 0) {}\n(0, 0) ((1, 0), 2) {}\n",
            "(0, 1):(0, 0) (0, 0):(0, 1),((1, 0), 2) ((1, 0), 2):(0, 0)",
        ),
        (
            "New York,Boston\n\"San Jose\" Boston\n",
            "New York:Boston Boston:New York,San Jose San Jose:Boston",
        ),
        ("4 1\n0 1\n", "0:1 1:0 2: 3:"),
        ("4 1\n2 3\n", "1: 2:3 3:2 4:"),
        ("3 2 {}\n1 2 {}\n1 3 {}\n", "1:2,3 2:1,3 3:1,2"),
        ("B C#\nC# D # far\n", "B:C# C#:B,D D:C#"),
        ("30 20\n10 20\n30 10\n", "10:20,30 20:10,30 30:10,20"),
        ("2 1\n", "1:2 2:1"),
        ("0 0\n0 1\n", "0:0,1 1:0"),
    ] {
        assert_eq!(read(text), Ok(graph.into()), "{text:?}");
    }
    let with_gap =
        |cells| Reader::new("0 1\n1 3\n".as_bytes()).size(size(1, cells)).graph().map(described).unwrap();
    for (text, cells, graph) in [
        ("3\n0 1\n1 2\n", 3, "0:1 1:0,2 2:1"),
        ("3\n0 1\n1 2\n", 4, "0:1 1:0,2 2:1 3:"),
        ("3 2\n1 2\n0 1\n", 4, "0:1 1:0,2 2:1,3 3:2"),
    ] {
        assert_eq!(described(Reader::new(text.as_bytes()).size(size(1, cells)).graph().unwrap()), graph);
    }
    assert_eq!([3, 4].map(with_gap), ["0:1 1:0,3 3:1", "0:1 1:0,3 2: 3:1"]);
}

#[test]
fn what_could_be_misread_is_refused_with_its_cause() {
    for (text, cause) in [
        ("", "no vertices"),
        ("0 1 4\n1 2\n2 3\n", "not an edge"),
        ("0 1 4 5\n1 0 2 6\n", "not an edge"),
        ("Evelyn Jefferson E1 {}\n", "not an edge"),
        ("1: 2\n2: 1\n", "not an edge"),
        ("0:1:{}\n", "not an edge"),
        ("1 -> 2\n2 -> 3\n", "not an edge"),
        ("1 to 2\n2 to 3\n", "not an edge"),
        ("\tsource\ttarget\n0\ta\tb\n", "more fields than the heading"),
        ("source,target,weight\n1,2,1\n3,,7\n", "field is empty"),
        (",0,1\n0,a,b\n", "field is empty"),
        ("e 1 2\ne 2 3\n", "DIMACS"),
        ("0 1 0\n1 0 1\n0 1 0\n", "matrix"),
        ("3\n0 1\n1 2\n", "count of vertices or a lone vertex"),
        ("5 3\n1 2\n2 3\n", "counts of vertices and edges"),
        ("My roads\ntarget,source\na,b\n", "heading"),
        ("node1 node2\n1 2\n", "heading"),
        ("Petersen\n1 2\n", "heading"),
        ("1-2\n2-3\n", "no edges"),
        ("[(0, 1), (1, 2)]\n", "no edges"),
        ("3 9\n1 2\n2 3\n", "counts of vertices and edges"),
        ("p edge 3 3\ne 1 2\n", "promises 3 edges"),
        ("p edge 3 1\ne 1 4\n", "promises vertices"),
        ("p edge 9999999999 0\n", "limit"),
        ("(0, 1 2\n", "not closed"),
        ("a\x1b[0m] b\n", "printable"),
    ] {
        assert!(read(text).is_err_and(|message| message.contains(cause)), "{text:?}: {:?}", read(text));
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn no_text_makes_the_reader_panic(text in "((p edge |c |e )?(([0-3]|-9223372036854775808|9223372036854775807|[a(){}\"#é])[ ,\t]?){0,4}\n){0,5}") {
        _ = read(&text);
        _ = Reader::new(text.as_bytes()).size(size(1, 4)).graph();
    }
}

#[test]
fn answers_name_the_vertices() {
    let graph = Reader::new("x y\ny z\nw".as_bytes()).graph().unwrap();
    let written = |toggles_itself, board: &str, format| {
        let puzzle =
            Puzzle::new(board.parse().unwrap(), Rule::graph(graph.clone(), toggles_itself).unwrap()).unwrap();
        let mut text = Vec::new();
        report::write(&mut text, format, &puzzle, &crossflip::solve(&puzzle).unwrap()).unwrap();
        String::from_utf8(text).unwrap()
    };
    assert_eq!(written(true, "++++", report::Format::Judge), "2\ny\nw\n");
    assert!(
        written(true, "++++", report::Format::Json)
            .ends_with("\"buttons\":[2,4],\"vertices\":[\"y\",\"w\"]}\n")
    );
    assert!(written(false, "+---", report::Format::Pretty).contains("the vertices x and z"));
    let rule = Rule::graph(graph, true).unwrap();
    assert!(
        ["+++", "++/++", "+-_+"].iter().all(|rows| Puzzle::new(rows.parse().unwrap(), rule.clone()).is_err())
    );
}

#[test]
fn the_chase_agrees_with_the_full_matrix_and_with_bfs() {
    let (mut rng, mut unsolvable) = (Xoshiro256PlusPlus::seed_from_u64(1), 0);
    for round in 0..600 {
        let cells = rng.random_range(1..if round % 60 == 0 { 2500 } else { 17 });
        let rule = if round % 2 == 0 {
            let mut graph = Graph::new((0..cells).map(|vertex| vertex.to_string())).unwrap();
            (0..rng.random_range(0..3 * cells)).for_each(|_| {
                graph.add_edge(rng.random_range(0..cells), rng.random_range(0..cells)).unwrap()
            });
            Rule::graph(graph, round % 4 == 0).unwrap()
        } else {
            let mut wiring = Wiring::new();
            for _ in 0..rng.random_range(1..24) {
                wiring.add_button(None, (0..cells).filter(|_| rng.random_bool(0.2))).unwrap();
            }
            Rule::wiring(wiring)
        };
        let mut puzzle =
            Puzzle::new(Board::from_fn(size(1, cells), |_| round % 3 == 0 && rng.random_bool(0.5)), rule)
                .unwrap();
        let presses: Vec<_> =
            puzzle.presses().filter(|_| rng.random_bool(if cells > 16 { 0.003 } else { 0.5 })).collect();
        presses.into_iter().for_each(|press| puzzle.press(press).unwrap());
        let by = |method| Solver::new().method(method).solve(&puzzle).unwrap();
        let summary = |outcome: Outcome| (outcome.count(), outcome.rank());
        let found = summary(by(Method::Auto));
        assert_eq!(found, summary(by(Method::Dense)), "{round}");
        assert!(cells > 16 || found == summary(by(Method::Bfs)), "{round}");
        unsolvable += usize::from(found.0.is_none());
    }
    assert!((50..300).contains(&unsolvable));
}

#[test]
fn a_long_ring_needs_no_matrix() {
    let mut ring = Graph::new((0..99_999).map(|vertex| vertex.to_string())).unwrap();
    (0..99_999).for_each(|vertex| ring.add_edge(vertex, (vertex + 1) % 99_999).unwrap());
    let puzzle = Puzzle::new(Board::all_on(ring.size()), Rule::graph(ring, true).unwrap()).unwrap();
    assert_eq!(crossflip::solve(&puzzle).unwrap().count(), Some(33_333));
}
