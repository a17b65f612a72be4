//! The fewest cells to leave short of a goal that cannot be reached.
//!
//! Leaving the cells e makes b + e solvable exactly if e has b's syndrome. So this is one more problem for the
//! search, in which the conditions on a solvable board are the checks, and the cells are the presses.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::error::{Error, Result};
use crate::gf2::{Bits, Matrix};
use crate::puzzle::{Cell, Rule, Shape, Size, Wiring};
use crate::reduce::{Attempt, System, line_parities};
use crate::runtime::watch::Meter;
use crate::search::{Algorithm, Checks, Costs, Lightest, Monitor, Problem, Searcher};

/// The presses of what it finds are the cells to leave. The decoder is made if need be, and serves every board
/// of the system.
pub(super) fn find(
    decoder: &mut Option<Decoder>,
    system: &System,
    changes: &[Cow<Bits>],
    attempts: &[Attempt],
    monitor: &Monitor,
) -> Result<Lightest> {
    if let Some(shape) = system.crosses().filter(|shape| !shape.has_holes()) {
        let ends = changes.iter().enumerate().map(|(goal, change)| {
            Lightest::proven(goal, by_line_parities(shape, change), Algorithm::Elimination)
        });
        return Ok(ends.min_by_key(|end| end.weight).expect("a puzzle has a goal"));
    }
    let Decoder { system: conditions, cells, searcher } = match decoder {
        Some(decoder) => decoder,
        vacant => vacant.insert(Decoder::new(system, attempts[0].syndrome.len())?),
    };
    let problem = Problem::new(&*conditions, Costs::unit());
    let coset = |(goal, Attempt { syndrome, .. }): (usize, &Attempt)| {
        problem.coset(goal, conditions.attempt(syndrome).presses, syndrome, monitor)
    };
    let found = searcher.lightest(&problem, attempts.iter().enumerate().map(coset).collect(), monitor)?;
    let left = Bits::from_ones(system.shape().size.area(), found.presses.ones().map(|button| cells[button]));
    Ok(Lightest { presses: left, ..found })
}

pub(super) struct Decoder {
    system: System,
    /// The cell of each button. Of cells that are in just the same conditions, only the first has one.
    cells: Vec<usize>,
    searcher: Searcher,
}

impl Decoder {
    fn new(system: &System, conditions: usize) -> Result<Self> {
        let (shape, area) = (system.shape(), system.shape().size.area());
        let too_large =
            |error: Error| Error::limit(format!("the closest end is too large a problem: {error}"));
        Matrix::check_size(area, conditions).map_err(|error| too_large(error.into()))?;
        let meter = Meter::new("listing the conditions", conditions as f64 * area as f64);
        let certificates = (0..conditions).map(|condition| {
            meter.advance(1.0 / conditions as f64);
            system.certificate(condition)
        });
        let (mut wiring, mut cells, mut seen) = (Wiring::new(), Vec::new(), FxHashSet::default());
        for (cell, its) in Matrix::from_rows(area, certificates).transpose().to_rows().enumerate() {
            if !its.is_zero() && !shape.is_hole(cell) && seen.insert(its.clone()) {
                wiring.add_button(None, its.ones()).map_err(too_large)?;
                cells.push(cell);
            }
        }
        let system = System::new(&Rule::wiring(wiring), &Shape::new(Size::new(1, conditions)?, None))?;
        Ok(Self { system, cells, searcher: Searcher::default() })
    }
}

/// Under row-column a board is solvable exactly if all its lines of odd length have one parity. A cell mends
/// one row and one column, so the fewest is the larger of the two numbers to mend, at the better parity.
fn by_line_parities(shape: &Shape, change: &Bits) -> Bits {
    let (size, [rows, columns]) = (shape.size, line_parities(shape, change));
    let mend = |parity: bool| {
        let wrong = |lines: &Bits, length: usize| -> Vec<usize> {
            (0..lines.len()).filter(|&line| length % 2 == 1 && lines.get(line) != parity).collect()
        };
        let (rows, columns) = (wrong(&rows, size.columns()), wrong(&columns, size.rows()));
        // Those with no partner share the first line across them. If its parity matters, they are even in number.
        let line = |lines: &[usize], index: usize| lines.get(index).copied().unwrap_or(0);
        let cell = |index| Cell { row: line(&rows, index), column: line(&columns, index) };
        (0..rows.len().max(columns.len())).filter_map(|index| size.index(cell(index))).collect::<Vec<_>>()
    };
    Bits::from_ones(size.area(), std::cmp::min_by_key(mend(false), mend(true), Vec::len))
}
