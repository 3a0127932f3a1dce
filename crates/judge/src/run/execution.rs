//! What a run is given, what it may spend, and what comes of it.

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitStatus;
use std::time::Duration;

/// A run with more processes than this is taken for a fork bomb.
pub const MAX_PROCESSES: usize = 256;
/// The locale of every submission. Java needs UTF-8 to find a class such as `Pièce`.
pub const LOCALE: (&str, &str) = ("LC_ALL", "C.UTF-8");

/// A command line, and where it runs.
#[derive(Default)]
pub struct Invocation<'a> {
    /// The program and its arguments. There is at least one word.
    pub words: Vec<OsString>,
    /// Whether the first word is a shell, which reports a signal as an exit status.
    pub has_shell: bool,
    /// The copy of the submission. Without one, the program runs in the current folder.
    pub folder: Option<&'a Path>,
    /// A second folder that the program may use, such as the one that holds its test.
    pub files: Option<&'a Path>,
}

/// What one run may spend. Sizes are in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Quota {
    pub time: Duration,
    /// The limit on standard output.
    pub output: usize,
    pub memory: Option<u64>,
    /// The limit on each file that the program writes.
    pub file: Option<u64>,
}

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TimeLimit,
    OutputLimit,
    MemoryLimit,
    ProcessLimit,
    DiskLimit,
    Interrupted,
}

impl Ending {
    pub fn is_success(self) -> bool {
        matches!(self, Self::Exited(status) if status.success())
    }

    /// Whether a signal ended the program. On Windows, an exception leaves a negative status.
    pub fn is_signal(self) -> bool {
        matches!(self, Self::Exited(status) if status.code().is_none_or(|code| code < 0))
    }

    /// Whether the program was stopped in what may be an endless loop.
    pub fn is_endless(self) -> bool {
        matches!(self, Self::TimeLimit | Self::OutputLimit | Self::MemoryLimit)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    pub cpu: Duration,
    /// The most resident memory at any time, in bytes.
    pub peak: u64,
}

impl Usage {
    /// The usage of several runs that were made one after the other.
    pub fn total(usages: impl IntoIterator<Item = Option<Self>>) -> Option<Self> {
        let add = |one: Self, other: Self| Self {
            cpu: one.cpu + other.cpu,
            peak: one.peak.max(other.peak),
        };
        usages.into_iter().flatten().reduce(add)
    }
}

/// A run that has ended.
pub struct Execution {
    pub ending: Ending,
    pub output: Vec<u8>,
    /// Standard error, without its middle if it is long.
    pub errors: Vec<u8>,
    /// Usage is measured only on systems that have a guard.
    pub usage: Option<Usage>,
}
