//! Block sizes and thresholds. Tests shrink them so that small inputs take every path.

use crate::simd::Isa;

#[derive(Clone, Copy, Debug)]
pub(in crate::gf2) struct Tuning {
    pub isa: Isa,
    /// From this many rows, narrow tables beat adding the sources one by one.
    pub narrow_table_rows: usize,
    /// From this many rows, wide tables beat narrow ones.
    pub wide_table_rows: usize,
    /// Rows updated by all of a stage's sources before moving on, so that they stay in cache.
    /// At least 512, so that a stage's pivot rows fall in its first chunk.
    pub chunk_rows: usize,
    /// From this many blocks, an update is worth sharing among threads.
    pub parallel_blocks: usize,
    /// A product copies its left factor a band of about this many words at a time, so that the largest fits 2 GB.
    pub band_words: usize,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            isa: Isa::best(),
            narrow_table_rows: 12,
            wide_table_rows: 1500,
            chunk_rows: 8192,
            parallel_blocks: 4096,
            band_words: 1 << 24,
        }
    }
}
