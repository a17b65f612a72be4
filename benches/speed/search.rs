//! Proofs and bounds on hard boards.
//!
//! The peers are three reference programs that are not part of the crate. `CROSSFLIP_YARDSTICKS` names
//! the folder with their sources; without it, only crossflip is timed.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use crossflip::{Board, Puzzle, Reader, Rule, Solver};
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;

use crate::harness::{Bench, best_of, crossflip, duration, expect, made_by, run, solvable, square, timed};

pub fn against_yardsticks(bench: &mut Bench) {
    race(
        bench,
        "five random 45x45",
        "row-column",
        &random("row-column", 45, 5),
        "row_column_search.cpp",
        [3.0, 5.0],
    );
    race(
        bench,
        "two random 39x39",
        "lights-out",
        &random("lights-out", 39, 2),
        "walsh_search.cpp",
        [1.0, 1.8],
    );
}

pub fn by_quarters(bench: &mut Bench) {
    race(
        bench,
        "five random 65x65",
        "lights-out",
        &random("lights-out", 65, 5),
        "quarter_search.cpp",
        [1.5, 1.5],
    );
    race(bench, "all-on 79x79", "lights-out", &[Board::all_on(square(79))], "quarter_search.cpp", [4.0, 7.0]);
    // The yardstick gives the first minimum too; docs/minima.md says how the second was checked.
    let boards = [
        ("random 79x79", random("lights-out", 79, 1).remove(0), 2760, 60.0),
        ("all-on 95x95", Board::all_on(square(95)), 4095, 180.0),
    ];
    for (name, board, fewest, target) in boards {
        let mut solve = crossflip("--rule lights-out --format count --time-limit none --threads 2");
        let seconds = expect(solve.arg(bench.save("board.txt", format!("{board:#}"))), &fewest.to_string());
        bench.score(
            &format!("{name} lights-out"),
            &duration(seconds),
            &format!("proven in {target} s"),
            seconds <= target,
        );
    }
}

fn random(rule: &str, side: usize, count: u64) -> Vec<Board> {
    (0..count).map(|seed| solvable(&Rule::named(rule).unwrap(), square(side), seed)).collect()
}

/// The targets are speed-ups over the yardstick, on one thread and on two.
fn race(bench: &mut Bench, name: &str, rule: &str, boards: &[Board], source: &str, targets: [f64; 2]) {
    let save = |(index, board): (usize, &Board)| bench.save(&format!("{index}.txt"), format!("{board:#}"));
    let files: Vec<PathBuf> = boards.iter().enumerate().map(save).collect();
    let solve = |threads: usize| {
        crossflip(&format!("--rule {rule} --format count --time-limit none --threads {threads}"))
    };
    let minima: Vec<String> = files.iter().map(|file| run(solve(2).arg(file)).1).collect();
    let total = |time: &dyn Fn(&Path, &str) -> f64| {
        files.iter().zip(&minima).map(|(file, fewest)| time(file, fewest)).sum::<f64>()
    };
    let ours = |threads: usize| total(&|file, fewest| expect(solve(threads).arg(file), fewest));

    let work = format!("{name} {rule}");
    let Some(folder) = std::env::var_os("CROSSFLIP_YARDSTICKS") else {
        println!(
            "  {work}: {} on one thread, {} on two; no yardstick was given",
            duration(ours(1)),
            duration(ours(2))
        );
        return;
    };
    let flags = "-std=c++17 -O3 -mavx2 -mpopcnt -mbmi2";
    let peer = bench.compile("c++", &Path::new(&folder).join(source), flags, "a C++ compiler and AVX2");
    let theirs =
        || total(&|file, fewest| expect(Command::new(&peer).stdin(File::open(file).unwrap()), fewest));
    let [one, two, peer] = best_of(2, || [ours(1), ours(2), theirs()]);
    bench.speedup(&format!("{work}, one thread"), [one, peer], targets[0]);
    bench.speedup(&format!("{work}, two threads"), [two, peer], targets[1]);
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
    for side in (43..=83).step_by(4) {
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
