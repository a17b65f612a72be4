//! The reductions against the full matrix, BFS and the model, over random rules, holes and targets.

use crossflip::{Board, Cell, Error, Method, Outcome, Puzzle, Rule, Solver, Target, Wiring};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::model::{self, Model, board, cells, index, seeded, size};

fn any_rule() -> impl Strategy<Value = (Model, Rule)> {
    let stencil = (
        0..4usize,
        0..4usize,
        vec(prop::bool::weighted(0.35), 49),
        any::<prop::sample::Index>(),
        any::<bool>(),
    )
        .prop_map(|(up, left, bits, certain, wrap)| {
            let shape = size(2 * up + 1, 2 * left + 1);
            let pattern = board(shape, |cell| {
                bits[index(shape, cell)]
                    || index(shape, cell) == certain.index(shape.rows() * shape.columns())
            });
            let on = cells(shape).filter(|&cell| pattern.get(cell) == Some(true));
            let offsets = on
                .map(|cell| (cell.row as isize - up as isize, cell.column as isize - left as isize))
                .collect();
            let rule = Rule::stencil(&pattern).unwrap();
            (Model::Stencil { offsets, wrap }, if wrap { rule.wrapped().unwrap() } else { rule })
        });
    prop_oneof![1 => Just((Model::RowColumn, Rule::row_column())), 3 => stencil]
}

/// A board, and a target board with the same holes.
fn any_boards(most: usize) -> impl Strategy<Value = (Board, Board)> {
    (1..=most, 1..=most, prop_oneof![Just(0.0), Just(0.05), Just(0.3)]).prop_flat_map(
        |(rows, columns, holes)| {
            vec((any::<[bool; 2]>(), prop::bool::weighted(holes)), rows * columns).prop_map(move |states| {
                let size = size(rows, columns);
                let make = |which: usize| {
                    let mut made = board(size, |cell| states[index(size, cell)].0[which]);
                    cells(size)
                        .filter(|&cell| states[index(size, cell)].1)
                        .for_each(|cell| made.set_hole(cell));
                    made
                };
                (make(0), make(1))
            })
        },
    )
}

fn filled(mut board: Board, on: bool) -> Board {
    for cell in cells(board.size()) {
        if board.get(cell).is_some() {
            board.set(cell, on);
        }
    }
    board
}

fn summary(outcome: &Outcome) -> (usize, usize, Option<(usize, usize, bool)>) {
    let solution =
        outcome.solution().map(|solution| (solution.count(), solution.lower_bound(), solution.ends_all_on()));
    (outcome.rank(), outcome.nullity(), solution)
}

fn compare(methods: &[Method], (model, rule): (Model, Rule), (start, other): (Board, Board)) {
    let (off, on) = (filled(start.clone(), false), filled(start.clone(), true));
    let solvable =
        model.pressed(off.clone(), cells(start.size()).filter(|&cell| start.get(cell) == Some(true)));
    let targets = [
        (Target::Off, vec![off.clone()]),
        (Target::On, vec![on.clone()]),
        (Target::Either, vec![off, on]),
        (Target::Board(other.clone()), vec![other]),
    ];
    let mut solvers: Vec<Solver> =
        methods.iter().map(|&method| Solver::new().method(method).time_limit(None)).collect();
    for (board, (target, goals)) in
        [start, solvable].iter().flat_map(|board| targets.iter().map(move |target| (board, target)))
    {
        let puzzle = Puzzle::new(board.clone(), rule.clone()).unwrap().with_target(target.clone()).unwrap();
        let outcomes: Vec<Outcome> =
            solvers.iter_mut().map(|solver| solver.solve(&puzzle).unwrap()).collect();
        for outcome in &outcomes {
            model.check(board, goals, outcome);
            assert_eq!(summary(outcome), summary(&outcomes[0]), "{puzzle:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn small_boards_agree_by_every_method(rule in any_rule(), boards in any_boards(4)) {
        compare(&[Method::Bfs, Method::Auto, Method::Dense], rule, boards);
    }

    #[test]
    fn reductions_agree_with_the_full_matrix(rule in any_rule(), boards in any_boards(11)) {
        compare(&[Method::Dense, Method::Auto], rule, boards);
    }

    #[test]
    fn wirings_agree_with_bfs(masks in vec(0..1usize << 10, 1..40), state in 0..1usize << 10) {
        let mut wiring = Wiring::new();
        masks.iter().for_each(|mask| wiring.add_button(None, (0..10).filter(|cell| mask >> cell & 1 == 1)).unwrap());
        let puzzle = Puzzle::new(board(size(2, 5), |cell| state >> index(size(2, 5), cell) & 1 == 1), Rule::wiring(wiring)).unwrap();
        let outcome = crossflip::solve(&puzzle).unwrap();
        prop_assert_eq!(summary(&outcome), summary(&Solver::new().method(Method::Bfs).solve(&puzzle).unwrap()));
        match outcome {
            Outcome::Solved(solution) => prop_assert_eq!(solution.presses().fold(0, |sum, button| sum ^ masks[button.column]), state),
            Outcome::Unsolvable(certificate) => {
                let chosen = certificate.cells().fold(0, |mask, cell| mask | 1 << index(size(2, 5), cell));
                prop_assert!((chosen & state).count_ones() % 2 == 1 && masks.iter().all(|mask| (mask & chosen).count_ones() % 2 == 0));
            }
        }
    }
}

#[test]
fn a_batch_gives_the_answers_of_single_runs() {
    for (_, rule) in Model::presets() {
        let mut solver = Solver::new();
        for state in (0..1usize << 25).step_by(99_991) {
            let puzzle = Puzzle::new(
                board(size(5, 5), |cell| state >> index(size(5, 5), cell) & 1 == 1),
                rule.clone(),
            )
            .unwrap();
            assert_eq!(solver.solve(&puzzle).unwrap(), crossflip::solve(&puzzle).unwrap());
        }
    }
}

#[test]
fn strips_and_cores_of_several_panels() {
    for (model, rule) in Model::presets() {
        for size in [size(3, 100_001), size(100_001, 3), size(3, 100_000), size(100_001, 4), size(600, 700)] {
            assert_eq!(model::proven(model.scrambled(size, 5, 1), &rule).count(), 5, "{size}");
        }
    }
}

#[test]
fn parts_that_do_not_fit_are_errors() {
    let invalid = |result: Result<Rule, Error>| matches!(result, Err(Error::Invalid(_)));
    assert!(["11/11", "000", "1_0"].iter().all(|rows| invalid(Rule::stencil(&rows.parse().unwrap()))));
    assert!(invalid(Rule::row_column().wrapped()));

    let mut wiring = Wiring::new();
    assert!(wiring.add_button(None, [1, 1]).is_err());
    assert!(Puzzle::new(Board::all_on(size(1, 2)), Rule::wiring(wiring.clone())).is_err());
    wiring.add_button(None, [1]).unwrap();
    assert!(
        ["+", "+_-"]
            .iter()
            .all(|rows| Puzzle::new(rows.parse().unwrap(), Rule::wiring(wiring.clone())).is_err())
    );

    let mut holed = model::puzzle("+--", Rule::row_column()).board().clone();
    holed.set_hole(Cell { row: 0, column: 1 });
    let with_target = |rows: &str| {
        Puzzle::new(holed.clone(), Rule::row_column())?.with_target(Target::Board(rows.parse()?))
    };
    assert_eq!(
        ["-_+", "--+", "-++", "_-+", "-+"].map(|rows| with_target(rows).is_ok()),
        [true, true, false, false, false]
    );
}
