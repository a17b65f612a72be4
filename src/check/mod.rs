//! Judges a contestant's answer. Any shortest sequence of presses, in any order, is right.

mod submission;

use std::io::Read;

use submission::{Flaw, Submission};

use crate::gf2::Bits;
use crate::puzzle::{Puzzle, Target};
use crate::report;
use crate::solve::{Outcome, Solver, verify};
use crate::words::{counted, listed};

/// A checker's decision, with a message for the contestant or the judges.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A shortest answer, or `-1` for an unsolvable board.
    Accepted(String),
    /// Well formed, but wrong or longer than it need be.
    Wrong(String),
    /// Not in the judge's format.
    Malformed(String),
    /// Not the contestant's fault: a bad jury answer, or a minimum that could not be proven in time.
    Failed(String),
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
    let outcome = match solver.solve(puzzle) {
        Ok(outcome) => outcome,
        Err(error) => return Verdict::Failed(error.to_string()),
    };
    let jury = match submission::read(jury_answer, puzzle) {
        Ok(Submission::Empty) => None,
        Ok(Submission::CountOnly(count)) => Some(judge_count(puzzle, &outcome, count)),
        jury => Some(judge(puzzle, &outcome, jury)),
    };
    match jury {
        Some(Verdict::Wrong(problem) | Verdict::Malformed(problem)) => {
            Verdict::Failed(format!("the jury's answer is at fault: {problem}"))
        }
        _ => judge(puzzle, &outcome, submission::read(output, puzzle)),
    }
}

fn judge(puzzle: &Puzzle, outcome: &Outcome, submission: Result<Submission, Flaw>) -> Verdict {
    match (submission, outcome) {
        (Err(Flaw::Malformed(problem)), _) => Verdict::Malformed(problem),
        (Err(Flaw::Wrong(problem)), _) => Verdict::Wrong(problem),
        (Ok(Submission::Empty), _) => {
            Verdict::Malformed("the output is empty; expected the number of presses".into())
        }
        (Ok(Submission::CountOnly(count)), _) => {
            Verdict::Malformed(format!("the output ends after 0 of {}", counted(count, "press")))
        }
        (Ok(Submission::Unsolvable), Outcome::Unsolvable(_)) => {
            Verdict::Accepted("the board is unsolvable".into())
        }
        (Ok(Submission::Unsolvable), Outcome::Solved(solution)) => Verdict::Wrong(format!(
            "the answer is -1, but the board can be solved in {}",
            counted(solution.count(), "press")
        )),
        (Ok(Submission::Presses { count, net }), Outcome::Solved(_)) => {
            misses(puzzle, &net).map_or_else(|| judge_count(puzzle, outcome, count), Verdict::Wrong)
        }
        (Ok(Submission::Presses { count, .. }), Outcome::Unsolvable(_)) => {
            judge_count(puzzle, outcome, count)
        }
    }
}

/// The cells that the presses leave wrong, if there are any.
fn misses(puzzle: &Puzzle, presses: &Bits) -> Option<String> {
    let effect = verify::effect(puzzle.rule(), puzzle.shape(), presses);
    let mut wrong = puzzle.changes().into_iter().min_by_key(|change| change.distance(&effect))?.into_owned();
    wrong ^= &effect;
    let state = match puzzle.target() {
        Target::Off => "on",
        Target::On => "off",
        _ => "unlike the target",
    };
    let names = listed(wrong.ones().map(|cell| puzzle.board().size().name(cell)), wrong.weight());
    (!wrong.is_zero())
        .then(|| format!("the presses leave {} {state}: {names}", counted(wrong.weight(), "cell")))
}

/// Judges the length of an answer that is not known to miss the target.
fn judge_count(puzzle: &Puzzle, outcome: &Outcome, count: usize) -> Verdict {
    let solution = match outcome {
        Outcome::Solved(solution) => solution,
        Outcome::Unsolvable(certificate) => {
            return Verdict::Wrong(format!(
                "the board is unsolvable: {}",
                report::reason(puzzle, certificate)
            ));
        }
    };
    let (presses, least, found) = (counted(count, "press"), solution.lower_bound(), solution.count());
    if count == least {
        Verdict::Accepted(format!("{presses}, the minimum"))
    } else if count < least {
        Verdict::Wrong(format!("{presses} cannot be enough; at least {least} are needed"))
    } else if solution.is_optimal() {
        Verdict::Wrong(format!("{presses} are valid but longer than the minimum of {found}"))
    } else {
        let known = format!("it lies between {least} and {found}; raise --time-limit");
        Verdict::Failed(format!("{presses} are valid, but the minimum could not be proven in time: {known}"))
    }
}
