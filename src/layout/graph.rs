//! Places for the vertices of a graph: those that it came with, or else a drawing of each connected piece.

use std::collections::VecDeque;

use super::{Point, flow, point, rings, stress, text_width, tree};
use crate::puzzle::Wiring;

/// The least distance between vertices, with short names and with long ones.
const SPACING: (f64, f64) = (1.8, 3.6);

/// The gap, as a share of that, under which one vertex would hide some of another.
const TOUCHING: f64 = 0.6;

/// A connected graph, numbered from 0.
pub(super) struct Piece {
    pub neighbours: Vec<Vec<usize>>,
    pub edges: Vec<(usize, usize)>,
    /// Between each two vertices, in edges.
    pub distances: Vec<Vec<u16>>,
}

impl Piece {
    pub fn len(&self) -> usize {
        self.neighbours.len()
    }

    fn new(all: &[Vec<usize>], members: &[usize]) -> Self {
        let own = |vertex: &usize| members.partition_point(|member| member < vertex);
        let neighbours: Vec<Vec<usize>> =
            members.iter().map(|&vertex| all[vertex].iter().map(own).collect()).collect();
        let edges = (0..).zip(&neighbours).flat_map(|(from, ends)| ends.iter().map(move |&to| (from, to)));
        let distances = (0..members.len()).map(|start| distances_from(&neighbours, start)).collect();
        Self { edges: edges.filter(|(from, to)| from < to).collect(), neighbours, distances }
    }

    /// With no two vertices much nearer than 1.
    fn drawing(&self) -> Vec<Point> {
        let is_path = self.neighbours.iter().all(|ends| ends.len() <= 2);
        if self.edges.len() < self.len() {
            return if is_path { tree::line(self) } else { tree::drawing(self) };
        }
        let natural = stress::drawing(self);
        with_unit_gap(rings::drawing(self, &natural).unwrap_or(natural))
    }
}

/// `u16::MAX` for a vertex that cannot be reached.
fn distances_from(neighbours: &[Vec<usize>], start: usize) -> Vec<u16> {
    let (mut distances, mut queue) = (vec![u16::MAX; neighbours.len()], VecDeque::from([start]));
    distances[start] = 0;
    while let Some(vertex) = queue.pop_front() {
        for &next in &neighbours[vertex] {
            if distances[next] == u16::MAX {
                distances[next] = distances[vertex] + 1;
                queue.push_back(next);
            }
        }
    }
    distances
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
        let points = Piece::new(&neighbours, &members).drawing();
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

/// Scaled so that the nearest two are 1 apart, unless that would make the rest far too sparse.
pub(super) fn with_unit_gap(points: Vec<Point>) -> Vec<Point> {
    // Dividing by the largest coordinate first keeps any finite input finite.
    let largest = points.iter().map(|at| at.x.abs().max(at.y.abs())).fold(f64::MIN_POSITIVE, f64::max);
    let points: Vec<Point> = points.iter().map(|at| point(at.x / largest, at.y / largest)).collect();
    let nearest = |&from: &Point| {
        points.iter().map(|&to| (to - from).length()).filter(|&gap| gap > 0.0).fold(2.0, f64::min)
    };
    let mut gaps: Vec<f64> = points.iter().map(nearest).collect();
    gaps.sort_by(f64::total_cmp);
    let [low, high] = Point::bounds(points.iter().copied());
    let gap = gaps[0].max(gaps[gaps.len() / 2] / 3.0).max((high - low).length() / (4 * points.len()) as f64);
    points.into_iter().map(|at| (at - low) * (1.0 / gap)).collect()
}
