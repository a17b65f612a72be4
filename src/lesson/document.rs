//! A lesson or a worksheet with no format yet: headings, paragraphs, boards, matrices and tables.

use std::rc::Rc;

use ndarray::Array2;

use crate::gf2::Gf2;
use crate::layout::Layout;

pub struct Document {
    pub title: Prose,
    pub elements: Vec<Element>,
    /// The names of a wiring's buttons. They are the only text that users write, and prose refers to
    /// them by index, so they never pass through its markup.
    pub names: Vec<String>,
}

/// Text with a little markup: `*a new term*`, `$mathematics$`, `2^16`, `$x$_12` or `$x$_{a}`, and `@3@` for name 3.
pub type Prose = String;

pub enum Span<'a> {
    Plain(&'a str),
    Term(&'a str),
    Math(&'a str),
    Exponent(&'a str),
    Subscript(&'a str),
    Name(&'a str),
}

pub enum Element {
    Heading(Prose),
    Paragraph(Prose),
    /// A conclusion, set off from the text around it.
    Result(Prose),
    /// How to read the figures, which each format says in its own words.
    Key(Key),
    /// Figures side by side.
    Figures(Vec<Figure>),
    /// A step of the elimination, the matrix after it, and for a slide the board to set beside that.
    Step(Prose, Box<Tableau>, Option<Box<Drawing>>),
    /// Rows of cells; the first row is the header.
    Table(Vec<Vec<Prose>>),
    /// Elements that depend on the start. The page, where that can be edited, has a widget instead.
    Live(Widget, Vec<Element>),
    /// A numbered exercise, which stays on one sheet of paper.
    Exercise(usize, Vec<Element>),
    /// Labels, each with a line to write on.
    Blanks(&'static [&'static str]),
}

#[derive(Clone, Copy)]
pub enum Key {
    /// With the marks that may be drawn.
    Boards(Tile),
    Matrices,
}

#[derive(Clone, Copy)]
pub enum Widget {
    Game,
    Change,
    Elimination,
    Solutions,
    Parity,
    Chase,
    Comparison,
}

pub enum Figure {
    Board(Drawing),
    Tableau(Tableau),
}

pub struct Drawing {
    pub caption: Prose,
    pub layout: Rc<Layout>,
    /// One for each cell of the layout, holes counted.
    pub tiles: Vec<Tile>,
}

impl Drawing {
    pub fn new(caption: impl Into<Prose>, layout: &Rc<Layout>, tile: impl Fn(usize) -> Tile) -> Self {
        let tiles = (0..layout.shape.size.area()).map(tile).collect();
        Self { caption: caption.into(), layout: layout.clone(), tiles }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tile {
    /// Whether it is on, or `None` for a place to press.
    pub light: Option<bool>,
    pub is_pressed: bool,
    /// As the cells of a certificate are.
    pub is_marked: bool,
    pub is_locked: bool,
    pub is_free: bool,
    /// For a place to press to show.
    pub number: Option<usize>,
}

impl Tile {
    pub fn light(is_on: bool) -> Self {
        Self { light: Some(is_on), ..Self::default() }
    }

    /// The sentences that explain the marks that it has: a certificate's, a lock, and a free cell's.
    pub fn explained(self, sentences: [&str; 3]) -> String {
        let shown = [self.is_marked, self.is_locked, self.is_free].into_iter().zip(sentences);
        shown.filter(|&(is_shown, _)| is_shown).map(|(_, sentence)| format!(" {sentence}")).collect()
    }
}

/// Columns of A, perhaps with right-hand sides after them.
#[derive(Clone, Default)]
pub struct Tableau {
    pub entries: Array2<Gf2>,
    pub row_labels: Vec<String>,
    /// The subscripts of the unknowns, which read downwards: lines with a part for each column of A.
    pub column_labels: Vec<Vec<String>>,
    /// For each finished row, the subscript of the unknown that it decides. Those rows come first.
    pub decides: Vec<String>,
    /// The names of the right-hand sides.
    pub sides: &'static [&'static str],
    /// The row and column of the pivot just taken.
    pub pivot: Option<(usize, usize)>,
    /// The rows that the pivot's row was added to.
    pub added_to: Vec<usize>,
    /// Whether its entries are left for the reader to fill in.
    pub is_blank: bool,
}

impl Tableau {
    /// The number of columns left of the right-hand sides.
    pub fn unknowns(&self) -> usize {
        self.entries.ncols() - self.sides.len()
    }
}

/// Joins the texts that apply.
pub fn chosen<'a>(texts: impl IntoIterator<Item = (&'a str, bool)>) -> String {
    texts.into_iter().filter_map(|(text, applies)| applies.then_some(text)).collect()
}

impl Element {
    pub fn tableau(tableau: Tableau) -> Self {
        Self::Figures(vec![Figure::Tableau(tableau)])
    }

    pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [Prose; N]>) -> Self {
        Self::Table([header.map(Prose::from)].into_iter().chain(rows).map(Vec::from).collect())
    }

    pub fn reword(&mut self, reworded: &impl Fn(&str) -> Prose) {
        let change = |prose: &mut Prose| *prose = reworded(prose);
        match self {
            Self::Heading(text) | Self::Paragraph(text) | Self::Result(text) | Self::Step(text, ..) => {
                change(text)
            }
            Self::Table(rows) => rows.iter_mut().flatten().for_each(change),
            Self::Live(_, inner) | Self::Exercise(_, inner) => {
                inner.iter_mut().for_each(|one| one.reword(reworded))
            }
            Self::Figures(figures) => figures.iter_mut().for_each(|figure| {
                if let Figure::Board(drawing) = figure {
                    change(&mut drawing.caption);
                }
            }),
            Self::Key(_) | Self::Blanks(_) => {}
        }
    }
}

/// For a format that nests nothing: every element, each followed by any that it holds.
pub fn flattened(elements: &[Element]) -> Vec<&Element> {
    let mut all = Vec::new();
    for element in elements {
        all.push(element);
        if let Element::Live(_, inner) | Element::Exercise(_, inner) = element {
            all.extend(flattened(inner));
        }
    }
    all
}

impl Document {
    /// Takes prose apart at its markup.
    pub fn spans<'a>(&'a self, mut prose: &'a str) -> Vec<Span<'a>> {
        let mut spans = Vec::new();
        while let Some(at) = prose.find(['*', '$', '@', '^', '_']) {
            let (sign, rest) = prose[at..].split_at(1);
            let (inner, after) = match sign {
                "_" if rest.starts_with('{') => rest[1..].split_once('}').expect("braces come in pairs"),
                "^" | "_" => rest.split_at(script_length(rest)),
                _ => rest.split_once(sign).expect("markup comes in pairs"),
            };
            spans.push(Span::Plain(&prose[..at]));
            spans.push(match sign {
                "*" => Span::Term(inner),
                "$" => Span::Math(inner),
                "^" => Span::Exponent(inner),
                "_" => Span::Subscript(inner),
                _ => Span::Name(&self.names[inner.parse::<usize>().expect("a name is given by its index")]),
            });
            prose = after;
        }
        spans.push(Span::Plain(prose));
        spans
    }
}

/// The length of the 16, -1 or 2,10 that a text starts with.
fn script_length(text: &str) -> usize {
    let length = text.find(|symbol| !matches!(symbol, '0'..='9' | ',' | '-')).unwrap_or(text.len());
    text[..length].trim_end_matches([',', '-']).len()
}

/// Replaces the space in each cell's name, such as (1, 2), with one that no line breaks at.
pub fn with_whole_cells(text: &str, space: &str) -> String {
    let join = |piece: &str| match piece.split_once(", ") {
        Some((row, rest)) if row.parse::<usize>().is_ok() => format!("{row},{space}{rest}"),
        _ => piece.into(),
    };
    let mut pieces = text.split_inclusive('(');
    pieces.next().map(String::from).into_iter().chain(pieces.map(join)).collect()
}
