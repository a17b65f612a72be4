//! `crossflip check`: a checker in the conventions of testlib and of Kattis.
//!
//! Judges read the exit code as a verdict, so nothing here may end with the 2 that means bad usage
//! elsewhere: to testlib that blames the contestant.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use crossflip::{Solver, Verdict};

use super::exit::{Failure, as_option, say};
use super::input::{self, Input};
use super::options::{BoardSource, EffortOptions, PuzzleOptions};
use super::output;

pub const EXAMPLES: &str = "\
Examples:
  crossflip check board.txt output.txt
  crossflip check --batch cases.txt output.txt
  crossflip check --protocol kattis board.txt answer.txt feedback/ < output.txt
  oj test --command ./solution --judge-command 'crossflip check'

Exit codes: testlib 0 accepted, 1 wrong, 2 malformed; Kattis 42 accepted, 43 wrong or malformed;
3 in either for anything that is not the contestant's fault";

const NOT_THE_CONTESTANT: u8 = 3;

#[derive(Args)]
#[command(
    override_usage = "crossflip check [OPTIONS] INPUT OUTPUT [ANSWER [REPORT [-appes]]]\n       crossflip check [OPTIONS] --protocol kattis INPUT ANSWER FEEDBACK_DIR [FLAGS] < OUTPUT"
)]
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
    #[arg(long)]
    appes: bool,
    /// The test's set, which a testlib judge may pass; it changes nothing
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    testset: Option<OsString>,
    /// The test's group, likewise
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    group: Option<OsString>,
    #[command(flatten)]
    puzzle: PuzzleOptions,
    #[command(flatten)]
    effort: EffortOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Protocol {
    Testlib,
    Kattis,
}

/// testlib's one flag has a single dash, which clap would read as several short ones.
pub fn as_long_flag(argument: OsString) -> OsString {
    if argument.eq_ignore_ascii_case("-appes") { "--appes".into() } else { argument }
}

pub fn bad_usage(error: &clap::Error) -> u8 {
    say(format_args!("FAIL {}", error.to_string().trim_start_matches("error: ").trim_end()));
    NOT_THE_CONTESTANT
}

pub fn run(arguments: &Arguments) -> u8 {
    match (arguments.protocol, &arguments.files[..]) {
        (Protocol::Testlib, [board, output, rest @ ..])
            if rest.len() == 2 || rest.len() < 2 && !arguments.appes =>
        {
            let verdict = judge(arguments, board, output, rest.first());
            testlib(verdict, rest.get(1), arguments.appes)
        }
        (Protocol::Testlib, _) => testlib(
            Verdict::Failed("the arguments are INPUT OUTPUT [ANSWER [REPORT [-appes]]]".into()),
            None,
            false,
        ),
        // A problem's validator flags follow. They are for the default validator, and mean nothing here.
        (Protocol::Kattis, [board, answer, feedback, ..]) if !arguments.appes => {
            kattis(&judge(arguments, board, Path::new("-"), Some(answer)), feedback)
        }
        (Protocol::Kattis, _) => testlib(
            Verdict::Failed(
                "the arguments are INPUT ANSWER FEEDBACK_DIR, with the output on standard input".into(),
            ),
            None,
            false,
        ),
    }
}

fn judge(arguments: &Arguments, board: &Path, output: &Path, answer: Option<&PathBuf>) -> Verdict {
    let verdict = arguments.effort.threads.run(|| {
        let files = [Some(board), Some(output), answer.map(PathBuf::as_path)].into_iter().flatten();
        if files.filter(|path| input::is_standard(path)).count()
            + usize::from(arguments.puzzle.reads_standard_input())
            > 1
        {
            return Failure::refused("only one file can be standard input");
        }
        let cases = match arguments.batch {
            true => arguments.puzzle.batch(Input::open(board)?)?.collect::<Result<_, _>>()?,
            false => vec![arguments.puzzle.single(BoardSource::Text(Input::open(board)?))?],
        };
        let answer = answer
            .map(|path| Input::open(path))
            .transpose()?
            .map_or_else(|| Box::new(io::empty()) as _, |input| input.bytes);
        // As in testlib, a program that wrote no output file is at fault.
        if !input::is_standard(output) && matches!(output.try_exists(), Ok(false)) {
            return Ok(Verdict::Malformed(format!("there is no output file {}", input::shown(output))));
        }
        let mut solver = Solver::new().time_limit(arguments.effort.time_limit.0);
        let output = Input::open(output)?.bytes;
        let verdict = match arguments.batch {
            true => crossflip::check_batch(&mut solver, &cases, output, answer),
            false => crossflip::check(&mut solver, &cases[0], output, answer),
        };
        Ok(verdict.worded(as_option))
    });
    verdict.unwrap_or_else(|failure| Verdict::Failed(failure.to_string()))
}

fn testlib(verdict: Verdict, report: Option<&PathBuf>, appes: bool) -> u8 {
    let (code, heading, outcome, message) = match verdict {
        Verdict::Accepted(message) => (0, "ok", "accepted", message),
        Verdict::Wrong(message) => (1, "wrong answer", "wrong-answer", message),
        Verdict::Malformed(message) => (2, "wrong output format", "presentation-error", message),
        Verdict::Failed(message) => (NOT_THE_CONTESTANT, "FAIL", "fail", message),
    };
    if let Some(path) = report {
        let xml = || {
            format!(
                "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{}</result>\n",
                ascii_xml(&message)
            )
        };
        if let Err(error) = write_report(path, &if appes { xml() } else { message.clone() }) {
            return unwritable(path, &error);
        }
    }
    say(format_args!("{heading} {message}"));
    code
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

fn kattis(verdict: &Verdict, feedback: &Path) -> u8 {
    let (code, message) = match verdict {
        Verdict::Accepted(message) => (42, message),
        Verdict::Wrong(message) | Verdict::Malformed(message) => (43, message),
        Verdict::Failed(message) => {
            say(format_args!("FAIL {message}"));
            (NOT_THE_CONTESTANT, message)
        }
    };
    let path = feedback.join("judgemessage.txt");
    write_report(&path, &format!("{message}\n")).map_or_else(|error| unwritable(&path, &error), |()| code)
}

fn write_report(path: &Path, text: &str) -> io::Result<()> {
    output::open_stream(path).unwrap_or_else(|| File::create(path))?.write_all(text.as_bytes())
}

fn unwritable(path: &Path, error: &io::Error) -> u8 {
    say(format_args!("FAIL {}", output::unwritable(path, error)));
    NOT_THE_CONTESTANT
}
