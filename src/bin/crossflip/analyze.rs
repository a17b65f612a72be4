//! `crossflip analyze`: facts about a rule at one size or many.

use std::str::FromStr;

use clap::{Args, ValueEnum};
use crossflip::report::{AnalysisFormat, AnalysisWriter};
use crossflip::{Analyzer, Board, Outcome, Size};

use crate::exit::{Failure, Status, say, unproven};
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
    /// How to write the results
    #[arg(long, value_enum, default_value = "table", help_heading = "Output")]
    format: Format,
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

    let format = match arguments.format {
        Format::Table => AnalysisFormat::Table,
        Format::Csv => AnalysisFormat::Csv,
        Format::Json => AnalysisFormat::Json,
        Format::Svg => AnalysisFormat::Svg,
    };
    let mut out = Output::open(arguments.output.path.as_deref())?;
    let (mut writer, mut display) = (AnalysisWriter::new(&mut out, format), Display::new(time_limit));
    let mut status = Status::Done;
    for (done, &size) in sizes.iter().enumerate() {
        display.subject = format!("{size}: ");
        display.show(done as f64 / sizes.len() as f64, || format!("size {} of {}", done + 1, sizes.len()));
        let analysis = analyzer.analyze_watching(size, |progress| display.watch(progress))?;
        display.clear();
        writer.write(&analysis)?;
        if let Some(solution) =
            analysis.all_on.as_ref().and_then(Outcome::solution).filter(|solution| !solution.is_optimal())
        {
            say(format_args!("{size}: {}", unproven(solution)));
            status = Status::Unproven;
        }
        if interrupt::requested() {
            say(format_args!("interrupted after {size}"));
            status = Status::Unproven;
            break;
        }
    }
    writer.finish()?;
    out.commit()?;
    Ok(status)
}
