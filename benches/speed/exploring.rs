//! Explorers' questions at the usual size and at ten times it: time should grow no faster than the job.

use std::fmt::Write;
use std::process::Command;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::boards::scrambled;
use crate::harness::{Bench, best_of, crossflip, expect, run};
use crate::peers::python;

/// The nullities of n x n Lights Out, as one would get them in a minute's work. A function's variables are the fast ones.
const PYTHON: &str = "
def sweep():
    f, g, before = 1, 1, (0, 0)
    for _ in range(5000):
        f, g, before = f << 1 ^ before[0], g << 1 ^ g ^ before[1], (f, g)
        a, b = f, g
        while b:
            while a.bit_length() >= b.bit_length():
                a ^= b << a.bit_length() - b.bit_length()
            a, b = b, a
        print(a.bit_length() - 1)
sweep()";

pub fn growth(bench: &mut Bench) {
    nullities(bench);
    large_lights_out(bench);
    rings(bench);
    wirings(bench);
    large_stencils(bench);
}

fn nullities(bench: &mut Bench) {
    let sweep = |options: &str| {
        let (seconds, table) =
            run(&mut crossflip(&format!("analyze --rule lights-out --format csv {options}")));
        (
            seconds,
            table
                .lines()
                .skip(1)
                .map(|row| format!("{}\n", row.split(',').nth(3).unwrap()))
                .collect::<String>(),
        )
    };
    if bench.finds("Python", python().arg("--version")) {
        let times = best_of(3, || {
            let (seconds, nullities) = sweep("--size 1..5000");
            [seconds, expect(python().args(["-c", PYTHON]), &nullities)]
        });
        bench.speedup("nullities for 1..5000, against Python", times, 5.0);
    }
    // Elimination gives these two.
    for (options, side, nullity) in
        [("--size 1..25000", 2559, "2048"), ("--size 1..25000 --wrap", 2560, "4096")]
    {
        let (seconds, nullities) = sweep(options);
        assert_eq!((nullities.lines().count(), nullities.lines().nth(side - 1)), (25_000, Some(nullity)));
        bench.within(&format!("nullities for {options}"), seconds, 8.0);
    }
}

fn large_lights_out(bench: &mut Bench) {
    // Both have nullity 0.
    for side in [10_000, 32_767] {
        let ((path, count), mut solve) =
            (scrambled(bench, (side, side), 0.5, true), crossflip("--rule lights-out --format count"));
        solve.arg(&path);
        let times =
            best_of(3, || [expect(&mut solve, &count), run(Command::new("wc").arg("-l").arg(&path)).0]);
        bench.cost(&format!("Lights Out {side}x{side}, against wc -l"), times, 10.0);
    }
}

fn rings(bench: &mut Bench) {
    for vertices in [99_999, 999_999] {
        let edges: String =
            (0..vertices).map(|vertex| format!("{vertex} {}\n", (vertex + 1) % vertices)).collect();
        let mut solve = crossflip("--all-on --format count --graph");
        solve.arg(bench.save("ring.txt", edges));
        let ([seconds], work) = (
            best_of(3, || [expect(&mut solve, &(vertices / 3).to_string())]),
            format!("a ring of {vertices}"),
        );
        bench.within(&work, seconds, 3.6e-6 * f64::from(vertices));
        bench.memory(&work, &solve, 10.0 + 28e-5 * f64::from(vertices));
    }
}

/// Plain Lights Out needs no chase, so the stencil here has one more arm.
fn wirings(bench: &mut Bench) {
    for (side, target) in [(250, 16.0), (790, 28.0)] {
        let mut buttons = String::new();
        for (row, column) in (0..side * side).map(|cell| (cell / side, cell % side)) {
            let reached = [(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0), (1, 1)]
                .map(|(down, right)| (row + down, column + right));
            for (row, column) in
                reached.into_iter().filter(|&(row, column)| row.min(column) >= 0 && row.max(column) < side)
            {
                _ = write!(buttons, "{} ", row * side + column + 1);
            }
            buttons.push('\n');
        }
        let (board, _) = scrambled(bench, (side as usize, side as usize), 0.0, true);
        let solve = |rule: &str| {
            let mut solve = crossflip(&format!("--target on --format count {rule}"));
            solve.arg(&board);
            solve
        };
        let (mut stencil, mut wiring) = (
            solve("--stencil 010/111/011"),
            solve(&format!("--wiring {}", bench.save("wiring.txt", buttons).display())),
        );
        let count = run(&mut stencil).1;
        let times = best_of(5, || [expect(&mut wiring, &count), expect(&mut stencil, &count)]);
        bench.cost(&format!("a {side}x{side} grid as a wiring, against a stencil"), times, target);
    }
}

/// Where `auto` takes the full matrix itself, the two differ only by noise.
fn large_stencils(bench: &mut Bench) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    for (reach, side, target) in
        [(63, 64, 1.3), (21, 200, 0.24), (31, 200, 0.72), (41, 200, 1.45), (63, 200, 1.2)]
    {
        let mut row = || (0..reach).map(|_| if rng.random_bool(0.5) { '1' } else { '0' }).collect::<String>();
        let stencil = (0..reach).map(|_| row()).collect::<Vec<_>>().join("/");
        let solve = |method: &str| {
            crossflip(&format!(
                "--all-on {side} --format count --threads 1 --method {method} --stencil {stencil}"
            ))
        };
        let count = run(&mut solve("auto")).1;
        let times = best_of(if side < 100 { 20 } else { 2 }, || {
            ["auto", "dense"].map(|method| expect(&mut solve(method), &count))
        });
        bench.cost(&format!("a {reach}x{reach} stencil on {side}x{side}, against dense"), times, target);
    }
}
