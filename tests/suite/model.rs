//! A slow, plain model of the puzzles that shares no code with the crate, and other helpers.

use std::collections::VecDeque;

use crossflip::{Board, Cell, Outcome, Puzzle, Rule, Size, Solution};
use proptest::test_runner::{Config, RngSeed};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub const SAMPLE: &str = "-+--\n----\n----\n-+--\n";
pub const SAMPLE_ANSWER: &str = "6\n1 1\n1 3\n1 4\n4 1\n4 3\n4 4\n";
pub const LIGHTS_OUT: &[(isize, isize)] = &[(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2965), failure_persistence: None, ..Config::default() }
}

pub fn size(rows: usize, columns: usize) -> Size {
    Size::new(rows, columns).unwrap()
}

pub fn cells(size: Size) -> impl Iterator<Item = Cell> {
    (0..size.rows()).flat_map(move |row| (0..size.columns()).map(move |column| Cell { row, column }))
}

pub fn board(size: Size, mut on: impl FnMut(Cell) -> bool) -> Board {
    let mut board = Board::all_off(size);
    cells(size).for_each(|cell| board.set(cell, on(cell)));
    board
}

pub fn index(size: Size, cell: Cell) -> usize {
    cell.row * size.columns() + cell.column
}

/// A rule, as the model understands it.
#[derive(Clone, Debug)]
pub enum Model {
    RowColumn,
    Stencil { offsets: Vec<(isize, isize)>, wrap: bool },
}

impl Model {
    pub fn presets() -> [(Self, Rule); 2] {
        [
            (Self::RowColumn, Rule::row_column()),
            (Self::Stencil { offsets: LIGHTS_OUT.into(), wrap: false }, Rule::lights_out()),
        ]
    }

    /// Those two, and the presets that are only other stencils.
    pub fn every_preset() -> Vec<(Self, Rule)> {
        let stencil = |name: &str, reaches: fn(isize, isize) -> bool| {
            let near = (-2..=2).flat_map(|down| (-2..=2).map(move |right| (down, right)));
            let offsets = near
                .filter(|&(down, right): &(isize, isize)| (down, right) == (0, 0) || reaches(down, right));
            (Self::Stencil { offsets: offsets.collect(), wrap: false }, Rule::named(name).unwrap())
        };
        let mut presets = Vec::from(Self::presets());
        presets.extend([
            stencil("knight", |down, right| (down * right).abs() == 2),
            stencil("king", |down, right| down.abs().max(right.abs()) == 1),
            stencil("diagonal", |down, right| (down * right).abs() == 1),
            stencil("hex", |down, right| down.abs() + right.abs() + (down + right).abs() == 2),
        ]);
        assert_eq!(Rule::names().count(), presets.len(), "a new preset needs a model");
        presets
    }

    pub fn reached(&self, size: Size, press: Cell) -> Vec<Cell> {
        let (rows, columns) = (size.rows() as isize, size.columns() as isize);
        match self {
            Self::RowColumn => {
                let along = (0..size.columns()).map(|column| Cell { column, ..press });
                along
                    .chain((0..size.rows()).filter(|&row| row != press.row).map(|row| Cell { row, ..press }))
                    .collect()
            }
            Self::Stencil { offsets, wrap } => {
                offsets
                    .iter()
                    .map(|(down, right)| (press.row as isize + down, press.column as isize + right))
                    .map(|(row, column)| {
                        if *wrap { (row.rem_euclid(rows), column.rem_euclid(columns)) } else { (row, column) }
                    })
                    .filter(|(row, column)| (0..rows).contains(row) && (0..columns).contains(column))
                    .map(|(row, column)| Cell { row: row as usize, column: column as usize })
                    .collect()
            }
        }
    }

    pub fn pressed(&self, mut board: Board, presses: impl IntoIterator<Item = Cell>) -> Board {
        for press in presses {
            assert!(board.get(press).is_some(), "{press:?} is not a button");
            for cell in self.reached(board.size(), press) {
                if let Some(on) = board.get(cell) {
                    board.set(cell, !on);
                }
            }
        }
        board
    }

    /// The board made by exactly `count` random presses.
    pub fn scrambled(&self, size: Size, count: usize, seed: u64) -> Board {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut presses = std::collections::BTreeSet::new();
        while presses.len() < count {
            presses.insert(Cell {
                row: rng.random_range(0..size.rows()),
                column: rng.random_range(0..size.columns()),
            });
        }
        self.pressed(Board::all_off(size), presses)
    }

    /// The distance of every board of a small size, indexed by its cells as bits.
    pub fn distances(&self, size: Size) -> Vec<Option<usize>> {
        let mask =
            |press| self.reached(size, press).into_iter().fold(0, |mask, cell| mask ^ 1 << index(size, cell));
        let moves: Vec<usize> = cells(size).map(mask).collect();
        let (mut distances, mut queue) = (vec![None; 1 << moves.len()], VecDeque::from([(0, 0)]));
        distances[0] = Some(0);
        while let Some((state, distance)) = queue.pop_front() {
            for next in moves.iter().map(|toggled| state ^ toggled) {
                if distances[next].is_none() {
                    distances[next] = Some(distance + 1);
                    queue.push_back((next, distance + 1));
                }
            }
        }
        distances
    }

    /// Checks that the presses reach one of the goals, or that the certificate refutes them all.
    pub fn check(&self, start: &Board, goals: &[Board], outcome: &Outcome) {
        match outcome {
            Outcome::Solved(solution) => {
                assert!(
                    goals.contains(&self.pressed(start.clone(), solution.presses())),
                    "{start:?} under {self:?}"
                );
                assert_eq!(solution.presses().count(), solution.count());
            }
            Outcome::Unsolvable(certificate) => {
                let chosen: Vec<Cell> = certificate.cells().collect();
                assert!(chosen.iter().all(|&cell| start.get(cell).is_some()));
                for press in cells(start.size()).filter(|&press| start.get(press).is_some()) {
                    let toggled = self
                        .reached(start.size(), press)
                        .into_iter()
                        .filter(|cell| chosen.binary_search(cell).is_ok());
                    assert_eq!(toggled.count() % 2, 0, "{start:?} under {self:?}");
                }
                for goal in goals {
                    assert_eq!(
                        chosen.iter().filter(|&&cell| start.get(cell) != goal.get(cell)).count() % 2,
                        1
                    );
                }
            }
        }
    }
}

pub fn puzzle(board: &str, rule: Rule) -> Puzzle {
    Puzzle::new(board.parse().unwrap(), rule).unwrap()
}

/// The proven minimum, with the default time limit.
pub fn proven(board: Board, rule: &Rule) -> Solution {
    let outcome = crossflip::solve(&Puzzle::new(board, rule.clone()).unwrap()).unwrap();
    let solution = outcome.solution().expect("the board is solvable").clone();
    assert!(solution.is_optimal(), "{} presses, at least {}", solution.count(), solution.lower_bound());
    solution
}
