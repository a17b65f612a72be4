//! Judges a contestant's answer. Any shortest sequence of presses, in any order, is right.

mod submission;

use std::io::Read;

use submission::{Answers, Flaw, Submission};

use crate::error::{Error, Remedy};
use crate::gf2::Bits;
use crate::puzzle::{Puzzle, Target};
use crate::report;
use crate::solve::{Outcome, Solver};
use crate::words::{counted, listed};

type Answer = Result<Submission, Flaw>;

/// A checker's decision, with a message for the contestant or the judges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A shortest answer, or `-1` for an unsolvable board.
    Accepted(String),
    /// Well formed, but wrong or longer than it need be.
    Wrong(String),
    /// Not in the judge's format.
    Malformed(String),
    /// Not the contestant's fault: a bad jury answer, an output that could not be read, or a minimum
    /// that could not be proven in time.
    Failed(String),
}

impl Verdict {
    /// The same verdict, with any remedy in the caller's own words, as for [`Error::worded`].
    #[must_use]
    pub fn worded(self, word: impl Fn(Remedy) -> String) -> Self {
        match self {
            Self::Failed(message) => Self::Failed(Remedy::reword(&message, word)),
            other => other,
        }
    }
}

/// Judges `output`, in the judge's format, against the minimum that `solver` finds.
///
/// `jury_answer` is checked too, unless it is empty; a count alone will do. Neither input is trusted:
/// each is read in time and memory bounded by the size of the board.
///
/// ```
/// use crossflip::{Puzzle, Rule, Solver, Verdict};
///
/// let puzzle = Puzzle::new("+++".parse()?, Rule::row_column())?;
/// let verdict = crossflip::check(&mut Solver::new(), &puzzle, "1\n1 3\n".as_bytes(), std::io::empty());
/// assert!(matches!(verdict, Verdict::Accepted(_)));
/// # Ok::<(), crossflip::Error>(())
/// ```
pub fn check(solver: &mut Solver, puzzle: &Puzzle, output: impl Read, jury_answer: impl Read) -> Verdict {
    verdicts(solver, std::slice::from_ref(puzzle), output, jury_answer)
        .next()
        .expect("each case has a verdict")
}

/// Judges an answer to each of many cases, as [`check`] does one. The verdict is that of the first
/// case that is not accepted, and names it.
///
/// `jury_answers` may be empty, or hold only a count for each case.
///
/// ```
/// use crossflip::{Puzzle, Rule, Solver, Verdict};
///
/// let cases = [Puzzle::new("+++".parse()?, Rule::row_column())?, Puzzle::new("+-".parse()?, Rule::row_column())?];
/// let verdict = crossflip::check_batch(&mut Solver::new(), &cases, "1\n1 3\n0\n".as_bytes(), "1 -1".as_bytes());
/// assert!(matches!(verdict, Verdict::Wrong(message) if message.starts_with("case 2: ")));
/// # Ok::<(), crossflip::Error>(())
/// ```
pub fn check_batch(
    solver: &mut Solver,
    cases: &[Puzzle],
    output: impl Read,
    jury_answers: impl Read,
) -> Verdict {
    if cases.is_empty() {
        return Verdict::Failed("there are no cases to judge".into());
    }
    for (case, mut verdict) in (1..).zip(verdicts(solver, cases, output, jury_answers)) {
        if let Verdict::Wrong(message) | Verdict::Malformed(message) | Verdict::Failed(message) = &mut verdict
        {
            message.insert_str(0, &format!("case {case}: "));
            return verdict;
        }
    }
    Verdict::Accepted(counted(cases.len(), "case"))
}

fn verdicts<'a>(
    solver: &'a mut Solver,
    cases: &'a [Puzzle],
    output: impl Read + 'a,
    jury: impl Read + 'a,
) -> impl Iterator<Item = Verdict> {
    let (mut output, mut jury) = (Answers::new(output, cases.len()), Answers::of_jury(jury, cases.len()));
    cases.iter().map(move |puzzle| {
        let jury = match &mut jury {
            Ok(answers) => answers.as_mut().map(|answers| answers.next(puzzle)),
            Err(error) => Some(Err(Flaw::Unreadable(error.to_string()))),
        };
        let verdict =
            solver.solve(puzzle).and_then(|outcome| judge_both(puzzle, &outcome, output.next(puzzle), jury));
        verdict.unwrap_or_else(|error| Verdict::Failed(error.to_string()))
    })
}

fn judge_both(
    puzzle: &Puzzle,
    outcome: &Outcome,
    output: Answer,
    jury: Option<Answer>,
) -> Result<Verdict, Error> {
    let mut judge = Judge { puzzle, outcome, shortest: outcome.count().unwrap_or(usize::MAX) };
    jury.iter().chain([&output]).try_for_each(|answer| judge.learn_from(answer))?;
    let on_the_jury = jury.map(|jury| match jury {
        Err(Flaw::Unreadable(problem)) => Verdict::Malformed(problem),
        jury => judge.answer(jury),
    });
    Ok(match on_the_jury {
        Some(Verdict::Wrong(problem) | Verdict::Malformed(problem)) => {
            Verdict::Failed(format!("the jury's answer is at fault: {problem}"))
        }
        _ => judge.answer(output),
    })
}

struct Judge<'a> {
    puzzle: &'a Puzzle,
    outcome: &'a Outcome,
    /// The fewest presses in any valid answer, whoever found it.
    shortest: usize,
}

impl Judge<'_> {
    /// A valid answer is a fact. If it beats what the solver proved, the solver is at fault.
    fn learn_from(&mut self, submission: &Answer) -> Result<(), Error> {
        if let Ok(Submission::Presses { net, .. }) = submission
            && self.misses(net).is_none()
        {
            let solution = self.outcome.solution();
            let solution =
                solution.ok_or(Error::Unverified("a board that was called unsolvable has a solution"))?;
            if net.weight() < solution.lower_bound() {
                return Err(Error::BOUND_ABOVE_SOLUTION);
            }
            self.shortest = self.shortest.min(net.weight());
        }
        Ok(())
    }

    fn answer(&self, submission: Answer) -> Verdict {
        match (submission, self.outcome) {
            (Err(Flaw::Unreadable(problem)), _) => Verdict::Failed(problem),
            (Err(Flaw::Malformed(problem)), _) => Verdict::Malformed(problem),
            (Err(Flaw::Wrong(problem)), _) => Verdict::Wrong(problem),
            (Ok(Submission::CountOnly(count)), _) => self.count(count),
            (Ok(Submission::Unsolvable), Outcome::Unsolvable(_)) => {
                Verdict::Accepted("the board is unsolvable".into())
            }
            (Ok(Submission::Unsolvable), Outcome::Solved(_)) => Verdict::Wrong(format!(
                "the answer is -1, but the board can be solved in {}",
                counted(self.shortest, "press")
            )),
            (Ok(Submission::Presses { count, net }), Outcome::Solved(_)) => {
                self.misses(&net).map_or_else(|| self.count(count), Verdict::Wrong)
            }
            (Ok(Submission::Presses { count, .. }), Outcome::Unsolvable(_)) => self.count(count),
        }
    }

    /// The cells that the presses leave wrong, if there are any.
    fn misses(&self, presses: &Bits) -> Option<String> {
        let puzzle = self.puzzle;
        let effect = puzzle.rule().effect(puzzle.shape(), presses);
        let mut wrong =
            puzzle.changes().into_iter().min_by_key(|change| change.distance(&effect))?.into_owned();
        wrong ^= &effect;
        let state = match puzzle.target() {
            Target::Off => "on",
            Target::On => "off",
            _ => "unlike the target",
        };
        let names = listed(wrong.ones().map(|cell| puzzle.cell_name(cell)), wrong.weight());
        (!wrong.is_zero())
            .then(|| format!("the presses leave {} {state}: {names}", counted(wrong.weight(), "cell")))
    }

    /// Judges the length of an answer that is not known to miss the target.
    fn count(&self, count: usize) -> Verdict {
        let least = match self.outcome {
            Outcome::Solved(solution) => solution.lower_bound(),
            Outcome::Unsolvable(certificate) => {
                return Verdict::Wrong(format!(
                    "the board is unsolvable: {} (rule: {})",
                    report::reason(self.puzzle, certificate),
                    self.puzzle.rule()
                ));
            }
        };
        let (presses, shortest) = (counted(count, "press"), self.shortest);
        if count == least {
            Verdict::Accepted(format!("{presses}, the minimum"))
        } else if count < least {
            Verdict::Wrong(format!("{presses} cannot be enough; at least {least} are needed"))
        } else if shortest == least {
            Verdict::Wrong(format!("{presses} are valid but longer than the minimum of {shortest}"))
        } else if count > shortest {
            Verdict::Wrong(format!("{presses} are valid but longer than a known answer of {shortest}"))
        } else {
            Verdict::Failed(Remedy::MoreTime.after(format_args!(
                "{presses} are valid, but the minimum could not be proven in time: it lies between {least} and {shortest}"
            )))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Rule;

    #[test]
    fn a_valid_answer_that_beats_a_proof_is_an_internal_error() {
        let solved = |board: &str| {
            crate::solve(&Puzzle::new(board.parse().unwrap(), Rule::row_column()).unwrap()).unwrap()
        };
        let puzzle = Puzzle::new("+++/+--/+--".parse().unwrap(), Rule::row_column()).unwrap();
        let right = "1\n1 1\n";
        // Outcomes of other boards stand in for a solver's false proofs: 3 presses, and unsolvable.
        for false_proof in [solved("+++/+++/+++"), solved("+--/---/---")] {
            for (output, jury) in [(right, ""), ("0", right)] {
                let [output, jury] =
                    [output, jury].map(|text| Answers::new(text.as_bytes(), 1).next(&puzzle));
                let verdict = judge_both(&puzzle, &false_proof, output, Some(jury));
                assert!(matches!(verdict, Err(Error::Unverified(_))), "{verdict:?}");
            }
        }
    }
}
