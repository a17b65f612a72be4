//! The board that needs the most presses: to a coding theorist, the covering radius of the null space.
//!
//! A small rank gets a census of every board, and an [`even_side`] a construction. Otherwise each group of quiet
//! patterns is an integer [`program`], worked from below by [`ascent`] and from above by [`refutation`]. If a group
//! is too large for that, a shortest solution is grown by solving, and the [`ceiling()`] is all that bounds it.

mod ascent;
mod ceiling;
mod even_side;
mod growth;
mod program;
mod refutation;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use ascent::Ascent;
pub(super) use ceiling::ceiling;
pub(super) use growth::Growth;
use program::Program;
use rand::rngs::Xoshiro256PlusPlus;
use refutation::Refutation;

use super::census::Census;
use super::family::Family;
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::reduce::Dimensions;
use crate::search::Monitor;
use crate::search::null_space::{self, Component};

pub(super) type Rng = Xoshiro256PlusPlus;
/// Sees the most presses found and the bound, and says whether to go on.
pub(super) type Watch<'a> = &'a mut (dyn FnMut(usize, usize) -> bool + Send);

/// A program has a row for each of 2^nullity patterns.
const PROGRAM_NULLITY: usize = 20;
/// Programs of up to this nullity mostly close at once.
const EASY_NULLITY: usize = 6;
/// The rows of all the programs together, at up to twelve bytes each.
const PROGRAM_ROWS: u64 = 1 << 23;
/// A census of this many steps takes a few seconds.
const CENSUS_STEPS: u64 = 1 << 32;
/// A few milliseconds.
const QUICK_CENSUS_STEPS: u64 = 1 << 24;
/// The nanoseconds, roughly, that a program gets from each side at a turn.
const TURN: u64 = 300_000;

/// The hardest board found.
pub(super) struct Found {
    /// A shortest solution of it.
    pub presses: Bits,
    /// No board needs more.
    pub bound: usize,
}

/// Climbs until the bound is met or `watch` says stop, or else until some board or none needs `enough`.
pub(super) fn search(
    family: &mut Family,
    enough: Option<usize>,
    rng: &mut Rng,
    watch: Watch,
) -> Result<Found> {
    let Dimensions { rank, nullity } = family.system().dimensions();
    let most_steps = if nullity > EASY_NULLITY { CENSUS_STEPS } else { QUICK_CENSUS_STEPS };
    let is_countable = Census::is_affordable(family.system()) && (nullity as u64 + 1) << rank <= most_steps;
    let (presses, count, bound) = if is_countable {
        let (most, presses) = Census::new(family)?.hardest();
        (presses, most, most)
    } else if let Some(presses) = even_side::presses(family, rng) {
        let most = presses.weight();
        (presses, most, most)
    } else if let Some(components) = small_components(family) {
        let Found { presses, bound } = by_programs(family, &components, enough, rng, watch);
        let count = presses.weight();
        (presses, count, bound)
    } else {
        let (bound, mut growth) = (ceiling(family), Growth::new(family));
        while !is_settled(growth.most().weight(), bound, enough) && watch(growth.most().weight(), bound) {
            let found = growth.most().weight();
            growth.step(family, enough.unwrap_or(bound), rng, &mut || watch(found, bound))?;
        }
        return Ok(Found { presses: growth.most().clone(), bound });
    };
    // The solver, which shares nothing with the programs, must agree.
    match family.shortest(&presses, &mut || true)? {
        Some(solution) if solution.count == count && count <= bound => {
            Ok(Found { presses: solution.presses, bound })
        }
        _ => Err(Error::Unverified("the hardest board that was found has another minimum")),
    }
}

fn is_settled(found: usize, bound: usize, enough: Option<usize>) -> bool {
    !(found + 1..=bound).contains(&enough.unwrap_or(bound))
}

/// The groups of quiet patterns, if each is small enough for a program.
fn small_components(family: &Family) -> Option<Vec<Component>> {
    let system = family.system();
    // Pairs of lines would be one large group, and there may be very many to build.
    let has_many_lines = system
        .free_lines()
        .is_some_and(|lines| lines.groups.iter().any(|group| group.len() > PROGRAM_NULLITY + 1));
    if has_many_lines || system.check_null_basis().is_err() {
        return None;
    }
    let mut basis = system.null_basis(0..system.dimensions().nullity);
    basis.extend(family.between_goals());
    let components = null_space::split(basis, &Monitor::new(None, &mut |_| ControlFlow::Continue(())))?;
    let rows =
        |component: &Component| (component.nullity() <= PROGRAM_NULLITY).then(|| 1 << component.nullity());
    (components.iter().map(rows).sum::<Option<u64>>()? <= PROGRAM_ROWS).then_some(components)
}

fn by_programs(
    family: &Family,
    components: &[Component],
    enough: Option<usize>,
    rng: &mut Rng,
    watch: Watch,
) -> Found {
    // A press that is in no quiet pattern is always made.
    let mut presses = family.system().rule().presses(family.system().shape());
    components.iter().flat_map(Component::forms).for_each(|(press, _)| presses.flip(press));
    let fixed = presses.weight();
    let mut programs: Vec<Program> =
        components.iter().map(|component| Program::new(component, rng)).collect();
    let mut methods: Vec<Option<(Ascent, Refutation)>> = programs.iter().map(|_| None).collect();
    let ceiling = ceiling(family);
    let standing = |programs: &[Program]| {
        let (found, bound) = programs
            .iter()
            .fold((fixed, fixed), |(found, bound), program| (found + program.found(), bound + program.bound));
        (found, bound.min(ceiling))
    };
    loop {
        let (found, bound) = standing(&programs);
        if is_settled(found, bound, enough) || !watch(found, bound) {
            break;
        }
        for (program, methods) in
            programs.iter_mut().zip(&mut methods).filter(|(program, _)| program.is_open())
        {
            let (ascent, refutation) =
                methods.get_or_insert_with(|| (Ascent::new(program), Refutation::new(program)));
            ascent.advance(program, TURN, rng);
            refutation.advance(program, TURN);
        }
    }
    programs
        .iter()
        .zip(components)
        .for_each(|(program, component)| program.place(component, &mut presses, rng));
    Found { presses, bound: standing(&programs).1 }
}
