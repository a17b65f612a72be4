//! Each sparse method by itself, against brute force and against each other.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::puzzle::{Rule, Wiring};
use crate::reduce::System;
use crate::search::algorithm::Algorithm;
use crate::search::engine::{Incumbent, Trial};
use crate::search::null_space::split;
use crate::search::problem::Context;
use crate::search::tests::{Rng, bare, cheapest, plain, small_wiring, some_costs, unhurried};
use crate::with_threads;

/// Each button toggles three lights.
fn code(lights: usize, buttons: usize, rng: &mut Rng) -> System {
    let mut wiring = Wiring::new();
    (0..buttons).for_each(|_| wiring.add_button(None, rand::seq::index::sample(rng, lights, 3)).unwrap());
    System::new(&Rule::wiring(wiring), &plain(1, lights)).unwrap()
}

#[test]
fn any_order_of_elimination_finds_the_minimum() {
    let mut rng = Rng::seed_from_u64(1);
    for round in 0..3000 {
        let (rule, shape) = small_wiring(&mut rng);
        let (system, slots) = (System::new(&rule, &shape).unwrap(), rule.press_slots(&shape));
        let (costs, start) = (some_costs(slots, round, 50_000_000, &mut rng), Bits::random(slots, &mut rng));
        let sparse = Sparse::whole(&system, &costs).unwrap();
        let mut order: Vec<u32> = (0..(sparse.presses() + sparse.checks()) as u32).collect();
        order.shuffle(&mut rng);
        let tree = unhurried(|monitor| elimination::joins::plan(&sparse, &order, monitor)).unwrap();
        let (weight, presses) = tree.lightest(&sparse, &start, &|_| true).unwrap();
        let least = cheapest(&start, &system.null_basis(0..system.nullity()), &costs);
        assert_eq!((weight, costs.weight(&presses)), (least, least), "round {round}");
        assert_eq!(rule.effect(&shape, &presses), rule.effect(&shape, &start));
    }
}

#[test]
fn a_components_own_checks_have_its_null_space() {
    let (mut rng, mut by_patterns) = (Rng::seed_from_u64(4), 0);
    for round in 0..2000 {
        let (len, density) = (rng.random_range(12..60), rng.random_range(0.1..0.5));
        let basis: Vec<Bits> =
            (0..10).map(|_| (0..len).map(|_| rng.random_bool(density)).collect()).collect();
        let (costs, mut presses) = (some_costs(len, round, 1000, &mut rng), Bits::random(len, &mut rng));
        let least = cheapest(&presses, &basis, &costs);
        for component in unhurried(|monitor| split(basis, monitor)).unwrap() {
            let component = component.costing(&costs);
            let (part, sparse) = (component.take_from(&mut presses), component.own_checks().unwrap());
            let tree = unhurried(|monitor| Tree::new(&sparse, monitor)).unwrap();
            let solution = tree.lightest(&sparse, &part.best.solution, &|_| true).unwrap().1;
            (part.embedding.lift)(&solution, &mut presses);
            by_patterns += usize::from(sparse.places.iter().any(|&place| place >= sparse.slots));
        }
        assert_eq!(costs.weight(&presses), least, "round {round}");
    }
    assert!((500..1800).contains(&by_patterns), "{by_patterns}");
}

#[test]
fn cuts_and_branches_agree_with_wide_tables() {
    let (mut rng, mut branched) = (Rng::seed_from_u64(2), 0);
    for round in 0..120 {
        let system = code(26, 56, &mut rng);
        let (costs, start) = (some_costs(56, round, 1000, &mut rng), Bits::random(56, &mut rng));
        let sparse = Sparse::whole(&system, &costs).unwrap();
        let (least, presses) = unhurried(|monitor| Tree::new(&sparse, monitor))
            .unwrap()
            .lightest(&sparse, &start, &|_| true)
            .unwrap();
        assert_eq!(costs.weight(&presses), least);

        let (mut best, mut decoder) = (
            Incumbent::new(start.clone(), costs.weight(&start), false),
            decoder::improver(Root::new(&sparse, &start, false, true)),
        );
        while best.is_open() {
            unhurried(|monitor| decoder.advance(&best, 5000, monitor));
            decoder.report(&mut best);
            assert!(
                best.lower_bound() <= least && best.weight == costs.weight(&best.solution),
                "round {round}"
            );
        }
        for presses in [presses, best.solution] {
            assert_eq!(
                system.rule().effect(system.shape(), &presses),
                system.rule().effect(system.shape(), &start)
            );
        }
        branched += usize::from(decoder.algorithm() == Algorithm::BranchAndCut);
    }
    assert!(branched > 10, "{branched}");
}

#[test]
fn the_race_of_branches_is_exact_and_the_same_on_any_threads() {
    let mut rng = Rng::seed_from_u64(3);
    for round in 0..1000 {
        let buttons = rng.random_range(10..18);
        let (system, costs) = (code(8, buttons, &mut rng), some_costs(buttons, round, 1000, &mut rng));
        let basis = system.null_basis(0..system.nullity());
        let component = unhurried(|monitor| split(basis.clone(), monitor)).unwrap().remove(0).costing(&costs);
        let mut others = Bits::random(buttons, &mut rng);
        let start = component.take_from(&mut others).best;
        let sparse = component.sparse(Context { checks: Some(&system), ..bare(buttons) }).unwrap();
        let race = |threads: usize| {
            let mut best = start.clone();
            let root = Root::new(sparse, &start.solution, component.even, true);
            let measured =
                Measured { root, presses: (0..sparse.presses().min(round % 5)).collect(), effort: 0 };
            let mut run =
                || unhurried(|monitor| measured.prove(&|place| place, &mut best, &Trial::new(monitor, None)));
            if threads == 0 {
                run()
            } else {
                with_threads(threads, run).unwrap()
            }
            (best.weight, best.lower_bound(), best.solution)
        };
        let whole = Bits::from_words(buttons, |_| start.solution.words()[0]);
        let own: Vec<Bits> = basis
            .into_iter()
            .filter(|pattern| pattern.ones().all(|press| sparse.places.contains(&press)))
            .collect();
        let (found, least) = (race(0), cheapest(&whole, &own, &costs));
        assert_eq!((found.0, found.1), (least, least), "round {round}");
        assert!(round % 20 > 0 || found == race(1) && found == race(3));
    }
}
