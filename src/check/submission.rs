//! Answers in the judge's format, from an untrusted program.
//!
//! Words and the whole input are read only up to a length that no right answer needs, so any input
//! gets a result in bounded time and memory.

use std::io::{Cursor, Read};

use super::Verdict;
use crate::error::{Cause, Diagnostic, ParseError};
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Cell, Puzzle};
use crate::read::source::Source;
use crate::text::words::{counted, quoted};

const NUMBER_BYTES: usize = 64;

pub(super) enum Submission {
    /// `-1`.
    Unsolvable,
    /// A positive count, from a jury that gives nothing else.
    CountOnly(usize),
    /// As many presses as were listed, and those that were listed an odd number of times.
    Presses { count: usize, net: Bits },
}

/// One that is malformed, impossible or unreadable has its verdict already.
pub(super) type Answer = Result<Submission, Verdict>;

/// The answers to some cases, one after another.
pub(super) struct Answers<'a> {
    words: Scanner<'a>,
    cases: usize,
    /// The cases whose answers have been read.
    done: usize,
    counts_only: bool,
}

impl<'a> Answers<'a> {
    pub fn new(input: impl Read + 'a, cases: usize) -> Self {
        Self { words: Scanner::new(input), cases, done: 0, counts_only: false }
    }

    /// A jury may give nothing, or only the counts. One word a case can be nothing else.
    pub fn of_jury(mut input: impl Read + 'a, cases: usize) -> std::io::Result<Option<Self>> {
        let mut head = Vec::new();
        let most = limits::SPARE_OUTPUT_BYTES + cases as u64 * NUMBER_BYTES as u64;
        input.by_ref().take(most).read_to_end(&mut head)?;
        let mut words = Scanner { budget: most, ..Scanner::new(&head[..]) };
        let ending = (0..=cases).map(|_| words.next(false)).position(|word| matches!(word, Ok(None)));
        drop(words);
        let answers = Self::new(Cursor::new(head).chain(input), cases);
        Ok((ending != Some(0)).then_some(Self { counts_only: ending == Some(cases), ..answers }))
    }

    /// The answer to the next case. Nothing may follow that of the last.
    pub fn next(&mut self, puzzle: &Puzzle) -> Answer {
        let submission = self.read(puzzle);
        self.done += 1;
        if self.done == self.cases
            && matches!(submission, Ok(_) | Err(Verdict::Wrong(_)))
            && let Some(extra) = self.words.next(false)?
        {
            return Err(malformed(format!("{} follows the answer", quoted(&extra))));
        }
        submission
    }

    fn read(&mut self, puzzle: &Puzzle) -> Answer {
        let (wiring, words) = (puzzle.rule().separate_buttons(), &mut self.words);
        let names = || wiring.iter().flat_map(|wiring| (0..wiring.len()).map(|button| wiring.name(button)));
        let mut net = Bits::zeros(puzzle.rule().press_slots(puzzle.shape()));
        words.longest_word = names().map(|name| name.len()).fold(NUMBER_BYTES, usize::max);
        words.budget += net.len() as u64 * words.longest_word as u64;

        let state = if self.done == 0 { "is empty" } else { "has ended" };
        let missing = || malformed(format!("the output {state}; expected the number of presses"));
        let first = words.next(false)?.ok_or_else(missing)?;
        let count = match integer(&first, "the number of presses")? {
            -1 => return Ok(Submission::Unsolvable),
            ..-1 => return Err(malformed(format!("{} is not a number of presses", quoted(&first)))),
            count => usize::try_from(count).unwrap_or(usize::MAX),
        };
        if self.counts_only && count > 0 {
            return Ok(Submission::CountOnly(count));
        }
        // A name with a space in it can only be told from two names by its line.
        let by_line = names().any(|name| name.trim().contains(' '));
        let mut first_wrong = None;
        for done in 0..count {
            let short = || malformed(format!("the output ends after {done} of {}", counted(count, "press")));
            let word = words.next(by_line)?.ok_or_else(short)?;
            let press = match wiring {
                Some(wiring) => {
                    wiring.find(&word).ok_or_else(|| format!("{}, is not a button", quoted(&word)))
                }
                None => {
                    let row = integer(&word, "a row")?;
                    cell(puzzle, row, integer(&words.next(false)?.ok_or_else(short)?, "a column")?)
                }
            };
            match press {
                Ok(press) => net.flip(press),
                Err(problem) => _ = first_wrong.get_or_insert((done + 1, problem)),
            }
        }
        let Some((press, problem)) = first_wrong else { return Ok(Submission::Presses { count, net }) };
        Err(Verdict::wrong(Cause::Invalid, format!("press {press}, {problem}")))
    }
}

fn malformed(problem: String) -> Verdict {
    Verdict::Malformed(Diagnostic::new(Cause::Malformed, problem))
}

fn cell(puzzle: &Puzzle, row: i64, column: i64) -> Result<usize, String> {
    let size = puzzle.board().size();
    let from_zero = |place: i64| usize::try_from(place).ok()?.checked_sub(1);
    match from_zero(row).zip(from_zero(column)).and_then(|(row, column)| size.index(Cell { row, column })) {
        None => Err(format!("({row}, {column}), is off the {size} board")),
        Some(index) if puzzle.shape().is_hole(index) => Err(format!("({row}, {column}), is a hole")),
        Some(index) => Ok(index),
    }
}

/// As in testlib, an integer has one spelling: no plus sign and no leading zeros.
fn integer(word: &str, role: &str) -> Result<i64, Verdict> {
    let value = word.parse::<i64>().ok().filter(|value| itoa::Buffer::new().format(*value) == word);
    value.ok_or_else(|| malformed(format!("expected {role}, but found {}", quoted(word))))
}

struct Scanner<'a> {
    source: Source<'a>,
    longest_word: usize,
    budget: u64,
}

impl<'a> Scanner<'a> {
    fn new(input: impl Read + 'a) -> Self {
        Self { source: Source::new(input), longest_word: NUMBER_BYTES, budget: limits::SPARE_OUTPUT_BYTES }
    }

    /// The next word, or the rest of the next line that has one.
    fn next(&mut self, whole_line: bool) -> Result<Option<String>, Verdict> {
        let mut word = Vec::new();
        let unreadable = |error: ParseError| Verdict::failed(error.cause(), error.message());
        while let Some(byte) = self.source.next_byte().map_err(unreadable)? {
            let too_long = || malformed("the output is far longer than any shortest answer".into());
            self.budget = self.budget.checked_sub(1).ok_or_else(too_long)?;
            if !byte.is_ascii_whitespace() || whole_line && byte == b' ' && !word.is_empty() {
                word.push(byte);
            } else if !word.is_empty() {
                break;
            }
            if word.len() > self.longest_word + NUMBER_BYTES {
                let word = quoted(&String::from_utf8_lossy(&word));
                return Err(malformed(format!("{word} is too long to be a number or a name")));
            }
        }
        Ok((!word.is_empty()).then(|| String::from_utf8_lossy(word.trim_ascii_end()).into_owned()))
    }
}
