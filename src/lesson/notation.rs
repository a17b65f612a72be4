//! How a lesson names and draws the parts of its puzzle.
//!
//! An unknown is x with its press's row and column, and an equation is E with its place in the matrix. So
//! neither can be taken for the other, or for a cell.

use super::document::{Drawing, Element, Figure, Prose, Tile};
use super::subject::Subject;
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Puzzle, Wiring};
use crate::words::listed;

pub const BUTTONS_IN_A_ROW: usize = 8;
const NAME_LENGTH: usize = 40;

/// As [`listed`], for a list that a reader needs the whole of.
pub fn all_listed(items: &[Prose]) -> Prose {
    match items {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

pub fn equation(row: usize) -> String {
    format!("E{}", row + 1)
}

/// Whether a puzzle's board and its presses fit on a page.
pub fn fits_a_page(puzzle: &Puzzle) -> bool {
    let size = puzzle.shape().size;
    let buttons = puzzle.rule().separate_buttons().map_or(0, |wiring| wiring.len());
    size.rows().max(size.columns()) <= limits::DRAWN_SIDE && buttons <= limits::DRAWN_BUTTONS
}

impl Subject<'_> {
    /// The buttons' names, printable and of a length that fits a sentence.
    pub fn names(&self) -> Vec<String> {
        let tidied = |name: String| {
            let printable =
                |symbol: char| if symbol.is_control() { char::REPLACEMENT_CHARACTER } else { symbol };
            let shown: String = name.chars().take(NAME_LENGTH).map(printable).collect();
            if name.chars().count() > NAME_LENGTH { shown + "..." } else { shown }
        };
        let all = |wiring: &Wiring| (0..wiring.len()).map(|button| tidied(wiring.name(button))).collect();
        self.buttons().map(all).unwrap_or_default()
    }

    /// Whether a press is a button that is called something other than its number.
    pub fn is_named(&self, press: usize) -> bool {
        self.buttons().is_some_and(|wiring| wiring.name(press) != (press + 1).to_string())
    }

    /// A cell with no text of the user's: its row and column, or a vertex's number.
    pub fn cell_label(&self, cell: usize) -> String {
        match self.puzzle.rule().vertices() {
            Some(_) => self.press_label(cell),
            None => self.puzzle.shape().size.name(cell),
        }
    }

    /// The label, and a vertex's name if it has one.
    pub fn cell_name(&self, cell: usize) -> Prose {
        if self.puzzle.rule().vertices().is_some() { self.press_name(cell) } else { self.cell_label(cell) }
    }

    /// A press with no text of the user's: its cell, or its button's number.
    pub fn press_label(&self, press: usize) -> String {
        if self.buttons().is_some() { (press + 1).to_string() } else { self.cell_label(press) }
    }

    /// The numbers in the subscript of a press's unknown. One will do for a single row.
    pub fn coordinates(&self, press: usize) -> Vec<usize> {
        let layout = self.puzzle.rule().press_layout(self.puzzle.shape());
        let cell = layout.cell(press);
        [cell.row + 1, cell.column + 1][usize::from(layout.rows() == 1)..].to_vec()
    }

    pub fn subscript(&self, press: usize) -> String {
        let size = self.puzzle.shape().size;
        let numbers: Vec<String> = self.coordinates(press).iter().map(usize::to_string).collect();
        numbers.join(if size.rows().max(size.columns()) > 9 { "," } else { "" })
    }

    pub fn unknown(&self, press: usize) -> Prose {
        format!("$x$_{}", self.subscript(press))
    }

    pub fn list_unknowns(&self, presses: &[usize]) -> Prose {
        listed(presses.iter().map(|&press| self.unknown(press)), presses.len())
    }

    /// The label, and the button's name if it has one.
    pub fn press_name(&self, press: usize) -> Prose {
        let label = self.press_label(press);
        if self.is_named(press) { format!("{label} (@{press}@)") } else { label }
    }

    /// Every one of them, however many.
    pub fn list_cells(&self, cells: &Bits) -> Prose {
        let names: Vec<Prose> = cells.ones().map(|cell| self.cell_name(cell)).collect();
        if names.is_empty() { "nothing".into() } else { all_listed(&names) }
    }

    pub fn list_presses(&self, presses: &Bits) -> Prose {
        listed(presses.ones().map(|press| self.press_name(press)), presses.weight())
    }

    /// A board with these cells on.
    pub fn draw_cells(&self, caption: impl Into<String>, on: &Bits) -> Figure {
        self.draw(caption, |cell| Tile::Light { on: on.get(cell), marked: false })
    }

    /// A board with these cells on, and a certificate marked.
    pub fn draw_certificate(&self, caption: impl Into<String>, on: &Bits, certificate: &Bits) -> Figure {
        self.draw(caption, |cell| Tile::Light { on: on.get(cell), marked: certificate.get(cell) })
    }

    /// A set of presses: a board, or a wiring's numbered buttons.
    pub fn draw_presses(&self, caption: impl Into<String>, presses: &Bits) -> Figure {
        if self.buttons().is_none() {
            return self.draw(caption, |cell| Tile::Press { pressed: presses.get(cell), number: None });
        }
        let button = |(index, pressed)| Tile::Press { pressed, number: Some(index + 1) };
        let tiles = presses.iter().enumerate().map(button).collect();
        Figure::Board(Drawing {
            caption: caption.into(),
            columns: presses.len().min(BUTTONS_IN_A_ROW),
            tiles,
        })
    }

    pub fn draw(&self, caption: impl Into<String>, tile: impl Fn(usize) -> Tile) -> Figure {
        let shape = self.puzzle.shape();
        let tiles =
            (0..shape.size.area()).map(|cell| if shape.is_hole(cell) { Tile::Hole } else { tile(cell) });
        Figure::Board(Drawing {
            caption: caption.into(),
            columns: shape.size.columns(),
            tiles: tiles.collect(),
        })
    }

    /// Whether boards and sets of presses are small enough to draw.
    pub fn is_drawn(&self) -> bool {
        self.trace.is_some() || fits_a_page(self.puzzle)
    }

    /// The figures side by side, unless they are too large.
    pub fn figures(&self, figures: Vec<Figure>) -> Option<Element> {
        self.is_drawn().then_some(Element::Figures(figures))
    }
}
