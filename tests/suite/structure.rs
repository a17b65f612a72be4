//! Rules of high nullity whose structure gives a proof: each against a model that knows that structure.

use std::ops::ControlFlow;

use crossflip::{Analyzer, Board, Cell, Outcome, Puzzle, Rule, Solver, Wiring, with_threads};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::model::{Model, board, size};
use crate::search::{random_puzzle, unlimited};

fn fewest(puzzle: &Puzzle) -> usize {
    let outcome = unlimited(puzzle);
    let solution = outcome.solution().unwrap();
    assert!(solution.is_optimal());
    solution.count()
}

fn wired(board: Board, buttons: impl IntoIterator<Item = Vec<usize>>) -> Puzzle {
    let mut wiring = Wiring::new();
    buttons.into_iter().for_each(|lights| wiring.add_button(None, lights).unwrap());
    Puzzle::new(board, Rule::wiring(wiring)).unwrap()
}

fn all_on_graph(vertices: usize, edges: impl Iterator<Item = (usize, usize)>) -> Puzzle {
    let mut buttons: Vec<Vec<usize>> = (0..vertices).map(|vertex| vec![vertex]).collect();
    for (one, other) in edges {
        buttons[one].push(other);
        buttons[other].push(one);
    }
    wired(Board::all_on(size(1, vertices)), buttons)
}

/// Dominoes on a square, with the lights that a share of them changes.
fn dominoes(side: usize, share: f64) -> Puzzle {
    let across = (0..side * side).filter(|cell| (cell + 1) % side > 0).map(|cell| vec![cell, cell + 1]);
    let buttons: Vec<_> = across.chain((side..side * side).map(|cell| vec![cell - side, cell])).collect();
    let (mut lit, mut rng) = (vec![false; side * side], Xoshiro256PlusPlus::seed_from_u64(1));
    buttons.iter().filter(|_| rng.random_bool(share)).flatten().for_each(|&light| lit[light] ^= true);
    wired(board(size(1, side * side), |cell| lit[cell.column]), buttons)
}

#[test]
fn trees_agree_with_the_recurrence_over_subtrees() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    // A parent is among the last few vertices or among all, which makes a tree deep or bushy.
    for (vertices, reach) in [(81, 81), (3000, 3000), (3000, 4), (60_000, 60_000), (60_000, 5)] {
        let parents: Vec<usize> = (1..vertices)
            .map(|vertex: usize| rng.random_range(vertex.saturating_sub(reach)..vertex))
            .collect();
        // By vertex, whether it is pressed, and whether an odd number of its children are.
        let mut least = vec![[[0, vertices], [1, vertices]]; vertices];
        for (child, &parent) in parents.iter().enumerate().map(|(index, parent)| (index + 1, parent)).rev() {
            for pressed in 0..2 {
                let [even, odd] = least[parent][pressed];
                let [without, with] = [0, 1].map(|own| least[child][own][1 ^ own ^ pressed]);
                least[parent][pressed] = [(even + without).min(odd + with), (odd + without).min(even + with)];
            }
        }
        let tree = all_on_graph(vertices, parents.into_iter().zip(1..));
        assert_eq!(fewest(&tree), least[0][0][1].min(least[0][1][0]), "{vertices} by {reach}");
    }
}

#[test]
fn many_small_pieces_are_solved_apart() {
    for order in [2, 3, 5] {
        let edges = (0..120_000).flat_map(|one| (one - one % order..one).map(move |other| (one, other)));
        assert_eq!(fewest(&all_on_graph(120_000, edges)), 120_000 / order);
    }
}

#[test]
fn row_column_as_a_graph_has_the_minimum_of_row_column() {
    for side in [15, 27] {
        let puzzle = random_puzzle(&Rule::row_column(), side);
        let in_line = |press: usize| {
            (0..side * side)
                .filter(|cell| cell / side == press / side || cell % side == press % side)
                .collect()
        };
        assert_eq!(fewest(&wired(puzzle.board().clone(), (0..side * side).map(in_line))), fewest(&puzzle));
    }
}

#[test]
fn rules_of_lines_give_one_minimum_for_a_board_and_its_transpose() {
    for (pattern, side, wraps) in [
        ("111/111/111", 41, false),
        ("111/111/111", 18, true),
        ("010/101/010", 60, false),
        ("010/101/010", 31, true),
    ] {
        let rule = Rule::stencil(&pattern.parse().unwrap()).unwrap();
        let puzzle = random_puzzle(&if wraps { rule.wrapped().unwrap() } else { rule }, side);
        let turned = board(size(side, side), |Cell { row, column }| {
            puzzle.board().get(Cell { row: column, column: row }) == Some(true)
        });
        assert_eq!(fewest(&puzzle), fewest(&Puzzle::new(turned, puzzle.rule().clone()).unwrap()));
    }
}

#[test]
fn a_few_presses_are_found_on_boards_whose_basis_would_not_fit() {
    let presets = Model::every_preset();
    let mut holed = Board::all_off(size(1001, 1001));
    (0..9).for_each(|hole| holed.set_hole(Cell { row: 3 + 100 * hole, column: 7 + 31 * hole }));
    // Some touch each other or the edge, so that counting cells does not prove them.
    let presses =
        [(0, 0), (0, 1), (1, 2), (500, 500), (500, 501), (998, 40)].map(|(row, column)| Cell { row, column });
    for (preset, blank) in
        [(0, holed), (1, Board::all_off(size(2559, 2559))), (3, Board::all_off(size(1100, 1100)))]
    {
        let (model, rule) = &presets[preset];
        for count in [1, 3, 6] {
            let puzzle =
                Puzzle::new(model.pressed(blank.clone(), presses[..count].to_vec()), rule.clone()).unwrap();
            assert_eq!(fewest(&puzzle), count, "{rule}");
        }
    }
}

#[test]
fn sparse_proofs_survive_any_stop_and_any_threads() {
    for puzzle in [dominoes(14, 0.5), dominoes(26, 0.1), dominoes(70, 0.02)] {
        let whole = unlimited(&puzzle);
        assert!(whole.solution().unwrap().is_optimal());
        for allowed in (0..9).map(|power| 3usize.pow(power)) {
            let mut polls = 0..allowed;
            let watch = |_: &_| polls.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
            let solve = || Solver::new().time_limit(None).solve_watching(&puzzle, watch).unwrap();
            let outcome: Outcome = with_threads(1 + allowed % 4, solve).unwrap();
            let solution = outcome.solution().unwrap();
            assert!((solution.lower_bound()..=solution.count()).contains(&whole.count().unwrap()));
            assert!(!solution.is_optimal() || outcome == whole);
        }
    }
}

#[test]
fn the_hardest_board_of_an_even_side_is_proven_at_any_length() {
    for (rows, columns, most) in [(3, 3000, 3001), (200, 7, 601)] {
        let analysis = Analyzer::new(Rule::row_column()).hardest(true).analyze(size(rows, columns)).unwrap();
        assert_eq!(analysis.hardest.map(|hardest| (hardest.count, hardest.upper_bound)), Some((most, most)));
    }
}
