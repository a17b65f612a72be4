//! The crossflip command line: arguments, files and exit codes around the library.

mod analyze;
mod answer;
mod check;
mod choices;
mod endings;
mod exit;
mod explain;
mod export;
mod files;
mod generate;
mod goal;
mod input;
mod interrupt;
mod marks;
mod matrix;
mod options;
mod output;
mod progress;
mod prove;
mod puzzle;
mod rules;
mod setting;
mod shapes;
mod sizes;
mod solutions;
mod solve;
mod terms;
mod worksheet;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use exit::{Failure, Status};
use output::Output;

/// Solves toggle puzzles in the fewest presses, by linear algebra over GF(2).
///
/// With no command it solves one board, so `crossflip < board.txt` answers POJ 2965.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = solve::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Arguments,
}

// Only the command that is called has its options built, which shortens every start. A doc comment on a
// struct of options would then replace the command's summary, so those have plain comments.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Find the fewest presses, or the reason why none will do (the default)
    #[command(after_help = solve::EXAMPLES)]
    Solve(solve::Arguments),
    /// List or count every solution, or every shortest one
    #[command(after_help = solutions::EXAMPLES)]
    Solutions(solutions::Arguments),
    /// Solve a board whose proof takes hours: resumably, and in shards on many machines
    #[command(after_help = prove::EXAMPLES)]
    Prove(prove::Arguments),
    /// Work a puzzle through step by step, as text, Markdown, LaTeX or an interactive page
    #[command(after_help = explain::EXAMPLES)]
    Explain(explain::Arguments),
    /// Set a batch of boards as printable exercises, or write their key
    #[command(after_help = worksheet::EXAMPLES)]
    Worksheet(worksheet::Arguments),
    /// Report a rule's rank, nullity, quiet patterns and hardest boards, at one size or many
    #[command(after_help = analyze::EXAMPLES)]
    Analyze(analyze::Arguments),
    /// Make boards to solve, for exercises and test sets
    #[command(after_help = generate::EXAMPLES)]
    Generate(generate::Arguments),
    /// Judge a contestant's answer, as a testlib or Kattis checker
    #[command(after_help = check::EXAMPLES)]
    Check(check::Arguments),
    /// Write the puzzle itself: as a file, a link, a picture, or a problem for another solver
    #[command(after_help = export::EXAMPLES)]
    Export(export::Arguments),
    /// Write a rule's matrix, or do linear algebra over GF(2) on any matrix
    #[command(after_help = matrix::EXAMPLES)]
    Matrix(matrix::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
}

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  mkdir -p ~/.local/share/bash-completion/completions
  crossflip completions bash > ~/.local/share/bash-completion/completions/crossflip";

fn main() -> ExitCode {
    run(&std::env::args_os().collect::<Vec<_>>()).into()
}

/// Gives the exit code. The Python package calls this too, so these files import from `super`, not `crate`.
pub fn run(arguments: &[OsString]) -> u8 {
    let named = named_command(arguments);
    let checking = named == Some("check");
    if let Some(name) = named.filter(|name| !checking && comes_late(name, arguments)) {
        return exit::code(Failure::refused(format!(
            "options go after the command: crossflip {name} [OPTIONS]"
        )));
    }
    if let Some(word) = unknown_command(arguments) {
        let names: Vec<_> =
            Cli::command().get_subcommands().map(|command| command.get_name().to_owned()).collect();
        let names = names.join(", ");
        return exit::code(Failure::refused(format!(
            "there is no command or file '{word}'; the commands are {names}"
        )));
    }
    exit::on_abort(if checking { check::NOT_THE_CONTESTANT } else { exit::REFUSED });
    let parsed = Cli::try_parse_from(arguments.iter().cloned().map(check::as_long_flag));
    let cli = match parsed.or_else(|error| without_validator_flags(arguments).ok_or(error)) {
        Ok(cli) => cli,
        // clap takes a second file for a command.
        Err(error) if named.is_none() && error.get(ContextKind::InvalidSubcommand).is_some() => {
            return exit::code(Failure::refused("give one file; --batch solves many boards from one"));
        }
        Err(error) => {
            // clap quotes arguments as they are, so it is asked again with any control characters escaped.
            let escaped = arguments.iter().map(|argument| input::shown(Path::new(argument)).into());
            let error = Cli::try_parse_from(escaped.map(check::as_long_flag)).err().unwrap_or(error);
            return if checking && error.use_stderr() { check::bad_usage(&error) } else { error.exit() };
        }
    };
    exit::code(match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(options) if options.board.is_missing_at_terminal() => help(arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Solutions(arguments) => solutions::run(&arguments),
        Command::Prove(arguments) => prove::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Worksheet(arguments) => worksheet::run(&arguments),
        Command::Analyze(arguments) => analyze::run(&arguments),
        Command::Generate(arguments) => generate::run(&arguments),
        Command::Check(arguments) => return check::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Matrix(arguments) => matrix::run(&arguments),
        Command::Completions { shell } => completions(shell),
    })
}

/// The call of a Kattis judge, less those flags after its files that are not this program's. A problem sets
/// them for whatever validator it has.
fn without_validator_flags(arguments: &[OsString]) -> Option<Cli> {
    let check_in = |words: &[&OsString]| match Cli::try_parse_from(words.iter().copied()).ok()?.command {
        Some(Command::Check(check)) => Some(check),
        _ => None,
    };
    let mut kept = Vec::new();
    for argument in arguments.iter().filter(|_| named_command(arguments) == Some("check")) {
        kept.push(argument);
        let is_unknown = Cli::try_parse_from(kept.iter().copied())
            .is_err_and(|error| error.kind() == ErrorKind::UnknownArgument);
        if is_unknown {
            kept.pop();
            check_in(&kept).filter(check::Arguments::has_kattis_files)?;
        }
    }
    check_in(&kept).filter(check::Arguments::is_kattis).and_then(|_| Cli::try_parse_from(kept).ok())
}

/// A first word that is neither a command nor a file, and does not look like a file's name.
fn unknown_command(arguments: &[OsString]) -> Option<&str> {
    let is_word = |word: &&str| {
        word.starts_with(|first: char| first.is_ascii_lowercase())
            && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
    };
    let word = arguments.get(1)?.to_str().filter(is_word)?;
    (word != "help" && !Command::has_subcommand(word) && !Path::new(word).exists()).then_some(word)
}

/// Whether a command follows an option, where it would be taken for the board's file.
fn comes_late(name: &str, arguments: &[OsString]) -> bool {
    if arguments[1] == name || Path::new(name).exists() {
        return false;
    }
    let parsed = Cli::command().ignore_errors(true).try_get_matches_from(arguments);
    parsed.is_ok_and(|parsed| parsed.get_raw("file").is_some_and(|file| file.eq([name])))
}

/// The first argument that is the name of a command, even if the arguments do not parse.
fn named_command(arguments: &[OsString]) -> Option<&str> {
    arguments
        .iter()
        .skip(1)
        .filter_map(|argument| argument.to_str())
        .find(|name| Command::has_subcommand(name))
}

/// For a call with no board at a terminal, which is a mistake only if it has options.
fn help(arguments: &[OsString]) -> Result<Status, Failure> {
    Cli::command().print_help()?;
    let is_bare = arguments.iter().skip(1).all(|word| word == "solve");
    if is_bare { Ok(Status::Done) } else { Failure::refused(puzzle::NO_BOARD) }
}

fn completions(shell: clap_complete::Shell) -> Result<Status, Failure> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "crossflip", &mut script);
    let mut out = Output::open(None)?;
    out.write_all(&script)?;
    out.commit()?;
    Ok(Status::Done)
}
