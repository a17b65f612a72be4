//! The fast eliminator and product. [`plain`](super::plain) is the textbook one that they must match.
//!
//! `kernel` and `gfni` are the inner loop, `pivots` and `stage` eliminate one panel of 512 columns, and
//! `eliminate` orders the stages. `product` multiplies, and `tuning` holds the block sizes.

pub(super) mod eliminate;
pub(super) mod gfni;
pub(super) mod kernel;
pub(super) mod pivots;
pub(super) mod product;
pub(super) mod stage;
pub(super) mod tasks;
pub(super) mod tuning;
