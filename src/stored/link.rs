//! A puzzle as the end of the playground's address. docs/puzzles.md gives the format.

use std::borrow::Cow;
use std::str::FromStr;

use super::puzzle::later_version;
use crate::error::{Error, Result};
use crate::gf2::Bits;
use crate::layout::{Layout, Outline};
use crate::limits;
use crate::puzzle::{Board, Graph, Kind, Puzzle, Rule, Shape, Size, Target, Wiring};
use crate::text::words::quoted;

/// The fields that a page which knows only version 1 would pass over, and so show another puzzle.
const SECOND_VERSION: [&str; 6] = ["span", "vertex", "locked", "free", "costs", "closest"];
/// The side of a stencil, unless `span` gives another.
const SPAN: usize = 7;
/// Coordinates are whole numbers of these parts of a cell.
const PARTS: f64 = 100.0;

type Field = (&'static str, String);

/// What follows the `#`.
pub fn write(puzzle: &Puzzle) -> Result<String> {
    let (shape, terms) = (puzzle.shape(), puzzle.terms());
    let levers = puzzle.rule().as_wiring().filter(|wiring| !wiring.is_graph).map_or(0, Wiring::len);
    if shape.size.area().saturating_mul(1 + levers) / 4 > limits::LINK_BYTES {
        return Err(over_limit());
    }
    let mut fields = vec![("size", shape.size.to_string())];
    fields.extend(rule_fields(puzzle.rule(), shape));
    match puzzle.target() {
        Target::Off => {}
        Target::On => fields.push(("target", "on".into())),
        Target::Either => fields.push(("target", "either".into())),
        Target::Board(goal) => fields.extend([("target", "pattern".into()), ("pattern", set(goal.on()))]),
    }
    let holes = shape.has_holes().then(|| Bits::from_ones(shape.size.area(), shape.holes()));
    for (key, cells) in [("holes", &holes), ("locked", &terms.locked), ("free", &terms.free)] {
        fields.extend(cells.as_ref().map(|cells| (key, set(cells))));
    }
    fields.extend(terms.costs.as_ref().map(|costs| ("costs", dotted(costs))));
    fields.extend(terms.is_closest.then(|| ("closest", "1".into())));
    // This comes last, so that a link which is cut short is never taken for another puzzle.
    fields.push(("on", set(puzzle.board().on())));

    let is_second =
        |(key, value): &Field| SECOND_VERSION.contains(key) || (*key, &**value) == ("rule", "matrix");
    let version = if fields.iter().any(is_second) { "2" } else { "1" };
    fields.insert(0, ("v", version.into()));
    let link = form_urlencoded::Serializer::new(String::new()).extend_pairs(fields).finish();
    if link.len() > limits::LINK_BYTES { Err(over_limit()) } else { Ok(link) }
}

fn over_limit() -> Error {
    let limit = limits::LINK_BYTES;
    Error::limit(format!("the puzzle is over the limit of {limit} bytes for a link; use a puzzle file"))
}

fn rule_fields(rule: &Rule, shape: &Shape) -> Vec<Field> {
    match rule.kind() {
        Kind::RowColumn => vec![("rule", rule.to_string())],
        Kind::Stencil(stencil) => {
            let mut fields = vec![("rule", stencil.name().unwrap_or("stencil").into())];
            fields.extend(stencil.wrap.then(|| ("wrap", "1".into())));
            if stencil.name().is_none() {
                let size = stencil.pattern().size();
                let span = size.rows().max(size.columns()).max(SPAN);
                let place = |offset: isize| offset.saturating_add_unsigned(span / 2) as usize;
                let cells = stencil.offsets.iter().map(|&(down, right)| place(down) * span + place(right));
                fields.extend((span > SPAN).then(|| ("span", span.to_string())));
                fields.push(("stencil", set(&Bits::from_ones(span * span, cells))));
            }
            fields
        }
        Kind::Wiring(vertices) if vertices.is_graph => graph_fields(vertices, &Layout::of(rule, shape)),
        Kind::Wiring(wiring) => {
            let kind = match (wiring.on_cells, wiring.lights) {
                (true, _) => "flip",
                (_, Some(_)) => "matrix",
                _ => "levers",
            };
            let name = |button| if kind == "levers" { wiring.name(button) } else { String::new() };
            let lever = |button| ("lever", format!("{}.{}", set(&rule.toggled(shape, button)), name(button)));
            [("rule", kind.into())].into_iter().chain((0..wiring.len()).map(lever)).collect()
        }
    }
}

fn graph_fields(vertices: &Wiring, layout: &Layout) -> Vec<Field> {
    let toggles_itself = vertices.toggles_itself();
    let edges = vertices.edges().filter(|(from, to)| from != to || !toggles_itself);
    let mut fields = vec![("rule", "graph".into())];
    fields.extend((0..vertices.len()).map(|vertex| ("vertex", vertices.name(vertex))));
    fields.push(("edges", dotted(edges.map(|(from, to)| format!("{}-{}", from + 1, to + 1)))));
    fields.extend((!toggles_itself).then(|| ("self", "0".into())));
    if layout.outline == Outline::Circle {
        let coordinates = layout.coordinates().concat();
        fields.push(("at", dotted(coordinates.iter().map(|along| (along * PARTS).round() as i64))));
    }
    fields
}

/// `all` cut short is one digit, so it is not written where one would do.
fn set(cells: &Bits) -> String {
    if cells.weight() == cells.len() && cells.len() > 4 { "all".into() } else { cells.to_hex() }
}

fn dotted(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(".")
}

/// From what follows the `#`. Presses that the link holds are no part of its puzzle.
pub fn read(fragment: &str) -> Result<Puzzle> {
    let link = Link(form_urlencoded::parse(fragment.as_bytes()).collect());
    match link.parsed::<u64>("v")? {
        1 | 2 => {}
        0 => return Err(damaged("v")),
        version => return Err(later_version("link", version)),
    }
    let size: Size =
        link.get("size").filter(|size| size.contains('x')).ok_or_else(|| damaged("size"))?.parse()?;
    if size.area() / 4 > limits::LINK_BYTES {
        return Err(over_limit());
    }
    let optional =
        |key, size: Size| link.get(key).map(|_| link.board(key, &Shape::new(size, None))).transpose();
    let shape = Shape::new(size, optional("holes", size)?.map(|holes| holes.on().clone()));
    let board = link.board("on", &shape)?;
    let target = match link.get("target") {
        None | Some("off") => Target::Off,
        Some("on") => Target::On,
        Some("either") => Target::Either,
        Some("pattern") => Target::Board(link.board("pattern", &shape)?),
        Some(_) => return Err(damaged("target")),
    };
    let puzzle = Puzzle::new(board, link.rule(&shape)?)?
        .with_target(target)?
        .with_closest(link.flag("closest", false)?);
    let puzzle = optional("locked", puzzle.press_layout())?.iter().try_fold(puzzle, Puzzle::with_locked)?;
    let puzzle = optional("free", size)?.iter().try_fold(puzzle, Puzzle::with_free)?;
    link.list::<u64>("costs")?.into_iter().try_fold(puzzle, Puzzle::with_costs)
}

fn damaged(key: &str) -> Error {
    Error::invalid(format!("the link is damaged or cut short: its {} cannot be read", quoted(key)))
}

struct Link<'a>(Vec<(Cow<'a, str>, Cow<'a, str>)>);

impl Link<'_> {
    fn all(&self, key: &'static str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(known, _)| known == key).map(|(_, value)| &**value)
    }

    fn get(&self, key: &'static str) -> Option<&str> {
        self.all(key).next()
    }

    fn parsed<T: FromStr>(&self, key: &'static str) -> Result<T> {
        self.get(key).and_then(|value| value.parse().ok()).ok_or_else(|| damaged(key))
    }

    fn flag(&self, key: &'static str, default: bool) -> Result<bool> {
        match self.get(key) {
            None => Ok(default),
            Some(digit @ ("0" | "1")) => Ok(digit == "1"),
            Some(_) => Err(damaged(key)),
        }
    }

    fn list<T: FromStr>(&self, key: &'static str) -> Result<Option<Vec<T>>> {
        let item = |item: &str| item.parse().map_err(|_| damaged(key));
        self.get(key).map(|list| list.split_terminator('.').map(item).collect()).transpose()
    }

    fn board(&self, key: &'static str, shape: &Shape) -> Result<Board> {
        let on = self.get(key).and_then(|digits| cells(digits, shape)).ok_or_else(|| damaged(key))?;
        Ok(Board::new(shape.clone(), on))
    }

    fn rule(&self, shape: &Shape) -> Result<Rule> {
        let rule = match self.get("rule").unwrap_or("row-column") {
            "graph" => return self.graph(),
            kind @ ("levers" | "flip" | "matrix") => return self.levers(kind, shape),
            "stencil" => {
                let span =
                    self.get("span").map_or(Ok(SPAN), |_| self.parsed::<u8>("span").map(usize::from))?;
                Rule::stencil(&self.board("stencil", &Shape::new(Size::new(span, span)?, None))?)?
            }
            name => Rule::named(name).ok_or_else(|| damaged("rule"))?,
        };
        Ok(if self.flag("wrap", false)? { rule.wrapped().unwrap_or(rule) } else { rule })
    }

    fn levers(&self, kind: &str, shape: &Shape) -> Result<Rule> {
        if shape.size.area().saturating_mul(self.all("lever").count()) / 4 > limits::LINK_BYTES {
            return Err(over_limit());
        }
        let mut wiring = Wiring::new();
        for (number, lever) in (1..).zip(self.all("lever")) {
            let (digits, name) = lever.split_once('.').unwrap_or((lever, ""));
            let is_whole = kind != "levers" || !name.trim().is_empty();
            let toggled = cells(digits, shape).filter(|_| is_whole).ok_or_else(|| damaged("lever"))?;
            let is_named = kind == "levers" && name != format!("{number}");
            wiring.add_button(is_named.then_some(name), toggled.ones())?;
        }
        wiring.on_cells = kind == "flip";
        wiring.lights = (kind == "matrix").then_some(shape.size.area());
        Ok(Rule::wiring(wiring))
    }

    fn graph(&self) -> Result<Rule> {
        let mut graph = Graph::new(self.all("vertex"))?;
        for edge in self.list::<String>("edges")?.ok_or_else(|| damaged("edges"))? {
            let end = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
            let ends = edge.split_once('-').and_then(|(from, to)| end(from).zip(end(to)));
            ends.and_then(|(from, to)| graph.add_edge(from, to).ok()).ok_or_else(|| damaged("edges"))?;
        }
        if let Some(at) = self.list::<i32>("at")? {
            let places =
                at.as_chunks().0.iter().map(|place: &[i32; 2]| place.map(|along| f64::from(along) / PARTS));
            graph.set_places(places).map_err(|_| damaged("at"))?;
        }
        Rule::graph(graph, self.flag("self", true)?)
    }
}

/// A set of cells, without any that are holes.
fn cells(digits: &str, shape: &Shape) -> Option<Bits> {
    let area = shape.size.area();
    let is_whole = digits.len() == area.div_ceil(4) && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let mut cells = match digits {
        "all" => Bits::filled(area),
        _ => is_whole.then(|| Bits::from_hex(digits).slice(0..area))?,
    };
    shape.clear_holes(&mut cells);
    Some(cells)
}
