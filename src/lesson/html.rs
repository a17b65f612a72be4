//! A document as one web page, with a widget wherever it depends on the start.

use super::document::{
    Document, Drawing, Element, Figure, Key, Span, Tableau, Tile, Widget, chosen, with_whole_cells,
};
use crate::layout::{Point, rounded};
use crate::text::markup::xml_escaped;

pub fn render(document: &Document, scripts: &str) -> String {
    format!(
        include_str!("page/page.html"),
        title = prose(document, &document.title),
        style = [crate::page::STYLE, include_str!("page/page.css")].concat(),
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
        Element::Key(Key::Boards(marks)) => format!(
            "<p class=\"key\">Light with a 1 is on, dark with a 0 is off, and a blue disc is a press.{}</p>",
            marks.explained(["Square frames mark a certificate.", "A padlock marks a locked press.", "A dotted outline is free."])
        ),
        Element::Key(Key::Matrices) => "<p class=\"key\">The pivot is boxed, earlier pivots are underlined, and + marks \
                                        the equations that the pivot's was added to. A 1 on a round tab ends an \
                                        equation that reads 0&nbsp;=&nbsp;1.</p>"
            .into(),
        Element::Figures(all) => {
            format!("<div class=\"figures\">{}</div>", all.iter().map(|one| figure(document, one)).collect::<String>())
        }
        Element::Step(caption, after, _) => format!("<figure class=\"step\"><p>{}</p>{}</figure>", prose(caption), matrix(after)),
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

fn figure(document: &Document, figure: &Figure) -> String {
    match figure {
        Figure::Board(drawing) => format!(
            "<figure>{}<figcaption>{}</figcaption></figure>",
            board(drawing),
            prose(document, &drawing.caption)
        ),
        Figure::Tableau(entries) => format!("<figure>{}</figure>", matrix(entries)),
    }
}

/// The same markup as `src/page/board.js` makes.
fn board(Drawing { layout, tiles, .. }: &Drawing) -> String {
    let at = |at: Point| format!("style=\"--x:{};--y:{}\"", rounded(at.x), rounded(at.y));
    let tile = |(cell, centre): (usize, Point)| {
        let Tile { light, is_pressed, is_marked, is_locked, is_free, number } = tiles[cell];
        let classes = chosen([
            (" on", light == Some(true)),
            (" off", light == Some(false)),
            (" pressed", is_pressed),
            (" marked", is_marked),
            (" locked", is_locked),
            (" free", is_free),
        ]);
        let label = light.map(usize::from).or(number).map(|number| number.to_string()).unwrap_or_default();
        format!("<span class=\"tile{classes}\" {}>{label}</span>", at(centre))
    };
    let (width, height) = (rounded(layout.extent.x), rounded(layout.extent.y));
    let line = |ends: [Point; 2]| {
        format!("M{}", ends.map(|end| format!("{} {}", rounded(end.x), rounded(end.y))).join(" "))
    };
    let edges = match layout.segments().map(line).collect::<String>() {
        path if path.is_empty() => path,
        path => format!("<svg viewBox=\"0 0 {width} {height}\"><path d=\"{path}\"/></svg>"),
    };
    let names: String = layout
        .names
        .iter()
        .map(|name| format!("<bdi {}>{}</bdi>", at(name.centre), xml_escaped(&name.text)))
        .collect();
    let digit = |cell: usize| u8::from(tiles[cell].light.unwrap_or(tiles[cell].is_pressed)).to_string();
    format!(
        "<div class=\"board {}{}\" style=\"--columns:{width};--rows:{height}\" role=\"img\" aria-label=\"{}\">{edges}{}{names}</div>",
        layout.outline.name(),
        if layout.is_grid() { "" } else { " named" },
        xml_escaped(&layout.lines(2, digit).join(" / ")),
        layout.cells().map(tile).collect::<String>(),
    )
}

fn matrix(matrix: &Tableau) -> String {
    let (rows, columns) = matrix.entries.dim();
    let unknown = |column: usize| {
        let parts: Vec<&str> = matrix.column_labels.iter().map(|line| &*line[column]).collect();
        let joint = if parts.iter().any(|part| part.len() > 1) { "," } else { "" };
        format!("<th><var>x</var><sub>{}</sub></th>", parts.join(joint))
    };
    let sides = matrix.sides.iter().map(|side| format!("<th class=\"side\"><var>{side}</var></th>"));
    let heading: String = (0..matrix.unknowns()).map(unknown).chain(sides).collect();
    let line = |(row, label): (usize, &String)| {
        let entry = |column: usize| {
            let is_one = bool::from(matrix.entries[(row, column)]) && !matrix.is_blank;
            let classes = chosen([
                (" one", is_one),
                (" side", column >= matrix.unknowns()),
                (" pivot", matrix.pivot == Some((row, column))),
            ]);
            let class =
                if classes.is_empty() { classes } else { format!(" class=\"{}\"", classes.trim_start()) };
            format!("<td{class}>{}</td>", if matrix.is_blank { "" } else { ["0", "1"][usize::from(is_one)] })
        };
        let class = if matrix.added_to.contains(&row) { " class=\"added\"" } else { "" };
        let entries: String = (0..columns).map(entry).collect();
        format!("<tr{class}><th class=\"stub\">{label}</th>{entries}</tr>")
    };
    format!(
        "<table class=\"matrix{}\" style=\"--rows:{rows};--columns:{columns}\"><tr><th></th>{heading}</tr>{}</table>",
        if matrix.is_blank { " blank" } else { "" },
        matrix.row_labels.iter().enumerate().map(line).collect::<String>()
    )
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
