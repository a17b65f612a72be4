//! An outcome as one JSON object. Its lists are streamed.
//!
//! Only names go through serde. The rest needs no escaping, and a large answer or a batch is quicker without it.

use std::io::{Result, Write};

use super::plain;
use crate::puzzle::{Cell, Puzzle, Target};
use crate::search::Algorithm;
use crate::solve::Outcome;

/// The version of the JSON formats.
pub(super) const SCHEMA: u32 = 1;

pub(super) fn write<W: Write>(out: &mut W, puzzle: &Puzzle, outcome: &Outcome) -> Result<()> {
    let (rows, columns, status) =
        (puzzle.board().size().rows(), puzzle.board().size().columns(), outcome.status());
    write!(out, r#"{{"schema":{SCHEMA},"status":"{status}","rows":{rows},"columns":{columns}"#)?;
    write!(out, r#","rank":{},"nullity":{}"#, outcome.rank(), outcome.nullity())?;
    match outcome {
        Outcome::Unsolvable(certificate) => {
            write!(out, r#","method":"{}""#, Algorithm::Elimination.name())?;
            list(out, "certificate", certificate.cells(), pair)?;
        }
        Outcome::Solved(solution) => {
            if *puzzle.target() == Target::Either {
                write!(out, r#","target":"{}""#, if solution.ends_all_on() { "on" } else { "off" })?;
            }
            write!(out, r#","count":{}"#, solution.count())?;
            solution.cost().map_or(Ok(()), |cost| write!(out, r#","cost":{cost}"#))?;
            write!(out, r#","lower_bound":{}"#, solution.lower_bound())?;
            solution.method().map_or(Ok(()), |method| write!(out, r#","method":"{method}""#))?;
            if let Some(bound) = solution.left_bound() {
                write!(out, r#","left":{},"left_bound":{bound}"#, solution.left().count())?;
                list(out, "left_cells", solution.left(), pair)?;
            }
            match puzzle.rule().separate_buttons() {
                Some(_) => list(out, "buttons", solution.presses(), |out, button| {
                    write!(out, "{}", button.column + 1)
                })?,
                None => list(out, "presses", solution.presses(), pair)?,
            }
        }
    }
    if let Some(solution) = outcome.solution().filter(|_| puzzle.rule().buttons_apart().is_some()) {
        list(out, "names", solution.buttons(puzzle), |out, name| Ok(serde_json::to_writer(out, &name)?))?;
    }
    if let Some(vertices) = puzzle.rule().vertices() {
        let marked = match outcome {
            Outcome::Solved(solution) => &solution.presses,
            Outcome::Unsolvable(certificate) => &certificate.cells,
        };
        let name = |out: &mut W, vertex| Ok(serde_json::to_writer(out, &vertices.name(vertex))?);
        list(out, "vertices", marked.ones(), name)?;
        if let Some(left) = outcome.solution().and_then(|solution| solution.shortfall.as_ref()) {
            list(out, "left_vertices", left.cells.on().ones(), name)?;
        }
    }
    out.write_all(b"}\n")
}

fn list<W: Write, T>(
    out: &mut W,
    key: &str,
    items: impl Iterator<Item = T>,
    write_item: impl Fn(&mut W, T) -> Result<()>,
) -> Result<()> {
    write!(out, r#","{key}":["#)?;
    for (index, item) in items.enumerate() {
        if index > 0 {
            out.write_all(b",")?;
        }
        write_item(out, item)?;
    }
    out.write_all(b"]")
}

fn pair(out: &mut impl Write, cell: Cell) -> Result<()> {
    out.write_all(b"[")?;
    plain::cell(out, cell, b",")?;
    out.write_all(b"]")
}
