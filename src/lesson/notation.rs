//! How a lesson names and draws the parts of its puzzle.
//!
//! An unknown is x with its press's row and column, and an equation is E with its place in the matrix. So
//! neither can be taken for the other, or for a cell.

use std::rc::Rc;

use super::document::{Drawing, Figure, Prose, Tile};
use super::subject::Subject;
use crate::gf2::Bits;
use crate::layout::{Layout, Outline, shortened};
use crate::limits;
use crate::puzzle::{Puzzle, Wiring};
use crate::text::words::listed;

/// The longest names that fit above a column of a matrix.
const SUBSCRIPT_LETTERS: usize = 2;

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
    let (rule, size) = (puzzle.rule(), puzzle.shape().size);
    let is_small =
        Outline::of(rule) == Outline::Circle || size.rows().max(size.columns()) <= limits::DRAWN_SIDE;
    is_small && rule.separate_buttons().map_or(0, Wiring::len) <= limits::DRAWN_BUTTONS
}

/// Whether a name is safe as it stands in every format, and short.
fn is_symbol(name: &str) -> bool {
    (1..=SUBSCRIPT_LETTERS).contains(&name.len()) && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

impl Subject<'_> {
    /// The buttons' names, printable and of a length that fits a sentence.
    pub fn names(&self) -> Vec<String> {
        let all = |wiring: &Wiring| (0..wiring.len()).map(|button| shortened(&wiring.name(button))).collect();
        self.buttons().map(all).unwrap_or_default()
    }

    /// The vertices, if their names can be the subscripts of their unknowns.
    pub fn symbolic_vertices(&self) -> Option<&Wiring> {
        let are_symbols =
            |vertices: &Wiring| (0..vertices.len()).all(|vertex| is_symbol(&vertices.name(vertex)));
        self.rule().vertices().filter(|vertices| *self.are_symbolic.get_or_init(|| are_symbols(vertices)))
    }

    /// A vertex's name, or else a row and a column.
    pub fn cell_name(&self, cell: usize) -> Prose {
        match self.rule().vertices() {
            Some(_) => self.press_name(cell),
            None => self.size().name(cell),
        }
    }

    /// Its cell's name, or its button's.
    pub fn press_name(&self, press: usize) -> Prose {
        match self.buttons().map(|wiring| wiring.name(press)) {
            None => self.size().name(press),
            Some(name) if is_symbol(&name) || name == (press + 1).to_string() => name,
            Some(_) => format!("@{press}@"),
        }
    }

    /// The parts of the subscript of a press's unknown. One will do for a single row.
    fn coordinates(&self, press: usize) -> Vec<String> {
        if let Some(vertices) = self.symbolic_vertices() {
            return vec![vertices.name(press)];
        }
        let layout = self.rule().press_layout(self.puzzle.shape());
        let cell = layout.cell(press);
        let row = (layout.rows() > 1).then_some(cell.row);
        row.into_iter().chain([cell.column]).map(|index| (index + 1).to_string()).collect()
    }

    /// As a [`Tableau`](super::document::Tableau) has them.
    pub fn column_labels(&self, presses: impl IntoIterator<Item = usize>) -> Vec<Vec<String>> {
        let all: Vec<Vec<String>> = presses.into_iter().map(|press| self.coordinates(press)).collect();
        (0..all.first().map_or(0, Vec::len))
            .map(|line| all.iter().map(|parts| parts[line].clone()).collect())
            .collect()
    }

    pub fn subscript(&self, press: usize) -> String {
        self.coordinates(press).join(if self.size().rows().max(self.size().columns()) > 9 { "," } else { "" })
    }

    pub fn unknown(&self, press: usize) -> Prose {
        format!("$x$_{{{}}}", self.subscript(press))
    }

    pub fn list_unknowns(&self, presses: &[usize]) -> Prose {
        listed(presses.iter().map(|&press| self.unknown(press)), presses.len())
    }

    /// Every one of them, however many.
    pub fn list_cells(&self, cells: &Bits) -> Prose {
        let names: Vec<Prose> = cells.ones().map(|cell| self.cell_name(cell)).collect();
        if names.is_empty() { "nothing".into() } else { all_listed(&names) }
    }

    pub fn list_presses(&self, presses: &Bits) -> Prose {
        listed(presses.ones().map(|press| self.press_name(press)), presses.weight())
    }

    /// Prose is written of cells. Users' names are never part of it, so none is changed.
    pub fn reworded(&self, prose: &str) -> Prose {
        match self.rule().vertices() {
            Some(_) => prose.replace("cells", "vertices").replace("cell", "vertex"),
            None => prose.into(),
        }
    }

    pub fn cell_layout(&self) -> &Rc<Layout> {
        self.layouts[0].get_or_init(|| Layout::of(self.rule(), self.puzzle.shape()).into())
    }

    pub fn press_layout(&self) -> &Rc<Layout> {
        match self.rule().buttons_apart() {
            Some(_) => {
                self.layouts[1].get_or_init(|| Layout::of_presses(self.rule(), self.puzzle.shape()).into())
            }
            None => self.cell_layout(),
        }
    }

    /// A board with these cells on.
    pub fn draw_cells(&self, caption: impl Into<Prose>, on: &Bits) -> Figure {
        self.draw(caption, |cell| Tile::light(on.get(cell)))
    }

    /// The start or the target, with the puzzle's free cells and any locks that lie on it.
    pub fn draw_given(&self, caption: &str, on: &Bits) -> Figure {
        let (terms, are_apart) = (self.puzzle.terms(), self.rule().buttons_apart().is_some());
        self.draw(caption, |cell| Tile {
            is_free: terms.is_free(cell),
            is_locked: !are_apart && terms.is_locked(cell),
            ..Tile::light(on.get(cell))
        })
    }

    /// A board with these cells on, and a certificate marked.
    pub fn draw_certificate(&self, caption: impl Into<Prose>, on: &Bits, certificate: &Bits) -> Figure {
        self.draw(caption, |cell| Tile { is_marked: certificate.get(cell), ..Tile::light(on.get(cell)) })
    }

    /// A set of presses: a board, or a wiring's buttons.
    pub fn draw_presses(&self, caption: impl Into<Prose>, presses: &Bits) -> Figure {
        let tile = |press| Tile {
            is_pressed: presses.get(press),
            is_locked: self.puzzle.terms().is_locked(press),
            ..Tile::default()
        };
        Figure::Board(Drawing::new(caption, self.press_layout(), tile))
    }

    pub fn draw(&self, caption: impl Into<Prose>, tile: impl Fn(usize) -> Tile) -> Figure {
        Figure::Board(Drawing::new(caption, self.cell_layout(), tile))
    }

    /// Whether boards and sets of presses are small enough to draw.
    pub fn is_drawn(&self) -> bool {
        self.trace.is_some() || fits_a_page(self.puzzle)
    }
}
