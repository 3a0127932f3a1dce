//! A stream of problems of both kinds.

use std::io::{self, Read};

use super::lines::Lines;
use super::squares::Conventions;
use crate::puzzle::Puzzle;

/// How the user's files are written.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    pub conventions: Conventions,
    pub ignore_case: bool,
}

/// A problem, lent until the next one is read.
#[derive(Clone, Copy, Debug)]
pub enum Problem<'a> {
    Pyramid(&'a Puzzle<3>),
    Grid(&'a Puzzle<4>),
}

/// Something to tell the user about a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub line: u64,
    pub text: String,
}

/// What the stream holds next.
#[derive(Debug)]
pub enum Event<'a> {
    /// A problem, and the line where it starts.
    Problem(Problem<'a>, u64),
    /// A problem that is damaged or past a limit. It still needs its answer.
    Malformed(Note),
    Warning(Note),
    /// The next call reads, and may block: flush the answers now.
    Waiting,
}

pub struct Reader<R> {
    lines: Lines<R>,
    dialect: Dialect,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, dialect: Dialect) -> Self {
        Self { lines: Lines::new(source), dialect }
    }

    /// The next event, or `None` at the end of input.
    pub fn next_event(&mut self) -> io::Result<Option<Event<'_>>> {
        Ok(None)
    }

    /// Whether the input had text other than comments, but no problem, not even a damaged one.
    pub fn found_only_text(&self) -> bool {
        false
    }
}
