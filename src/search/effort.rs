//! Work is counted, not timed, so that no decision depends on the clock.

/// In rough nanoseconds on one core.
pub(super) type Effort = u64;

/// Lets work of any grain keep pace with the effort given, by carrying the balance between rounds.
#[derive(Default)]
pub(super) struct Budget(Effort);

impl Budget {
    pub fn earn(&mut self, effort: Effort) {
        self.0 += effort;
    }

    /// Pays for a piece of work, if there is enough.
    pub fn pay(&mut self, cost: Effort) -> bool {
        self.0.checked_sub(cost).map(|left| self.0 = left).is_some()
    }
}
