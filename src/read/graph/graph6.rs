//! graph6, from nauty: one line, with six bits in each character from `?` to `~`.
//!
//! It holds the count of vertices, and then the adjacency matrix above its diagonal, column by column.
//! Vertices count from 0.

use super::draft::Draft;
use super::text::Text;
use super::unread;
use crate::read::options::Parsed;

const HEADER: &str = ">>graph6<<";
const UNDIRECT: &str = "nauty-underlyingg FILE graph.s6";
const SPLIT: &str = "split -l 1 FILE graph";

/// Whether it has the header, or every line is a graph or digraph6. No other format fits such lines.
pub(super) fn has_signature(text: Text) -> bool {
    let is_graph = |line: &str| matrix(line).is_some() || line.strip_prefix('&').and_then(decode).is_some();
    text.lines().next().is_some_and(|first| first.starts_with(HEADER) || text.lines().all(is_graph))
}

pub(super) fn read(text: Text<'_>) -> Parsed<Draft<'_>> {
    let line = only_line(text, HEADER)?;
    if line.starts_with('&') {
        return Err(unread::directed(text, line, UNDIRECT));
    }
    let problem = "this is not graph6, whose characters are '?' to '~' and whose first ones give its length";
    let (count, bits) = matrix(line).ok_or_else(|| text.error(line, problem))?;
    let mut draft = Draft::numbered(text, line, 0, count)?;
    let places = (0..count as u32).flat_map(|column| (0..column).map(move |row| (row, column)));
    for ((row, column), _) in places.zip(bits).filter(|&(_, bit)| bit) {
        draft.edge(line, row, column)?;
    }
    Ok(draft)
}

/// The count of vertices and the bits, if those are just enough, and padded with 0.
fn matrix(line: &str) -> Option<(usize, impl Iterator<Item = bool>)> {
    let (count, rest) = decode(line)?;
    let places = count.checked_mul(count.saturating_sub(1))? / 2;
    let is_whole =
        rest.len() == places.div_ceil(6) && bits(&rest[places / 6..]).skip(places % 6).all(|bit| !bit);
    is_whole.then(|| (count, bits(rest)))
}

/// The file's one line, after any header.
pub(super) fn only_line<'a>(text: Text<'a>, header: &str) -> Parsed<&'a str> {
    let mut lines = text.lines().map(|line| line.trim_start_matches(header)).filter(|line| !line.is_empty());
    let first = lines.next().unwrap_or_default();
    lines.next().map_or(Ok(first), |second| Err(unread::several(text, second, SPLIT)))
}

/// The count of vertices, and the characters after it.
pub(super) fn decode(line: &str) -> Option<(usize, &[u8])> {
    let (digits, rest) = match line.as_bytes() {
        bytes if !bytes.iter().all(|byte| (b'?'..=b'~').contains(byte)) => return None,
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6)?,
        [b'~', rest @ ..] => rest.split_at_checked(3)?,
        bytes => bytes.split_at_checked(1)?,
    };
    let count = digits.iter().fold(0, |count: u64, digit| count << 6 | u64::from(digit - b'?'));
    Some((count.try_into().ok()?, rest))
}

pub(super) fn bits(characters: &[u8]) -> impl Iterator<Item = bool> {
    characters
        .iter()
        .flat_map(|character| (0..6).rev().map(move |place| (character - b'?') >> place & 1 == 1))
}
