//! Elimination, a pivot at a time.

use super::paragraph;
use crate::gf2::Bits;
use crate::gf2::plain::Step;
use crate::lesson::document::{Element, Key, Prose, Tableau, Widget};
use crate::lesson::subject::Subject;
use crate::lesson::trace::Trace;
use crate::words::{counted, listed};

/// A caption names this many of the rows that a step changes. The matrix marks them all.
const NAMED_ROWS: usize = 6;

pub fn section(subject: &Subject) -> Vec<Element> {
    let mut elements = vec![
        Element::Heading("Elimination".into()),
        paragraph!(
            "Write $b$ to the right of $A$, so that each row is one equation. Swapping two rows, or adding one \
             row to another, keeps the same solutions, because doing it again undoes it. *Elimination* uses \
             these two moves to untangle the equations."
        ),
        paragraph!(
            "Take the columns from left to right. In each, look for a 1 in a row that has not been used yet. \
             That 1 is the column's *pivot*. Swap its row up to just below the used rows, and add it to every \
             other row with a 1 in the column. The pivot is then the only 1 left there. If there is no such 1, \
             move on: the column has no pivot, and its press is called *free*. What remains at the end is the \
             *reduced form*."
        ),
    ];
    match &subject.trace {
        Some(trace) => elements.extend([
            paragraph!(
                "Each column is labelled with its press. Each row is labelled with the cell whose equation it \
                 began as, and keeps that label when it moves. The moves depend on $A$ alone, so they are the \
                 same for every start."
            ),
            Element::Key(Key::Matrices),
            Element::Live(Widget::Elimination, steps(subject, trace)),
        ]),
        None => elements.push(paragraph!(
            "This matrix has {} entries, too many to show. Eliminating it gives {}.",
            subject.puzzle.shape().cell_count() * subject.press_count(),
            counted(subject.outcome.rank(), "pivot")
        )),
    }
    elements
}

/// A with the first few right-hand sides, before any step.
pub fn labelled(subject: &Subject, trace: &Trace, changes: &[Bits]) -> Tableau {
    let size = subject.puzzle.shape().size;
    let numbers =
        |index: &dyn Fn(usize) -> usize| trace.presses.iter().map(|&press| index(press) + 1).collect();
    let column_labels = match subject.buttons() {
        Some(_) => vec![("button", numbers(&|press| press))],
        None => vec![
            ("row", numbers(&|press| size.cell(press).row)),
            ("column", numbers(&|press| size.cell(press).column)),
        ],
    };
    Tableau {
        entries: trace.augmented(changes),
        row_labels: trace.cells.iter().map(|&cell| subject.cell_name(cell)).collect(),
        column_labels,
        sides: &subject.sides()[..changes.len()],
        pivot: None,
        added_to: Vec::new(),
    }
}

fn steps(subject: &Subject, trace: &Trace) -> Vec<Element> {
    let mut matrix = labelled(subject, trace, &subject.changes);
    let mut elements =
        vec![Element::Step("*Start.* The equations as the puzzle gives them.".into(), matrix.clone())];
    for step in &trace.steps {
        let caption = caption(subject, trace, step);
        // A free column changes nothing, so there is no new matrix to show.
        let Some(pivot) = &step.pivot else {
            elements.push(Element::Paragraph(caption));
            continue;
        };
        pivot.apply(&mut matrix.entries);
        matrix.row_labels.swap(pivot.row, pivot.found_in);
        (matrix.pivot, matrix.added_to) = (Some((pivot.row, step.column)), pivot.added_to.clone());
        elements.push(Element::Step(caption, matrix.clone()));
    }
    elements.push(paragraph!("Every column has had its turn, so the last matrix is the reduced form."));
    elements
}

/// What a step does. It does not depend on the start, so the page uses it too.
pub fn caption(subject: &Subject, trace: &Trace, step: &Step) -> Prose {
    let opening =
        format!("*Step {}.* Column {}", step.column + 1, subject.press_name(trace.presses[step.column]));
    let Some(pivot) = &step.pivot else {
        return format!("{opening} has no 1 in an unused row, so it has no pivot and this press is free.");
    };
    let order = trace.row_order(step.column + 1);
    let label = |row: usize| subject.cell_name(order[row]);
    let swap = match pivot.found_in == pivot.row {
        true => String::new(),
        false => format!(" Swap it with row {}.", label(pivot.found_in)),
    };
    let addition = match pivot.added_to[..] {
        [] => "No other row has a 1 there.".into(),
        [only] => format!("Add it to row {}.", label(only)),
        ref rows if rows.len() <= NAMED_ROWS => {
            format!("Add it to rows {}.", listed(rows.iter().map(|&row| label(row)), rows.len()))
        }
        ref rows => format!("Add it to the {} other rows with a 1 there.", rows.len()),
    };
    format!("{opening} has its pivot in row {}.{swap} {addition}", label(pivot.row))
}
