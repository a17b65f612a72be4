//! What an exercise can ask: the room that its sheet leaves for each answer, and that answer with its working.

use super::document::{Element, Figure, Tableau, Tile};
use super::story::{elimination, solutions};
use super::subject::Subject;
use super::trace::Trace;
use crate::gf2::Bits;
use crate::puzzle::Target;
use crate::solve::{Certificate, Outcome};
use crate::text::words::counted;

/// Cells across a line of boards. What the start and the answer leave of it gets blank boards to work on.
const LINE_CELLS: f64 = 24.0;
const MOST_WORKING_BOARDS: usize = 3;
/// The unknowns up to which a key shows the matrix after each step, and not only the operations.
const SHOWN_UNKNOWNS: usize = 16;

/// Something for a [`Worksheet`](super::Worksheet) to ask of each puzzle. All but the last need a puzzle of up to 64
/// cells and presses, with no locks or free cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Question {
    /// Its augmented matrix.
    System,
    /// The reduced form of that.
    Reduced,
    /// The rank and the nullity.
    Rank,
    /// A basis of the quiet patterns.
    QuietPatterns,
    /// A shortest solution, or a certificate.
    Presses,
}

impl Question {
    /// As an order.
    pub(super) fn task(self) -> &'static str {
        match self {
            Self::System => "write the system $Ax = b$ as an augmented matrix",
            Self::Reduced => "bring its augmented matrix to reduced row echelon form",
            Self::Rank => "give the rank and the nullity of its matrix",
            Self::QuietPatterns => {
                "find a basis of its *quiet patterns*, the sets of presses that change nothing"
            }
            Self::Presses => "mark a shortest solution",
        }
    }

    pub(super) fn room(self, subject: &Subject) -> Vec<Element> {
        let none = Bits::zeros(subject.rule().press_slots(subject.puzzle.shape()));
        match (self, &subject.trace) {
            (Self::System | Self::Reduced, Some(trace)) => {
                let blank = Tableau { is_blank: true, ..elimination::system(subject, trace) };
                let title = if self == Self::System { "*The system.*" } else { "*Its reduced form.*" };
                titled(title, [Figure::Tableau(blank)])
            }
            (Self::Rank, _) => vec![Element::Blanks(&["Rank", "Nullity"])],
            (Self::QuietPatterns, _) => {
                // Their number must not give the nullity away.
                let blanks = (subject.outcome.nullity() + 1).next_multiple_of(4);
                let title = "*Quiet patterns.* Use as many as you need.";
                titled(title, (0..blanks).map(|_| subject.draw_presses("", &none)))
            }
            _ => {
                let mut figures = givens(subject);
                let across = (LINE_CELLS / (subject.cell_layout().extent.x + 1.0)) as usize;
                let room = across.saturating_sub(figures.len() + 1).clamp(1, MOST_WORKING_BOARDS);
                figures.extend((0..room).map(|_| subject.draw("working", |_| Tile::default())));
                figures.push(subject.draw_presses("your presses", &none));
                vec![Element::Figures(figures), Element::Blanks(&["Fewest presses"])]
            }
        }
    }

    pub(super) fn answer(self, subject: &Subject) -> Vec<Element> {
        match (self, &subject.trace) {
            (Self::System, Some(trace)) => {
                let text = "*The system.* Each row is a cell's equation, with a 1 for each press that toggles it, and 1 \
                            on the right if it must change.";
                titled(text, [Figure::Tableau(elimination::system(subject, trace))])
            }
            (Self::Reduced, Some(trace)) => reduction(subject, trace),
            (Self::Rank, Some(trace)) => vec![Element::Paragraph(format!(
                "*Rank.* The reduced form has {}, so the rank is {}. {}, so the nullity is {}.",
                counted(subject.outcome.rank(), "pivot"),
                subject.outcome.rank(),
                match &trace.free_presses()[..] {
                    [] => "Every column has one".into(),
                    free => format!("There is none for {}", subject.list_unknowns(free)),
                },
                subject.outcome.nullity()
            ))],
            (Self::QuietPatterns, Some(trace)) => quiet_patterns(subject, trace),
            _ => {
                let (text, figure) = match &subject.outcome {
                    Outcome::Solved(solution) => solutions::verdict(subject, solution, &solution.presses),
                    Outcome::Unsolvable(Certificate { cells, .. }) => (
                        format!("There is no solution. {}", solutions::counting_argument(subject, cells)),
                        subject.draw_certificate("the certificate", subject.puzzle.board().on(), cells),
                    ),
                };
                titled(&text, givens(subject).into_iter().chain([figure]))
            }
        }
    }
}

fn titled(text: &str, figures: impl IntoIterator<Item = Figure>) -> Vec<Element> {
    vec![Element::Paragraph(text.into()), Element::Figures(Vec::from_iter(figures))]
}

/// The start, and the target if words cannot give it.
pub(super) fn givens(subject: &Subject) -> Vec<Figure> {
    let mut figures = vec![subject.draw_given("start", subject.puzzle.board().on())];
    if let Target::Board(goal) = subject.puzzle.target() {
        figures.push(subject.draw_given("target", goal.on()));
    }
    figures
}

fn reduction(subject: &Subject, trace: &Trace) -> Vec<Element> {
    let text = "*Its reduced form.* Any route gives the same left side, and the same right side if there is a solution.";
    let mut steps = elimination::steps(subject, trace, false).split_off(1);
    let shortened = if trace.presses.len() > SHOWN_UNKNOWNS { steps.len().saturating_sub(1) } else { 0 };
    for step in &mut steps[..shortened] {
        if let Element::Step(caption, ..) = step {
            *step = Element::Paragraph(std::mem::take(caption));
        }
    }
    [Element::Paragraph(text.into())].into_iter().chain(steps).collect()
}

fn quiet_patterns(subject: &Subject, trace: &Trace) -> Vec<Element> {
    let free = trace.free_presses();
    if free.is_empty() {
        return vec![Element::Paragraph(
            "*Quiet patterns.* No unknown is free, so only the empty set is quiet.".into(),
        )];
    }
    let text = "*Quiet patterns.* Set one free unknown to 1 and any others to 0. Each reduced equation with a 1 in its \
                column then needs the unknown that it decides. Any other basis is as good.";
    let draw = |(pattern, &press): (&Bits, _)| {
        subject.draw_presses(format!("from {}", subject.unknown(press)), pattern)
    };
    titled(text, trace.quiet_patterns().iter().zip(&free).map(draw))
}
