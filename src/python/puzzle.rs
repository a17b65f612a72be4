//! Boards, rules and puzzles, as values for Python to hold.

use std::sync::Arc;

use numpy::{IntoPyArray, PyArray3, PyReadonlyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::{arrays, work};
use crate::layout::Outline;
use crate::report::{self, ExportFormat, Format};
use crate::{Entry, Graph, Polygon, Reader, Size, Target, Wiring, within_memory};

#[pyclass(frozen, module = "crossflip._native")]
pub struct Board(crate::Board);

#[pymethods]
impl Board {
    #[new]
    fn new(cells: PyReadonlyArray2<u8>) -> PyResult<Self> {
        Ok(Self(within_memory(|| arrays::board(cells.as_array()))??))
    }

    #[staticmethod]
    fn all_off(rows: usize, columns: usize) -> PyResult<Self> {
        let size = Size::new(rows, columns)?;
        Ok(Self(within_memory(|| crate::Board::all_off(size))?))
    }

    /// A target's text, and its cells that are written `?`.
    #[staticmethod]
    fn read_target(text: Vec<u8>, rows: usize, columns: usize) -> PyResult<(Self, Option<Self>)> {
        match within_memory(|| Reader::new(&text[..]).size(Size::new(rows, columns)?).target())?? {
            (Entry { board, rule: None, .. }, free) => Ok((Self(board), free.map(Self))),
            _ => Err(PyValueError::new_err("a board cannot be a Flip game ID, which has its own rule")),
        }
    }

    /// Refuses a size before an array of it is copied.
    #[staticmethod]
    fn check_size(rows: usize, columns: usize) -> PyResult<()> {
        Ok(Size::new(rows, columns).map(drop)?)
    }
}

/// The boards of some text as a stack, and the rule of a Flip game ID.
#[pyfunction]
pub fn read<'py>(
    py: Python<'py>,
    text: Vec<u8>,
    size: Option<(usize, usize)>,
    on: Option<String>,
    is_batch: bool,
) -> PyResult<(Bound<'py, PyArray3<u8>>, Option<Rule>)> {
    let (stack, rule) = work::run(py, move |caller| {
        let size = size.map(|(rows, columns)| Size::new(rows, columns)).transpose()?;
        let reader = size.into_iter().fold(Reader::new(&text[..]), Reader::size);
        let reader = on.as_deref().into_iter().try_fold(reader, Reader::on)?;
        let entries: Vec<Entry> =
            if is_batch { reader.boards().collect::<Result<_, _>>()? } else { vec![reader.board()?] };
        let rule = entries.iter().find_map(|entry| entry.rule.clone());
        let boards: Vec<_> = entries.into_iter().map(|entry| entry.board).collect();
        let size = boards.first().map_or(Size::new(1, 1)?, crate::Board::size);
        match boards.iter().find(|board| board.size() != size) {
            Some(other) => Err(crate::Error::invalid(format!(
                "a stack holds boards of one size, but here are {size} and {}",
                other.size()
            ))),
            None => Ok((arrays::stack(&boards, size, caller)?, rule)),
        }
    })?;
    Ok((stack.into_pyarray(py), rule.map(Rule)))
}

/// The puzzle files and links of some text, or `None` if it holds only boards.
#[pyfunction]
pub fn read_puzzles(py: Python, text: Vec<u8>, is_batch: bool) -> PyResult<Option<Vec<Puzzle>>> {
    if !Reader::new(&text[..]).has_puzzles() {
        return Ok(None);
    }
    let puzzles: Vec<crate::Puzzle> = work::run(py, move |_| match (Reader::new(&text[..]), is_batch) {
        (reader, true) => reader
            .or_puzzles()
            .boards()
            .filter_map(|entry| entry.map(|entry| entry.puzzle.map(|puzzle| *puzzle)).transpose())
            .collect(),
        (reader, false) => Ok(vec![reader.puzzle()?]),
    })?;
    Ok(Some(puzzles.into_iter().map(Arc::new).map(Puzzle).collect()))
}

/// A stack of one board, with every cell on.
#[pyfunction]
pub fn polygon(py: Python<'_>, is_hexagon: bool, side: usize) -> PyResult<Bound<'_, PyArray3<u8>>> {
    let polygon = if is_hexagon { Polygon::Hexagon } else { Polygon::Triangle };
    let stack = work::run(py, move |caller| {
        arrays::stack(&[polygon.board(side)?.with_all_on()], polygon.size(side)?, caller)
    })?;
    Ok(stack.into_pyarray(py))
}

#[pyclass(frozen, module = "crossflip._native")]
pub struct Rule(crate::Rule);

#[pymethods]
impl Rule {
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        crate::Rule::names().collect()
    }

    #[staticmethod]
    fn named(name: &str) -> Option<Self> {
        crate::Rule::named(name).map(Self)
    }

    #[staticmethod]
    fn stencil(pattern: &Board) -> PyResult<Self> {
        Ok(Self(crate::Rule::stencil(&pattern.0)?))
    }

    #[staticmethod]
    fn wiring(names: Vec<Option<String>>, cells: Vec<Vec<usize>>, lights: Option<usize>) -> PyResult<Self> {
        let mut wiring = Wiring::new();
        wiring.lights = lights;
        names.iter().zip(cells).try_for_each(|(name, cells)| wiring.add_button(name.as_deref(), cells))?;
        Ok(Self(crate::Rule::wiring(wiring)))
    }

    #[staticmethod]
    fn graph(
        names: Vec<String>,
        edges: Vec<(usize, usize)>,
        toggles_itself: bool,
        places: Option<Vec<[f64; 2]>>,
    ) -> PyResult<Self> {
        let mut graph = Graph::new(names)?;
        places.into_iter().try_for_each(|places| graph.set_places(places))?;
        edges.into_iter().try_for_each(|(from, to)| graph.add_edge(from, to))?;
        Ok(Self(crate::Rule::graph(graph, toggles_itself)?))
    }

    fn wrapped(&self) -> PyResult<Self> {
        Ok(Self(self.0.wrapped()?))
    }
}

#[derive(FromPyObject)]
enum Goal<'py> {
    Word(String),
    Board(PyRef<'py, Board>),
}

#[pyclass(frozen, eq, from_py_object, module = "crossflip._native")]
#[derive(Clone, PartialEq)]
pub struct Puzzle(pub Arc<crate::Puzzle>);

impl Puzzle {
    /// The same rule, target and terms.
    pub fn on(&self, board: crate::Board) -> Result<crate::Puzzle, crate::Error> {
        if board.shape() == self.0.shape() {
            return Ok(self.0.with_board(board));
        }
        self.0.check_plain("the boards of a stack must have the same holes, to share")?;
        crate::Puzzle::new(board, self.0.rule().clone())?.with_target(self.0.target().clone())
    }
}

#[pymethods]
impl Puzzle {
    /// From the JSON of its stored form, as pickle makes one.
    #[new]
    fn new(stored: &str) -> PyResult<Self> {
        serde_json::from_str(stored)
            .map(Arc::new)
            .map(Self)
            .map_err(|error| PyValueError::new_err(error.to_string()))
    }

    fn __getnewargs__(&self) -> (String,) {
        (serde_json::json!(*self.0).to_string(),)
    }

    #[staticmethod]
    fn of(board: &Board, rule: &Rule, target: Goal) -> PyResult<Self> {
        let target = || match &target {
            Goal::Word(word) if word == "on" => Target::On,
            Goal::Word(word) if word == "either" => Target::Either,
            Goal::Word(_) => Target::Off,
            Goal::Board(goal) => Target::Board(goal.0.clone()),
        };
        let puzzle = || crate::Puzzle::new(board.0.clone(), rule.0.clone())?.with_target(target());
        Ok(Self(Arc::new(within_memory(puzzle)??)))
    }

    fn with_terms(
        &self,
        locked: Option<&Board>,
        free: Option<&Board>,
        costs: Option<Vec<u64>>,
        is_closest: bool,
    ) -> PyResult<Self> {
        let puzzle = || {
            let puzzle = crate::Puzzle::clone(&self.0).with_closest(is_closest || self.0.is_closest());
            let puzzle =
                locked.into_iter().try_fold(puzzle, |puzzle, locked| puzzle.with_locked(&locked.0))?;
            let puzzle = free.into_iter().try_fold(puzzle, |puzzle, free| puzzle.with_free(&free.0))?;
            costs.into_iter().try_fold(puzzle, crate::Puzzle::with_costs)
        };
        let puzzle = within_memory(puzzle)??;
        let (own, new) = (self.0.terms(), puzzle.terms());
        match own.locked.is_some() && own.locked != new.locked
            || own.free.is_some() && own.free != new.free
            || own.costs.is_some() && own.costs != new.costs
        {
            true => Err(PyValueError::new_err(
                "the puzzle carries its own locks, free cells or costs, and those given contradict them",
            )),
            false => Ok(Self(Arc::new(puzzle))),
        }
    }

    /// Whether another has the same rule, and whether it has the same target.
    fn agrees_with(&self, other: &Self) -> (bool, bool) {
        let (own, given) = (self.0.rule(), other.0.rule());
        (
            own == given || given.wrapped().is_ok_and(|wrapped| wrapped == *own),
            self.0.aims_at(other.0.target()),
        )
    }

    /// A stack of the boards of puzzles that differ from this one in nothing else.
    fn starts<'py>(&self, py: Python<'py>, puzzles: Vec<Self>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let like = self.0.clone();
        let stack = work::run(py, move |caller| {
            let start = |Self(puzzle): &Self| match like.starting_from(puzzle.board().clone()) {
                Ok(same) if same == **puzzle => Ok(same.board().clone()),
                _ => Err(crate::Error::invalid(
                    "these puzzles differ in more than their lights; solve them one by one",
                )),
            };
            arrays::stack(
                &puzzles.iter().map(start).collect::<Result<Vec<_>, _>>()?,
                like.board().size(),
                caller,
            )
        })?;
        Ok(stack.into_pyarray(py))
    }

    /// The names of any buttons, and whether they are "vertices", "columns" or just "buttons".
    fn buttons(&self) -> Option<(Vec<String>, &'static str)> {
        let wiring = self.0.rule().separate_buttons()?;
        let kind = if wiring.is_graph { "vertices" } else { wiring.lights.map_or("buttons", |_| "columns") };
        Some(((0..wiring.len()).map(|button| wiring.name(button)).collect(), kind))
    }

    /// Whether it is a graph that is drawn as one.
    fn is_drawn_graph(&self) -> bool {
        Outline::of(self.0.rule()) == Outline::Circle
    }

    fn export(&self, py: Python, format: String) -> PyResult<Vec<u8>> {
        let puzzle = self.0.clone();
        work::run(py, move |_| {
            let mut text = Vec::new();
            match &*format {
                "json" => report::export(&mut text, ExportFormat::Json, &puzzle),
                "link" => report::export(&mut text, ExportFormat::Link, &puzzle),
                "wcnf" => report::export(&mut text, ExportFormat::Wcnf, &puzzle),
                "lp" => report::export(&mut text, ExportFormat::Lp, &puzzle),
                "svg" => report::draw(&mut text, Format::BareSvg, &puzzle),
                "tikz" => report::draw(&mut text, Format::Tikz, &puzzle),
                _ => {
                    Err(crate::Error::invalid("format must be 'json', 'link', 'wcnf', 'lp', 'svg' or 'tikz'"))
                }
            }?;
            Ok(text)
        })
    }

    #[getter]
    fn layout(&self) -> (usize, usize) {
        (self.0.press_layout().rows(), self.0.press_layout().columns())
    }

    fn with_board(&self, board: &Board) -> PyResult<Self> {
        Ok(Self(Arc::new(within_memory(|| self.on(board.0.clone()))??)))
    }

    #[getter]
    fn size(&self) -> (usize, usize) {
        (self.0.board().size().rows(), self.0.board().size().columns())
    }
}
