//! MacKay's alist, in which parity-check matrices are published.
//!
//! Four lines give the numbers of columns and rows, the largest weight of each, every column's weight and
//! every row's. Then each column lists its rows from 1, perhaps padded with zeros. The rows' lists of columns
//! follow, or are left out; they say the same again, so they are checked.

use super::options::Parsed;
use super::source::{Extent, Source};
use super::text::decode;
use crate::gf2::Matrix;
use crate::text::words::quoted;

/// Whether the first four lines have that shape. No rows of cells do: they would differ in length, or be
/// more than their header says.
pub(super) fn comes_next(source: &mut Source) -> Parsed<bool> {
    if !source.peek(1)?.first().is_some_and(|byte| b" \t123456789".contains(byte)) {
        return Ok(false);
    }
    let (mut at, mut lengths) = (Extent::default(), [2, 2, 0, 0]);
    for index in 0..4 {
        let Some(line) = source.line_after(&at)? else { return Ok(false) };
        let text = decode(source.text(&line));
        let words = text.split_whitespace().take(lengths[index] + 1);
        match words.map(str::parse).collect::<Result<Vec<u32>, _>>().as_deref() {
            Ok(&[columns, rows]) if index == 0 => lengths = [2, 2, columns as usize, rows as usize],
            Ok(numbers) if numbers.len() == lengths[index] && !numbers.is_empty() => {}
            _ => return Ok(false),
        }
        at = line;
    }
    Ok(true)
}

pub(super) fn read(source: &mut Source) -> Parsed<Matrix> {
    let mut header: [Vec<usize>; 4] = Default::default();
    for line in &mut header {
        *line = next_list(source)?.unwrap_or_default();
    }
    let [_, _, column_weights, row_weights] = header;
    let (rows, columns) = (row_weights.len(), column_weights.len());
    Matrix::check_size(rows, columns).map_err(|problem| source.refused(problem))?;

    let ones = lists(source, &column_weights, rows)?.ok_or_else(|| source.error(ENDS_EARLY))?;
    let mut by_rows: Vec<_> = ones.iter().map(|&(column, row)| (row, column)).collect();
    by_rows.sort_unstable();
    let mut counted = vec![0; rows];
    by_rows.iter().for_each(|&(row, _)| counted[row] += 1);
    if lists(source, &row_weights, columns)?.is_some_and(|listed| listed != by_rows) || counted != row_weights
    {
        return Err(source.error("the rows and the columns of this alist describe different matrices"));
    } else if next_filled_list(source)?.is_some() {
        return Err(source.error("there is more after the last row of this alist"));
    }
    let mut matrix = Matrix::blank(rows, columns);
    by_rows.into_iter().for_each(|(row, column)| matrix.flip(row, column));
    Ok(matrix)
}

const ENDS_EARLY: &str = "the alist ends before its last list";

/// A list of each weight, as pairs of its place and an entry, both from 0. `None` if the input has ended.
fn lists(source: &mut Source, weights: &[usize], side: usize) -> Parsed<Option<Vec<(usize, usize)>>> {
    let mut ones = Vec::new();
    for (place, &weight) in weights.iter().enumerate().filter(|&(_, &weight)| weight > 0) {
        let Some(mut list) = next_filled_list(source)? else {
            return if ones.is_empty() { Ok(None) } else { Err(source.error(ENDS_EARLY)) };
        };
        list.sort_unstable();
        if list.len() != weight || !list.is_sorted_by(|a, b| a < b) || list[weight - 1] > side {
            let problem = format!("this line should list {weight} different numbers from 1 to {side}");
            return Err(source.error(problem));
        }
        ones.extend(list.into_iter().map(|entry| (place, entry - 1)));
    }
    Ok(Some(ones))
}

/// The next line that lists anything, without its padding.
fn next_filled_list(source: &mut Source) -> Parsed<Option<Vec<usize>>> {
    while let Some(mut list) = next_list(source)? {
        list.retain(|&entry| entry > 0);
        if !list.is_empty() {
            source.mark_useful();
            return Ok(Some(list));
        }
    }
    Ok(None)
}

fn next_list(source: &mut Source) -> Parsed<Option<Vec<usize>>> {
    let Some(line) = source.next_line()? else { return Ok(None) };
    let text = decode(line.bytes);
    let words = text.trim_end_matches('\x1a').split_whitespace();
    let numbers: Result<_, String> = words.map(|word| word.parse().map_err(|_| quoted(word))).collect();
    numbers.map(Some).map_err(|word| source.error(format!("{word} in this alist is not a whole number")))
}
