//! Locks, free cells, costs and closest ends in every mix, against every set of presses; codes; and exports.

use std::collections::HashMap;

use crossflip::report::{self, ExportFormat};
use crossflip::{
    Analyzer, Board, Cell, Method, Outcome, Puzzle, Reader, Rule, Solver, Target, Verdict, Wiring,
};
use proptest::collection::vec;
use proptest::prelude::*;
use tempfile::tempdir;

use crate::cli::run_in;
use crate::model::{index, seeded, size};

/// A puzzle with its terms, and the same as masks and numbers.
#[derive(Debug)]
struct Case {
    puzzle: Puzzle,
    /// Each press that exists, with the cells that matter that it toggles, and its cost unless it is locked.
    presses: Vec<(Cell, u32, Option<usize>)>,
    changes: Vec<u32>,
    cared: u32,
    has_costs: bool,
    is_closest: bool,
}

fn mask(board: &Board, cells: impl Iterator<Item = Cell>) -> u32 {
    cells.fold(0, |mask, cell| mask | 1 << index(board.size(), cell))
}

fn lit(board: &Board) -> u32 {
    let size = board.size();
    let cells =
        (0..size.area()).map(|cell| Cell { row: cell / size.columns(), column: cell % size.columns() });
    mask(board, cells.filter(|&cell| board.get(cell) == Some(true)))
}

prop_compose! {
    fn cases()(
        (rows, columns, kind, goal) in (1..4usize, 1..5usize, 0..5usize, 0..3usize),
        [on, holes, locked, free] in [any::<u32>(); 4],
        [has_holes, has_locks, has_free, has_costs, is_closest] in [any::<bool>(); 5],
        (costs, wires) in (vec(0..6u64, 12), vec(any::<u32>(), 1..12)),
    ) -> Case {
        let sparse = |bits: u32, is_used: bool| if is_used { bits & bits >> 16 } else { 0 };
        let drawn = |size, bits: u32| Board::from_fn(size, |cell| bits >> index(size, cell) & 1 == 1);
        let (size, holes) = (size(rows, columns), sparse(holes, has_holes && kind < 4) & !1);
        let board = Board::from_fn(size, |cell| (holes >> index(size, cell) & 1 == 0).then_some(on >> index(size, cell) & 1 == 1));
        let mut wiring = Wiring::new();
        for wire in wires {
            wiring.add_button(None, (0..size.area()).filter(|cell| wire >> cell & 1 == 1)).unwrap();
        }
        let rules = [Rule::row_column(), Rule::lights_out(), Rule::lights_out().wrapped().unwrap(), Rule::named("king").unwrap(), Rule::wiring(wiring)];
        let plain = Puzzle::new(board.clone(), rules[kind].clone()).unwrap();
        let (layout, locked) = (plain.press_layout(), sparse(locked, has_locks));
        let cared = ((1 << size.area()) - 1) & !holes & !sparse(free, has_free);
        let press = |cell| {
            let cost = if has_costs { costs[index(layout, cell)] as usize } else { 1 };
            (cell, lit(&plain.toggled_by(cell).unwrap()) & cared, (locked >> index(layout, cell) & 1 == 0).then_some(cost))
        };
        let presses = plain.presses().map(press).collect();
        let (target, changes) = [(Target::Off, vec![on]), (Target::On, vec![!on]), (Target::Either, vec![on, !on])][goal].clone();
        let mut puzzle = plain.with_target(target).unwrap().with_closest(is_closest);
        puzzle = puzzle.with_locked(&drawn(layout, locked)).unwrap().with_free(&drawn(size, sparse(free, has_free))).unwrap();
        if has_costs {
            puzzle = puzzle.with_costs(costs[..layout.area()].iter().copied()).unwrap();
        }
        Case { puzzle, presses, changes: changes.iter().map(|change| change & cared).collect(), cared, has_costs, is_closest }
    }
}

impl Case {
    /// The cost of every set of allowed presses, by what it toggles.
    fn costs_by_effect(&self) -> HashMap<u32, Vec<usize>> {
        let mut sets = vec![(0, 0)];
        for (toggled, cost) in self.presses.iter().filter_map(|&(_, toggled, cost)| Some((toggled, cost?))) {
            sets.extend(sets.clone().into_iter().map(|(effect, total)| (effect ^ toggled, total + cost)));
        }
        let mut costs: HashMap<u32, Vec<usize>> = HashMap::new();
        sets.into_iter().for_each(|(effect, total)| costs.entry(effect).or_default().push(total));
        costs
    }
}

/// The least weight of the soft clauses that are broken, by trying both values of each variable in turn.
fn max_sat(clauses: &[Vec<i64>], hard: i64, variables: usize, values: &mut Vec<bool>) -> Option<i64> {
    let is_false = |literal: &i64| values.get(literal.unsigned_abs() as usize - 1) == Some(&(*literal < 0));
    let broken: i64 = clauses
        .iter()
        .filter(|clause| clause[1..clause.len() - 1].iter().all(is_false))
        .map(|clause| clause[0])
        .sum();
    if broken >= hard || values.len() == variables {
        return (broken < hard).then_some(broken);
    }
    let branch = |value| {
        values.push(value);
        let least = max_sat(clauses, hard, variables, values);
        values.pop();
        least
    };
    [false, true].into_iter().filter_map(branch).min()
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn every_mix_agrees_with_brute_force(case in cases(), is_dense in any::<bool>()) {
        let (Case { puzzle, presses, changes, .. }, costs) = (&case, case.costs_by_effect());
        let cheapest = |effect: &u32| costs.get(effect).and_then(|costs| costs.iter().copied().min());
        let mut solver = Solver::new().method(if is_dense { Method::Dense } else { Method::Auto });
        let outcome = solver.solve(puzzle).unwrap();
        prop_assert_eq!(costs[&0].len(), 1 << outcome.nullity());
        prop_assert_eq!(costs.len(), 1 << outcome.rank());
        match &outcome {
            Outcome::Unsolvable(certificate) => {
                let cells = mask(puzzle.board(), certificate.cells());
                prop_assert!(!case.is_closest && cells & !case.cared == 0);
                prop_assert!(changes.iter().all(|change| (change & cells).count_ones() % 2 == 1));
                prop_assert!(presses.iter().all(|(_, toggled, cost)| cost.is_none() || (toggled & cells).count_ones() % 2 == 0));
            }
            Outcome::Solved(solution) => {
                let made = presses.iter().filter(|(press, ..)| solution.presses().any(|made| made == *press));
                let (effect, paid) = made.fold((0, 0), |(effect, paid), (_, toggled, cost)| (effect ^ toggled, paid + cost.unwrap()));
                let (left, goal) = (mask(puzzle.board(), solution.left()), usize::from(changes.len() == 2 && solution.ends_all_on()));
                let fewest_left = costs.keys().flat_map(|effect| changes.iter().map(move |change| (effect ^ change).count_ones())).min();
                prop_assert_eq!((effect ^ changes[goal], Some(left.count_ones())), (left, fewest_left));
                let least = if left == 0 { changes.iter().filter_map(cheapest).min() } else { cheapest(&effect) };
                prop_assert_eq!((Some(paid), solution.cost().unwrap_or(solution.count())), (least, paid));
                prop_assert!(solution.is_optimal() && solution.method().is_some());
            }
        }
        // After so many boards a solver works from tables.
        if is_dense && presses.len() < 7 {
            prop_assert!((0..70).all(|_| solver.solve(puzzle).unwrap() == outcome));
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn lists_verdicts_and_exports_keep_to_the_terms(case in cases()) {
        let (puzzle, costs) = (case.puzzle.clone().with_closest(false), case.costs_by_effect());
        let mut changes = case.changes.clone();
        changes.dedup();
        let mut wanted: Vec<usize> = changes.iter().filter_map(|change| costs.get(change)).flatten().copied().collect();
        wanted.sort_unstable();
        let solutions = puzzle.solutions().unwrap();
        let listed: Vec<_> = solutions.list().unwrap().map(Result::unwrap).collect();
        prop_assert!(listed.iter().map(|found| found.cost().unwrap_or(found.count())).eq(wanted.iter().copied()));

        let (mut text, outcome) = (Vec::new(), crossflip::solve(&puzzle).unwrap());
        report::write(&mut text, report::Format::Judge, &puzzle, &outcome).unwrap();
        let verdict = crossflip::check(&mut Solver::new(), &puzzle, &text[..], std::io::empty());
        prop_assert_eq!(matches!(verdict, Verdict::Accepted(_)), !case.has_costs);

        if case.presses.len() < 10 {
            text.clear();
            report::export(&mut text, ExportFormat::Wcnf, &puzzle).unwrap();
            let numbers = |line: &str| line.split(' ').filter_map(|word| word.parse().ok()).collect();
            let lines: Vec<Vec<i64>> = str::from_utf8(&text).unwrap().lines().skip(1).map(numbers).collect();
            prop_assert_eq!(lines[0][1] as usize, lines.len() - 1);
            let least = max_sat(&lines[1..], lines[0][2], lines[0][0] as usize, &mut Vec::new());
            prop_assert_eq!(least, wanted.first().map(|&least| least as i64));
        }
    }

    #[test]
    fn the_minimum_distance_is_that_of_the_lightest_sum(columns in vec(0..256usize, 1..15)) {
        let mut wiring = Wiring::new();
        columns.iter().for_each(|column| wiring.add_button(None, (0..8).filter(|row| column >> row & 1 == 1)).unwrap());
        let sum = |chosen: u32| columns.iter().enumerate().fold(0, |sum, (place, column)| sum ^ (column * (chosen as usize >> place & 1)));
        let wanted = (1..1u32 << columns.len()).filter(|&chosen| sum(chosen) == 0).map(|chosen| chosen.count_ones() as usize).min();
        let analysis = Analyzer::new(Rule::wiring(wiring)).minimum_distance(true).analyze(size(1, 8)).unwrap();
        let distance = analysis.minimum_distance.unwrap();
        prop_assert_eq!((distance.count(), distance.is_proven()), (wanted, true));
    }
}

#[test]
fn the_closed_form_for_row_column_agrees_with_the_search() {
    for (rows, columns, seed) in [(5, 7, 1u64), (7, 7, 2), (6, 9, 3), (9, 4, 4), (1, 8, 5), (11, 9, 6)] {
        let size = size(rows, columns);
        let board = Board::from_fn(size, |cell| {
            (seed + 7 * index(size, cell) as u64).pow(2).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 63 == 1
        });
        let (puzzle, mut wiring) = (Puzzle::new(board.clone(), Rule::row_column()).unwrap(), Wiring::new());
        for press in puzzle.presses() {
            let cells = 0..size.area();
            wiring
                .add_button(
                    None,
                    cells.filter(|cell| cell / columns == press.row || cell % columns == press.column),
                )
                .unwrap();
        }
        let [direct, searched] = [puzzle, Puzzle::new(board, Rule::wiring(wiring)).unwrap()].map(|puzzle| {
            let outcome = crossflip::solve(&puzzle.with_closest(true)).unwrap();
            outcome.solution().map(|solution| (solution.left().count(), solution.left_bound()))
        });
        assert_eq!(direct, searched, "{size}");
    }
}

#[test]
fn costs_as_people_save_them() {
    let grid = Puzzle::new("+-+/-_-".parse().unwrap(), Rule::lights_out()).unwrap();
    let read =
        |text: &str, puzzle| Reader::new(text.as_bytes()).costs(puzzle).map_err(|error| error.to_string());
    for text in [
        "1 20 3\n4 0 6\n",
        "\u{feff}# costs\r\n1,20,3,\r\n\r\n4,_,6,\r\n",
        "[[1, 20, 3], [4, 0, 6]]",
        "[[ 1. 20.  3.]\n [ 4.  0.  6.]]",
        "1.0e+00\t2.0e+01\t3\n\"4\"\t0\t6",
        "1;20;3/4;0;6",
        "```\nLevel 1\na,b,c\n1,20,3\n4,0,6\n```",
    ] {
        assert_eq!(read(text, &grid), Ok(vec![1, 20, 3, 4, 0, 6]), "{text:?}");
    }
    let wiring = Reader::new("a: 1\nb: 2".as_bytes()).wiring(grid.board()).unwrap();
    let levers = Puzzle::new(grid.board().clone(), Rule::wiring(wiring)).unwrap();
    assert!(["5 7", "5\n7\n", "b: 7\na: 5 # dear"].iter().all(|text| read(text, &levers) == Ok(vec![5, 7])));
    for (text, puzzle, wanted) in [
        ("1 2\n3 4\n5 6", &grid, "line 1, column 1: this row has 2 costs"),
        ("1 2 3", &grid, "the file has 3 costs"),
        ("1 2 3\n4 5 6\n7", &grid, "more costs"),
        ("1 2 3\n4 5 -6", &grid, "line 2, column 1: '-6' is negative"),
        ("1 2.5 3\n4 5 6", &grid, "not a whole number"),
        ("1,5;2;3\n4;5;6", &grid, "'1,5' is not a cost"),
        ("1 2 x\n4 5 6", &grid, "line 1, column 1: 'x' is not a cost"),
        ("1,,3\n4,5,6", &grid, "empty"),
        ("_ 2 3\n4 5 nan", &grid, "'_' is not a cost"),
        ("a: 1", &levers, "'b' has no cost"),
        ("a: 1\na: 2", &levers, "already"),
        ("a: 1\n2", &levers, "name all or none"),
    ] {
        assert!(read(text, puzzle).unwrap_err().contains(wanted), "{text:?}: {:?}", read(text, puzzle));
    }
}

#[test]
fn no_command_ignores_a_term() {
    let folder = tempdir().unwrap();
    for (name, text) in [
        ("b", "111\n"),
        ("costs", "3 2 4\n"),
        ("vast", "1e30 1 1\n"),
        ("first", "1\n1 1\n"),
        ("h", "110\n011\n000\n"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    for (arguments, code, wanted) in [
        ("b --costs costs", 0, "1\n1 2\nthat costs 2\n"),
        ("b --costs vast", 2, "more than the limit"),
        ("b --costs costs -o costs", 2, "read as --costs"),
        ("b --locked 11", 2, "should be 1x3"),
        ("b --locked 111", 1, "no allowed press"),
        ("b --locked 100 --method bfs", 2, "locked presses"),
        ("--board 110", 1, "--closest"),
        ("--board 110 --closest --format count", 0, "1\nthat leaves 1 cell on, proven fewest: (1, 3)\n"),
        ("--board 110 --target ??1 --format count", 0, "1\n"),
        ("solutions b --locked 100 --costs costs --shortest", 0, "010\n"),
        ("solutions b --closest", 2, "many closest ends"),
        ("check b first --locked 100", 1, "(1, 1) is locked"),
        ("check b first --costs costs", 3, "costs"),
        ("prove b --state plain", 0, "1\n"),
        ("prove b --state plain --locked 110", 2, "another puzzle"),
        ("prove b --state locked --locked 110", 0, "1\n1 3\n"),
        ("prove b --state priced --costs costs", 2, "costs"),
        ("explain b --target 0?0", 2, "either way"),
        ("worksheet b --closest", 2, "closest end"),
        ("export b --closest --format lp", 2, "two minima"),
        ("generate --size 1x2 --rule lights-out --presses 1 --locked 11", 2, "every press is locked"),
        ("generate --size 3 --locked 111/101/111 --presses 1", 0, "-+-\n+++\n-+-\n"),
        ("generate --size 3 --locked 111/101/111 --format flip", 2, "locked presses"),
        ("generate --size 1x3 --costs costs", 2, "--costs"),
        ("generate --size 1x3 --target 0?0", 2, "cannot have ?"),
        ("analyze --size 1x3 --hardest --target 0?0", 2, "cannot have ?"),
        ("--matrix h --board 10", 2, "a matrix of 3 rows"),
        ("--matrix h --all-on", 1, "no press toggles"),
        ("--matrix h --lit 1,2", 0, "1\n2\n"),
    ] {
        let (found, out, err) = run_in(folder.path(), arguments, "");
        assert!(found == code && (out.clone() + &err).contains(wanted), "{arguments}: {found} {out} {err}");
    }
}
