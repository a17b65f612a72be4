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
mod telling;

pub use telling::Length;
use telling::Story;

use super::document::Document;
use super::subject::Subject;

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
    let mut story = Story {
        elements: Vec::new(),
        length,
        has_widgets: subject.trace.is_some(),
        is_drawn: subject.is_drawn(),
    };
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
