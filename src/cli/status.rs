//! Exit statuses, and the errors that end a command early.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io;

use super::messages;
use sys::signals;

/// An exit status. The protocols of contest judges use other numbers than these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status(pub u8);

impl Status {
    pub const SUCCESS: Self = Self(0);
    /// The input is invalid, the answer is rejected, or the edit is refused.
    pub const NO: Self = Self(1);
    /// Wrong usage, malformed input, or an I/O error.
    pub const ERROR: Self = Self(2);
    /// A limit ran out, or the jury failed.
    pub const UNSETTLED: Self = Self(3);
    /// What a shell reports for SIGPIPE.
    const BROKEN_PIPE: Self = Self(141);

    /// The status that a shell reports for the signal that was caught, if one was. It replaces the
    /// command's own status.
    pub fn of_caught_signal() -> Option<Self> {
        signals::caught().map(|number| Self(128 + number))
    }

    /// Combines the statuses of two jobs: 2 wins over any other, and otherwise the larger wins.
    pub fn and(self, other: Self) -> Self {
        std::cmp::max_by_key(self, other, |&status| (status == Self::ERROR, status.0))
    }
}

/// What ends a command early.
#[derive(Clone, Debug)]
pub struct Error {
    pub status: Status,
    pub message: Option<String>,
}

impl Error {
    /// An error with a message, and status 2.
    pub fn new(message: impl Display) -> Self {
        Self { status: Status::ERROR, message: Some(message.to_string()) }
    }

    /// An error without a message, for when the cause has been reported or the output is closed.
    pub fn quiet(status: Status) -> Self {
        Self { status, message: None }
    }

    /// The error `FILE: cause`. A closed pipe gives no message, and the status that SIGPIPE would
    /// give.
    pub fn io(file: impl AsRef<OsStr>, error: &io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Self::quiet(Status::BROKEN_PIPE);
        }
        let cause = error.to_string();
        let cause = cause.split(" (os error").next().unwrap_or_default();
        Self::new(format!("{}: {cause}", messages::escaped(file)))
    }

    pub fn with_status(self, status: Status) -> Self {
        Self { status, ..self }
    }

    /// Prints the message, if there is one.
    pub fn report(self) -> Status {
        if let Some(message) = self.message {
            messages::report(message);
        }
        self.status
    }
}
