//! From the states of two quarters to those of the other two, and from a state to its weight.

use super::{Choice, Quarter, image};
use crate::gf2::{Bits, WordMap, set_bits};
use crate::search::span::Span;
use crate::simd::Block;

/// How the states of two quarters make choices. Two states go together if their syndromes agree, and
/// then the choices are the sum of their shares plus each of the completions.
pub(super) struct Pairing {
    shares: [Vec<Choice>; 2],
    /// From each one's state to what its share adds to the third's and the fourth's.
    pub effects: [[Box<WordMap>; 2]; 2],
    pub syndromes: [Box<WordMap>; 2],
    pub completions: Vec<(Choice, [u64; 2])>,
}

impl Pairing {
    pub fn new([first, second, third, fourth]: [&Quarter; 4]) -> Self {
        let others = [third, fourth].map(|other| |choice: Choice| image(&other.states, choice));
        let (inverse, kernel) = first.with(second);
        let reduced = |rank: usize, shift: usize| {
            (0..rank).map(|bit| inverse.reduce(1 << (bit + shift))).collect::<Vec<_>>()
        };
        let sides = [reduced(first.rank, 0), reduced(second.rank, 64)];
        // The residuals span few dimensions, so their coordinates in that span fit a word.
        let (mut residuals, mut dimension) = (Span::default(), 0);
        for &(residual, _) in sides.iter().flatten() {
            dimension += usize::from(residuals.insert(residual, 1 << dimension).is_none());
        }
        Self {
            shares: sides.each_ref().map(|side| side.iter().map(|&(_, choice)| choice).collect()),
            effects: sides.each_ref().map(|side| {
                others.map(|state| WordMap::boxed(side.iter().map(|&(_, choice)| state(choice))))
            }),
            syndromes: sides.each_ref().map(|side| {
                WordMap::boxed(side.iter().map(|&(residual, _)| residuals.reduce(residual).1 as u64))
            }),
            completions: (0..1u64 << kernel.len())
                .map(|chosen| image(&kernel, chosen))
                .map(|choice| (choice, others.map(|state| state(choice))))
                .collect(),
        }
    }

    pub fn choice(&self, [first, second]: [u64; 2], completion: usize) -> Choice {
        image(&self.shares[0], first) ^ image(&self.shares[1], second) ^ self.completions[completion].0
    }
}

/// Counts a quarter's presses in any state.
pub(super) struct Scale {
    /// For each block of its presses: those of the base, then what each value of each four bits of a
    /// state changes.
    blocks: Vec<Block>,
    nibbles: usize,
}

impl Scale {
    pub fn new(quarter: &Quarter, base: &Bits) -> Self {
        let (nibbles, mut blocks) = (quarter.rank.div_ceil(4), Vec::new());
        for presses in quarter.presses.chunks(Block::BITS) {
            let (mut made, mut by_bit) = (Block::ZERO, vec![Block::ZERO; 4 * nibbles]);
            for (place, &(press, form)) in presses.iter().enumerate() {
                made.0[place / 64] |= u64::from(base.get(press)) << (place % 64);
                set_bits(form).for_each(|bit| by_bit[bit].0[place / 64] |= 1 << (place % 64));
            }
            blocks.push(made);
            for bits in by_bit.chunks(4) {
                blocks.extend(
                    (0..16).map(|value| set_bits(value).fold(Block::ZERO, |sum, bit| sum ^ bits[bit])),
                );
            }
        }
        Self { blocks, nibbles }
    }

    #[inline(always)]
    pub fn weigh(&self, state: u64) -> usize {
        let mut weight = 0;
        for tables in self.blocks.chunks_exact(1 + 16 * self.nibbles) {
            let mut made = tables[0];
            for (nibble, table) in tables[1..].as_chunks::<16>().0.iter().enumerate() {
                made ^= table[(state >> (4 * nibble)) as usize % 16];
            }
            weight += made.0.iter().map(|word| word.count_ones() as usize).sum::<usize>();
        }
        weight
    }
}
