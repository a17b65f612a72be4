//! A picture as pixels. An edge of a figure is smoothed by how far each pixel's centre lies inside it.

use std::io::{Result, Write};
use std::ops::Range;

use font8x8::legacy::{BASIC_LEGACY, GREEK_LEGACY, LATIN_LEGACY};

use super::items::{EDGE_WIDTH, Item, Picture};
use super::look::{Color, EDGE, Figure, INK, PAPER};
use super::png;
use crate::layout::{LETTER_WIDTH, Point, point};

/// Pixels across a cell. A dot of the font is then two.
const CELL: f64 = 80.0;
const GLYPH_DOTS: usize = 8;
const MISSING_GLYPH: [u8; 8] = [0x3f, 0x21, 0x21, 0x21, 0x21, 0x21, 0x3f, 0];

struct Canvas {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

pub(super) fn write(out: &mut impl Write, picture: &Picture, description: &str) -> Result<()> {
    let [width, height] =
        [picture.extent.x, picture.extent.y].map(|length| (length * CELL).ceil().max(1.0) as usize);
    let mut canvas = Canvas { width, height, pixels: vec![PAPER.0; width * height] };
    picture.each(Point::default(), CELL, &mut |item, corner, scale| match item {
        Item::Edge(ends) => canvas.paint(&Figure::bar(*ends, EDGE_WIDTH), EDGE, corner, scale),
        Item::Cell(centre, look) => {
            for (figure, color) in look.figures() {
                canvas.paint(&figure, color, corner + *centre * scale, scale);
            }
        }
        Item::Text(at, anchor, text) => {
            let start = *at - point(text.chars().count() as f64 * anchor.share(), 0.5) * LETTER_WIDTH;
            canvas.write(text, corner + start * scale, LETTER_WIDTH * scale / GLYPH_DOTS as f64);
        }
        Item::Part(..) => {}
    });
    let rows = canvas.pixels.chunks(width).map(|row| row.as_flattened().to_vec());
    png::write(out, (width, height), None, description, rows)
}

impl Canvas {
    fn paint(&mut self, figure: &Figure, color: Color, origin: Point, scale: f64) {
        match figure {
            Figure::Disc(centre, radius) => {
                let (centre, radius) = (origin + *centre * scale, radius * scale);
                let around = |middle: f64| (middle - radius, middle + radius);
                let depth = |at: Point| radius - (at - centre).length();
                self.fill(around(centre.y), |_| around(centre.x), depth, color);
            }
            Figure::Polygon(corners) => {
                let corners: Vec<Point> = corners.iter().map(|&corner| origin + corner * scale).collect();
                let side = |(&from, &to): (&Point, &Point)| {
                    (from, (to - from) * (1.0 / (to - from).length().max(1e-9)))
                };
                let sides: Vec<(Point, Point)> =
                    corners.iter().zip(corners.iter().cycle().skip(1)).map(side).collect();
                let [low, high] = Point::bounds(corners);
                // Only the part of each row that is near the figure is visited, or a long edge would cost its whole box.
                let span = |y: f64| {
                    let (mut left, mut right) = (low.x, high.x);
                    for (from, way) in sides.iter().filter(|(_, way)| way.y.abs() > 1e-6) {
                        let x = from.x + (way.x * (y - from.y) + 0.5) / way.y;
                        if way.y > 0.0 { right = right.min(x) } else { left = left.max(x) }
                    }
                    (left, right)
                };
                let depth = |at: Point| {
                    sides.iter().map(|&(from, way)| way.cross(at - from)).fold(f64::MAX, f64::min)
                };
                self.fill((low.y, high.y), span, depth, color);
            }
        }
    }

    fn fill(
        &mut self,
        rows: (f64, f64),
        span: impl Fn(f64) -> (f64, f64),
        depth: impl Fn(Point) -> f64,
        color: Color,
    ) {
        for y in touched(rows, self.height) {
            for x in touched(span(y as f64 + 0.5), self.width) {
                self.blend(x, y, color, depth(point(x as f64 + 0.5, y as f64 + 0.5)) + 0.5);
            }
        }
    }

    fn blend(&mut self, x: usize, y: usize, color: Color, cover: f64) {
        for (channel, wanted) in self.pixels[y * self.width + x].iter_mut().zip(color.0) {
            let [old, new] = [*channel, wanted].map(f64::from);
            *channel = (old + (new - old) * cover.clamp(0.0, 1.0)).round() as u8;
        }
    }

    /// `dot` is the side of one of the font's dots, in pixels.
    fn write(&mut self, text: &str, corner: Point, dot: f64) {
        const SAMPLES: [(f64, f64); 4] = [(0.25, 0.25), (0.75, 0.25), (0.25, 0.75), (0.75, 0.75)];
        let glyphs: Vec<[u8; 8]> = text.chars().map(glyph).collect();
        let (corner, side) = (point(corner.x.round(), corner.y.round()), dot * GLYPH_DOTS as f64);
        let is_inked = |at: Point| {
            let [x, y] =
                [at.x - corner.x, at.y - corner.y].map(|along| (along / dot).floor() as isize as usize);
            let row = glyphs.get(x / GLYPH_DOTS).and_then(|glyph| glyph.get(y));
            row.is_some_and(|row| row >> (x % GLYPH_DOTS) & 1 == 1)
        };
        for y in touched((corner.y, corner.y + side), self.height) {
            for x in touched((corner.x, corner.x + side * glyphs.len() as f64), self.width) {
                let inked =
                    SAMPLES.iter().filter(|(right, down)| is_inked(point(x as f64 + right, y as f64 + down)));
                self.blend(x, y, INK, inked.count() as f64 / SAMPLES.len() as f64);
            }
        }
    }
}

fn touched((from, to): (f64, f64), side: usize) -> Range<usize> {
    (from - 0.5) as usize..((to + 1.5) as usize).min(side)
}

fn glyph(symbol: char) -> [u8; 8] {
    let blocks: [(usize, &[[u8; 8]]); 3] =
        [(0, &BASIC_LEGACY), (0xa0, &LATIN_LEGACY), (0x390, &GREEK_LEGACY)];
    let found =
        blocks.into_iter().find_map(|(first, block)| block.get((symbol as usize).checked_sub(first)?));
    found.copied().unwrap_or(MISSING_GLYPH)
}
