//! The library as a game's author uses it: pressing, the matrix, and boards as text and as data.

use crossflip::gf2::{Gf2, Matrix};
use crossflip::{Board, Cell, Error, Method, Puzzle, Remedy, Rule, Solver, Target, Wiring, report};
use proptest::prelude::*;

use crate::model::{Model, puzzle, seeded, size};

fn any_board() -> impl Strategy<Value = Board> {
    let state = || prop_oneof![3 => Just(Some(true)), 2 => Just(Some(false)), 1 => Just(None)];
    (1..5usize, 1..5usize, proptest::collection::vec(state(), 16)).prop_map(|(rows, columns, states)| {
        Board::from_fn(size(rows, columns), |cell| states[4 * cell.row + cell.column])
    })
}

pub fn house() -> Puzzle {
    let mut wiring = Wiring::new();
    for (name, cells) in [(Some(" hall "), vec![0, 1]), (None, vec![1, 3]), (Some("both"), vec![0, 3])] {
        wiring.add_button(name, cells).unwrap();
    }
    puzzle("++_-", Rule::wiring(wiring))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_board_parses_back_from_what_it_displays(board in any_board()) {
        prop_assert_eq!(&board.to_string().parse::<Board>().unwrap(), &board);
        prop_assert_eq!(&format!("{board:#}").parse::<Board>().unwrap(), &board);
    }

    #[test]
    fn presses_the_matrix_and_the_solver_agree_with_the_model(board in any_board()) {
        for (model, rule) in Model::presets() {
            let start = Puzzle::new(board.clone(), rule).unwrap().with_target(Target::On).unwrap();
            let (a, b) = start.to_arrays().unwrap();
            for (index, press) in start.presses().enumerate() {
                let (mut game, toggled) = (start.clone(), start.toggled_by(press).unwrap());
                game.press(press).unwrap();
                prop_assert_eq!(game.board(), &model.pressed(board.clone(), [press].into_iter()));
                prop_assert!(board.cells().map(|cell| Gf2::from(toggled.get(cell).unwrap())).eq(a.column(index).to_owned()));
            }

            let (outcome, matrix) = (crossflip::solve(&start).unwrap(), start.matrix().unwrap());
            prop_assert_eq!(matrix.solve_vector(&b).ok().map(|x| a.dot(&x)), outcome.solution().map(|_| b));
            if let Some(solution) = outcome.solution() {
                let (mut game, presses) = (start.clone(), solution.to_board());
                prop_assert_eq!(start.is_solved(), solution.count() == 0);
                prop_assert!(presses.cells().filter(|&cell| presses.get(cell) == Some(true)).eq(solution.presses()));
                game.apply(solution).unwrap();
                prop_assert!(game.is_solved());
            }

            let patterns = start.quiet_patterns().unwrap();
            let cells: Vec<Cell> = board.cells().collect();
            let basis = Matrix::from_fn(cells.len(), patterns.len(), |i, j| patterns[j].get(cells[i]).unwrap().into()).unwrap();
            prop_assert_eq!(basis.rank(), cells.len() - matrix.rank());
            prop_assert_eq!((matrix * basis).rank(), 0);
        }
    }
}

#[test]
fn a_press_that_does_not_exist_is_refused() {
    let mut game = puzzle("+_/--", Rule::lights_out());
    for (row, column) in [(0, 1), (0, 2), (usize::MAX, 0)] {
        assert!(matches!(game.press(Cell { row, column }), Err(Error::Invalid(_))));
    }
    let other = crossflip::solve(&puzzle("++/+-", Rule::lights_out())).unwrap();
    assert!(game.apply(other.solution().unwrap()).is_err() && game.press_button("1").is_err());
    assert_eq!(game, puzzle("+_/--", Rule::lights_out()));
}

#[test]
fn buttons_go_by_names_that_cannot_be_confused() {
    let mut game = house();
    let mut wiring = game.rule().as_wiring().unwrap().clone();
    for taken in ["hall", "both ", "2"] {
        assert!(matches!(wiring.add_button(Some(taken), [0]), Err(Error::Invalid(_))), "{taken}");
    }
    wiring.add_button(Some("5"), [0]).unwrap();
    assert!(wiring.add_button(None, [0]).is_err());
    assert_eq!(
        ["2", "5", "1", "02", "4"].map(|name| wiring.find(name)),
        [Some(1), Some(3), None, None, None]
    );

    let outcome = crossflip::solve(&game).unwrap();
    let mut answer = Vec::new();
    report::write(&mut answer, report::Format::Judge, &game, &outcome).unwrap();
    let verdict = crossflip::check(&mut Solver::new(), &game, &answer[..], std::io::empty());
    assert!(matches!(verdict, crossflip::Verdict::Accepted(_)), "{verdict:?}");
    assert_eq!(game.matrix().unwrap().to_string(), "101\n110\n011\n");
    ["2", "both"].into_iter().try_for_each(|name| game.press_button(name)).unwrap();
    assert!(game.is_solved());
}

#[test]
fn a_limit_carries_its_remedy() {
    let large = Puzzle::new(Board::all_on(size(600, 600)), Rule::row_column()).unwrap();
    let mut hurried = crossflip::Generator::new(Rule::row_column(), size(101, 101), 1)
        .unwrap()
        .time_limit(Some(Default::default()));
    let errors = [
        (Solver::new().method(Method::Bfs).solve(&large).unwrap_err(), Remedy::AutoMethod),
        (report::Format::Svg.check(&large).unwrap_err(), Remedy::Png),
        (hurried.with_minimum(4000).unwrap_err(), Remedy::MoreTime),
    ];
    for (error, remedy) in errors {
        assert!(matches!(error, Error::Limit(_)) && !error.to_string().contains("--"), "{error}");
        assert_eq!(error.remedies(), [remedy]);
        assert!(error.worded(|_| "ask again".into()).ends_with("; ask again"));
    }
    assert!(large.matrix().unwrap_err().remedies().is_empty());
}
