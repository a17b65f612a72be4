//! A document as one web page, with a widget wherever it depends on the start.

use super::document::{
    Document, Drawing, Element, Figure, Key, Span, Tableau, Tile, Widget, with_whole_cells,
};
use crate::words::xml_escaped;

pub fn render(document: &Document, scripts: &str) -> String {
    format!(
        include_str!("page/page.html"),
        title = prose(document, &document.title),
        style = concat!(include_str!("page/common/look.css"), include_str!("page/page.css")),
        body = elements(document, &document.elements),
        scripts = scripts
    )
}

fn elements(document: &Document, all: &[Element]) -> String {
    all.iter().map(|one| element(document, one) + "\n").collect()
}

pub fn element(document: &Document, element: &Element) -> String {
    let prose = |text: &str| prose(document, text);
    match element {
        Element::Heading(text) => format!("<h2>{}</h2>", prose(text)),
        Element::Paragraph(text) => format!("<p>{}</p>", prose(text)),
        Element::Result(text) => format!("<p class=\"result\">{}</p>", prose(text)),
        Element::Key(Key::Boards(certificates)) => format!(
            "<p class=\"key\">A light cell with a 1 is on, a dark cell with a 0 is off, and a disc on a plain square is a press.{}</p>",
            if *certificates { " A square frame marks a cell of a certificate." } else { "" }
        ),
        Element::Key(Key::Matrices) => "<p class=\"key\">The pivot is boxed, earlier pivots are underlined, and + marks \
                                        the equations that the pivot's was added to. A 1 on a round tab ends an \
                                        equation that reads 0&nbsp;=&nbsp;1.</p>"
            .into(),
        Element::Figures(all) => {
            format!("<div class=\"figures\">{}</div>", all.iter().map(figure).collect::<String>())
        }
        Element::Step(caption, after) => format!("<p>{}</p>{}", prose(caption), matrix(after)),
        Element::Table(rows) => {
            let row = |row: &[String], tag: &str| {
                let cells: String =
                    row.iter().map(|cell| format!("<{tag}>{}</{tag}>", prose(cell))).collect();
                format!("<tr>{cells}</tr>\n")
            };
            let body: String = rows[1..].iter().map(|cells| row(cells, "td")).collect();
            format!("<table class=\"facts\">\n{}{body}</table>", row(&rows[0], "th"))
        }
        Element::Live(widget, _) => match widget {
            Widget::Game => include_str!("page/game.html"),
            Widget::Change => "<div id=\"change\"></div>",
            Widget::Elimination => include_str!("page/elimination.html"),
            Widget::Solutions => include_str!("page/solutions.html"),
            Widget::Parity => "<div id=\"parity\" class=\"card\"></div>",
            Widget::Chase => "<div id=\"chase\" class=\"card\"></div>",
            Widget::Comparison => "<div id=\"comparison\"></div>",
        }
        .into(),
        Element::Exercise(number, inner) => {
            format!("<section class=\"exercise\"><h3>Exercise {number}</h3>\n{}</section>", elements(document, inner))
        }
        Element::Blanks(labels) => {
            let blanks: String = labels.iter().map(|label| format!("<span>{label}:</span>")).collect();
            format!("<p class=\"blanks\">{blanks}</p>")
        }
    }
}

fn figure(figure: &Figure) -> String {
    match figure {
        Figure::Board(drawing) => board(drawing),
        Figure::Tableau(entries) => format!("<figure>{}</figure>", matrix(entries)),
    }
}

/// The same markup as `figure` in `page/common/board.js`.
fn board(Drawing { caption, columns, tiles }: &Drawing) -> String {
    let tile = |tile: &Tile| match *tile {
        Tile::Hole => "<span></span>".into(),
        Tile::Light { on, marked } => {
            let (state, mark) = (if on { "on" } else { "off" }, if marked { " marked" } else { "" });
            format!("<span class=\"tile {state}{mark}\">{}</span>", u8::from(on))
        }
        Tile::Press { pressed, number } => {
            let number = number.map(|number| number.to_string()).unwrap_or_default();
            format!("<span class=\"tile{}\">{number}</span>", if pressed { " pressed" } else { "" })
        }
    };
    let is_marked = |tile: &Tile| match *tile {
        Tile::Hole => false,
        Tile::Light { on: marked, .. } | Tile::Press { pressed: marked, .. } => marked,
    };
    let in_digits =
        |row: &[Tile]| row.iter().map(|tile| if is_marked(tile) { "1 " } else { "0 " }).collect::<String>();
    let spoken = tiles.chunks(*columns).map(in_digits).collect::<Vec<_>>().join("/ ");
    format!(
        "<figure><div class=\"board\" style=\"--columns:{columns}\" role=\"img\" aria-label=\"{}\">{}</div>\
         <figcaption>{}</figcaption></figure>",
        spoken.trim_end(),
        tiles.iter().map(tile).collect::<String>(),
        xml_escaped(caption)
    )
}

fn matrix(matrix: &Tableau) -> String {
    let mut table = format!("<table class=\"matrix\" style=\"--rows:{}\">", matrix.row_labels.len());
    let unknown = |column: usize| {
        let numbers: Vec<String> = matrix.column_labels.iter().map(|line| line[column].to_string()).collect();
        let joint = if numbers.iter().any(|number| number.len() > 1) { "," } else { "" };
        format!("<th><var>x</var><sub>{}</sub></th>", numbers.join(joint))
    };
    table += &format!("<tr><td></td>{}</tr>", (0..matrix.unknowns()).map(unknown).collect::<String>());
    for (label, entries) in matrix.row_labels.iter().zip(matrix.entries.rows()) {
        let entry = |&entry| if bool::from(entry) { "<td class=\"one\">1</td>" } else { "<td>0</td>" };
        table += &format!(
            "<tr><th class=\"stub\">{label}</th>{}</tr>",
            entries.iter().map(entry).collect::<String>()
        );
    }
    table + "</table>"
}

pub fn prose(document: &Document, text: &str) -> String {
    let marked_up = |span| match span {
        Span::Plain(text) => with_whole_cells(&xml_escaped(text), "&nbsp;"),
        Span::Term(text) => format!("<b>{}</b>", xml_escaped(text)),
        Span::Math(text) if !text.contains(char::is_alphabetic) => text.replace(' ', "&nbsp;"),
        Span::Math(text) => format!("<var>{}</var>", xml_escaped(text)),
        Span::Exponent(digits) => format!("<sup>{digits}</sup>"),
        Span::Subscript(digits) => format!("<sub>{digits}</sub>"),
        Span::Name(name) => format!("<bdi>{}</bdi>", xml_escaped(name)),
    };
    document.spans(text).into_iter().map(marked_up).collect()
}
