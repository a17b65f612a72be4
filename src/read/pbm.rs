//! Netpbm bitmaps, plain (P1) and raw (P4). Black is 1.
//!
//! Rows are stored as they arrive, so a header that lies costs no memory.

use super::options::{Entry, Options, Parsed};
use super::source::Source;
use super::text::decode;
use crate::error::{Cause, Error, ParseError, Remedy};
use crate::gf2::{Bits, Matrix};
use crate::limits;
use crate::puzzle::{Board, Shape, Size};
use crate::simd::{Block, Isa, vectorized};
use crate::text::words::quoted;

/// The most bytes looked at for a comment just before raw pixels.
const LONGEST_COMMENT: usize = 1024;
/// A matrix is loaded in bands of about this size, which stay in cache while each panel takes its share.
const BAND_BYTES: usize = 1 << 15;
const SURPLUS: &str = "there is more data after the image; check the width and height in its header";

pub(super) fn comes_next(source: &mut Source) -> Parsed<bool> {
    let start = source.peek(3)?;
    Ok(matches!(start, [b'P', b'1' | b'4', after, ..] if after.is_ascii_whitespace() || *after == b'#'))
}

/// Reads the next bitmap, if there is one, and the white space after it.
pub(super) fn next_board(source: &mut Source, options: &Options) -> Parsed<Option<Entry>> {
    let line = source.line + 1;
    let board = comes_next(source)?.then(|| board(source)).transpose()?;
    if !(source.peek(1)?.is_empty() || options.is_batch() && board.is_some()) {
        return Err(ParseError::new(source.line + 1, 1, SURPLUS).or(Remedy::Batch, "for several images"));
    }
    board.map(|board| options.check_size(line, Entry::new(board, None))).transpose()
}

fn board(source: &mut Source) -> Parsed<Board> {
    let mut image = Image::open(source)?;
    let size = Size::new(image.rows, image.columns).map_err(|problem| image.refused(problem))?;
    let mut on = Bits::default();
    image.read_rows(|row| on.append(row))?;
    Ok(Board::new(Shape::new(size, None), on))
}

/// Reads a bitmap that is the whole input.
pub(super) fn matrix(source: &mut Source) -> Parsed<Matrix> {
    let mut image = Image::open(source)?;
    Matrix::check_size(image.rows, image.columns).map_err(|problem| image.refused(problem))?;
    let mut matrix = Matrix::with_capacity(image.rows, image.columns);
    if image.raw {
        image.read_bands(&mut matrix)?;
    } else {
        image.read_rows(|row| matrix.push_row(row))?;
    }
    if !image.source.peek(1)?.is_empty() {
        return Err(image.error(SURPLUS));
    }
    Ok(matrix)
}

/// Up to a block of pixels from raw bytes, in which the first pixel is the highest bit.
#[inline(always)]
fn block(bytes: &[u8], pixels: usize) -> Block {
    let reversed = |bytes: &[u8; Block::BYTES]| {
        Block(std::array::from_fn(|word| u64::from_be_bytes(bytes.as_chunks().0[word]).reverse_bits()))
    };
    if let (Block::BITS.., Some(whole)) = (pixels, bytes.first_chunk()) {
        return reversed(whole);
    }
    let mut padded = [0; Block::BYTES];
    padded[..pixels.div_ceil(8)].copy_from_slice(&bytes[..pixels.div_ceil(8)]);
    padded[pixels / 8] &= !(u8::MAX >> (pixels % 8));
    reversed(&padded)
}

/// Eight plain pixels, with a space after each or after none, and the bytes that they take.
#[inline(always)]
fn eight_pixels(bytes: &[u8]) -> Option<(u64, usize)> {
    let text: &[u8; 16] = bytes.first_chunk()?;
    let stride = if text[1] == b' ' { 2 } else { 1 };
    let digits =
        u64::from_le_bytes(std::array::from_fn(|pixel| text[pixel * stride])) ^ u64::from_le_bytes([b'0'; 8]);
    let is_spaced = stride == 1
        || u128::from_le_bytes(*text) & (u128::MAX / 0xffff * 0xff00) == u128::MAX / 0xffff * 0x2000;
    // The product gathers the low bit of each byte into the top byte.
    (is_spaced && digits & !u64::from_le_bytes([1; 8]) == 0)
        .then(|| (digits.wrapping_mul(0x0102_0408_1020_4080) >> 56, 8 * stride))
}

struct Image<'s, 'a> {
    source: &'s mut Source<'a>,
    raw: bool,
    rows: usize,
    columns: usize,
}

impl<'s, 'a> Image<'s, 'a> {
    fn open(source: &'s mut Source<'a>) -> Parsed<Self> {
        let raw = source.peek(2)?.starts_with(b"P4");
        source.consume(2);
        source.column = 2;
        let mut image = Self { source, raw, rows: 0, columns: 0 };
        image.columns = image.number("width")?;
        image.rows = image.number("height")?;
        Ok(image)
    }

    fn error(&self, message: impl Into<String>) -> ParseError {
        ParseError::new(self.source.line + 1, self.source.column.max(1), message)
    }

    fn refused(&self, error: impl Into<Error>) -> ParseError {
        ParseError::refused(self.source.line + 1, error)
    }

    fn short(&self, done: usize) -> ParseError {
        let Self { rows, columns, .. } = self;
        self.error(format!("the image ends after {done} of its {rows} rows of {columns} pixels"))
    }

    fn row_bytes(&self) -> usize {
        self.columns.div_ceil(8)
    }

    /// Skips white space and comments, and shows the byte after them.
    fn upcoming(&mut self) -> Parsed<Option<u8>> {
        let mut in_comment = false;
        for _ in 0..limits::IDLE_LINES {
            match self.source.peek(1)?.first().copied() {
                Some(b'\n' | b'\r') => in_comment = false,
                Some(b'#') => in_comment = true,
                Some(byte) if in_comment || byte.is_ascii_whitespace() || byte == 0x1a => {}
                other => return Ok(other),
            }
            self.source.next_byte()?;
        }
        let problem = format!("over the limit of {} bytes in a row with no data", limits::IDLE_LINES);
        Err(self.error(problem).due_to(Cause::OverLimit))
    }

    fn number(&mut self, name: &str) -> Parsed<usize> {
        self.upcoming()?;
        let start = self.source.peek(20)?;
        let digits = start.iter().take(20).take_while(|byte| byte.is_ascii_digit()).count();
        let number = decode(&start[..digits]).parse().ok().filter(|_| digits < 20);
        self.source.consume(digits);
        self.source.column += digits;
        let problem = || format!("expected the image's {name}, a whole number within the limits");
        number.ok_or_else(|| self.error(problem()))
    }

    fn read_rows(&mut self, mut take: impl FnMut(&Bits)) -> Parsed<()> {
        if self.raw {
            self.end_raw_header()?;
        }
        for done in 0..self.rows {
            let row = if self.raw { self.raw_row()? } else { self.plain_row()? };
            take(&row.ok_or_else(|| self.short(done))?);
        }
        self.upcoming().map(drop)
    }

    fn read_bands(&mut self, matrix: &mut Matrix) -> Parsed<()> {
        self.end_raw_header()?;
        let (length, columns) = (self.row_bytes(), self.columns);
        while let rows @ 1.. = (self.rows - matrix.rows()).min(BAND_BYTES.div_ceil(length.max(1))) {
            let bytes = self.source.peek(rows * length)?;
            if bytes.len() < rows * length {
                let done = matrix.rows() + bytes.len() / length;
                return Err(self.short(done));
            }
            vectorized!(
                Isa::best(),
                matrix.push_band(
                    rows,
                    #[inline(always)]
                    |row, left| block(&bytes[row * length + left / 8..], columns - left)
                )
            );
            self.source.consume(rows * length);
        }
        self.upcoming().map(drop)
    }

    /// One white-space character comes before raw pixels, and Netpbm takes a comment for one. A `#`
    /// after that is a pixel, unless the file is longer than its pixels by just that line.
    fn end_raw_header(&mut self) -> Parsed<()> {
        let (pixels, start) = (self.rows * self.row_bytes(), self.source.peek(2)?);
        let length = match *start {
            [b'#', ..] => {
                let comment = self.source.peek(LONGEST_COMMENT)?;
                1 + comment.iter().take_while(|byte| !b"\r\n".contains(byte)).count()
            }
            [space, b'#', ..] if space.is_ascii_whitespace() => {
                let rest = &self.source.peek(pixels + LONGEST_COMMENT)?[1..];
                let comment = rest.iter().position(|&byte| byte == b'\n').map(|end| end + 1);
                1 + comment.filter(|comment| comment + pixels == rest.len()).unwrap_or(0)
            }
            [space, ..] if space.is_ascii_whitespace() => 1,
            _ => return Err(self.error("expected one white-space character, and then the pixels")),
        };
        (0..length).try_for_each(|_| self.source.next_byte().map(drop))
    }

    fn raw_row(&mut self) -> Parsed<Option<Bits>> {
        let (length, columns) = (self.row_bytes(), self.columns);
        let Some(bytes) = self.source.peek(length)?.get(..length) else { return Ok(None) };
        let mut row = Bits::zeros(columns.next_multiple_of(Block::BITS));
        vectorized!(
            Isa::best(),
            for (index, words) in row.whole_words_mut().as_chunks_mut().0.iter_mut().enumerate() {
                *words = block(&bytes[index * Block::BYTES..], columns - index * Block::BITS).0;
            }
        );
        row.truncate(columns);
        self.source.consume(length);
        Ok(Some(row))
    }

    fn plain_row(&mut self) -> Parsed<Option<Bits>> {
        let mut row = Bits::default();
        while row.len() < self.columns {
            match self.upcoming()? {
                None => return Ok(None),
                Some(b'0' | b'1') => {}
                Some(byte) => {
                    self.source.next_byte()?;
                    let found = quoted(&char::from(byte).to_string());
                    return Err(self.error(format!("a pixel is 0 or 1, not {found}")));
                }
            }
            // Take up to a word of digits, and the spaces between them, in one go.
            let bytes = self.source.peek(1)?;
            let wanted = (self.columns - row.len()).min(64);
            let (mut word, mut count, mut taken) = (0, 0, 0);
            while count + 8 <= wanted
                && let Some((eight, length)) = eight_pixels(&bytes[taken..])
            {
                word |= eight << count;
                count += 8;
                taken += length;
            }
            while count < wanted
                && let Some(&byte @ (b'0' | b'1' | b' ')) = bytes.get(taken)
            {
                word |= u64::from(byte & 1) << count;
                count += usize::from(byte != b' ');
                taken += 1;
            }
            row.push_word(word, count);
            self.source.consume(taken);
            self.source.column += taken;
        }
        Ok(Some(row))
    }
}
