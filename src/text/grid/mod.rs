//! Gathers rows into boards: finds titles, headers and counts, and where each board ends.

mod alphabet;
mod draft;
mod fields;
mod header;
mod lexer;
mod row;
mod title;

use std::collections::BTreeSet;

use draft::Draft;
use header::Header;
use lexer::{Break, Item, Lexer, Text};
use row::Row;

use super::source::Source;
use super::{Entry, Parsed, pbm};
use crate::error::ParseError;
use crate::limits;
use crate::puzzle::Size;
use crate::words::counted;

/// What an input should hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Subject {
    #[default]
    Board,
    Batch,
    Matrix,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub subject: Subject,
    pub size: Option<Size>,
    /// Empty for the usual alphabets.
    pub on: Vec<char>,
}

impl Options {
    /// Advice about an option, for the subjects that have options.
    fn or(&self, advice: &str) -> String {
        if self.subject == Subject::Matrix { String::new() } else { format!(", or {advice}") }
    }

    fn is_batch(&self) -> bool {
        self.subject == Subject::Batch
    }
}

/// Whether a character separates or groups cells, and so can never be one.
pub(super) fn is_punctuation(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | ',' | ';' | '/' | '"' | '\'' | '[' | ']' | '(' | ')' | '{' | '}')
}

/// What stands above a board's first row.
#[derive(Default)]
struct Preamble {
    titles: Vec<Text>,
    header: Option<Header>,
    empty_fields: Option<usize>,
}

pub(super) struct Grids<'a> {
    lexer: Lexer<'a>,
    images: bool,
    boards_read: usize,
    /// A batch's count line.
    count: Option<Header>,
}

impl<'a> Grids<'a> {
    pub fn new(source: Source<'a>, options: Options) -> Self {
        Self { lexer: Lexer::new(source, options), images: false, boards_read: 0, count: None }
    }

    fn options(&self) -> &Options {
        &self.lexer.options
    }

    pub fn next(&mut self) -> Parsed<Option<Entry>> {
        self.images |= self.boards_read == 0 && pbm::comes_next(&mut self.lexer.source)?;
        let entry = if self.images { self.next_image()? } else { self.next_text()? };
        self.boards_read += usize::from(entry.is_some());
        match (self.count, &entry) {
            (None, None) if self.boards_read == 0 => {
                let example = "write rows such as -+-- or 0100, one a line";
                Err(self.lexer.source.error(1, format!("the input is empty; {example}")))
            }
            (Some(count), _)
                if self.boards_read > count.rows || entry.is_none() && self.boards_read < count.rows =>
            {
                let (promised, found) = (
                    counted(count.rows, "board"),
                    if entry.is_some() { "more".into() } else { self.boards_read.to_string() },
                );
                Err(ParseError::new(
                    count.line,
                    1,
                    format!("this line reads as a count of {promised}, but the input has {found}"),
                ))
            }
            _ => Ok(entry),
        }
    }

    fn next_image(&mut self) -> Parsed<Option<Entry>> {
        let (batch, source) = (self.options().is_batch(), &mut self.lexer.source);
        let line = source.line + 1;
        let board = pbm::comes_next(source)?.then(|| pbm::board(source)).transpose()?;
        if !(source.peek(1)?.is_empty() || batch && board.is_some()) {
            let advice = "check the width and height in its header, or give --batch for several images";
            return Err(ParseError::new(
                source.line + 1,
                1,
                format!("there is more data after the image; {advice}"),
            ));
        }
        board.map(|board| self.sized(line, Entry { board, rule: None })).transpose()
    }

    /// Checks an entry against the size that was asked for.
    fn sized(&self, line: usize, entry: Entry) -> Parsed<Entry> {
        match self.options().size {
            Some(size) if size != entry.board.size() => Err(wrong_size(line, entry.board.size(), size)),
            _ => Ok(entry),
        }
    }

    fn next_text(&mut self) -> Parsed<Option<Entry>> {
        let mut above = Preamble::default();
        while let Some(item) = self.lexer.next()? {
            match item {
                Item::Break(Break::EmptyFields { line }) => above.empty_fields = Some(line),
                Item::Break(_) => {}
                Item::Text(text) => match text.header {
                    Some(header) => self.take_header(header, Some(&text), &mut above)?,
                    None if above.titles.len() < limits::TITLE_LINES => above.titles.push(*text),
                    None => break,
                },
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
    fn may_count(&self, above: &Preamble) -> bool {
        above.header.is_some_and(|header| self.could_be_count(header))
    }

    fn could_be_count(&self, header: Header) -> bool {
        self.options().is_batch() && self.boards_read == 0 && self.count.is_none() && header.single
    }

    fn take_header(&mut self, header: Header, text: Option<&Text>, above: &mut Preamble) -> Parsed<()> {
        // 1020 directly above rows such as 0110 is more likely a typo than a size or a count.
        if let (Some(Text { text, error, .. }), Some((Item::Row(next), false))) = (text, self.lexer.peek(0)?)
        {
            let digits = || text.bytes().filter(u8::is_ascii_digit);
            let binary = next.alphabet.on == Some('1') || next.alphabet.off == Some('0');
            let one_typo =
                digits().count() == next.width() && digits().filter(|&digit| digit > b'1').count() == 1;
            if binary && one_typo && next.width() > 1 && header.columns != next.width() {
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
        let agrees = row.alphabet.agrees_with(alphabet, options);
        if width != row.width() || !agrees {
            return Ok(width == header.columns || could_be_count || !agrees && !separate);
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

    /// Reads the board that starts with this row.
    fn rows_from(&mut self, first: &Row, mut above: Preamble) -> Parsed<Entry> {
        let size = self.options().size;
        let is_title =
            |text: &Text| title::is_title(&text.text, first.alphabet, first.width(), self.options());
        if let Some(typo) = above.titles.iter().find(|text| !is_title(text)) {
            return Err(typo.error.clone());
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
        let board = draft.finish(height.is_some(), self.options())?;
        self.sized(first.line, Entry { board, rule: None })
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
                _ if batch && self.starts_next_board(&item, draft, titled)? => {
                    self.lexer.put_back(item);
                    break;
                }
                Item::Row(row) if list_ended => return Err(another_board(row.line, self.options())),
                Item::Row(row) => draft.push(row, self.options())?,
                Item::Text(text) if !self.announces_board(text)? => return Err(text.error.clone()),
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

fn wrong_size(line: usize, found: Size, wanted: Size) -> ParseError {
    ParseError::new(line, 1, format!("the board that starts here is {found}, but it should be {wanted}"))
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
