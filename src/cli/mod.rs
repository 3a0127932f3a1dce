//! Flags, streams, threads and exit codes.

use std::ffi::OsString;
use std::process::ExitCode;

/// Runs one command line, program name first, on the process's standard streams.
pub fn run(_arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    ExitCode::from(2)
}
