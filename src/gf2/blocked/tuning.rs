//! Block sizes and thresholds. Tests shrink them so that small inputs take every path.

use super::gfni::Gfni;
use crate::simd::Isa;

#[derive(Clone, Copy, Debug)]
pub(in crate::gf2) struct Tuning {
    pub isa: Isa,
    /// The kernel that takes the place of tables, where the processor has it.
    pub gfni: Option<Gfni>,
    /// From this many rows, narrow tables beat adding the sources one by one.
    pub narrow_table_rows: usize,
    /// From this many rows, wide tables beat narrow ones.
    pub wide_table_rows: usize,
    /// Rows updated by all of a stage's sources before moving on, so that they stay in cache.
    pub chunk_rows: usize,
    /// Rows that are updated along with the pivot rows, a step at a time. They share the cost of the tables,
    /// where GFNI does better to take all the steps at once.
    pub near_rows: usize,
    /// From this many blocks, an update is worth sharing among threads.
    pub parallel_blocks: usize,
    /// A product copies its left factor a band of about this many words at a time, so that the largest fits 2 GB.
    pub band_words: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self::new(Isa::best(), Gfni::new(Isa::best()))
    }
}

impl Tuning {
    pub fn new(isa: Isa, gfni: Option<Gfni>) -> Self {
        Self {
            isa,
            gfni,
            narrow_table_rows: 12,
            wide_table_rows: 1500,
            chunk_rows: 8192,
            near_rows: if gfni.is_some() { 0 } else { 8192 },
            parallel_blocks: 4096,
            band_words: 1 << 24,
        }
    }
}
