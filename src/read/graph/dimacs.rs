//! DIMACS: a problem line `p edge N M`, and then edges `e 1 2` between vertices 1 to N.
//!
//! A line that starts with `c` is a comment, and one that starts with `n` is a vertex's weight. The PACE
//! challenges leave out the `e`, and files of shortest paths have arcs `a`, listed both ways.

use super::draft::Draft;
use super::names::integer;
use super::text::Text;
use super::unread;
use crate::read::options::Parsed;
use crate::text::words::{counted, quoted};

const ARCS_TO_EDGES: &str = "sed 's/^a /e /' FILE > graph.col";
const SPLIT: &str = "awk '/^p / { n++ } n { print > (\"graph\" n \".col\") }' FILE";

fn statements(text: Text<'_>) -> impl Iterator<Item = (&str, Vec<&str>)> {
    let lines = text.lines().filter(|line| !line.starts_with(['c', 'n', '#', '%', '`']));
    lines.map(|line| (line, line.split_ascii_whitespace().take(4).collect()))
}

/// A first edge with no problem line counts too, so that the error can say what is missing.
pub(super) fn has_signature(text: Text) -> bool {
    statements(text).next().is_some_and(|(_, words)| match words[..] {
        ["p", _, first, second] | ["e", first, second] => integer(first).and(integer(second)).is_some(),
        _ => false,
    })
}

pub(super) fn read(text: Text<'_>) -> Parsed<Draft<'_>> {
    let mut statements = statements(text);
    let (header, words) = statements.next().unwrap_or_default();
    let counts = match words[..] {
        ["p", _, vertices, edges] => vertices.parse::<usize>().ok().zip(edges.parse::<usize>().ok()),
        _ => None,
    };
    let (count, promised) = counts.ok_or_else(|| text.error(header, "DIMACS needs 'p edge N M' first"))?;
    // Some files count from 0.
    let has_zero =
        self::statements(text).skip(1).any(|(_, words)| ends(&words).is_some_and(|ends| ends.contains(&0)));
    let first = usize::from(!has_zero);
    let mut draft = Draft::numbered(text, header, first, count)?;
    let mut has_arcs = false;
    for (line, words) in statements {
        if words[0] == "p" {
            return Err(unread::several(text, line, SPLIT));
        }
        let problem = || format!("expected an edge such as 'e 1 2', but found {}", quoted(line));
        let [from, to] = ends(&words).ok_or_else(|| text.error(line, problem()))?.map(|end| end - first);
        if from.max(to) >= count {
            let problem = format!("the file promises vertices 1 to {count}, but this edge has another");
            return Err(text.error(line, problem));
        }
        draft.edge(line, from as u32, to as u32)?;
        has_arcs |= words[0] == "a";
    }
    // Some files list each edge both ways, and some count it so.
    let found = draft.edges.len();
    if found < promised && 2 * found != promised {
        let problem = format!("this promises {}, but {found} follow", counted(promised, "edge"));
        return Err(text.error(header, problem));
    } else if has_arcs && !draft.is_symmetric() {
        return Err(unread::directed(text, header, ARCS_TO_EDGES));
    }
    Ok(draft)
}

fn ends(words: &[&str]) -> Option<[usize; 2]> {
    let (["e" | "a", from, to, ..] | [from, to]) = words else { return None };
    Some([from.parse().ok()?, to.parse().ok()?])
}
