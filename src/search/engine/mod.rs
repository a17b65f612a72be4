//! What every search method shares: where the time goes, how threads and shards divide a proof, what is
//! recorded of it, and when to stop.
//!
//! Incumbent, lower bound, task, shard and journal have their usual meanings. These words are the engine's own:
//!
//! | word | meaning |
//! |---|---|
//! | part | an independent subproblem: presses whose best choice depends on no others |
//! | improver | an anytime method, which works on a part's incumbent or its bound a little at a time |
//! | prover | an exact method, and a trial is one run of it |
//! | race | a prover's tasks, run in parallel against one incumbent |
//! | claim | a set of solutions, of which the journal says how much has been searched |

mod coverage;
mod incumbent;
mod journal;
mod monitor;
mod part;
mod partition;
mod race;
mod recorder;
mod schedule;
mod shard;
mod trial;

pub(crate) use coverage::Coverage;
pub(crate) use incumbent::LATE;
pub(super) use incumbent::{EARLY, Incumbent, TieBreak};
pub(crate) use journal::{Claim, Entry, Findings, Journal, Listing, Work};
pub use monitor::Progress;
pub(crate) use monitor::{Callback, Monitor};
pub(super) use part::{Improver, Improvers, Part, Prover};
pub(super) use partition::{Partition, Task};
pub(super) use race::{Finish, Poll, Race};
pub(super) use recorder::Embedding;
pub(crate) use schedule::Lightest;
pub(super) use schedule::{Plan, Search, run};
pub use shard::Shard;
pub(super) use trial::Trial;
