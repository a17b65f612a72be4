//! One way to read an input, by this grammar:
//!
//! ```text
//! input = [count] board+ [closing mark] comment*
//! board = (title [underline] | size header)* [heading] row+
//! ```
//!
//! A line that can be a row is taken for one, and each other [`Role`] that it could have starts a fork.
//! No reading knows of another: each goes on until the input does not fit it.

use std::collections::VecDeque;
use std::rc::Rc;

use super::above::{Above, Note, with_states};
use super::body::Body;
use super::draft::Draft;
use super::line::{Fit, Kind, Line};
use super::lines::Request;
use super::number::Number;
use super::row::Rows;
use super::table::{Table, may_be_heading};
use super::tally::Tally;
use super::title::symbols;
use crate::error::{ParseError, Remedy};
use crate::limits;
use crate::read::options::{Entry, Options};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Header,
    Underline,
    Heading,
    ClosingMark,
    LabelledRow,
}

#[derive(Clone, Default)]
pub(super) struct Reading {
    /// The line at which it last forked, and the role that it gave that line.
    pub fork: Option<(usize, Role)>,
    above: Above,
    body: Option<Body>,
    /// The boards not yet given out, which forks share.
    boards: Rc<VecDeque<Entry>>,
    tally: Tally,
    /// The last board's title or heading, and where its rows are divided.
    title: Option<String>,
    pub divider: Option<usize>,
    /// Whether a line of zeros could not have been one more of its rows.
    may_close: bool,
    /// Whether the line that ended it may still prove to be its damaged row.
    is_held: bool,
    /// A first row that is also a number, until the next rows show whether it is written as they are.
    number_as_row: Option<Number>,
}

impl Reading {
    /// A count in doubt holds back every board, unless it could be a row and no reading is left that says so.
    #[inline]
    pub fn has_a_board(&self, is_alone: bool) -> bool {
        let is_settled = || is_alone && self.tally.count.is_some_and(|count| count.is_a_row);
        // The line that ruled that reading out may be a damaged row to this one too.
        let is_in_flux = self.has_a_backlog() && (self.body.is_some() || !self.above.notes.is_empty());
        self.boards.len() > usize::from(self.is_held)
            && !is_in_flux
            && (!self.tally.is_in_doubt || is_settled())
    }

    pub fn has_a_backlog(&self) -> bool {
        self.boards.len() > 2
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Entry> {
        Rc::make_mut(&mut self.boards).pop_front()
    }

    /// Several rows alike can have no other role, except at the top or under a note.
    #[inline]
    pub fn request(&self, options: &Options) -> Request {
        let may_be_labelled = matches!(self.fork, Some((_, Role::LabelledRow)));
        match &self.body {
            Some(body) => body.request(options),
            None if self.tally.boards == 0 || !self.above.notes.is_empty() || may_be_labelled => {
                Request::default()
            }
            None => Request::up_to(self.stated_height(options), None),
        }
    }

    pub fn forks(&self, line: &Line, options: &Options) -> Vec<Self> {
        if self.body.is_some() {
            return Vec::new();
        }
        let note = Note::new(line, None);
        let is_row = matches!(line.kind, Kind::Rows(_));
        let could_hold = |header: Number| {
            options.size.is_none_or(|size| header.is(size)) || self.tally.may_count(header, options)
        };
        let roles = [
            (Role::Header, is_row && self.header_in(line, options).is_some_and(could_hold)),
            (Role::Underline, is_row && self.above.may_end_with_underline(&note, options)),
            (Role::Heading, (is_row || Number::of(line).is_some()) && may_be_heading(&note.text, options)),
            (Role::ClosingMark, is_row && self.may_close && note.is_a_closing_mark()),
            (
                Role::LabelledRow,
                Table::unheaded(&note.text).is_some() && self.above.table_for(line, options).is_none(),
            ),
        ];
        let fork = |(role, _)| Self { fork: Some((line.number, role)), ..self.clone() };
        roles.into_iter().filter(|&(_, is_possible)| is_possible).map(fork).collect()
    }

    /// Takes a line, or the end of the input.
    #[inline]
    pub fn take(&mut self, line: Option<&Line>, options: &Options) -> Fit {
        let Some(line) = line else { return self.end(options) };
        let role = self.fork.filter(|&(forked_at, _)| forked_at == line.number).map(|(_, role)| role);
        match (&line.kind, &mut self.body, role) {
            (Kind::Game(entry), ..) => self.game(line.number, entry, options),
            (Kind::Rows(_) | Kind::Text(_), Some(_), _) => self.below_rows(line, options),
            (_, Some(body), _) => {
                let is_under_a_count = self.tally.is_in_doubt
                    && self.tally.count.is_some_and(|count| count.touches(body.rows()));
                let ends = body.ends_at_gap(line, !is_under_a_count, options);
                if ends { self.finish(false, options) } else { Ok(()) }
            }
            (.., Some(Role::LabelledRow)) => {
                self.begin_table(line, Table::unheaded(&line.text()).ok_or(None)?, options).map_err(|_| None)
            }
            (.., Some(Role::Header)) => self.above_rows(line, None, options),
            (.., Some(_)) => Ok(self.above.add(Note::new(line, None))?),
            (Kind::Rows(_) | Kind::Text(_), ..) => self.first_or_above(line, options),
            _ => {
                self.above.pass_gap(line);
                Ok(())
            }
        }
    }

    /// Takes a line for the first row of a board, if it can be one.
    #[inline]
    fn first_or_above(&mut self, line: &Line, options: &Options) -> Fit {
        if let Some(table) = self.above.table_for(line, options) {
            return self.begin_table(line, table, options);
        }
        let rows = match line.as_rows() {
            Ok(rows) => rows,
            Err(error) => return self.above_rows(line, Some(error), options),
        };
        let number = self.header_in(line, options);
        let count = number.filter(|&row| self.above.header.is_none() && self.tally.may_count(row, options));
        self.tally.taken_for_a_row = self.tally.taken_for_a_row.or(count);
        self.begin(rows, None, options)?;
        self.number_as_row = number;
        Ok(())
    }

    /// The line as a size header, if there is room for one.
    fn header_in(&self, line: &Line, options: &Options) -> Option<Number> {
        Number::of(line)
            .filter(|_| self.above.header.is_none_or(|header| self.tally.may_count(header, options)))
    }

    #[inline]
    fn stated_height(&self, options: &Options) -> Option<usize> {
        let header = self.above.header.filter(|&header| !self.tally.may_count(header, options));
        options.size.map(|size| size.rows()).or(header.map(|header| header.rows))
    }

    /// Keeps a line that is not taken for a row, with the reason if it cannot be one.
    fn above_rows(&mut self, line: &Line, error: Option<ParseError>, options: &Options) -> Fit {
        if let Some(number) = self.header_in(line, options) {
            // A first number is the count if a size follows it.
            self.tally.count = self.above.header.replace(number).or(self.tally.count);
            self.above.header_as_row = error;
            return Ok(());
        }
        Ok(self.above.add(Note::new(line, error))?)
    }

    fn begin_table(&mut self, line: &Line, mut table: Table, options: &Options) -> Fit {
        self.above.notes.pop_if(|_| table.is_headed);
        let first = table.first_row(line, options)?;
        self.begin(&first, Some(table.into()), options)
    }

    /// Judges all that lies above a board by its first row.
    #[inline]
    fn begin(&mut self, first: &Rows, table: Option<Box<Table>>, options: &Options) -> Fit {
        let height = self.stated_height(options);
        self.judge_number_as_row(first)?;
        if let Some(header) = self.above.header {
            self.judge_header(header, first, table.is_none() && self.above.notes.is_empty(), options)?;
        }
        let needs_a_square = self.above.judge(first, self.title.as_deref(), self.is_held, options)?;
        if self.tally.boards > 0 && !options.is_batch() {
            return Err(Some(self.above.second_grid(*first.lines.start())));
        }
        let above = std::mem::take(&mut self.above);
        let heading = table.as_ref().filter(|table| table.is_headed).map(|_| String::new());
        self.title = above.title().or(heading);
        self.is_held = false;
        let draft = Draft::new(first, above.empty_fields);
        self.body = Some(Body { draft, header: above.header, table, height, needs_a_square });
        self.finish_if_whole(options)
    }

    /// A number that could head or count some rows, and is written unlike them, is not one of them.
    #[inline]
    fn judge_number_as_row(&mut self, next: &Rows) -> Fit {
        let Some(number) = self.number_as_row.take() else { return Ok(()) };
        let could_count = self.tally.taken_for_a_row.is_some_and(|first| first.line == number.line);
        let could_head = number.columns == next.width;
        if (could_count || could_head) && !number.resembles(next) {
            Err(number.error("this line is written unlike the rows below it, and does not give their size"))?;
        }
        Ok(())
    }

    fn judge_header(&mut self, header: Number, first: &Rows, is_bare: bool, options: &Options) -> Fit {
        let may_count = self.tally.may_count(header, options);
        let fits = match (header.resembles(first), header.columns == first.width) {
            // `1` above one cell. A matrix has no use for it, and a stated size leaves each line a board.
            (true, true) => {
                !(header.is_a_row
                    && (options.is_matrix() || options.is_batch() && options.size.is_some() && is_bare))
            }
            (false, true) => true,
            // A mismatch is left until the board's height can be given too, unless it may be a damaged row.
            (false, false) => may_count || !(header.is_a_row || self.is_held || header.length == first.width),
            (true, false) => {
                self.tally.count = self.above.header.take();
                self.tally.is_in_doubt = header.is_a_row || header.touches(first);
                may_count && header.rows <= limits::DOUBTFUL_COUNT
            }
        };
        if fits { Ok(()) } else { Err(self.above.header_as_row.take()) }
    }

    /// Takes more rows, or else a line that ends the board.
    #[inline]
    fn below_rows(&mut self, line: &Line, options: &Options) -> Fit {
        if let Kind::Rows(rows) = &line.kind {
            self.judge_number_as_row(rows)?;
        }
        let Some(body) = &mut self.body else { return Ok(()) };
        let is_a_guess = body.table.as_ref().is_some_and(|table| !table.is_headed && !table.is_settled());
        let Some(error) = body.take(line, options).map_err(|error| (!is_a_guess).then_some(error))? else {
            return self.finish_if_whole(options);
        };
        let note = Note::new(line, None);
        if line.bytes.is_empty() || body.is_damaged_by(line, &note, self.title.as_deref(), options) {
            let error = with_states(error, symbols(&note.text).chain(body.rows().alphabet.symbols()));
            return Err((!is_a_guess).then_some(error));
        }
        self.finish(false, options)?;
        self.is_held = true;
        self.above_rows(line, Some(error), options)
    }

    /// A program that converses is waiting for the answer, so a board of the stated size ends at its last row.
    #[inline]
    fn finish_if_whole(&mut self, options: &Options) -> Fit {
        let is_whole = self.body.as_ref().is_some_and(|body| body.missing(options) == Some(0));
        let ends = options.is_batch() && options.size.is_some() && is_whole;
        if ends { self.finish(false, options) } else { Ok(()) }
    }

    #[inline]
    fn finish(&mut self, is_last: bool, options: &Options) -> Fit {
        let Some(mut body) = self.body.take() else { return Ok(()) };
        let (size, line) = (body.size(options)?, *body.rows().lines.start());
        // A count that could be a row is waited for only if there is a sign of it in the first board.
        let is_unsigned = |count: Number| {
            let is_apart = !count.touches(body.rows()) && size.rows() > 1;
            count.is_a_row && !(is_apart || size.rows() == size.columns() || options.size.is_some())
        };
        if self.tally.is_in_doubt && self.tally.boards == 0 && self.tally.count.is_some_and(is_unsigned) {
            return Err(None);
        } else if self.may_close && body.is_a_closing_mark() {
            Err(ParseError::new(line, 1, "this line reads as a closing mark, but the input goes on"))?;
        }
        if let Some(header) = body.header.filter(|header| !header.is(size)) {
            // A number that promises more boards, with none to come, was more likely meant as a size.
            let is_unfollowed = is_last && header.rows > 1 && options.size.is_none();
            if !self.tally.may_count(header, options)
                || is_unfollowed
                || header.resembles(body.rows()) && header.is_a_row
            {
                return Err(Some(header.mismatch(size, options)));
            }
            self.tally.count = Some(header);
        }
        self.may_close = body.rules_out_zeros(options);
        self.divider = body.draft.divider;
        let entry = body.draft.finish(size, body.height.is_some(), options)?;
        self.add(line, entry, options)
    }

    #[inline]
    fn add(&mut self, line: usize, entry: Entry, options: &Options) -> Fit {
        self.tally.add(entry.board.size(), options)?;
        Rc::make_mut(&mut self.boards).push_back(options.check_size(line, entry)?);
        Ok(())
    }

    fn game(&mut self, line: usize, entry: &Entry, options: &Options) -> Fit {
        self.finish(false, options)?;
        let error = |message: &str| ParseError::new(line, 1, message);
        if options.is_matrix() {
            Err(error("this is a Flip game ID, not a matrix"))?;
        } else if !options.on.is_empty() {
            Err(error("a Flip game ID says which cells are on").or(Remedy::OmitOnSymbols, ""))?;
        } else if self.tally.boards > 0 && !options.is_batch() {
            Err(self.above.second_grid(line))?;
        }
        self.above.judge_for_a_game()?;
        if let Some(header) = std::mem::take(&mut self.above).header {
            if !self.tally.may_count(header, options) {
                Err(header.error("this line reads as a size header, but a Flip game ID has its own size"))?;
            }
            self.tally.count = Some(header);
        }
        self.is_held = false;
        self.add(line, entry.clone(), options)
    }

    fn end(&mut self, options: &Options) -> Fit {
        self.finish(true, options)?;
        self.above.close(self.tally.boards > 0, self.is_held)?;
        self.is_held = false;
        Ok(self.tally.close(options)?)
    }
}
