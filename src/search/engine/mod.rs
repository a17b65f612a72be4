//! What every search method shares: where the time goes, how threads divide a proof, and when to stop.

pub(super) mod monitor;
pub(super) mod part;
pub(super) mod race;
pub(super) mod schedule;
