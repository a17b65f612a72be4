//! An adjacency matrix in the Matrix Market format. Vertices count from 1, as its indices do.
//!
//! Any entry but 0 is an edge: these are weights, and are not taken mod 2.

use super::draft::Draft;
use super::text::Text;
use super::unread;
use crate::read::market;
use crate::read::options::Parsed;
use crate::read::source::Source;
use crate::text::words::quoted;

const UNDIRECT: &str =
    "python -c \"import scipy.io as io; a = abs(io.mmread('FILE')); io.mmwrite('graph.mtx', a + a.T)\"";

/// Whether the first comments have a banner, even a damaged one.
pub(super) fn has_signature(text: Text) -> bool {
    let mut comments = text.lines().take_while(|line| line.starts_with(['%', '#', '`']));
    comments.any(|line| line.to_lowercase().contains("%matrixmarket"))
}

pub(super) fn read(text: Text<'_>) -> Parsed<Draft<'_>> {
    let source = &mut Source::new(text.0.as_bytes());
    let header = market::Header::read(source)?;
    if header.rows != header.columns {
        let size = format!("{}x{}", header.rows, header.columns);
        return Err(source.error(format!("an adjacency matrix is square, but this one is {size}")));
    }
    let mut draft = Draft::numbered(text, text.0, 1, header.rows)?;
    let is_edge = |value: &str| match value.parse::<f64>() {
        Ok(weight) => Ok(weight != 0.0),
        Err(_) => Err(format!("{} is not a number", quoted(value))),
    };
    header.read_entries(source, is_edge, |row, column| draft.edge(text.0, row, column))?;
    if header.mirror.is_none() && !draft.is_symmetric() {
        return Err(unread::directed(text, text.0, UNDIRECT));
    }
    Ok(draft)
}
