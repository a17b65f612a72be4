//! Every board of every small shape against breadth-first search.

use crossflip::{Board, Puzzle, Rule, Size, Solver};

use crate::model::{self, Model, board, cells, index, size};

fn check_every_board(
    model: &Model,
    rule: &Rule,
    size: Size,
    mut solve: impl FnMut(&Puzzle) -> crossflip::Outcome,
) {
    let goal = [Board::all_off(size)];
    for (state, distance) in model.distances(size).into_iter().enumerate() {
        let puzzle =
            Puzzle::new(board(size, |cell| state >> index(size, cell) & 1 == 1), rule.clone()).unwrap();
        let outcome = solve(&puzzle);
        assert_eq!(outcome.count(), distance, "{puzzle:?}");
        assert!(outcome.solution().is_none_or(|solution| solution.is_optimal()));
        model.check(puzzle.board(), &goal, &outcome);
    }
}

#[test]
fn all_65536_boards_of_the_judge() {
    check_every_board(&Model::RowColumn, &Rule::row_column(), size(4, 4), |puzzle| {
        crossflip::solve(puzzle).unwrap()
    });
}

#[test]
fn every_board_of_up_to_16_cells() {
    let mut solver = Solver::new();
    for (model, rule) in Model::presets() {
        for size in (1..=16).flat_map(|rows| (1..=16 / rows).map(move |columns| size(rows, columns))) {
            check_every_board(&model, &rule, size, |puzzle| solver.solve(puzzle).unwrap());
        }
    }
}

#[test]
fn one_press_from_solved_takes_one_press() {
    for (model, rule) in Model::every_preset() {
        for size in (1..=8).flat_map(|rows| (1..=8).map(move |columns| size(rows, columns))) {
            for press in cells(size) {
                assert_eq!(model::proven(model.pressed(Board::all_off(size), [press]), &rule).count(), 1);
            }
        }
    }
}
