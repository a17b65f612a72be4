//! A lesson as a document for pdflatex. How things look is in `macros.tex`; this says where they go.

pub mod slides;

use std::fmt::Write;

use super::document::{
    Document, Drawing, Element, Figure, Key, Prose, Span, Tableau, Tile, chosen, with_whole_cells,
};
use super::phrases;
use crate::layout::{Outline, Point, rounded};
use crate::text::markup::{tex_escaped, tex_label};

/// Matrices with up to this many columns are set two to a line.
const NARROW_COLUMNS: usize = 20;
/// A table with a longer entry wraps its text, and one with more rows may cross pages.
const SHORT_ENTRY: usize = 60;
const SHORT_TABLE: usize = 16;
const WRAPPING: &str = "L{.3}L{.55}";
/// This many of the widest letters fit in a column of a table.
const UNBROKEN_LETTERS: usize = 12;

pub fn render(document: &Document) -> String {
    let (title, body) = (prose(document, &document.title), elements(document, &document.elements));
    let preamble = preamble(include_str!("article.tex"), &body);
    format!(
        "{preamble}\n\\begin{{document}}\n{{\\LARGE\\bfseries {title}\\par}}\\medskip\n\n{body}\\end{{document}}\n"
    )
}

/// Squares need only what LaTeX's own pictures have.
fn preamble(class: &str, body: &str) -> String {
    let is_used = |outline: Outline| body.contains(&format!("\\begin{{board}}{{{}}}", outline.name()));
    let curves =
        if is_used(Outline::Hexagon) || is_used(Outline::Circle) { "\\usepackage{pict2e}\n" } else { "" };
    format!(
        "% Written by crossflip. Compile it with pdflatex.\n{class}{curves}{}",
        include_str!("macros.tex")
    )
}

fn elements(document: &Document, mut rest: &[Element]) -> String {
    let mut body = String::new();
    while !rest.is_empty() {
        // Each line of steps is a paragraph of its own, since TeX holds a whole paragraph in memory.
        let together = match rest {
            [Element::Step(_, matrix, _), Element::Step(..), ..] if is_narrow(matrix) => 2,
            _ => 1,
        };
        let set: String = rest[..together].iter().map(|one| element(document, one)).collect();
        _ = match rest[0] {
            Element::Step(..) | Element::Figures(_) => {
                writeln!(body, "\\begin{{flow}}\n{set}\\end{{flow}}\n")
            }
            Element::Paragraph(_) if matches!(rest.get(1), Some(Element::Figures(_))) => {
                writeln!(body, "{set}\\par\\nopagebreak\n")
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
        Element::Key(Key::Boards(marks)) => format!(
            "In the figures, light with a 1 is on, dark with a 0 is off, and a blue disc is a press.{}",
            marks.explained(["Square frames mark a certificate.", "A padlock marks a locked press.", "A ? is free."])
        ),
        Element::Key(Key::Matrices) => "The unknowns' names read downwards. Each matrix is shown after its step. The \
                                        pivot is boxed, and $+$ marks the equations that the pivot's was added to."
            .into(),
        Element::Figures(figures) => figures.iter().map(|figure| panel(document, figure)).collect(),
        Element::Step(caption, after, _) => {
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
    if rows[0].len() != 2 || rows.len() <= SHORT_TABLE && !has_long_entry(rows) {
        return tabular(document, &rows[0], &rows[1..]);
    }
    let (head, body) = (table_rows(document, &rows[..1]), table_rows(document, &rows[1..]));
    format!(
        "\\begin{{longtable}}{{{WRAPPING}}}\\toprule\n{head}\\midrule\\endhead\n{body}\\bottomrule\n\\end{{longtable}}"
    )
}

fn tabular(document: &Document, header: &[Prose], rows: &[Vec<Prose>]) -> String {
    let columns =
        if header.len() == 2 && has_long_entry(rows) { WRAPPING.into() } else { "l".repeat(header.len()) };
    let (head, body) = (table_rows(document, &[header.to_vec()]), table_rows(document, rows));
    format!(
        "\\begin{{center}}\\begin{{tabular}}{{{columns}}}\\toprule\n{head}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}\\end{{center}}"
    )
}

fn has_long_entry(rows: &[Vec<Prose>]) -> bool {
    rows.iter().flatten().any(|entry| entry.len() > SHORT_ENTRY || entry.contains('@'))
}

fn table_rows(document: &Document, rows: &[Vec<Prose>]) -> String {
    let line = |row: &Vec<Prose>| {
        row.iter().map(|cell| prose(document, cell)).collect::<Vec<_>>().join(" & ") + " \\\\\n"
    };
    rows.iter().map(line).collect()
}

fn panel(document: &Document, figure: &Figure) -> String {
    let (picture, caption) = match figure {
        Figure::Board(drawing) => (board(drawing), prose(document, &drawing.caption).replace('\n', "\\\\")),
        Figure::Tableau(entries) => (matrix(entries), String::new()),
    };
    // A matrix may have the whole line, even in an exercise.
    let whole = if matches!(figure, Figure::Tableau(_)) { "\\renewcommand{\\panelshare}{1}" } else { "" };
    format!("{{{whole}\\panel{{{picture}}}{{{caption}}}}}%\n")
}

fn board(Drawing { layout, tiles, .. }: &Drawing) -> String {
    let at = |at: Point| format!("{},{}", rounded(at.x), rounded(layout.extent.y - at.y));
    let (outline, width, height) =
        (layout.outline.name(), rounded(layout.extent.x), rounded(layout.extent.y));
    let mut lines = vec![format!("\\begin{{board}}{{{outline}}}{{{width}}}{{{height}}}")];
    lines.extend(layout.segments().map(|[from, to]| format!("\\edge{{{}}}{{{}}}", at(from), at(to))));
    for (cell, centre) in layout.cells() {
        let Tile { light, is_pressed, is_marked, is_locked, is_free, number } = tiles[cell];
        let (face, ink) = match light {
            Some(true) => ("on", "black"),
            Some(false) => ("off", "white"),
            None => ("blank", if is_pressed { "white" } else { "black" }),
        };
        let press = if light.is_some() { "\\ringed" } else { "\\pressed" };
        let marks = chosen([(press, is_pressed), ("\\marked", is_marked), ("\\locked", is_locked)]);
        let label = if is_free {
            "?".into()
        } else {
            light.map(usize::from).or(number).map(|digit| digit.to_string()).unwrap_or_default()
        };
        lines.push(format!("\\tile{{{}}}{{{face}}}{{{ink}}}{{{marks}}}{{{label}}}", at(centre)));
    }
    for name in &layout.names {
        lines.push(format!("\\name{{{}}}{{{}}}", at(name.centre), tex_label(&name.text)));
    }
    lines.join("%\n") + "%\n\\end{board}"
}

/// One unit of the picture is an entry. Row labels take three, a rule one before the right-hand sides, and
/// the notes after them six.
fn matrix(matrix: &Tableau) -> String {
    let (rows, unknowns) = (matrix.entries.nrows(), matrix.unknowns());
    let width = matrix.entries.ncols() + usize::from(!matrix.sides.is_empty());
    let height = rows + matrix.column_labels.len() + 1;
    let notes = if matrix.sides.is_empty() && matrix.decides.is_empty() || matrix.is_blank { 0 } else { 6 };
    let level = |row: usize| rows - 1 - row;
    let mut lines = vec![format!("\\begin{{equations}}{{{}}}{{{height}}}", 3 + width + notes)];

    for row in matrix.added_to.iter().copied().map(level) {
        lines.push(format!("\\paint{{0}}{{{row}}}{{{width}}}{{1}}{{added}}\\at{{-3}}{{{row}}}{{$+$}}"));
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
        digits = if matrix.is_blank { ".".repeat(digits.len()) } else { digits };
        digits.insert(unknowns, '/');
        lines.push(format!("\\row{{{}}}{{{label}}}{{{digits}}}", level(row)));
    }
    for (row, subscript) in matrix.decides.iter().enumerate() {
        let (row, decides) = (level(row), phrases::decides());
        lines.push(format!("\\remark{{{width}}}{{{row}}}{{{decides} $x_{{{subscript}}}$}}"));
    }
    let picture = lines.join("%\n") + "%\n\\end{equations}";
    // A hand needs more room than type does.
    if matrix.is_blank { format!("\\scalebox{{1.6}}{{{picture}}}") } else { picture }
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
    let piece = |symbols: &[char]| tex_escaped(&String::from_iter(symbols));
    let pieces: Vec<String> = name.chars().collect::<Vec<_>>().chunks(UNBROKEN_LETTERS).map(piece).collect();
    format!("\\textsf{{{}}}", pieces.join("\\penalty5000{}"))
}
