//! A figure for each of a table of rectangles, shaded by its size.

use std::collections::BTreeSet;
use std::io::{Result, Write};

use super::chart::{Figure, LEFT, PLOT_WIDTH, TOP, round_step};
use crate::puzzle::Size;

const LARGEST_CELL: f64 = 36.0;
/// A cell narrower than this for each digit has its figure only in its tooltip.
const DIGIT_WIDTH: f64 = 7.5;

/// The different numbers of rows and of columns, in order.
fn axes(sizes: &[Size]) -> [Vec<usize>; 2] {
    [Size::rows, Size::columns]
        .map(|side| BTreeSet::from_iter(sizes.iter().copied().map(side)).into_iter().collect())
}

/// Whether these are a table, of which at most the last row is unfinished. A gap would read as 0.
pub(super) fn is_filled_by(sizes: &[Size]) -> bool {
    let [rows, columns] = axes(sizes);
    let places = rows.iter().flat_map(|&row| columns.iter().map(move |&column| (row, column)));
    sizes.iter().zip(places).all(|(size, place)| (size.rows(), size.columns()) == place)
}

/// Says how tall it was.
pub(super) fn draw(out: &mut impl Write, sizes: &[Size], figures: &[Figure]) -> Result<usize> {
    let ([rows, columns], top) = (axes(sizes), TOP + 36.0);
    let pitch = (PLOT_WIDTH / rows.len().max(columns.len()) as f64).min(LARGEST_CELL);
    let (x, y) = (
        |column| LEFT + columns.partition_point(|&other| other < column) as f64 * pitch,
        |row| top + rows.partition_point(|&other| other < row) as f64 * pitch,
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
    let labelled = |axis: &[usize]| {
        Vec::from_iter(axis.iter().copied().skip((every - axis[0] % every) % every).step_by(every))
    };
    for column in labelled(&columns) {
        writeln!(out, r#"<text x="{:.1}" y="{}">{column}</text>"#, x(column) + pitch / 2.0, top - 8.0)?;
    }
    for row in labelled(&rows) {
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
