//! The formats that are only numbers: judge, count and grid.

use std::io::{Result, Write};

use crate::puzzle::{Cell, Puzzle};
use crate::solve::Outcome;

pub(super) fn count(out: &mut impl Write, outcome: &Outcome) -> Result<()> {
    out.write_all(itoa::Buffer::new().format(outcome.count().map_or(-1, |count| count as i64)).as_bytes())?;
    out.write_all(b"\n")
}

pub(super) fn judge(out: &mut impl Write, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    count(out, outcome)?;
    for press in outcome.solution().iter().flat_map(|solution| solution.presses()) {
        match puzzle.rule().separate_buttons() {
            Some(wiring) => out.write_all(wiring.name(press.column).as_bytes())?,
            None => cell(out, press, b" ")?,
        }
        out.write_all(b"\n")?;
    }
    Ok(())
}

pub(super) fn grid(out: &mut impl Write, outcome: &Outcome) -> Result<()> {
    let Some(solution) = outcome.solution() else { return count(out, outcome) };
    (0..solution.layout.size.rows())
        .try_for_each(|row| writeln!(out, "{}", solution.presses.slice(solution.layout.size.row(row))))
}

/// Answers can run to millions of cells, where `write!` would be most of the time.
pub(super) fn cell(out: &mut impl Write, cell: Cell, separator: &[u8]) -> Result<()> {
    let mut digits = itoa::Buffer::new();
    out.write_all(digits.format(cell.row + 1).as_bytes())?;
    out.write_all(separator)?;
    out.write_all(digits.format(cell.column + 1).as_bytes())
}
