//! The Gale-Berlekamp switching game: flip rows and columns of a grid, to leave the fewest presses on it.
//!
//! Once the rows are chosen, each column is best flipped to its lighter side. If the number of flips must be
//! even and is not, the column nearest to half goes back. So only the rows of the short side are searched.
//! Ignoring the parity can only lighten a grid, and that relaxed problem gives every bound here.

mod bounds;
mod branch;
mod grid;
mod margins;
mod spectral;
mod tabu;

use std::sync::Arc;

use bounds::Bounds;
use branch::Branching;
use grid::Grid;
pub(super) use grid::Parity;
use tabu::Tabu;

use crate::gf2::Bits;
use crate::puzzle::{Cell, Size};
use crate::search::algorithm::{Algorithm, Switches};
use crate::search::engine::{Embedding, Improvers, Incumbent, Part};
use crate::search::tuning::schedule::WALKERS;

/// A solution of the part is a choice of the lines of the short side. The holes must stay unpressed. Only a grid
/// with odd sides may have any, or be held to an even number of flips.
pub(super) fn part<'a>(
    presses: Bits,
    size: Size,
    holes: Vec<Cell>,
    allowed: Parity,
    switches: Switches,
) -> Part<'a> {
    let (transposed, holes) = (size.rows() > size.columns(), holes.into_iter());
    let grid = Arc::new(
        match transposed {
            true => Grid::from_columns(presses, size.columns())
                .with_holes(holes.map(|hole| Cell { row: hole.column, column: hole.row })),
            false => Grid::from_columns(presses.transposed(size.columns()), size.rows()).with_holes(holes),
        }
        .allowing(allowed),
    );
    let start = grid.reconciled(grid.descend(grid.aligned()));
    let (improved, lifted, projected) = (grid.clone(), grid.clone(), grid.clone());
    let lift = Box::new(move |flips: &Bits, presses: &mut Bits| {
        let by_rows = lifted.solution(flips);
        *presses ^= &if transposed { by_rows.transposed(lifted.width()) } else { by_rows };
    });
    let project = Box::new(move |presses: &Bits| match transposed {
        true => projected.flips_that_give(&presses.transposed(size.columns())),
        false => projected.flips_that_give(presses),
    });
    let can_branch = switches.allow(Algorithm::BranchAndBound) && branch::fits(&grid);
    Part {
        best: Incumbent::new(start.clone(), grid.weight(&start, allowed), grid.keeps_parity()),
        improvers: Box::new(move |_| {
            let walker =
                |seed| Box::new((improved.clone(), Tabu::new(&improved, start.clone(), allowed, seed))) as _;
            let mut improvers: Improvers =
                (0..WALKERS).filter(|_| switches.allow(Algorithm::Tabu)).map(walker).collect();
            improvers.push(Box::new(Bounds::new(improved.clone(), start.clone(), switches)));
            improvers
        }),
        provers: can_branch.then(|| Box::new(Branching(grid)) as _).into_iter().collect(),
        embedding: Embedding { lift, project: Some(project), name: Vec::new() },
    }
}

#[cfg(test)]
mod tests;
