//! DIMACS: a problem line `p edge N M`, and then edges `e 1 2` between vertices 1 to N.
//!
//! A line that starts with `c` is a comment, and one that starts with `n` is a vertex's weight. The PACE
//! challenges leave out the `e`, and files of shortest paths have arcs `a`, listed both ways.

use super::draft::{Builder, Draft, integer};
use super::text::Text;
use crate::read::Parsed;
use crate::words::{counted, quoted};

fn statements(text: Text<'_>) -> impl Iterator<Item = (&str, Vec<&str>)> {
    let lines = text.lines().filter(|line| !line.starts_with(['c', 'n', '#', '%', '`']));
    lines.map(|line| (line, line.split_ascii_whitespace().take(4).collect()))
}

/// A first edge with no problem line counts too, so that the error can say what is missing.
pub(super) fn has_signature(text: Text) -> bool {
    let is_edge =
        |words: &[&str]| matches!(words, ["e", from, to] if integer(from).and(integer(to)).is_some());
    statements(text).next().is_some_and(|(_, words)| problem(&words).is_some())
        || statements(text).next().is_some() && statements(text).all(|(_, words)| is_edge(&words))
}

/// The counts of vertices and edges.
fn problem(words: &[&str]) -> Option<(usize, usize)> {
    let ["p", _, vertices, edges] = words else { return None };
    vertices.parse().ok().zip(edges.parse().ok())
}

pub(super) fn read(text: Text) -> Parsed<Draft> {
    let mut statements = statements(text);
    let (header, words) = statements.next().unwrap_or_default();
    let missing = || text.error(header, "DIMACS needs a line 'p edge N M' first");
    let (count, promised) = problem(&words).ok_or_else(missing)?;
    let (mut graph, mut ends, mut has_arcs) = (Builder::numbered(text, header, 1, count)?, Vec::new(), false);
    for (line, words) in statements {
        let numbers = match words[..] {
            ["p", ..] => return Err(text.second_graph(line)),
            ["e" | "a", from, to, ..] | [from, to] => integer(from).zip(integer(to)),
            _ => None,
        };
        let unexpected =
            || text.error(line, format!("expected an edge such as 'e 1 2', but found {}", quoted(line)));
        ends.push((line, numbers.ok_or_else(unexpected)?));
        has_arcs |= words[0] == "a";
    }
    // Some files list each edge both ways, and some count it so.
    if ends.len() < promised && 2 * ends.len() != promised {
        let problem = format!("this promises {}, but {} follow", counted(promised, "edge"), ends.len());
        return Err(text.error(header, problem));
    }
    // Some count from 0.
    let first = i64::from(ends.iter().all(|(_, (from, to))| from.min(to) != &0));
    if first == 0 {
        graph = Builder::numbered(text, header, 0, count)?;
    }
    for (line, (from, to)) in ends {
        if from.min(to) < first || from.max(to) >= first + count as i64 {
            return Err(text
                .error(line, format!("the file promises vertices 1 to {count}, but this edge has another")));
        }
        graph.edge(line, (from - first) as u32, (to - first) as u32)?;
    }
    if has_arcs {
        graph.pair_up(header)?;
    }
    Ok(graph.finish())
}
