//! The block operations on 128-bit vectors: NEON, and WebAssembly's SIMD.
//!
//! Neither has one instruction for the distance between groups of eight bytes. Each stops at sums of two,
//! and leaves the rest to [`Simd::total`], outside the inner loop.

use std::array;

use bytemuck::{Pod, cast};

use super::{Block, Simd};

/// Proof that the processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Narrow(#[cfg(target_arch = "aarch64")] pulp::core_arch::aarch64::Neon);

/// Applies an operation to each quarter of two blocks.
#[inline(always)]
fn by_quarters<V: Pod, W: Pod>(a: Block, b: Block, operation: impl Fn(V, V) -> W) -> Block {
    let (a, b): ([V; 4], [V; 4]) = (cast(a), cast(b));
    cast([operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])])
}

macro_rules! lane_wise {
    ($($name:ident: $neon:ident, $wasm:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, a: Block, b: Block) -> Block {
            #[cfg(target_arch = "aarch64")]
            return by_quarters(a, b, |a, b| self.0.$neon(a, b));
            #[cfg(target_arch = "wasm32")]
            return by_quarters(a, b, |a, b| std::arch::wasm32::$wasm(a, b));
        }
    )*};
}

/// The operations that both spell alike.
macro_rules! shared {
    () => {
        lane_wise! {
            add16: vaddq_s16, i16x8_add;
            sub16: vsubq_s16, i16x8_sub;
            max16: vmaxq_s16, i16x8_max;
            add32: vaddq_s32, i32x4_add;
            sub32: vsubq_s32, i32x4_sub;
            max32: vmaxq_s32, i32x4_max;
            add64: vaddq_u64, u64x2_add;
        }

        #[inline(always)]
        fn splat64(self, word: u64) -> Block {
            Block([word; Block::WORDS])
        }
    };
}

#[cfg(target_arch = "aarch64")]
mod neon {
    use std::arch::aarch64::{uint8x16_t, uint16x8_t, uint64x2_t};

    use super::*;

    impl Narrow {
        pub fn try_new() -> Option<Self> {
            pulp::aarch64::Neon::try_new().map(|token| Self(token.neon))
        }
    }

    // NEON cannot gather a bit from each lane, so a mask keeps one bit of each and they are added up.
    impl Simd for Narrow {
        shared!();

        #[inline(always)]
        fn distance8(self, a: Block, b: Block) -> Block {
            by_quarters(a, b, |a, b| self.0.vpaddlq_u8(self.0.vabdq_u8(a, b)))
        }

        #[inline(always)]
        fn total(self, tally: Block) -> Block {
            cast(cast::<_, [uint16x8_t; 4]>(tally).map(|lanes| self.0.vpaddlq_u32(self.0.vpaddlq_u16(lanes))))
        }

        #[inline(always)]
        fn exceeding(self, blocks: [Block; 4], limit: i32) -> u32 {
            let (limit, bits) =
                (self.splat64(i64::from(limit) as u64), Block(array::from_fn(|word| 1 << word)));
            u32::from_le_bytes(blocks.map(|block| {
                let passing = by_quarters(block, limit, |a, b| self.0.vcgtq_s64(a, b));
                let [a, b, c, d]: [uint64x2_t; 4] =
                    cast(by_quarters(passing, bits, |a, b| self.0.vandq_u64(a, b)));
                self.0.vaddvq_u64(self.0.vorrq_u64(self.0.vorrq_u64(a, b), self.0.vorrq_u64(c, d))) as u8
            }))
        }

        #[inline(always)]
        fn equal8(self, bytes: [u8; Block::BYTES], wanted: u8) -> u64 {
            let equal = by_quarters(cast(bytes), cast([wanted; Block::BYTES]), |a, b| self.0.vceqq_u8(a, b));
            let bits = by_quarters(equal, self.splat64(0x8040_2010_0804_0201), |a, b| self.0.vandq_u8(a, b));
            let [a, b, c, d]: [uint8x16_t; 4] = cast(bits);
            let fours = self.0.vpaddq_u8(self.0.vpaddq_u8(a, b), self.0.vpaddq_u8(c, d));
            cast::<_, [u64; 2]>(self.0.vpaddq_u8(fours, fours))[0]
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod wasm {
    use std::arch::wasm32::*;

    use super::*;

    impl Narrow {
        /// A browser without them would have refused the whole module.
        pub fn try_new() -> Option<Self> {
            Some(Self())
        }
    }

    impl Simd for Narrow {
        shared!();

        #[inline(always)]
        fn distance8(self, a: Block, b: Block) -> Block {
            by_quarters(a, b, |a, b| u16x8_extadd_pairwise_u8x16(i8x16_abs(i8x16_sub(a, b))))
        }

        #[inline(always)]
        fn total(self, tally: Block) -> Block {
            let halves = cast::<_, [v128; 4]>(tally).map(|lanes| u32x4_extadd_pairwise_u16x8(lanes));
            cast(halves.map(|halves| u64x2_shr(u64x2_add(halves, u64x2_shl(halves, 32)), 32)))
        }

        #[inline(always)]
        fn exceeding(self, blocks: [Block; 4], limit: i32) -> u32 {
            let passing = |a, b| i32x4_gt(i32x4_shuffle::<0, 2, 4, 6>(a, b), i32x4_splat(limit));
            let mask =
                |[a, b, c, d]: [v128; 4]| i16x8_bitmask(i16x8_narrow_i32x4(passing(a, b), passing(c, d)));
            u32::from_le_bytes(blocks.map(|block| mask(cast(block))))
        }

        #[inline(always)]
        fn equal8(self, bytes: [u8; Block::BYTES], wanted: u8) -> u64 {
            let quarters: [v128; 4] = cast(bytes);
            cast::<[u16; 4], _>(array::from_fn(|at| {
                u8x16_bitmask(u8x16_eq(quarters[at], u8x16_splat(wanted)))
            }))
        }
    }
}
