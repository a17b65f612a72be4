//! Small pieces of English for messages.

use std::fmt::{Display, Write};
use std::path::Path;

use unicode_normalization::char::is_combining_mark;

/// Items that a sentence lists before it says how many more there are.
pub const LISTED: usize = 30;

/// "1", "1 and 3" or "1, 2 and 3", cut short if there are many.
pub fn listed(items: impl Iterator<Item = impl Display>, count: usize) -> String {
    let mut text = String::new();
    for (index, item) in items.take(LISTED).enumerate() {
        let joint = match index {
            0 => "",
            _ if index + 1 == count => " and ",
            _ => ", ",
        };
        _ = write!(text, "{joint}{item}");
    }
    if count > LISTED {
        _ = write!(text, " and {} more", count - LISTED);
    }
    text
}

/// "1 cell", "2 cells", "2 presses" or "2 vertices".
pub fn counted(count: usize, noun: &str) -> String {
    match noun {
        _ if count == 1 => format!("1 {noun}"),
        "vertex" => format!("{count} vertices"),
        _ => format!("{count} {noun}{}", if noun.ends_with('s') { "es" } else { "s" }),
    }
}

fn escaped(symbol: char) -> String {
    match symbol {
        '\'' | '"' | '\\' => symbol.to_string(),
        _ if is_combining_mark(symbol) => symbol.to_string(),
        _ => symbol.escape_debug().to_string(),
    }
}

/// A user's text in quotes, shortened, with anything that a terminal would act on escaped.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let shown: String = text.chars().take(SHOWN).map(escaped).collect();
    let ellipsis = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("'{shown}{ellipsis}'")
}

/// A file's name for a message, with anything that a terminal would act on escaped.
pub fn shown(path: &Path) -> String {
    path.to_string_lossy().chars().map(escaped).collect()
}

/// Breaks text into lines of at most `width` characters, at spaces where it can, but not inside a cell's name such as (1, 2).
pub fn wrapped(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut in_cell_name = false;
    let is_break = |symbol: char| {
        in_cell_name = symbol == '(' || in_cell_name && matches!(symbol, '0'..='9' | ',' | ' ');
        symbol == ' ' && !in_cell_name
    };
    for word in text.split(is_break) {
        let symbols: Vec<char> = word.chars().collect();
        for piece in symbols.chunks(width) {
            match lines.last_mut() {
                Some(line) if line.chars().count() + 1 + piece.len() <= width => {
                    line.extend([' '].iter().chain(piece))
                }
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

/// 2^exponent, written out only while that is easier to read.
pub fn power_of_two(exponent: usize) -> String {
    if exponent <= 16 { (1u32 << exponent).to_string() } else { format!("2^{exponent}") }
}
