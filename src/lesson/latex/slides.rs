//! A document as slides: a frame for each step, and as much of the rest on each as has room.

use super::{board, element, matrix, panel, preamble, prose, tabular};
use crate::lesson::document::{Document, Element, Figure, flattened};

/// What a frame holds, in lines of text, and the letters in one.
const FRAME_LINES: f64 = 17.0;
const LINE_LETTERS: f64 = 92.0;
/// The cells of boards that fit across a frame, and the lines that a row of cells takes.
const FRAME_CELLS: f64 = 28.0;
const CELL_LINES: f64 = 1.1;
const TABLE_ROWS: usize = 8;

struct Deck<'a> {
    document: &'a Document,
    frames: String,
    title: String,
    /// The parts of the frame that is being filled, each with its lines.
    parts: Vec<(String, f64)>,
    /// Whether the last of those is a paragraph, which would introduce a figure or a table.
    ends_in_prose: bool,
}

pub fn render(document: &Document) -> String {
    let title = prose(document, &document.title);
    let mut deck = Deck {
        document,
        frames: String::new(),
        title: title.clone(),
        parts: Vec::new(),
        ends_in_prose: false,
    };
    flattened(&document.elements).into_iter().for_each(|element| deck.element(element));
    deck.finish();
    let (preamble, frames) = (preamble(include_str!("beamer.tex"), &deck.frames), deck.frames);
    format!(
        "{preamble}\\title{{{title}}}\\author{{}}\\date{{}}\n\n\\begin{{document}}\n\
         \\begin{{frame}}\\titlepage\\end{{frame}}\n\n{frames}\\end{{document}}\n"
    )
}

impl Deck<'_> {
    fn element(&mut self, one: &Element) {
        let (document, lines) = (self.document, |text: &str| (text.len() as f64 / LINE_LETTERS).ceil() + 0.5);
        match one {
            Element::Heading(text) => self.begin(prose(document, text)),
            Element::Exercise(number, _) => self.begin(format!("Exercise {number}")),
            Element::Paragraph(text) => {
                self.ends_in_prose = false;
                self.add(&element(document, one), lines(text));
                self.ends_in_prose = true;
            }
            Element::Result(text) => self.add(&element(document, one), lines(text) + 1.0),
            Element::Key(_) => self.add(&element(document, one), 2.5),
            Element::Live(..) | Element::Blanks(_) => {}
            Element::Table(rows) => {
                for body in rows[1..].chunks(TABLE_ROWS) {
                    let height: f64 = body.iter().map(|row| lines(&row.concat().repeat(2)) - 0.5).sum();
                    self.add(&tabular(document, &rows[0], body), height + 3.0);
                }
            }
            Element::Figures(figures) => {
                let widest = figures.iter().map(figure_width).fold(4.0, f64::max);
                for line in figures.chunks(((FRAME_CELLS / (widest + 1.0)) as usize).max(1)) {
                    let height = |figure: &Figure| match figure {
                        Figure::Board(drawing) => drawing.layout.extent.y * CELL_LINES,
                        Figure::Tableau(tableau) => tableau.entries.nrows() as f64 * 0.8 + 2.0,
                    };
                    let panels: String = line.iter().map(|figure| panel(document, figure)).collect();
                    let tallest = line.iter().map(height).fold(0.0, f64::max).min(FRAME_LINES * 0.6);
                    self.add(&format!("\\begin{{flow}}\\renewcommand{{\\panelheight}}{{.55\\textheight}}\n{panels}\\end{{flow}}"), tallest + 2.0);
                }
            }
            Element::Step(caption, after, beside) => {
                let enlarged = |picture: String, share: &str| {
                    format!("\\enlarged{{{picture}}}{{{share}\\linewidth}}{{.68\\textheight}}")
                };
                let pictures = match beside {
                    Some(drawing) => {
                        enlarged(board(drawing), ".3") + "\\hfill" + &enlarged(matrix(after), ".67")
                    }
                    None => enlarged(matrix(after), "1"),
                };
                // Two lines for every caption keep the matrix still from one frame to the next.
                let caption =
                    format!("\\parbox[t][2.4\\baselineskip]{{\\linewidth}}{{{}}}", prose(document, caption));
                self.finish();
                self.add(&format!("{caption}\n\n{pictures}"), f64::INFINITY);
            }
        }
    }

    fn begin(&mut self, title: String) {
        self.finish();
        self.title = title;
    }

    fn add(&mut self, content: &str, lines: f64) {
        if self.parts.iter().map(|part| part.1).sum::<f64>() + lines > FRAME_LINES {
            let introduction = self.parts.pop_if(|_| self.ends_in_prose);
            self.finish();
            self.parts.extend(introduction);
        }
        self.parts.push((format!("{content}\n\n"), lines));
        self.ends_in_prose = false;
    }

    fn finish(&mut self) {
        let (body, title): (String, _) = (self.parts.drain(..).map(|part| part.0).collect(), &self.title);
        if !body.is_empty() {
            self.frames += &format!(
                "\\begin{{frame}}[t]{{{title}}}\\begin{{fitted}}\n{body}\\end{{fitted}}\\end{{frame}}\n\n"
            );
        }
    }
}

/// In cells of a board.
fn figure_width(figure: &Figure) -> f64 {
    match figure {
        Figure::Board(drawing) => drawing.layout.extent.x,
        Figure::Tableau(tableau) => 0.7 * (tableau.entries.ncols() + 4) as f64,
    }
}
