//! Buttons wired to any cells at all.

use super::Shape;
use crate::error::{Error, Result};
use crate::limits;
use crate::words::{counted, quoted};

/// A list of buttons and the cells that each toggles. There may be more or fewer buttons than cells.
///
/// ```
/// use crossflip::{Puzzle, Rule, Wiring};
///
/// let mut wiring = Wiring::new();
/// wiring.add_button(Some("left"), [0, 1])?;
/// wiring.add_button(Some("right"), [1, 2])?;
/// let puzzle = Puzzle::new("+-+".parse()?, Rule::wiring(wiring))?;
/// assert_eq!(crossflip::solve(&puzzle)?.count(), Some(2));
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wiring {
    buttons: Vec<Button>,
    wires: usize,
    /// Whether button i sits on cell i, as in Flip, so that a press is reported as a cell.
    pub(crate) on_cells: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Button {
    name: Option<Box<str>>,
    /// In increasing order.
    cells: Box<[u32]>,
}

impl Wiring {
    /// A wiring with no buttons yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a button. Its cells are numbered from 0, row by row, holes counted.
    ///
    /// # Errors
    /// [`Error::Invalid`] for a repeated cell; [`Error::Limit`] past 2^20 buttons, 2^26 connections
    /// in all, or the largest board.
    pub fn add_button(&mut self, name: Option<&str>, cells: impl IntoIterator<Item = usize>) -> Result<()> {
        let mut cells: Vec<usize> = cells.into_iter().take(limits::WIRES + 1).collect();
        cells.sort_unstable();
        if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
            let cell = pair[0].saturating_add(1);
            return Err(Error::Invalid(format!("cell {cell} is listed twice for one button; list it once")));
        }
        if self.buttons.len() == limits::BUTTONS
            || self.wires + cells.len() > limits::WIRES
            || cells.last().is_some_and(|&last| last >= limits::CELLS)
        {
            let (buttons, wires, cells) = (limits::BUTTONS, limits::WIRES, limits::CELLS);
            let limit = format!("{buttons} buttons, {wires} connections and {cells} cells");
            return Err(Error::Limit(format!("the wiring is over the limit of {limit}")));
        }
        self.wires += cells.len();
        let cells = cells.into_iter().map(|cell| cell as u32).collect();
        self.buttons.push(Button { name: name.map(Box::from), cells });
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.buttons.len()
    }

    pub(crate) fn cells(&self, button: usize) -> impl ExactSizeIterator<Item = usize> {
        self.buttons[button].cells.iter().map(|&cell| cell as usize)
    }

    /// The button's name, or else its number from 1.
    pub(crate) fn label(&self, button: usize) -> String {
        self.buttons[button].name.as_ref().map_or_else(|| (button + 1).to_string(), ToString::to_string)
    }

    pub(super) fn check_fits(&self, shape: &Shape) -> Result<()> {
        if self.buttons.is_empty() {
            return Err(Error::Invalid("the wiring has no buttons".into()));
        } else if self.on_cells && (self.len() != shape.size.area() || shape.has_holes()) {
            let cells = counted(self.len(), "cell");
            return Err(Error::Invalid(format!(
                "the rule of this Flip ID needs a board of {cells} with no holes"
            )));
        }
        for button in 0..self.len() {
            if let Some(problem) = self.cells(button).find_map(|cell| Self::misfit(cell, shape)) {
                return Err(Error::Invalid(format!("button {}: {problem}", quoted(&self.label(button)))));
            }
        }
        Ok(())
    }

    /// Why no button can be wired to this cell, if that is so.
    pub(crate) fn misfit(cell: usize, shape: &Shape) -> Option<String> {
        let (size, number) = (shape.size, cell + 1);
        if cell >= size.area() {
            Some(format!("there is no cell {number}: the {size} board has cells 1 to {}", size.area()))
        } else {
            shape
                .is_hole(cell)
                .then(|| format!("cell {number} is the hole at {}, which has no light", size.name(cell)))
        }
    }
}
