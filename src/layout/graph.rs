//! Places for the vertices of a graph: those that it came with, or else a drawing of each connected piece.

use super::names::text_width;
use super::piece::{Piece, distances_from};
use super::point::{Point, flow, point, with_unit_gap};
use super::{rings, stress, tree};
use crate::puzzle::Wiring;

/// The least distance between vertices, with short names and with long ones.
const SPACING: (f64, f64) = (1.8, 3.6);

/// The gap, as a share of that, under which one vertex would hide some of another.
const TOUCHING: f64 = 0.6;

/// With no two vertices much nearer than 1.
fn piece_drawing(piece: &Piece) -> Vec<Point> {
    if piece.edges.len() < piece.len() {
        return tree::drawing(piece);
    }
    let natural = stress::drawing(piece);
    with_unit_gap(rings::drawing(piece, &natural).unwrap_or(natural))
}

/// Far enough apart for their names.
pub(super) fn centres(vertices: &Wiring, edges: &[(usize, usize)], names: &[String]) -> Vec<Point> {
    let drawn = vertices.places.drawn.get_or_init(|| {
        let given = vertices.places.given.iter().flatten().map(|&[x, y]| point(x, -y)).collect::<Vec<_>>();
        let are_apart = given.iter().any(|&place| place != given[0]);
        let points = if are_apart {
            stress::parted(with_unit_gap(given), TOUCHING)
        } else {
            drawing(vertices.len(), edges)
        };
        points.into_iter().map(|Point { x, y }| [x, y]).collect()
    });
    let spacing = names.iter().map(|name| text_width(name) + 0.8).fold(SPACING.0, f64::max).min(SPACING.1);
    drawn.iter().map(|&[x, y]| point(x, y) * spacing).collect()
}

fn drawing(count: usize, edges: &[(usize, usize)]) -> Vec<Point> {
    let mut neighbours = vec![Vec::new(); count];
    for &(from, to) in edges {
        neighbours[from].push(to);
        neighbours[to].push(from);
    }
    let (mut pieces, mut is_drawn) = (Vec::new(), vec![false; count]);
    while let Some(start) = is_drawn.iter().position(|&is_drawn| !is_drawn) {
        let distances = distances_from(&neighbours, start);
        let members: Vec<usize> = (0..count).filter(|&vertex| distances[vertex] < u16::MAX).collect();
        members.iter().for_each(|&vertex| is_drawn[vertex] = true);
        let points = piece_drawing(&Piece::new(&neighbours, &members));
        pieces.push((Point::bounds(points.iter().copied()), members, points));
    }
    pieces.sort_by_key(|(_, members, _)| std::cmp::Reverse(members.len()));
    let (sizes, gap) = (pieces.iter().map(|&([low, high], ..)| high - low), point(1.2, 1.2));
    let area: f64 = sizes.clone().map(|size| (size.x + gap.x) * (size.y + gap.y)).sum();
    let width = sizes.clone().map(|size| size.x).fold((2.0 * area).sqrt().max(6.0), f64::max);
    let mut all = vec![Point::default(); count];
    for (corner, ([low, _], members, points)) in flow(sizes, width, gap).0.into_iter().zip(&pieces) {
        members.iter().zip(points).for_each(|(&vertex, &place)| all[vertex] = place - *low + corner);
    }
    all
}
