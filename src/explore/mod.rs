//! Questions about a rule rather than one board: its null space, its hardest boards, and new puzzles.

mod analysis;
mod census;
mod generate;

pub use analysis::{Analysis, Analyzer, Distances};
pub use generate::Generator;
