//! The shortcuts for large boards against elimination, and watching and cancelling long work.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use crossflip::{Analyzer, Board, Generator, Method, Puzzle, Rule, Solver, watching, with_threads};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::model::size;

#[test]
fn nullities_by_gcd_are_those_of_elimination() {
    for rule in [Rule::lights_out(), Rule::lights_out().wrapped().unwrap()] {
        let long = [(3, 131), (65, 11), (129, 5), (2, 255), (47, 47), (60, 66)];
        for (rows, columns) in
            (1..=24).flat_map(|rows| (1..=24).map(move |columns| (rows, columns))).chain(long)
        {
            let rank = Puzzle::new(Board::all_off(size(rows, columns)), rule.clone())
                .unwrap()
                .matrix()
                .unwrap()
                .into_rank();
            assert_eq!(
                Analyzer::new(rule.clone()).analyze(size(rows, columns)).unwrap().rank,
                rank,
                "{rule} {rows}x{columns}"
            );
        }
    }
}

/// The library checks each answer and certificate against the plain rule.
#[test]
fn lights_out_by_polynomials_agrees_with_elimination() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let long = [(5, 65), (64, 9), (71, 23), (128, 2), (67, 69), (1, 200)];
    for (rows, columns) in (1..=20).flat_map(|rows| (1..=20).map(move |columns| (rows, columns))).chain(long)
    {
        let solvable = Generator::new(Rule::lights_out(), size(rows, columns), 1).unwrap().solvable();
        for board in [solvable, Board::from_fn(size(rows, columns), |_| rng.random_bool(0.5))] {
            let puzzle = Puzzle::new(board, Rule::lights_out()).unwrap();
            let [auto, dense] = [Method::Auto, Method::Dense]
                .map(|method| Solver::new().method(method).solve(&puzzle).unwrap());
            assert_eq!((auto.count(), auto.nullity()), (dense.count(), dense.nullity()), "{rows}x{columns}");
        }
    }
}

#[test]
fn long_steps_report_their_share_and_can_be_cancelled_anywhere() {
    let puzzle = Puzzle::new(Board::all_on(size(100, 100)), Rule::lights_out()).unwrap();
    let large = Puzzle::new(Board::all_on(size(801, 801)), Rule::named("knight").unwrap()).unwrap();
    for (puzzle, method, name) in
        [(&puzzle, Method::Dense, "eliminating"), (&large, Method::Auto, "chasing the lights")]
    {
        let (mut solver, steps) = (
            Solver::new().method(method).time_limit(Some(Default::default())),
            Arc::new(Mutex::new(Vec::new())),
        );
        for allowed in [0, 5, usize::MAX] {
            steps.lock().unwrap().clear();
            let seen = steps.clone();
            let watch = move |step: &crossflip::StepProgress| {
                let mut seen = seen.lock().unwrap();
                seen.extend((step.name == name).then_some(step.done));
                if seen.len() > allowed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let outcome = watching(watch, || with_threads(2, || solver.solve(puzzle).unwrap()).unwrap());
            assert_eq!(outcome.is_some(), allowed == usize::MAX, "{name}");
            let steps = steps.lock().unwrap();
            assert!(
                steps.is_sorted() && steps.last() == Some(&1.0) && steps.len() > allowed.min(10),
                "{name}: {steps:?}"
            );
        }
    }
}
