//! The inner loop without tables, on processors with GFNI.
//!
//! In each 64-bit lane, `gf2p8affine` multiplies eight bytes by an 8x8 matrix of bits. So cut the sources into
//! tiles of 8 rows by 8 columns, and take byte k of eight rows' multipliers as one word. Its product with a tile
//! of sources 8k to 8k + 7 is what those add to the eight rows in that tile's columns. Summed over k, that is the
//! whole update, with the bytes of each column together where we want those of each row.
//!
//! Interleaving puts that right. Number a byte by its vector, of eight, and then by its place in a 128-bit lane,
//! in seven bits. Interleaving each vector with the one four later rotates those bits left by one. Three rounds
//! take rows to tiles, so four more take tiles back to rows.

use super::kernel::Term;
use crate::simd::{Block, Isa};

/// Rows are updated this many at a time.
const ROWS: usize = 8;
/// The terms that are summed in registers before they are added to the rows. Their tiles fill half of 32 KB of cache.
const TERMS: usize = 4;

/// One of the functions below, which only [`Gfni::new`] may choose.
#[derive(Clone, Copy, Debug)]
pub(in crate::gf2) struct Gfni(unsafe fn(&mut [[Block; ROWS]], &[Term]));

impl Gfni {
    /// The kernel of this instruction set's width, if the processor has all that it needs.
    pub fn new(isa: Isa) -> Option<Self> {
        match isa {
            #[cfg(target_arch = "x86_64")]
            Isa::Avx512(_) if is_x86_feature_detected!("gfni") && is_x86_feature_detected!("avx512vbmi") => {
                Some(Self(avx512::add_selected))
            }
            #[cfg(target_arch = "x86_64")]
            Isa::Avx2(_) if is_x86_feature_detected!("gfni") => Some(Self(avx2::add_selected)),
            _ => None,
        }
    }

    /// Updates the targets up to a multiple of eight, and returns how many that is.
    #[expect(unsafe_code, reason = "pulp wraps no GFNI instruction")]
    pub(super) fn add_selected(self, targets: &mut [Block], terms: &[Term]) -> usize {
        let groups = targets.as_chunks_mut().0;
        if !groups.is_empty() {
            // SAFETY: the function is safe code that needs only its target features, which `new` has checked.
            terms.chunks(TERMS).for_each(|terms| unsafe { self.0(groups, terms) });
        }
        ROWS * groups.len()
    }
}

/// A function that interleaves the bytes of each vector with those of the one half the array later.
#[cfg(target_arch = "x86_64")]
macro_rules! interleave {
    ($name:ident, $features:literal, [$vector:ident; $count:literal], $low:ident, $high:ident) => {
        #[inline]
        #[target_feature(enable = $features)]
        fn $name(vectors: [$vector; $count]) -> [$vector; $count] {
            let mut mixed = vectors;
            for pair in 0..$count / 2 {
                let (first, second) = (vectors[pair], vectors[$count / 2 + pair]);
                (mixed[2 * pair], mixed[2 * pair + 1]) = ($low(first, second), $high(first, second));
            }
            mixed
        }
    };
}

/// The kernel for one width of vector. Its module supplies `selectors`, whose word k has byte k of each multiplier.
#[cfg(target_arch = "x86_64")]
macro_rules! kernel {
    ($features:literal, $vector:ident, $splat:ident, $xor:ident, $low:ident, $high:ident, $affine:ident) => {
        use std::arch::x86_64::*;
        use std::array::from_fn;

        use bytemuck::{cast, cast_mut, cast_ref};

        use super::{Block, ROWS, TERMS, Term};

        /// The vectors in a block.
        const PARTS: usize = Block::BYTES / size_of::<$vector>();
        type Parts = [$vector; PARTS];
        /// For each part of a term's sources, and each eight of them, their tiles.
        type Tiles = [[[$vector; 8]; 8]; PARTS];

        interleave!(mix, $features, [$vector; 8], $low, $high);

        #[target_feature(enable = $features)]
        pub fn add_selected(groups: &mut [[Block; ROWS]], terms: &[Term]) {
            let mut all_tiles = Vec::with_capacity(terms.len() * PARTS * 8);
            for (_, sources) in terms {
                for part in 0..PARTS {
                    all_tiles.extend(sources.as_chunks().0.iter().map(|sources| tiles(sources, part)));
                }
            }
            let all_tiles: &[Tiles] = all_tiles.as_chunks().0.as_chunks().0;
            let mut selections = [([0; 8], &all_tiles[0]); TERMS];
            for (group, rows) in groups.iter_mut().enumerate() {
                let mut count = 0;
                for ((multipliers, _), tiles) in terms.iter().zip(all_tiles) {
                    let multipliers = multipliers.as_chunks::<ROWS>().0[group];
                    if multipliers != [0; ROWS] {
                        selections[count] = (selectors(multipliers), tiles);
                        count += 1;
                    }
                }
                if count > 0 {
                    (0..PARTS).for_each(|part| add_products(rows, &selections[..count], part));
                }
            }
        }

        #[inline]
        #[target_feature(enable = $features)]
        fn add_products(rows: &mut [Block; ROWS], selections: &[([i64; 8], &Tiles)], part: usize) {
            let mut sums = [$splat(0); 8];
            for (selectors, tiles) in selections {
                for (&selector, tiles) in selectors.iter().zip(&tiles[part]) {
                    for (sum, &tiles) in sums.iter_mut().zip(tiles) {
                        *sum = $xor(*sum, $affine::<0>($splat(selector), tiles));
                    }
                }
            }
            for (row, sum) in rows.iter_mut().zip(mix(mix(mix(mix(sums))))) {
                let target = &mut cast_mut::<_, Parts>(row)[part];
                *target = $xor(*target, sum);
            }
        }

        /// Part of eight sources as the instruction wants its matrices: a byte for each column, the last first.
        #[inline]
        #[target_feature(enable = $features)]
        fn tiles(sources: &[Block; 8], part: usize) -> [$vector; 8] {
            let mut tiles = mix(mix(mix(from_fn(|row| cast_ref::<_, Parts>(&sources[7 - row])[part]))));
            // The product with a mirrored identity transposes each tile.
            for tile in &mut tiles {
                *tile = $affine::<0>($splat(0x0102_0408_1020_4080), *tile);
            }
            tiles
        }
    };
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    kernel! {
        "gfni,avx2", __m256i, _mm256_set1_epi64x, _mm256_xor_si256,
        _mm256_unpacklo_epi8, _mm256_unpackhi_epi8, _mm256_gf2p8affine_epi64_epi8
    }
    interleave!(mix_words, "avx2", [__m128i; 4], _mm_unpacklo_epi8, _mm_unpackhi_epi8);

    #[inline]
    #[target_feature(enable = "avx2")]
    fn selectors(multipliers: [u64; ROWS]) -> [i64; 8] {
        cast(mix_words(mix_words(mix_words(cast(multipliers)))))
    }
}

#[cfg(target_arch = "x86_64")]
mod avx512 {
    kernel! {
        "gfni,avx512vbmi", __m512i, _mm512_set1_epi64, _mm512_xor_si512,
        _mm512_unpacklo_epi8, _mm512_unpackhi_epi8, _mm512_gf2p8affine_epi64_epi8
    }

    #[inline]
    #[target_feature(enable = "avx512vbmi")]
    fn selectors(multipliers: [u64; ROWS]) -> [i64; 8] {
        let places: [u8; 64] = from_fn(|place| (place % 8 * 8 + place / 8) as u8);
        cast(_mm512_permutexvar_epi8(cast(places), cast(multipliers)))
    }
}
