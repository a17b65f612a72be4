//! A figure for each of a table of rectangles, shaded by its size.

use std::io::{Result, Write};

use super::chart::{Figure, LEFT, PLOT_WIDTH, TOP, round_step};
use crate::puzzle::Size;

const LARGEST_CELL: f64 = 36.0;
/// A cell narrower than this for each digit has its figure only in its tooltip.
const DIGIT_WIDTH: f64 = 7.5;

/// Says how tall it was.
pub(super) fn draw(out: &mut impl Write, sizes: &[Size], figures: &[Figure]) -> Result<usize> {
    let span = |side: fn(Size) -> usize| {
        let sides = || sizes.iter().map(|&size| side(size));
        sides().min().unwrap_or(0)..sides().max().map_or(0, |most| most + 1)
    };
    let (rows, columns, top) = (span(Size::rows), span(Size::columns), TOP + 36.0);
    let pitch = (PLOT_WIDTH / rows.len().max(columns.len()) as f64).min(LARGEST_CELL);
    let (x, y) = (
        |column| LEFT + (column - columns.start) as f64 * pitch,
        |row| top + (row - rows.start) as f64 * pitch,
    );
    let (width, height) = (columns.len() as f64 * pitch, rows.len() as f64 * pitch);
    let highest = figures.iter().map(|figure| figure.most).fold(1, u64::max);

    writeln!(out, r#"<g font-size="11" text-anchor="middle">"#)?;
    writeln!(
        out,
        r##"<rect x="{LEFT}" y="{top}" width="{width:.1}" height="{height:.1}" fill="#f1f5f9"/>"##
    )?;
    writeln!(out, r#"<text x="{:.1}" y="{}" font-size="14">columns</text>"#, LEFT + width / 2.0, TOP + 8.0)?;
    writeln!(
        out,
        r#"<text x="{}" y="{:.1}" font-size="14">rows</text>"#,
        LEFT - 58.0,
        top + height / 2.0 + 4.0
    )?;
    let every = round_step((1000.0 * 22.0 / pitch) as u64, 1000) as usize;
    for column in columns.clone().filter(|column| column.is_multiple_of(every)) {
        writeln!(out, r#"<text x="{:.1}" y="{}">{column}</text>"#, x(column) + pitch / 2.0, top - 8.0)?;
    }
    for row in rows.clone().filter(|row| row.is_multiple_of(every)) {
        writeln!(out, r#"<text x="{}" y="{:.1}">{row}</text>"#, LEFT - 18.0, y(row) + pitch / 2.0 + 4.0)?;
    }
    for (size, figure) in sizes.iter().zip(figures).filter(|(_, figure)| figure.most > 0) {
        // The root spreads the many small figures over more of the shades.
        let (x, y, shade) =
            (x(size.columns()), y(size.rows()), 0.1 + 0.9 * (figure.most as f64 / highest as f64).sqrt());
        let outline = if figure.least < figure.most { r##" stroke="#111827""## } else { "" };
        write!(out, r#"<rect x="{x:.2}" y="{y:.2}" width="{pitch:.2}" height="{pitch:.2}" "#)?;
        writeln!(
            out,
            r##"fill="#2b467a" fill-opacity="{shade:.2}"{outline}><title>{size}: {figure}</title></rect>"##
        )?;
        if pitch >= DIGIT_WIDTH * f64::from(highest.ilog10() + 1).max(1.6) {
            let ink = if shade > 0.6 { r##" fill="#fff""## } else { "" };
            writeln!(
                out,
                r#"<text x="{:.1}" y="{:.1}"{ink}>{}</text>"#,
                x + pitch / 2.0,
                y + pitch / 2.0 + 4.0,
                figure.most
            )?;
        }
    }
    writeln!(
        out,
        r#"</g><text x="{LEFT}" y="{:.1}" font-size="12">Pale is 0, and darkest is {highest}.</text>"#,
        top + height + 20.0
    )?;
    Ok((top + height) as usize + 36)
}
