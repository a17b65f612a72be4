//! Lights Out on any graph.

use std::sync::OnceLock;

use super::order::Doubt;
use super::{Rule, Size, Wiring};
use crate::error::{Error, Result};
use crate::limits;
use crate::text::words::counted;

/// An undirected graph, with a light and a button at each vertex. Its board is one row in the order of
/// the vertices, and [`Solution::buttons`](crate::Solution::buttons) gives their names.
///
/// ```
/// use crossflip::{Board, Graph, Puzzle, Rule};
///
/// let mut star = Graph::new(["north", "hub", "south"])?;
/// star.add_edge(1, 0)?;
/// star.add_edge(1, 2)?;
/// let puzzle = Puzzle::new(Board::all_on(star.size()), Rule::graph(star, true)?)?;
/// assert!(crossflip::solve(&puzzle)?.solution().unwrap().buttons(&puzzle).eq(["hub"]));
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    names: Vec<Box<str>>,
    edges: Vec<(u32, u32)>,
    doubt: Doubt,
    places: Places,
}

/// Where the vertices lie: as the graph came, and as it is drawn once that has been worked out.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    pub given: Option<Vec<[f64; 2]>>,
    pub drawn: OnceLock<Vec<[f64; 2]>>,
}

impl Places {
    pub fn new(places: impl IntoIterator<Item = [f64; 2]>, vertices: usize) -> Result<Self> {
        let given: Vec<[f64; 2]> = places.into_iter().take(vertices + 1).collect();
        if given.len() != vertices || !given.as_flattened().iter().all(|along| along.is_finite()) {
            let vertices = counted(vertices, "vertex");
            return Err(Error::invalid(format!("the layout needs a finite x and y for each of {vertices}")));
        }
        Ok(Self { given: Some(given), drawn: OnceLock::new() })
    }
}

/// How a graph is drawn is no part of what it is.
impl PartialEq for Places {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Places {}

impl Graph {
    /// A graph with these vertices and no edges yet.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are none; [`Error::Limit`] past 2^20.
    pub fn new(names: impl IntoIterator<Item = impl Into<Box<str>>>) -> Result<Self> {
        let names: Vec<Box<str>> = names.into_iter().take(limits::BUTTONS + 1).map(Into::into).collect();
        match names.len() {
            0 => Err(Error::invalid("the graph has no vertices")),
            1..=limits::BUTTONS => {
                Ok(Self { names, edges: Vec::new(), doubt: Doubt::default(), places: Places::default() })
            }
            _ => Err(Error::limit(Self::over_limit())),
        }
    }

    /// With the edges of a file, which are in range and within the limit. It may leave the order open.
    pub(crate) fn with_edges(self, edges: Vec<(u32, u32)>, is_order_open: bool) -> Self {
        let doubt = if is_order_open { Doubt::of(&self.names) } else { Doubt::default() };
        Self { edges, doubt, ..self }
    }

    pub(crate) fn over_limit() -> String {
        format!("the graph is over the limit of {} vertices and {} edges", limits::BUTTONS, limits::EDGES)
    }

    /// Makes two vertices, counted from 0, neighbours. Doing so again changes nothing, and a loop makes a
    /// vertex its own neighbour.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there is no such vertex; [`Error::Limit`] past 2^24 edges.
    pub fn add_edge(&mut self, from: usize, to: usize) -> Result<()> {
        if from.max(to) >= self.names.len() {
            let vertices = counted(self.names.len(), "vertex");
            return Err(Error::invalid(format!("a graph of {vertices} has no vertex {}", from.max(to))));
        } else if self.edges.len() == limits::EDGES {
            return Err(Error::limit(Self::over_limit()));
        }
        self.edges.push((from as u32, to as u32));
        Ok(())
    }

    /// Says where pictures draw each vertex, as x and y at any scale, with y going up.
    ///
    /// # Errors
    /// [`Error::Invalid`] unless there is a finite place for each vertex.
    pub fn set_places(&mut self, places: impl IntoIterator<Item = [f64; 2]>) -> Result<()> {
        Places::new(places, self.names.len()).map(|places| self.places = places)
    }

    /// The size of its board.
    pub fn size(&self) -> Size {
        Size::new(1, self.names.len()).expect("a graph has vertices, within the limit")
    }
}

/// A format of graph files, for [`Reader::graph_as`](crate::Reader::graph_as).
///
/// ```
/// use crossflip::GraphFormat;
///
/// assert_eq!(GraphFormat::named("graph6"), Some(GraphFormat::Graph6));
/// assert_eq!(GraphFormat::of_path("roads.gv")?, Some(GraphFormat::Dot));
/// assert_eq!(GraphFormat::of_path("roads.txt")?, None);
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GraphFormat {
    /// An edge or a lone vertex on each line.
    EdgeList,
    /// A vertex and its neighbours on each line.
    AdjacencyList,
    /// A symmetric table of numbers, in which any but 0 is an edge.
    AdjacencyMatrix,
    /// `p edge N M`, and then lines such as `e 1 2`.
    Dimacs,
    /// An adjacency matrix in the Matrix Market exchange format.
    MatrixMarket,
    /// nauty's one line for a dense graph.
    Graph6,
    /// nauty's one line for a sparse graph.
    Sparse6,
    /// The language of Graphviz.
    Dot,
    /// GraphML, which is XML.
    GraphMl,
}

impl Wiring {
    /// A graph's edges, each once, with a loop wherever a press toggles its own vertex.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.len())
            .flat_map(|from| self.cells(from).filter(move |&to| from <= to).map(move |to| (from, to)))
    }

    /// Whether every press on a graph does.
    pub(crate) fn toggles_itself(&self) -> bool {
        (0..self.len()).all(|vertex| self.cells(vertex).any(|light| light == vertex))
    }
}

impl Rule {
    /// A press toggles a vertex's neighbours and, if `toggles_itself`, the vertex too.
    ///
    /// # Errors
    /// [`Error::Invalid`] if two vertices have one name.
    pub fn graph(graph: Graph, toggles_itself: bool) -> Result<Self> {
        let Graph { names, edges: mut wires, doubt, places } = graph;
        wires.extend_from_within(..);
        let half = wires.len() / 2;
        wires[half..].iter_mut().for_each(|(from, to)| std::mem::swap(from, to));
        wires.extend((0..names.len() as u32).filter(|_| toggles_itself).map(|vertex| (vertex, vertex)));
        wires.sort_unstable();
        wires.dedup();
        let (mut wiring, mut rest) = (Wiring::new(), &wires[..]);
        for (vertex, name) in (0..).zip(names) {
            let own = rest.split_off(..rest.iter().take_while(|&&(from, _)| from == vertex).count());
            wiring.add_button(Some(&name), own.unwrap_or_default().iter().map(|&(_, to)| to as usize))?;
        }
        wiring.is_graph = true;
        wiring.doubt = doubt;
        wiring.places = places;
        Ok(Self::wiring(wiring))
    }
}
