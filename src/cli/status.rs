//! How a command ends.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io;

use super::messages;
use sys::signals;

/// An exit status. Judges' protocols bring numbers of their own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status(pub u8);

impl Status {
    pub const SUCCESS: Self = Self(0);
    /// Invalid, rejected or refused.
    pub const NO: Self = Self(1);
    /// Wrong usage, malformed input, or an I/O error.
    pub const ERROR: Self = Self(2);
    /// A limit ran out, or the jury failed.
    pub const UNSETTLED: Self = Self(3);
    /// What a shell reports for SIGPIPE.
    const BROKEN_PIPE: Self = Self(141);

    /// It overrides the command's own status.
    pub fn of_caught_signal() -> Option<Self> {
        signals::caught().map(|number| Self(128 + number))
    }

    /// The status of two jobs together: 2 wins over the others, then the larger.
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
    /// Ends with status 2.
    pub fn new(message: impl Display) -> Self {
        Self { status: Status::ERROR, message: Some(message.to_string()) }
    }

    /// Ends without a word, because all is said or nobody listens.
    pub fn quiet(status: Status) -> Self {
        Self { status, message: None }
    }

    /// `FILE: cause`. A closed pipe is quiet, with the status that its signal would give.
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
