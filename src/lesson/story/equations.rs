//! From presses to Ax = b.

use ndarray::Array2;

use super::opening;
use super::telling::Story;
use crate::gf2::Bits;
use crate::lesson::document::{Element, Figure, Prose, Tableau, Tile, Widget};
use crate::lesson::notation::equation;
use crate::lesson::phrases;
use crate::lesson::subject::Subject;
use crate::text::words::counted;

/// Equations that are written out, and the terms of each.
const WRITTEN_EQUATIONS: usize = 3;
/// A system of up to so many is written out whole.
const FEW_EQUATIONS: usize = 6;
const WRITTEN_TERMS: usize = 16;

pub(super) fn section(story: &mut Story, subject: &Subject) {
    story.heading("From presses to equations");
    story.explain(
        "Where a cell ends up depends only on whether it is toggled an odd or an even number of times. So the \
         order of the presses does not matter, and making the same press twice undoes it. All that is left to \
         choose, for each press, is whether to make it once or not at all.",
    );
    let example = opening::example_press(subject);
    let unknown = example.map_or_else(String::new, |press| {
        format!(", such as {} for press {}", subject.unknown(press), subject.press_name(press))
    });
    story.say(format!(
        "Give each press an *unknown*{unknown}: 1 if we make it, and 0 if not. Toggling is adding 1, where \
         $1 + 1 = 0$; this arithmetic is called *GF(2)*. Each cell gives an *equation*: the presses that toggle \
         it add up to 1 if it must change, and to 0 if not.{}",
        if subject.cell_count() > FEW_EQUATIONS { " Here are the first three." } else { "" }
    ));
    story.live(Widget::Change, |story| {
        story.add([written_out(subject)]);
        let changes = subject.changes.iter().zip(subject.sides());
        let boards = changes.map(|(change, side)| subject.draw_cells(phrases::side_caption(side), change));
        story.in_full(|story| story.show(|| boards));
    });
    story.in_full(|story| {
        if subject.trace.is_some() {
            story.say(format!(
                "The equations are called E1, E2 and so on, taking the cells {}.",
                opening::order(subject)
            ));
            story.show(|| [numbered_cells(subject)]);
        }
        if let Some(press) = example {
            one_column(story, subject, press);
        }
    });
    let sides = match subject.goals() {
        [_] => "$b$ has a 1 for each cell that must change",
        _ => {
            "$b$ has a 1 for each cell that must change to reach all off. For all on, put $c$ in place of $b$"
        }
    };
    story.conclude(format!(
        "Together they are $Ax = b$. The *matrix* $A$ has a row for each cell and a column for each press, $x$ \
         lists the unknowns, and {sides}. Any such $x$ is a *solution*."
    ));
}

/// The first few equations. The page fills in their right-hand sides.
fn written_out(subject: &Subject) -> Element {
    let row = |(cell, left): (usize, Prose)| {
        let right = subject.changes.iter().map(|change| u8::from(change.get(cell)));
        let right = right.zip(subject.goals()).map(|(digit, goal)| match subject.changes.len() {
            1 => digit.to_string(),
            _ => phrases::side_for(digit, goal),
        });
        [subject.cell_name(cell), format!("{left} = {}", right.collect::<Vec<_>>().join(", "))]
    };
    Element::table(
        [&phrases::cell_header(), &phrases::equation_header()],
        left_sides(subject).into_iter().map(row),
    )
}

/// The first few cells, each with the sum of the unknowns that toggle it.
pub fn left_sides(subject: &Subject) -> Vec<(usize, Prose)> {
    let (rule, shape) = (subject.rule(), subject.puzzle.shape());
    let left_side = |cell: usize| {
        let presses = rule.odd_overlaps(shape, &Bits::from_ones(shape.size.area(), [cell]));
        let mut terms: Vec<Prose> = presses.ones().map(|press| subject.unknown(press)).collect();
        if terms.len() > WRITTEN_TERMS {
            terms.splice(WRITTEN_TERMS / 2..terms.len() - 1, ["...".into()]);
        }
        (cell, if terms.is_empty() { "0".into() } else { terms.join(" + ") })
    };
    let count = if subject.cell_count() <= FEW_EQUATIONS { FEW_EQUATIONS } else { WRITTEN_EQUATIONS };
    shape.cells().ones().take(count).map(left_side).collect()
}

fn numbered_cells(subject: &Subject) -> Figure {
    let cells = subject.puzzle.shape().cells();
    let number = |cell: usize| cells.ones().position(|other| other == cell).map(|row| row + 1);
    subject.draw("each cell's equation", |cell| Tile { number: number(cell), ..Tile::default() })
}

fn one_column(story: &mut Story, subject: &Subject, press: usize) {
    let toggled = subject.toggled(press);
    let column = subject.trace.as_ref().map(|trace| {
        let rows = trace.cells.len();
        Figure::Tableau(Tableau {
            entries: Array2::from_shape_fn((rows, 1), |(row, _)| toggled.get(trace.cells[row]).into()),
            row_labels: (0..rows).map(equation).collect(),
            column_labels: subject.column_labels([press]),
            ..Tableau::default()
        })
    });
    story.say(format!(
        "Press {} toggles {}, so {} is in no other cell's equation. Write 1 for each cell that it toggles and 0 for \
         the others, and the press becomes a column of numbers, or *vector*. Several presses toggle the sum of their \
         vectors, added entry by entry. Such a sum is a *linear combination*.",
        subject.press_name(press),
        counted(toggled.weight(), "cell"),
        subject.unknown(press)
    ));
    story.show(|| opening::one_press(subject, press).into_iter().chain(column));
}
