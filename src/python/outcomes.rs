//! Solving, and what it gives: any number of outcomes, held packed until Python asks for an array.

use std::time::Duration;

use ndarray::{Array2, Ix3};
use numpy::{IntoPyArray, PyArray2, PyArray3, PyReadonlyArray3};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::puzzle::Puzzle;
use super::{arrays, work};
use crate::runtime::memory;
use crate::{Cell, Error, Outcome, Solution, Solver, limits, report};

#[pyclass(frozen, eq, module = "crossflip._native")]
#[derive(PartialEq)]
pub struct Outcomes(pub Vec<Outcome>);

#[pymethods]
impl Outcomes {
    /// From the JSON of their stored forms, as pickle makes them.
    #[new]
    fn new(stored: &str) -> PyResult<Self> {
        serde_json::from_str(stored).map(Self).map_err(|error| PyValueError::new_err(error.to_string()))
    }

    fn __getnewargs__(&self) -> (String,) {
        (serde_json::json!(self.0).to_string(),)
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn pick(&self, indices: Vec<usize>) -> Self {
        Self(indices.into_iter().map(|index| self.0[index].clone()).collect())
    }

    /// A row for each: its count, lower bound, rank, nullity, cost and cells left, with -1 for any it lacks.
    fn numbers<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray2<i64>> {
        let row = |outcome: &Outcome| {
            let of = |figure: fn(&Solution) -> Option<usize>| {
                outcome.solution().and_then(figure).map_or(-1, |figure| figure as i64)
            };
            let (count, lower_bound) =
                (of(|found| Some(found.count())), of(|found| Some(found.lower_bound())));
            let left = of(|found| found.left_bound().map(|_| found.left().count()));
            [count, lower_bound, outcome.rank() as i64, outcome.nullity() as i64, of(Solution::cost), left]
        };
        Array2::from(self.0.iter().map(row).collect::<Vec<_>>()).into_pyarray(py)
    }

    /// The first's method.
    fn method(&self) -> Option<&'static str> {
        self.0[0].solution()?.method()
    }

    /// What the first's closest end leaves: the cells, and their bound.
    fn left(&self) -> Option<(Vec<(usize, usize)>, usize)> {
        let solution = self.0[0].solution()?;
        Some((solution.left().map(|cell| (cell.row, cell.column)).collect(), solution.left_bound()?))
    }

    /// The first's.
    fn status(&self) -> String {
        self.0[0].status().to_string()
    }

    /// The presses of each, with none where there is no solution.
    fn grids<'py>(&self, py: Python<'py>, puzzle: &Puzzle) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let layout = puzzle.0.press_layout();
        let mut grids = arrays::zeros(Ix3(self.0.len(), layout.rows(), layout.columns()))?;
        for (index, outcome) in self.0.iter().enumerate() {
            for Cell { row, column } in outcome.solution().into_iter().flat_map(|found| found.presses()) {
                grids[(index, row, column)] = 1;
            }
        }
        Ok(grids.into_pyarray(py))
    }

    /// The first's presses, or the cells of its certificate.
    fn cells(&self) -> Vec<(usize, usize)> {
        let pair = |Cell { row, column }| (row, column);
        match &self.0[0] {
            Outcome::Solved(solution) => solution.presses().map(pair).collect(),
            Outcome::Unsolvable(certificate) => certificate.cells().map(pair).collect(),
        }
    }

    fn reason(&self, puzzle: &Puzzle) -> Option<String> {
        match &self.0[0] {
            Outcome::Solved(_) => None,
            Outcome::Unsolvable(certificate) => Some(report::reason(&puzzle.0, certificate)),
        }
    }

    /// The first as a picture, or else as a puzzle file.
    fn written(&self, py: Python, puzzle: Puzzle, format: &str, has_caption: bool) -> PyResult<Vec<u8>> {
        let format = match (format, has_caption) {
            ("svg", true) => Some(report::Format::Svg),
            ("svg", false) => Some(report::Format::BareSvg),
            ("png", true) => Some(report::Format::Png),
            ("png", false) => Some(report::Format::BarePng),
            ("tikz", _) => Some(report::Format::Tikz),
            _ => None,
        };
        let outcome = self.0[0].clone();
        work::run(py, move |_| {
            let mut bytes = Vec::new();
            match format {
                Some(format) => report::write(&mut bytes, format, &puzzle.0, &outcome)?,
                None => report::export_solved(&mut bytes, &puzzle.0, &outcome)?,
            }
            Ok(bytes)
        })
    }
}

#[pyfunction]
pub fn solve(py: Python, puzzle: Puzzle, time_limit: Option<Duration>) -> PyResult<Outcomes> {
    let mut solver = Solver::new().time_limit(time_limit);
    work::run(py, move |caller| Ok(Outcomes(vec![solver.solve_watching(&puzzle.0, |_| caller.flow())?])))
}

/// Solves each board under the rule and target of `like`.
#[pyfunction]
pub fn solve_stack(
    py: Python,
    like: Puzzle,
    boards: PyReadonlyArray3<u8>,
    time_limit: Option<Duration>,
) -> PyResult<Outcomes> {
    let (given, mut solver) = (boards.as_array(), Solver::new().time_limit(time_limit));
    let mut boards = arrays::zeros(given.raw_dim())?;
    boards.assign(&given);
    work::run(py, move |caller| {
        memory::expect::<u8>(boards.len() / 8 + 2 * size_of::<Outcome>() * boards.shape()[0]);
        let solve = |cells| solver.solve_watching(&like.on(arrays::board(cells)?)?, |_| caller.flow());
        boards
            .outer_iter()
            .take_while(|_| caller.is_waiting())
            .map(solve)
            .collect::<Result<_, _>>()
            .map(Outcomes)
    })
}

#[pyfunction]
pub fn solutions(py: Python, puzzle: Puzzle, shortest: bool, limit: usize) -> PyResult<Outcomes> {
    work::run(py, move |caller| {
        let (solutions, layout) = (puzzle.0.solutions()?, puzzle.0.press_layout());
        let list = solutions.list()?;
        let all =
            if shortest { list.count_shortest() } else { solutions.log2_count().map_or(0, |log2| 1 << log2) };
        let (wanted, most) =
            (all.min(limit), limits::LISTED_SOLUTIONS.min(limits::LISTED_PRESSES / layout.area()));
        if wanted > most {
            return Err(Error::limit(format!(
                "{wanted} solutions are too many to hold; give a limit of up to {most}"
            )));
        }
        memory::expect::<u8>(wanted * (layout.area() / 8 + 2 * size_of::<Outcome>()));
        let listed = list.take(wanted).take_while(|_| caller.is_waiting());
        listed.map(|solution| solution.map(Outcome::Solved)).collect::<Result<_, _>>().map(Outcomes)
    })
}

/// The count as a number and a shift to the left, since it may have any size.
#[pyfunction]
pub fn count_solutions(py: Python, puzzle: Puzzle, shortest: bool) -> PyResult<(usize, usize)> {
    work::run(py, move |_| {
        let solutions = puzzle.0.solutions()?;
        Ok(match solutions.log2_count() {
            None => (0, 0),
            Some(_) if shortest => (solutions.list()?.count_shortest(), 0),
            Some(log2) => (1, log2),
        })
    })
}
