//! Wiring files: one button a line, as an optional `name:` and then the cells that it toggles.

use rustc_hash::FxHashSet;

use super::source::Source;
use super::{Parsed, unicode};
use crate::error::ParseError;
use crate::puzzle::{Shape, Wiring};
use crate::words::quoted;

pub(super) fn read(source: &mut Source, shape: &Shape) -> Parsed<Wiring> {
    let mut wiring = Wiring::new();
    while let Some((line, bytes)) = source.next_line()? {
        let text = unicode::decode(bytes);
        let text = text.split(['#', '＃']).next().unwrap_or_default();
        let (name, list) =
            text.split_once([':', '：']).map_or((None, text), |(name, list)| (Some(name), list));
        let cells = cells(list, line, name.map_or(0, |name| name.chars().count() + 1), shape)?;
        if name.is_none() && cells.is_empty() {
            continue;
        }
        let error = |message: String| ParseError::new(line, 1, message);
        let name = name.map(|name| name.trim_matches(is_separator));
        if let Some(name) = name.filter(|name| name.is_empty() || name.contains(char::is_control)) {
            return Err(error(format!(
                "{} cannot be a button's name; write a printable one, or no colon",
                quoted(name)
            )));
        }
        wiring.add_button(name, cells).map_err(|problem| error(problem.to_string()))?;
        source.mark_useful();
    }
    if wiring.is_empty() {
        return Err(source.error(1, "the wiring has no buttons; write one a line, such as 'A: 1 2 4'"));
    }
    Ok(wiring)
}

fn is_separator(symbol: char) -> bool {
    unicode::twin(symbol).is_none_or(|symbol| matches!(symbol, ' ' | '\t' | ',' | ';' | '"'))
}

/// The cells of one button, counted from 0. `offset` characters come before the list in its line.
fn cells(list: &str, line: usize, offset: usize, shape: &Shape) -> Parsed<Vec<usize>> {
    let (mut cells, mut seen, mut column) = (Vec::new(), FxHashSet::default(), offset + 1);
    for word in list.split(is_separator) {
        let error = |message: String| ParseError::new(line, column, message);
        if !word.is_empty() {
            let cell = match unicode::normalize(word.as_bytes()).parse::<usize>() {
                Ok(0) => {
                    return Err(error("there is no cell 0: cells are numbered from 1, row by row".into()));
                }
                Ok(number) => number - 1,
                Err(_) => {
                    let advice = "a name ends with ':', and a comment or title starts with '#'";
                    return Err(error(format!("{} is not a cell number; {advice}", quoted(word))));
                }
            };
            if let Some(problem) = Wiring::misfit(cell, shape) {
                return Err(error(problem));
            } else if !seen.insert(cell) {
                return Err(error(format!("cell {} is repeated in this button; list it once", cell + 1)));
            }
            cells.push(cell);
        }
        column += word.chars().count() + 1;
    }
    Ok(cells)
}
