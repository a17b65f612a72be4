//! A lesson as plain text. Markdown borrows its figures.

use super::document::{
    Document, Drawing, Element, Figure, Key, Span, Tableau, Tile, flattened, with_whole_cells,
};
use super::phrases;
use crate::text::words::wrapped;

const WIDTH: usize = 80;
const INDENT: &str = "  ";
const GUTTER: &str = "    ";
/// Stands for a space that no line breaks at, until `fill`. Names have no control characters.
const GLUE: &str = "\0";

pub fn render(document: &Document) -> String {
    let filled = |text: &str, margin: &str| {
        let lines = fill(&prose(document, text), WIDTH - margin.len());
        lines.iter().map(|line| format!("{margin}{line}")).collect::<Vec<_>>().join("\n")
    };
    let mut parts = vec![underlined(&prose(document, &document.title), "=")];
    let mut sections = 0;
    for element in flattened(&document.elements) {
        parts.push(match element {
            Element::Heading(text) => {
                sections += 1;
                underlined(&format!("{sections}. {}", prose(document, text)), "-")
            }
            Element::Paragraph(text) => filled(text, ""),
            Element::Result(text) => filled(text, "| "),
            Element::Key(which) => filled(&key(*which), ""),
            Element::Figures(all) => indented(&figures(document, all)),
            Element::Step(caption, after, _) => filled(caption, "") + "\n\n" + &indented(&matrix(after)),
            Element::Table(rows) => indented(&table(document, rows)),
            Element::Live(..) => continue,
            Element::Exercise(number, _) => underlined(&format!("Exercise {number}"), "-"),
            Element::Blanks(labels) => blanks(labels, "_"),
        });
    }
    parts.join("\n\n") + "\n"
}

pub fn key(which: Key) -> String {
    match which {
        Key::Boards(marks) => format!(
            "In the figures, # is on and a dot is off. An o, or a number in square brackets, is a press.{}",
            marks.explained(["Angle brackets mark a certificate.", "Bars mark a locked press.", "A ? is free."])
        ),
        Key::Matrices => "A dot stands for 0, and the unknowns' names read downwards. Each matrix is shown after its \
                          step: v and > point at the pivot, and + marks the equations that the pivot's was added to."
            .into(),
    }
}

/// Each label, and a line of these strokes to write on.
pub fn blanks(labels: &[&str], stroke: &str) -> String {
    labels.iter().map(|label| format!("{label}: {}", stroke.repeat(24))).collect::<Vec<_>>().join("  ")
}

fn prose(document: &Document, text: &str) -> String {
    let plain = |span| match span {
        Span::Plain(text) | Span::Term(text) => with_whole_cells(text, GLUE).replace('×', "x"),
        Span::Math(text) => text.replace(' ', GLUE),
        Span::Exponent(digits) => format!("^{digits}"),
        Span::Subscript(digits) => digits.into(),
        Span::Name(name) => format!("\"{name}\""),
    };
    document.spans(text).into_iter().map(plain).collect()
}

fn fill(text: &str, width: usize) -> Vec<String> {
    wrapped(text, width).iter().map(|line| line.replace(GLUE, " ")).collect()
}

fn underlined(text: &str, rule: &str) -> String {
    format!("{text}\n{}", rule.repeat(text.len()))
}

fn indented(lines: &[String]) -> String {
    lines.iter().map(|line| format!("{INDENT}{line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

fn width_of(lines: &[String]) -> usize {
    lines.iter().map(|line| line.chars().count()).max().unwrap_or(0)
}

/// Sets blocks of lines next to each other, each padded to its width.
fn beside(blocks: &[Vec<String>], widths: &[usize]) -> Vec<String> {
    let height = blocks.iter().map(Vec::len).max().unwrap_or(0);
    let line = |index: usize| {
        let padded = |(block, &width): (&Vec<String>, _)| {
            format!("{:width$}", block.get(index).map_or("", String::as_str))
        };
        blocks.iter().zip(widths).map(padded).collect::<Vec<_>>().join(GUTTER)
    };
    (0..height).map(line).collect()
}

/// The figures in columns of equal width, as many to a row as fit.
pub fn figures(document: &Document, all: &[Figure]) -> Vec<String> {
    let draw = |figure: &Figure| match figure {
        Figure::Board(drawing) => board(document, drawing),
        Figure::Tableau(entries) => matrix(entries),
    };
    let blocks: Vec<Vec<String>> = all.iter().map(draw).collect();
    let width = blocks.iter().map(|block| width_of(block)).max().unwrap_or(0);
    let across = ((WIDTH - INDENT.len() + GUTTER.len()) / (width + GUTTER.len())).max(1);
    let rows: Vec<Vec<String>> = blocks.chunks(across).map(|row| beside(row, &vec![width; across])).collect();
    rows.join(&String::new())
}

fn board(document: &Document, Drawing { caption, layout, tiles }: &Drawing) -> Vec<String> {
    let symbol = |tile: &Tile| {
        let face = match (tile.light, tile.number) {
            _ if tile.is_free => "?".into(),
            (Some(is_on), _) => if is_on { "#" } else { "." }.into(),
            (None, Some(number)) => number.to_string(),
            (None, None) => if tile.is_pressed { "o" } else { "." }.into(),
        };
        match tile {
            Tile { is_marked: true, .. } => format!("<{face}>"),
            Tile { is_locked: true, .. } => format!("|{face}|"),
            Tile { number: Some(_), is_pressed: true, .. } => format!("[{face}]"),
            Tile { number: Some(_), .. } => format!(" {face} "),
            _ => face,
        }
    };
    let symbols: Vec<String> = tiles.iter().map(symbol).collect();
    let width = width_of(&symbols);
    let rows = layout.lines(width.max(2), |cell| format!("{:^width$}", symbols[cell]));
    prose(document, caption).replace(GLUE, " ").lines().map(String::from).chain(rows).collect()
}

pub fn matrix(matrix: &Tableau) -> Vec<String> {
    let margin = width_of(&matrix.row_labels);
    let widest = matrix.column_labels.iter().map(|numbers| width_of(numbers)).fold(1, usize::max);
    // Columns close up as far as they must to fit, and after them the word that leads each note.
    let room = WIDTH - INDENT.len() - "> ".len() - margin - " | b c".len();
    let noted = room - "  decides x1,10".len();
    let pitch = (noted / matrix.unknowns().max(1)).clamp(1, widest + 1);
    let lead = if matrix.unknowns() <= noted { format!("  {} ", phrases::decides()) } else { " ".into() };

    let line = |sign: char, label: &str, entries: Vec<String>, sides: String| {
        let entries: String = entries.iter().map(|entry| format!("{entry:>pitch$}")).collect();
        format!("{sign} {label:>margin$}{}{entries}{sides}", if pitch == 1 { " " } else { "" })
    };
    let mut lines = vec![line(' ', "", vec!["x".into(); matrix.unknowns()], String::new())];
    for numbers in &matrix.column_labels {
        let height = width_of(numbers);
        let labels: Vec<String> = numbers.iter().map(|number| format!("{number:>height$}")).collect();
        let pieces =
            if height < pitch { vec![(0, height)] } else { (0..height).map(|at| (at, at + 1)).collect() };
        for (from, to) in pieces {
            let piece = labels.iter().map(|label| label[from..to].to_owned()).collect();
            lines.push(line(' ', "", piece, String::new()));
        }
    }
    if let Some(last) = lines.last_mut().filter(|_| !matrix.sides.is_empty()) {
        *last += &format!("   {}", matrix.sides.join(" "));
    }
    let rule = |column| {
        let is_pivot = matrix.pivot.is_some_and(|(_, pivot)| pivot == column);
        format!("{:->pitch$}", if is_pivot { "v" } else { "" })
    };
    lines.push(line(' ', "", (0..matrix.unknowns()).map(rule).collect(), String::new()));

    for (row, label) in matrix.row_labels.iter().enumerate() {
        let sign = match matrix.pivot {
            Some((pivot, _)) if pivot == row => '>',
            _ if matrix.added_to.contains(&row) => '+',
            _ => ' ',
        };
        let symbol = |&entry| {
            if matrix.is_blank { "_" } else { [".", "1"][usize::from(bool::from(entry))] }.to_owned()
        };
        let mut entries: Vec<String> = matrix.entries.row(row).iter().map(symbol).collect();
        let sides = entries.split_off(matrix.unknowns());
        let sides = if sides.is_empty() { String::new() } else { format!(" | {}", sides.join(" ")) };
        let note = matrix.decides.get(row).map(|subscript| format!("{lead}x{subscript}")).unwrap_or_default();
        lines.push(line(sign, label, entries, sides + &note));
    }
    lines
}

/// The last column takes the room that is left, and wraps.
fn table(document: &Document, rows: &[Vec<String>]) -> Vec<String> {
    let column = |index: usize| rows.iter().map(|row| prose(document, &row[index])).collect::<Vec<_>>();
    let mut widths: Vec<usize> = (0..rows[0].len()).map(|index| width_of(&column(index))).collect();
    if let Some((last, others)) = widths.split_last_mut() {
        let taken: usize = others.iter().map(|width| width + GUTTER.len()).sum();
        *last = (*last).min((WIDTH - INDENT.len()).saturating_sub(taken).max(WIDTH / 4));
    }
    let set = |row: &Vec<String>| {
        let cells: Vec<_> =
            row.iter().zip(&widths).map(|(cell, &width)| fill(&prose(document, cell), width)).collect();
        beside(&cells, &widths)
    };
    let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
    [&rows[0], &rule].into_iter().chain(&rows[1..]).flat_map(set).collect()
}
