//! The scripts of the interactive page, and what they are told about the puzzle.
//!
//! They get A, the recorded steps, the quiet patterns and every sentence that the other formats have too.
//! They replay those steps and the student's, and never eliminate.

use serde_json::{Map, Value, json};

use super::chase::Chase;
use super::document::Document;
use super::story::comparison::{Comparison, Distance};
use super::story::{Length, elimination, equations};
use super::subject::Subject;
use super::trace::Trace;
use super::{html, phrases};
use crate::gf2::Bits;
use crate::gf2::plain::Step;
use crate::page::{self, Module};

/// The last starts the others.
const MODULES: &[Module] = &[
    ("lesson/lesson.js", include_str!("lesson.js")),
    ("lesson/algebra.js", include_str!("algebra.js")),
    ("lesson/coach.js", include_str!("coach.js")),
    ("lesson/state.js", include_str!("state.js")),
    ("lesson/notation.js", include_str!("notation.js")),
    ("lesson/game.js", include_str!("game.js")),
    ("lesson/matrix.js", include_str!("matrix.js")),
    ("lesson/stepper.js", include_str!("stepper.js")),
    ("lesson/practice.js", include_str!("practice.js")),
    ("lesson/elimination.js", include_str!("elimination.js")),
    ("lesson/solutions.js", include_str!("solutions.js")),
    ("lesson/methods.js", include_str!("methods.js")),
    ("lesson/main.js", include_str!("main.js")),
];

/// A summary has no steps, so its page has no script.
pub fn scripts(document: &Document, subject: &Subject, length: Length) -> Option<String> {
    // With no `<` in it, the data can neither end its element nor open a comment.
    let data = data(document, subject, subject.trace.as_ref()?, length).to_string().replace('<', "\\u003c");
    Some(format!(
        "<script type=\"application/json\" id=\"lesson\">{data}</script>\n{}",
        page::scripts(MODULES)
    ))
}

/// The `Lesson` that `lesson.js` describes.
fn data(document: &Document, subject: &Subject, trace: &Trace, length: Length) -> Value {
    let prose = |text: &str| html::prose(document, &subject.reworded(text));
    let digits = |bits: &Bits, places: &[usize]| -> String {
        places.iter().map(|&place| if bits.get(place) { '1' } else { '0' }).collect()
    };
    let (size, start) = (subject.size(), subject.puzzle.board().on());
    let goal = |index: usize| {
        let mut target = subject.changes[index].clone();
        target ^= start;
        json!({ "name": subject.goals()[index], "side": subject.sides()[index], "cells": digits(&target, &trace.cells) })
    };
    let press = |(column, &press): (usize, &usize)| {
        json!({
            "name": document.names.get(press),
            "subscript": subject.subscript(press),
            "toggles": trace.matrix.column(column).iter().map(ToString::to_string).collect::<String>(),
        })
    };
    let pivot = |step: &Step| {
        let pivot = step.pivot.as_ref()?;
        Some(json!({ "row": pivot.row, "foundIn": pivot.found_in, "addedTo": pivot.added_to }))
    };
    let captions = trace.stages().flat_map(|stage| {
        (1..=stage.len()).map(|done| prose(&elimination::caption(subject, trace, &stage[..done])))
    });
    let is_algebra = subject.is_algebra();
    let layout = |layout| page::layout(layout, true);
    let index = |place: usize| trace.cells.partition_point(|&cell| cell < place);
    let menders = Chase::new(subject.puzzle).into_iter().flat_map(|chase| chase.menders);
    let comparisons = (!is_algebra && length != Length::Brief).then(|| {
        let comparison = Comparison::new(subject);
        let table = |distance| html::element(document, &comparison.table(distance));
        json!({
            "proven": (0..=subject.outcome.rank()).map(|presses| table(Distance::Proven(presses))).collect::<Value>(),
            "unproven": table(Distance::Unproven),
            "unsolvable": table(Distance::Unsolvable),
        })
    });
    json!({
        "cellLayout": layout(subject.cell_layout()),
        "pressLayout": layout(subject.press_layout()),
        "columns": size.columns(),
        "places": trace.cells,
        "hasButtons": subject.rule().buttons_apart().is_some(),
        "isAlgebra": is_algebra,
        "isGraph": subject.rule().vertices().is_some(),
        "isBrief": length == Length::Brief,
        "presses": trace.presses.iter().enumerate().map(press).collect::<Value>(),
        "start": digits(start, &trace.cells),
        "goals": (0..subject.changes.len()).map(goal).collect::<Value>(),
        "leftSides": equations::left_sides(subject).iter().map(|(_, sum)| prose(sum)).collect::<Value>(),
        "pivots": trace.steps.iter().map(pivot).collect::<Vec<_>>(),
        "stageEnds": trace.stages().map(|stage| stage[0].column + stage.len()).collect::<Value>(),
        "captions": captions.collect::<Value>(),
        "changes": trace.column_space().rows().into_iter().map(|row| row.iter().map(ToString::to_string).collect::<String>()).collect::<Value>(),
        "quiet": trace.quiet_patterns().iter().map(|pattern| digits(pattern, &trace.presses)).collect::<Value>(),
        "menders": menders.map(|(cell, press)| json!([index(cell), index(press)])).collect::<Value>(),
        "comparisons": comparisons,
        "answer": subject.outcome.solution().map(|solution| json!({
            "goal": subject.chosen_goal(),
            "presses": digits(&solution.presses, &trace.presses),
            "floor": solution.lower_bound(),
            "ties": subject.ties,
        })),
        "phrases": phrases::ALL.iter().map(|&(name, text)| (name.into(), prose(text).into())).collect::<Map<_, _>>(),
    })
}
