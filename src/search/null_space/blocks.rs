//! A lower bound from blocks of low rank.
//!
//! Cut the presses into blocks, and let each choose its own quiet pattern. That can only lighten a solution, so
//! the blocks' minima add up to a bound. On a block the null space may have a low rank, and then a transform
//! finds that minimum. The more presses a block has for its rank, the nearer it comes to half of them.
//!
//! Blocks are patches of cells that are a fixed step apart, perhaps with their mirror images. The step is
//! chosen by measuring, and the rank rises as time allows.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{Component, transform};
use crate::gf2::{Bits, columns_of, set_bits};
use crate::puzzle::Size;
use crate::search::algorithm::Algorithm;
use crate::search::effort::{Budget, Effort};
use crate::search::engine::{Improver, Improvers, Incumbent, Monitor};
use crate::search::problem::Context;
use crate::search::span::Span;
use crate::search::tuning::blocks::{CUTTING_EFFORT, MOST_PRESSES, RANKS, SAMPLE, SAMPLED_CLASSES};
use crate::search::tuning::transform::SIGNAL_EFFORT_PER_WORD;

pub(in crate::search) fn improvers<'a>(
    component: &'a Component,
    context: Context,
    start: &Bits,
) -> Improvers<'a> {
    if component.support.weight() > MOST_PRESSES {
        return Vec::new();
    }
    vec![Box::new(Blocks {
        component,
        layout: context.layout,
        start: start.clone(),
        presses: Vec::new(),
        ranks: RANKS,
        blocks: Vec::new(),
        promise: 0.0,
        total: 0,
        bound: 0,
        budget: Budget::default(),
    })]
}

#[derive(Clone, Copy)]
struct Press {
    cell: [u32; 2],
    place: u32,
    /// Which of 64 random quiet patterns have it. That is enough to measure a low rank, though not to prove it.
    sketch: u64,
}

struct Block {
    places: Vec<usize>,
    rank: usize,
}

struct Blocks<'a> {
    component: &'a Component,
    layout: Size,
    start: Bits,
    presses: Vec<Press>,
    /// The limits on a block's rank that are still to be tried.
    ranks: &'static [usize],
    /// Of the present cut: the blocks that are left, the bound that it should give, and the sum so far.
    blocks: Vec<Block>,
    promise: f64,
    total: usize,
    bound: usize,
    budget: Budget,
}

impl Blocks<'_> {
    fn sketched(&self) -> Vec<Press> {
        let Component { support, patterns, .. } = self.component;
        let (mut sums, mut rng) =
            (vec![Bits::zeros(support.len()); 64], Xoshiro256PlusPlus::seed_from_u64(0));
        for (index, pattern) in patterns.iter().enumerate() {
            let some = rng.random::<u64>() & rng.random::<u64>() & rng.random::<u64>();
            set_bits(some | 1 << (index % 64)).for_each(|sum| sums[sum] ^= pattern);
        }
        let sketches = (0..support.words().len()).flat_map(|word| columns_of(&sums, word)).enumerate();
        let press = |(place, sketch): (usize, u64)| {
            let cell = self.component.cell(place, self.layout);
            Press { cell: [cell.row as u32, cell.column as u32], place: place as u32, sketch }
        };
        sketches.filter(|&(place, _)| support.get(place)).map(press).collect()
    }

    /// Starts on blocks of up to this rank, if they promise more than the last did.
    fn cut(&mut self, rank: usize, monitor: &Monitor) {
        if self.presses.is_empty() {
            self.presses = self.sketched();
        }
        // An edge acts as a mirror, one cell outside the board.
        let class = |press: &Press, (step, is_mirrored): (u32, bool)| {
            press
                .cell
                .map(|along| (along + 1) % step)
                .map(|place| if is_mirrored { place.min(step - place) } else { place })
        };
        let (count, side) = (self.presses.len(), self.layout.rows().max(self.layout.columns()));
        // A class on an axis of the board is unlike the others, so those that are tried are drawn at random.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(rank as u64);
        let drawn = [(); SAMPLED_CLASSES].map(|()| self.presses[rng.random_range(0..count as u64) as usize]);
        let promise = |step: (u32, bool)| {
            let (wanted, mut classes) =
                (drawn.map(|press| class(&press, step)), [const { Vec::new() }; SAMPLED_CLASSES]);
            for press in &self.presses {
                let own = class(press, step);
                if let Some(place) = wanted.iter().position(|&other| other == own) {
                    classes[place].push(*press);
                }
            }
            let mut sample = Vec::new();
            classes.iter_mut().for_each(|alike| bisect(alike, rank, sample.len() + SAMPLE, &mut sample));
            let size = sample.iter().map(|block| block.places.len()).sum::<usize>();
            (sample.iter().map(Block::expected).sum::<f64>() / size as f64, step)
        };
        // A stencil repeats itself at twice the step, a torus at whatever divides its side, and a board between
        // mirrors at whatever divides the distance there and back.
        let is_likely = |&(step, is_mirrored): &(u32, bool)| match is_mirrored {
            true => step > 2 && (2 * side + 2).is_multiple_of(step as usize),
            false => step >> step.trailing_zeros() <= 7 || side.is_multiple_of(step as usize),
        };
        let steps = (1..=(side as u32 / 2).clamp(1, 256)).flat_map(|step| [(step, false), (step, true)]);
        let promises = steps.filter(is_likely).take_while(|_| monitor.proceed()).map(promise);
        let (_, step) =
            promises.fold((0.0, (1, false)), |best, next| if next.0 > best.0 { next } else { best });
        self.presses.sort_by_cached_key(|press| class(press, step));
        for alike in self.presses.chunk_by_mut(|a, b| class(a, step) == class(b, step)) {
            bisect(alike, rank, usize::MAX, &mut self.blocks);
        }
        let promise = self.blocks.iter().map(Block::expected).sum();
        if promise <= self.promise {
            self.blocks.clear();
        }
        (self.promise, self.total) = (self.promise.max(promise), 0);
    }

    /// The block's least weight, or 0 if it was stopped or its true rank is too high.
    fn minimum(&self, Block { places, rank }: &Block, monitor: &Monitor) -> usize {
        let echelon = self.component.on_presses(places).echelon();
        let patterns: Vec<Bits> = echelon.matrix.to_rows().filter(|row| !row.is_zero()).collect();
        if patterns.len() > rank + 2 {
            return 0;
        }
        let gather = |presses: &Bits| places.iter().map(|&place| presses.get(place)).collect();
        let (base, costs) = (gather(&self.start), self.component.costs.rearranged(gather));
        let finish = transform::lighter(&base, &patterns.iter().collect::<Vec<_>>(), &costs, monitor);
        if finish.ended { finish.best.map_or(costs.weight(&base), |find| find.weight) } else { 0 }
    }
}

impl Block {
    /// About the least of 2^rank random weights.
    fn expected(&self) -> f64 {
        let size = self.places.len() as f64;
        (size / 2.0 - (0.3 * size * self.rank as f64).sqrt()).max(0.0)
    }
}

/// Halves a patch across its longer side until each piece has at most this rank, or there are enough blocks.
fn bisect(patch: &mut [Press], most_rank: usize, enough: usize, blocks: &mut Vec<Block>) {
    if blocks.len() >= enough {
        return;
    }
    let mut span = Span::default();
    let rank = patch
        .iter()
        .filter(|press| span.insert(press.sketch.into(), 0).is_none())
        .take(most_rank + 1)
        .count();
    if rank <= most_rank {
        return blocks.push(Block { places: patch.iter().map(|press| press.place as usize).collect(), rank });
    }
    let extent = |side: usize| {
        patch
            .iter()
            .fold((u32::MAX, 0), |(low, high), press| (low.min(press.cell[side]), high.max(press.cell[side])))
    };
    let [(top, bottom), (left, right)] = [0, 1].map(extent);
    let (side, middle) =
        if bottom - top >= right - left { (0, top.midpoint(bottom)) } else { (1, left.midpoint(right)) };
    patch.sort_by_key(|press| press.cell[side] > middle);
    let (near, far) = patch.split_at_mut(patch.partition_point(|press| press.cell[side] <= middle));
    bisect(near, most_rank, enough, blocks);
    bisect(far, most_rank, enough, blocks);
}

impl Improver for Blocks<'_> {
    fn algorithm(&self) -> Algorithm {
        Algorithm::Blocks
    }

    fn advance(&mut self, _: &Incumbent, effort: Effort, monitor: &Monitor) {
        let (nullity, words) = (self.component.nullity() as Effort, self.component.words.len() as Effort);
        // As much as the four walkers get.
        self.budget.earn(4 * effort);
        while monitor.proceed() {
            if let Some(Block { places, rank }) = self.blocks.last() {
                let gathering = 20_000 + places.len() as Effort * (2 * nullity + SIGNAL_EFFORT_PER_WORD / 64);
                if !self.budget.pay(gathering + transform::effort(*rank)) {
                    return;
                }
                self.total += self.blocks.pop().map_or(0, |block| self.minimum(&block, monitor));
                self.bound = self.bound.max(self.total);
            } else if !self.ranks.is_empty() && self.budget.pay(words * (64 * CUTTING_EFFORT + 4 * nullity)) {
                self.cut(self.ranks[0], monitor);
                self.ranks = &self.ranks[1..];
            } else {
                return;
            }
        }
    }

    fn report(&self, best: &mut Incumbent) {
        best.raise(self.bound);
    }
}
