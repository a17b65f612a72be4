//! What a press toggles.

use std::fmt;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{Board, Cell, Shape, Size, Wiring};
use crate::error::{Error, Result};
use crate::gf2::{Bits, Matrix};
use crate::limits;
use crate::text::words::counted;

/// Steps down and right from a press.
pub(crate) type Offset = (isize, isize);

/// The cells that one press toggles, in increasing order.
pub(crate) type Column = SmallVec<[usize; 16]>;

/// The rules that have names, with their stencils. A new preset is one more line here.
const PRESETS: &[(&str, Option<&[Offset]>)] = &[
    ("row-column", None),
    ("lights-out", Some(LIGHTS_OUT)),
    ("knight", Some(&[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (0, 0), (1, -2), (1, 2), (2, -1), (2, 1)])),
    ("king", Some(&[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0), (1, 1)])),
    ("diagonal", Some(&[(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)])),
    ("hex", Some(&[(-1, 0), (-1, 1), (0, -1), (0, 0), (0, 1), (1, -1), (1, 0)])),
];
const LIGHTS_OUT: &[Offset] = &[(-1, 0), (0, -1), (0, 0), (0, 1), (1, 0)];

/// What each press toggles. The default is [`Rule::row_column`]. Cloning is cheap.
///
/// ```
/// use crossflip::Rule;
///
/// assert_eq!(Rule::stencil(&"010/111/010".parse()?)?, Rule::lights_out());
/// let torus = Rule::lights_out().wrapped()?;
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Rule(Kind);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    RowColumn,
    Stencil(Arc<Stencil>),
    Wiring(Arc<Wiring>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Stencil {
    /// In reading order, and never empty.
    pub offsets: Vec<Offset>,
    pub wrap: bool,
}

impl Stencil {
    /// Wrapped or not.
    pub fn is_lights_out(&self) -> bool {
        self.offsets == LIGHTS_OUT
    }

    /// That of the preset with these offsets, if there is one.
    pub fn name(&self) -> Option<&'static str> {
        PRESETS.iter().find(|(_, offsets)| *offsets == Some(&self.offsets)).map(|&(name, _)| name)
    }

    /// Whether a third of a turn leaves it as it is, once each row is moved half a cell right of the one above.
    pub fn is_hexagonal(&self) -> bool {
        let is_kept = |&(down, right): &Offset| self.offsets.binary_search(&(right, -down - right)).is_ok();
        self.offsets.len() > 1 && self.offsets.iter().all(is_kept)
    }

    pub fn transposed(&self) -> Self {
        let mut offsets: Vec<Offset> = self.offsets.iter().map(|&(down, right)| (right, down)).collect();
        offsets.sort_unstable();
        Self { offsets, wrap: self.wrap }
    }

    /// The smallest board that [`Rule::stencil`] would make this of.
    pub fn pattern(&self) -> Board {
        let reach = |along: fn(&Offset) -> isize| {
            self.offsets.iter().map(|offset| along(offset).abs()).max().unwrap_or(0)
        };
        let (down, right) = (reach(|offset| offset.0), reach(|offset| offset.1));
        let size = Size::new(2 * down as usize + 1, 2 * right as usize + 1).expect("a stencil is small");
        Board::from_fn(size, |cell| {
            self.offsets.contains(&(cell.row as isize - down, cell.column as isize - right))
        })
    }

    /// Where a step along a side ends, unless it falls off.
    #[inline(always)]
    pub fn step(&self, from: usize, by: isize, side: usize) -> Option<usize> {
        let to = from as isize + by;
        if (0..side as isize).contains(&to) {
            Some(to as usize)
        } else {
            self.wrap.then(|| to.rem_euclid(side as isize) as usize)
        }
    }

    /// The cell at an offset from another, unless it falls off. It may be a hole.
    #[inline(always)]
    pub fn reach(&self, shape: &Shape, from: Cell, (down, right): Offset) -> Option<usize> {
        let (rows, columns) = (shape.size.rows(), shape.size.columns());
        Some(self.step(from.row, down, rows)? * columns + self.step(from.column, right, columns)?)
    }
}

/// Its name for a person: a preset's, or else what it is made of.
///
/// ```
/// use crossflip::Rule;
///
/// assert_eq!(Rule::lights_out().wrapped()?.to_string(), "lights-out, wrapped");
/// assert_eq!(Rule::stencil(&"000/011/000".parse()?)?.to_string(), "stencil 011");
/// # Ok::<(), crossflip::Error>(())
/// ```
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The cells of the largest stencil that is spelt out.
        const SPELT_CELLS: usize = 25;
        let stencil = match self.kind() {
            Kind::RowColumn => return f.write_str("row-column"),
            Kind::Wiring(wiring) if wiring.on_cells => return f.write_str("from a Flip game ID"),
            Kind::Wiring(wiring) if wiring.is_graph => {
                let without = if wiring.toggles_itself() { "" } else { ", neighbours only" };
                return write!(f, "graph of {}{without}", counted(wiring.len(), "vertex"));
            }
            Kind::Wiring(wiring) if wiring.lights.is_some() => {
                return write!(f, "{}x{} matrix", wiring.lights.unwrap_or(0), wiring.len());
            }
            Kind::Wiring(wiring) => return write!(f, "wiring of {}", counted(wiring.len(), "button")),
            Kind::Stencil(stencil) => stencil,
        };
        match (stencil.name(), stencil.pattern()) {
            (Some(name), _) => f.write_str(name)?,
            (_, pattern) if pattern.size().area() > SPELT_CELLS => write!(f, "{} stencil", pattern.size())?,
            (_, pattern) => write!(f, "stencil {}", format!("{pattern:#}").trim_end().replace('\n', "/"))?,
        }
        f.write_str(if stencil.wrap { ", wrapped" } else { "" })
    }
}

impl Rule {
    /// POJ 2965's rule: a press toggles its row and its column, itself once.
    pub fn row_column() -> Self {
        Self(Kind::RowColumn)
    }

    /// A press toggles itself and its four neighbours.
    pub fn lights_out() -> Self {
        Self::named("lights-out").expect("it is a preset")
    }

    /// The preset with one of the [`Rule::names`].
    pub fn named(name: &str) -> Option<Self> {
        let (_, stencil) = PRESETS.iter().find(|(preset, _)| *preset == name)?;
        Some(stencil.map_or_else(Self::row_column, |offsets| Self::from_offsets(offsets.to_vec(), false)))
    }

    /// The names of the presets.
    pub fn names() -> impl Iterator<Item = &'static str> {
        PRESETS.iter().map(|&(name, _)| name)
    }

    /// A press toggles the cells that are on in `pattern`, centred on the press.
    ///
    /// # Errors
    /// [`Error::Invalid`] if a side is even, there is a hole, or nothing is on; [`Error::Limit`]
    /// past 63 a side.
    pub fn stencil(pattern: &Board) -> Result<Self> {
        let size = pattern.size();
        let invalid = |problem: &str| Err(Error::invalid(problem));
        if size.rows().max(size.columns()) > limits::STENCIL_SIDE {
            let limit = limits::STENCIL_SIDE;
            return Err(Error::limit(format!("a {size} stencil is over the limit of {limit} a side")));
        } else if size.area().is_multiple_of(2) {
            let problem = format!("a stencil needs odd sides to have a centre, and this one is {size}");
            return invalid(&format!("{problem}; pad it with 0"));
        } else if pattern.shape().has_holes() {
            return invalid("a stencil cannot have holes; write 0 for a cell that a press leaves alone");
        } else if pattern.on().is_zero() {
            return invalid("the stencil toggles nothing; write 1 for each cell that a press toggles");
        }
        let from_centre = |place: usize, side: usize| place as isize - (side / 2) as isize;
        let offset =
            |cell: Cell| (from_centre(cell.row, size.rows()), from_centre(cell.column, size.columns()));
        Ok(Self::from_offsets(pattern.on().ones().map(|index| offset(size.cell(index))).collect(), false))
    }

    /// The same stencil, wrapping at the edges. A cell reached twice is toggled twice.
    ///
    /// # Errors
    /// [`Error::Invalid`] for row-column and wirings, which have no edges to wrap.
    pub fn wrapped(&self) -> Result<Self> {
        let name = match self.kind() {
            Kind::Stencil(stencil) => return Ok(Self::from_offsets(stencil.offsets.clone(), true)),
            Kind::RowColumn => "the row-column rule",
            Kind::Wiring(_) => "a wiring or a graph",
        };
        Err(Error::invalid(format!("{name} cannot wrap: only stencils such as lights-out do")))
    }

    /// Presses are the buttons of a wiring.
    pub fn wiring(wiring: Wiring) -> Self {
        Self(Kind::Wiring(Arc::new(wiring)))
    }

    /// The wiring with a light for each row of a matrix and a button for each column. With a parity-check matrix
    /// for the rule and a syndrome for the board, to solve is to decode.
    ///
    /// ```
    /// use crossflip::{Puzzle, Reader, Rule};
    ///
    /// let hamming = Reader::new("1010101/0110011/0001111".as_bytes()).matrix()?;
    /// let outcome = crossflip::solve(&Puzzle::new("101".parse()?, Rule::matrix(&hamming)?)?)?;
    /// assert_eq!(outcome.solution().unwrap().to_board(), "0000100".parse()?);
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Invalid`] if it is empty; [`Error::Limit`] as for [`Wiring::add_button`].
    pub fn matrix(matrix: &Matrix) -> Result<Self> {
        if matrix.rows().min(matrix.columns()) == 0 {
            return Err(Error::invalid("an empty matrix cannot be a rule"));
        }
        let mut wiring = Wiring::new();
        matrix.transpose().to_rows().try_for_each(|column| wiring.add_button(None, column.ones()))?;
        wiring.lights = Some(matrix.rows());
        Ok(Self::wiring(wiring))
    }

    /// The buttons, if this is a wiring, a graph or the rule of a Flip game ID.
    #[inline]
    pub fn as_wiring(&self) -> Option<&Wiring> {
        match self.kind() {
            Kind::Wiring(wiring) => Some(wiring),
            _ => None,
        }
    }

    fn from_offsets(offsets: Vec<Offset>, wrap: bool) -> Self {
        Self(Kind::Stencil(Arc::new(Stencil { offsets, wrap })))
    }

    #[inline]
    pub(crate) fn kind(&self) -> &Kind {
        &self.0
    }

    /// The vertices, if this is a graph: button i has light i, and its name.
    pub(crate) fn vertices(&self) -> Option<&Wiring> {
        self.as_wiring().filter(|wiring| wiring.is_graph)
    }

    /// The wiring, if presses are its buttons and not cells.
    #[inline]
    pub(crate) fn separate_buttons(&self) -> Option<&Wiring> {
        self.as_wiring().filter(|wiring| !wiring.on_cells)
    }

    /// The same, unless they are a graph's, which lie at its lights.
    pub(crate) fn buttons_apart(&self) -> Option<&Wiring> {
        self.separate_buttons().filter(|wiring| !wiring.is_graph)
    }

    #[inline]
    pub(crate) fn check_fits(&self, shape: &Shape) -> Result<()> {
        self.as_wiring().map_or(Ok(()), |wiring| wiring.check_fits(shape))
    }

    /// How a set of presses is laid out: like the board, or as one row of a wiring's buttons.
    #[inline]
    pub(crate) fn press_layout(&self, shape: &Shape) -> Size {
        self.separate_buttons()
            .map_or(shape.size, |wiring| Size::new(1, wiring.len()).expect("a wiring that fits has buttons"))
    }

    /// The number of bits in a set of presses.
    pub(crate) fn press_slots(&self, shape: &Shape) -> usize {
        self.press_layout(shape).area()
    }

    /// The same layout, with the holes if presses are cells.
    #[inline]
    pub(crate) fn press_shape(&self, shape: &Shape) -> Shape {
        self.separate_buttons().map_or_else(|| shape.clone(), |_| Shape::new(self.press_layout(shape), None))
    }

    /// The number of presses there are.
    pub(crate) fn press_count(&self, shape: &Shape) -> usize {
        self.separate_buttons().map_or_else(|| shape.cell_count(), Wiring::len)
    }

    /// Every press there is.
    pub(crate) fn presses(&self, shape: &Shape) -> Bits {
        self.separate_buttons().map_or_else(|| shape.cells(), |wiring| Bits::filled(wiring.len()))
    }

    /// The cells that one press toggles: a column of A.
    pub(crate) fn toggled(&self, shape: &Shape, press: usize) -> Bits {
        let (size, at) = (shape.size, shape.size.cell(press));
        let mut cells = Bits::zeros(size.area());
        match self.kind() {
            Kind::RowColumn => {
                cells.flip_range(size.row(at.row));
                (0..size.rows()).for_each(|row| cells.set(row * size.columns() + at.column, true));
            }
            Kind::Stencil(stencil) => {
                let reached = stencil.offsets.iter().filter_map(|&offset| stencil.reach(shape, at, offset));
                reached.for_each(|cell| cells.flip(cell));
            }
            Kind::Wiring(wiring) => wiring.cells(press).for_each(|cell| cells.flip(cell)),
        }
        shape.clear_holes(&mut cells);
        cells
    }

    /// The same as a list, in time linear in its length. A hole has none.
    pub(crate) fn column(&self, shape: &Shape, press: usize) -> Column {
        let (size, at) = (shape.size, shape.size.cell(press));
        let mut cells: Column = match self.kind() {
            Kind::Wiring(wiring) => return wiring.cells(press).collect(),
            _ if shape.is_hole(press) => return Column::new(),
            Kind::RowColumn => {
                let above_and_below =
                    (at.column..size.area()).step_by(size.columns()).filter(|&cell| cell != press);
                size.row(at.row).chain(above_and_below).collect()
            }
            Kind::Stencil(stencil) => {
                stencil.offsets.iter().filter_map(|&offset| stencil.reach(shape, at, offset)).collect()
            }
        };
        cells.sort_unstable();
        let is_toggled = |same: &&[usize]| same.len() % 2 == 1 && !shape.is_hole(same[0]);
        cells.chunk_by(usize::eq).filter(is_toggled).map(|same| same[0]).collect()
    }

    /// Refuses to do something that lists every column, if they are longer in all than a wiring may be.
    pub(crate) fn check_wires(&self, shape: &Shape, purpose: &str) -> Result<()> {
        if self.as_wiring().is_none()
            && shape.size.area().saturating_mul(self.most_toggled(shape)) > limits::WIRES
        {
            let limit = format!("its presses toggle over the limit of {} cells in all", limits::WIRES);
            return Err(Error::limit(format!("cannot {purpose} on a {} board: {limit}", shape.size)));
        }
        Ok(())
    }

    /// No press toggles more cells than this, which is at least 1.
    pub(crate) fn most_toggled(&self, shape: &Shape) -> usize {
        match self.kind() {
            Kind::RowColumn => shape.size.rows() + shape.size.columns() - 1,
            Kind::Stencil(stencil) => stencil.offsets.len(),
            Kind::Wiring(wiring) => {
                (0..wiring.len()).map(|button| wiring.cells(button).len()).fold(1, usize::max)
            }
        }
    }
}
