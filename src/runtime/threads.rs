//! Choosing how many threads do the work.

use std::error::Error as _;
use std::sync::LazyLock;

use crate::error::{Error, Result};
use crate::limits;
use crate::runtime::watch;

/// Runs `work` on a pool of this many threads, which every solver and matrix call inside it shares.
/// Elsewhere those calls use [rayon]'s current pool, by default one thread a core. Where threads
/// cannot start, as in a judge's sandbox, everything runs on the calling thread.
///
/// ```
/// let matrix = crossflip::gf2::Matrix::identity(100)?;
/// assert_eq!(crossflip::with_threads(1, || matrix.rank())?, 100);
/// # Ok::<(), crossflip::Error>(())
/// ```
///
/// # Errors
/// [`Error::Limit`] unless `threads` is from 1 to 1024.
pub fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    if !(1..=limits::THREADS).contains(&threads) {
        return Err(Error::limit(format!("the number of threads must be from 1 to {}", limits::THREADS)));
    }
    Ok(match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
        Ok(pool) => {
            let watcher = watch::current();
            pool.install(|| watch::under(watcher, work))
        }
        Err(_) => work(),
    })
}

/// How many threads could share some work. Nothing may call rayon unless this is more than one, since
/// rayon panics where its threads cannot start. Asking starts them, so small work should not ask.
pub(crate) fn available() -> usize {
    // An error with no source only says that the pool is running already.
    static GLOBAL_POOL_RUNS: LazyLock<bool> = LazyLock::new(|| {
        rayon::ThreadPoolBuilder::new().build_global().err().is_none_or(|error| error.source().is_none())
    });
    if rayon::current_thread_index().is_some() || *GLOBAL_POOL_RUNS {
        rayon::current_num_threads()
    } else {
        1
    }
}
