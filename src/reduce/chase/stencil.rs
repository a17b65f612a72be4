//! The chase for a stencil, in reading order.
//!
//! The stencil's first offset leads: a press is forced by the light at that offset from it, and the
//! other presses that reach the same light, its taps, all come earlier. An edge, a wrap or a hole leaves
//! unknowns. Only the last few rows of presses are kept, and the first few, which a wrap comes back to.

use std::ops::Range;

use super::{Extent, Lanes, Plan};
use crate::error::Result;
use crate::gf2::Bits;
use crate::puzzle::{Cell, Shape, Size, Stencil};
use crate::runtime::memory;

pub(in crate::reduce) struct ByRows {
    stencil: Stencil,
    shape: Shape,
    lead: (isize, isize),
    /// From a forced press to the other presses that reach its light.
    taps: Vec<(isize, isize)>,
    forced: Bits,
    /// The lights that force nothing, each after the row of presses that completes it, in that order.
    leftover: Vec<(usize, Cell)>,
}

/// The rows of presses that are still needed. Each has margins, so that taps need no edge tests:
/// zeros, or with a wrap the row's other end.
struct Window<T> {
    cells: Vec<T>,
    depth: usize,
    margin: usize,
    stride: usize,
}

impl<T: Lanes> Window<T> {
    fn new(plan: &ByRows) -> Self {
        let margin = plan.taps.iter().map(|tap| tap.1.unsigned_abs()).max().unwrap_or(0);
        let (depth, stride) = (plan.depth(), plan.shape.size.columns() + 2 * margin);
        let slots = 1 + plan.shape.size.rows().min(2 * depth + 1);
        memory::expect::<T>(slots * stride);
        Self { cells: vec![T::default(); slots * stride], depth, margin, stride }
    }

    /// Where a row's first cell is. Rows off the board share a slot of zeros.
    #[inline(always)]
    fn start(&self, row: Option<usize>) -> usize {
        let slot = match row {
            None => 0,
            Some(row) if row < self.depth => 1 + row,
            Some(row) => 1 + self.depth + (row - self.depth) % (self.depth + 1),
        };
        slot * self.stride + self.margin
    }

    #[inline(always)]
    fn wrap_margins(&mut self, start: usize, columns: usize) {
        for step in 0..self.margin {
            self.cells[start + columns + step] = self.cells[start + step];
            self.cells[start - 1 - step] = self.cells[start + columns - 1 - step];
        }
    }
}

impl ByRows {
    fn unmarked(stencil: Stencil, shape: Shape) -> Self {
        let lead = stencil.offsets[0];
        let taps = stencil.offsets[1..].iter().map(|offset| (lead.0 - offset.0, lead.1 - offset.1)).collect();
        Self { stencil, shape, lead, taps, forced: Bits::default(), leftover: Vec::new() }
    }

    /// For a board with no holes, whose unknowns can be counted without marking them.
    pub fn check_size(stencil: Stencil, size: Size) -> Result<()> {
        let [rows, columns] = Self::unmarked(stencil, Shape::new(size, None)).forced_area();
        let (cells, unknowns) = (size.area(), size.area() - rows.len() * columns.len());
        Extent { cells, presses: cells, wires: 0.0, unknowns }.check()
    }

    /// Too many unknowns are refused before anything of that size is allocated.
    pub fn new(stencil: Stencil, shape: Shape) -> Result<Self> {
        let mut plan = Self::unmarked(stencil, shape);
        let forcing = plan.mark_forced();
        plan.extent().check()?;
        let mut leftover = plan.shape.cells();
        leftover.remove(&forcing);
        let cells = leftover.ones().map(|light| plan.shape.size.cell(light));
        let cells: Vec<Cell> = cells.collect();
        for row in cells.chunk_by(|a, b| a.row == b.row) {
            let ready = plan.completed_by(row[0].row);
            plan.leftover.extend(row.iter().map(|&light| (ready, light)));
        }
        plan.leftover.sort_unstable();
        Ok(plan)
    }

    /// How many rows back the taps reach.
    fn depth(&self) -> usize {
        self.taps.last().map_or(0, |tap| tap.0.unsigned_abs())
    }

    /// The rows and columns of the presses that have a light to force them and no tap that wraps
    /// round to a later press.
    fn forced_area(&self) -> [Range<usize>; 2] {
        let (rows, columns) = (self.shape.size.rows(), self.shape.size.columns());
        if self.stencil.wrap {
            let along_row = self.taps.iter().filter(|tap| tap.0 == 0).map(|tap| tap.1.unsigned_abs());
            [self.depth().min(rows)..rows, along_row.max().unwrap_or(0).min(columns)..columns]
        } else {
            let within = |side: usize, by: isize| {
                let clamp = |place: isize| place.clamp(0, side as isize) as usize;
                clamp(-by)..clamp(side as isize - by)
            };
            [within(rows, self.lead.0), within(columns, self.lead.1)]
        }
    }

    /// Marks the forced presses, and returns the lights that force them.
    fn mark_forced(&mut self) -> Bits {
        let (size, [rows, columns]) = (self.shape.size, self.forced_area());
        let (mut forced, mut forcing) = (Bits::zeros(size.area()), Bits::zeros(size.area()));
        for row in rows {
            let start = row * size.columns();
            let Some(first) = columns.clone().next().and_then(|column| self.light_of(Cell { row, column }))
            else {
                continue;
            };
            // The lights are as long a run as the presses, which may wrap round the edge.
            forced.flip_range(start + columns.start..start + columns.end);
            let light_row = size.row(first / size.columns());
            let before_edge = columns.len().min(light_row.end - first);
            forcing.flip_range(first..first + before_edge);
            forcing.flip_range(light_row.start..light_row.start + columns.len() - before_edge);
        }
        // A hole undoes the pair that it belongs to, whether as the press or as the light.
        for hole in self.shape.holes() {
            let behind = self.stencil.reach(&self.shape, size.cell(hole), (-self.lead.0, -self.lead.1));
            for (press, light) in [(Some(hole), self.light_of(size.cell(hole))), (behind, Some(hole))] {
                if let (Some(press), Some(light)) = (press, light) {
                    forced.set(press, false);
                    forcing.set(light, false);
                }
            }
        }
        self.forced = forced;
        forcing
    }

    #[inline(always)]
    fn light_of(&self, press: Cell) -> Option<usize> {
        self.stencil.reach(&self.shape, press, self.lead)
    }

    /// The last row of presses that reaches a row of lights.
    fn completed_by(&self, row: usize) -> usize {
        let rows = self.shape.size.rows();
        let press_rows =
            self.stencil.offsets.iter().filter_map(|offset| self.stencil.step(row, -offset.0, rows));
        press_rows.max().unwrap_or(0)
    }

    /// The sum of the presses that reach a light.
    fn toggles<T: Lanes>(&self, window: &Window<T>, light: Cell) -> T {
        let size = self.shape.size;
        self.stencil.offsets.iter().fold(T::default(), |sum, &(down, right)| {
            let start = window.start(self.stencil.step(light.row, -down, size.rows()));
            self.stencil
                .step(light.column, -right, size.columns())
                .map_or(sum, |column| sum ^ window.cells[start + column])
        })
    }
}

impl Plan for ByRows {
    fn extent(&self) -> Extent {
        let cells = self.shape.cell_count();
        let wires = cells as f64 * self.stencil.offsets.len() as f64;
        Extent { cells, presses: cells, wires, unknowns: cells - self.forced.weight() }
    }

    #[inline(always)]
    fn chase<T: Lanes>(
        &self,
        unknown: impl Fn(usize) -> T,
        light: impl Fn(usize) -> T,
        mut pressed: impl FnMut(&[T]),
    ) -> Vec<T> {
        let (rows, columns) = (self.shape.size.rows(), self.shape.size.columns());
        let mut window = Window::new(self);
        let mut results = Vec::with_capacity(self.leftover.len());
        let (mut taps, mut unknowns) = (vec![0; self.taps.len()], 0);
        for row in 0..rows {
            // Find where this row, and the row behind each tap, lie in the window.
            let start = window.start(Some(row));
            for (place, &(down, right)) in taps.iter_mut().zip(&self.taps) {
                *place = window.start(row.checked_add_signed(down)).wrapping_add_signed(right);
            }
            // Fill the row: runs of forced presses, with a hole or an unknown between them.
            let mut column = 0;
            while column < columns {
                let press = row * columns + column;
                let run = self.forced.word_at(press, (columns - column).min(64)).trailing_ones() as usize;
                if run > 0 {
                    let light = |column| self.light_of(Cell { row, column }).map_or_else(T::default, &light);
                    force(&mut window.cells, start, &taps, column..column + run, light);
                } else if self.shape.is_hole(press) {
                    window.cells[start + column] = T::default();
                } else {
                    window.cells[start + column] = unknown(unknowns);
                    unknowns += 1;
                }
                column += run.max(1);
            }
            if self.stencil.wrap {
                window.wrap_margins(start, columns);
            }
            pressed(&window.cells[start..start + columns]);
            // Read off the leftover lights that no later press can reach.
            for &(_, cell) in self.leftover[results.len()..].iter().take_while(|(ready, _)| *ready == row) {
                results.push(self.toggles(&window, cell) ^ light(cell.row * columns + cell.column));
            }
        }
        results
    }

    fn complete_certificate(&self, leftover: &Bits) -> Bits {
        let size = self.shape.size;
        let chosen = leftover.ones().filter_map(|index| size.index(self.leftover[index].1));
        let mut cells = Bits::from_ones(size.area(), chosen);
        for row in (0..size.rows()).rev() {
            for column in
                (0..size.columns()).rev().filter(|column| self.forced.get(row * size.columns() + column))
            {
                let mut reached = self
                    .stencil
                    .offsets
                    .iter()
                    .filter_map(|&to| self.stencil.reach(&self.shape, Cell { row, column }, to));
                if let Some(own) = reached.next() {
                    let odd = reached.fold(false, |odd, cell| odd != cells.get(cell));
                    cells.flip_if(own, odd);
                }
            }
        }
        cells
    }
}

/// Sets a run of forced presses: each to its light plus its taps.
#[inline(always)]
fn force<T: Lanes>(
    cells: &mut [T],
    start: usize,
    taps: &[usize],
    columns: Range<usize>,
    light: impl Fn(usize) -> T,
) {
    for column in columns {
        let mut sum = light(column);
        for tap in taps {
            sum = sum ^ cells[tap + column];
        }
        cells[start + column] = sum;
    }
}
