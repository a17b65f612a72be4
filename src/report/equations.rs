//! A puzzle as a problem for a general solver, whose optimum is the fewest presses or the least cost.
//!
//! It is written from the rule's definition, an equation for each cell, with no elimination. So a solver that
//! reaches the same minimum confirms all of this crate's work. The first variables are the presses.

use std::io::{self, Write};

use crate::error::{Error, Result};
use crate::puzzle::{Puzzle, Target};

/// The terms of a parity that are spelt out as clauses. A longer one is cut, with a variable for each join.
const CLAUSE_TERMS: usize = 4;
/// LP readers limit the length of a line.
const TERMS_IN_A_LINE: usize = 8;

pub(super) struct Equations {
    /// For each press.
    costs: Vec<u64>,
    locked: Vec<u32>,
    /// The presses, and after them whether the end is all on, if that is a choice.
    variables: u32,
    /// For each cell that matters, the variables whose sum is odd just if it must change.
    parities: Vec<(Vec<u32>, bool)>,
}

impl Equations {
    /// Those of a puzzle, once a comment that starts with this mark has said what they are.
    pub fn headed(out: &mut impl Write, comment: &str, puzzle: &Puzzle) -> Result<Self> {
        if puzzle.terms().is_closest {
            return Err(Error::invalid(
                "a closest end has two minima, and an export has one; make that end the target",
            ));
        }
        puzzle.rule().check_wires(puzzle.shape(), "export the problem")?;
        let equations = Self::of(puzzle);
        let (size, rule, presses) = (puzzle.board().size(), puzzle.rule(), equations.costs.len());
        writeln!(out, "{comment} {size}, {rule}. Variables 1 to {presses} are the presses, row by row.")?;
        Ok(equations)
    }

    fn of(puzzle: &Puzzle) -> Self {
        let (rule, shape, terms) = (puzzle.rule(), puzzle.shape(), puzzle.terms());
        let (mut costs, mut locked, mut sums) = (Vec::new(), Vec::new(), vec![Vec::new(); shape.size.area()]);
        for (press, variable) in rule.presses(shape).ones().zip(1..) {
            costs.push(terms.costs.as_ref().map_or(1, |costs| costs[press].into()));
            locked.extend(terms.is_locked(press).then_some(variable));
            rule.column(shape, press).into_iter().for_each(|cell| sums[cell].push(variable));
        }
        let is_either = *puzzle.target() == Target::Either;
        let variables = costs.len() as u32 + u32::from(is_either);
        sums.iter_mut().for_each(|sum| sum.extend(is_either.then_some(variables)));
        let change = puzzle.changes().swap_remove(0);
        let parities = puzzle
            .checked_cells()
            .ones()
            .map(|cell| (std::mem::take(&mut sums[cell]), change.get(cell)))
            .collect();
        Self { costs, locked, variables, parities }
    }

    /// Shows `take` each parity in short pieces, and returns the number of variables with the joins.
    fn pieces(&self, mut take: impl FnMut(&[u32], bool) -> io::Result<()>) -> io::Result<u32> {
        let mut variables = self.variables;
        for (sum, is_odd) in &self.parities {
            let mut piece = Vec::new();
            for (taken, &variable) in sum.iter().enumerate() {
                if piece.len() == CLAUSE_TERMS - 1 && taken + 1 < sum.len() {
                    variables += 1;
                    piece.push(variables);
                    take(&piece, false)?;
                    piece = vec![variables];
                }
                piece.push(variable);
            }
            // Not every solver takes the empty clause, so a cell that nothing can change gets a contradiction.
            if piece.is_empty() && *is_odd {
                piece.push(1);
                take(&piece, false)?;
            }
            if !piece.is_empty() {
                take(&piece, *is_odd)?;
            }
        }
        Ok(variables)
    }

    pub fn write_wcnf(&self, out: &mut impl Write) -> io::Result<()> {
        let priced = || self.costs.iter().zip(1u32..).filter(|&(&cost, _)| cost > 0);
        let (hard, mut clauses) = (1 + self.costs.iter().sum::<u64>(), priced().count() + self.locked.len());
        let variables = self.pieces(|piece, _| {
            clauses += 1 << (piece.len() - 1);
            Ok(())
        })?;
        writeln!(out, "p wcnf {variables} {clauses} {hard}")?;
        priced().try_for_each(|(cost, press)| writeln!(out, "{cost} -{press} 0"))?;
        self.locked.iter().try_for_each(|press| writeln!(out, "{hard} -{press} 0"))?;
        self.pieces(|piece, is_odd| {
            // A clause forbids each assignment of the wrong parity.
            for ones in (0..1u32 << piece.len()).filter(|ones| (ones.count_ones() % 2 == 1) != is_odd) {
                write!(out, "{hard}")?;
                for (place, variable) in piece.iter().enumerate() {
                    write!(out, " {}{variable}", if ones >> place & 1 == 1 { "-" } else { "" })?;
                }
                writeln!(out, " 0")?;
            }
            Ok(())
        })?;
        Ok(())
    }

    /// A sum is odd or even if it is 1 or 0 more than twice a whole number.
    pub fn write_lp(&self, out: &mut impl Write) -> io::Result<()> {
        write!(out, "Minimize\n cost:")?;
        list(out, " +", self.costs.iter().zip(1..).map(|(cost, press)| format!("{cost} x{press}")))?;
        writeln!(out, "\nSubject To")?;
        for ((sum, is_odd), cell) in self.parities.iter().zip(1..) {
            write!(out, " cell{cell}:")?;
            list(out, " +", sum.iter().map(|variable| format!("x{variable}")))?;
            writeln!(out, " - 2 k{cell} = {}", u8::from(*is_odd))?;
        }
        self.locked.iter().try_for_each(|press| writeln!(out, " locked{press}: x{press} = 0"))?;
        writeln!(out, "Bounds")?;
        for ((sum, _), cell) in self.parities.iter().zip(1..) {
            writeln!(out, " 0 <= k{cell} <= {}", sum.len() / 2)?;
        }
        writeln!(out, "Binaries")?;
        list(out, "", (1..=self.variables).map(|variable| format!("x{variable}")))?;
        writeln!(out, "\nGenerals")?;
        list(out, "", (1..=self.parities.len()).map(|cell| format!("k{cell}")))?;
        writeln!(out, "\nEnd")
    }
}

fn list(out: &mut impl Write, joint: &str, terms: impl Iterator<Item = String>) -> io::Result<()> {
    for (index, term) in terms.enumerate() {
        let line_break = if index > 0 && index % TERMS_IN_A_LINE == 0 { "\n  " } else { "" };
        write!(out, "{line_break}{} {term}", if index > 0 { joint } else { "" })?;
    }
    Ok(())
}
