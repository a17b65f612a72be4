//! An analysis's boards as pictures: quiet patterns, and hardest boards.

use std::io::{self, Write};

use super::bars::{LEFT, PLOT_WIDTH, TOP};
use super::exhibit::{Exhibit, exhibits, layout, subject};
use crate::explore::Analysis;
use crate::gf2::Bits;
use crate::layout::{Layout, Outline, flow, point};
use crate::puzzle::{Board, Rule, Shape, Size};
use crate::report::caption::rule_line;
use crate::report::picture::{Face, Look, Mark, Medium, Picture, png, svg};
use crate::text::words::listed;

/// The cells that are drawn one by one, with their outlines. More are drawn flat.
const OUTLINED_CELLS: usize = png::DRAWN_SIDE.pow(2);
/// Boards in a line, if they are too large for more.
const ACROSS: usize = 4;
/// In an SVG picture: a cell's largest side, and the gap between flat boards.
const LARGEST_CELL: f64 = 28.0;
const GAP: f64 = 20.0;

/// Boards of one shape, under a title.
#[derive(Debug)]
pub struct Shelf {
    pub title: String,
    subject: String,
    boards: Vec<Board>,
    are_presses: bool,
    rule: Rule,
}

#[derive(Debug, Default)]
pub struct Gallery {
    rule: Rule,
    pub shelves: Vec<Shelf>,
    cells: usize,
}

impl Gallery {
    pub fn add(&mut self, analysis: &Analysis, most_cells: usize) -> io::Result<()> {
        let (subject, rule) = (subject(analysis), &analysis.rule);
        self.rule = rule.clone();
        for Exhibit { title, boards, are_presses } in exhibits(analysis) {
            let key = if are_presses { "dark is a press" } else { "light is on" };
            let title = format!("{subject}: {} ({key})", title.to_lowercase());
            let shelf = Shelf {
                title,
                subject: subject.clone(),
                boards: boards.into(),
                are_presses,
                rule: rule.clone(),
            };
            self.cells = self.cells.saturating_add(shelf.cells());
            if self.cells > most_cells {
                return Err(io::Error::other(format!(
                    "at {subject}, the picture is over its limit of {most_cells} cells"
                )));
            }
            self.shelves.push(shelf);
        }
        Ok(())
    }

    /// The boards alone, with no chart.
    pub fn draw(&self, out: &mut impl Write, medium: Medium, is_captioned: bool) -> io::Result<()> {
        let said = match self.shelves.len() {
            0 => "No quiet patterns".into(),
            count => format!(
                "Quiet patterns of {}",
                listed(self.shelves.iter().map(|shelf| &shelf.subject), count)
            ),
        };
        let caption = format!("{said}. {}.", rule_line(&self.rule));
        if medium == Medium::Png && self.cells > OUTLINED_CELLS {
            return self.draw_flat(out, &caption);
        }
        let shelves = Picture::stack(self.shelves.iter().map(Shelf::picture), 1.5);
        let shelves = if medium == Medium::Tikz { shelves } else { shelves.within(30.0) };
        let words = is_captioned.then(|| Picture::paragraph(&caption, shelves.extent.x.max(10.0)));
        let margin = if medium == Medium::Tikz { 0.0 } else { 0.3 };
        let description = if is_captioned { &caption } else { "Boards of a toggle puzzle" };
        let picture = Picture::stack([shelves].into_iter().chain(words), 0.4).with_margin(margin);
        medium.draw(out, &picture, description)
    }

    /// The patterns as the presses on one large board, whose holes are the gaps between them.
    fn draw_flat(&self, out: &mut impl Write, description: &str) -> io::Result<()> {
        let outline = on_a_grid(Outline::of(&self.rule));
        let shear = |rows: usize| (rows as f64 * outline.row_step().x) as usize;
        let boards = || self.shelves.iter().flat_map(|shelf| &shelf.boards);
        let slot = |board: &Board| {
            let (rows, columns) = (board.size().rows(), board.size().columns());
            let gap = 1 + rows.min(columns) / 16;
            point((columns + gap) as f64, (rows + gap) as f64)
        };
        let area: f64 = boards().map(slot).map(|slot| slot.x * slot.y).sum();
        let (corners, extent) = flow(boards().map(slot), (2.0 * area).sqrt(), point(0.0, 0.0));
        let rows = extent.y as usize - 1;
        let size = Size::new(rows, extent.x as usize - 1 + shear(rows)).map_err(io::Error::other)?;
        let (mut holes, mut presses) = (Bits::filled(size.area()), Bits::zeros(size.area()));
        for (board, corner) in boards().zip(corners) {
            let (cells, top) = (board.shape().cells(), corner.y as usize);
            for row in 0..board.size().rows() {
                let start = size.row(top + row).start + corner.x as usize + shear(rows - top);
                holes.xor_range(start, &cells, board.size().row(row));
                presses.xor_range(start, board.on(), board.size().row(row));
            }
        }
        let (shape, plain) = (Shape::new(size, Some(holes)), Look::plain(outline, Face::Off));
        let look = |cell| {
            (!shape.is_hole(cell)).then(|| Look { mark: presses.get(cell).then_some(Mark::Press), ..plain })
        };
        png::flat(out, &Layout::grid(outline, &shape), look, description)
    }
}

impl Shelf {
    fn cells(&self) -> usize {
        self.boards.len() * self.boards[0].size().area()
    }

    fn layout(&self) -> Layout {
        layout(&self.rule, &self.boards[0], self.are_presses)
    }

    fn faces(&self) -> [Face; 2] {
        if self.are_presses { [Face::Blank, Face::Pressed] } else { [Face::Off, Face::On] }
    }

    fn picture(&self) -> Picture {
        let layout = self.layout();
        let look = |is_on: bool| Look::plain(layout.outline, self.faces()[usize::from(is_on)]);
        let draw = |board: &Board| Picture::of(&layout, |cell| look(board.on().get(cell)));
        let gap = 1.0 + layout.extent.y / 16.0;
        let for_a_square = (self.boards.len() as f64 * layout.extent.y / layout.extent.x).sqrt().ceil();
        let is_strip = layout.extent.x > ACROSS as f64 * layout.extent.y;
        let across = if is_strip { 1.0 } else { for_a_square.max(1.5 * ACROSS as f64) };
        Picture::flow(self.boards.iter().map(draw), across * (layout.extent.x + gap), gap)
    }

    /// Draws its boards into a chart, and says how tall that was.
    pub fn draw(&self, out: &mut impl Write) -> io::Result<usize> {
        if self.cells() > OUTLINED_CELLS {
            return self.draw_flat(out);
        }
        let picture = self.picture();
        let cell = (PLOT_WIDTH / picture.extent.x).min(2.0 * PLOT_WIDTH / picture.extent.y).min(LARGEST_CELL);
        writeln!(out, r#"<g transform="translate({LEFT} {TOP}) scale({})">"#, cell / svg::CELL)?;
        svg::inline(out, &picture)?;
        writeln!(out, "</g>")?;
        Ok((TOP + picture.extent.y * cell + GAP) as usize)
    }

    /// A path for each colour, with each run of cells as one box.
    fn draw_flat(&self, out: &mut impl Write) -> io::Result<usize> {
        let size = self.boards[0].size();
        let layout = Layout::grid(on_a_grid(self.layout().outline), self.boards[0].shape());
        let fitting = |across: usize| ((PLOT_WIDTH + GAP) / across as f64 - GAP) / layout.extent.x;
        let cell = fitting(self.boards.len().min(ACROSS))
            .max(4f64.min(fitting(1)))
            .min(2.0 * PLOT_WIDTH / layout.extent.y);
        let (corners, extent) =
            flow(self.boards.iter().map(|_| layout.extent * cell), PLOT_WIDTH + 1.0, point(GAP, GAP));
        for (board, corner) in self.boards.iter().zip(corners) {
            let (x, y, height) = (LEFT + corner.x, TOP + corner.y, cell * layout.outline.row_step().y);
            writeln!(out, r#"<g transform="translate({x:.1} {y:.1}) scale({cell} {height})">"#)?;
            for (face, cells) in self.faces().into_iter().zip([&board.shape().cells(), board.on()]) {
                write!(out, r##"<path fill="#{}" d=""##, face.color())?;
                for row in 0..size.rows() {
                    let mut left = layout.centre(size.row(row).start).x - 0.5;
                    for run in cells.slice(size.row(row)).iter().collect::<Vec<_>>().chunk_by(bool::eq) {
                        if run[0] {
                            write!(out, "M{left} {row}h{0}v1h-{0}z", run.len())?;
                        }
                        left += run.len() as f64;
                    }
                }
                writeln!(out, r#""/>"#)?;
            }
            writeln!(out, "</g>")?;
        }
        Ok((TOP + extent.y + GAP) as usize)
    }
}

/// Drawn flat, a graph's vertices are a row of squares.
fn on_a_grid(outline: Outline) -> Outline {
    if outline == Outline::Circle { Outline::Square } else { outline }
}
