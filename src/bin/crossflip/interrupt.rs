//! Ctrl-C. Until a search begins there is no answer to save, so it ends the process as usual; after
//! that, it asks the search to stop and report what it has.

use std::sync::Once;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

/// The code that a shell gives a process ended by Ctrl-C.
const INTERRUPTED: i32 = 130;

static REQUESTED: AtomicBool = AtomicBool::new(false);
static SEARCHING: AtomicBool = AtomicBool::new(false);
static BUSY: AtomicBool = AtomicBool::new(true);

/// Called while a search runs. The handler costs a thread, which a quick run should not pay for.
pub fn catch() {
    static INSTALL: Once = Once::new();
    SEARCHING.store(true, SeqCst);
    INSTALL.call_once(|| {
        // Without a handler, Ctrl-C still ends the run.
        _ = ctrlc::set_handler(|| {
            if REQUESTED.swap(true, SeqCst) && !SEARCHING.load(SeqCst) || !BUSY.load(SeqCst) {
                std::process::exit(INTERRUPTED);
            }
        });
    });
}

/// Called when a search has ended. A second Ctrl-C then ends the process, whatever it is doing.
pub fn release() {
    SEARCHING.store(false, SeqCst);
}

pub fn requested() -> bool {
    REQUESTED.load(SeqCst)
}

/// Runs something that may block for ever, such as a read, during which Ctrl-C ends the process.
pub fn while_waiting<T>(wait: impl FnOnce() -> T) -> T {
    BUSY.store(false, SeqCst);
    let result = wait();
    BUSY.store(true, SeqCst);
    result
}
