//! Variable elimination: the min-sum algorithm on a tree decomposition, after Bertelè and Brioschi.
//!
//! Take the presses and the checks away one at a time. What has been taken around one of them matters to the
//! rest only through its border: whether each press there is made, and what is added to each check there. So
//! it is replaced by a table of the least cost for each state of that border. The last table has one entry,
//! the minimum, and the choices that led to it are a solution.
//!
//! Solutions are counted from a known one, so they are the null space, and a border's states are a vector
//! space. A table holds only the states that both sides can reach. That makes its size, and so the whole cost,
//! known before the run. Along a path this is Viterbi's algorithm on Wolf's trellis.
//!
//! [`order`] chooses what to take when, [`joins`] works out the tables' shapes, and this file fills them.

pub(super) mod joins;
mod order;

use rayon::prelude::*;
use smallvec::{SmallVec, smallvec};

use joins::{Join, Move};

use super::Sparse;
use crate::gf2::{Bits, set_bits};
use crate::runtime::memory;
use crate::runtime::threads;
use crate::search::algorithm::Algorithm;
use crate::search::effort::Effort;
use crate::search::engine::{Incumbent, Monitor, Prover, Trial};
use crate::search::tuning::elimination::{ORDERING_EFFORT_PER_WIRE, PARALLEL_SUMS, SWEEPS, SWEPT_WIRES};
use crate::simd::{Isa, gather_flags, vectorized};

/// Entries of a table that are filled together. Their choices are a word for each bit.
const GROUP: usize = 64;
/// Sums between polls: a few milliseconds.
const POLL_SUMS: u64 = 1 << 22;
/// Planning a vertex takes about a microsecond.
const POLL_VERTICES: usize = 1 << 10;

type Table = SmallVec<[u32; 4]>;

/// The tables that one order leads to. It serves every coset.
pub(in crate::search) struct Tree {
    joins: Vec<Join>,
    moves: Vec<Move>,
    effort: Effort,
    bytes: u64,
}

impl Tree {
    /// By the best of a few orders, unless each leads to tables that are too large, or the monitor says stop.
    pub fn new(sparse: &Sparse, monitor: &Monitor) -> Option<Self> {
        let mut best =
            order::by_least_degree(sparse, monitor).and_then(|order| joins::plan(sparse, &order, monitor));
        let (ordering, mut spent) = (4 * ORDERING_EFFORT_PER_WIRE * sparse.wires() as Effort, 0);
        for seed in (0..SWEEPS).take_while(|_| sparse.wires() <= SWEPT_WIRES) {
            if best.as_ref().map_or(seed > 1, |tree| tree.effort < spent + ordering / 4) {
                break;
            }
            let swept =
                order::by_sweep(sparse, seed, monitor).and_then(|order| joins::plan(sparse, &order, monitor));
            (best, spent) = (best.into_iter().chain(swept).min_by_key(Self::effort), spent + ordering);
        }
        best.filter(|_| !monitor.stopped())
    }

    pub fn effort(&self) -> Effort {
        self.effort
    }

    /// The lightest solution in the coset of `start` and its weight, unless `proceed`, which is told the share
    /// that is done, says stop.
    pub fn lightest(
        &self,
        sparse: &Sparse,
        start: &Bits,
        proceed: &dyn Fn(f64) -> bool,
    ) -> Option<(usize, Bits)> {
        memory::expect::<u8>(self.bytes as usize);
        let mut presses = sparse.gathered(start);
        let (mut tables, mut choices) = (Vec::<Table>::with_capacity(self.joins.len()), Vec::new());
        let (mut spent, mut polled) = (0, 0);
        for join in &self.joins {
            let left = match join.vertex.map(|vertex| vertex as usize) {
                Some(press) if press < sparse.presses() => {
                    let (cost, is_made) = (sparse.costs[press], presses.get(press));
                    smallvec![cost * u32::from(is_made), cost * u32::from(!is_made)]
                }
                Some(_) => smallvec![0; 1 << join.left_bits],
                None => tables.last_mut().map(std::mem::take).unwrap_or_default(),
            };
            let right = join.right.map_or(smallvec![0], |child| std::mem::take(&mut tables[child as usize]));
            let mut table: Table = smallvec![0; 1 << join.state_bits];
            let first_word = choices.len();
            choices.resize(first_word + join.choice_words(), 0);
            let sums = Sums::new(join, &self.moves, &left, &right);
            let stretch = GROUP.max((POLL_SUMS >> join.choice_bits) as usize);
            let words = choices[first_word..].chunks_mut(stretch / GROUP * sums.words_per_group());
            for (index, (entries, words)) in table.chunks_mut(stretch).zip(words).enumerate() {
                sums.fill(index * stretch, entries, words);
                spent += joins::effort(entries.len() as u64, join.choice_bits);
                if spent - polled >= POLL_SUMS {
                    polled = spent;
                    if !proceed(spent.min(self.effort) as f64 / self.effort as f64) {
                        return None;
                    }
                }
            }
            tables.push(table);
        }
        // A table that was joined to no other is the minimum of a connected piece.
        let least = tables.iter().flatten().map(|&cost| cost as usize).sum();
        self.trace_back(&choices, &mut presses);
        Some((least, sparse.placed(&presses)))
    }

    /// Follows the choices from the last table down, and flips the presses that they change.
    fn trace_back(&self, mut choices: &[u64], presses: &mut Bits) {
        let mut states = vec![0u32; self.joins.len()];
        for (index, join) in self.joins.iter().enumerate().rev() {
            let (earlier, own) = choices.split_at(choices.len() - join.choice_words());
            let (state, bits) = (states[index] as usize, usize::from(join.choice_bits));
            let planes = own[state / GROUP * bits..][..bits].iter().rev();
            let choice = planes.fold(0, |choice, plane| choice << 1 | plane >> (state % GROUP) & 1);
            let Move(left, right) = sum(&self.moves[join.moves()], choice << join.state_bits | state as u64);
            match join.vertex.map(|vertex| vertex as usize) {
                Some(press) if press < presses.len() => presses.flip_if(press, left == 1),
                Some(_) => {}
                None => states[index - 1] = left,
            }
            join.right.into_iter().for_each(|child| states[child as usize] = right);
            choices = earlier;
        }
    }
}

#[inline(always)]
fn sum(moves: &[Move], chosen: u64) -> Move {
    set_bits(chosen).fold(Move(0, 0), |sum, bit| sum ^ moves[bit])
}

/// One join's work: each entry is the least, over its choices, of a sum of two entries.
struct Sums<'a> {
    left: &'a [u32],
    right: &'a [u32],
    by_state: &'a [Move],
    by_choice: &'a [Move],
}

impl<'a> Sums<'a> {
    fn new(join: &Join, moves: &'a [Move], left: &'a [u32], right: &'a [u32]) -> Self {
        let (by_state, by_choice) = moves[join.moves()].split_at(join.state_bits.into());
        Self { left, right, by_state, by_choice }
    }

    fn words_per_group(&self) -> usize {
        self.by_choice.len().max(1)
    }

    /// Fills the entries from the state `first` on.
    fn fill(&self, first: usize, entries: &mut [u32], words: &mut [u64]) {
        if entries.len() < GROUP {
            return self.fill_few(entries, words);
        }
        let offsets: [Move; GROUP] = std::array::from_fn(|state| sum(self.by_state, state as u64));
        let offsets = [offsets.map(|offset| offset.0), offsets.map(|offset| offset.1)];
        let group = |(index, (entries, words)): (usize, (&mut [u32], &mut [u64]))| {
            let base = sum(self.by_state, (first + index * GROUP) as u64);
            entries.copy_from_slice(&vectorized!(Isa::best(), self.group(base, &offsets, words)));
        };
        let per_group = self.words_per_group();
        if (entries.len() as u64) << self.by_choice.len() >= PARALLEL_SUMS && threads::available() > 1 {
            entries.par_chunks_mut(GROUP).zip(words.par_chunks_mut(per_group)).enumerate().for_each(group);
        } else {
            entries.chunks_mut(GROUP).zip(words.chunks_mut(per_group)).enumerate().for_each(group);
        }
    }

    /// Each choice in Gray-code order, with what it adds to the two indices.
    #[inline(always)]
    fn choices(&self) -> impl Iterator<Item = (u32, Move)> {
        (0..1u32 << self.by_choice.len()).scan(Move(0, 0), |moved, step| {
            *moved =
                *moved ^ self.by_choice.get(step.trailing_zeros() as usize).copied().unwrap_or(Move(0, 0));
            Some((step ^ step >> 1, *moved))
        })
    }

    fn fill_few(&self, entries: &mut [u32], words: &mut [u64]) {
        for (state, entry) in entries.iter_mut().enumerate() {
            let base = sum(self.by_state, state as u64);
            let cost = |Move(left, right): Move| self.left[left as usize] + self.right[right as usize];
            let best =
                self.choices().map(|(choice, moved)| (cost(base ^ moved), choice)).min().unwrap_or_default();
            *entry = best.0;
            set_bits(best.1.into()).for_each(|bit| words[bit] |= 1 << state);
        }
    }

    #[inline(always)]
    fn group(&self, base: Move, offsets: &[[u32; GROUP]; 2], words: &mut [u64]) -> [u32; GROUP] {
        let (mut least, mut chosen) = ([u32::MAX; GROUP], [0u32; GROUP]);
        for (choice, moved) in self.choices() {
            let Move(left, right) = base ^ moved;
            let (left, right) =
                (look_up(self.left, left, &offsets[0]), look_up(self.right, right, &offsets[1]));
            for lane in 0..GROUP {
                let cost = left[lane] + right[lane];
                chosen[lane] = if cost < least[lane] { choice } else { chosen[lane] };
                least[lane] = least[lane].min(cost);
            }
        }
        for (bit, word) in words.iter_mut().enumerate() {
            *word = gather_flags(chosen.map(|choice| (choice >> bit & 1) as u8));
        }
        least
    }
}

/// A table's length is a power of two, so the mask only spares the checks of bounds.
#[inline(always)]
fn look_up(table: &[u32], base: u32, offsets: &[u32; GROUP]) -> [u32; GROUP] {
    assert!(!table.is_empty());
    let mut entries = [0; GROUP];
    for lane in 0..GROUP {
        entries[lane] = table[(base ^ offsets[lane]) as usize & (table.len() - 1)];
    }
    entries
}

impl Prover for (&Tree, &Sparse) {
    fn algorithm(&self) -> Algorithm {
        Algorithm::VariableElimination
    }

    fn effort(&self) -> Effort {
        self.0.effort
    }

    fn prove(&mut self, best: &mut Incumbent, trial: &Trial) {
        let (tree, sparse) = *self;
        if let Some((least, solution)) =
            tree.lightest(sparse, &best.solution, &|done| trial.proceed_having_done(done))
        {
            best.offer(least, |_| solution);
            best.raise(least);
        }
    }
}
