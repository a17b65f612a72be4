//! `crossflip prove`: `solve` with its work kept in a folder.

use std::collections::BTreeSet;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use crossflip::{Outcome, Proof, ProofProgress, Puzzle, Shard, Solver, report};

use super::answer::{self, AnswerOptions};
use super::exit::{Failure, Status, say};
use super::input::shown;
use super::options::{Threads, TimeLimit};
use super::progress::{Display, percent};
use super::puzzle::{BoardOptions, PuzzleOptions};
use super::terms::unlisted;

pub const EXAMPLES: &str = "\
Examples:
  crossflip generate --size 25 --seed 1 > board.txt
  crossflip prove board.txt --state proof --time-limit 10   # start, and estimate the core-hours
  crossflip prove board.txt --state proof                   # carry on to the end
  crossflip prove board.txt --state proof --shard 1/8       # or do one share, as on one of 8 machines
  crossflip prove board.txt --state proof --time-limit 0    # gather the shards' work

Exit codes: 0 proven shortest, or the shard is done; 1 unsolvable; 2 bad input or state;
3 not finished";

/// The highest index of a job array that Slurm takes by default: its MaxArraySize less one.
const SLURM_ARRAY: usize = 1000;

#[derive(Args)]
#[group(skip)]
#[command(mut_args = unlisted(&["costs", "closest"]))]
pub struct Arguments {
    /// The folder that keeps the work; a run carries on from what it holds
    #[arg(long, value_name = "DIR")]
    state: PathBuf,
    /// Do only share K of N, with K from 1, and print no answer
    #[arg(long, value_name = "K/N", conflicts_with = "output")]
    shard: Option<Shard>,
    /// Seconds for this run; 0 only gathers what is recorded
    #[arg(long, value_name = "SECONDS|none", default_value = "none", allow_negative_numbers = true)]
    time_limit: TimeLimit,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    answer: AnswerOptions,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    arguments.board.expect_given()?;
    arguments.threads.run(|| {
        let state = fs::read_dir(&arguments.state).into_iter().flatten().flatten().map(|file| file.path());
        let records: Vec<PathBuf> = state.filter(|path| path.extension() == Some("proof".as_ref())).collect();
        let inputs =
            arguments.board.inputs(&arguments.puzzle).and("the state", records.iter().map(PathBuf::as_path));
        let mut out = arguments.answer.output.open(&inputs)?;
        let format = arguments.answer.format(&out, false)?;
        let check = |puzzle: &Puzzle| format.check(puzzle).and(Solver::new().check(puzzle));
        let puzzle = arguments.puzzle.single(arguments.board.open()?, check)?;
        let (proof, outcome) = prove(arguments, &puzzle)?;
        let status = Status::from(outcome.status());
        if let Some(shard) = arguments.shard {
            if status == Status::NoSolution {
                say(answer::remark(&puzzle, &outcome));
            } else if !proof.is_finished() {
                say(format_args!("shard {shard} is not finished; run it again to carry on"));
                return Ok(Status::Unproven);
            }
            return Ok(Status::Done);
        }
        report::write(&mut out, format, &puzzle, &outcome)?;
        out.flush()?;
        if status != Status::Done && !answer::shows_remark(format, &out) {
            say(answer::remark(&puzzle, &outcome));
        }
        if status == Status::Unproven {
            say(what_is_left(&proof, &arguments.state));
        }
        out.commit()?;
        Ok(status)
    })
}

fn prove<'a>(arguments: &Arguments, puzzle: &'a Puzzle) -> Result<(Proof<'a>, Outcome), Failure> {
    let proof = Proof::open(puzzle, &arguments.state)?.time_limit(arguments.time_limit.0);
    let mut proof = arguments.shard.into_iter().fold(proof, Proof::shard);
    let mut named = BTreeSet::new();
    let mut name_damaged = |proof: &Proof| {
        for name in proof.damaged().map(shown).filter(|name| named.insert(name.clone())) {
            say(format_args!("{name} is damaged, so none of its work is counted; it can be deleted"));
        }
    };
    name_damaged(&proof);
    let mut display = Display::new(arguments.time_limit.0);
    display.subject = arguments.shard.map(|shard| format!("shard {shard}: ")).unwrap_or_default();
    let outcome = proof.run_watching(|run, whole| display.watch_proof(run, whole))?;
    display.clear();
    name_damaged(&proof);
    Ok((proof, outcome))
}

fn what_is_left(proof: &Proof, folder: &Path) -> String {
    let ProofProgress { done, core_time_left, .. } = proof.progress();
    let mut message = match core_time_left {
        Some(left) => {
            format!("{} of the search is recorded; the rest needs about {}", percent(done), core_time(left))
        }
        None if done > 0.0 => "the search must go further than was foreseen, so its end is not known".into(),
        None => format!("the .proof files in {} hold no work of an exhaustive search", shown(folder)),
    };
    let offset = |shard: &Shard| (shard.number() - 1) / SLURM_ARRAY * SLURM_ARRAY;
    for array in proof.missing_shards().chunk_by(|a, b| offset(a) == offset(b)) {
        let (count, offset) = (array[0].count(), offset(&array[0]));
        // As Slurm's --array takes them.
        let runs = array.chunk_by(|a, b| a.number() + 1 == b.number()).map(|run| match run {
            [first, .., last] => format!("{}-{}", first.number() - offset, last.number() - offset),
            _ => (run[0].number() - offset).to_string(),
        });
        let plus = if offset == 0 { String::new() } else { format!(", each plus {offset}") };
        message +=
            &format!("\nshards not finished, of {count}{plus}: {}", runs.collect::<Vec<_>>().join(","));
    }
    message
}

/// To two figures, in the unit that clusters count in unless that would be silly.
fn core_time(time: Duration) -> String {
    let (amount, unit) = match time.as_secs_f64() {
        seconds @ ..100.0 => (seconds, "seconds"),
        seconds @ ..3600.0 => (seconds / 60.0, "minutes"),
        seconds => (seconds / 3600.0, "hours"),
    };
    let step = 10f64.powf(amount.max(1.0).log10().floor() - 1.0);
    format!("{:.*} core-{unit}", usize::from(step < 1.0), (amount / step).ceil() * step)
}
