//! The tokens of DOT, each a slice of the text. The last is empty.

use std::borrow::Cow;

const KEYWORDS: [&str; 6] = ["strict", "graph", "digraph", "subgraph", "node", "edge"];

/// The next token, and the text after it. What opens a string or a comment that never closes is a token.
pub(super) fn next(text: &str) -> (&str, &str) {
    let rest = skip_comments(text);
    let word = |start: usize| rest.len() - rest[start..].trim_start_matches(is_in_word).len();
    rest.split_at(match rest.as_bytes() {
        [] => 0,
        [b'-', b'-' | b'>', ..] => 2,
        [b'-', ..] => word(1),
        [b'"', ..] => string_length(rest).unwrap_or(1),
        [b'<', ..] => html_length(rest).unwrap_or(1),
        _ => word(0).max(1),
    })
}

/// What a token names, if it is an ID.
pub(super) fn id(token: &str) -> Option<Cow<'_, str>> {
    let inside = || &token[1..token.len() - 1];
    let is_identifier = || {
        token.starts_with(|symbol: char| is_in_word(symbol) && !symbol.is_ascii_digit())
            && !token.contains('.')
            && !KEYWORDS.iter().any(|keyword| keyword.eq_ignore_ascii_case(token))
    };
    match token.as_bytes() {
        // A backslash escapes only a quote or a line's end. Any other is part of the name.
        [b'"', .., b'"'] => Some(inside().replace("\\\n", "").replace("\\\"", "\"").into()),
        [b'<', .., b'>'] => Some(inside().into()),
        _ => (is_identifier() || token.parse::<f64>().is_ok()).then_some(token.into()),
    }
}

fn is_in_word(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || "_.".contains(symbol) || !symbol.is_ascii() && !symbol.is_whitespace()
}

fn skip_comments(mut rest: &str) -> &str {
    loop {
        rest = rest.trim_start();
        if let Some((_, after)) = rest.strip_prefix("/*").and_then(|comment| comment.split_once("*/")) {
            rest = after;
        } else if rest.starts_with("//") || rest.starts_with('#') {
            rest = rest.trim_start_matches(|symbol| symbol != '\n');
        } else {
            return rest;
        }
    }
}

fn string_length(rest: &str) -> Option<usize> {
    let mut is_escaped = true;
    let end = rest.bytes().position(|byte| {
        let is_end = byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        is_end
    })?;
    Some(end + 1)
}

fn html_length(rest: &str) -> Option<usize> {
    let mut depth = 0;
    let end = rest.bytes().position(|byte| {
        depth += isize::from(byte == b'<') - isize::from(byte == b'>');
        depth == 0
    })?;
    Some(end + 1)
}
