//! For each search method, a board that needs it: the same run with the method switched off does worse.

use std::path::Path;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};

use crate::harness::{Bench, crossflip, duration, made_by, run};
use crate::structure::{Buttons, gallager, toggled, wiring_text};

/// Each method's name, with the options that generate a random board for it.
const RANDOM_BOARDS: [(&str, &str, &str); 12] = [
    ("Gray-code walk", "4004", "--rule lights-out"),
    ("Walsh-Hadamard transform", "69", "--rule knight"),
    ("quarters", "65", "--rule lights-out"),
    ("switching game", "92", "--rule king"),
    ("crossing lines", "24", "--rule king --wrap"),
    ("blocks of low rank", "159", "--rule lights-out"),
    ("local search", "159", "--rule lights-out"),
    ("pairs of lines", "1000x1001", "--rule row-column"),
    ("branch and bound", "45", "--rule row-column"),
    ("tabu search", "301", "--rule row-column"),
    ("spectral bound", "301", "--rule row-column"),
    ("strips", "3001", "--rule row-column"),
];

pub fn needs(bench: &mut Bench) {
    for (method, size, rule) in RANDOM_BOARDS {
        let board = bench
            .save("board.txt", run(&mut crossflip(&format!("generate --seed 1 --size {size} {rule}"))).1);
        compare(bench, method, &format!("{size} {rule}"), &board, &Vec::from_iter(rule.split(' ')));
    }

    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let few = sample(rng, 1001 * 1001, 5000).into_vec();
    let board = bench.save("board.txt", made_by(&marked(&few, 1001 * 1001), 1001, false));
    compare(bench, "line totals", "row-column 1001 from 5000 presses", &board, &[]);
    let corner: Vec<_> = sample(rng, 16, 7).iter().map(|cell| cell / 4 * 2559 + cell % 4).collect();
    let board = bench.save("board.txt", made_by(&marked(&corner, 2559 * 2559), 2559, true));
    compare(bench, "nearby checks", "Lights Out 2559 from 7 presses", &board, &["--rule", "lights-out"]);

    for (method, work, buttons, presses) in [
        ("variable elimination", "pluses and blocks on 8x8", pluses_and_blocks(8), 56),
        ("dual ascent", "a Gallager code of 504 bits", gallager(rng), 46),
        ("meeting in the middle", "2000 buttons on 40 lights", dense(2000, 40, 0.5, rng), 5),
        ("information sets", "220 buttons on 150 lights", dense(220, 150, 0.5, rng), 9),
        ("greedy presses", "6000 buttons on 2000 lights", dense(6000, 2000, 0.1, rng), 4),
    ] {
        let mut pressed = marked(&sample(rng, buttons.len(), presses).into_vec(), buttons.len()).into_iter();
        let board = bench.save("board.txt", toggled(&buttons, || pressed.next().unwrap()));
        let wiring = bench.save("wiring.txt", wiring_text(&buttons));
        compare(
            bench,
            method,
            &format!("{work} from {presses} presses"),
            &board,
            &["--wiring", wiring.to_str().unwrap()],
        );
    }
}

fn compare(bench: &mut Bench, method: &str, work: &str, board: &Path, rule: &[&str]) {
    let [with, without] = ["", method].map(|switched_off| {
        let mut command = crossflip("--threads 1 --time-limit 3 --format json");
        let (seconds, answer) = run(command.args(rule).arg(board).env("CROSSFLIP_WITHOUT", switched_off));
        let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
        let [count, bound] = ["count", "lower_bound"].map(|key| answer[key].as_u64().unwrap());
        Attempt { count, bound, seconds }
    });
    assert!(with.bound <= without.count && without.bound <= with.count, "a bound on {work} is false");
    let is_needed =
        with.count < without.count || with.bound > without.bound || with.seconds < 0.8 * without.seconds;
    let figure = format!("{}, and without it {}", with.described(), without.described());
    bench.score(&format!("{method}, on {work}"), &figure, "a gain", is_needed);
}

struct Attempt {
    count: u64,
    bound: u64,
    seconds: f64,
}

impl Attempt {
    fn described(&self) -> String {
        match self.count == self.bound {
            true => format!("{} in {}", self.count, duration(self.seconds)),
            false => format!("{} to {}", self.bound, self.count),
        }
    }
}

fn marked(places: &[usize], count: usize) -> Vec<bool> {
    let mut marks = vec![false; count];
    places.iter().for_each(|&place| marks[place] = true);
    marks
}

fn dense(buttons: usize, lights: usize, share: f64, rng: &mut Xoshiro256PlusPlus) -> Buttons {
    (0..buttons).map(|_| (0..lights).filter(|_| rng.random_bool(share)).collect()).collect()
}

/// The presses of Lights Out, and a button for each 2x2 block.
fn pluses_and_blocks(side: usize) -> Buttons {
    let cells = 0..side * side;
    let distance = |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side);
    let pluses =
        cells.clone().map(|centre| cells.clone().filter(|&cell| distance(cell, centre) <= 1).collect());
    let corners = cells.clone().filter(|cell| cell / side + 1 < side && cell % side + 1 < side);
    pluses.chain(corners.map(|cell| vec![cell, cell + 1, cell + side, cell + side + 1])).collect()
}
