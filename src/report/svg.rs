//! The board with its marks as a vector picture. On is light and off is dark, a press is a ring and
//! a certificate cell a cross, so nothing depends on hue.

use std::io::{self, Write};

use super::{Mark, Scene};
use crate::words::{wrapped, xml_escaped};

/// A cell's fill and its mark's ink, for off and for on.
pub(super) const COLORS: [([u8; 3], [u8; 3]); 2] =
    [([0x33, 0x41, 0x55], [0xff, 0xff, 0xff]), ([0xfd, 0xd8, 0x5d], [0x11, 0x18, 0x27])];

/// The frame of a cell that is left short: in grey, half way between off and on.
pub(super) const LEFT: [u8; 3] = [0xef, 0x44, 0x44];

const CELL: usize = 40;
const MARGIN: usize = 40;
const LEAST_WIDTH: usize = 440;
/// A large board is scaled down to about this width, so that its caption stays readable.
const MOST_WIDTH: usize = 1200;
const LINE_HEIGHT: usize = 20;
const LETTER_WIDTH: usize = 8;

pub(super) fn write(out: &mut impl Write, scene: &Scene) -> io::Result<()> {
    let size = scene.board.size();
    let scale = (MOST_WIDTH as f64 / (size.rows().max(size.columns()) * CELL) as f64).min(1.0);
    let scaled = |cells: usize| ((cells * CELL) as f64 * scale).ceil() as usize;
    let width = (scaled(size.columns()) + 2 * MARGIN).max(LEAST_WIDTH);
    let caption = &scene.caption;
    let lines = wrapped(caption, (width - 2 * MARGIN) / LETTER_WIDTH);
    let key_top = MARGIN + scaled(size.rows()) + 16;
    let height = key_top + 44 + lines.len() * LINE_HEIGHT;

    open(out, width, height, caption)?;
    symbols(out, scene.mark)?;
    writeln!(out, r#"<g transform="translate({MARGIN} {MARGIN}) scale({scale})">"#)?;
    for index in 0..size.area() {
        if let Some((on, marked)) = scene.cell(index) {
            place(
                out,
                on,
                marked.then_some(scene.mark),
                size.cell(index).column * CELL,
                size.cell(index).row * CELL,
            )?;
        }
    }
    for cell in scene.left.iter().flat_map(|left| left.ones()).map(|index| size.cell(index)) {
        outline(out, cell.column * CELL, cell.row * CELL)?;
    }
    writeln!(out, "</g>")?;
    numbers(out, scene, CELL as f64 * scale)?;
    let key = [(true, false, "on"), (false, false, "off"), (false, true, scene.mark_name())];
    for (index, (on, marked, name)) in
        key.into_iter().take(2 + usize::from(scene.marked.is_some())).enumerate()
    {
        let left = MARGIN + 70 * index;
        write!(out, r#"<g transform="translate({left} {key_top}) scale(0.5)">"#)?;
        place(out, on, marked.then_some(scene.mark), 0, 0)?;
        writeln!(out, r#"</g><text x="{}" y="{}">{name}</text>"#, left + 26, key_top + 15)?;
    }
    if scene.left.is_some() {
        let left = MARGIN + 70 * (2 + usize::from(scene.marked.is_some())) + 10;
        write!(out, r#"<g transform="translate({left} {key_top}) scale(0.5)">"#)?;
        outline(out, 0, 0)?;
        writeln!(out, r#"</g><text x="{}" y="{}">left short</text>"#, left + 26, key_top + 15)?;
    }
    for (index, line) in lines.iter().enumerate() {
        writeln!(
            out,
            r#"<text x="{MARGIN}" y="{}">{}</text>"#,
            key_top + 46 + index * LINE_HEIGHT,
            xml_escaped(line)
        )?;
    }
    writeln!(out, "</svg>")
}

/// Starts a picture with a white background.
pub(super) fn open(out: &mut impl Write, width: usize, height: usize, title: &str) -> io::Result<()> {
    write!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" "#
    )?;
    writeln!(out, r##"role="img" font-family="sans-serif" font-size="14" fill="#111827">"##)?;
    writeln!(
        out,
        r##"<title>{}</title><rect width="{width}" height="{height}" fill="#fff"/>"##,
        xml_escaped(title)
    )
}

fn symbols(out: &mut impl Write, mark: Mark) -> io::Result<()> {
    let shape = match mark {
        Mark::Press => r#"circle cx="20" cy="20" r="9""#,
        Mark::Certificate => r#"path d="M12 12 28 28M28 12 12 28""#,
    };
    writeln!(out, "<defs>")?;
    for (state, (fill, ink)) in ["off", "on"].into_iter().zip(COLORS) {
        let square = format!(r#"x="2" y="2" width="36" height="36" rx="6" fill="{}""#, hex(fill));
        writeln!(out, r#"<rect id="{state}" {square}/>"#)?;
        writeln!(
            out,
            r#"<g id="{state}{}"><rect {square}/><{shape} fill="none" stroke="{}" stroke-width="5"/></g>"#,
            suffix(mark),
            hex(ink)
        )?;
    }
    writeln!(out, "</defs>")
}

/// Pictures inlined in one page, such as a notebook, share their ids.
fn suffix(mark: Mark) -> &'static str {
    match mark {
        Mark::Press => "-marked",
        Mark::Certificate => "-crossed",
    }
}

fn place(out: &mut impl Write, on: bool, mark: Option<Mark>, x: usize, y: usize) -> io::Result<()> {
    let (state, suffix) = (if on { "on" } else { "off" }, mark.map_or("", suffix));
    writeln!(out, r##"<use href="#{state}{suffix}" x="{x}" y="{y}"/>"##)
}

/// Frames a cell that is left short of the goal.
fn outline(out: &mut impl Write, x: usize, y: usize) -> io::Result<()> {
    let (x, y, stroke) = (x + 4, y + 4, hex(LEFT));
    writeln!(
        out,
        r#"<rect x="{x}" y="{y}" width="32" height="32" rx="4" fill="none" stroke="{stroke}" stroke-width="6"/>"#
    )
}

fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Numbers the rows and columns: every one, or as many as have room.
fn numbers(out: &mut impl Write, scene: &Scene, pitch: f64) -> io::Result<()> {
    let size = scene.board.size();
    let every = [1, 5, 10, 50, 100, 1000, 10_000]
        .into_iter()
        .find(|&every| every as f64 * pitch >= 30.0)
        .unwrap_or(100_000);
    let centre = |number: usize| MARGIN as f64 + (number as f64 - 0.5) * pitch;
    writeln!(out, r##"<g fill="#64748b" font-size="12">"##)?;
    // Names too long for their columns are left to the caption.
    let has_room = scene.heading_width() as f64 * 6.5 <= (every as f64 * pitch).max(33.0)
        || scene.rule.vertices().is_none();
    for column in (every..=size.columns()).step_by(every).filter(|_| has_room) {
        writeln!(
            out,
            r#"<text x="{:.1}" y="{}" text-anchor="middle">{}</text>"#,
            centre(column),
            MARGIN - 8,
            xml_escaped(&scene.heading(column - 1))
        )?;
    }
    for row in (every..=size.rows()).step_by(every) {
        writeln!(
            out,
            r#"<text x="{}" y="{:.1}" text-anchor="end">{row}</text>"#,
            MARGIN - 8,
            centre(row) + 4.0
        )?;
    }
    writeln!(out, "</g>")
}
