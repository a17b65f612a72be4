//! What a puzzle is: a board, a rule and a target.

mod board;
mod effect;
mod graph;
mod matrix;
mod order;
mod play;
mod polygon;
mod rule;
mod shape;
mod size;
mod terms;
mod wiring;

use std::borrow::Cow;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

pub use board::Board;
pub(crate) use graph::Places;
pub use graph::{Graph, GraphFormat};
pub use order::VertexOrder;
pub use polygon::Polygon;
pub use rule::Rule;
pub(crate) use rule::{Column, Kind, Offset, Stencil};
pub(crate) use shape::Shape;
pub use size::{Cell, Size};
pub(crate) use terms::Terms;
pub use wiring::Wiring;

use crate::error::{Error, Result};
use crate::gf2::Bits;

/// The state to reach.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// Every cell off.
    #[default]
    Off,
    /// Every cell on.
    On,
    /// The cheaper of all off and all on; all off on a tie.
    Either,
    /// This board.
    Board(Board),
}

/// A board, the rule that its presses follow, and the state to reach.
///
/// ```
/// use crossflip::{Puzzle, Rule, Target};
///
/// let puzzle = Puzzle::new("010/111/010".parse()?, Rule::lights_out())?.with_target(Target::Either)?;
/// assert_eq!(crossflip::solve(&puzzle)?.count(), Some(1));
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    rule: Rule,
    target: Target,
    terms: Option<Arc<Terms>>,
}

impl Puzzle {
    /// The puzzle of turning every cell off.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a wiring has no buttons, or reaches a hole or a cell that the board lacks.
    pub fn new(board: Board, rule: Rule) -> Result<Self> {
        rule.check_fits(board.shape())?;
        Ok(Self { board, rule, target: Target::Off, terms: None })
    }

    /// The same puzzle with another target.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a target board differs in size, or disagrees about a hole.
    pub fn with_target(self, target: Target) -> Result<Self> {
        if let Target::Board(goal) = &target {
            self.check_goal(goal)?;
        }
        Ok(Self { target, ..self })
    }

    /// A goal may show the board's holes as holes or as off.
    fn check_goal(&self, goal: &Board) -> Result<()> {
        let (shape, size) = (self.shape(), self.board.size());
        if goal.size() != size {
            return Err(Error::invalid(format!("the target is {}, but the board is {size}", goal.size())));
        }
        let conflict = |index: usize, problem: &str| {
            Err(Error::invalid_cell(index, format!("cell {} {problem}", size.name(index))))
        };
        if let Some(index) = shape.holes().find(|&index| goal.on().get(index)) {
            return conflict(index, "is on in the target, but a hole in the board");
        }
        match goal.shape().holes().find(|&index| !shape.is_hole(index)) {
            Some(index) => conflict(index, "is a hole in the target, but not in the board"),
            None => Ok(()),
        }
    }

    /// The position: the start, as changed by any presses since.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What each press toggles.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The state to reach.
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Whether a target asks for the same ends as its own, however it is written.
    pub fn aims_at(&self, target: &Target) -> bool {
        self.clone().with_target(target.clone()).is_ok_and(|other| other.changes() == self.changes())
    }

    /// The same rule, target and terms, from another start.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless it has the same size and holes.
    pub fn starting_from(&self, board: Board) -> Result<Self> {
        match board.shape() == self.shape() {
            true => Ok(self.with_board(board)),
            false => Err(Error::invalid("another start must have the puzzle's size and holes")),
        }
    }

    /// That, for a board that is known to fit.
    pub(crate) fn with_board(&self, board: Board) -> Self {
        debug_assert_eq!(board.shape(), self.shape());
        Self { board, rule: self.rule.clone(), target: self.target.clone(), terms: self.terms.clone() }
    }

    pub(crate) fn shape(&self) -> &Shape {
        self.board.shape()
    }

    /// A cell as sentences write it.
    pub(crate) fn cell_name(&self, index: usize) -> String {
        self.rule.vertices().map_or_else(|| self.board.size().name(index), |vertices| vertices.name(index))
    }

    /// For each goal, an end state that the target accepts, in order of preference, the cells that must change.
    pub(crate) fn changes(&self) -> SmallVec<[Cow<'_, Bits>; 2]> {
        let to_off = Cow::Borrowed(self.board.on());
        let to = |mut goal: Bits| {
            goal ^= self.board.on();
            Cow::Owned(goal)
        };
        let mut changes: SmallVec<[Cow<Bits>; 2]> = match &self.target {
            Target::Off => smallvec![to_off],
            Target::On => smallvec![to(self.shape().cells())],
            Target::Either => smallvec![to_off, to(self.shape().cells())],
            Target::Board(goal) => smallvec![to(goal.on().clone())],
        };
        if let Some(free) = &self.terms().free {
            changes.iter_mut().for_each(|change| change.to_mut().remove(free));
        }
        changes
    }
}
