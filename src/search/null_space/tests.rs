//! Each method for any basis, by itself, against the plain walk.

use rand::{RngExt, SeedableRng};

use super::*;
use crate::gf2::set_bits;
use crate::puzzle::{Cell, Rule, Shape};
use crate::search::engine::{Improver, LATE, Race};
use crate::search::methods;
use crate::search::problem::Context;
use crate::search::tests::{Rng, bare, cheapest, some_costs, unhurried, walked_minimum};
use crate::simd::Isa;

fn random(len: usize, density: f64, rng: &mut Rng) -> Bits {
    (0..len).map(|_| rng.random_bool(density)).collect()
}

fn components(basis: Vec<Bits>) -> Vec<Component> {
    unhurried(|monitor| split(basis, monitor)).unwrap()
}

/// Runs improvers alone until they have a proof, checking their claims as they go.
fn improve_to_the_end(improvers: &mut [Box<dyn Improver + '_>], best: &mut Incumbent, least: usize) {
    while best.is_open() {
        for improver in &mut *improvers {
            unhurried(|monitor| improver.advance(best, 20_000, monitor));
            improver.report(best);
        }
        assert!(best.lower_bound() <= least && least <= best.weight && best.weight == best.solution.weight());
    }
}

fn sum(base: &Bits, patterns: &[Bits], choice: u64) -> Bits {
    let mut sum = base.clone();
    set_bits(choice).for_each(|index| sum ^= &patterns[index]);
    sum
}

fn transformed(base: &Bits, patterns: &[Bits], symmetries: &[symmetry::Symmetry], isa: Isa) -> (usize, Bits) {
    let race = Race::new(transform::partition(patterns.len()), (base.weight(), LATE), &|_| true);
    let finish = transform::lightest(
        base,
        &patterns.iter().collect::<Vec<_>>(),
        symmetries,
        Costs::unit(),
        isa,
        &race,
    );
    assert!(finish.ended);
    finish.best.map(|find| (find.weight, find.solution)).unwrap()
}

#[test]
fn the_transform_finds_the_first_lightest_on_every_instruction_set() {
    let mut rng = Rng::seed_from_u64(1);
    // Short codes have many ties; the long ones need lanes of 32 bits.
    for (len, dimension) in
        [(5, 1), (40, 7), (30, 12), (300, 15), (24, 18), (200, 19), (90_000, 6), (150_000, 16)]
    {
        let patterns: Vec<Bits> = (0..dimension).map(|_| random(len, 0.4, &mut rng)).collect();
        for density in [0.01, 0.5] {
            let base = sum(&random(len, density, &mut rng), &patterns, rng.random_range(0..1 << dimension));
            let fewest = walked_minimum(&base, &patterns);
            let first = (len < 1000)
                .then(|| (0..).find(|&choice| sum(&base, &patterns, choice).weight() == fewest).unwrap());
            for (name, isa) in Isa::available() {
                let (weight, solution) = transformed(&base, &patterns, &[], isa);
                let is_first = first.is_none_or(|first| sum(&base, &patterns, first) == solution);
                assert!(is_first, "{name}, {len} by {dimension}");
                assert_eq!((weight, solution.weight()), (fewest, fewest));
            }
        }
    }
}

#[test]
fn rounds_alone_keep_their_bounds_and_reach_the_minimum() {
    let mut rng = Rng::seed_from_u64(2);
    for _ in 0..150 {
        let (len, dimension) = (rng.random_range(14..130), rng.random_range(2..14));
        let density = rng.random_range(0.05..0.5);
        let basis: Vec<Bits> = (0..dimension).map(|_| random(len, density, &mut rng)).collect();
        let mut presses = random(len, rng.random_range(0.0..0.5), &mut rng);
        let fewest = walked_minimum(&presses, &basis);
        let components = components(basis);
        let parts: Vec<Part> =
            components.iter().map(|component| methods::part(component, &mut presses, bare(len))).collect();
        for (mut part, component) in parts.into_iter().zip(&components) {
            let least = walked_minimum(&part.best.solution, &component.patterns);
            improve_to_the_end(&mut (part.improvers)(&part.best), &mut part.best, least);
            (part.embedding.lift)(&part.best.solution, &mut presses);
        }
        assert_eq!(presses.weight(), fewest);
    }
}

#[test]
fn information_sets_and_meeting_in_the_middle_each_need_no_help() {
    let (mut rng, mut meetings) = (Rng::seed_from_u64(3), 0);
    for round in 0..200 {
        let len = rng.random_range(16..if round % 2 == 0 { 100 } else { 25 });
        for component in components((0..12).map(|_| random(len, 0.3, &mut rng)).collect()) {
            let start = component.take_from(&mut random(len, 0.5, &mut rng)).best;
            let least = walked_minimum(&start.solution, &component.patterns);
            let meeting = meet::improvers(&component, bare(len), &start.solution);
            meetings += meeting.len();
            for improver in
                meeting.into_iter().chain(information_sets::improvers(&component, bare(len), &start.solution))
            {
                let mut best = start.clone();
                improve_to_the_end(&mut [improver], &mut best, least);
                assert_eq!(
                    component.without_pivots(&best.solution),
                    component.without_pivots(&start.solution)
                );
            }
        }
    }
    assert!(meetings > 50);
}

#[test]
fn blocks_bound_any_coset_and_are_exact_once_one_holds_it() {
    let (mut rng, mut partial) = (Rng::seed_from_u64(5), 0);
    for round in 0..1000 {
        let layout = Size::new(rng.random_range(1..12), rng.random_range(12..20)).unwrap();
        let (len, density) = (layout.area(), rng.random_range(0.05..0.5));
        let costs = some_costs(len, round, 1000, &mut rng);
        for component in components((0..12).map(|_| random(len, density, &mut rng)).collect()) {
            let component = component.costing(&costs);
            let mut best = component.take_from(&mut random(len, 0.5, &mut rng)).best;
            let least = cheapest(&best.solution, &component.patterns, &component.costs);
            let mut blocks =
                blocks::improvers(&component, Context { layout, ..bare(len) }, &best.solution).remove(0);
            for _ in 0..40 {
                unhurried(|monitor| blocks.advance(&best, 20_000, monitor));
                blocks.report(&mut best);
                assert!(best.lower_bound() <= least);
                partial += usize::from((1..least).contains(&best.lower_bound()));
            }
            assert!(
                best.lower_bound() == least || component.support.weight() < 2 * component.nullity(),
                "round {round}"
            );
        }
    }
    assert!(partial > 500, "{partial}");
}

#[test]
fn a_basis_splits_as_finely_as_it_can() {
    // The second pattern mixes two independent groups, which reduction separates.
    let basis =
        [vec![0, 70], vec![0, 70, 3, 140], vec![70, 71], vec![5]].map(|ones| Bits::from_ones(150, ones));
    let mut shapes: Vec<_> = components(basis.into())
        .iter()
        .map(|component| (component.nullity(), component.support.weight()))
        .collect();
    shapes.sort_unstable();
    assert_eq!(shapes, [(1, 1), (1, 2), (2, 3)]);
}

#[test]
fn symmetries_skip_only_what_they_may() {
    let mut rng = Rng::seed_from_u64(4);
    let (lights_out, torus) = (Rule::lights_out(), Rule::lights_out().wrapped().unwrap());
    for (rule, rows, columns) in
        [(&lights_out, 19, 19), (&lights_out, 30, 30), (&torus, 30, 30), (&torus, 10, 20)]
    {
        let shape = Shape::new(Size::new(rows, columns).unwrap(), None);
        let system = crate::reduce::System::new(rule, &shape).unwrap();
        let components = components(system.null_basis(0..system.dimensions().nullity));
        // Presses that are alike under all eight symmetries, or under the four that do not transpose.
        for transposing in [true, false, false] {
            let quarter = random(rows * columns, 0.5, &mut rng);
            let folded = |Cell { row, column }| {
                let (row, column) = (row.min(rows - 1 - row), column.min(columns - 1 - column));
                quarter.get(if transposing {
                    row.min(column) * columns + row.max(column)
                } else {
                    row * columns + column
                })
            };
            let mut presses: Bits = (0..rows * columns).map(|press| folded(shape.size.cell(press))).collect();
            let component = components.iter().max_by_key(|component| component.nullity()).unwrap();
            let mut start = component.take_from(&mut presses).best.solution;
            start ^= &component.sum(rng.random_range(0..1 << component.nullity()));

            let (basis, symmetries) = symmetry::arrange(component, &start, shape.size);
            let patterns: Vec<Bits> = basis.iter().map(|&choice| component.sum(choice)).collect();
            assert_eq!(symmetries.len(), if transposing && rows == columns { 7 } else { 3 });
            for (symmetry, low_bits) in
                symmetries.iter().flat_map(|symmetry| (0..patterns.len()).map(move |bits| (symmetry, bits)))
            {
                let choice: Choice = rng.random_range(0..1 << patterns.len());
                assert_eq!(
                    sum(&start, &patterns, choice as u64).weight(),
                    sum(&start, &patterns, symmetry.apply(choice) as u64).weight()
                );
                assert_eq!(
                    symmetry.apply(choice) >> low_bits,
                    symmetry.apply(choice >> low_bits << low_bits) >> low_bits
                );
            }
            let least =
                |patterns: &[Bits], symmetries| transformed(&start, patterns, symmetries, Isa::best()).0;
            assert_eq!(least(&patterns, &symmetries), least(&component.patterns, &[]));
        }
    }
}
