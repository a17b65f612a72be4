//! The `serde` feature. Each public type is stored as a plain form, so that its fields stay free to
//! change, and is read back through the checks of its constructors. docs/library.md shows the forms.

mod outcome;
mod puzzle;

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::error::Result;
use crate::puzzle::{Board, Cell, Puzzle, Rule, Size, Target, Wiring};
use crate::solve::{Certificate, Outcome, Solution};

trait Stored: Sized {
    type Form: Serialize + DeserializeOwned;

    fn to_form(&self) -> Self::Form;

    fn from_form(form: Self::Form) -> Result<Self>;
}

macro_rules! through_forms {
    ($($stored:ty),*) => {$(
        impl Serialize for $stored {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.to_form().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $stored {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                Self::from_form(Deserialize::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )*};
}

through_forms!(Cell, Size, Board, Wiring, Rule, Target, Puzzle, Solution, Certificate, Outcome);
