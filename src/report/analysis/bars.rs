//! A bar chart, whose place within a panel the other drawings share.

use std::io::{Result, Write};

use crate::report::picture::svg;

const PANEL_HEIGHT: usize = 300;
pub const LEFT: f64 = 90.0;
pub const TOP: f64 = 48.0;
pub const PLOT_WIDTH: f64 = 760.0;
const PLOT_HEIGHT: f64 = 200.0;
const MOST_LABELS: u64 = 20;

/// A number that is known to lie between two others, which are mostly the same.
#[derive(Clone, Copy, Debug)]
pub struct Figure {
    pub least: u64,
    pub most: u64,
}

impl Figure {
    pub fn between(least: usize, most: usize) -> Self {
        Self { least: least as u64, most: most as u64 }
    }
}

impl std::fmt::Display for Figure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { least, most } = self;
        if least == most { write!(f, "{most}") } else { write!(f, "{least} to {most}, not proven") }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that covers the range in at most `most` steps.
pub fn round_step(range: u64, most: u64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|step| range.div_ceil(*step) <= most).unwrap_or(range)
}

pub fn tenths(length: f64) -> String {
    format!("{length:.1}")
}

/// Says how tall it was.
pub fn draw(out: &mut impl Write, axis: &str, bars: Vec<(String, Figure)>) -> Result<usize> {
    let foot = TOP + PLOT_HEIGHT;
    svg::text(out, LEFT + PLOT_WIDTH / 2.0, foot + 42.0, r#" text-anchor="middle""#, axis)?;
    let highest = bars.iter().map(|(_, figure)| figure.most).fold(1, u64::max);
    let step = round_step(highest, 5);
    let ceiling = highest.next_multiple_of(step);
    let y = |value: u64| TOP + PLOT_HEIGHT * (1.0 - value as f64 / ceiling as f64);
    for tick in (0..=ceiling).step_by(step as usize) {
        writeln!(out, r##"<path d="M{LEFT} {:.1}h{PLOT_WIDTH}" stroke="#cbd5e1"/>"##, y(tick))?;
        svg::text(out, LEFT - 8.0, tenths(y(tick) + 4.0), r#" text-anchor="end" font-size="12""#, tick)?;
    }
    let pitch = PLOT_WIDTH / bars.len() as f64;
    let (width, every) = ((0.75 * pitch).clamp(1.0, 60.0), round_step(bars.len() as u64, MOST_LABELS));
    // A run of numbers is labelled at the round ones.
    let first = bars.first().and_then(|(label, _)| label.parse::<u64>().ok()).unwrap_or(0);
    let offset =
        if (first..).zip(&bars).all(|(number, (label, _))| number.to_string() == *label) { first } else { 0 };
    for (index, (label, figure)) in bars.iter().enumerate() {
        let centre = LEFT + (index as f64 + 0.5) * pitch;
        for (top, bottom, paint) in [
            (figure.least, 0, r##"fill="#2b467a""##),
            (figure.most, figure.least, r##"fill="#fff" stroke="#2b467a""##),
        ] {
            if top > bottom {
                let (x, y, height) = (centre - width / 2.0, y(top), y(bottom) - y(top));
                write!(out, r#"<rect x="{x:.2}" y="{y:.1}" width="{width:.2}" height="{height:.1}" "#)?;
                writeln!(out, "{paint}><title>{label}: {figure}</title></rect>")?;
            }
        }
        if (offset + index as u64).is_multiple_of(every) {
            svg::text(out, tenths(centre), foot + 18.0, r#" text-anchor="middle" font-size="12""#, label)?;
        }
    }
    Ok(PANEL_HEIGHT)
}
