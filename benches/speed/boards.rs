//! Whole processes on small, huge and many boards, beside the tools that only read the same file.

use std::path::PathBuf;
use std::process::Command;

use crossflip::{Method, Puzzle, Reader, Rule, Solver};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::elimination::M4ri;
use crate::harness::{Bench, best_of, crossflip, expect, made_by, run};

/// Saves a board made by random presses, and returns how many. They are the shortest solution if
/// the nullity is 0, or if they are sparse.
pub fn scrambled(
    bench: &Bench,
    (rows, columns): (usize, usize),
    density: f64,
    lights_out: bool,
) -> (PathBuf, String) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let presses: Vec<bool> = (0..rows * columns).map(|_| rng.random_bool(density)).collect();
    (
        bench.save("board.txt", made_by(&presses, columns, lights_out)),
        presses.iter().filter(|&&pressed| pressed).count().to_string(),
    )
}

pub fn judge(bench: &mut Bench) {
    let sample = bench.save("sample.txt", "-+--\n----\n----\n-+--\n");
    let answer = "6\n1 1\n1 3\n1 4\n4 1\n4 3\n4 4";
    let times = best_of(500, || {
        [expect(crossflip("solve").arg(&sample), answer), run(Command::new("cat").arg(&sample)).0]
    });
    bench.cost("4x4, against cat", times, 2.8);
    bench.memory("4x4", crossflip("solve").arg(&sample), 10.0);

    let ((path, count), mut solve) =
        (scrambled(bench, (10_000, 10_000), 0.5, false), crossflip("--format count"));
    solve.arg(&path);
    let times = best_of(10, || [expect(&mut solve, &count), run(Command::new("wc").arg("-l").arg(&path)).0]);
    bench.cost("10000x10000, against wc -l", times, 5.0);
    bench.memory("10000x10000", &solve, 55.0);
}

pub fn rules(bench: &mut Bench) {
    for name in ["row-column", "lights-out"] {
        batch(bench, name);
    }
    let Some(m4ri) = M4ri::find(bench) else { return };
    let full = crate::elimination::lights_out_matrix(200);
    let (matrix, rank) = (M4ri::save(bench, "full.pbm", &full), full.into_rank().to_string());
    let ((path, count), mut solve) =
        (scrambled(bench, (1000, 1000), 0.5, true), crossflip("--rule lights-out --format count"));
    solve.arg(&path);
    let times = best_of(3, || [expect(&mut solve, &count), m4ri.fastest("rank", &[&matrix], 1, &rank)]);
    bench.speedup("Lights Out 1000x1000, against M4RI on the full matrix of 200x200", times, 100.0);
}

fn batch(bench: &mut Bench, rule: &str) {
    let boards = run(&mut crossflip(&format!("generate --rule {rule} --size 5 --count 1000000 --seed 1"))).1;
    let mut bfs = Solver::new().method(Method::Bfs);
    let by_bfs = |entry: Result<crossflip::Entry, _>| {
        let puzzle = Puzzle::new(entry.unwrap().board, Rule::named(rule).unwrap()).unwrap();
        format!("{}\n", bfs.solve(&puzzle).unwrap().count().unwrap())
    };
    let counts: String = Reader::new(boards.as_bytes()).boards().map(by_bfs).collect();
    let (path, mut solve) =
        (bench.save("batch.txt", boards), crossflip(&format!("--rule {rule} --batch --format count")));
    solve.arg(&path);
    let times = best_of(5, || [expect(&mut solve, &counts), run(Command::new("wc").arg("-w").arg(&path)).0]);
    bench.cost(&format!("a million 5x5 {rule} boards, against wc -w"), times, 4.8);
}

/// Ten times the cells should cost about ten times as much.
pub fn scaling(bench: &mut Bench) {
    if !bench.finds_time() {
        return;
    }
    let cases = [
        ("even", [(10_000, 10_000), (31_622, 31_622)], 0.5, false, 10.0),
        ("mixed", [(3163, 3162), (10_001, 10_000)], 0.01, false, 10.0),
        ("wide strip", [(3, 1_000_000), (3, 10_000_000)], 1e-6, false, 10.0),
        ("tall strip", [(1_000_001, 4), (10_000_001, 4)], 0.01, false, 10.0),
        ("Lights Out", [(10_000, 10_000), (31_623, 31_623)], 0.5, true, 10.0),
    ];
    for (name, sizes, density, lights_out, growth) in cases {
        let [small, large] = sizes.map(|size| {
            let (path, count) = scrambled(bench, size, density, lights_out);
            let mut solve =
                crossflip(if lights_out { "--format count --rule lights-out" } else { "--format count" });
            solve.arg(path);
            (best_of(3, || [expect(&mut solve, &count)])[0], bench.peak_megabytes(&solve))
        });
        let work = format!("{name}, {}x{} against {}x{}", sizes[1].0, sizes[1].1, sizes[0].0, sizes[0].1);
        bench.cost(&work, [large.0, small.0], (1.5f64 * growth).round());
        bench.score(
            &work,
            &format!("{:.0} MB against {:.0} MB", large.1, small.1),
            "at most 12x",
            large.1 <= 12.0 * small.1,
        );
    }
}
