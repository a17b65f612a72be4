//! The Matrix Market exchange format. A matrix takes every entry mod 2.
//!
//! An array lists entries down each column; a symmetric one only from the diagonal down, and a
//! skew-symmetric one from below it. Repeated coordinates add up, as they do in SciPy.

use smallvec::SmallVec;

use super::options::Parsed;
use super::source::Source;
use super::text::{decode, folded};
use crate::error::Cause;
use crate::gf2::Matrix;
use crate::limits;
use crate::text::words::{counted, quoted};

const BANNER: &str = "%%MatrixMarket";
/// Entries held back before the matrix is allocated, so that a short or malformed file costs little.
const HELD_BACK: usize = 1 << 22;

/// Whether there is a banner, even a damaged or misplaced one. A single `%` may only start a title.
pub(super) fn comes_next(source: &mut Source) -> Parsed<bool> {
    let buffered = source.peek(256)?;
    let start = decode(buffered[..buffered.len().min(256)].trim_ascii_start()).to_lowercase();
    Ok(start.starts_with("%%") || start.contains("%matrixmarket"))
}

/// A line's first words, each with the bytes before it.
type Words<'t> = SmallVec<[(usize, &'t str); 6]>;

/// Those of the next line that has any, which is kept in `text`. There are none at the end.
fn next_words<'t>(source: &mut Source, text: &'t mut String, skips_comments: bool) -> Parsed<Words<'t>> {
    while let Some(line) = source.next_line()? {
        (*folded(&decode(line.bytes))).clone_into(text);
        if text.trim_ascii_start().starts_with(|symbol| !(skips_comments && symbol == '%')) {
            source.mark_useful();
            let placed = |word: &'t str| (word.as_ptr().addr() - text.as_ptr().addr(), word);
            return Ok(text.split_ascii_whitespace().take(6).map(placed).collect());
        }
    }
    Ok(Words::new())
}

pub(super) struct Header {
    pub rows: usize,
    pub columns: usize,
    /// If each entry stands for its mirror image too, how far below the diagonal an array's columns start.
    pub mirror: Option<usize>,
    /// The count of entries that a file of coordinates gives.
    listed: Option<u64>,
    is_pattern: bool,
}

impl Header {
    pub fn read(source: &mut Source) -> Parsed<Self> {
        let text = &mut String::new();
        let banner = next_words(source, text, false)?;
        let choice = |place: usize, allowed: &[&str]| {
            let (offset, word) = banner.get(place).copied().unwrap_or_default();
            let (found, wanted) = (quoted(word), allowed.join(" or "));
            let problem = format!("the Matrix Market banner has {found} where it needs {wanted}");
            let index = allowed.iter().position(|allowed| allowed.eq_ignore_ascii_case(word));
            index.ok_or_else(|| source.error(problem).shifted(offset))
        };
        choice(0, &[BANNER])?;
        choice(1, &["matrix"])?;
        let has_coordinates = choice(2, &["array", "coordinate"])? == 1;
        let fields = ["integer", "unsigned-integer", "real", "double", "pattern"];
        let is_pattern = choice(3, &fields[..4 + usize::from(has_coordinates)])? == 4;
        let symmetry = choice(4, &["general", "symmetric", "skew-symmetric", "hermitian"])?;
        // A hermitian matrix with no imaginary parts is symmetric.
        let mirror = [None, Some(0), Some(1), Some(0)][symmetry];

        let numbers: Option<Vec<usize>> =
            next_words(source, &mut String::new(), true)?.iter().map(|(_, word)| word.parse().ok()).collect();
        let (rows, columns, listed) = match (numbers.as_deref(), has_coordinates) {
            (Some(&[rows, columns, entries]), true) => (rows, columns, Some(entries as u64)),
            (Some(&[rows, columns]), false) => (rows, columns, None),
            (_, true) => return Err(source.error("expected the numbers of rows, columns and entries")),
            (_, false) => return Err(source.error("expected the numbers of rows and columns")),
        };
        if mirror.is_some() && rows != columns {
            return Err(
                source.error(format!("a symmetric matrix is square, but this one is {rows}x{columns}"))
            );
        }
        Ok(Self { rows, columns, mirror, listed, is_pattern })
    }

    /// The number of entries, once the size is known to be within a limit.
    fn count(&self, source: &Source) -> Parsed<u64> {
        let Self { rows, columns, .. } = *self;
        let in_array = || (0..columns).map(|column| (rows - self.first_row(column)) as u64).sum();
        let entries = self.listed.unwrap_or_else(in_array);
        let most = rows as u64 * columns as u64 + limits::REPEATED_ENTRIES;
        if entries > most {
            let problem =
                format!("{entries} entries are over the limit of {most} for a {rows}x{columns} matrix");
            return Err(source.error(problem).due_to(Cause::OverLimit));
        }
        Ok(entries)
    }

    /// Where an array's column starts.
    fn first_row(&self, column: usize) -> usize {
        self.mirror.map_or(0, |below| column + below)
    }

    /// Reads the rest of the file, and gives `set` the row and column of each entry whose value `is_set`.
    pub fn read_entries(
        &self,
        source: &mut Source,
        is_set: impl Fn(&str) -> Result<bool, String>,
        mut set: impl FnMut(u32, u32) -> Parsed<()>,
    ) -> Parsed<()> {
        let Self { rows, columns, .. } = *self;
        let entries = self.count(source)?;
        let mut array_places =
            (0..columns).flat_map(|column| (self.first_row(column)..rows).map(move |row| (row, column)));
        let fields = 2 * usize::from(self.listed.is_some()) + usize::from(!self.is_pattern);
        let text = &mut String::new();
        for done in 0..entries {
            let words = next_words(source, text, true)?;
            let short = || source.error(format!("the file ends after {done} of its {entries} entries"));
            if words.is_empty() {
                return Err(short());
            } else if words.len() != fields {
                let numbers = counted(fields, "number");
                return Err(source.error(format!("each entry of this file is {numbers} on a line")));
            }
            let index = |(offset, word): (usize, &str), side: usize| match word.parse::<usize>() {
                Ok(index) if (1..=side).contains(&index) => Ok(index - 1),
                _ => Err(source
                    .error(format!("{} is not an index from 1 to {side}", quoted(word)))
                    .shifted(offset)),
            };
            let (row, column) = match self.listed {
                Some(_) => (index(words[0], rows)?, index(words[1], columns)?),
                None => array_places.next().ok_or_else(short)?,
            };
            let (offset, value) = words[fields - 1];
            if self.is_pattern || is_set(value).map_err(|problem| source.error(problem).shifted(offset))? {
                set(row as u32, column as u32)?;
            }
        }
        if !next_words(source, text, true)?.is_empty() {
            return Err(
                source.error(format!("there are more entries than the {entries} that the header promises"))
            );
        }
        Ok(())
    }
}

pub(super) fn read(source: &mut Source) -> Parsed<Matrix> {
    let header = Header::read(source)?;
    Matrix::check_size(header.rows, header.columns).map_err(|problem| source.refused(problem))?;
    let (mut matrix, mut ones) = (None, Vec::new());
    let is_one = |value: &str| {
        is_odd(value)
            .ok_or_else(|| format!("{} is not an exact integer, so it has no value mod 2", quoted(value)))
    };
    header.read_entries(source, is_one, |row, column| {
        ones.push((row, column));
        ones.extend((header.mirror.is_some() && row != column).then_some((column, row)));
        if ones.len() >= HELD_BACK {
            matrix = Some(with_ones(matrix.take(), &header, &mut ones));
        }
        Ok(())
    })?;
    Ok(with_ones(matrix, &header, &mut ones))
}

fn with_ones(matrix: Option<Matrix>, header: &Header, ones: &mut Vec<(u32, u32)>) -> Matrix {
    let mut matrix = matrix.unwrap_or_else(|| Matrix::blank(header.rows, header.columns));
    ones.drain(..).for_each(|(row, column)| matrix.flip(row as usize, column as usize));
    matrix
}

/// The parity of an integer of any length, or of a float small enough to have kept its last digit.
fn is_odd(number: &str) -> Option<bool> {
    let digits = number.strip_prefix(['-', '+']).unwrap_or(number);
    if digits.bytes().all(|digit| digit.is_ascii_digit()) {
        return digits.bytes().last().map(|digit| digit % 2 == 1);
    }
    let value: f64 = number.parse().ok()?;
    (value.fract() == 0.0 && value.abs() < f64::from(f64::MANTISSA_DIGITS).exp2())
        .then_some(value % 2.0 != 0.0)
}
