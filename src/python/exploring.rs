//! Questions about a rule on a shape, which come as a puzzle whose lights do not matter, and lessons.

use std::slice;
use std::time::Duration;

use numpy::{IntoPyArray, PyArray3};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::gf2::{Unpacked, unpacked};
use super::outcomes::Outcomes;
use super::puzzle::Puzzle;
use super::{arrays, work};
use crate::runtime::memory;
use crate::{Analyzer, Board, Demand, Generator, lesson};

/// A dict with a key for each fact that was asked for.
#[pyfunction]
pub fn analyze(
    py: Python<'_>,
    puzzle: Puzzle,
    wanted: [bool; 5],
    time_limit: Option<Duration>,
) -> PyResult<Bound<'_, PyDict>> {
    let [quiet_patterns, distances, all_on_minimum, hardest, minimum_distance] = wanted;
    puzzle.0.check_plain("an analysis is of whole boards, and cannot take")?;
    let (size, layout) = (puzzle.0.board().size(), puzzle.0.press_layout());
    let analyzer = Analyzer::new(puzzle.0.rule().clone())
        .shape(puzzle.0.board())
        .target(puzzle.0.target().clone())
        .quiet_patterns(quiet_patterns)
        .distances(distances)
        .all_on_minimum(all_on_minimum)
        .hardest(hardest)
        .minimum_distance(minimum_distance)
        .time_limit(time_limit);
    let (analysis, hardest_board, patterns, lightest) = work::run(py, move |caller| {
        let analysis = analyzer.analyze_watching(size, |_| caller.flow())?;
        let hardest = analysis
            .hardest
            .as_ref()
            .filter(|_| hardest)
            .map(|hardest| arrays::stack(slice::from_ref(&hardest.board), size, caller));
        let patterns =
            analysis.quiet_patterns.as_ref().map(|patterns| arrays::stack(patterns, layout, caller));
        let lightest = analysis.minimum_distance.as_ref().and_then(|distance| distance.pattern.as_ref());
        let lightest = lightest.map(|pattern| arrays::stack(slice::from_ref(pattern), layout, caller));
        Ok((analysis, hardest.transpose()?, patterns.transpose()?, lightest.transpose()?))
    })?;

    let facts = PyDict::new(py);
    let counts = [size.rows(), size.columns(), analysis.cells, analysis.rank, analysis.nullity];
    for (key, count) in ["rows", "columns", "cells", "rank", "nullity"].into_iter().zip(counts) {
        facts.set_item(key, count)?;
    }
    if let Some(outcome) = analysis.all_on {
        facts.set_item("all_on", Outcomes(vec![outcome]))?;
    }
    if let Some((hardest, board)) = analysis.hardest.zip(hardest_board) {
        facts.set_item("most_presses", hardest.count)?;
        facts.set_item("most_presses_bound", hardest.upper_bound)?;
        facts.set_item("hardest", board.into_pyarray(py))?;
    }
    if let Some(distance) = analysis.minimum_distance {
        facts.set_item("minimum_distance", distance.count())?;
        facts.set_item("minimum_distance_bound", distance.count().map(|_| distance.lower_bound))?;
        facts.set_item("lightest_pattern", lightest.map(|pattern| pattern.into_pyarray(py)))?;
    }
    if let Some(distances) = analysis.distances {
        facts.set_item("distances", distances.boards)?;
    }
    if let Some(patterns) = patterns {
        facts.set_item("quiet_patterns", patterns.into_pyarray(py))?;
    }
    Ok(facts)
}

#[pyfunction]
pub fn matrix(py: Python<'_>, puzzle: Puzzle) -> Unpacked<'_> {
    unpacked(py, move || {
        puzzle.0.check_plain("a rule's matrix is whole, and cannot take").and_then(|()| puzzle.0.matrix())
    })
}

/// What boards are wanted, as the package's `Order` has it.
#[derive(FromPyObject)]
pub struct Order {
    boards: usize,
    presses: Option<(usize, Option<usize>)>,
    unsolvable: bool,
    distinct: bool,
}

#[pyfunction]
pub fn generate(
    py: Python<'_>,
    puzzle: Puzzle,
    order: Order,
    seed: u64,
    time_limit: Option<Duration>,
) -> PyResult<Bound<'_, PyArray3<u8>>> {
    let demand = match order.presses {
        Some((least, Some(most))) => Demand::Presses(least..=most),
        Some((least, None)) => Demand::AtLeast(least),
        None if order.unsolvable => Demand::Unsolvable,
        None => Demand::Solvable,
    };
    let stack = work::run(py, move |caller| {
        let (shape, mut generator) =
            (puzzle.0.board(), Generator::like(&puzzle.0, seed)?.time_limit(time_limit));
        memory::expect::<u8>(order.boards * (shape.size().area() / 8 + 2 * size_of::<Board>()));
        let boards = if order.distinct {
            generator.draw_distinct(&demand, order.boards)?
        } else {
            let wanted = (0..order.boards).take_while(|_| caller.is_waiting());
            wanted.map(|_| generator.draw(&demand)).collect::<Result<_, _>>()?
        };
        arrays::stack(&boards, shape.size(), caller)
    })?;
    Ok(stack.into_pyarray(py))
}

#[pyfunction]
pub fn explain(py: Python, puzzle: Puzzle, format: &str, brief: bool, has_board: bool) -> PyResult<Vec<u8>> {
    let format = match format {
        "text" => lesson::Format::Text,
        "markdown" => lesson::Format::Markdown,
        "latex" => lesson::Format::Latex,
        "html" => lesson::Format::Html,
        "beamer" => lesson::Format::Beamer,
        _ => {
            return Err(PyValueError::new_err(
                "format must be 'text', 'markdown', 'latex', 'html' or 'beamer'",
            ));
        }
    };
    work::run(py, move |_| {
        let (mut text, write) = (Vec::new(), if brief { lesson::write_brief } else { lesson::write });
        match has_board {
            true => write(&mut text, format, &puzzle.0)?,
            false => lesson::check(&puzzle.0)
                .and_then(|()| lesson::write_matrix(&mut text, format, &puzzle.0.matrix()?, brief))?,
        }
        Ok(text)
    })
}
