//! Points in a picture.

use std::iter::Sum;
use std::ops::{Add, Mul, Sub};

/// In widths of a cell, with y going down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

pub const fn point(x: f64, y: f64) -> Point {
    Point { x, y }
}

impl Point {
    /// The point at distance 1, so many whole turns clockwise from straight up.
    pub fn on_dial(turns: f64) -> Self {
        point(0.0, -1.0).rotated(turns * std::f64::consts::TAU)
    }

    pub fn rotated(self, radians: f64) -> Self {
        let (sin, cos) = radians.sin_cos();
        point(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn distance_to_segment(self, [from, to]: [Self; 2]) -> f64 {
        let along = to - from;
        let share = ((self - from).dot(along) / along.dot(along).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        (self - from - along * share).length()
    }

    /// The top left and the bottom right of the box round some points.
    pub fn bounds(points: impl IntoIterator<Item = Self>) -> [Self; 2] {
        let widened = |[low, high]: [Self; 2], [Self { x, y }, _]: [Self; 2]| {
            [point(low.x.min(x), low.y.min(y)), point(high.x.max(x), high.y.max(y))]
        };
        points.into_iter().map(|point| [point; 2]).reduce(widened).unwrap_or_default()
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Point {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

impl Sum for Point {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::default(), Add::add)
    }
}

/// Sets boxes side by side in lines of at most this width. Gives the top left of each, and the extent of all.
pub fn flow(boxes: impl IntoIterator<Item = Point>, width: f64, gap: Point) -> (Vec<Point>, Point) {
    let (mut corners, mut next, mut extent) = (Vec::new(), Point::default(), Point::default());
    for size in boxes {
        if next.x > 0.0 && next.x + size.x > width {
            next = point(0.0, extent.y + gap.y);
        }
        corners.push(next);
        extent = Point::bounds([extent, next + size])[1];
        next.x += size.x + gap.x;
    }
    (corners, extent)
}

/// Scaled so that the nearest two are 1 apart, unless that would make the rest far too sparse.
pub(super) fn with_unit_gap(points: Vec<Point>) -> Vec<Point> {
    // Dividing by the largest coordinate first keeps any finite input finite.
    let largest = points.iter().map(|at| at.x.abs().max(at.y.abs())).fold(f64::MIN_POSITIVE, f64::max);
    let points: Vec<Point> = points.iter().map(|at| point(at.x / largest, at.y / largest)).collect();
    let nearest = |&from: &Point| {
        points.iter().map(|&to| (to - from).length()).filter(|&gap| gap > 0.0).fold(2.0, f64::min)
    };
    let mut gaps: Vec<f64> = points.iter().map(nearest).collect();
    gaps.sort_by(f64::total_cmp);
    let [low, high] = Point::bounds(points.iter().copied());
    let gap = gaps[0].max(gaps[gaps.len() / 2] / 3.0).max((high - low).length() / (4 * points.len()) as f64);
    points.into_iter().map(|at| (at - low) * (1.0 / gap)).collect()
}
