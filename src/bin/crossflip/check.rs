//! `crossflip check`: a checker in the conventions of testlib and of Kattis.
//!
//! Judges read the exit code as a verdict, so nothing here may end with the 2 that means bad usage
//! elsewhere: to testlib that blames the contestant.

use std::ffi::OsString;
use std::fmt::Display;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use crossflip::{Cause, Diagnostic, Solver, Verdict};

use super::exit::{as_option, say};
use super::input::{self, Input};
use super::options::EffortOptions;
use super::output;
use super::puzzle::{BoardSource, PuzzleOptions};
use super::terms::unlisted;

pub const EXAMPLES: &str = "\
Examples:
  crossflip generate --size 4 > board.txt
  crossflip board.txt > output.txt
  crossflip check board.txt output.txt
  crossflip check --protocol kattis board.txt /dev/null . < output.txt

Exit codes: testlib 0 accepted, 1 wrong, 2 malformed; Kattis 42 accepted, 43 wrong or malformed;
3 in either for anything that is not the contestant's fault";

pub const NOT_THE_CONTESTANT: u8 = 3;

#[derive(Args)]
#[command(
    override_usage = "crossflip check [OPTIONS] INPUT OUTPUT [ANSWER [REPORT [-appes]]]\n       crossflip check [OPTIONS] --protocol kattis INPUT ANSWER FEEDBACK_DIR [FLAGS] < OUTPUT"
)]
#[command(mut_args = unlisted(&["costs", "closest"]))]
pub struct Arguments {
    /// The board, the contestant's output, the jury's answer and where to report, in the protocol's order
    #[arg(required = true, value_name = "FILES")]
    files: Vec<PathBuf>,
    /// INPUT holds many boards, and OUTPUT an answer to each
    #[arg(long)]
    batch: bool,
    /// The judge's calling convention
    #[arg(long, value_enum, default_value = "testlib")]
    protocol: Protocol,
    /// Write testlib's REPORT as XML; also spelt -appes
    #[arg(long, hide_short_help = true)]
    appes: bool,
    /// The test's set, which a testlib judge may pass; it changes nothing
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, hide_short_help = true)]
    testset: Option<OsString>,
    /// The test's group, likewise
    #[arg(long, value_name = "NAME", allow_hyphen_values = true, hide_short_help = true)]
    group: Option<OsString>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    effort: EffortOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Protocol {
    Testlib,
    Kattis,
}

impl Arguments {
    pub fn is_kattis(&self) -> bool {
        self.protocol == Protocol::Kattis
    }

    pub fn has_kattis_files(&self) -> bool {
        self.files.len() >= 3
    }
}

/// testlib's one flag has a single dash, which clap would read as several short ones.
pub fn as_long_flag(argument: OsString) -> OsString {
    if argument.eq_ignore_ascii_case("-appes") { "--appes".into() } else { argument }
}

pub fn bad_usage(error: &clap::Error) -> u8 {
    fail(error.to_string().trim_start_matches("error: ").trim_end())
}

fn fail(message: impl Display) -> u8 {
    say(format_args!("FAIL {message}"));
    NOT_THE_CONTESTANT
}

pub fn run(arguments: &Arguments) -> u8 {
    let files: Vec<&Path> = arguments.files.iter().map(PathBuf::as_path).collect();
    let (board, output, answer, report) = match (arguments.protocol, &files[..], arguments.appes) {
        (Protocol::Testlib, &[board, output], false) => (board, output, None, None),
        (Protocol::Testlib, &[board, output, answer], false) => (board, output, Some(answer), None),
        (Protocol::Testlib, &[board, output, answer, report], _) => {
            (board, output, Some(answer), Some(report.into()))
        }
        (Protocol::Testlib, ..) => return fail("the arguments are INPUT OUTPUT [ANSWER [REPORT [-appes]]]"),
        // A problem's validator flags follow. They are for the default validator, and mean nothing here.
        (Protocol::Kattis, &[board, answer, feedback, ..], false) => {
            (board, Path::new("-"), Some(answer), Some(feedback.join("judgemessage.txt")))
        }
        (Protocol::Kattis, ..) => {
            return fail("the arguments are INPUT ANSWER FEEDBACK_DIR, with the output on standard input");
        }
    };
    let inputs =
        arguments.puzzle.inputs().and("INPUT", [board]).and("OUTPUT", [output]).and("ANSWER", answer);
    if let Err(failure) = inputs.check(report.as_deref()) {
        return fail(failure);
    }
    let verdict = judge(arguments, board, output, answer);
    let reported = match arguments.protocol {
        Protocol::Testlib => testlib(&verdict, report.as_deref(), arguments.appes),
        Protocol::Kattis => kattis(&verdict, report.as_deref()),
    };
    reported.unwrap_or_else(fail)
}

fn judge(arguments: &Arguments, board: &Path, output: &Path, answer: Option<&Path>) -> Verdict {
    let verdict = arguments.effort.threads.run(|| {
        let cases = match arguments.batch {
            true => arguments.puzzle.batch(Input::open(board)?)?.collect::<Result<_, _>>()?,
            false => vec![arguments.puzzle.single(BoardSource::Text(Input::open(board)?), |_| Ok(()))?],
        };
        let answer = answer.map_or_else(|| Ok(Input::inline("no answer", "")), Input::open)?.bytes;
        // As in testlib, a program that wrote no output file is at fault.
        if !input::is_standard(output) && matches!(output.try_exists(), Ok(false)) {
            let problem = format!("there is no output file {}", input::shown(output));
            return Ok(Verdict::Malformed(Diagnostic::new(Cause::Malformed, problem)));
        }
        let mut solver = Solver::new().time_limit(arguments.effort.time_limit.0);
        let output = Input::open(output)?.bytes;
        let verdict = match arguments.batch {
            true => crossflip::check_batch(&mut solver, &cases, output, answer),
            false => crossflip::check(&mut solver, &cases[0], output, answer),
        };
        Ok(verdict.worded(as_option))
    });
    verdict.unwrap_or_else(|failure| Verdict::Failed(Diagnostic::new(Cause::Invalid, failure.to_string())))
}

fn testlib(verdict: &Verdict, report: Option<&Path>, appes: bool) -> Result<u8, String> {
    let (code, heading, outcome) = match verdict {
        Verdict::Accepted(_) => (0, "ok", "accepted"),
        Verdict::Wrong(_) => (1, "wrong answer", "wrong-answer"),
        Verdict::Malformed(_) => (2, "wrong output format", "presentation-error"),
        Verdict::Failed(_) => (NOT_THE_CONTESTANT, "FAIL", "fail"),
    };
    let message = verdict.reason();
    let xml = format!(
        "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{}</result>\n",
        ascii_xml(message)
    );
    write_report(report, if appes { &xml } else { message })?;
    say(format_args!("{heading} {message}"));
    Ok(code)
}

/// Text for XML in plain ASCII, which reads the same in the encoding that testlib declares.
fn ascii_xml(text: &str) -> String {
    let escape = |symbol: char| match symbol {
        '&' | '<' | '>' | '"' | '\u{7f}'..='\u{fffd}' | '\u{10000}'.. => format!("&#{};", u32::from(symbol)),
        ' '..='~' => symbol.to_string(),
        _ => ".".into(),
    };
    text.chars().map(escape).collect()
}

fn kattis(verdict: &Verdict, report: Option<&Path>) -> Result<u8, String> {
    let code = match verdict {
        Verdict::Accepted(_) => 42,
        Verdict::Wrong(_) | Verdict::Malformed(_) => 43,
        Verdict::Failed(message) => fail(message),
    };
    write_report(report, &format!("{}\n", verdict.reason())).map(|()| code)
}

/// In place, since a judge may give leave to write the file but not its folder.
fn write_report(path: Option<&Path>, text: &str) -> Result<(), String> {
    let Some(path) = path else { return Ok(()) };
    let file = output::open_stream(path).unwrap_or_else(|| File::create(path));
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(|error| output::unwritable(path, &error))
}
