//! Where the name of each vertex goes: on the side where it meets the least.

use super::point::{Point, point};

/// What text is taken to need, in widths of a cell. No font is at hand to measure it.
pub const LETTER_WIDTH: f64 = 0.2;
pub const LINE_HEIGHT: f64 = 0.45;
const LONGEST_NAME: usize = 40;
/// In turns from straight up, the most natural first.
const SIDES: [f64; 8] = [0.0, 0.5, 0.25, 0.75, 0.125, 0.875, 0.375, 0.625];

/// A user's name, printable and of a length that fits a picture or a sentence.
pub fn shortened(name: &str) -> String {
    let printable = |symbol: char| if symbol.is_control() { char::REPLACEMENT_CHARACTER } else { symbol };
    let shown: String = name.chars().take(LONGEST_NAME).map(printable).collect();
    if name.chars().nth(LONGEST_NAME).is_some() { shown + "..." } else { shown }
}

pub fn text_width(text: &str) -> f64 {
    let letters = |symbol: char| match symbol {
        '\u{1100}'.. => 1.8,
        _ if symbol.is_uppercase() => 1.3,
        _ => 1.0,
    };
    text.chars().map(letters).sum::<f64>() * LETTER_WIDTH
}

/// A name, and the middle of its text.
pub struct Name {
    pub text: String,
    pub centre: Point,
}

impl Name {
    fn reach(&self) -> Point {
        point(text_width(&self.text), LINE_HEIGHT) * 0.5
    }

    pub(super) fn corners(&self) -> [Point; 2] {
        [self.centre - self.reach(), self.centre + self.reach()]
    }
}

pub(super) fn beside(centres: &[Point], edges: &[(usize, usize)], texts: Vec<String>) -> Vec<Name> {
    let (mut names, mut midlines) = (Vec::new(), Vec::new());
    for (text, &vertex) in texts.into_iter().zip(centres) {
        let mut name = Name { text, centre: vertex };
        let reach = name.reach();
        let is_near = |segment: &[Point; 2]| vertex.distance_to_segment(*segment) < 2.0 * reach.x + 2.0;
        let edges = edges.iter().map(|&(from, to)| [centres[from], centres[to]]);
        let others = centres.iter().filter(|&&other| other != vertex).map(|&other| [other; 2]);
        // Each with the room that it needs, and what it costs to take that room.
        let obstacles: Vec<([Point; 2], f64, f64)> = (edges.filter(is_near).map(|edge| (edge, 0.45, 1.0)))
            .chain(others.filter(is_near).map(|other| (other, 0.9, 6.0)))
            .chain(midlines.iter().copied().filter(is_near).map(|midline| (midline, 0.55, 6.0)))
            .collect();
        let midline = |centre: Point| [centre - point(reach.x, 0.0), centre + point(reach.x, 0.0)];
        let crowding = |centre: Point| {
            let [left, right] = midline(centre);
            let along = (0..=4).map(|quarter| left + (right - left) * (f64::from(quarter) / 4.0));
            let met = along.flat_map(|at| {
                obstacles.iter().map(move |&(segment, room, cost)| {
                    cost * (room - at.distance_to_segment(segment)).max(0.0)
                })
            });
            (met.sum::<f64>() * 100.0) as u64
        };
        let choices = SIDES.map(Point::on_dial).map(|way| {
            vertex + way * 0.55 + point(reach.x * (1.4 * way.x).clamp(-1.0, 1.0), reach.y * way.y)
        });
        name.centre = choices.into_iter().min_by_key(|&centre| crowding(centre)).unwrap_or(vertex);
        midlines.push(midline(name.centre));
        names.push(name);
    }
    names
}
