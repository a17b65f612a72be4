//! Long searches: their bounds, cancelling, and that threads do not change an answer.

use std::ops::ControlFlow;
use std::time::Duration;

use crossflip::{Board, Generator, Outcome, Puzzle, Rule, Solver, Target, with_threads};

use crate::model::{Model, board, proven, size};

pub fn random_puzzle(rule: &Rule, side: usize) -> Puzzle {
    Puzzle::new(Generator::new(rule.clone(), size(side, side), 1).unwrap().solvable(), rule.clone()).unwrap()
}

pub fn unlimited(puzzle: &Puzzle) -> Outcome {
    Solver::new().time_limit(None).solve(puzzle).unwrap()
}

#[test]
fn cancelling_at_every_poll_keeps_the_bounds_true() {
    let torus = Rule::lights_out().wrapped().unwrap();
    let either = random_puzzle(&Rule::lights_out(), 30).with_target(Target::Either).unwrap();
    for puzzle in [
        random_puzzle(&Rule::row_column(), 37),
        random_puzzle(&Rule::row_column(), 45),
        random_puzzle(&torus, 30),
        either,
    ] {
        let whole = unlimited(&puzzle);
        let fewest = whole.count().unwrap();
        for allowed in 0.. {
            let mut polls = 0;
            let watch = |progress: &crossflip::Progress| {
                assert!(progress.lower_bound <= fewest && fewest <= progress.count);
                polls += 1;
                if polls > allowed { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let outcome = with_threads(1 + allowed % 2, || {
                Solver::new().time_limit(None).solve_watching(&puzzle, watch)
            })
            .unwrap()
            .unwrap();
            let solution = outcome.solution().unwrap();
            assert!(solution.lower_bound() <= fewest && fewest <= solution.count());
            assert!(!solution.is_optimal() || outcome == whole);
            if polls <= allowed {
                assert!(solution.is_optimal() && allowed > 2);
                break;
            }
        }
    }
}

#[test]
fn a_proven_answer_is_the_same_on_any_number_of_threads() {
    let hadamard = board(size(31, 31), |cell| (cell.row & cell.column).count_ones() % 2 == 1);
    let tied = Model::RowColumn.pressed(
        Board::all_off(size(31, 31)),
        crate::model::cells(size(31, 31)).filter(|&cell| hadamard.get(cell) == Some(true)),
    );
    let torus = Rule::lights_out().wrapped().unwrap();
    let puzzles = [
        random_puzzle(&Rule::row_column(), 49),
        Puzzle::new(tied, Rule::row_column()).unwrap(),
        random_puzzle(&torus, 30),
        Puzzle::new(Board::all_on(size(30, 30)), torus).unwrap(),
        random_puzzle(&Rule::lights_out(), 61),
        Puzzle::new(Board::all_on(size(65, 65)), Rule::lights_out()).unwrap(),
    ];
    for puzzle in puzzles {
        let [one, two, five] = [1, 2, 5].map(|threads| with_threads(threads, || unlimited(&puzzle)).unwrap());
        assert!(one.solution().unwrap().is_optimal() && one == two && one == five);
    }
}

#[test]
fn few_presses_are_proven_whatever_the_nullity() {
    let [(row_column, _), (lights_out, _)] = Model::presets();
    assert_eq!(proven(row_column.scrambled(size(1001, 1001), 5000, 1), &Rule::row_column()).count(), 5000);
    assert_eq!(proven(lights_out.scrambled(size(79, 79), 150, 1), &Rule::lights_out()).count(), 150);
    assert_eq!(proven(lights_out.scrambled(size(159, 159), 100, 1), &Rule::lights_out()).count(), 100);
    // Pressing one whole row toggles every cell, and parity rules out anything shorter.
    assert_eq!(proven(Board::all_on(size(301, 501)), &Rule::row_column()).count(), 301);
}

#[test]
fn a_hole_does_not_cost_row_column_its_proof() {
    for size in [size(200, 201), size(5, 3001), size(19, 21), size(33, 33)] {
        let mut blank = Board::all_off(size);
        blank.set_hole(crossflip::Cell { row: 1, column: 2 });
        let presses = crate::model::cells(size)
            .filter(|&cell| blank.get(cell).is_some() && (cell.row * 31 + cell.column).pow(2) % 101 < 50);
        let board = Model::RowColumn.pressed(blank.clone(), presses);
        let solution = proven(board.clone(), &Rule::row_column());
        assert_eq!(Model::RowColumn.pressed(board, solution.presses()), blank);
    }
}

#[test]
fn the_hardest_published_minima_are_reproduced() {
    // OEIS A075464.
    let fewest = |side| proven(Board::all_on(size(side, side)), &Rule::lights_out()).count();
    assert_eq!([39, 61, 65].map(fewest), [561, 1629, 1867]);
}

#[test]
fn a_solved_board_needs_no_search() {
    let mut board = Board::all_off(size(1001, 1001));
    board.set_hole(crossflip::Cell { row: 1, column: 2 });
    for rule in [Rule::row_column(), Rule::lights_out()] {
        let puzzle = Puzzle::new(board.clone(), rule).unwrap();
        let outcome = Solver::new().solve_watching(&puzzle, |_| panic!("it searched")).unwrap();
        assert!(outcome.solution().is_some_and(|solution| solution.is_optimal() && solution.count() == 0));
    }
}

#[test]
fn an_easy_target_is_proven_beside_a_hard_one() {
    let board = Model::presets()[1].0.scrambled(size(79, 79), 20, 1);
    let outcome =
        unlimited(&Puzzle::new(board, Rule::lights_out()).unwrap().with_target(Target::Either).unwrap());
    let solution = outcome.solution().unwrap();
    assert_eq!((solution.count(), solution.lower_bound(), solution.ends_all_on()), (20, 20, false));
}

#[test]
fn past_the_reach_of_a_proof_the_answer_is_valid_and_not_called_optimal() {
    for ((model, rule), side) in Model::presets().into_iter().zip([101, 159]) {
        let puzzle = random_puzzle(&rule, side);
        for milliseconds in [0, 300] {
            let outcome =
                Solver::new().time_limit(Some(Duration::from_millis(milliseconds))).solve(&puzzle).unwrap();
            model.check(puzzle.board(), &[Board::all_off(size(side, side))], &outcome);
            assert!(!outcome.solution().unwrap().is_optimal());
        }
    }
}
