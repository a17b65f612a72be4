//! Regular spellings of one large board, beside the plainest.

use crate::harness::{Bench, best_of, crossflip, expect, made_by};

const SIDE: usize = 4000;

/// A name; the words for off and on; and what stands between cells, before the first row, between rows
/// and after the last; and the least share of the plain spelling's cells a second.
const SPELLINGS: &[(&str, [&str; 2], [&str; 4], f64)] = &[
    ("a space after each row", ["0", "1"], ["", "", " \n", " \n"], 0.6),
    ("indented, CRLF", ["-", "+"], ["", "  ", "\r\n  ", "\r\n"], 0.7),
    ("U+2212", ["\u{2212}", "+"], ["", "", "\n", "\n"], 0.17),
    ("commas and spaces", ["0", "1"], [", ", "", "\n", "\n"], 0.3),
    ("quoted CSV", ["0", "1"], ["\",\"", "\"", "\"\r\n\"", "\"\r\n"], 0.32),
    ("TRUE and FALSE", ["FALSE", "TRUE"], [",", "", "\n", "\n"], 0.1),
    ("decimals", ["0.0", "1.0"], [" ", "", "\n", "\n"], 0.3),
    ("bars", ["0", "1"], [" | ", "| ", " |\n| ", " |\n"], 0.32),
    ("JSON, a row a line", ["0", "1"], [",", "[[", "],\n[", "]]"], 0.5),
    ("JSON on one line", ["0", "1"], [", ", "[[", "], [", "]]"], 0.36),
    ("JSON, a cell a line", ["0", "1"], [",\n  ", "[\n [\n  ", "\n ],\n [\n  ", "\n ]\n]"], 0.28),
    ("joined by slashes", ["0", "1"], ["", "", "/", "\n"], 0.7),
];

pub fn spellings(bench: &mut Bench) {
    let is_pressed = |cell: usize| (cell as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 63 == 1;
    // With even sides, the presses that make a board are its only solution.
    let presses: Vec<bool> = (0..SIDE * SIDE).map(is_pressed).collect();
    let (board, count) =
        (made_by(&presses, SIDE, false), presses.iter().filter(|&&pressed| pressed).count().to_string());
    let spell = |words: [&str; 2], [between, top, joint, bottom]: [&str; 4]| {
        let row = |row: usize| {
            (0..SIDE)
                .map(|column| words[usize::from(board[row * (SIDE + 1) + column] == b'1')])
                .collect::<Vec<_>>()
                .join(between)
        };
        [top, &(0..SIDE).map(row).collect::<Vec<_>>().join(joint), bottom].concat()
    };
    let plain = bench.save("plain.txt", spell(["0", "1"], ["", "", "\n", "\n"]));
    for &(name, words, joints, target) in SPELLINGS {
        let spelt = bench.save("spelt.txt", spell(words, joints));
        let time = |path| expect(crossflip("--format count").arg(path), &count);
        let [ours, plain] = best_of(7, || [time(&spelt), time(&plain)]);
        let [ours, plain] = [ours, plain].map(|seconds| (SIDE * SIDE) as f64 / seconds / 1e6);
        let figure =
            format!("{ours:.0} million cells a second, {:.2}x the {plain:.0} of plain rows", ours / plain);
        bench.score(name, &figure, &format!("at least {target}x"), ours / plain >= target);
    }
}
