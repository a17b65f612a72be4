//! The playground's calls that read what a visitor brings, and write what they take away.

use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;
use serde::Deserialize;
use serde_json::json;
use wasm_bindgen::prelude::*;

use super::{Refusal, Reply, parsed};
use crate::report::{self, ExportFormat};
use crate::{Board, Entry, Error, GraphFormat, Puzzle, Reader, Rule, Size};

/// A damaged board's few symbols could pass for the vertices of a smaller graph.
const LEAST_UNASKED_VERTICES: usize = 4;

/// What the visitor has said about a text. Each may be empty.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Settings {
    file_name: String,
    size: String,
    on: String,
    /// `board` or `graph`.
    kind: String,
}

/// A file's bytes as text.
#[wasm_bindgen]
pub fn decode(bytes: &[u8]) -> String {
    let mut text = Vec::new();
    _ = DecodeReaderBytes::new(bytes).read_to_end(&mut text);
    String::from_utf8_lossy(&text).into_owned()
}

/// A puzzle file, if the text has a rule of its own, and otherwise just a board. A graph comes with every light on.
#[wasm_bindgen]
pub fn read(text: &str, settings: &str, longest_side: usize) -> Reply {
    let Settings { file_name, size, on, kind } = parsed(settings)?;
    let format = GraphFormat::of_path(&file_name)?;
    let graph = || Reader::new(text.as_bytes()).graph_as(format, None);
    let board = || {
        let reader = Reader::new(text.as_bytes()).or_puzzles();
        let reader = if size.is_empty() { reader } else { reader.size(size.parse()?) };
        if on.is_empty() { reader } else { reader.on(&on)? }.board()
    };
    let graph = match (kind == "graph" || kind.is_empty() && format.is_some()).then(graph) {
        Some(graph) => graph?,
        None => match board() {
            Ok(entry) => return written(entry, longest_side),
            Err(error) => {
                let is_likely = |graph: &crate::Graph| {
                    kind.is_empty()
                        && (graph.size().area() >= LEAST_UNASKED_VERTICES || text.contains("graph"))
                };
                graph().ok().filter(is_likely).ok_or(error)?
            }
        },
    };
    whole(&Puzzle::new(Board::all_on(graph.size()), Rule::graph(graph, true)?)?, longest_side)
}

fn written(Entry { board, rule, puzzle, .. }: Entry, longest_side: usize) -> Reply {
    match (puzzle, rule) {
        (Some(puzzle), _) => whole(&puzzle, longest_side),
        (_, Some(rule)) => whole(&Puzzle::new(board, rule)?, longest_side),
        _ => check_size(board.size(), longest_side).map(|()| json!({ "board": board }).to_string()),
    }
}

/// The puzzle file of a link.
#[wasm_bindgen]
pub fn read_link(link: &str, longest_side: usize) -> Reply {
    let puzzle = Reader::new(link.as_bytes()).puzzle().map_err(|error| match error {
        Error::Parse(error) if link.contains("#v=") => Refusal(error.message().into()),
        _ => Refusal("it is not a link to a puzzle".into()),
    });
    whole(&puzzle?, longest_side)
}

fn whole(puzzle: &Puzzle, longest_side: usize) -> Reply {
    check_size(puzzle.board().size(), longest_side)?;
    check_size(puzzle.press_layout(), longest_side)?;
    exported(puzzle, ExportFormat::Json)
}

fn check_size(size: Size, longest_side: usize) -> Reply<()> {
    match size.rows().max(size.columns()) <= longest_side {
        true => Ok(()),
        false => Err(Refusal(format!(
            "that is {size}, and this page takes up to {longest_side} cells a side, vertices or levers"
        ))),
    }
}

/// The puzzle's link.
#[wasm_bindgen]
pub fn link(puzzle: &str) -> Reply {
    exported(&parsed(puzzle)?, ExportFormat::Link)
}

/// The puzzle's file.
#[wasm_bindgen]
pub fn file(puzzle: &str) -> Reply {
    exported(&parsed(puzzle)?, ExportFormat::Json)
}

fn exported(puzzle: &Puzzle, format: ExportFormat) -> Reply {
    let mut text = Vec::new();
    report::export(&mut text, format, puzzle)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
