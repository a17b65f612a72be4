//! Puzzles as numbered exercises, and their key.

use super::document::{Document, Element, Figure, Key, Prose, Tile};
use super::notation::fits_a_page;
use super::story::{opening, solutions};
use super::subject::Subject;
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::limits;
use crate::puzzle::{Puzzle, Target};
use crate::solve::Outcome;
use crate::watch::Meter;

/// Cells across a line of boards. What the start and the answer leave of it gets blank boards to work on.
const LINE_CELLS: usize = 24;
const MOST_WORKING_BOARDS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Sheet,
    Key,
}

pub fn set(exercises: &[Puzzle], side: Side) -> Result<Document> {
    check(exercises)?;
    let meter = Meter::new("solving the exercises", f64::INFINITY);
    let solve = |(index, puzzle)| {
        meter.reach(index as f64 / exercises.len() as f64);
        if side == Side::Key { Subject::new(puzzle) } else { Subject::unsearched(puzzle) }
    };
    let subjects: Vec<Subject> = exercises.iter().enumerate().map(solve).collect::<Result<_>>()?;

    // The sheet warns by the rule, and not by these starts, so as to give nothing away.
    let may_be_unsolvable = subjects.iter().any(Subject::has_unsolvable_starts);
    let mut elements: Vec<Element> =
        (side == Side::Sheet).then_some(Element::Blanks(&["Name", "Date"])).into_iter().collect();
    let mut first = 1;
    for run in subjects.chunk_by(|one, next| play_alike(one.puzzle, next.puzzle)) {
        let scope = match run.len() {
            all if all == subjects.len() => String::new(),
            1 => format!("*Rules for exercise {first}.* "),
            count => format!("*Rules for exercises {first} to {}.* ", first + count - 1),
        };
        elements.push(Element::Paragraph(scope + &opening::rules(&run[0])));
        elements.extend(illustration(&run[0]));
        if first == 1 {
            elements.push(Element::Key(Key::Boards(may_be_unsolvable && side == Side::Key)));
            elements.push(Element::Paragraph(task(side, may_be_unsolvable)));
        }
        let content = if side == Side::Sheet { exercise } else { answer };
        elements
            .extend((first..).zip(run).map(|(number, subject)| Element::Exercise(number, content(subject))));
        first += run.len();
    }
    let is_uniform = exercises.iter().all(|puzzle| puzzle.rule() == exercises[0].rule());
    let name = if is_uniform { opening::rule_name(exercises[0].rule()) } else { "Toggle puzzles".into() };
    let title = format!("{name}: {}", if side == Side::Sheet { "exercises" } else { "answers" });
    Ok(Document { title, elements, names: subjects[0].names() })
}

fn check(exercises: &[Puzzle]) -> Result<()> {
    exercises.iter().try_for_each(|puzzle| puzzle.check_plain("a worksheet has no way to draw"))?;
    let Some(first) = exercises.first() else {
        return Err(Error::invalid("a worksheet needs at least one board"));
    };
    let side = limits::DRAWN_SIDE;
    if exercises.len() > limits::EXERCISES {
        Err(Error::limit(format!("a worksheet holds at most {} exercises", limits::EXERCISES)))
    } else if let Some(index) = exercises.iter().position(|puzzle| !fits_a_page(puzzle)) {
        Err(Error::limit(format!(
            "board {} is too large for a worksheet, which takes up to {side} cells a side and {} buttons",
            index + 1,
            limits::DRAWN_BUTTONS
        )))
    } else if exercises
        .iter()
        .any(|puzzle| puzzle.rule().separate_buttons() != first.rule().separate_buttons())
    {
        Err(Error::invalid("the exercises of a worksheet must have the same buttons"))
    } else {
        Ok(())
    }
}

/// Whether one statement of the rules serves both.
fn play_alike(one: &Puzzle, other: &Puzzle) -> bool {
    let discriminant = |puzzle: &Puzzle| std::mem::discriminant(puzzle.target());
    one.rule() == other.rule()
        && discriminant(one) == discriminant(other)
        && (one.shape().has_holes() || !other.shape().has_holes())
        && (one.rule().as_wiring().is_none() || one.shape() == other.shape())
}

fn task(side: Side, may_be_unsolvable: bool) -> Prose {
    let otherwise = " If there is no solution, find a set of cells that proves it: every press toggles an even \
                     number of them, but an odd number of them must change.";
    match side {
        Side::Sheet => format!(
            "For each start, mark a shortest solution.{}",
            if may_be_unsolvable { otherwise } else { "" }
        ),
        Side::Key => "Presses may be made in any order. Any solution that ties is as good.".into(),
    }
}

fn illustration(subject: &Subject) -> Option<Element> {
    opening::wiring_table(subject)
        .or_else(|| opening::example_press(subject).map(|(_, figures)| Element::Figures(figures)))
}

/// The start, and the target if words cannot give it.
fn givens(subject: &Subject) -> Vec<Figure> {
    let mut figures = vec![subject.draw_cells("start", subject.puzzle.board().on())];
    if let Target::Board(goal) = subject.puzzle.target() {
        figures.push(subject.draw_cells("target", goal.on()));
    }
    figures
}

fn exercise(subject: &Subject) -> Vec<Element> {
    let (puzzle, shape, mut figures) = (subject.puzzle, subject.puzzle.shape(), givens(subject));
    let room = (LINE_CELLS / (shape.size.columns() + 1)).saturating_sub(figures.len() + 1);
    let blank = |_| subject.draw("working", |_| Tile::Press { pressed: false, number: None });
    figures.extend((0..room.clamp(1, MOST_WORKING_BOARDS)).map(blank));
    figures.push(subject.draw_presses("your presses", &Bits::zeros(puzzle.rule().press_slots(shape))));
    vec![Element::Figures(figures), Element::Blanks(&["Fewest presses"])]
}

fn answer(subject: &Subject) -> Vec<Element> {
    let start = subject.puzzle.board().on();
    let (text, figure) = match &subject.outcome {
        Outcome::Solved(solution) => solutions::verdict(subject, solution, &solution.presses),
        Outcome::Unsolvable(certificate) => (
            format!("There is no solution. {}", solutions::counting_argument(subject, &certificate.cells)),
            subject.draw_certificate("the certificate", start, &certificate.cells),
        ),
    };
    vec![Element::Paragraph(text), Element::Figures(givens(subject).into_iter().chain([figure]).collect())]
}
