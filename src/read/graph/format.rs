//! The formats' names, and the endings that their files have.

use std::path::Path;

use super::unread;
use crate::error::Result;
use crate::puzzle::GraphFormat;
use crate::text::words::shown;

const FORMATS: [(GraphFormat, &str, &[&str]); 9] = [
    (GraphFormat::EdgeList, "edge-list", &["edgelist", "edges"]),
    (GraphFormat::AdjacencyList, "adjacency-list", &["adjlist"]),
    (GraphFormat::AdjacencyMatrix, "adjacency-matrix", &[]),
    (GraphFormat::Dimacs, "dimacs", &["dimacs", "col", "clq"]),
    (GraphFormat::MatrixMarket, "mtx", &["mtx", "mm"]),
    (GraphFormat::Graph6, "graph6", &["g6", "graph6"]),
    (GraphFormat::Sparse6, "sparse6", &["s6", "sparse6"]),
    (GraphFormat::Dot, "dot", &["dot", "gv"]),
    (GraphFormat::GraphMl, "graphml", &["graphml"]),
];

impl GraphFormat {
    /// The format with one of the [names](Self::names).
    pub fn named(name: &str) -> Option<Self> {
        FORMATS.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    /// The names that the command line knows the formats by.
    pub fn names() -> impl Iterator<Item = &'static str> {
        FORMATS.iter().map(|entry| entry.1)
    }

    /// The format that a file's ending names, if it names one.
    ///
    /// # Errors
    /// If it names one that is not read, such as `.gml`. The message gives a conversion.
    pub fn of_path(path: impl AsRef<Path>) -> Result<Option<Self>> {
        let ending = path.as_ref().extension().unwrap_or_default().to_string_lossy().to_lowercase();
        unread::refuse_ending(&ending).map_err(|error| error.named(&shown(path.as_ref())))?;
        Ok(FORMATS.iter().find(|entry| entry.2.contains(&&*ending)).map(|entry| entry.0))
    }
}
