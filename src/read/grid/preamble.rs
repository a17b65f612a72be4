//! What stands above a board: titles, a size header, a batch's count.

use std::collections::BTreeSet;

use super::header::Header;
use super::lexer::{Break, Item, Text};
use super::row::Row;
use super::{Grids, Subject, is_punctuation};
use crate::error::ParseError;
use crate::limits;
use crate::read::{Entry, Parsed};

#[derive(Default)]
pub(super) struct Preamble {
    pub titles: Vec<Text>,
    pub header: Option<Header>,
    pub empty_fields: Option<usize>,
}

impl Grids<'_> {
    /// Reads up to the next board, and then the board.
    pub(super) fn next_text(&mut self) -> Parsed<Option<Entry>> {
        let mut above = Preamble::default();
        while let Some(item) = self.lexer.next()? {
            match item {
                Item::Break(Break::EmptyFields { line }) => above.empty_fields = Some(line),
                Item::Break(_) => {}
                Item::Text(text) if self.boards_read > 0 && self.is_footer(&text)? => {}
                Item::Text(text) => match text.header {
                    Some(header) => self.take_header(header, Some(&text), &mut above)?,
                    None if above.titles.len() < limits::TITLE_LINES => above.titles.push(*text),
                    None => break,
                },
                Item::Row(row) if self.is_empty_comment(&row, above.titles.last())? => {}
                Item::Row(row) => match row.header {
                    Some(header)
                        if (above.header.is_none() || self.may_count(&above))
                            && self.is_header(header, &row)? =>
                    {
                        self.take_header(header, None, &mut above)?;
                    }
                    _ => return self.rows_from(&row, above).map(Some),
                },
                Item::Flip(line, entry) => return self.flip(line, *entry, &above).map(Some),
            }
        }
        // With no rows at all, blame the line that looks most like one.
        let variety = |text: &Text| {
            text.text.chars().filter(|&symbol| !is_punctuation(symbol)).collect::<BTreeSet<_>>().len()
        };
        match (above.titles.into_iter().min_by_key(|text| variety(text).max(2)), above.header) {
            (Some(text), _) => Err(text.error),
            (None, Some(header)) => Err(header.mismatch("no board follows")),
            (None, None) => Ok(None),
        }
    }

    /// Whether the header above could be the batch's count instead.
    pub(super) fn may_count(&self, above: &Preamble) -> bool {
        above.header.is_some_and(|header| self.could_be_count(header))
    }

    pub(super) fn could_be_count(&self, header: Header) -> bool {
        self.options().is_batch() && self.boards_read == 0 && self.count.is_none() && header.single
    }

    fn take_header(&mut self, header: Header, text: Option<&Text>, above: &mut Preamble) -> Parsed<()> {
        // 1020 directly above rows such as 0110 is more likely a typo than a size or a count.
        if let (Some(Text { text, error, .. }), Some((Item::Row(next), false))) = (text, self.lexer.peek(0)?)
        {
            let digits = || text.bytes().filter(u8::is_ascii_digit);
            let one_typo =
                digits().count() == next.width() && digits().filter(|&digit| digit > b'1').count() == 1;
            if next.alphabet.is_digits() && one_typo && next.width() > 1 && header.columns != next.width() {
                return Err(error.clone());
            }
        }
        match above.header {
            Some(count) if self.may_count(above) => self.count = Some(count),
            Some(earlier) => {
                return Err(text
                    .map_or_else(|| earlier.mismatch("another header follows"), |text| text.error.clone()));
            }
            None => {}
        }
        above.header = Some(header);
        Ok(())
    }

    /// Whether a line that reads both as a row and as a header is the header. The next row tells.
    #[inline]
    fn is_header(&mut self, header: Header, row: &Row) -> Parsed<bool> {
        let could_be_count = self.could_be_count(header);
        let (width, alphabet, after_break) = match self.lexer.peek(0)? {
            Some((Item::Row(next), after_break)) => (next.width(), next.alphabet, after_break),
            Some((Item::Text(text), _)) => return Ok(could_be_count && text.header.is_some()),
            next => return Ok(could_be_count && next.is_some()),
        };
        let (options, separate) = (self.options(), after_break && self.options().is_batch());
        // With --on, any one symbol may be off, but digits beside letters are a size.
        let stray_digit =
            row.alphabet.off.is_some_and(|off| off.is_ascii_digit() && alphabet.off != Some(off))
                && !options.on.is_empty()
                && !options.on.iter().any(char::is_ascii_digit);
        let agrees = row.alphabet.agrees_with(alphabet, options) && !stray_digit;
        if width != row.width() || !agrees {
            return Ok(width == header.columns || could_be_count || !agrees && !separate);
        } else if separate && could_be_count && header.rows > 1 {
            // Set apart above a taller board, it is the count.
            return Ok(matches!(self.lexer.peek(1)?, Some((Item::Row(_), false))));
        } else if (header.rows, header.columns) != (1, width)
            || separate
            || options.subject == Subject::Matrix
        {
            return Ok(false);
        } else if let Some(size) = options.size {
            return Ok(size.area() == 1 && !options.is_batch());
        }
        let batch = options.is_batch();
        if matches!(self.lexer.peek(1)?, Some((Item::Row(_), after_break)) if !(batch && after_break)) {
            return Ok(false);
        }
        Err(ParseError::new(
            header.line,
            1,
            "'1' above a single cell may be a size header or a row; give --size 1 or --size 2x1",
        ))
    }

    fn flip(&mut self, line: usize, entry: Entry, above: &Preamble) -> Parsed<Entry> {
        let error = |line: usize, message: &str| Err(ParseError::new(line, 1, message));
        if self.options().subject == Subject::Matrix {
            return error(line, "this is a Flip game ID, not a matrix");
        } else if !self.options().on.is_empty() {
            return error(line, "a Flip game ID says which cells are on; leave out --on");
        } else if self.may_count(above) {
            self.count = above.header;
        } else if let Some(header) = above.header {
            return Err(header.mismatch("a Flip game ID has its own size"));
        }
        if let Some(stray) =
            above.titles.iter().find(|title| title.text.contains(',') && !title.text.trim().contains(' '))
        {
            return error(
                stray.error.line(),
                "this looks like a damaged Flip game ID, which is WxH:MATRIX,GRID",
            );
        } else if !self.options().is_batch() && self.lexer.peek(0)?.is_some() {
            return error(
                self.lexer.source.line,
                "there is more after the Flip game ID; give --batch for several",
            );
        }
        self.sized(line, entry)
    }
}
