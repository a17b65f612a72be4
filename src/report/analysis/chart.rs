//! Charts of a sweep: the nullity by size, and whatever else was asked for.

use std::io::{Result, Write};

use super::bars::{self, Figure, LEFT};
use super::exhibit::subject;
use super::gallery::Gallery;
use super::heatmap;
use crate::explore::Analysis;
use crate::puzzle::{Polygon, Size};
use crate::report::caption::rule_line;
use crate::report::picture::svg;
use crate::solve::Outcome;

const WIDTH: usize = 880;
const HEADING_HEIGHT: usize = 32;

#[derive(Debug, Default)]
pub struct Chart {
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
        self.subject = subject(analysis);
        self.polygon = analysis.polygon.map(|(polygon, _)| polygon);
        let square = analysis.polygon.and_then(|(_, side)| Size::new(side, side).ok());
        self.sizes.push(square.unwrap_or(analysis.size));
        self.nullities.push(Figure::between(analysis.nullity, analysis.nullity));
        if let Some(solution) = analysis.all_on.as_ref().map(Outcome::solution) {
            let (least, most) = solution.map_or((0, 0), |found| (found.lower_bound(), found.count()));
            self.has_unsolvable |= solution.is_none();
            self.all_on.push(Figure::between(least, most));
        }
        if let Some(hardest) = &analysis.hardest {
            self.most_presses.push(Figure::between(hardest.count, hardest.upper_bound));
        }
        if let Some(distances) = &analysis.distances {
            self.distances.push((self.subject.clone(), distances.boards.clone()));
        }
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
            let bar = |(presses, &most): (usize, _)| (presses.to_string(), Figure { least: most, most });
            let title = format!("Solvable {size} boards by fewest presses");
            panels.add(&title, |out| {
                bars::draw(out, "presses", boards.iter().enumerate().map(bar).collect())
            })?;
        }
        gallery.shelves.iter().try_for_each(|shelf| panels.add(&shelf.title, |out| shelf.draw(out)))?;

        svg::open(out, WIDTH, panels.height.max(2 * HEADING_HEIGHT), "Analysis of a toggle puzzle")?;
        svg::text(out, LEFT, 28, r#" font-size="18""#, &self.rule_line)?;
        out.write_all(&panels.body)?;
        writeln!(out, "</svg>")
    }

    /// The figures of a single size, which need no chart.
    fn facts(&self, out: &mut Vec<u8>) -> Result<usize> {
        let all_on = |figure: &Figure| match self.has_unsolvable {
            true => "The all-on board is unsolvable".into(),
            false => format!("Fewest presses for the all-on board: {figure}"),
        };
        let nullity = self.nullities.iter().map(|figure| format!("Nullity: {figure}"));
        let most =
            self.most_presses.iter().map(|figure| format!("Most presses that any board needs: {figure}"));
        let mut height = HEADING_HEIGHT;
        for fact in nullity.chain(self.all_on.iter().map(all_on)).chain(most) {
            height += 20;
            svg::text(out, LEFT, height, "", fact)?;
        }
        Ok(height + 8)
    }

    /// A table if the sizes fill one, and otherwise bars.
    fn by_size(&self, out: &mut Vec<u8>, figures: &[Figure]) -> Result<usize> {
        let (all, first) = (|holds: &dyn Fn(&Size) -> bool| self.sizes.iter().all(holds), self.sizes[0]);
        let (axis, label): (String, fn(&Size) -> String) = if all(&|size| size.rows() == size.columns()) {
            let axis = self.polygon.map_or("size".into(), |polygon| format!("side of the {polygon}"));
            (axis, |size| size.rows().to_string())
        } else if all(&|size| size.rows() == first.rows()) {
            (format!("columns, at a height of {}", first.rows()), |size| size.columns().to_string())
        } else if all(&|size| size.columns() == first.columns()) {
            (format!("rows, at a width of {}", first.columns()), |size| size.rows().to_string())
        } else if heatmap::is_filled_by(&self.sizes) {
            return heatmap::draw(out, &self.sizes, figures);
        } else {
            ("size".into(), Size::to_string)
        };
        bars::draw(out, &axis, self.sizes.iter().map(label).zip(figures.iter().copied()).collect())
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
        svg::text(&mut self.body, LEFT, 28, r#" font-size="16" font-weight="bold""#, title)?;
        self.height += draw(&mut self.body)?;
        writeln!(self.body, "</g>")
    }
}
