//! Splits lines into boards. It is a state machine: above a board, then within it, then done.

use super::board::Draft;
use super::doubts::{self, Blocks};
use super::feed::Feed;
use super::lines::{Line, Other};
use super::numbers::{Number, Role};
use super::row::Row;
use super::titles::is_title;
use super::{Expected, Options, Place};
use crate::error::{ParseError, Remedy};
use crate::limits;
use crate::read::source::Source;
use crate::read::{Entry, Parsed};

/// What stands above a board.
#[derive(Default)]
pub(super) struct Preamble {
    pub titles: Vec<Other>,
    header: Option<(Number, Role)>,
    /// The first line of a table, and whether it may be none.
    pub table: Option<(usize, bool)>,
    empty_fields: Option<Place>,
}

struct Body {
    above: Preamble,
    draft: Draft,
    /// How many rows there should be, if that is known.
    height: Option<usize>,
    blocks: Blocks,
    list_ended: bool,
    /// The first row as a number, if it could also have been the batch's count.
    number: Option<Number>,
    /// The line of the first row, if it could also underline a title, and whether it is as long.
    underline: Option<(usize, bool)>,
}

#[expect(
    clippy::large_enum_variant,
    reason = "there is one at a time, and a box would cost each board of a batch"
)]
enum State {
    Above(Preamble),
    Within(Body),
    Done(Option<Entry>),
}

pub(in crate::read) struct Splitter<'a> {
    feed: Feed<'a>,
    boards: usize,
    count: Option<Number>,
    /// A first row that may yet turn out to have been the count, and the size that every board would then have.
    doubtful_count: Option<(Number, (usize, usize))>,
    /// Whether a line of zeros cannot be one more row, and so may close the input.
    zeros_may_close: bool,
    /// Lines passed below the last board.
    footers: usize,
}

impl<'a> Splitter<'a> {
    pub fn new(source: Source<'a>, options: Options) -> Self {
        Self {
            feed: Feed::new(source, options),
            boards: 0,
            count: None,
            doubtful_count: None,
            zeros_may_close: false,
            footers: 0,
        }
    }

    pub fn next(&mut self) -> Parsed<Option<Entry>> {
        let mut state = State::Above(Preamble::default());
        let entry = loop {
            let next = match &mut state {
                State::Above(above) => self.above(above)?,
                State::Within(body) => self.within(body)?.then(|| self.finish(body)).transpose()?,
                State::Done(entry) => break entry.take(),
            };
            if let Some(next) = next {
                state = next;
            }
        };
        (self.boards, self.footers) = (self.boards + usize::from(entry.is_some()), 0);
        self.check_count(entry.as_ref())?;
        Ok(entry)
    }

    fn is_batch(&self) -> bool {
        self.feed.options.expected == Expected::Batch
    }

    /// Takes one line above a board, and gives the next state if that changes.
    #[inline]
    fn above(&mut self, above: &mut Preamble) -> Parsed<Option<State>> {
        let Some(line) = self.feed.next()? else {
            return self.no_board(above).map(|()| Some(State::Done(None)));
        };
        if self.boards > 0 && above.header.is_none() && self.is_footer(&line)? {
            return Ok(None);
        } else if let Some(number) = line.number()
            && self.takes_number(number, &line, above)?
        {
            return Ok(None);
        }
        match line {
            Line::Blank | Line::End => {}
            Line::EmptyFields { line } => above.empty_fields = Some(Place { line, column: 1 }),
            Line::Table { line, doubtful } => above.table = Some((line, doubtful)),
            Line::GameId { line, entry } => return self.game(line, *entry, above).map(Some),
            Line::Other(_) if above.titles.len() == limits::TITLE_LINES => {
                return Err(doubts::too_many_titles(&above.titles));
            }
            Line::Other(other) => above.titles.push(*other),
            Line::Row(row) if doubts::is_decoration(&row, above, &mut self.feed)? => {}
            Line::Row(row) => return self.begin(&row, std::mem::take(above)).map(Some),
        }
        Ok(None)
    }

    /// Keeps a number as a size or a count, unless it is a row.
    fn takes_number(&mut self, number: Number, line: &Line, above: &mut Preamble) -> Parsed<bool> {
        if above.table.is_some() || above.header.is_some_and(|(_, role)| role == Role::Size) {
            return Ok(false);
        }
        let first = self.is_batch() && self.boards == 0 && self.count.is_none() && above.header.is_none();
        let role = number.role(
            if let Line::Row(row) = line { Some(row) } else { None },
            first,
            !above.titles.is_empty(),
            &mut self.feed,
        )?;
        match role {
            Role::Row => {}
            Role::Count => self.count = Some(number),
            // A first number is the count if a size follows it.
            _ => self.count = above.header.replace((number, role)).map(|(count, _)| count).or(self.count),
        }
        Ok(role != Role::Row)
    }

    fn no_board(&mut self, above: &Preamble) -> Parsed<()> {
        if !above.titles.is_empty() {
            return Err(doubts::most_like_a_row(&above.titles));
        } else if let Some((header, _)) = above.header {
            return Err(ParseError::new(
                header.line,
                1,
                "this line reads as a size header, but no board follows",
            ));
        } else if self.boards == 0 {
            return Err(self
                .feed
                .source
                .error(1, "the input is empty; write rows such as -+-- or 0100, one a line"));
        }
        Ok(())
    }

    #[inline]
    fn begin(&mut self, first: &Row, above: Preamble) -> Parsed<State> {
        let options = &self.feed.options;
        if let Some(damaged) =
            above.titles.iter().find(|other| !is_title(other, first.alphabet, first.width(), options))
        {
            return Err(doubts::not_a_row(damaged, first.alphabet, &mut self.feed));
        }
        let stated = above.header.filter(|&(_, role)| role == Role::Size).map(|(header, _)| header.rows);
        let height = options.size.map(|size| size.rows()).or(stated);
        let mut draft = Draft::new(first);
        draft.empty_field = above.empty_fields;
        draft.push(first, options)?;
        let may_count = self.is_batch()
            && self.boards == 0
            && self.count.is_none()
            && above.header.is_none()
            && height.is_none();
        let (number, underline) =
            (first.number.filter(|number| may_count && number.single), doubts::may_underline(first, &above));
        draft.take_similar(&mut self.feed, height)?;
        Ok(State::Within(Body {
            above,
            draft,
            height,
            blocks: Blocks::default(),
            list_ended: false,
            number,
            underline,
        }))
    }

    /// Takes one line within a board, and says whether the board has ended.
    #[inline]
    fn within(&mut self, body: &mut Body) -> Parsed<bool> {
        let (Body { above, draft, height, blocks, list_ended, .. }, batch) = (body, self.is_batch());
        let is_full = height.is_some_and(|height| draft.rows >= height);
        self.zeros_may_close = is_full
            || above
                .header
                .is_some_and(|(header, _)| (header.rows, header.columns) == (draft.rows, draft.width))
            || !draft.alphabet.knows('0', &self.feed.options);
        if batch && is_full && self.feed.options.size.is_some() {
            return Ok(true);
        }
        let Some(line) = self.feed.next()? else { return Ok(true) };
        if line.is_gap() {
            if let Line::EmptyFields { line } = line {
                draft.empty_field.get_or_insert(Place { line, column: 1 });
            }
            blocks.end_at(draft.rows);
            // A board of known height may be double-spaced; any other gap in a batch ends it.
            let is_double_spaced = height.is_some() && !is_full && blocks.count == draft.rows;
            *list_ended |= matches!(line, Line::End);
            return Ok(batch && (*list_ended || !is_double_spaced));
        }
        let is_damaged = |other: &Other| !is_title(other, draft.alphabet, draft.width, &self.feed.options);
        let may_be_footer = !matches!(&line, Line::Other(other) if line.is_comment() && is_damaged(other));
        let starts_a_board = match (&line, line.number()) {
            (Line::Row(row), Some(_)) if !is_full && draft.accepts(row, &self.feed.options) => false,
            (_, Some(number)) => number.announces_a_board(&mut self.feed)?,
            // A title splits rows only after a board that has one too; otherwise it is a row gone wrong.
            (Line::Other(other), _) => {
                (!above.titles.is_empty() || above.table.is_some()) && !is_damaged(other)
            }
            (Line::Row(_), _) => *list_ended,
            _ => true,
        };
        if may_be_footer && self.is_footer(&line)? {
            return Ok(false);
        } else if starts_a_board && batch {
            self.feed.put_back(line);
            return Ok(true);
        }
        match line {
            Line::Row(row) if !*list_ended => {
                draft.push(&row, &self.feed.options)?;
                draft.take_similar(&mut self.feed, *height).map(|()| false)
            }
            Line::Other(other) if !starts_a_board || self.feed.upcoming(0)?.line.is_none() => {
                Err(doubts::not_a_row(&other, draft.alphabet, &mut self.feed))
            }
            line => Err(ParseError::new(line.place(), 1, "a second grid starts here; remove it")
                .or(Remedy::Batch, "")),
        }
    }

    /// Whether a line is a comment or a judge's closing mark, with only comments after it.
    #[inline]
    fn is_footer(&mut self, line: &Line) -> Parsed<bool> {
        let closes = doubts::is_a_closing_mark(line, self.zeros_may_close, &self.feed.options);
        if !(closes || line.is_comment())
            || self.feed.upcoming(0)?.line.is_some_and(|next| !next.is_comment())
        {
            return Ok(false);
        }
        self.footers += 1;
        if self.footers > limits::TITLE_LINES {
            return Err(ParseError::new(
                line.place(),
                1,
                format!("over the limit of {} lines of comment", limits::TITLE_LINES),
            ));
        }
        Ok(true)
    }

    #[inline]
    fn finish(&mut self, body: &mut Body) -> Parsed<State> {
        let (Body { above, draft, height, blocks, number, underline, .. }, options) =
            (body, &self.feed.options);
        let (rows, columns, sized) = (draft.rows, draft.width, *height == Some(draft.rows));
        blocks.end_at(rows);
        if !sized {
            doubts::one_board_or_several(blocks, draft, options)?;
            doubts::row_or_underline(*underline, blocks, draft)?;
            doubts::table_or_typo(above.table, draft)?;
        }
        match above.header.filter(|(header, _)| (header.rows, header.columns) != (rows, columns)) {
            // A first number that is not the board's size is the count, unless it plainly counts too many.
            Some((number, Role::CountOrSize))
                if number.rows == 1 || options.size.is_some() || self.feed.upcoming(0)?.line.is_some() =>
            {
                self.count = Some(number)
            }
            Some((header, _)) => return Err(header.mismatch(rows, columns, &self.feed.options)),
            None => {}
        }
        self.doubtful_count = number.map(|number| (number, (rows - 1, columns))).or(self.doubtful_count);
        let board = draft.finish(height.is_some(), &self.feed.options)?;
        Ok(State::Done(Some(self.feed.options.check_size(draft.first_line, Entry { board, rule: None })?)))
    }

    fn game(&mut self, line: usize, entry: Entry, above: &Preamble) -> Parsed<State> {
        let (error, options) =
            (|line: usize, message: &str| ParseError::new(line, 1, message), &self.feed.options);
        let is_damaged = |title: &&Other| title.text.contains(',') && !title.text.trim().contains(' ');
        if options.expected == Expected::Matrix {
            return Err(error(line, "this is a Flip game ID, not a matrix"));
        } else if !options.on.is_empty() {
            return Err(error(line, "a Flip game ID says which cells are on").or(Remedy::LeaveOutOn, ""));
        } else if let Some((header, Role::Size)) = above.header {
            return Err(error(
                header.line,
                "this line reads as a size header, but a Flip game ID has its own size",
            ));
        } else if let Some(stray) = above.titles.iter().find(is_damaged) {
            return Err(error(
                stray.error.line(),
                "this looks like a damaged Flip game ID, which is WxH:MATRIX,GRID",
            ));
        } else if !self.is_batch()
            && let Some(more) = self.feed.upcoming(0)?.line
        {
            return Err(
                error(more.place(), "there is more after the Flip game ID").or(Remedy::Batch, "for several")
            );
        }
        self.count = above.header.map(|(count, _)| count).or(self.count);
        Ok(State::Done(Some(self.feed.options.check_size(line, entry)?)))
    }

    #[inline]
    fn check_count(&mut self, entry: Option<&Entry>) -> Parsed<()> {
        let size = entry.map(|entry| (entry.board.size().rows(), entry.board.size().columns()));
        self.doubtful_count.take_if(|(_, shape)| self.boards > 1 && size.is_some_and(|size| size != *shape));
        match (self.count, self.doubtful_count, entry) {
            (Some(count), _, Some(_)) if self.boards > count.rows => Err(count.miscount("more")),
            (Some(count), _, None) if self.boards < count.rows => Err(count.miscount(self.boards)),
            (_, Some((count, _)), None) if self.boards == count.rows && count.rows > 1 => {
                Err(ParseError::new(
                    count.line,
                    1,
                    "this line was read as a row, but it is also the number of boards; if it is the count, put a blank line after it",
                ))
            }
            _ => Ok(()),
        }
    }
}
