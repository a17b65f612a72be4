//! Wiring files: one button a line, as an optional `name:` and then the cells that it toggles.

use super::options::Parsed;
use super::source::{RawLine, Source};
use super::text::{NOT_UTF8, decode, fold, folded};
use crate::error::ParseError;
use crate::puzzle::{Shape, Wiring};
use crate::text::words::quoted;

pub(super) fn read(source: &mut Source, shape: &Shape) -> Parsed<Wiring> {
    let mut wiring = Wiring::new();
    // The last line that was only a name, and the name.
    let mut bare_name: Option<(usize, String)> = None;
    // The first line if it is a bare number, and whether all the others have a name.
    let (mut count, mut are_named) = (None, true);
    let mut cells = Vec::new();
    while let Some(RawLine { number: line, bytes, .. }) = source.next_line()? {
        let text = decode(bytes);
        let text = before_any(&text, ['#', '＃']).map_or(&*text, |(kept, _)| kept);
        let (name, list) =
            before_any(text, [':', '：']).map_or((None, text), |(name, list)| (Some(name), list));
        let error = |column: usize, message: String| ParseError::new(line, column, message);
        if let Some((before, _)) = before_any(text, [char::REPLACEMENT_CHARACTER]) {
            return Err(error(before.chars().count() + 1, NOT_UTF8.into()));
        }
        let list = folded(list);
        let does_nothing = name.is_some() && list.trim_matches(is_separator).eq_ignore_ascii_case("none");
        let offset = name.map_or(0, |name| name.chars().count() + 1);
        read_cells(if does_nothing { "" } else { &list }, shape, &mut cells)
            .map_err(|(column, message)| error(offset + column, message))?;
        let name = name.map(|name| name.trim_matches(|symbol| fold(symbol).is_none_or(is_separator)));
        if let Some(name) = name.filter(|name| name.is_empty() || name.contains(char::is_control)) {
            let problem = format!("{} cannot be a button's name", quoted(name));
            return Err(error(1, problem).edit("write a printable one, or no colon"));
        } else if name.is_none() && cells.is_empty() {
            continue;
        } else if cells.is_empty() && !does_nothing {
            bare_name = name.map(|name| (line, name.into()));
        }
        // Taken for a button, a title would add a quiet pattern, and shift the numbers of those after it.
        if let Some((line, name)) = bare_name.as_ref().filter(|_| name.is_none() || wiring.is_empty()) {
            let doubt = format!("{} may be a title or a button that toggles nothing", quoted(name));
            let edit = "start a title with '#', or write 'none' after the colon";
            return Err(ParseError::doubt(*line, doubt).edit(edit));
        }
        if let Some(name) = name.filter(|name| wiring.is_empty() && cells.len() == 1 && is_a_setting(name)) {
            let doubt = format!("{} may be a title or a button that toggles one cell", quoted(name));
            return Err(ParseError::doubt(line, doubt).edit("start a title with '#', or rename the button"));
        }
        if wiring.is_empty() {
            count = (name.is_none() && cells.len() == 1).then(|| (line, cells[0].0 + 1));
        }
        are_named &= wiring.is_empty() || name.is_some();
        wiring
            .add_button(name, cells.iter().map(|&(cell, _)| cell))
            .map_err(|problem| ParseError::refused(line, problem))?;
        source.mark_useful();
    }
    if wiring.is_empty() {
        return Err(source.error("the wiring has no buttons; write one a line, such as 'A: 1 2 4'"));
    }
    match count {
        Some((line, count)) if are_named && count == wiring.len() - 1 => {
            let doubt =
                ParseError::doubt(line, "this may be a button or the count of the named buttons below");
            Err(doubt.edit("remove it, or name it too"))
        }
        _ => Ok(wiring),
    }
}

/// Whether a name before one number says something of the whole puzzle, as `Buttons: 3` does.
fn is_a_setting(name: &str) -> bool {
    const SETTINGS: [&str; 14] = [
        "buttons", "switches", "levers", "presses", "cells", "lights", "lamps", "rows", "columns", "size",
        "count", "total", "level", "puzzle",
    ];
    let name = name.to_lowercase();
    SETTINGS.contains(&name.strip_prefix("number of ").unwrap_or(&name))
}

/// `split_once` at the first of some marks. Most lines have none, which a pass with no early exit shows soonest.
#[inline]
fn before_any<const N: usize>(text: &str, marks: [char; N]) -> Option<(&str, &str)> {
    let may_be_one = |byte: u8| !byte.is_ascii() | marks.contains(&byte.into());
    text.bytes().fold(false, |any, byte| any | may_be_one(byte)).then(|| text.split_once(marks))?
}

fn is_separator(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';' | '"')
}

/// The cells of one button, counted from 0 and in order, each with its column. An error has its column too.
fn read_cells(list: &str, shape: &Shape, cells: &mut Vec<(usize, usize)>) -> Result<(), (usize, String)> {
    cells.clear();
    let mut column = 1;
    while let Some(rest) = list.as_bytes().get(column - 1..) {
        let mut length = usize::from(rest.starts_with(b"+"));
        let mut number = Some(0usize);
        while let Some(&byte) = rest.get(length) {
            number = match byte {
                b'0'..=b'9' => {
                    number.and_then(|number| number.checked_mul(10)?.checked_add((byte - b'0').into()))
                }
                _ if is_separator(byte.into()) => break,
                _ => None,
            };
            length += 1;
        }
        let word = &rest[..length];
        match number {
            _ if word.is_empty() => {}
            Some(0) => {
                return Err((column, "there is no cell 0: cells are numbered from 1, row by row".into()));
            }
            Some(number) => match Wiring::misfit(number - 1, shape) {
                Some(problem) => return Err((column, problem)),
                None => cells.push((number - 1, column)),
            },
            None => {
                let advice = "a name ends with ':', and a comment or title starts with '#'";
                return Err((column, format!("{} is not a cell number; {advice}", quoted(&decode(word)))));
            }
        }
        column += word.len() + 1;
    }
    cells.sort_unstable();
    match cells.windows(2).find(|pair| pair[0].0 == pair[1].0) {
        Some(&[_, (cell, column)]) => {
            Err((column, format!("cell {} is repeated in this button; list it once", cell + 1)))
        }
        _ => Ok(()),
    }
}
