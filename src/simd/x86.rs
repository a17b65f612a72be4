//! The block operations on AVX2 and AVX-512. Holding one of pulp's tokens proves that the
//! processor has the instructions, which is what makes these calls safe.

use std::arch::x86_64::__m256i;

use bytemuck::cast;
use pulp::x86::{V3, V4};

use super::{Block, Simd};

macro_rules! implement {
    ($($name:ident: $avx2:ident, $feature:ident.$avx512:ident;)*) => {
        impl Simd for V3 {
            $(#[inline(always)]
            fn $name(self, a: Block, b: Block) -> Block {
                let (a, b): ([__m256i; 2], [__m256i; 2]) = (cast(a), cast(b));
                cast([self.avx2.$avx2(a[0], b[0]), self.avx2.$avx2(a[1], b[1])])
            })*

            #[inline(always)]
            fn splat64(self, word: u64) -> Block {
                cast([self.avx._mm256_set1_epi64x(word as i64); 2])
            }

            #[inline(always)]
            fn greater64(self, a: Block, b: Block) -> u8 {
                let (a, b): ([__m256i; 2], [__m256i; 2]) = (cast(a), cast(b));
                let low = self.avx._mm256_movemask_pd(cast(self.avx2._mm256_cmpgt_epi64(a[0], b[0])));
                let high = self.avx._mm256_movemask_pd(cast(self.avx2._mm256_cmpgt_epi64(a[1], b[1])));
                (low | high << 4) as u8
            }

            #[inline(always)]
            fn equal8(self, bytes: [u8; Block::BYTES], wanted: u8) -> u64 {
                let (bytes, wanted): ([__m256i; 2], _) = (cast(bytes), self.avx._mm256_set1_epi8(wanted as i8));
                let low = self.avx2._mm256_movemask_epi8(self.avx2._mm256_cmpeq_epi8(bytes[0], wanted));
                let high = self.avx2._mm256_movemask_epi8(self.avx2._mm256_cmpeq_epi8(bytes[1], wanted));
                u64::from(low as u32) | u64::from(high as u32) << 32
            }
        }

        impl Simd for V4 {
            $(#[inline(always)]
            fn $name(self, a: Block, b: Block) -> Block {
                cast(self.$feature.$avx512(cast(a), cast(b)))
            })*

            #[inline(always)]
            fn splat64(self, word: u64) -> Block {
                cast(self.avx512f._mm512_set1_epi64(word as i64))
            }

            #[inline(always)]
            fn greater64(self, a: Block, b: Block) -> u8 {
                self.avx512f._mm512_cmpgt_epi64_mask(cast(a), cast(b))
            }

            #[inline(always)]
            fn equal8(self, bytes: [u8; Block::BYTES], wanted: u8) -> u64 {
                self.avx512bw._mm512_cmpeq_epi8_mask(cast(bytes), self.avx512f._mm512_set1_epi8(wanted as i8))
            }
        }
    };
}

implement! {
    add8: _mm256_add_epi8, avx512bw._mm512_add_epi8;
    add16: _mm256_add_epi16, avx512bw._mm512_add_epi16;
    sub16: _mm256_sub_epi16, avx512bw._mm512_sub_epi16;
    max16: _mm256_max_epi16, avx512bw._mm512_max_epi16;
    add32: _mm256_add_epi32, avx512f._mm512_add_epi32;
    sub32: _mm256_sub_epi32, avx512f._mm512_sub_epi32;
    max32: _mm256_max_epi32, avx512f._mm512_max_epi32;
    add64: _mm256_add_epi64, avx512f._mm512_add_epi64;
    distance8: _mm256_sad_epu8, avx512bw._mm512_sad_epu8;
}
