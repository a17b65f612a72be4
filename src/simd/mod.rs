//! Vector code chosen at run time.
//!
//! Every kernel is written once, over the 512-bit [`Block`], and [`vectorized!`] compiles it for
//! each instruction set. All of them compute the same results.

#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
mod narrow;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::array;
use std::ops::{BitXor, BitXorAssign};
use std::sync::LazyLock;

use bytemuck::{Pod, Zeroable, cast};

/// One cache line of bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Block(pub [u64; Block::WORDS]);

impl Block {
    pub const WORDS: usize = 8;
    pub const BYTES: usize = 64;
    pub const BITS: usize = 512;
    pub const ZERO: Self = Self([0; Self::WORDS]);

    #[inline(always)]
    pub fn is_zero(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }
}

impl BitXor for Block {
    type Output = Self;

    #[inline(always)]
    fn bitxor(mut self, other: Self) -> Self {
        self ^= other;
        self
    }
}

impl BitXorAssign for Block {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        for word in 0..Self::WORDS {
            self.0[word] ^= other.0[word];
        }
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Isa {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(pulp::x86::V3),
    #[cfg(target_arch = "x86_64")]
    Avx512(pulp::x86::V4),
    #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
    Narrow(narrow::Narrow),
}

impl Isa {
    /// The instruction sets on offer, slowest first, with their names.
    pub fn available() -> Vec<(&'static str, Self)> {
        let candidates = [
            ("portable", Some(Self::Portable)),
            #[cfg(target_arch = "x86_64")]
            ("avx2", pulp::x86::V3::try_new().map(Self::Avx2)),
            #[cfg(target_arch = "x86_64")]
            ("avx512", pulp::x86::V4::try_new().map(Self::Avx512)),
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            ("simd128", narrow::Narrow::try_new().map(Self::Narrow)),
        ];
        candidates.into_iter().filter_map(|(name, isa)| Some((name, isa?))).collect()
    }

    /// The fastest instruction set, unless `CROSSFLIP_SIMD` names another that is available.
    pub fn best() -> Self {
        static BEST: LazyLock<Isa> = LazyLock::new(|| {
            let (available, wanted) = (Isa::available(), std::env::var("CROSSFLIP_SIMD").unwrap_or_default());
            let chosen = available.iter().find(|(name, _)| *name == wanted).or(available.last());
            chosen.map_or(Isa::Portable, |&(_, isa)| isa)
        });
        *BEST
    }
}

/// Evaluates an expression compiled for an [`Isa`], optionally naming its [`Simd`] operations.
/// Only what is inlined into the expression gains, so its callees are `#[inline(always)]`.
macro_rules! vectorized {
    ($isa:expr, |$simd:ident| $body:expr) => {
        match $isa {
            $crate::simd::Isa::Portable => {
                let $simd = $crate::simd::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Isa::Avx2($simd) => $simd.vectorize($crate::simd::called_once(
                #[inline(always)]
                || $body,
            )),
            #[cfg(target_arch = "x86_64")]
            $crate::simd::Isa::Avx512($simd) => $simd.vectorize($crate::simd::called_once(
                #[inline(always)]
                || $body,
            )),
            // The whole program is compiled with these instructions.
            #[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
            $crate::simd::Isa::Narrow($simd) => $body,
        }
    };
    ($isa:expr, $body:expr) => {
        $crate::simd::vectorized!($isa, |_simd| $body)
    };
}
pub(crate) use vectorized;

/// Makes a closure's own kind `FnOnce`. Any other kind is called through a shim that may not be
/// inlined, and then the body is compiled without the vector instructions, many times slower.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn called_once<R, F: FnOnce() -> R>(closure: F) -> F {
    closure
}

/// Bytes of 0 or 1 as the bits of a word.
#[inline(always)]
pub(crate) fn gather_flags(flags: [u8; 64]) -> u64 {
    // The product has the low bit of each of eight bytes in its top byte.
    let gather = |flags: &[u8; 8]| u64::from_le_bytes(*flags).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |mask, flags| mask << 8 | gather(flags))
}

/// How many tallies may be added before [`Simd::total`].
/// One may be spread over four lanes of 16 bits, each of which gains up to 256 at a time.
pub(crate) const TALLIES: usize = 128;

/// Lane-wise arithmetic on blocks. A suffix is the lane's width in bits; sums wrap.
pub(crate) trait Simd: Copy {
    fn add16(self, a: Block, b: Block) -> Block;
    fn sub16(self, a: Block, b: Block) -> Block;
    fn max16(self, a: Block, b: Block) -> Block;
    fn add32(self, a: Block, b: Block) -> Block;
    fn sub32(self, a: Block, b: Block) -> Block;
    fn max32(self, a: Block, b: Block) -> Block;
    fn add64(self, a: Block, b: Block) -> Block;
    fn splat64(self, word: u64) -> Block;
    /// For each word, a tally of the absolute differences of its eight unsigned bytes, none over 128. Up to
    /// [`TALLIES`] of them may be added as words, before [`Simd::total`] makes a number of the sum.
    fn distance8(self, a: Block, b: Block) -> Block;
    #[inline(always)]
    fn total(self, tally: Block) -> Block {
        tally
    }
    /// Bit i says whether word i of them all exceeds the limit. Each must be under 2^31.
    fn exceeding(self, blocks: [Block; 4], limit: i32) -> u32;
    /// Bit i says whether byte i is the wanted one.
    fn equal8(self, bytes: [u8; Block::BYTES], wanted: u8) -> u64;
}

/// Plain arrays, for any processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

macro_rules! lane_wise {
    ($($name:ident: [$lane:ty; $count:literal] $operation:path;)*) => {$(
        #[inline(always)]
        fn $name(self, a: Block, b: Block) -> Block {
            let (a, b): ([$lane; $count], [$lane; $count]) = (cast(a), cast(b));
            cast(array::from_fn::<$lane, $count, _>(|lane| $operation(a[lane], b[lane])))
        }
    )*};
}

#[inline(always)]
fn byte_distance(a: [u8; 8], b: [u8; 8]) -> [u8; 8] {
    let sum: u32 = a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b))).sum();
    u64::from(sum).to_ne_bytes()
}

impl Simd for Portable {
    lane_wise! {
        add16: [i16; 32] i16::wrapping_add;
        sub16: [i16; 32] i16::wrapping_sub;
        max16: [i16; 32] i16::max;
        add32: [i32; 16] i32::wrapping_add;
        sub32: [i32; 16] i32::wrapping_sub;
        max32: [i32; 16] i32::max;
        add64: [u64; 8] u64::wrapping_add;
        distance8: [[u8; 8]; 8] byte_distance;
    }

    #[inline(always)]
    fn splat64(self, word: u64) -> Block {
        Block([word; Block::WORDS])
    }

    #[inline(always)]
    fn equal8(self, bytes: [u8; Block::BYTES], wanted: u8) -> u64 {
        gather_flags(bytes.map(|byte| u8::from(byte == wanted)))
    }

    #[inline(always)]
    fn exceeding(self, blocks: [Block; 4], limit: i32) -> u32 {
        cast::<_, [i64; 32]>(blocks)
            .iter()
            .rev()
            .fold(0, |mask, &word| mask << 1 | u32::from(word > limit.into()))
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    /// The result of every operation, with the most tallies that may be added.
    #[inline(always)]
    fn results(simd: impl Simd, a: Block, b: Block, near_a: Block) -> (Vec<Block>, [u32; 2], u64) {
        let tally = (0..TALLIES).fold(Block::ZERO, |tally, _| simd.add64(tally, simd.distance8(a, near_a)));
        let sums = [simd.add16(a, b), simd.add32(a, b), simd.add64(a, b), simd.total(tally)];
        let others =
            [simd.sub16(a, b), simd.sub32(a, b), simd.max16(a, b), simd.max32(a, b), simd.splat64(a.0[0])];
        let small = [a, b, near_a, a ^ b].map(|block| Block(block.0.map(|word| word >> 33)));
        (
            [&sums[..], &others].concat(),
            [-1, (b.0[0] >> 33) as i32].map(|limit| simd.exceeding(small, limit)),
            simd.equal8(cast(a.0.map(|word| word & 0x0303_0303_0303_0303)), 2),
        )
    }

    #[test]
    fn every_instruction_set_agrees_with_plain_arrays() {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
        for round in 0..200 {
            let [a, b] = [(); 2].map(|()| Block(array::from_fn(|_| rng.random())));
            // Flipping a byte's top bit moves it by 128, the most that is allowed, and its others by less.
            let moves = |word: usize| {
                if round % 2 == 0 { 0x8080_8080_8080_8080 } else { b.0[word] & 0x7f7f_7f7f_7f7f_7f7f }
            };
            let near_a = a ^ Block(array::from_fn(moves));
            for (name, isa) in Isa::available() {
                assert_eq!(
                    vectorized!(isa, |simd| results(simd, a, b, near_a)),
                    results(Portable, a, b, near_a),
                    "{name}"
                );
            }
        }
    }
}
