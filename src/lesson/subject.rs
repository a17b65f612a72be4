//! The puzzle that a lesson is about, solved, with ways to name and draw its parts.

use std::borrow::Cow;
use std::time::Duration;

use super::document::{Drawing, Element, Figure, Prose, Tile, Widget};
use super::trace::Trace;
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Puzzle, Target, Wiring};
use crate::solve::{Outcome, Solver};
use crate::words::{counted, listed};

const SEARCH_TIME: Duration = Duration::from_secs(2);
/// A summary draws boards of up to this many cells a side.
const DRAWN_SIDE: usize = 25;
const BUTTONS_IN_A_ROW: usize = 8;
const NAME_LENGTH: usize = 40;

pub struct Subject<'a> {
    pub puzzle: &'a Puzzle,
    pub outcome: Outcome,
    /// For each acceptable end state, the cells that must change.
    pub changes: Vec<Bits>,
    /// `None` if the puzzle is too large to show, and gets a summary.
    pub trace: Option<Trace>,
}

impl<'a> Subject<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Result<Self> {
        let (cells, presses) = (puzzle.shape().size.area(), puzzle.rule().press_slots(puzzle.shape()));
        if cells.max(presses) > limits::SUMMARY_CELLS {
            let excess = if cells >= presses { counted(cells, "cell") } else { counted(presses, "press") };
            return Err(Error::Limit(format!(
                "this puzzle has {excess}, and a lesson shows every step for up to {} and a summary for up \
                 to {}; explain a smaller one, or use solve for the answer alone",
                limits::LESSON_CELLS,
                limits::SUMMARY_CELLS
            )));
        }
        Ok(Self {
            puzzle,
            outcome: Solver::new().time_limit(Some(SEARCH_TIME)).solve(puzzle)?,
            changes: puzzle.changes().into_iter().map(Cow::into_owned).collect(),
            trace: (cells.max(presses) <= limits::LESSON_CELLS).then(|| Trace::new(puzzle)),
        })
    }

    /// The wiring, if presses are its buttons and not cells.
    pub fn buttons(&self) -> Option<&Wiring> {
        self.puzzle.rule().separate_buttons()
    }

    pub fn press_count(&self) -> usize {
        self.puzzle.rule().presses(self.puzzle.shape()).weight()
    }

    /// For each change, the name of its right-hand side.
    pub fn sides(&self) -> &'static [&'static str] {
        &["b", "c"][..self.changes.len()]
    }

    /// For each change, the name of the state that it leads to.
    pub fn goals(&self) -> &'static [&'static str] {
        match self.puzzle.target() {
            Target::Off => &["all off"],
            Target::On => &["all on"],
            Target::Either => &["all off", "all on"],
            Target::Board(_) => &["the target"],
        }
    }

    /// The index of the change that the solver makes, or 0 if it can make none.
    pub fn chosen_goal(&self) -> usize {
        let ends_all_on = self.outcome.solution().is_some_and(|solution| solution.ends_all_on());
        usize::from(ends_all_on && self.changes.len() > 1)
    }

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

    pub fn cell_name(&self, cell: usize) -> String {
        self.puzzle.shape().size.name(cell)
    }

    /// A press as the matrix labels it: its cell, or its button's number.
    pub fn press_label(&self, press: usize) -> String {
        if self.buttons().is_some() { (press + 1).to_string() } else { self.cell_name(press) }
    }

    /// The label, and the button's name if it has one.
    pub fn press_name(&self, press: usize) -> Prose {
        let label = self.press_label(press);
        if self.is_named(press) { format!("{label} (@{press}@)") } else { label }
    }

    pub fn list_cells(&self, cells: &Bits) -> Prose {
        listed(cells.ones().map(|cell| self.cell_name(cell)), cells.weight())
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
        let size = self.puzzle.shape().size;
        let button_rows = self.buttons().map_or(0, |wiring| wiring.len().div_ceil(BUTTONS_IN_A_ROW));
        self.trace.is_some() || size.rows().max(size.columns()).max(button_rows) <= DRAWN_SIDE
    }

    /// The figures side by side, unless they are too large.
    pub fn figures(&self, figures: Vec<Figure>) -> Option<Element> {
        self.is_drawn().then_some(Element::Figures(figures))
    }

    /// Marks elements that depend on the start. A summary has no trace to replay, so no widgets.
    pub fn live(&self, widget: Widget, elements: Vec<Element>) -> Vec<Element> {
        if self.trace.is_some() { vec![Element::Live(widget, elements)] } else { elements }
    }
}
