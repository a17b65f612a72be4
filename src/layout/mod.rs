//! Where each cell of a puzzle lies, and what shape it has. Every picture is drawn from this.

mod graph;
mod names;
mod piece;
mod point;
mod rings;
mod stress;
#[cfg(test)]
mod tests;
mod text;
mod tree;

use names::Name;
pub use names::{LETTER_WIDTH, LINE_HEIGHT, shortened, text_width};
pub use point::{Point, flow, point};

use crate::limits;
use crate::puzzle::{Kind, Rule, Shape, Size, Wiring};

/// From one row of hexagons to the next: half the root of 3.
const HEXAGON_ROW: f64 = 0.866_025_403_784_438_6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outline {
    Square,
    /// With a corner at the top.
    Hexagon,
    /// A graph's vertex.
    Circle,
}

impl Outline {
    /// That of a rule's cells.
    pub fn of(rule: &Rule) -> Self {
        match rule.kind() {
            Kind::Stencil(stencil) if stencil.is_hexagonal() => Self::Hexagon,
            Kind::Wiring(wiring) if wiring.is_graph && is_drawn(wiring) => Self::Circle,
            _ => Self::Square,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Square => "square",
            Self::Hexagon => "hexagon",
            Self::Circle => "circle",
        }
    }

    /// From the centre of a cell to the next in its column, on a grid.
    pub fn row_step(self) -> Point {
        if self == Self::Hexagon { point(0.5, HEXAGON_ROW) } else { point(0.0, 1.0) }
    }

    /// Clockwise round a centre that is so far from each side. A circle has none.
    pub fn corners(self, reach: f64) -> Option<Vec<Point>> {
        let (count, first) = match self {
            Self::Square => (4.0, 0.125),
            Self::Hexagon => (6.0, 0.0),
            Self::Circle => return None,
        };
        let radius = reach / (std::f64::consts::PI / count).cos();
        Some(
            (0..count as u8)
                .map(|corner| Point::on_dial(first + f64::from(corner) / count) * radius)
                .collect(),
        )
    }

    /// From the centre of a cell to the corner of its box.
    fn reach(self) -> Point {
        point(0.5, if self == Self::Hexagon { 0.5 / HEXAGON_ROW } else { 0.5 })
    }
}

fn is_drawn(vertices: &Wiring) -> bool {
    vertices.len() <= limits::DRAWN_VERTICES && vertices.edges().count() <= limits::DRAWN_EDGES
}

pub struct Layout {
    pub outline: Outline,
    pub shape: Shape,
    /// The width and the height of all that is drawn, whose top left is the origin.
    pub extent: Point,
    /// Between different vertices.
    pub edges: Vec<(usize, usize)>,
    /// One for each cell, or none.
    pub names: Vec<Name>,
    /// The centre of each cell. A grid has only that of its first, since it may have a billion.
    centres: Vec<Point>,
}

impl Layout {
    /// That of a puzzle's lights.
    pub fn of(rule: &Rule, shape: &Shape) -> Self {
        match (Outline::of(rule), rule.vertices()) {
            (Outline::Circle, Some(vertices)) => Self::graph(vertices, shape),
            (outline, _) => Self::grid(outline, shape),
        }
    }

    /// That of its presses, which is the same unless they are buttons apart from the lights.
    pub fn of_presses(rule: &Rule, shape: &Shape) -> Self {
        rule.buttons_apart().map_or_else(|| Self::of(rule, shape), Self::buttons)
    }

    pub fn grid(outline: Outline, shape: &Shape) -> Self {
        let (size, step) = (shape.size, outline.row_step());
        let at = |cell: usize| step * size.cell(cell).row as f64 + point(size.cell(cell).column as f64, 0.0);
        // A sheared board has holes where it would be widest, and is cut to its cells.
        let is_cell = |cell: &usize| outline == Outline::Square || !shape.is_hole(*cell);
        let ends =
            (0..size.rows()).flat_map(|row| [size.row(row).find(is_cell), size.row(row).rfind(is_cell)]);
        let [low, high] = Point::bounds(ends.flatten().map(at));
        let (extent, centres) = (high - low + outline.reach() * 2.0, vec![outline.reach() - low]);
        Self { outline, shape: shape.clone(), extent, edges: Vec::new(), names: Vec::new(), centres }
    }

    fn graph(vertices: &Wiring, shape: &Shape) -> Self {
        let texts: Vec<String> =
            (0..vertices.len()).map(|vertex| shortened(&vertices.name(vertex))).collect();
        let edges: Vec<(usize, usize)> = vertices.edges().filter(|(from, to)| from != to).collect();
        let centres = graph::centres(vertices, &edges, &texts);
        let names = names::beside(&centres, &edges, texts);
        Self::placed(Outline::Circle, shape.clone(), centres, edges, names)
    }

    /// In rows, each with its name below it.
    fn buttons(wiring: &Wiring) -> Self {
        let shape = Shape::new(Size::new(1, wiring.len()).expect("a wiring that fits has buttons"), None);
        if wiring.len() > limits::DRAWN_VERTICES {
            return Self::grid(Outline::Square, &shape);
        }
        let texts: Vec<String> = (0..wiring.len()).map(|button| shortened(&wiring.name(button))).collect();
        let slot =
            point(texts.iter().map(|text| text_width(text) + 0.3).fold(1.0, f64::max), 1.1 + LINE_HEIGHT);
        let width = (2.0 * wiring.len() as f64 * slot.x * slot.y).sqrt().max(10.0);
        let (centres, _) = flow(texts.iter().map(|_| slot), width, Point::default());
        let below = |(text, &centre): (String, &Point)| Name {
            text,
            centre: centre + point(0.0, 0.5 + LINE_HEIGHT / 2.0),
        };
        let names = texts.into_iter().zip(&centres).map(below).collect();
        Self::placed(Outline::Square, shape, centres, Vec::new(), names)
    }

    fn placed(
        outline: Outline,
        shape: Shape,
        centres: Vec<Point>,
        edges: Vec<(usize, usize)>,
        mut names: Vec<Name>,
    ) -> Self {
        let boxes = centres.iter().map(|&centre| [centre - outline.reach(), centre + outline.reach()]);
        let [low, high] = Point::bounds(boxes.chain(names.iter().map(Name::corners)).flatten());
        names.iter_mut().for_each(|name| name.centre = name.centre - low);
        let centres = centres.into_iter().map(|centre| centre - low).collect();
        Self { outline, shape, extent: high - low, edges, names, centres }
    }

    pub fn is_grid(&self) -> bool {
        self.names.is_empty()
    }

    pub fn centre(&self, cell: usize) -> Point {
        if !self.is_grid() {
            return self.centres[cell];
        }
        let cell = self.shape.size.cell(cell);
        self.centres[0] + self.outline.row_step() * cell.row as f64 + point(cell.column as f64, 0.0)
    }

    /// The index and the centre of each cell that is not a hole.
    pub fn cells(&self) -> impl Iterator<Item = (usize, Point)> {
        (0..self.shape.size.area())
            .filter(|&cell| !self.shape.is_hole(cell))
            .map(|cell| (cell, self.centre(cell)))
    }

    /// The ends of each edge.
    pub fn segments(&self) -> impl Iterator<Item = [Point; 2]> {
        self.edges.iter().map(|&(from, to)| [self.centre(from), self.centre(to)])
    }

    /// The centres as files have them, with y going up.
    pub fn coordinates(&self) -> Vec<[f64; 2]> {
        self.cells().map(|(_, Point { x, y })| [x, self.extent.y - y].map(rounded)).collect()
    }
}

/// To a hundredth of a cell, which hides the last digits in which platforms' sines differ.
pub fn rounded(length: f64) -> f64 {
    (length * 100.0).round() / 100.0 + 0.0
}
