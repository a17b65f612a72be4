//! The inverse, where there is one, as a board for each cell.

use super::telling::Story;
use crate::gf2::Bits;
use crate::lesson::subject::Subject;

pub(super) fn section(story: &mut Story, subject: &Subject) {
    if subject.has_unsolvable_starts() || subject.outcome.nullity() > 0 {
        return;
    }
    story.in_full(|story| {
        story.heading("The inverse");
        story.say(
            "Since $A$ is invertible, one matrix solves every start: its *inverse* $A$^-1, with $x = A$^-1$b$. Each \
             column of the inverse is the solution for one cell: the presses that toggle that cell and no other. To \
             solve any start, add up the columns of the cells that must change.",
        );
        let Some(trace) = &subject.trace else { return };
        story.say("Here is each column as a set of presses, with its cell.");
        let column = |&cell: &usize| {
            let alone = Bits::from_ones(subject.size().area(), [cell]);
            Some(subject.draw_presses(subject.cell_name(cell), &trace.first_solution(&alone).ok()?))
        };
        story.show(|| trace.cells.iter().filter_map(column));
    });
}
