//! All the boards of one rule and shape that can reach a target, each named by presses that solve it.

use std::ops::ControlFlow;

use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::puzzle::{Board, Puzzle, Rule, Shape, Target};
use crate::reduce::System;
use crate::solve::{Outcome, Pipeline, Solution};

/// Says whether to go on.
pub(super) type Proceed<'a> = &'a mut (dyn FnMut() -> bool + Send);

#[derive(Debug)]
pub(super) struct Family {
    pub pipeline: Pipeline,
    /// The puzzle that is solved already.
    solved: Puzzle,
}

/// The puzzle whose board is at its first goal.
pub(super) fn solved(rule: &Rule, shape: &Shape, target: &Target) -> Result<Puzzle> {
    let blank = Board::new(shape.clone(), Bits::zeros(shape.size.area()));
    let blank = Puzzle::new(blank, rule.clone())?.with_target(target.clone())?;
    let goal = blank.changes().swap_remove(0).into_owned();
    Ok(blank.with_board(Board::new(shape.clone(), goal)))
}

impl Family {
    pub fn new(rule: &Rule, shape: &Shape, target: &Target) -> Result<Self> {
        let solved = solved(rule, shape, target)?;
        Ok(Self { pipeline: Pipeline::new(System::new(rule, shape)?), solved })
    }

    pub fn system(&self) -> &System {
        self.pipeline.system()
    }

    pub fn has_two_goals(&self) -> bool {
        *self.solved.target() == Target::Either
    }

    /// Presses that lead from one goal to the other, if there are such. They act as one more quiet pattern.
    pub fn between_goals(&self) -> Option<Bits> {
        let attempt = self.has_two_goals().then(|| self.system().attempt(&self.solved.shape().cells()))?;
        attempt.syndrome.is_zero().then_some(attempt.presses)
    }

    /// There are 2 to this power of them.
    pub fn log2_boards(&self) -> usize {
        self.system().dimensions().rank + usize::from(self.has_two_goals() && self.between_goals().is_none())
    }

    pub fn contains(&self, board: &Board) -> bool {
        let puzzle = self.puzzle(board.clone());
        puzzle.changes().iter().any(|change| self.system().attempt(change).syndrome.is_zero())
    }

    /// The board that these presses solve.
    pub fn board(&self, presses: &Bits) -> Board {
        let mut on = self.solved.rule().effect(self.solved.shape(), presses);
        on ^= self.solved.board().on();
        Board::new(self.solved.shape().clone(), on)
    }

    pub fn puzzle(&self, board: Board) -> Puzzle {
        self.solved.with_board(board)
    }

    /// A shortest solution of that board, unless stopped before its proof.
    pub fn shortest(&mut self, presses: &Bits, proceed: Proceed) -> Result<Option<Solution>> {
        let mut watch = |_: &_| if proceed() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        match self.pipeline.solve(&self.puzzle(self.board(presses)), None, &mut watch)? {
            Outcome::Solved(solution) => Ok(solution.is_optimal().then_some(solution)),
            Outcome::Unsolvable(_) => Err(Error::Unverified("a board that presses made has no solution")),
        }
    }
}
