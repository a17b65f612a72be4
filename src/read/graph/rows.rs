//! Lines cut into fields, for the formats that are lists and tables.
//!
//! If a line has a tab, comma, semicolon or bar between its fields, only those part them, and a name may
//! hold spaces. networkx writes a node as Python prints it, so brackets hold a name such as `(0, 1)`
//! together, as quotes do. It ends each edge with a dictionary.

use smallvec::SmallVec;

use super::names::is_number;
use super::text::Text;
use crate::read::options::Parsed;

/// Comments, a Markdown fence, and Excel's note of its separator.
const IGNORED: [&str; 4] = ["#", "%", "```", "sep="];

/// What a spreadsheet leaves in a cell that failed. It would pass for a comment.
const FAILED: [&str; 6] = ["#N/A", "#NAME?", "#REF!", "#VALUE!", "#NUM!", "#DIV/0!"];

type Fields<'a> = SmallVec<[&'a str; 4]>;

#[derive(Clone)]
pub(super) struct Row<'a> {
    pub line: &'a str,
    /// Without their outer quotes. Empty ones keep their places, except at the end.
    pub fields: Fields<'a>,
    /// The first mark that parts the fields, or else a space.
    pub separator: u8,
    pub has_dictionary: bool,
    /// Why the line cannot be data. It may still be a title.
    flaw: Option<&'static str>,
}

pub(super) trait Rows<'a>: Iterator<Item = Row<'a>> + Clone {}

impl<'a, T: Iterator<Item = Row<'a>> + Clone> Rows<'a> for T {}

/// The lines that hold something.
pub(super) fn rows(text: Text<'_>) -> impl Rows<'_> {
    let is_ignored = |line: &str| starts_with(line, &IGNORED) && !starts_with(line, &FAILED);
    let rows = text.0.lines().filter(move |line| !is_ignored(line.trim_ascii_start())).map(Row::new);
    rows.filter(|row| !row.fields.is_empty() || row.has_dictionary || row.flaw.is_some())
}

fn starts_with(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| text.starts_with(start))
}

impl<'a> Row<'a> {
    pub fn new(line: &'a str) -> Self {
        let line = line.trim_ascii_end();
        let mut row = Self::cut(line, false);
        // Numbers are never one name, and a mark may only end the line, as in `a -- b;`.
        let are_numbers = |field: &str| field.contains(' ') && field.split_whitespace().all(is_number);
        if row.separator == b' '
            || row.filled().any(are_numbers)
            || row.filled().count() < 2 && !line.starts_with([',', ';']) && !line.ends_with(',')
        {
            row = Self::cut(line, true);
        }
        row
    }

    fn cut(line: &'a str, at_spaces: bool) -> Self {
        let mut row =
            Self { line, fields: Fields::new(), separator: b' ', has_dictionary: false, flaw: None };
        let mut depth = 0usize;
        let mut is_quoted = false;
        let mut start = 0;
        let mut end = line.len();
        for (at, byte) in line.bytes().enumerate() {
            match byte {
                b'0'..=b'9' | b'a'..=b'z' => {}
                b'"' => is_quoted = !is_quoted,
                _ if is_quoted => {}
                b'(' | b'[' => depth += 1,
                b')' | b']' if depth > 0 => depth -= 1,
                _ if depth > 0 => {}
                b')' | b']' | b'}' => row.flaw = Some("a bracket is closed but was not opened"),
                b'#' if starts_with(&line[at..], &FAILED) => {
                    row.flaw = Some("a cell holds a spreadsheet's error")
                }
                // A name may end in '#'.
                b'#' if !line[..at].ends_with([' ', '\t', ',', ';']) => {}
                b'#' | b'{' => {
                    end = at;
                    row.has_dictionary = byte == b'{';
                    break;
                }
                b' ' if !at_spaces => {}
                b' ' | b'\t' | b',' | b';' | b'|' => {
                    if !at_spaces && row.fields.is_empty() {
                        row.separator = byte;
                    }
                    row.push(&line[start..at], at_spaces);
                    start = at + 1;
                }
                _ => {}
            }
        }
        if depth > 0 || is_quoted || row.has_dictionary && !line[end..].contains('}') {
            row.flaw = Some("a bracket or a quote is not closed");
        }
        row.push(&line[start..end], at_spaces);
        row.fields
            .truncate(row.fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
        row
    }

    fn push(&mut self, field: &'a str, at_spaces: bool) {
        let field = field.trim_ascii();
        // The dashes of `a -- b`, or of the rule under a table's heading.
        let is_dashes = field.bytes().all(|byte| byte == b'-');
        if !is_dashes || field.is_empty() && !at_spaces {
            let unquoted = field.strip_prefix('"').and_then(|field| field.strip_suffix('"'));
            self.fields.push(unquoted.unwrap_or(field).trim_ascii());
        }
    }

    /// The field in a column, which is empty past the last.
    pub fn get(&self, column: usize) -> &'a str {
        self.fields.get(column).copied().unwrap_or_default()
    }

    pub fn filled(&self) -> impl Iterator<Item = &'a str> {
        self.fields.iter().copied().filter(|field| !field.is_empty())
    }

    /// Drops the empty fields that tabs and bars leave where they only line the names up.
    pub fn closed_up(mut self) -> Self {
        if matches!(self.separator, b'\t' | b'|') {
            self.fields.retain(|field| !field.is_empty());
        }
        self
    }

    pub fn check(&self, text: Text) -> Parsed<()> {
        self.flaw.map_or(Ok(()), |flaw| Err(text.error(self.line, flaw)))
    }
}
