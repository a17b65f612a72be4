//! The parity trick for the row-column rule: why it works with even sides, and fails otherwise.
//!
//! The trick presses Ab, so it changes AAb, and everything follows from AA. That is I when both sides
//! are even, A when both are odd, and I plus the sum along the odd-length lines when they are mixed.

use super::telling::{Story, result, sum};
use crate::gf2::Bits;
use crate::lesson::document::{Element, Tile, Widget};
use crate::lesson::phrases;
use crate::lesson::subject::Subject;
use crate::puzzle::{Kind, Puzzle, Size};
use crate::text::words::counted;

pub(super) fn section(story: &mut Story, subject: &Subject) {
    if !applies(subject.puzzle) {
        return;
    }
    let (size, always_works) = (subject.size(), always_works(subject.puzzle));
    story.heading(if always_works { "The parity trick" } else { "Why the parity trick fails here" });
    story.say(
        "Problem 2965 of the POJ online judge, the 4×4 board, has a shortcut. Call a cell's row and column \
         together its *cross*. The *parity trick* presses each cell whose cross holds an odd number of cells that \
         must change, so $x = Ab$.",
    );
    story.in_full(|story| {
        story.say(
            "Those presses change $AAb$. That is $b$ for every start just when $AA$ is the *identity* $I$, the matrix \
             with 1 on its diagonal and 0 elsewhere. The entry of $AA$ for two cells counts the cells that their \
             crosses share:",
        );
        story.add([overlaps(size)]);
    });
    if always_works {
        let cause = if size.area() == 1 { "There is only one cell" } else { "Both sides are even" };
        story.conclude(format!(
            "{cause}, so $AA = I$: $A$ is its own *inverse*, and the trick finds the only solution."
        ));
    } else {
        why_it_fails(story, size);
    }
    story.in_full(|story| story.live(Widget::Parity, |story| attempt(story, subject)));
}

fn applies(puzzle: &Puzzle) -> bool {
    *puzzle.rule().kind() == Kind::RowColumn && !puzzle.shape().has_holes()
}

pub(super) fn always_works(puzzle: &Puzzle) -> bool {
    let size = puzzle.shape().size;
    applies(puzzle) && (size.area() == 1 || size.rows().is_multiple_of(2) && size.columns().is_multiple_of(2))
}

fn overlaps(size: Size) -> Element {
    let (rows, columns) = (size.rows(), size.columns());
    let cases = [
        (true, "the same cell", "the whole cross", rows + columns - 1, 1),
        (columns > 1, "in one row", "that row", columns, 0),
        (rows > 1, "in one column", "that column", rows, 0),
        (rows > 1 && columns > 1, "any others", "two corners", 2, 0),
    ];
    let rows = cases.into_iter().filter(|&(occurs, ..)| occurs).map(|(_, pair, shared, count, wanted)| {
        [pair.into(), shared.into(), count.to_string(), (count % 2).to_string(), wanted.to_string()]
    });
    Element::table(["two cells", "share", "count", "in $AA$", "in $I$"], rows)
}

fn why_it_fails(story: &mut Story, size: Size) {
    let (odd_rows, odd_columns) = (size.columns() % 2 == 1, size.rows() % 2 == 1);
    let line = if odd_rows && size.rows() > 1 { "row" } else { "column" };
    let consequence = match odd_rows && odd_columns {
        true => "With both sides odd, $AA = A$. If $b$ can be reached, the trick just gives $b$ back. That is a \
                 solution, but only one of several, and it need not be the lightest. If $b$ cannot be reached, \
                 the trick still gives presses, and they do not work."
            .into(),
        false => format!(
            "With one side odd, the trick leaves a whole {line} wrong wherever an odd number of that {line}'s \
             cells must change, even if the puzzle has a solution."
        ),
    };
    story.explain(format!(
        "The table's last two columns differ, so $AA$ is not $I$. In fact no matrix undoes $A$. A {line} of the board \
         has an odd number of cells, so pressing all of them toggles the whole board, and pressing two whole {line}s \
         is a quiet pattern."
    ));
    story.conclude(consequence);
}

/// For each cell, how many of `cells` are in its cross.
fn cross_counts(size: Size, cells: &Bits) -> Vec<usize> {
    let (mut rows, mut columns) = (vec![0; size.rows()], vec![0; size.columns()]);
    for cell in cells.ones().map(|index| size.cell(index)) {
        rows[cell.row] += 1;
        columns[cell.column] += 1;
    }
    let count =
        |(index, own)| rows[size.cell(index).row] + columns[size.cell(index).column] - usize::from(own);
    cells.iter().enumerate().map(count).collect()
}

/// The trick, tried on this start.
fn attempt(story: &mut Story, subject: &Subject) {
    let (size, goal) = (subject.size(), subject.chosen_goal());
    let change = &subject.changes[goal];
    let odd = |counts: &[usize]| counts.iter().map(|count| count % 2 == 1).collect::<Bits>();
    let counts = cross_counts(size, change);
    let presses = odd(&counts);
    let wrong = sum(change, &odd(&cross_counts(size, &presses)));

    let mut figures = vec![
        subject.draw_cells(phrases::change_caption(), change),
        subject.draw(phrases::counts_caption(), |cell| Tile {
            is_pressed: presses.get(cell),
            number: Some(counts[cell]),
            ..Tile::default()
        }),
    ];
    figures.extend((!wrong.is_zero()).then(|| subject.draw_cells(phrases::left_caption(), &wrong)));
    let count = presses.weight();
    story.say(phrases::trick(subject.goals()[goal], counted(count, "press"), result(subject, count, &wrong)));
    story.show(|| figures);
}
