//! A puzzle with its marks, for a terminal. Colour adds nothing that the symbols do not say.

use std::io::{Result, Write};

use super::picture::{End, Face, Look, Mark};
use super::scene::Scene;
use crate::layout::{Outline, shortened};
use crate::puzzle::Wiring;
use crate::text::words::{listed, wrapped};

const FAINT: &str = "2";

struct Terminal {
    has_color: bool,
}

pub(super) fn write(out: &mut impl Write, scene: &Scene, has_color: bool) -> Result<()> {
    let terminal = Terminal { has_color };
    let lines = match scene.puzzle.rule().vertices() {
        Some(vertices) => terminal.graph(scene, vertices),
        None => terminal.board(scene),
    };
    lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))?;
    let explained = |(look, meaning): (Look, &str)| match look {
        Look { end: Some(End::Left), .. } => Some("@ o on or off now, and left short".into()),
        // Buttons are not drawn.
        Look { face: Face::Blank, .. } => None,
        Look { mark: None, is_locked: false, .. } => Some(format!("{} {meaning}", symbol(look).1)),
        _ => Some(format!("{} {meaning}", brackets(look).1.join(" "))),
    };
    let key: Vec<String> = scene.key().filter_map(explained).collect();
    writeln!(out, "\n{}", terminal.paint(FAINT, &key.join("   ")))?;
    wrapped(&scene.caption(true), 78).iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// With its colour.
fn symbol(look: Look) -> (&'static str, &'static str) {
    match (look.end, look.face == Face::On) {
        (Some(End::Free), _) => (FAINT, "?"),
        (Some(End::Left), is_on) => ("1;31", if is_on { "@" } else { "o" }),
        (None, true) => ("1;33", "#"),
        (None, false) => (FAINT, "."),
    }
}

fn brackets(look: Look) -> (&'static str, [&'static str; 2]) {
    match (look.mark, look.is_locked) {
        (Some(Mark::Press), _) => ("1;36", ["[", "]"]),
        (Some(Mark::Certificate), is_locked) => ("1;35", ["<", if is_locked { "|" } else { ">" }]),
        (None, true) => (FAINT, ["|", "|"]),
        (None, false) => ("", [" ", " "]),
    }
}

impl Terminal {
    fn paint(&self, code: &str, text: &str) -> String {
        if self.has_color && !code.is_empty() { format!("\x1b[{code}m{text}\x1b[0m") } else { text.into() }
    }

    fn cell(&self, look: Look) -> String {
        let ((outer, [open, close]), (inner, symbol)) = (brackets(look), symbol(look));
        self.paint(outer, open) + &self.paint(inner, symbol) + &self.paint(outer, close)
    }

    fn board(&self, scene: &Scene) -> Vec<String> {
        let (layout, size) = (&scene.layout, scene.layout.shape.size);
        let is_square = layout.outline == Outline::Square;
        let pitch = if is_square { size.columns().to_string().len().max(2) + 1 } else { 3 };
        // Columns of hexagons slant, so each row names its first cell.
        let label = |row: usize| match size.row(row).find(|&cell| !layout.shape.is_hole(cell)) {
            _ if is_square => (row + 1).to_string(),
            first => first.map(|cell| size.name(cell)).unwrap_or_default(),
        };
        let margin = (0..size.rows()).map(|row| label(row).len()).fold(0, usize::max);
        let numbers: String =
            (1..=size.columns()).map(|column| format!("{column:>0$} ", pitch - 1)).collect();
        let heading = is_square.then(|| format!("{:margin$} {}", "", self.paint(FAINT, numbers.trim_end())));
        let rows = layout.lines(pitch, |cell| self.cell(scene.light(cell))).into_iter().enumerate();
        let row = |(row, line)| {
            format!("{} {:2$}{line}", self.paint(FAINT, &format!("{:>margin$}", label(row))), "", pitch - 3)
        };
        heading.into_iter().chain(rows.map(row)).collect()
    }

    /// A line for each vertex, with its neighbours.
    fn graph(&self, scene: &Scene, vertices: &Wiring) -> Vec<String> {
        let name = |vertex: usize| shortened(&vertices.name(vertex));
        let width = (0..vertices.len()).map(|vertex| name(vertex).chars().count()).fold(0, usize::max);
        let line = |vertex: usize| {
            let others = || vertices.cells(vertex).filter(|&other| other != vertex);
            let neighbours = match others().count() {
                0 => String::new(),
                count => self.paint(FAINT, &format!("-- {}", listed(others().map(name), count))),
            };
            format!("{} {:width$}  {neighbours}", self.cell(scene.light(vertex)), name(vertex))
        };
        (0..vertices.len()).map(line).collect()
    }
}
