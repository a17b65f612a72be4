//! What the formats for people show: a board, marks on it, and a caption.

use super::{reason, rule_line};
use crate::gf2::Bits;
use crate::puzzle::{Board, Puzzle, Rule, Target};
use crate::solve::Outcome;
use crate::words::counted;

/// What a mark on a drawn cell means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Press,
    Certificate,
}

pub(super) struct Scene<'a> {
    pub board: &'a Board,
    pub rule: &'a Rule,
    pub mark: Mark,
    /// The marked cells, or else the pressed buttons of a wiring.
    pub marked: Option<&'a Bits>,
    pub buttons: Option<&'a Bits>,
    /// The result and the rule, in a few sentences.
    pub caption: String,
    /// What a bitmap has room to say, in ASCII.
    pub lettering: String,
}

impl<'a> Scene<'a> {
    pub fn new(puzzle: &'a Puzzle, outcome: &'a Outcome) -> Self {
        let rule = puzzle.rule();
        let are_apart = rule.separate_buttons().is_some() && rule.vertices().is_none();
        let (mark, marked, buttons) = match outcome {
            Outcome::Solved(solution) if are_apart => (Mark::Press, None, Some(&solution.presses)),
            Outcome::Solved(solution) => (Mark::Press, Some(&solution.presses), None),
            Outcome::Unsolvable(certificate) => (Mark::Certificate, Some(&certificate.cells), None),
        };
        let caption = format!("{} {}.", result(puzzle, outcome), rule_line(rule));
        Self { board: puzzle.board(), rule, mark, marked, buttons, caption, lettering: rule_line(rule) }
    }

    /// Whether a cell is on and whether it is marked; `None` for a hole.
    pub fn cell(&self, index: usize) -> Option<(bool, bool)> {
        let marked = self.marked.is_some_and(|marked| marked.get(index));
        (!self.board.shape().is_hole(index)).then(|| (self.board.on().get(index), marked))
    }

    /// What stands above a column: its number from 1, or in a graph's one row its vertex.
    pub fn heading(&self, column: usize) -> String {
        let vertices = self.rule.vertices().filter(|_| self.board.size().rows() == 1);
        vertices.map_or_else(|| (column + 1).to_string(), |vertices| vertices.name(column))
    }

    /// The characters in the longest of those.
    pub fn heading_width(&self) -> usize {
        let columns = self.board.size().columns();
        let first = if self.rule.vertices().is_some() { 0 } else { columns - 1 };
        (first..columns).map(|column| self.heading(column).chars().count()).fold(1, usize::max)
    }

    pub fn mark_name(&self) -> &'static str {
        if self.mark == Mark::Press { "press" } else { "certificate" }
    }
}

fn result(puzzle: &Puzzle, outcome: &Outcome) -> String {
    let solution = match outcome {
        Outcome::Solved(solution) => solution,
        Outcome::Unsolvable(certificate) => return format!("Unsolvable: {}.", reason(puzzle, certificate)),
    };
    let goal = match puzzle.target() {
        Target::Board(_) => "reach the target",
        _ if solution.ends_all_on() => "turn every cell on",
        _ => "turn every cell off",
    };
    let proof = match solution.is_optimal() {
        true => "proven shortest".into(),
        false => format!("not proven shortest; at least {} are needed", solution.lower_bound()),
    };
    let mut caption = format!("{} to {goal}, {proof}.", counted(solution.count(), "press"));
    if puzzle.rule().separate_buttons().is_some() && solution.count() > 0 {
        caption += &format!(" Press: {}.", solution.buttons(puzzle).collect::<Vec<_>>().join(", "));
    }
    caption
}
