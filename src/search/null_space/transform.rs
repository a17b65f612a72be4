//! The weights of all solutions at once, by a blocked Walsh-Hadamard transform.
//!
//! Let u choose from the basis of the null space. A press is made when `base + form . u` is odd, where
//! its form lists the patterns that contain it. So the score, presses not made less presses made, is
//! the sum over presses of `(-1)^base (-1)^(form . u)`: the Walsh-Hadamard transform, at u, of a
//! sparse signal.
//!
//! The low bits of u ride in vector lanes, the next index a table that stays in cache, and the rest
//! are counted through. For each count, the terms are scattered into the table with the right signs,
//! and butterflies turn it into scores: a few additions for a whole vector of solutions.

use bytemuck::cast;
use rustc_hash::FxHashMap;

use super::symmetry::Symmetry;
use crate::gf2::{Bits, low_bits, parity, transpose_tile};
use crate::search::engine::race::{Finish, Poll, Race};
use crate::simd::{Block, Isa, Simd, vectorized};

/// A choice of patterns is a word, with room to count past the last.
pub(super) const MAX_DIMENSION: usize = 62;
/// Each pass of butterflies does three bits of the table's index, which fills the registers.
const RADIX: usize = 8;
/// A table of 256 KiB stays in the second cache, and an eighth of it in the first.
const MAX_TABLE_BITS: usize = 12;
/// A million tasks are plenty to share out, and their numbers fit a [`Race`].
const MAX_TASK_BITS: usize = 20;
/// From here a transform takes over a millisecond, and is worth sharing among threads.
const PARALLEL_DIMENSION: usize = 23;
/// About half a millisecond.
const TABLES_PER_POLL: u64 = 16;

/// Finds a choice of patterns, always the same, that makes `base` as light as it can be.
/// Any symmetries must be those that [`arrange`](super::symmetry::arrange) gave with the patterns.
pub(super) fn lightest(
    base: &Bits,
    patterns: &[&Bits],
    symmetries: &[Symmetry],
    isa: Isa,
    poll: Poll,
) -> Finish {
    let signal = signal(base, patterns);
    // No partial sum can pass the total size of the terms.
    if signal.iter().map(|(_, size)| size.unsigned_abs()).sum::<u32>() <= i16::MAX as u32 {
        Transform::<16>::new(&signal, patterns.len(), base.weight()).run(symmetries, isa, poll)
    } else {
        Transform::<32>::new(&signal, patterns.len(), base.weight()).run(symmetries, isa, poll)
    }
}

/// Each form, with the sum of the signs of the presses that have it. Presses in no pattern are left out.
fn signal(base: &Bits, patterns: &[&Bits]) -> Vec<(u64, i32)> {
    let mut sizes = FxHashMap::<u64, i32>::default();
    for (index, word) in base.words().iter().enumerate() {
        let mut forms = [0; 64];
        forms.iter_mut().zip(patterns).for_each(|(form, pattern)| *form = pattern.words()[index]);
        transpose_tile(&mut forms);
        for (bit, &form) in forms.iter().enumerate().filter(|(_, form)| **form != 0) {
            *sizes.entry(form).or_default() += 1 - 2 * (word >> bit & 1) as i32;
        }
    }
    sizes.into_iter().filter(|&(_, size)| size != 0).collect()
}

struct Term {
    /// The bits of its form that are counted through.
    outer: u64,
    slot: u32,
    /// Its value in each lane, as an index into `waves`. The next wave is its negation.
    wave: u32,
}

/// A transform with lanes of `WIDTH` bits.
struct Transform<const WIDTH: usize> {
    /// In order of slot.
    terms: Vec<Term>,
    waves: Vec<Block>,
    table_bits: usize,
    outer_bits: usize,
    base_weight: usize,
    base_score: i64,
}

impl<const WIDTH: usize> Transform<WIDTH> {
    const LANES: usize = Block::BITS / WIDTH;
    const LANE_BITS: usize = Self::LANES.ilog2() as usize;

    fn new(signal: &[(u64, i32)], dimension: usize, base_weight: usize) -> Self {
        let beyond_lanes = dimension.saturating_sub(Self::LANE_BITS);
        // Spare index bits match no form; they only repeat scores, later in the order.
        let table_bits = (beyond_lanes / 3 * 3).clamp(3, MAX_TABLE_BITS);
        let (mut waves, mut known) = (Vec::new(), FxHashMap::default());
        // Cut each form into its lane, table and outer bits. Terms alike in the lanes share a wave.
        let term = |&(form, size): &(u64, i32)| {
            let lane_form = form & low_bits(Self::LANE_BITS);
            let wave = *known.entry((lane_form, size)).or_insert_with(|| {
                waves.extend([size, -size].map(|size| Self::wave(lane_form, size)));
                waves.len() as u32 - 2
            });
            let slot = (form >> Self::LANE_BITS & low_bits(table_bits)) as u32;
            Term { outer: form >> (Self::LANE_BITS + table_bits), slot, wave }
        };
        let mut terms: Vec<Term> = signal.iter().map(term).collect();
        terms.sort_unstable_by_key(|term| term.slot);
        let base_score = signal.iter().map(|&(_, size)| i64::from(size)).sum();
        Self {
            terms,
            waves,
            table_bits,
            outer_bits: beyond_lanes.saturating_sub(table_bits),
            base_weight,
            base_score,
        }
    }

    fn wave(lane_form: u64, size: i32) -> Block {
        let value = |lane: usize| if parity(lane_form & lane as u64) { -size } else { size };
        match WIDTH {
            16 => cast::<[i16; 32], _>(std::array::from_fn(|lane| value(lane) as i16)),
            _ => cast::<[i32; 16], _>(std::array::from_fn(value)),
        }
    }

    #[inline(always)]
    fn lane(block: Block, lane: usize) -> i32 {
        if WIDTH == 16 { cast::<_, [i16; 32]>(block)[lane].into() } else { cast::<_, [i32; 16]>(block)[lane] }
    }

    #[inline(always)]
    fn highest_lane(block: Block) -> i32 {
        (0..Self::LANES).fold(i32::MIN, |highest, lane| highest.max(Self::lane(block, lane)))
    }

    fn run(&self, symmetries: &[Symmetry], isa: Isa, poll: Poll) -> Finish {
        let task_bits = self.outer_bits.saturating_sub(TABLES_PER_POLL.ilog2() as usize).min(MAX_TASK_BITS);
        let tables_per_task = 1u64 << (self.outer_bits - task_bits);
        let inner_bits = Self::LANE_BITS + self.table_bits;
        let race = &Race::new(1 << task_bits, self.base_weight, 0.0, poll);
        race.run(inner_bits + self.outer_bits >= PARALLEL_DIMENSION, || {
            let mut table = vec![Block::ZERO; 1 << self.table_bits];
            move |task| {
                let first = race.scattered(task) * tables_per_task;
                for outer in first..first + tables_per_task {
                    if outer % TABLES_PER_POLL == 0 && !race.proceed() {
                        return;
                    }
                    // A table that is the image of an earlier one holds the same weights.
                    if symmetries
                        .iter()
                        .any(|symmetry| symmetry.apply(outer << inner_bits) >> inner_bits < outer)
                    {
                        continue;
                    }
                    // Only a table whose best would win is searched for where that is.
                    let score = vectorized!(isa, |simd| self.highest_score(simd, outer, &mut table));
                    let weight =
                        (self.base_weight as i64 - (i64::from(score) - self.base_score) / 2) as usize;
                    if weight < race.limit(task) {
                        let inner = vectorized!(isa, |simd| Self::locate(simd, score, &mut table));
                        race.offer(task, weight, outer << inner_bits | inner as u64);
                    }
                }
            }
        })
    }

    /// The highest score in one table. The last pass is not stored, since only its maximum matters.
    #[inline(always)]
    fn highest_score(&self, simd: impl Simd, outer: u64, table: &mut [Block]) -> i32 {
        let stride = table.len() / RADIX;
        let mut terms = self.terms.iter().peekable();
        // An eighth at a time, which fits the nearest cache.
        for (index, eighth) in table.chunks_exact_mut(stride).enumerate() {
            eighth.fill(Block::ZERO);
            while let Some(term) = terms.next_if(|term| (term.slot as usize) < (index + 1) * stride) {
                let wave = self.waves[term.wave as usize + usize::from(parity(term.outer & outer))];
                let entry = &mut eighth[term.slot as usize - index * stride];
                *entry = Self::add(simd, *entry, wave);
            }
            Self::pass::<1>(simd, eighth);
            Self::pass::<8>(simd, eighth);
            Self::pass::<64>(simd, eighth);
        }
        let mut highest = Self::wave(0, i32::MIN >> (32 - WIDTH));
        for start in 0..stride {
            let scores = Self::butterflies(simd, std::array::from_fn(|k| table[start + k * stride]));
            for score in scores {
                highest = if WIDTH == 16 { simd.max16(highest, score) } else { simd.max32(highest, score) };
            }
        }
        Self::highest_lane(highest)
    }

    /// Finishes the transform that [`Self::highest_score`] left, and finds the first place with that score.
    #[inline(always)]
    fn locate(simd: impl Simd, score: i32, table: &mut [Block]) -> usize {
        let stride = table.len() / RADIX;
        for start in 0..stride {
            Self::butterflies_in_place(simd, table, start, stride);
        }
        let mut slot = 0;
        while Self::highest_lane(table[slot]) != score {
            slot += 1;
        }
        slot * Self::LANES
            + (0..Self::LANES).take_while(|&lane| Self::lane(table[slot], lane) != score).count()
    }

    /// Transforms the three index bits from `STRIDE` up, if the table has them.
    #[inline(always)]
    fn pass<const STRIDE: usize>(simd: impl Simd, table: &mut [Block]) {
        for group in table.chunks_exact_mut(RADIX * STRIDE) {
            for start in 0..STRIDE {
                Self::butterflies_in_place(simd, group, start, STRIDE);
            }
        }
    }

    #[inline(always)]
    fn butterflies_in_place(simd: impl Simd, table: &mut [Block], start: usize, stride: usize) {
        let results = Self::butterflies(simd, std::array::from_fn(|k| table[start + k * stride]));
        for (k, result) in results.into_iter().enumerate() {
            table[start + k * stride] = result;
        }
    }

    #[inline(always)]
    fn butterflies(simd: impl Simd, values: [Block; RADIX]) -> [Block; RADIX] {
        Self::level(simd, Self::level(simd, Self::level(simd, values)))
    }

    /// Transforms the lowest index bit and rotates it to the top.
    #[inline(always)]
    fn level(simd: impl Simd, [a, b, c, d, e, f, g, h]: [Block; RADIX]) -> [Block; RADIX] {
        let sums =
            [Self::add(simd, a, b), Self::add(simd, c, d), Self::add(simd, e, f), Self::add(simd, g, h)];
        let differences =
            [Self::sub(simd, a, b), Self::sub(simd, c, d), Self::sub(simd, e, f), Self::sub(simd, g, h)];
        cast([sums, differences])
    }

    #[inline(always)]
    fn add(simd: impl Simd, a: Block, b: Block) -> Block {
        if WIDTH == 16 { simd.add16(a, b) } else { simd.add32(a, b) }
    }

    #[inline(always)]
    fn sub(simd: impl Simd, a: Block, b: Block) -> Block {
        if WIDTH == 16 { simd.sub16(a, b) } else { simd.sub32(a, b) }
    }
}
