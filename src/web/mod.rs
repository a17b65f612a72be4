//! The solver as the playground calls it, compiled to WebAssembly.
//!
//! Arguments and results are JSON, in the forms of the `serde` feature where there are such. `page/modules/engine.js`
//! has their types. Long work reports as it goes, and is stopped by ending its worker.

mod exchange;

use std::ops::ControlFlow;
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::layout::{Layout, Outline};
use crate::{
    Analyzer, Board, Cell, Demand, Error, Generator, Outcome, Polygon, Progress, Puzzle, Remedy, Rule, Size,
    Solver, Status, lesson, limits, page, report,
};

/// Cells of all the solutions or quiet patterns that are sent at once, and their number.
const SENT_CELLS: usize = 1 << 22;
const SENT_BOARDS: usize = 1000;
/// A search goes on past its time while its proof is at most so many times that away.
const OVERTIME: f64 = 10.0;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);

#[wasm_bindgen]
extern "C" {
    /// Hands the page some JSON while a call is still at work.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(json: &str);
}

/// A sentence for the visitor.
pub struct Refusal(String);

type Reply<T = String> = Result<T, Refusal>;

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(error.worded(|remedy| match remedy {
            Remedy::GiveSize => "fill in its size below".into(),
            Remedy::Size { rows, columns, .. } => format!("fill in the size {rows}x{columns} below"),
            Remedy::GiveOnSymbols => "fill in the symbols for on below".into(),
            Remedy::OmitOnSymbols => "leave the symbols for on empty".into(),
            Remedy::Batch => "open one at a time".into(),
            Remedy::GiveGraphFormat => {
                "save it with an ending such as .edgelist or .adjlist, and open that file".into()
            }
            other => other.to_string(),
        }))
    }
}

impl From<Refusal> for JsValue {
    fn from(refusal: Refusal) -> Self {
        refusal.0.into()
    }
}

/// Reading a value checks it. Where the fault lay in the JSON would mean nothing to a visitor.
fn parsed<T: DeserializeOwned>(json: &str) -> Reply<T> {
    let value = serde_json::from_str(json).and_then(serde_json::from_value);
    value.map_err(|error| Refusal(error.to_string()))
}

/// Reports the share done of each elimination inside some work.
fn watched<T>(work: impl FnOnce() -> T) -> T {
    let watch = |step: &crate::StepProgress| {
        report_progress(&json!({ "step": step.name, "done": step.done }).to_string());
        ControlFlow::Continue(())
    };
    crate::watching(watch, work).expect("nothing cancels it")
}

/// The named rules, each with what it toggles from the middle of a small board.
#[wasm_bindgen]
pub fn presets() -> Reply {
    let preset = |name: &str| {
        let rule = Rule::named(name).unwrap_or_default();
        let is_hexagonal = Outline::of(&rule) == Outline::Hexagon;
        let board = if is_hexagonal { Polygon::Hexagon.board(3)? } else { Board::all_off(Size::new(5, 5)?) };
        let puzzle = Puzzle::new(board, rule.clone())?;
        Ok(json!({ "name": name, "rule": rule, "picture": puzzle.toggled_by(Cell { row: 2, column: 2 })? }))
    };
    Ok(Rule::names().map(preset).collect::<Reply<Value>>()?.to_string())
}

/// The board after some presses, and whether that is solved.
#[wasm_bindgen]
pub fn play(puzzle: &str, presses: &str) -> Reply {
    let mut puzzle: Puzzle = parsed(puzzle)?;
    parsed::<Vec<Cell>>(presses)?.into_iter().try_for_each(|press| puzzle.press(press))?;
    Ok(json!({ "board": puzzle.board(), "isSolved": puzzle.is_solved() }).to_string())
}

/// The cells of a polygon, row after row.
#[wasm_bindgen]
pub fn polygon(name: &str, side: usize) -> Reply {
    let polygon = Polygon::named(name).ok_or_else(|| Refusal("there is no such shape".into()))?;
    Ok(format!("{:#}", polygon.board(side)?).replace('\n', ""))
}

/// That of a puzzle's lights or its presses. A grid with a longer side than `most_tiles` has no cells listed.
#[wasm_bindgen]
pub fn layout(puzzle: &str, is_of_presses: bool, most_tiles: usize) -> Reply {
    let puzzle: Puzzle = parsed(puzzle)?;
    let layout = if is_of_presses { Layout::of_presses } else { Layout::of };
    let layout = layout(puzzle.rule(), puzzle.shape());
    let size = layout.shape.size;
    Ok(page::layout(&layout, !layout.is_grid() || size.rows().max(size.columns()) <= most_tiles).to_string())
}

/// Searches for so many seconds, and after that while a proof is near. Gives the
/// shortest solutions and how many there are, or the best found, or the certificate and its sentence.
#[wasm_bindgen]
pub fn solve(puzzle: &str, seconds: f64) -> Reply {
    let (puzzle, mut reported) = (parsed::<Puzzle>(puzzle)?, Duration::ZERO);
    let watch = |&Progress { lower_bound, elapsed, remaining, .. }: &Progress| {
        let (spent, left) = (elapsed.as_secs_f64(), remaining.map(|left| left.as_secs_f64()));
        if elapsed > reported + REPORT_INTERVAL {
            report_progress(&json!({ "bound": lower_bound, "seconds": spent, "left": left }).to_string());
            reported = elapsed;
        }
        let goes_on = spent < seconds || left.is_some_and(|left| left < OVERTIME * seconds);
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let outcome = watched(|| Solver::new().time_limit(None).solve_watching(&puzzle, watch))?;
    let reason = match &outcome {
        Outcome::Unsolvable(certificate) => Some(report::reason(&puzzle, certificate)),
        Outcome::Solved(_) => None,
    };
    let (outcomes, ties) = with_ties(&puzzle, outcome)?;
    Ok(json!({ "outcomes": outcomes, "ties": ties, "reason": reason }).to_string())
}

/// The first of the shortest solutions and their number, where those are quick to find.
fn with_ties(puzzle: &Puzzle, outcome: Outcome) -> Reply<(Vec<Outcome>, Option<usize>)> {
    if outcome.status() != Status::Optimal || outcome.nullity() > limits::TIES_NULLITY || puzzle.is_closest()
    {
        return Ok((vec![outcome], None));
    }
    let solutions = puzzle.solutions()?;
    let list = solutions.list()?;
    let (ties, room) =
        (list.count_shortest(), (SENT_CELLS / puzzle.board().size().area()).clamp(1, SENT_BOARDS));
    let sent = list.take(ties.min(room)).map(|solution| solution.map(Outcome::Solved));
    Ok((sent.collect::<Result<_, _>>()?, Some(ties)))
}

/// Reports the rank and nullity of each square up to a side.
#[wasm_bindgen]
pub fn sweep(rule: &str, last_side: usize) -> Reply<()> {
    let analyzer = Analyzer::new(parsed(rule)?);
    for side in 1..=last_side {
        let analysis = analyzer.analyze(Size::new(side, side)?)?;
        report_progress(
            &json!({ "side": side, "rank": analysis.rank, "nullity": analysis.nullity }).to_string(),
        );
    }
    Ok(())
}

/// The rank and nullity, and the first patterns of a basis of the null space unless that is too large.
#[wasm_bindgen]
pub fn analyze(puzzle: &str, wanted: usize) -> Reply {
    let puzzle: Puzzle = parsed(puzzle)?;
    let size = puzzle.board().size();
    let analysis = Analyzer::new(puzzle.rule().clone()).shape(puzzle.board()).analyze(size)?;
    let is_affordable = analysis.nullity as u64 * size.area() as u64 <= limits::PLAYGROUND_QUIET_BITS;
    let mut patterns = if is_affordable { puzzle.quiet_patterns()? } else { Vec::new() };
    patterns.truncate(wanted.min(SENT_CELLS / size.area()));
    let (cells, rank, nullity) = (analysis.cells, analysis.rank, analysis.nullity);
    Ok(json!({ "cells": cells, "rank": rank, "nullity": nullity, "patterns": patterns }).to_string())
}

/// A random board of the puzzle's kind that can be solved, and is not solved already.
#[wasm_bindgen]
pub fn deal(puzzle: &str, seed: u32) -> Reply {
    let mut generator = Generator::like(&parsed(puzzle)?, seed.into())?;
    Ok(json!(generator.draw(&Demand::AtLeast(1))?).to_string())
}

/// The lesson, as a page.
#[wasm_bindgen]
pub fn explain(puzzle: &str) -> Reply<Vec<u8>> {
    let mut page = Vec::new();
    lesson::write(&mut page, lesson::Format::Html, &parsed(puzzle)?)?;
    Ok(page)
}

/// One of the outcomes that [`solve`] gave, as a PNG.
#[wasm_bindgen]
pub fn picture(puzzle: &str, outcome: &str) -> Reply<Vec<u8>> {
    let mut png = Vec::new();
    report::write(&mut png, report::Format::Png, &parsed(puzzle)?, &parsed(outcome)?)?;
    Ok(png)
}
