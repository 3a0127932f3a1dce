//! Signals that end a process, caught only around work that has something to save or clean up.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use libc::*;

#[cfg(unix)]
const ENDING: &[c_int] =
    &[SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU, SIGXFSZ];
#[cfg(not(unix))]
const ENDING: &[c_int] = &[SIGINT, SIGTERM];

/// Becomes true when a signal is caught.
pub static INTERRUPT: AtomicBool = AtomicBool::new(false);
static CAUGHT: AtomicU8 = AtomicU8::new(0);

/// While a guard exists, a signal sets [`INTERRUPT`] instead of ending the process.
///
/// A blocked read stays blocked, so never keep a guard while waiting for input.
pub struct Guard {
    before: [sighandler_t; ENDING.len()],
}

impl Guard {
    pub fn install() -> Self {
        let catch = |at| {
            let before = set_handler(ENDING[at], note as extern "C" fn(c_int) as sighandler_t);
            // Background jobs and `nohup` are meant to ignore some signals.
            if before == SIG_IGN {
                set_handler(ENDING[at], SIG_IGN);
            }
            before
        };
        Self { before: std::array::from_fn(catch) }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        for (&number, handler) in ENDING.iter().zip(self.before) {
            set_handler(number, handler);
        }
    }
}

/// The number of the signal that was caught.
pub fn caught() -> Option<u8> {
    Some(CAUGHT.load(Relaxed)).filter(|&number| number != 0)
}

extern "C" fn note(number: c_int) {
    CAUGHT.store(number as u8, Relaxed);
    INTERRUPT.store(true, Relaxed);
}

fn set_handler(number: c_int, handler: sighandler_t) -> sighandler_t {
    // SAFETY: the handler is one that `signal` returned, or `note`, which only stores atomics.
    unsafe { signal(number, handler) }
}
