//! A lesson as a document for pdflatex. How things look is in `preamble.tex`; this says where they go.

use std::fmt::Write;

use super::document::{
    Document, Drawing, Element, Figure, Key, Prose, Span, Tableau, Tile, with_whole_cells,
};
use super::phrases;

/// Matrices with up to this many columns are set two to a line.
const NARROW_COLUMNS: usize = 20;
/// A table with a longer entry wraps its text, and one with more rows may cross pages.
const SHORT_ENTRY: usize = 60;
const SHORT_TABLE: usize = 16;
/// This many of the widest letters fit in a column of a table.
const UNBROKEN_LETTERS: usize = 12;

pub fn render(document: &Document) -> String {
    let (preamble, title) = (include_str!("preamble.tex"), prose(document, &document.title));
    let body = elements(document, &document.elements);
    format!(
        "{preamble}\n\\begin{{document}}\n{{\\LARGE\\bfseries {title}\\par}}\\medskip\n\n{body}\\end{{document}}\n"
    )
}

fn elements(document: &Document, mut rest: &[Element]) -> String {
    let mut body = String::new();
    while !rest.is_empty() {
        // Each line of steps is a paragraph of its own, since TeX holds a whole paragraph in memory.
        let together = match rest {
            [Element::Step(_, matrix), Element::Step(..), ..] if is_narrow(matrix) => 2,
            _ => 1,
        };
        let set: String = rest[..together].iter().map(|one| element(document, one)).collect();
        _ = match rest[0] {
            Element::Step(..) | Element::Figures(_) => {
                writeln!(body, "\\begin{{flow}}\n{set}\\end{{flow}}\n")
            }
            _ => writeln!(body, "{set}\n"),
        };
        rest = &rest[together..];
    }
    body
}

fn is_narrow(matrix: &Tableau) -> bool {
    matrix.entries.ncols() <= NARROW_COLUMNS
}

fn element(document: &Document, element: &Element) -> String {
    let prose = |text: &str| prose(document, text);
    match element {
        Element::Heading(text) => format!("\\section{{{}}}", prose(text)),
        Element::Paragraph(text) => prose(text),
        Element::Result(text) => format!("\\result{{{}}}", prose(text)),
        Element::Key(Key::Boards(certificates)) => format!(
            "In the figures, a light cell with a 1 is on, a dark cell with a 0 is off, and a disc is a press.{}",
            if *certificates { " A square frame marks a cell of a certificate." } else { "" }
        ),
        Element::Key(Key::Matrices) => "The unknowns' names read downwards. Each matrix is shown after its step. The \
                                        pivot is boxed, and $+$ marks the equations that the pivot's was added to."
            .into(),
        Element::Figures(figures) => figures.iter().map(panel).collect(),
        Element::Step(caption, after) => {
            let share = if is_narrow(after) { ".475" } else { "1" };
            format!("\\step{{{share}}}{{{}}}{{{}}}%\n", prose(caption), matrix(after))
        }
        Element::Table(rows) => table(document, rows),
        Element::Live(_, inner) => elements(document, inner).trim_end().into(),
        Element::Exercise(number, inner) => {
            format!("\\begin{{exercise}}{{{number}}}\n{}\\end{{exercise}}", elements(document, inner))
        }
        Element::Blanks(labels) => labels.iter().map(|label| format!("\\blank{{{label}}}")).collect(),
    }
}

/// A `longtable` can cross pages, but lines up in one run of pdflatex only if its widths are given.
fn table(document: &Document, rows: &[Vec<Prose>]) -> String {
    let line = |row: &Vec<Prose>| {
        row.iter().map(|cell| prose(document, cell)).collect::<Vec<_>>().join(" & ") + " \\\\\n"
    };
    let (head, body) = (line(&rows[0]), rows[1..].iter().map(line).collect::<String>());
    let is_long = |entry: &Prose| entry.len() > SHORT_ENTRY || entry.contains('@');
    if rows[0].len() == 2 && (rows.len() > SHORT_TABLE || rows.iter().flatten().any(is_long)) {
        format!(
            "\\begin{{longtable}}{{L{{.3}}L{{.55}}}}\\toprule\n{head}\\midrule\\endhead\n{body}\\bottomrule\n\\end{{longtable}}"
        )
    } else {
        let columns = "l".repeat(rows[0].len());
        format!(
            "\\begin{{center}}\\begin{{tabular}}{{{columns}}}\\toprule\n{head}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}\\end{{center}}"
        )
    }
}

fn panel(figure: &Figure) -> String {
    let (picture, caption) = match figure {
        Figure::Board(drawing) => (board(drawing), drawing.caption.replace('\n', "\\\\")),
        Figure::Tableau(entries) => (matrix(entries), String::new()),
    };
    format!("\\panel{{{picture}}}{{{caption}}}%\n")
}

fn board(drawing: &Drawing) -> String {
    let height = drawing.tiles.len().div_ceil(drawing.columns);
    let mut picture = format!("\\begin{{board}}{{{}}}{{{height}}}\n", drawing.columns);
    for (row, tiles) in drawing.tiles.chunks(drawing.columns).enumerate() {
        for (column, tile) in tiles.iter().enumerate() {
            let at = format!("{{{column}}}{{{}}}", height - 1 - row);
            match *tile {
                Tile::Hole => {}
                Tile::Light { on, marked } => {
                    let (command, ink) = if on { ("lit", "black") } else { ("unlit", "white") };
                    _ = write!(picture, "\\{command}{at}");
                    if marked {
                        _ = write!(picture, "\\marked{at}{{{ink}}}");
                    }
                }
                Tile::Press { pressed, number } => {
                    let command = if pressed { "pressed" } else { "unpressed" };
                    let number = number.map(|number| number.to_string()).unwrap_or_default();
                    _ = write!(picture, "\\{command}{at}{{{number}}}");
                }
            }
        }
        picture += "%\n";
    }
    picture + "\\end{board}"
}

/// One unit of the picture is an entry. Row labels take three, a rule one before the right-hand sides, and
/// the notes after them six.
fn matrix(matrix: &Tableau) -> String {
    let (rows, unknowns) = (matrix.entries.nrows(), matrix.unknowns());
    let width = matrix.entries.ncols() + usize::from(!matrix.sides.is_empty());
    let height = rows + matrix.column_labels.len() + 1;
    let notes = if matrix.sides.is_empty() { 0 } else { 6 };
    let level = |row: usize| rows - 1 - row;
    let mut lines = vec![format!("\\begin{{equations}}{{{}}}{{{height}}}", 3 + width + notes)];

    for &row in &matrix.added_to {
        lines.push(format!(
            "\\paint{{0}}{{{0}}}{{{width}}}{{1}}{{added}}\\at{{-3}}{{{0}}}{{$+$}}",
            level(row)
        ));
    }
    if let Some((row, column)) = matrix.pivot {
        let row = level(row);
        lines.push(format!("\\paint{{0}}{{{row}}}{{{width}}}{{1}}{{pivotline}}"));
        lines.push(format!("\\paint{{{column}}}{{0}}{{1}}{{{rows}}}{{pivotline}}"));
        lines.push(format!(
            "\\paint{{{column}}}{{{row}}}{{1}}{{1}}{{on}}\\put({column},{row}){{\\framebox(1,1){{}}}}"
        ));
    }
    lines.push(format!("\\multiput(0,{})(1,0){{{unknowns}}}{{\\makebox(1,1){{$x$}}}}", height - 1));
    for (line, numbers) in matrix.column_labels.iter().enumerate() {
        let level = height - 2 - line;
        let label = |(column, number)| format!("\\at{{{column}}}{{{level}}}{{{number}}}");
        lines.push(numbers.iter().enumerate().map(label).collect());
    }
    lines.push(format!("\\put(0,{rows}){{\\line(1,0){{{width}}}}}"));
    if !matrix.sides.is_empty() {
        lines.push(format!("\\put({unknowns}.5,0){{\\line(0,1){{{rows}}}}}"));
    }
    for (index, side) in matrix.sides.iter().enumerate() {
        lines.push(format!("\\at{{{}}}{{{rows}}}{{${side}$}}", unknowns + 1 + index));
    }
    for (row, label) in matrix.row_labels.iter().enumerate() {
        let mut digits: String = matrix.entries.row(row).iter().map(ToString::to_string).collect();
        digits.insert(unknowns, '/');
        lines.push(format!("\\row{{{}}}{{{label}}}{{{digits}}}", level(row)));
    }
    for (row, subscript) in matrix.decides.iter().enumerate() {
        lines.push(format!(
            "\\note{{{width}}}{{{}}}{{{} $x_{{{subscript}}}$}}",
            level(row),
            phrases::decides()
        ));
    }
    lines.join("%\n") + "%\n\\end{equations}"
}

fn prose(document: &Document, text: &str) -> String {
    let typeset = |span| match span {
        Span::Plain(text) => with_whole_cells(text, "~").replace('×', "$\\times$").replace("--", "-{}-"),
        Span::Term(text) => format!("\\textbf{{{text}}}"),
        Span::Math(text) => format!("${text}$"),
        Span::Exponent(digits) => format!("$^{{{digits}}}$"),
        Span::Subscript(digits) => format!("\\textsubscript{{{digits}}}"),
        Span::Name(name) => button_name(name),
    };
    document.spans(text).into_iter().map(typeset).collect()
}

/// A long name may break where it must, even if it has no spaces.
fn button_name(name: &str) -> String {
    let symbols: Vec<String> = name.chars().map(escaped).collect();
    let pieces: Vec<String> = symbols.chunks(UNBROKEN_LETTERS).map(<[String]>::concat).collect();
    format!("\\textsf{{{}}}", pieces.join("\\penalty5000{}"))
}

/// A character of a name, using only the fonts that every TeX installation has.
fn escaped(symbol: char) -> String {
    // The Latin letters that those fonts cannot build from a letter and an accent.
    const MISSING: &str = "Ð×Þð÷þĄąĐđĘęĦħĮįĸĿŀŉŊŋŦŧŲų";
    match symbol {
        ' ' | '0'..='9' | 'A'..='Z' | 'a'..='z' => symbol.into(),
        // Of those fonts, only the typewriter has every ASCII sign in its ASCII place.
        _ if symbol.is_ascii_punctuation() => {
            format!("\\texttt{{\\symbol{{{}}}}}\\allowbreak{{}}", u32::from(symbol))
        }
        'À'..='ž' if !MISSING.contains(symbol) => symbol.into(),
        _ => format!("\\codepoint{{{:04X}}}", u32::from(symbol)),
    }
}
