//! The lightest vector in a coset of the null space: the shortest of a board's solutions.
//!
//! Any two solutions differ by a vector of the null space, a quiet pattern. [`NullSpace`] looks once at
//! a basis and picks the method. A few solutions are simply visited. Otherwise a coset is cut into
//! independent [`Part`]s, which the [`schedule`] works on until the answer meets the lower bound or time
//! runs out.

mod engine;
pub(crate) mod null_space;
mod row_column;
#[cfg(test)]
mod tests;

pub use engine::monitor::Progress;
pub(crate) use engine::monitor::{Callback, Monitor};
pub(crate) use engine::schedule::Lightest;
use engine::schedule::{self, Part, Search};
use null_space::Component;
use null_space::walk::Walk;
use row_column::even_side::LineGroups;
use row_column::odd_sides::Switching;

use crate::error::Result;
use crate::gf2::Bits;
use crate::puzzle::{Kind, Size};
use crate::reduce::System;

/// Up to this nullity, visiting every solution takes about as long as setting up anything cleverer.
const WALK_NULLITY: usize = 10;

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
    /// Row-column with both sides odd.
    OddSides(Size),
    /// Any basis. It is `whole` unless some of it had to be left out for memory's sake.
    General { components: Vec<Component>, layout: Size, whole: bool },
}

impl NullSpace {
    pub fn new(system: &System) -> Self {
        Self::with_threshold(system, WALK_NULLITY)
    }

    fn with_threshold(system: &System, walk_nullity: usize) -> Self {
        let (rule, shape) = (system.rule(), system.shape());
        let (nullity, affordable) = (system.dimensions().nullity, system.affordable_nullity());
        if nullity <= walk_nullity && nullity == affordable {
            Self::Small(Walk::new(system.null_basis(0..nullity)))
        } else if *rule.kind() == Kind::RowColumn && !shape.has_holes() && shape.size.area() % 2 == 1 {
            Self::OddSides(shape.size)
        } else if let Some(groups) = LineGroups::new(system) {
            Self::EvenSide(groups)
        } else {
            Self::General {
                components: null_space::split(system.null_basis(0..affordable)),
                layout: rule.press_layout(shape),
                whole: nullity == affordable,
            }
        }
    }

    /// Makes a solution the lightest there is, if that is too quick to need watching.
    #[inline]
    pub fn settle(&self, presses: &mut Bits) -> bool {
        let Self::Small(walk) = self else { return false };
        walk.lighten(presses);
        true
    }

    /// The lightest vector in any of the cosets, of which there is at least one. Earlier ones win ties.
    pub fn lightest(&self, cosets: impl Iterator<Item = Coset>, monitor: &Monitor) -> Result<Lightest> {
        schedule::run(cosets.map(|coset| self.search(coset)).collect(), monitor)
    }

    fn search(&self, Coset { goal, mut presses, floor }: Coset) -> Search<'_> {
        let mut parts: Vec<Box<dyn Part>> = Vec::new();
        let take_all = |presses: &mut Bits| std::mem::replace(presses, Bits::zeros(presses.len()));
        match self {
            Self::Small(walk) => walk.lighten(&mut presses),
            Self::EvenSide(groups) => parts.push(Box::new(groups.search(take_all(&mut presses)))),
            Self::OddSides(size) => parts.push(Box::new(Switching::new(take_all(&mut presses), *size))),
            Self::General { components, layout, .. } => {
                for component in components {
                    parts.push(Box::new(component.take_from(&mut presses, *layout)));
                }
            }
        }
        Search::new(goal, presses, parts, floor, !matches!(self, Self::General { whole: false, .. }))
    }
}
