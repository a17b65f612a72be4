//! The whole search against the plain walk and BFS, with the walk's threshold lowered to nothing so
//! that small boards reach every other method.

use std::ops::ControlFlow;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::puzzle::{Rule, Shape, Wiring};
use crate::solve::bfs::Bfs;

pub(super) type Rng = Xoshiro256PlusPlus;

/// Runs `work` with a monitor that never stops it.
pub(super) fn unhurried<T>(work: impl FnOnce(&Monitor) -> T) -> T {
    work(&Monitor::new(None, &mut |_| ControlFlow::Continue(())))
}

/// Random grids, and grids with many ties: none, all, stripes, a chessboard and Hadamard's pattern.
pub(super) fn specimens(size: Size, rng: &mut Rng) -> Vec<Bits> {
    let patterns: [fn(usize, usize) -> bool; 6] = [
        |_, _| false,
        |_, _| true,
        |i, _| i % 2 == 0,
        |i, j| (i + j) % 2 == 0,
        |i, j| i == j,
        |i, j| (i & j).count_ones() % 2 == 1,
    ];
    let cells = || (0..size.area()).map(|index| size.cell(index));
    let mut grids: Vec<Bits> =
        patterns.iter().map(|pattern| cells().map(|cell| pattern(cell.row, cell.column)).collect()).collect();
    grids.extend(
        [0.05, 0.2, 0.5, 0.5].map(|density| cells().map(|_| rng.random_bool(density)).collect::<Bits>()),
    );
    grids
}

pub(super) fn walked_minimum(presses: &Bits, basis: &[Bits]) -> usize {
    let mut lightest = presses.clone();
    Walk::new(basis.to_vec()).lighten(&mut lightest);
    lightest.weight()
}

fn check(rule: &Rule, shape: &Shape, rng: &mut Rng) {
    let system = System::new(rule, shape).unwrap();
    check_with(&unhurried(|monitor| NullSpace::large(&system, monitor)).unwrap(), &system, rng);
}

fn check_with(space: &NullSpace, system: &System, rng: &mut Rng) {
    let (rule, shape, basis) =
        (system.rule(), system.shape(), system.null_basis(0..system.dimensions().nullity));
    let mut bfs = (shape.cell_count() <= 16).then(|| Bfs::new(rule, shape).unwrap());
    for mut presses in specimens(rule.press_layout(shape), rng) {
        presses &= &rule.presses(shape);
        let change = rule.effect(shape, &presses);
        let fewest = match &mut bfs {
            Some(bfs) => bfs.shortest(&change).unwrap().weight(),
            None => walked_minimum(&presses, &basis),
        };
        let coset = Coset { goal: 0, presses: system.attempt(&change).presses, floor: 0 };
        let found = unhurried(|monitor| space.lightest([coset], monitor)).unwrap();
        assert_eq!((found.presses.weight(), found.lower_bound), (fewest, fewest), "{rule:?} on {shape:?}");
        assert_eq!(rule.effect(shape, &found.presses), change);
    }
}

fn plain(rows: usize, columns: usize) -> Shape {
    Shape::new(Size::new(rows, columns).unwrap(), None)
}

#[test]
fn row_column_of_every_parity() {
    let mut rng = Rng::seed_from_u64(1);
    for (rows, columns) in (1..=9).flat_map(|rows| (1..=11).map(move |columns| (rows, columns))) {
        check(&Rule::row_column(), &plain(rows, columns), &mut rng);
    }
}

#[test]
fn stencils_and_holes() {
    let mut rng = Rng::seed_from_u64(2);
    for side in [4, 5, 9, 11, 16, 19, 30] {
        check(&Rule::lights_out(), &plain(side, side), &mut rng);
    }
    for round in 0..60 {
        let size = Size::new(rng.random_range(3..10), rng.random_range(3..10)).unwrap();
        let holes = (0..size.area()).map(|_| rng.random_bool(0.15)).collect();
        let rule = if round % 2 == 0 { Rule::row_column() } else { Rule::lights_out().wrapped().unwrap() };
        check(&rule, &Shape::new(size, Some(holes)), &mut rng);
    }
}

#[test]
fn row_column_with_a_few_holes() {
    let mut rng = Rng::seed_from_u64(4);
    for round in 0..120 {
        let size = Size::new(rng.random_range(2..11), rng.random_range(2..13)).unwrap();
        let holes = Bits::from_ones(size.area(), (0..=round % 3).map(|_| rng.random_range(0..size.area())));
        check(&Rule::row_column(), &Shape::new(size, Some(holes)), &mut rng);
    }
}

#[test]
fn odd_sides_with_holes_in_lines_and_loops() {
    let (mut rng, mut looped) = (Rng::seed_from_u64(5), 0);
    for round in 0..200 {
        // Holes crowded into a corner share rows and columns.
        let size = Size::new(rng.random_range(2..5) * 2 + 1, rng.random_range(2..5) * 2 + 1).unwrap();
        let holes = Bits::from_ones(
            size.area(),
            (0..=round % 8).map(|_| rng.random_range(0..3) * size.columns() + rng.random_range(0..3)),
        );
        let (rule, shape) = (Rule::row_column(), Shape::new(size, Some(holes)));
        let odd_sides = OddSides::new(&rule, &shape).unwrap();
        looped += usize::from(odd_sides.alternatives(&Bits::zeros(size.area())).count() > 1);
        check_with(&NullSpace::OddSides(odd_sides), &System::new(&rule, &shape).unwrap(), &mut rng);
    }
    assert!(looped > 3, "{looped}");
}

#[test]
fn wirings_with_many_more_buttons_than_cells() {
    let mut rng = Rng::seed_from_u64(3);
    for (cells, buttons, density) in
        [(1, 40, 0.5), (6, 18, 0.3), (12, 30, 0.3), (14, 200, 0.15), (16, 90, 0.5)]
    {
        let mut wiring = Wiring::new();
        for _ in 0..buttons {
            wiring.add_button(None, (0..cells).filter(|_| rng.random_bool(density))).unwrap();
        }
        check(&Rule::wiring(wiring), &plain(1, cells), &mut rng);
    }
}

#[test]
fn a_partial_basis_proves_only_the_floor() {
    let space = NullSpace::General {
        components: unhurried(|monitor| null_space::split(vec![Bits::from_ones(8, [0, 1, 2])], monitor))
            .unwrap(),
        layout: Size::new(1, 8).unwrap(),
        whole: false,
    };
    let coset = Coset { goal: 0, presses: Bits::from_ones(8, [0, 1, 5, 6]), floor: 1 };
    let found = unhurried(|monitor| space.lightest([coset], monitor)).unwrap();
    assert_eq!((found.presses, found.lower_bound), (Bits::from_ones(8, [2, 5, 6]), 1));
}
