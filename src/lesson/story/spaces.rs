//! Rank, the null space and the column space.

use super::telling::{Story, power_counted};
use crate::lesson::subject::Subject;
use crate::lesson::trace::Trace;
use crate::text::words::{counted, power_of_two};

pub(super) fn section(story: &mut Story, subject: &Subject) {
    let (rank, nullity) = (subject.outcome.rank(), subject.outcome.nullity());
    story.heading("Rank, null space and column space");
    story.say(format!(
        "The *rank* counts the pivots, and the *nullity* the free unknowns. Here the rank is {rank} and the nullity \
         is {nullity}. A *quiet pattern* is a set of presses that changes nothing, $Ax = 0$, and all of them make \
         the *null space*, or *kernel*. The changes that presses can make are the *span* of the columns of $A$, its \
         *column space*."
    ));
    story.explain(format!(
        "Each unknown has a pivot or is free, so rank and nullity add up to the {}. That is the *rank-nullity \
         theorem*. The columns with pivots are *linearly independent*, since none is a sum of others, and every \
         other column is a sum of them. Such a set is a *basis*. So the column space has *dimension* {rank}, and \
         holds {}.",
        counted(subject.press_count(), "press"),
        power_counted(rank, "change")
    ));
    if nullity == 0 {
        story.explain(
            "With no free unknown, $Ax = 0$ forces every unknown to be 0. So only the empty set is quiet, and no two \
             sets of presses have the same effect.",
        );
    } else {
        story.explain(
            "Each free unknown gives a quiet pattern. Set it to 1 and the other free ones to 0. Each equation with a \
             1 in its column then needs the unknown that it decides to be 1 too. Every other quiet pattern is a sum \
             of these. Adding one to a solution gives another, so each free unknown doubles their number.",
        );
        subject.trace.iter().for_each(|trace| patterns(story, subject, trace));
    }
    let solutions = power_counted(nullity, "solution");
    story.conclude(match subject.cell_count() - rank {
        0 if nullity == 0 => "Every equation and every unknown has a pivot, so $A$ is *invertible*: every $b$ has \
                              exactly 1 solution."
            .into(),
        0 => format!(
            "Every equation has a pivot, so every $b$ is in the column space. But each has {solutions}, so $A$ is not \
             *invertible*: no *inverse* matrix takes $b$ back to $x$."
        ),
        empty => format!(
            "Elimination leaves {} with no unknown, and the right-hand side must be 0 there. So only 1 in {} of the \
             choices of $b$ is in the column space, and each of those has exactly {solutions}. So $A$ is not \
             *invertible*: no *inverse* matrix takes every $b$ back to $x$.",
            counted(empty, "equation"),
            power_of_two(empty)
        ),
    });
}

fn patterns(story: &mut Story, subject: &Subject, trace: &Trace) {
    let free = trace.free_presses();
    let names = subject.list_unknowns(&free);
    story.say(match free.len() {
        1 => format!("The free unknown is {names}. It gives the quiet pattern q1, a *basis* of the null space."),
        2 => format!("The free unknowns are {names}. They give q1 and q2, a *basis* of the null space."),
        count => {
            format!("The free unknowns are {names}. In that order they give q1 to q{count}, a *basis* of the null space.")
        }
    });
    let draw = |(index, pattern)| subject.draw_presses(format!("q{}", index + 1), &pattern);
    story.show(|| trace.quiet_patterns().into_iter().enumerate().map(draw));
}
