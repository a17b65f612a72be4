//! The doubts that splitting meets, a function each, and the errors for lines that are not rows.

use std::collections::BTreeSet;

use super::alphabet::Alphabet;
use super::board::Draft;
use super::feed::Feed;
use super::lines::{Line, Other};
use super::row::Row;
use super::split::Reading;
use super::titles::variety;
use super::{Expected, Options};
use crate::error::{Cause, ParseError, Remedy};
use crate::read::Parsed;

/// The runs of rows between blank lines.
#[derive(Default)]
pub(super) struct Blocks {
    pub count: usize,
    /// Rows in the first, and in all so far.
    first: usize,
    rows: usize,
    unequal: bool,
}

impl Blocks {
    pub fn end_at(&mut self, rows: usize) {
        if rows > self.rows {
            self.first = if self.count == 0 { rows } else { self.first };
            self.unequal |= rows - self.rows != self.first;
            (self.count, self.rows) = (self.count + 1, rows);
        }
    }
}

fn as_one_board(draft: &Draft) -> Remedy {
    Remedy::Size { rows: draft.rows, columns: draft.width }
}

pub(super) fn one_board_or_several(Reading { blocks, draft, .. }: &Reading, options: &Options) -> Parsed<()> {
    if options.expected != Expected::Board || blocks.count < 2 || blocks.first < 3 || blocks.unequal {
        return Ok(());
    }
    let problem =
        format!("blank lines split the input into {} blocks of {} rows", blocks.count, blocks.first);
    let doubt = ParseError::new(draft.first_line + blocks.first, 1, problem);
    Err(doubt.or(Remedy::Batch, "if they are separate boards").or(as_one_board(draft), "if they are one"))
}

/// If a row is one symbol drawn out, directly under a title or a table's names: its line, and whether it
/// fits them. Only dashes are common enough for that to count, so other symbols must fit to be suspected.
#[inline]
pub(super) fn may_underline(row: &Row, board: &Reading) -> Option<(usize, bool)> {
    let symbol = row.alphabet.on.xor(row.alphabet.off).filter(char::is_ascii_punctuation);
    let symbol = symbol.filter(|_| !row.details.listed && row.details.holes.is_empty())?;
    let title = board.titles.last().filter(|title| title.error.line() + 1 == row.line);
    let is_under_names = board.table.is_some_and(|(line, _)| line + 1 == row.line);
    match (title, row.details.separator) {
        (_, Some('|')) if symbol == '-' => (is_under_names
            || title.is_some_and(|title| title.text.contains('|')))
        .then_some((row.line, true)),
        (Some(title), _) if row.details.words == 1 => {
            let fits = title.text.trim().chars().count() == row.width();
            (fits || symbol == '-').then_some((row.line, fits && symbol == '-'))
        }
        _ => None,
    }
}

/// Whether a row belongs to the lines above: an underline that cannot be a row of the board below, or a
/// lone `#` among the comments above digits.
#[inline]
pub(super) fn is_decoration(row: &Row, board: &Reading, feed: &mut Feed) -> Parsed<bool> {
    let is_lone_mark = (row.width(), row.alphabet.on) == (1, Some('#'))
        && board.titles.last().is_some_and(|title| title.text.starts_with("# "));
    let underline = may_underline(row, board);
    if !is_lone_mark && underline.is_none() {
        return Ok(false);
    }
    let (options, upcoming) = (feed.options.clone(), feed.upcoming(0)?);
    let is_stated_row = options.size.is_some_and(|size| size.columns() == row.width());
    Ok(match (underline, upcoming.row()) {
        (Some(_), Some(next)) if !row.alphabet.agrees_with(next.alphabet, &options) => {
            options.expected != Expected::Batch
                || !upcoming.after_gap
                || underline.is_some_and(|(_, fits)| fits)
        }
        (Some((_, fits)), next) => {
            fits && !is_stated_row
                && upcoming.line.is_some()
                && next.is_none_or(|next| next.width() != row.width())
                && (options.expected != Expected::Batch || next.is_some())
        }
        (None, _) if !options.on.is_empty() => false,
        (None, _) => {
            upcoming.adjacent_row().is_some_and(|next| next.alphabet.is_digits())
                || upcoming.line.is_some_and(Line::is_comment)
        }
    })
}

/// A first row may be an underline if it is as long as the title, stands apart, or spoils a square.
pub(super) fn row_or_underline(Reading { underline, blocks, draft, .. }: &Reading) -> Parsed<()> {
    let stands_apart = blocks.first == 1 && (2..draft.rows).contains(&blocks.count);
    match underline
        .filter(|&(_, fits)| fits || stands_apart || draft.rows == draft.width + 1 && draft.width > 2)
    {
        Some((line, _)) => {
            Err(ParseError::new(line, 1, "this line may be a row or the underline of the line above")
                .due_to(Cause::Ambiguous)
                .edit("remove it")
                .or(as_one_board(draft), "if it is a row"))
        }
        None => Ok(()),
    }
}

/// A stated size makes a row of a fitting underline, unless that leaves just one row over.
#[inline]
pub(super) fn underline_despite_size(board: &Reading, feed: &mut Feed) -> Parsed<()> {
    match board.underline {
        Some((line, true))
            if board.draft.rows > 1
                && feed.upcoming(0)?.adjacent_row().is_some()
                && feed.upcoming(1)?.adjacent_row().is_none() =>
        {
            Err(ParseError::new(line, 1, "this underline reads as a row, which leaves one over; remove it"))
        }
        _ => Ok(()),
    }
}

/// Names or labels that one typo could have made of cells are believed only of a square board.
pub(super) fn table_or_typo(Reading { table, draft, .. }: &Reading) -> Parsed<()> {
    match table.filter(|&(_, doubtful)| doubtful && draft.rows != draft.width) {
        Some((line, _)) => Err(ParseError::new(
            line,
            1,
            "this may be a table with numbered rows or columns, or a board with a typo",
        )
        .due_to(Cause::Ambiguous)
        .edit("remove the numbers")
        .or(as_one_board(draft), "if it is a table")),
        None => Ok(()),
    }
}

/// Whether a line is how a judge's input ends: `end`, `0` or `0 0`.
#[inline]
pub(super) fn is_a_closing_mark(line: &Line, zeros_may_close: bool, options: &Options) -> bool {
    match line {
        Line::Other(other) => other.is_a_closing_word(),
        Line::Row(row)
            if zeros_may_close
                && row.width() <= 2
                && !row.details.listed
                && options.expected != Expected::Matrix =>
        {
            let is_a_board =
                options.size.is_some_and(|size| (size.rows(), size.columns()) == (1, row.width()));
            row.alphabet == Alphabet { on: None, off: Some('0') }
                && row.details.words == row.width()
                && row.details.holes.is_empty()
                && !is_a_board
        }
        _ => false,
    }
}

/// Why a line is not a row, beside rows of this alphabet.
pub(super) fn not_a_row(other: &Other, alphabet: Alphabet, feed: &mut Feed) -> ParseError {
    /// Lines looked at for a third state.
    const NEIGHBOURS: usize = 8;
    let mut symbols = variety(&other.text);
    symbols.extend(alphabet.symbols());
    for skip in (0..NEIGHBOURS).filter(|_| feed.options.expected != Expected::Batch).collect::<Vec<_>>() {
        match feed.upcoming(skip).map(|upcoming| upcoming.line) {
            Ok(Some(Line::Row(row))) => symbols.extend(row.alphabet.symbols()),
            Ok(Some(Line::Other(other))) => symbols.extend(variety(&other.text)),
            _ => break,
        }
    }
    with_states(other, &symbols)
}

/// With more than two states, naming one of them as on would solve another puzzle.
fn with_states(other: &Other, symbols: &BTreeSet<char>) -> ParseError {
    let is_beyond_help = symbols.iter().filter(|&&symbol| symbol != '_').count() > 2
        && other.error.cause() == Cause::Malformed;
    if is_beyond_help { other.error.clone().without_remedies() } else { other.error.clone() }
}

/// With no rows at all, the line to blame. Those as long as it from there on are taken for the other rows.
pub(super) fn most_like_a_row(others: &[Other]) -> ParseError {
    let blamed =
        (0..others.len()).min_by_key(|&place| variety(&others[place].text).len().max(2)).unwrap_or(0);
    let rows = others[blamed..].iter().filter(|other| other.text.len() == others[blamed].text.len());
    with_states(&others[blamed], &rows.flat_map(|other| variety(&other.text)).collect())
}

/// They may as well be a board in another alphabet, so both causes are named.
pub(super) fn too_many_titles(titles: &[Other]) -> ParseError {
    let likeliest = most_like_a_row(titles);
    let limit = format!("there is no row within the limit of {} lines of title", crate::limits::TITLE_LINES);
    ParseError::new(likeliest.line(), likeliest.column(), limit)
        .edit(likeliest.message())
        .due_to(Cause::OverLimit)
}
