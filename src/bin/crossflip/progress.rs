//! A progress bar on standard error: only at a terminal, and only once work has lasted a moment.

use std::io::{self, IsTerminal};
use std::ops::ControlFlow;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use crossflip::{Progress, ProofProgress, StepProgress};
use indicatif::{HumanDuration, MultiProgress, ProgressBar, ProgressStyle};

use super::interrupt;
use super::output::terminal_is_dumb;

const DELAY: Duration = Duration::from_millis(400);
const REDRAW: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;

/// A step within a sweep has a bar of its own, below the sweep's.
static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

pub struct Display {
    time_limit: Option<Duration>,
    /// `None` away from a terminal.
    next_draw: Option<Instant>,
    bar: Option<ProgressBar>,
    /// What is being worked on, if there is more than one thing.
    pub subject: String,
    searched: bool,
}

impl Display {
    pub fn new(time_limit: Option<Duration>) -> Self {
        let next_draw = (io::stderr().is_terminal() && !terminal_is_dumb()).then(|| Instant::now() + DELAY);
        Self { time_limit, next_draw, bar: None, subject: String::new(), searched: false }
    }

    /// The callback for a search: shows its state, and stops it after Ctrl-C.
    pub fn watch(&mut self, progress: &Progress) -> ControlFlow<()> {
        let Progress { count, lower_bound, elapsed, remaining, .. } = *progress;
        let allowed = self.time_limit.map(|limit| limit.saturating_sub(elapsed));
        let proof = remaining.filter(|&remaining| allowed.is_none_or(|allowed| remaining < allowed));
        // The bar shows time, so with no end in sight it stays empty.
        let share =
            proof.or(allowed).map_or(0.0, |left| elapsed.div_duration_f64(elapsed.saturating_add(left)));
        if elapsed >= DELAY {
            self.show(share, || {
                let outlook = match (proof, allowed) {
                    (Some(left), _) => format!("proof in about {}", HumanDuration(left)),
                    (_, Some(left)) => {
                        format!("no proof in sight, only improving for {}", HumanDuration(left))
                    }
                    _ => "no proof in sight, only improving until Ctrl-C".into(),
                };
                format!("best {count}, at least {lower_bound}; {outlook}")
            });
        }
        self.go_on()
    }

    /// The same for any search that closes in on a number from both sides.
    pub fn watch_range(&mut self, progress: &Progress) -> ControlFlow<()> {
        let Progress { count, lower_bound, elapsed, .. } = *progress;
        let share = self.time_limit.map_or(0.0, |limit| elapsed.div_duration_f64(limit));
        if elapsed >= DELAY {
            self.show(share, || format!("between {lower_bound} and {count} presses"));
        }
        self.go_on()
    }

    /// The same for a recorded proof, whose bar shows the work of every process.
    pub fn watch_proof(&mut self, run: &Progress, whole: &ProofProgress) -> ControlFlow<()> {
        self.show(whole.done, || {
            let outlook = match run.remaining {
                Some(left) => format!("{} done; about {} left", percent(whole.done), HumanDuration(left)),
                None => "no exhaustive search yet".into(),
            };
            format!("{outlook}; best {}, at least {}", run.count, run.lower_bound)
        });
        self.go_on()
    }

    fn go_on(&mut self) -> ControlFlow<()> {
        interrupt::search_runs();
        self.searched = true;
        if interrupt::requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Shows that `share` of the work is done.
    pub fn show(&mut self, share: f64, message: impl FnOnce() -> String) {
        if self.next_draw.is_some_and(|due| Instant::now() >= due) {
            self.next_draw = Some(Instant::now() + REDRAW);
            let bar = self.bar.get_or_insert_with(|| {
                let style =
                    ProgressStyle::with_template("[{bar:20}] {wide_msg}").expect("the template is valid");
                BARS.add(ProgressBar::new(STEPS).with_style(style.progress_chars("=> ")))
            });
            bar.set_position((share * STEPS as f64) as u64);
            bar.set_message(format!("{}{}", self.subject, message()));
        }
    }

    /// Takes the bar away, before anything else is printed.
    #[inline]
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.searched) {
            interrupt::search_ended();
        }
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
            BARS.remove(&bar);
            self.next_draw = Some(Instant::now());
        }
    }
}

/// Runs `work`, showing each long step of it, such as an elimination.
pub fn showing_steps<T>(work: impl FnOnce() -> T) -> T {
    let mut display = Display::new(None);
    if display.next_draw.is_none() {
        return work();
    }
    let watch = move |&StepProgress { name, done, .. }: &StepProgress| {
        if done < 1.0 {
            display.show(done, || format!("{name}: {}", percent(done)))
        } else {
            display.clear()
        }
        ControlFlow::Continue(())
    };
    crossflip::watching(watch, work).expect("nothing cancels it: Ctrl-C ends the process")
}

/// A share of something unfinished, so never 100%.
pub fn percent(share: f64) -> String {
    match 100.0 * share {
        ..=0.0 => "0%".into(),
        ..0.1 => "under 0.1%".into(),
        percent => format!("{:.1}%", percent.min(99.9)),
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        self.clear();
    }
}
