//! The stored forms of an outcome. Without its puzzle, one can be checked only for being well formed.

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::error::{Error, Result};
use crate::puzzle::{Board, Shape};
use crate::reduce::Dimensions;
use crate::search::Algorithm;
use crate::solve::{Certificate, Outcome, Provenance, Shortfall, Solution};

#[derive(Serialize, Deserialize)]
pub(super) struct SolutionForm {
    presses: Board,
    lower_bound: usize,
    ends_all_on: bool,
    rank: usize,
    nullity: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    method: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cost: Option<usize>,
    /// The cells left, and their bound.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    left: Option<(Board, usize)>,
}

#[derive(Deserialize)]
#[serde(rename = "SolutionForm")]
pub(super) struct SolutionCore {
    presses: Board,
    lower_bound: usize,
    ends_all_on: bool,
    rank: usize,
    nullity: usize,
}

impl SolutionCore {
    /// The form with only these fields, unless that would lose a cost or the cells left.
    pub fn cut(solution: &Solution) -> Option<SolutionForm> {
        let form = SolutionForm { method: None, ..solution.to_form() };
        (form.cost.is_none() && form.left.is_none()).then_some(form)
    }

    pub fn into_form(self) -> SolutionForm {
        let Self { presses, lower_bound, ends_all_on, rank, nullity } = self;
        let (method, cost, left) = (None, None, None);
        SolutionForm { presses, lower_bound, ends_all_on, rank, nullity, method, cost, left }
    }
}

impl Stored for Solution {
    type Form = SolutionForm;

    fn to_form(&self) -> Self::Form {
        let Self { lower_bound, ends_all_on, cost, dimensions: Dimensions { rank, nullity }, .. } = *self;
        let left = self.shortfall.as_ref().map(|left| (left.cells.clone(), left.bound));
        let (presses, method) = (self.to_board(), self.method().map(String::from));
        SolutionForm { presses, lower_bound, ends_all_on, rank, nullity, method, cost, left }
    }

    fn from_form(form: Self::Form) -> Result<Self> {
        let SolutionForm { presses, lower_bound, ends_all_on, rank, nullity, method, cost, left } = form;
        let (count, layout) = (presses.count_on(), presses.shape().clone());
        if lower_bound > cost.unwrap_or(count)
            || left.as_ref().is_some_and(|(cells, bound)| *bound > cells.count_on())
        {
            return Err(Error::invalid("the lower bound is above the number that it bounds"));
        } else if rank.checked_add(nullity).is_none_or(|allowed| allowed > layout.cell_count()) {
            return Err(Error::invalid("the rank and nullity add up to more than the presses there are"));
        }
        Ok(Self {
            presses: presses.on().clone(),
            count,
            cost,
            lower_bound,
            method: Provenance(method.as_deref().and_then(Algorithm::named)),
            shortfall: left.map(|(cells, bound)| Shortfall { cells, bound }.into()),
            layout,
            ends_all_on,
            dimensions: Dimensions { rank, nullity },
        })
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
