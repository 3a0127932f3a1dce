//! The calls to the operating system that the standard library lacks.

pub mod descendants;
pub mod file_lock;
pub mod memory;
pub mod process;
pub mod signals;
pub mod terminal;

use std::ffi::OsStr;

/// What follows the first `length` bytes of a word, if the last of them is ASCII.
pub fn after_ascii(word: &OsStr, length: usize) -> Option<&OsStr> {
    let (start, rest) = word.as_encoded_bytes().split_at_checked(length)?;
    // SAFETY: the encoding may be split just after any valid UTF-8, such as an ASCII byte.
    start.last()?.is_ascii().then(|| unsafe { OsStr::from_encoded_bytes_unchecked(rest) })
}
