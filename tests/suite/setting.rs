//! Boards for exercises and test sets, against every board of small shapes.

use std::collections::HashSet;

use crossflip::{Board, Cell, Demand, Error, Generator, Method, Puzzle, Rule, Solver, Target};

use crate::model::size;

fn minimum(solver: &mut Solver, board: &Board, rule: &Rule, target: &Target) -> Option<usize> {
    let puzzle = Puzzle::new(board.clone(), rule.clone()).unwrap().with_target(target.clone()).unwrap();
    solver.solve(&puzzle).unwrap().count()
}

#[test]
fn distinct_boards_are_exactly_those_asked_for() {
    let goal = Target::Board("100/010/000".parse().unwrap());
    let demands = [Demand::Solvable, Demand::Unsolvable]
        .into_iter()
        .chain([0..=0, 2..=2, 1..=3, 3..=50].map(Demand::Presses))
        .chain([1, 3].map(Demand::AtLeast));
    let (demands, mut solver) = (demands.collect::<Vec<_>>(), Solver::new().method(Method::Bfs));
    for rule in [Rule::row_column(), Rule::lights_out(), Rule::stencil(&"101".parse().unwrap()).unwrap()] {
        for (shape, target) in
            [("000/000/000", Target::Either), ("000/000/00_", goal.clone()), ("000/000", Target::On)]
        {
            let shape: Board = shape.parse().unwrap();
            let cells: Vec<Cell> = shape.cells().collect();
            let every_board = (0..1 << cells.len()).map(|chosen| {
                let mut board = shape.clone();
                cells.iter().enumerate().for_each(|(bit, &cell)| board.set(cell, chosen >> bit & 1 == 1));
                (minimum(&mut solver, &board, &rule, &target), board)
            });
            let every_board: Vec<(Option<usize>, Board)> = every_board.collect();
            for demand in &demands {
                let fits = |minimum: Option<usize>| match demand {
                    Demand::Presses(range) => minimum.is_some_and(|minimum| range.contains(&minimum)),
                    Demand::AtLeast(least) => minimum >= Some(*least),
                    other => minimum.is_some() == (*other == Demand::Solvable),
                };
                let wanted: HashSet<&Board> = every_board
                    .iter()
                    .filter(|(minimum, _)| fits(*minimum))
                    .map(|(_, board)| board)
                    .collect();
                let generator = Generator::new(rule.clone(), shape.size(), 1).unwrap();
                let mut generator = generator.shape(&shape).unwrap().target(target.clone()).unwrap();
                let made = generator.draw_distinct(demand, wanted.len()).unwrap();
                assert_eq!(made.iter().collect::<HashSet<_>>(), wanted, "{rule}, {target:?}, {demand:?}");
                let one_more = generator.draw_distinct(demand, wanted.len() + 1);
                assert!(matches!(one_more, Err(Error::Invalid(_))), "{rule}, {target:?}, {demand:?}");
            }
        }
    }
}

#[test]
fn boards_too_many_to_count_are_listed_by_their_presses() {
    // The 6x6 matrix is invertible, so each set of presses has a board of its own.
    let mut generator = Generator::new(Rule::lights_out(), size(6, 6), 1).unwrap();
    assert_eq!(generator.draw_distinct(&Demand::Presses(35..=36), 37).unwrap().len(), 37);
    assert!(generator.draw_distinct(&Demand::Presses(35..=36), 38).is_err());
    // Here the two presses of a column do the same.
    let mut generator =
        Generator::new(Rule::stencil(&"1/1/1".parse().unwrap()).unwrap(), size(2, 30), 1).unwrap();
    assert_eq!(generator.draw_distinct(&Demand::Presses(2..=2), 435).unwrap().len(), 435);
    let refusal = generator.draw_distinct(&Demand::Presses(2..=2), 436).unwrap_err().to_string();
    assert!(refusal.ends_with("only 435 such 2x30 boards"), "{refusal}");
}

#[test]
fn a_range_is_covered_and_an_open_one_needs_no_proof() {
    let (rule, mut solver) = (Rule::lights_out(), Solver::new());
    let mut generator = Generator::new(rule.clone(), size(9, 9), 1).unwrap();
    let mut draw =
        || minimum(&mut solver, &generator.draw(&Demand::Presses(3..=6)).unwrap(), &rule, &Target::Off);
    assert_eq!((0..40).filter_map(|_| draw()).collect::<HashSet<_>>(), (3..=6).collect());

    let mut generator = Generator::new(Rule::row_column(), size(301, 301), 1).unwrap();
    assert!(generator.draw(&Demand::AtLeast(1)).unwrap().count_on() > 40_000);
}

#[test]
fn minima_in_reach_come_equally_often() {
    // The hardest boards need 15, 7 and 49 presses.
    for (side, most, reach) in [(5, 16, 15), (4, 100, 7), (7, 20, 20)] {
        for (count, is_distinct) in [(reach, false), (2 * reach + 3, false), (3 * reach - 1, true)] {
            let mut generator =
                crossflip::Generator::new(Rule::lights_out(), crate::model::size(side, side), 1).unwrap();
            let demand = Demand::Presses(1..=most);
            let boards = match is_distinct {
                true => generator.draw_distinct(&demand, count).unwrap(),
                false => (0..count).map(|_| generator.draw(&demand).unwrap()).collect(),
            };
            let mut times = vec![0; reach];
            for board in boards {
                times[crossflip::solve(&Puzzle::new(board, Rule::lights_out()).unwrap())
                    .unwrap()
                    .count()
                    .unwrap()
                    - 1] += 1;
            }
            assert!(
                times.iter().all(|&times| times == count / reach || times == count.div_ceil(reach)),
                "{times:?}"
            );
        }
    }
}
