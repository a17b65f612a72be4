//! Graph files, read into plain lists.

use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::work;
use crate::{GraphFormat, Reader, Rule, VertexOrder};

type Lists = (Vec<String>, Vec<(usize, usize)>, Option<Vec<[f64; 2]>>);

/// The names of the vertices, each edge once, and any places. The text came from `path`, if there is one.
#[pyfunction]
pub fn read_graph(
    py: Python,
    text: Vec<u8>,
    path: Option<PathBuf>,
    format: Option<&str>,
    order: Option<&str>,
) -> PyResult<Lists> {
    let format = match (format, path) {
        (None, Some(path)) => GraphFormat::of_path(path)?,
        (name, _) => chosen("format", name, GraphFormat::named, GraphFormat::names())?,
    };
    let order = chosen("order", order, VertexOrder::named, VertexOrder::names())?;
    work::run(py, move |_| {
        let rule = Rule::graph(Reader::new(&text[..]).graph_as(format, order)?, false)?;
        let wiring = rule.as_wiring().expect("a graph is a wiring");
        let names = (0..wiring.len()).map(|vertex| wiring.name(vertex).to_string());
        Ok((names.collect(), wiring.edges().collect(), wiring.places.given.clone()))
    })
}

fn chosen<T>(
    argument: &str,
    name: Option<&str>,
    named: fn(&str) -> Option<T>,
    names: impl Iterator<Item = &'static str>,
) -> PyResult<Option<T>> {
    let problem = format!("{argument} must be one of {}", names.collect::<Vec<_>>().join(", "));
    name.map(|name| named(name).ok_or_else(|| PyValueError::new_err(problem))).transpose()
}
