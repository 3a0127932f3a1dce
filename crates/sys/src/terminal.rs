//! Tells whether a stream is a terminal that obeys escape codes.

use std::io::IsTerminal;

#[cfg(not(windows))]
pub fn obeys_escape_codes(stream: impl IsTerminal) -> bool {
    stream.is_terminal() && !is_dumb()
}

/// A Windows console prints escape codes as text until it is asked to obey them, which this does.
#[cfg(windows)]
pub fn obeys_escape_codes(stream: impl IsTerminal + std::os::windows::io::AsRawHandle) -> bool {
    use std::os::windows::io::RawHandle;

    const ENABLE_VIRTUAL_TERMINAL_PROCESSING: u32 = 0x4;
    #[link(name = "kernel32")]
    unsafe extern "system" {
        fn GetConsoleMode(console: RawHandle, mode: *mut u32) -> i32;
        fn SetConsoleMode(console: RawHandle, mode: u32) -> i32;
    }

    let (handle, mut mode) = (stream.as_raw_handle(), 0);
    // A terminal that has no console mode is an emulator such as mintty, which obeys the codes.
    // SAFETY: the handle belongs to `stream`, which is open, and `mode` is a live value.
    let enable = || unsafe {
        GetConsoleMode(handle, &mut mode) == 0
            || SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
    };
    (stream.is_terminal() && !is_dumb()).then(enable) == Some(true)
}

fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}
