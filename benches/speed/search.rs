//! Proofs and bounds on boards that are far out of any peer's [reach](crate::reach).

use crossflip::{Board, Puzzle, Reader, Rule};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::harness::{Bench, best_of, crossflip, expect, made_by, solvable, square, timed, vector_allowance};

/// A rule, a side, the minima of the boards from seed 0 on, and the target in seconds on one thread and on two.
/// These minima guard against a change, and no peer can check them.
const RANDOM: [(&str, usize, &[usize], [f64; 2]); 5] = [
    ("row-column", 45, &[799, 792, 793, 796, 777], [0.06, 0.06]),
    ("row-column", 71, &[2079, 2084, 2069], [14.0, 8.5]),
    ("lights-out", 39, &[633, 644], [0.035, 0.035]),
    ("lights-out", 65, &[1883, 1889, 1870, 1847, 1866], [0.22, 0.2]),
    ("lights-out", 79, &[2760], [20.0, 10.0]),
];
/// Likewise for Lights Out with every light on, from docs/minima.md.
const ALL_ON: [(usize, usize, [f64; 2]); 2] = [(79, 2629, [2.3, 1.6]), (95, 4095, [3.5, 2.3])];

pub fn proofs(bench: &mut Bench) {
    for (rule, side, minima, targets) in RANDOM {
        let board = |seed| solvable(&Rule::named(rule).unwrap(), square(side), seed);
        let boards: Vec<_> = (0..).map(board).zip(minima.iter().copied()).collect();
        prove(bench, &format!("{} random {side}x{side}", boards.len()), rule, &boards, targets);
    }
    for (side, fewest, targets) in ALL_ON {
        prove(
            bench,
            &format!("all-on {side}x{side}"),
            "lights-out",
            &[(Board::all_on(square(side)), fewest)],
            targets,
        );
    }
}

fn prove(bench: &mut Bench, name: &str, rule: &str, boards: &[(Board, usize)], targets: [f64; 2]) {
    for (threads, target) in (1..).zip(targets) {
        let time = |(board, fewest): &(Board, usize)| {
            let mut solve =
                crossflip(&format!("--rule {rule} --format count --time-limit none --threads {threads}"));
            solve.arg(bench.save("board.txt", format!("{board:#}")));
            best_of(if target < 1.0 { 10 } else { 2 }, || [expect(&mut solve, &fewest.to_string())])[0]
        };
        let seconds = boards.iter().map(time).sum();
        // A long proof is nearly all vector arithmetic.
        let allowance = if target > 5.0 { vector_allowance() } else { 1.0 };
        bench.within(&format!("{name} {rule}, --threads {threads}"), seconds, allowance * target);
    }
}

pub fn bounds(bench: &mut Bench) {
    for (rule, side, count, target) in [("row-column", 1001, 5000, 0.008), ("lights-out", 79, 150, 0.1)] {
        let mut presses: Vec<bool> = (0..side * side).map(|cell| cell < count).collect();
        presses.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        let board = Reader::new(&made_by(&presses, side, rule == "lights-out")[..]).board().unwrap().board;
        let (seconds, outcome) =
            timed(|| crossflip::solve(&Puzzle::new(board, Rule::named(rule).unwrap()).unwrap()).unwrap());
        assert!(
            outcome.solution().is_some_and(|solution| solution.is_optimal() && solution.count() == count)
        );
        bench.within(&format!("{side}x{side} {rule} from {count} presses"), seconds, target);
    }
    let board = solvable(&Rule::row_column(), square(101), 1);
    let outcome = crossflip::solve(&Puzzle::new(board, Rule::row_column()).unwrap()).unwrap();
    let (count, lower_bound) =
        outcome.solution().map(|solution| (solution.count(), solution.lower_bound())).unwrap();
    let gap = 100.0 * (1.0 - lower_bound as f64 / count as f64);
    bench.score(
        "random 101x101 row-column",
        &format!("{count} presses, at least {lower_bound}: {gap:.1}%"),
        "at most 4.2%",
        gap <= 4.2,
    );
}
