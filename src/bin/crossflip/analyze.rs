//! `crossflip analyze`: facts about a rule at one size or many.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use clap::Args;
use crossflip::report::{AnalysisFormat as Format, AnalysisWriter};
use crossflip::{Analysis, Analyzer, Outcome};

use super::answer::CaptionOption;
use super::choices::{self, Choices};
use super::exit::{self, Failure, Status, say, unproven};
use super::goal::TargetOption;
use super::options::{EffortOptions, OutputOption};
use super::output::Output;
use super::progress::Display;
use super::setting::{SettingOptions, without_locks};
use super::sizes::Sizes;
use super::{interrupt, shapes};

pub const EXAMPLES: &str = "\
Examples:
  crossflip analyze --rule lights-out --size 1..20 --all-on-minimum
  crossflip analyze --rule lights-out --size 5 --quiet-patterns --distances
  crossflip analyze --rule lights-out --size 5 --hardest
  crossflip analyze --rule hex --shape triangle --size 3..21:2
  echo 1010101/0110011/0001111 | crossflip analyze --matrix - --minimum-distance
  crossflip analyze --rule knight --size 1..30x1..30 -o table.svg
  crossflip analyze --rule lights-out --wrap --size 1..200 -o torus.svg

--target sets the goal of --hardest, --distances and --all-on-minimum.";

#[derive(Args)]
pub struct Arguments {
    /// A puzzle file or a link, or a board for its shape
    file: Option<PathBuf>,
    /// N or RxC; the squares A..B or A..B:STEP; the rectangles A..BxC..D; or a list, as 3,5,7
    ///
    /// A graph or a wiring needs none.
    #[arg(long, value_name = "SIZES")]
    size: Option<Sizes>,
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
    #[command(flatten)]
    setting: SettingOptions,
    #[command(flatten)]
    target: TargetOption,
    /// How to write the results [default: as --output ends, or table]
    #[arg(long, value_parser = choices::parser(FORMATS), help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    output: OutputOption,
    #[command(flatten)]
    caption: CaptionOption,
    #[command(flatten)]
    effort: EffortOptions,
}

const FORMATS: Choices<Format> = &[
    ("table", Format::Table, "Aligned columns, and then any boards"),
    ("csv", Format::Csv, "A header, and a line for each size"),
    ("json", Format::Json, "An object for each size"),
    ("svg", Format::Svg, "Charts, and any boards"),
    ("png", Format::Png, "The quiet patterns alone"),
    ("tikz", Format::Tikz, "The boards alone, for LaTeX"),
];

pub fn run(arguments: &Arguments) -> Result<Status, Failure> {
    arguments.effort.threads.run(|| sweep(arguments))
}

impl Arguments {
    /// Whether anything is asked that a target bears on.
    fn has_goal(&self) -> bool {
        self.hardest || self.distances || self.all_on_minimum
    }

    /// Whether each size gets a hardest board or a lightest quiet pattern.
    fn seeks_a_board(&self) -> bool {
        self.hardest || self.distances || self.minimum_distance
    }

    fn analyzer(&self) -> Result<(Analyzer, Sizes), Failure> {
        if self.target.is_given() && !self.has_goal() {
            return Failure::refused(
                "--target bears only on --hardest, --distances and --all-on-minimum; give one of them",
            );
        }
        let shape = self.setting.shape.as_deref().or(self.file.as_deref());
        let polygon = shape.and_then(shapes::polygon).filter(|_| self.file.is_none());
        if shape.is_some() && polygon.is_none() && self.size.as_ref().is_some_and(|sizes| sizes.count() > 1) {
            return Failure::refused("a file has one size; leave out the others");
        }
        let first = self.size.as_ref().and_then(|sizes| sizes.iter().next());
        let puzzle = without_locks(self.setting.puzzle(self.file.as_deref(), first, Some(&self.target))?)?;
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
        let analyzer = match polygon {
            Some(polygon) => analyzer.polygon(polygon),
            None if shape.is_some() => analyzer.shape(puzzle.board()),
            None => analyzer,
        };
        Ok((analyzer, sizes))
    }

    fn format(&self, out: &Output) -> Result<Format, Failure> {
        let format = self.output.format(self.format, FORMATS, Format::Table)?;
        let bare = match format {
            Format::Png if !self.quiet_patterns || self.has_goal() || self.minimum_distance => {
                return Failure::refused(
                    "a PNG picture shows only --quiet-patterns; for anything else, use --format svg",
                );
            }
            Format::Png => out.expect_binary("PNG").map(|()| Some(Format::BarePng))?,
            Format::Svg => Some(Format::BareSvg),
            Format::Tikz => Some(Format::Tikz),
            _ => None,
        };
        match self.caption.choose(format, bare)? {
            Format::BareSvg | Format::Tikz if !self.quiet_patterns && !self.seeks_a_board() => {
                Failure::refused(
                    "such a picture shows only boards; give --quiet-patterns, --hardest or --minimum-distance, \
                     or --format csv for a table",
                )
            }
            format => Ok(format),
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
    let inputs = arguments.target.inputs(arguments.setting.inputs(arguments.file.as_deref()));
    let out = arguments.output.open(&inputs)?;
    let ((analyzer, sizes), time_limit) = (arguments.analyzer()?, arguments.effort.time_limit.0);
    // A sweep of more sizes than this starts at once, and meets any later fault as it goes.
    sizes.iter().take(1 << 20).try_for_each(|size| analyzer.check(size))?;
    let format = arguments.format(&out)?;
    let holds_rows_back = out.is_replacing()
        || match format {
            Format::Csv | Format::Json => false,
            Format::Table => arguments.seeks_a_board(),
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
