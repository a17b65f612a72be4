//! What each press costs: whole numbers laid out as the presses are, or a line `name: cost` for each button.

use super::options::Parsed;
use super::source::Source;
use super::text::{decode, folded};
use crate::error::{ParseError, Remedy};
use crate::puzzle::{Puzzle, Wiring};
use crate::text::words::{counted, quoted};

pub(super) fn read(source: &mut Source, puzzle: &Puzzle) -> Parsed<Vec<u64>> {
    let layout = puzzle.press_layout();
    let presses = puzzle.rule().presses(puzzle.shape());
    let (mut listed, mut widths, mut named) = (Vec::new(), Vec::new(), Vec::new());
    let (mut first_named, mut title) = (None, None);
    while let Some(line) = source.next_line()? {
        let (number, text) = (line.number, decode(line.bytes).into_owned());
        let error = |problem: String| ParseError::new(number, 1, problem);
        let text = text.split_once('#').map_or(&*text, |(kept, _)| kept);
        if let Some(((name, cost), wiring)) = text.rsplit_once(':').zip(puzzle.rule().separate_buttons()) {
            named.resize(wiring.len(), None);
            name_cost(wiring, name, &folded(cost), &mut named).map_err(error)?;
            first_named.get_or_insert(number);
            source.mark_useful();
            continue;
        }
        let text = folded(text);
        if text.trim_start().starts_with("```") {
            continue;
        }
        let is_a_hole = |press: usize| press < presses.len() && !presses.get(press);
        let before = listed.len();
        let add_row = |row: &str| {
            let start = listed.len();
            for word in words(row)?.into_iter().take(layout.area() + 1) {
                listed.push(if word == "_" && is_a_hole(listed.len()) { 0 } else { whole_number(word)? });
            }
            widths.extend((listed.len() > start).then_some((number, listed.len() - start)));
            Ok(())
        };
        match text.split([']', '}', '/']).try_for_each(add_row) {
            // A line of words at the top is a title if the costs are whole without it.
            Err(problem) if before == 0 && text.contains(char::is_alphabetic) => {
                title.get_or_insert(error(problem));
                (listed, widths) = Default::default();
            }
            Err(problem) => return Err(error(problem)),
            Ok(()) if listed.len() > layout.area() => {
                let problem = format!("there are more costs than the presses, which are laid out {layout}");
                return Err(error(problem));
            }
            Ok(()) if listed.len() > before => source.mark_useful(),
            Ok(()) => {}
        }
    }

    if let Some((line, wiring)) = first_named.zip(puzzle.rule().separate_buttons()) {
        let error = |problem: String| ParseError::new(line, 1, problem);
        return match named.iter().position(Option::is_none) {
            _ if !listed.is_empty() => {
                Err(error("some costs have names and others none; name all or none".into()))
            }
            Some(button) => Err(error(format!("{} has no cost", quoted(&wiring.name(button))))),
            None => Ok(named.into_iter().flatten().collect()),
        };
    }
    if let Some(error) = title.filter(|_| listed.len() < layout.area()) {
        return Err(error);
    }
    let is_a_line = layout.rows().min(layout.columns()) == 1
        && (widths.len() == 1 || widths.iter().all(|&(_, width)| width == 1));
    let misshapen =
        |line, found| ParseError::new(line, 1, format!("{found}, but the presses are laid out {layout}"));
    match widths.iter().find(|&&(_, width)| width != layout.columns() && !is_a_line) {
        Some(&(line, width)) => Err(misshapen(line, format!("this row has {}", counted(width, "cost")))),
        None if listed.len() < layout.area() => {
            Err(misshapen(source.line.max(1), format!("the file has {}", counted(listed.len(), "cost"))))
        }
        None if puzzle.rule().has_open_order() => {
            let doubt = ParseError::doubt(1, "the graph's file does not give the order of its vertices");
            Err(doubt.edit("write each cost as 'name: 3'").or(Remedy::GiveVertexOrder, ""))
        }
        None => Ok(listed),
    }
}

fn name_cost(wiring: &Wiring, name: &str, cost: &str, costs: &mut [Option<u64>]) -> Result<(), String> {
    let name = name.trim().trim_start_matches('"');
    let button = wiring
        .find(name)
        .ok_or_else(|| format!("no button is called {}; start a title with '#'", quoted(name)))?;
    let cost = whole_number(cost.trim_matches([' ', '\t', ',', ';', '"']))?;
    costs[button].replace(cost).map_or(Ok(()), |_| Err(format!("{} has a cost already", quoted(name))))
}

/// A row's words. Empty fields at its ends are padding, but one between two costs would shift the rest.
fn words(row: &str) -> Result<Vec<&str>, String> {
    const WRAPPING: [char; 6] = [' ', '\t', '"', '\'', '[', '{'];
    let row = row.trim_matches(|symbol| WRAPPING.contains(&symbol) || ",;|".contains(symbol));
    let Some(separator) = [';', '|', '\t', ','].into_iter().find(|&separator| row.contains(separator)) else {
        return Ok(row.split(WRAPPING).filter(|word| !word.is_empty()).collect());
    };
    let fields: Vec<&str> = row.split(separator).map(|field| field.trim_matches(WRAPPING)).collect();
    if fields.contains(&"") { Err("a field is empty; write every cost".into()) } else { Ok(fields) }
}

/// It may be written as a float, as NumPy does. One too large is left for the limit on the total to refuse.
fn whole_number(word: &str) -> Result<u64, String> {
    match word.parse::<f64>() {
        Ok(cost) if cost < 0.0 => Err(format!("{} is negative, and costs start from 0", quoted(word))),
        Ok(cost) if cost.fract() == 0.0 => Ok(cost as u64),
        Ok(cost) if cost.is_finite() => {
            Err(format!("{} is not a whole number; scale all the costs up", quoted(word)))
        }
        _ => Err(format!("{} is not a cost; write whole numbers from 0", quoted(word))),
    }
}
