//! What every search method shares: where the time goes, how threads and shards divide a proof, what is
//! recorded of it, and when to stop.
//!
//! Incumbent, bound, task and shard have their usual meanings. These words are the engine's own:
//!
//! | word | meaning |
//! |---|---|
//! | part | presses whose best choice depends on no others: an independent subproblem |
//! | improver | an anytime method, which works on a part's incumbent or its bound a little at a time |
//! | prover | an exhaustive method, and a trial is one run of it |
//! | effort | work, counted in rough nanoseconds so that no decision depends on the clock |
//! | race | a prover's tasks, run in parallel against one incumbent |
//! | claim | a set of solutions, of which the journal says how much has been searched |

pub(super) mod coverage;
pub(super) mod journal;
pub(super) mod monitor;
pub(super) mod part;
pub(super) mod partition;
pub(super) mod race;
pub(super) mod recorder;
pub(super) mod schedule;
pub(super) mod shard;
