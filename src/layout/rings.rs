//! Small symmetric graphs, on concentric rings, as books draw a cycle or the Petersen graph.
//!
//! An automorphism whose orbits all have one length, but for a vertex in the middle, can be drawn as a rotation:
//! each orbit is a ring. Of the ways to nest and turn the rings, the one with the shortest edges wins.

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use super::piece::Piece;
use super::point::Point;

const MOST_VERTICES: usize = 40;
const MOST_RINGS: usize = 3;
/// Random automorphisms that are drawn, and images that the search for each may try.
const DRAWS: usize = 200;
const TRIES: usize = 2000;
/// Those of the longest orbits that are arranged.
const MOST_ROTATIONS: usize = 24;
/// How near an edge may pass to another vertex, where rings are 1 apart.
const CLEARANCE: f64 = 0.2;

type Orbits = Vec<Vec<usize>>;

/// `None` if there is no such drawing, or if the natural one already has no crossings to tidy.
pub(super) fn drawing(piece: &Piece, natural: &[Point]) -> Option<Vec<Point>> {
    if piece.len() > MOST_VERTICES {
        return None;
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let mut rotations: Vec<Orbits> =
        (0..DRAWS).filter_map(|_| orbits(&automorphism(piece, &mut rng)?)).collect();
    let fewest =
        rotations.iter().map(Vec::len).min().filter(|&rings| rings == 1 || has_crossings(piece, natural))?;
    rotations.retain(|rings| rings.len() == fewest);
    let (mut best, mut shortest) = (None, f64::INFINITY);
    for points in rotations.iter().take(MOST_ROTATIONS).flat_map(|rings| arrangements(piece, rings)) {
        let length: f64 = piece.edges.iter().map(|&(from, to)| (points[to] - points[from]).length()).sum();
        // A tie goes to the drawing with the first vertices outermost.
        let length = length
            + (0..).zip(&points).map(|(vertex, at)| f64::from(vertex) * at.length() * 1e-4).sum::<f64>();
        if length < shortest - 1e-6 && is_clear(piece, &points) {
            (best, shortest) = (Some(points), length);
        }
    }
    best
}

fn automorphism(piece: &Piece, rng: &mut Xoshiro256PlusPlus) -> Option<Vec<usize>> {
    /// An image must be as far from each earlier image as its vertex is from theirs.
    fn extend(
        piece: &Piece,
        images: &mut Vec<usize>,
        tries: &mut usize,
        rng: &mut Xoshiro256PlusPlus,
    ) -> bool {
        let Some(distances) = piece.distances.get(images.len()) else { return true };
        let fits = |&image: &usize| {
            piece.neighbours[image].len() == piece.neighbours[images.len()].len()
                && images
                    .iter()
                    .zip(distances)
                    .all(|(&earlier, &distance)| piece.distances[image][earlier] == distance)
        };
        let mut choices: Vec<usize> = (0..piece.len()).filter(fits).collect();
        choices.shuffle(rng);
        choices.into_iter().any(|image| {
            *tries += 1;
            images.push(image);
            let is_whole = *tries < TRIES && extend(piece, images, tries, rng);
            images.truncate(images.len() - usize::from(!is_whole));
            is_whole
        })
    }
    let mut images = Vec::new();
    extend(piece, &mut images, &mut 0, rng).then_some(images)
}

/// Those that are not a fixed vertex, if the automorphism can be a rotation.
fn orbits(images: &[usize]) -> Option<Orbits> {
    let orbit = |start: usize| -> Vec<usize> {
        std::iter::successors(Some(start), |&vertex| Some(images[vertex]).filter(|&next| next != start))
            .collect()
    };
    let is_ring = |orbit: &Vec<usize>| orbit.len() > 1 && orbit.iter().min() == orbit.first();
    let rings: Orbits = (0..images.len()).map(orbit).filter(is_ring).collect();
    let length = rings.first()?.len();
    let are_alike = rings.iter().all(|ring| ring.len() == length);
    (are_alike && length >= 3 && rings.len() <= MOST_RINGS && rings.len() * length + 1 >= images.len())
        .then_some(rings)
}

/// For each angle that the rotation may have, each order of the rings, and each turn of them by half places.
fn arrangements<'a>(piece: &'a Piece, rings: &'a Orbits) -> impl Iterator<Item = Vec<Point>> + 'a {
    let (count, length) = (rings.len(), rings[0].len());
    let strides =
        (1..=length / 2).filter(move |stride| (1..length).all(|times| times * stride % length != 0));
    let digit = |number: usize, base: usize, place: usize| number / base.pow(place as u32) % base;
    let orders = (0..count.pow(count as u32))
        .map(move |code| (0..count).map(|place| digit(code, count, place)).collect());
    let orders = orders.filter(move |order: &Vec<usize>| (0..count).all(|ring| order.contains(&ring)));
    // A square stands on its side, and any other polygon has a corner at the top.
    let start = if length == 4 { -0.125 } else { 0.0 };
    let arranged = move |stride: usize, order: &[usize], turns: usize| {
        let mut points = vec![Point::default(); piece.len()];
        for (level, &ring) in order.iter().enumerate() {
            let radius = (length as f64 / 6.0).max(1.0) + (count - 1 - level) as f64;
            let turn = level.checked_sub(1).map_or(0, |place| digit(turns, 2 * length, place));
            for (index, &vertex) in rings[ring].iter().enumerate() {
                points[vertex] =
                    Point::on_dial(start + (2 * index * stride + turn) as f64 / (2 * length) as f64) * radius;
            }
        }
        points
    };
    let settings = strides.flat_map(move |stride| orders.clone().map(move |order| (stride, order)));
    settings.flat_map(move |(stride, order)| {
        (0..(2 * length).pow(count as u32 - 1)).map(move |turns| arranged(stride, &order, turns))
    })
}

fn is_clear(piece: &Piece, points: &[Point]) -> bool {
    piece.edges.iter().all(|&(from, to)| {
        let mut others = (0..piece.len()).filter(|&other| other != from && other != to);
        others.all(|other| points[other].distance_to_segment([points[from], points[to]]) > CLEARANCE)
    })
}

pub(super) fn has_crossings(piece: &Piece, points: &[Point]) -> bool {
    let parts = |(from, to): (usize, usize), (one, other): (usize, usize)| {
        let side = |vertex: usize| (points[to] - points[from]).cross(points[vertex] - points[from]);
        side(one) * side(other) < 0.0
    };
    piece.edges.iter().any(|&one| piece.edges.iter().any(|&other| parts(one, other) && parts(other, one)))
}
