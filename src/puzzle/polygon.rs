//! Regular shapes of hexagonal cells.

use std::fmt;

use super::{Board, Shape, Size};
use crate::error::{Error, Result};
use crate::gf2::Bits;

/// A shape of board for the rule `hex`. Each row of its cells lies half a cell to the right of the one above, so
/// as plain rows it is sheared, and has holes in its corners.
///
/// ```
/// use crossflip::Polygon;
///
/// assert_eq!(Polygon::Hexagon.board(2)?, "_--/---/--_".parse()?);
/// assert_eq!(Polygon::Triangle.board(3)?.with_all_on(), "__+/_++/+++".parse()?);
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Polygon {
    /// With a flat top.
    Hexagon,
    /// With a corner at the top.
    Triangle,
}

const POLYGONS: [Polygon; 2] = [Polygon::Hexagon, Polygon::Triangle];

impl Polygon {
    /// The polygon that displays as this name.
    pub fn named(name: &str) -> Option<Self> {
        POLYGONS.into_iter().find(|polygon| polygon.to_string() == name)
    }

    /// The side that a square size stands for.
    ///
    /// # Errors
    /// [`Error::Invalid`] for any other size.
    pub fn side(size: Size) -> Result<usize> {
        let unequal =
            || Error::invalid(format!("a hexagon or a triangle has one side, such as 4, and not {size}"));
        Some(size.rows()).filter(|&side| side == size.columns()).ok_or_else(unequal)
    }

    /// The size of its board, for so many cells along each side.
    ///
    /// # Errors
    /// As for [`Size::new`].
    pub fn size(self, side: usize) -> Result<Size> {
        let rows = if self == Self::Hexagon { side.saturating_add(side.saturating_sub(1)) } else { side };
        Size::new(rows, rows)
    }

    /// Its board, with every cell off.
    ///
    /// # Errors
    /// As for [`Size::new`].
    pub fn board(self, side: usize) -> Result<Board> {
        let size = self.size(side)?;
        let mut holes = Bits::filled(size.area());
        for row in 0..size.rows() {
            let start = size.row(row).start;
            let cut_on_left = (side - 1).saturating_sub(row);
            let cut_on_right = (row + 1).saturating_sub(side);
            holes.flip_range(start + cut_on_left..start + size.columns() - cut_on_right);
        }
        Ok(Board::new(Shape::new(size, Some(holes)), Bits::zeros(size.area())))
    }
}

impl fmt::Display for Polygon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Hexagon { "hexagon" } else { "triangle" })
    }
}
