//! A layout in letters of one width. Hexagons are staggered, and cells that have names stand below them.

use super::{Layout, Outline};

/// Letters in a line of named cells.
const NAMED_WIDTH: usize = 72;

impl Layout {
    /// The lines that show each cell's symbol, `pitch` letters from the next if that is enough.
    pub fn lines(&self, pitch: usize, symbol: impl Fn(usize) -> String) -> Vec<String> {
        if !self.is_grid() {
            return self.named_lines(pitch, symbol);
        }
        let pitch = if self.outline == Outline::Hexagon { pitch.next_multiple_of(2) } else { pitch };
        let line = |row: usize| {
            let (mut line, mut filled) = (String::new(), 0);
            for cell in self.shape.size.row(row).filter(|&cell| !self.shape.is_hole(cell)) {
                let (start, symbol) =
                    (((self.centre(cell).x - 0.5) * pitch as f64).round() as usize, symbol(cell));
                line.extend(std::iter::repeat_n(' ', start - filled));
                (line, filled) = (line + &symbol, start + visible_width(&symbol));
            }
            line
        };
        (0..self.shape.size.rows()).map(line).collect()
    }

    fn named_lines(&self, pitch: usize, symbol: impl Fn(usize) -> String) -> Vec<String> {
        let pitch = self.names.iter().map(|name| name.text.chars().count() + 1).fold(pitch, usize::max);
        let centred = |text: String| {
            let spare = pitch - visible_width(&text);
            let before = spare.saturating_sub(1) / 2;
            " ".repeat(before) + &text + &" ".repeat(spare - before)
        };
        let cells: Vec<usize> = (0..self.names.len()).collect();
        let pair = |cells: &[usize]| {
            let names = cells.iter().map(|&cell| centred(self.names[cell].text.clone()));
            [names.collect(), cells.iter().map(|&cell| centred(symbol(cell))).collect()]
        };
        let lines = cells.chunks((NAMED_WIDTH / pitch).max(1)).flat_map(pair);
        lines.map(|line: String| line.trim_end().into()).collect()
    }
}

/// Without any of a terminal's colours.
fn visible_width(text: &str) -> usize {
    let mut pieces = text.split('\x1b');
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once('m').map_or(piece, |(_, after)| after));
    [first].into_iter().chain(rest).map(|piece| piece.chars().count()).sum()
}
