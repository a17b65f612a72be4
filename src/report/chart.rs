//! Charts of a sweep: the nullity by size, and whatever else was asked for.

use std::io::{Result, Write};

use super::gallery::Gallery;
use super::picture::svg;
use super::{analysis, heatmap, rule_line};
use crate::explore::Analysis;
use crate::puzzle::{Polygon, Size};
use crate::solve::Outcome;
use crate::words::xml_escaped;

const WIDTH: usize = 880;
const HEADING_HEIGHT: usize = 32;
const PANEL_HEIGHT: usize = 300;
/// The plot's place within a panel.
pub(super) const LEFT: f64 = 90.0;
pub(super) const TOP: f64 = 48.0;
pub(super) const PLOT_WIDTH: f64 = 760.0;
const PLOT_HEIGHT: f64 = 200.0;
const MOST_LABELS: usize = 20;

/// A number that is known to lie between two others, which are mostly the same.
#[derive(Clone, Copy, Debug)]
pub(super) struct Figure {
    pub least: u64,
    pub most: u64,
}

impl Figure {
    fn between(least: usize, most: usize) -> Self {
        Self { least: least as u64, most: most as u64 }
    }
}

impl std::fmt::Display for Figure {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { least, most } = self;
        if least == most { write!(f, "{most}") } else { write!(f, "{least} to {most}, not proven") }
    }
}

#[derive(Debug, Default)]
pub(super) struct Chart {
    rule_line: String,
    /// A polygon counts as the square of its side.
    sizes: Vec<Size>,
    polygon: Option<Polygon>,
    /// The last that was analysed.
    subject: String,
    /// Each has a figure for every size, or none.
    nullities: Vec<Figure>,
    all_on: Vec<Figure>,
    most_presses: Vec<Figure>,
    has_unsolvable: bool,
    distances: Vec<(String, Vec<u64>)>,
}

impl Chart {
    pub fn add(&mut self, analysis: &Analysis) {
        self.rule_line = rule_line(&analysis.rule);
        (self.subject, self.polygon) =
            (analysis::subject(analysis), analysis.polygon.map(|(polygon, _)| polygon));
        self.sizes
            .push(analysis.polygon.and_then(|(_, side)| Size::new(side, side).ok()).unwrap_or(analysis.size));
        self.nullities.push(Figure::between(analysis.nullity, analysis.nullity));
        if let Some(solution) = analysis.all_on.as_ref().map(Outcome::solution) {
            self.has_unsolvable |= solution.is_none();
            self.all_on.push(
                solution.map_or(Figure::between(0, 0), |found| {
                    Figure::between(found.lower_bound(), found.count())
                }),
            );
        }
        self.most_presses.extend(
            analysis.hardest.iter().map(|hardest| Figure::between(hardest.count, hardest.upper_bound)),
        );
        self.distances.extend(
            analysis.distances.iter().map(|distances| (self.subject.clone(), distances.boards.clone())),
        );
    }

    pub fn write(&self, out: &mut impl Write, gallery: &Gallery) -> Result<()> {
        let mut panels = Panels { body: Vec::new(), height: HEADING_HEIGHT };
        let unsolvable = if self.has_unsolvable { " (blank: unsolvable)" } else { "" };
        let charts = [
            ("Nullity: a solvable board has 2^nullity solutions".into(), &self.nullities),
            (format!("Fewest presses for the all-on board{unsolvable}"), &self.all_on),
            ("Most presses that any board needs".into(), &self.most_presses),
        ];
        for (title, figures) in charts.into_iter().filter(|(_, figures)| figures.len() > 1) {
            let is_in_doubt = figures.iter().any(|figure| figure.least < figure.most);
            let doubt = if is_in_doubt { " (outlined: not proven)" } else { "" };
            panels.add(&(title + doubt), |out| self.by_size(out, figures))?;
        }
        if self.sizes.len() == 1 {
            panels.add(&self.subject, |out| self.facts(out))?;
        }
        for (size, boards) in &self.distances {
            let bars = boards
                .iter()
                .enumerate()
                .map(|(presses, &most)| (presses.to_string(), Figure { least: most, most }));
            panels.add(&format!("Solvable {size} boards by fewest presses"), |out| {
                plot(out, "presses", bars.collect())
            })?;
        }
        gallery.shelves().try_for_each(|shelf| panels.add(&shelf.title, |out| shelf.draw(out)))?;

        svg::open(out, WIDTH, panels.height.max(2 * HEADING_HEIGHT), "Analysis of a toggle puzzle")?;
        writeln!(out, r#"<text x="{LEFT}" y="28" font-size="18">{}</text>"#, xml_escaped(&self.rule_line))?;
        out.write_all(&panels.body)?;
        writeln!(out, "</svg>")
    }

    /// The figures of a single size, which need no chart.
    fn facts(&self, out: &mut Vec<u8>) -> Result<usize> {
        let all_on = |figure: &Figure| match self.has_unsolvable {
            true => "The all-on board is unsolvable".into(),
            false => format!("Fewest presses for the all-on board: {figure}"),
        };
        let facts = (self.nullities.iter().map(|figure| format!("Nullity: {figure}")))
            .chain(self.all_on.iter().map(all_on))
            .chain(
                self.most_presses.iter().map(|figure| format!("Most presses that any board needs: {figure}")),
            );
        let mut height = HEADING_HEIGHT;
        for fact in facts {
            height += 20;
            writeln!(out, r#"<text x="{LEFT}" y="{height}">{fact}</text>"#)?;
        }
        Ok(height + 8)
    }

    /// A table if the sizes fill one, and otherwise bars.
    fn by_size(&self, out: &mut Vec<u8>, figures: &[Figure]) -> Result<usize> {
        let (all, first) = (|holds: &dyn Fn(&Size) -> bool| self.sizes.iter().all(holds), self.sizes[0]);
        let (axis, label): (String, fn(&Size) -> String) = if all(&|size| size.rows() == size.columns()) {
            (self.polygon.map_or("size".into(), |polygon| format!("side of the {polygon}")), |size| {
                size.rows().to_string()
            })
        } else if all(&|size| size.rows() == first.rows()) {
            (format!("columns, at a height of {}", first.rows()), |size| size.columns().to_string())
        } else if all(&|size| size.columns() == first.columns()) {
            (format!("rows, at a width of {}", first.columns()), |size| size.rows().to_string())
        } else if heatmap::is_filled_by(&self.sizes) {
            return heatmap::draw(out, &self.sizes, figures);
        } else {
            ("size".into(), Size::to_string)
        };
        plot(out, &axis, self.sizes.iter().map(label).zip(figures.iter().copied()).collect())
    }
}

/// Titled drawings, one below another.
struct Panels {
    body: Vec<u8>,
    height: usize,
}

impl Panels {
    /// `draw` says how tall it was.
    fn add(&mut self, title: &str, draw: impl FnOnce(&mut Vec<u8>) -> Result<usize>) -> Result<()> {
        writeln!(self.body, r#"<g transform="translate(0 {})">"#, self.height)?;
        writeln!(self.body, r#"<text x="{LEFT}" y="28" font-size="16" font-weight="bold">{title}</text>"#)?;
        self.height += draw(&mut self.body)?;
        writeln!(self.body, "</g>")
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that covers the range in at most `most` steps.
pub(super) fn round_step(range: u64, most: u64) -> u64 {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.find(|step| range.div_ceil(*step) <= most).unwrap_or(range)
}

fn plot(out: &mut impl Write, axis: &str, bars: Vec<(String, Figure)>) -> Result<usize> {
    let (middle, foot) = (LEFT + PLOT_WIDTH / 2.0, TOP + PLOT_HEIGHT + 42.0);
    writeln!(out, r#"<text x="{middle}" y="{foot}" text-anchor="middle">{axis}</text>"#)?;
    let highest = bars.iter().map(|(_, figure)| figure.most).fold(1, u64::max);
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
                write!(
                    out,
                    r#"<rect x="{:.2}" y="{:.1}" width="{width:.2}" "#,
                    centre - width / 2.0,
                    y(top)
                )?;
                writeln!(
                    out,
                    r#"height="{:.1}" {paint}><title>{label}: {figure}</title></rect>"#,
                    y(bottom) - y(top)
                )?;
            }
        }
        if (offset + index as u64).is_multiple_of(every) {
            writeln!(
                out,
                r#"<text x="{centre:.1}" y="{}" text-anchor="middle" font-size="12">{label}</text>"#,
                TOP + PLOT_HEIGHT + 18.0
            )?;
        }
    }
    Ok(PANEL_HEIGHT)
}
