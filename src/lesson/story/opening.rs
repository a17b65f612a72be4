//! The rules of the game, with which a worksheet opens too.

use std::cmp::Reverse;

use super::{Story, sum};
use crate::gf2::Bits;
use crate::lesson::document::{Element, Figure, Key, Prose, Widget};
use crate::lesson::notation::all_listed;
use crate::lesson::subject::Subject;
use crate::limits;
use crate::puzzle::{Kind, Offset, Puzzle, Rule, Target};
use crate::words::counted;

pub(super) fn section(story: &mut Story, subject: &Subject) {
    story.say(rules(subject));
    if subject.trace.is_none() {
        story.say(format!(
            "This lesson is a summary. Every step is shown for puzzles of up to {0} cells, holes counted, and \
             {0} presses.",
            limits::LESSON_CELLS
        ));
    }
    let start = subject.puzzle.board().on();
    let mut boards = vec![subject.draw_cells("start", start)];
    for (change, goal) in subject.changes.iter().zip(subject.goals()) {
        boards.push(subject.draw_cells(*goal, &sum(change, start)));
    }
    if subject.is_drawn() {
        story.live(Widget::Game, |story| story.add(subject.figures(boards)));
        story.add([Element::Key(Key::Boards(subject.has_unsolvable_starts()))]);
    }
    story.add(subject.trace.as_ref().and_then(|_| wiring_table(subject)));
}

pub fn title(puzzle: &Puzzle) -> Prose {
    let size = puzzle.board().size();
    match puzzle.rule().kind() {
        Kind::Wiring(wiring) if wiring.is_graph => {
            format!("{} of {}", rule_name(puzzle.rule()), counted(wiring.len(), "vertex"))
        }
        _ => format!("{}, {}×{}", rule_name(puzzle.rule()), size.rows(), size.columns()),
    }
}

pub fn rule_name(rule: &Rule) -> String {
    let is_it =
        |name: &&str| Rule::named(name).is_some_and(|named| named.wrapped().ok() == rule.wrapped().ok());
    match rule.kind() {
        Kind::RowColumn => "The row-column puzzle".into(),
        Kind::Stencil(stencil) if stencil.is_lights_out() => "Lights Out".into(),
        Kind::Stencil(_) => {
            Rule::names().find(is_it).map_or("A stencil puzzle".into(), |name| format!("The {name} puzzle"))
        }
        Kind::Wiring(wiring) if wiring.on_cells => "Flip".into(),
        Kind::Wiring(wiring) if wiring.is_graph => "Lights Out on a graph".into(),
        Kind::Wiring(_) => "A wiring puzzle".into(),
    }
}

/// What a press does, the aim, and how cells are named.
pub fn rules(subject: &Subject) -> Prose {
    let (puzzle, size) = (subject.puzzle, subject.puzzle.shape().size);
    let aim = match puzzle.target() {
        Target::Off => "turn every cell off",
        Target::On => "turn every cell on",
        Target::Either => "turn every cell off or every cell on",
        Target::Board(_) => "reach the target board",
    };
    // The example is a cell that is there, and if possible one that tells rows from columns.
    let example = puzzle.board().cells().min_by_key(|cell| cell.row == cell.column);
    let names = match (puzzle.rule().vertices(), example) {
        (None, Some(cell)) => {
            let name = subject.cell_label(cell.row * size.columns() + cell.column);
            format!(" Cell {name} means row {}, column {}.", cell.row + 1, cell.column + 1)
        }
        (Some(_), _) => " Each vertex has a cell and a button, numbered from the left.".into(),
        (None, None) => String::new(),
    };
    let holes = if puzzle.shape().has_holes() { " A gap is a *hole*, where there is no cell." } else { "" };
    format!(
        "Each *cell* is on or off, and to *toggle* it is to switch it over. {} The aim is to {aim} in as few \
         presses as possible.{names}{holes}",
        rule_sentence(puzzle.rule())
    )
}

fn rule_sentence(rule: &Rule) -> Prose {
    match rule.kind() {
        Kind::RowColumn => {
            "A *press* on a cell toggles its whole row and column, the cell itself once.".into()
        }
        Kind::Stencil(stencil) => {
            let reach = match stencil.is_lights_out() {
                true => "that cell and its neighbours above, below, left and right".into(),
                false => {
                    let place = |&offset| place(offset).unwrap_or("the cell itself".into());
                    let places: Vec<Prose> = stencil.offsets.iter().map(place).collect();
                    format!("these places, counted from it: {}", all_listed(&places))
                }
            };
            let edges = match stencil.wrap {
                true => "The edges wrap round, and a cell reached twice is toggled twice.",
                false => "Places off the board are ignored.",
            };
            format!("A *press* on a cell toggles {reach}. {edges}")
        }
        Kind::Wiring(wiring) if wiring.on_cells => {
            "A *press* on a cell toggles a set of cells of its own, which the game ID gives.".into()
        }
        Kind::Wiring(wiring) => {
            format!(
                "A *press* of a button toggles the cells wired to it; this puzzle has {}.",
                counted(wiring.len(), "button")
            )
        }
    }
}

/// An offset in words, such as "1 up 2 right", unless it goes nowhere.
pub(super) fn place((down, right): Offset) -> Option<String> {
    let along = |steps: isize, back: &str, forth: &str| {
        (steps != 0).then(|| format!("{} {}", steps.abs(), if steps < 0 { back } else { forth }))
    };
    [along(down, "up", "down"), along(right, "left", "right")]
        .into_iter()
        .flatten()
        .reduce(|a, b| a + " " + &b)
}

/// What each press of a wiring toggles. Figures and matrices have room only for a button's number.
pub fn wiring_table(subject: &Subject) -> Option<Element> {
    let (rule, shape) = (subject.puzzle.rule(), subject.puzzle.shape());
    rule.as_wiring()?;
    let row = |press| vec![subject.press_name(press), subject.list_cells(&rule.toggled(shape, press))];
    let header = vec![if subject.buttons().is_some() { "button" } else { "press" }.into(), "toggles".into()];
    Some(Element::Table([header].into_iter().chain(rule.presses(shape).ones().map(row)).collect()))
}

/// A press to show the rule by: the first of those that toggle the most, since an edge cuts others short.
pub fn example_press(subject: &Subject) -> Option<(usize, Vec<Figure>)> {
    let (rule, shape) = (subject.puzzle.rule(), subject.puzzle.shape());
    let presses = rule.presses(shape);
    let press = presses.ones().min_by_key(|&press| Reverse(rule.toggled(shape, press).weight()))?;
    let figures = vec![
        subject.draw_presses("one press", &Bits::from_ones(presses.len(), [press])),
        subject.draw_cells("what it toggles", &rule.toggled(shape, press)),
    ];
    Some((press, figures))
}
