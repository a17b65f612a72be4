//! Analyses of one size or many, as a table, CSV, JSON or a chart.

use std::io::{Result, Write};

use serde_json::json;

use super::chart::Chart;
use super::gallery::Gallery;
use super::json::SCHEMA;
use super::status;
use crate::explore::{Analysis, Hardest};
use crate::limits;
use crate::puzzle::Board;
use crate::solve::{Outcome, Solution};
use crate::words::{counted, power_of_two};

/// Boards drawn side by side take at most this many characters.
const LINE_WIDTH: usize = 76;

/// A way to write analyses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnalysisFormat {
    /// Aligned columns, with boards drawn below their row.
    #[default]
    Table,
    /// Comma-separated values under a header line.
    Csv,
    /// One JSON object a line.
    Json,
    /// Charts, and any boards that were asked for, in one SVG picture.
    Svg,
    /// The quiet patterns alone, as one bitmap picture.
    Png,
}

/// Writes the analyses of one [`Analyzer`](crate::Analyzer), each as it comes.
#[derive(Debug)]
pub struct AnalysisWriter<W> {
    out: W,
    format: AnalysisFormat,
    needs_heading: bool,
    chart: Chart,
    gallery: Gallery,
}

impl<W: Write> AnalysisWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(out: W, format: AnalysisFormat) -> Self {
        Self { out, format, needs_heading: true, chart: Chart::default(), gallery: Gallery::default() }
    }

    /// Writes and flushes one analysis; a picture waits for [`AnalysisWriter::finish`].
    ///
    /// # Errors
    /// If the output fails, or a picture would be too large.
    pub fn write(&mut self, analysis: &Analysis) -> Result<()> {
        match self.format {
            AnalysisFormat::Table => self.table_row(analysis)?,
            AnalysisFormat::Csv => self.csv_row(analysis)?,
            AnalysisFormat::Json => writeln!(self.out, "{}", json_object(analysis))?,
            AnalysisFormat::Svg => {
                self.chart.add(analysis);
                self.gallery.add(analysis, limits::SVG_GALLERY_CELLS)?;
            }
            AnalysisFormat::Png => self.gallery.add(analysis, limits::PNG_GALLERY_CELLS)?,
        }
        self.out.flush()
    }

    /// Ends the output.
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(self) -> Result<()> {
        self.into_inner().map(drop)
    }

    /// Ends the output, and gives it back.
    ///
    /// # Errors
    /// If the output fails.
    pub fn into_inner(mut self) -> Result<W> {
        match self.format {
            AnalysisFormat::Svg => self.chart.write(&mut self.out, &self.gallery)?,
            AnalysisFormat::Png => self.gallery.write_png(&mut self.out)?,
            _ => {}
        }
        self.out.flush().map(|()| self.out)
    }

    fn table_row(&mut self, analysis: &Analysis) -> Result<()> {
        let Analysis { size, rank, nullity, .. } = analysis;
        let out = &mut self.out;
        if std::mem::take(&mut self.needs_heading) {
            let all_on = if analysis.all_on.is_some() { "  all-on minimum" } else { "" };
            let most = if analysis.hardest.is_some() { "    most presses" } else { "" };
            writeln!(
                out,
                "{:>11} {:>10} {:>8} {:>10} {:>10}{most}{all_on}",
                "size", "rank", "nullity", "solvable", "solutions"
            )?;
        }
        let share = if *rank == analysis.cells { "all".into() } else { solvable_share(analysis) };
        write!(
            out,
            "{:>11} {rank:>10} {nullity:>8} {share:>10} {:>10}",
            size.to_string(),
            power_of_two(*nullity)
        )?;
        if let Some(Hardest { count: presses, upper_bound: bound, .. }) = analysis.hardest {
            write!(
                out,
                "  {:>14}",
                if presses == bound { presses.to_string() } else { format!("{presses} to {bound}") }
            )?;
        }
        match analysis.all_on.as_ref().map(Outcome::solution) {
            None => writeln!(out)?,
            Some(None) => writeln!(out, "  {:>14}", "unsolvable")?,
            Some(Some(solution)) if solution.is_optimal() => writeln!(out, "  {:>14}", solution.count())?,
            Some(Some(solution)) => {
                writeln!(out, "  {:>14} (not proven; at least {})", solution.count(), solution.lower_bound())?
            }
        }
        if let Some(patterns) = analysis.quiet_patterns.as_ref().filter(|patterns| !patterns.is_empty()) {
            writeln!(out, "\n  {} (# is a press):", counted(patterns.len(), "independent quiet pattern"))?;
            draw(out, patterns)?;
            self.needs_heading = true;
        }
        if let Some(distances) = &analysis.distances {
            writeln!(out, "\n  {:>7} {:>11}", "presses", "boards")?;
            distances
                .boards
                .iter()
                .enumerate()
                .try_for_each(|(presses, boards)| writeln!(out, "  {presses:>7} {boards:>11}"))?;
        }
        if let Some((title, board)) = hardest_board(analysis) {
            writeln!(out, "\n  {title} (# is on):")?;
            draw(out, std::slice::from_ref(board))?;
            self.needs_heading = true;
        }
        if self.needs_heading { writeln!(out) } else { Ok(()) }
    }

    fn csv_row(&mut self, analysis: &Analysis) -> Result<()> {
        let inline = |board: &Board| rows(board).join("/");
        let mut fields = vec![
            ("rows", analysis.size.rows().to_string()),
            ("columns", analysis.size.columns().to_string()),
            ("rank", analysis.rank.to_string()),
            ("nullity", analysis.nullity.to_string()),
            // A spreadsheet would take 1/4 for a date.
            ("solvable_share", format!("2^{}", analysis.rank as i64 - analysis.cells as i64)),
            ("solutions", format!("2^{}", analysis.nullity)),
        ];
        if let Some(outcome) = &analysis.all_on {
            let figure = |of: fn(&Solution) -> usize| {
                outcome.solution().map_or_else(String::new, |solution| of(solution).to_string())
            };
            fields.extend([
                ("count", figure(Solution::count)),
                ("lower_bound", figure(Solution::lower_bound)),
                ("status", status(outcome).into()),
            ]);
        }
        if let Some(patterns) = &analysis.quiet_patterns {
            fields.push(("quiet_patterns", patterns.iter().map(inline).collect::<Vec<_>>().join(" ")));
        }
        if let Some(distances) = &analysis.distances {
            let boards: Vec<String> = distances.boards.iter().map(u64::to_string).collect();
            fields.push(("distances", boards.join(" ")));
        }
        fields.extend(hardest_board(analysis).map(|(_, board)| ("hardest", inline(board))));
        if let Some(Hardest { count: presses, upper_bound: bound, .. }) = analysis.hardest {
            fields.extend([("most_presses", presses.to_string()), ("most_presses_bound", bound.to_string())]);
        }
        let (names, values): (Vec<&str>, Vec<String>) = fields.into_iter().unzip();
        if std::mem::take(&mut self.needs_heading) {
            writeln!(self.out, "{}", names.join(","))?;
        }
        writeln!(self.out, "{}", values.join(","))
    }
}

/// The one from either request, with its title.
pub(super) fn hardest_board(analysis: &Analysis) -> Option<(String, &Board)> {
    let (board, presses, is_proven) = match (&analysis.hardest, &analysis.distances) {
        (Some(hardest), _) => (&hardest.board, hardest.count, hardest.count == hardest.upper_bound),
        (None, Some(distances)) => (&distances.hardest, distances.boards.len() - 1, true),
        (None, None) => return None,
    };
    let which = if is_proven { "A hardest board" } else { "The hardest board found" };
    Some((format!("{which}, at {}", counted(presses, "press")), board))
}

fn solvable_share(analysis: &Analysis) -> String {
    match analysis.cells - analysis.rank {
        0 => "1".into(),
        conditions => format!("1/{}", power_of_two(conditions)),
    }
}

fn rows(board: &Board) -> Vec<String> {
    format!("{board:#}").lines().map(String::from).collect()
}

fn json_object(analysis: &Analysis) -> serde_json::Value {
    let mut object = json!({
        "schema": SCHEMA,
        "rows": analysis.size.rows(),
        "columns": analysis.size.columns(),
        "rank": analysis.rank,
        "nullity": analysis.nullity,
        "solvable_share": solvable_share(analysis),
        "solutions": power_of_two(analysis.nullity),
    });
    if let Some(outcome) = &analysis.all_on {
        object["status"] = status(outcome).into();
        if let Some(solution) = outcome.solution() {
            object["count"] = solution.count().into();
            object["lower_bound"] = solution.lower_bound().into();
        }
    }
    if let Some(patterns) = &analysis.quiet_patterns {
        object["quiet_patterns"] = patterns.iter().map(rows).collect();
    }
    if let Some(distances) = &analysis.distances {
        object["distances"] = distances.boards.clone().into();
    }
    if let Some((_, board)) = hardest_board(analysis) {
        object["hardest"] = rows(board).into();
    }
    if let Some(Hardest { count: presses, upper_bound: bound, .. }) = analysis.hardest {
        object["most_presses"] = presses.into();
        object["most_presses_bound"] = bound.into();
    }
    object
}

/// Draws boards of one size side by side, as many to a line as fit.
fn draw(out: &mut impl Write, boards: &[Board]) -> Result<()> {
    let size = boards[0].size();
    for group in boards.chunks((LINE_WIDTH / (2 * size.columns() + 3)).max(1)) {
        writeln!(out)?;
        for row in 0..size.rows() {
            let drawn = |board: &Board| {
                let symbol = |cell| match board.on().get(cell) {
                    _ if board.shape().is_hole(cell) => "  ",
                    true => " #",
                    false => " .",
                };
                size.row(row).map(symbol).collect::<String>()
            };
            writeln!(out, " {}", group.iter().map(drawn).collect::<Vec<_>>().join("   ").trim_end())?;
        }
    }
    Ok(())
}
