//! A lesson as one web page: the document, with a widget wherever it depends on the start.
//!
//! The scripts in `page/` get A, the recorded steps and the quiet patterns as JSON. They replay those
//! steps and never eliminate. A summary has no steps, so its page has no script.

use serde_json::{Value, json};

use super::document::{
    Document, Drawing, Element, Figure, Key, Span, Tableau, Tile, Widget, with_whole_cells,
};
use super::story;
use super::subject::Subject;
use super::trace::Trace;
use crate::gf2::Bits;
use crate::gf2::plain::Step;
use crate::words::xml_escaped;

/// They share one scope, and `main.js` starts them.
const SCRIPTS: [&str; 9] = [
    include_str!("page/lesson.js"),
    include_str!("page/algebra.js"),
    include_str!("page/state.js"),
    include_str!("page/draw.js"),
    include_str!("page/game.js"),
    include_str!("page/elimination.js"),
    include_str!("page/solutions.js"),
    include_str!("page/parity.js"),
    include_str!("page/main.js"),
];

pub fn render(document: &Document, subject: &Subject) -> String {
    let scripts = subject.trace.as_ref().map_or_else(String::new, |trace| {
        // With no `<` in it, the data can neither end its element nor open a comment.
        let data = data(document, subject, trace).to_string().replace('<', "\\u003c");
        format!(
            "<script type=\"application/json\" id=\"lesson\">{data}</script>\n<script type=\"module\">\n{}</script>",
            SCRIPTS.join("\n")
        )
    });
    format!(
        include_str!("page/page.html"),
        title = prose(document, &document.title),
        style = include_str!("page/page.css"),
        body = document.elements.iter().map(|one| element(document, one) + "\n").collect::<String>(),
        scripts = scripts
    )
}

/// The `Lesson` that `page/lesson.js` describes.
fn data(document: &Document, subject: &Subject, trace: &Trace) -> Value {
    let digits = |bits: &Bits, places: &[usize]| -> String {
        places.iter().map(|&place| if bits.get(place) { '1' } else { '0' }).collect()
    };
    let (size, start) = (subject.puzzle.shape().size, subject.puzzle.board().on());
    let goal = |index: usize| {
        let mut target = subject.changes[index].clone();
        target ^= start;
        json!({ "name": subject.goals()[index], "side": subject.sides()[index], "cells": digits(&target, &trace.cells) })
    };
    let press = |(column, &press): (usize, &usize)| {
        json!({
            "label": subject.press_label(press),
            "name": subject.is_named(press).then(|| &document.names[press]),
            "toggles": trace.matrix.column(column).iter().map(ToString::to_string).collect::<String>(),
        })
    };
    let step = |step: &Step| {
        let pivot = step.pivot.as_ref();
        json!({
            "caption": prose(document, &story::caption(subject, trace, step)),
            "pivot": pivot.map(|pivot| json!({ "row": pivot.row, "foundIn": pivot.found_in, "addedTo": pivot.added_to })),
        })
    };
    json!({
        "rows": size.rows(),
        "columns": size.columns(),
        "places": trace.cells,
        "hasButtons": subject.buttons().is_some(),
        "presses": trace.presses.iter().enumerate().map(press).collect::<Value>(),
        "start": digits(start, &trace.cells),
        "goals": (0..subject.changes.len()).map(goal).collect::<Value>(),
        "steps": trace.steps.iter().map(step).collect::<Value>(),
        "quiet": trace.quiet_patterns().iter().map(|pattern| digits(pattern, &trace.presses)).collect::<Value>(),
        "answer": subject.outcome.solution().map(|solution| json!({
            "goal": subject.chosen_goal(),
            "presses": digits(&solution.presses, &trace.presses),
            "floor": solution.lower_bound(),
        })),
    })
}

fn element(document: &Document, element: &Element) -> String {
    let prose = |text: &str| prose(document, text);
    match element {
        Element::Heading(text) => format!("<h2>{}</h2>", prose(text)),
        Element::Paragraph(text) => format!("<p>{}</p>", prose(text)),
        Element::Result(text) => format!("<p class=\"result\">{}</p>", prose(text)),
        Element::Key(Key::Boards) => {
            "<p class=\"key\">A light cell with a 1 is on, a dark cell with a 0 is off, \
                                    and a circle is a press.</p>"
                .into()
        }
        Element::Key(Key::Matrices) => "<p class=\"key\">The matrix is shown after each step. The pivot is boxed, \
                                      earlier pivots are underlined, and + marks the rows that the pivot's row \
                                      was added to. A 1 on a round tab ends a row that reads 0&nbsp;=&nbsp;1.</p>"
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
        Element::Live(Widget::Game, _) => include_str!("page/game.html").into(),
        Element::Live(Widget::Change, _) => "<div id=\"change\" class=\"figures\"></div>".into(),
        Element::Live(Widget::Elimination, _) => include_str!("page/elimination.html").into(),
        Element::Live(Widget::Solutions, _) => include_str!("page/solutions.html").into(),
        Element::Live(Widget::Parity, _) => "<div id=\"parity\" class=\"card\"></div>".into(),
    }
}

fn figure(figure: &Figure) -> String {
    match figure {
        Figure::Board(drawing) => board(drawing),
        Figure::Tableau(entries) => format!("<figure>{}</figure>", matrix(entries)),
    }
}

/// The same markup as `figure` in `page/draw.js`.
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
    for (name, numbers) in &matrix.column_labels {
        let labels: String = numbers.iter().map(|number| format!("<th>{number}</th>")).collect();
        table += &format!("<tr><th class=\"stub\">{name}</th>{labels}</tr>");
    }
    for (label, entries) in matrix.row_labels.iter().zip(matrix.entries.rows()) {
        let entry = |&entry| if bool::from(entry) { "<td class=\"one\">1</td>" } else { "<td>0</td>" };
        table += &format!(
            "<tr><th class=\"stub\">{label}</th>{}</tr>",
            entries.iter().map(entry).collect::<String>()
        );
    }
    table + "</table>"
}

fn prose(document: &Document, text: &str) -> String {
    let marked_up = |span| match span {
        Span::Plain(text) => with_whole_cells(&xml_escaped(text), "&nbsp;"),
        Span::Term(text) => format!("<b>{}</b>", xml_escaped(text)),
        Span::Math(text) if !text.contains(char::is_alphabetic) => text.replace(' ', "&nbsp;"),
        Span::Math(text) => format!("<var>{}</var>", xml_escaped(text)),
        Span::Exponent(digits) => format!("<sup>{digits}</sup>"),
        Span::Name(name) => format!("<bdi>{}</bdi>", xml_escaped(name)),
    };
    document.spans(text).into_iter().map(marked_up).collect()
}
