//! The threads that a run may use, shared by everything that wants one.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Nothing recurses, and small stacks leave room under `ulimit -v`.
const STACK_BYTES: usize = 512 << 10;

/// Counts the threads that may still start working.
#[derive(Debug)]
pub struct Cores {
    spare: AtomicUsize,
}

/// The right to keep one more thread busy, given back when dropped.
pub struct Permit<'a>(&'a Cores);

impl Cores {
    /// `threads` includes the caller's own.
    pub const fn new(threads: usize) -> Self {
        Self { spare: AtomicUsize::new(threads.saturating_sub(1)) }
    }

    pub fn permit(&self) -> Option<Permit<'_>> {
        let taken = self.spare.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1));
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
        self.0.spare.fetch_add(1, Relaxed);
    }
}
