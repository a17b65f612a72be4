//! Running out of memory as an error, and not as the end of the process.
//!
//! Rust aborts when an allocation fails, and only `try_reserve` does not. So a step that is about to take
//! much memory first asks for all of it in one piece, with a margin for the small allocations that follow,
//! and gives it back untouched. A refusal unwinds the stack, as a [cancel](crate::watching) does, so the
//! linear algebra keeps its plain signatures.

use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use crate::error::{Cause, Diagnostic, Error, Result};

/// Smaller steps do not ask: the margin is for them.
const LEAST_BYTES: usize = 1 << 20;
/// Also more than the 32 MiB up to which glibc retunes itself to the size of a freed block.
const MARGIN_BYTES: usize = 1 << 25;

/// The calls of [`within_memory`] that are running. Work moves between threads, so this is not a thread's own.
static CATCHERS: AtomicUsize = AtomicUsize::new(0);

struct Shortage {
    bytes: usize,
}

/// Runs `work`, and gives an error where a large board, matrix or table inside it would end the process
/// for lack of memory. That needs `panic = "unwind"`, and a system that refuses memory when it is asked for,
/// as under `ulimit -v`. One that promises it and later kills the process cannot be caught.
///
/// ```
/// let matrix = crossflip::gf2::Matrix::identity(4000)?;
/// assert_eq!(crossflip::within_memory(|| matrix.rank())?, 4000);
/// # Ok::<(), crossflip::Error>(())
/// ```
///
/// # Errors
/// [`Error::Limit`], with [`Cause::OutOfMemory`].
pub fn within_memory<T>(work: impl FnOnce() -> T) -> Result<T> {
    CATCHERS.fetch_add(1, SeqCst);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHERS.fetch_sub(1, SeqCst);
    result.map_err(|cause| match cause.downcast::<Shortage>() {
        Ok(shortage) => {
            let megabytes = (shortage.bytes + MARGIN_BYTES).div_ceil(1_000_000);
            let problem = format!("out of memory: the next step needs {megabytes} MB more than is in use");
            Error::Limit(Diagnostic::new(Cause::OutOfMemory, problem))
        }
        Err(other) => panic::resume_unwind(other),
    })
}

/// Says that about so many values are about to be allocated. It does not return if they cannot be.
#[inline]
pub(crate) fn expect<T>(count: usize) {
    let bytes = count.saturating_mul(size_of::<T>());
    if bytes >= LEAST_BYTES {
        ask_for(bytes.min(isize::MAX as usize));
    }
}

/// The same for a list whose final length is not known, before each push.
#[inline]
pub(crate) fn expect_push<T>(list: &Vec<T>) {
    if list.len() == list.capacity() {
        expect::<T>(2 * list.len());
    }
}

#[cold]
fn ask_for(bytes: usize) {
    let mut trial = Vec::<u8>::new();
    if CATCHERS.load(SeqCst) > 0 && trial.try_reserve_exact(bytes + MARGIN_BYTES).is_err() {
        panic::resume_unwind(Box::new(Shortage { bytes }));
    }
    // The compiler may drop an allocation that is never used, and assume that it succeeded.
    black_box(trial);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shortage_is_an_error_and_any_other_panic_stays_one() {
        let error = within_memory(|| expect::<u64>(usize::MAX)).unwrap_err();
        assert_eq!(error.cause(), Cause::OutOfMemory);
        assert!(within_memory(|| expect::<u8>(LEAST_BYTES)).is_ok());
        assert!(panic::catch_unwind(|| within_memory(|| panic::resume_unwind(Box::new(0)))).is_err());
    }
}
