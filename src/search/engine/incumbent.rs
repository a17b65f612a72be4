//! A part's lightest known solution and its lower bound, and the order in which ties are settled.

use crate::gf2::Bits;

/// Settles a tie between solutions: the lower wins. The early rounds come first, then each stage of a
/// proof by position, and last the rounds that some other run of the same search might not make.
pub(crate) type TieBreak = u64;
pub(in crate::search) const EARLY: TieBreak = 0;
pub(crate) const LATE: TieBreak = TieBreak::MAX;

pub(in crate::search) fn first_tie_break(stage: u32) -> TieBreak {
    (TieBreak::from(stage) + 1) << 32
}

/// A solution from a race or from a record.
pub(in crate::search) struct Candidate {
    pub solution: Bits,
    pub weight: usize,
    pub tie_break: TieBreak,
}

/// What is known of a part so far.
#[derive(Clone)]
pub(in crate::search) struct Incumbent {
    /// In whatever form the part's methods agree on.
    pub solution: Bits,
    pub weight: usize,
    pub(super) tie_break: TieBreak,
    /// The tie-break of what is offered next.
    pub(super) next_tie_break: TieBreak,
    /// No solution is lighter. One above the weight is a bug, and is kept as it is so that it shows.
    pub(super) lower_bound: usize,
    /// Whether all solutions have weights of one parity.
    same_parity: bool,
}

impl Incumbent {
    pub fn new(solution: Bits, weight: usize, same_parity: bool) -> Self {
        Self { solution, weight, tie_break: EARLY, next_tie_break: EARLY, lower_bound: 0, same_parity }
    }

    pub fn standing(&self) -> (usize, TieBreak) {
        (self.weight, self.tie_break)
    }

    pub fn offer(&mut self, weight: usize, solution: impl FnOnce(&Bits) -> Bits) {
        if (weight, self.next_tie_break) < self.standing() {
            self.accept(Candidate {
                solution: solution(&self.solution),
                weight,
                tie_break: self.next_tie_break,
            });
        }
    }

    pub fn accept(&mut self, Candidate { solution, weight, tie_break }: Candidate) {
        if (weight, tie_break) < self.standing() {
            (self.solution, self.weight, self.tie_break) = (solution, weight, tie_break);
        }
    }

    pub fn raise(&mut self, lower_bound: usize) {
        self.lower_bound = self.lower_bound.max(lower_bound);
    }

    /// For a method that has offered every solution it visited, and bounds the rest.
    pub fn raise_unvisited(&mut self, lower_bound: usize) {
        self.raise(lower_bound.min(self.weight));
    }

    pub fn lower_bound(&self) -> usize {
        self.lower_bound + usize::from(self.same_parity) * ((self.weight ^ self.lower_bound) % 2)
    }

    /// A lighter solution would weigh less than this.
    pub(super) fn to_beat(&self) -> usize {
        self.weight.saturating_sub(self.same_parity.into())
    }

    /// A find from this stage of a proof could win only if it weighs less than this.
    pub fn limit(&self, stage: u32) -> usize {
        if self.tie_break < first_tie_break(stage) { self.to_beat() } else { self.weight + 1 }
    }

    pub fn is_open(&self) -> bool {
        self.lower_bound() < self.weight
    }
}
