//! The linear system of a rule on a shape, eliminated once.

use std::ops::Range;

use super::chase::stencil::ByRows;
use super::chase::wiring::ByLights;
use super::chase::{Chase, Plan};
use super::dense::Dense;
use super::lights_out::{self, LightsOut};
use super::peeled::Peeled;
use super::restricted::Restricted;
use super::row_column::RowColumn;
use super::transposed::Transposed;
use super::{Attempt, FreeLines, Reduction};
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Board, Kind, Puzzle, Rule, Shape, Stencil, Terms};
use crate::runtime::memory;

/// The rank and nullity of a rule on a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dimensions {
    pub rank: usize,
    pub nullity: usize,
}

impl Dimensions {
    /// Without a [`System`], where the rule allows.
    pub fn of(rule: &Rule, shape: &Shape) -> Result<Self> {
        match rule.kind() {
            Kind::Stencil(stencil) if stencil.is_lights_out() && !shape.has_holes() => {
                let nullity = lights_out::nullity(shape.size, stencil.wrap);
                Ok(Self { rank: shape.size.area() - nullity, nullity })
            }
            _ => Ok(System::new(rule, shape)?.dimensions),
        }
    }
}

fn down_the_rows(stencil: &Stencil, shape: &Shape) -> Result<Option<Box<dyn Reduction>>> {
    if stencil.is_lights_out() && !stencil.wrap && !shape.has_holes() {
        return Ok(Some(Box::new(LightsOut::new(shape.size))));
    }
    Ok(chased(ByRows::new(stencil.clone(), shape.clone())?))
}

fn reduced(rule: &Rule, shape: &Shape) -> Result<Box<dyn Reduction>> {
    reduced_from(rule, shape, true)
}

fn reduced_from(rule: &Rule, shape: &Shape, may_peel: bool) -> Result<Box<dyn Reduction>> {
    System::check_size(rule, shape)?;
    let reduction = match rule.kind() {
        Kind::RowColumn => Some(Box::new(RowColumn::new(shape)?) as _),
        // Chasing down the long side leaves fewer unknowns.
        Kind::Stencil(stencil) if shape.size.columns() > shape.size.rows() => {
            let inner = down_the_rows(&stencil.transposed(), &shape.transposed())?;
            inner.map(|inner| Box::new(Transposed { inner, size: shape.size }) as _)
        }
        Kind::Stencil(stencil) => down_the_rows(stencil, shape)?,
        Kind::Wiring(wiring) => {
            let plan = ByLights::new(wiring.clone(), shape.size.area())?;
            if may_peel && plan.extent().is_worth_peeling() {
                let reduce = |rule: &Rule, shape: &Shape| reduced_from(rule, shape, false);
                return Ok(Box::new(Peeled::new(&plan.rows, wiring.len(), &reduce)?));
            }
            plan.extent().check()?;
            chased(plan)
        }
    };
    reduction.map_or_else(|| unreduced(rule, shape), Ok)
}

fn unreduced(rule: &Rule, shape: &Shape) -> Result<Box<dyn Reduction>> {
    Ok(Box::new(Dense::new(rule, shape)?))
}

/// `None` if the full matrix would be quicker.
fn chased(plan: impl Plan) -> Option<Box<dyn Reduction>> {
    plan.extent().pays().then(|| Box::new(Chase::new(plan)) as _)
}

/// Answers the questions of linear algebra about Ax = b: its rank, a solution or a certificate for
/// any b, and a basis of its null space. It knows nothing of weights, and never changes.
pub(crate) struct System {
    rule: Rule,
    shape: Shape,
    terms: Terms,
    reduction: Box<dyn Reduction>,
    dimensions: Dimensions,
}

impl System {
    /// Refuses what the size shows to be too large. Holes and wirings are judged as they are reduced.
    pub fn check_size(rule: &Rule, shape: &Shape) -> Result<()> {
        match rule.kind() {
            _ if shape.has_holes() => Ok(()),
            Kind::Stencil(stencil) if shape.size.columns() > shape.size.rows() => {
                ByRows::check_size(stencil.transposed(), shape.size.transposed())
            }
            Kind::Stencil(stencil) => ByRows::check_size(Stencil::clone(stencil), shape.size),
            Kind::RowColumn | Kind::Wiring(_) => Ok(()),
        }
    }

    /// The same for a puzzle, with its terms.
    pub fn check_puzzle_size(puzzle: &Puzzle, is_reduced: bool) -> Result<()> {
        let check = if is_reduced { Self::check_size } else { Dense::check_size };
        if puzzle.terms().restrict() {
            Restricted::check_size(puzzle)?;
        }
        check(puzzle.rule(), puzzle.shape())
    }

    /// By the reduction that suits the rule.
    pub fn new(rule: &Rule, shape: &Shape) -> Result<Self> {
        Ok(Self::from_reduction(rule, shape, Terms::default(), reduced(rule, shape)?))
    }

    /// Without a puzzle's locked presses and free cells. If it is not reduced, the full matrix is eliminated.
    pub fn of(puzzle: &Puzzle, is_reduced: bool) -> Result<Self> {
        let (rule, shape, terms) = (puzzle.rule(), puzzle.shape(), puzzle.terms());
        let reduce = if is_reduced { reduced } else { unreduced };
        let reduction =
            if terms.restrict() { Box::new(Restricted::new(puzzle, reduce)?) } else { reduce(rule, shape)? };
        Ok(Self::from_reduction(rule, shape, terms.clone(), reduction))
    }

    fn from_reduction(rule: &Rule, shape: &Shape, terms: Terms, reduction: Box<dyn Reduction>) -> Self {
        let (nullity, locks) = (reduction.nullity(), terms.locked.as_ref().map_or(0, Bits::weight));
        let dimensions = Dimensions { rank: rule.press_count(shape) - locks - nullity, nullity };
        Self { rule: rule.clone(), shape: shape.clone(), terms, reduction, dimensions }
    }

    /// Whether it is the system of this puzzle too.
    #[inline]
    pub fn serves(&self, puzzle: &Puzzle) -> bool {
        self.shape == *puzzle.shape() && self.rule == *puzzle.rule() && self.terms == *puzzle.terms()
    }

    pub fn terms(&self) -> &Terms {
        &self.terms
    }

    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    pub fn dimensions(&self) -> Dimensions {
        self.dimensions
    }

    /// Solves for the cells that must change.
    pub fn attempt(&self, change: &Bits) -> Attempt {
        self.reduction.attempt(change)
    }

    /// The cells behind one bit of a syndrome.
    pub fn certificate(&self, condition: usize) -> Bits {
        self.reduction.certificate(condition)
    }

    /// Part of a fixed basis of the null space.
    pub fn null_basis(&self, range: Range<usize>) -> Vec<Bits> {
        // A vector that grows as it is chased may take twice its length.
        memory::expect::<u8>(range.len() * self.rule().press_slots(self.shape()) / 4);
        self.reduction.null_basis(range)
    }

    /// The rows or the columns that pair up into vectors of the null space, if the rule has such.
    pub fn free_lines(&self) -> Option<FreeLines> {
        self.reduction.free_lines()
    }

    /// How many vectors of the basis may be held in memory at once.
    pub fn affordable_nullity(&self) -> usize {
        let most = limits::QUIET_BITS / self.rule.press_slots(&self.shape);
        self.dimensions.nullity.min(most)
    }

    /// Refuses a basis that is too large to hold whole.
    pub fn check_null_basis(&self) -> Result<()> {
        let (nullity, slots) = (self.dimensions.nullity, self.rule.press_slots(&self.shape));
        if nullity > self.affordable_nullity() {
            let limit = limits::QUIET_BITS;
            return Err(Error::limit(format!(
                "{nullity} quiet patterns of {slots} presses are over the limit of {limit} in all"
            )));
        }
        Ok(())
    }

    /// The whole basis, each vector laid out as a board of presses.
    pub fn quiet_patterns(&self) -> Result<Vec<Board>> {
        self.check_null_basis()?;
        let layout = self.rule.press_shape(&self.shape);
        let basis = self.null_basis(0..self.dimensions.nullity);
        Ok(basis.into_iter().map(|pattern| Board::new(layout.clone(), pattern)).collect())
    }
}

impl std::fmt::Debug for System {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("System").field("dimensions", &self.dimensions).finish_non_exhaustive()
    }
}
