//! What a field spells.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

pub(super) fn is_number(field: &str) -> bool {
    // Rust would take `inf` and `nan`, which may be names.
    field.parse::<f64>().is_ok_and(f64::is_finite)
}

/// A whole number, also as NumPy and spreadsheets write one.
pub(super) fn integer(field: &str) -> Option<i64> {
    let decimal = || field.parse::<f64>().ok().filter(|value| value.fract() == 0.0 && value.abs() < 1e15);
    field.parse().ok().or_else(|| field.contains(['.', '+']).then(decimal)?.map(|value| value as i64))
}

/// A table's field as a name: a quote inside quotes is doubled.
pub(super) fn name(field: &str) -> Cow<'_, str> {
    if field.contains('"') { field.replace("\"\"", "\"").into() } else { field.into() }
}

/// A name in Unicode's normal form C, so that an accent is the same however it was typed.
pub(super) fn normalized(name: Cow<str>) -> Cow<str> {
    if name.is_ascii() { name } else { name.nfc().collect() }
}

/// A point as Graphviz or Python writes one: `3,4!` or `(3.0, 4.0)`. Any third coordinate is dropped.
pub(super) fn place(text: &str) -> Option<[f64; 2]> {
    let mut numbers = text.split(|symbol| "()[],! ".contains(symbol)).filter(|word| !word.is_empty());
    Some([numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?])
}
