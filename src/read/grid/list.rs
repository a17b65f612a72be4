//! The state of a nested list, and the code that may stand around one.

use super::fields::RowBuilder;
use crate::limits;

#[derive(Default)]
pub(super) struct List {
    /// The closing brackets that are due.
    pub closers: Vec<char>,
    /// How deep the rows lie, once one has closed.
    pub row_depth: usize,
    pub just_opened: bool,
    /// Whether it began with something like `array(`.
    pub in_call: bool,
    pub row: RowBuilder,
}

impl List {
    pub fn open(&mut self, bracket: char) -> Result<(), String> {
        if self.closers.len() == limits::NESTING {
            return Err(format!("lists are nested deeper than the limit of {}", limits::NESTING));
        } else if !self.row.is_empty() {
            return Err("a list holds either cells or lists, not both".into());
        }
        self.closers.push(match bracket {
            '[' => ']',
            '(' => ')',
            _ => '}',
        });
        self.just_opened = true;
        Ok(())
    }

    /// The length of what a program puts before a list, such as `board = np.array(` or `Out[3]: `.
    pub fn skip_prefix(&mut self, text: &str) -> usize {
        let starts_list = |&start: &usize| {
            let before = text[..start].trim_end();
            before.ends_with(['=', '(']) || before.ends_with(':') && text[start..].starts_with("[[")
        };
        let start = text.match_indices(['[', '{']).map(|(start, _)| start).find(starts_list);
        let prefix = start
            .map(|start| &text[..start])
            .filter(|prefix| prefix.trim_start().starts_with(char::is_alphabetic));
        self.in_call = prefix.is_some_and(|prefix| prefix.trim_end().ends_with('('));
        prefix.map_or(0, str::len)
    }
}
