//! What marking needs to know: the suite, the way to run programs, and the program to mark.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;

use super::suite::Suite;
use crate::check::Criteria;
use crate::run::Runner;
use search::Limits;

/// A submission may not write a larger file.
pub const MAX_FILE_BYTES: u64 = 256 << 20;

pub struct Grader<'a> {
    pub suite: Suite,
    pub runner: Runner<'a>,
    pub criteria: Criteria,
    /// The limits of the checker's own searches.
    pub limits: Limits<'a>,
    /// The most that a run may print, in bytes.
    pub output_limit: usize,
    /// Whether an input that takes too long is shrunk. Each smaller input may cost the whole time
    /// limit, which a class cannot afford.
    pub shrinks_timeouts: bool,
}

/// A program that is ready to run.
pub struct Contestant {
    /// What `{program}` stands for.
    pub words: Vec<OsString>,
    /// Where the program was built, if it is a submission.
    pub folder: Option<PathBuf>,
    /// The teacher's command for this program alone, which replaces the tiers' own.
    pub run: Option<String>,
}

/// Why marking stops.
pub enum Abort {
    /// The first word of a command that did not start, and the cause.
    CannotRun(OsString, io::Error),
    /// No temporary file can be made.
    NoScratch(io::Error),
    /// The teacher's test or answer is wrong.
    BadTest {
        test: String,
        cause: String,
    },
    Interrupted,
}
