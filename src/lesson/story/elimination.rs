//! Elimination, a pivot at a time.

use ndarray::Array2;

use super::telling::{Length, Story};
use crate::gf2::Gf2;
use crate::gf2::plain::{Pivot, Step};
use crate::lesson::document::{Drawing, Element, Key, Prose, Tableau, Tile, Widget};
use crate::lesson::notation::equation;
use crate::lesson::phrases;
use crate::lesson::subject::Subject;
use crate::lesson::trace::Trace;
use crate::text::words::{counted, listed};

/// A caption names this many of the equations that a step changes. The matrix marks them all.
const NAMED_ROWS: usize = 6;

pub(super) fn section(story: &mut Story, subject: &Subject) {
    story.heading("Elimination");
    story.explain(
        "Write $b$ to the right of $A$. In this *augmented matrix*, each row is one equation. Swapping two \
         equations, or adding one to another, keeps the same solutions, because doing it again undoes it. These \
         *row operations* are all that we need, since over GF(2) subtracting is the same as adding.",
    );
    stages(story, subject);
}

/// All that is said without the puzzle's own words.
pub(super) fn stages(story: &mut Story, subject: &Subject) {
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
         sides come out the same too, unless there is no solution. Below, E1 is always the top equation, so after a swap or an addition it is no longer the one that was given. Look \
         to its right for the unknown that it decides. The operations depend on $A$ alone, so they are the same \
         for every $b$.",
    );
    story.in_full(|story| story.add([Element::Key(Key::Matrices)]));
    let has_boards = story.length == Length::Slides && !subject.is_algebra();
    if has_boards {
        story.say("Beside each step, the start has a ring on that unknown's press, and frames on the cells whose equations add up to the pivot's.");
    }
    let mut steps = steps(subject, trace, has_boards);
    if story.length == Length::Brief
        && let Some(Element::Step(_, reduced, _)) = steps.pop()
    {
        let unmarked = Tableau { pivot: None, added_to: Vec::new(), ..*reduced };
        steps = vec![Element::Step(phrases::reduced(), unmarked.into(), None)];
    }
    story.live(Widget::Elimination, |story| story.add(steps));
}

/// The augmented matrix.
pub fn system(subject: &Subject, trace: &Trace) -> Tableau {
    Tableau {
        entries: trace.augmented(&subject.changes),
        row_labels: (0..trace.cells.len()).map(equation).collect(),
        column_labels: subject.column_labels(trace.presses.iter().copied()),
        sides: subject.sides(),
        ..Tableau::default()
    }
}

/// The start and each stage. The last has the reduced form.
pub fn steps(subject: &Subject, trace: &Trace, has_boards: bool) -> Vec<Element> {
    let (mut matrix, mut sums) = (system(subject, trace), Array2::eye(trace.cells.len()));
    let board = |pivot: Option<(usize, usize)>, sums: &Array2<Gf2>| {
        let tile = |cell: usize| Tile {
            is_pressed: subject.rule().buttons_apart().is_none()
                && pivot.is_some_and(|(_, column)| trace.presses[column] == cell),
            is_marked: pivot
                .zip(trace.cells.binary_search(&cell).ok())
                .is_some_and(|((row, _), given)| sums[(row, given)].into()),
            ..Tile::light(subject.puzzle.board().on().get(cell))
        };
        has_boards.then(|| Drawing::new("", subject.cell_layout(), tile).into())
    };
    let mut elements = vec![Element::Step(phrases::start_step(), matrix.clone().into(), board(None, &sums))];
    for stage in trace.stages() {
        (matrix.pivot, matrix.added_to) = (None, Vec::new());
        for Step { column, pivot } in stage {
            let Some(pivot) = pivot else { continue };
            pivot.apply(&mut matrix.entries);
            pivot.apply(&mut sums);
            matrix.decides.push(subject.subscript(trace.presses[*column]));
            (matrix.pivot, matrix.added_to) = (Some((pivot.row, *column)), pivot.added_to.clone());
        }
        let caption = caption(subject, trace, stage);
        elements.push(match stage {
            [step, ..] if step.is_idle() && !has_boards && stage.last() != trace.steps.last() => {
                Element::Paragraph(caption)
            }
            _ => Element::Step(caption, matrix.clone().into(), board(matrix.pivot, &sums)),
        });
    }
    elements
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
    let mut prose = Prose::from("Nothing moves.");
    for has_pivot in [true, false] {
        let steps = stage.iter().filter(|step| step.pivot.is_some() == has_pivot);
        let presses: Vec<usize> = steps.map(|step| trace.presses[step.column]).collect();
        let reason = match (presses.len(), has_pivot) {
            (0, _) => continue,
            (1, true) => "has its pivot in place, alone in its column",
            (_, true) => "have their pivots in place, alone in their columns",
            (1, false) => "has no 1 in an unused equation, so it is free",
            (_, false) => "have no 1 in an unused equation, so they are free",
        };
        prose += &format!(" {} {reason}.", subject.list_unknowns(&presses));
    }
    prose
}
