//! A board given by the names of its lights that are on.

use super::names::{self, integer, normalized};
use super::text::{self, Text};
use crate::error::{Cause, Error, Result};
use crate::puzzle::{Board, Rule, Size, Wiring};
use crate::read::Reader;
use crate::read::options::Parsed;
use crate::text::words::quoted;

impl Reader<'_> {
    /// Reads a board as the lights that are on, joined by commas or line breaks: a graph's vertices by name,
    /// or a wiring's cells by number from 1. Brackets and double quotes hold a name with a comma together.
    ///
    /// The board has the reader's [size](Reader::size), or else is one row that ends at the last light.
    ///
    /// ```
    /// use crossflip::{Reader, Rule};
    ///
    /// let rule = Rule::graph(Reader::new("A C\nC B\nB D\n".as_bytes()).graph()?, true)?;
    /// assert_eq!(Reader::new("A,B".as_bytes()).lit(&rule)?.to_string(), "+-+-\n");
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a name is unknown or repeated; [`Error::Invalid`] if the rule is no graph or wiring.
    pub fn lit(mut self, rule: &Rule) -> Result<Board> {
        let wiring =
            rule.as_wiring().ok_or_else(|| Error::invalid("only a graph or a wiring names its lights"))?;
        let size = self.options.size.map_or_else(|| wiring.own_size(), Ok)?;
        rule.check_fits(Board::all_off(size).shape())?;
        let board = text::load(&mut self.source).and_then(|text| read(Text(&text), wiring, size));
        Ok(board.map_err(|error| error.named(&self.name))?)
    }
}

fn read(text: Text, wiring: &Wiring, size: Size) -> Parsed<Board> {
    let mut board = Board::all_off(size);
    for name in text.lines().flat_map(items) {
        let refusal = |problem: String| text.error(name, problem).due_to(Cause::Invalid);
        let index = if wiring.is_graph {
            vertex(wiring, name).ok_or_else(|| format!("the graph has no vertex {}", quoted(name)))
        } else {
            let index = name.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
            let problem = || format!("{} is not a light from 1 to {}", quoted(name), size.area());
            index.filter(|&index| index < size.area()).ok_or_else(problem)
        };
        let cell = size.cell(index.map_err(refusal)?);
        if board.get(cell) == Some(true) {
            return Err(refusal(format!("{} is listed twice", quoted(name))).edit("list it once"));
        }
        board.set(cell, true);
    }
    Ok(board)
}

/// A line cut at the commas that are outside quotes and brackets.
fn items(line: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut is_quoted) = (0usize, false);
    let is_cut = move |symbol| {
        match symbol {
            '"' => is_quoted = !is_quoted,
            '(' | '[' if !is_quoted => depth += 1,
            ')' | ']' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        symbol == ',' && depth == 0 && !is_quoted
    };
    line.split(is_cut).map(str::trim)
}

/// The vertex with this name, as it is typed or as a list would have read it.
fn vertex(wiring: &Wiring, name: &str) -> Option<usize> {
    let unquoted = name.strip_prefix('"').and_then(|name| name.strip_suffix('"'));
    let name = unquoted.map_or(name.into(), names::name);
    let find = |name: &str| wiring.find(name).or_else(|| wiring.find(&normalized(name.into())));
    find(&name).or_else(|| find(&Text(&name).folded())).or_else(|| find(&integer(&name)?.to_string()))
}
