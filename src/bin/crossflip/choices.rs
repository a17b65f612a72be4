//! Options whose value is one of a few names.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

/// Each name, with its value and its help.
pub type Choices<T> = &'static [(&'static str, T, &'static str)];

pub fn parser<T: Copy + Send + Sync>(choices: Choices<T>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|&(name, _, help)| PossibleValue::new(name).help(help)))
        .map(move |name| named(choices, &name).expect("clap has checked the name"))
}

pub fn named<T: Copy>(choices: Choices<T>, name: &str) -> Option<T> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1)
}
