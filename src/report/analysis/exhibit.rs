//! What every format for people calls an analysis, and the boards that it shows.

use crate::explore::{Analysis, Hardest};
use crate::layout::Layout;
use crate::puzzle::{Board, Rule};
use crate::text::words::counted;

/// What was analysed: `5x5`, or `hexagon 3`.
pub fn subject(analysis: &Analysis) -> String {
    analysis.polygon.map_or_else(|| analysis.size.to_string(), |(polygon, side)| format!("{polygon} {side}"))
}

/// One or more boards of one shape, under a title.
pub struct Exhibit<'a> {
    pub title: String,
    pub boards: &'a [Board],
    pub are_presses: bool,
}

/// The quiet patterns, the lightest of them and the hardest board, as far as there are any.
pub fn exhibits(analysis: &Analysis) -> Vec<Exhibit<'_>> {
    let mut all = Vec::new();
    if let Some(boards @ [_, ..]) = analysis.quiet_patterns.as_deref() {
        all.push(Exhibit {
            title: counted(boards.len(), "independent quiet pattern"),
            boards,
            are_presses: true,
        });
    }
    if let Some(distance) = &analysis.minimum_distance
        && let Some(count) = distance.count()
    {
        let which = if distance.is_proven() {
            "A lightest quiet pattern"
        } else {
            "The lightest quiet pattern found"
        };
        let title = format!("{which}, of {}", counted(count, "press"));
        all.push(Exhibit { title, boards: distance.pattern.as_slice(), are_presses: true });
    }
    if let Some(Hardest { board, count, upper_bound }) = &analysis.hardest {
        let which = if count == upper_bound { "A hardest board" } else { "The hardest board found" };
        let title = format!("{which}, at {}", counted(*count, "press"));
        all.push(Exhibit { title, boards: std::slice::from_ref(board), are_presses: false });
    }
    all
}

pub fn layout(rule: &Rule, board: &Board, are_presses: bool) -> Layout {
    if are_presses { Layout::of_presses(rule, board.shape()) } else { Layout::of(rule, board.shape()) }
}
