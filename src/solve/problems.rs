//! The problems of the input files, one at a time.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::io::Read;

use format::Note;
use format::stream::{Dialect, Event, Reader};
use puzzle::AnyPuzzle;

use crate::cli::Error;
use crate::cli::input::{self, Input, Location};

/// What the input holds next.
pub enum Item<'a> {
    Problem(&'a AnyPuzzle, Location<'a>),
    /// Something to report, and the name of its file.
    Notice(Notice, &'a str),
    /// The next call reads, and may block.
    Waiting,
}

/// Anything in the input that is not a problem to solve.
pub enum Notice {
    /// A problem that is damaged or past a limit. Its answer is `format incorrect.`.
    Malformed(Note),
    Warning(Note),
    /// A file that cannot be read, or that holds no problem.
    Failure(Error),
}

pub struct Problems<'a> {
    paths: VecDeque<&'a OsStr>,
    dialect: Dialect,
    /// The name of the current file, as messages show it.
    name: String,
    reader: Option<Reader<Box<dyn Read + Send>>>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Reading,
    /// The current file has ended, and may still have to be reported as holding no problem.
    AtEnd,
    /// The next file is to be opened.
    Closed,
}

impl<'a> Problems<'a> {
    /// Reads the files that `operands` name, or standard input if there is none.
    pub fn new(operands: &'a [OsString], dialect: Dialect) -> Self {
        let paths = input::paths(operands).collect();
        Self { paths, dialect, name: String::new(), reader: None, state: State::Closed }
    }

    /// The next item, or `None` after the last file.
    #[inline]
    pub fn next(&mut self) -> Option<Item<'_>> {
        if self.state != State::Reading {
            return self.change_file();
        }
        let file = &*self.name;
        Some(match self.reader.as_mut()?.next_event() {
            Ok(Some(Event::Problem(puzzle, line))) => {
                Item::Problem(puzzle, Location { file, line })
            }
            Ok(Some(Event::Malformed(note))) => Item::Notice(Notice::Malformed(note), file),
            Ok(Some(Event::Warning(note))) => Item::Notice(Notice::Warning(note), file),
            Ok(Some(Event::Waiting)) => Item::Waiting,
            Ok(None) => {
                self.state = State::AtEnd;
                Item::Waiting
            }
            Err(error) => {
                self.state = State::Closed;
                Item::Notice(Notice::Failure(Error::io(file, &error)), file)
            }
        })
    }

    #[cold]
    fn change_file(&mut self) -> Option<Item<'_>> {
        let has_ended = std::mem::replace(&mut self.state, State::Closed) == State::AtEnd;
        if self.reader.take().is_some_and(|reader| has_ended && reader.found_only_text()) {
            return Some(Item::Notice(Notice::Failure(input::no_problem(&self.name)), &self.name));
        }
        Some(match Input::open(self.paths.pop_front()?) {
            Ok(Input { name, source }) => {
                self.reader = Some(Reader::new(source, self.dialect));
                (self.name, self.state) = (name, State::Reading);
                Item::Waiting
            }
            Err(error) => Item::Notice(Notice::Failure(error), ""),
        })
    }
}
