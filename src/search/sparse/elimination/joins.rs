//! The shapes of the tables that an order of elimination leads to, by linear algebra on their borders.
//!
//! Each vertex of the Tanner graph starts a table with its own wires, and joins to it the tables whose
//! borders have it first. A state is a word, in which each vertex of a border has a bit. Two states join if
//! they agree on the presses, and their checks add. After its last join a vertex leaves the border, which a
//! check may do only if it is even. A pass up the tree finds the states that can be reached from below, and a
//! pass down keeps those that the rest can complete.

use std::ops::{BitXor, Range};

use smallvec::SmallVec;

use super::{GROUP, POLL_VERTICES, Tree};
use crate::gf2::Lists;
use crate::runtime::memory;
use crate::search::effort::Effort;
use crate::search::engine::Monitor;
use crate::search::span::Span;
use crate::search::sparse::Sparse;
use crate::search::tuning::elimination::{MOST_BYTES, MOST_CHOICE_BITS, MOST_EFFORT, MOST_STATE_BITS};

/// A state is a word.
pub(super) const WIDEST_BORDER: usize = 63;

/// What a bit of a state or of a choice adds to the indices into the left table and the right.
#[derive(Clone, Copy)]
pub(super) struct Move(pub u32, pub u32);

impl BitXor for Move {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self(self.0 ^ other.0, self.1 ^ other.1)
    }
}

pub(super) struct Join {
    /// The vertex whose own table is on the left. With none, that is the table of the join before.
    pub vertex: Option<u32>,
    /// The join whose table is on the right, if any is.
    pub right: Option<u32>,
    first_move: u32,
    pub left_bits: u8,
    pub state_bits: u8,
    /// Each state can be reached in so many independent ways.
    pub choice_bits: u8,
}

impl Join {
    /// Those of the state, and then those of the choice.
    pub fn moves(&self) -> Range<usize> {
        self.first_move as usize..self.first_move as usize + usize::from(self.state_bits + self.choice_bits)
    }

    pub fn choice_words(&self) -> usize {
        (1usize << self.state_bits).div_ceil(GROUP) * usize::from(self.choice_bits.max(1))
    }
}

pub(super) fn effort(states: u64, choice_bits: u8) -> Effort {
    40 + states + (states << choice_bits)
}

/// The bits of a state that a join treats specially.
#[derive(Clone, Copy)]
struct Rule {
    /// Presses that both sides have.
    shared: u64,
    /// The bit of the vertex that leaves, if one does, and whether that is a check.
    leaving: Option<(u8, bool)>,
}

impl Rule {
    /// The pairs of states, as a span with a pair for each tag. In its vectors the low word must be zero for a
    /// pair to join, and the high word is the state that results. Also gives the pairs that result in nothing.
    fn pairs(self, left: &[u64], right: &[u64]) -> (Span, SmallVec<[u128; 8]>) {
        let leaving = self.leaving.map_or(0, |(bit, _)| 1 << bit);
        let tested =
            self.shared | if self.leaving.is_some_and(|(_, is_check)| is_check) { leaving } else { 0 };
        let vector =
            |state: u64, kept: u64| u128::from(state & tested) | u128::from(state & kept & !leaving) << 64;
        let left = left.iter().map(|&state| (vector(state, u64::MAX), u128::from(state)));
        let right = right.iter().map(|&state| (vector(state, !self.shared), u128::from(state) << 64));
        let mut span = Span::default();
        let silent = left.chain(right).filter_map(|(vector, pair)| span.insert(vector, pair)).collect();
        (span, silent)
    }
}

/// A basis of each table's states. The pass down shortens them in place.
#[derive(Default)]
struct Bases {
    states: Vec<u64>,
    /// For each join, where its own vertex's basis starts, then its own, and the end.
    bounds: Vec<[u32; 3]>,
}

impl Bases {
    fn of(&self, join: usize) -> Range<usize> {
        self.bounds[join][1] as usize..self.bounds[join][2] as usize
    }

    fn sides(&self, index: usize, join: &Join) -> [&[u64]; 2] {
        let [own, end, _] = self.bounds[index].map(|bound| bound as usize);
        let left = if join.vertex.is_some() { own..end } else { self.of(index - 1) };
        [left, join.right.map_or(0..0, |child| self.of(child as usize))].map(|range| &self.states[range])
    }

    fn shorten(&mut self, join: usize, basis: &[u64]) {
        let start = self.of(join).start;
        self.states[start..][..basis.len()].copy_from_slice(basis);
        self.bounds[join][2] = (start + basis.len()) as u32;
    }
}

/// The order lists every press and then, numbered after them, every check. `None` if a table is too large.
pub(in crate::search::sparse) fn plan(sparse: &Sparse, order: &[u32], monitor: &Monitor) -> Option<Tree> {
    memory::expect::<u8>(200 * order.len());
    let (joins, rules, bases) = go_up(sparse, order, &Borders::new(sparse, order)?, monitor)?;
    go_down(joins, &rules, bases, monitor)
}

/// The tree decomposition. Vertices are named here by their turns in the order.
struct Borders {
    /// Each vertex's neighbours that come after it.
    later: Lists,
    /// Those, and the rest of its children's borders.
    borders: Lists,
    /// A vertex is the child of the first in its border.
    children: Lists,
    /// Its bit in a state, which no vertex of its border has.
    bits: Vec<u8>,
}

impl Borders {
    fn new(sparse: &Sparse, order: &[u32]) -> Option<Self> {
        let mut turns = vec![0u32; order.len()];
        order.iter().zip(0..).for_each(|(&vertex, turn)| turns[vertex as usize] = turn);
        let (mut later, mut borders, mut children) = (Lists::default(), Lists::default(), Lists::default());
        // Each vertex's children so far, as a linked list.
        let (mut last_child, mut sibling) = (vec![None::<u32>; order.len()], Vec::with_capacity(order.len()));
        let mut border = Vec::new();
        for (turn, &vertex) in order.iter().enumerate() {
            let neighbours = match (vertex as usize).checked_sub(sparse.presses()) {
                None => (sparse.columns.get(vertex as usize), sparse.presses()),
                Some(check) => (sparse.rows.get(check), 0),
            };
            let turns = neighbours.0.map(|other| turns[neighbours.1 + other] as usize);
            later.push(turns.filter(|&other| other > turn));
            let linked = std::iter::successors(last_child[turn], |&child| sibling[child as usize]);
            children.push(linked.map(|child| child as usize));
            border.clear();
            border.extend(
                later.get(turn).chain(children.get(turn).flat_map(|child| borders.get(child).skip(1))),
            );
            border.sort_unstable();
            border.dedup();
            if border.len() > WIDEST_BORDER {
                return None;
            }
            sibling.push(border.first().and_then(|&parent| last_child[parent].replace(turn as u32)));
            borders.push(border.iter().copied());
        }
        let mut bits = vec![0u8; order.len()];
        for turn in (0..order.len()).rev() {
            bits[turn] =
                borders.get(turn).fold(0u64, |taken, other| taken | 1 << bits[other]).trailing_ones() as u8;
        }
        Some(Self { later, borders, children, bits })
    }

    fn mask(&self, vertices: impl Iterator<Item = usize>) -> u64 {
        vertices.fold(0, |mask, vertex| mask | 1 << self.bits[vertex])
    }
}

fn go_up(
    sparse: &Sparse,
    order: &[u32],
    tree: &Borders,
    monitor: &Monitor,
) -> Option<(Vec<Join>, Vec<Rule>, Bases)> {
    let (mut joins, mut rules, mut bases) = (Vec::new(), Vec::new(), Bases::default());
    let is_press = |&turn: &usize| (order[turn] as usize) < sparse.presses();
    // Each vertex's last join, and the presses in its border.
    let mut results: Vec<(u32, u64)> = Vec::with_capacity(order.len());
    for (turn, &vertex) in order.iter().enumerate() {
        if !monitor.proceed_every(POLL_VERTICES, turn + 1) {
            return None;
        }
        let (own, mut start) = (1 << tree.bits[turn], bases.states.len() as u32);
        // A press toggles all its later checks together, and a check is toggled by each of its later presses.
        let mut presses = if is_press(&turn) {
            bases.states.push(own | tree.mask(tree.later.get(turn)));
            own
        } else {
            bases.states.extend(tree.later.get(turn).map(|press| own | 1 << tree.bits[press]));
            tree.mask(tree.later.get(turn))
        };
        // Joining two large tables is dear, so the largest takes in the small ones before it meets another.
        let mut children: SmallVec<[Option<usize>; 4]> = tree.children.get(turn).map(Some).collect();
        children.sort_by_key(|child| child.map(|child| tree.borders.span(child).len()));
        children.resize(children.len().max(1), None);
        children.rotate_right(1);
        for (place, child) in children.iter().enumerate() {
            let (right, its_presses) = child.map(|child| results[child]).unzip();
            let leaving = (place + 1 == children.len()).then(|| (tree.bits[turn], !is_press(&turn)));
            let rule = Rule { shared: presses & its_presses.unwrap_or(0), leaving };
            let vertex = (place == 0).then_some(vertex);
            let join = Join { vertex, right, first_move: 0, left_bits: 0, state_bits: 0, choice_bits: 0 };
            let (index, end) = (joins.len(), bases.states.len() as u32);
            bases.bounds.push([start, end, end]);
            let [left, right] = bases.sides(index, &join);
            let (pairs, _) = rule.pairs(left, right);
            bases.states.extend(
                pairs.vectors().filter(|&vector| vector as u64 == 0).map(|vector| (vector >> 64) as u64),
            );
            start = bases.states.len() as u32;
            bases.bounds[index][2] = start;
            presses |= its_presses.unwrap_or(0);
            joins.push(join);
            rules.push(rule);
        }
        results.push((joins.len() as u32 - 1, presses & !own));
    }
    Some((joins, rules, bases))
}

fn go_down(mut joins: Vec<Join>, rules: &[Rule], mut bases: Bases, monitor: &Monitor) -> Option<Tree> {
    let (mut moves, mut total) = (Vec::new(), 0);
    for (index, (join, rule)) in joins.iter_mut().zip(rules).enumerate().rev() {
        if !monitor.proceed_every(POLL_VERTICES, index + 1) {
            return None;
        }
        let [left, right] = bases.sides(index, join);
        let (pairs, silent) = rule.pairs(left, right);
        let states = &bases.states[bases.of(index)];
        if states.len() > MOST_STATE_BITS || silent.len() > MOST_CHOICE_BITS {
            return None;
        }
        (join.first_move, join.state_bits, join.choice_bits) =
            (moves.len() as u32, states.len() as u8, silent.len() as u8);
        // Each side is indexed in the order that this table meets its states, so that it is read nearly in order.
        let mut sides = <[Indexing; 2]>::default();
        for pair in states.iter().map(|&state| pairs.reduce(u128::from(state) << 64).1).chain(silent) {
            moves.push(Move(sides[0].index(pair as u64)?, sides[1].index((pair >> 64) as u64)?));
        }
        join.left_bits = sides[0].basis.len() as u8;
        if join.vertex.is_none() {
            bases.shorten(index - 1, &sides[0].basis);
        }
        join.right.into_iter().for_each(|child| bases.shorten(child as usize, &sides[1].basis));
        total += effort(1 << join.state_bits, join.choice_bits);
    }
    let bytes = peak_bytes(&joins);
    (total <= MOST_EFFORT && bytes <= MOST_BYTES).then_some(Tree { joins, moves, effort: total, bytes })
}

/// Numbers the states of one side.
#[derive(Default)]
struct Indexing {
    span: Span,
    basis: SmallVec<[u64; 8]>,
}

impl Indexing {
    /// A state that is no sum of earlier ones gets the next bit, if there is one.
    fn index(&mut self, state: u64) -> Option<u32> {
        let next = 1 << self.basis.len();
        if let Some(sum) = self.span.insert(state.into(), next) {
            return Some((sum ^ next) as u32);
        }
        self.basis.push(state);
        (self.basis.len() <= MOST_STATE_BITS).then_some(next as u32)
    }
}

/// The choices are kept to the end, and each table until it is joined.
fn peak_bytes(joins: &[Join]) -> u64 {
    let (mut held, mut peak) = (0, 0);
    for join in joins {
        let left = 4 << join.left_bits;
        held +=
            (4 << join.state_bits) + 8 * join.choice_words() as u64 + 28 + join.vertex.map_or(0, |_| left);
        peak = peak.max(held);
        held -= left + join.right.map_or(0, |child| 4 << joins[child as usize].state_bits);
    }
    peak
}
