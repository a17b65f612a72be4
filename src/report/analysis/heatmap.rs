//! A figure for each of a table of rectangles, shaded by its size.

use std::collections::BTreeSet;
use std::io::{Result, Write};

use super::bars::{Figure, LEFT, PLOT_WIDTH, TOP, round_step, tenths};
use crate::puzzle::Size;
use crate::report::picture::svg;

const LARGEST_CELL: f64 = 36.0;
/// A cell narrower than this for each digit has its figure only in its tooltip.
const DIGIT_WIDTH: f64 = 7.5;

/// The different numbers of rows and of columns, in order.
fn axes(sizes: &[Size]) -> [Vec<usize>; 2] {
    [Size::rows, Size::columns]
        .map(|side| BTreeSet::from_iter(sizes.iter().copied().map(side)).into_iter().collect())
}

/// Whether these are a table, of which at most the last row is unfinished. A gap would read as 0.
pub fn is_filled_by(sizes: &[Size]) -> bool {
    let [rows, columns] = axes(sizes);
    let places = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
    sizes.iter().zip(places).all(|(size, place)| (size.rows(), size.columns()) == place)
}

/// Says how tall it was.
pub fn draw(out: &mut impl Write, sizes: &[Size], figures: &[Figure]) -> Result<usize> {
    let ([rows, columns], top) = (axes(sizes), TOP + 36.0);
    let pitch = (PLOT_WIDTH / rows.len().max(columns.len()) as f64).min(LARGEST_CELL);
    let x = |column| LEFT + columns.partition_point(|&other| other < column) as f64 * pitch;
    let y = |row| top + rows.partition_point(|&other| other < row) as f64 * pitch;
    let (width, height) = (columns.len() as f64 * pitch, rows.len() as f64 * pitch);
    let highest = figures.iter().map(|figure| figure.most).fold(1, u64::max);

    writeln!(out, r#"<g font-size="11" text-anchor="middle">"#)?;
    writeln!(
        out,
        r##"<rect x="{LEFT}" y="{top}" width="{width:.1}" height="{height:.1}" fill="#f1f5f9"/>"##
    )?;
    svg::text(out, tenths(LEFT + width / 2.0), TOP + 8.0, r#" font-size="14""#, "columns")?;
    svg::text(out, LEFT - 58.0, tenths(top + height / 2.0 + 4.0), r#" font-size="14""#, "rows")?;
    let every = round_step((1000.0 * 22.0 / pitch) as u64, 1000) as usize;
    let labelled = |axis: &[usize]| {
        Vec::from_iter(axis.iter().copied().skip((every - axis[0] % every) % every).step_by(every))
    };
    for column in labelled(&columns) {
        svg::text(out, tenths(x(column) + pitch / 2.0), top - 8.0, "", column)?;
    }
    for row in labelled(&rows) {
        svg::text(out, LEFT - 18.0, tenths(y(row) + pitch / 2.0 + 4.0), "", row)?;
    }
    for (size, figure) in sizes.iter().zip(figures).filter(|(_, figure)| figure.most > 0) {
        let (x, y) = (x(size.columns()), y(size.rows()));
        // The root spreads the many small figures over more of the shades.
        let shade = 0.1 + 0.9 * (figure.most as f64 / highest as f64).sqrt();
        let outline = if figure.least < figure.most { r##" stroke="#111827""## } else { "" };
        write!(out, r#"<rect x="{x:.2}" y="{y:.2}" width="{pitch:.2}" height="{pitch:.2}" "#)?;
        writeln!(
            out,
            r##"fill="#2b467a" fill-opacity="{shade:.2}"{outline}><title>{size}: {figure}</title></rect>"##
        )?;
        if pitch >= DIGIT_WIDTH * f64::from(highest.ilog10() + 1).max(1.6) {
            let ink = if shade > 0.6 { r##" fill="#fff""## } else { "" };
            svg::text(out, tenths(x + pitch / 2.0), tenths(y + pitch / 2.0 + 4.0), ink, figure.most)?;
        }
    }
    write!(out, "</g>")?;
    let key = format!("Pale is 0, and darkest is {highest}.");
    svg::text(out, LEFT, tenths(top + height + 20.0), r#" font-size="12""#, key)?;
    Ok((top + height) as usize + 36)
}
