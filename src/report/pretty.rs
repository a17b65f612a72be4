//! The board with its marks, for a terminal. Colour adds nothing that the symbols do not say.

use std::io::{Result, Write};

use super::{Mark, Scene};
use crate::words::wrapped;

pub(super) fn write(out: &mut impl Write, scene: &Scene, color: bool) -> Result<()> {
    let size = scene.board.size();
    let digits = |number: usize| number.to_string().len();
    let (margin, width) = (digits(size.rows()), scene.heading_width().max(2) + 1);
    let paint =
        |code: &str, text: &str| if color { format!("\x1b[{code}m{text}\x1b[0m") } else { text.into() };
    let (open, close) = if scene.mark == Mark::Press { ("[", "]") } else { ("<", ">") };
    let drawn = |on: bool, marked: bool, is_left: bool| {
        let symbol = match (on, is_left) {
            (true, false) => paint("1;33", "#"),
            (false, false) => paint("2", "."),
            (_, true) => paint("1;31", if on { "@" } else { "o" }),
        };
        let code = if scene.mark == Mark::Press { "1;36" } else { "1;35" };
        if marked { paint(code, open) + &symbol + &paint(code, close) } else { format!(" {symbol} ") }
    };
    let looks: [String; 8] = std::array::from_fn(|look| drawn(look & 2 != 0, look & 1 != 0, look & 4 != 0));

    let numbers: String = (0..size.columns())
        .map(|column| {
            " ".repeat(width - 1 - scene.heading(column).chars().count()) + &scene.heading(column) + " "
        })
        .collect();
    writeln!(out, "{:margin$} {}", "", paint("2", numbers.trim_end()))?;
    for row in 0..size.rows() {
        let mut line = paint("2", &format!("{:>margin$}", row + 1)) + " ";
        for index in size.row(row) {
            line.extend(std::iter::repeat_n(' ', width - 3));
            line += scene.look(index).map_or("   ", |look| &looks[look]);
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    let key = if scene.marked.is_some() {
        format!("   {open} {close} {}", scene.mark_name())
    } else {
        String::new()
    };
    let left = if scene.left.is_some() { "   @ o on or off now, and left short" } else { "" };
    writeln!(out, "\n{}", paint("2", &format!("# on   . off{key}{left}")))?;
    wrapped(&scene.caption, 78).iter().try_for_each(|line| writeln!(out, "{line}"))
}
