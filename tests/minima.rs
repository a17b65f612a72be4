//! The second check on docs/minima.md. It uses nothing from the crate, and no symmetry.
//!
//! A solution's score is its unpressed cells less its presses. Sort the cells into four quarters by the parity
//! of their row and column. If a solution scores S, its best quarter scores a >= S / 4, and its second best
//! b >= (S - a) / 3. So one Walsh-Hadamard transform of each quarter finds every state that can be the best,
//! and another meets every state that can be second to one of those. Each such pair leaves a few solutions,
//! and all of them are weighed.

use std::array;
use std::cmp::Reverse;
use std::collections::HashMap;

/// Which quiet patterns are added to the first solution.
type Choice = u128;

/// A cell is pressed if the choice shares an odd number of bits with `form`, or if not when `is_negated`.
#[derive(Clone, Copy)]
struct Press {
    form: Choice,
    is_negated: bool,
}

fn is_odd(bits: u128) -> bool {
    bits.count_ones() % 2 == 1
}

fn sum(vectors: &[u128], chosen: u128) -> u128 {
    (0..vectors.len()).filter(|bit| chosen >> bit & 1 == 1).fold(0, |sum, bit| sum ^ vectors[bit])
}

/// Independent vectors, each with a tag that is summed along with it.
#[derive(Default)]
struct Basis(Vec<(u128, u128)>);

impl Basis {
    fn reduce(&self, mut vector: u128, mut tag: u128) -> (u128, u128) {
        for &(member, its_tag) in &self.0 {
            if vector ^ member < vector {
                (vector, tag) = (vector ^ member, tag ^ its_tag);
            }
        }
        (vector, tag)
    }

    /// Takes in tagged vectors, and returns the tags of the sums that vanish.
    fn extend(&mut self, vectors: impl Iterator<Item = (u128, u128)>) -> Vec<u128> {
        let mut kernel = Vec::new();
        for (vector, tag) in vectors {
            match self.reduce(vector, tag) {
                (0, tag) => kernel.push(tag),
                member => self.0.push(member),
            }
        }
        kernel
    }
}

/// Every cell's press, and the nullity, by chasing the lights from an unknown first row.
fn chase(side: usize) -> (Vec<Press>, usize) {
    // Item 0 is the constant, and the others go with the unknowns.
    let unit = |item: usize| (0..=side).map(|other| other == item).collect::<Vec<_>>();
    let mut rows = vec![vec![vec![false; side + 1]; side], (1..=side).map(unit).collect()];
    for row in 1..=side {
        let below = |column: usize| {
            let beside = &rows[row][column.saturating_sub(1)..side.min(column + 2)];
            let terms = beside.iter().chain([&rows[row - 1][column]]);
            terms.fold(unit(0), |sum, term| sum.iter().zip(term).map(|(a, b)| a ^ b).collect())
        };
        rows.push((0..side).map(below).collect());
    }
    // The row past the last must be unpressed. Each of its equations removes an unknown from every cell.
    let (mut cells, mut free) = (rows[1..].concat(), vec![true; side + 1]);
    while cells.len() > side * side {
        let equation = cells.pop().unwrap();
        let Some(unknown) = equation.iter().rposition(|&has| has) else { continue };
        assert!(unknown > 0, "all-on is always solvable");
        free[unknown] = false;
        for cell in cells.iter_mut().filter(|cell| cell[unknown]) {
            cell.iter_mut().zip(&equation).for_each(|(a, b)| *a ^= b);
        }
    }
    let free: Vec<usize> = (1..=side).filter(|&unknown| free[unknown]).collect();
    let form = |cell: &[bool]| free.iter().fold(0, |form, &unknown| form << 1 | Choice::from(cell[unknown]));
    (cells.iter().map(|cell| Press { form: form(cell), is_negated: cell[0] }).collect(), free.len())
}

struct Quarter {
    presses: Vec<Press>,
    /// The forms whose values are the bits of a state, and each press's form in terms of them.
    bits: Vec<Choice>,
    over_states: Vec<u128>,
}

impl Quarter {
    fn new(presses: Vec<Press>) -> Self {
        let (mut basis, mut bits, mut over_states) = (Basis::default(), Vec::new(), Vec::new());
        for press in &presses {
            if basis.extend([(press.form, 1 << bits.len())].into_iter()).is_empty() {
                bits.push(press.form);
            }
            over_states.push(basis.reduce(press.form, 0).1);
        }
        Self { presses, bits, over_states }
    }

    fn state(&self, choice: Choice) -> u128 {
        self.bits.iter().rev().fold(0, |state, form| state << 1 | u128::from(is_odd(form & choice)))
    }

    /// Shows `visit` each state that scores at least so much. Its bits are a lane's, then a place's, then the rest.
    fn each_state(&self, least: i16, mut visit: impl FnMut(u128, i16)) {
        const LANES: usize = 16;
        const PLACES: usize = 1 << 12;
        let signs: [[i16; LANES]; 2 * LANES] = array::from_fn(|form| {
            array::from_fn(|lane| 1 - 2 * i16::from(is_odd((form & (lane | LANES)) as u128)))
        });
        let (states, mut scores) = (1 << self.bits.len(), vec![[0; LANES]; PLACES]);
        for first in (0..states).step_by(LANES * PLACES) {
            scores.fill([0; LANES]);
            for (press, &form) in self.presses.iter().zip(&self.over_states) {
                let is_negated = press.is_negated != is_odd(form & first);
                let signs = signs[form as usize % LANES + LANES * usize::from(is_negated)];
                let score = &mut scores[form as usize / LANES % PLACES];
                *score = array::from_fn(|lane| score[lane] + signs[lane]);
            }
            for half in (0..PLACES.ilog2()).map(|level| 1 << level) {
                for (low, high) in scores.chunks_exact_mut(2 * half).map(|pair| pair.split_at_mut(half)) {
                    for (a, b) in low.iter_mut().zip(high) {
                        (*a, *b) = (
                            array::from_fn(|lane| a[lane] + b[lane]),
                            array::from_fn(|lane| a[lane] - b[lane]),
                        );
                    }
                }
            }
            for (place, scores) in scores.iter().enumerate() {
                if scores.iter().fold(false, |any, &score| any | (score >= least)) {
                    let listed = (first + (place * LANES) as u128..states).zip(scores);
                    listed
                        .filter(|(_, score)| **score >= least)
                        .for_each(|(state, &score)| visit(state, score));
                }
            }
        }
    }
}

/// Cells as bits, pressed or not under any choice.
struct Cells {
    negated: Vec<u64>,
    /// What each value of each byte of a choice changes.
    changes: Vec<Vec<Vec<u64>>>,
}

impl Cells {
    fn new(presses: &[Press], nullity: usize) -> Self {
        let packed = |bit: &dyn Fn(&Press) -> bool| -> Vec<u64> {
            let word =
                |presses: &[Press]| presses.iter().fold(0, |word, press| word << 1 | u64::from(bit(press)));
            presses.chunks(64).map(word).collect()
        };
        let table = |shift| {
            (0..256).map(|byte: Choice| packed(&|press| is_odd(press.form & byte << shift))).collect()
        };
        Self {
            negated: packed(&|press| press.is_negated),
            changes: (0..nullity).step_by(8).map(table).collect(),
        }
    }

    fn moved(&self, start: &[u64], choice: Choice) -> Vec<u64> {
        let mut cells = start.to_vec();
        for (table, byte) in self.changes.iter().zip(choice.to_le_bytes()) {
            cells.iter_mut().zip(&table[usize::from(byte)]).for_each(|(cell, change)| *cell ^= change);
        }
        cells
    }
}

/// The solutions that have given states in two quarters are a choice for each state, plus any that is `open`.
struct Pairing {
    basis: Basis,
    open: Vec<Choice>,
}

impl Pairing {
    fn new(best: &Quarter, second: &Quarter, nullity: usize) -> Self {
        let mut basis = Basis::default();
        let states =
            |bit: usize| -> (u128, u128) { (best.state(1 << bit) << 64 | second.state(1 << bit), 1 << bit) };
        let kernel = basis.extend((0..nullity).map(states));
        Self { basis, open: (0..1 << kernel.len()).map(|chosen| sum(&kernel, chosen)).collect() }
    }
}

/// The fewest presses, if some solution has at most so many.
fn minimum(side: usize, most: usize) -> Option<usize> {
    let (presses, nullity) = chase(side);
    let quarters: [Quarter; 4] = array::from_fn(|quarter| {
        let cells = (0..side * side).filter(|cell| cell / side % 2 * 2 + cell % side % 2 == quarter);
        Quarter::new(cells.map(|cell| presses[cell]).collect())
    });
    let (score, cells) = ((side * side) as i16 - 2 * most as i16, Cells::new(&presses, nullity));
    let leaders = quarters.each_ref().map(|quarter| {
        let mut leaders = Vec::new();
        quarter.each_state(score.div_euclid(4), |state, score| leaders.push((state, score)));
        leaders.sort_unstable_by_key(|&(_, score)| Reverse(score));
        leaders
    });
    let mut fewest = usize::MAX;
    for second in 0..4 {
        // Two states go together if they leave the same remainder.
        let others = (0..4).filter(|&best| best != second).map(|best| {
            let pairing = Pairing::new(&quarters[best], &quarters[second], nullity);
            let mut by_remainder = HashMap::<u128, Vec<(i16, Vec<u64>)>>::new();
            for &(state, score) in &leaders[best] {
                let (remainder, choice) = pairing.basis.reduce(state << 64, 0);
                by_remainder.entry(remainder).or_default().push((score, cells.moved(&cells.negated, choice)));
            }
            (pairing, by_remainder, leaders[best].first().map_or(i16::MIN / 2, |&(_, score)| score))
        });
        let others: Vec<_> = others.collect();
        let highest = others.iter().map(|&(.., highest)| highest).max().unwrap();
        quarters[second].each_state((score - highest).div_euclid(3), |state, own| {
            let least = own.max(score - 3 * own);
            for (pairing, by_remainder, _) in others.iter().filter(|&&(.., highest)| highest >= least) {
                let (remainder, choice) = pairing.basis.reduce(state, 0);
                let leaders = by_remainder.get(&remainder).map_or(&[][..], Vec::as_slice);
                let leaders = &leaders[..leaders.partition_point(|&(score, _)| score >= least)];
                for open in pairing.open.iter().filter(|_| !leaders.is_empty()) {
                    let change = cells.moved(&vec![0; cells.negated.len()], choice ^ open);
                    for (_, pressed) in leaders {
                        let weight: u32 =
                            pressed.iter().zip(&change).map(|(a, b)| (a ^ b).count_ones()).sum();
                        fewest = fewest.min(weight as usize);
                    }
                }
            }
        });
    }
    (fewest <= most).then_some(fewest)
}

fn listed(side: usize) -> usize {
    let manual = include_str!("../docs/minima.md");
    let row = manual.lines().find(|line| line.starts_with(&format!("| {} |", (side - 1) / 10 * 10)));
    row.unwrap().split('|').nth(2 + (side - 1) % 10).unwrap().trim().parse().unwrap()
}

/// These are published, so they check the method: it finds a minimum from any start, and nothing below it.
#[test]
fn the_second_check_finds_the_known_minima() {
    for side in (1..=35).chain([39, 47]) {
        let fewest = listed(side);
        let found = [fewest - 1, fewest, fewest + 4].map(|most| minimum(side, most));
        assert_eq!(found, [None, Some(fewest), Some(fewest)], "{side}");
    }
}

#[test]
#[ignore = "it takes minutes; SIDES names the boards"]
fn the_table_holds() {
    for side in std::env::var("SIDES").unwrap().split(' ').map(|side| side.parse().unwrap()) {
        assert_eq!(minimum(side, listed(side)), Some(listed(side)), "{side}");
        println!("{side}: {}", listed(side));
    }
}
