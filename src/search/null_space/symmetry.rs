//! Skips the solutions that are reflections or rotations of others, on boards such as all on.
//!
//! A symmetry of the square that maps the solutions to themselves keeps their weights, and acts on a
//! choice of patterns as an affine map g. These form a group whose order is a power of two, so over
//! GF(2) applying the maps `g + 1` again and again shrinks any space to nothing. Listing the patterns
//! from the last of those spaces outwards makes the high bits of g(u) depend only on the high bits of
//! u. A whole table of the transform is then the image of another, and only the least need be done.
//!
//! Shrinking the whole space at once would put first the bits that the group moves least, and few tables
//! would be skipped. So the highest bits are made the images of one linear form, the next those of
//! another, and so on.

use super::{Choice, Component, image};
use crate::gf2::Bits;
use crate::puzzle::{Cell, Size};
use crate::search::span::Span;

/// What a symmetry does to a choice of patterns, or to any other coordinates.
#[derive(Clone)]
pub(super) struct Symmetry {
    /// The image of each pattern.
    pub images: Vec<Choice>,
    /// The image of the solution that chooses none.
    pub offset: Choice,
}

impl Symmetry {
    pub fn apply(&self, choice: Choice) -> Choice {
        self.offset ^ self.apply_to_patterns(choice)
    }

    pub fn apply_to_patterns(&self, choice: Choice) -> Choice {
        image(&self.images, choice)
    }
}

/// One of the eight motions of a square. Its bits turn the rows over, turn the columns over, and transpose.
#[derive(Clone, Copy)]
pub(super) struct Motion(u8);

impl Motion {
    pub fn apply(self, Cell { row, column }: Cell, layout: Size) -> Cell {
        let row = if self.0 & 1 == 0 { row } else { layout.rows().wrapping_sub(row + 1) };
        let column = if self.0 & 2 == 0 { column } else { layout.columns().wrapping_sub(column + 1) };
        if self.0 & 4 == 0 { Cell { row, column } } else { Cell { row: column, column: row } }
    }
}

/// The motions that map a component's solutions to themselves, but for the one that moves nothing.
pub(super) fn all(component: &Component, solution: &Bits, layout: Size) -> Vec<(Motion, Symmetry)> {
    let motions = (1..if layout.rows() == layout.columns() { 8 } else { 4 }).map(Motion);
    motions.filter_map(|motion| Some((motion, find(component, solution, layout, motion)?))).collect()
}

/// A basis of a component's patterns in the order described above, and the symmetries in its terms.
pub(super) fn arrange(component: &Component, solution: &Bits, layout: Size) -> (Vec<Choice>, Vec<Symmetry>) {
    let symmetries: Vec<Symmetry> =
        all(component, solution, layout).into_iter().map(|(_, symmetry)| symmetry).collect();
    triangular(component.nullity(), &symmetries)
}

/// The same for any space that a group of them acts on.
pub(super) fn triangular(dimension: usize, symmetries: &[Symmetry]) -> (Vec<Choice>, Vec<Symmetry>) {
    /// Any odd word with mixed bits: its shifts are independent forms, and no symmetry favours them.
    const FORM: Choice = 0x9e37_79b9_7f4a_7c15_9e37_79b9_7f4a_7c15;
    let mut space: Vec<Choice> = (0..dimension).map(|pattern| 1 << pattern).collect();
    let mut spaces = Vec::new();
    let parity = |choice: Choice| choice.count_ones() % 2 == 1;
    for form in (0..dimension).map(|bit| FORM << bit) {
        // Go down to where this form and all its images vanish. Each space on the way is that one, with
        // what the maps g + 1 make of the space before.
        let floor =
            symmetries.iter().fold(zeros_of(&space, |choice| parity(form & choice)), |floor, symmetry| {
                zeros_of(&floor, |choice| parity(form & symmetry.apply_to_patterns(choice)))
            });
        while space.len() > floor.len() {
            let moved = symmetries
                .iter()
                .flat_map(|symmetry| space.iter().map(|&choice| choice ^ symmetry.apply_to_patterns(choice)));
            let smaller = Span::basis_of(floor.iter().copied().chain(moved));
            spaces.push(std::mem::replace(&mut space, smaller));
        }
    }
    // Extend a basis from the smallest space outwards, and rewrite the symmetries in it.
    let basis = Span::basis_of(spaces.into_iter().rev().flatten());
    let (span, _) = Span::of_images(basis.iter().copied());
    let in_new_terms = |symmetry: &Symmetry| Symmetry {
        images: basis.iter().map(|&choice| span.reduce(symmetry.apply_to_patterns(choice)).1).collect(),
        offset: span.reduce(symmetry.offset).1,
    };
    let symmetries = symmetries.iter().map(in_new_terms).collect();
    (basis, symmetries)
}

fn find(component: &Component, solution: &Bits, layout: Size, motion: Motion) -> Option<Symmetry> {
    let moved_press = |press: usize| {
        let index = layout.index(motion.apply(component.cell(press, layout), layout))?;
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
            .fold(0, |choice, &pivot| choice << 1 | Choice::from(presses.get(pivot)));
        (component.sum(choice) == presses).then_some(choice)
    };
    let mut difference = moved(solution)?;
    difference ^= solution;
    let offset = as_choice(difference)?;
    let images =
        component.patterns.iter().map(|pattern| as_choice(moved(pattern)?)).collect::<Option<_>>()?;
    Some(Symmetry { images, offset })
}

/// A basis of the part of a space on which a linear form is zero.
fn zeros_of(basis: &[Choice], form: impl Fn(Choice) -> bool) -> Vec<Choice> {
    let odd = basis.iter().copied().find(|&choice| form(choice)).unwrap_or(0);
    basis
        .iter()
        .map(|&choice| if form(choice) { choice ^ odd } else { choice })
        .filter(|&even| even != 0)
        .collect()
}
