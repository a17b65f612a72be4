//! The inner loop of elimination and of products: the Method of Four Russians.
//!
//! Each row of a panel gains the sum of those of 64 source rows that its multiplier word selects.
//! Tabulating every sum of k sources turns k additions into one look-up. Wider tables need fewer
//! look-ups but cost more to build and fall out of the nearest cache, so the width follows the
//! number of rows that share them. A processor with [GFNI](super::gfni) needs none.

use std::cell::RefCell;
use std::ops::BitXor;

use smallvec::SmallVec;

use super::tasks::chunks;
use super::tuning::Tuning;
use crate::gf2::set_bits;
use crate::simd::{Block, Isa, vectorized};

/// The rows that multipliers select from.
pub(in crate::gf2) type Sources = [Block; 64];

/// Up to 64 rows, and zeros after them.
pub(in crate::gf2) fn padded(rows: &[Block]) -> Sources {
    let mut sources = [Block::ZERO; 64];
    sources[..rows.len()].copy_from_slice(rows);
    sources
}

/// A multiplier for each target row, and the sources that they select from.
pub(in crate::gf2) type Term<'a> = (&'a [u64], &'a Sources);

type Terms<'a> = SmallVec<[Term<'a>; Block::WORDS]>;

thread_local! {
    static TABLES: RefCell<Vec<Block>> = const { RefCell::new(Vec::new()) };
}

/// Adds to each target row the sources that its multiplier selects, in every term.
pub(in crate::gf2) fn add_selected<'a>(
    targets: &mut [Block],
    terms: impl IntoIterator<Item = Term<'a>>,
    tuning: Tuning,
) {
    // Banded and block matrices often have nothing to add.
    let terms: Terms = terms.into_iter().filter(|(_, sources)| !sources.iter().all(Block::is_zero)).collect();
    for chunk in chunks(0..targets.len(), tuning.chunk_rows) {
        let targets = &mut targets[chunk.clone()];
        let terms: Terms =
            terms.iter().map(|&(multipliers, sources)| (&multipliers[chunk.clone()], sources)).collect();
        let done = tuning.gfni.map_or(0, |gfni| gfni.add_selected(targets, &terms));
        for (multipliers, sources) in terms {
            add_term(&mut targets[done..], &multipliers[done..], sources, tuning);
        }
    }
}

fn add_term(targets: &mut [Block], multipliers: &[u64], sources: &Sources, tuning: Tuning) {
    let Some(first) = multipliers.iter().position(|&word| word != 0) else { return };
    let end = multipliers.iter().rposition(|&word| word != 0).map_or(first, |last| last + 1);
    let (targets, multipliers) = (&mut targets[first..end], &multipliers[first..end]);
    match targets.len() {
        rows if rows < tuning.narrow_table_rows => one_by_one(targets, multipliers, sources),
        rows if rows < tuning.wide_table_rows => {
            by_tables::<13, 32>(targets, multipliers, sources, tuning.isa)
        }
        _ => by_tables::<8, 256>(targets, multipliers, sources, tuning.isa),
    }
}

fn one_by_one(targets: &mut [Block], multipliers: &[u64], sources: &Sources) {
    for (target, &multiplier) in targets.iter_mut().zip(multipliers) {
        set_bits(multiplier).for_each(|source| *target ^= sources[source]);
    }
}

/// Uses `COUNT` tables of `ENTRIES` sums each.
fn by_tables<const COUNT: usize, const ENTRIES: usize>(
    targets: &mut [Block],
    multipliers: &[u64],
    sources: &Sources,
    isa: Isa,
) {
    TABLES.with_borrow_mut(|storage| {
        storage.resize(storage.len().max(COUNT * ENTRIES), Block::ZERO);
        let tables = storage.as_chunks_mut::<ENTRIES>().0.first_chunk_mut::<COUNT>().expect("there is room");
        // Compiled apart, so that each loop has all the registers.
        vectorized!(isa, fill_tables(tables, sources));
        vectorized!(isa, look_up(targets, multipliers, tables));
    });
}

#[inline(always)]
fn fill_tables<const COUNT: usize, const ENTRIES: usize>(
    tables: &mut [[Block; ENTRIES]; COUNT],
    sources: &Sources,
) {
    for (table, sources) in tables.iter_mut().zip(sources.chunks(ENTRIES.ilog2() as usize)) {
        tabulate(table, sources);
    }
}

#[inline(always)]
fn look_up<const COUNT: usize, const ENTRIES: usize>(
    targets: &mut [Block],
    multipliers: &[u64],
    tables: &[[Block; ENTRIES]; COUNT],
) {
    for (target, &multiplier) in targets.iter_mut().zip(multipliers) {
        if multiplier != 0 {
            let mut sum = *target;
            for (index, table) in tables.iter().enumerate() {
                sum ^= table[(multiplier >> (index as u32 * ENTRIES.ilog2())) as usize % ENTRIES];
            }
            *target = sum;
        }
    }
}

/// Fills a table so that entry i is the sum of the sources that the bits of i select.
#[inline(always)]
pub(crate) fn tabulate<T: Copy + Default + BitXor<Output = T>>(table: &mut [T], sources: &[T]) {
    table[0] = T::default();
    for (bit, &source) in sources.iter().enumerate() {
        let (without, with) = table.split_at_mut(1 << bit);
        for (with, without) in with.iter_mut().zip(without) {
            *with = *without ^ source;
        }
    }
}
