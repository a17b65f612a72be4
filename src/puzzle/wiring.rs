//! Buttons wired to any cells at all.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::graph::Places;
use super::order::Doubt;
use super::{Shape, Size};
use crate::error::{Error, Result};
use crate::limits;
use crate::text::words::{counted, quoted};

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
    /// Every button's cells in turn, each button's in increasing order, and where each button's end.
    wires: Vec<u32>,
    ends: Vec<u32>,
    names: Vec<Option<Arc<str>>>,
    /// The index of each button that was given a name, by that name without its outer spaces.
    named: FxHashMap<Arc<str>, usize>,
    /// Whether button i sits on cell i, as in Flip, so that a press is reported as a cell.
    pub(crate) on_cells: bool,
    /// Whether button i and cell i are one vertex, which has the button's name.
    pub(crate) is_graph: bool,
    /// The number of lights, if it is a matrix and so has its own.
    pub(crate) lights: Option<usize>,
    pub(super) doubt: Doubt,
    pub(crate) places: Places,
}

impl Wiring {
    /// A wiring with no buttons yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a button. Its cells are numbered from 0, row by row, holes counted.
    ///
    /// # Errors
    /// [`Error::Invalid`] for a repeated cell, or a [name](Wiring::name) that an earlier button has;
    /// [`Error::Limit`] past 2^20 buttons, 2^26 connections in all, or the largest board.
    pub fn add_button(&mut self, name: Option<&str>, cells: impl IntoIterator<Item = usize>) -> Result<()> {
        let mut cells: SmallVec<[usize; 16]> = cells.into_iter().take(limits::WIRES + 1).collect();
        cells.sort_unstable();
        if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
            let problem =
                format!("cell {} is listed twice for one button; list it once", pair[0].saturating_add(1));
            return Err(Error::invalid_cell(pair[0], problem));
        }
        if self.len() == limits::BUTTONS
            || self.wires.len() + cells.len() > limits::WIRES
            || cells.last().is_some_and(|&last| last >= limits::CELLS)
        {
            let (buttons, wires, cells) = (limits::BUTTONS, limits::WIRES, limits::CELLS);
            let limit = format!("{buttons} buttons, {wires} connections and {cells} cells");
            return Err(Error::limit(format!("the wiring is over the limit of {limit}")));
        }
        // Among buttons that have only numbers, none can clash.
        let number = || (!self.named.is_empty()).then(|| (self.len() + 1).to_string().into());
        if let Some(called) = name.map(Cow::from).or_else(number).filter(|called| self.find(called).is_some())
        {
            let called = quoted(&called);
            return Err(Error::invalid(format!("the name {called} is taken; give each its own")));
        }
        let name = name.map(Arc::<str>::from);
        let key = |name: &Arc<str>| if name.trim() == &**name { name.clone() } else { name.trim().into() };
        self.named.extend(name.iter().map(|name| (key(name), self.ends.len())));
        self.names.push(name);
        self.wires.extend(cells.into_iter().map(|cell| cell as u32));
        self.ends.push(self.wires.len() as u32);
        self.is_graph = false;
        Ok(())
    }

    /// The number of buttons. They are indexed from 0, in the order that they were added.
    ///
    /// ```
    /// let mut wiring = crossflip::Wiring::new();
    /// wiring.add_button(Some("hall"), [1, 0])?;
    /// wiring.add_button(None, [2])?;
    /// let names: Vec<String> = (0..wiring.len()).map(|button| wiring.name(button)).collect();
    /// assert_eq!(names, ["hall", "2"]);
    /// assert_eq!(wiring.find("hall"), Some(0));
    /// assert!(wiring.cells(0).eq([0, 1]));
    /// assert!(wiring.add_button(Some("hall"), [2]).is_err());
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are no buttons yet.
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The cells that a button toggles, in increasing order.
    ///
    /// # Panics
    /// If there is no such button.
    #[inline]
    pub fn cells(&self, button: usize) -> impl ExactSizeIterator<Item = usize> {
        let start = button.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.wires[start as usize..self.ends[button] as usize].iter().map(|&cell| cell as usize)
    }

    /// What answers call a button: the name that it was given, or else its number from 1.
    ///
    /// # Panics
    /// If there is no such button.
    pub fn name(&self, button: usize) -> String {
        self.given_name(button).map_or_else(|| (button + 1).to_string(), String::from)
    }

    /// The index of the button with this [name](Wiring::name). Spaces around a name do not count.
    pub fn find(&self, name: &str) -> Option<usize> {
        let name = name.trim();
        let numbered = || {
            let button = name.parse::<usize>().ok()?.checked_sub(1).filter(|&button| button < self.len())?;
            (self.name(button) == name).then_some(button)
        };
        self.named.get(name).copied().or_else(numbered)
    }

    /// The one row that has a graph's vertices or a matrix's rows, or that ends at the last cell that a button toggles.
    ///
    /// # Errors
    /// [`Error::Limit`] if a row cannot be so long.
    pub fn own_size(&self) -> Result<Size> {
        let wired = self.wires.iter().max().map_or(1, |&last| last as usize + 1);
        Size::new(1, if self.is_graph { self.len() } else { self.lights.unwrap_or(wired) })
    }

    pub(crate) fn given_name(&self, button: usize) -> Option<&str> {
        self.names[button].as_deref()
    }

    pub(crate) fn given_names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().filter_map(Option::as_deref)
    }

    pub(super) fn check_fits(&self, shape: &Shape) -> Result<()> {
        if self.ends.is_empty() {
            return Err(Error::invalid("the wiring has no buttons"));
        } else if self.on_cells && (self.len() != shape.size.area() || shape.has_holes()) {
            let cells = counted(self.len(), "cell");
            let problem = format!("the rule of this Flip ID needs a board of {cells} with no holes");
            return Err(Error::invalid(problem));
        }
        let size = shape.size;
        let is_a_line = size.rows().min(size.columns()) == 1 && !shape.has_holes();
        let lights = if self.is_graph { Some(self.len()) } else { self.lights };
        if let Some(lights) = lights.filter(|&lights| !is_a_line || lights != size.area()) {
            let needs = match self.is_graph {
                true => format!("a graph of {} needs one row", counted(lights, "vertex")),
                false => format!("a matrix of {} needs one row or column", counted(lights, "row")),
            };
            let problem = format!("{needs} of as many lights, with no holes, but the board is {size}");
            return Err(Error::invalid(problem));
        }
        for button in 0..self.len() {
            for cell in self.cells(button) {
                if let Some(problem) = Self::misfit(cell, shape) {
                    let button = quoted(&self.name(button));
                    return Err(Error::invalid_cell(cell, format!("button {button}: {problem}")));
                }
            }
        }
        Ok(())
    }

    /// Why no button can be wired to this cell, if that is so.
    #[inline]
    pub(crate) fn misfit(cell: usize, shape: &Shape) -> Option<String> {
        let (size, number) = (shape.size, cell + 1);
        if cell >= size.area() {
            Some(format!("there is no cell {number}: the {size} board has cells 1 to {}", size.area()))
        } else if shape.is_hole(cell) {
            Some(format!("cell {number} is the hole at {}, which has no light", size.name(cell)))
        } else {
            None
        }
    }
}
