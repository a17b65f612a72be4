//! Tests of the public library and the command line, as one program so that they link once.

mod analysis;
#[cfg(feature = "cli")]
mod cli;
mod exhaustive;
mod files;
mod garbage;
mod graphs;
mod growth;
mod judging;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod manners;
#[cfg(all(feature = "cli", unix))]
mod manual;
mod matrices;
mod misreads;
mod model;
#[cfg(all(feature = "cli", unix))]
mod outputs;
mod pictures;
mod playing;
mod proofs;
mod published;
mod rules;
mod search;
mod setting;
mod solutions;
mod spellings;
#[cfg(feature = "serde")]
mod stored;
mod structure;
mod terms;
