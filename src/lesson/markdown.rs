//! A lesson as Markdown. Figures are the text format's, fenced.

use super::document::{Document, Element, Span, flattened};
use super::text;

pub fn render(document: &Document) -> String {
    let prose = |text: &str| prose(document, text);
    let mut parts = vec![format!("# {}", prose(&document.title))];
    let mut sections = 0;
    for element in flattened(&document.elements) {
        parts.push(match element {
            Element::Heading(text) => {
                sections += 1;
                format!("## {sections}. {}", prose(text))
            }
            Element::Paragraph(text) => prose(text),
            Element::Result(text) => format!("> {}", prose(text)),
            Element::Key(which) => prose(&text::key(*which)),
            Element::Figures(figures) => fenced(&text::figures(document, figures)),
            Element::Step(caption, matrix, _) => prose(caption) + "\n\n" + &fenced(&text::matrix(matrix)),
            Element::Table(rows) => {
                let line = |row: &Vec<String>| {
                    row.iter().map(|cell| format!("| {} ", prose(cell))).collect::<String>() + "|"
                };
                let mut lines: Vec<String> = rows.iter().map(line).collect();
                lines.insert(1, "|---".repeat(rows[0].len()) + "|");
                lines.join("\n")
            }
            Element::Live(..) => continue,
            Element::Exercise(number, _) => format!("## Exercise {number}"),
            Element::Blanks(labels) => text::blanks(labels, "\\_"),
        });
    }
    parts.join("\n\n") + "\n"
}

fn fenced(lines: &[String]) -> String {
    let body: String = lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect();
    // A name may hold a fence, which a longer one outlasts.
    let fence = "`".repeat(body.split(|symbol| symbol != '`').map(|run| run.len() + 1).fold(3, usize::max));
    format!("{fence}text\n{body}{fence}")
}

fn prose(document: &Document, text: &str) -> String {
    let marked_up = |span| match span {
        Span::Plain(text) => text.to_owned(),
        Span::Term(text) => format!("**{text}**"),
        Span::Math(text) => format!("*{text}*"),
        Span::Exponent(digits) => format!("<sup>{digits}</sup>"),
        Span::Subscript(digits) => format!("<sub>{digits}</sub>"),
        Span::Name(name) => format!("“{}”", escaped(name)),
    };
    document.spans(text).into_iter().map(marked_up).collect()
}

/// Only ASCII punctuation means anything in Markdown. A character reference is plain text in every
/// dialect, whereas some read `\(` as the start of mathematics or ignore `\<`.
fn escaped(name: &str) -> String {
    let escape = |symbol: char| match symbol.is_ascii_punctuation() {
        true => format!("&#{};", u32::from(symbol)),
        false => symbol.into(),
    };
    name.chars().map(escape).collect()
}
