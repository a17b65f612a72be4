//! The row-column rule, reduced to the parities of its lines.
//!
//! With r and c the row and column parities of the presses x, a cell is toggled r + c + x times, so
//! x = b + r + c and only r and c are unknown. Summing that over a line of n cells, whose cells in b
//! have parity B, gives the line's equation:
//!
//! ```text
//! (1 + n) (its parity) + (the parities of the lines that cross it) = B
//! ```
//!
//! Parallel lines with the same holes form a class. Adding the equation of a class's first line to
//! another's leaves (1 + n)(r + r') = B + B', which needs no further elimination. For even n it
//! fixes r' from r. For odd n it is a condition on the board, and r' is free: pressing both lines
//! is in the null space. What remains is one equation and one unknown for each class, and that core
//! goes to the eliminator. Everything else is linear in the cells, even on a long strip.

use std::collections::hash_map::Entry;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Attempt, FreeLines, Reduction, check_core, unit};
use crate::error::Result;
use crate::gf2::{Bits, Factorization, Matrix};
use crate::puzzle::Shape;

/// A bit for each row, then a bit for each column.
type LineBits = [Bits; 2];

fn no_lines(shape: &Shape) -> LineBits {
    [Bits::zeros(shape.size.rows()), Bits::zeros(shape.size.columns())]
}

/// Whether each row and each column holds an odd number of these cells.
pub(crate) fn line_parities(shape: &Shape, cells: &Bits) -> LineBits {
    let [mut rows, mut columns] = no_lines(shape);
    let mut odd_so_far = false;
    for row in 0..rows.len() {
        columns.xor_range(0, cells, shape.size.row(row));
        // A row changes the parity of the running sum by its own.
        let odd = columns.parity();
        rows.flip_if(row, odd != std::mem::replace(&mut odd_so_far, odd));
    }
    [rows, columns]
}

/// Toggles the chosen rows and columns; a cell in both toggles twice.
pub(crate) fn toggle_lines(shape: &Shape, cells: &mut Bits, [rows, columns]: &LineBits) {
    let mut complement = Bits::filled(columns.len());
    complement ^= columns;
    for row in 0..rows.len() {
        let pattern = if rows.get(row) { &complement } else { columns };
        cells.xor_range(row * columns.len(), pattern, 0..columns.len());
    }
    shape.clear_holes(cells);
}

struct Class {
    /// 0 for rows and 1 for columns, as in [`LineBits`].
    side: usize,
    first: usize,
    members: usize,
    /// The crossing lines that these lines meet in a cell.
    meets: Bits,
    even_length: bool,
}

impl Class {
    /// Whether the sum of the members' parities depends on the first one's.
    fn sum_follows_first(&self) -> bool {
        !self.even_length || self.members % 2 == 1
    }
}

pub(super) struct RowColumn {
    shape: Shape,
    classes: Vec<Class>,
    /// For each side, each line's class.
    class_of: [Vec<u32>; 2],
    /// The side and line of every odd-length line that is not the first of its class.
    free_lines: Vec<(u8, u32)>,
    core: Factorization,
}

impl RowColumn {
    pub fn new(shape: &Shape) -> Result<Self> {
        let mut classes = Vec::new();
        let class_of = [classify(shape, 0, &mut classes)?, classify(&shape.transposed(), 1, &mut classes)?];
        // A class's equation has the crossing classes that it meets, and itself if its length is even.
        let equation = |(index, class): (usize, &Class)| {
            let crosses = |other: &Class| other.side != class.side && class.meets.get(other.first);
            let mut row: Bits =
                classes.iter().map(|other| crosses(other) && other.sum_follows_first()).collect();
            row.set(index, class.even_length);
            row
        };
        let core = Matrix::from_rows(classes.len(), classes.iter().enumerate().map(equation)).factor();
        // Past the first of its class, each odd-length line is free.
        let mut reduction = Self { shape: shape.clone(), classes, class_of, free_lines: Vec::new(), core };
        let free = reduction.lines().filter(|(line, class)| !class.even_length && *line != class.first);
        reduction.free_lines = free.map(|(line, class)| (class.side as u8, line as u32)).collect();
        Ok(reduction)
    }

    fn lines(&self) -> impl Iterator<Item = (usize, &Class)> {
        let classes = self.class_of.iter().flat_map(|side| side.iter().enumerate());
        classes.map(|(line, &class)| (line, &self.classes[class as usize]))
    }

    /// A free line's side, and the line paired with the first of its class.
    fn pair(&self, (side, line): (u8, u32)) -> (usize, [usize; 2]) {
        let (side, line) = (usize::from(side), line as usize);
        (side, [self.classes[self.class_of[side][line] as usize].first, line])
    }

    fn pair_pattern(&self, free_line: (u8, u32)) -> Bits {
        let (mut lines, (side, pair)) = (no_lines(&self.shape), self.pair(free_line));
        pair.into_iter().for_each(|line| lines[side].flip(line));
        self.pattern(&lines)
    }

    /// Adds the line parities that follow from values of the core's unknowns.
    fn spread(&self, unknowns: &Bits, mut lines: LineBits) -> LineBits {
        for (side, classes) in self.class_of.iter().enumerate() {
            for (line, &index) in classes.iter().enumerate() {
                let class = &self.classes[index as usize];
                lines[side].flip_if(
                    line,
                    unknowns.get(index as usize) && (class.even_length || line == class.first),
                );
            }
        }
        lines
    }

    fn pattern(&self, lines: &LineBits) -> Bits {
        let mut cells = Bits::zeros(self.shape.size.area());
        toggle_lines(&self.shape, &mut cells, lines);
        cells
    }
}

/// Sorts the rows of a shape into classes, and refuses it as soon as they are too many.
fn classify(shape: &Shape, side: usize, classes: &mut Vec<Class>) -> Result<Vec<u32>> {
    let size = shape.size;
    let mut add = |first: usize, members: usize, meets: Bits| {
        classes.push(Class { side, first, members, even_length: !meets.parity(), meets });
        check_core("with this many patterns of holes, the system", classes.len(), classes.len())
            .map(|()| classes.len() as u32 - 1)
    };
    if !shape.has_holes() {
        return Ok(vec![add(0, size.rows(), Bits::filled(size.columns()))?; size.rows()]);
    }
    let (cells, mut known) = (shape.cells(), FxHashMap::default());
    let class = |row| match known.entry(cells.slice(size.row(row))) {
        Entry::Occupied(class) => Ok(*class.get()),
        Entry::Vacant(new) => add(row, 0, new.key().clone()).map(|class| *new.insert(class)),
    };
    let class_of: Vec<u32> = (0..size.rows()).map(class).collect::<Result<_>>()?;
    class_of.iter().for_each(|&class| classes[class as usize].members += 1);
    Ok(class_of)
}

impl Reduction for RowColumn {
    fn nullity(&self) -> usize {
        self.free_lines.len() + self.core.nullity()
    }

    fn attempt(&self, change: &Bits) -> Attempt {
        let parities = line_parities(&self.shape, change);
        let (mut offsets, mut syndrome) = (no_lines(&self.shape), Bits::default());
        // Compare each line with the first of its class. That fixes an even one, and tests an odd one.
        for (line, class) in self.lines().filter(|(line, class)| *line != class.first) {
            let differs = parities[class.side].get(line) != parities[class.side].get(class.first);
            if class.even_length {
                offsets[class.side].flip_if(line, differs);
            } else {
                syndrome.push(differs);
            }
        }
        // Those offsets move to the right-hand side of the core.
        let constant = |class: &Class| {
            parities[class.side].get(class.first) != class.meets.dot(&offsets[1 - class.side])
        };
        let (unknowns, residual) = self.core.solve_packed(self.classes.iter().map(constant).collect());
        syndrome.append(&residual);
        // Now every parity is known, and x = b + r + c.
        let mut presses = change.clone();
        toggle_lines(&self.shape, &mut presses, &self.spread(&unknowns, offsets));
        Attempt { presses, syndrome }
    }

    fn certificate(&self, condition: usize) -> Bits {
        if let Some(&line) = self.free_lines.get(condition) {
            return self.pair_pattern(line);
        }
        // Collect the lines whose parities went into the constants of the core equations that conflict.
        let equations = self.core.dependency(&unit(self.core.nullity(), condition - self.free_lines.len()));
        let (mut lines, mut crossed) = (no_lines(&self.shape), no_lines(&self.shape));
        for class in equations.ones().map(|index| &self.classes[index]) {
            lines[class.side].flip(class.first);
            crossed[1 - class.side] ^= &class.meets;
        }
        // An offset that went into a constant is itself the sum of two lines' parities.
        for (line, class) in
            self.lines().filter(|(line, class)| class.even_length && crossed[class.side].get(*line))
        {
            lines[class.side].flip(line);
            lines[class.side].flip(class.first);
        }
        self.pattern(&lines)
    }

    fn null_basis(&self, range: Range<usize>) -> Vec<Bits> {
        let pattern = |index: usize| match self.free_lines.get(index) {
            Some(&line) => self.pair_pattern(line),
            None => {
                let unknowns =
                    self.core.null_vector(&unit(self.core.nullity(), index - self.free_lines.len()));
                self.pattern(&self.spread(&unknowns, no_lines(&self.shape)))
            }
        };
        range.map(pattern).collect()
    }

    fn free_lines(&self) -> Option<FreeLines> {
        let (rows, all) = (self.free_lines.partition_point(|&(side, _)| side == 0), self.free_lines.len());
        let (side, patterns) = if 2 * rows >= all { (0, 0..rows) } else { (1, rows..all) };
        let mut groups = vec![Vec::new(); self.classes.len()];
        for (line, &class) in
            (0..).zip(&self.class_of[side]).filter(|(_, class)| !self.classes[**class as usize].even_length)
        {
            groups[class as usize].push(line);
        }
        groups.retain(|group| group.len() > 1);
        (!groups.is_empty()).then_some(FreeLines { are_columns: side == 1, groups, patterns })
    }
}
