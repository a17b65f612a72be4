//! The inner loop of the branch and bound: three rows at a time, for a batch of nodes.
//!
//! A node is its column sums p, a byte each. The child that adds q has the norm |p + q|, which is the
//! L1 distance from p to -q, and processors have one instruction for L1 distances between groups of
//! eight bytes. With eight columns of p in every lane and a different child's -q in each, it advances
//! all eight children at once, and no sum across lanes is ever needed. Survivors are listed without a
//! branch, and only they are built.

use std::array;
use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};

use crate::search::row_column::odd_sides::grid::{Grid, Parity};
use crate::simd::{Block, Isa, Portable, Simd, vectorized};

pub(super) const ROWS: usize = 3;
const CHILDREN: usize = 1 << ROWS;
/// Added to each column sum, since the distance instruction takes unsigned bytes.
const BIAS: u8 = 128;
const ZERO_SUMS: Block = Block([u64::from_ne_bytes([BIAS; 8]); Block::WORDS]);

/// For each mask of children, the children in it, in order, then padding.
static MEMBERS: [[u16; CHILDREN]; 1 << CHILDREN] = {
    let mut members = [[0; CHILDREN]; 1 << CHILDREN];
    let mut mask = 0;
    while mask < members.len() {
        let (mut rest, mut place) = (mask, 0);
        while rest != 0 {
            members[mask][place] = rest.trailing_zeros() as u16;
            (rest, place) = (rest & (rest - 1), place + 1);
        }
        mask += 1;
    }
    members
};

/// A batch of partial choices of rows.
#[derive(Default)]
pub(super) struct Nodes {
    /// Each node's biased column sums, padded to whole blocks.
    sums: Vec<Block>,
    flips: Vec<u64>,
    /// The children that passed the last sift, as node * 8 + child.
    survivors: Vec<u16>,
}

impl Nodes {
    pub fn len(&self) -> usize {
        self.flips.len()
    }

    /// Becomes the one node that makes these flips on these levels.
    pub fn start_at(&mut self, levels: &[Level], flips: u64, width: usize) {
        self.flips = vec![flips];
        self.sums.clear();
        self.sums.resize(width.div_ceil(Block::BYTES), ZERO_SUMS);
        for level in levels {
            let child = (flips >> level.rows.start) as usize % (1 << level.rows.len());
            self.sums
                .iter_mut()
                .zip(level.step(child))
                .for_each(|(sum, &step)| *sum = Portable.add8(*sum, step));
        }
    }

    /// The weight and flips of a node that has chosen all `height` rows.
    #[inline(always)]
    pub fn weigh(&self, node: usize, grid: &Grid, height: usize, allowed: Parity) -> (usize, u64) {
        let width = grid.width();
        let sums: &[u8] = cast_slice(&self.sums[node * width.div_ceil(Block::BYTES)..]);
        let weights = sums[..width].iter().map(|&sum| (height as u32 + u32::from(BIAS) - u32::from(sum)) / 2);
        (grid.best_weight(weights, height, &[self.flips[node]], allowed), self.flips[node])
    }
}

/// Up to three rows, and what each choice of their flips adds to the column sums.
pub(super) struct Level {
    pub rows: Range<usize>,
    blocks: usize,
    /// q for each child in turn.
    steps: Vec<Block>,
    /// For each word of each block of columns, the biased -q of every child.
    opposites: Vec<[Block; Block::WORDS]>,
}

impl Level {
    pub fn new(grid: &Grid, rows: Range<usize>) -> Self {
        let blocks = grid.width().div_ceil(Block::BYTES);
        let mut steps = vec![Block::ZERO; CHILDREN * blocks];
        for (place, row) in grid.rows()[rows.clone()].iter().enumerate() {
            let signs: Vec<i8> = row.iter().map(|pressed| 1 - 2 * i8::from(pressed)).collect();
            for (child, step) in steps.chunks_exact_mut(blocks).enumerate() {
                let turn = if child >> place & 1 == 1 { -1 } else { 1 };
                cast_slice_mut::<_, i8>(step)
                    .iter_mut()
                    .zip(&signs)
                    .for_each(|(sum, sign)| *sum += turn * sign);
            }
        }
        let bytes: &[[u8; 8]] = cast_slice(&steps);
        let opposite = |word: usize, child: usize| {
            u64::from_ne_bytes(
                bytes[child * blocks * Block::WORDS + word].map(|step| BIAS.wrapping_sub(step)),
            )
        };
        let of_word = |word: usize| Block(array::from_fn(|child| opposite(word, child)));
        let opposites =
            (0..blocks).map(|block| array::from_fn(|word| of_word(block * Block::WORDS + word))).collect();
        Self { rows, blocks, steps, opposites }
    }

    /// The children that exist, as a mask.
    pub fn choices(&self) -> u8 {
        u8::MAX >> (CHILDREN - (1 << self.rows.len()))
    }

    fn step(&self, child: usize) -> &[Block] {
        &self.steps[child * self.blocks..][..self.blocks]
    }

    /// Lists the allowed children whose norm is more than `to_pass`, and returns how many.
    pub fn sift(&self, isa: Isa, nodes: &mut Nodes, to_pass: i64, allowed: u8) -> usize {
        if nodes.survivors.len() < nodes.len() * CHILDREN {
            nodes.survivors.resize(nodes.len() * CHILDREN, 0);
        }
        let (sums, survivors) = (&nodes.sums[..nodes.flips.len() * self.blocks], &mut nodes.survivors[..]);
        // Up to 64 columns, where proofs are longest, the loops unroll and the level stays in registers.
        match &self.opposites[..] {
            [only] => vectorized!(isa, |simd| sift(simd, &[*only], sums, to_pass, allowed, survivors)),
            several => vectorized!(isa, |simd| sift(simd, several, sums, to_pass, allowed, survivors)),
        }
    }

    /// Builds a range of the listed survivors.
    pub fn grow(&self, isa: Isa, parents: &Nodes, batch: Range<usize>, children: &mut Nodes) {
        if children.sums.len() < batch.len() * self.blocks {
            children.sums.resize(batch.len() * self.blocks, Block::ZERO);
        }
        children.flips.resize(batch.len(), 0);
        let survivors = &parents.survivors[batch];
        match self.blocks {
            1 => vectorized!(isa, |simd| self.build(simd, 1, parents, survivors, children)),
            blocks => vectorized!(isa, |simd| self.build(simd, blocks, parents, survivors, children)),
        }
    }

    #[inline(always)]
    fn build(
        &self,
        simd: impl Simd,
        blocks: usize,
        parents: &Nodes,
        survivors: &[u16],
        children: &mut Nodes,
    ) {
        let (steps, first_row) = (&self.steps[..CHILDREN * blocks], self.rows.start);
        let (parent_sums, parent_flips) = (&parents.sums[..], &parents.flips[..]);
        let slots = children.sums.chunks_exact_mut(blocks).zip(&mut children.flips);
        for (&survivor, (sums, flips)) in survivors.iter().zip(slots) {
            let (parent, child) = (usize::from(survivor) / CHILDREN, usize::from(survivor) % CHILDREN);
            *flips = parent_flips[parent] | (child as u64) << first_row;
            for (block, sum) in sums.iter_mut().enumerate() {
                *sum = simd.add8(parent_sums[parent * blocks + block], steps[child * blocks + block]);
            }
        }
    }
}

#[inline(always)]
fn sift(
    simd: impl Simd,
    opposites: &[[Block; Block::WORDS]],
    sums: &[Block],
    to_pass: i64,
    allowed: u8,
    survivors: &mut [u16],
) -> usize {
    let (to_pass, mut count) = (simd.splat64(to_pass as u64), 0);
    for (node, sums) in sums.chunks_exact(opposites.len()).enumerate() {
        let mut norms = Block::ZERO;
        for (block, opposites) in sums.iter().zip(opposites) {
            for (&columns, &opposites) in block.0.iter().zip(opposites) {
                norms = simd.add64(norms, simd.distance8(simd.splat64(columns), opposites));
            }
        }
        let passing = simd.greater64(norms, to_pass) & allowed;
        let listed = MEMBERS[usize::from(passing)].map(|child| (node * CHILDREN) as u16 + child);
        survivors[count..count + CHILDREN].copy_from_slice(&listed);
        count += passing.count_ones() as usize;
    }
    count
}
