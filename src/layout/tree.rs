//! Trees. A path is a line. Any other hangs from its centre, with its leaves in order and each parent midway
//! over its children, so that no edges cross. One with many leaves is left to spread, or if that tangles it, is
//! wrapped round that centre.

use std::f64::consts::TAU;

use super::piece::Piece;
use super::point::{Point, point, with_unit_gap};
use super::{rings, stress};

const MOST_LEAVES_IN_A_ROW: f64 = 12.0;
const LEVEL_HEIGHT: f64 = 1.1;

fn farthest(tree: &Piece, vertex: usize) -> Option<&u16> {
    tree.distances[vertex].iter().max()
}

pub(super) fn drawing(tree: &Piece) -> Vec<Point> {
    if tree.neighbours.iter().all(|ends| ends.len() <= 2) {
        let end = (0..tree.len()).find(|&vertex| tree.neighbours[vertex].len() < 2).unwrap_or(0);
        return tree.distances[end].iter().map(|&distance| point(distance.into(), 0.0)).collect();
    }
    let root = (0..tree.len()).min_by_key(|&vertex| farthest(tree, vertex)).unwrap_or(0);
    let (depths, mut across, mut leaves) = (&tree.distances[root], vec![0.0; tree.len()], 0.0);
    place(tree, depths, root, &mut across, &mut leaves);
    let places = across.iter().zip(depths).map(|(&across, &depth)| (across, f64::from(depth)));
    if leaves <= MOST_LEAVES_IN_A_ROW {
        return places.map(|(across, depth)| point(across, depth * LEVEL_HEIGHT)).collect();
    }
    let spread = stress::drawing(tree);
    if !rings::has_crossings(tree, &spread) {
        return with_unit_gap(spread);
    }
    // Each ring is wide enough for its nearest two vertices, and outside the one before.
    let mut radii = vec![0.0];
    for depth in 1..=*farthest(tree, root).unwrap_or(&0) {
        let mut ring: Vec<f64> =
            (0..tree.len()).filter(|&vertex| depths[vertex] == depth).map(|vertex| across[vertex]).collect();
        ring.sort_by(f64::total_cmp);
        ring.push(ring[0] + leaves);
        let gap = ring.windows(2).map(|pair| pair[1] - pair[0]).fold(leaves, f64::min);
        radii.push((leaves / gap / TAU).max(radii[radii.len() - 1] + LEVEL_HEIGHT));
    }
    places.map(|(across, depth)| Point::on_dial(across / leaves) * radii[depth as usize]).collect()
}

fn place(tree: &Piece, depths: &[u16], vertex: usize, across: &mut [f64], leaves: &mut f64) {
    let children = || tree.neighbours[vertex].iter().filter(|&&next| depths[next] > depths[vertex]);
    children().for_each(|&child| place(tree, depths, child, across, leaves));
    across[vertex] = match children().next().zip(children().next_back()) {
        Some((&first, &last)) => (across[first] + across[last]) / 2.0,
        None => std::mem::replace(leaves, *leaves + 1.0),
    };
}
