//! The rows of a board, and where they end.

use super::alphabet::Alphabet;
use super::draft::Draft;
use super::header::Header;
use super::lexer::{Break, Item, Text};
use super::preamble::Preamble;
use super::row::Row;
use super::{Grids, Options, Subject, title};
use crate::error::ParseError;
use crate::puzzle::Size;
use crate::read::{Entry, Parsed};
use crate::words::counted;

impl Grids<'_> {
    /// Reads the board that starts with this row.
    pub(super) fn rows_from(&mut self, first: &Row, mut above: Preamble) -> Parsed<Entry> {
        let size = self.options().size;
        let is_title =
            |text: &Text| title::is_title(&text.text, first.alphabet, first.width(), self.options());
        if let Some(typo) = above.titles.iter().find(|text| !is_title(text)) {
            return Err(typo.error.clone());
        }
        if above.titles.last().is_some_and(|title| title.error.line() + 1 == first.line)
            && self.may_underline(first)?
        {
            return Err(ParseError::new(
                first.line,
                1,
                "this line may be a row or the title's underline; remove it, or the blank line after it",
            ));
        }
        // A batch's first number is its count unless the first board turns out to have that size.
        let maybe_count = if self.may_count(&above) { above.header.take() } else { None };
        if let Some(header) = above.header.filter(|header| header.columns != first.width()) {
            return Err(header.mismatch(format_args!("the first row has {}", counted(first.width(), "cell"))));
        }
        let mut draft = Draft::new(first);
        draft.empty_field = above.empty_fields.map(|line| (line, 1));
        draft.push(first, self.options())?;
        let height = size.map(Size::rows).or(above.header.map(|header| header.rows));
        self.read_rows(&mut draft, height, !above.titles.is_empty())?;

        if let Some(number) =
            maybe_count.filter(|number| (number.rows, number.columns) != (draft.rows, draft.width))
        {
            let alone = number.rows > 1 && size.is_none() && self.lexer.peek(0)?.is_none();
            *if alone { &mut above.header } else { &mut self.count } = Some(number);
        }
        if let Some(header) =
            above.header.filter(|header| (header.rows, header.columns) != (draft.rows, draft.width))
        {
            return Err(header.mismatch(format_args!("the board is {}x{}", draft.rows, draft.width)));
        }
        if let Some(number) = first.header.filter(|&number| self.could_be_count(number) && height.is_none()) {
            self.doubtful_count = Some((number, (draft.rows - 1, draft.width)));
        }
        let board = draft.finish(height.is_some(), self.options())?;
        self.sized(first.line, Entry { board, rule: None })
    }

    /// Whether a row is all dashes, and stands apart from a block of rows below it.
    fn may_underline(&mut self, row: &Row) -> Parsed<bool> {
        Ok(row.alphabet == Alphabet { on: None, off: Some('-') }
            && matches!(self.lexer.peek(0)?, Some((Item::Row(_), true)))
            && matches!(self.lexer.peek(1)?, Some((Item::Row(_), false))))
    }

    /// Adds rows until the board ends. `height` is how many there should be, if that is known.
    fn read_rows(&mut self, draft: &mut Draft, height: Option<usize>, titled: bool) -> Parsed<()> {
        let (batch, size) = (self.options().is_batch(), self.options().size);
        let (mut blocks, mut list_ended) = (Blocks::default(), false);
        while !(batch && size.is_some_and(|size| size.rows() == draft.rows)) {
            if !list_ended
                && let Some(source) = self.lexer.idle_source()
                && draft.take_similar(source)?
            {
                continue;
            }
            let Some(item) = self.lexer.next()? else { break };
            match &item {
                Item::Break(kind) => {
                    if let Break::EmptyFields { line } = *kind {
                        draft.empty_field.get_or_insert((line, 1));
                    }
                    blocks.end_at(draft.rows);
                    list_ended |= *kind == Break::EndOfList;
                    // A board of known height may be double-spaced; any other gap in a batch ends it.
                    if batch
                        && (list_ended
                            || height.is_none_or(|height| draft.rows >= height)
                            || blocks.count < draft.rows)
                    {
                        break;
                    }
                }
                Item::Text(text)
                    if self.is_footer(text)?
                        && title::is_title(&text.text, draft.alphabet, draft.width, self.options()) => {}
                _ if batch && self.starts_next_board(&item, draft, titled)? => {
                    self.lexer.put_back(item);
                    break;
                }
                Item::Row(row) if list_ended => return Err(another_board(row.line, self.options())),
                Item::Row(row) => draft.push(row, self.options())?,
                Item::Text(text)
                    if !(self.starts_next_board(&item, draft, titled)? && self.lexer.peek(0)?.is_some()) =>
                {
                    return Err(text.error.clone());
                }
                Item::Text(text) => return Err(another_board(text.error.line(), self.options())),
                Item::Flip(line, _) => return Err(another_board(*line, self.options())),
            }
        }
        blocks.end_at(draft.rows);
        if self.options().subject == Subject::Board && height != Some(draft.rows) && blocks.look_like_boards()
        {
            let advice = format!(
                "give --batch if they are separate boards, or --size {}x{} if they are one",
                draft.rows, draft.width
            );
            let message = format!(
                "blank lines split the input into {} blocks of {} rows; {advice}",
                blocks.count, blocks.first
            );
            return Err(ParseError::new(draft.first_line + blocks.first, 1, message));
        }
        Ok(())
    }

    /// A title splits rows only after a board that has one too; otherwise it is a row gone wrong.
    #[inline]
    fn starts_next_board(&mut self, item: &Item, draft: &Draft, titled: bool) -> Parsed<bool> {
        Ok(match item {
            Item::Row(row) => match row.header {
                Some(header) if !draft.accepts(row, self.options()) => self.fits_next_row(header)?,
                _ => false,
            },
            Item::Text(text) if text.header.is_none() => {
                titled && title::is_title(&text.text, draft.alphabet, draft.width, self.options())
            }
            Item::Text(text) => self.announces_board(text)?,
            Item::Flip(..) | Item::Break(_) => true,
        })
    }

    fn announces_board(&mut self, text: &Text) -> Parsed<bool> {
        text.header.map_or(Ok(false), |header| self.fits_next_row(header))
    }

    fn fits_next_row(&mut self, header: Header) -> Parsed<bool> {
        Ok(matches!(self.lexer.peek(0)?, Some((Item::Row(next), _)) if next.width() == header.columns))
    }
}

fn another_board(line: usize, options: &Options) -> ParseError {
    ParseError::new(line, 1, format!("a second grid starts here; remove it{}", options.or("give --batch")))
}

/// The runs of rows between blank lines.
#[derive(Default)]
struct Blocks {
    count: usize,
    /// Rows in the first, and in all so far.
    first: usize,
    rows: usize,
    unequal: bool,
}

impl Blocks {
    fn end_at(&mut self, rows: usize) {
        if rows > self.rows {
            self.first = if self.count == 0 { rows } else { self.first };
            self.unequal |= rows - self.rows != self.first;
            (self.count, self.rows) = (self.count + 1, rows);
        }
    }

    fn look_like_boards(&self) -> bool {
        self.count > 1 && self.first >= 3 && !self.unequal
    }
}
