//! DOT, the language of Graphviz, by recursive descent. A vertex's name is its ID, not its label.
//!
//! Ports, and all attributes but a vertex's `pos`, are checked and dropped.
//! An edge to a subgraph is an edge to each of its vertices.

mod tokens;

use std::borrow::Cow;

use super::draft::Draft;
use super::text::Text;
use super::{names, unread};
use crate::error::{Cause, ParseError};
use crate::limits;
use crate::read::options::Parsed;
use crate::text::words::quoted;

const UNDIRECT: &str = "sed 's/digraph/graph/; s/->/--/g' FILE > graph.dot";
const SPLIT: &str = "gvpr 'BEGIN { int n; } BEG_G { writeG($G, sprintf(\"graph%d.dot\", ++n)); }' FILE";

pub(super) fn has_signature(text: Text) -> bool {
    Parser::new(text).opening().is_some()
}

pub(super) fn read(text: Text<'_>) -> Parsed<Draft<'_>> {
    let mut parser = Parser::new(text);
    let start = parser.token;
    if parser.opening().ok_or_else(|| parser.expected("'graph {'"))? {
        return Err(unread::directed(text, start, UNDIRECT));
    }
    parser.block(0)?;
    parser.take(";");
    let (after, junk) = (parser.token, parser.expected("the end of the file"));
    match parser.opening() {
        Some(_) => Err(unread::several(text, after, SPLIT)),
        None if after.is_empty() => Ok(parser.draft),
        None => Err(junk),
    }
}

struct Parser<'a> {
    text: Text<'a>,
    token: &'a str,
    rest: &'a str,
    draft: Draft<'a>,
}

impl<'a> Parser<'a> {
    fn new(text: Text<'a>) -> Self {
        let (token, rest) = tokens::next(text.0);
        Self { text, token, rest, draft: Draft::new(text) }
    }

    /// Reads as far as the first brace, and says whether the graph is directed.
    fn opening(&mut self) -> Option<bool> {
        self.take("strict");
        let is_directed = self.take("digraph");
        let is_graph = is_directed || self.take("graph");
        self.optional_id();
        (is_graph && self.token == "{").then_some(is_directed)
    }

    /// Statements in braces, and the vertices that they name.
    fn block(&mut self, depth: usize) -> Parsed<Vec<u32>> {
        if depth > limits::SUBGRAPH_DEPTH {
            let problem = format!("subgraphs are nested over the limit of {}", limits::SUBGRAPH_DEPTH);
            return Err(self.text.error(self.token, problem).due_to(Cause::OverLimit));
        }
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.take("}") {
            let (first, edges) = (members.len(), self.draft.edges.len());
            if tokens::next(self.rest).0 == "=" {
                self.assignment()?;
            } else if !(self.take("graph") || self.take("node") || self.take("edge")) {
                self.path(depth, &mut members)?;
            } else if self.token != "[" {
                return Err(self.expected("'['"));
            }
            if let Some(place) = self.attributes()?.filter(|_| self.draft.edges.len() == edges) {
                self.draft.places.extend(members[first..].iter().map(|&vertex| (vertex, place)));
            }
            self.take(";");
        }
        members.sort_unstable();
        members.dedup();
        Ok(members)
    }

    /// Operands joined by `--`.
    fn path(&mut self, depth: usize, members: &mut Vec<u32>) -> Parsed<()> {
        let mut ends = self.operand(depth, false)?;
        while self.take("--") {
            let (at, others) = (self.token, self.operand(depth, true)?);
            for &from in &ends {
                others.iter().try_for_each(|&to| self.draft.edge(at, from, to))?;
            }
            members.extend(std::mem::replace(&mut ends, others));
        }
        members.extend(ends);
        if self.token == "->" { Err(unread::directed(self.text, self.token, UNDIRECT)) } else { Ok(()) }
    }

    /// A subgraph, or vertices parted by commas.
    fn operand(&mut self, depth: usize, follows_edge: bool) -> Parsed<Vec<u32>> {
        let start = self.token;
        if self.take("subgraph") || self.token == "{" {
            let (name, members) = (self.optional_id(), self.block(depth + 1)?);
            // The same name elsewhere would add members to it.
            if name.is_some() && (follows_edge || self.token == "--") {
                let error = self.text.error(start, "an edge leads to a subgraph that has a name");
                return Err(error.edit("list its vertices in bare braces"));
            }
            return Ok(members);
        }
        let mut vertices = Vec::new();
        while vertices.is_empty() || self.take(",") {
            let (at, name) = (self.token, self.id()?);
            while self.take(":") {
                self.id()?;
            }
            let is_end = follows_edge || self.token == "--";
            vertices.push(if is_end { self.draft.end(at, name)? } else { self.draft.declare(at, name)? });
        }
        Ok(vertices)
    }

    /// Gives any `pos` that is a point.
    fn attributes(&mut self) -> Parsed<Option<[f64; 2]>> {
        let mut place = None;
        while self.take("[") {
            while !self.take("]") {
                let (key, value) = self.assignment()?;
                place = if key == "pos" { names::place(&value) } else { place };
                _ = self.take(",") || self.take(";");
            }
        }
        Ok(place)
    }

    fn assignment(&mut self) -> Parsed<(Cow<'a, str>, Cow<'a, str>)> {
        let key = self.id()?;
        self.expect("=")?;
        Ok((key, self.id()?))
    }

    /// `+` joins strings.
    fn id(&mut self) -> Parsed<Cow<'a, str>> {
        let missing = |parser: &Self| parser.expected("a name").edit("put an unusual one in double quotes");
        let mut id = self.optional_id().ok_or_else(|| missing(self))?;
        while self.take("+") {
            *id.to_mut() += &self.optional_id().ok_or_else(|| missing(self))?;
        }
        Ok(id)
    }

    fn optional_id(&mut self) -> Option<Cow<'a, str>> {
        tokens::id(self.token).inspect(|_| (self.token, self.rest) = tokens::next(self.rest))
    }

    /// Consumes a keyword or a mark if it comes next, and says whether it did.
    fn take(&mut self, fixed: &str) -> bool {
        let is_next = self.token.eq_ignore_ascii_case(fixed);
        if is_next {
            (self.token, self.rest) = tokens::next(self.rest);
        }
        is_next
    }

    fn expect(&mut self, fixed: &str) -> Parsed<()> {
        if self.take(fixed) { Ok(()) } else { Err(self.expected(&quoted(fixed))) }
    }

    fn expected(&self, what: &str) -> ParseError {
        let found = if self.token.is_empty() { "the end of the file".into() } else { quoted(self.token) };
        self.text.error(self.token, format!("DOT needs {what} here, but found {found}"))
    }
}
