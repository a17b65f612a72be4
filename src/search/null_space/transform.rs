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

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::cast;
use rustc_hash::FxHashMap;

use super::symmetry::{self, Symmetry};
use super::{Choice, Component};
use crate::gf2::{Bits, columns_of, low_bits, parity};
use crate::puzzle::Size;
use crate::search::algorithm::Algorithm;
use crate::search::costs::Costs;
use crate::search::effort::Effort;
use crate::search::engine::{
    Claim, EARLY, Finish, Incumbent, Listing, Monitor, Partition, Prover, Race, Task, Trial,
};
use crate::search::problem::Context;
use crate::search::tuning::transform::{SIGNAL_EFFORT_PER_WORD, SYMMETRY_EFFORT};
use crate::simd::{Block, Isa, Simd, vectorized};

/// A choice of patterns is a word, with room to count past the last.
pub(super) const MAX_DIMENSION: usize = 62;
/// Each pass of butterflies does three bits of the table's index, which fills the registers.
const RADIX: usize = 8;
/// A table of 256 KiB stays in the second cache, and an eighth of it in the first.
const MAX_TABLE_BITS: usize = 12;
/// The lanes and the table of the widest transform.
const MAX_INNER_BITS: usize = 5 + MAX_TABLE_BITS;
/// About half a millisecond.
const TABLES_PER_POLL: u64 = 16;

/// The cost of so many dimensions, at about four solutions a nanosecond.
pub(super) fn effort(dimension: usize) -> Effort {
    1 << dimension >> 2
}

/// A task is the choices that share their highest bits.
pub(super) fn partition(dimension: usize) -> Partition {
    Partition::new(1, effort(dimension), dimension.saturating_sub(MAX_INNER_BITS))
}

pub(in crate::search) fn prover<'a>(
    component: &'a Component,
    Context { layout, .. }: Context,
) -> Option<Box<dyn Prover + 'a>> {
    (component.nullity() <= MAX_DIMENSION).then(|| Box::new(Whole { component, layout }) as _)
}

struct Whole<'a> {
    component: &'a Component,
    layout: Size,
}

impl Prover for Whole<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Transform
    }

    fn effort(&self) -> Effort {
        effort(self.component.nullity()) + SIGNAL_EFFORT_PER_WORD * self.component.words.len() as Effort
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial) {
        let (component, nullity) = (self.component, self.component.nullity());
        let base = component.without_pivots(&best.solution);
        let basis_bits = nullity as Effort * component.support.len() as Effort;
        let (basis, symmetries) =
            match self.effort() > SYMMETRY_EFFORT * basis_bits && component.costs.are_unit() {
                true => symmetry::arrange(component, &base, self.layout),
                false => ((0..nullity).map(|pattern| 1 << pattern).collect(), Vec::new()),
            };
        let poll = |remaining| trial.proceed(remaining);
        let claim =
            || vec![Claim::Solutions { sums: component.sums(&basis, &component.pivots), within: None }];
        let race = Race::new(partition(nullity), best.standing(), &poll).recorded(trial, 1.0, claim);
        if lightest_among(component, &base, &basis, &symmetries, &race).report(best) {
            trial.conclude(best);
        }
    }
}

/// [`lightest`], over sums of a component's patterns.
pub(super) fn lightest_among(
    component: &Component,
    base: &Bits,
    basis: &[Choice],
    symmetries: &[Symmetry],
    race: &Race,
) -> Finish {
    let patterns: Vec<Bits> = basis.iter().map(|&choice| component.sum(choice)).collect();
    lightest(base, &patterns.iter().collect::<Vec<_>>(), symmetries, &component.costs, Isa::best(), race)
}

/// [`lightest`] outside any proof. Only what is lighter than `base` is found.
pub(super) fn lighter(base: &Bits, patterns: &[&Bits], costs: &Costs, monitor: &Monitor) -> Finish {
    let poll = |_| monitor.proceed();
    let race = Race::new(partition(patterns.len()), (costs.weight(base), EARLY), &poll);
    lightest(base, patterns, &[], costs, Isa::best(), &race)
}

/// Races for the first choice of patterns that makes `base` as light as it can be.
/// Any symmetries must be those that [`arrange`](super::symmetry::arrange) gave with the patterns.
pub(super) fn lightest(
    base: &Bits,
    patterns: &[&Bits],
    symmetries: &[Symmetry],
    costs: &Costs,
    isa: Isa,
    race: &Race,
) -> Finish {
    /// About a millisecond.
    const POLL_WORDS: usize = 1 << 10;
    let mut signal = Signal::new(patterns.len(), costs.weight(base));
    for (index, word) in base.words().iter().enumerate() {
        if index % POLL_WORDS == POLL_WORDS - 1
            && !race.prepare(SIGNAL_EFFORT_PER_WORD * (base.words().len() - index) as Effort)
        {
            return Finish { best: None, ended: false };
        }
        columns_of(patterns, index)
            .into_iter()
            .enumerate()
            .for_each(|(bit, form)| signal.add(form, word >> bit & 1 == 1, costs.of(64 * index + bit)));
    }
    let solution = |choice: u64| {
        let mut solution = base.clone();
        solution.add_chosen(patterns, choice);
        solution
    };
    match signal.fits_16_bits() {
        true => Transform::<16>::new(&signal).lightest(symmetries, isa, race, &solution),
        false => Transform::<32>::new(&signal).lightest(symmetries, isa, race, &solution),
    }
}

/// Shows `visit` the weight and the choice of each solution that is lighter than `ceiling` is at that
/// moment, a table at a time, with its task and that task's listing. Of the tables that symmetries
/// exchange, only one is shown.
pub(super) fn list(
    signal: &Signal,
    symmetries: &[Symmetry],
    ceiling: &AtomicUsize,
    visit: Visit,
    race: &Race,
) -> Finish {
    match signal.fits_16_bits() {
        true => Transform::<16>::new(signal).list(symmetries, ceiling, visit, race),
        false => Transform::<32>::new(signal).list(symmetries, ceiling, visit, race),
    }
}

type Visit<'a> = &'a (dyn Fn(Task, &[(u32, u64)], &mut Listing) + Sync);

pub(super) struct Signal {
    dimension: usize,
    /// The weight when no pattern is chosen.
    base_weight: usize,
    /// Each form, with the sum of the signed costs of the presses that have it.
    sizes: FxHashMap<u64, i32>,
}

impl Signal {
    pub fn new(dimension: usize, base_weight: usize) -> Self {
        Self { dimension, base_weight, sizes: FxHashMap::default() }
    }

    /// Takes in a press. Those in no pattern are left out.
    #[inline]
    pub fn add(&mut self, form: u64, is_made: bool, cost: usize) {
        if form != 0 {
            *self.sizes.entry(form).or_default() += (1 - 2 * i32::from(is_made)) * cost as i32;
        }
    }

    /// The mean and the standard deviation of the weight over all choices.
    pub fn spread(&self) -> (f64, f64) {
        let sum =
            |power: u32| self.sizes.values().map(|&size| i64::from(size).pow(power)).sum::<i64>() as f64;
        (self.base_weight as f64 + sum(1) / 2.0, sum(2).sqrt() / 2.0)
    }

    /// No partial sum can pass the total size of the terms.
    fn fits_16_bits(&self) -> bool {
        self.sizes.values().map(|size| size.unsigned_abs()).sum::<u32>() < i16::MAX as u32
    }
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
    dimension: usize,
    table_bits: usize,
    outer_bits: usize,
    base_weight: usize,
    base_score: i64,
}

impl<const WIDTH: usize> Transform<WIDTH> {
    const LANES: usize = Block::BITS / WIDTH;
    const LANE_BITS: usize = Self::LANES.ilog2() as usize;

    fn new(&Signal { dimension, base_weight, ref sizes }: &Signal) -> Self {
        let beyond_lanes = dimension.saturating_sub(Self::LANE_BITS);
        // Spare index bits match no form; they only repeat scores, later in the order.
        let table_bits = (beyond_lanes / 3 * 3).clamp(3, MAX_TABLE_BITS);
        let (mut waves, mut known) = (Vec::new(), FxHashMap::default());
        // Cut each form into its lane, table and outer bits. Terms alike in the lanes share a wave.
        let term = |(&form, &size): (&u64, &i32)| {
            let lane_form = form & low_bits(Self::LANE_BITS);
            let wave = *known.entry((lane_form, size)).or_insert_with(|| {
                waves.extend([size, -size].map(|size| Self::wave(lane_form, size)));
                waves.len() as u32 - 2
            });
            let slot = (form >> Self::LANE_BITS & low_bits(table_bits)) as u32;
            Term { outer: form >> (Self::LANE_BITS + table_bits), slot, wave }
        };
        let mut terms: Vec<Term> = sizes.iter().filter(|(_, size)| **size != 0).map(term).collect();
        terms.sort_unstable_by_key(|term| term.slot);
        let base_score = sizes.values().map(|&size| i64::from(size)).sum();
        Self {
            terms,
            waves,
            dimension,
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

    fn weight(&self, score: i32) -> usize {
        (self.base_weight as i64 - (i64::from(score) - self.base_score) / 2) as usize
    }

    /// Shares out the tables. `work` gets a task, its listing, the outer bits and room for the table.
    fn run(
        &self,
        symmetries: &[Symmetry],
        race: &Race,
        work: impl Fn(Task, &mut Listing, u64, &mut [Block]) + Sync,
    ) -> Finish {
        let (inner_bits, work) = (Self::LANE_BITS + self.table_bits, &work);
        race.run(|| {
            let mut table = vec![Block::ZERO; 1 << self.table_bits];
            move |task: Task, listing: &mut Listing| {
                let tables = 1 << (self.outer_bits - task.digits as usize);
                let first = task.prefix * tables;
                for outer in (first..first + tables)
                    .take_while(|outer| !(outer - first).is_multiple_of(TABLES_PER_POLL) || race.proceed())
                {
                    // A table that is the image of an earlier one holds the same weights.
                    if symmetries.iter().all(|symmetry| {
                        symmetry.apply((outer << inner_bits).into()) >> inner_bits >= outer.into()
                    }) {
                        work(task, listing, outer, &mut table);
                    }
                }
            }
        })
    }

    fn lightest(
        &self,
        symmetries: &[Symmetry],
        isa: Isa,
        race: &Race,
        solution: &(dyn Fn(u64) -> Bits + Sync),
    ) -> Finish {
        self.run(symmetries, race, |task, _, outer, table| {
            // Only a table whose best would win is searched for where that is.
            let score = vectorized!(isa, |simd| self.highest_score(simd, outer, table));
            race.offer(task, self.weight(score), || {
                let inner = vectorized!(isa, |simd| Self::locate(simd, score, table));
                solution(outer << (Self::LANE_BITS + self.table_bits) | inner as u64)
            });
        })
    }

    fn list(&self, symmetries: &[Symmetry], ceiling: &AtomicUsize, visit: Visit, race: &Race) -> Finish {
        let work = |task, listing: &mut Listing, outer, table: &mut [Block]| {
            let too_low = self.base_score + 2 * (self.base_weight as i64 - ceiling.load(Relaxed) as i64);
            let most = i64::from(i32::MAX >> (32 - WIDTH));
            let too_low = too_low.clamp(-most, most) as i32;
            visit(
                task,
                &vectorized!(Isa::best(), |simd| self.scoring_above(simd, too_low, outer, table)),
                listing,
            );
        };
        self.run(symmetries, race, work)
    }

    /// The weights and choices in one table that score more than `too_low`. Few do, so the last pass
    /// only tests its results, eight vectors at once.
    #[inline(always)]
    fn scoring_above(
        &self,
        simd: impl Simd,
        too_low: i32,
        outer: u64,
        table: &mut [Block],
    ) -> Vec<(u32, u64)> {
        self.all_but_last_pass(simd, outer, table);
        let (stride, threshold, mut found) = (table.len() / RADIX, Self::wave(0, too_low), Vec::new());
        let mut starts = [0; 1 << MAX_TABLE_BITS >> 3];
        let mut count = 0;
        for start in 0..stride {
            let scores = Self::butterflies(simd, std::array::from_fn(|k| table[start + k * stride]));
            starts[count] = start;
            count += usize::from(!(Self::highest(simd, threshold, scores) ^ threshold).is_zero());
        }
        for &start in &starts[..count] {
            let scores = Self::butterflies(simd, std::array::from_fn(|k| table[start + k * stride]));
            for (k, block) in scores.into_iter().enumerate() {
                if Self::highest_lane(block) > too_low {
                    let first = (outer << self.table_bits | (start + k * stride) as u64) << Self::LANE_BITS;
                    let lanes = (0..Self::LANES).map(|lane| (Self::lane(block, lane), first + lane as u64));
                    let kept =
                        lanes.filter(|&(score, choice)| score > too_low && choice >> self.dimension == 0);
                    found.extend(kept.map(|(score, choice)| (self.weight(score) as u32, choice)));
                }
            }
        }
        found
    }

    /// The highest score in one table. The last pass is not stored, since only its maximum matters.
    #[inline(always)]
    fn highest_score(&self, simd: impl Simd, outer: u64, table: &mut [Block]) -> i32 {
        self.all_but_last_pass(simd, outer, table);
        let (stride, mut highest) = (table.len() / RADIX, Self::wave(0, i32::MIN >> (32 - WIDTH)));
        for start in 0..stride {
            highest = Self::highest(
                simd,
                highest,
                Self::butterflies(simd, std::array::from_fn(|k| table[start + k * stride])),
            );
        }
        Self::highest_lane(highest)
    }

    #[inline(always)]
    fn highest(simd: impl Simd, mut highest: Block, scores: [Block; RADIX]) -> Block {
        for score in scores {
            highest = if WIDTH == 16 { simd.max16(highest, score) } else { simd.max32(highest, score) };
        }
        highest
    }

    #[inline(always)]
    fn all_but_last_pass(&self, simd: impl Simd, outer: u64, table: &mut [Block]) {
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
