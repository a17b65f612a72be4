//! The parity trick for the row-column rule: why it works with even sides, and fails otherwise.
//!
//! The trick presses Ab, so it changes AAb, and everything follows from AA. That is I when both sides
//! are even, A when both are odd, and I plus the sum along the odd-length lines when they are mixed.

use super::{paragraph, power_counted, sum};
use crate::gf2::Bits;
use crate::lesson::document::{Element, Prose, Tile, Widget};
use crate::lesson::subject::Subject;
use crate::puzzle::{Kind, Size};
use crate::words::{counted, power_of_two};

pub fn section(subject: &Subject) -> Vec<Element> {
    let shape = subject.puzzle.shape();
    if *subject.puzzle.rule().kind() != Kind::RowColumn || shape.has_holes() {
        return Vec::new();
    }
    let (size, always_works) = (shape.size, squares_to_identity(shape.size));
    let mut elements = vec![
        Element::Heading(
            if always_works { "The parity trick" } else { "Why the parity trick fails here" }.into(),
        ),
        paragraph!(
            "On a 4×4 board this is problem 2965 of the POJ online judge, which has a well-known shortcut. Call a \
             cell's row and column together its *cross*. The *parity trick* says: for each cell, count the cells \
             in its cross that must change, and press it if the count is odd."
        ),
        paragraph!(
            "Each row of $A$ is a cross, so the trick chooses $x = Ab$, and those presses change $AAb$. That is \
             $b$ for every start just when $AA$ is the *identity* $I$, the matrix with 1 on its diagonal and 0 \
             elsewhere. The entry of $AA$ for two cells counts the cells that their crosses share:"
        ),
        overlaps(size),
    ];
    elements.extend(if always_works { why_it_works(size) } else { why_it_fails(size) });
    let mut worked = attempt(subject);
    if always_works {
        worked.extend(comparison(subject));
    }
    elements.extend(subject.live(Widget::Parity, worked));
    elements
}

fn squares_to_identity(size: Size) -> bool {
    size.area() == 1 || (size.rows().is_multiple_of(2) && size.columns().is_multiple_of(2))
}

fn overlaps(size: Size) -> Element {
    let (rows, columns) = (size.rows(), size.columns());
    let cases = [
        (true, "the same cell", "the whole cross", rows + columns - 1, 1),
        (columns > 1, "in one row", "that row", columns, 0),
        (rows > 1, "in one column", "that column", rows, 0),
        (rows > 1 && columns > 1, "any others", "two corners", 2, 0),
    ];
    let mut table = vec![["two cells", "share", "count", "in $AA$", "in $I$"].map(Prose::from).to_vec()];
    for (_, pair, shared, count, wanted) in cases.into_iter().filter(|&(occurs, ..)| occurs) {
        table.push(vec![
            pair.into(),
            shared.into(),
            count.to_string(),
            (count % 2).to_string(),
            wanted.to_string(),
        ]);
    }
    Element::Table(table)
}

fn why_it_works(size: Size) -> Vec<Element> {
    let cause = if size.area() == 1 { "There is only one cell" } else { "Both sides are even" };
    vec![
        Element::Result(format!(
            "{cause}, so $AA = I$. Multiplying $Ax = b$ by $A$ gives $x = Ab$: the trick finds the only solution, \
             which is therefore the shortest."
        )),
        paragraph!(
            "The other usual method is *breadth-first search* (BFS), which visits every board one press from the \
             start, then every board two presses away, and so on until it meets the target."
        ),
    ]
}

fn why_it_fails(size: Size) -> Vec<Element> {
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
    vec![
        paragraph!(
            "The last two columns differ, so $AA$ is not $I$. In fact no matrix undoes $A$. A {line} has an odd \
             number of cells, so pressing all of them toggles the whole board, and pressing two whole {line}s is \
             a quiet pattern."
        ),
        Element::Result(consequence),
    ]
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
fn attempt(subject: &Subject) -> Vec<Element> {
    let (size, goal) = (subject.puzzle.shape().size, subject.chosen_goal());
    let change = &subject.changes[goal];
    let odd = |counts: &[usize]| counts.iter().map(|count| count % 2 == 1).collect::<Bits>();
    let counts = cross_counts(size, change);
    let presses = odd(&counts);
    let wrong = sum(change, &odd(&cross_counts(size, &presses)));

    let mut figures = vec![
        subject.draw_cells("must change", change),
        subject.draw("counts; press the odd", |cell| Tile::Press {
            pressed: presses.get(cell),
            number: Some(counts[cell]),
        }),
    ];
    let result = match subject.outcome.count() {
        _ if !wrong.is_zero() => {
            figures.push(subject.draw_cells("left wrong", &wrong));
            format!("leaves {} wrong", counted(wrong.weight(), "cell"))
        }
        Some(fewest) if fewest < presses.weight() => format!("gets there, but {fewest} would do"),
        _ => "gets there".into(),
    };
    let text = paragraph!(
        "From this start, aiming for {}, the trick makes {} and {result}.",
        subject.goals()[goal],
        counted(presses.weight(), "press")
    );
    [text].into_iter().chain(subject.figures(figures)).collect()
}

/// The trick's work beside that of BFS. As A is invertible, each set of k presses leads to a board of
/// its own at distance k.
fn comparison(subject: &Subject) -> Option<Element> {
    let (cells, distance) = (subject.puzzle.shape().size.area(), subject.outcome.count()?);
    let row = |method: &str, work: Prose| vec![method.into(), work];
    let mut table = vec![row("method", "work".into()), row("parity trick", counted(cells, "count"))];
    if subject.trace.is_some() {
        let (mut nearer, mut level) = (0u128, 1u128);
        for presses in 0..distance {
            nearer += level;
            level = level * (cells - presses) as u128 / (presses as u128 + 1);
        }
        let visited = match (nearer + 1, nearer + level) {
            (1, _) => power_counted(0, "board"),
            (least, most) if least == most => format!("{most} boards"),
            (least, most) => format!("{least} to {most} boards, by the order of its presses"),
        };
        table.push(row("BFS from this start", visited));
    }
    table.push(row("BFS at worst", format!("all {} boards", power_of_two(cells))));
    Some(Element::Table(table))
}
