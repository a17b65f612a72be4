//! What long work needs from its surroundings, kept out of its signatures.

pub(crate) mod clock;
pub(crate) mod memory;
pub(crate) mod threads;
pub(crate) mod watch;
