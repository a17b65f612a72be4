//! A graph as its file has it, with the vertices in order of first appearance.

use std::borrow::Cow;
use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::names::{integer, is_number, normalized};
use super::text::Text;
use crate::error::{Cause, ParseError};
use crate::limits;
use crate::puzzle::{Graph, VertexOrder};
use crate::read::options::Parsed;
use crate::read::text::NOT_UTF8;
use crate::text::words::quoted;

/// Each method that can fail takes the slice of the text that an error should point to.
#[derive(Default)]
pub(super) struct Draft<'a> {
    text: Text<'a>,
    pub names: IndexSet<Cow<'a, str>, FxBuildHasher>,
    pub edges: Vec<(u32, u32)>,
    /// Whether every vertex stood by itself before an edge named it, so that the file gives their order.
    pub is_declared: bool,
    /// By id, for each vertex whose place the file gives.
    pub places: FxHashMap<u32, [f64; 2]>,
}

impl<'a> Draft<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, is_declared: true, ..Self::default() }
    }

    /// One with so many vertices, named by numbers from the first. Their ids count from 0.
    pub fn numbered(text: Text<'a>, at: &str, first: usize, count: usize) -> Parsed<Self> {
        let mut draft = Self::new(text);
        draft.check_limit(at, count, limits::BUTTONS)?;
        draft.names.extend((first..first + count).map(|number| number.to_string().into()));
        Ok(draft)
    }

    /// The id of a vertex that stands by itself.
    pub fn declare(&mut self, at: &str, name: impl Into<Cow<'a, str>>) -> Parsed<u32> {
        let (id, is_new) = self.names.insert_full(normalized(name.into()));
        let name = &self.names[id];
        if is_new && name.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.text.error(at, NOT_UTF8));
        } else if is_new && (name.trim().is_empty() || name.contains(char::is_control)) {
            let problem = format!("{} cannot be a vertex's name", quoted(name));
            return Err(self.text.error(at, problem).edit("write a printable one"));
        }
        self.check_limit(at, self.names.len(), limits::BUTTONS)?;
        Ok(id as u32)
    }

    /// The id of an end of an edge.
    pub fn end(&mut self, at: &str, name: impl Into<Cow<'a, str>>) -> Parsed<u32> {
        let known = self.names.len() as u32;
        self.declare(at, name).inspect(|&id| self.is_declared &= id < known)
    }

    pub fn edge(&mut self, at: &str, from: u32, to: u32) -> Parsed<()> {
        self.edges.push((from, to));
        self.check_limit(at, self.edges.len(), limits::EDGES)
    }

    fn check_limit(&self, at: &str, count: usize, limit: usize) -> Parsed<()> {
        if count > limit {
            return Err(self.text.error(at, Graph::over_limit()).due_to(Cause::OverLimit));
        }
        Ok(())
    }

    /// Whether every edge is listed both ways.
    pub fn is_symmetric(&mut self) -> bool {
        self.edges.sort_unstable();
        self.edges.iter().all(|&(from, to)| self.edges.binary_search(&(to, from)).is_ok())
    }

    /// The names as numbers, if all are integers.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        self.names.iter().map(|name| integer(name)).collect()
    }

    /// So many integers in a row that include every name: from 1 if they can be, and else from 0.
    pub fn run_of(&self, count: usize) -> Option<Range<i64>> {
        let numbers = self.numbers().filter(|_| count <= limits::BUTTONS)?;
        let mut runs = [1, 0].into_iter().map(|first| first..first + count as i64);
        runs.find(|run| numbers.iter().all(|number| run.contains(number)))
    }

    /// Whether the names are integers with no gap, or words alone. Data taken for vertices seldom are.
    pub fn has_regular_names(&self) -> bool {
        self.run_of(self.names.len()).is_some() || self.names.iter().all(|name| !is_number(name))
    }

    /// Adds the numbers of a run that are not vertices yet.
    pub fn filled(mut self, run: Range<i64>) -> Self {
        self.names.extend(run.map(|number| number.to_string().into()));
        Self { is_declared: false, ..self }
    }

    /// Among integers alone, makes `007` and `7.0` the vertex `7`.
    pub fn with_plain_numbers(mut self) -> Self {
        if let Some(numbers) = self.numbers() {
            self.names.clear();
            let id = |number: i64| self.names.insert_full(number.to_string().into()).0;
            let ids: Vec<usize> = numbers.into_iter().map(id).collect();
            self.renumber(&ids);
        }
        self
    }

    fn renumber(&mut self, ids: &[usize]) {
        for (from, to) in &mut self.edges {
            (*from, *to) = (ids[*from as usize] as u32, ids[*to as usize] as u32);
        }
    }

    /// Whether two have the same vertices and edges, in whatever order.
    pub fn is_same(&self, other: &Self) -> bool {
        self.names == other.names && self.named_edges() == other.named_edges()
    }

    fn named_edges(&self) -> FxHashSet<[&str; 2]> {
        let both_ways = self.edges.iter().flat_map(|&(from, to)| [[from, to], [to, from]]);
        both_ways.map(|ends| ends.map(|id| &*self.names[id as usize])).collect()
    }

    pub fn into_graph(mut self, order: Option<VertexOrder>) -> Parsed<Graph> {
        let are_numbers = self.names.iter().all(|name| name.parse::<i64>().is_ok());
        let order = order.or(match (self.is_declared, are_numbers) {
            (true, false) => Some(VertexOrder::Appearance),
            (false, true) => Some(VertexOrder::Sorted),
            // A row could follow either the file or the names.
            _ => None,
        });
        let ids = match order {
            Some(VertexOrder::Sorted) => VertexOrder::sort(self.names.iter().map(|name| &**name)),
            _ => (0..self.names.len()).collect(),
        };
        let mut places = vec![0; ids.len()];
        ids.iter().enumerate().for_each(|(place, &id)| places[id] = place);
        self.renumber(&places);
        let graph = Graph::new(ids.iter().map(|&id| &*self.names[id]));
        let mut graph = graph.map_err(|error| ParseError::refused(1, error))?;
        // Unless every vertex has a place, the graph is laid out as if none had.
        _ = graph.set_places(ids.iter().filter_map(|&id| self.places.get(&(id as u32)).copied()));
        Ok(graph.with_edges(self.edges, order.is_none()))
    }
}
