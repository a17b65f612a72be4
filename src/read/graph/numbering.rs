//! The order of a graph's vertices, and whether a first line `N M` is an edge.

use super::super::Parsed;
use super::EdgeList;
use crate::error::ParseError;
use crate::limits;
use crate::puzzle::Graph;
use crate::words::{counted, quoted};

/// A whole number, also as NumPy and spreadsheets write one.
pub(super) fn integer(name: &str) -> Option<i64> {
    let decimal = || name.parse::<f64>().ok().filter(|value| value.fract() == 0.0 && value.abs() < 1e15);
    name.parse().ok().or_else(|| decimal().filter(|_| name.contains('.')).map(|value| value as i64))
}

/// N vertices in a row that include these, from 1 if they can be and else from 0.
fn run_of(count: i64, numbers: &[i64]) -> Option<Vec<i64>> {
    let holds = |first: &i64| numbers.iter().all(|number| (*first..first + count).contains(number));
    let first = [1, 0].into_iter().filter(|_| (1..=limits::BUTTONS as i64).contains(&count)).find(holds)?;
    Some((first..first + count).collect())
}

impl EdgeList {
    /// `cells` is the number of lights on the board, if that is known.
    pub(super) fn into_graph(mut self, cells: Option<usize>) -> Parsed<Graph> {
        let mut names = vec![Box::<str>::default(); self.ids.len()];
        std::mem::take(&mut self.ids).into_iter().for_each(|(name, id)| names[id as usize] = name);
        let numbers: Vec<Option<i64>> = names.iter().map(|name| integer(name)).collect();
        let line = self.first_line.max(1);
        let error = |message: String| ParseError::new(line, 1, message);
        self.refuse_misreadings(&names, &numbers).map_err(error)?;

        let (graph, places) = match numbers.into_iter().collect::<Option<Vec<i64>>>() {
            Some(numbers) => {
                drop(names);
                let order = self.numerical_order(&numbers, cells).map_err(error)?;
                let places = numbers.iter().map(|number| order.partition_point(|earlier| earlier < number));
                (Graph::new(order.iter().map(i64::to_string)), places.collect())
            }
            None => {
                let places: Vec<usize> = (0..names.len()).collect();
                (Graph::new(names), places)
            }
        };
        let mut graph = graph.map_err(|problem| error(problem.to_string()))?;
        let mut edges = self.edges.iter().map(|edge| edge.map(|id| places[id as usize]));
        edges
            .try_for_each(|[from, to]| graph.add_edge(from, to))
            .map_err(|problem| error(problem.to_string()))?;
        Ok(graph)
    }

    /// Names that are more likely a heading, or edges in a form that is not read.
    fn refuse_misreadings(&self, names: &[Box<str>], numbers: &[Option<i64>]) -> Result<(), String> {
        let is_word = |name: &str| name.chars().all(|symbol| symbol.is_alphanumeric() || symbol == '_');
        if let Some(name) = names.iter().find(|name| self.edges.is_empty() && !is_word(name)) {
            return Err(format!(
                "there are no edges, and {} would be a vertex; write one edge a line, such as '1 2'",
                quoted(name)
            ));
        }
        if names.len() == 2 && self.extra_fields == Some(1) && self.edges.len() == 3 {
            return Err("this looks like an adjacency matrix; write one edge a line, such as '1 2'".into());
        }
        let (first, rest) = numbers.split_at(self.first_names);
        let is_apart = !first.is_empty()
            && first.iter().all(Option::is_none)
            && !self.repeats_first
            && !self.first_has_data;
        if is_apart && !rest.is_empty() && rest.iter().all(Option::is_some) {
            return Err(format!(
                "{} may be a heading or a vertex; start a heading with '#'",
                quoted(&names[0])
            ));
        }
        Ok(())
    }

    /// The vertices' numbers in order, with any that no edge names. It takes a heading out of the edges.
    fn numerical_order(&mut self, numbers: &[i64], cells: Option<usize>) -> Result<Vec<i64>, String> {
        if let Some((vertices, edges)) = self.declared {
            // Some files list each edge both ways, and some count it so.
            if self.edges.len() < edges && 2 * self.edges.len() != edges {
                return Err(format!(
                    "this promises {}, but {} follow",
                    counted(edges, "edge"),
                    self.edges.len()
                ));
            }
            if vertices > limits::BUTTONS {
                return Err(Graph::over_limit());
            }
            let range = || format!("this promises vertices 1 to {vertices}, but an edge has another");
            return run_of(vertices as i64, numbers).ok_or_else(range);
        }
        let mut named = numbers.to_vec();
        named.sort_unstable();
        named.dedup();
        if let Some(run) = self.take_counts(numbers, &named, cells)? {
            return Ok(run);
        }
        // An edge list leaves out isolated vertices. A longer board shows that they are there.
        let filled = cells.filter(|&cells| {
            cells > named.len() && named.last().is_some_and(|&last| last >= cells as i64 - 1)
        });
        Ok(filled.and_then(|cells| run_of(cells as i64, &named)).unwrap_or(named))
    }

    /// The vertices, if the first line counts them. A board of as many cells as are named says that it does not.
    fn take_counts(
        &mut self,
        numbers: &[i64],
        named: &[i64],
        cells: Option<usize>,
    ) -> Result<Option<Vec<i64>>, String> {
        let (count, number) = (numbers.first().copied().unwrap_or(0), |id: &u32| numbers[*id as usize]);
        let is_edge = cells == Some(named.len()) && named.len() as i64 != count;
        let is_lone = self.first_names == 1 && self.lone.first() == Some(&0) && !self.repeats_first;
        if is_lone && !is_edge && !self.edges.is_empty() && named.iter().copied().eq(0..=count) {
            let doubt = format!(
                "'{count}' may be the count of vertices or a lone vertex; write '{count} {}', or move it to the end",
                self.edges.len()
            );
            return cells.map(|_| Some((0..count).collect())).ok_or(doubt);
        }
        let Some(([_, promised], edges)) =
            self.edges.split_first().filter(|_| self.may_have_heading && !is_edge)
        else {
            return Ok(None);
        };
        // A judge may end the list with 0 0.
        let promised = number(promised);
        let is_closed = edges.len() as i64 - 1 == promised
            && edges.last().is_some_and(|last| last.iter().all(|id| number(id) == 0));
        let edges = &edges[..edges.len() - usize::from(is_closed)];
        let others: Vec<i64> = edges.iter().flatten().chain(&self.lone).map(number).collect();
        // As an edge, a line of counts would stand apart from numbers that otherwise have no gap.
        let first_gap = named.windows(2).position(|pair| pair[0].abs_diff(pair[1]) > 1);
        let has_gap = named[0] <= 1 && first_gap.is_some_and(|gap| gap + 2 == named.len());
        match run_of(count, &others) {
            Some(run) if promised == edges.len() as i64 => {
                self.edges = edges.to_vec();
                Ok(Some(run))
            }
            Some(_)
                if has_gap
                    && promised > edges.len() as i64
                    && !others.is_empty()
                    && !others.contains(&count.max(promised)) =>
            {
                let advice = "correct them, or end an edge with '{}'";
                Err(format!(
                    "'{count} {promised}' looks like the counts of vertices and edges, but {} follow; {advice}",
                    edges.len()
                ))
            }
            _ => Ok(None),
        }
    }
}
