//! Reads boards, puzzles, wirings, graphs and matrices as people really save them.
//!
//! Input is validated once, here. Whatever could be read in two ways is an error that names the
//! setting that settles it; nothing is guessed.

mod alist;
mod costs;
mod flip;
mod foreign;
mod graph;
mod grid;
mod market;
mod options;
mod pbm;
mod puzzles;
mod ragged;
pub(crate) mod source;
mod text;
mod wiring;

use std::io::{Cursor, Read};
use std::ops::Range;
use std::str::FromStr;

use grid::Contest;
pub use options::Entry;
use options::{Expected, Options, Parsed};
use source::Source;

use crate::error::{Cause, Error, ParseError, Result};
use crate::gf2::Matrix;
use crate::puzzle::{Board, Puzzle, Size, Wiring};
use crate::text::words::quoted;

/// Reads one input in any of the command line's spellings, in time linear in its length. It buffers
/// for itself. Every method fails with an [`Error::Parse`] that gives the line and column.
///
/// ```
/// use crossflip::Reader;
///
/// let text = "bw\nww\n\nwb\nbb\n";
/// let boards: Vec<_> = Reader::new(text.as_bytes()).on("b")?.boards().collect::<Result<_, _>>()?;
/// assert_eq!(boards[1].board.to_string(), "-+\n++\n");
/// # Ok::<(), crossflip::Error>(())
/// ```
pub struct Reader<'a> {
    source: Source<'a>,
    name: String,
    options: Options,
}

impl<'a> Reader<'a> {
    /// Reads from a file, standard input, a byte slice or the like.
    pub fn new(input: impl Read + 'a) -> Self {
        Self { source: Source::new(input), name: String::new(), options: Options::default() }
    }

    /// Sets the name that errors give the input.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets the size of each board: this checks it, settles an ambiguous header, confirms holes, and
    /// splits a batch that has no separators.
    #[must_use]
    pub fn size(mut self, size: Size) -> Self {
        self.options.size = Some(size);
        self
    }

    /// Sets the size and the holes of each board, as those of another. A single board may then leave its holes out.
    ///
    /// ```
    /// use crossflip::{Polygon, Reader};
    ///
    /// let entry = Reader::new("10/011/00".as_bytes()).within(&Polygon::Hexagon.board(2)?).board()?;
    /// assert_eq!(entry.board, "_10/011/00_".parse()?);
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    #[must_use]
    pub fn within(mut self, shape: &Board) -> Self {
        self.options.shape = shape.shape().has_holes().then(|| shape.shape().clone());
        self.size(shape.size())
    }

    /// Takes puzzle files and links wherever a board is read, and gives each as [`Entry::puzzle`]. They are
    /// refused otherwise, since their goals and locks would be lost.
    #[must_use]
    pub fn or_puzzles(mut self) -> Self {
        self.options.takes_puzzles = true;
        self
    }

    /// Reads exactly one puzzle file or link, as [`report::export`](crate::report::export) writes them.
    ///
    /// ```
    /// let file = r#"{"version": 1, "board": ["010", "111", "010"], "rule": "lights-out"}"#;
    /// let puzzle = crossflip::Reader::new(file.as_bytes()).puzzle()?;
    /// assert_eq!(crossflip::solve(&puzzle)?.count(), Some(1));
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is damaged, from a later release or over a limit, or is only a board.
    pub fn puzzle(self) -> Result<Puzzle> {
        let bare =
            ParseError::new(1, 1, "this is a board, and not a puzzle file or a link").named(&self.name);
        Ok(*self.or_puzzles().board()?.puzzle.ok_or(bare)?)
    }

    /// Sets the symbols that mean on. One other symbol may then mean off.
    ///
    /// # Errors
    /// [`Error::Invalid`] if there are none, or one of them is a space, separator, quote or bracket.
    pub fn on(mut self, symbols: &str) -> Result<Self> {
        let on: std::rc::Rc<[char]> = symbols.chars().filter_map(text::fold).collect();
        if on.is_empty() || on.iter().any(|&symbol| text::is_punctuation(symbol)) {
            let problem = "give symbols other than spaces, separators, quotes and brackets";
            return Err(Error::invalid(format!("{} cannot mean on; {problem}", quoted(symbols))));
        }
        self.options.on = on;
        Ok(self)
    }

    /// Reads exactly one board: text, a Flip game ID or a PBM image.
    ///
    /// # Errors
    /// If the input is malformed, ambiguous, over a limit, or holds no board or several.
    pub fn board(self) -> Result<Entry> {
        self.boards_of(Expected::Board).next().expect("an input with no board gives an error")
    }

    /// Reads one board for its size and holes alone, so `_` is a hole even if every other cell is on.
    ///
    /// # Errors
    /// As for [`Reader::board`].
    pub fn shape(mut self) -> Result<Entry> {
        self.options.is_shape = true;
        self.board()
    }

    /// Reads one board in which `?` is a cell that may end either way. Those cells are off in it, and come
    /// beside it as a board for [`Puzzle::with_free`], if there are any.
    ///
    /// ```
    /// let (goal, free) = crossflip::Reader::new("1?0".as_bytes()).target()?;
    /// assert_eq!((goal.board, free), ("100".parse()?, Some("010".parse()?)));
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Reader::board`].
    pub fn target(mut self) -> Result<(Entry, Option<Board>)> {
        self.options.is_target = true;
        let mut goal = self.board()?;
        let free = goal.free.take().map(|free| *free);
        Ok((goal, free))
    }

    /// Reads costs for [`Puzzle::with_costs`]: whole numbers laid out as the puzzle's presses are, with `_` allowed
    /// at a hole, or a line `name: cost` for each button or vertex.
    ///
    /// # Errors
    /// If one is negative or not whole, or they have another shape.
    pub fn costs(self, puzzle: &Puzzle) -> Result<Vec<u64>> {
        self.read_with(|mut source, _| costs::read(&mut source, puzzle))
    }

    /// Reads a batch of boards, each as it is asked for. An error ends it.
    pub fn boards(self) -> impl Iterator<Item = Result<Entry>> + 'a {
        self.boards_of(Expected::Batch)
    }

    fn boards_of(self, expected: Expected) -> impl Iterator<Item = Result<Entry>> + 'a {
        let Self { source, name, mut options } = self;
        options.expected = expected;
        let (mut unopened, mut boards) = (Some(source), None);
        std::iter::from_fn(move || {
            let entry = match unopened.take() {
                Some(source) => {
                    Boards::open(source, &options).and_then(|open| boards.insert(open).next(&options))
                }
                None => boards.as_mut()?.next(&options),
            };
            // A shape has none of the settings that a remedy would name.
            let worded = |error: ParseError| if options.is_shape { error.without_remedies() } else { error };
            entry
                .inspect_err(|_| boards = None)
                .map_err(|error| worded(error).named(&name).into())
                .transpose()
        })
    }

    /// Reads a wiring for a board: one button a line, with an optional `name:` and then its cells,
    /// numbered from 1.
    ///
    /// # Errors
    /// If it is malformed or empty, repeats a name or a cell, or reaches a hole or a cell that the board lacks.
    pub fn wiring(self, board: &Board) -> Result<Wiring> {
        self.read_with(|mut source, _| wiring::read(&mut source, board.shape()))
    }

    /// Reads a matrix: rows of `0` and `1` in any spelling of a board, PBM, Matrix Market or alist.
    ///
    /// # Errors
    /// If it is malformed or over a limit.
    pub fn matrix(self) -> Result<Matrix> {
        Ok(self.read_with(divided_matrix)?.0)
    }

    /// Reads an augmented matrix, whose rows are like `1 1 | 0` or `11 0`, as its left and right sides.
    ///
    /// ```
    /// let (a, b) = crossflip::Reader::new("1 1 | 0\n0 1 | 1\n".as_bytes()).system()?;
    /// assert_eq!(a.solve(&b)?.to_string(), "1\n1\n");
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`Reader::matrix`], or if its rows are not all divided in one place.
    pub fn system(self) -> Result<(Matrix, Matrix)> {
        self.read_with(|source, options| match divided_matrix(source, options)? {
            (matrix, Some(left)) => Ok(split(&matrix, left)),
            _ => Err(ParseError::new(1, 1, "this matrix has no right-hand side")
                .edit("write each row like '1 1 | 0', or give the two sides apart")),
        })
    }

    /// Reads a matrix, and takes off its last column if its rows are like `1 1 | 0`. A bar anywhere else, as in a
    /// code's `1 1 | 1 0`, divides nothing.
    ///
    /// # Errors
    /// As for [`Reader::matrix`].
    pub fn matrix_and_side(self) -> Result<(Matrix, Option<Matrix>)> {
        Ok(match self.read_with(divided_matrix)? {
            (matrix, Some(left)) if left + 1 == matrix.columns() => {
                let (a, b) = split(&matrix, left);
                (a, Some(b))
            }
            (matrix, _) => (matrix, None),
        })
    }

    /// Whether a puzzle file or a link comes next.
    #[cfg(feature = "python")]
    pub(crate) fn has_puzzles(mut self) -> bool {
        puzzles::comes_next(&mut self.source).unwrap_or(false)
    }

    /// Refuses a foreign file, reads any other, and names the input in an error.
    fn read_with<T>(mut self, read: impl FnOnce(Source<'a>, Options) -> Parsed<T>) -> Result<T> {
        let value = foreign::refuse(&mut self.source).and_then(|()| read(self.source, self.options));
        Ok(value.map_err(|error| error.named(&self.name))?)
    }
}

fn split(matrix: &Matrix, left: usize) -> (Matrix, Matrix) {
    let side = |columns: Range<usize>| {
        Matrix::from_rows(columns.len(), matrix.to_rows().map(|row| row.slice(columns.clone())))
    };
    (side(0..left), side(left..matrix.columns()))
}

/// A matrix in the format that its first lines show, and the columns to the left of any divider.
fn divided_matrix(mut source: Source, options: Options) -> Parsed<(Matrix, Option<usize>)> {
    if pbm::comes_next(&mut source)? {
        return Ok((pbm::matrix(&mut source)?, None));
    } else if market::comes_next(&mut source)? {
        return Ok((market::read(&mut source)?, None));
    } else if alist::comes_next(&mut source)? {
        return Ok((alist::read(&mut source)?, None));
    }
    let mut contest = Contest::new(source, Options { expected: Expected::Matrix, ..options });
    // A matrix has none of the settings that a remedy would name.
    let entry = contest.next().map_err(ParseError::without_remedies)?;
    let Entry { board, .. } = entry.expect("an input with no rows gives an error");
    let size = board.size();
    Matrix::check_size(size.rows(), size.columns()).map_err(|problem| ParseError::refused(1, problem))?;
    let rows = (0..size.rows()).map(|row| board.on().slice(size.row(row)));
    Ok((Matrix::from_rows(size.columns(), rows), contest.divider()))
}

/// The boards of an input. Its first bytes say what kind it is.
enum Boards<'a> {
    Images(Source<'a>),
    Puzzles(Source<'a>),
    Text(Box<Contest<'a>>),
}

impl<'a> Boards<'a> {
    fn open(mut source: Source<'a>, options: &Options) -> Parsed<Self> {
        foreign::refuse(&mut source)?;
        if let Some(shape) = options.shape.as_ref().filter(|_| !options.is_batch())
            && let Some(rows) = ragged::with_holes(&mut source, shape)?
        {
            source = Source::new(Cursor::new(rows));
        }
        Ok(if pbm::comes_next(&mut source)? {
            Self::Images(source)
        } else if puzzles::comes_next(&mut source)? {
            Self::Puzzles(source)
        } else {
            Self::Text(Box::new(Contest::new(source, options.clone())))
        })
    }

    #[inline]
    fn next(&mut self, options: &Options) -> Parsed<Option<Entry>> {
        let entry = match self {
            Self::Text(contest) => contest.next(),
            Self::Images(source) => pbm::next_board(source, options),
            Self::Puzzles(source) => puzzles::next(source, options),
        };
        match (entry, &options.shape) {
            (Ok(Some(entry)), Some(shape)) => entry.with_holes(shape).map(Some),
            (Err(error), Some(_)) if error.cause() == Cause::Malformed && matches!(self, Self::Text(_)) => {
                Err(error.edit("write _ at every hole of the shape, corners too, or at none"))
            }
            (entry, _) => entry,
        }
    }
}

impl std::fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Rows may be joined by `/`. A Flip game ID is refused, since its rule would be lost: use a [`Reader`].
///
/// What a board displays means just that board here, even where a reader would be in doubt: `1` above
/// `0` is two rows.
impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(board) = Board::from_displayed(text.split_terminator(['\n', '/'])) {
            return board;
        }
        match Reader::new(text.as_bytes()).board()? {
            Entry { board, rule: None, .. } => Ok(board),
            _ => Err(Error::invalid("expected a plain board, but this is a Flip game ID with its own rule")),
        }
    }
}
