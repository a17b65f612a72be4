//! The input as a stream of [`Line`]s. A row that is written like the last takes the fast path.

use std::collections::VecDeque;

use super::alphabet::BLANK;
use super::fast::Layout;
use super::line::{Kind, Line};
use super::lists::{Lists, Output};
use super::row::Rows;
use super::table::{after_label, is_a_rule};
use crate::gf2::Bits;
use crate::read::flip;
use crate::read::options::{Options, Parsed};
use crate::read::source::{Extent, RawLine, Source};
use crate::read::text::{decode, folded};

/// What the readings can take next.
#[derive(Clone, Copy, Default)]
pub(super) struct Request {
    /// How many rows may come with the next one.
    pub more_rows: usize,
    /// What follows each row's label, once it is settled that rows have them.
    pub labels: Option<&'static str>,
}

impl Request {
    #[inline]
    pub fn up_to(rows: Option<usize>, labels: Option<&'static str>) -> Self {
        /// Enough to make nothing of the work for each batch of rows, and few enough to stay in the cache.
        const ROWS_AT_ONCE: usize = 64;
        Self { more_rows: rows.unwrap_or(usize::MAX).clamp(1, ROWS_AT_ONCE) - 1, labels }
    }
}

/// The whole lines that a row was read from, and the depth of lists before and after them.
#[derive(Default)]
struct Sample {
    text: Vec<u8>,
    lines: usize,
    depth: usize,
}

#[derive(Default)]
pub(super) struct Lines<'a> {
    source: Source<'a>,
    options: Options,
    /// What the last line holds that has not been given out, its number, and its bytes.
    queue: VecDeque<Kind>,
    number: usize,
    bytes: Vec<u8>,
    lists: Lists,
    labels: Option<&'static str>,
    /// The layout of the last row.
    learnt: Option<(Layout, Sample)>,
    /// The row under way.
    sample: Option<Sample>,
    /// What ends each row of the last long line.
    row_end: &'static str,
    previous: Previous,
    has_seen_off: bool,
}

/// The line before, as far as it tells a table's rule from a row of `+` and `-`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Previous {
    #[default]
    Other,
    Row,
    RowWithBars,
    TextWithBars,
}

impl Previous {
    fn of(rows: &Rows) -> Self {
        if rows.style.has_bars && !rows.is_packed() { Self::RowWithBars } else { Self::Row }
    }
}

impl<'a> Lines<'a> {
    pub fn new(source: Source<'a>, options: Options) -> Self {
        Self { source, options, ..Self::default() }
    }

    /// A batch of small boards is mostly regular rows and empty lines, so those skip the queue.
    #[inline(always)]
    pub fn next(&mut self, request: Request) -> Parsed<Option<Line<'_>>> {
        if self.labels != request.labels {
            self.labels = request.labels;
            self.learnt = None;
        }
        let kind = loop {
            if let Some(kind) = self.queue.pop_front() {
                break kind;
            }
            self.bytes.clear();
            self.number = self.source.line + 1;
            if self.lists.due().is_none() && self.source.column == 0 && self.source.take_empty_line()? {
                self.previous = Previous::Other;
                break Kind::Blank;
            } else if let Some(rows) = self.similar_rows(1 + request.more_rows)? {
                self.previous = Previous::of(&rows);
                break Kind::Rows(rows);
            } else if !self.read_line()? {
                return Ok(None);
            }
        };
        Ok(Some(Line { number: self.number, kind, bytes: &self.bytes }))
    }

    #[inline(always)]
    fn similar_rows(&mut self, most: usize) -> Parsed<Option<Rows>> {
        /// Room for a label.
        const SLACK: usize = 64;
        let applies = |(_, sample): &&(Layout, Sample)| {
            self.sample.is_none()
                && (sample.lines == 0) == (self.source.column > 0)
                && Some(sample.depth) == self.lists.depth_between_rows()
        };
        let Some(&(ref layout, Sample { ref text, lines, .. })) = self.learnt.as_ref().filter(applies) else {
            return Ok(None);
        };
        let ending = if lines == 0 { b'\n' } else { text[text.len() - 1] };
        // A flat list is a whole board.
        let is_flat = self.options.size.is_some_and(|size| size.area() == layout.width);
        let most = if is_flat { 1 } else { most };
        let is_by_itself = lines == 1 && !layout.style.is_listed && self.labels.is_none();
        let (mut cells, mut taken) = (Bits::default(), 0);
        while taken < most {
            let wanted = layout.longest + self.labels.map_or(0, |_| SLACK);
            let bytes = self.source.peek_lines(wanted, (ending, lines.max(1)))?;
            let start = self.labels.map_or(Some(0), |separator| after_label(bytes, separator));
            let Some(end) = start.and_then(|start| Some(start + layout.append(&bytes[start..], &mut cells)?))
            else {
                break;
            };
            self.bytes.clear();
            if taken == 0 && is_by_itself {
                self.bytes.extend(bytes[..end].trim_ascii_end());
            }
            // A line feed after a carriage return belongs to it.
            let stray = usize::from(ending == b'\r' && bytes.get(end) == Some(&b'\n'));
            self.source.consume_lines(end + stray, lines);
            taken += 1;
        }
        self.lists.count_rows(taken);
        let first = self.number + lines.saturating_sub(1);
        Ok((taken > 0).then(|| layout.rows(cells, taken, first..=self.source.line.max(first))))
    }

    /// Queues what the next line holds, and says whether there was one.
    fn read_line(&mut self) -> Parsed<bool> {
        let Some(line) = self.next_piece()? else {
            let unclosed =
                |closer| self.source.error(format!("the input ends before the list's closing '{closer}'"));
            return self.lists.due().map(unclosed).map_or(Ok(false), Err);
        };
        let in_list = self.lists.due().is_some();
        let is_piece = line.is_cut || self.source.column > 0;
        if in_list || is_piece || !self.passes_a_rule(&line)? {
            self.parse(&line)?;
        }
        // Rows joined by slashes are a board, however long their line.
        self.queue.extend((is_piece && !line.is_cut && !in_list).then_some(Kind::End));
        Ok(true)
    }

    /// The next line. One that holds a whole large board comes a row at a time, cut where a line could
    /// as well have ended, so that it needs no more memory or time than a row to a line would.
    fn next_piece(&mut self) -> Parsed<Option<Extent>> {
        const LONG_LINE: usize = 1 << 14;
        // By how the line starts. A web link has no rows.
        const ROW_ENDS: [(&str, &str); 6] =
            [("://", "\n"), ("[[", "],"), ("{{", "},"), ("[\"", "\","), ("['", "',"), ("[", ";")];
        let mut most = if self.source.column == 0 { LONG_LINE } else { 256 };
        loop {
            let Some(line) = self.source.line_up_to(most)? else { return Ok(None) };
            if !line.is_cut && self.source.column == 0 {
                return Ok(Some(line));
            }
            let text = self.source.text(&line);
            if self.source.column == 0 {
                let start = decode(&text[..64]);
                let known = ROW_ENDS.into_iter().find(|(opening, _)| start.contains(opening));
                self.row_end = known.map_or("/", |(_, end)| end);
            }
            let mark = self.row_end.as_bytes();
            let find = || text.windows(mark.len()).position(|bytes| bytes == mark);
            match text.contains(&mark[0]).then(find).flatten() {
                Some(place) => return Ok(Some(Extent::piece(place + mark.len()))),
                None if line.is_cut => most *= 4,
                None => return Ok(Some(line)),
            }
        }
    }

    /// A drawn line such as `+---+` is a table's rule only beside a line with bars.
    fn passes_a_rule(&mut self, line: &Extent) -> Parsed<bool> {
        let text = decode(self.source.text(line));
        let text = text.trim();
        let could_be_cells = self.previous == Previous::TextWithBars
            && text.contains('-')
            && text.chars().all(|symbol| "-| ".contains(symbol));
        let is_drawn = is_a_rule(text);
        let is_beyond_doubt =
            || text.contains(['|', '─', '═']) && (!text.is_ascii() || text.trim_matches('|').contains('|'));
        // Lines round every cell set no heading apart.
        let is_frame = text.starts_with(['+', '├']);
        let may_be_top = || {
            self.previous == Previous::Other
                && is_frame
                && self.options.size.is_none_or(|size| size.columns() != text.len())
        };
        let passes = match self.previous {
            _ if !is_drawn => could_be_cells && text.contains('|'),
            Previous::RowWithBars | Previous::TextWithBars => true,
            _ if self.options.on.is_empty() && is_beyond_doubt() => true,
            _ if may_be_top() || !text.is_ascii() => {
                let next = self.source.line_after(line)?;
                next.is_some_and(|next| folded(&decode(self.source.text(&next))).contains('|'))
            }
            _ => false,
        };
        if passes {
            self.source.take_line(line)?;
            self.previous = Previous::RowWithBars;
            self.queue.extend((!is_frame).then_some(Kind::Rule { could_be_cells: !is_drawn }));
        }
        Ok(passes)
    }

    fn parse(&mut self, extent: &Extent) -> Parsed<()> {
        let RawLine { number: line, column, bytes, whole } = self.source.take_line(extent)?;
        let depth = self.lists.depth_between_rows();
        let cells = self.lists.row.width();
        let start = self.labels.and_then(|separator| after_label(bytes, separator)).unwrap_or(0);
        let (text, in_list) = (decode(bytes), self.lists.due().is_some());
        let out = &mut Output { line, column, options: &self.options, queue: &mut self.queue };
        if in_list {
            self.lists.continue_on(&text, out)?;
        } else if let Some(entry) = flip::parse(line, &text) {
            out.queue.push_back(Kind::Game(Box::new(entry?)));
        } else if text.trim_start().starts_with("```") {
            out.queue.push_back(Kind::Blank);
        } else {
            self.lists.start_on(&text, decode(&bytes[..start]).len(), !self.has_seen_off, out);
        }

        let has_bars = || self.options.bars_separate(&text) && text.contains(['|', '│']);
        let (previous, is_by_itself) = match self.queue.back() {
            Some(Kind::Rows(rows)) => (Previous::of(rows), !rows.style.is_listed && start == 0),
            Some(Kind::Text(_)) if has_bars() => (Previous::TextWithBars, true),
            Some(Kind::EmptyFields) if has_bars() => (Previous::TextWithBars, false),
            last => (Previous::Other, matches!(last, Some(Kind::Text(_)))),
        };
        self.previous = previous;
        if is_by_itself && self.queue.len() == 1 && column == 1 && !extent.is_cut {
            self.bytes.extend(bytes);
        }

        // Keep the text of a row that is under way, and learn from it if it ends as deep as it began.
        let fresh = depth.map(|depth| Sample { depth, ..Sample::default() });
        let sample = self.sample.take().or(fresh).filter(|_| self.queue.len() < 2).map(|mut sample| {
            sample.text.extend(&whole[start..]);
            sample.lines += usize::from(!extent.is_cut);
            sample
        });
        match self.queue.back() {
            Some(Kind::Rows(row)) => {
                self.has_seen_off |=
                    row.alphabet.on.is_some() && row.alphabet.off.is_some_and(|off| off != BLANK);
                let sample = sample.filter(|sample| Some(sample.depth) == self.lists.depth_between_rows());
                self.learnt = sample.and_then(|sample| {
                    Some((Layout::learn(str::from_utf8(&sample.text).ok()?, row)?, sample))
                });
            }
            None => self.sample = sample.filter(|_| self.lists.due().is_some()),
            Some(_) => {}
        }
        let is_data = |kind: &Kind| matches!(kind, Kind::Rows(_) | Kind::Game(_));
        if self.lists.row.width() > cells || self.queue.iter().any(is_data) {
            self.source.mark_useful();
        }
        Ok(())
    }
}
