//! What the formats for people show: a board, marks on it, and a caption.

use super::{reason, rule_line};
use crate::gf2::Bits;
use crate::puzzle::{Board, Puzzle, Rule, Target};
use crate::solve::{Outcome, Solution};
use crate::words::{counted, listed};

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
    /// The cells that a closest end leaves short of the goal, if there are any.
    pub left: Option<&'a Bits>,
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
        let left =
            outcome.solution().and_then(|solution| solution.shortfall.as_ref()).map(|left| left.cells.on());
        let left = left.filter(|left| !left.is_zero());
        let caption = format!("{} {}.", result(puzzle, outcome), rule_line(rule));
        Self { board: puzzle.board(), rule, mark, marked, buttons, left, caption, lettering: rule_line(rule) }
    }

    /// Whether a cell is on and whether it is marked; `None` for a hole.
    pub fn cell(&self, index: usize) -> Option<(bool, bool)> {
        let marked = self.marked.is_some_and(|marked| marked.get(index));
        (!self.board.shape().is_hole(index)).then(|| (self.board.on().get(index), marked))
    }

    /// The same as a number: 1 if it is marked, plus 2 if it is on, plus 4 if it is left.
    #[inline]
    pub fn look(&self, index: usize) -> Option<usize> {
        let (on, marked) = self.cell(index)?;
        Some(usize::from(marked) + 2 * usize::from(on) + 4 * usize::from(self.is_left(index)))
    }

    pub fn is_left(&self, index: usize) -> bool {
        self.left.is_some_and(|left| left.get(index))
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
    let shortfall = shortfall(puzzle, solution);
    let goal = match puzzle.target() {
        _ if shortfall.is_some() => "reach this closest end",
        Target::Board(_) => "reach the target",
        _ if puzzle.terms().free.is_some() => "reach the target",
        _ if solution.ends_all_on() => "turn every cell on",
        _ => "turn every cell off",
    };
    let (weight, bound) = (solution.cost().unwrap_or(solution.count()), solution.lower_bound());
    let proof = match (solution.cost(), weight == bound) {
        (None, true) => "proven shortest".into(),
        (None, false) => format!("not proven shortest; at least {bound} are needed"),
        (Some(cost), true) => format!("at a cost of {cost}, proven cheapest"),
        (Some(cost), false) => format!("at a cost of {cost}, not proven cheapest; it is at least {bound}"),
    };
    let mut caption = format!("{} to {goal}, {proof}.", counted(solution.count(), "press"));
    caption.extend(shortfall.map(|shortfall| format!(" That leaves {shortfall}.")));
    if puzzle.rule().separate_buttons().is_some() && solution.count() > 0 {
        caption += &format!(" Press: {}.", solution.buttons(puzzle).collect::<Vec<_>>().join(", "));
    }
    caption
}

/// What a closest end leaves short of the goal, if anything, as words to follow "that leaves".
///
/// ```
/// use crossflip::{Puzzle, Rule, report};
///
/// let puzzle = Puzzle::new("++-".parse()?, Rule::row_column())?.with_closest(true);
/// let left = report::shortfall(&puzzle, crossflip::solve(&puzzle)?.solution().unwrap());
/// assert_eq!(left.unwrap(), "1 cell on, proven fewest: (1, 3)");
/// # Ok::<(), crossflip::Error>(())
/// ```
pub fn shortfall(puzzle: &Puzzle, solution: &Solution) -> Option<String> {
    let (left, bound) = solution.shortfall.as_ref().map(|left| (left.cells.on(), left.bound))?;
    let state = match puzzle.target() {
        Target::Board(_) => "unlike the target",
        _ if solution.ends_all_on() => "off",
        _ => "on",
    };
    let count = left.weight();
    let proof =
        if count == bound { "proven fewest".into() } else { format!("and no end leaves under {bound}") };
    let names = listed(left.ones().map(|cell| puzzle.cell_name(cell)), count);
    (count > 0).then(|| format!("{} {state}, {proof}: {names}", counted(count, "cell")))
}
