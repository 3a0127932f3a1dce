//! Ctrl-C and SIGTERM, caught only around work that has something to save, and SIGABRT.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};
use std::{io, thread};

use super::Status;

const SIGINT: c_int = 2;
const SIGABRT: c_int = 6;
const SIGTERM: c_int = 15;
const IGNORE: usize = 1;

/// Raised by a caught signal.
pub static INTERRUPT: AtomicBool = AtomicBool::new(false);
static CAUGHT: AtomicU8 = AtomicU8::new(0);

unsafe extern "C" {
    fn signal(number: c_int, handler: usize) -> usize;
    safe fn _exit(status: c_int) -> !;
}

/// While it lives, a signal raises [`INTERRUPT`] instead of ending the process.
///
/// A blocked read stays blocked, so never hold one while waiting for input.
pub struct Guard {
    before: [(c_int, usize); 2],
}

impl Guard {
    pub fn install() -> Self {
        let catch = |number| {
            let before = set_handler(number, note as extern "C" fn(c_int) as usize);
            // A shell's background jobs are meant to ignore Ctrl-C.
            if before == IGNORE {
                set_handler(number, IGNORE);
            }
            (number, before)
        };
        Self { before: [SIGINT, SIGTERM].map(catch) }
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        for (number, handler) in self.before {
            set_handler(number, handler);
        }
    }
}

/// 128 plus the number of the signal that was caught. It overrides the command's own status.
pub fn status() -> Option<Status> {
    Some(CAUGHT.load(Relaxed)).filter(|&number| number != 0).map(Status::of_signal)
}

extern "C" fn note(number: c_int) {
    CAUGHT.store(number as u8, Relaxed);
    INTERRUPT.store(true, Relaxed);
}

/// Rust reports a failed allocation, then aborts. That is a limit running out, not a crash.
pub fn exit_when_memory_fails() {
    extern "C" fn on_abort(_: c_int) {
        if io::Error::last_os_error().kind() == io::ErrorKind::OutOfMemory && !thread::panicking() {
            _exit(Status::UNSETTLED.0.into());
        }
    }
    set_handler(SIGABRT, on_abort as extern "C" fn(c_int) as usize);
}

fn set_handler(number: c_int, handler: usize) -> usize {
    // SAFETY: the handler is one that `signal` returned or one of ours, which neither lock nor
    // allocate.
    unsafe { signal(number, handler) }
}
