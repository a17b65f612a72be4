//! Ctrl-C and SIGTERM. While there is nothing to save they end the process as usual. Otherwise they
//! ask the work to stop and report what it has.

use std::ffi::c_int;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{LazyLock, Mutex, Once};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{SigId, flag, low_level};

static REQUESTED: AtomicBool = AtomicBool::new(false);
static SEARCHING: AtomicBool = AtomicBool::new(false);
static WAITING: AtomicBool = AtomicBool::new(false);
/// The actions that make a second signal end the process.
static ON_REPEAT: Mutex<Vec<SigId>> = Mutex::new(Vec::new());

/// The signals that the parent did not ask to have ignored, as a shell does for a background job.
/// Only Linux shows that without unsafe code.
static SIGNALS: LazyLock<Vec<c_int>> = LazyLock::new(|| {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).unwrap_or(0);
    [SIGINT, SIGTERM].into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0).collect()
});

/// From now on a signal is a request. If a handler cannot be set, it still ends the run.
pub fn catch() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        for &signal in &*SIGNALS {
            _ = flag::register_conditional_default(signal, &WAITING);
            _ = flag::register(signal, &REQUESTED);
        }
    });
}

/// Called while a search runs. It stops within a moment, so repeated signals are one request.
pub fn search_runs() {
    if !SEARCHING.swap(true, SeqCst) {
        catch();
        if let Ok(mut actions) = ON_REPEAT.lock() {
            actions.drain(..).for_each(|action| _ = low_level::unregister(action));
        }
    }
}

/// Called when a search has ended. A second signal then ends the process, whatever it is doing.
pub fn search_ended() {
    static SIGNALLED: AtomicBool = AtomicBool::new(false);
    if SEARCHING.swap(false, SeqCst)
        && let Ok(mut actions) = ON_REPEAT.lock()
    {
        SIGNALLED.store(requested(), SeqCst);
        // Actions run in order, so the first signal finds the flag still clear.
        for &signal in &*SIGNALS {
            actions.extend(flag::register_conditional_default(signal, &SIGNALLED));
            actions.extend(flag::register(signal, &SIGNALLED));
        }
    }
}

pub fn requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// Whether a request has come that no search is about to answer.
pub fn unanswered() -> bool {
    requested() && !SEARCHING.load(SeqCst)
}

/// Runs something that may block for ever, such as a read, during which a signal ends the process.
pub fn while_waiting<T>(wait: impl FnOnce() -> T) -> T {
    WAITING.store(true, SeqCst);
    let result = wait();
    WAITING.store(false, SeqCst);
    result
}
