//! Bar charts of a sweep: nullity by size, and the all-on minimum and distances where they were asked for.

use std::io::{Result, Write};

use super::{rule_line, svg};
use crate::explore::Analysis;
use crate::solve::Outcome;
use crate::words::xml_escaped;

const WIDTH: usize = 880;
const HEADING_HEIGHT: usize = 32;
const PANEL_HEIGHT: usize = 300;
/// The plot's place within a panel.
const LEFT: f64 = 90.0;
const TOP: f64 = 48.0;
const PLOT_WIDTH: f64 = 760.0;
const PLOT_HEIGHT: f64 = 200.0;
const MOST_LABELS: usize = 20;

#[derive(Debug)]
struct Bar {
    label: String,
    value: u64,
    /// How much of the value is proven. The rest is drawn hollow.
    proven: u64,
}

impl Bar {
    fn exact(label: String, value: u64) -> Self {
        Self { label, value, proven: value }
    }
}

#[derive(Debug, Default)]
pub(super) struct Chart {
    rule_line: String,
    nullities: Vec<Bar>,
    all_on: Vec<Bar>,
    distances: Vec<(String, Vec<Bar>)>,
}

impl Chart {
    pub fn add(&mut self, analysis: &Analysis) {
        let size = analysis.size;
        self.rule_line = rule_line(&analysis.rule);
        let label = if size.rows() == size.columns() { size.rows().to_string() } else { size.to_string() };
        if let Some(solution) = analysis.all_on.as_ref().map(Outcome::solution) {
            let (value, proven) =
                solution.map_or((0, 0), |solution| (solution.count() as u64, solution.lower_bound() as u64));
            self.all_on.push(Bar { label: label.clone(), value, proven });
        }
        if let Some(distances) = &analysis.distances {
            let bars = distances
                .boards
                .iter()
                .enumerate()
                .map(|(presses, &boards)| Bar::exact(presses.to_string(), boards));
            self.distances.push((format!("Solvable {size} boards by fewest presses"), bars.collect()));
        }
        self.nullities.push(Bar::exact(label, analysis.nullity as u64));
    }

    pub fn write(&self, out: &mut impl Write) -> Result<()> {
        let mut all_on = String::from("Fewest presses for the all-on board");
        if self.all_on.iter().any(|bar| bar.proven < bar.value) {
            all_on += " (hollow: not proven)";
        }
        if self.all_on.iter().any(|bar| bar.value == 0) {
            all_on += " (no bar: unsolvable)";
        }
        let mut panels = vec![
            ("Nullity: a solvable board has 2^nullity solutions", "size", &self.nullities),
            (&all_on, "size", &self.all_on),
        ];
        panels.extend(self.distances.iter().map(|(title, bars)| (title.as_str(), "presses", bars)));
        panels.retain(|(.., bars)| !bars.is_empty());
        svg::open(
            out,
            WIDTH,
            HEADING_HEIGHT + PANEL_HEIGHT * panels.len().max(1),
            "Analysis of a toggle puzzle",
        )?;
        writeln!(out, r#"<text x="{LEFT}" y="28" font-size="18">{}</text>"#, xml_escaped(&self.rule_line))?;
        for (index, (title, axis, bars)) in panels.into_iter().enumerate() {
            writeln!(out, r#"<g transform="translate(0 {})">"#, HEADING_HEIGHT + index * PANEL_HEIGHT)?;
            writeln!(out, r#"<text x="{LEFT}" y="28" font-size="16" font-weight="bold">{title}</text>"#)?;
            writeln!(
                out,
                r#"<text x="{}" y="{}" text-anchor="middle">{axis}</text>"#,
                LEFT + PLOT_WIDTH / 2.0,
                TOP + PLOT_HEIGHT + 42.0
            )?;
            plot(out, bars)?;
            writeln!(out, "</g>")?;
        }
        writeln!(out, "</svg>")
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that covers the range in at most `most` steps.
fn round_step(range: u64, most: u64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|step| range.div_ceil(*step) <= most).unwrap_or(range)
}

fn plot(out: &mut impl Write, bars: &[Bar]) -> Result<()> {
    let highest = bars.iter().map(|bar| bar.value).fold(1, u64::max);
    let step = round_step(highest, 5);
    let ceiling = highest.next_multiple_of(step);
    let y = |value: u64| TOP + PLOT_HEIGHT * (1.0 - value as f64 / ceiling as f64);
    for tick in (0..=ceiling).step_by(step as usize) {
        writeln!(out, r##"<path d="M{LEFT} {:.1}h{PLOT_WIDTH}" stroke="#cbd5e1"/>"##, y(tick))?;
        writeln!(
            out,
            r#"<text x="{}" y="{:.1}" text-anchor="end" font-size="12">{tick}</text>"#,
            LEFT - 8.0,
            y(tick) + 4.0
        )?;
    }
    let pitch = PLOT_WIDTH / bars.len() as f64;
    let (width, every) = ((0.75 * pitch).clamp(1.0, 60.0), round_step(bars.len() as u64, MOST_LABELS as u64));
    for (index, Bar { label, value, proven }) in bars.iter().enumerate() {
        let centre = LEFT + (index as f64 + 0.5) * pitch;
        let note = if proven < value { format!(", not proven; at least {proven}") } else { String::new() };
        for (top, bottom, paint) in
            [(*proven, 0, r##"fill="#2b467a""##), (*value, *proven, r##"fill="#fff" stroke="#2b467a""##)]
        {
            if top > bottom {
                write!(
                    out,
                    r#"<rect x="{:.2}" y="{:.1}" width="{width:.2}" "#,
                    centre - width / 2.0,
                    y(top)
                )?;
                writeln!(
                    out,
                    r#"height="{:.1}" {paint}><title>{label}: {value}{note}</title></rect>"#,
                    y(bottom) - y(top)
                )?;
            }
        }
        if label.parse().ok().is_none_or(|number: u64| number.is_multiple_of(every)) {
            writeln!(
                out,
                r#"<text x="{centre:.1}" y="{}" text-anchor="middle" font-size="12">{label}</text>"#,
                TOP + PLOT_HEIGHT + 18.0
            )?;
        }
    }
    Ok(())
}
