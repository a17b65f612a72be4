//! The board with its marks as a bitmap, streamed a row at a time.
//!
//! Cells with room for a ring or a cross look as they do in SVG. Smaller ones are flat: marked cells
//! dark and the others light, so that the pattern of presses stands out. A wiring's buttons follow
//! the board as further rows of cells. Drawn cells have the rule written below them; a flat picture is
//! exactly its cells, so that a program can read it.

use std::io::{self, Write};

use font8x8::legacy::BASIC_LEGACY;

use super::svg::{COLORS, LEFT};
use super::{Mark, Scene};
use crate::words::wrapped;

/// The longest side to aim for, and the range of a cell's side, in pixels.
const TARGET_SIDE: usize = 1600;
const LARGEST_CELL: usize = 48;
const SMALLEST_DRAWN_CELL: usize = 12;
/// Samples along each side of a pixel, for smooth marks.
const SAMPLES: usize = 4;
/// The side of a letter in the font, and the narrowest picture that has room for a line of them.
const LETTER: usize = 8;
const LEAST_CAPTIONED_WIDTH: usize = 18 * LETTER;
const WHITE: [u8; 3] = [0xff; 3];
/// Flat cells: off, off and marked, on, on and marked.
const FLAT: [[u8; 3]; 4] = [[0xb6, 0xc2, 0xd2], [0x0b, 0x10, 0x20], [0xff, 0xf0, 0xb8], [0x2b, 0x46, 0x7a]];

/// The look of each kind of cell, as indices into a palette that starts with paper and ink.
struct Sprites {
    side: usize,
    palette: Vec<[u8; 3]>,
    /// By [`Scene::look`].
    pixels: [Vec<u8>; 8],
}

impl Sprites {
    fn new(side: usize, mark: Mark) -> Self {
        let mut palette = vec![WHITE, COLORS[1].1];
        let pixels = std::array::from_fn(|look| {
            let (kind, is_left) = (look % 4, look >= 4);
            let index = |place: usize| {
                let drawn = || {
                    drawn_pixel(
                        place % side,
                        place / side,
                        side,
                        COLORS[kind / 2],
                        (kind % 2 == 1).then_some(mark),
                    )
                };
                let (x, y) = (place % side, place / side);
                let depth = x.min(y).min(side - 1 - x.max(y));
                let color = match side < SMALLEST_DRAWN_CELL {
                    true if is_left => LEFT,
                    true => FLAT[kind],
                    false if is_left && (side.div_ceil(24)..side / 6).contains(&depth) => LEFT,
                    false => drawn(),
                };
                if !palette.contains(&color) {
                    palette.push(color);
                }
                palette.iter().take_while(|&&known| known != color).count() as u8
            };
            (0..side * side).map(index).collect()
        });
        Self { side, palette, pixels }
    }
}

fn drawn_pixel(
    x: usize,
    y: usize,
    side: usize,
    (fill, ink): ([u8; 3], [u8; 3]),
    mark: Option<Mark>,
) -> [u8; 3] {
    let gap = side.div_ceil(24);
    if x.min(y) < gap || x.max(y) >= side - gap {
        return WHITE;
    }
    let from_centre = |pixel: usize, sample: usize| {
        ((pixel * SAMPLES + sample) as f64 + 0.5) / (side * SAMPLES) as f64 - 0.5
    };
    let is_inked = |&sample: &usize| {
        let (x, y) = (from_centre(x, sample % SAMPLES), from_centre(y, sample / SAMPLES));
        match mark {
            None => false,
            Some(Mark::Press) => (0.16..0.29).contains(&x.hypot(y)),
            Some(Mark::Certificate) => (x.abs() - y.abs()).abs() < 0.09 && x.abs() + y.abs() < 0.42,
        }
    };
    let (inked, all) = ((0..SAMPLES * SAMPLES).filter(is_inked).count(), SAMPLES * SAMPLES);
    [0, 1, 2].map(|channel| {
        ((usize::from(ink[channel]) * inked + usize::from(fill[channel]) * (all - inked)) / all) as u8
    })
}

pub(super) fn write(out: &mut impl Write, scene: &Scene) -> io::Result<()> {
    let mut watched = Watched { out, failure: None };
    let encoded = encode(&mut watched, scene);
    watched.failure.map_or_else(|| encoded.map_err(io::Error::other), Err)
}

fn encode(out: &mut impl Write, scene: &Scene) -> Result<(), png::EncodingError> {
    let size = scene.board.size();
    let buttons = scene.buttons;
    let button_count = buttons.map_or(0, |buttons| buttons.len());
    let columns = size.columns().max(button_count.min(16)).max(button_count.isqrt());
    let rows = size.rows() + buttons.map_or(0, |_| 1 + button_count.div_ceil(columns));
    let cell = |row: usize, column: usize| match row.checked_sub(size.rows()) {
        None if column < size.columns() => scene.look(row * size.columns() + column),
        None | Some(0) => None,
        Some(below) => Some((below - 1) * columns + column)
            .filter(|&button| button < button_count)
            .zip(buttons)
            .map(|(button, buttons)| buttons.get(button).into()),
    };
    let Sprites { side, palette, pixels } =
        Sprites::new((TARGET_SIDE / rows.max(columns)).clamp(1, LARGEST_CELL), scene.mark);

    let is_drawn = side >= SMALLEST_DRAWN_CELL;
    let width = (columns * side).max(if is_drawn { LEAST_CAPTIONED_WIDTH } else { 0 });
    let caption = if is_drawn { lettering(&scene.lettering, width) } else { Vec::new() };

    let mut encoder = png::Encoder::new(out, width as u32, (rows * side + caption.len() / width) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.concat());
    encoder.set_compression(if size.area() > 1 << 22 {
        png::Compression::Fast
    } else {
        png::Compression::Balanced
    });
    encoder.set_filter(png::Filter::NoFilter);
    encoder.add_itxt_chunk("Description".into(), scene.caption.clone())?;
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let mut line = vec![0; width];
    for y in 0..rows * side {
        for (column, span) in line.chunks_exact_mut(side).take(columns).enumerate() {
            match cell(y / side, column) {
                Some(look) => span.copy_from_slice(&pixels[look][y % side * side..][..side]),
                None => span.fill(0),
            }
        }
        stream.write_all(&line)?;
    }
    stream.write_all(&caption)?;
    stream.finish()?;
    writer.finish()
}

/// The pixels of some ASCII text, wrapped to a width, in letters that grow with it.
fn lettering(text: &str, width: usize) -> Vec<u8> {
    let scale = (width / (2 * LEAST_CAPTIONED_WIDTH)).clamp(1, 3);
    let (margin, lines) = (LETTER / 2, wrapped(text, width / scale / LETTER - 1));
    let is_inked = |x: usize, y: usize| {
        let (x, y) = (x.checked_sub(margin)?, y.checked_sub(margin)?);
        let letter = lines.get(y / (LETTER + margin))?.as_bytes().get(x / LETTER)?;
        Some(BASIC_LEGACY.get(usize::from(*letter))?.get(y % (LETTER + margin))? >> (x % LETTER) & 1)
    };
    let height = (margin + lines.len() * (LETTER + margin)) * scale;
    (0..width * height)
        .map(|pixel| is_inked(pixel % width / scale, pixel / width / scale).unwrap_or(0))
        .collect()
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
