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
        if let Some(&[from, to]) = self.edges.first().filter(|_| self.may_have_heading) {
            let (count, edges) = (numbers[from as usize], numbers[to as usize]);
            let ids = self.edges[1..].iter().flatten().chain(&self.lone);
            let others: Vec<i64> = ids.map(|&id| numbers[id as usize]).collect();
            match run_of(count, &others) {
                Some(run) if edges == self.edges.len() as i64 - 1 => {
                    self.edges.remove(0);
                    return Ok(run);
                }
                Some(_) if edges > count + 1 && !others.is_empty() => {
                    let found = self.edges.len() - 1;
                    return Err(format!(
                        "'{count} {edges}' looks like the counts of vertices and edges, but {found} follow"
                    ));
                }
                _ => {}
            }
        }
        let mut named = numbers.to_vec();
        named.sort_unstable();
        named.dedup();
        // An edge list leaves out isolated vertices. A longer board shows that they are there.
        let filled = cells.filter(|&cells| {
            cells > named.len() && named.last().is_some_and(|&last| last >= cells as i64 - 1)
        });
        Ok(filled.and_then(|cells| run_of(cells as i64, &named)).unwrap_or(named))
    }
}
