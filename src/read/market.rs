//! The Matrix Market exchange format. A matrix takes every entry mod 2.
//!
//! An array lists entries down each column; a symmetric one only from the diagonal down, and a
//! skew-symmetric one from below it. Repeated coordinates add up, as they do in SciPy.

use super::options::Parsed;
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

pub(super) struct Header {
    coordinates: bool,
    pattern: bool,
    symmetry: Storage,
    pub rows: usize,
    pub columns: usize,
    /// The count of entries that a file of coordinates gives.
    listed: Option<u64>,
}

impl Header {
    pub fn read(source: &mut Source) -> Parsed<Self> {
        let mut words = Words::default();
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
        if symmetry != Storage::General && rows != columns {
            return Err(
                source.error(1, format!("a symmetric matrix is square, but this one is {rows}x{columns}"))
            );
        }
        Ok(Self { coordinates, pattern, symmetry, rows, columns, listed })
    }

    /// The number of entries, once the size is known to be within a limit.
    fn count(&self, source: &Source) -> Parsed<u64> {
        let Self { rows, columns, .. } = *self;
        let entries = self
            .listed
            .unwrap_or_else(|| (0..columns).map(|column| (rows - self.first_row(column)) as u64).sum());
        let most = rows as u64 * columns as u64 + limits::REPEATED_ENTRIES;
        if entries > most {
            let problem =
                format!("{entries} entries are over the limit of {most} for a {rows}x{columns} matrix");
            return Err(source.error(1, problem).due_to(Cause::OverLimit));
        }
        Ok(entries)
    }

    /// Where an array's column starts.
    fn first_row(&self, column: usize) -> usize {
        match self.symmetry {
            Storage::General => 0,
            Storage::Symmetric => column,
            Storage::Skew => column + 1,
        }
    }

    /// Whether each entry stands for its mirror image too.
    pub fn is_mirrored(&self) -> bool {
        self.symmetry != Storage::General
    }

    /// Reads the rest of the file, and gives `set` the row and column of each entry whose value `is_set`.
    pub fn read_entries(
        &self,
        source: &mut Source,
        is_set: impl Fn(&str) -> Result<bool, String>,
        mut set: impl FnMut(u32, u32) -> Parsed<()>,
    ) -> Parsed<()> {
        let (rows, columns, entries) = (self.rows, self.columns, self.count(source)?);
        let mut line = Words::default();
        let mut array_places =
            (0..columns).flat_map(|column| (self.first_row(column)..rows).map(move |row| (row, column)));
        let fields = 2 * usize::from(self.coordinates) + usize::from(!self.pattern);
        for done in 0..entries {
            let short = |source: &Source| {
                source.error(1, format!("the file ends after {done} of its {entries} entries"))
            };
            let words = line.read(source, true)?;
            if words.is_empty() {
                return Err(short(source));
            } else if words.len() != fields {
                return Err(source.error(
                    1,
                    format!("each entry of this file is {} on a line", counted(fields, "number")),
                ));
            }
            let index = |(column, word): &(usize, String), side: usize| {
                let index = word.parse().ok().filter(|index| (1..=side).contains(index));
                index.map(|index: usize| index - 1).ok_or_else(|| {
                    source.error(*column, format!("{} is not an index from 1 to {side}", quoted(word)))
                })
            };
            let (row, column) = match self.coordinates {
                true => (index(&words[0], rows)?, index(&words[1], columns)?),
                false => array_places.next().ok_or_else(|| short(source))?,
            };
            let (at, value) = &words[fields - 1];
            if self.pattern || is_set(value).map_err(|problem| source.error(*at, problem))? {
                set(row as u32, column as u32)?;
            }
        }
        if !line.read(source, true)?.is_empty() {
            return Err(source
                .error(1, format!("there are more entries than the {entries} that the header promises")));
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
        ones.extend((header.is_mirrored() && row != column).then_some((column, row)));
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
