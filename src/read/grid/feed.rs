//! Feeds the input through the stages, and queues the [`Line`]s that come out.

use std::collections::VecDeque;

use super::alphabet::{Alphabet, BLANK};
use super::fast::Layout;
use super::lines::{self, Line, decode};
use super::lists::{Lists, Output};
use super::row::Row;
use super::tokens::Tokens;
use super::{Expected, Options, tables};
use crate::gf2::Bits;
use crate::read::Parsed;
use crate::read::source::{Extent, RawLine, Source};

/// A line that is yet to come.
pub(super) struct Upcoming<'a> {
    /// `None` at the end of the input.
    pub line: Option<&'a Line>,
    pub after_gap: bool,
}

impl Upcoming<'_> {
    pub fn row(&self) -> Option<&Row> {
        if let Some(Line::Row(row)) = self.line { Some(row) } else { None }
    }

    pub fn adjacent_row(&self) -> Option<&Row> {
        self.row().filter(|_| !self.after_gap)
    }
}

/// The whole lines that a row was read from, and the depth of lists before and after them.
#[derive(Default)]
struct Sample {
    text: Vec<u8>,
    lines: usize,
    depth: usize,
}

pub(super) struct Feed<'a> {
    pub source: Source<'a>,
    pub options: Options,
    queue: VecDeque<Line>,
    lists: Lists,
    /// The layout of the last row.
    learnt: Option<(Layout, Sample)>,
    /// The row under way.
    sample: Option<Sample>,
    /// In a table whose rows have labels, what follows each label.
    labels: Option<&'static str>,
    /// What ends each row of the last long line.
    row_end: &'static str,
    after_row: bool,
    after_bars: bool,
    /// Until a symbol for off has been seen.
    blanks_may_be_off: bool,
}

impl<'a> Feed<'a> {
    pub fn new(source: Source<'a>, options: Options) -> Self {
        let (queue, lists, learnt, sample, labels) = Default::default();
        Self {
            source,
            options,
            queue,
            lists,
            learnt,
            sample,
            labels,
            row_end: "",
            after_row: false,
            after_bars: false,
            blanks_may_be_off: true,
        }
    }

    /// A batch of small boards is mostly regular rows and blank lines, so those skip the queue.
    #[inline(always)]
    pub fn next(&mut self) -> Parsed<Option<Line>> {
        if self.queue.is_empty() {
            if self.passes_empty_line()? {
                return Ok(Some(Line::Blank));
            } else if let Some(row) = self.similar_row()? {
                return Ok(Some(Line::Row(row)));
            }
            while self.queue.is_empty() && self.read_line()? {}
        }
        Ok(self.queue.pop_front())
    }

    /// Whether nothing has been read ahead.
    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    pub fn put_back(&mut self, line: Line) {
        self.queue.push_front(line);
    }

    /// The next line that is not a gap, after `skip` others like it.
    pub fn upcoming(&mut self, mut skip: usize) -> Parsed<Upcoming<'_>> {
        let (mut place, mut after_gap) = (0, false);
        loop {
            while place == self.queue.len() && self.read_line()? {}
            match self.queue.get(place) {
                Some(line) if line.is_gap() => after_gap = true,
                Some(_) if skip > 0 => (skip, after_gap) = (skip - 1, false),
                _ => return Ok(Upcoming { line: self.queue.get(place), after_gap }),
            }
            place += 1;
        }
    }

    /// Appends the cells of up to `most` rows that are written like the one just given out, and in this
    /// alphabet. Returns how many there were.
    #[inline(always)]
    pub fn append_similar(&mut self, alphabet: Alphabet, most: usize, cells: &mut Bits) -> Parsed<usize> {
        let is_ready = self.queue.is_empty()
            && self.learnt.as_ref().is_some_and(|(layout, _)| layout.alphabet == alphabet);
        self.fast(if is_ready { most } else { 0 }, |layout, bytes| layout.append(bytes, cells))
    }

    #[inline(always)]
    fn similar_row(&mut self) -> Parsed<Option<Row>> {
        let (line, mut row) =
            (self.source.line + self.learnt.as_ref().map_or(1, |(_, sample)| sample.lines.max(1)), None);
        self.fast(1, |layout, bytes| layout.row(bytes, line, &mut row))?;
        Ok(row)
    }

    /// Offers the next bytes to `take` while it finds a row there, up to `most` times, and counts those.
    #[inline(always)]
    fn fast(&mut self, most: usize, mut take: impl FnMut(&Layout, &[u8]) -> Option<usize>) -> Parsed<usize> {
        /// Room for a label.
        const SLACK: usize = 64;
        let applies = |(_, sample): &&(Layout, Sample)| {
            let is_piece = sample.lines == 0;
            self.sample.is_none()
                && is_piece == (self.source.column > 0)
                && Some(sample.depth) == self.lists.depth_between_rows()
        };
        let Some(&(ref layout, Sample { ref text, lines, .. })) = self.learnt.as_ref().filter(applies) else {
            return Ok(0);
        };
        let (ending, mut taken) = (if lines == 0 { b'\n' } else { text[text.len() - 1] }, 0);
        while taken < most {
            let bytes = self
                .source
                .peek_lines(layout.longest + self.labels.map_or(0, |_| SLACK), (ending, lines.max(1)))?;
            let start = self.labels.map_or(Some(0), |separator| tables::after_label(bytes, separator));
            let Some(end) = start.and_then(|start| Some(start + take(layout, &bytes[start..])?)) else {
                break;
            };
            // A line feed after a carriage return belongs to it.
            let stray = usize::from(ending == b'\r' && bytes.get(end) == Some(&b'\n'));
            self.source.consume_lines(end + stray, lines);
            taken += 1;
        }
        self.lists.count_rows(taken);
        self.after_row |= taken > 0;
        Ok(taken)
    }

    #[inline(always)]
    fn passes_empty_line(&mut self) -> Parsed<bool> {
        if self.lists.due().is_some() || self.source.column > 0 || !self.source.take_empty_line()? {
            return Ok(false);
        }
        self.after_gap();
        Ok(true)
    }

    /// Queues what the next line holds, and says whether there was one.
    fn read_line(&mut self) -> Parsed<bool> {
        if self.passes_empty_line()? {
            // A look ahead may pass any number of these.
            self.queue.extend((!self.queue.back().is_some_and(Line::is_gap)).then_some(Line::Blank));
            return Ok(true);
        } else if let Some(row) = self.similar_row()? {
            self.queue.push_back(Line::Row(row));
            return Ok(true);
        }
        let Some(line) = self.next_piece()? else {
            let unclosed =
                |closer| self.source.error(1, format!("the input ends before the list's closing '{closer}'"));
            return self.lists.due().map(unclosed).map_or(Ok(false), Err);
        };
        let (in_list, is_piece) = (self.lists.due().is_some(), line.is_cut || self.source.column > 0);
        if in_list || is_piece || line.end > tables::LONGEST_LINE || !self.passes_table_line(&line)? {
            self.read_slowly(&line)?;
        }
        // Rows joined by slashes are a board, however long their line.
        self.queue.extend((is_piece && !line.is_cut && !in_list).then_some(Line::End));
        Ok(true)
    }

    /// The next line. One that holds a whole large board comes a row at a time, cut where a line could
    /// as well have ended, so that it needs no more memory or time than a row to a line would.
    #[inline]
    fn next_piece(&mut self) -> Parsed<Option<Extent>> {
        const LONG_LINE: usize = 1 << 14;
        // By how the line starts. A web link has no rows.
        const ROW_ENDS: [(&str, &str); 7] =
            [("://", "\n"), ("[[", "],"), ("{{", "},"), ("[\"", "\","), ("['", "',"), ("[", ";"), ("", "/")];
        let mut most = if self.source.column == 0 { LONG_LINE } else { 256 };
        loop {
            let Some(line) = self.source.line_up_to(most)? else { return Ok(None) };
            if !line.is_cut && self.source.column == 0 {
                return Ok(Some(line));
            }
            let text = self.source.text(&line);
            if self.source.column == 0 {
                let start = decode(&text[..64]);
                self.row_end = ROW_ENDS
                    .into_iter()
                    .find(|(opening, _)| start.contains(opening))
                    .map_or("/", |(_, end)| end);
            }
            let mark = self.row_end.as_bytes();
            match text
                .contains(&mark[0])
                .then(|| text.windows(mark.len()).position(|bytes| bytes == mark))
                .flatten()
            {
                Some(place) => return Ok(Some(Extent::piece(place + mark.len()))),
                None if line.is_cut => most *= 4,
                None => return Ok(Some(line)),
            }
        }
    }

    #[inline]
    fn after_gap(&mut self) {
        self.after_row = false;
        if self.labels.is_some() && self.options.expected == Expected::Batch {
            (self.labels, self.learnt) = (None, None);
        }
    }

    /// Notes a table that starts here, and passes the next line if it is only a table's names or rule.
    fn passes_table_line(&mut self, line: &Extent) -> Parsed<bool> {
        let text = decode(self.source.text(line));
        let (looks_like_rule, barred) =
            (tables::looks_like_rule(&text), self.options.bars_separate(&text) && tables::has_bars(&text));
        // A rule belongs to a line with bars: the one before, or for a frame's top, the one after.
        let may_be_top = !self.after_row
            && text.trim().starts_with(['+', '|', '┌', '╒', '╭'])
            && self.options.size.is_none_or(|size| size.columns() != text.trim().len());
        let mut passes = looks_like_rule && self.after_bars;
        if looks_like_rule && !passes && may_be_top {
            // Between bars it could be a row, unless the rows are spaced out and it is not.
            let (has_corners, is_spaced) = (!text.trim().starts_with('|'), text.trim().contains(' '));
            passes = self.source.line_after(line)?.is_some_and(|next| {
                let next = decode(self.source.text(&next));
                tables::has_bars(&next) && (has_corners || !is_spaced && next.trim().starts_with("| "))
            });
        }
        self.after_bars = barred && !looks_like_rule || passes;
        if !passes
            && let Some(table) = tables::starts_here(
                &mut self.source,
                line,
                &self.options,
                self.after_row || self.labels.is_some(),
            )?
        {
            self.queue.push_back(Line::Table { line: self.source.line + 1, doubtful: table.doubtful });
            (self.labels, self.learnt, passes) = (table.labels, None, table.headed);
        }
        if passes {
            self.source.take_line(line)?;
        }
        Ok(passes)
    }

    fn read_slowly(&mut self, extent: &Extent) -> Parsed<()> {
        let RawLine { number: line, column, bytes, whole } = self.source.take_line(extent)?;
        let (queued, depth, cells) =
            (self.queue.len(), self.lists.depth_between_rows(), self.lists.row.width());
        let out = &mut Output { line, options: &self.options, queue: &mut self.queue };
        let label = self.labels.map(|separator| tables::after_label(bytes, separator));
        let start = label.flatten().unwrap_or(0);
        if self.lists.due().is_some() {
            self.lists.read_line(Tokens::new(&decode(bytes), false).at(column), out)?;
        } else {
            lines::classify(bytes, start, column, self.blanks_may_be_off, &mut self.lists, out)?;
        }

        // Keep the text of a row that is under way, and learn from it if it ends as deep as it began.
        let added = self.queue.len() - queued;
        let mut sample = self
            .sample
            .take()
            .or(depth.map(|depth| Sample { depth, ..Sample::default() }))
            .filter(|_| added < 2);
        if let Some(sample) = &mut sample {
            sample.text.extend(&whole[start..]);
            sample.lines += usize::from(!extent.is_cut);
        }
        match self.queue.back().filter(|_| added > 0) {
            Some(Line::Row(_)) if label == Some(None) => {
                return Err(self.source.error(1, "this row has no label, unlike the rest of its table"));
            }
            Some(Line::Row(row)) => {
                self.blanks_may_be_off &=
                    row.alphabet.on.is_none() || row.alphabet.off.is_none_or(|off| off == BLANK);
                let sample = sample.filter(|sample| Some(sample.depth) == self.lists.depth_between_rows());
                self.learnt = sample.and_then(|sample| {
                    Some((Layout::learn(str::from_utf8(&sample.text).ok()?, row)?, sample))
                });
            }
            None => self.sample = sample.filter(|_| self.lists.due().is_some()),
            Some(Line::Blank) => self.after_gap(),
            Some(_) => {}
        }
        self.after_row = matches!(self.queue.back(), Some(Line::Row(_)));
        let is_data = |line: &Line| matches!(line, Line::Row(_) | Line::GameId { .. });
        if self.lists.row.width() > cells || self.queue.range(queued..).any(is_data) {
            self.source.mark_useful();
        }
        Ok(())
    }
}
