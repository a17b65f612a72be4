//! A game ID for Simon Tatham's Flip. `read/flip.rs` describes the format.

use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::Puzzle;

/// A puzzle's board and rule as a game ID for Simon Tatham's Flip. It has a bit for each pair of cells.
///
/// # Errors
/// [`Error::Invalid`] unless there is one button for each cell and no hole;
/// [`Error::Limit`] past 8192 cells.
pub fn flip_id(puzzle: &Puzzle) -> Result<String> {
    puzzle.check_plain("a Flip game ID cannot hold")?;
    let (rule, shape, size) = (puzzle.rule(), puzzle.shape(), puzzle.board().size());
    if size.area() > limits::FLIP_CELLS {
        return Err(Error::limit(format!(
            "a Flip game ID holds at most {} cells, and the board is {size}",
            limits::FLIP_CELLS
        )));
    }
    if shape.has_holes() || rule.press_slots(shape) != size.area() {
        return Err(Error::invalid("a Flip game ID needs one button for each cell, and no holes"));
    }
    let mut matrix = Bits::default();
    (0..size.area()).for_each(|press| matrix.append(&rule.toggled(shape, press)));
    Ok(format!("{}x{}:{},{}", size.columns(), size.rows(), matrix.to_hex(), puzzle.board().on().to_hex()))
}
