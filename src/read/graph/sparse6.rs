//! sparse6, from nauty: a colon, the count of vertices as in [`graph6`], and then steps.
//!
//! A step is a bit and a vertex's number. The bit moves the current vertex on by one. A number past the
//! current vertex becomes it, and any other is its neighbour.

use super::draft::Draft;
use super::graph6::{self, bits, decode};
use super::text::Text;
use crate::read::options::Parsed;

const HEADER: &str = ">>sparse6<<";

pub(super) fn has_signature(text: Text) -> bool {
    let is_graph = |line: &str| line.starts_with(HEADER) || line.strip_prefix(':').and_then(decode).is_some();
    text.lines().next().is_some_and(is_graph)
}

pub(super) fn read(text: Text<'_>) -> Parsed<Draft<'_>> {
    let line = graph6::only_line(text, HEADER)?;
    let problem = "this is not sparse6, which is ':' and then characters from '?' to '~'";
    let (count, rest) = line.strip_prefix(':').and_then(decode).ok_or_else(|| text.error(line, problem))?;
    let mut draft = Draft::numbered(text, line, 0, count)?;
    let width = count.next_power_of_two().ilog2();
    let (mut bits, mut current) = (bits(rest).map(u32::from), 0);
    // The padding is too short to be a step, or leads past the last vertex.
    while let Some(advance) = bits.next()
        && let Some(other) = (0..width).try_fold(0, |number, _| Some(number << 1 | bits.next()?))
    {
        current += advance;
        if current.max(other) as usize >= count {
            break;
        } else if other > current {
            current = other;
        } else {
            draft.edge(line, other, current)?;
        }
    }
    if bits.count() >= 6 {
        return Err(text.error(line, "this sparse6 goes on past its last vertex"));
    }
    Ok(draft)
}
