//! Analyses of one size or many, as a table, CSV, JSON or a chart.

mod bars;
mod chart;
mod exhibit;
mod gallery;
mod heatmap;
mod records;
mod table;

use std::io::{Result, Write};

use chart::Chart;
use gallery::Gallery;
use table::Table;

use super::picture::Medium;
use crate::explore::Analysis;
use crate::limits;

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
    is_first: bool,
    table: Table,
    chart: Chart,
    gallery: Gallery,
}

impl<W: Write> AnalysisWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(out: W, format: AnalysisFormat) -> Self {
        Self {
            out,
            format,
            is_first: true,
            table: Table::default(),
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
            AnalysisFormat::Table => self.table.row(&mut self.out, analysis)?,
            AnalysisFormat::Csv => records::csv(&mut self.out, analysis, std::mem::take(&mut self.is_first))?,
            AnalysisFormat::Json => records::json(&mut self.out, analysis)?,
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
            _ => self.table.finish(&mut self.out)?,
        }
        self.out.flush().map(|()| self.out)
    }
}
