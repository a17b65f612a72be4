//! The lines above a board, or below the last. They are only kept at first, and judged beside the first row.

use std::collections::BTreeSet;

use super::alphabet::{Alphabet, HOLE};
use super::line::{Fit, Kind, Line};
use super::number::Number;
use super::row::Rows;
use super::table::Table;
use super::title::{Beside, has_a_word, is_comment, symbols};
use super::tokens::Place;
use crate::error::{Cause, ParseError, Remedy};
use crate::limits;
use crate::puzzle::Size;
use crate::read::options::{Options, Parsed};

/// A title, an underline, a heading, a closing mark, or a row that has gone wrong.
#[derive(Clone)]
pub(super) struct Note {
    pub line: usize,
    pub text: String,
    /// Why it is not a row. If it is one, another reading has taken it so.
    pub error: Option<ParseError>,
}

impl Note {
    pub fn new(line: &Line, error: Option<ParseError>) -> Self {
        Self { line: line.number, text: line.text().into(), error }
    }

    pub fn is_a_row(&self) -> bool {
        self.error.is_none()
    }

    /// How a judge's input ends: `end`, `0` or `0 0`.
    pub fn is_a_closing_mark(&self) -> bool {
        let words = self.text.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match words.collect::<Vec<_>>()[..] {
            ["0"] | ["0", "0"] => true,
            [word] => ["end", "eof"].iter().any(|mark| mark.eq_ignore_ascii_case(word)),
            _ => false,
        }
    }

    /// Whether it is another title with a new number. `Case 100` could hold a row, but not after `Case 99`.
    pub fn is_renumbered(&self, title: &str) -> bool {
        let is_wording = |symbol: &char| !symbol.is_ascii_digit();
        has_a_word(title) && self.text.chars().filter(is_wording).eq(title.chars().filter(is_wording))
    }

    /// If this is one symbol drawn out directly under a title: the symbol, and whether it is as long.
    fn underlining(&self, title: &Self) -> Option<(char, bool)> {
        let symbol =
            symbols(&self.text).next().filter(|&symbol| symbol.is_ascii_punctuation() && symbol != '?')?;
        let fits = self.text.trim().chars().count() == title.text.trim().chars().count();
        // Only dashes are common enough to be suspected at any length. A lone # goes on with a comment.
        let is_usual =
            fits || "-=".contains(symbol) || self.text.trim() == "#" && title.text.starts_with("# ");
        let is_drawn = self.text.trim().chars().all(|other| other == symbol || other == ' ');
        let is_under_a_title = title.line + 1 == self.line && (!title.is_a_row() || symbol == '#');
        (is_under_a_title && is_drawn && symbol != HOLE && (is_usual || self.error.is_some()))
            .then_some((symbol, fits))
    }
}

#[derive(Clone, Default)]
pub(super) struct Above {
    pub notes: Vec<Note>,
    pub header: Option<Number>,
    /// Why that is not a row.
    pub header_as_row: Option<ParseError>,
    /// The line of a table's rule under the last note, and whether it could be cells.
    rule: Option<(usize, bool)>,
    /// An empty row of a spreadsheet.
    pub empty_fields: Option<Place>,
}

impl Above {
    pub fn add(&mut self, note: Note) -> Parsed<()> {
        if self.notes.len() == limits::TITLE_LINES {
            let limit = format!("over the limit of {} lines of title or comment", limits::TITLE_LINES);
            // They may as well be a board in another alphabet.
            let cause = self.likeliest_row().filter(|_| !is_comment(&note.text));
            let error = match cause {
                Some(row) => ParseError::new(row.line(), row.column(), limit).edit(row.message()),
                None => ParseError::new(note.line, 1, limit),
            };
            return Err(error.due_to(Cause::OverLimit));
        }
        self.notes.push(note);
        self.rule = None;
        Ok(())
    }

    #[inline]
    pub fn pass_gap(&mut self, line: &Line) {
        match line.kind {
            Kind::Rule { could_be_cells } => {
                self.rule = Some((line.number, could_be_cells));
                self.empty_fields = None;
            }
            Kind::EmptyFields => _ = self.empty_fields.get_or_insert(Place { line: line.number, column: 1 }),
            _ => {}
        }
    }

    /// The last note with a word, or else the last.
    #[inline]
    pub fn title(&self) -> Option<String> {
        self.notes.iter().max_by_key(|note| has_a_word(&note.text)).map(|note| note.text.clone())
    }

    /// The table that a line starts, under the last note as its heading.
    #[inline]
    pub fn table_for(&self, line: &Line, options: &Options) -> Option<Table> {
        let heading =
            self.notes.last().filter(|note| self.header.is_none_or(|header| header.line < note.line));
        let heading = heading.filter(|_| !line.bytes.is_empty())?;
        Table::headed(heading.line, &heading.text, &line.text(), self.rule.is_some(), options)
    }

    /// In a batch of a stated size, only a likely underline is worth the wait for one more row.
    pub fn may_end_with_underline(&self, row: &Note, options: &Options) -> bool {
        let would_wait = |size: Size| options.is_batch() && size.columns() == symbols(&row.text).count();
        let underlining = self.notes.last().and_then(|title| row.underlining(title));
        underlining.is_some_and(|(_, fits)| fits || !options.size.is_some_and(would_wait))
    }

    /// Checks that each note is a title or an underline, and says whether an underline could as well be a row,
    /// with nothing yet to speak for it. `earlier` is the last board's title, and `is_held` says that the notes
    /// began in the midst of rows.
    #[inline]
    pub fn judge(&self, first: &Rows, earlier: Option<&str>, is_held: bool, options: &Options) -> Fit<bool> {
        if let Some((line, true)) = self.rule
            && options.size.is_none()
            && first.alphabet.knows('-', options)
        {
            let doubt = ParseError::doubt(line, "this line may be a row or the underline of the heading");
            Err(doubt.edit("draw a rule with three dashes to a column"))?;
        }
        // A title splits rows only after a board that has one too. Otherwise it is a row gone wrong.
        let may_split = !is_held || earlier.is_some() || self.header.is_some();
        let beside = Beside { alphabet: first.alphabet, width: first.width, options };
        let mut is_unsupported = false;
        for (index, note) in self.notes.iter().enumerate() {
            let is_title =
                || earlier.is_some_and(|last| note.is_renumbered(last)) || beside.is_title(&note.text);
            match self.notes[..index].last().and_then(|title| note.underlining(title)) {
                None if note.is_a_row() || !may_split || !is_title() => {
                    return Err(self.blame(index, first.alphabet));
                }
                Some((symbol, fits)) if first.alphabet.could_admit(symbol, options) => {
                    let is_likely = fits && "-=".contains(symbol);
                    // Between `Case 1` and `Case 2` it is a board.
                    let (title, next) = (&self.notes[index - 1].text, self.notes.get(index + 1));
                    let is_a_board = next.is_some_and(|next| next.is_renumbered(title));
                    if is_a_board
                        || !is_likely && (!note.is_a_row() || symbols(&note.text).count() != first.width)
                    {
                        return Err(note.error.clone());
                    }
                    is_unsupported |= !is_likely && note.line + 1 == *first.lines.start();
                }
                _ => {}
            }
        }
        Ok(is_unsupported)
    }

    /// Above a Flip game ID, any line is a title unless it could be a row or another ID.
    pub fn judge_for_a_game(&self) -> Parsed<()> {
        let is_damaged =
            |note: &&Note| note.is_a_row() || note.text.contains(',') && !note.text.trim().contains(' ');
        let problem = "this looks like a damaged Flip game ID, which is WxH:MATRIX,GRID";
        self.notes.iter().find(is_damaged).map_or(Ok(()), |note| Err(ParseError::new(note.line, 1, problem)))
    }

    /// The error for a board that starts here, or on this line, where only one is wanted.
    pub fn second_grid(&self, line: usize) -> ParseError {
        let starts = self.notes.iter().map(|note| note.line).chain(self.header.map(|header| header.line));
        let error = ParseError::new(starts.fold(line, usize::min), 1, "a second grid starts here");
        error.edit("remove it").or(Remedy::Batch, "")
    }

    /// Checks that nothing is left at the end of the input but a closing mark and comments.
    pub fn close(&self, has_boards: bool, is_held: bool) -> Fit {
        let comments = &self.notes[usize::from(self.notes.first().is_some_and(Note::is_a_closing_mark))..];
        if self.header.is_some() && self.header_as_row.is_none() {
            return Err(None);
        } else if !(self.notes.is_empty() || has_boards && comments.iter().all(|note| is_comment(&note.text)))
        {
            return Err(self.likeliest_row());
        }
        let lone = |header: Number| header.error("this line reads as a size header, but no board follows");
        let damaged_row = self.header_as_row.clone().filter(|_| is_held);
        self.header.map_or(Ok(()), |header| Err(damaged_row.or(Some(lone(header)))))
    }

    /// With no rows to judge by, the note to blame is the one in the fewest symbols.
    fn likeliest_row(&self) -> Option<ParseError> {
        let variety = |note: &Note| symbols(&note.text).collect::<BTreeSet<_>>().len().max(2);
        let faulty = self.notes.iter().enumerate().filter(|(_, note)| note.error.is_some());
        self.blame(faulty.min_by_key(|(_, note)| variety(note))?.0, Alphabet::default())
    }

    /// Why a note is not a row. Those after it that are as long are taken for more rows.
    fn blame(&self, index: usize, alphabet: Alphabet) -> Option<ParseError> {
        let Note { text, error, .. } = &self.notes[index];
        let rows = self.notes[index..].iter().filter(|other| other.text.len() == text.len());
        let error =
            with_states(error.clone()?, rows.flat_map(|row| symbols(&row.text)).chain(alphabet.symbols()));
        let may_be_title =
            has_a_word(text) && alphabet != Alphabet::default() && error.cause() == Cause::Malformed;
        Some(if may_be_title { error.edit("if this line is a title, start it with '# '") } else { error })
    }
}

/// With more than two states, naming one of them as on would solve another puzzle.
pub(super) fn with_states(error: ParseError, symbols: impl Iterator<Item = char>) -> ParseError {
    let states: BTreeSet<char> = symbols.filter(|&symbol| symbol != HOLE).collect();
    if states.len() > 2 && error.cause() == Cause::Malformed { error.without_remedies() } else { error }
}
