//! Analyses in aligned columns, with their boards.

use std::io::{Result, Write};

use super::exhibit::{Exhibit, exhibits, layout, subject};
use crate::explore::Analysis;
use crate::layout::{Layout, Outline};
use crate::puzzle::Board;
use crate::text::words::power_of_two;

/// Boards drawn side by side take at most this many characters.
const LINE_WIDTH: usize = 76;

#[derive(Debug, Default)]
pub struct Table {
    has_heading: bool,
    rows: usize,
    /// Those whose boards are to follow the table.
    held: Vec<Analysis>,
}

impl Table {
    pub fn row(&mut self, out: &mut impl Write, analysis: &Analysis) -> Result<()> {
        let Analysis { rank, nullity, cells, .. } = *analysis;
        let share = if rank == cells { "all".into() } else { format!("1/{}", power_of_two(cells - rank)) };
        let (subject, solutions) = (subject(analysis), power_of_two(nullity));
        let mut heading = String::from("       size       rank  nullity   solvable  solutions");
        let mut row = format!("{subject:>11} {rank:>10} {nullity:>8} {share:>10} {solutions:>10}");
        let range =
            |least, most| if least == most { format!("{most}") } else { format!("{least} to {most}") };
        if let Some(distance) = &analysis.minimum_distance {
            let figure = distance.count().map_or("none".into(), |count| range(distance.lower_bound, count));
            heading += "  minimum distance";
            row += &format!("  {figure:>16}");
        }
        if let Some(hardest) = &analysis.hardest {
            heading += "    most presses";
            row += &format!("  {:>14}", range(hardest.count, hardest.upper_bound));
        }
        if let Some(outcome) = &analysis.all_on {
            heading += "  all-on minimum";
            row +=
                &format!("  {:>14}", outcome.count().map_or("unsolvable".into(), |count| count.to_string()));
            if let Some(solution) = outcome.solution().filter(|solution| !solution.is_optimal()) {
                row += &format!(" (not proven; at least {})", solution.lower_bound());
            }
        }
        if !std::mem::replace(&mut self.has_heading, true) {
            writeln!(out, "{heading}")?;
        }
        writeln!(out, "{row}")?;
        self.rows += 1;
        // Quiet patterns may be too large to hold for every size.
        if analysis.quiet_patterns.as_ref().is_some_and(|patterns| !patterns.is_empty()) {
            self.has_heading = false;
            return boards(out, analysis, false).and_then(|()| writeln!(out));
        }
        self.held.extend((!exhibits(analysis).is_empty()).then(|| analysis.clone()));
        Ok(())
    }

    pub fn finish(&self, out: &mut impl Write) -> Result<()> {
        self.held.iter().try_for_each(|analysis| boards(out, analysis, self.rows > 1))
    }
}

/// All that a row has no room for.
fn boards(out: &mut impl Write, analysis: &Analysis, is_one_of_many: bool) -> Result<()> {
    let lead = if is_one_of_many { format!("{}. ", subject(analysis)) } else { String::new() };
    for Exhibit { title, boards, are_presses } in exhibits(analysis) {
        // The counts lead up to the hardest board.
        if let Some(distances) = analysis.distances.as_ref().filter(|_| !are_presses) {
            let which = if is_one_of_many { format!(" of {}", subject(analysis)) } else { String::new() };
            writeln!(out, "\n  presses      boards{which}")?;
            for (presses, boards) in distances.boards.iter().enumerate() {
                writeln!(out, "  {presses:>7} {boards:>11}")?;
            }
        }
        writeln!(out, "\n  {lead}{title} (# is {}):", if are_presses { "a press" } else { "on" })?;
        draw(out, &layout(&analysis.rule, &boards[0], are_presses), boards)?;
    }
    Ok(())
}

/// Draws boards of one layout side by side, as many to a line as fit.
fn draw(out: &mut impl Write, layout: &Layout, boards: &[Board]) -> Result<()> {
    let lines = |board: &Board| layout.lines(2, |cell| if board.on().get(cell) { "#" } else { "." }.into());
    let width = match layout.outline {
        Outline::Square if layout.is_grid() => 2 * layout.shape.size.columns() - 1,
        _ => lines(&boards[0]).iter().map(|line| line.chars().count()).fold(1, usize::max),
    };
    for group in boards.chunks((LINE_WIDTH / (width + 4)).max(1)) {
        let drawn: Vec<Vec<String>> = group.iter().map(lines).collect();
        writeln!(out)?;
        for row in 0..drawn[0].len() {
            let padded = |lines: &Vec<String>| {
                lines[row].clone() + &" ".repeat(width + 4 - lines[row].chars().count())
            };
            let line: String = drawn.iter().map(padded).collect();
            writeln!(out, "  {}", line.trim_end())?;
        }
    }
    Ok(())
}
