//! What every search method shares: where the time goes, how threads and shards divide a proof, what is
//! recorded of it, and when to stop.

pub(super) mod account;
pub(super) mod course;
pub(super) mod coverage;
pub(super) mod ledger;
pub(super) mod monitor;
pub(super) mod part;
pub(super) mod race;
pub(super) mod schedule;
pub(super) mod shard;
