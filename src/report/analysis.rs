//! Analyses of one size or many, as a table, CSV, JSON or a chart.

use std::io::{Result, Write};

use serde_json::json;

use super::chart::Chart;
use super::gallery::Gallery;
use super::json::{SCHEMA, list};
use super::picture::Medium;
use crate::explore::{Analysis, Hardest};
use crate::layout::{Layout, Outline};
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
    /// Aligned columns. Boards follow the table, or with quiet patterns each row.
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
    /// The boards that were asked for, with no charts or titles, as SVG for a paper.
    BareSvg,
    /// The bitmap likewise.
    BarePng,
    /// The same as a `tikzpicture`.
    Tikz,
}

/// Writes the analyses of one [`Analyzer`](crate::Analyzer), each as it comes.
#[derive(Debug)]
pub struct AnalysisWriter<W> {
    out: W,
    format: AnalysisFormat,
    needs_heading: bool,
    rows: usize,
    /// Those of a table whose boards are to follow it.
    held: Vec<Analysis>,
    chart: Chart,
    gallery: Gallery,
}

impl<W: Write> AnalysisWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(out: W, format: AnalysisFormat) -> Self {
        Self {
            out,
            format,
            needs_heading: true,
            rows: 0,
            held: Vec::new(),
            chart: Chart::default(),
            gallery: Gallery::default(),
        }
    }

    /// Writes and flushes one analysis; a picture waits for [`AnalysisWriter::finish`].
    ///
    /// # Errors
    /// If the output fails, or a picture would be too large.
    pub fn write(&mut self, analysis: &Analysis) -> Result<()> {
        match self.format {
            AnalysisFormat::Table => self.table_row(analysis)?,
            AnalysisFormat::Csv => self.csv_row(analysis)?,
            AnalysisFormat::Json => json_object(&mut self.out, analysis)?,
            AnalysisFormat::Svg => {
                self.chart.add(analysis);
                self.gallery.add(analysis, limits::SVG_GALLERY_CELLS)?;
            }
            AnalysisFormat::Png | AnalysisFormat::BarePng => {
                self.gallery.add(analysis, limits::PNG_GALLERY_CELLS)?
            }
            AnalysisFormat::BareSvg => self.gallery.add(analysis, limits::SVG_CELLS)?,
            AnalysisFormat::Tikz => self.gallery.add(analysis, limits::TIKZ_CELLS)?,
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
            AnalysisFormat::Png => self.gallery.draw(&mut self.out, Medium::Png, true)?,
            AnalysisFormat::BarePng => self.gallery.draw(&mut self.out, Medium::Png, false)?,
            AnalysisFormat::BareSvg => self.gallery.draw(&mut self.out, Medium::Svg, false)?,
            AnalysisFormat::Tikz => self.gallery.draw(&mut self.out, Medium::Tikz, false)?,
            _ => self.held.iter().try_for_each(|analysis| boards(&mut self.out, analysis, self.rows > 1))?,
        }
        self.out.flush().map(|()| self.out)
    }

    fn table_row(&mut self, analysis: &Analysis) -> Result<()> {
        let Analysis { rank, nullity, .. } = analysis;
        let out = &mut self.out;
        self.rows += 1;
        if std::mem::take(&mut self.needs_heading) {
            let all_on = if analysis.all_on.is_some() { "  all-on minimum" } else { "" };
            let distance = if analysis.minimum_distance.is_some() { "  minimum distance" } else { "" };
            let most = if analysis.hardest.is_some() { "    most presses" } else { "" };
            writeln!(
                out,
                "{:>11} {:>10} {:>8} {:>10} {:>10}{distance}{most}{all_on}",
                "size", "rank", "nullity", "solvable", "solutions"
            )?;
        }
        let share = if *rank == analysis.cells { "all".into() } else { solvable_share(analysis) };
        write!(
            out,
            "{:>11} {rank:>10} {nullity:>8} {share:>10} {:>10}",
            subject(analysis),
            power_of_two(*nullity)
        )?;
        if let Some(distance) = &analysis.minimum_distance {
            let range = |count| format!("{} to {count}", distance.lower_bound);
            let figure = distance
                .count()
                .map(|count| if distance.is_proven() { count.to_string() } else { range(count) });
            write!(out, "  {:>16}", figure.as_deref().unwrap_or("none"))?;
        }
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
        // Quiet patterns may be too large to hold for every size.
        if analysis.quiet_patterns.as_ref().is_some_and(|patterns| !patterns.is_empty()) {
            self.needs_heading = true;
            return boards(out, analysis, false).and_then(|()| writeln!(out));
        }
        let has_boards = analysis.hardest.is_some() || analysis.minimum_distance.is_some();
        self.held.extend(has_boards.then(|| analysis.clone()));
        Ok(())
    }

    fn csv_row(&mut self, analysis: &Analysis) -> Result<()> {
        // A spreadsheet would take 11/11 for a date, 010 for a number and +-/-+ for a formula.
        let inline = |board: &Board| rows(board).join("/").replace('1', "x").replace('0', ".");
        let mut fields = vec![
            field("rows", [analysis.size.rows()]),
            field("columns", [analysis.size.columns()]),
            field("rank", [analysis.rank]),
            field("nullity", [analysis.nullity]),
            // A spreadsheet would take 1/4 for a date.
            field("solvable_share", [format!("2^{}", analysis.rank as i64 - analysis.cells as i64)]),
            field("solutions", [format!("2^{}", analysis.nullity)]),
        ];
        if let Some((polygon, side)) = analysis.polygon {
            fields.extend([field("shape", [polygon]), field("side", [side])]);
        }
        if let Some(outcome) = &analysis.all_on {
            fields.extend([
                field("count", outcome.solution().map(Solution::count)),
                field("lower_bound", outcome.solution().map(Solution::lower_bound)),
                field("status", [outcome.status()]),
            ]);
        }
        if let Some(patterns) = &analysis.quiet_patterns {
            fields.push(field("quiet_patterns", patterns.iter().map(inline)));
        }
        fields.extend(analysis.distances.iter().map(|distances| field("distances", &distances.boards)));
        if let Some(Hardest { board, count, upper_bound }) = &analysis.hardest {
            fields.push(field("hardest", [inline(board)]));
            fields.extend([field("most_presses", [count]), field("most_presses_bound", [upper_bound])]);
        }
        if let Some(distance) = &analysis.minimum_distance {
            fields.extend([
                field("minimum_distance", distance.count()),
                field("minimum_distance_bound", distance.count().map(|_| distance.lower_bound)),
                field("lightest_pattern", distance.pattern.as_ref().map(inline)),
            ]);
        }
        if std::mem::take(&mut self.needs_heading) {
            writeln!(self.out, "{}", fields.iter().map(|field| field.name).collect::<Vec<_>>().join(","))?;
        }
        for (column, field) in fields.into_iter().enumerate() {
            write!(self.out, "{}", if column == 0 { "" } else { "," })?;
            for (index, word) in field.words.enumerate() {
                write!(self.out, "{}{word}", if index == 0 { "" } else { " " })?;
            }
        }
        writeln!(self.out)
    }
}

/// What was analysed: `5x5`, or `hexagon 3`.
pub(super) fn subject(analysis: &Analysis) -> String {
    analysis.polygon.map_or_else(|| analysis.size.to_string(), |(polygon, side)| format!("{polygon} {side}"))
}

/// All that a table's row has no room for.
fn boards(out: &mut impl Write, analysis: &Analysis, is_one_of_many: bool) -> Result<()> {
    let lead = if is_one_of_many { format!("{}. ", subject(analysis)) } else { String::new() };
    let presses = |pattern: &Board| Layout::of_presses(&analysis.rule, pattern.shape());
    if let Some(patterns @ [first, ..]) = analysis.quiet_patterns.as_deref() {
        writeln!(out, "\n  {} (# is a press):", counted(patterns.len(), "independent quiet pattern"))?;
        draw(out, &presses(first), patterns)?;
    }
    if let Some((title, pattern)) = lightest_pattern(analysis) {
        writeln!(out, "\n  {lead}{title} (# is a press):")?;
        draw(out, &presses(pattern), std::slice::from_ref(pattern))?;
    }
    if let Some(distances) = &analysis.distances {
        let which = if is_one_of_many { format!(" of {}", subject(analysis)) } else { String::new() };
        writeln!(out, "\n  {:>7} {:>11}{which}", "presses", "boards")?;
        distances
            .boards
            .iter()
            .enumerate()
            .try_for_each(|(presses, boards)| writeln!(out, "  {presses:>7} {boards:>11}"))?;
    }
    if let Some((title, board)) = hardest_board(analysis) {
        writeln!(out, "\n  {lead}{title} (# is on):")?;
        draw(out, &Layout::of(&analysis.rule, board.shape()), std::slice::from_ref(board))?;
    }
    Ok(())
}

/// A column of CSV. Its words are made one by one, since as text the quiet patterns may not fit in memory.
struct Field<'a> {
    name: &'static str,
    words: Box<dyn Iterator<Item = String> + 'a>,
}

fn field<'a>(name: &'static str, words: impl IntoIterator<Item: ToString, IntoIter: 'a>) -> Field<'a> {
    Field { name, words: Box::new(words.into_iter().map(|word| word.to_string())) }
}

/// The board, with its title.
pub(super) fn hardest_board(analysis: &Analysis) -> Option<(String, &Board)> {
    let Hardest { board, count, upper_bound } = analysis.hardest.as_ref()?;
    let which = if count == upper_bound { "A hardest board" } else { "The hardest board found" };
    Some((format!("{which}, at {}", counted(*count, "press")), board))
}

/// The pattern, with its title.
pub(super) fn lightest_pattern(analysis: &Analysis) -> Option<(String, &Board)> {
    let distance = analysis.minimum_distance.as_ref()?;
    let which =
        if distance.is_proven() { "A lightest quiet pattern" } else { "The lightest quiet pattern found" };
    Some((format!("{which}, of {}", counted(distance.count()?, "press")), distance.pattern.as_ref()?))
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

fn json_object<W: Write>(out: &mut W, analysis: &Analysis) -> Result<()> {
    let Analysis { size, rank, nullity, .. } = analysis;
    let board = |out: &mut W, board: &Board| Ok(serde_json::to_writer(out, &rows(board))?);
    write!(out, r#"{{"schema":{SCHEMA},"rows":{},"columns":{}"#, size.rows(), size.columns())?;
    write!(out, r#","rank":{rank},"nullity":{nullity},"solvable_share":"{}""#, solvable_share(analysis))?;
    write!(out, r#","solutions":"{}""#, power_of_two(*nullity))?;
    if let Some((polygon, side)) = analysis.polygon {
        write!(out, r#","shape":"{polygon}","side":{side}"#)?;
    }
    if let Some(outcome) = &analysis.all_on {
        write!(out, r#","status":"{}""#, outcome.status())?;
        if let Some(solution) = outcome.solution() {
            write!(out, r#","count":{},"lower_bound":{}"#, solution.count(), solution.lower_bound())?;
        }
    }
    if let Some(patterns) = &analysis.quiet_patterns {
        list(out, "quiet_patterns", patterns.iter(), board)?;
    }
    if let Some(distances) = &analysis.distances {
        list(out, "distances", distances.boards.iter(), |out, boards| write!(out, "{boards}"))?;
    }
    if let Some(Hardest { board: hardest, count, upper_bound }) = &analysis.hardest {
        write!(out, r#","hardest":"#)?;
        board(out, hardest)?;
        write!(out, r#","most_presses":{count},"most_presses_bound":{upper_bound}"#)?;
    }
    if let Some(distance) = &analysis.minimum_distance {
        let (count, bound) = (json!(distance.count()), json!(distance.count().map(|_| distance.lower_bound)));
        let pattern = json!(distance.pattern.as_ref().map(rows));
        write!(
            out,
            r#","minimum_distance":{count},"minimum_distance_bound":{bound},"lightest_pattern":{pattern}"#
        )?;
    }
    writeln!(out, "}}")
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
            let line: String = drawn
                .iter()
                .map(|lines| lines[row].clone() + &" ".repeat(width + 4 - lines[row].chars().count()))
                .collect();
            writeln!(out, "  {}", line.trim_end())?;
        }
    }
    Ok(())
}
