//! The Matrix Market exchange format, with every entry taken mod 2.
//!
//! An array lists entries down each column; a symmetric one only from the diagonal down, and a
//! skew-symmetric one from below it. Repeated coordinates add up, as they do in SciPy.

use super::Parsed;
use super::source::Source;
use super::text::{decode, folded};
use crate::error::Cause;
use crate::gf2::Matrix;
use crate::limits;
use crate::words::{counted, quoted};

const BANNER: &str = "%%MatrixMarket";
/// Entries held back before the matrix is allocated, so that a short or malformed file costs little.
const HELD_BACK: usize = 1 << 22;

/// Whether there is a banner, even a damaged or misplaced one. A single `%` may only start a title.
pub(super) fn comes_next(source: &mut Source) -> Parsed<bool> {
    let buffered = source.peek(256)?;
    let start =
        String::from_utf8_lossy(buffered[..buffered.len().min(256)].trim_ascii_start()).to_lowercase();
    Ok(start.starts_with("%%") || start.contains("%matrixmarket"))
}

#[derive(Clone, Copy, PartialEq)]
enum Storage {
    General,
    Symmetric,
    Skew,
}

/// Up to six words of a line, each with its column.
#[derive(Default)]
struct Words(Vec<(usize, String)>);

impl Words {
    /// Reads the next line that has any, into the strings of the last. There are none at the end.
    fn read(&mut self, source: &mut Source, skip_comments: bool) -> Parsed<&[(usize, String)]> {
        while let Some(line) = source.next_line()? {
            let (text, mut column, mut count) = (decode(line.bytes), 1, 0);
            for word in folded(&text).split([' ', '\t']) {
                if !word.is_empty() && count < 6 {
                    self.0.resize(self.0.len().max(count + 1), Default::default());
                    self.0[count].0 = column;
                    word.clone_into(&mut self.0[count].1);
                    count += 1;
                }
                column += word.len() + 1;
            }
            if count > 0 && !(skip_comments && self.0[0].1.starts_with('%')) {
                source.mark_useful();
                return Ok(&self.0[..count]);
            }
        }
        Ok(&[])
    }
}

struct Header {
    coordinates: bool,
    pattern: bool,
    symmetry: Storage,
    rows: usize,
    columns: usize,
    entries: u64,
}

impl Header {
    fn read(source: &mut Source, words: &mut Words) -> Parsed<Self> {
        let banner = words.read(source, false)?;
        let choice = |place: usize, allowed: &[&str]| {
            let (column, word) = banner.get(place).map_or((1, ""), |(column, word)| (*column, word));
            allowed.iter().position(|allowed| allowed.eq_ignore_ascii_case(word)).ok_or_else(|| {
                source.error(
                    column,
                    format!(
                        "the Matrix Market banner has {} where it needs {}",
                        quoted(word),
                        allowed.join(" or ")
                    ),
                )
            })
        };
        choice(0, &[BANNER])?;
        choice(1, &["matrix"])?;
        let coordinates = choice(2, &["array", "coordinate"])? == 1;
        let pattern = choice(
            3,
            &["integer", "unsigned-integer", "real", "double", "pattern"][..4 + usize::from(coordinates)],
        )? == 4;
        // A hermitian matrix with no imaginary parts is symmetric.
        let symmetry = [Storage::General, Storage::Symmetric, Storage::Skew, Storage::Symmetric]
            [choice(4, &["general", "symmetric", "skew-symmetric", "hermitian"])?];

        let numbers: Option<Vec<usize>> =
            words.read(source, true)?.iter().map(|(_, word)| word.parse().ok()).collect();
        let (rows, columns, listed) = match numbers.as_deref() {
            Some(&[rows, columns, entries]) if coordinates => (rows, columns, Some(entries as u64)),
            Some(&[rows, columns]) if !coordinates => (rows, columns, None),
            _ if coordinates => {
                return Err(source.error(1, "expected the numbers of rows, columns and entries"));
            }
            _ => return Err(source.error(1, "expected the numbers of rows and columns")),
        };
        Matrix::check_size(rows, columns).map_err(|problem| source.refused(problem))?;
        if symmetry != Storage::General && rows != columns {
            return Err(
                source.error(1, format!("a symmetric matrix is square, but this one is {rows}x{columns}"))
            );
        }
        let mut header = Self { coordinates, pattern, symmetry, rows, columns, entries: 0 };
        header.entries = listed
            .unwrap_or_else(|| (0..columns).map(|column| (rows - header.first_row(column)) as u64).sum());
        let most = rows as u64 * columns as u64 + limits::REPEATED_ENTRIES;
        if header.entries > most {
            return Err(source
                .error(
                    1,
                    format!(
                        "{} entries are over the limit of {most} for a {rows}x{columns} matrix",
                        header.entries
                    ),
                )
                .due_to(Cause::OverLimit));
        }
        Ok(header)
    }

    /// Where an array's column starts.
    fn first_row(&self, column: usize) -> usize {
        match self.symmetry {
            Storage::General => 0,
            Storage::Symmetric => column,
            Storage::Skew => column + 1,
        }
    }
}

pub(super) fn read(source: &mut Source) -> Parsed<Matrix> {
    let mut line = Words::default();
    let header = Header::read(source, &mut line)?;
    let Header { rows, columns, entries, .. } = header;
    let mut array_places =
        (0..columns).flat_map(|column| (header.first_row(column)..rows).map(move |row| (row, column)));
    let (mut matrix, mut ones) = (None, Vec::new());
    let fields = 2 * usize::from(header.coordinates) + usize::from(!header.pattern);
    for done in 0..entries {
        let short =
            |source: &Source| source.error(1, format!("the file ends after {done} of its {entries} entries"));
        let words = line.read(source, true)?;
        if words.is_empty() {
            return Err(short(source));
        } else if words.len() != fields {
            return Err(source
                .error(1, format!("each entry of this file is {} on a line", counted(fields, "number"))));
        }
        let index = |(column, word): &(usize, String), side: usize| {
            let index = word.parse().ok().filter(|index| (1..=side).contains(index));
            index.map(|index: usize| index - 1).ok_or_else(|| {
                source.error(*column, format!("{} is not an index from 1 to {side}", quoted(word)))
            })
        };
        let (row, column) = match header.coordinates {
            true => (index(&words[0], rows)?, index(&words[1], columns)?),
            false => array_places.next().ok_or_else(|| short(source))?,
        };
        let (at, value) = &words[fields - 1];
        let inexact = || {
            source.error(*at, format!("{} is not an exact integer, so it has no value mod 2", quoted(value)))
        };
        if header.pattern || is_odd(value).ok_or_else(inexact)? {
            ones.push((row as u32, column as u32));
            ones.extend(
                (header.symmetry != Storage::General && row != column).then_some((column as u32, row as u32)),
            );
        }
        if ones.len() >= HELD_BACK {
            matrix = Some(with_ones(matrix, &header, &mut ones));
        }
    }
    if !line.read(source, true)?.is_empty() {
        return Err(
            source.error(1, format!("there are more entries than the {entries} that the header promises"))
        );
    }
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
