//! Staying within a limit on address space, such as `ulimit -v`.

/// Makes all threads share one heap. The GNU C library would reserve 64 MiB more for each, and
/// ours seldom allocate.
pub fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;
        const M_ARENA_MAX: c_int = -8;
        unsafe extern "C" {
            fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        // SAFETY: `mallopt` takes no pointer, and only sets a parameter of the allocator.
        unsafe { mallopt(M_ARENA_MAX, 1) };
    }
}

/// Whether the system would grant this much now. None of it is touched or kept.
pub fn is_available(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_granted = probe.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(probe);
    is_granted
}
