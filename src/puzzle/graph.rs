//! Lights Out on any graph.

use super::{Rule, Size, Wiring};
use crate::error::{Error, Result};
use crate::limits;
use crate::words::counted;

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
}

impl Graph {
    /// A graph with these vertices and no edges yet.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are none; [`Error::Limit`] past 2^20.
    pub fn new(names: impl IntoIterator<Item = impl Into<Box<str>>>) -> Result<Self> {
        let names: Vec<Box<str>> = names.into_iter().take(limits::BUTTONS + 1).map(Into::into).collect();
        match names.len() {
            0 => Err(Error::invalid("the graph has no vertices")),
            1..=limits::BUTTONS => Ok(Self { names, edges: Vec::new() }),
            _ => Err(Error::limit(Self::over_limit())),
        }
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

    /// The size of its board.
    pub fn size(&self) -> Size {
        Size::new(1, self.names.len()).expect("a graph has vertices, within the limit")
    }
}

impl Rule {
    /// A press toggles a vertex's neighbours and, if `toggles_itself`, the vertex too.
    ///
    /// # Errors
    /// [`Error::Invalid`] if two vertices have one name.
    pub fn graph(Graph { names, edges: mut wires }: Graph, toggles_itself: bool) -> Result<Self> {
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
        Ok(Self::wiring(wiring))
    }
}
