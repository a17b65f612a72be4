//! A certificate as a sentence that a person can check by counting.

use crate::gf2::Bits;
use crate::puzzle::{Puzzle, Target};
use crate::reduce::toggle_lines;
use crate::solve::Certificate;
use crate::text::words::{LISTED, listed};

/// Why `puzzle` is unsolvable, with no capital or full stop. A long list of cells ends in "and N more".
///
/// ```
/// use crossflip::{Outcome, Puzzle, Rule, report};
///
/// let puzzle = Puzzle::new("++-/+--/---".parse()?, Rule::row_column())?;
/// let Outcome::Unsolvable(certificate) = crossflip::solve(&puzzle)? else { panic!() };
/// assert_eq!(
///     report::reason(&puzzle, &certificate),
///     "every press toggles an even number of the cells in rows 1 and 2, but 3 of them must change"
/// );
/// # Ok::<(), crossflip::Error>(())
/// ```
///
/// # Panics
/// It may if the certificate is that of another puzzle.
pub fn reason(puzzle: &Puzzle, certificate: &Certificate) -> String {
    let (cells, is_graph) = (&certificate.cells, puzzle.rule().vertices().is_some());
    let (one, several) = if is_graph { ("vertex", "vertices") } else { ("cell", "cells") };
    let press = if puzzle.terms().locked.is_some() { "allowed press" } else { "press" };
    let must_change = |change: &Bits| {
        let mut both = change.clone();
        both &= cells;
        both.weight()
    };
    let counts: Vec<usize> = puzzle.changes().iter().map(|change| must_change(change)).collect();
    if let (1, Some(only)) = (cells.weight(), cells.ones().next()) {
        return format!("no {press} toggles {one} {}, but it must change", puzzle.cell_name(only));
    }
    let but = match (puzzle.target(), &counts[..]) {
        (Target::Either, [to_off, to_on]) => {
            format!("{to_off} of them must change to reach all off, and {to_on} to reach all on")
        }
        _ => format!("{} of them must change", counts[0]),
    };
    let which = as_lines(puzzle, cells).unwrap_or_else(|| {
        format!("the {several} {}", listed(cells.ones().map(|cell| puzzle.cell_name(cell)), cells.weight()))
    });
    format!("every {press} toggles an even number of {which}, but {but}")
}

/// Whether [`reason`] leaves some of the certificate's cells out.
pub fn reason_is_cut_short(puzzle: &Puzzle, certificate: &Certificate) -> bool {
    certificate.cells.weight() > LISTED && as_lines(puzzle, &certificate.cells).is_none()
}

/// Describes the cells as a few whole rows and columns, if that is what they are.
fn as_lines(puzzle: &Puzzle, cells: &Bits) -> Option<String> {
    let (shape, size) = (puzzle.shape(), puzzle.board().size());
    if puzzle.rule().vertices().is_some() {
        return None;
    } else if cells.weight() == shape.cell_count() {
        return Some("the cells of the board".into());
    }
    // Guess the lines from the fullest row, then see whether they give back the cells.
    let present = shape.cells();
    let anchor = (0..size.rows()).max_by_key(|&row| present.slice(size.row(row)).weight())?;
    let describe = |columns: Bits| {
        let differs = |row: usize| {
            let mut rest = cells.slice(size.row(row));
            rest ^= &columns;
            rest &= &present.slice(size.row(row));
            !rest.is_zero()
        };
        let lines = [(0..size.rows()).map(differs).collect(), columns];
        let mut rebuilt = Bits::zeros(cells.len());
        toggle_lines(shape, &mut rebuilt, &lines);
        let count = lines[0].weight() + lines[1].weight();
        (rebuilt == *cells && count <= LISTED && 2 * count < cells.weight()).then_some((count, lines))
    };
    let (columns, mut others) = (cells.slice(size.row(anchor)), present.slice(size.row(anchor)));
    others ^= &columns;
    let (_, [rows, columns]) =
        [columns, others].into_iter().filter_map(describe).min_by_key(|(count, _)| *count)?;
    let name = |lines: &Bits, noun: &str| {
        let plural = if lines.weight() == 1 { "" } else { "s" };
        format!("{noun}{plural} {}", listed(lines.ones().map(|line| line + 1), lines.weight()))
    };
    Some(match (rows.is_zero(), columns.is_zero()) {
        (_, true) => format!("the cells in {}", name(&rows, "row")),
        (true, _) => format!("the cells in {}", name(&columns, "column")),
        _ => format!(
            "the cells in {} or in {} (not where they cross)",
            name(&rows, "row"),
            name(&columns, "column")
        ),
    })
}
