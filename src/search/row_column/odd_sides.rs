//! Row-column with both sides odd. Its null space is every even set of lines, so it is the
//! [switching game](switching) with a parity constraint.
//!
//! With holes, call a hole crossed if just one of its row and its column is flipped. An even set of
//! lines is still in the null space exactly when each line has an even number of crossed holes. Unless
//! the holes form a loop, that means none. So fill each hole with a cell that must stay unpressed: the
//! weights and all the bounds are as before, and a hole's column only has to follow its row. Each other
//! way to cross a loop of holes is a second such problem.

use crate::gf2::{Bits, parity, set_bits};
use crate::puzzle::{Cell, Shape, Size};
use crate::reduce::toggle_lines;
use crate::search::algorithm::Switches;
use crate::search::costs::Costs;
use crate::search::engine::{Embedding, Part, Plan, Search};
use crate::search::problem::{Coset, Problem};
use crate::search::switching::{self, Parity};
use crate::search::tuning::odd_sides::MOST_HOLES;

pub(in crate::search) fn plan(problem: &Problem) -> Option<Box<dyn Plan>> {
    Some(Box::new(OddSides::new(problem)?))
}

impl Plan for OddSides {
    fn searches<'a>(&'a self, _: &Problem<'a>, coset: Coset) -> Vec<Search<'a>> {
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

    fn part<'a>(&self, presses: Bits) -> Part<'a> {
        let size = self.shape.size;
        let name = self.shape.holes().filter(|&hole| is_odd_around(&presses, size, hole)).collect();
        let holes = self.shape.holes().map(|hole| size.cell(hole)).collect();
        let part = switching::part(presses, size, holes, Parity::Even, self.switches);
        Part { embedding: Embedding { name, ..part.embedding }, ..part }
    }
}

/// Whether a hole's row and column hold an odd number of presses. Only crossing the hole changes that.
fn is_odd_around(presses: &Bits, size: Size, hole: usize) -> bool {
    let Cell { row, column } = size.cell(hole);
    let in_column = (0..size.rows()).filter(|row| presses.get(row * size.columns() + column));
    presses.parity_in(size.row(row)) != (in_column.count() % 2 == 1)
}
