//! The tokens of DOT.

use std::borrow::Cow;

use crate::read::Parsed;
use crate::read::graph::text::Text;
use crate::words::quoted;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];
const MARKS: [&str; 11] = ["--", "->", "{", "}", "[", "]", "=", ";", ",", ":", "+"];

#[derive(Clone, PartialEq)]
pub(super) enum Token<'a> {
    /// A word, a numeral, or a string in quotes or angle brackets.
    Id(Cow<'a, str>),
    /// A keyword in lower case, or punctuation.
    Fixed(&'static str),
    End,
}

/// The next token, and the text from where it starts and from where it ends.
pub(super) fn next<'a>(text: Text, rest: &'a str) -> Parsed<(Token<'a>, &'a str, &'a str)> {
    let at = skip_comments(rest).ok_or_else(|| text.error(rest.trim_start(), "a comment is not closed"))?;
    let unclosed = || text.error(at, "a string is not closed");
    let (token, length) = if at.is_empty() {
        (Token::End, 0)
    } else if let Some(mark) = MARKS.into_iter().find(|mark| at.starts_with(mark)) {
        (Token::Fixed(mark), mark.len())
    } else if at.starts_with('"') {
        string(at).ok_or_else(unclosed)?
    } else if at.starts_with('<') {
        html(at).ok_or_else(unclosed)?
    } else {
        let problem =
            || format!("{} is not a name in DOT", quoted(at.split_whitespace().next().unwrap_or(at)));
        word(at).ok_or_else(|| text.error(at, problem()).edit("put it in double quotes"))?
    };
    Ok((token, at, &at[length..]))
}

fn skip_comments(mut rest: &str) -> Option<&str> {
    loop {
        rest = rest.trim_start();
        if let Some(comment) = rest.strip_prefix("/*") {
            rest = comment.split_once("*/")?.1;
        } else if rest.starts_with("//") || rest.starts_with('#') {
            rest = rest.trim_start_matches(|symbol| symbol != '\n');
        } else {
            return Some(rest);
        }
    }
}

/// A backslash escapes only a quote or a line's end. Any other is part of the name.
fn string(at: &str) -> Option<(Token<'_>, usize)> {
    let (mut value, mut symbols) = (String::new(), at.char_indices().skip(1));
    loop {
        match symbols.next()? {
            (end, '"') => return Some((Token::Id(value.into()), end + 1)),
            (_, '\\') => match symbols.next()?.1 {
                '\n' => {}
                '"' => value.push('"'),
                other => value.extend(['\\', other]),
            },
            (_, symbol) => value.push(symbol),
        }
    }
}

fn html(at: &str) -> Option<(Token<'_>, usize)> {
    let mut depth = 0;
    let end = at.bytes().position(|byte| {
        depth += isize::from(byte == b'<') - isize::from(byte == b'>');
        depth == 0
    })?;
    Some((Token::Id(at[1..end].into()), end + 1))
}

fn word(at: &str) -> Option<(Token<'_>, usize)> {
    let is_letter = |symbol: char| {
        symbol.is_alphabetic() || symbol == '_' || !symbol.is_ascii() && !symbol.is_whitespace()
    };
    let is_inside = |symbol: char| is_letter(symbol) || symbol.is_ascii_digit() || symbol == '.';
    let unsigned = at.strip_prefix('-').unwrap_or(at);
    let word = &at[..at.len() - unsigned.trim_start_matches(is_inside).len()];
    let is_identifier = word.starts_with(is_letter) && !word.contains('.');
    let is_numeral = !word.contains(is_letter) && word.parse::<f64>().is_ok();
    let keyword = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(word));
    (is_identifier || is_numeral).then(|| (keyword.map_or(Token::Id(word.into()), Token::Fixed), word.len()))
}
