//! Splits lines into boards. It is a state machine: above a board, then within it, then done.

use super::board::Draft;
use super::doubts::{self, Blocks};
use super::feed::Feed;
use super::lines::{Line, Other};
use super::numbers::{Counting, Number, Role};
use super::row::Row;
use super::titles::is_title;
use super::{Expected, Options, Place};
use crate::error::{ParseError, Remedy};
use crate::limits;
use crate::read::source::Source;
use crate::read::{Entry, Parsed};

enum State {
    Above,
    Within,
    /// `None` at the end of the input.
    Done(Option<Entry>),
}

/// What is known of the board being read.
#[derive(Default)]
pub(super) struct Reading {
    pub titles: Vec<Other>,
    header: Option<(Number, Role)>,
    /// The first line of its table, and whether that may be no table.
    pub table: Option<(usize, bool)>,
    /// The line of its first row, if that could also underline a title, and whether it fits the title.
    pub underline: Option<(usize, bool)>,
    pub draft: Draft,
    /// How many rows there should be, if that is known.
    height: Option<usize>,
    pub blocks: Blocks,
    list_ended: bool,
    /// Lines passed that can only come after the last board.
    footers: usize,
}

pub(in crate::read) struct Splitter<'a> {
    feed: Feed<'a>,
    counting: Counting,
    /// Whether a line of zeros cannot be one more row, and so may close the input.
    zeros_may_close: bool,
}

impl<'a> Splitter<'a> {
    pub fn new(source: Source<'a>, options: Options) -> Self {
        Self { feed: Feed::new(source, options), counting: Counting::default(), zeros_may_close: false }
    }

    pub fn next(&mut self) -> Parsed<Option<Entry>> {
        let (mut state, mut board) = (State::Above, Reading::default());
        loop {
            state = match state {
                State::Above => self.above(&mut board)?,
                State::Within if self.has_ended(&mut board)? => self.finish(&mut board)?,
                State::Within => State::Within,
                State::Done(entry) => return self.counting.add(entry.as_ref()).map(|()| entry),
            };
        }
    }

    fn is_batch(&self) -> bool {
        self.feed.options.expected == Expected::Batch
    }

    fn may_be_counted(&self, board: &Reading) -> bool {
        self.is_batch() && self.counting.is_unstarted() && board.header.is_none()
    }

    /// Takes one line above a board.
    #[inline]
    fn above(&mut self, board: &mut Reading) -> Parsed<State> {
        let Some(line) = self.feed.next()? else { return self.no_board(board) };
        let is_below_a_board = self.counting.boards > 0 && board.header.is_none();
        if is_below_a_board && self.is_footer(&line, board)? || self.takes_number(&line, board)? {
            return Ok(State::Above);
        }
        match line {
            Line::Blank | Line::End => {}
            Line::EmptyFields { line } => board.draft.empty_field = Some(Place { line, column: 1 }),
            Line::Table { line, doubtful } => board.table = Some((line, doubtful)),
            Line::GameId { line, entry } => return self.game(line, *entry, board),
            Line::Other(_) if board.titles.len() == limits::TITLE_LINES => {
                return Err(doubts::too_many_titles(&board.titles));
            }
            Line::Other(other) => board.titles.push(*other),
            Line::Row(row) if doubts::is_decoration(&row, board, &mut self.feed)? => {}
            Line::Row(row) => return self.begin(&row, board),
        }
        Ok(State::Above)
    }

    /// Keeps a line as a size or a count, if it is one.
    #[inline]
    fn takes_number(&mut self, line: &Line, board: &mut Reading) -> Parsed<bool> {
        let has_room = |_: &Number| board.table.is_none() && !matches!(board.header, Some((_, Role::Size)));
        let Some(number) = line.number().filter(has_room) else { return Ok(false) };
        let row = if let Line::Row(row) = line { Some(row) } else { None };
        match number.role(row, self.may_be_counted(board), !board.titles.is_empty(), &mut self.feed)? {
            Role::Row => return Ok(false),
            Role::Count => self.counting.count = Some(number),
            // A first number is the count if a size follows it.
            role => {
                self.counting.count =
                    board.header.replace((number, role)).map(|(count, _)| count).or(self.counting.count)
            }
        }
        Ok(true)
    }

    fn no_board(&self, board: &Reading) -> Parsed<State> {
        match board.header {
            _ if !board.titles.is_empty() => Err(doubts::most_like_a_row(&board.titles)),
            Some((header, _)) => {
                Err(ParseError::new(header.line, 1, "this line reads as a size header, but no board follows"))
            }
            None if self.counting.boards == 0 => Err(self
                .feed
                .source
                .error(1, "the input is empty; write rows such as -+-- or 0100, one a line")),
            None => Ok(State::Done(None)),
        }
    }

    #[inline]
    fn begin(&mut self, first: &Row, board: &mut Reading) -> Parsed<State> {
        let options = &self.feed.options;
        if let Some(damaged) =
            board.titles.iter().find(|other| !is_title(other, first.alphabet, first.width(), options))
        {
            return Err(doubts::not_a_row(damaged, first.alphabet, &mut self.feed));
        }
        let stated = board.header.filter(|&(_, role)| role == Role::Size).map(|(header, _)| header.rows);
        (board.height, board.underline) =
            (options.size.map(|size| size.rows()).or(stated), doubts::may_underline(first, board));
        if self.may_be_counted(board) && board.height.is_none() {
            self.counting.taken_for_a_row = first.number.filter(|number| number.single);
        }
        board.draft.push(first, options)?;
        board.draft.take_similar(&mut self.feed, board.height).map(|()| State::Within)
    }

    /// Takes one line within a board.
    #[inline]
    fn has_ended(&mut self, board: &mut Reading) -> Parsed<bool> {
        let (draft, batch) = (&mut board.draft, self.is_batch());
        let is_full = board.height.is_some_and(|height| draft.rows >= height);
        let fits_header = board
            .header
            .is_some_and(|(header, _)| (header.rows, header.columns) == (draft.rows, draft.width));
        self.zeros_may_close = is_full
            || fits_header
            || !draft.alphabet.is_digits()
                && self.feed.options.on.is_empty()
                && draft.alphabet.symbols().next().is_some();
        if batch && is_full && self.feed.options.size.is_some() {
            return doubts::underline_despite_size(board, &mut self.feed).map(|()| true);
        }
        let Some(line) = self.feed.next()? else { return Ok(true) };
        if line.is_gap() {
            if let Line::EmptyFields { line } = line {
                draft.empty_field.get_or_insert(Place { line, column: 1 });
            }
            board.blocks.end_at(draft.rows);
            board.list_ended |= matches!(line, Line::End);
            // A board of known height may be double-spaced; any other gap in a batch ends it.
            let is_double_spaced = board.height.is_some() && !is_full && board.blocks.count == draft.rows;
            return Ok(batch && (board.list_ended || !is_double_spaced));
        }

        let is_damaged = matches!(&line, Line::Other(other) if !is_title(other, draft.alphabet, draft.width, &self.feed.options));
        let starts_a_board = match (&line, line.number()) {
            (Line::Row(row), Some(_)) if !is_full && draft.accepts(row, &self.feed.options) => false,
            (_, Some(number)) => number.announces_a_board(&mut self.feed)?,
            // A title splits rows only after a board that has one too; otherwise it is a row gone wrong.
            (Line::Other(_), _) => !is_damaged && (!board.titles.is_empty() || board.table.is_some()),
            (Line::Row(_), _) => board.list_ended,
            _ => true,
        };
        if !(is_damaged && line.is_comment()) && self.is_footer(&line, board)? {
            return Ok(false);
        } else if starts_a_board && batch {
            self.feed.put_back(line);
            return Ok(true);
        }
        match line {
            Line::Row(row) if !board.list_ended => {
                board.draft.push(&row, &self.feed.options)?;
                board.draft.take_similar(&mut self.feed, board.height).map(|()| false)
            }
            Line::Other(other) if !starts_a_board || self.feed.upcoming(0)?.line.is_none() => {
                Err(doubts::not_a_row(&other, board.draft.alphabet, &mut self.feed))
            }
            line => Err(ParseError::new(line.place(), 1, "a second grid starts here")
                .edit("remove it")
                .or(Remedy::Batch, "")),
        }
    }

    /// Whether a line is a comment or a judge's closing mark, with only comments after it.
    #[inline]
    fn is_footer(&mut self, line: &Line, board: &mut Reading) -> Parsed<bool> {
        let closes = doubts::is_a_closing_mark(line, self.zeros_may_close, &self.feed.options);
        if !(closes || line.is_comment())
            || self.feed.upcoming(0)?.line.is_some_and(|next| !next.is_comment())
        {
            return Ok(false);
        }
        board.footers += 1;
        if board.footers > limits::TITLE_LINES {
            return Err(ParseError::new(
                line.place(),
                1,
                format!("over the limit of {} lines of comment", limits::TITLE_LINES),
            ));
        }
        Ok(true)
    }

    #[inline]
    fn finish(&mut self, board: &mut Reading) -> Parsed<State> {
        let (rows, columns) = (board.draft.rows, board.draft.width);
        board.blocks.end_at(rows);
        if board.height != Some(rows) {
            doubts::one_board_or_several(board, &self.feed.options)?;
            doubts::row_or_underline(board)?;
            doubts::table_or_typo(board)?;
        }
        match board.header.filter(|(header, _)| (header.rows, header.columns) != (rows, columns)) {
            Some((number, Role::CountOrSize)) if number.may_count_one_board_so_far(&mut self.feed)? => {
                self.counting.count = Some(number)
            }
            Some((header, _)) => return Err(header.mismatch(rows, columns, &self.feed.options)),
            None => {}
        }
        let (line, options) = (board.draft.first_line, &self.feed.options);
        let board = board.draft.finish(board.height.is_some(), options)?;
        Ok(State::Done(Some(options.check_size(line, Entry { board, rule: None })?)))
    }

    fn game(&mut self, line: usize, entry: Entry, board: &Reading) -> Parsed<State> {
        let (error, options) =
            (|line: usize, message: &str| ParseError::new(line, 1, message), &self.feed.options);
        let is_damaged = |title: &&Other| title.text.contains(',') && !title.text.trim().contains(' ');
        if options.expected == Expected::Matrix {
            return Err(error(line, "this is a Flip game ID, not a matrix"));
        } else if !options.on.is_empty() {
            return Err(error(line, "a Flip game ID says which cells are on").or(Remedy::OmitOnSymbols, ""));
        } else if let Some((header, Role::Size)) = board.header {
            return Err(error(
                header.line,
                "this line reads as a size header, but a Flip game ID has its own size",
            ));
        } else if let Some(stray) = board.titles.iter().find(is_damaged) {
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
        self.counting.count = board.header.map(|(count, _)| count).or(self.counting.count);
        Ok(State::Done(Some(self.feed.options.check_size(line, entry)?)))
    }
}
