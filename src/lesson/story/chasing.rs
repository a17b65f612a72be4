//! Light chasing, which is how people solve stencil puzzles by hand.

use super::telling::{Story, result};
use super::{opening, solutions};
use crate::lesson::chase::Chase;
use crate::lesson::document::{Element, Widget};
use crate::lesson::phrases;
use crate::lesson::subject::Subject;
use crate::text::words::counted;

pub(super) fn section(story: &mut Story, subject: &Subject) {
    let Some(chase) = Chase::new(subject.puzzle) else { return };
    let openers = chase.openers();
    let mender =
        opening::place(chase.offset).map_or("it".into(), |place| format!("the cell {place} from it"));
    story.heading("Light chasing");
    story.say(format!(
        "By hand, people use *light chasing*. Go through the cells row by row. Whenever one must change, press \
         {mender}, provided that this is within the edges and toggles no earlier cell. What is mended then stays mended."
    ));
    story.conclude(match openers.weight() {
        0 => "Here every cell can be mended that way, so a chase always finds the solution.".into(),
        count => format!(
            "That leaves {} with no press to mend, and {} to choose before the chase: the *opening*. So chasing is \
             elimination with {} known in advance, and the system that remains is only {count}×{count}.",
            counted(count, "cell"),
            counted(count, "press"),
            counted(chase.menders.len(), "pivot")
        ),
    });
    story.in_full(|story| {
        if subject.trace.is_some() && !openers.is_zero() {
            story.say(
                "To find that system, make each opening press on a solved board and chase it. For any start, choose \
                 the lines of this table that add up to what its own chase leaves.",
            );
            let row = |press: usize| {
                let (_, left) = chase.run(&subject.toggled(press));
                [subject.press_name(press), subject.list_cells(&left)]
            };
            story.add([Element::table(["opening press", "toggles, after the chase"], openers.ones().map(row))]);
        }
        story.live(Widget::Chase, |story| attempt(story, subject, &chase));
    });
}

/// A chase from this start, and the opening that mends what it leaves.
fn attempt(story: &mut Story, subject: &Subject, chase: &Chase) {
    let goal = subject.chosen_goal();
    let (presses, wrong) = chase.run(&subject.changes[goal]);
    let count = presses.weight();
    let mut text =
        phrases::chase(subject.goals()[goal], counted(count, "press"), result(subject, count, &wrong));
    let mut figures = vec![
        subject.draw_cells(phrases::change_caption(), &subject.changes[goal]),
        subject.draw_presses(phrases::chase_caption(), &presses),
    ];
    if !wrong.is_zero() {
        figures.push(subject.draw_cells(phrases::left_caption(), &wrong));
        let remedy = subject.outcome.solution().map_or_else(phrases::no_openers, |solution| {
            let mut opening = solutions::shown_presses(subject, solution);
            chase.menders.iter().for_each(|&(_, press)| opening.set(press, false));
            phrases::openers(subject.list_presses(&opening))
        });
        text = format!("{text} {remedy}");
    }
    story.say(text);
    story.show(|| figures);
}
