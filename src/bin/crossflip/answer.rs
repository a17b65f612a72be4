//! The formats of an answer, and what is said beside one.

use clap::{Args, ValueEnum};
use crossflip::{Outcome, Puzzle, Solution, report};

use super::exit::{Failure, unproven};
use super::files::Inputs;
use super::options::OutputOption;
use super::output::Output;

#[derive(Args)]
pub struct AnswerOptions {
    /// How to write the answer [default: as --output ends, or judge]
    #[arg(long, value_enum, help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    caption: CaptionOption,
    #[command(flatten)]
    output: OutputOption,
}

#[derive(Args)]
pub struct CaptionOption {
    /// Draw a picture with no caption, key or numbers, as for a paper
    #[arg(long, help_heading = "Output")]
    no_caption: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Picture {
    Svg,
    Png,
    Tikz,
}

impl CaptionOption {
    /// That of a picture, if one is wanted.
    pub fn format(&self, out: &Output, picture: Option<Picture>) -> Result<Option<report::Format>, Failure> {
        if picture == Some(Picture::Png) {
            out.expect_binary("PNG")?;
        }
        Ok(Some(match (picture, self.no_caption) {
            (None, true) => {
                return Failure::refused("--no-caption is for pictures; give --format svg or png");
            }
            (None, false) => return Ok(None),
            (Some(Picture::Svg), false) => report::Format::Svg,
            (Some(Picture::Svg), true) => report::Format::BareSvg,
            (Some(Picture::Png), false) => report::Format::Png,
            (Some(Picture::Png), true) => report::Format::BarePng,
            (Some(Picture::Tikz), _) => report::Format::Tikz,
        }))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The count, then a press a line; -1 if unsolvable
    Judge,
    /// The count alone
    Count,
    /// The presses as a board of 0 and 1
    Grid,
    /// The board with its presses marked
    Pretty,
    /// One object a line
    Json,
    /// A picture with a caption
    Svg,
    /// A picture, for boards of any size
    Png,
    /// A picture for LaTeX, with no caption
    Tikz,
}

impl AnswerOptions {
    pub fn open(&self, inputs: &Inputs) -> Result<Output, Failure> {
        self.output.open(inputs)
    }

    pub fn format(&self, out: &Output, is_batch: bool) -> Result<report::Format, Failure> {
        let (plain, picture) = match self.output.format(self.format, Format::Judge)? {
            Format::Judge => (report::Format::Judge, None),
            Format::Count => (report::Format::Count, None),
            Format::Grid => (report::Format::Grid, None),
            Format::Pretty if out.takes_color() => (report::Format::PrettyInColor, None),
            Format::Pretty => (report::Format::Pretty, None),
            Format::Json => (report::Format::Json, None),
            _ if is_batch => {
                return Failure::refused(
                    "a picture holds one board; leave out --batch or choose another --format",
                );
            }
            Format::Svg => (report::Format::Svg, Some(Picture::Svg)),
            Format::Png => (report::Format::Png, Some(Picture::Png)),
            Format::Tikz => (report::Format::Tikz, Some(Picture::Tikz)),
        };
        Ok(self.caption.format(out, picture)?.unwrap_or(plain))
    }
}

pub fn is_pretty(format: report::Format) -> bool {
    matches!(format, report::Format::Pretty | report::Format::PrettyInColor)
}

/// What a format of bare presses has no place for: their cost, and what they leave.
pub fn figures(puzzle: &Puzzle, solution: &Solution) -> Option<String> {
    let cost = solution.cost().map(|cost| format!("costs {cost}"));
    let left = report::shortfall(puzzle, solution).map(|left| format!("leaves {left}"));
    cost.into_iter()
        .chain(left)
        .reduce(|cost, left| format!("{cost} and {left}"))
        .map(|figures| format!("that {figures}"))
}

/// Why an outcome is not a proven answer.
pub fn remark(puzzle: &Puzzle, outcome: &Outcome) -> String {
    match outcome {
        Outcome::Unsolvable(certificate) => {
            let reason = report::reason(puzzle, certificate);
            let is_cut_short = report::reason_is_cut_short(puzzle, certificate);
            let rest = if is_cut_short { " (the answer in JSON lists them all)" } else { "" };
            format!("unsolvable: {reason}{rest} (rule: {})", puzzle.rule())
        }
        Outcome::Solved(solution)
            if solution.left_bound().is_some_and(|bound| bound < solution.left().count()) =>
        {
            let (left, bound) = (solution.left().count(), solution.left_bound().unwrap_or(0));
            format!("not proven closest: {left} cells are left, and no end leaves under {bound}")
        }
        Outcome::Solved(solution) => unproven(solution),
    }
}
