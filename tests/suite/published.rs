//! Figures that others have published.

use crossflip::{Analyzer, Board, Rule};

use crate::model::{board, proven, size};

/// Project Euler, problem 331.
#[test]
fn cross_flips_of_a_quarter_circle() {
    for (n, fewest) in [(5, 3), (10, 29), (1000, 395_253)] {
        let on_circle = |cell: crossflip::Cell| {
            ((n - 1) * (n - 1)..n * n).contains(&(cell.row.pow(2) + cell.column.pow(2)))
        };
        assert_eq!(proven(board(size(n, n), on_circle), &Rule::row_column()).count(), fewest);
    }
}

/// OEIS A075464.
#[test]
fn all_on_lights_out() {
    for (n, fewest) in [(4, 4), (5, 15), (9, 25), (16, 104), (19, 141), (30, 376), (32, 428), (39, 561)] {
        let puzzle = crossflip::Puzzle::new(Board::all_on(size(n, n)), Rule::lights_out()).unwrap();
        let outcome = crossflip::Solver::new().time_limit(None).solve(&puzzle).unwrap();
        assert_eq!(
            outcome.solution().map(|solution| (solution.count(), solution.lower_bound())),
            Some((fewest, fewest))
        );
    }
}

/// OEIS A159257 and, on the torus, A165738.
#[test]
fn nullities_of_lights_out() {
    let flat = [(3, 0), (4, 4), (5, 2), (9, 8), (19, 16), (30, 20), (39, 32), (61, 40), (79, 64)];
    let torus = [(3, 4), (4, 0), (5, 8), (6, 8), (10, 16), (17, 16), (31, 40), (33, 44), (40, 64)];
    for (rule, terms) in [(Rule::lights_out(), flat), (Rule::lights_out().wrapped().unwrap(), torus)] {
        let analyzer = Analyzer::new(rule);
        assert_eq!(terms.map(|(n, _)| (n, analyzer.analyze(size(n, n)).unwrap().nullity)), terms);
    }
}
