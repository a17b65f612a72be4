//! A picture as SVG.

use std::fmt::Display;
use std::io::{Result, Write};

use super::items::{Anchor, EDGE_WIDTH, FONT_SIZE, Item, Picture};
use super::look::{EDGE, Figure, INK};
use crate::layout::{Point, rounded};
use crate::text::markup::xml_escaped;

/// Pixels across a cell.
pub const CELL: f64 = 40.0;

fn pixels(at: Point) -> [f64; 2] {
    [at.x, at.y].map(|along| rounded(along * CELL))
}

pub(super) fn write(out: &mut impl Write, picture: &Picture, title: &str) -> Result<()> {
    let [width, height] = pixels(picture.extent).map(|length| length.ceil() as usize);
    open(out, width, height, title)?;
    inline(out, picture)?;
    writeln!(out, "</svg>")
}

/// Starts a picture with a white background.
pub fn open(out: &mut impl Write, width: usize, height: usize, title: &str) -> Result<()> {
    let (size, font) = (format!(r#"width="{width}" height="{height}""#), FONT_SIZE * CELL);
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}" "#)?;
    writeln!(out, r##"role="img" font-family="sans-serif" font-size="{font}" fill="#{INK}">"##)?;
    writeln!(out, r##"<title>{}</title><rect {size} fill="#fff"/>"##, xml_escaped(title))
}

/// `attributes` is empty or starts with a space.
pub fn text(
    out: &mut impl Write,
    x: impl Display,
    y: impl Display,
    attributes: &str,
    text: impl Display,
) -> Result<()> {
    writeln!(out, r#"<text x="{x}" y="{y}"{attributes}>{}</text>"#, xml_escaped(&text.to_string()))
}

/// Draws into one that is open.
pub fn inline(out: &mut impl Write, picture: &Picture) -> Result<()> {
    writeln!(out, "<defs>")?;
    for look in picture.looks() {
        write!(out, r#"<g id="{look}">"#)?;
        for (figure, color) in look.figures() {
            let shape = match figure {
                Figure::Disc(centre, radius) => {
                    let [x, y] = pixels(centre);
                    format!(r#"circle cx="{x}" cy="{y}" r="{}""#, rounded(radius * CELL))
                }
                Figure::Polygon(corners) => {
                    let corners: Vec<String> =
                        corners.into_iter().flat_map(pixels).map(|along| along.to_string()).collect();
                    format!(r#"polygon points="{}""#, corners.join(" "))
                }
            };
            write!(out, r##"<{shape} fill="#{color}"/>"##)?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</defs>")?;
    items(out, picture)
}

fn items(out: &mut impl Write, picture: &Picture) -> Result<()> {
    for item in &picture.items {
        match item {
            Item::Edge(ends) => {
                let ([[x1, y1], [x2, y2]], width) = (ends.map(pixels), EDGE_WIDTH * CELL);
                writeln!(
                    out,
                    r##"<path d="M{x1} {y1} {x2} {y2}" stroke="#{EDGE}" stroke-width="{width}"/>"##
                )?;
            }
            Item::Cell(centre, look) => {
                let [x, y] = pixels(*centre);
                writeln!(out, r##"<use href="#{look}" x="{x}" y="{y}"/>"##)?;
            }
            Item::Text(at, anchor, words) => {
                let [x, y] = pixels(Point { y: at.y + FONT_SIZE / 3.0, ..*at });
                let anchor = match anchor {
                    Anchor::Start => r#" text-anchor="start""#,
                    Anchor::Middle => r#" text-anchor="middle""#,
                    Anchor::End => r#" text-anchor="end""#,
                };
                text(out, x, y, anchor, words)?;
            }
            Item::Part(corner, scale, part) => {
                let [x, y] = pixels(*corner);
                writeln!(out, r#"<g transform="translate({x} {y}) scale({scale})">"#)?;
                items(out, part)?;
                writeln!(out, "</g>")?;
            }
        }
    }
    Ok(())
}
