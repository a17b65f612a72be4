//! The `serde` feature: the public types, by way of their forms.
//!
//! The last fields of some forms may be missing. A format that is not for people may have no way to tell that,
//! so it gets the form's core, the fields that are always there, and a value that needs more is refused.

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Stored;
use super::outcome::SolutionCore;
use super::puzzle::{BoardForm, PuzzleForm, RuleForm, TargetForm};
use crate::puzzle::{Board, Cell, Puzzle, Rule, Size, Target, Wiring};
use crate::solve::{Certificate, Outcome, Solution};

const NEEDS_MORE: &str = "locks, free cells, costs and closest ends need a format such as JSON";

#[derive(Deserialize)]
#[serde(rename = "PuzzleForm")]
struct PuzzleCore {
    board: BoardForm,
    rule: RuleForm,
    #[serde(default)]
    target: TargetForm,
}

impl PuzzleCore {
    /// The form with only these fields, unless that would be another puzzle's.
    fn cut(puzzle: &Puzzle) -> Option<PuzzleForm> {
        puzzle.terms().first().is_none().then(|| PuzzleForm { layout: None, ..puzzle.to_form() })
    }

    fn into_form(self) -> PuzzleForm {
        PuzzleForm { board: self.board, rule: self.rule, target: self.target, ..PuzzleForm::default() }
    }
}

macro_rules! through_forms {
    ($($stored:ident $(or $core:ident)?),*) => {$(
        impl Serialize for $stored {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $(if !serializer.is_human_readable() {
                    return $core::cut(self).ok_or_else(|| S::Error::custom(NEEDS_MORE))?.serialize(serializer);
                })?
                self.to_form().serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $stored {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $(if !deserializer.is_human_readable() {
                    return Self::from_form($core::deserialize(deserializer)?.into_form()).map_err(D::Error::custom);
                })?
                Self::from_form(Deserialize::deserialize(deserializer)?).map_err(D::Error::custom)
            }
        }
    )*};
}

through_forms!(Cell, Size, Board, Wiring, Rule, Target, Certificate, Outcome);
through_forms!(Puzzle or PuzzleCore, Solution or SolutionCore);
