//! What can go wrong.

use std::{fmt, io};

/// Why a call has no result. The sentences are for people, and may change.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// An argument is out of range, or an answer is wrong.
    Invalid(String),
    /// A problem of a stream is damaged or past a limit.
    #[non_exhaustive]
    Malformed {
        /// From 1.
        line: u64,
        /// What is wrong there.
        cause: String,
    },
    /// The work ended before the question was settled.
    Stopped(Stop),
    /// The system refused a read or a thread.
    Io(io::Error),
    /// A result failed verification and was withheld. This is a bug in solveur.
    Internal(String),
}

/// The limit that ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// [`Solver::node_limit`](crate::Solver::node_limit).
    Nodes,
    /// [`Solver::time_limit`](crate::Solver::time_limit).
    Time,
    /// [`Solver::memory_limit`](crate::Solver::memory_limit), or the system's.
    Memory,
    /// [`Solver::solution_limit`](crate::Solver::solution_limit).
    Solutions,
    /// [`Solver::cancel_on`](crate::Solver::cancel_on).
    Cancelled,
    /// A time limit was set where the system has no clock, so no work was done. See
    /// [`Solver::clock`](crate::Solver::clock).
    NoClock,
    /// The puzzle has more solutions than a `u128` can count.
    Overflow,
}

impl Stop {
    pub(super) fn of(stop: search::Stop) -> Self {
        match stop {
            search::Stop::Nodes => Self::Nodes,
            search::Stop::Time => Self::Time,
            search::Stop::Memory => Self::Memory,
            search::Stop::Interrupted => Self::Cancelled,
            search::Stop::Overflow => Self::Overflow,
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Nodes => "the node limit was reached",
            Self::Time => "the time limit was reached",
            Self::Memory => "the search needs more memory than it may have",
            Self::Solutions => "the solution limit was reached",
            Self::Cancelled => "the search was cancelled",
            Self::NoClock => "a time limit needs a clock, and this system has none",
            Self::Overflow => "the number of solutions does not fit in 128 bits",
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid(cause) => f.write_str(cause),
            Self::Malformed { line, cause } => write!(f, "line {line}: {cause}"),
            Self::Stopped(stop) => stop.fmt(f),
            Self::Io(error) => error.fmt(f),
            Self::Internal(cause) => write!(f, "internal error: {cause}"),
        }
    }
}

impl std::error::Error for Error {}

pub(super) fn require(holds: bool, cause: impl FnOnce() -> String) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::Invalid(cause())) }
}
