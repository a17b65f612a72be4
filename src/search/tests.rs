//! The whole search against the plain walk and BFS, with the walk switched off so
//! that small boards reach every other method.

use std::ops::ControlFlow;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::algorithm::Switches;
use super::null_space::walk::Walk;
use super::row_column::odd_sides::OddSides;
use super::*;
use crate::puzzle::{Rule, Shape, Size, Wiring};
use crate::reduce::System;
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
    check_without(&[Algorithm::Walk], rule, shape, rng);
}

fn check_without(off: &[Algorithm], rule: &Rule, shape: &Shape, rng: &mut Rng) {
    let (system, mut searcher) = (System::new(rule, shape).unwrap(), Searcher::default());
    let problem =
        Problem { checks: &system, costs: Costs::unit(), switches: Switches::without(off.iter().copied()) };
    let basis = system.null_basis(0..system.dimensions().nullity);
    let mut bfs = (shape.cell_count() <= 16).then(|| Bfs::new(rule, shape).unwrap());
    for mut presses in specimens(rule.press_layout(shape), rng) {
        presses &= &rule.presses(shape);
        let change = rule.effect(shape, &presses);
        let fewest = match &mut bfs {
            Some(bfs) => bfs.shortest(&change).unwrap().weight(),
            None => walked_minimum(&presses, &basis),
        };
        let coset = Coset { goal: 0, presses: system.attempt(&change).presses, floor: 0 };
        let found = unhurried(|monitor| searcher.lightest(&problem, vec![coset], monitor)).unwrap();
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
        let odd_sides =
            OddSides::new(&Problem::new(&System::new(&rule, &shape).unwrap(), Costs::unit())).unwrap();
        looped += usize::from(odd_sides.alternatives(&Bits::zeros(size.area())).count() > 1);
        check_without(&[Algorithm::Walk, Algorithm::LinePairs], &rule, &shape, &mut rng);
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
    let system = System::new(&Rule::row_column(), &plain(1, 8)).unwrap();
    let problem = Problem::new(&system, Costs::unit());
    let mut plan =
        unhurried(|monitor| Components::new(&problem, vec![Bits::from_ones(8, [0, 1, 2])], monitor)).unwrap();
    plan.is_whole = false;
    let coset = Coset { goal: 0, presses: Bits::from_ones(8, [0, 1, 5, 6]), floor: 1 };
    let found = unhurried(|monitor| schedule::run(plan.searches(coset), monitor)).unwrap();
    assert_eq!((found.presses, found.lower_bound), (Bits::from_ones(8, [2, 5, 6]), 1));
}

#[test]
fn each_method_that_takes_costs_is_exact_with_the_others_off() {
    use Algorithm::{InformationSets, LinePairs, Transform, Trellis, Walk};
    let mut rng = Rng::seed_from_u64(6);
    for (round, method) in
        [Walk, LinePairs, Transform, Trellis, InformationSets].repeat(120).into_iter().enumerate()
    {
        let mut wiring = Wiring::new();
        for _ in 0..rng.random_range(8..17) {
            wiring.add_button(None, (0..9).filter(|_| rng.random_bool(0.3))).unwrap();
        }
        let (rule, shape) = match method {
            LinePairs => (Rule::row_column(), plain(rng.random_range(1..4) * 2 - 1, rng.random_range(2..8))),
            _ => (Rule::wiring(wiring), plain(1, 9)),
        };
        let (system, slots) = (System::new(&rule, &shape).unwrap(), rule.press_slots(&shape));
        // Small costs have ties and free presses, and large ones need the transform's wide lanes.
        let most = [2, 10, 50_000_000][round % 3];
        let listed: Vec<u32> = (0..slots).map(|_| rng.random_range(0..most)).collect();
        let others = Algorithm::ALL.iter().copied().filter(|&other| other != method);
        let problem =
            Problem { checks: &system, costs: &Costs::new(&listed), switches: Switches::without(others) };

        let (start, basis) =
            (Bits::random(slots, &mut rng), system.null_basis(0..system.dimensions().nullity));
        let cost = |presses: &Bits| presses.ones().map(|press| listed[press] as usize).sum::<usize>();
        let chosen = |choice| {
            let mut presses = start.clone();
            presses.add_chosen(&basis, choice);
            cost(&presses)
        };
        let (least, change) = ((0..1 << basis.len()).map(chosen).min().unwrap(), rule.effect(&shape, &start));
        let coset = Coset { goal: 0, presses: start, floor: problem.floor(&change) };
        let found =
            unhurried(|monitor| Searcher::default().lightest(&problem, vec![coset], monitor)).unwrap();
        assert_eq!((cost(&found.presses), found.lower_bound), (least, least), "{method:?}, round {round}");
        assert_eq!(rule.effect(&shape, &found.presses), change);
        assert!([method, Algorithm::Counting, Algorithm::Elimination].contains(&found.bound_by));
    }
}
