//! Methods for the row-column rule, whose null space is spanned by pairs of parallel lines.

pub(super) mod even_side;
pub(super) mod odd_sides;
