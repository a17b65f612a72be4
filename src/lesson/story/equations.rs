//! From presses to Ax = b.

use ndarray::Axis;

use super::{elimination, paragraph};
use crate::gf2::Bits;
use crate::lesson::document::{Element, Figure, Widget};
use crate::lesson::subject::Subject;
use crate::words::counted;

pub fn section(subject: &Subject) -> Vec<Element> {
    let mut elements = vec![
        Element::Heading("From presses to equations".into()),
        paragraph!(
            "Where a cell ends up depends only on whether it is toggled an odd or an even number of times. So \
             the order of the presses does not matter, and making the same press twice undoes it. All that is \
             left to choose, for each press, is whether to make it once or not at all."
        ),
        paragraph!(
            "Write 1 for yes and 0 for no. Toggling is then adding 1, with the rule $1 + 1 = 0$. The numbers 0 \
             and 1 with this addition and the usual multiplication are called *GF(2)*. Subtracting is the same \
             as adding there, and rows and columns are added that way, entry by entry."
        ),
    ];
    elements.extend(button_table(subject));
    elements.extend(one_press(subject));
    elements.push(paragraph!(
        "Set the columns of all the presses side by side to make the *matrix* $A$. It has {}, one for each \
         cell, and {}, one for each press. Let $x$ be a column with a 1 for each press that we make. The \
         product $Ax$ is the sum of the chosen columns of $A$, so it has a 1 for each cell that ends up toggled.",
        counted(subject.puzzle.shape().cell_count(), "row"),
        counted(subject.press_count(), "column")
    ));
    elements.push(match subject.goals() {
        [goal] => paragraph!("Let $b$ be the column with a 1 for each cell that must change to reach {goal}."),
        _ => paragraph!(
            "Let $b$ be the column with a 1 for each cell that must change to reach all off, and $c$ the same \
             for all on. Either will do, so all that is said of $b$ goes for $c$ too."
        ),
    });
    let changes = subject.changes.iter().zip(subject.sides());
    let boards = changes.map(|(change, side)| subject.draw_cells(format!("{side} as a board"), change));
    elements.extend(subject.live(Widget::Change, subject.figures(boards.collect()).into_iter().collect()));
    elements.push(Element::Result(
        "The puzzle is $Ax = b$: an equation for each cell and an unknown for each press. Any $x$ that \
         satisfies it is a *solution*."
            .into(),
    ));
    elements
}

/// What each button toggles. Figures and matrices have room only for its number.
fn button_table(subject: &Subject) -> Option<Element> {
    let (_, trace) = subject.buttons().zip(subject.trace.as_ref())?;
    let row = |&press: &usize| {
        let cells = subject.puzzle.rule().toggled(subject.puzzle.shape(), press);
        vec![
            subject.press_name(press),
            if cells.is_zero() { "nothing".into() } else { subject.list_cells(&cells) },
        ]
    };
    let header = vec!["button".into(), "toggles".into()];
    Some(Element::Table([header].into_iter().chain(trace.presses.iter().map(row)).collect()))
}

/// The first of the presses that toggle the most, since an edge cuts others short.
fn one_press(subject: &Subject) -> Vec<Element> {
    let (rule, shape) = (subject.puzzle.rule(), subject.puzzle.shape());
    let presses = rule.presses(shape);
    let reach = |&(_, press): &(usize, usize)| std::cmp::Reverse(rule.toggled(shape, press).weight());
    let Some((column, press)) = presses.ones().enumerate().min_by_key(reach) else { return Vec::new() };
    let toggled = rule.toggled(shape, press);

    let mut figures = vec![
        subject.draw_presses("one press", &Bits::from_ones(presses.len(), [press])),
        subject.draw_cells("what it toggles", &toggled),
    ];
    if let Some(trace) = &subject.trace {
        let mut matrix = elimination::labelled(subject, trace, &[]);
        matrix.entries = matrix.entries.select(Axis(1), &[column]);
        matrix.column_labels.iter_mut().for_each(|(_, numbers)| *numbers = vec![numbers[column]]);
        figures.push(Figure::Tableau(matrix));
    }
    let text = paragraph!(
        "Press {} toggles {}. Read the board row by row and write 1 for each cell that is toggled: the press \
         becomes a *column* of 0s and 1s.",
        subject.press_name(press),
        counted(toggled.weight(), "cell")
    );
    [text].into_iter().chain(subject.figures(figures)).collect()
}
