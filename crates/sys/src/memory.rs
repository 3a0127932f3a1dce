//! Staying within a limit on address space, such as `ulimit -v`.

/// Makes all threads share one heap. glibc would reserve 64 MiB for each, and ours seldom allocate.
pub fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: `mallopt` takes no pointer, and only sets a parameter of the allocator.
    let _ = unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
}

/// Whether the system would grant this much now. None of it is touched or kept.
pub fn is_available(bytes: usize) -> bool {
    std::hint::black_box(&mut Vec::<u8>::new()).try_reserve_exact(bytes).is_ok()
}

/// Rust aborts when it is refused memory. That is a limit running out, so we exit with `STATUS`.
///
/// `errno` may date from a refusal that was handled, so the other causes of SIGABRT are ruled out
/// first: another process, a panic, and a stack overflow, whose handler runs on the signal stack.
#[cfg(unix)]
pub fn exit_when_exhausted<const STATUS: i32>() {
    use std::{io, mem, ptr, thread};

    use libc::*;

    extern "C" fn on_abort<const STATUS: i32>(_: c_int, info: &siginfo_t, _: *mut c_void) {
        let was_refused = io::Error::last_os_error().raw_os_error() == Some(ENOMEM);
        // SAFETY: zeros are a valid `stack_t`, SIGABRT has a sender, and no call locks or allocates.
        unsafe {
            let mut stack: stack_t = mem::zeroed();
            sigaltstack(ptr::null(), &mut stack);
            let is_overflow = stack.ss_flags & SS_ONSTACK != 0;
            if was_refused && info.si_pid() == getpid() && !is_overflow && !thread::panicking() {
                _exit(STATUS);
            }
            raise(SIGABRT);
        }
    }

    // SAFETY: zeros are a valid `sigaction`, and the handler has the type that SA_SIGINFO asks for.
    unsafe {
        let mut action: sigaction = mem::zeroed();
        action.sa_sigaction = on_abort::<STATUS> as *const () as sighandler_t;
        action.sa_flags = SA_SIGINFO | SA_RESETHAND;
        sigaction(SIGABRT, &action, ptr::null_mut());
    }
}
