//! An outcome in a few sentences.

use super::reason::reason;
use crate::puzzle::{Puzzle, Rule, Target};
use crate::solve::{Outcome, Solution};
use crate::text::words::{counted, listed};

/// Whatever a person reads names the rule, since the same board under another is another puzzle.
pub(super) fn rule_line(rule: &Rule) -> String {
    format!("Rule: {rule}")
}

/// What a puzzle asks.
pub(super) fn task(puzzle: &Puzzle) -> String {
    let aim = match puzzle.target() {
        Target::Off => "Turn every cell off",
        Target::On => "Turn every cell on",
        Target::Either => "Turn every cell off, or every cell on",
        Target::Board(_) => "Reach the target",
    };
    format!("{aim}{}.", if puzzle.terms().free.is_some() { ", but for the free cells" } else { "" })
}

pub(super) fn result(puzzle: &Puzzle, outcome: &Outcome) -> String {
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
