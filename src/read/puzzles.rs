//! Whole puzzles, one after another: puzzle files, on one line or many, and the playground's links.

use std::io::{self, Read};

use serde::Deserializer;

use super::options::{Entry, Options, Parsed};
use super::source::Source;
use super::text::decode;
use crate::error::{Cause, Error, ParseError, Remedy};
use crate::limits;
use crate::puzzle::Puzzle;
use crate::stored::{file, link};
use crate::text::words::quoted;

/// How far ahead a puzzle's signature is looked for.
const SIGNATURE_BYTES: usize = 4096;
const LINK_MARK: &str = "#v=";

/// A row of `#` and `.` has no word.
pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("# ") && line.contains(char::is_alphanumeric)
}

/// Blank lines, comments, code fences, and what a JSON array puts between its items.
fn is_filler(line: &str) -> bool {
    let line = line.trim();
    is_comment(line)
        || line.starts_with("//")
        || line.starts_with("```")
        || line.chars().all(|symbol| "[],\x1a".contains(symbol))
}

/// Whether a puzzle comes next. It waits for nothing past the first line that could be a row.
pub(super) fn comes_next(source: &mut Source) -> Parsed<bool> {
    let mut held = 0;
    loop {
        let bytes = source.peek(held + 1)?;
        let bytes = &bytes[..bytes.len().min(SIGNATURE_BYTES)];
        let text = decode(bytes);
        let fillers = text.split_inclusive(['\n', '\r']).take_while(|line| is_filler(line));
        match signature(&text[fillers.map(str::len).sum()..]) {
            None if bytes.len() > held && bytes.len() < SIGNATURE_BYTES => held = bytes.len(),
            verdict => return Ok(verdict == Some(true)),
        }
    }
}

/// `None` if the text ends too soon to tell. A board in C's braces has strings too, but no colon after one.
fn signature(text: &str) -> Option<bool> {
    let Some(object) = text.trim_start_matches(is_before_object).strip_prefix('{') else {
        let (line, is_whole) = text.split_once(['\n', '\r']).map_or((text, false), |(line, _)| (line, true));
        return line.contains(LINK_MARK).then_some(true).or(is_whole.then_some(false));
    };
    let is_in_key =
        |symbol: char| symbol.is_whitespace() || symbol.is_alphanumeric() || "\"'“”_-$@".contains(symbol);
    object.trim_start_matches(is_in_key).chars().next().map(|symbol| symbol == ':')
}

fn is_before_object(symbol: char) -> bool {
    " \t[,".contains(symbol)
}

pub(super) fn next(source: &mut Source, options: &Options) -> Parsed<Option<Entry>> {
    let Some(line) = skip_filler(source)? else { return Ok(None) };
    if !options.takes_puzzles {
        let problem = "this is a whole puzzle, with a rule and a goal, where only a board is wanted";
        return Err(ParseError::new(line, 1, problem).edit("write the board's rows"));
    }
    let puzzle = if source.peek(1)?.starts_with(b"{") {
        file::read(object(source, line)?)
    } else {
        let text = source.next_line()?.map(|line| decode(line.bytes)).unwrap_or_default();
        let not_one =
            || ParseError::new(line, 1, "this follows a puzzle, but is neither a puzzle file nor a link");
        let fragment = &text[text.find(LINK_MARK).ok_or_else(not_one)? + 1..];
        // Mail and Markdown put a link in brackets, and a sentence may end after it.
        link::read(fragment.trim_end().trim_end_matches(['>', ')', '"', '\'', '`', '.', ',']))
    };
    let puzzle = puzzle.and_then(with_printable_names).map_err(|error| ParseError::refused(line, error))?;
    source.mark_useful();
    if !options.is_batch()
        && let Some(line) = skip_filler(source)?
    {
        let error = ParseError::new(line, 1, "there is more after the first puzzle");
        return Err(error.edit("remove it").or(Remedy::Batch, ""));
    }
    options.check_size(line, Entry::whole(puzzle)).map(Some)
}

/// Answers print a name on a line of its own.
fn with_printable_names(puzzle: Puzzle) -> Result<Puzzle, Error> {
    let is_unfit = |name: &&str| name.trim().is_empty() || name.contains(char::is_control);
    match puzzle.rule().as_wiring().and_then(|wiring| wiring.given_names().find(is_unfit)) {
        Some(name) => {
            Err(Error::invalid(format!("{} cannot be a name; write a printable one", quoted(name))))
        }
        None => Ok(puzzle),
    }
}

/// Goes to the start of the next puzzle, and gives its line.
fn skip_filler(source: &mut Source) -> Parsed<Option<usize>> {
    for _ in 0..limits::IDLE_LINES {
        match source.peek(1)?.first() {
            None => return Ok(None),
            Some(b'{') => break,
            Some(&byte) if is_before_object(byte.into()) => source.consume(1),
            Some(_) => match source.line_after(&Default::default())? {
                Some(line) if is_filler(&decode(source.text(&line))) => _ = source.take_line(&line)?,
                _ => break,
            },
        }
    }
    Ok(Some(source.line + 1))
}

fn object(source: &mut Source, line: usize) -> Parsed<file::Object> {
    let mut bytes = Bytes(source).take(limits::PUZZLE_BYTES as u64);
    let object = serde_json::Deserializer::from_reader(&mut bytes).deserialize_map(file::Object::default());
    object.map_err(|error| {
        let problem = error.to_string();
        let problem = problem.split(" at line ").next().unwrap_or_default();
        let at = |text: &str| ParseError::new(line + error.line().max(1) - 1, error.column().max(1), text);
        match error.io_error_kind() {
            _ if bytes.limit() == 0 => ParseError::refused(line, file::over_limit()),
            Some(kind) => at(problem).due_to(Cause::Io(kind)),
            None if error.is_eof() => at("the puzzle file is cut short"),
            None => at(&format!("the puzzle file is damaged: {problem}")),
        }
    })
}

/// Gives a byte at a time, so that JSON's reader takes nothing past its value.
struct Bytes<'a, 'b>(&'a mut Source<'b>);

impl Read for Bytes<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let byte = self.0.next_byte().map_err(|error| io::Error::other(error.message()))?;
        byte.as_slice().read(buffer)
    }
}
