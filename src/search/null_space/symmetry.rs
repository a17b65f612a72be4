//! Skips the solutions that are reflections or rotations of others, on boards such as all on.
//!
//! A symmetry of the square that maps the solutions to themselves keeps their weights, and acts on a
//! choice of patterns as an affine map g. These form a group whose order is a power of two, so over
//! GF(2) applying the maps `g + 1` again and again shrinks any space to nothing. Listing the patterns
//! from the last of those spaces outwards makes the high bits of g(u) depend only on the high bits of
//! u. A whole table of the transform is then the image of another, and only the least need be done.

use super::Component;
use crate::gf2::{Bits, set_bits};
use crate::puzzle::{Cell, Size};

/// What a symmetry does to a choice of patterns.
pub(super) struct Symmetry {
    /// The image of each pattern.
    images: Vec<u64>,
    /// The image of the solution that chooses none.
    offset: u64,
}

impl Symmetry {
    pub fn apply(&self, choice: u64) -> u64 {
        self.offset ^ self.apply_to_patterns(choice)
    }

    fn apply_to_patterns(&self, choice: u64) -> u64 {
        set_bits(choice).fold(0, |image, pattern| image ^ self.images[pattern])
    }
}

/// A basis of a component's patterns in the order described above, and the symmetries in its terms.
pub(super) fn arrange(component: &Component, solution: &Bits, layout: Size) -> (Vec<Bits>, Vec<Symmetry>) {
    let symmetries: Vec<Symmetry> =
        (1..8).filter_map(|code| find(component, solution, layout, code)).collect();
    // Each space is what the maps g + 1 make of the one before.
    let mut spaces: Vec<Vec<u64>> = vec![(0..component.nullity()).map(|pattern| 1 << pattern).collect()];
    while let Some(last) = spaces.last().filter(|last| !last.is_empty()) {
        let moved = symmetries
            .iter()
            .flat_map(|symmetry| last.iter().map(|&choice| choice ^ symmetry.apply_to_patterns(choice)));
        spaces.push(independent(moved));
    }
    // Extend a basis from the smallest space outwards, and rewrite the symmetries in it.
    let basis = independent(spaces.into_iter().rev().flatten());
    let in_new_terms = |symmetry: &Symmetry| Symmetry {
        images: basis.iter().map(|&choice| reduce(symmetry.apply_to_patterns(choice), &basis).1).collect(),
        offset: reduce(symmetry.offset, &basis).1,
    };
    (
        basis.iter().map(|&choice| component.sum(choice)).collect(),
        symmetries.iter().map(in_new_terms).collect(),
    )
}

/// One of the eight symmetries of a square, if it maps the component's solutions to themselves.
/// The bits of `code` turn the rows over, turn the columns over, and transpose.
fn find(component: &Component, solution: &Bits, layout: Size, code: u8) -> Option<Symmetry> {
    let moved_press = |press: usize| {
        let Cell { row, column } = layout.cell(64 * component.words[press / 64] + press % 64);
        let row = if code & 1 == 0 { row } else { layout.rows() - 1 - row };
        let column = if code & 2 == 0 { column } else { layout.columns() - 1 - column };
        let index = layout.index(if code & 4 == 0 {
            Cell { row, column }
        } else {
            Cell { row: column, column: row }
        })?;
        Some(64 * component.words.binary_search(&(index / 64)).ok()? + index % 64)
    };
    let moved = |presses: &Bits| {
        Some(Bits::from_ones(presses.len(), presses.ones().map(moved_press).collect::<Option<Vec<_>>>()?))
    };
    // The pivots say which choice a set of presses would be, if it is in the null space at all.
    let as_choice = |presses: Bits| {
        let choice = component
            .pivots
            .iter()
            .rev()
            .fold(0, |choice, &pivot| choice << 1 | u64::from(presses.get(pivot)));
        (component.sum(choice) == presses).then_some(choice)
    };
    let mut difference = moved(solution).filter(|_| code & 4 == 0 || layout.rows() == layout.columns())?;
    difference ^= solution;
    let offset = as_choice(difference)?;
    let images =
        component.patterns.iter().map(|pattern| as_choice(moved(pattern)?)).collect::<Option<_>>()?;
    Some(Symmetry { images, offset })
}

/// A basis whose first members span the first of the choices. Each lacks the earlier ones' lowest bits.
fn independent(choices: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut basis = Vec::new();
    for choice in choices {
        let (rest, _) = reduce(choice, &basis);
        basis.extend((rest != 0).then_some(rest));
    }
    basis
}

/// What is left of a choice after taking out such a basis, and which members were taken out.
fn reduce(choice: u64, basis: &[u64]) -> (u64, u64) {
    basis.iter().enumerate().fold((choice, 0), |(rest, taken), (index, member)| {
        if rest >> member.trailing_zeros() & 1 == 1 {
            (rest ^ member, taken | 1 << index)
        } else {
            (rest, taken)
        }
    })
}
