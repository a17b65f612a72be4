//! Choosing how many threads do the work.

use crate::error::{Error, Result};
use crate::limits;

/// Runs `work` on a pool of this many threads, which every solver and matrix call inside it shares.
/// Elsewhere those calls use [rayon]'s current pool, by default one thread a core.
///
/// ```
/// let matrix = crossflip::gf2::Matrix::identity(100)?;
/// assert_eq!(crossflip::with_threads(1, || matrix.rank())?, 100);
/// # Ok::<(), crossflip::Error>(())
/// ```
///
/// # Errors
/// [`Error::Limit`] unless `threads` is from 1 to 1024 and the system can start that many.
pub fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    if !(1..=limits::THREADS).contains(&threads) {
        return Err(Error::Limit(format!("the number of threads must be from 1 to {}", limits::THREADS)));
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Error::Limit(format!("cannot start {threads} threads: {error}")))?;
    Ok(pool.install(work))
}
