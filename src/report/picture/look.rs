//! How one cell is drawn. On is light and off is dark, and each mark has a shape of its own, so nothing depends
//! on hue.

use std::fmt;

use crate::layout::{Outline, Point, point};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub [u8; 3]);

pub const PAPER: Color = Color([0xff; 3]);
pub const INK: Color = Color([0x11, 0x18, 0x27]);
pub const EDGE: Color = Color([0x64, 0x74, 0x8b]);
/// In grey, half way between off and on.
pub const LEFT: Color = Color([0xef, 0x44, 0x44]);

/// As six hexadecimal digits.
impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|channel| write!(f, "{channel:02X}"))
    }
}

pub enum Figure {
    Disc(Point, f64),
    /// Convex, and clockwise on the page.
    Polygon(Vec<Point>),
}

impl Figure {
    pub fn bar([from, to]: [Point; 2], width: f64) -> Self {
        let along = to - from;
        let side = point(-along.y, along.x) * (width / 2.0 / along.length().max(1e-9));
        Self::Polygon(vec![from - side, to - side, to + side, from + side])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Face {
    Off,
    On,
    /// A button, or a press that a pattern leaves out.
    Blank,
    /// A press of a pattern.
    Pressed,
}

impl Face {
    pub fn light(is_on: bool) -> Self {
        if is_on { Self::On } else { Self::Off }
    }

    pub fn color(self) -> Color {
        Color(match self {
            Self::Off => [0x33, 0x41, 0x55],
            Self::On => [0xfd, 0xd8, 0x5d],
            Self::Blank => [0xdb, 0xe2, 0xec],
            Self::Pressed => [0x2b, 0x46, 0x7a],
        })
    }

    fn ink(self) -> Color {
        if matches!(self, Self::On | Self::Blank) { INK } else { PAPER }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Press,
    Certificate,
}

/// What sets a cell apart from those that must reach the goal, and do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum End {
    Free,
    Left,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Look {
    pub outline: Outline,
    pub face: Face,
    pub mark: Option<Mark>,
    pub end: Option<End>,
    pub is_locked: bool,
}

/// A name of its own, since pictures that are inlined in one page, such as a notebook, share their names.
impl fmt::Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = vec![self.outline.name().into(), format!("{:?}", self.face)];
        parts.extend(self.mark.map(|mark| format!("{mark:?}")));
        parts.extend(self.end.map(|end| format!("{end:?}")));
        parts.extend(self.is_locked.then(|| "locked".into()));
        f.write_str(&parts.join("-").to_lowercase())
    }
}

impl Look {
    pub const fn plain(outline: Outline, face: Face) -> Self {
        Self { outline, face, mark: None, end: None, is_locked: false }
    }

    /// What to paint round the cell's centre, from the bottom up.
    pub(super) fn figures(self) -> Vec<(Figure, Color)> {
        let (fill, ink, centre) = (self.face.color(), self.face.ink(), Point::default());
        let mut figures = match self.end {
            Some(End::Left) => vec![(self.body(0.47), LEFT), (self.body(0.35), fill)],
            Some(End::Free) => {
                let dots = self.rim(0.42).map(|at| (Figure::Disc(at, 0.04), INK));
                [(self.body(0.47), PAPER), (self.body(0.33), fill)].into_iter().chain(dots).collect()
            }
            // Yellow is faint on paper, so a vertex that stands alone has a border.
            None if self.outline == Outline::Circle => {
                vec![(self.body(0.47), Face::Off.color()), (self.body(0.43), fill)]
            }
            None => vec![(self.body(0.47), fill)],
        };
        match self.mark {
            Some(Mark::Press) => {
                figures.extend([(Figure::Disc(centre, 0.27), ink), (Figure::Disc(centre, 0.15), fill)])
            }
            Some(Mark::Certificate) => {
                let (at, reach) = if self.is_locked { (point(0.0, 0.19), 0.12) } else { (centre, 0.19) };
                let bar = |arm: Point| (Figure::bar([at - arm, at + arm], 0.6 * reach), ink);
                figures.extend([point(reach, reach), point(reach, -reach)].map(bar));
            }
            None => {}
        }
        if self.is_locked {
            let (at, size) = if self.mark.is_some() { (point(0.0, -0.17), 0.65) } else { (centre, 1.0) };
            let shackle = |radius: f64| Figure::Disc(at + point(0.0, -0.09) * size, radius * size);
            let case = Figure::bar([-0.2, 0.2].map(|x| at + point(x, 0.09) * size), 0.27 * size);
            figures.extend([(shackle(0.15), ink), (shackle(0.085), fill), (case, ink)]);
        }
        figures
    }

    /// The outline, so far from the centre at its nearest.
    fn body(self, reach: f64) -> Figure {
        self.outline.corners(reach).map_or(Figure::Disc(Point::default(), reach), Figure::Polygon)
    }

    /// Twelve points along that.
    fn rim(self, reach: f64) -> impl Iterator<Item = Point> {
        let dial = || (0..12).map(|hour| Point::on_dial(f64::from(hour) / 12.0) * reach).collect();
        let corners: Vec<Point> = self.outline.corners(reach).unwrap_or_else(dial);
        let each = 12 / corners.len();
        (0..12).map(move |index| {
            let [from, to] = [0, 1].map(|next| corners[(index / each + next) % corners.len()]);
            from + (to - from) * ((index % each) as f64 / each as f64)
        })
    }
}
