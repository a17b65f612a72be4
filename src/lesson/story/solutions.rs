//! The solutions and the lightest of them, or the equation 0 = 1 and its certificate.

use std::collections::BTreeMap;

use super::telling::{Story, power_counted, sum};
use crate::gf2::{Bits, set_bits};
use crate::lesson::document::{Element, Figure, Prose, Widget};
use crate::lesson::notation::equation;
use crate::lesson::phrases;
use crate::lesson::subject::Subject;
use crate::lesson::trace::{Contradiction, Trace};
use crate::solve::{Certificate, Outcome, Solution};
use crate::text::words::{LISTED, counted, listed};

/// The nullity up to which every solution is drawn.
const DRAWN_NULLITY: usize = 4;
/// The nullity up to which solutions are counted by weight.
const COUNTED_NULLITY: usize = 16;

pub(super) fn section(story: &mut Story, subject: &Subject) {
    story.heading("Reading off the answer");
    story.say(
        "Set any free unknowns to 0. Each equation then gives the unknown that it decides. This is the *first \
         solution*, and its *weight* is its number of presses.",
    );
    if subject.has_unsolvable_starts() {
        story.say(
            "That fails if an equation reads $0 = 1$, for then $b$ is outside the column space. Such an equation is \
             the sum of those of some cells. Its left side says that every press toggles an even number of those \
             cells, and its right side that an odd number of them must change. These cells are a *certificate*: a \
             proof that there is no solution, which anyone can check by counting.",
        );
    }
    story.live(Widget::Solutions, |story| {
        if let Some(trace) = &subject.trace {
            (0..subject.changes.len()).for_each(|goal| reaching(story, subject, trace, goal));
        }
        conclusion(story, subject);
        if subject.outcome.solution().is_none() {
            subject.closest().iter().for_each(|solution| closest(story, subject, solution));
        }
    });
}

/// What the reduced form says about one end state.
fn reaching(story: &mut Story, subject: &Subject, trace: &Trace, goal: usize) {
    let lead = match subject.goals() {
        [_] => String::new(),
        goals => format!("*To reach {}*, read column ${}$. ", goals[goal], subject.sides()[goal]),
    };
    let first = match trace.first_solution(&subject.changes[goal]) {
        Ok(first) => first,
        Err(contradiction) => return refutation(story, subject, goal, &lead, &contradiction),
    };
    let opening = match first.ones().collect::<Vec<_>>() {
        made if made.is_empty() => lead.clone() + &phrases::empty_first_solution(),
        made => lead.clone() + &phrases::first_solution(subject.list_unknowns(&made), made.len()),
    };
    let patterns = trace.quiet_patterns();
    let others = format!(
        "Adding each choice of quiet patterns to it gives {} in all",
        power_counted(patterns.len(), "solution")
    );
    let draw_first = || Element::Figures(vec![subject.draw_presses(phrases::first_caption(), &first)]);
    let solution =
        |choice: u64| set_bits(choice).fold(first.clone(), |total, index| sum(&total, &patterns[index]));

    match patterns.len() {
        0 => {
            story.say(format!("{opening} {}", phrases::only_solution()));
            story.add((!lead.is_empty()).then(draw_first));
        }
        nullity @ ..=DRAWN_NULLITY => {
            let draw = |choice: u64| {
                let presses = solution(choice);
                let added: String = set_bits(choice).map(|index| format!("+q{}", index + 1)).collect();
                let least = if Some(presses.weight()) == subject.outcome.count() { ", least" } else { "" };
                subject.draw_presses(format!("first{added}\nweight {}{least}", presses.weight()), &presses)
            };
            story.say(format!("{opening} {others}."));
            story.in_full(|story| story.show(|| (0..1 << nullity).map(draw)));
        }
        nullity @ ..=COUNTED_NULLITY => {
            story.say(format!("{opening} {others}. The table counts them by weight."));
            story
                .add([draw_first(), weight_table((0..1 << nullity).map(|choice| solution(choice).weight()))]);
        }
        _ => {
            story.say(format!(
                "{opening} {others}. That is too many to list, so a search looks for the lightest."
            ));
            story.add([draw_first()]);
        }
    }
}

fn weight_table(weights: impl Iterator<Item = usize>) -> Element {
    let mut counts = BTreeMap::<usize, usize>::new();
    weights.for_each(|weight| *counts.entry(weight).or_default() += 1);
    let rows = counts.iter().map(|(weight, count)| [weight.to_string(), count.to_string()]);
    Element::table(["weight", "solutions"], rows)
}

fn refutation(story: &mut Story, subject: &Subject, goal: usize, lead: &str, found: &Contradiction) {
    let (change, cells, name) = (&subject.changes[goal], found.certificate, equation(found.row));
    let argument = match cells.weight() {
        1 => phrases::lone_contradiction(name),
        count => phrases::contradiction(name, count, cells.ones().filter(|&cell| change.get(cell)).count()),
    };
    story.say(format!("{lead}{argument}"));
    let caption = phrases::certificate_caption(subject.sides()[goal]);
    story.show(|| [subject.draw_certificate(caption, change, cells)]);
}

/// The solver's answer, which has been checked against the plain rule. Its picture comes just above it.
fn conclusion(story: &mut Story, subject: &Subject) {
    match &subject.outcome {
        Outcome::Solved(solution) => {
            let presses = shown_presses(subject, solution);
            let (verdict, figure) = verdict(subject, solution, &presses);
            let recipe =
                subject.trace.as_ref().filter(|_| subject.outcome.nullity() > 0 && !presses.is_zero());
            story.show(|| [figure]);
            story.conclude(
                recipe.map_or(verdict.clone(), |trace| format!("{verdict} {}", sum_of(trace, &presses))),
            );
            if !subject.is_drawn() && solution.count() > LISTED {
                story.say("The command crossflip solve lists every press.");
            }
        }
        Outcome::Unsolvable(_) if subject.trace.is_some() => story.conclude(phrases::no_solution()),
        Outcome::Unsolvable(Certificate { cells, .. }) => {
            let caption = phrases::certificate_caption(subject.sides()[0]);
            story.show(|| [subject.draw_certificate(caption, &subject.changes[0], cells)]);
            story.conclude(format!("{} {}", phrases::no_solution(), counting_argument(subject, cells)));
        }
    }
}

fn closest(story: &mut Story, subject: &Subject, solution: &Solution) {
    let Some(left) = &solution.shortfall else { return };
    let (wrong, count) = (left.cells.on(), counted(left.cells.count_on(), "cell"));
    let presses = match solution.count() {
        0 => phrases::no_presses(),
        made => phrases::answer(counted(made, "press"), subject.list_presses(&solution.presses)),
    };
    story.say(match left.bound == wrong.weight() {
        true => phrases::closest(count, presses),
        false => phrases::closest_found(count, presses, left.bound),
    });
    story.show(|| {
        let presses = subject.draw_presses(phrases::closest_caption(), &solution.presses);
        [presses, subject.draw_cells(phrases::left_caption(), wrong)]
    });
}

/// Why a certificate rules out the first goal, and so any second.
pub fn counting_argument(subject: &Subject, cells: &Bits) -> Prose {
    let odd = cells.ones().filter(|&cell| subject.changes[0].get(cell)).count();
    let names = listed(cells.ones().map(|cell| subject.cell_name(cell)), cells.weight());
    let goal =
        if subject.changes.len() > 1 { " to reach all off, and an odd number to reach all on" } else { "" };
    let press = if subject.puzzle.terms().locked.is_some() { "allowed press" } else { "press" };
    match cells.weight() {
        1 => format!("No {press} toggles cell {names}, but it must change."),
        _ => format!(
            "Every {press} toggles an even number of the cells {names}, but {odd} of them must change{goal}."
        ),
    }
}

/// The first solution if it is as short as the solver's, since the reader has met that already.
pub(super) fn shown_presses(subject: &Subject, solution: &Solution) -> Bits {
    let change = &subject.changes[subject.chosen_goal()];
    let first = subject.trace.as_ref().and_then(|trace| trace.first_solution(change).ok());
    first.filter(|first| first.weight() == solution.count()).unwrap_or_else(|| solution.presses.clone())
}

/// What is known of these presses, which are as few as the solution's, and their picture.
pub fn verdict(subject: &Subject, solution: &Solution, presses: &Bits) -> (Prose, Figure) {
    let goal = subject.goals()[subject.chosen_goal()];
    let (count, names) = (counted(solution.count(), "press"), subject.list_presses(presses));
    let answer = match subject.goals() {
        [_] => phrases::answer(count, names),
        _ => phrases::answer_reaching(count, names, goal),
    };
    let text = match subject.ties {
        _ if presses.is_zero() => phrases::already_solved(goal),
        _ if !solution.is_optimal() => phrases::unproven(answer, counted(solution.lower_bound(), "press")),
        Some(1) => phrases::shortest(answer),
        Some(ties) => phrases::shortest_of(answer, ties),
        None => phrases::shortest_of_some(answer),
    };
    let caption =
        if solution.is_optimal() { phrases::shortest_caption() } else { phrases::unproven_caption() };
    (text, subject.draw_presses(caption, presses))
}

/// How a solution comes from the first: each of its free presses calls for that quiet pattern.
fn sum_of(trace: &Trace, presses: &Bits) -> Prose {
    let free = trace.free_presses();
    let used: Vec<usize> = (0..free.len()).filter(|&index| presses.get(free[index])).collect();
    match used.len() {
        0 => phrases::is_first(),
        count => phrases::is_first_plus(listed(used.iter().map(|index| format!("q{}", index + 1)), count)),
    }
}
