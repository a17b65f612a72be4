//! A graph as its file has it, with the vertices in order of first appearance.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;

use super::text::Text;
use crate::error::{Cause, ParseError};
use crate::limits;
use crate::puzzle::{Graph, VertexOrder};
use crate::read::{NOT_UTF8, Parsed};
use crate::words::quoted;

/// A whole number, also as NumPy and spreadsheets write one.
pub(super) fn integer(name: &str) -> Option<i64> {
    let decimal = || name.parse::<f64>().ok().filter(|value| value.fract() == 0.0 && value.abs() < 1e15);
    name.parse().ok().or_else(|| name.contains('.').then(decimal)?.map(|value| value as i64))
}

/// A name in Unicode's normal form C, so that an accent is the same however it was typed.
pub(super) fn normalized(name: Cow<str>) -> Cow<str> {
    if name.is_ascii() { name } else { name.nfc().collect() }
}

/// How well a graph's names go together. Taking data for vertices seldom leaves them as regular.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Naming {
    /// Integers beside other names.
    Mixed,
    /// Integers with gaps.
    Scattered,
    /// No integers, or a run of them from 0 or 1.
    Regular,
}

/// Each method that can fail takes the slice of the text that an error should point to.
pub(super) struct Builder<'a> {
    text: Text<'a>,
    ids: FxHashMap<Cow<'a, str>, u32>,
    edges: Vec<(u32, u32)>,
    /// The vertices whose first mention was by themselves, and not in an edge.
    declared: usize,
}

impl<'a> Builder<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Self { text, ids: FxHashMap::default(), edges: Vec::new(), declared: 0 }
    }

    /// One that has these vertices declared. Their ids count from 0.
    pub fn numbered(text: Text<'a>, at: &str, first: usize, count: usize) -> Parsed<Self> {
        let mut graph = Self::new(text);
        if count > limits::BUTTONS {
            return Err(graph.over_limit(at));
        }
        graph.ids.extend((first..first + count).map(|number| number.to_string().into()).zip(0..));
        graph.declared = count;
        Ok(graph)
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// The id of a vertex, which may be new.
    pub fn vertex(&mut self, at: &str, name: impl Into<Cow<'a, str>>) -> Parsed<u32> {
        let name = normalized(name.into());
        if let Some(&id) = self.ids.get(&name) {
            return Ok(id);
        } else if name.contains(char::REPLACEMENT_CHARACTER) {
            return Err(self.text.error(at, NOT_UTF8));
        } else if name.trim().is_empty() || name.contains(char::is_control) {
            let problem = format!("{} cannot be a vertex's name", quoted(&name));
            return Err(self.text.error(at, problem).edit("write a printable one"));
        } else if self.len() == limits::BUTTONS {
            return Err(self.over_limit(at));
        }
        let id = self.len() as u32;
        self.ids.insert(name, id);
        Ok(id)
    }

    /// The same for a vertex that stands by itself.
    pub fn declare(&mut self, at: &str, name: impl Into<Cow<'a, str>>) -> Parsed<u32> {
        let before = self.len();
        let id = self.vertex(at, name)?;
        self.declared += self.len() - before;
        Ok(id)
    }

    pub fn edge(&mut self, at: &str, from: u32, to: u32) -> Parsed<()> {
        if self.edges.len() == limits::EDGES {
            return Err(self.over_limit(at));
        }
        self.edges.push((from, to));
        Ok(())
    }

    /// Takes the edges so far as the entries of a matrix, which must be symmetric, and keeps one of each pair.
    pub fn pair_up(&mut self, at: &str) -> Parsed<()> {
        self.edges.sort_unstable();
        let lacks_mirror = |&&(from, to): &&(u32, u32)| self.edges.binary_search(&(to, from)).is_err();
        if let Some((row, column)) = self.edges.iter().find(lacks_mirror).map(|&(a, b)| (a + 1, b + 1)) {
            let evidence = format!("row {row} has column {column}, but row {column} lacks column {row}");
            return Err(self.text.directed(at, &evidence));
        }
        self.edges.retain(|(from, to)| from <= to);
        Ok(())
    }

    pub fn finish(self) -> Draft {
        let mut names = vec![Box::default(); self.len()];
        self.ids.into_iter().for_each(|(name, id)| names[id as usize] = name.into());
        Draft { is_declared: self.declared == names.len(), names, edges: self.edges }
    }

    fn over_limit(&self, at: &str) -> ParseError {
        self.text.error(at, Graph::over_limit()).due_to(Cause::OverLimit)
    }
}

pub(super) struct Draft {
    pub names: Vec<Box<str>>,
    pub edges: Vec<(u32, u32)>,
    /// Whether the file lists every vertex by itself, and so gives their order.
    pub is_declared: bool,
}

impl Draft {
    /// The names as numbers, if all are integers.
    pub fn numbers(&self) -> Option<Vec<i64>> {
        self.names.iter().map(|name| integer(name)).collect()
    }

    pub fn naming(&self) -> Naming {
        match self.numbers() {
            Some(_) if self.run_of(self.names.len()).is_some() => Naming::Regular,
            Some(_) => Naming::Scattered,
            None if self.names.iter().any(|name| integer(name).is_some()) => Naming::Mixed,
            None => Naming::Regular,
        }
    }

    /// Among integers alone, makes `007` and `7.0` the vertex `7`.
    pub fn with_plain_numbers(mut self) -> Self {
        let is_plain = |name: &str| name == "0" || !name.starts_with(['0', '+', '-']) && !name.contains('.');
        let Some(numbers) = self.numbers().filter(|_| !self.names.iter().all(|name| is_plain(name))) else {
            return self;
        };
        let (mut ids, mut names) = (FxHashMap::default(), Vec::new());
        for &number in &numbers {
            ids.entry(number).or_insert_with(|| {
                names.push(number.to_string().into());
                names.len() as u32 - 1
            });
        }
        self.renumber(names, |id| ids[&numbers[id]]);
        self
    }

    /// So many integers in a row that include every name: from 1 if they can be, and else from 0.
    pub fn run_of(&self, count: usize) -> Option<Range<i64>> {
        let numbers = self.numbers().filter(|_| count <= limits::BUTTONS)?;
        let mut runs = [1, 0].into_iter().map(|first| first..first + count as i64);
        runs.find(|run| numbers.iter().all(|number| run.contains(number)))
    }

    /// Adds the numbers of a run that are not vertices yet.
    pub fn filled(mut self, run: Range<i64>) -> Self {
        let present: FxHashSet<i64> = self.numbers().into_iter().flatten().collect();
        self.names.extend(run.filter(|number| !present.contains(number)).map(|n| n.to_string().into()));
        self.is_declared = false;
        self
    }

    /// Whether two have the same vertices and edges, in whatever order.
    pub fn is_same(&self, other: &Self) -> bool {
        fn pairs(draft: &Draft) -> BTreeSet<(&str, Option<&str>)> {
            let name = |id: u32| &*draft.names[id as usize];
            let edges = draft.edges.iter().flat_map(|&(from, to)| [(from, to), (to, from)]);
            let edges = edges.map(|(from, to)| (name(from), Some(name(to))));
            edges.chain(draft.names.iter().map(|name| (&**name, None))).collect()
        }
        self.names.len() == other.names.len() && pairs(self) == pairs(other)
    }

    pub fn into_graph(mut self, order: Option<VertexOrder>) -> Parsed<Graph> {
        let are_numbers = self.names.iter().all(|name| name.parse::<i64>().is_ok());
        let order = order.or(match (self.is_declared, are_numbers) {
            (true, false) => Some(VertexOrder::Appearance),
            (false, true) => Some(VertexOrder::Sorted),
            // A row could follow either the file or the names.
            _ => None,
        });
        if order == Some(VertexOrder::Sorted) {
            let sorted = VertexOrder::sort(self.names.iter().map(|name| &**name));
            let mut places = vec![0; sorted.len()];
            (0..).zip(&sorted).for_each(|(place, &id)| places[id] = place);
            let names = sorted.iter().map(|&id| std::mem::take(&mut self.names[id])).collect();
            self.renumber(names, |id| places[id]);
        }
        let graph = Graph::new(self.names).map_err(|error| ParseError::refused(1, 1, error))?;
        Ok(graph.with_edges(self.edges, order.is_none()))
    }

    fn renumber(&mut self, names: Vec<Box<str>>, new_id: impl Fn(usize) -> u32) {
        self.names = names;
        for (from, to) in &mut self.edges {
            (*from, *to) = (new_id(*from as usize), new_id(*to as usize));
        }
    }
}
