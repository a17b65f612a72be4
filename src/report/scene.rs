//! What the formats for people show: a puzzle, the marks of its outcome, and a caption.

use std::io::{self, Write};

use super::caption::{self, rule_line};
use super::picture::{Anchor, End, Face, Look, Mark, Medium, Picture, png};
use crate::gf2::Bits;
use crate::layout::{Layout, Outline, Point, point, text_width};
use crate::limits;
use crate::puzzle::{Puzzle, Shape, Size, Target};
use crate::solve::Outcome;

/// In widths of a cell: the side past which a board is shrunk, and the least width of a caption.
const LARGEST_BOARD: f64 = 30.0;
const NARROWEST_CAPTION: f64 = 10.0;
const MARGIN: f64 = 0.5;
/// The cells of the largest target that is drawn beside its board.
const TARGET_CELLS: usize = 2500;
const BUTTON: Look = Look::plain(Outline::Square, Face::Blank);

pub(super) struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    outcome: Option<&'a Outcome>,
    pub layout: Layout,
    /// The cells that a closest end leaves short of the goal, if there are any.
    left: Option<&'a Bits>,
}

impl<'a> Scene<'a> {
    pub fn new(puzzle: &'a Puzzle, outcome: Option<&'a Outcome>) -> Self {
        let shortfall = outcome.and_then(Outcome::solution).and_then(|solution| solution.shortfall.as_ref());
        let left = shortfall.map(|left| left.cells.on()).filter(|left| !left.is_zero());
        Self { puzzle, outcome, layout: Layout::of(puzzle.rule(), puzzle.shape()), left }
    }

    #[inline]
    pub fn light(&self, cell: usize) -> Look {
        let plain = Look::plain(self.layout.outline, Face::light(self.puzzle.board().on().get(cell)));
        let mut look =
            if self.puzzle.rule().buttons_apart().is_some() { plain } else { self.press(cell, plain) };
        if matches!(self.outcome, Some(Outcome::Unsolvable(certificate)) if certificate.cells.get(cell)) {
            look.mark = Some(Mark::Certificate);
        }
        let is_left = self.left.is_some_and(|left| left.get(cell));
        Look {
            end: is_left.then_some(End::Left).or(self.puzzle.terms().is_free(cell).then_some(End::Free)),
            ..look
        }
    }

    #[inline]
    fn press(&self, press: usize, plain: Look) -> Look {
        let is_made =
            self.outcome.and_then(Outcome::solution).is_some_and(|solution| solution.presses.get(press));
        Look {
            mark: is_made.then_some(Mark::Press),
            is_locked: self.puzzle.terms().is_locked(press),
            ..plain
        }
    }

    /// Each look that needs explaining here, with its meaning.
    pub fn key(&self) -> impl Iterator<Item = (Look, &'static str)> {
        let (terms, off) = (self.puzzle.terms(), Look::plain(self.layout.outline, Face::Off));
        let press = if self.puzzle.rule().buttons_apart().is_some() { BUTTON } else { off };
        let is_solved = self.outcome.map(|outcome| outcome.solution().is_some());
        let entries = [
            (true, Look { face: Face::On, ..off }, "on"),
            (true, off, "off"),
            (is_solved == Some(true), Look { mark: Some(Mark::Press), ..press }, "press"),
            (is_solved == Some(false), Look { mark: Some(Mark::Certificate), ..off }, "certificate"),
            (terms.locked.is_some(), Look { is_locked: true, ..press }, "locked"),
            (terms.free.is_some(), Look { end: Some(End::Free), ..off }, "free"),
            (self.left.is_some(), Look { end: Some(End::Left), ..off }, "left short"),
        ];
        entries.into_iter().filter(|entry| entry.0).map(|(_, look, meaning)| (look, meaning))
    }

    /// The result and the rule, and if so asked the names of the buttons to press.
    pub fn caption(&self, lists_buttons: bool) -> String {
        let (puzzle, rule) = (self.puzzle, self.puzzle.rule());
        let mut text =
            self.outcome.map_or_else(|| caption::task(puzzle), |outcome| caption::result(puzzle, outcome));
        let solution = self.outcome.and_then(Outcome::solution).filter(|solution| solution.count() > 0);
        if let Some(solution) = solution.filter(|_| lists_buttons && rule.separate_buttons().is_some()) {
            text += &format!(" Press: {}.", solution.buttons(puzzle).collect::<Vec<_>>().join(", "));
        }
        format!("{text} {}.", rule_line(rule))
    }

    pub fn draw(&self, out: &mut impl Write, medium: Medium, is_captioned: bool) -> io::Result<()> {
        let (rule, size) = (self.puzzle.rule(), self.puzzle.board().size());
        let buttons = rule.buttons_apart().map(|_| Layout::of_presses(rule, self.puzzle.shape()));
        let is_named = !buttons.as_ref().unwrap_or(&self.layout).is_grid();
        let is_large = self.layout.is_grid() && size.rows().max(size.columns()) > png::DRAWN_SIDE;
        if medium == Medium::Png && (is_large || buttons.is_some() && !is_named) {
            return self.draw_flat(out);
        }
        let board = Picture::of(&self.layout, |cell| self.light(cell));
        let buttons = buttons
            .filter(|_| is_named)
            .map(|layout| Picture::of(&layout, |button| self.press(button, BUTTON)));
        if !is_captioned {
            let picture = Picture::stack([board].into_iter().chain(buttons), MARGIN);
            let picture =
                if medium == Medium::Tikz { picture } else { picture.within(LARGEST_BOARD).with_margin(0.1) };
            return medium.draw(out, &picture, "A toggle puzzle");
        }
        let boards = self.with_target(self.numbered(board));
        let buttons = buttons.map(|buttons| buttons.within(LARGEST_BOARD));
        let top = Picture::stack([boards].into_iter().chain(buttons), MARGIN);
        let width = top.extent.x.max(NARROWEST_CAPTION);
        let key = Picture::flow(self.key().map(|(look, meaning)| Picture::key(look, meaning)), width, 0.4);
        let mut caption = self.caption(!is_named);
        if rule.vertices().is_some() && !is_named {
            let (vertices, edges) = (limits::DRAWN_VERTICES, limits::DRAWN_EDGES);
            caption += &format!(" A graph is drawn as one up to {vertices} vertices and {edges} edges.");
        }
        let picture = Picture::stack([top, key, Picture::paragraph(&caption, width)], 0.35);
        medium.draw(out, &picture.with_margin(MARGIN), &self.caption(true))
    }

    /// Shrunk to fit, with as many of its rows and columns numbered as have room.
    fn numbered(&self, board: Picture) -> Picture {
        let (layout, size, scale) = (&self.layout, self.layout.shape.size, board.scale_within(LARGEST_BOARD));
        if !layout.is_grid() {
            return board.within(LARGEST_BOARD);
        }
        let steps = (0..8).flat_map(|power| [1, 5].map(|digit| digit * 10usize.pow(power)));
        let every = steps.into_iter().find(|&every| every as f64 * scale >= 0.75).unwrap_or(usize::MAX);
        let numbers = |count: usize| (every..=count).step_by(every);
        let mut labels: Vec<(Point, Anchor, String)> = Vec::new();
        for row in numbers(size.rows()) {
            let mut cells = size.row(row - 1);
            // Columns of hexagons slant, so each row names its first cell.
            let first = match layout.outline {
                Outline::Hexagon => {
                    cells.find(|&cell| !layout.shape.is_hole(cell)).map(|cell| (cell, size.name(cell)))
                }
                _ => Some((cells.start, row.to_string())),
            };
            labels.extend(first.map(|(cell, text)| {
                (layout.centre(cell) * scale - point(0.5 * scale + 0.15, 0.0), Anchor::End, text)
            }));
        }
        for column in numbers(size.columns()).filter(|_| layout.outline == Outline::Square) {
            let above = point(layout.centre(column - 1).x * scale, -0.3);
            labels.push((above, Anchor::Middle, column.to_string()));
        }
        let reaches = labels.iter().map(|(at, _, text)| *at - point(text_width(text), 0.2));
        let corner = Point::bounds(reaches.chain([Point::default()]))[0] * -1.0;
        let mut numbered = Picture::default().with(corner, scale, board);
        labels.into_iter().for_each(|(at, anchor, text)| numbered.write(corner + at, anchor, text));
        numbered
    }

    fn with_target(&self, board: Picture) -> Picture {
        let goal = match self.puzzle.target() {
            Target::Board(goal) if goal.size().area() <= TARGET_CELLS => goal.on(),
            _ => return board,
        };
        let look = |cell| {
            let end = self.puzzle.terms().is_free(cell).then_some(End::Free);
            Look { end, ..Look::plain(self.layout.outline, Face::light(goal.get(cell))) }
        };
        let titled =
            |title, picture| Picture::stack([Picture::paragraph(title, NARROWEST_CAPTION), picture], 0.1);
        let target = self.numbered(Picture::of(&self.layout, look));
        Picture::flow([titled("start", board), titled("target", target)], LARGEST_BOARD, 1.0)
    }

    /// A wiring's buttons follow its board as further rows.
    fn draw_flat(&self, out: &mut impl Write) -> io::Result<()> {
        let (shape, description) = (self.puzzle.shape(), self.caption(true));
        let light = |cell: usize| (!shape.is_hole(cell)).then(|| self.light(cell));
        let Some(buttons) = self.puzzle.rule().buttons_apart().map(|wiring| wiring.len()) else {
            return png::flat(out, &self.layout, light, &description);
        };
        let (size, columns) = (shape.size, shape.size.columns().max(buttons.min(16)).max(buttons.isqrt()));
        let both =
            Size::new(size.rows() + 1 + buttons.div_ceil(columns), columns).map_err(io::Error::other)?;
        let look = |place: usize| match size.index(both.cell(place)) {
            Some(cell) => light(cell),
            None => place
                .checked_sub((size.rows() + 1) * columns)
                .filter(|&button| button < buttons)
                .map(|button| self.press(button, BUTTON)),
        };
        png::flat(out, &Layout::grid(Outline::Square, &Shape::new(both, None)), look, &description)
    }
}
