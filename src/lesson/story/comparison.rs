//! The work of elimination beside that of breadth-first search.
//!
//! Presses act alike on every board, so from any start the same number of boards is k presses away. With
//! no quiet patterns that is a binomial coefficient, and otherwise a census counts it.

use super::parity;
use super::telling::{Length, Story, power_counted};
use crate::explore::Analyzer;
use crate::lesson::document::{Element, Prose, Widget};
use crate::lesson::subject::Subject;
use crate::text::words::counted;

/// The rank up to which a census takes a moment.
const COUNTED_RANK: usize = 23;

/// How far a start is from its goal.
#[derive(Clone, Copy)]
pub enum Distance {
    Proven(usize),
    Unproven,
    Unsolvable,
}

pub(super) fn section(story: &mut Story, subject: &Subject) {
    if story.length == Length::Brief {
        return;
    }
    story.heading("Elimination beside search");
    story.explain(
        "The other usual method is *breadth-first search* (BFS). It visits every board one press from the start, \
         then every board two presses away, and so on until it meets the target or runs out of boards. Its work \
         doubles with each unit of rank, while that of elimination grows only as the cube of the cells.",
    );
    let distance = match subject.outcome.solution() {
        Some(solution) if solution.is_optimal() => Distance::Proven(solution.count()),
        Some(_) => Distance::Unproven,
        None => Distance::Unsolvable,
    };
    story.live(Widget::Comparison, |story| story.add([Comparison::new(subject).table(distance)]));
}

pub struct Comparison<'a> {
    subject: &'a Subject<'a>,
    /// The boards at each distance. Empty in a summary.
    levels: Vec<u128>,
    /// Otherwise `levels` counts sets of presses, of which several may make one board.
    is_exact: bool,
}

impl<'a> Comparison<'a> {
    pub fn new(subject: &'a Subject) -> Self {
        let (rank, nullity) = (subject.outcome.rank(), subject.outcome.nullity());
        if subject.trace.is_none() {
            return Self { subject, levels: Vec::new(), is_exact: false };
        }
        let census = (nullity > 0 && rank <= COUNTED_RANK).then(|| {
            let (rule, board) = (subject.rule().clone(), subject.puzzle.board());
            Analyzer::new(rule).shape(board).distances(true).analyze(board.size()).ok()?.distances
        });
        if let Some(census) = census.flatten() {
            let levels = census.boards.into_iter().map(u128::from).collect();
            return Self { subject, levels, is_exact: true };
        }
        let presses = subject.press_count() as u128;
        let sets = (0..=presses)
            .scan(1, |sets, size| Some(std::mem::replace(sets, *sets * (presses - size) / (size + 1))));
        Self { subject, levels: sets.collect(), is_exact: nullity == 0 }
    }

    pub fn table(&self, distance: Distance) -> Element {
        let (subject, rank) = (self.subject, self.subject.outcome.rank());
        let mut elimination = counted(rank, "pivot");
        if let Some(trace) = &subject.trace {
            let additions = trace.pivots().map(|(pivot, _)| pivot.added_to.len()).sum();
            elimination += &format!(" and {}", counted(additions, "addition"));
        }
        if let nullity @ 1.. = subject.outcome.nullity() {
            elimination += &format!(", then up to {} to weigh", power_counted(nullity, "solution"));
        }
        let counts = parity::always_works(subject.puzzle).then(|| counted(subject.cell_count(), "count"));
        let rows = [
            ("elimination", Some(elimination)),
            ("parity trick", counts),
            ("breadth-first search from here", self.visited(distance)),
            ("breadth-first search at worst", Some(power_counted(rank, "board"))),
        ];
        let rows = rows.into_iter().filter_map(|(method, work)| Some([method.into(), work?]));
        Element::table(["method", "work"], rows)
    }

    /// The last level is cut short at the goal, so the count depends on the order of the presses.
    fn visited(&self, distance: Distance) -> Option<Prose> {
        let rank = self.subject.outcome.rank();
        let distance = match distance {
            Distance::Proven(distance) => distance,
            Distance::Unproven => return None,
            Distance::Unsolvable => return Some(power_counted(rank, "board")),
        };
        let most = self.levels.get(..=distance)?.iter().sum::<u128>();
        Some(match (most - self.levels[distance] + 1, most.min(1 << rank)) {
            (_, 1) => power_counted(0, "board"),
            (_, most) if !self.is_exact => format!("at most {most} boards"),
            (least, most) if least == most => format!("{most} boards"),
            (least, most) => format!("{least} to {most} boards"),
        })
    }
}
