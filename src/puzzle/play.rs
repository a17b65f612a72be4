//! Playing a puzzle, a press at a time.

use super::{Board, Cell, Puzzle};
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::text::words::quoted;

impl Puzzle {
    /// Everything that can be pressed, in row-major order. That is the board's cells, or the buttons
    /// of a [`Wiring`](super::Wiring) as one row, so that a press's column is the button's index.
    pub fn presses(&self) -> impl Iterator<Item = Cell> + use<> {
        let (layout, allowed) = (self.press_layout(), self.allowed());
        (0..layout.area()).filter(move |&press| allowed.get(press)).map(move |press| layout.cell(press))
    }

    /// The cells that a press would toggle, as a board on which they are on.
    ///
    /// ```
    /// use crossflip::{Cell, Puzzle, Rule};
    ///
    /// let puzzle = Puzzle::new("---/-_-".parse()?, Rule::lights_out())?;
    /// assert_eq!(puzzle.toggled_by(Cell { row: 0, column: 0 })?.to_string(), "++-\n+_-\n");
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] unless it is one of [`Puzzle::presses`].
    pub fn toggled_by(&self, press: Cell) -> Result<Board> {
        let (shape, layout) = (self.shape(), self.rule.press_shape(self.shape()));
        let index = layout.index(press).filter(|&index| !self.terms().is_locked(index)).ok_or_else(|| {
            let Cell { row, column } = press;
            let reason = match layout.size.index(press) {
                Some(index) if self.terms().is_locked(index) => "it is locked".into(),
                Some(_) => "it is a hole".into(),
                None => format!("the presses form a {} grid", layout.size),
            };
            Error::invalid(format!(
                "there is nothing to press at row {row}, column {column}, counted from 0: {reason}"
            ))
        })?;
        Ok(Board::new(shape.clone(), self.rule.toggled(shape, index)))
    }

    /// Makes a press, in time linear in the board. Making it again undoes it.
    ///
    /// ```
    /// use crossflip::{Cell, Puzzle, Rule};
    ///
    /// let mut puzzle = Puzzle::new("-+-/+++/-+-".parse()?, Rule::lights_out())?;
    /// assert!(!puzzle.is_solved());
    /// puzzle.press(Cell { row: 1, column: 1 })?;
    /// assert!(puzzle.is_solved());
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Puzzle::toggled_by`]. The board is then unchanged.
    pub fn press(&mut self, press: Cell) -> Result<()> {
        let toggled = self.toggled_by(press)?;
        self.board.toggle(toggled.on());
        Ok(())
    }

    /// Presses the button of a wiring that has this [name](super::Wiring::name).
    ///
    /// ```
    /// use crossflip::{Puzzle, Rule, Wiring};
    ///
    /// let mut wiring = Wiring::new();
    /// wiring.add_button(Some("hall"), [0, 1])?;
    /// let mut puzzle = Puzzle::new("+-+".parse()?, Rule::wiring(wiring))?;
    /// puzzle.press_button("hall")?;
    /// assert_eq!(puzzle.board().to_string(), "-++\n");
    /// assert!(puzzle.press_button("attic").is_err());
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such button.
    pub fn press_button(&mut self, name: &str) -> Result<()> {
        let button = self.rule.as_wiring().and_then(|wiring| wiring.find(name));
        let button = button.ok_or_else(|| Error::invalid(format!("no button is called {}", quoted(name))))?;
        self.press(self.press_layout().cell(button))
    }

    /// Whether the board is at its target.
    pub fn is_solved(&self) -> bool {
        self.changes().iter().any(|change| change.is_zero())
    }

    /// Makes a set of presses at once.
    pub(crate) fn press_all(&mut self, presses: &Bits) {
        let toggled = self.rule.effect(self.shape(), presses);
        self.board.toggle(&toggled);
    }
}
