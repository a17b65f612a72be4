use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::puzzle::{Graph, Polygon};

fn graph(count: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Graph {
    let mut graph = Graph::new((0..count).map(|vertex| vertex.to_string())).unwrap();
    edges.into_iter().for_each(|(from, to)| graph.add_edge(from, to).unwrap());
    graph
}

fn drawn(graph: Graph) -> Layout {
    let shape = Shape::new(graph.size(), None);
    Layout::of(&Rule::graph(graph, true).unwrap(), &shape)
}

fn crossings(layout: &Layout) -> usize {
    let parts = |[from, to]: [Point; 2], [one, other]: [Point; 2]| {
        (to - from).cross(one - from) * (to - from).cross(other - from) < -1e-9
    };
    let crossing = |one| layout.segments().filter(move |&other| parts(one, other) && parts(other, one));
    layout.segments().flat_map(crossing).count() / 2
}

/// The different distances of the vertices from their middle.
fn rings(layout: &Layout) -> usize {
    let middle = layout.centres.iter().copied().sum::<Point>() * (1.0 / layout.centres.len() as f64);
    let mut radii: Vec<i64> =
        layout.centres.iter().map(|&at| ((at - middle).length() * 1e3).round() as i64).collect();
    radii.sort_unstable();
    radii.dedup();
    radii.len()
}

#[test]
fn famous_graphs_look_as_in_books_however_they_are_numbered() {
    let cycle: Vec<_> = (0..9).map(|vertex| (vertex, (vertex + 1) % 9)).collect();
    let cube: Vec<_> = (0..8).flat_map(|corner| [1, 2, 4].map(|axis| (corner, corner ^ axis))).collect();
    let petersen: Vec<_> =
        (0..5).flat_map(|at| [(at, (at + 1) % 5), (at, at + 5), (at + 5, (at + 2) % 5 + 5)]).collect();
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (count, edges, wanted) in [(9, cycle, (1, 0)), (8, cube, (2, 0)), (10, petersen, (2, 5))] {
        for _ in 0..10 {
            let mut numbers: Vec<usize> = (0..count).collect();
            rand::seq::SliceRandom::shuffle(&mut numbers[..], &mut rng);
            let layout = drawn(graph(count, edges.iter().map(|&(from, to)| (numbers[from], numbers[to]))));
            assert_eq!((rings(&layout), crossings(&layout)), wanted, "{numbers:?}");
        }
    }
}

#[test]
fn small_trees_and_grids_have_no_crossings() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for count in 1..14 {
        let tree = graph(count, (1..count).map(|vertex| (vertex, rng.random_range(0..vertex))));
        assert_eq!(crossings(&drawn(tree)), 0);
    }
    let steps = (0..30).flat_map(|at| [(at, at + 6), (at, if at % 6 < 5 { at + 1 } else { at })]);
    assert_eq!(crossings(&drawn(graph(30, steps.filter(|&(_, to)| to < 30)))), 0);
}

#[test]
fn vertices_and_names_lie_apart_and_inside_the_picture() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(3);
    for _ in 0..60 {
        let count = rng.random_range(1..50);
        let edges: Vec<_> = (0..rng.random_range(0..3 * count))
            .map(|_| (rng.random_range(0..count), rng.random_range(0..count)))
            .collect();
        let layout = drawn(graph(count, edges.clone()));
        assert_eq!(layout.coordinates(), drawn(graph(count, edges)).coordinates());
        for (cell, centre) in layout.cells() {
            assert!(layout.centres[..cell].iter().all(|&other| (other - centre).length() > 1.0));
            let [low, high] = Point::bounds(layout.names[cell].corners().into_iter().chain([centre]));
            assert!(
                low.x.min(low.y) > -1e-9
                    && high.x < layout.extent.x + 1e-9
                    && high.y < layout.extent.y + 1e-9
            );
        }
    }
}

#[test]
fn given_places_keep_their_shape_at_any_scale() {
    for scale in [1e-300, 1.0, 1e300] {
        let mut triangle = graph(3, [(0, 1)]);
        triangle.set_places([[0.0, 0.0], [2.0 * scale, 0.0], [0.0, scale]]).unwrap();
        let [corner, right, above] = drawn(triangle).centres[..] else { panic!() };
        assert!(
            (right - corner - point(3.6, 0.0)).length() + (above - corner - point(0.0, -1.8)).length() < 1e-9
        );
    }
}

#[test]
fn a_hex_press_toggles_the_cells_that_touch_it() {
    let (rule, board) = (Rule::named("hex").unwrap(), Polygon::Hexagon.board(3).unwrap());
    let layout = Layout::of(&rule, board.shape());
    assert_eq!(layout.extent.x, 5.0);
    for (press, centre) in layout.cells() {
        let touching =
            layout.cells().filter(|&(_, other)| (other - centre).length() < 1.001).map(|(cell, _)| cell);
        assert!(touching.eq(rule.column(board.shape(), press)));
    }
}

#[test]
fn no_given_place_hides_a_vertex() {
    let mut crowded = graph(4, []);
    crowded.set_places([[0.0, 0.0], [0.0, 0.0], [1e-4, 0.0], [20.0, 3.0]]).unwrap();
    let layout = drawn(crowded);
    assert!(
        layout
            .cells()
            .all(|(cell, at)| layout.centres[..cell].iter().all(|&other| (other - at).length() > 1.0))
    );
}
