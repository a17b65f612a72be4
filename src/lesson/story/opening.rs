//! The rules of the game, with which a worksheet opens too.

use std::cmp::Reverse;

use super::telling::{Story, sum};
use crate::gf2::Bits;
use crate::layout::Outline;
use crate::lesson::document::{Element, Figure, Key, Prose, Tile, Widget};
use crate::lesson::notation::all_listed;
use crate::lesson::subject::Subject;
use crate::limits;
use crate::puzzle::{Kind, Offset, Puzzle, Rule, Target};
use crate::text::words::counted;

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
    if subject.is_drawn() {
        let goals = subject.changes.iter().zip(subject.goals());
        let goals = goals.map(|(change, goal)| subject.draw_cells(*goal, &sum(change, start)));
        let boards = [subject.draw_cells("start", start)].into_iter().chain(goals);
        story.live(Widget::Game, |story| story.show(|| boards));
        let marks = Tile { is_marked: subject.has_unsolvable_starts(), ..Tile::default() };
        story.add([Element::Key(Key::Boards(marks))]);
    }
    story.add(subject.trace.as_ref().and_then(|_| wiring_table(subject, true)));
}

pub fn title(puzzle: &Puzzle) -> Prose {
    let size = puzzle.board().size();
    match puzzle.rule().kind() {
        Kind::Wiring(wiring) if wiring.is_graph => {
            format!("{} of {}", rule_name(puzzle.rule()), counted(wiring.len(), "vertex"))
        }
        _ if Outline::of(puzzle.rule()) == Outline::Hexagon => {
            format!("{}, on {}", rule_name(puzzle.rule()), counted(puzzle.shape().cell_count(), "hexagon"))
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
    let (puzzle, size) = (subject.puzzle, subject.size());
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
            let name = subject.cell_name(cell.row * size.columns() + cell.column);
            format!(" Cell {name} means row {}, column {}.", cell.row + 1, cell.column + 1)
        }
        _ => String::new(),
    };
    let holes = match (Outline::of(puzzle.rule()), puzzle.board().cells().next()) {
        (Outline::Hexagon, Some(first)) => {
            let first = size.name(first.row * size.columns() + first.column);
            format!(" Columns slant down to the right, and the first cell at the top is {first}.")
        }
        _ if puzzle.shape().has_holes() => " A gap is a *hole*, where there is no cell.".into(),
        _ => String::new(),
    };
    let locked = if puzzle.terms().locked.is_some() { " A *locked* press cannot be made." } else { "" };
    let free = if puzzle.terms().free.is_some() { " A *free* cell may end either way." } else { "" };
    format!(
        "Each *cell* is on or off, and to *toggle* it is to switch it over. {} The aim is to {aim} in as few \
         presses as possible.{locked}{free}{names}{holes}",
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
                false if stencil.name() == Some("hex") => {
                    "that cell and the six *neighbours* that touch it".into()
                }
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
        Kind::Wiring(wiring) if wiring.is_graph => format!(
            "Two cells are *neighbours* if an edge joins them. A *press* on a cell toggles {}.",
            match (wiring.toggles_itself(), wiring.edges().any(|(from, to)| from == to)) {
                (true, _) => "it and its neighbours",
                (false, false) => "its neighbours, but not itself",
                (false, true) => "its neighbours, and itself only if it has a loop",
            }
        ),
        Kind::Wiring(wiring) => {
            let buttons = counted(wiring.len(), "button");
            format!("A *press* of a button toggles the cells wired to it; this puzzle has {buttons}.")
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

/// The order in which cells give their equations.
pub fn order(subject: &Subject) -> &'static str {
    if subject.rule().vertices().is_some() { "in the order of their unknowns" } else { "row by row" }
}

/// What each press of a wiring toggles, and perhaps its unknown.
pub fn wiring_table(subject: &Subject, has_unknowns: bool) -> Option<Element> {
    let (rule, shape) = (subject.rule(), subject.puzzle.shape());
    rule.as_wiring()?;
    let row = |press| {
        let unknown = if has_unknowns { format!(" ({})", subject.unknown(press)) } else { String::new() };
        [subject.press_name(press) + &unknown, subject.list_cells(&subject.toggled(press))]
    };
    let header = if rule.buttons_apart().is_some() { "button" } else { "press" }.to_owned();
    let header = header + if has_unknowns { " (its unknown)" } else { "" };
    Some(Element::table([&header, "toggles"], rule.presses(shape).ones().map(row)))
}

/// A press to show the rule by: the first of those that toggle the most, since an edge cuts others short.
pub fn example_press(subject: &Subject) -> Option<usize> {
    subject.puzzle.allowed().ones().min_by_key(|&press| Reverse(subject.toggled(press).weight()))
}

pub fn one_press(subject: &Subject, press: usize) -> Vec<Figure> {
    let alone = Bits::from_ones(subject.rule().press_slots(subject.puzzle.shape()), [press]);
    vec![
        subject.draw_presses("one press", &alone),
        subject.draw_cells("what it toggles", &subject.toggled(press)),
    ]
}
