//! `crossflip analyze`: facts about a rule at one size or many.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use clap::{Args, ValueEnum};
use crossflip::report::{self, AnalysisFormat, AnalysisWriter};
use crossflip::{Analysis, Analyzer, Outcome};

use super::answer::{CaptionOption, Picture};
use super::exit::{self, Failure, Status, say, unproven};
use super::interrupt;
use super::options::{EffortOptions, OutputOption};
use super::output::Output;
use super::progress::Display;
use super::rules::{self, RuleOptions};
use super::shapes::{self, ShapeOption};
use super::sizes::Sizes;

pub const EXAMPLES: &str = "\
Examples:
  crossflip analyze --rule lights-out --size 1..20 --all-on-minimum
  crossflip analyze --rule lights-out --size 5 --quiet-patterns --distances
  crossflip analyze --rule lights-out --size 11 --hardest
  crossflip analyze --rule hex --shape triangle --size 3..21:2
  crossflip analyze --matrix checks.alist --minimum-distance
  crossflip analyze --rule knight --size 1..30x1..30 -o table.svg
  crossflip analyze --rule lights-out --wrap --size 1..200 --format svg -o torus.svg";

#[derive(Args)]
pub struct Arguments {
    /// A puzzle file or a link, or a board for its shape
    file: Option<PathBuf>,
    /// One size, N or RxC; the squares A..B or A..B:STEP; the rectangles A..BxC..D; or a list, as 3,5,7. A graph
    /// or a wiring needs none
    #[arg(long, value_name = "SIZES")]
    size: Option<Sizes>,
    #[command(flatten)]
    shape: ShapeOption,
    /// Draw a basis of the sets of presses that change nothing
    #[arg(long)]
    quiet_patterns: bool,
    /// Count the boards that need 0, 1, 2, ... presses, and show a hardest one
    #[arg(long)]
    distances: bool,
    /// Find the fewest presses for the board with every cell on
    #[arg(long)]
    all_on_minimum: bool,
    /// Find the most presses that any board needs, or bounds on that, and show such a board
    #[arg(long)]
    hardest: bool,
    /// Find the fewest presses that change nothing: with --matrix, the minimum distance of the code
    #[arg(long)]
    minimum_distance: bool,
    /// The goal of --hardest, --distances and --all-on-minimum [default: off]
    #[arg(long, value_name = "off|on|either|FILE|ROWS", allow_hyphen_values = true)]
    target: Option<PathBuf>,
    #[command(flatten)]
    rule: RuleOptions,
    /// How to write the results [default: as --output ends, or table]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    caption: CaptionOption,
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
    Png,
    Tikz,
}

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    arguments.effort.threads.run(|| sweep(arguments))
}

impl Arguments {
    /// Whether anything is asked that a target bears on.
    fn has_goal(&self) -> bool {
        self.hardest || self.distances || self.all_on_minimum
    }

    fn analyzer(&self) -> Result<(Analyzer, Sizes), Failure> {
        if self.target.is_some() && !self.has_goal() {
            return Failure::refused(
                "--target bears only on --hardest, --distances and --all-on-minimum; give one of them",
            );
        }
        let shape = self.shape.shape.as_deref().or(self.file.as_deref());
        let polygon = shape.and_then(shapes::polygon).filter(|_| self.file.is_none());
        if shape.is_some() && polygon.is_none() && self.size.as_ref().is_some_and(|sizes| sizes.count() > 1) {
            return Failure::refused("a file has one size; leave out the others");
        }
        let first = self.size.as_ref().and_then(|sizes| sizes.iter().next());
        let setting = self.shape.setting(self.file.as_deref(), first, &self.rule)?;
        let puzzle = setting.plain(self.target.as_deref(), &self.rule)?;
        let analyzer = Analyzer::new(puzzle.rule().clone())
            .quiet_patterns(self.quiet_patterns)
            .distances(self.distances)
            .all_on_minimum(self.all_on_minimum)
            .hardest(self.hardest)
            .minimum_distance(self.minimum_distance)
            .target(puzzle.target().clone())
            .time_limit(self.effort.time_limit.0);
        let sizes =
            self.size.clone().filter(|_| self.file.is_none()).unwrap_or_else(|| puzzle.board().size().into());
        let analyzer = match shape.map(|_| polygon) {
            Some(Some(polygon)) => analyzer.polygon(polygon),
            Some(None) => analyzer.shape(puzzle.board()),
            None => analyzer,
        };
        Ok((analyzer, sizes))
    }

    fn format(&self, out: &Output) -> Result<AnalysisFormat, Failure> {
        let (plain, picture) = match self.output.format(self.format, Format::Table)? {
            Format::Table => (AnalysisFormat::Table, None),
            Format::Csv => (AnalysisFormat::Csv, None),
            Format::Json => (AnalysisFormat::Json, None),
            Format::Png if !self.quiet_patterns || self.has_goal() || self.minimum_distance => {
                return Failure::refused(
                    "a PNG picture shows only --quiet-patterns; for anything else, use --format svg",
                );
            }
            Format::Svg => (AnalysisFormat::Svg, Some(Picture::Svg)),
            Format::Png => (AnalysisFormat::Png, Some(Picture::Png)),
            Format::Tikz => (AnalysisFormat::Tikz, Some(Picture::Tikz)),
        };
        let bare = match self.caption.format(out, picture)? {
            Some(report::Format::BareSvg) => AnalysisFormat::BareSvg,
            Some(report::Format::BarePng) => AnalysisFormat::BarePng,
            Some(report::Format::Tikz) => AnalysisFormat::Tikz,
            _ => return Ok(plain),
        };
        match self.quiet_patterns || self.hardest || self.distances || self.minimum_distance {
            true => Ok(bare),
            false => Failure::refused(
                "such a picture shows only boards; give --quiet-patterns, --hardest or --minimum-distance",
            ),
        }
    }
}

/// What an analysis leaves unproven.
fn doubts(analysis: &Analysis) -> impl Iterator<Item = String> {
    let all_on =
        analysis.all_on.iter().filter_map(Outcome::solution).filter(|solution| !solution.is_optimal());
    let hardest =
        analysis.hardest.iter().filter(|hardest| hardest.count < hardest.upper_bound).map(|hardest| {
            format!(
                "not proven hardest: a board that needs {} presses was found, and none needs more than {}",
                hardest.count, hardest.upper_bound
            )
        });
    let distance = analysis.minimum_distance.iter().filter(|distance| !distance.is_proven()).map(|distance| {
        let (count, bound) = (distance.count().unwrap_or(0), distance.lower_bound);
        format!("not proven lightest: a quiet pattern of {count} presses was found, and none has under {bound}")
    });
    all_on.map(unproven).chain(hardest).chain(distance)
}

fn sweep(arguments: &Arguments) -> Result<Status, Failure> {
    let target = arguments.target.as_deref().and_then(rules::target_file);
    let inputs = arguments.shape.inputs(arguments.file.as_deref(), &arguments.rule).and("--target", target);
    let out = arguments.output.open(&inputs)?;
    let ((analyzer, sizes), time_limit) = (arguments.analyzer()?, arguments.effort.time_limit.0);
    // A sweep of more sizes than this starts at once, and meets any later fault as it goes.
    sizes.iter().take(1 << 20).try_for_each(|size| analyzer.check(size))?;
    let format = arguments.format(&out)?;
    let holds_rows_back = out.is_replacing()
        || match format {
            AnalysisFormat::Csv | AnalysisFormat::Json => false,
            AnalysisFormat::Table => arguments.hardest || arguments.distances || arguments.minimum_distance,
            _ => true,
        };
    let results = Results(Mutex::new(Some(AnalysisWriter::new(out, format))));

    thread::scope(|scope| {
        let (_sweeping, ended) = mpsc::channel();
        let mut guard = holds_rows_back.then_some(|| results.save_if_interrupted(ended));
        let (mut display, mut status) = (Display::new(time_limit), Status::Done);
        let count = sizes.count();
        for (done, size) in sizes.iter().enumerate() {
            display.subject = format!("{size}: ");
            display.show(done as f64 / count as f64, || format!("size {} of {}", done + 1, count));
            let analysis = analyzer.analyze_watching(size, |progress| match arguments.hardest {
                true => display.watch_range(progress),
                false => display.watch(progress),
            })?;
            let mut writer = results.writer();
            display.clear();
            writer.as_mut().map_or(Ok(()), |writer| writer.write(&analysis))?;
            for doubt in doubts(&analysis) {
                say(format_args!("{size}: {doubt}"));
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

    /// A size may be long in any of its steps, so this saves the finished rows and ends the process under it.
    fn save_if_interrupted(&self, ended: Receiver<()>) {
        while ended.recv_timeout(Duration::from_millis(50)) == Err(RecvTimeoutError::Timeout) {
            let mut writer = self.writer();
            if interrupt::unanswered() && writer.is_some() {
                say("\ninterrupted; the finished sizes are kept");
                process::exit(exit::code(save(&mut writer).map(|()| Status::Unproven)).into());
            }
        }
    }
}

fn save(writer: &mut Option<AnalysisWriter<Output>>) -> Result<(), Failure> {
    Ok(writer.take().map_or(Ok(()), |writer| writer.into_inner()?.commit())?)
}
