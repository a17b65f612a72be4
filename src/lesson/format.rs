//! The formats of a document.

use std::io::Write;

use super::document::Document;
use super::{html, latex, markdown, text};
use crate::error::Result;

/// A way to write a lesson or a worksheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Plain text for a terminal.
    #[default]
    Text,
    /// Markdown with tables, as GitHub reads it.
    Markdown,
    /// A whole document for pdflatex.
    Latex,
    /// One page that loads nothing else. A lesson is interactive, and a worksheet is for printing.
    Html,
    /// Slides for pdflatex, with a frame for each step.
    Beamer,
}

pub(super) fn render(
    out: &mut impl Write,
    format: Format,
    document: &Document,
    scripts: Option<String>,
) -> Result<()> {
    let rendered = match format {
        Format::Text => text::render(document),
        Format::Markdown => markdown::render(document),
        Format::Latex => latex::render(document),
        Format::Beamer => latex::slides::render(document),
        Format::Html => html::render(document, &scripts.unwrap_or_default()),
    };
    Ok(out.write_all(rendered.as_bytes())?)
}
