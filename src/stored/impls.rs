//! The `serde` feature: the public types, by way of their forms.

use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Stored;
use super::puzzle::{BoardForm, PuzzleForm, RuleForm, TargetForm};
use crate::puzzle::{Board, Cell, Puzzle, Rule, Size, Target, Wiring};
use crate::solve::{Certificate, Outcome, Solution};

/// A form whose last fields may be missing. A format that is not for people may have no way to tell that, so
/// it gets the fields that are always there, and a value that needs more is refused.
pub(super) trait Extended: Stored {
    type Core: Serialize + DeserializeOwned + Into<Self::Form>;

    fn core(form: Self::Form) -> Option<Self::Core>;
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "PuzzleForm")]
pub(super) struct PuzzleCore {
    board: BoardForm,
    rule: RuleForm,
    #[serde(default)]
    target: TargetForm,
}

impl From<PuzzleCore> for PuzzleForm {
    fn from(PuzzleCore { board, rule, target }: PuzzleCore) -> Self {
        Self { board, rule, target, ..Self::default() }
    }
}

impl Extended for Puzzle {
    type Core = PuzzleCore;

    fn core(form: PuzzleForm) -> Option<PuzzleCore> {
        let PuzzleForm { board, rule, target, locked: None, free: None, costs: None, closest: false, .. } =
            form
        else {
            return None;
        };
        Some(PuzzleCore { board, rule, target })
    }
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

macro_rules! through_extended_forms {
    ($($stored:ty),*) => {$(
        impl Serialize for $stored {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                if serializer.is_human_readable() {
                    return self.to_form().serialize(serializer);
                }
                let problem = "locks, free cells, costs and closest ends need a format such as JSON";
                Self::core(self.to_form()).ok_or_else(|| S::Error::custom(problem))?.serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $stored {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let form = match deserializer.is_human_readable() {
                    true => Deserialize::deserialize(deserializer)?,
                    false => <Self as Extended>::Core::deserialize(deserializer)?.into(),
                };
                Self::from_form(form).map_err(D::Error::custom)
            }
        }
    )*};
}

through_forms!(Cell, Size, Board, Wiring, Rule, Target, Certificate, Outcome);
through_extended_forms!(Puzzle, Solution);
