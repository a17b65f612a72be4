//! What the sections of a lesson are told with.

use crate::gf2::Bits;
use crate::lesson::document::{Element, Figure, Prose, Widget};
use crate::lesson::phrases;
use crate::lesson::subject::Subject;
use crate::text::words::{counted, power_of_two};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Length {
    Full,
    Brief,
    /// Every step and figure, with only the main line of the prose.
    Slides,
}

/// A lesson as it is being told.
pub struct Story {
    pub elements: Vec<Element>,
    pub length: Length,
    /// A summary has no trace for a page to replay.
    pub has_widgets: bool,
    pub is_drawn: bool,
}

impl Story {
    pub fn add(&mut self, elements: impl IntoIterator<Item = Element>) {
        self.elements.extend(elements);
    }

    pub fn heading(&mut self, text: &str) {
        self.add([Element::Heading(text.into())]);
    }

    pub fn say(&mut self, text: impl Into<Prose>) {
        self.add([Element::Paragraph(text.into())]);
    }

    pub fn conclude(&mut self, text: impl Into<Prose>) {
        self.add([Element::Result(text.into())]);
    }

    /// Sets figures side by side, unless they are too large.
    pub fn show<F: IntoIterator<Item = Figure>>(&mut self, figures: impl FnOnce() -> F) {
        self.add(self.is_drawn.then(|| Element::Figures(Vec::from_iter(figures()))));
    }

    /// Says what a brief lesson leaves out.
    pub fn explain(&mut self, text: impl Into<Prose>) {
        if self.length == Length::Full {
            self.say(text);
        }
    }

    pub fn in_full(&mut self, tell: impl FnOnce(&mut Self)) {
        if self.length != Length::Brief {
            tell(self);
        }
    }

    /// Tells what depends on the start.
    pub fn live(&mut self, widget: Widget, tell: impl FnOnce(&mut Self)) {
        let from = self.elements.len();
        tell(self);
        if self.has_widgets {
            let told = self.elements.split_off(from);
            self.add([Element::Live(widget, told)]);
        }
    }
}

pub fn sum(left: &Bits, right: &Bits) -> Bits {
    let mut sum = left.clone();
    sum ^= right;
    sum
}

/// 2^exponent solutions, boards or the like.
pub fn power_counted(exponent: usize, noun: &str) -> Prose {
    format!("{} {noun}{}", power_of_two(exponent), if exponent == 0 { "" } else { "s" })
}

/// How a method did that made so many presses and left these cells wrong.
pub fn result(subject: &Subject, presses: usize, wrong: &Bits) -> Prose {
    match subject.outcome.count() {
        _ if !wrong.is_zero() => phrases::falls_short(counted(wrong.weight(), "cell")),
        Some(fewest) if fewest < presses => phrases::arrives_late(fewest),
        _ => phrases::arrives(),
    }
}
