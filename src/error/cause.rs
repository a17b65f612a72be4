//! The kinds of thing that an error or a verdict can say.

use std::io;

/// Why an error arose, or a checker decided as it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// Input does not follow its format.
    Malformed,
    /// Input can be read in two ways that differ.
    Ambiguous,
    /// Input is in a format that crossflip knows and does not read.
    UnsupportedFormat,
    /// A value makes no sense, by itself or beside another.
    Invalid,
    /// A request is past one of the [limits](crate::limits).
    OverLimit,
    /// The time limit came first.
    OutOfTime,
    /// The system would not give the memory.
    OutOfMemory,
    /// The system failed to read or to write.
    Io(io::ErrorKind),
    /// A proof's folder holds no work.
    NoState,
    /// A proof's folder holds the work of another puzzle.
    OtherPuzzle,
    /// A file was written by a later release.
    LaterVersion,
    /// There is no solution, or no inverse.
    Unsolvable,
    /// An answer is as short as any can be.
    Shortest,
    /// An answer is as short as the jury's, and no shorter one was found.
    MatchesJury,
    /// An answer does not reach the target, or denies that it can be reached.
    MissesTarget,
    /// An answer is longer than another.
    TooLong,
    /// The jury's answer is malformed, wrong or too long.
    JuryAtFault,
    /// A bug in crossflip.
    Bug,
}
