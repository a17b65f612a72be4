//! Tables, as spreadsheets, pandas, R and Markdown write them: column names, row labels and rules.
//!
//! Names and labels can look like cells, as pandas' `0` and `1` do. So a table is recognised from its
//! first few lines together, by how much in them could not be a board.

use super::lines::{decode, reads_as_row};
use super::numbers::Number;
use super::titles::{BOX_DRAWING, LOOK_ALIKES, is_lost_value};
use super::{Expected, Options};
use crate::error::ParseError;
use crate::read::Parsed;
use crate::read::source::{Extent, Source};

/// In order of preference. A space stands for any run of them.
const SEPARATORS: [&str; 6] = ["|", "│", "\t", ";", ",", " "];
/// What heads a column of row labels.
const CORNERS: [&str; 9] = ["id", "idx", "index", "row", "rows", "label", "name", "#", "unnamed: 0"];
/// Enough to see two labels that are no cells in an index from 0.
const ROWS_EXAMINED: usize = 4;
/// A longer line is not examined: it would have over 100,000 columns.
pub(super) const LONGEST_LINE: usize = 1 << 20;

pub(super) struct Table {
    /// Whether the first line holds the names of the columns.
    pub headed: bool,
    /// What follows each row's label, if rows have them.
    pub labels: Option<&'static str>,
    /// Whether one slip could have made this of a plain board, as in `0,1,2` for `0,1,1`.
    pub doubtful: bool,
}

struct Fields {
    text: String,
    separator: &'static str,
    /// Without their quotes.
    all: Vec<String>,
}

impl Fields {
    fn of(text: &str) -> Self {
        let separator = SEPARATORS.into_iter().find(|&separator| text.contains(separator)).unwrap_or(" ");
        let (mark, mut quoted) = (separator.chars().next(), false);
        let unframed = text
            .trim()
            .strip_prefix(['|', '│'])
            .map_or(text, |rest| rest.strip_suffix(separator).unwrap_or(rest));
        let fields = unframed.split(|symbol| {
            quoted ^= symbol == '"';
            Some(symbol) == mark && !quoted
        });
        let all = fields
            .filter(|field| separator != " " || !field.is_empty())
            .map(|field| field.trim_matches([' ', '"']).into());
        Self { all: all.collect(), separator, text: text.into() }
    }

    /// The empty fields at the start.
    fn lead(&self) -> usize {
        self.all.iter().take_while(|field| field.is_empty()).count()
    }

    /// The fields from the first that is not empty to the last.
    fn filled(&self) -> &[String] {
        &self.all[self.lead()
            ..self.all.iter().rposition(|field| !field.is_empty()).map_or(self.lead(), |last| last + 1)]
    }

    /// Whether it has so many fields, with or without empty ones at the end.
    fn spans(&self, count: usize) -> bool {
        (self.lead() + self.filled().len()..=self.all.len()).contains(&count)
    }

    fn is_a_labelled_row(&self, options: &Options) -> bool {
        after_label(self.text.as_bytes(), self.separator)
            .is_some_and(|start| reads_as_row(&self.text[start..], options))
    }
}

/// Whether these count up from the start, as `0 1 2`, `V1 V2 V3`, `a b c` and `x y z` do.
fn counts_up(names: &[String]) -> bool {
    let numbered = |from: usize| {
        let stem = names[0].strip_suffix(&from.to_string());
        stem.filter(|stem| stem.is_empty() || stem.starts_with(char::is_alphabetic)).is_some_and(|stem| {
            names.iter().zip(from..).all(|(name, number)| *name == format!("{stem}{number}"))
        })
    };
    let letters = names.concat().to_lowercase();
    let lettered = letters.len() == names.len()
        && ("abcdefghijklmnopqrstuvwxyz".starts_with(&letters) || letters == "xyz");
    !names.is_empty() && (numbered(0) || numbered(1) || lettered)
}

/// Whether no cell could have become this.
fn is_name(field: &str, options: &Options) -> bool {
    !(reads_as_row(field, options) || is_lost_value(field) || LOOK_ALIKES.contains(field))
}

/// Whether a line is drawn like the rule between two rows of a table. So is a row of `+` and `-`.
pub(super) fn looks_like_rule(text: &str) -> bool {
    let is_drawing = |symbol: char| "-=:+| ".contains(symbol) || BOX_DRAWING.contains(&symbol);
    text.chars().all(is_drawing)
        && ["--", "==", ":-", "-:", "──", "══"].iter().any(|stretch| text.contains(stretch))
}

/// Whether a line has a bar between two fields.
pub(super) fn has_bars(text: &str) -> bool {
    (text.contains('|') || text.contains('│')) && text.trim().trim_matches(['|', '│']).contains(['|', '│'])
        || text.trim().starts_with("| ")
}

/// Where the cells start in a row that has a label.
#[inline]
pub(super) fn after_label(row: &[u8], separator: &str) -> Option<usize> {
    let (mark, mut start, mut quoted) = (separator.as_bytes(), 0, false);
    while row[start..].starts_with(mark) || row[start..].starts_with(b" ") {
        start += if row[start] == b' ' { 1 } else { mark.len() };
    }
    let end = (start..row.len()).find(|&at| {
        quoted ^= row[at] == b'"';
        row[at] < b' ' && row[at] != b'\t' || !quoted && row[at..].starts_with(mark)
    })?;
    let rest = row[end..].strip_prefix(mark)?;
    // A bar stays, as the frame of the cells.
    Some(if SEPARATORS[..2].contains(&separator) {
        end
    } else {
        row.len() - rest.len() + rest.iter().take_while(|&&byte| byte == b' ').count()
    })
}

/// Reads ahead, no further than it must: a program may be waiting for an answer before it sends more.
struct Ahead<'s, 'a> {
    source: &'s mut Source<'a>,
    at: Extent,
    options: &'s Options,
    /// Whether a rule has been passed that is not part of a frame round every cell.
    ruled: bool,
}

impl Ahead<'_, '_> {
    fn next(&mut self) -> Parsed<Option<Fields>> {
        while let Some(line) =
            self.source.line_after(&self.at)?.filter(|line| line.end <= ROWS_EXAMINED * LONGEST_LINE)
        {
            let (text, is_first) = (decode(self.source.text(&line)), self.at.end == 0);
            self.at = line;
            if !is_first && text.contains(['|', '─', '=', '+']) && looks_like_rule(&text) {
                self.ruled |= !text.trim().starts_with(['+', '├']);
            } else if !text.trim().is_empty() {
                return Ok(Some(Fields::of(&text)));
            } else if self.options.expected == Expected::Batch {
                break;
            }
        }
        Ok(None)
    }

    /// If the first rows, at least `fewest`, start with labels that are `plausible`, how many of them
    /// could not be read without taking those for labels.
    fn labels(
        &mut self,
        first: Fields,
        fewest: usize,
        plausible: impl Fn(&[String]) -> bool,
    ) -> Parsed<Option<usize>> {
        let (mut labels, mut unreadable, mut row) = (Vec::new(), 0, Some(first));
        let examined = self.options.size.map_or(ROWS_EXAMINED, |size| size.rows().min(ROWS_EXAMINED));
        while let Some(fields) = row.filter(|fields| fields.is_a_labelled_row(self.options)) {
            labels.extend(fields.filled().first().cloned());
            if !plausible(&labels) {
                return Ok(None);
            }
            unreadable += usize::from(!reads_as_row(&fields.text, self.options));
            row = if labels.len() < examined { self.next()? } else { None };
        }
        Ok((labels.len() >= fewest).then_some(unreadable))
    }
}

/// The table that starts on the next line, if one does. In the midst of rows, only clear names start one.
pub(super) fn starts_here(
    source: &mut Source,
    line: &Extent,
    options: &Options,
    after_row: bool,
) -> Parsed<Option<Table>> {
    let text = source.text(line);
    let may_have_names = || text.iter().take(64).any(|&byte| byte.is_ascii_alphabetic() || byte == b'2');
    let may_be_names = |size: Number| (size.rows, size.columns) == (1, 2) && !text[0].is_ascii_digit();
    if text.contains(&b'[')
        || Number::parse(text, 0).is_some_and(|size| !may_be_names(size))
        || !text.iter().any(|byte| b",;\t |\xe2".contains(byte))
        || after_row && !may_have_names()
    {
        return Ok(None);
    }
    let mut ahead = Ahead { source, at: Extent::default(), options, ruled: false };
    let Some(first) = ahead.next()?.filter(|first| first.all.len() > 1) else { return Ok(None) };
    match headed(&first, &mut ahead, after_row)? {
        None if !after_row => labelled(first, &mut Ahead { at: line.clone(), ..ahead }),
        table => Ok(table),
    }
}

/// A table under this line, taken as its column names. Words above rows with no labels are left to
/// pass as a title.
fn headed(heading: &Fields, ahead: &mut Ahead, after_row: bool) -> Parsed<Option<Table>> {
    let (names, separator, options) = (heading.filled(), heading.separator, ahead.options);
    let is_quoted = heading.text.matches('"').count() == 2 * heading.all.len();
    let is_series = |names: &[String]| {
        counts_up(names) && names.len() + heading.lead() > 1 + usize::from(separator == " ")
    };
    let is_indented = separator == " " && heading.text.starts_with(' ');
    let are_words = names.iter().all(|name| is_name(name, options));
    let are_names = are_words && (separator != " " || is_quoted);
    let is_cornered = names.split_first().is_some_and(|(corner, rest)| {
        let is_known = CORNERS.contains(&corner.to_lowercase().as_str()) && are_names && rest.len() > 1;
        !is_series(names)
            && !heading.is_a_labelled_row(options)
            && (is_known || rest.len() > 1 && is_series(rest) && is_name(corner, options))
    });
    // Of the lines that are also rows, only pandas' `0,1` is ever names: after a corner, between bars, or
    // above cells that are spelt another way.
    let is_row = !names.is_empty() && reads_as_row(&heading.text, options);
    let is_bare = is_row && heading.lead() == 0 && separator != "|";
    let may_be_pandas = !after_row
        && options.on.is_empty()
        && names == ["0", "1"].get(..names.len()).unwrap_or_default()
        && !(is_bare && options.size.is_some_and(|size| size.rows() == 1));
    if !(is_series(names) || are_names || is_cornered || is_indented && are_words)
        || is_row && !(is_series(names) && may_be_pandas)
    {
        return Ok(None);
    }
    let Some(row) = ahead.next()?.filter(|row| row.separator == separator && !row.text.contains('[')) else {
        return Ok(None);
    };
    if is_bare {
        let table = Table { headed: true, labels: None, doubtful: true };
        return Ok((row.spans(2) && row.text.contains(['.', 'e', 'E'])).then_some(table));
    }

    // Rows have labels if the names leave room for them: an empty or a known corner, or one name too few.
    let (width, ruled) = (heading.lead() + names.len(), ahead.ruled);
    let empty_corner = heading.lead() > row.lead() && !names.is_empty();
    let is_aligned = is_indented && heading.text.trim_end().len() == row.text.trim_end().len();
    let is_heading = is_series(names) || is_quoted || is_aligned || are_names && names.len() > 2;
    let one_short = !row.spans(width) && row.spans(width + 1) && is_heading;
    let has_labels = one_short || row.spans(width) && (empty_corner || is_cornered);
    let is_unfilled = options.on.is_empty() && row.lead() + row.filled().len() < width;
    let is_cell = |name: &&String| ["0", "1"].contains(&name.as_str()) || row.all.contains(name);
    let mut signs = names.len() - names.iter().filter(is_cell).count();
    signs += [ruled, ruled && are_names, one_short, empty_corner].into_iter().filter(|&sign| sign).count();
    if has_labels {
        let is_index = |labels: &[String]| {
            empty_corner && !is_row || counts_up(labels) || labels.iter().all(|label| is_name(label, options))
        };
        let Some(unreadable) = ahead.labels(row, 1, is_index)? else { return Ok(None) };
        signs += unreadable;
    } else if !(row.spans(width) && (ruled || !is_row && is_series(names) && (separator != " " || is_quoted)))
    {
        return Ok(None);
    }
    if signs > 0 && is_unfilled {
        let problem = "the last column has a name but no cell in the first row; fill it or remove it";
        return Err(ParseError::new(ahead.source.line + 1, 1, problem));
    }
    Ok((signs > 0).then_some(Table {
        headed: true,
        labels: has_labels.then_some(separator),
        doubtful: signs < 2,
    }))
}

/// A table with no column names, whose rows start with an index or a word.
fn labelled(first: Fields, ahead: &mut Ahead) -> Parsed<Option<Table>> {
    let (separator, options) = (first.separator, ahead.options);
    let is_alone_quoted = first.text.starts_with('"') && first.text.matches('"').count() == 2;
    let fits =
        options.size.is_none_or(|size| first.spans(size.columns() + 1) && !first.spans(size.columns()));
    if first.all.len() < 3 || separator == " " && !is_alone_quoted || !fits {
        return Ok(None);
    }
    let are_words = |labels: &[String]| {
        let is_new = |place: usize| !labels[..place].contains(&labels[place]);
        (0..labels.len())
            .all(|place| labels[place].len() > 2 && is_name(&labels[place], options) && is_new(place))
    };
    let unreadable = ahead.labels(first, 2, |labels| counts_up(labels) || are_words(labels))?.unwrap_or(0);
    let doubtful = unreadable + usize::from(is_alone_quoted) < 2;
    Ok((unreadable > 0).then_some(Table { headed: false, labels: Some(separator), doubtful }))
}
