//! Questions beyond one answer: every solution, a rule's null space, its hardest boards, and new puzzles.

mod analysis;
mod census;
mod distances;
mod family;
mod generate;
mod hardest;
mod solutions;
mod spectrum;

pub use analysis::{Analysis, Analyzer, Distances, Hardest, MinimumDistance};
pub use generate::{Demand, Generator};
pub use solutions::{SolutionList, Solutions};
