//! The hardest board of row-column with one even side, by construction.
//!
//! Its quiet patterns are the even sets of its lines of odd length. So presses are a shortest solution exactly
//! if no two of those lines hold more than one line's length between them: each holds under half, but for one
//! that may hold just over. Pressing one whole line leads from all off to all on, so with both goals none may.

use rand::RngExt;

use super::Rng;
use crate::explore::family::Family;
use crate::gf2::Bits;
use crate::search::Checks;

/// The most presses that any board needs, if the family is of this kind.
pub(super) fn most(family: &Family) -> Option<usize> {
    let size = family.system().crosses().filter(|shape| !shape.has_holes())?.size;
    let length = [size.rows(), size.columns()].into_iter().find(|side| side % 2 == 1)?;
    size.area()
        .is_multiple_of(2)
        .then(|| size.area() / length * (length / 2) + usize::from(!family.has_two_goals()))
}

/// A shortest solution of that many, with a run of presses at a random place in each line.
pub(super) fn presses(family: &Family, rng: &mut Rng) -> Option<Bits> {
    let (most, size) = (most(family)?, family.system().shape().size);
    let are_rows = size.columns() % 2 == 1;
    let (lines, length) =
        if are_rows { (size.rows(), size.columns()) } else { (size.columns(), size.rows()) };
    let mut presses = Bits::zeros(size.area());
    for line in 0..lines {
        let count = if line == 0 { most - (lines - 1) * (length / 2) } else { length / 2 };
        let start = line * length + rng.random_range(0..=(length - count) as u64) as usize;
        presses.flip_range(start..start + count);
    }
    Some(if are_rows { presses } else { presses.transposed(length) })
}
