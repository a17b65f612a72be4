//! Elimination, a pivot at a time.

use super::{Length, Story};
use crate::gf2::plain::{Pivot, Step};
use crate::lesson::document::{Element, Key, Prose, Tableau, Widget};
use crate::lesson::notation::equation;
use crate::lesson::phrases;
use crate::lesson::subject::Subject;
use crate::lesson::trace::Trace;
use crate::words::{counted, listed};

/// A caption names this many of the equations that a step changes. The matrix marks them all.
const NAMED_ROWS: usize = 6;

pub(super) fn section(story: &mut Story, subject: &Subject) {
    story.heading("Elimination");
    story.explain(
        "Write $b$ to the right of $A$. In this *augmented matrix*, each row is one equation. Swapping two \
         equations, or adding one to another, keeps the same solutions, because doing it again undoes it. These \
         *row operations* are all that we need, since over GF(2) subtracting is the same as adding.",
    );
    story.say(
        "*Gauss-Jordan elimination* takes each unknown in turn, and looks for a 1 in its column in an unused \
         equation: its *pivot*. That equation is swapped up and added to every other with a 1 there, and now \
         *decides* the unknown. An unknown with no pivot is *free*. The result is the *reduced form*.",
    );
    let Some(trace) = &subject.trace else {
        return story.say(format!(
            "This matrix has {} entries, too many to show. Eliminating it gives {}.",
            subject.cell_count() * subject.press_count(),
            counted(subject.outcome.rank(), "pivot")
        ));
    };
    story.explain(
        "Its full name is *reduced row echelon form*, and $A$ has only one, whatever operations lead to it. The right-hand \
         sides come out the same too, unless there is no solution. Below, E1 is always the top equation, so after a swap or an addition it is no longer one cell's. Look \
         to its right for the unknown that it decides. The operations depend on $A$ alone, so they are the same \
         for every start.",
    );
    story.in_full(|story| story.add([Element::Key(Key::Matrices)]));
    let steps = match (story.length, steps(subject, trace)) {
        (Length::Brief, (_, reduced)) => {
            vec![Element::Step(phrases::reduced(), Tableau { pivot: None, added_to: Vec::new(), ..reduced })]
        }
        (Length::Full, (steps, _)) => steps,
    };
    story.live(Widget::Elimination, |story| story.add(steps));
}

/// Each stage, and the reduced form.
fn steps(subject: &Subject, trace: &Trace) -> (Vec<Element>, Tableau) {
    let coordinates: Vec<Vec<usize>> =
        trace.presses.iter().map(|&press| subject.coordinates(press)).collect();
    let line = |line: usize| coordinates.iter().map(|numbers| numbers[line]).collect();
    let mut matrix = Tableau {
        entries: trace.augmented(&subject.changes),
        row_labels: (0..trace.cells.len()).map(equation).collect(),
        column_labels: (0..coordinates.first().map_or(0, Vec::len)).map(line).collect(),
        sides: subject.sides(),
        ..Tableau::default()
    };
    let mut elements = vec![Element::Step(phrases::start_step(), matrix.clone())];
    for stage in trace.stages() {
        (matrix.pivot, matrix.added_to) = (None, Vec::new());
        for Step { column, pivot } in stage {
            let Some(pivot) = pivot else { continue };
            pivot.apply(&mut matrix.entries);
            matrix.decides.push(subject.subscript(trace.presses[*column]));
            (matrix.pivot, matrix.added_to) = (Some((pivot.row, *column)), pivot.added_to.clone());
        }
        let caption = caption(subject, trace, stage);
        elements.push(match stage {
            [step, ..] if step.is_idle() && stage.last() != trace.steps.last() => Element::Paragraph(caption),
            _ => Element::Step(caption, matrix.clone()),
        });
    }
    (elements, matrix)
}

/// What a stage does. It does not depend on the start, so the page uses it too.
pub fn caption(subject: &Subject, trace: &Trace, stage: &[Step]) -> Prose {
    let (first, last) = (stage[0].column + 1, stage[0].column + stage.len());
    let title =
        if first == last { format!("*Step {first}.*") } else { format!("*Steps {first} to {last}.*") };
    let action = match stage {
        [step @ Step { column, pivot: Some(pivot) }] if !step.is_idle() => {
            operations(&subject.unknown(trace.presses[*column]), pivot)
        }
        _ => standstill(subject, trace, stage),
    };
    let ending = if last == trace.steps.len() { format!(" {}", phrases::reduced()) } else { String::new() };
    format!("{title} {action}{ending}")
}

fn operations(unknown: &str, pivot: &Pivot) -> Prose {
    let (found, name) = (equation(pivot.found_in), equation(pivot.row));
    let swap = if found == name { String::new() } else { format!(" Swap {found} with {name}.") };
    let addition = match pivot.added_to.len() {
        0 => "No other equation has a 1 there.".into(),
        count @ ..=NAMED_ROWS => {
            format!("Add {name} to {}.", listed(pivot.added_to.iter().copied().map(equation), count))
        }
        count => format!("Add {name} to the {count} other equations with a 1 there."),
    };
    format!("{unknown} has its pivot in {found}.{swap} {addition}")
}

fn standstill(subject: &Subject, trace: &Trace, stage: &[Step]) -> Prose {
    let clause = |has_pivot: bool, of_one: &str, of_many: &str| {
        let steps = stage.iter().filter(|step| step.pivot.is_some() == has_pivot);
        let presses: Vec<usize> = steps.map(|step| trace.presses[step.column]).collect();
        match presses.len() {
            0 => String::new(),
            count => {
                format!(" {} {}.", subject.list_unknowns(&presses), if count == 1 { of_one } else { of_many })
            }
        }
    };
    format!(
        "Nothing moves.{}{}",
        clause(
            true,
            "has its pivot in place, alone in its column",
            "have their pivots in place, alone in their columns"
        ),
        clause(
            false,
            "has no 1 in an unused equation, so it is free",
            "have no 1 in an unused equation, so they are free"
        )
    )
}
