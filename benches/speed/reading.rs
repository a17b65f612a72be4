//! Regular spellings of one large board, beside the plainest.

use crate::harness::{Bench, best_of, crossflip, expect, made_by};

const SIDE: usize = 4000;
/// The least share of the plain spelling's bytes a second.
const TARGET: f64 = 0.4;

/// A name; the words for off and on; and what stands between cells, before the first row, between rows
/// and after the last.
const SPELLINGS: &[(&str, [&str; 2], [&str; 4])] = &[
    ("a space after each row", ["0", "1"], ["", "", " \n", " \n"]),
    ("indented, CRLF", ["-", "+"], ["", "  ", "\r\n  ", "\r\n"]),
    ("U+2212", ["\u{2212}", "+"], ["", "", "\n", "\n"]),
    ("commas and spaces", ["0", "1"], [", ", "", "\n", "\n"]),
    ("quoted CSV", ["0", "1"], ["\",\"", "\"", "\"\r\n\"", "\"\r\n"]),
    ("TRUE and FALSE", ["FALSE", "TRUE"], [",", "", "\n", "\n"]),
    ("decimals", ["0.0", "1.0"], [" ", "", "\n", "\n"]),
    ("bars", ["0", "1"], [" | ", "| ", " |\n| ", " |\n"]),
    ("JSON, a row a line", ["0", "1"], [",", "[[", "],\n[", "]]"]),
    ("JSON on one line", ["0", "1"], [", ", "[[", "], [", "]]"]),
    ("JSON, a cell a line", ["0", "1"], [",\n  ", "[\n [\n  ", "\n ],\n [\n  ", "\n ]\n]"]),
    ("joined by slashes", ["0", "1"], ["", "", "/", "\n"]),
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
    for &(name, words, joints) in SPELLINGS {
        let spelt = bench.save("spelt.txt", spell(words, joints));
        let seconds_a_byte = |path| {
            expect(crossflip("--format count").arg(path), &count)
                / std::fs::metadata(path).unwrap().len() as f64
        };
        let [ours, plain] = best_of(7, || [seconds_a_byte(&spelt), seconds_a_byte(&plain)]);
        let figure = format!(
            "{:.2}x the bytes a second ({:.0} MB/s against {:.0})",
            plain / ours,
            1e-6 / ours,
            1e-6 / plain
        );
        bench.score(name, &figure, &format!("at least {TARGET}x"), plain / ours >= TARGET);
    }
}
