//! The settings that can settle an error.

use std::fmt;

/// A change of setting that might settle an error. It displays in words that suit any program, and
/// [`Error::worded`](super::Error::worded) lets one use its own.
///
/// ```
/// use crossflip::{Reader, Remedy};
///
/// let error = Reader::new("[[[1]], [[0]]]".as_bytes()).board().unwrap_err();
/// assert_eq!(error.remedies(), [Remedy::Batch]);
/// let message = error.worded(|remedy| match remedy {
///     Remedy::Batch => "tick the box for several boards".into(),
///     other => other.to_string(),
/// });
/// assert!(message.ends_with("remove it, or tick the box for several boards"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Call [`Reader::size`](crate::Reader::size).
    GiveSize,
    /// Call it with this size.
    #[non_exhaustive]
    Size {
        /// The rows.
        rows: usize,
        /// The columns.
        columns: usize,
    },
    /// Call [`Reader::on`](crate::Reader::on).
    GiveOnSymbols,
    /// Do not call it.
    OmitOnSymbols,
    /// Call [`Reader::boards`](crate::Reader::boards).
    Batch,
    /// Give [`Reader::graph_as`](crate::Reader::graph_as) a format.
    GiveGraphFormat,
    /// Give it an order.
    GiveVertexOrder,
    /// Call [`Reader::lit`](crate::Reader::lit).
    NameLit,
    /// Raise the time limit.
    MoreTime,
    /// Use [`Method::Auto`](crate::Method::Auto).
    AutoMethod,
    /// Use [`Format::Png`](crate::report::Format::Png).
    Png,
}

impl Remedy {
    pub(crate) fn size(size: crate::Size) -> Self {
        Self::Size { rows: size.rows(), columns: size.columns() }
    }
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GiveSize => write!(f, "state the size"),
            Self::Size { rows, columns } => write!(f, "state the size {rows}x{columns}"),
            Self::GiveOnSymbols => write!(f, "name the symbols for on"),
            Self::OmitOnSymbols => write!(f, "name no symbols for on"),
            Self::Batch => write!(f, "read it as a batch"),
            Self::GiveGraphFormat => write!(f, "name the graph's format"),
            Self::GiveVertexOrder => write!(f, "state the order of the vertices"),
            Self::NameLit => write!(f, "name the vertices that are on"),
            Self::MoreTime => write!(f, "allow more time"),
            Self::AutoMethod => write!(f, "use the automatic method"),
            Self::Png => write!(f, "draw it as a PNG"),
        }
    }
}
