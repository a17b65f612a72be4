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

use crate::search::switching::grid::Grid;
use crate::simd::{Block, Isa, Simd, TALLIES, vectorized};

pub(super) const ROWS: usize = 3;
const CHILDREN: usize = 1 << ROWS;
/// Nodes sifted at once, which share each load of the children.
pub(super) const TOGETHER: usize = 4;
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
    /// Each node's biased column sums, padded to whole blocks, and then room for [`TOGETHER`] more nodes.
    sums: Vec<Block>,
    /// Which of its parents' survivors these are.
    batch: Range<usize>,
    /// The children that passed the last sift, as node * 8 + child.
    survivors: Vec<u16>,
}

impl Nodes {
    pub fn len(&self) -> usize {
        self.batch.len()
    }

    /// Becomes the one node that has chosen nothing.
    pub fn become_root(&mut self, width: usize) {
        (self.sums, self.batch) = (vec![ZERO_SUMS; TOGETHER * width.div_ceil(Block::BYTES)], 0..1);
    }

    /// A node's parent, and which child of it the node is.
    pub fn origin(&self, node: usize, parents: &Self) -> (usize, usize) {
        let survivor = usize::from(parents.survivors[self.batch.start + node]);
        (survivor / CHILDREN, survivor % CHILDREN)
    }

    #[inline(always)]
    fn sums(&self, node: usize, grid: &Grid) -> &[u8] {
        &cast_slice(&self.sums[node * grid.width().div_ceil(Block::BYTES)..])[..grid.width()]
    }

    pub fn norm(&self, node: usize, grid: &Grid) -> i64 {
        self.sums(node, grid).iter().map(|sum| i64::from(sum.abs_diff(BIAS))).sum()
    }

    /// The presses in each column, for a node that has chosen every row.
    #[inline(always)]
    pub fn column_weights(&self, node: usize, grid: &Grid) -> impl Iterator<Item = u32> {
        let height = grid.height() as u32;
        self.sums(node, grid).iter().map(move |&sum| (height + u32::from(BIAS) - u32::from(sum)) / 2)
    }
}

/// Up to three rows, and what each child adds to the column sums. A child's binary digits, from the
/// highest, are the parities that it gives the rows, which do not depend on the grid's own flips.
pub(super) struct Level<'a> {
    pub rows: &'a [usize],
    /// The child that flips none of them.
    unflipped: usize,
    blocks: usize,
    /// q for each child in turn.
    steps: Vec<Block>,
    /// For each word of columns, the biased -q of every child.
    opposites: Vec<Block>,
}

impl<'a> Level<'a> {
    pub fn new(grid: &Grid, rows: &'a [usize]) -> Self {
        let blocks = grid.width().div_ceil(Block::BYTES);
        // Flipping a row of even length keeps its parity, so then its first cell is left out.
        let parity = |row: usize| grid.rows()[row].parity_in(1 - grid.width() % 2..grid.width());
        let unflipped = rows.iter().fold(0, |child, &row| child << 1 | usize::from(parity(row)));
        let mut steps = vec![Block::ZERO; CHILDREN * blocks];
        for (place, &row) in rows.iter().rev().enumerate() {
            let signs: Vec<i8> = grid.rows()[row].iter().map(|pressed| 1 - 2 * i8::from(pressed)).collect();
            for (child, step) in steps.chunks_exact_mut(blocks).enumerate() {
                let turn = if (child ^ unflipped) >> place & 1 == 1 { -1 } else { 1 };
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
        let opposites = (0..grid.width().div_ceil(8)).map(of_word).collect();
        Self { rows, unflipped, blocks, steps, opposites }
    }

    /// The rows that a child flips.
    pub fn flipped(&self, child: usize) -> impl Iterator<Item = usize> {
        let rows = self.rows.iter().rev().enumerate();
        rows.filter(move |(place, _)| (child ^ self.unflipped) >> place & 1 == 1).map(|(_, &row)| row)
    }

    /// The children that agree with the last `count` digits of a prefix as far as both go, as a mask.
    pub fn children_with(&self, prefix: u64, count: usize) -> u8 {
        let fixed = count.min(self.rows.len());
        let (digits, free) = ((prefix >> (count - fixed)) % (1 << fixed), self.rows.len() - fixed);
        u8::MAX >> (CHILDREN - (1 << free)) << (digits << free)
    }

    /// Lists the allowed children whose norm is more than `to_pass`, and returns how many.
    pub fn sift(&self, isa: Isa, nodes: &mut Nodes, to_pass: i64, allowed: u8) -> usize {
        let room = nodes.len().next_multiple_of(TOGETHER);
        if nodes.survivors.len() < room * CHILDREN {
            nodes.survivors.resize(room * CHILDREN, 0);
        }
        let (sums, survivors) = (&nodes.sums[..room * self.blocks], &mut nodes.survivors[..]);
        // Up to 128 columns, where proofs are longest, a known stride saves registers.
        let mut count = match self.blocks {
            1 => vectorized!(isa, |simd| self.list(simd, 1, sums, to_pass, allowed, survivors)),
            2 => vectorized!(isa, |simd| self.list(simd, 2, sums, to_pass, allowed, survivors)),
            blocks => vectorized!(isa, |simd| self.list(simd, blocks, sums, to_pass, allowed, survivors)),
        };
        // The nodes that filled out the last few were not real.
        while count > 0 && usize::from(nodes.survivors[count - 1]) / CHILDREN >= nodes.len() {
            count -= 1;
        }
        count
    }

    #[inline(always)]
    fn list(
        &self,
        simd: impl Simd,
        blocks: usize,
        sums: &[Block],
        to_pass: i64,
        allowed: u8,
        survivors: &mut [u16],
    ) -> usize {
        let (to_pass, mut count, stride) = (simd.splat64(to_pass as u64), 0, blocks * Block::WORDS);
        for (index, sums) in cast_slice::<_, u64>(sums).chunks_exact(TOGETHER * stride).enumerate() {
            let mut norms = [Block::ZERO; TOGETHER];
            for first in (0..stride).step_by(TALLIES) {
                let mut tallies = [Block::ZERO; TOGETHER];
                for (word, &opposites) in (first..stride.min(first + TALLIES)).zip(&self.opposites[first..]) {
                    for (node, tally) in tallies.iter_mut().enumerate() {
                        let columns = simd.splat64(sums[node * stride + word]);
                        *tally = simd.add64(*tally, simd.distance8(columns, opposites));
                    }
                }
                for (norms, tally) in norms.iter_mut().zip(tallies) {
                    *norms = simd.add64(*norms, simd.total(tally));
                }
            }
            for (node, norms) in (index * TOGETHER..).zip(norms) {
                let passing = simd.greater64(norms, to_pass) & allowed;
                let listed = MEMBERS[usize::from(passing)].map(|child| (node * CHILDREN) as u16 + child);
                survivors[count..count + CHILDREN].copy_from_slice(&listed);
                count += passing.count_ones() as usize;
            }
        }
        count
    }

    /// Builds a range of the listed survivors.
    pub fn grow(&self, isa: Isa, parents: &Nodes, batch: Range<usize>, children: &mut Nodes) {
        let room = batch.len().next_multiple_of(TOGETHER) * self.blocks;
        if children.sums.len() < room {
            children.sums.resize(room, Block::ZERO);
        }
        let (survivors, sums) = (&parents.survivors[batch.clone()], &mut children.sums[..]);
        match self.blocks {
            1 => vectorized!(isa, |simd| self.build(simd, 1, &parents.sums, survivors, sums)),
            2 => vectorized!(isa, |simd| self.build(simd, 2, &parents.sums, survivors, sums)),
            blocks => vectorized!(isa, |simd| self.build(simd, blocks, &parents.sums, survivors, sums)),
        }
        children.batch = batch;
    }

    #[inline(always)]
    fn build(
        &self,
        simd: impl Simd,
        blocks: usize,
        parents: &[Block],
        survivors: &[u16],
        sums: &mut [Block],
    ) {
        let steps = &self.steps[..CHILDREN * blocks];
        for (&survivor, sums) in survivors.iter().zip(sums.chunks_exact_mut(blocks)) {
            let (parent, child) = (usize::from(survivor) / CHILDREN, usize::from(survivor) % CHILDREN);
            let (parent, step) = (&parents[parent * blocks..][..blocks], &steps[child * blocks..][..blocks]);
            for block in 0..blocks {
                sums[block] = simd.add8(parent[block], step[block]);
            }
        }
    }
}
