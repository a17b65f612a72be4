//! What may be added to a puzzle: locked presses, cells that do not matter, costs, and a goal to come close to.

use std::sync::Arc;

use super::{Board, Puzzle, Shape, Size};
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::limits;

/// A set with nothing in it is `None`, so that it changes neither equality nor speed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Terms {
    pub locked: Option<Bits>,
    pub free: Option<Bits>,
    /// For each press, holes counted.
    pub costs: Option<Vec<u32>>,
    pub is_closest: bool,
}

pub(super) static NO_TERMS: Terms = Terms { locked: None, free: None, costs: None, is_closest: false };

impl Terms {
    /// Whether the matrix loses any columns or rows.
    pub fn restrict(&self) -> bool {
        self.locked.is_some() || self.free.is_some()
    }

    pub fn is_locked(&self, press: usize) -> bool {
        self.locked.as_ref().is_some_and(|locked| locked.get(press))
    }

    pub fn is_free(&self, cell: usize) -> bool {
        self.free.as_ref().is_some_and(|free| free.get(cell))
    }

    #[inline]
    pub fn clear_locked(&self, presses: &mut Bits) {
        self.locked.iter().for_each(|locked| presses.remove(locked));
    }

    #[inline]
    pub fn clear_free(&self, cells: &mut Bits) {
        self.free.iter().for_each(|free| cells.remove(free));
    }

    /// The total, if there are costs.
    #[inline]
    pub fn cost_of(&self, presses: &Bits) -> Option<usize> {
        self.costs.as_ref().map(|costs| presses.ones().map(|press| costs[press] as usize).sum())
    }

    /// The first that is set, for a message.
    pub fn first(&self) -> Option<&'static str> {
        let names = [
            (self.is_closest, "a closest end"),
            (self.costs.is_some(), "costs"),
            (self.locked.is_some(), "locked presses"),
            (self.free.is_some(), "cells that may end either way"),
        ];
        names.into_iter().find_map(|(is_set, name)| is_set.then_some(name))
    }
}

impl Puzzle {
    /// How the presses are laid out: like the board, or as one row of a wiring's buttons.
    pub fn press_layout(&self) -> Size {
        self.rule.press_layout(self.shape())
    }

    /// The same puzzle, in which the presses that are on in `locked` cannot be made.
    ///
    /// ```
    /// use crossflip::{Puzzle, Rule};
    ///
    /// let puzzle = Puzzle::new("+++".parse()?, Rule::row_column())?.with_locked(&"110".parse()?)?;
    /// assert_eq!(crossflip::solve(&puzzle)?.solution().unwrap().to_board(), "001".parse()?);
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] unless it has the size of [`Puzzle::press_layout`].
    pub fn with_locked(self, locked: &Board) -> Result<Self> {
        let locked = marked(locked, "locks", self.press_layout(), self.rule.presses(self.shape()))?;
        Ok(self.with_terms(|terms| terms.locked = locked))
    }

    /// The same puzzle, in which the cells that are on in `free` may end either way.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless it has the board's size.
    pub fn with_free(self, free: &Board) -> Result<Self> {
        let free = marked(free, "free cells", self.board.size(), self.shape().cells())?;
        Ok(self.with_terms(|terms| terms.free = free))
    }

    /// The same puzzle with a cost for each press, row by row of [`Puzzle::press_layout`] and holes counted.
    /// Its answer is the cheapest.
    ///
    /// ```
    /// use crossflip::{Puzzle, Rule};
    ///
    /// let puzzle = Puzzle::new("+++".parse()?, Rule::row_column())?.with_costs([7, 2, 5])?;
    /// assert_eq!(crossflip::solve(&puzzle)?.solution().unwrap().cost(), Some(2));
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are too many or too few; [`Error::Limit`] if they add up to 2^31 or more.
    pub fn with_costs(self, costs: impl IntoIterator<Item = u64>) -> Result<Self> {
        let presses = self.rule.presses(self.shape());
        let mut costs: Vec<u64> = costs.into_iter().take(presses.len() + 1).collect();
        if costs.len() != presses.len() {
            let layout = self.press_layout();
            let problem = format!("the presses are laid out {layout}, so they need {} costs", layout.area());
            return Err(Error::invalid(problem));
        }
        costs.iter_mut().zip(presses.iter()).for_each(|(cost, exists)| *cost *= u64::from(exists));
        if costs.iter().fold(0, |total: u64, &cost| total.saturating_add(cost)) > limits::TOTAL_COST {
            let limit = limits::TOTAL_COST;
            return Err(Error::limit(format!(
                "the costs add up to more than the limit of {limit}; scale them down"
            )));
        }
        Ok(self.with_terms(|terms| terms.costs = Some(costs.into_iter().map(|cost| cost as u32).collect())))
    }

    /// Sets whether to settle for an end that leaves the fewest cells short of the goal, so that there is
    /// always a solution. Its presses are the fewest, or the cheapest, that reach that end.
    ///
    /// ```
    /// use crossflip::{Puzzle, Rule};
    ///
    /// let outcome = crossflip::solve(&Puzzle::new("++-".parse()?, Rule::row_column())?.with_closest(true))?;
    /// let solution = outcome.solution().unwrap();
    /// assert_eq!((solution.count(), solution.left().count()), (1, 1));
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    #[must_use]
    pub fn with_closest(self, is_closest: bool) -> Self {
        self.with_terms(|terms| terms.is_closest = is_closest)
    }

    /// The [locked](Puzzle::with_locked) presses, if there are any.
    pub fn locked(&self) -> Option<Board> {
        self.terms().locked.clone().map(|locked| Board::new(Shape::new(self.press_layout(), None), locked))
    }

    /// The [free](Puzzle::with_free) cells, if there are any.
    pub fn free(&self) -> Option<Board> {
        self.terms().free.clone().map(|free| Board::new(Shape::new(self.board.size(), None), free))
    }

    /// The [costs](Puzzle::with_costs), if it has them.
    pub fn costs(&self) -> Option<Vec<u64>> {
        self.terms().costs.as_ref().map(|costs| costs.iter().copied().map(u64::from).collect())
    }

    /// Whether it settles for a [closest](Puzzle::with_closest) end.
    pub fn is_closest(&self) -> bool {
        self.terms().is_closest
    }

    fn with_terms(self, change: impl FnOnce(&mut Terms)) -> Self {
        let mut terms = self.terms().clone();
        change(&mut terms);
        Self { terms: (terms != NO_TERMS).then(|| Arc::new(terms)), ..self }
    }

    #[inline]
    pub(crate) fn terms(&self) -> &Terms {
        self.terms.as_deref().unwrap_or(&NO_TERMS)
    }

    /// Refuses a puzzle that has any terms. `unable` begins the sentence.
    pub(crate) fn check_plain(&self, unable: &str) -> Result<()> {
        self.terms().first().map_or(Ok(()), |name| Err(Error::invalid(format!("{unable} {name}"))))
    }

    /// Every press that can be made.
    pub(crate) fn allowed(&self) -> Bits {
        let mut presses = self.rule.presses(self.shape());
        self.terms().clear_locked(&mut presses);
        presses
    }

    /// Every cell whose end matters.
    pub(crate) fn checked_cells(&self) -> Bits {
        let mut cells = self.shape().cells();
        self.terms().clear_free(&mut cells);
        cells
    }
}

/// Those of `existing` that are on in a board.
fn marked(board: &Board, what: &str, size: Size, mut existing: Bits) -> Result<Option<Bits>> {
    if board.size() != size {
        let found = board.size();
        return Err(Error::invalid(format!("the {what} are laid out {found}, but should be {size}")));
    }
    existing &= board.on();
    Ok((!existing.is_zero()).then_some(existing))
}
