//! Every solution of a puzzle, in order.
//!
//! Put a basis of the null space in reduced echelon form, and start from the solution that makes none of
//! its pivots. Two solutions then first differ at a pivot, so their order as strings is the order of their
//! choices of patterns as numbers. One transform gives the weights of them all.

use super::spectrum;
use crate::error::{Error, Result};
use crate::gf2::{Bits, Echelon, Matrix, columns_of};
use crate::limits;
use crate::puzzle::Puzzle;
use crate::reduce::System;
use crate::runtime::memory;
use crate::solve::{Certificate, Outcome, Pipeline, Solution};

/// All the solutions of a puzzle, made by [`Puzzle::solutions`]. With
/// [`Target::Either`](crate::Target::Either), they are those of both goals.
#[derive(Debug)]
pub struct Solutions<'a> {
    puzzle: &'a Puzzle,
    pipeline: Pipeline,
    /// One for each goal that can be reached.
    starts: Vec<Bits>,
    certificate: Option<Certificate>,
}

impl Puzzle {
    /// Eliminates, so that the solutions can be counted or listed.
    ///
    /// ```
    /// use crossflip::{Board, Puzzle, Rule};
    ///
    /// let puzzle = Puzzle::new(Board::all_on("4".parse()?), Rule::lights_out())?;
    /// let solutions = puzzle.solutions()?;
    /// assert_eq!(solutions.log2_count(), Some(4));
    /// let mut list = solutions.list()?;
    /// assert_eq!(list.count_shortest(), 2);
    /// assert_eq!(list.next().unwrap()?.to_board(), "0010/1000/0001/0100".parse()?);
    /// # Ok::<(), crossflip::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Limit`] if the puzzle is too large to solve; [`Error::Invalid`] if it asks for a closest end.
    pub fn solutions(&self) -> Result<Solutions<'_>> {
        if self.terms().is_closest {
            return Err(Error::invalid(
                "there may be many closest ends, so their solutions cannot be listed; make one the target",
            ));
        }
        let (mut pipeline, mut changes) = (Pipeline::new(System::of(self, true)?), self.changes());
        changes.dedup();
        let attempts = changes.iter().map(|change| pipeline.system().attempt(change));
        let starts: Vec<Bits> =
            attempts.filter(|attempt| attempt.syndrome.is_zero()).map(|attempt| attempt.presses).collect();
        let refuted =
            starts.is_empty().then(|| pipeline.solve(self, None, &mut |_| std::ops::ControlFlow::Break(())));
        let certificate = match refuted.transpose()? {
            Some(Outcome::Unsolvable(certificate)) => Some(certificate),
            _ => None,
        };
        Ok(Solutions { puzzle: self, pipeline, starts, certificate })
    }
}

impl Solutions<'_> {
    /// There are 2 to this power of them, or none.
    pub fn log2_count(&self) -> Option<usize> {
        Some(self.pipeline.system().dimensions().nullity + self.starts.len().checked_sub(1)?)
    }

    /// Why there are none, if that is so.
    pub fn certificate(&self) -> Option<&Certificate> {
        self.certificate.as_ref()
    }

    /// Weighs them all, at four bytes each.
    ///
    /// # Errors
    /// [`Error::Limit`] past nullity 26, or 2^31 for nullity times presses.
    pub fn list(&self) -> Result<SolutionList<'_>> {
        let mut list = SolutionList {
            of: self,
            base: Bits::default(),
            patterns: Vec::new(),
            weights: Vec::new(),
            least: 0,
            next: (0, 0),
        };
        let (system, [start, others @ ..]) = (self.pipeline.system(), &self.starts[..]) else {
            return Ok(list);
        };
        let (nullity, most) = (system.dimensions().nullity, limits::LISTED_NULLITY);
        if nullity > most {
            return Err(Error::limit(format!(
                "2^{nullity} solutions are too many to put in order: the limit is nullity {most}"
            )));
        }
        system.check_null_basis()?;
        let mut basis = system.null_basis(0..nullity);
        basis.extend(others.iter().cloned());
        basis[nullity..].iter_mut().for_each(|other| *other ^= start);
        let Echelon { matrix, pivots } = Matrix::from_rows(start.len(), basis.into_iter()).factor().echelon();
        (list.base, list.patterns) = (start.clone(), matrix.to_rows().collect());
        list.base.add_chosen(&list.patterns, start.gather(&pivots));
        list.patterns.reverse();

        // A press counts its cost where it is not made and minus that where it is, so the transform is the
        // total less twice the weight.
        memory::expect::<u32>(1 << list.patterns.len());
        list.weights = vec![0; 1 << list.patterns.len()];
        let (costs, mut total) = (self.puzzle.terms().costs.as_ref(), 0);
        for (index, word) in list.base.words().iter().enumerate() {
            for (bit, form) in columns_of(&list.patterns, index).into_iter().enumerate() {
                let cost = costs.map_or(1, |costs| costs.get(64 * index + bit).copied().unwrap_or(0)) as i32;
                list.weights[form as usize] += (1 - 2 * (word >> bit & 1) as i32) * cost;
                total += i64::from(cost);
            }
        }
        spectrum::transform(&mut list.weights);
        list.weights.iter_mut().for_each(|score| *score = ((total - i64::from(*score)) / 2) as i32);
        list.least = list.weights.iter().copied().min().unwrap_or(0);
        list.next = (list.least, 0);
        Ok(list)
    }
}

/// The solutions, lightest first, and those of one weight in the order of their grids as strings of 0 and
/// 1. Each is checked against the plain rule as it is made, and has the least weight as its lower bound.
pub struct SolutionList<'a> {
    of: &'a Solutions<'a>,
    base: Bits,
    patterns: Vec<Bits>,
    /// For each choice of patterns.
    weights: Vec<i32>,
    least: i32,
    /// The weight being listed, and the first choice not yet looked at.
    next: (i32, usize),
}

impl SolutionList<'_> {
    /// How many solutions have the fewest presses, or the least cost. They come first.
    pub fn count_shortest(&self) -> usize {
        self.weights.iter().filter(|&&weight| weight == self.least).count()
    }
}

impl Iterator for SolutionList<'_> {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        let choice = loop {
            let (weight, from) = self.next;
            match self.weights[from..].iter().position(|&its| its == weight) {
                Some(skipped) => break from + skipped,
                None => self.next = (self.weights.iter().copied().filter(|&its| its > weight).min()?, 0),
            }
        };
        self.next.1 = choice + 1;
        let mut presses = self.base.clone();
        presses.add_chosen(&self.patterns, choice as u64);
        Some(self.of.pipeline.checked(self.of.puzzle, presses, self.least as usize))
    }
}

impl std::fmt::Debug for SolutionList<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SolutionList").field("solutions", &self.weights.len()).finish_non_exhaustive()
    }
}
