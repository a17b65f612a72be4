//! Judges a contestant's answer. Any shortest sequence of presses, in any order, is right.

mod submission;

use std::io::Read;
use std::ops::ControlFlow;

use submission::{Answer, Answers, Submission};

use crate::error::{Cause, Diagnostic, Error, Remedy};
use crate::gf2::Bits;
use crate::puzzle::{Puzzle, Target};
use crate::report;
use crate::solve::{Outcome, Solver};
use crate::text::words::{counted, listed};

/// Once the jury has settled a case, a search only audits the jury. It gets the time limit divided by this.
const AUDIT_DIVISOR: u32 = 10;
const ONLY_COUNTS: &str = "the judge's format has only a count of presses to go by, so it cannot be used for";

/// A checker's decision, with its reason for the contestant or the judges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A shortest answer, one as short as the jury's, or `-1` for an unsolvable board.
    Accepted(Diagnostic),
    /// Well formed, but wrong or longer than it need be.
    Wrong(Diagnostic),
    /// Not in the judge's format.
    Malformed(Diagnostic),
    /// Not the contestant's fault: a bad jury answer, an output that could not be read, or, with no jury's
    /// answer to go by, a minimum that could not be proven in time.
    Failed(Diagnostic),
}

impl Verdict {
    /// The cause, the case and the message.
    pub fn reason(&self) -> &Diagnostic {
        let (Self::Accepted(reason) | Self::Wrong(reason) | Self::Malformed(reason) | Self::Failed(reason)) =
            self;
        reason
    }

    /// The same verdict, with any remedy in the caller's own words, as for [`Error::worded`].
    #[must_use]
    pub fn worded(self, word: impl Fn(Remedy) -> String) -> Self {
        self.map(|reason| reason.worded(word))
    }

    fn map(self, change: impl FnOnce(Diagnostic) -> Diagnostic) -> Self {
        match self {
            Self::Accepted(reason) => Self::Accepted(change(reason)),
            Self::Wrong(reason) => Self::Wrong(change(reason)),
            Self::Malformed(reason) => Self::Malformed(change(reason)),
            Self::Failed(reason) => Self::Failed(change(reason)),
        }
    }

    fn accepted(cause: Cause, reason: impl Into<String>) -> Self {
        Self::Accepted(Diagnostic::new(cause, reason))
    }

    fn wrong(cause: Cause, reason: impl Into<String>) -> Self {
        Self::Wrong(Diagnostic::new(cause, reason))
    }

    fn failed(cause: Cause, reason: impl Into<String>) -> Self {
        Self::Failed(Diagnostic::new(cause, reason))
    }
}

/// Judges `output`, in the judge's format, against the minimum that `solver` finds.
///
/// `jury_answer` is checked too, unless it is empty; a count alone will do. An answer as short as the jury's
/// is accepted unless a shorter one is found, in a tenth of the solver's time. Neither input is trusted:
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
    let mut verdicts = verdicts(solver, std::slice::from_ref(puzzle), output, jury_answer);
    verdicts.next().expect("each case has a verdict")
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
        return Verdict::failed(Cause::Invalid, "there are no cases to judge");
    }
    let mut cause = Cause::Shortest;
    for (case, verdict) in (1..).zip(verdicts(solver, cases, output, jury_answers)) {
        match verdict {
            Verdict::Accepted(reason) if reason.cause() == Cause::MatchesJury => cause = Cause::MatchesJury,
            Verdict::Accepted(_) => {}
            _ => return verdict.map(|reason| reason.placed(|place| place.case = Some(case))),
        }
    }
    Verdict::accepted(cause, counted(cases.len(), "case"))
}

fn verdicts<'a>(
    solver: &'a mut Solver,
    cases: &'a [Puzzle],
    output: impl Read + 'a,
    jury: impl Read + 'a,
) -> impl Iterator<Item = Verdict> {
    let mut output = Answers::new(output, cases.len());
    let mut jury = Answers::of_jury(jury, cases.len());
    cases.iter().map(move |puzzle| {
        if (puzzle.terms().costs.is_some() || puzzle.is_closest())
            && let Err(error) = puzzle.check_plain(ONLY_COUNTS)
        {
            return Verdict::Failed(error.diagnostic());
        }
        let jury = match &mut jury {
            Ok(answers) => answers.as_mut().map(|answers| answers.next(puzzle)),
            Err(error) => Some(Err(Verdict::failed(Cause::Io(error.kind()), error.to_string()))),
        };
        let output = output.next(puzzle);
        let is_settled = jury.as_ref().is_some_and(|jury| settles(puzzle, jury, &output));
        let audit_time = solver.time_allowed().filter(|_| is_settled).map(|limit| limit / AUDIT_DIVISOR);
        let outcome = solver.solve_watching(puzzle, |progress| match audit_time {
            Some(limit) if progress.elapsed >= limit => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        });
        let verdict = outcome.and_then(|outcome| judge_both(puzzle, &outcome, output, jury));
        verdict.unwrap_or_else(|error| Verdict::Failed(error.diagnostic()))
    })
}

/// Whether there is a verdict without a proof. A count alone cannot be checked, so it condemns nobody.
fn settles(puzzle: &Puzzle, jury: &Answer, output: &Answer) -> bool {
    match (jury, output) {
        (Ok(Submission::CountOnly(least)), Ok(Submission::Presses { count, .. })) => count <= least,
        (Ok(Submission::Presses { net, .. }), _) => misses(puzzle, net).is_none(),
        _ => true,
    }
}

fn judge_both(
    puzzle: &Puzzle,
    outcome: &Outcome,
    output: Answer,
    jury: Option<Answer>,
) -> Result<Verdict, Error> {
    let shortest = outcome.count().unwrap_or(usize::MAX);
    let mut judge = Judge { puzzle, outcome, shortest, jury_count: None };
    jury.iter().chain([&output]).try_for_each(|answer| judge.learn_from(answer))?;
    if let Some(jury) = jury {
        if let Ok(Submission::CountOnly(count) | Submission::Presses { count, .. }) = jury {
            judge.jury_count = Some(count);
        }
        let verdict = judge.answer(jury);
        if !matches!(verdict, Verdict::Accepted(_)) {
            let problem = format!("the jury's answer is at fault: {}", verdict.reason());
            return Ok(Verdict::failed(Cause::JuryAtFault, problem));
        }
    }
    Ok(judge.answer(output))
}

/// A locked press among them, or else the cells that they leave wrong, if there are any.
fn misses(puzzle: &Puzzle, presses: &Bits) -> Option<String> {
    if let Some(press) = presses.ones().find(|&press| puzzle.terms().is_locked(press)) {
        let wiring = puzzle.rule().separate_buttons();
        let name = wiring.map_or_else(|| puzzle.cell_name(press), |wiring| wiring.name(press));
        return Some(format!("{name} is locked, and cannot be pressed"));
    }
    let mut effect = puzzle.rule().effect(puzzle.shape(), presses);
    puzzle.terms().clear_free(&mut effect);
    let mut wrong = puzzle.changes().into_iter().min_by_key(|change| change.distance(&effect))?.into_owned();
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

struct Judge<'a> {
    puzzle: &'a Puzzle,
    outcome: &'a Outcome,
    /// The fewest presses in any valid answer, whoever found it.
    shortest: usize,
    /// The minimum on the jury's word.
    jury_count: Option<usize>,
}

impl Judge<'_> {
    /// A valid answer is a fact. If it beats what the solver proved, the solver is at fault.
    fn learn_from(&mut self, submission: &Answer) -> Result<(), Error> {
        if let Ok(Submission::Presses { net, .. }) = submission
            && misses(self.puzzle, net).is_none()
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
            (Err(verdict), _) => verdict,
            (Ok(Submission::Unsolvable), Outcome::Unsolvable(_)) => {
                Verdict::accepted(Cause::Unsolvable, "the board is unsolvable")
            }
            (Ok(Submission::Unsolvable), Outcome::Solved(_)) => {
                let presses = counted(self.shortest, "press");
                let problem = format!("the answer is -1, but the board can be solved in {presses}");
                Verdict::wrong(Cause::MissesTarget, problem)
            }
            (Ok(Submission::Presses { count, net }), Outcome::Solved(_)) => match misses(self.puzzle, &net) {
                Some(problem) => Verdict::wrong(Cause::MissesTarget, problem),
                None => self.count(count),
            },
            (Ok(Submission::Presses { count, .. } | Submission::CountOnly(count)), _) => self.count(count),
        }
    }

    /// Judges the length of an answer that is not known to miss the target.
    fn count(&self, count: usize) -> Verdict {
        let least = match self.outcome {
            Outcome::Solved(solution) => solution.lower_bound(),
            Outcome::Unsolvable(certificate) => {
                let reason = report::reason(self.puzzle, certificate);
                let reason = format!("the board is unsolvable: {reason} (rule: {})", self.puzzle.rule());
                return Verdict::wrong(Cause::Unsolvable, reason);
            }
        };
        let (presses, shortest) = (counted(count, "press"), self.shortest);
        if count == least {
            Verdict::accepted(Cause::Shortest, format!("{presses}, the minimum"))
        } else if count < least {
            let problem = format!("{presses} cannot be enough; at least {least} are needed");
            Verdict::wrong(Cause::MissesTarget, problem)
        } else if count > shortest {
            let rival = if shortest == least { "the minimum" } else { "a known answer" };
            let problem = format!("{presses} are valid but longer than {rival} of {shortest}");
            Verdict::wrong(Cause::TooLong, problem)
        } else if Some(count) == self.jury_count {
            Verdict::accepted(Cause::MatchesJury, format!("{presses}, as few as the jury's"))
        } else {
            let problem = format!(
                "{presses} are valid, but the minimum could not be proven in time: it lies between {least} and {shortest}"
            );
            Verdict::Failed(Error::out_of_time(problem).diagnostic())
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
