//! The words of a lesson, a file for each section. Every term is introduced before it is used, and each
//! word of linear algebra beside the puzzle's own.

mod algebra;
mod chasing;
pub mod comparison;
pub mod elimination;
pub mod equations;
mod inverse;
pub mod opening;
mod parity;
pub mod solutions;
mod spaces;

use super::document::{Document, Element, Prose, Widget};
use super::phrases;
use super::subject::Subject;
use crate::gf2::Bits;
use crate::words::{counted, power_of_two};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Full,
    Brief,
    /// Every step and figure, with only the main line of the prose.
    Slides,
}

pub fn tell(subject: &Subject, length: Length) -> Document {
    let sections = [
        opening::section,
        equations::section,
        elimination::section,
        spaces::section,
        solutions::section,
        inverse::section,
        parity::section,
        chasing::section,
        comparison::section,
    ];
    let mut story = Story { elements: Vec::new(), length, has_widgets: subject.trace.is_some() };
    let title = if subject.is_algebra() {
        algebra::sections(&mut story, subject);
        algebra::title(subject)
    } else {
        sections.iter().for_each(|section| section(&mut story, subject));
        opening::title(subject.puzzle)
    };
    story.elements.iter_mut().for_each(|element| element.reword(&|prose| subject.reworded(prose)));
    Document { title, elements: story.elements, names: subject.names() }
}

/// A lesson as it is being told.
struct Story {
    elements: Vec<Element>,
    length: Length,
    /// A summary has no trace for a page to replay.
    has_widgets: bool,
}

impl Story {
    fn add(&mut self, elements: impl IntoIterator<Item = Element>) {
        self.elements.extend(elements);
    }

    fn heading(&mut self, text: &str) {
        self.add([Element::Heading(text.into())]);
    }

    fn say(&mut self, text: impl Into<Prose>) {
        self.add([Element::Paragraph(text.into())]);
    }

    fn conclude(&mut self, text: impl Into<Prose>) {
        self.add([Element::Result(text.into())]);
    }

    /// Says what a brief lesson leaves out.
    fn explain(&mut self, text: impl Into<Prose>) {
        if self.length == Length::Full {
            self.say(text);
        }
    }

    fn in_full(&mut self, tell: impl FnOnce(&mut Self)) {
        if self.length != Length::Brief {
            tell(self);
        }
    }

    /// Tells what depends on the start.
    fn live(&mut self, widget: Widget, tell: impl FnOnce(&mut Self)) {
        let from = self.elements.len();
        tell(self);
        if self.has_widgets {
            let told = self.elements.split_off(from);
            self.add([Element::Live(widget, told)]);
        }
    }
}

fn sum(left: &Bits, right: &Bits) -> Bits {
    let mut sum = left.clone();
    sum ^= right;
    sum
}

/// 2^exponent solutions, boards or the like.
fn power_counted(exponent: usize, noun: &str) -> Prose {
    format!("{} {noun}{}", power_of_two(exponent), if exponent == 0 { "" } else { "s" })
}

/// How a method did that made so many presses and left these cells wrong.
fn result(subject: &Subject, presses: usize, wrong: &Bits) -> Prose {
    match subject.outcome.count() {
        _ if !wrong.is_zero() => phrases::falls_short(counted(wrong.weight(), "cell")),
        Some(fewest) if fewest < presses => phrases::arrives_late(fewest),
        _ => phrases::arrives(),
    }
}
