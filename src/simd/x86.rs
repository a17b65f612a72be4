//! The block operations on AVX2 and AVX-512. Holding one of pulp's tokens proves that the
//! processor has the instructions, which is what makes these calls safe.

use std::arch::x86_64::{__m256, __m256i};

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
            fn exceeding(self, blocks: [Block; 4], limit: i32) -> u32 {
                let (Self { avx, avx2, .. }, halves) = (self, cast::<_, [[__m256; 2]; 4]>(blocks));
                let mut passing = [avx._mm256_set1_epi32(limit); 4];
                for (passing, [low, high]) in passing.iter_mut().zip(halves) {
                    *passing = avx2._mm256_cmpgt_epi32(cast(avx._mm256_shuffle_ps::<0x88>(low, high)), *passing);
                }
                let [a, b, c, d] = passing;
                let bytes = avx2._mm256_packs_epi16(avx2._mm256_packs_epi32(a, b), avx2._mm256_packs_epi32(c, d));
                // All of that kept to 128-bit lanes, which left alternate pairs of words in each.
                let pairs = cast([[0u8, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15]; 2]);
                let in_order = avx2._mm256_shuffle_epi8(avx2._mm256_permute4x64_epi64::<0xd8>(bytes), pairs);
                avx2._mm256_movemask_epi8(in_order) as u32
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
            fn exceeding(self, blocks: [Block; 4], limit: i32) -> u32 {
                let (limit, mut masks) = (self.avx512f._mm512_set1_epi64(limit.into()), [0; 4]);
                for (mask, block) in masks.iter_mut().zip(blocks) {
                    *mask = self.avx512f._mm512_cmpgt_epi64_mask(cast(block), limit);
                }
                u32::from_le_bytes(masks)
            }

            #[inline(always)]
            fn equal8(self, bytes: [u8; Block::BYTES], wanted: u8) -> u64 {
                self.avx512bw._mm512_cmpeq_epi8_mask(cast(bytes), self.avx512f._mm512_set1_epi8(wanted as i8))
            }
        }
    };
}

implement! {
    add16: _mm256_add_epi16, avx512bw._mm512_add_epi16;
    sub16: _mm256_sub_epi16, avx512bw._mm512_sub_epi16;
    max16: _mm256_max_epi16, avx512bw._mm512_max_epi16;
    add32: _mm256_add_epi32, avx512f._mm512_add_epi32;
    sub32: _mm256_sub_epi32, avx512f._mm512_sub_epi32;
    max32: _mm256_max_epi32, avx512f._mm512_max_epi32;
    add64: _mm256_add_epi64, avx512f._mm512_add_epi64;
    distance8: _mm256_sad_epu8, avx512bw._mm512_sad_epu8;
}
