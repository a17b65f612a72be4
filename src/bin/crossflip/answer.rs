//! The formats of an answer, and what is said beside one.

use clap::Args;
use crossflip::report::{self, Format};
use crossflip::{Outcome, Puzzle, Solution};

use super::choices::{self, Choices};
use super::exit::{Failure, unproven};
use super::options::OutputOption;
use super::output::Output;

const FORMATS: Choices<Format> = &[
    ("judge", Format::Judge, "The count, then a press a line; -1 if unsolvable"),
    ("count", Format::Count, "The count alone"),
    ("grid", Format::Grid, "The presses as a board of 0 and 1"),
    ("pretty", Format::Pretty, "The board with its presses marked"),
    ("json", Format::Json, "One object a line"),
    ("svg", Format::Svg, "A picture with a caption"),
    ("png", Format::Png, "A picture, for boards of any size"),
    ("tikz", Format::Tikz, "A picture for LaTeX, with no caption"),
];

#[derive(Args)]
pub struct AnswerOptions {
    /// How to write the answer [default: as --output ends, or judge]
    #[arg(long, value_parser = choices::parser(FORMATS), help_heading = "Output")]
    format: Option<Format>,
    #[command(flatten)]
    pub output: OutputOption,
    #[command(flatten)]
    caption: CaptionOption,
}

impl AnswerOptions {
    pub fn format(&self, out: &Output, is_batch: bool) -> Result<Format, Failure> {
        match self.output.format(self.format, FORMATS, Format::Judge)? {
            Format::Svg | Format::Png | Format::Tikz if is_batch => {
                Failure::refused("a picture holds one board; leave out --batch or choose another --format")
            }
            Format::Pretty if out.takes_color() => self.caption.apply(Format::PrettyInColor, out),
            format => self.caption.apply(format, out),
        }
    }
}

#[derive(Args)]
pub struct CaptionOption {
    /// Draw a picture with no caption, key or numbers, as for a paper
    #[arg(long, help_heading = "Output", hide_short_help = true)]
    no_caption: bool,
}

impl CaptionOption {
    /// A format or its bare form, which only a picture has.
    pub fn choose<F>(&self, format: F, bare: Option<F>) -> Result<F, Failure> {
        match bare {
            _ if !self.no_caption => Ok(format),
            Some(bare) => Ok(bare),
            None => Failure::refused("--no-caption is for pictures; give --format svg or png"),
        }
    }

    pub fn apply(&self, format: Format, out: &Output) -> Result<Format, Failure> {
        let bare = match format {
            Format::Svg => Some(Format::BareSvg),
            Format::Png => out.expect_binary("PNG").map(|()| Some(Format::BarePng))?,
            Format::Tikz => Some(Format::Tikz),
            _ => None,
        };
        self.choose(format, bare)
    }
}

/// Whether the format has just given any remark on the same screen.
pub fn shows_remark(format: Format, out: &Output) -> bool {
    matches!(format, Format::Pretty | Format::PrettyInColor) && out.is_terminal()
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
        Outcome::Solved(solution) => match (solution.left().count(), solution.left_bound()) {
            (left, Some(bound)) if bound < left => {
                format!("not proven closest: {left} cells are left, and no end leaves under {bound}")
            }
            _ => unproven(solution),
        },
    }
}
