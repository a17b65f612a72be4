//! The inner loop of the branch and bound: three rows at a time, for a batch of nodes.
//!
//! A node is its column sums p, a byte each. The child that adds q has the norm |p + q|, which is the
//! L1 distance from p to -q, and processors have one instruction for L1 distances between groups of
//! eight bytes. With eight columns of p in every lane and a different child's -q in each, it advances
//! all eight children at once, and no sum across lanes is ever needed. Only the survivors are built.

use std::array;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use crate::search::switching::grid::Grid;
use crate::search::tuning::branch::BATCH_BYTES;
use crate::simd::{Block, Isa, Simd, TALLIES, vectorized};

pub(super) const ROWS: usize = 3;
const CHILDREN: usize = 1 << ROWS;
/// Nodes sifted at once, which share each load of the children.
const TOGETHER: usize = 4;
/// Added to each column sum, since the distance instruction takes unsigned bytes.
const BIAS: u8 = 128;

/// The sums of so many columns. A node is a whole number of these.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
struct Columns([u8; COLUMNS]);
const COLUMNS: usize = 32;
const WORDS: usize = COLUMNS / 8;

/// The [`Columns`] in a node.
fn stride(grid: &Grid) -> usize {
    grid.width().div_ceil(COLUMNS)
}

/// Evaluates a kernel with a level's stride. Up to 128 columns, where proofs are longest, that is a constant.
macro_rules! with_stride {
    ($level:expr, |$stride:ident| $kernel:expr) => {
        with_stride!($level, |$stride| $kernel, 1, 2, 3, 4)
    };
    ($level:expr, |$stride:ident| $kernel:expr, $($known:literal),*) => {
        match $level.stride {
            $($known => {
                let $stride = || $known;
                $kernel
            })*
            other => {
                let $stride = || other;
                $kernel
            }
        }
    };
}

/// A batch of partial choices of rows.
#[derive(Default)]
pub(super) struct Nodes {
    /// Each node's biased column sums, and then room for [`TOGETHER`] more nodes.
    sums: Vec<Columns>,
    /// Each one's place among its parents' children, as parent * 8 + child, and then room for more.
    origins: Vec<u32>,
    len: usize,
    /// By that numbering, a bit for each child that passed the last sift and is still to be built.
    passing: Vec<u64>,
    /// The first word of those that may have a bit left.
    next: usize,
}

impl Nodes {
    pub fn len(&self) -> usize {
        self.len
    }

    /// Becomes the one node that has chosen nothing.
    pub fn become_root(&mut self, grid: &Grid) {
        (self.sums, self.len) = (vec![Columns([BIAS; COLUMNS]); TOGETHER * stride(grid)], 1);
    }

    /// A node's parent, and which child of it the node is.
    pub fn origin(&self, node: usize) -> (usize, usize) {
        (self.origins[node] as usize / CHILDREN, self.origins[node] as usize % CHILDREN)
    }

    #[inline(always)]
    fn sums(&self, node: usize, grid: &Grid) -> &[u8] {
        &cast_slice(&self.sums[node * stride(grid)..])[..grid.width()]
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
    stride: usize,
    /// q for each child in turn.
    steps: Vec<Columns>,
    /// For each word of columns, the biased -q of every child.
    opposites: Vec<Block>,
}

impl<'a> Level<'a> {
    pub fn new(grid: &Grid, rows: &'a [usize]) -> Self {
        let stride = stride(grid);
        // Flipping a row of even length keeps its parity, so then its first cell is left out.
        let parity = |row: usize| grid.rows()[row].parity_in(1 - grid.width() % 2..grid.width());
        let unflipped = rows.iter().fold(0, |child, &row| child << 1 | usize::from(parity(row)));
        let mut steps = vec![Columns::zeroed(); CHILDREN * stride];
        for (place, &row) in rows.iter().rev().enumerate() {
            let signs: Vec<i8> = grid.rows()[row].iter().map(|pressed| 1 - 2 * i8::from(pressed)).collect();
            for (child, step) in steps.chunks_exact_mut(stride).enumerate() {
                let turn = if (child ^ unflipped) >> place & 1 == 1 { -1 } else { 1 };
                cast_slice_mut::<_, i8>(step)
                    .iter_mut()
                    .zip(&signs)
                    .for_each(|(sum, sign)| *sum += turn * sign);
            }
        }
        let bytes: &[[u8; 8]] = cast_slice(&steps);
        let opposite = |word: usize, child: usize| {
            u64::from_ne_bytes(bytes[child * stride * WORDS + word].map(|step| BIAS.wrapping_sub(step)))
        };
        let of_word = |word: usize| Block(array::from_fn(|child| opposite(word, child)));
        let opposites = (0..grid.width().div_ceil(8)).map(of_word).collect();
        Self { rows, unflipped, stride, steps, opposites }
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

    /// Marks the allowed children whose norm is more than `to_pass`.
    pub fn sift(&self, isa: Isa, nodes: &mut Nodes, to_pass: i64, allowed: u8) {
        let Nodes { sums, len, passing, next, .. } = nodes;
        passing.clear();
        passing.resize(len.div_ceil(8), 0);
        let sums = cast_slice(&sums[..len.next_multiple_of(TOGETHER) * self.stride]);
        // A norm is at most the cells, and never negative.
        let to_pass = to_pass.clamp(-1, i32::MAX.into()) as i32;
        with_stride!(self, |stride| vectorized!(isa, |simd| self.weigh(
            simd,
            stride(),
            sums,
            to_pass,
            passing
        )));
        passing.iter_mut().for_each(|word| *word = u64::from_le(*word) & u64::from_ne_bytes([allowed; 8]));
        // The nodes that fill out the last few are not real.
        passing[(*len - 1) / 8] &= u64::MAX >> (CHILDREN * (len.next_multiple_of(8) - *len));
        *next = 0;
    }

    #[inline(always)]
    fn weigh(&self, simd: impl Simd, stride: usize, sums: &[u64], to_pass: i32, passing: &mut [u64]) {
        let words = stride * WORDS;
        for (sums, passing) in sums.chunks_exact(TOGETHER * words).zip(cast_slice_mut::<_, u32>(passing)) {
            let mut norms = [Block::ZERO; TOGETHER];
            for first in (0..words).step_by(TALLIES) {
                let mut tallies = [Block::ZERO; TOGETHER];
                for (word, &opposites) in (first..words.min(first + TALLIES)).zip(&self.opposites[first..]) {
                    for (node, tally) in tallies.iter_mut().enumerate() {
                        let columns = simd.splat64(sums[node * words + word]);
                        *tally = simd.add64(*tally, simd.distance8(columns, opposites));
                    }
                }
                for (norms, tally) in norms.iter_mut().zip(tallies) {
                    *norms = simd.add64(*norms, simd.total(tally));
                }
            }
            *passing = simd.exceeding(norms, to_pass).to_le();
        }
    }

    /// Builds the next batch of marked children, and says whether there were any.
    pub fn grow(&self, isa: Isa, parents: &mut Nodes, children: &mut Nodes) -> bool {
        let most = (BATCH_BYTES / (COLUMNS * self.stride))
            .clamp(1, CHILDREN * parents.len)
            .next_multiple_of(TOGETHER);
        if children.origins.len() < most {
            children.origins.resize(most, 0);
            children.sums.resize(most * self.stride, Columns::zeroed());
        }
        let (origins, sums) = (&mut children.origins[..], &mut children.sums[..]);
        children.len =
            with_stride!(self, |stride| vectorized!(isa, self.build(stride(), parents, origins, sums)));
        children.len > 0
    }

    #[inline(always)]
    fn build(&self, stride: usize, parents: &mut Nodes, origins: &mut [u32], sums: &mut [Columns]) -> usize {
        let (steps, passing, parent_sums) =
            (&self.steps[..CHILDREN * stride], &mut parents.passing[..], &parents.sums[..]);
        let (mut next, mut word) = (parents.next, passing[parents.next]);
        let mut count = 0;
        'batch: for (origin, sums) in origins.iter_mut().zip(sums.chunks_exact_mut(stride)) {
            while word == 0 {
                let Some(&following) = passing.get(next + 1) else { break 'batch };
                (next, word) = (next + 1, following);
            }
            let place = 64 * next + word.trailing_zeros() as usize;
            (*origin, word, count) = (place as u32, word & (word - 1), count + 1);
            let parent = &parent_sums[place / CHILDREN * stride..][..stride];
            for ((sums, parent), step) in sums.iter_mut().zip(parent).zip(&steps[place % CHILDREN * stride..])
            {
                *sums = Columns(array::from_fn(|column| parent.0[column].wrapping_add(step.0[column])));
            }
        }
        (parents.next, passing[next]) = (next, word);
        count
    }
}
