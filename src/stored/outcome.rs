//! The stored forms of an outcome. Without its puzzle, one can be checked only for being well formed.

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Shape};
use crate::reduce::Dimensions;
use crate::solve::{Certificate, Outcome, Solution};

#[derive(Serialize, Deserialize)]
pub(super) struct SolutionForm {
    presses: Board,
    lower_bound: usize,
    ends_all_on: bool,
    rank: usize,
    nullity: usize,
}

impl Stored for Solution {
    type Form = SolutionForm;

    fn to_form(&self) -> Self::Form {
        let Self { lower_bound, ends_all_on, dimensions: Dimensions { rank, nullity }, .. } = *self;
        SolutionForm { presses: self.to_board(), lower_bound, ends_all_on, rank, nullity }
    }

    fn from_form(
        SolutionForm { presses, lower_bound, ends_all_on, rank, nullity }: Self::Form,
    ) -> Result<Self> {
        let (count, layout) = (presses.count_on(), presses.shape().clone());
        if lower_bound > count {
            return Err(Error::invalid("the lower bound is above the number of presses"));
        } else if rank.checked_add(nullity) != Some(layout.cell_count()) {
            return Err(Error::invalid("the rank and nullity do not add up to the presses there are"));
        }
        let dimensions = Dimensions { rank, nullity };
        Ok(Self { presses: presses.on().clone(), count, lower_bound, layout, ends_all_on, dimensions })
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct CertificateForm {
    cells: Board,
    rank: usize,
    nullity: usize,
}

impl Stored for Certificate {
    type Form = CertificateForm;

    fn to_form(&self) -> Self::Form {
        let Dimensions { rank, nullity } = self.dimensions;
        CertificateForm { cells: Board::new(Shape::new(self.size, None), self.cells.clone()), rank, nullity }
    }

    fn from_form(CertificateForm { cells, rank, nullity }: Self::Form) -> Result<Self> {
        if cells.count_on() == 0 {
            return Err(Error::invalid("a certificate has at least one cell"));
        }
        Ok(Self { cells: cells.on().clone(), size: cells.size(), dimensions: Dimensions { rank, nullity } })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum OutcomeForm {
    Solved(Solution),
    Unsolvable(Certificate),
}

impl Stored for Outcome {
    type Form = OutcomeForm;

    fn to_form(&self) -> Self::Form {
        match self.clone() {
            Self::Solved(solution) => OutcomeForm::Solved(solution),
            Self::Unsolvable(certificate) => OutcomeForm::Unsolvable(certificate),
        }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        Ok(match form {
            OutcomeForm::Solved(solution) => Self::Solved(solution),
            OutcomeForm::Unsolvable(certificate) => Self::Unsolvable(certificate),
        })
    }
}
