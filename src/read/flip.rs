//! Game IDs of Simon Tatham's Flip: `WxH:MATRIX,GRID`, or `N:MATRIX,GRID` for a square.
//!
//! Both parts are hex, most significant bit first and padded only at the end. With n cells, matrix
//! bit i * n + j says that press i toggles cell j.

use percent_encoding::percent_decode_str;

use super::options::{Entry, Parsed};
use super::text::folded;
use crate::error::{Error, ParseError};
use crate::gf2::Bits;
use crate::puzzle::{Board, Rule, Shape, Size, Wiring};
use crate::text::words::{counted, quoted};

/// Reads a line that begins like a game ID or a random seed, or is a web link to one; `None` for any other.
pub(super) fn parse(line: usize, text: &str) -> Option<Parsed<Entry>> {
    /// The bytes within which a link or an ID's size has ended.
    const START: usize = 256;
    if !text.bytes().take(START).any(|byte| matches!(byte, b':' | b'#')) {
        return None;
    }
    let text = folded(text);
    let whole = text.trim_matches([' ', '\t', '"', '\'', '<', '>']);
    let linked = whole.split_once('#').filter(|(page, _)| {
        page.contains("://") && page.to_lowercase().contains("flip") && !page.contains(' ')
    });
    let written = linked.map_or(whole, |(_, fragment)| fragment);
    let id = percent_decode_str(written).decode_utf8_lossy();
    let (parameters, description) = id.split_at(id.find([':', '#'])?);
    // Flip's full parameters end in a letter for the kind of matrix, which the ID then spells out.
    let sides = parameters.trim_end_matches(['c', 'r']);
    let (width, height) = sides.split_once('x').unwrap_or((sides, sides));
    let (width, height) = (width.parse().ok()?, height.parse().ok()?);
    // One bare number could as well start a time or a labelled row, so more is asked of what follows it.
    let is_hex = |digits: &str| digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let is_plain = linked.is_some()
        || parameters.contains(['x', 'c', 'r'])
        || width > 1 && description[1..].split(',').map(is_hex).eq([true, true]);
    if !is_plain
        || !description[1..].starts_with(|symbol: char| symbol.is_ascii_alphanumeric() || symbol == ',')
    {
        return None;
    }
    let column = text.find(written)? + parameters.len() + 1;
    let error = |offset: usize, message: String| ParseError::new(line, column + offset, message);
    Some(describe(height, width, description, &error))
}

fn describe(
    height: usize,
    width: usize,
    description: &str,
    error: &dyn Fn(usize, String) -> ParseError,
) -> Parsed<Entry> {
    let Some((matrix, grid)) = description.strip_prefix(':').and_then(|parts| parts.split_once(',')) else {
        let advice =
            "a Flip game ID is WxH:MATRIX,GRID; in Flip, copy it from Game > Specific, not Random Seed";
        return Err(error(0, advice.into()));
    };
    let refused = |problem: Error| error(0, problem.to_string()).due_to(problem.cause());
    let size = Size::new(height, width).map_err(refused)?;
    let cells = size.area();
    let part = |name: &str, digits: &str, offset: usize, bits: usize| {
        if let Some((place, symbol)) = digits.char_indices().find(|(_, symbol)| !symbol.is_ascii_hexdigit()) {
            let symbol = quoted(&symbol.to_string());
            return Err(error(offset + place, format!("{symbol} in a Flip game ID is not a hex digit")));
        } else if digits.len() != bits.div_ceil(4) {
            let (wanted, found) = (counted(bits.div_ceil(4), "hex digit"), digits.len());
            let problem =
                format!("the {name} of a {width}x{height} Flip game ID has {wanted}, but this has {found}");
            return Err(error(offset, problem));
        }
        Ok(Bits::from_hex(digits).slice(0..bits))
    };
    let toggles = part("matrix", matrix, 1, cells.saturating_mul(cells))?;
    let on = part("grid", grid, matrix.len() + 2, cells)?;
    let mut wiring = Wiring::new();
    wiring.on_cells = true;
    for press in 0..cells {
        let toggled = toggles.slice(press * cells..(press + 1) * cells);
        wiring.add_button(None, toggled.ones()).map_err(refused)?;
    }
    Ok(Entry::new(Board::new(Shape::new(size, None), on), Some(Rule::wiring(wiring))))
}
