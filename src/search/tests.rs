//! The whole search against the plain walk and BFS, with the walk switched off so
//! that small boards reach every other method.

use std::ops::ControlFlow;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::algorithm::Switches;
use super::null_space::walk::Walk;
use super::problem::Context;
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

/// For a component that is known only by its basis.
pub(super) fn bare(presses: usize) -> Context<'static> {
    Context { layout: Size::new(1, presses).unwrap(), checks: None, switches: Switches::default() }
}

/// Unit costs, small ones with ties and free presses, or large ones.
pub(super) fn some_costs(presses: usize, round: usize, most: u32, rng: &mut Rng) -> Costs {
    let listed = |most: u32, rng: &mut Rng| {
        Costs::new(&(0..presses).map(|_| rng.random_range(0..most)).collect::<Vec<_>>())
    };
    [0, 2, 10, most]
        .get(round % 4)
        .filter(|&&most| most > 0)
        .map_or_else(Costs::default, |&most| listed(most, rng))
}

pub(super) fn cheapest(presses: &Bits, basis: &[Bits], costs: &Costs) -> usize {
    let mut presses = presses.clone();
    let steps = (1..1usize << basis.len()).map(|step| Some(&basis[step.trailing_zeros() as usize]));
    let weigh = |pattern: Option<&Bits>| {
        pattern.into_iter().for_each(|pattern| presses ^= pattern);
        costs.weight(&presses)
    };
    [None].into_iter().chain(steps).map(weigh).min().unwrap()
}

/// Up to 24 buttons, of which some may be idle or alike, with a nullity that brute force can take.
pub(super) fn small_wiring(rng: &mut Rng) -> (Rule, Shape) {
    let (lights, mut wiring) = (rng.random_range(1..13), Wiring::new());
    let density = rng.random_range(0.1..0.5);
    for _ in 0..rng.random_range(lights..lights + 9) {
        wiring.add_button(None, (0..lights).filter(|_| rng.random_bool(density))).unwrap();
    }
    (Rule::wiring(wiring), plain(1, lights))
}

fn check(rule: &Rule, shape: &Shape, rng: &mut Rng) {
    check_without(&[Algorithm::Walk], rule, shape, rng);
}

fn check_without(off: &[Algorithm], rule: &Rule, shape: &Shape, rng: &mut Rng) {
    let (system, mut searcher) = (System::new(rule, shape).unwrap(), Searcher::default());
    let problem = Problem {
        checks: &system,
        costs: Costs::unit(),
        switches: Switches::default().without(off.iter().copied()),
    };
    let basis = system.null_basis(0..system.dimensions().nullity);
    let mut bfs = (shape.cell_count() <= 16).then(|| Bfs::new(rule, shape).unwrap());
    for mut presses in specimens(rule.press_layout(shape), rng) {
        presses &= &rule.presses(shape);
        let change = rule.effect(shape, &presses);
        let fewest = match &mut bfs {
            Some(bfs) => bfs.shortest(&change).unwrap().weight(),
            None => walked_minimum(&presses, &basis),
        };
        let coset = Coset::new(0, system.attempt(&change).presses, 0);
        let found = unhurried(|monitor| searcher.lightest(&problem, vec![coset], monitor)).unwrap();
        assert_eq!((found.presses.weight(), found.lower_bound), (fewest, fewest), "{rule:?} on {shape:?}");
        assert_eq!(rule.effect(shape, &found.presses), change);
    }
}

pub(super) fn plain(rows: usize, columns: usize) -> Shape {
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
fn a_partial_basis_proves_only_the_bound_it_was_given() {
    let system = System::new(&Rule::row_column(), &plain(1, 8)).unwrap();
    let problem = Problem::new(&system, Costs::unit());
    let mut plan =
        unhurried(|monitor| Components::new(&problem, vec![Bits::from_ones(8, [0, 1, 2])], monitor)).unwrap();
    plan.is_whole = false;
    let coset = Coset::new(0, Bits::from_ones(8, [0, 1, 5, 6]), 1);
    let found = unhurried(|monitor| engine::run(plan.searches(&problem, coset), monitor)).unwrap();
    assert_eq!((found.presses, found.lower_bound), (Bits::from_ones(8, [2, 5, 6]), 1));
}

#[test]
fn each_method_that_takes_costs_is_exact_with_the_others_off() {
    use Algorithm::{DualAscent, InformationSets, LinePairs, Transform, VariableElimination, Walk};
    let mut rng = Rng::seed_from_u64(6);
    for (method, rounds) in [
        (Walk, 200),
        (LinePairs, 200),
        (Transform, 200),
        (InformationSets, 200),
        (VariableElimination, 3000),
        (DualAscent, 3000),
    ] {
        for round in 0..rounds {
            let (rule, shape) = match method {
                LinePairs => {
                    (Rule::row_column(), plain(rng.random_range(1..4) * 2 - 1, rng.random_range(1..4) * 2))
                }
                _ => small_wiring(&mut rng),
            };
            let (system, slots) = (System::new(&rule, &shape).unwrap(), rule.press_slots(&shape));
            let basis = system.null_basis(0..system.dimensions().nullity);
            // At a low rate the ascent does not branch, and so may not end.
            if method == DualAscent && basis.iter().any(|pattern| !sparse::has_high_rate(1, pattern.weight()))
            {
                continue;
            }
            // The largest need the transform's wide lanes.
            let costs = &some_costs(slots, round, 50_000_000, &mut rng);
            let others = Algorithm::ALL.iter().copied().filter(|&other| other != method);
            let problem = Problem { checks: &system, costs, switches: Switches::default().without(others) };

            let start = Bits::random(slots, &mut rng);
            let (least, change) = (cheapest(&start, &basis, costs), rule.effect(&shape, &start));
            let coset = Coset::new(0, start, problem.counting_bound(&change));
            let found =
                unhurried(|monitor| Searcher::default().lightest(&problem, vec![coset], monitor)).unwrap();
            assert_eq!(
                (costs.weight(&found.presses), found.lower_bound),
                (least, least),
                "{method:?}, round {round}"
            );
            assert_eq!(rule.effect(&shape, &found.presses), change);
            assert!(
                [method, Algorithm::BranchAndCut, Algorithm::Counting, Algorithm::Elimination]
                    .contains(&found.bound_by)
            );
        }
    }
}

#[test]
fn nearby_checks_and_guesses_never_mislead() {
    let (mut rng, mut settled) = (Rng::seed_from_u64(7), [0; 2]);
    for round in 0..3000 {
        let size = Size::new(rng.random_range(2..7), rng.random_range(2..7)).unwrap();
        let holed =
            Shape::new(size, Some(Bits::from_ones(size.area(), [0, rng.random_range(1..size.area())])));
        let (rule, shape) = match round % 3 {
            0 => small_wiring(&mut rng),
            1 => (Rule::stencil(&"110/011/000".parse().unwrap()).unwrap().wrapped().unwrap(), holed),
            _ => (Rule::row_column(), holed),
        };
        let (system, slots) = (System::new(&rule, &shape).unwrap(), rule.press_slots(&shape));
        let costs = &some_costs(slots, round, 1000, &mut rng);
        let mut made: Bits = (0..slots).map(|_| rng.random_bool(0.15)).collect();
        made &= &rule.presses(&shape);
        let (change, basis) = (rule.effect(&shape, &made), system.null_basis(0..system.dimensions().nullity));
        let (least, mut coset) =
            (cheapest(&made, &basis, costs), Coset::new(0, system.attempt(&change).presses, 0));
        unhurried(|monitor| few::presolve(&Problem::new(&system, costs), &mut coset, &change, monitor));
        assert_eq!(rule.effect(&shape, &coset.presses), change);
        assert!(coset.lower_bound <= least, "round {round}");
        settled[usize::from(coset.lower_bound == costs.weight(&coset.presses))] += 1;
    }
    assert!(settled[1] > 4 * settled[0], "{settled:?}");
}
