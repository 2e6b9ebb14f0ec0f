//! How far a compile has come.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Tells the host how many files have been read, and how many have been found so far.
pub(crate) struct Progress {
    done: AtomicUsize,
    found: AtomicUsize,
    tell: Box<dyn Fn(usize, usize) + Send + Sync>,
}

impl Progress {
    pub fn new(tell: impl Fn(usize, usize) + Send + Sync + 'static) -> Self {
        Self { done: 0.into(), found: 0.into(), tell: Box::new(tell) }
    }

    pub(super) fn add_found(&self, files: usize) {
        self.found.fetch_add(files, Ordering::Relaxed);
    }

    pub(super) fn add_done(&self) {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        (self.tell)(done, self.found.load(Ordering::Relaxed));
    }
}
