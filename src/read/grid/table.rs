//! Tables, as spreadsheets, pandas, R and Markdown write them: column names, row labels and rules.
//!
//! Names and labels can look like cells, as pandas' `0` and `1` do. So a table counts the slips that would
//! have made it out of a plain board. With none it is no table, and with one it is in doubt.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use super::line::{Fit, Kind, Line};
use super::lists::lone_row;
use super::row::Rows;
use super::title::{LOOK_ALIKES, is_lost_value};
use crate::error::{ParseError, Remedy};
use crate::puzzle::Size;
use crate::read::options::{Options, Parsed};

/// In order of preference. A space stands for any run of them.
const SEPARATORS: [&str; 5] = ["|", "\t", ";", ",", " "];
/// What heads a column of row labels.
const CORNERS: [&str; 9] = ["id", "idx", "index", "row", "rows", "label", "name", "#", "unnamed: 0"];
const BOX_DRAWING: RangeInclusive<char> = '\u{2500}'..='\u{257f}';

struct Fields<'a> {
    text: &'a str,
    separator: &'static str,
    /// The empty fields at the start, and the fields from there to the last that is not empty.
    lead: usize,
    filled: Vec<&'a str>,
    count: usize,
}

impl<'a> Fields<'a> {
    fn of(text: &'a str) -> Self {
        let separator = SEPARATORS.into_iter().find(|&separator| text.contains(separator)).unwrap_or(" ");
        let unframed =
            text.trim().strip_prefix('|').map_or(text, |rest| rest.strip_suffix('|').unwrap_or(rest));
        let mut is_quoted = false;
        let all = unframed.split(|symbol| {
            is_quoted ^= symbol == '"';
            !is_quoted && separator.starts_with(symbol)
        });
        let all = all.filter(|field| separator != " " || !field.is_empty());
        let all: Vec<&str> = all.map(|field| field.trim_matches([' ', '"'])).collect();
        let lead = all.iter().take_while(|field| field.is_empty()).count();
        let end = all.iter().rposition(|field| !field.is_empty()).map_or(lead, |last| last + 1);
        Self { text, separator, lead, filled: all[lead..end].into(), count: all.len() }
    }

    /// Whether it has so many fields, with or without empty ones at the end.
    fn spans(&self, count: usize) -> bool {
        (self.lead + self.filled.len()..=self.count).contains(&count)
    }
}

/// Whether these count up from the start, as `0 1 2`, `V1 V2 V3`, `a b c` and `x y z` do.
fn counts_up(names: &[impl AsRef<str>]) -> bool {
    let names = || names.iter().map(AsRef::as_ref);
    let are_numbered = |from: usize| {
        let stem = names().next().and_then(|first| first.strip_suffix(&from.to_string()));
        stem.filter(|stem| stem.is_empty() || stem.starts_with(char::is_alphabetic))
            .is_some_and(|stem| names().zip(from..).all(|(name, number)| name == format!("{stem}{number}")))
    };
    let are_lettered = |from: u8| {
        names().count() <= 26
            && names().zip(from..).all(|(name, letter)| name.as_bytes().eq_ignore_ascii_case(&[letter]))
    };
    are_numbered(0) || are_numbered(1) || are_lettered(b'a') || are_lettered(b'x')
}

/// Whether no cell could have become this.
fn is_name(field: &str, options: &Options) -> bool {
    !(LOOK_ALIKES.contains(field) || is_lost_value(field) || lone_row(field, 0, 0, options).is_ok())
}

/// Whether a row or a size could also be a heading, as `0,1`, `1,2` and Markdown's empty one could.
pub(super) fn may_be_heading(text: &str, options: &Options) -> bool {
    let Fields { filled, separator, count, .. } = Fields::of(text);
    match filled[..] {
        [] => separator == "|",
        ["0"] => count > 1 || separator == "|",
        ["1"] => false,
        _ => options.on.is_empty() && counts_up(&filled),
    }
}

/// Whether a line is drawn like a table's rule: stretches of two or more, between bars or corners.
pub(super) fn is_a_rule(text: &str) -> bool {
    let is_stretch = |piece: &str| piece.len() != 1 && piece.chars().all(|symbol| "-=:".contains(symbol));
    let mut pieces = text.split(|symbol| "|+ ".contains(symbol) || BOX_DRAWING.contains(&symbol));
    pieces.all(is_stretch) && text.contains(['-', '=', '─', '═'])
}

/// Where the cells start in a row that has a label.
#[inline]
pub(super) fn after_label(row: &[u8], separator: &str) -> Option<usize> {
    let is_bar = separator == "|";
    let mark_at = |at: usize| {
        let is_there = |mark: &&str| row[at..].starts_with(mark.as_bytes());
        [separator, if is_bar { "│" } else { separator }].into_iter().find(is_there).map(str::len)
    };
    let (mut start, mut is_quoted) = (0, false);
    while let Some(length) = mark_at(start).or((row.get(start) == Some(&b' ')).then_some(1)) {
        start += length;
    }
    let end = (start..row.len()).find(|&at| {
        is_quoted ^= row[at] == b'"';
        row[at] < b' ' && row[at] != b'\t' || !is_quoted && mark_at(at).is_some()
    })?;
    let cells = end + mark_at(end)?;
    // A bar stays, as the frame of the cells.
    Some(if is_bar { end } else { cells + row[cells..].iter().take_while(|&&byte| byte == b' ').count() })
}

#[derive(Clone, Default)]
pub(super) struct Table {
    /// The line of its heading, or else of its first row.
    line: usize,
    pub is_headed: bool,
    /// What follows each row's label, if rows have them.
    pub labels: Option<&'static str>,
    /// The labels so far, for as long as they must count up or be words.
    index: Option<Vec<String>>,
    slips: usize,
    /// Whether the last column has a name, and no cell in the first row.
    is_unfilled: bool,
}

impl Table {
    /// The table with labels and no heading, whose first row this could be.
    pub fn unheaded(row: &str) -> Option<Self> {
        let is_alone_quoted = row.starts_with('"') && row.matches('"').count() == 2;
        let row = (is_alone_quoted || row.contains(['|', '\t', ';', ','])).then(|| Fields::of(row))?;
        (row.count > 2).then(|| Self {
            labels: Some(row.separator),
            index: Some(Vec::new()),
            ..Self::default()
        })
    }

    /// The table that a heading makes of the row under it. Words above rows with no labels pass as a title.
    pub fn headed(line: usize, heading: &str, row: &str, is_ruled: bool, options: &Options) -> Option<Self> {
        let (heading, row) = (Fields::of(heading), Fields::of(row));
        if heading.separator != row.separator || row.text.contains('[') {
            return None;
        }
        let names = &heading.filled[..];
        let width = heading.lead + heading.filled.len();
        let is_row = !names.is_empty() && lone_row(heading.text, 0, 0, options).is_ok();
        let is_series = |names: &[&str]| width > 1 && !names.is_empty() && counts_up(names);
        let are_words = names.iter().all(|name| is_name(name, options));
        let is_quoted = heading.text.matches('"').count() == 2 * heading.count;
        let is_aligned =
            heading.text.starts_with(' ') && heading.text.trim_end().len() == row.text.trim_end().len();
        // Words between spaces are more often a title.
        let are_names = are_words && (heading.separator != " " || is_quoted || is_aligned);

        // Rows have labels if the names leave room for them: an empty or a known corner, or one name too few.
        let empty_corner = heading.lead > row.lead && !names.is_empty() && (are_names || is_series(names));
        let named_corner = !is_series(names)
            && names.split_first().is_some_and(|(corner, rest)| {
                are_names && !rest.is_empty() && CORNERS.contains(&corner.to_lowercase().as_str())
                    || rest.len() > 1
                        && is_series(rest)
                        && is_name(corner, options)
                        && !counts_up(&names[..1])
            });
        let is_heading = is_series(names) && (!is_row || is_aligned)
            || are_names && (names.len() > 2 || is_quoted || is_aligned);
        let one_short = is_heading && !row.spans(width) && row.spans(width + 1);
        let has_labels = one_short || row.spans(width) && (empty_corner || named_corner);

        let names_one_column = matches!((names, &row.filled[..]), (&[name], &["0" | "1"]) if name.len() == 1
            && name.starts_with(char::is_alphabetic) && !"oOlIi".contains(name));
        let is_respelt = is_row && row.filled.iter().all(|cell| !["0", "1"].contains(cell));
        let is_cell = |name: &&&str| {
            ["0", "1"].contains(name) || row.filled.iter().skip(has_labels.into()).any(|cell| cell == *name)
        };
        let signs = [is_ruled, is_ruled && are_words, one_short, empty_corner, is_respelt, names_one_column];
        let slips = names.len() - names.iter().filter(is_cell).count()
            + signs.into_iter().filter(|&sign| sign).count();
        let is_named = is_series(names) || is_ruled && (are_names || counts_up(names)) || names_one_column;
        (slips > 0 && (has_labels || row.spans(width) && is_named)).then(|| Self {
            line,
            is_headed: true,
            labels: has_labels.then_some(row.separator),
            index: (has_labels && (is_row || !empty_corner)).then(Vec::new),
            // Without labels, a heading that is a row leaves the doubt to the plain reading.
            slips: slips + usize::from(is_row && !has_labels),
            is_unfilled: options.on.is_empty() && row.lead + row.filled.len() < width,
        })
    }

    pub fn is_settled(&self) -> bool {
        self.index.is_none()
    }

    /// What one typo could have made of cells is believed only of a board that is square or of a stated size.
    pub fn judge(&self, size: Size, is_confirmed: bool) -> Fit {
        if self.slips == 0 || !self.is_headed && size.rows() == 1 {
            return Err(None);
        } else if self.slips == 1 && !is_confirmed {
            let problem = "this may be a table with numbered rows or columns, or a board with a typo";
            let doubt = ParseError::doubt(self.line, problem);
            Err(doubt.edit("remove the numbers").or(Remedy::size(size), "if it is a table"))?;
        }
        Ok(())
    }

    pub fn first_row(&mut self, line: &Line, options: &Options) -> Parsed<Rows> {
        let first = self.row(line, options)?.into_owned();
        self.line = if self.is_headed { self.line } else { line.number };
        let problem = "the last column has a name but no cell in the first row; fill it or remove it";
        if self.is_unfilled { Err(ParseError::new(self.line, 1, problem)) } else { Ok(first) }
    }

    /// The cells of a line, less its label if that is still on it.
    #[inline]
    pub fn row<'a>(&mut self, line: &'a Line, options: &Options) -> Parsed<Cow<'a, Rows>> {
        match self.labels.filter(|_| !line.bytes.is_empty()) {
            Some(separator) => self.labelled_row(line, separator, options).map(Cow::Owned),
            None => line.as_rows().map(Cow::Borrowed),
        }
    }

    fn labelled_row(&mut self, line: &Line, separator: &str, options: &Options) -> Parsed<Rows> {
        let text = line.text();
        let misfit = || ParseError::new(line.number, 1, "this row has no label like the rest of its table");
        let start = after_label(text.as_bytes(), separator).ok_or_else(misfit)?;
        let is_a_slip = matches!(line.kind, Kind::Text(_));
        self.slips += usize::from(is_a_slip);
        if let Some(index) = &mut self.index {
            let label = text[..start].trim_matches([' ', '"', '|', '\t', ';', ',']);
            let is_word = |label: &String| (self.is_headed || label.len() > 2) && is_name(label, options);
            let is_new = !index.iter().any(|earlier| earlier == label);
            index.push(label.into());
            if !(counts_up(index) || is_new && index.iter().all(is_word)) {
                return Err(misfit());
            }
            self.index.take_if(|index| is_a_slip && self.slips > 1 && index.len() > 1);
        }
        lone_row(&text, start, line.number, options)
    }
}
