//! Row-column with both sides odd: the Gale-Berlekamp switching game, with a parity constraint.
//!
//! The null space is every even set of lines, so the solutions are one grid of presses with an even
//! number of its lines flipped. Once the rows are chosen, each column is best flipped to its lighter
//! side, and if that makes the number of flips odd, the column nearest to half goes back. So only the
//! rows of the short side are searched. Ignoring the parity can only lighten a grid, and that relaxed
//! problem gives every bound here.
//!
//! With holes, call a hole crossed if just one of its row and its column is flipped. An even set of
//! lines is still in the null space exactly when each line has an even number of crossed holes. Unless
//! the holes form a loop, that means none. So fill each hole with a cell that must stay unpressed: the
//! weights and all the bounds are as before, and a hole's column only has to follow its row. Each other
//! way to cross a loop of holes is a second such problem.

mod bounds;
mod branch;
mod grid;
mod margins;
mod spectral;
mod tabu;

use std::sync::Arc;

use bounds::Bounds;
use branch::Branching;
use grid::{Grid, Parity};
use tabu::Tabu;

use crate::gf2::{Bits, parity, set_bits};
use crate::puzzle::{Cell, Shape, Size};
use crate::reduce::toggle_lines;
use crate::search::algorithm::{Algorithm, Switches};
use crate::search::costs::Costs;
use crate::search::engine::part::{Identity, Improvers, Incumbent, Part};
use crate::search::engine::schedule::{Plan, Search};
use crate::search::problem::{Coset, Problem};
use crate::search::tuning::odd_sides::{MOST_HOLES, WALKERS};

pub(in crate::search) fn plan(problem: &Problem) -> Option<Box<dyn Plan>> {
    Some(Box::new(OddSides::new(problem)?))
}

impl Plan for OddSides {
    fn searches(&self, coset: Coset) -> Vec<Search<'_>> {
        self.alternatives(&coset.presses)
            .map(|part| Search::of_one_part(&coset, part, Costs::unit()))
            .collect()
    }
}

pub(crate) struct OddSides {
    switches: Switches,
    shape: Shape,
    /// A vector of the null space for each way to cross the holes, but for crossing none.
    crossings: Vec<Bits>,
}

impl OddSides {
    /// `None` for another rule or shape, or with costs. Some row and some column must have no hole.
    pub fn new(problem: &Problem) -> Option<Self> {
        let shape = problem.checks.crosses().filter(|_| problem.costs.are_unit())?;
        let size = shape.size;
        let holes: Vec<Cell> = shape.holes().take(MOST_HOLES + 1).map(|hole| size.cell(hole)).collect();
        let plain_row = (0..size.rows()).find(|&row| holes.iter().all(|hole| hole.row != row))?;
        (0..size.columns()).find(|&column| holes.iter().all(|hole| hole.column != column))?;
        if size.area().is_multiple_of(2) || holes.len() > MOST_HOLES {
            return None;
        }
        // Each line with a hole, as its side, its place, and the set of its holes.
        let place = |hole: &Cell, side: usize| [hole.row, hole.column][side];
        let holes_in = |side: usize, line: usize| {
            holes.iter().rev().fold(0u64, |set, hole| set << 1 | u64::from(place(hole, side) == line))
        };
        let mut lines: Vec<(usize, usize, u64)> = holes
            .iter()
            .flat_map(|hole| [0, 1].map(|side| (side, place(hole, side), holes_in(side, place(hole, side)))))
            .collect();
        lines.sort_unstable();
        lines.dedup();

        // Try each set of those lines. A row with no hole makes its size even.
        let (mut seen, mut crossings) = (vec![0], Vec::new());
        for flipped in 1..1u64 << lines.len() {
            let crossed = set_bits(flipped).fold(0, |crossed, line| crossed ^ lines[line].2);
            if !seen.contains(&crossed) && lines.iter().all(|&(.., holes)| !parity(holes & crossed)) {
                let mut chosen = [Bits::zeros(size.rows()), Bits::zeros(size.columns())];
                set_bits(flipped).for_each(|line| chosen[lines[line].0].flip(lines[line].1));
                chosen[0].flip_if(plain_row, parity(flipped));
                let mut vector = Bits::zeros(size.area());
                toggle_lines(shape, &mut vector, &chosen);
                seen.push(crossed);
                crossings.push(vector);
            }
        }
        Some(Self { switches: problem.switches, shape: shape.clone(), crossings })
    }

    pub fn has_holes(&self) -> bool {
        self.shape.has_holes()
    }

    /// Problems that between them hold the whole coset of a solution.
    pub(in crate::search) fn alternatives<'a>(&self, presses: &Bits) -> impl Iterator<Item = Part<'a>> {
        let others = self.crossings.iter().map(Some);
        [None].into_iter().chain(others).map(|crossing| {
            let mut start = presses.clone();
            crossing.into_iter().for_each(|vector| start ^= vector);
            self.part(start)
        })
    }

    /// A solution of the part is a choice of the rows of a grid whose rows are the short side.
    fn part<'a>(&self, presses: Bits) -> Part<'a> {
        let (size, transposed) = (self.shape.size, self.shape.size.rows() > self.shape.size.columns());
        let holes = self.shape.holes().map(|hole| size.cell(hole));
        let name = self.shape.holes().filter(|&hole| is_odd_around(&presses, size, hole)).collect();
        let grid = Arc::new(match transposed {
            true => Grid::from_columns(presses, size.columns())
                .with_holes(holes.map(|hole| Cell { row: hole.column, column: hole.row })),
            false => Grid::from_columns(presses.transposed(size.columns()), size.rows()).with_holes(holes),
        });
        let start = grid.reconciled(grid.descend(grid.aligned()));
        let (improved, placed, recalled) = (grid.clone(), grid.clone(), grid.clone());
        let recalled = move |presses: &Bits| match transposed {
            true => recalled.flips_that_give(&presses.transposed(size.columns())),
            false => recalled.flips_that_give(presses),
        };
        let switches = self.switches;
        Part {
            // Lines have odd length and flip in pairs, so all solutions share a parity.
            best: Incumbent::new(start.clone(), grid.weight(&start, Parity::Even), true),
            improvers: Box::new(move |_| {
                let walker = |seed| {
                    Box::new((improved.clone(), Tabu::new(&improved, start.clone(), Parity::Even, seed))) as _
                };
                let mut improvers: Improvers =
                    (0..WALKERS).filter(|_| switches.allow(Algorithm::Tabu)).map(walker).collect();
                improvers.push(Box::new(Bounds::new(improved.clone(), start.clone(), switches)));
                improvers
            }),
            provers: branch::fits(&grid).then(|| Box::new(Branching(grid)) as _).into_iter().collect(),
            place: Box::new(move |flips, presses| {
                let by_rows = placed.solution(flips);
                *presses ^= &if transposed { by_rows.transposed(placed.width()) } else { by_rows };
            }),
            identity: Some(Identity { name, solution: Box::new(recalled) }),
        }
    }
}

/// Whether a hole's row and column hold an odd number of presses. Only crossing the hole changes that.
fn is_odd_around(presses: &Bits, size: Size, hole: usize) -> bool {
    let Cell { row, column } = size.cell(hole);
    let in_column = (0..size.rows()).filter(|row| presses.get(row * size.columns() + column));
    presses.parity_in(size.row(row)) != (in_column.count() % 2 == 1)
}

#[cfg(test)]
mod tests;
