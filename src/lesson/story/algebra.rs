//! The lesson on a plain matrix, in the words of linear algebra alone.

use std::time::Duration;

use ndarray::Array2;

use super::elimination;
use super::telling::{Story, power_counted};
use crate::explore::{Analyzer, MinimumDistance};
use crate::gf2::Bits;
use crate::lesson::document::{Element, Prose, Tableau};
use crate::lesson::notation::equation;
use crate::lesson::subject::Subject;
use crate::lesson::trace::Trace;
use crate::limits;
use crate::solve::Outcome;
use crate::text::words::{counted, listed, power_of_two};

const DISTANCE_TIME: Duration = Duration::from_secs(2);

pub(super) fn title(subject: &Subject) -> Prose {
    format!("Row reduction of a {}×{} matrix over GF(2)", subject.cell_count(), subject.press_count())
}

pub(super) fn sections(story: &mut Story, subject: &Subject) {
    system(story, subject);
    story.heading("Row reduction");
    story.explain(
        "Swapping two equations, or adding one to another, keeps the same solutions, because doing it again undoes \
         it. These *row operations* are all that we need, since over GF(2) subtracting is the same as adding, and \
         there is nothing to scale by but 1.",
    );
    elimination::stages(story, subject);
    null_space(story, subject);
    column_space(story, subject);
    solving(story, subject);
    as_code(story, subject);
}

fn system(story: &mut Story, subject: &Subject) {
    story.heading("The system");
    let (rows, columns) =
        (counted(subject.cell_count(), "equation"), counted(subject.press_count(), "unknown"));
    let right = match subject.changes.is_empty() {
        true => "No right-hand side was given, so we solve the *homogeneous* system $Ax = 0$.",
        false => {
            "With the right-hand side $b$ beside it, it is the *augmented matrix* of the system $Ax = b$."
        }
    };
    story.say(format!(
        "Every number here is 0 or 1, and $1 + 1 = 0$. This arithmetic is called *GF(2)*. The matrix $A$ has a row \
         for each of {rows}, and a column for each of {columns}. {right}"
    ));
    let Some(trace) = &subject.trace else {
        return story.say(format!(
            "This lesson is a summary. Every step is shown for up to {} rows and columns.",
            limits::LESSON_CELLS
        ));
    };
    let row = |(row, &cell): (usize, &usize)| {
        let unknowns = (0..trace.presses.len()).filter(|&column| trace.matrix[(row, column)].into());
        let side = subject.changes.first().is_some_and(|side| side.get(cell));
        let sum = added(unknowns.map(|column| subject.unknown(column)));
        [equation(row), format!("{sum} = {}", u8::from(side))]
    };
    story.add([Element::tableau(elimination::system(subject, trace))]);
    story.in_full(|story| {
        story.add([Element::table(["row", "equation"], trace.cells.iter().enumerate().map(row))])
    });
}

/// The right-hand side that a row ends with, in terms of the given ones.
fn final_side(trace: &Trace, row: usize) -> Prose {
    added(trace.sums[row].ones().map(|cell| format!("$b$_{}", cell + 1)))
}

fn added(terms: impl Iterator<Item = Prose>) -> Prose {
    terms.reduce(|sum, term| format!("{sum} + {term}")).unwrap_or("0".into())
}

/// Vectors of unknowns, one in each row.
fn vectors(subject: &Subject, named: impl IntoIterator<Item = (String, Bits)>) -> Element {
    let (row_labels, rows): (Vec<String>, Vec<Bits>) = named.into_iter().unzip();
    let entries = Array2::from_shape_fn((rows.len(), subject.press_count()), |(row, column)| {
        rows[row].get(column).into()
    });
    let column_labels = subject.column_labels(0..subject.press_count());
    Element::tableau(Tableau { entries, row_labels, column_labels, ..Tableau::default() })
}

fn null_space(story: &mut Story, subject: &Subject) {
    let (rank, nullity) = (subject.outcome.rank(), subject.outcome.nullity());
    story.heading("Rank and null space");
    story.say(format!(
        "The *rank* counts the pivots, and the *nullity* the free unknowns. Here the rank is {rank} and the nullity \
         is {nullity}. They add up to the {}, which is the *rank-nullity theorem*. The solutions of $Ax = 0$ make the \
         *null space*, or *kernel*.",
        counted(subject.press_count(), "column")
    ));
    if nullity == 0 {
        return story.conclude(
            "No unknown is free, so the columns are *linearly independent*, and the null space holds only 0.",
        );
    }
    if let Some(trace) = &subject.trace {
        let (free, basis) = (trace.free_presses(), trace.quiet_patterns());
        story.say(format!(
            "{} {} free. Set one free unknown to 1 and any others to 0. Each equation with a 1 in its column then \
             needs the unknown that it decides to be 1 too. That gives a vector of the null space for each:",
            subject.list_unknowns(&free),
            if nullity == 1 { "is" } else { "are" }
        ));
        story.add([vectors(subject, (1..).map(|number| format!("q{number}")).zip(basis))]);
        story.explain(
            "Only one of them has a 1 at each free unknown, so none is a sum of others: they are *linearly \
             independent*. And the free unknowns settle the rest, so every solution of $Ax = 0$ is a sum of them: they \
             *span* the null space. Such a set is a *basis*.",
        );
    }
    story.conclude(format!(
        "The null space has *dimension* {nullity}, and holds {}.",
        power_counted(nullity, "vector")
    ));
}

fn column_space(story: &mut Story, subject: &Subject) {
    let (rank, conditions) = (subject.outcome.rank(), subject.cell_count() - subject.outcome.rank());
    story.heading("Column space and consistency");
    story.say(format!(
        "$Ax$ is a sum of columns of $A$, so $Ax = b$ is *consistent*, or has a solution, just when $b$ is in their \
         span: the *column space*. The columns with pivots are a basis of it, so it has dimension {rank}."
    ));
    match (conditions, &subject.trace) {
        (0, _) if subject.outcome.nullity() > 0 => {
            story.conclude("Every row has a pivot, so every $b$ is consistent.")
        }
        (0, trace) => {
            story.conclude("Every row and every column has a pivot, so $A$ is *invertible*: every $b$ has exactly 1 solution.");
            trace.iter().for_each(|trace| story.in_full(|story| inverse(story, trace)));
        }
        (_, trace) => {
            if let Some(trace) = trace {
                story.say(
                    "A row that ends as all 0 is the sum of some of the given rows. The same entries of $b$ must add up \
                     to 0, or that equation reads $0 = 1$ and the system is *inconsistent*.",
                );
                let row = |row: usize| [equation(row), format!("{} = 0", final_side(trace, row))];
                story.add([Element::table(["reduced row", "condition"], (rank..rank + conditions).map(row))]);
            }
            story.conclude(format!(
                "With {} to meet, 1 in {} of the choices of $b$ is consistent.",
                counted(conditions, "condition"),
                power_of_two(conditions)
            ));
        }
    }
}

fn inverse(story: &mut Story, trace: &Trace) {
    story.say("The same operations turn the identity matrix into the *inverse* $A$^-1, and $x = A$^-1$b$:");
    let row = |row: usize| [format!("$x$_{}", row + 1), final_side(trace, row)];
    story.add([Element::table(["unknown", "equals"], (0..trace.cells.len()).map(row))]);
}

fn solving(story: &mut Story, subject: &Subject) {
    let Some(side) = subject.changes.first() else { return };
    story.heading("Solving for this right-hand side");
    let nullity = subject.outcome.nullity();
    let first = subject.trace.as_ref().map(|trace| (trace, trace.first_solution(side)));
    if let Outcome::Unsolvable(certificate) = &subject.outcome {
        let found = first.and_then(|(_, first)| first.err());
        let rows = found.as_ref().map_or(&certificate.cells, |found| found.certificate);
        let lead = found.map(|found| format!("{} of the reduced form reads $0 = 1$. ", equation(found.row)));
        let names = listed(rows.ones().map(|row| row + 1), rows.weight());
        let argument = match rows.weight() {
            1 => format!("Row {names} of $A$ is all 0, but its entry of $b$ is 1."),
            _ => format!("Rows {names} of $A$ add up to 0, but their entries of $b$ add up to 1."),
        };
        story.say(lead.unwrap_or_default() + &argument);
        return story.conclude("The system is inconsistent: it has no solution.");
    }
    if let Some((trace, Ok(first))) = first {
        let (free, basis) = (trace.free_presses(), trace.quiet_patterns());
        let row = |(_, unknown): (_, usize)| {
            let others = free.iter().zip(&basis).filter(|(_, vector)| vector.get(unknown));
            let others = others.map(|(&other, _)| subject.unknown(other));
            let constant = first.get(unknown).then(|| "1".into());
            [subject.unknown(unknown), added(constant.into_iter().chain(others))]
        };
        story.say("No equation reads $0 = 1$. Each with a pivot gives the unknown that it decides, from any that are free:");
        story.add([Element::table(["unknown", "equals"], trace.pivots().map(row))]);
        story.say(match nullity {
            0 => "So the solution is:",
            _ => "Setting the free unknowns to 0 gives a *particular solution*:",
        });
        story.add([vectors(subject, [("x".into(), first)])]);
    }
    story.conclude(match nullity {
        0 => "The system has exactly 1 solution.".into(),
        _ => format!(
            "The system has {}: any one of them plus each vector of the null space.",
            power_counted(nullity, "solution")
        ),
    });
}

fn as_code(story: &mut Story, subject: &Subject) {
    let nullity = subject.outcome.nullity();
    if nullity == 0 || subject.outcome.rank() == 0 {
        return;
    }
    story.heading("The null space as a code");
    story.say(format!(
        "Take $A$ as a *parity-check matrix*. Its null space is then a *code* of length {} and dimension {nullity}, \
         whose vectors are the *codewords*. The *weight* of a vector counts its 1s, and the least weight of a codeword \
         other than 0 is the *minimum distance*.",
        subject.press_count()
    ));
    let analyzer =
        Analyzer::new(subject.rule().clone()).minimum_distance(true).time_limit(Some(DISTANCE_TIME));
    let distance = analyzer.analyze(subject.size()).ok().and_then(|analysis| analysis.minimum_distance);
    if let Some(MinimumDistance { pattern: Some(word), lower_bound: bound, .. }) = distance {
        let weight = word.count_on();
        let figure = if weight == bound { weight.to_string() } else { format!("from {bound} to {weight}") };
        let ones = subject.list_unknowns(&word.on().ones().collect::<Vec<_>>());
        let power = match bound.saturating_sub(1) / 2 {
            0 => String::new(),
            errors => format!(" So the code corrects {}.", counted(errors, "error")),
        };
        story.say(format!("Here it is {figure}: one codeword has 1 at just {ones}.{power}"));
    }
    if let Some(solution) = subject.outcome.solution().filter(|_| !subject.changes.is_empty()) {
        story.say(
            "If an error $x$ is added to a codeword, $A$ times the result is $Ax$, the *syndrome*. So the likeliest \
             error with the syndrome $b$ is a solution of least weight.",
        );
        let which = if solution.is_optimal() {
            "A solution of least weight"
        } else {
            "The least weight found, not proven least,"
        };
        story.conclude(match solution.presses.ones().collect::<Vec<_>>() {
            ones if ones.is_empty() => "This syndrome is 0, so the likeliest error is none.".into(),
            ones => format!("{which} has 1 at just {}.", subject.list_unknowns(&ones)),
        });
    }
}
