//! Rules of high nullity: trees, sparse wirings, lines, and the gap where no proof is in reach.

use crossflip::{Puzzle, Rule, Solution};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};

use crate::harness::{Bench, best_of, crossflip, duration, expect, run, solvable, square, timed};
use crate::peers::{CP_SAT, RC2, SECONDS};

pub type Buttons = Vec<Vec<usize>>;

pub fn proofs_and_gaps(bench: &mut Bench) {
    wirings(bench);
    trees(bench);
    for (pattern, side, wraps, target) in
        [(KING, 80, false, 0.04), (KING, 24, true, 0.8), ("010/101/010", 100, false, 0.9)]
    {
        let (work, seconds, solution) = stencil(pattern, side, wraps);
        assert!(solution.is_optimal(), "{work} is not proven");
        bench.within(&work, seconds, target);
    }
    for (pattern, side, percent) in
        [("01010/10001/00100/10001/01010", 36, 55), ("010/111/010", 80, 60), (KING, 48, 90)]
    {
        let (work, _, solution) = stencil(pattern, side, true);
        let (bound, count) = (solution.lower_bound(), solution.count());
        bench.score(
            &work,
            &format!("{count} presses, at least {bound}"),
            &format!("a bound of {percent}%"),
            100 * bound >= percent * count,
        );
    }
}

const KING: &str = "111/111/111";

fn stencil(pattern: &str, side: usize, wraps: bool) -> (String, f64, Solution) {
    let rule = Rule::stencil(&pattern.parse().unwrap()).unwrap();
    let rule = if wraps { rule.wrapped().unwrap() } else { rule };
    let puzzle = Puzzle::new(solvable(&rule, square(side), 1), rule.clone()).unwrap();
    let (seconds, outcome) = timed(|| crossflip::solve(&puzzle).unwrap());
    (format!("random {side}x{side} {rule}"), seconds, outcome.solution().unwrap().clone())
}

/// A button for each edge of a square grid.
pub fn edges(side: usize, wraps: bool) -> Buttons {
    let pairs = (0..side * side).flat_map(|cell| {
        [(cell, cell - cell % side + (cell + 1) % side), (cell, (cell + side) % (side * side))]
    });
    pairs.filter(|(cell, next)| wraps || cell < next).map(|(cell, next)| vec![cell, next]).collect()
}

/// 504 bits, each in three checks of six.
pub fn gallager(rng: &mut Xoshiro256PlusPlus) -> Buttons {
    let layers = [(); 3].map(|()| sample(rng, 504, 504).into_vec());
    (0..504).map(|bit| (0..3).map(|layer| 84 * layer + layers[layer][bit] / 6).collect()).collect()
}

pub fn wiring_text(buttons: &Buttons) -> String {
    let line =
        |lights: &Vec<usize>| lights.iter().map(|light| format!("{} ", light + 1)).collect::<String>() + "\n";
    buttons.iter().map(line).collect()
}

/// The row of lights that some of the buttons make.
pub fn toggled(buttons: &Buttons, mut is_pressed: impl FnMut() -> bool) -> String {
    let mut lights = vec![b'0'; buttons.iter().flatten().max().unwrap() + 1];
    buttons.iter().filter(|_| is_pressed()).flatten().for_each(|&light| lights[light] ^= 1);
    String::from_utf8(lights).unwrap()
}

/// Each with the share of its buttons that makes the board, and our target against the faster peer.
fn families(rng: &mut Xoshiro256PlusPlus) -> [(&'static str, Buttons, f64, f64); 6] {
    let runs =
        [3, 5].into_iter().flat_map(|run| (0..=200 - run).map(move |first| (first..first + run).collect()));
    let gallager = gallager(rng);
    let random = (0..150).map(|button| sample(rng, 60, 2 + button % 3).into_vec());
    let cube = (0..128).map(|vertex| (0..7).map(|bit| vertex ^ 1 << bit).chain([vertex]).collect());
    [
        ("dominoes on 12x12", edges(12, false), 0.5, 4.0),
        ("runs of 3 or 5 in 200", runs.collect(), 0.5, 70.0),
        ("the toric code of distance 31", edges(31, true), 0.05, 3.5),
        ("a Gallager code of 504 bits", gallager, 0.05, 9.0),
        ("150 random buttons on 60 lights", random.collect(), 0.5, 10.0),
        ("the 7-cube", cube.collect(), 0.5, 100.0),
    ]
}

fn wirings(bench: &mut Bench) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let peers: Vec<_> = [CP_SAT, RC2].into_iter().filter(|peer| peer.is_found(bench)).collect();
    for (work, buttons, share, target) in families(&mut rng) {
        let wiring = bench.save("wiring.txt", wiring_text(&buttons));
        let board = toggled(&buttons, || rng.random_bool(share));
        let command = |words: &str| {
            let mut command = crossflip(&format!("{words} --board {board} --wiring"));
            command.arg(&wiring);
            command
        };
        let mut solve = command("--threads 1 --format count --time-limit none");
        let fewest = run(&mut solve).1;
        let [ours] = best_of(10, || [expect(&mut solve, &fewest)]);
        let (mut figures, mut fastest) = (duration(ours), SECONDS);
        for peer in &peers {
            let seconds = peer.prove(bench, command, fewest.trim().parse().unwrap());
            figures += &format!(", {} {}", peer.name, seconds.map_or("no proof".into(), duration));
            fastest = fastest.min(seconds.unwrap_or(SECONDS));
        }
        let figures =
            if peers.is_empty() { figures } else { format!("{figures}: {:.1}x as fast", fastest / ours) };
        bench.score(
            work,
            &figures,
            &format!("at least {target}x"),
            peers.is_empty() || fastest / ours >= target,
        );
    }
}

/// The answer is checked against the same tree numbered backwards.
fn trees(bench: &mut Bench) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let [small, large] = [100_000, 1_000_000].map(|vertices: usize| {
        let parents: Vec<usize> = (1..vertices).map(|vertex| rng.random_range(0..vertex)).collect();
        let [mut solve, mut mirrored] = [0, vertices - 1].map(|root| {
            let edge = |(parent, child): (&usize, usize)| {
                format!("{} {}\n", parent.abs_diff(root), child.abs_diff(root))
            };
            let mut solve = crossflip("--all-on --format count --graph");
            solve.arg(
                bench.save(&format!("tree{root}.txt"), parents.iter().zip(1..).map(edge).collect::<String>()),
            );
            solve
        });
        let fewest = run(&mut mirrored).1;
        bench.memory(&format!("a tree of {vertices}"), &solve, 20.0 + 65e-5 * vertices as f64);
        best_of(2, || [expect(&mut solve, &fewest)])[0]
    });
    bench.cost("a tree of a million, against a tenth of that", [large, small], 28.0);
}
