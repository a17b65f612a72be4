//! An analysis for programs: a line of CSV, or a JSON object.

use std::io::{Result, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::explore::{Analysis, Hardest};
use crate::puzzle::Board;
use crate::report::json::SCHEMA;
use crate::solve::Solution;
use crate::text::words::power_of_two;

fn rows(board: &Board) -> Vec<String> {
    format!("{board:#}").lines().map(String::from).collect()
}

/// Boards whose rows are made as they are written, since as text the quiet patterns may not fit in memory.
struct Streamed<'a>(&'a [Board]);

impl Serialize for Streamed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(rows))
    }
}

pub fn json(out: &mut impl Write, analysis: &Analysis) -> Result<()> {
    let Analysis { size, rank, nullity, cells, .. } = *analysis;
    let share = if rank == cells { "1".into() } else { format!("1/{}", power_of_two(cells - rank)) };
    let mut serializer = serde_json::Serializer::new(&mut *out);
    let mut object = serializer.serialize_map(None)?;
    object.serialize_entry("schema", &SCHEMA)?;
    object.serialize_entry("rows", &size.rows())?;
    object.serialize_entry("columns", &size.columns())?;
    object.serialize_entry("rank", &rank)?;
    object.serialize_entry("nullity", &nullity)?;
    object.serialize_entry("solvable_share", &share)?;
    object.serialize_entry("solutions", &power_of_two(nullity))?;
    if let Some((polygon, side)) = analysis.polygon {
        object.serialize_entry("shape", &polygon.to_string())?;
        object.serialize_entry("side", &side)?;
    }
    if let Some(outcome) = &analysis.all_on {
        object.serialize_entry("status", &outcome.status().to_string())?;
        if let Some(solution) = outcome.solution() {
            object.serialize_entry("count", &solution.count())?;
            object.serialize_entry("lower_bound", &solution.lower_bound())?;
        }
    }
    if let Some(patterns) = &analysis.quiet_patterns {
        object.serialize_entry("quiet_patterns", &Streamed(patterns))?;
    }
    if let Some(distances) = &analysis.distances {
        object.serialize_entry("distances", &distances.boards)?;
    }
    if let Some(Hardest { board, count, upper_bound }) = &analysis.hardest {
        object.serialize_entry("hardest", &rows(board))?;
        object.serialize_entry("most_presses", count)?;
        object.serialize_entry("most_presses_bound", upper_bound)?;
    }
    if let Some(distance) = &analysis.minimum_distance {
        object.serialize_entry("minimum_distance", &distance.count())?;
        object.serialize_entry("minimum_distance_bound", &distance.count().map(|_| distance.lower_bound))?;
        object.serialize_entry("lightest_pattern", &distance.pattern.as_ref().map(rows))?;
    }
    object.end()?;
    writeln!(out)
}

/// A column of CSV. Its words are made one by one, for the same reason as those of [`Streamed`].
struct Field<'a> {
    name: &'static str,
    words: Box<dyn Iterator<Item = String> + 'a>,
}

fn field<'a>(name: &'static str, words: impl IntoIterator<Item: ToString, IntoIter: 'a>) -> Field<'a> {
    Field { name, words: Box::new(words.into_iter().map(|word| word.to_string())) }
}

/// No field holds a comma, a quote or a line break, so none needs quoting.
pub fn csv(out: &mut impl Write, analysis: &Analysis, has_header: bool) -> Result<()> {
    // A spreadsheet would take 11/11 for a date, 010 for a number and +-/-+ for a formula.
    let inline = |board: &Board| rows(board).join("/").replace('1', "x").replace('0', ".");
    let mut fields = vec![
        field("rows", [analysis.size.rows()]),
        field("columns", [analysis.size.columns()]),
        field("rank", [analysis.rank]),
        field("nullity", [analysis.nullity]),
        // A spreadsheet would take 1/4 for a date.
        field("solvable_share", [format!("2^{}", analysis.rank as i64 - analysis.cells as i64)]),
        field("solutions", [format!("2^{}", analysis.nullity)]),
    ];
    if let Some((polygon, side)) = analysis.polygon {
        fields.extend([field("shape", [polygon]), field("side", [side])]);
    }
    if let Some(outcome) = &analysis.all_on {
        fields.extend([
            field("count", outcome.solution().map(Solution::count)),
            field("lower_bound", outcome.solution().map(Solution::lower_bound)),
            field("status", [outcome.status()]),
        ]);
    }
    if let Some(patterns) = &analysis.quiet_patterns {
        fields.push(field("quiet_patterns", patterns.iter().map(inline)));
    }
    fields.extend(analysis.distances.iter().map(|distances| field("distances", &distances.boards)));
    if let Some(Hardest { board, count, upper_bound }) = &analysis.hardest {
        fields.push(field("hardest", [inline(board)]));
        fields.extend([field("most_presses", [count]), field("most_presses_bound", [upper_bound])]);
    }
    if let Some(distance) = &analysis.minimum_distance {
        fields.extend([
            field("minimum_distance", distance.count()),
            field("minimum_distance_bound", distance.count().map(|_| distance.lower_bound)),
            field("lightest_pattern", distance.pattern.as_ref().map(inline)),
        ]);
    }
    if has_header {
        writeln!(out, "{}", fields.iter().map(|field| field.name).collect::<Vec<_>>().join(","))?;
    }
    for (column, field) in fields.into_iter().enumerate() {
        write!(out, "{}", if column == 0 { "" } else { "," })?;
        for (index, word) in field.words.enumerate() {
            write!(out, "{}{word}", if index == 0 { "" } else { " " })?;
        }
    }
    writeln!(out)
}
