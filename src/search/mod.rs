//! The lightest vector in a coset of the null space: the shortest of a board's solutions.
//!
//! Any two solutions differ by a vector of the null space, a quiet pattern. [`NullSpace`] looks once at
//! a basis and puts it in the form that suits it. A few solutions are simply visited. Otherwise a coset
//! is cut into independent [`Part`](engine::part::Part)s, which the [`schedule`] works on until the answer
//! meets the lower bound or time runs out.

mod engine;
pub(crate) mod null_space;
mod row_column;
#[cfg(test)]
mod tests;

pub(crate) use engine::coverage::Coverage;
pub(crate) use engine::ledger::{Claim, Entry, Findings, Ledger, Listing, Work};
pub use engine::monitor::Progress;
pub(crate) use engine::monitor::{Callback, Monitor};
pub(crate) use engine::part::LATE;
pub(crate) use engine::schedule::Lightest;
use engine::schedule::{self, Search};
pub use engine::shard::Shard;
use null_space::Component;
use null_space::walk::Walk;
use row_column::even_side::LineGroups;
use row_column::odd_sides::OddSides;

use crate::error::Result;
use crate::gf2::Bits;
use crate::memory;
use crate::puzzle::Size;
use crate::reduce::System;

/// Up to this nullity, visiting every solution takes about as long as setting up anything cleverer.
const WALK_NULLITY: usize = 10;
/// Solutions times presses for a walk that is too quick to need watching: about a millisecond.
const UNWATCHED_BITS: u64 = 1 << 27;
/// Beside the pairs of lines, up to this many vectors are enumerated sooner than a branch and bound starts.
const FEW_OTHER_VECTORS: usize = 10;

/// All the solutions that reach one of a puzzle's goals.
pub(crate) struct Coset {
    pub goal: usize,
    /// Any one of them.
    pub presses: Bits,
    /// A lower bound known beforehand.
    pub floor: usize,
}

/// The null space of one rule and shape, in the form that its search wants.
pub(crate) enum NullSpace {
    /// A short basis.
    Small(Walk),
    /// Row-column with one even side, or narrow with holes.
    EvenSide(LineGroups),
    /// Row-column with both sides odd, and few holes.
    OddSides(OddSides),
    /// Any basis. It is `whole` unless some of it had to be left out for memory's or time's sake.
    General { components: Vec<Component>, layout: Size, whole: bool },
}

impl NullSpace {
    /// What is left when there was no time to build one.
    pub fn unknown(layout: Size) -> Self {
        Self::General { components: Vec::new(), layout, whole: false }
    }

    /// The null space if it is so small that building and searching it need no watching.
    pub fn small(system: &System) -> Option<Self> {
        let (nullity, slots) = (system.dimensions().nullity, system.rule().press_slots(system.shape()));
        let is_small = nullity == 0 || nullity <= WALK_NULLITY && (slots as u64) << nullity <= UNWATCHED_BITS;
        is_small.then(|| Self::Small(Walk::new(system.null_basis(0..nullity))))
    }

    /// Any other, unless the monitor says stop.
    pub fn large(system: &System, monitor: &Monitor) -> Option<Self> {
        let odd_sides = OddSides::new(system.rule(), system.shape());
        let most_others =
            odd_sides.as_ref().map_or(usize::MAX, |odd| if odd.has_holes() { FEW_OTHER_VECTORS } else { 0 });
        if let Some(groups) = (most_others > 0).then(|| LineGroups::new(system, most_others)).flatten() {
            return Some(Self::EvenSide(groups));
        } else if let Some(odd_sides) = odd_sides {
            return Some(Self::OddSides(odd_sides));
        }
        // A chase finds up to 64 vectors in one pass over the board. A very large board gets fewer.
        let (layout, count) = (system.rule().press_layout(system.shape()), system.affordable_nullity());
        // The methods keep a few copies of the basis, in orders of their own.
        memory::expect::<u8>(count * layout.area() / 2);
        let (mut basis, batch) = (Vec::with_capacity(count), ((1 << 27) / layout.area()).clamp(1, 64));
        for first in (0..count).step_by(batch) {
            monitor.proceed().then_some(())?;
            basis.extend(system.null_basis(first..count.min(first + batch)));
        }
        let whole = count == system.dimensions().nullity;
        Some(Self::General { components: null_space::split(basis, monitor)?, layout, whole })
    }

    /// Makes a solution the lightest there is, if that is too quick to need watching.
    #[inline]
    pub fn settle(&self, presses: &mut Bits) -> bool {
        let Self::Small(walk) = self else { return false };
        walk.lighten(presses);
        true
    }

    /// The lightest vector in any of the cosets, of which there is at least one. Earlier ones win ties.
    pub fn lightest(&self, cosets: impl IntoIterator<Item = Coset>, monitor: &Monitor) -> Result<Lightest> {
        schedule::run(cosets.into_iter().flat_map(|coset| self.searches(coset)).collect(), monitor)
    }

    fn searches(&self, Coset { goal, mut presses, floor }: Coset) -> Vec<Search<'_>> {
        let slots = presses.len();
        let whole_board = |part| Search::new(goal, Bits::zeros(slots), vec![part], floor, true);
        match self {
            Self::Small(walk) => {
                walk.lighten(&mut presses);
                vec![Search::new(goal, presses, Vec::new(), floor, true)]
            }
            Self::EvenSide(groups) => vec![whole_board(groups.part(presses))],
            Self::OddSides(odd_sides) => odd_sides.alternatives(&presses).map(whole_board).collect(),
            Self::General { components, layout, whole } => {
                let parts =
                    components.iter().map(|component| component.take_from(&mut presses, *layout)).collect();
                vec![Search::new(goal, presses, parts, floor, *whole)]
            }
        }
    }
}
