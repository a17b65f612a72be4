//! A picture as one `tikzpicture`, which needs no library. Each look is a `pic` that an author can restyle.

use std::io::{Result, Write};

use super::items::{Anchor, EDGE_WIDTH, FONT_SIZE, Item, Picture};
use super::look::{Color, EDGE, Figure};
use crate::layout::{Point, rounded};
use crate::text::markup::tex_label;

/// In TeX's points: a cell at its largest, and the side of a picture that fits an article's page.
const CELL: f64 = 22.0;
const PAGE: f64 = 340.0;

fn color(color: Color) -> String {
    let [red, green, blue] = color.0;
    format!("{{rgb,255:red,{red};green,{green};blue,{blue}}}")
}

fn coordinate(at: Point) -> String {
    format!("({},{})", rounded(at.x), rounded(at.y))
}

pub(super) fn write(out: &mut impl Write, picture: &Picture) -> Result<()> {
    // Parts of a picture differ in scale only where it has a caption, so one unit serves for all.
    let unit = CELL * picture.scale_within(PAGE / CELL);
    let (font, width) = (rounded(FONT_SIZE * unit), rounded(EDGE_WIDTH * unit));
    writeln!(out, r"\begin{{tikzpicture}}[x={0}pt, y=-{0}pt, transform shape,", rounded(unit))?;
    writeln!(out, r"  edge/.style={{draw={}, line width={width}pt}},", color(EDGE))?;
    // Not every font comes in every size.
    let scale = rounded(font / 10.0);
    write!(out, r"  label text/.style={{font=\sffamily\normalsize, inner sep=0pt, scale={scale}}}")?;
    for look in picture.looks() {
        write!(out, ",\n  {look}/.pic={{")?;
        for (figure, paint) in look.figures() {
            let path = match figure {
                Figure::Disc(centre, radius) => {
                    format!("{} circle[radius={}]", coordinate(centre), rounded(radius))
                }
                Figure::Polygon(corners) => {
                    corners.into_iter().map(|at| coordinate(at) + " -- ").collect::<String>() + "cycle"
                }
            };
            write!(out, "\n    \\fill[fill={}] {path};", color(paint))?;
        }
        write!(out, "}}")?;
    }
    let mut lines = vec!["]".into()];
    picture.each(Point::default(), 1.0, &mut |item, corner, scale| {
        let at = |at: Point| coordinate(corner + at * scale);
        lines.push(match item {
            Item::Edge([from, to]) => format!(r"  \path[edge] {} -- {};", at(*from), at(*to)),
            Item::Cell(centre, look) => format!(r"  \pic at {} {{{look}}};", at(*centre)),
            Item::Text(place, anchor, text) => {
                let anchor = match anchor {
                    Anchor::Start => "mid west",
                    Anchor::Middle => "mid",
                    Anchor::End => "mid east",
                };
                format!(r"  \node[label text, anchor={anchor}] at {} {{{}}};", at(*place), tex_label(text))
            }
            Item::Part(..) => return,
        });
    });
    writeln!(out, "{}\n\\end{{tikzpicture}}", lines.join("\n"))
}
