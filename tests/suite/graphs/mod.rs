//! Graphs and sparse wirings: the readers, and the chase against elimination and brute force.

#[cfg(feature = "cli")]
mod commands;
mod formats;
mod lists;
mod order;

use crossflip::{Board, Graph, Method, Outcome, Puzzle, Reader, Rule, Solver, Wiring, report};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::model::size;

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
