//! Long work, without the GIL and within reach of Ctrl-C.
//!
//! Python runs signal handlers only on its main thread, and the library calls back from any. So work goes
//! to a pool while the caller waits and looks for signals. If a handler raises, the caller leaves at once,
//! and the work ends at its next callback.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, mpsc};
use std::time::Duration;
use std::{mem, process};

use pyo3::exceptions::{PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::within_memory;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// Tells work whether anyone still waits for it.
#[derive(Clone, Default)]
pub struct Caller {
    has_left: Arc<AtomicBool>,
}

impl Caller {
    pub fn is_waiting(&self) -> bool {
        !self.has_left.load(Relaxed)
    }

    pub fn flow(&self) -> ControlFlow<()> {
        if self.is_waiting() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// Each Python thread has its own, so calls never queue, and a fork inherits no lock. Nothing in the
/// module may use rayon's global pool, which could not be replaced after a fork.
struct Pool {
    threads: Option<ThreadPool>,
    process: u32,
}

thread_local!(static IDLE: Cell<Option<Pool>> = const { Cell::new(None) });

impl Pool {
    fn take() -> PyResult<Self> {
        let process = process::id();
        if let Some(pool) = IDLE.take().filter(|pool| pool.process == process) {
            return Ok(pool);
        }
        // Without a handler, a panic would end the interpreter.
        match ThreadPoolBuilder::new().panic_handler(drop).build() {
            Ok(threads) => Ok(Self { threads: Some(threads), process }),
            // Their stacks are the first memory that a call asks for.
            Err(error) => Err(PyMemoryError::new_err(format!("cannot start threads: {error}"))),
        }
    }
}

impl Drop for Pool {
    /// A forked child has none of the threads, and could wait for ever on a lock that one of them held.
    fn drop(&mut self) {
        if self.process != process::id() {
            mem::forget(self.threads.take());
        }
    }
}

pub fn run<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Caller) -> Result<T, crate::Error> + Send + 'static,
) -> PyResult<T> {
    let (pool, caller, (sender, mut receiver)) = (Pool::take()?, Caller::default(), mpsc::channel());
    let (watched, watcher) = (caller.clone(), caller.clone());
    pool.threads.as_ref().expect("it has them until it is dropped").spawn(move || {
        crate::watching(move |_| watcher.flow(), || sender.send(within_memory(|| work(&watched)).flatten()));
    });
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(result) => {
                IDLE.set(Some(pool));
                return Ok(result?);
            }
            Err(mpsc::RecvTimeoutError::Timeout) => {
                py.check_signals().inspect_err(|_| caller.has_left.store(true, Relaxed))?;
            }
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("internal error, please report it with the input"));
            }
        }
    }
}
