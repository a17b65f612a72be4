//! DOT, the language of Graphviz, by recursive descent. A vertex's name is its ID, not its label.
//!
//! Attributes and ports are checked and dropped. An edge to a subgraph is an edge to each of its vertices.

mod tokens;

use std::borrow::Cow;

use rustc_hash::FxHashSet;
use tokens::Token;

use super::draft::{Builder, Draft};
use super::text::Text;
use crate::error::{Cause, ParseError};
use crate::limits;
use crate::read::Parsed;
use crate::words::quoted;

pub(super) fn has_signature(text: Text) -> bool {
    Parser::new(text).and_then(|mut parser| parser.opening()).is_ok()
}

pub(super) fn read(text: Text) -> Parsed<Draft> {
    let mut parser = Parser::new(text)?;
    let start = parser.at;
    if parser.opening()? {
        return Err(text.directed(start, "it is a digraph"));
    }
    parser.block(0)?;
    parser.take(";")?;
    let after = parser.at;
    match parser.token {
        Token::End => Ok(parser.graph.finish()),
        Token::Fixed("strict" | "graph" | "digraph") => Err(text.second_graph(after)),
        _ => Err(parser.expected("the end of the file")),
    }
}

struct Parser<'a> {
    text: Text<'a>,
    /// The next token, and the text from where it starts and from where it ends.
    token: Token<'a>,
    at: &'a str,
    rest: &'a str,
    graph: Builder<'a>,
    subgraphs: FxHashSet<Cow<'a, str>>,
}

impl<'a> Parser<'a> {
    fn new(text: Text<'a>) -> Parsed<Self> {
        let (token, at, rest) = tokens::next(text, text.0)?;
        Ok(Self { text, token, at, rest, graph: Builder::new(text), subgraphs: FxHashSet::default() })
    }

    /// Reads as far as the first brace, and says whether the graph is directed.
    fn opening(&mut self) -> Parsed<bool> {
        self.take("strict")?;
        let is_directed = self.take("digraph")?;
        if !is_directed {
            self.expect("graph")?;
        }
        self.optional_id()?;
        if self.token == Token::Fixed("{") { Ok(is_directed) } else { Err(self.expected("'{'")) }
    }

    /// Statements in braces, and the vertices that they name.
    fn block(&mut self, depth: usize) -> Parsed<Vec<u32>> {
        if depth > limits::SUBGRAPH_DEPTH {
            let problem = format!("subgraphs are nested over the limit of {}", limits::SUBGRAPH_DEPTH);
            return Err(self.text.error(self.at, problem).due_to(Cause::OverLimit));
        }
        self.expect("{")?;
        let mut members = Vec::new();
        while !self.take("}")? {
            self.statement(depth, &mut members)?;
            self.attributes()?;
            self.take(";")?;
        }
        members.sort_unstable();
        members.dedup();
        Ok(members)
    }

    fn statement(&mut self, depth: usize, members: &mut Vec<u32>) -> Parsed<()> {
        if self.take("graph")? || self.take("node")? || self.take("edge")? {
            return if self.token == Token::Fixed("[") { Ok(()) } else { Err(self.expected("'['")) };
        } else if tokens::next(self.text, self.rest)?.0 == Token::Fixed("=") {
            return self.assignment();
        }
        let mut ends = self.operand(depth, false)?;
        members.extend(&ends);
        while let at = self.at
            && self.take("--")?
        {
            let others = self.operand(depth, true)?;
            for &from in &ends {
                others.iter().try_for_each(|&to| self.graph.edge(at, from, to))?;
            }
            members.extend(&others);
            ends = others;
        }
        if self.token == Token::Fixed("->") {
            return Err(self.text.directed(self.at, "it has an arrow"));
        }
        Ok(())
    }

    /// A subgraph, or vertices parted by commas.
    fn operand(&mut self, depth: usize, follows_edge: bool) -> Parsed<Vec<u32>> {
        let start = self.at;
        if self.take("subgraph")? || self.token == Token::Fixed("{") {
            let is_reopened = self.optional_id()?.is_some_and(|name| !self.subgraphs.insert(name));
            let members = self.block(depth + 1)?;
            if is_reopened && (follows_edge || self.token == Token::Fixed("--")) {
                let problem = "an edge leads to a subgraph that was begun earlier";
                return Err(self.text.error(start, problem).edit("list its vertices in braces"));
            }
            return Ok(members);
        }
        let mut vertices = Vec::new();
        while vertices.is_empty() || self.take(",")? {
            let (at, name) = (self.at, self.id()?);
            while self.take(":")? {
                self.id()?;
            }
            vertices.push(match follows_edge || self.token == Token::Fixed("--") {
                true => self.graph.vertex(at, name)?,
                false => self.graph.declare(at, name)?,
            });
        }
        Ok(vertices)
    }

    fn attributes(&mut self) -> Parsed<()> {
        while self.take("[")? {
            while !self.take("]")? {
                self.assignment()?;
                _ = self.take(",")? || self.take(";")?;
            }
        }
        Ok(())
    }

    fn assignment(&mut self) -> Parsed<()> {
        self.id()?;
        self.expect("=")?;
        self.id().map(drop)
    }

    fn id(&mut self) -> Parsed<Cow<'a, str>> {
        self.optional_id()?.ok_or_else(|| self.expected("a name"))
    }

    /// `+` joins strings.
    fn optional_id(&mut self) -> Parsed<Option<Cow<'a, str>>> {
        let Token::Id(mut id) = self.token.clone() else { return Ok(None) };
        self.advance()?;
        while self.take("+")? {
            let Token::Id(more) = &self.token else { return Err(self.expected("a string")) };
            id.to_mut().push_str(more);
            self.advance()?;
        }
        Ok(Some(id))
    }

    /// Consumes a keyword or a mark if it comes next, and says whether it did.
    fn take(&mut self, fixed: &'static str) -> Parsed<bool> {
        let is_next = self.token == Token::Fixed(fixed);
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    fn expect(&mut self, fixed: &'static str) -> Parsed<()> {
        if self.take(fixed)? { Ok(()) } else { Err(self.expected(&quoted(fixed))) }
    }

    fn advance(&mut self) -> Parsed<()> {
        (self.token, self.at, self.rest) = tokens::next(self.text, self.rest)?;
        Ok(())
    }

    fn expected(&self, what: &str) -> ParseError {
        let found = match self.token {
            Token::End => "the file ends".into(),
            _ => format!("found {}", quoted(&self.at[..self.at.len() - self.rest.len()])),
        };
        self.text.error(self.at, format!("DOT needs {what} here, but {found}"))
    }
}
