//! The words that depend on the start. The page can edit that, so it fills in the same templates.

use std::fmt::Display;

use super::document::Prose;

/// Makes a function of each template, and lists them all for the page.
macro_rules! phrases {
    ($($name:ident($($slot:ident),*) = $template:literal;)*) => {
        $(pub fn $name($($slot: impl Display),*) -> Prose {
            format!($template, $($slot = $slot),*)
        })*
        pub const ALL: &[(&str, &str)] = &[$((stringify!($name), $template)),*];
    };
}

phrases! {
    cell_header() = "cell";
    equation_header() = "equation";
    side_for(digit, goal) = "{digit} for {goal}";
    side_caption(side) = "right-hand sides ({side})";
    start_step() = "*Start.* The equations as they are given.";
    reduced() = "This is the reduced form.";
    decides() = "decides";

    first_solution(unknowns, weight) = "No equation reads $0 = 1$. Those with 1 on the right decide {unknowns}, \
        so the first solution has weight {weight}.";
    empty_first_solution() = "No equation reads $0 = 1$, and none has 1 on the right, so the first solution \
        has weight 0.";
    only_solution() = "There are no free unknowns, so it is the only one.";
    first_caption() = "first solution";
    lone_contradiction(equation) = "{equation} of the reduced form reads $0 = 1$. It is the marked cell's own \
        equation: no press toggles the cell, but it must change.";
    contradiction(equation, count, odd) = "{equation} of the reduced form reads $0 = 1$. It is the sum of the \
        equations of the {count} marked cells. Every press toggles an even number of them, but {odd} of them \
        must change.";
    certificate_caption(side) = "the certificate, on {side}";

    no_solution() = "This puzzle has no solution.";
    closest(left, presses) = "The closest that presses can come leaves {left} wrong, and takes {presses}.";
    closest_found(left, presses, floor) = "The closest end found leaves {left} wrong, and takes {presses}. None leaves \
        fewer than {floor}.";
    no_presses() = "no press at all";
    closest_caption() = "closest presses";
    already_solved(goal) = "The start is already {goal}, so the shortest solution has 0 presses.";
    answer(count, presses) = "{count}: {presses}";
    answer_reaching(count, presses, goal) = "{count} and reaches {goal}: {presses}";
    shortest(answer) = "The shortest solution has {answer}.";
    shortest_of(answer, ties) = "A shortest solution has {answer}. It is one of {ties} that tie.";
    shortest_of_some(answer) = "A shortest solution has {answer}. Others may tie with it.";
    unproven(answer, floor) = "The lightest solution found has {answer}. The search stopped before proving \
        that none is lighter; every solution has at least {floor}.";
    shortest_caption() = "shortest solution";
    unproven_caption() = "lightest found";
    is_first() = "It is the first solution.";
    is_first_plus(patterns) = "It is the first solution plus {patterns}.";

    change_caption() = "must change";
    counts_caption() = "counts; press the odd";
    left_caption() = "left wrong";
    trick(goal, presses, result) = "From this start, aiming for {goal}, the trick makes {presses} and {result}.";
    chase(goal, presses, result) = "From this start, aiming for {goal}, a chase makes {presses} and {result}.";
    arrives() = "gets there";
    arrives_late(fewest) = "gets there, but {fewest} would do";
    falls_short(cells) = "leaves {cells} wrong";
    chase_caption() = "the chase";
    openers(presses) = "Open with {presses}, chase again, and nothing is left.";
    no_openers() = "No opening presses can mend what is left.";
}
