//! The words of a lesson, a file for each section. Every term is introduced before it is used.

mod elimination;
mod equations;
mod parity;
mod quiet;
mod solutions;

pub use elimination::caption;

use super::document::{Document, Element, Key, Prose, Widget};
use super::subject::Subject;
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Kind, Rule, Target};
use crate::words::{counted, listed};

/// A paragraph, written as for `format!`.
macro_rules! paragraph {
    ($($arguments:tt)*) => { $crate::lesson::document::Element::Paragraph(format!($($arguments)*)) };
}
use paragraph;

pub fn tell(subject: &Subject) -> Document {
    let sections = [
        opening(subject),
        equations::section(subject),
        elimination::section(subject),
        quiet::section(subject),
        solutions::section(subject),
        parity::section(subject),
    ];
    let size = subject.puzzle.board().size();
    Document {
        title: format!("{}, {}×{}", rule_name(subject.puzzle.rule()), size.rows(), size.columns()),
        elements: sections.into_iter().flatten().collect(),
        names: subject.names(),
    }
}

fn opening(subject: &Subject) -> Vec<Element> {
    let puzzle = subject.puzzle;
    let aim = match puzzle.target() {
        Target::Off => "turn every cell off",
        Target::On => "turn every cell on",
        Target::Either => "turn every cell off or every cell on",
        Target::Board(_) => "reach the target board",
    };
    let holes = if puzzle.shape().has_holes() { " A gap is a *hole*, where there is no cell." } else { "" };
    let mut elements = vec![paragraph!(
        "Each *cell* is on or off, and to *toggle* it is to switch it over. {} The aim is to {aim} in as few \
         presses as possible. Cell (2, 1) means row 2, column 1.{holes}",
        rule_sentence(puzzle.rule())
    )];
    if subject.trace.is_none() {
        elements.push(paragraph!(
            "This lesson is a summary. Every step is shown for puzzles of up to {0} cells, holes counted, and \
             {0} presses.",
            limits::LESSON_CELLS
        ));
    }
    let mut boards = vec![subject.draw_cells("start", puzzle.board().on())];
    for (change, goal) in subject.changes.iter().zip(subject.goals()) {
        boards.push(subject.draw_cells(*goal, &sum(change, puzzle.board().on())));
    }
    if let Some(figures) = subject.figures(boards) {
        elements.extend(subject.live(Widget::Game, vec![figures]));
        elements.push(Element::Key(Key::Boards));
    }
    elements
}

fn rule_name(rule: &Rule) -> &'static str {
    match rule.kind() {
        Kind::RowColumn => "The row-column puzzle",
        Kind::Stencil(stencil) if stencil.is_lights_out() => "Lights Out",
        Kind::Stencil(_) => "A stencil puzzle",
        Kind::Wiring(wiring) if wiring.on_cells => "Flip",
        Kind::Wiring(wiring) if wiring.is_graph => "Lights Out on a graph",
        Kind::Wiring(_) => "A wiring puzzle",
    }
}

fn rule_sentence(rule: &Rule) -> Prose {
    match rule.kind() {
        Kind::RowColumn => {
            "A *press* on a cell toggles its whole row and column, the cell itself once.".into()
        }
        Kind::Stencil(stencil) => {
            let reach = match stencil.is_lights_out() {
                true => "that cell and its neighbours above, below, left and right".into(),
                false => {
                    let places = stencil.offsets.iter().map(|&(down, right)| place(down, right));
                    format!("these places, counted from it: {}", listed(places, stencil.offsets.len()))
                }
            };
            let edges = match stencil.wrap {
                true => "The edges wrap round, and a cell reached twice is toggled twice.",
                false => "Places off the board are ignored.",
            };
            format!("A *press* on a cell toggles {reach}. {edges}")
        }
        Kind::Wiring(wiring) if wiring.on_cells => {
            "A *press* on a cell toggles a set of cells of its own, which the game ID gives.".into()
        }
        Kind::Wiring(wiring) => {
            format!(
                "A *press* of a button toggles the cells wired to it; this puzzle has {}.",
                counted(wiring.len(), "button")
            )
        }
    }
}

/// An offset in words, such as "1 up 2 right".
fn place(down: isize, right: isize) -> String {
    let along = |steps: isize, back: &str, forth: &str| {
        (steps != 0).then(|| format!("{} {}", steps.abs(), if steps < 0 { back } else { forth }))
    };
    let moves: Vec<String> =
        [along(down, "up", "down"), along(right, "left", "right")].into_iter().flatten().collect();
    if moves.is_empty() { "the cell itself".into() } else { moves.join(" ") }
}

fn sum(left: &Bits, right: &Bits) -> Bits {
    let mut sum = left.clone();
    sum ^= right;
    sum
}

/// 2^exponent solutions, boards or the like.
fn power_counted(exponent: usize, noun: &str) -> Prose {
    format!("{} {noun}{}", crate::words::power_of_two(exponent), if exponent == 0 { "" } else { "s" })
}
