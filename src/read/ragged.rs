//! A board typed as it looks, with only the cells that a known shape has: `11/101/11` for a hexagon.

use super::options::Parsed;
use super::puzzles::is_comment;
use super::source::Source;
use crate::puzzle::Shape;

/// Bytes that a cell may take with the spaces that indent and part it.
const CELL_BYTES: usize = 8;
const TITLE_BYTES: usize = 1024;
/// Nobody types more, and the input is held whole.
const MOST_BYTES: usize = 1 << 20;

/// The whole input with `_` put in at the holes, if each of its rows has just a symbol for each cell.
pub(super) fn with_holes(source: &mut Source, shape: &Shape) -> Parsed<Option<String>> {
    let most = shape.size.area().saturating_mul(CELL_BYTES).saturating_add(TITLE_BYTES).min(MOST_BYTES);
    let bytes = source.peek(most)?;
    Ok(str::from_utf8(bytes).ok().filter(|_| bytes.len() < most).and_then(|text| padded(text, shape)))
}

fn padded(text: &str, shape: &Shape) -> Option<String> {
    let mut rows = text.split(['/', '\n', '\r']).filter(|row| !row.trim().is_empty() && !is_comment(row));
    let mut padded = String::new();
    for row in 0..shape.size.rows() {
        let mut symbols = rows.next()?.chars().filter(|symbol| !symbol.is_whitespace() && *symbol != ',');
        for cell in shape.size.row(row) {
            padded.push(if shape.is_hole(cell) { '_' } else { symbols.next()? });
        }
        if symbols.next().is_some() {
            return None;
        }
        padded.push('\n');
    }
    rows.next().is_none().then_some(padded)
}
