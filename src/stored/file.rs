//! The puzzle file: the stored form of a puzzle, with a version, its layout and perhaps its answer.
//! docs/puzzles.md gives the format.

use std::fmt;

use serde::Serialize;
use serde::de::{DeserializeOwned, Error as _, MapAccess, Visitor};
use serde_json::{Map, Value};

use super::Stored;
use super::puzzle::{LayoutForm, PuzzleForm, VERSION, check_version};
use crate::error::{Error, Result};
use crate::layout::{Layout, Outline};
use crate::limits;
use crate::puzzle::{Puzzle, Rule};
use crate::solve::Outcome;
use crate::text::words::{listed, quoted};

/// Keys that say nothing about the puzzle.
const UNREAD: [&str; 4] = ["fewest", "at_least", "solution", "about"];

#[derive(Serialize)]
struct File {
    #[serde(flatten)]
    puzzle: PuzzleForm,
    #[serde(flatten)]
    answer: Option<Answer>,
}

#[derive(Serialize)]
struct Answer {
    /// Only if it is proven.
    fewest: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    at_least: Option<usize>,
    solution: Option<Vec<String>>,
}

/// One line, without its ending.
pub fn write(puzzle: &Puzzle, outcome: Option<&Outcome>) -> Result<String> {
    if puzzle.board().size().area() > limits::PUZZLE_BYTES {
        return Err(over_limit());
    }
    let mut form = PuzzleForm { version: Some(VERSION), ..puzzle.to_form() };
    form.layout = form.layout.or_else(|| match Outline::of(puzzle.rule()) {
        Outline::Square => None,
        Outline::Hexagon => Some(LayoutForm::Hexagons),
        Outline::Circle => Some(LayoutForm::Places(Layout::of(puzzle.rule(), puzzle.shape()).coordinates())),
    });
    let answer = outcome.map(Outcome::solution).map(|solution| Answer {
        fewest: solution.filter(|found| found.is_optimal()).map(|found| found.count()),
        at_least: solution.filter(|found| !found.is_optimal()).map(|found| found.lower_bound()),
        solution: solution.map(|found| found.to_board().to_form()),
    });
    let line = serde_json::to_string(&File { puzzle: form, answer }).map_err(std::io::Error::from)?;
    if line.len() > limits::PUZZLE_BYTES { Err(over_limit()) } else { Ok(line) }
}

pub fn over_limit() -> Error {
    Error::limit(format!("the puzzle is over the limit of {} bytes for a puzzle file", limits::PUZZLE_BYTES))
}

/// A file's keys. JSON's own reader would let the second of two that are alike replace the first.
#[derive(Default)]
pub struct Object(Map<String, Value>);

impl<'de> Visitor<'de> for Object {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = entries.next_entry::<String, Value>()? {
            if self.0.insert(key.clone(), value).is_some() {
                return Err(A::Error::custom(format!("the key {} comes twice", quoted(&key))));
            }
        }
        Ok(self)
    }
}

/// A key that is not known is refused, since a misspelt `locked` would otherwise give another puzzle.
pub fn read(Object(object): Object) -> Result<Puzzle> {
    let mut keys = Keys { object, known: Vec::new() };
    let version = keys.optional("version")?;
    check_version(version)?;
    if let Some(rule) = keys.object.get_mut("rule") {
        spell_out(rule)?;
    }
    let form = PuzzleForm {
        version,
        board: keys.required("board")?,
        rule: keys.required("rule")?,
        target: keys.optional("target")?.unwrap_or_default(),
        locked: keys.optional("locked")?,
        free: keys.optional("free")?,
        costs: keys.optional("costs")?,
        closest: keys.optional("closest")?.unwrap_or_default(),
        layout: keys.optional("layout")?,
    };
    match keys.object.keys().find(|key| !UNREAD.contains(&key.as_str())) {
        None => Puzzle::from_form(form),
        Some(key) => Err(Error::invalid(format!(
            "a puzzle file has no key {}; its puzzle is in {}, and anything of your own goes in 'about'",
            quoted(key),
            listed(keys.known.iter(), keys.known.len())
        ))),
    }
}

/// A person may write a preset's name for the rule.
fn spell_out(rule: &mut Value) -> Result<()> {
    let Some(name) = rule.as_str() else { return Ok(()) };
    let names = listed(Rule::names(), Rule::names().count());
    let unknown = || Error::invalid(format!("there is no rule {}; the names are {names}", quoted(name)));
    *rule = serde_json::json!(Rule::named(name).ok_or_else(unknown)?.to_form());
    Ok(())
}

struct Keys {
    object: Map<String, Value>,
    known: Vec<&'static str>,
}

impl Keys {
    fn optional<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<Option<T>> {
        self.known.push(key);
        serde_json::from_value(self.object.remove(key).unwrap_or_default()).map_err(|error| {
            let problem: String =
                error.to_string().chars().filter(|symbol| !symbol.is_control()).take(200).collect();
            Error::invalid(format!("the puzzle file's '{key}' is damaged: {problem}"))
        })
    }

    fn required<T: DeserializeOwned>(&mut self, key: &'static str) -> Result<T> {
        let missing = || Error::invalid(format!("this JSON is not a puzzle file: it has no '{key}'"));
        self.optional(key)?.ok_or_else(missing)
    }
}
