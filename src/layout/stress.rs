//! A drawing in which vertices are about as far apart as they are in the graph.
//!
//! Its stress is the sum, over all pairs, of the squared relative error in their distance. Moving one pair at a
//! time towards its distance, in random order and by ever smaller shares, lowers that quickly and escapes most
//! tangles: Zheng, Pawar and Goodman, "Graph drawing by stochastic gradient descent" (2019).

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::piece::Piece;
use super::point::{Point, point};

/// Moves of a pair that the drawing may take, beyond its fewest sweeps.
const MOVES: usize = 1 << 20;
const SWEEPS: (usize, usize) = (20, 200);
const MOST_STARTS: usize = 8;
const LAST_STEP: f64 = 0.002;
/// Vertices with the same neighbours crowd together, and are then pushed this far apart, in edges.
const LEAST_GAP: f64 = 0.5;
const PARTING_SWEEPS: usize = 40;

/// Two vertices and their distance.
type Pair = (u16, u16, u16);

pub(super) fn drawing(piece: &Piece) -> Vec<Point> {
    let pair = |(to, from): (usize, usize)| (from as u16, to as u16, piece.distances[from][to]);
    let mut pairs: Vec<Pair> =
        (0..piece.len()).flat_map(|to| (0..to).map(move |from| (to, from))).map(pair).collect();
    let sweeps = (MOVES / pairs.len()).clamp(SWEEPS.0, SWEEPS.1);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let attempt = |_| {
        let points = descend(piece.len(), &mut pairs, sweeps, &mut rng);
        (stress(&points, &pairs), points)
    };
    let starts = (MOVES / (piece.len().pow(2) * sweeps)).clamp(1, MOST_STARTS);
    let (_, points) = (0..starts).map(attempt).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
    upright(piece, parted(points, LEAST_GAP))
}

fn descend(count: usize, pairs: &mut [Pair], sweeps: usize, rng: &mut Xoshiro256PlusPlus) -> Vec<Point> {
    let mut points: Vec<Point> = (0..count).map(|_| point(rng.random(), rng.random())).collect();
    let first_step = f64::from(pairs.iter().map(|pair| pair.2).fold(1, u16::max)).powi(2);
    for sweep in 0..sweeps {
        let step = first_step * (LAST_STEP / first_step).powf(sweep as f64 / (sweeps - 1) as f64);
        pairs.shuffle(rng);
        for &(from, to, distance) in &*pairs {
            let distance = f64::from(distance);
            approach(&mut points, from, to, distance, (step / distance.powi(2)).min(1.0));
        }
    }
    points
}

/// Moves two points a share of the way to being so far apart.
fn approach(points: &mut [Point], from: u16, to: u16, distance: f64, share: f64) {
    let (from, to) = (usize::from(from), usize::from(to));
    let apart = points[to] - points[from];
    let shift = apart * (share * (1.0 - distance / apart.length().max(1e-9)) / 2.0);
    (points[from], points[to]) = (points[from] + shift, points[to] - shift);
}

fn gap(points: &[Point], (from, to, _): Pair) -> f64 {
    (points[usize::from(to)] - points[usize::from(from)]).length()
}

fn stress(points: &[Point], pairs: &[Pair]) -> f64 {
    pairs.iter().map(|&pair| (gap(points, pair) / f64::from(pair.2) - 1.0).powi(2)).sum()
}

/// With any that are nearer than `least` pushed apart, and the others left where they are.
pub(super) fn parted(mut points: Vec<Point>, least: f64) -> Vec<Point> {
    let count = points.len() as u16;
    for _ in 0..PARTING_SWEEPS {
        for (from, to) in (0..count).flat_map(|to| (0..to).map(move |from| (from, to))) {
            match gap(&points, (from, to, 0)) {
                // Points that coincide have no way to go yet.
                0.0 => {
                    points[usize::from(to)] = points[usize::from(to)] + point(least, 0.0).rotated(to.into())
                }
                gap if gap < least => approach(&mut points, from, to, least, 1.0),
                _ => {}
            }
        }
    }
    points
}

/// Turned so that the edges run along the axes, as far as they can, and then to be wider than it is tall.
fn upright(piece: &Piece, points: Vec<Point>) -> Vec<Point> {
    let directions = piece.edges.iter().map(|&(from, to)| points[to] - points[from]);
    // Four times an angle is the same for all four ways along the axes.
    let mean: Point = directions.map(|way| point(1.0, 0.0).rotated(4.0 * way.y.atan2(way.x))).sum();
    let turned: Vec<Point> = points.iter().map(|at| at.rotated(-mean.y.atan2(mean.x) / 4.0)).collect();
    let [low, high] = Point::bounds(turned.iter().copied());
    let is_tall = high.y - low.y > high.x - low.x;
    let turned: Vec<Point> =
        turned.into_iter().map(|at| if is_tall { point(at.y, at.x) } else { at }).collect();
    // Reading starts at the top left, so the first vertex goes there.
    let off_centre = turned[0] - turned.iter().copied().sum::<Point>() * (1.0 / turned.len() as f64);
    turned.into_iter().map(|at| point(-at.x * off_centre.x.signum(), -at.y * off_centre.y.signum())).collect()
}
