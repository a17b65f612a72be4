//! PNG files, written a row at a time, and boards whose cells are too small for anything but one colour.

use std::io::{self, Write};

use png::{ColorType, Compression};

use super::look::{End, Face, LEFT, Look, PAPER};
use crate::layout::{Layout, Outline};

/// The longest side that a flat picture aims for, in pixels.
const TARGET_SIDE: usize = 1600;
const LARGEST_CELL: usize = 12;
/// The most cells along a side that leave room for their marks.
pub const DRAWN_SIDE: usize = TARGET_SIDE / LARGEST_CELL;
/// Paper; off, and marked; on, and marked; left short. Marked cells are dark, so that their pattern stands out.
const FLAT: [[u8; 3]; 6] =
    [PAPER.0, [0xb6, 0xc2, 0xd2], [0x0b, 0x10, 0x20], [0xff, 0xf0, 0xb8], [0x2b, 0x46, 0x7a], LEFT.0];

/// Exactly the cells of a grid, so that a program can read it. Hexagons are laid as bricks are.
pub fn flat(
    out: &mut impl Write,
    layout: &Layout,
    look: impl Fn(usize) -> Option<Look>,
    description: &str,
) -> io::Result<()> {
    let size = layout.shape.size;
    let side = (TARGET_SIDE / size.rows().max(size.columns())).clamp(1, LARGEST_CELL);
    let side = if layout.outline == Outline::Hexagon { side.next_multiple_of(2) } else { side };
    let width = (layout.extent.x * side as f64) as usize;
    let top = |row: usize| (layout.outline.row_step().y * (row * side) as f64).round() as usize;
    let index = |look: Look| match look.end {
        Some(End::Left) => 5,
        _ => 1 + u8::from(look.mark.is_some()) + 2 * u8::from(look.face == Face::On),
    };
    let line = |row: usize| {
        let mut line = vec![0; width];
        let first = ((layout.centre(size.row(row).start).x - 0.5) * side as f64).round() as isize;
        for (column, cell) in size.row(row).enumerate() {
            if let Some(look) = look(cell) {
                line[first.wrapping_add_unsigned(column * side) as usize..][..side].fill(index(look));
            }
        }
        std::iter::repeat_n(line, top(row + 1) - top(row))
    };
    write(out, (width, top(size.rows())), Some(FLAT.concat()), description, (0..size.rows()).flat_map(line))
}

/// Each pixel is an index into the palette, or without one three bytes.
pub(super) fn write(
    out: &mut impl Write,
    (width, height): (usize, usize),
    palette: Option<Vec<u8>>,
    description: &str,
    mut rows: impl Iterator<Item = Vec<u8>>,
) -> io::Result<()> {
    let mut watched = Watched { out, failure: None };
    let encode = || {
        let mut encoder = png::Encoder::new(&mut watched, width as u32, height as u32);
        encoder.set_compression(if width * height > 1 << 23 {
            Compression::Fast
        } else {
            Compression::Balanced
        });
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_color(if palette.is_some() { ColorType::Indexed } else { ColorType::Rgb });
        palette.into_iter().for_each(|palette| encoder.set_palette(palette));
        encoder.add_itxt_chunk("Description".into(), description.into())?;
        let mut writer = encoder.write_header()?;
        let mut stream = writer.stream_writer()?;
        rows.try_for_each(|row| stream.write_all(&row))?;
        stream.finish()?;
        writer.finish()
    };
    let encoded: Result<(), png::EncodingError> = encode();
    watched.failure.map_or_else(|| encoded.map_err(io::Error::other), Err)
}

/// The encoder turns a failed write into text. This keeps the error, so that a closed pipe is seen as one.
struct Watched<W> {
    out: W,
    failure: Option<io::Error>,
}

impl<W: Write> Watched<W> {
    fn watch<T>(&mut self, result: io::Result<T>) -> io::Result<T> {
        result.map_err(|error| self.failure.get_or_insert(error).kind().into())
    }
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.out.write_all(bytes);
        self.watch(result).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.out.flush();
        self.watch(result)
    }
}
