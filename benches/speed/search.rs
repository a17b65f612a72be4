//! Proofs and bounds on hard boards.
//!
//! The peers are two reference programs that are not part of the crate. `CROSSFLIP_YARDSTICKS` names
//! the folder with their sources; without it, only crossflip is timed.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use crossflip::{Puzzle, Reader, Rule, Solver};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::harness::{Bench, best_of, crossflip, duration, expect, made_by, run, solvable, square, timed};

pub fn against_yardsticks(bench: &mut Bench) {
    let races = [
        ("row-column", 45, 5, "row_column_search.cpp", [3.0, 5.0]),
        ("lights-out", 39, 2, "walsh_search.cpp", [1.0, 1.8]),
    ];
    for (rule, side, count, source, targets) in races {
        let board = |seed| format!("{:#}", solvable(&Rule::named(rule).unwrap(), square(side), seed));
        let files: Vec<PathBuf> =
            (0..count).map(|seed| bench.save(&format!("{seed}.txt"), board(seed))).collect();
        let solve = |threads: usize| {
            crossflip(&format!("--rule {rule} --format count --time-limit none --threads {threads}"))
        };
        let minima: Vec<String> = files.iter().map(|file| run(solve(2).arg(file)).1).collect();
        let total = |time: &dyn Fn(&Path, &str) -> f64| {
            files.iter().zip(&minima).map(|(file, fewest)| time(file, fewest)).sum::<f64>()
        };
        let ours = |threads: usize| total(&|file, fewest| expect(solve(threads).arg(file), fewest));

        let work = format!("{count} random {side}x{side} {rule} boards");
        let Some(folder) = std::env::var_os("CROSSFLIP_YARDSTICKS") else {
            println!(
                "  {work}: {} on one thread, {} on two; no yardstick was given",
                duration(ours(1)),
                duration(ours(2))
            );
            continue;
        };
        let flags = "-std=c++17 -O3 -mavx2 -mpopcnt -mbmi2";
        let peer = bench.compile("c++", &Path::new(&folder).join(source), flags, "a C++ compiler and AVX2");
        let theirs =
            || total(&|file, fewest| expect(Command::new(&peer).stdin(File::open(file).unwrap()), fewest));
        let [one, two, peer] = best_of(2, || [ours(1), ours(2), theirs()]);
        bench.speedup(&format!("{work}, one thread"), [one, peer], targets[0]);
        bench.speedup(&format!("{work}, two threads"), [two, peer], targets[1]);
    }
}

pub fn bounds(bench: &mut Bench) {
    for (rule, side, count) in [("row-column", 1001, 5000), ("lights-out", 79, 150)] {
        let mut presses: Vec<bool> = (0..side * side).map(|cell| cell < count).collect();
        presses.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        let board = Reader::new(&made_by(&presses, side, rule == "lights-out")[..]).board().unwrap().board;
        let (seconds, outcome) =
            timed(|| crossflip::solve(&Puzzle::new(board, Rule::named(rule).unwrap()).unwrap()).unwrap());
        let proven =
            outcome.solution().is_some_and(|solution| solution.is_optimal() && solution.count() == count);
        bench.score(
            &format!("{side}x{side} {rule} from {count} presses"),
            &duration(seconds),
            "proven in 10 s",
            proven,
        );
    }
    let outcome = crossflip::solve(&random_row_column(101, 1)).unwrap();
    let (count, lower_bound) =
        outcome.solution().map(|solution| (solution.count(), solution.lower_bound())).unwrap();
    let gap = 100.0 * (1.0 - lower_bound as f64 / count as f64);
    bench.score(
        "random 101x101 row-column",
        &format!("{count} presses, at least {lower_bound}: {gap:.1}%"),
        "at most 6%",
        gap <= 6.0,
    );
}

fn random_row_column(side: usize, seed: u64) -> Puzzle {
    Puzzle::new(solvable(&Rule::row_column(), square(side), seed), Rule::row_column()).unwrap()
}

/// The time to prove random odd row-column boards, until one takes over a minute.
pub fn growth(_: &mut Bench) {
    for side in (35..=63).step_by(4) {
        let seconds = [1, 2, 3].map(|seed| {
            let (seconds, outcome) =
                timed(|| Solver::new().time_limit(None).solve(&random_row_column(side, seed)).unwrap());
            assert!(outcome.solution().is_some_and(|solution| solution.is_optimal()));
            seconds
        });
        println!("  {side}x{side}: {}", seconds.map(duration).join(", "));
        if seconds.iter().any(|&seconds| seconds > 60.0) {
            break;
        }
    }
}
