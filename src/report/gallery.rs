//! An analysis's boards as pictures: quiet patterns, and hardest boards.

use std::io::{self, Write};

use super::analysis::{hardest_board, lightest_pattern};
use super::chart::{LEFT, PLOT_WIDTH, TOP};
use super::{Mark, Scene, png, rule_line};
use crate::explore::Analysis;
use crate::gf2::Bits;
use crate::puzzle::{Board, Rule, Shape, Size};
use crate::words::{counted, listed};

/// In an SVG picture: a cell's largest side, and the gap between boards.
const LARGEST_CELL: f64 = 24.0;
const GAP: f64 = 20.0;

/// Boards of one size, under a title.
#[derive(Debug)]
pub(super) struct Shelf {
    pub title: String,
    /// The size that was analysed, which for a wiring is not that of its patterns.
    size: Size,
    boards: Vec<Board>,
    are_presses: bool,
}

#[derive(Debug, Default)]
pub(super) struct Gallery {
    rule: Rule,
    shelves: Vec<Shelf>,
    cells: usize,
}

impl Gallery {
    pub fn add(&mut self, analysis: &Analysis, most_cells: usize) -> io::Result<()> {
        let size = analysis.size;
        self.rule = analysis.rule.clone();
        let patterns =
            analysis.quiet_patterns.iter().filter(|patterns| !patterns.is_empty()).map(|patterns| {
                let title = format!(
                    "{size}: {} (dark is a press)",
                    counted(patterns.len(), "independent quiet pattern")
                );
                Shelf { title, size, boards: patterns.clone(), are_presses: true }
            });
        let hardest = hardest_board(analysis).map(|(title, board)| Shelf {
            title: format!("{size}: {} (light is on)", title.to_lowercase()),
            size,
            boards: vec![board.clone()],
            are_presses: false,
        });
        let lightest = lightest_pattern(analysis).map(|(title, pattern)| Shelf {
            title: format!("{size}: {} (dark is a press)", title.to_lowercase()),
            size,
            boards: vec![pattern.clone()],
            are_presses: true,
        });
        for shelf in patterns.chain(lightest).chain(hardest) {
            self.cells = self.cells.saturating_add(shelf.boards.len() * shelf.boards[0].size().area());
            if self.cells > most_cells {
                return Err(io::Error::other(format!(
                    "at {size}, the picture is over its limit of {most_cells} cells"
                )));
            }
            self.shelves.push(shelf);
        }
        Ok(())
    }

    pub fn shelves(&self) -> impl Iterator<Item = &Shelf> {
        self.shelves.iter()
    }

    pub fn has_patterns(&self) -> bool {
        self.shelves().any(|shelf| shelf.are_presses)
    }

    /// The quiet patterns as the presses on one large board, whose holes are the gaps between them.
    pub fn write_png(&self, out: &mut impl Write) -> io::Result<()> {
        let shelves = || self.shelves().filter(|shelf| shelf.are_presses);
        let pitch = |shelf: &Shelf| {
            let (rows, columns) = (shelf.boards[0].size().rows(), shelf.boards[0].size().columns());
            let gap = 1 + rows.min(columns) / 16;
            (rows + gap, columns + gap)
        };
        let area: usize = shelves().map(|shelf| shelf.boards.len() * pitch(shelf).0 * pitch(shelf).1).sum();
        let (mut places, mut rows, mut columns) = (Vec::new(), 0, 2);
        for shelf in shelves() {
            let (height, width) = pitch(shelf);
            for line in shelf.boards.chunks((2 * area).isqrt().div_ceil(width)) {
                places.extend(line.iter().enumerate().map(|(index, board)| (board, rows, index * width)));
                (rows, columns) = (rows + height, columns.max(line.len() * width));
            }
        }
        let size = Size::new(rows.max(2) - 1, columns - 1).map_err(io::Error::other)?;
        let (mut holes, mut presses) = (Bits::filled(size.area()), Bits::zeros(size.area()));
        for (board, top, left) in places {
            let cells = board.shape().cells();
            for row in 0..board.size().rows() {
                holes.xor_range(size.row(top + row).start + left, &cells, board.size().row(row));
                presses.xor_range(size.row(top + row).start + left, board.on(), board.size().row(row));
            }
        }
        let sizes = listed(shelves().map(|shelf| shelf.size), shelves().count());
        let said =
            if sizes.is_empty() { "No quiet patterns".into() } else { format!("Quiet patterns of {sizes}") };
        let (board, rule) =
            (&Board::new(Shape::new(size, Some(holes)), Bits::zeros(size.area())), &self.rule);
        let caption = format!("{said}. {}.", rule_line(rule));
        let (mark, marked, lettering) = (Mark::Press, Some(&presses), caption.clone());
        png::write(out, &Scene { board, rule, mark, marked, buttons: None, left: None, caption, lettering })
    }
}

impl Shelf {
    /// Draws its boards side by side, a path for each colour, and says how tall that was.
    pub fn draw(&self, out: &mut impl Write) -> io::Result<usize> {
        let size = self.boards[0].size();
        let wanted_across = self.boards.len().min(4) as f64;
        let fitting = |across: f64| ((PLOT_WIDTH + GAP) / across - GAP) / size.columns() as f64;
        let cell = fitting(wanted_across)
            .max(4f64.min(fitting(1.0)))
            .min(LARGEST_CELL)
            .min(2.0 * PLOT_WIDTH / size.rows() as f64);
        let (width, height) = (cell * size.columns() as f64 + GAP, cell * size.rows() as f64 + GAP);
        let across = (((PLOT_WIDTH + GAP) / width + 1e-6) as usize).max(1);
        let paints = if self.are_presses { ["#e2e8f0", "#2b467a"] } else { ["#334155", "#fdd85d"] };
        for (index, board) in self.boards.iter().enumerate() {
            let (x, y) = (LEFT + (index % across) as f64 * width, TOP + (index / across) as f64 * height);
            writeln!(out, r#"<g transform="translate({x:.1} {y:.1}) scale({cell})">"#)?;
            for (paint, cells) in paints.into_iter().zip([&board.shape().cells(), board.on()]) {
                write!(out, r#"<path fill="{paint}" d=""#)?;
                for row in 0..size.rows() {
                    let (line, mut column) = (cells.slice(size.row(row)).iter().collect::<Vec<_>>(), 0);
                    for run in line.chunk_by(|a, b| a == b) {
                        if run[0] {
                            write!(out, "M{column} {row}h{0}v1h-{0}z", run.len())?;
                        }
                        column += run.len();
                    }
                }
                writeln!(out, r#""/>"#)?;
            }
            if cell >= 8.0 {
                let across = (1..size.rows()).map(|row| format!("M0 {row}h{}", size.columns()));
                let lines: String = across
                    .chain((1..size.columns()).map(|column| format!("M{column} 0v{}", size.rows())))
                    .collect();
                writeln!(out, r##"<path d="{lines}" stroke="#fff" stroke-width="0.08"/>"##)?;
            }
            writeln!(out, "</g>")?;
        }
        Ok((TOP + self.boards.len().div_ceil(across) as f64 * height) as usize)
    }
}
