//! A picture with no format yet: cells, lines and text at their places.

use std::collections::BTreeSet;

use super::look::Look;
use crate::layout::{LETTER_WIDTH, LINE_HEIGHT, Layout, Point, flow, point, text_width};
use crate::text::words::wrapped;

/// The height of text, in widths of a cell.
pub const FONT_SIZE: f64 = 0.35;
pub const EDGE_WIDTH: f64 = 0.05;

#[derive(Debug, Default)]
pub struct Picture {
    /// The width and the height, in widths of a cell.
    pub extent: Point,
    pub(super) items: Vec<Item>,
}

#[derive(Debug)]
pub(super) enum Item {
    Edge([Point; 2]),
    Cell(Point, Look),
    /// The point is halfway up the text.
    Text(Point, Anchor, String),
    /// With its top left and its scale.
    Part(Point, f64, Picture),
}

#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Picture {
    pub fn of(layout: &Layout, look: impl Fn(usize) -> Look) -> Self {
        let cells = layout.cells().map(|(cell, centre)| Item::Cell(centre, look(cell)));
        let names =
            layout.names.iter().map(|name| Item::Text(name.centre, Anchor::Middle, name.text.clone()));
        Self {
            extent: layout.extent,
            items: layout.segments().map(Item::Edge).chain(cells).chain(names).collect(),
        }
    }

    /// One cell, with what it means beside it.
    pub fn key(look: Look, meaning: &str) -> Self {
        let cell = Self { extent: point(1.0, 1.0), items: vec![Item::Cell(point(0.5, 0.5), look)] };
        let mut key = Self::default().with(Point::default(), 0.55, cell);
        key.write(point(0.7, 0.275), Anchor::Start, meaning.into());
        key
    }

    pub fn paragraph(text: &str, width: f64) -> Self {
        let mut paragraph = Self::default();
        for line in wrapped(text, (width / LETTER_WIDTH) as usize) {
            paragraph.write(point(0.0, paragraph.extent.y + LINE_HEIGHT / 2.0), Anchor::Start, line);
        }
        paragraph
    }

    /// Side by side, in lines of at most this width.
    pub fn flow(parts: impl IntoIterator<Item = Self>, width: f64, gap: f64) -> Self {
        let parts = Vec::from_iter(parts);
        let (corners, _) = flow(parts.iter().map(|part| part.extent), width, point(gap, gap));
        std::iter::zip(corners, parts)
            .fold(Self::default(), |all, (corner, part)| all.with(corner, 1.0, part))
    }

    /// One below another. Each is given some width, or it would share a line with the next.
    pub fn stack(parts: impl IntoIterator<Item = Self>, gap: f64) -> Self {
        let widened = |part: Self| Self { extent: point(part.extent.x.max(0.01), part.extent.y), ..part };
        Self::flow(parts.into_iter().map(widened), 0.0, gap)
    }

    /// The factor that shrinks it, if need be, to fit a square.
    pub fn scale_within(&self, side: f64) -> f64 {
        (side / self.extent.x.max(self.extent.y)).min(1.0)
    }

    pub fn within(self, side: f64) -> Self {
        Self::default().with(Point::default(), self.scale_within(side), self)
    }

    pub fn with_margin(self, margin: f64) -> Self {
        let inner = Self::default().with(point(margin, margin), 1.0, self);
        Self { extent: inner.extent + point(margin, margin), ..inner }
    }

    pub fn with(mut self, corner: Point, scale: f64, part: Self) -> Self {
        self.reach(corner + part.extent * scale);
        self.items.push(Item::Part(corner, scale, part));
        self
    }

    pub fn write(&mut self, at: Point, anchor: Anchor, text: String) {
        self.reach(at + point(text_width(&text) * (1.0 - anchor.share()), LINE_HEIGHT / 2.0));
        self.items.push(Item::Text(at, anchor, text));
    }

    fn reach(&mut self, corner: Point) {
        self.extent = Point::bounds([self.extent, corner])[1];
    }

    /// Calls `visit` with everything that is drawn, the top left of the part that it is in, and that part's scale.
    pub(super) fn each(&self, corner: Point, scale: f64, visit: &mut impl FnMut(&Item, Point, f64)) {
        for item in &self.items {
            match item {
                Item::Part(at, factor, part) => part.each(corner + *at * scale, scale * factor, visit),
                item => visit(item, corner, scale),
            }
        }
    }

    /// The vector formats define each once.
    pub(super) fn looks(&self) -> BTreeSet<Look> {
        let mut looks = BTreeSet::new();
        self.each(Point::default(), 1.0, &mut |item, _, _| {
            if let Item::Cell(_, look) = item {
                looks.insert(*look);
            }
        });
        looks
    }
}

impl Anchor {
    /// How much of the text lies left of its point.
    pub(super) fn share(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}
