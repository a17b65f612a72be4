//! The solutions and the lightest of them, or the row 0 = 1 and its certificate.

use std::collections::BTreeMap;

use super::{paragraph, power_counted, sum};
use crate::gf2::{Bits, set_bits};
use crate::lesson::document::{Element, Prose, Widget};
use crate::lesson::subject::Subject;
use crate::lesson::trace::{Contradiction, Trace};
use crate::report;
use crate::solve::{Outcome, Solution};
use crate::words::{LISTED, counted, listed};

/// The nullity up to which every solution is drawn.
const DRAWN_NULLITY: usize = 4;
/// The nullity up to which solutions are counted by weight.
const COUNTED_NULLITY: usize = 16;

pub fn section(subject: &Subject) -> Vec<Element> {
    let mut elements = vec![
        Element::Heading("Reading off the answer".into()),
        paragraph!(
            "Leave every free press out. Each pivot's row of the reduced form then has one unknown left, and its \
             right-hand side says whether to make that press. This gives the *first solution*. The *weight* of \
             a solution is its number of presses, so the shortest solution is the one of least weight."
        ),
    ];
    if subject.outcome.rank() < subject.puzzle.shape().cell_count() {
        elements.push(paragraph!(
            "That fails if a row with no pivot has 1 on the right, for it reads $0 = 1$. Such a row is the sum \
             of the equations of some cells. Its left side says that every press toggles an even number of \
             those cells, and its right side that an odd number of them must change. These cells are a \
             *certificate*: a proof that there is no solution, which anyone can check by counting."
        ));
    }
    let mut worked = Vec::new();
    if let Some(trace) = &subject.trace {
        worked.extend((0..subject.changes.len()).flat_map(|goal| reaching(subject, trace, goal)));
    }
    worked.extend(conclusion(subject));
    elements.extend(subject.live(Widget::Solutions, worked));
    elements
}

/// What the reduced form says about one end state.
fn reaching(subject: &Subject, trace: &Trace, goal: usize) -> Vec<Element> {
    let change = &subject.changes[goal];
    let lead = match subject.goals() {
        [_] => String::new(),
        goals => format!("*To reach {}*, read column ${}$. ", goals[goal], subject.sides()[goal]),
    };
    let first = match trace.first_solution(change) {
        Ok(first) => first,
        Err(contradiction) => return refutation(subject, trace, goal, &lead, &contradiction),
    };
    let (patterns, weight) = (trace.quiet_patterns(), first.weight());
    let opening = format!("{lead}No row reads $0 = 1$, and the first solution has weight {weight}.");
    let others = format!(
        "Adding each choice of quiet patterns to it gives all {}",
        power_counted(patterns.len(), "solution")
    );
    let draw_first = || Element::Figures(vec![subject.draw_presses("first solution", &first)]);
    let solution =
        |choice: u64| set_bits(choice).fold(first.clone(), |total, index| sum(&total, &patterns[index]));

    match patterns.len() {
        0 if lead.is_empty() => {
            vec![paragraph!("{opening} There are no free presses, so it is the only one.")]
        }
        0 => vec![paragraph!("{opening} It is the only one."), draw_first()],
        nullity @ ..=DRAWN_NULLITY => {
            let draw = |choice: u64| {
                let presses = solution(choice);
                let added: String = set_bits(choice).map(|index| format!("+q{}", index + 1)).collect();
                subject.draw_presses(format!("first{added}\nweight {}", presses.weight()), &presses)
            };
            vec![paragraph!("{opening} {others}."), Element::Figures((0..1 << nullity).map(draw).collect())]
        }
        nullity @ ..=COUNTED_NULLITY => vec![
            paragraph!("{opening} {others}, which the table counts by weight."),
            draw_first(),
            weight_table((0..1 << nullity).map(|choice| solution(choice).weight())),
        ],
        _ => vec![
            paragraph!("{opening} {others}. That is too many to list, so a search looks for the lightest."),
            draw_first(),
        ],
    }
}

fn weight_table(weights: impl Iterator<Item = usize>) -> Element {
    let mut counts = BTreeMap::<usize, usize>::new();
    weights.for_each(|weight| *counts.entry(weight).or_default() += 1);
    let rows = counts.iter().map(|(weight, count)| vec![weight.to_string(), count.to_string()]);
    Element::Table([vec!["weight".into(), "solutions".into()]].into_iter().chain(rows).collect())
}

fn refutation(
    subject: &Subject,
    trace: &Trace,
    goal: usize,
    lead: &str,
    found: &Contradiction,
) -> Vec<Element> {
    let (change, cells) = (&subject.changes[goal], found.certificate);
    let row = subject.cell_name(trace.row_order(trace.steps.len())[found.row]);
    let argument = match cells.weight() {
        1 => "It is that cell's own equation: no press toggles the cell, but it must change.".into(),
        count => format!(
            "It is the sum of the equations of the {count} marked cells: {}. Every press toggles an even number \
             of them, but {} of them must change.",
            subject.list_cells(cells),
            cells.ones().filter(|&cell| change.get(cell)).count()
        ),
    };
    let caption = format!("the certificate, on {}", subject.sides()[goal]);
    vec![
        paragraph!("{lead}Row {row} of the reduced form reads $0 = 1$. {argument}"),
        Element::Figures(vec![subject.draw_certificate(caption, change, cells)]),
    ]
}

/// The solver's answer, which has been checked against the plain rule.
fn conclusion(subject: &Subject) -> Vec<Element> {
    let (text, figure) = match &subject.outcome {
        Outcome::Solved(solution) => {
            let caption = if solution.is_optimal() { "shortest solution" } else { "lightest found" };
            (verdict(subject, solution), Some(subject.draw_presses(caption, &solution.presses)))
        }
        Outcome::Unsolvable(_) if subject.trace.is_some() => ("This puzzle has no solution.".into(), None),
        Outcome::Unsolvable(certificate) => {
            // The sentence may point to an option, which is one of solve's.
            let reason = report::reason(subject.puzzle, certificate);
            let figure =
                subject.draw_certificate("the certificate, on b", &subject.changes[0], &certificate.cells);
            (format!("This puzzle has no solution: {reason}."), Some(figure))
        }
    };
    let mut elements = vec![Element::Result(text)];
    elements.extend(figure.and_then(|figure| subject.figures(vec![figure])));
    if !subject.is_drawn() && subject.outcome.count().is_some_and(|count| count > LISTED) {
        elements.push(paragraph!("The command crossflip solve lists every press."));
    }
    elements
}

fn verdict(subject: &Subject, solution: &Solution) -> Prose {
    let goal = subject.goals()[subject.chosen_goal()];
    if solution.count() == 0 {
        return format!("The start is already {goal}, so the shortest solution has 0 presses.");
    }
    let (count, presses) = (counted(solution.count(), "press"), subject.list_presses(&solution.presses));
    let reaches = if subject.goals().len() > 1 { format!(" and reaches {goal}") } else { String::new() };
    let recipe = subject.trace.as_ref().map(|trace| recipe(trace, &solution.presses)).unwrap_or_default();
    match solution.is_optimal() {
        true => format!("The shortest solution has {count}{reaches}: {presses}.{recipe}"),
        false => format!(
            "The lightest solution found has {count}{reaches}: {presses}.{recipe} The search stopped before \
             proving that none is lighter; every solution has at least {}.",
            counted(solution.lower_bound(), "press")
        ),
    }
}

/// How a solution comes from the first: each of its free presses calls for that quiet pattern.
fn recipe(trace: &Trace, presses: &Bits) -> Prose {
    let free = trace.free_presses();
    let used: Vec<usize> = (0..free.len()).filter(|&index| presses.get(free[index])).collect();
    match used.len() {
        _ if free.is_empty() => String::new(),
        0 => " It is the first solution.".into(),
        count => {
            let patterns = listed(used.iter().map(|index| format!("q{}", index + 1)), count);
            format!(" It is the first solution plus {patterns}.")
        }
    }
}
