//! The options that most commands share: how hard to work, and where to write.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::Args;

use super::choices::Choices;
use super::exit::Failure;
use super::files::Inputs;
use super::output::Output;
use super::{endings, input, progress};

/// A duration, or none.
#[derive(Clone, Copy)]
pub struct TimeLimit(pub Option<Duration>);

impl FromStr for TimeLimit {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.parse::<f64>() {
            Ok(seconds) if seconds >= 0.0 => Ok(Self(Duration::try_from_secs_f64(seconds).ok())),
            _ if text == "none" => Ok(Self(None)),
            _ => Err("give a number of seconds, such as 0.5 or 60, or 'none'"),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Effort")]
pub struct EffortOptions {
    /// Seconds for each board's search, or none
    #[arg(long, value_name = "SECONDS|none", default_value = "10", allow_negative_numbers = true)]
    pub time_limit: TimeLimit,
    #[command(flatten)]
    pub threads: Threads,
}

#[derive(Args)]
pub struct Threads {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Effort", hide_short_help = true)]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    /// With no count given, threads start only if some work is large enough to need them.
    pub fn run<T: Send>(&self, work: impl FnOnce() -> Result<T, Failure> + Send) -> Result<T, Failure> {
        // One thread need not be a second one, whose start and whose own heap would cost a short run much.
        let on_this_thread =
            || rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();
        progress::showing_steps(|| match self.threads {
            Some(NonZeroUsize::MIN) if on_this_thread().is_ok() => work(),
            Some(threads) => crossflip::with_threads(threads.get(), work)?,
            None => work(),
        })
    }
}

#[derive(Args)]
pub struct OutputOption {
    /// Write to this file, which is left as it was if the run fails
    #[arg(short = 'o', long = "output", id = "output", value_name = "FILE", help_heading = "Output")]
    path: Option<PathBuf>,
}

impl OutputOption {
    /// Fails now, before any work, if the file cannot be written or is one of the run's inputs.
    pub fn open(&self, inputs: &Inputs) -> Result<Output, Failure> {
        let path = self.path.as_deref().filter(|path| !input::is_standard(path));
        inputs.check(path)?;
        Output::open(path)
    }

    /// The format that was given, or else the one that the file's ending names, or else the default.
    pub fn format<F: Copy>(&self, given: Option<F>, formats: Choices<F>, default: F) -> Result<F, Failure> {
        Ok(match (given, &self.path) {
            (None, Some(path)) => endings::format(path, formats)?.unwrap_or(default),
            (given, _) => given.unwrap_or(default),
        })
    }
}
