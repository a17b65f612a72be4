//! Rules of high nullity: trees, sparse wirings, lines, and the gap where no proof is in reach.
//!
//! The peer for the wirings is OR-Tools' CP-SAT, through `cp_sat.py` among the [yardsticks](crate::search).

use std::fs::File;
use std::path::Path;
use std::process::Command;

use crossflip::{Puzzle, Rule, Solution};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use crate::harness::{Bench, best_of, crossflip, duration, expect, run, solvable, square, timed};

type Buttons = Vec<Vec<usize>>;

pub fn proofs_and_gaps(bench: &mut Bench) {
    wirings(bench);
    trees(bench);
    for (pattern, side, wraps) in [(KING, 80, false), (KING, 24, true), ("010/101/010", 100, false)] {
        let (work, seconds, solution) = stencil(pattern, side, wraps);
        bench.score(&work, &duration(seconds), "proven in 10 s", solution.is_optimal());
    }
    for (pattern, side) in [("01010/10001/00100/10001/01010", 36), ("010/111/010", 80), (KING, 48)] {
        let (work, _, solution) = stencil(pattern, side, true);
        let (bound, count) = (solution.lower_bound(), solution.count());
        bench.score(
            &work,
            &format!("{count} presses, at least {bound}"),
            "a bound of half",
            2 * bound >= count,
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

/// Each with the share of its buttons that makes the board.
fn families(rng: &mut Xoshiro256PlusPlus) -> [(&'static str, Buttons, f64); 6] {
    let edges = |side: usize, wraps: bool| {
        let pairs = (0..side * side).flat_map(|cell| {
            [(cell, cell - cell % side + (cell + 1) % side), (cell, (cell + side) % (side * side))]
        });
        pairs.filter(|(cell, next)| wraps || cell < next).map(|(cell, next)| vec![cell, next]).collect()
    };
    let runs =
        [3, 5].into_iter().flat_map(|run| (0..=200 - run).map(move |first| (first..first + run).collect()));
    let layers = [(); 3].map(|()| sample(rng, 504, 504).into_vec());
    let gallager = (0..504).map(|bit| (0..3).map(|layer| 84 * layer + layers[layer][bit] / 6).collect());
    let random = (0..150).map(|button| sample(rng, 60, 2 + button % 3).into_vec());
    let cube = (0..128).map(|vertex| (0..7).map(|bit| vertex ^ 1 << bit).chain([vertex]).collect());
    [
        ("dominoes on 12x12", edges(12, false), 0.5),
        ("runs of 3 or 5 in 200", runs.collect(), 0.5),
        ("the toric code of distance 31", edges(31, true), 0.05),
        ("a Gallager code of 504 bits", gallager.collect(), 0.05),
        ("150 random buttons on 60 lights", random.collect(), 0.5),
        ("the 7-cube", cube.collect(), 0.5),
    ]
}

fn wirings(bench: &mut Bench) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (work, buttons, share) in families(&mut rng) {
        let mut change = vec![0; buttons.iter().flatten().max().unwrap() + 1];
        buttons.iter().filter(|_| rng.random_bool(share)).flatten().for_each(|&light| change[light] ^= 1);
        let line = |lights: &Vec<usize>| {
            lights.iter().map(|light| format!("{} ", light + 1)).collect::<String>() + "\n"
        };
        let mut solve = crossflip("--threads 1 --format json --board");
        solve.arg(change.iter().map(u8::to_string).collect::<String>());
        solve.arg("--wiring").arg(bench.save("wiring.txt", buttons.iter().map(line).collect::<String>()));
        let answer: Value = serde_json::from_str(&run(&mut solve).1).unwrap();
        let [ours] = best_of(3, || [run(&mut solve).0]);
        bench.score(work, &duration(ours), "proven in 10 s", answer["status"] == "optimal");

        let Some(folder) = std::env::var_os("CROSSFLIP_YARDSTICKS") else { continue };
        let problem = bench.save("problem.json", json!({"buttons": buttons, "change": change}).to_string());
        let mut peer = Command::new("python3");
        peer.arg(Path::new(&folder).join("cp_sat.py")).stdin(File::open(problem).unwrap());
        let theirs: Value =
            serde_json::from_str(&run(&mut peer).1).expect("python3 needs the package ortools");
        let bounds = theirs["lower_bound"].as_u64()..=theirs["count"].as_u64();
        assert!(bounds.contains(&answer["count"].as_u64()), "CP-SAT disagrees on {work}");
        bench.speedup(&format!("{work}, against CP-SAT"), [ours, theirs["seconds"].as_f64().unwrap()], 1.0);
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
        bench.memory(&format!("a tree of {vertices}"), &solve, 1000.0);
        best_of(2, || [expect(&mut solve, &fewest)])[0]
    });
    bench.cost("a tree of a million, against a tenth of that", [large, small], 20.0);
}
