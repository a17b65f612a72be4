//! Puzzles as numbered exercises, and their key.

use std::io::Write;

use super::document::{Document, Element, Key, Prose, Tile};
use super::format::{Format, render};
use super::notation::{all_listed, fits_a_page};
use super::questions::{Question, givens};
use super::story::opening;
use super::subject::Subject;
use crate::error::{Error, Result};
use crate::limits;
use crate::puzzle::Puzzle;
use crate::runtime::watch::Meter;

/// Exercises, and what is asked of each: at first only its presses.
///
/// ```
/// use crossflip::lesson::{Format, Question, Worksheet};
/// use crossflip::{Puzzle, Rule};
///
/// let (exercises, mut key) = ([Puzzle::new("+-+/---".parse()?, Rule::lights_out())?], Vec::new());
/// Worksheet::new(&exercises).asking([Question::Reduced, Question::Rank]).write_key(&mut key, Format::Text)?;
/// assert!(String::from_utf8_lossy(&key).contains("the rank is 4"));
/// # Ok::<(), crossflip::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Worksheet<'a> {
    exercises: &'a [Puzzle],
    questions: Vec<Question>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Sheet,
    Key,
}

impl<'a> Worksheet<'a> {
    /// One that asks for a shortest solution of each.
    pub fn new(exercises: &'a [Puzzle]) -> Self {
        Self { exercises, questions: vec![Question::Presses] }
    }

    /// Asks these in place of that, in the order in which they are worked out.
    #[must_use]
    pub fn asking(self, questions: impl IntoIterator<Item = Question>) -> Self {
        Self { questions: std::collections::BTreeSet::from_iter(questions).into_iter().collect(), ..self }
    }

    /// Writes the exercises, with room to work.
    ///
    /// # Errors
    /// [`Error::Limit`] past 1000 exercises, 25 cells a side, 200 buttons or the limit of a [`Question`];
    /// [`Error::Invalid`] if there is no exercise, or they have different buttons, costs or a closest end; [`Error::Io`].
    pub fn write(&self, out: &mut impl Write, format: Format) -> Result<()> {
        render(out, format, &self.set(Side::Sheet)?, None)
    }

    /// Writes the answers, with their working.
    ///
    /// # Errors
    /// As for [`Worksheet::write`].
    pub fn write_key(&self, out: &mut impl Write, format: Format) -> Result<()> {
        render(out, format, &self.set(Side::Key)?, None)
    }

    fn asks_algebra(&self) -> bool {
        self.questions != [Question::Presses]
    }

    fn set(&self, side: Side) -> Result<Document> {
        let exercises = self.exercises;
        check(exercises)?;
        if self.asks_algebra() {
            exercises.iter().try_for_each(check_system)?;
        }
        let meter = Meter::new("solving the exercises", f64::INFINITY);
        let solve = |(index, puzzle)| {
            meter.reach(index as f64 / exercises.len() as f64);
            if side == Side::Key { Subject::new(puzzle) } else { Subject::unsearched(puzzle) }
        };
        let subjects: Vec<Subject> = exercises.iter().enumerate().map(solve).collect::<Result<_>>()?;

        // The sheet warns by the rule, and not by these starts, so as to give nothing away.
        let may_be_unsolvable = self.questions.contains(&Question::Presses)
            && subjects.iter().any(Subject::has_unsolvable_starts);
        let marks = Tile {
            is_marked: may_be_unsolvable && side == Side::Key,
            is_locked: exercises.iter().any(|puzzle| puzzle.terms().locked.is_some()),
            is_free: exercises.iter().any(|puzzle| puzzle.terms().free.is_some()),
            ..Tile::default()
        };
        let mut elements =
            Vec::from_iter((side == Side::Sheet).then_some(Element::Blanks(&["Name", "Date"])));
        let mut first = 1;
        for run in subjects.chunk_by(|one, next| play_alike(one.puzzle, next.puzzle)) {
            let scope = match run.len() {
                all if all == subjects.len() => String::new(),
                1 => format!("*Rules for exercise {first}.* "),
                count => format!("*Rules for exercises {first} to {}.* ", first + count - 1),
            };
            elements.push(Element::Paragraph(scope + &opening::rules(&run[0])));
            elements.extend(self.illustration(&run[0]));
            if first == 1 {
                elements.push(Element::Key(Key::Boards(marks)));
                elements.push(Element::Paragraph(self.task(side, &run[0], may_be_unsolvable)));
                if side == Side::Key && self.questions.contains(&Question::Reduced) {
                    elements.push(Element::Key(Key::Matrices));
                }
            }
            for (number, subject) in (first..).zip(run) {
                elements.extend(self.exercise(number, subject, side));
            }
            first += run.len();
        }
        elements.iter_mut().for_each(|element| element.reword(&|prose| subjects[0].reworded(prose)));
        let is_uniform = exercises.iter().all(|puzzle| puzzle.rule() == exercises[0].rule());
        let name = if is_uniform { opening::rule_name(exercises[0].rule()) } else { "Toggle puzzles".into() };
        let title = format!("{name}: {}", if side == Side::Sheet { "exercises" } else { "answers" });
        Ok(Document { title, elements, names: subjects[0].names() })
    }

    /// Matrices may need more than a page, so only the givens are kept with its number.
    fn exercise(&self, number: usize, subject: &Subject, side: Side) -> Vec<Element> {
        let part = if side == Side::Sheet { Question::room } else { Question::answer };
        let parts = self.questions.iter().flat_map(|&question| part(question, subject));
        if !self.asks_algebra() {
            return vec![Element::Exercise(number, parts.collect())];
        }
        [Element::Exercise(number, vec![Element::Figures(givens(subject))])]
            .into_iter()
            .chain(parts)
            .collect()
    }

    fn task(&self, side: Side, first: &Subject, may_be_unsolvable: bool) -> Prose {
        let notation = opening::example_press(first).filter(|_| self.asks_algebra()).map(|press| {
            format!(
                " Work over GF(2), where $1 + 1 = 0$. Each press has an unknown, such as {} for press {}. Each cell \
                 gives an equation, taking them {}: its right-hand side is 1 if it must change.",
                first.unknown(press),
                first.press_name(press),
                opening::order(first)
            )
        });
        let otherwise = " If there is no solution, find a set of cells that proves it: every press toggles an even \
                         number of them, but an odd number of them must change.";
        let tasks: Vec<Prose> = self.questions.iter().map(|question| question.task().into()).collect();
        let task = match side {
            Side::Sheet if may_be_unsolvable => format!("For each start, {}.{otherwise}", all_listed(&tasks)),
            Side::Sheet => format!("For each start, {}.", all_listed(&tasks)),
            Side::Key => "Presses may be made in any order. Any solution that ties is as good.".into(),
        };
        task + &notation.unwrap_or_default()
    }

    /// A graph's drawing shows its rule, but not the order of its equations.
    fn illustration(&self, subject: &Subject) -> Option<Element> {
        let needs_table = self.asks_algebra() || subject.rule().vertices().is_none();
        let table = opening::wiring_table(subject, self.asks_algebra()).filter(|_| needs_table);
        table.or_else(|| {
            opening::example_press(subject).map(|press| Element::Figures(opening::one_press(subject, press)))
        })
    }
}

fn check_system(puzzle: &Puzzle) -> Result<()> {
    puzzle.check_plain("a worksheet that asks about the system Ax = b cannot have")?;
    let most = limits::LESSON_CELLS;
    match puzzle.shape().size.area().max(puzzle.press_layout().area()) {
        size if size <= most => Ok(()),
        size => Err(Error::limit(format!(
            "a worksheet asks about systems of up to {most} cells and presses, and one here has {size}"
        ))),
    }
}

fn check(exercises: &[Puzzle]) -> Result<()> {
    if exercises.iter().any(|puzzle| puzzle.terms().costs.is_some() || puzzle.terms().is_closest) {
        return Err(Error::invalid(
            "a worksheet asks for the fewest presses, so it cannot have costs or a closest end",
        ));
    }
    let Some(first) = exercises.first() else {
        return Err(Error::invalid("a worksheet needs at least one board"));
    };
    let (side, buttons) = (limits::DRAWN_SIDE, first.rule().separate_buttons());
    if exercises.len() > limits::EXERCISES {
        Err(Error::limit(format!("a worksheet holds at most {} exercises", limits::EXERCISES)))
    } else if let Some(index) = exercises.iter().position(|puzzle| !fits_a_page(puzzle)) {
        Err(Error::limit(format!(
            "board {} is too large for a worksheet, which takes up to {side} cells a side and {} buttons",
            index + 1,
            limits::DRAWN_BUTTONS
        )))
    } else if exercises.iter().any(|puzzle| puzzle.rule().separate_buttons() != buttons) {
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
        && (one.terms().locked.is_some(), one.terms().free.is_some())
            == (other.terms().locked.is_some(), other.terms().free.is_some())
        && (one.shape().has_holes() || !other.shape().has_holes())
        && (one.rule().as_wiring().is_none() || one.shape() == other.shape())
}
