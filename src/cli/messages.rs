//! Messages on standard error.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};

use format::text;

/// Prints `solveur: message`.
pub fn report(message: impl Display) {
    let mut line = Vec::new();
    append(&mut line, message);
    write(&line);
}

/// Appends the line that [`report`] prints.
pub fn append(lines: &mut Vec<u8>, message: impl Display) {
    let _ = writeln!(lines, "solveur: {message}");
}

/// Prints `solveur: FILE:LINE: cause`.
pub fn report_at(file: &str, line: u64, cause: impl Display) {
    report(format_args!("{file}:{line}: {cause}"));
}

/// Writes to standard error in one call, so that the messages of two threads never mix. A failure
/// is ignored, since it could not be reported anywhere.
pub fn write(bytes: &[u8]) {
    let _ = io::stderr().write_all(bytes);
}

/// A whole file name, with its control characters escaped for a message.
pub fn escaped(name: impl AsRef<OsStr>) -> String {
    text::escape(name.as_ref().as_encoded_bytes())
}

/// An argument between quotes for a message, shortened if it is long.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    text::quote(word.as_ref().as_encoded_bytes())
}
