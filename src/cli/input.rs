//! Opening named files and standard input, and going through the problems that they hold.

use std::ffi::{OsStr, OsString};
use std::fmt::{self, Display};
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use super::{Error, Output, Status, messages};
use format::exchange::bucas;
use format::lines::{Line, Lines};
use format::messages::input;
use format::stream::{Dialect, Event, Note, Reader};
use puzzle::{AnyPuzzle, Puzzle};

pub struct Input {
    /// As messages show it.
    pub name: String,
    pub source: Box<dyn Read + Send>,
}

impl Input {
    /// Opens a file, a link, or standard input for `-`. On a terminal, says what is awaited.
    pub fn open(path: impl AsRef<OsStr>) -> Result<Self, Error> {
        let path = path.as_ref();
        if path == "-" {
            return Ok(Self::standard());
        }
        let bytes = path.as_encoded_bytes();
        if bucas::is_link(bytes) && !Path::new(path).exists() {
            return Ok(Self {
                name: "<link>".into(),
                source: Box::new(Cursor::new(bytes.to_vec())),
            });
        } else if bucas::is_only_a_name(bytes) {
            return Err(Error::new(format!("<link>: {}", input::link_is_only_a_name())));
        }
        let file = File::open(path).map_err(|error| Error::io(path, &error))?;
        Ok(Self { name: messages::escaped(path), source: Box::new(file) })
    }

    fn standard() -> Self {
        if io::stdin().is_terminal() {
            messages::report(
                "waiting for triominos or a grid of squares on standard input; \
                 end with Ctrl-D, or see 'solveur -h'",
            );
        }
        Self { name: "<stdin>".into(), source: Box::new(io::stdin()) }
    }
}

/// The files that operands name: `-` when there is none.
pub fn paths(operands: &[OsString]) -> impl Iterator<Item = &OsStr> {
    let standard = operands.is_empty().then_some(OsStr::new("-"));
    operands.iter().map(OsString::as_os_str).chain(standard)
}

/// One problem of a stream, or what is wrong with it.
pub struct Entry<'a> {
    pub file: &'a str,
    /// Where the problem starts, or where its fault is.
    pub line: u64,
    pub problem: Result<&'a AnyPuzzle, &'a str>,
}

/// Shows every problem of the named files to `visit`, as [`Items::each`] does.
pub fn each_problem(
    operands: &[OsString],
    dialect: Dialect,
    output: &mut Output,
    mut visit: impl FnMut(Entry, &mut Output) -> Result<Status, Error>,
) -> Result<Status, Error> {
    let items = Items::problems(dialect);
    items.each(operands, output, &mut |item, Location { file, line }, output| match item {
        Item::Problem(problem) => visit(Entry { file, line, problem: Ok(problem) }, output),
        Item::Malformed(cause) | Item::Phrase(cause) => {
            visit(Entry { file, line, problem: Err(cause) }, output)
        }
    })
}

#[derive(Clone, Copy)]
pub enum Item<'a> {
    /// A problem or an answer. A drawn pyramid has every piece placed.
    Problem(&'a AnyPuzzle),
    /// One of the solver's fixed answers.
    Phrase(&'static str),
    /// A damaged problem, with the cause.
    Malformed(&'a str),
}

/// Where an item starts, or where its fault is.
#[derive(Clone, Copy)]
pub struct Location<'a> {
    pub file: &'a str,
    pub line: u64,
}

impl Display for Location<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

impl Location<'_> {
    pub fn error(self, cause: impl Display) -> Error {
        Error::new(format_args!("{self}: {cause}"))
    }

    pub fn warn(self, cause: impl Display) {
        messages::report_at(self.file, self.line, input::warning(&cause.to_string()));
    }
}

type Visit<'a> = dyn FnMut(Item, Location, &mut Output) -> Result<Status, Error> + 'a;

/// How a command reads its files.
#[derive(Clone, Copy)]
pub struct Items {
    dialect: Dialect,
    takes_answers: bool,
    prints_readings: bool,
}

impl Items {
    pub fn new(dialect: Dialect) -> Self {
        Self { dialect, takes_answers: true, prints_readings: false }
    }

    /// Reads problems only, for commands that have no use for an answer.
    pub fn problems(dialect: Dialect) -> Self {
        Self { takes_answers: false, ..Self::new(dialect) }
    }

    /// Also prints how each grid was read, after whatever its visit prints.
    pub fn printing_readings(self) -> Self {
        Self { prints_readings: true, ..self }
    }

    /// Shows every item of the named files to `visit`, and combines the statuses.
    ///
    /// Warnings are printed, and `output` is flushed before any read. A file that cannot be read or
    /// holds no problem is reported, gives status 2, and does not stop the others.
    pub fn each(
        self,
        operands: &[OsString],
        output: &mut Output,
        visit: &mut Visit,
    ) -> Result<Status, Error> {
        paths(operands).try_fold(Status::SUCCESS, |status, path| {
            Ok(status.and(match Input::open(path) {
                Ok(Input { name, source }) => self.each_of(&name, source, output, visit)?,
                Err(error) => error.report(),
            }))
        })
    }

    /// The puzzle of an input that holds nothing else, and the line where the puzzle starts.
    pub fn only_puzzle(self, file: &str, source: impl Read) -> Result<(AnyPuzzle, u64), Error> {
        let (mut found, output) = (None, &mut Output::new(io::sink()));
        let status = self.each_of(file, source, output, &mut |item, at, _| match item {
            Item::Malformed(cause) => Err(at.error(cause)),
            Item::Problem(puzzle) if found.is_none() => {
                found = Some((puzzle.clone(), at.line));
                Ok(Status::SUCCESS)
            }
            _ => Err(at.error(input::expected_one_puzzle())),
        })?;
        found.filter(|_| status == Status::SUCCESS).ok_or(Error::quiet(Status::ERROR))
    }

    /// The grid of a file that holds nothing else.
    pub fn only_grid(self, path: &OsStr) -> Result<Puzzle<4>, Error> {
        let Input { name, source } = Input::open(path)?;
        match self.only_puzzle(&name, source)? {
            (AnyPuzzle::Grid(grid), _) => Ok(grid),
            (_, line) => Err(Location { file: &name, line }.error(input::expected_one_grid())),
        }
    }

    /// Like [`each`](Self::each), for one input that is already open.
    pub fn each_of(
        self,
        file: &str,
        source: impl Read,
        output: &mut Output,
        visit: &mut Visit,
    ) -> Result<Status, Error> {
        let reader = Reader::new(source, self.dialect);
        let reader = if self.prints_readings { reader.and_readings() } else { reader };
        let mut reader = if self.takes_answers { reader.and_answers() } else { reader };
        let (mut status, at) = (Status::SUCCESS, |line| Location { file, line });
        loop {
            status = status.and(match reader.next_event() {
                Ok(Some(Event::Problem(problem, line))) => {
                    let status = visit(Item::Problem(problem), at(line), output)?;
                    if let Some(reading) = reader.take_reading(line) {
                        output.write(format!("  {reading}\n").as_bytes())?;
                    }
                    status
                }
                Ok(Some(Event::Malformed(Note { line, text }))) => {
                    visit(Item::Malformed(&text), at(line), output)?
                }
                Ok(Some(Event::Warning(Note { line, text }))) => match reader.skipped_answer {
                    Some(phrase) => visit(Item::Phrase(phrase), at(line), output)?,
                    None => {
                        output.report_earlier();
                        at(line).warn(text);
                        continue;
                    }
                },
                Ok(Some(Event::Waiting)) => output.flush().map(|()| status)?,
                Ok(None) => break,
                Err(error) => return Ok(Error::io(file, &error).report()),
            });
            output.spill()?;
        }
        output.flush()?;
        Ok(if reader.has_problem { status } else { no_problem(file).report() })
    }
}

/// Shows each line of a file to `visit`. Returns the file's name, as messages show it.
pub fn each_line(
    path: &OsStr,
    mut visit: impl FnMut(Line) -> Result<(), Note>,
) -> Result<String, Error> {
    let Input { name, source } = Input::open(path)?;
    let mut lines = Lines::new(source);
    while let Some(line) = lines.next_line().map_err(|error| Error::io(&name, &error))? {
        visit(line).map_err(|Note { line, text }| Location { file: &name, line }.error(text))?;
    }
    Ok(name)
}

/// Whether a puzzle was read from a drawing, which only an answer has.
pub fn is_drawn_answer(puzzle: &AnyPuzzle) -> bool {
    matches!(puzzle, AnyPuzzle::Pyramid(pyramid) if !pyramid.is_list() && !pyramid.placed.is_empty())
}

/// The error for a file that holds no problem.
pub fn no_problem(name: &str) -> Error {
    Error::new(format!("{name}: {}", input::no_problem(input::what_to_write())))
}
