//! Threads that last for one call.
//!
//! Rayon's global pool would outlive the call. Then a host could not unload the library, a child
//! of `fork` would wait for threads that it does not have, and the count could be set only once.

use std::num::NonZero;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::{ThreadBuilder, ThreadPoolBuilder};

use crate::Error;

/// A larger count is taken as this.
const MAX_THREADS: usize = 256;

static THREADS: AtomicUsize = AtomicUsize::new(0);

/// Sets how many threads one compile, check or batch may use. With 0 it is one for each core.
pub fn set_threads(count: usize) {
    THREADS.store(count.min(MAX_THREADS), Ordering::Relaxed);
}

pub(crate) fn count() -> usize {
    match THREADS.load(Ordering::Relaxed) {
        0 => std::thread::available_parallelism().map_or(1, NonZero::get),
        count => count,
    }
}

/// Runs work that uses rayon.
pub(crate) fn in_pool<R: Send>(work: impl FnOnce() -> R + Send) -> Result<R, Error> {
    // There are no threads here, and rayon then works on the caller's.
    if cfg!(target_family = "wasm") {
        return Ok(work());
    }
    let builder = ThreadPoolBuilder::new().num_threads(count());
    let outcome = builder.build_scoped(ThreadBuilder::run, |pool| pool.install(work));
    Ok(outcome.map_err(std::io::Error::other)?)
}
