//! Rank, free presses and quiet patterns.

use super::{paragraph, power_counted};
use crate::lesson::document::Element;
use crate::lesson::subject::Subject;
use crate::lesson::trace::Trace;
use crate::words::{counted, listed, power_of_two};

pub fn section(subject: &Subject) -> Vec<Element> {
    let (rank, nullity) = (subject.outcome.rank(), subject.outcome.nullity());
    let mut elements = vec![
        Element::Heading("Rank and quiet patterns".into()),
        paragraph!(
            "The number of pivots is the *rank*, and the number of free presses is the *nullity*. Every column \
             counts towards one or the other. Here the rank is {rank} and the nullity is {nullity}."
        ),
    ];
    let definition = "A *quiet pattern* is a set of presses that together change nothing: $Ax = 0$.";
    if nullity == 0 {
        elements.push(paragraph!(
            "{definition} With no free press, the reduced form forces every unknown in it to be 0. So only the \
             empty set is quiet, and no two sets of presses have the same effect."
        ));
    } else {
        elements.push(paragraph!(
            "{definition} Each free press gives one. Make that press and no other free one. Its column in the \
             reduced form has a 1 in some of the pivots' rows; make those pivots' presses too, and they cancel \
             it. Every other quiet pattern is a sum of these."
        ));
        elements.extend(subject.trace.iter().flat_map(|trace| patterns(subject, trace)));
    }
    let (cells, solutions) = (subject.puzzle.shape().cell_count(), power_counted(nullity, "solution"));
    let conclusion = match cells - rank {
        0 => format!("Every row has a pivot, so every $b$ can be reached, and each has exactly {solutions}."),
        empty => format!(
            "Elimination leaves {} of $A$ all zero, and the right-hand side must be 0 there too. So only 1 in {} \
             of the choices of $b$ can be reached, and each that can has exactly {solutions}.",
            counted(empty, "row"),
            power_of_two(empty)
        ),
    };
    let doubling = match nullity {
        0 => "",
        _ => "Adding a quiet pattern to a solution gives another, so each free press doubles their number. ",
    };
    elements.push(Element::Result(format!("{doubling}{conclusion}")));
    elements
}

fn patterns(subject: &Subject, trace: &Trace) -> [Element; 2] {
    let free = trace.free_presses();
    let names = listed(free.iter().map(|&press| subject.press_name(press)), free.len());
    let text = match free.len() {
        1 => paragraph!("The free press is {names}, and it gives the quiet pattern q1."),
        2 => paragraph!("The free presses are {names}, and they give q1 and q2."),
        count => paragraph!("The free presses are {names}. In that order, they give q1 to q{count}."),
    };
    let draw = |(index, pattern)| subject.draw_presses(format!("q{}", index + 1), pattern);
    [text, Element::Figures(trace.quiet_patterns().iter().enumerate().map(draw).collect())]
}
