//! A picture with no format yet: cells, lines and text at their places. One file for each format draws that.

mod look;
pub mod png;
mod raster;
pub mod svg;
pub mod tikz;

use std::collections::BTreeSet;

use look::{Color, Figure};
pub use look::{End, Face, Look, Mark};

use crate::layout::{LETTER_WIDTH, LINE_HEIGHT, Layout, Point, flow, point, text_width};
use crate::words::wrapped;

/// The height of text, in widths of a cell.
const FONT_SIZE: f64 = 0.35;
const EDGE_WIDTH: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Svg,
    Png,
    Tikz,
}

#[derive(Debug, Default)]
pub struct Picture {
    /// The width and the height, in widths of a cell.
    pub extent: Point,
    items: Vec<Item>,
}

#[derive(Debug)]
enum Item {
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
    pub fn flow(parts: Vec<Self>, width: f64, gap: f64) -> Self {
        let (corners, _) = flow(parts.iter().map(|part| part.extent), width, point(gap, gap));
        corners
            .into_iter()
            .zip(parts)
            .fold(Self::default(), |all, (corner, part)| all.with(corner, 1.0, part))
    }

    /// One below another.
    pub fn stack(parts: impl IntoIterator<Item = Self>, gap: f64) -> Self {
        Self::flow(parts.into_iter().map(|part| part.at_least(0.01)).collect(), 0.0, gap)
    }

    fn at_least(self, width: f64) -> Self {
        Self { extent: point(self.extent.x.max(width), self.extent.y), ..self }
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
    fn each(&self, corner: Point, scale: f64, visit: &mut impl FnMut(&Item, Point, f64)) {
        for item in &self.items {
            match item {
                Item::Part(at, factor, part) => part.each(corner + *at * scale, scale * factor, visit),
                item => visit(item, corner, scale),
            }
        }
    }

    /// The vector formats define each once.
    fn looks(&self) -> BTreeSet<Look> {
        let mut looks = BTreeSet::new();
        self.each(Point::default(), 1.0, &mut |item, _, _| {
            if let Item::Cell(_, look) = item {
                looks.insert(*look);
            }
        });
        looks
    }

    /// `description` is for those who cannot see it.
    pub fn draw(
        &self,
        out: &mut impl std::io::Write,
        medium: Medium,
        description: &str,
    ) -> std::io::Result<()> {
        match medium {
            Medium::Svg => svg::write(out, self, description),
            Medium::Png => raster::write(out, self, description),
            Medium::Tikz => tikz::write(out, self),
        }
    }
}

impl Anchor {
    /// How much of the text lies left of its point.
    fn share(self) -> f64 {
        match self {
            Self::Start => 0.0,
            Self::Middle => 0.5,
            Self::End => 1.0,
        }
    }
}
