//! The lightest solution: one solution plus the best choice of quiet patterns.
//!
//! [`Space`] looks once at the quiet patterns of a rule and shape and picks the method. A few
//! solutions are simply visited. Otherwise they are cut into independent [`Part`]s, which the
//! [`schedule`] works on until the answer meets the lower bound or time runs out.

mod engine;
pub(crate) mod null_space;
mod row_column;
#[cfg(test)]
mod tests;

pub use engine::monitor::Progress;
pub(crate) use engine::monitor::{Callback, Monitor};
use engine::schedule::{self, Part, Search};
use null_space::walk::Walk;
use row_column::even_side::Lines;
use row_column::odd_sides;

use crate::gf2::Bits;
use crate::puzzle::{Kind, Rule, Shape, Size};
use crate::reduce::Reduction;
use crate::simd::{Isa, vectorized};

/// Up to this nullity, visiting every solution beats setting up anything cleverer.
const WALK_NULLITY: usize = 10;

/// A solution to start from.
pub(crate) struct Start {
    /// Which of the puzzle's acceptable end states it reaches.
    pub goal: usize,
    pub presses: Bits,
    /// A lower bound known beforehand.
    pub floor: usize,
}

/// The best solution found.
pub(crate) struct Lightest {
    pub goal: usize,
    pub presses: Bits,
    /// No solution from any start is lighter. It equals the weight when that is proven least.
    pub lower_bound: usize,
}

impl Lightest {
    #[inline]
    pub fn proven(goal: usize, presses: Bits) -> Self {
        Self { goal, lower_bound: vectorized!(Isa::best(), presses.weight()), presses }
    }
}

/// The quiet patterns of one rule and shape, in the form that their search wants.
pub(crate) enum Space {
    /// A short basis.
    Walk(Walk),
    /// Row-column with one even side, or narrow with holes.
    Lines(Lines),
    /// Row-column with both sides odd.
    Switching(Size),
    /// Any basis. It is `whole` unless some of it had to be left out for memory's sake.
    Code { components: Vec<null_space::Component>, layout: Size, whole: bool },
}

impl Space {
    pub fn new(rule: &Rule, shape: &Shape, reduction: &dyn Reduction) -> Self {
        Self::with_threshold(rule, shape, reduction, WALK_NULLITY)
    }

    fn with_threshold(rule: &Rule, shape: &Shape, reduction: &dyn Reduction, walk_nullity: usize) -> Self {
        let (nullity, size) = (reduction.nullity(), shape.size);
        let affordable = nullity.min(rule.affordable_patterns(shape));
        if nullity <= walk_nullity && nullity == affordable {
            Self::Walk(Walk::new(reduction.quiet_patterns(0..nullity)))
        } else if *rule.kind() == Kind::RowColumn && !shape.has_holes() && size.area() % 2 == 1 {
            Self::Switching(size)
        } else if let Some(lines) = Lines::new(shape, reduction) {
            Self::Lines(lines)
        } else {
            Self::Code {
                components: null_space::split(reduction.quiet_patterns(0..affordable)),
                layout: rule.press_layout(shape),
                whole: nullity == affordable,
            }
        }
    }

    /// Makes a solution the lightest there is, if that is too quick to need watching.
    #[inline]
    pub fn settle(&self, presses: &mut Bits) -> bool {
        let Self::Walk(walk) = self else { return false };
        walk.lighten(presses);
        true
    }

    /// The lightest solution from any of the starts, of which there is at least one. Earlier starts
    /// win ties.
    pub fn lightest(&self, starts: impl Iterator<Item = Start>, monitor: &Monitor) -> Lightest {
        schedule::run(starts.map(|start| self.search(start)).collect(), monitor)
    }

    fn search(&self, Start { goal, mut presses, floor }: Start) -> Search<'_> {
        let mut parts: Vec<Box<dyn Part>> = Vec::new();
        let take_all = |presses: &mut Bits| std::mem::replace(presses, Bits::zeros(presses.len()));
        match self {
            Self::Walk(walk) => walk.lighten(&mut presses),
            Self::Lines(lines) => parts.push(Box::new(lines.search(take_all(&mut presses)))),
            Self::Switching(size) => {
                parts.push(Box::new(odd_sides::Switching::new(take_all(&mut presses), *size)))
            }
            Self::Code { components, layout, .. } => {
                parts.extend(
                    components.iter().map(|component| {
                        Box::new(component.take_from(&mut presses, *layout)) as Box<dyn Part>
                    }),
                );
            }
        }
        Search::new(goal, presses, parts, floor, !matches!(self, Self::Code { whole: false, .. }))
    }
}
