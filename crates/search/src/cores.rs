//! The threads that a run may use, shared by everything that wants one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// No search recurses, so helper threads get small stacks, which leave room under `ulimit -v`.
const STACK_BYTES: usize = 512 << 10;

/// Counts the threads that are working besides the caller's own.
#[derive(Debug)]
pub struct Cores {
    /// The most threads that may work at once, or 0 until the system has been asked.
    threads: AtomicUsize,
    helpers: AtomicUsize,
}

/// The right to keep one more thread busy, given back when dropped.
pub struct Permit<'a>(&'a Cores);

impl Cores {
    /// Allows this many threads, including the caller's own.
    pub const fn new(threads: usize) -> Self {
        let threads = if threads == 0 { 1 } else { threads };
        Self { threads: AtomicUsize::new(threads), helpers: AtomicUsize::new(0) }
    }

    /// One thread for each core. Counting the cores reads several files, so it is put off until
    /// a second thread is wanted.
    pub const fn of_machine() -> Self {
        Self { threads: AtomicUsize::new(0), helpers: AtomicUsize::new(0) }
    }

    pub fn threads(&self) -> usize {
        if self.threads.load(Relaxed) == 0 {
            self.threads.store(thread::available_parallelism().map_or(1, usize::from), Relaxed);
        }
        self.threads.load(Relaxed)
    }

    pub fn permit(&self) -> Option<Permit<'_>> {
        let one_more = |helpers| (helpers + 1 < self.threads()).then_some(helpers + 1);
        let taken = self.helpers.fetch_update(Relaxed, Relaxed, one_more);
        taken.ok().map(|_| Permit(self))
    }

    /// Runs `lead` here and `help` on up to `most` spare threads, and waits for them all.
    ///
    /// The system may refuse every thread, so `lead` must be able to do the whole job.
    pub fn share<T>(&self, most: usize, help: impl Fn() + Sync, lead: impl FnOnce() -> T) -> T {
        let mut permits = std::iter::from_fn(|| self.permit()).take(most).peekable();
        if permits.peek().is_none() {
            return lead();
        }
        let help = &help;
        thread::scope(|scope| {
            for permit in permits {
                let builder = thread::Builder::new().stack_size(STACK_BYTES);
                let helper = move || {
                    help();
                    drop(permit);
                };
                if builder.spawn_scoped(scope, helper).is_err() {
                    break;
                }
            }
            lead()
        })
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        self.0.helpers.fetch_sub(1, Relaxed);
    }
}
