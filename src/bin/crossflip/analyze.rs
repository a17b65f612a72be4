//! `crossflip analyze`: facts about a rule at one size or many.

use std::str::FromStr;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use clap::{Args, ValueEnum};
use crossflip::report::{AnalysisFormat, AnalysisWriter};
use crossflip::{Analyzer, Board, Outcome, Size};

use crate::exit::{self, Failure, Status, say, unproven};
use crate::interrupt;
use crate::options::{EffortOptions, OutputOption, RuleOptions};
use crate::output::Output;
use crate::progress::Display;

pub const EXAMPLES: &str = "\
Examples:
  crossflip analyze --rule lights-out --size 1..20 --all-on-minimum
  crossflip analyze --rule lights-out --size 5 --quiet-patterns --distances
  crossflip analyze --rule lights-out --wrap --size 1..200 --format svg -o torus.svg";

#[derive(Args)]
pub struct Arguments {
    /// One size, N or RxC, or the squares from A to B inclusive
    #[arg(long, value_name = "SIZE|A..B")]
    size: Sizes,
    /// Draw a basis of the sets of presses that change nothing
    #[arg(long)]
    quiet_patterns: bool,
    /// Count the boards that need 0, 1, 2, ... presses, and show a hardest one
    #[arg(long)]
    distances: bool,
    /// Find the fewest presses for the board with every cell on
    #[arg(long)]
    all_on_minimum: bool,
    #[command(flatten)]
    rule: RuleOptions,
    /// How to write the results [default: as --output ends, or table]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    effort: EffortOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
    Svg,
}

/// At least one size.
#[derive(Clone)]
struct Sizes(Vec<Size>);

impl FromStr for Sizes {
    type Err = crossflip::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let Some((first, last)) = text.split_once("..") else { return Ok(Self(vec![text.parse()?])) };
        let (first, last): (Size, Size) = (first.parse()?, last.trim_start_matches('=').parse()?);
        if first.rows() != first.columns() || last.rows() != last.columns() || first.rows() > last.rows() {
            return Err(crossflip::Error::Invalid(
                "a range is of squares, from the smaller side to the larger, such as 1..20".into(),
            ));
        }
        (first.rows()..=last.rows()).map(|side| Size::new(side, side)).collect::<Result<_, _>>().map(Self)
    }
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    arguments.effort.threads.run(|| sweep(arguments))
}

fn sweep(arguments: &Arguments) -> Result<Status, Failure> {
    let (Sizes(sizes), time_limit) = (&arguments.size, arguments.effort.time_limit.0);
    let mut analyzer = Analyzer::new(arguments.rule.rule(|| Board::all_off(sizes[0]))?)
        .quiet_patterns(arguments.quiet_patterns)
        .distances(arguments.distances)
        .all_on_minimum(arguments.all_on_minimum)
        .time_limit(time_limit);
    sizes.iter().try_for_each(|&size| analyzer.check(size))?;

    let format = match arguments.output.format(arguments.format, Format::Table)? {
        Format::Table => AnalysisFormat::Table,
        Format::Csv => AnalysisFormat::Csv,
        Format::Json => AnalysisFormat::Json,
        Format::Svg => AnalysisFormat::Svg,
    };
    let out = Output::open(arguments.output.path.as_deref())?;
    let holds_rows_back = out.is_replacing() || format == AnalysisFormat::Svg;
    let results = Results(Mutex::new(Some(AnalysisWriter::new(out, format))));

    thread::scope(|scope| {
        let (_sweeping, ended) = mpsc::channel();
        let mut guard = holds_rows_back.then_some(|| results.save_if_interrupted(ended));
        let (mut display, mut status) = (Display::new(time_limit), Status::Done);
        for (done, &size) in sizes.iter().enumerate() {
            display.subject = format!("{size}: ");
            display
                .show(done as f64 / sizes.len() as f64, || format!("size {} of {}", done + 1, sizes.len()));
            let analysis = analyzer.analyze_watching(size, |progress| display.watch(progress))?;
            let mut writer = results.writer();
            display.clear();
            writer.as_mut().map_or(Ok(()), |writer| writer.write(&analysis))?;
            if let Some(solution) =
                analysis.all_on.as_ref().and_then(Outcome::solution).filter(|solution| !solution.is_optimal())
            {
                say(format_args!("{size}: {}", unproven(solution)));
                status = Status::Unproven;
            }
            if interrupt::requested() {
                say(format_args!("interrupted after {size}"));
                return save(&mut writer).map(|()| Status::Unproven);
            }
            // There is a row to lose now. With no thread to guard it, it is saved after the next size.
            if let Some(guard) = guard.take() {
                interrupt::catch();
                _ = thread::Builder::new().spawn_scoped(scope, guard);
            }
        }
        save(&mut results.writer()).map(|()| status)
    })
}

/// The rows so far, until they are saved.
struct Results(Mutex<Option<AnalysisWriter<Output>>>);

impl Results {
    fn writer(&self) -> MutexGuard<'_, Option<AnalysisWriter<Output>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// An elimination cannot be stopped, so this saves the finished rows and ends the process under it.
    fn save_if_interrupted(&self, ended: Receiver<()>) {
        while ended.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
            let mut writer = self.writer();
            if interrupt::unanswered() && writer.is_some() {
                say("\ninterrupted; the finished sizes are kept");
                process::exit(exit::number(save(&mut writer).map(|()| Status::Unproven)).into());
            }
        }
    }
}

fn save(writer: &mut Option<AnalysisWriter<Output>>) -> Result<(), Failure> {
    Ok(writer.take().map_or(Ok(()), |writer| writer.into_inner()?.commit())?)
}
