//! Reading a stream.

use std::io::Read;
use std::str::FromStr;

use super::error::{Error, require};
use super::{Puzzle, Rules};
use format::rules::RimOption;
use format::squares::Conventions;
use format::stream::{self, Dialect, Event, Note};
use format::triominos::LetterCase;
use puzzle::names::signed_number;

/// The puzzles of a stream, in constant memory. A damaged one gives an error, and the stream goes
/// on. A failed read ends it. A drawn pyramid is a puzzle with every piece placed.
///
/// ```
/// # use solveur::{Error, Reader};
/// let mut reader = Reader::new("1 1\n0 0 0 x\n\n1 1\n0 0 0 0\n".as_bytes());
/// assert!(matches!(reader.next(), Some(Err(Error::Malformed { line: 2, .. }))));
/// assert!(matches!(reader.next(), Some(Ok(_))) && reader.line() == 4);
/// ```
pub struct Reader<R> {
    /// The source, until the first read gives it to the stream.
    source: Option<R>,
    dialect: Dialect,
    /// The stream, from the first read until its end.
    stream: Option<stream::Reader<R>>,
    line: u64,
    warnings: Vec<(u64, String)>,
}

impl<R: Read> Reader<R> {
    /// Reads every dialect and link that the `solveur` command does. The source needs no buffer.
    pub fn new(source: R) -> Self {
        let (source, dialect) = (Some(source), Dialect::default());
        Self { source, dialect, stream: None, line: 0, warnings: Vec::new() }
    }

    /// The order of a square's colours, such as `"NSWE"`. Set it before the first read.
    pub fn sides(mut self, order: &str) -> Result<Self, Error> {
        self.dialect.conventions.sides = Conventions::parse_sides(order);
        let cause = || "the sides are N, E, S and W, in any order".into();
        require(self.dialect.conventions.sides.is_some(), cause).map(|()| self)
    }

    /// Whether `a` and `A` are the `"same"` value or `"distinct"` ones. Without this,
    /// a problem that has a letter in both cases is an error. Set it before the first read.
    pub fn case(mut self, rule: &str) -> Result<Self, Error> {
        self.dialect.case = LetterCase::parse(rule);
        let cause = || format!("the case of letters is one of: {}", LetterCase::NAMES.join(", "));
        require(self.dialect.case.is_some(), cause).map(|()| self)
    }

    /// The colour of the rim as the text spells it, such as `"R"`, or `"free"`. Set it before the
    /// first read.
    pub fn rim(mut self, colour: &str) -> Result<Self, Error> {
        self.dialect.rim =
            Some(colour.parse().map_err(|cause| Error::Invalid(String::from(cause)))?);
        Ok(self)
    }

    /// Whether colours such as `a` and `A`, or `4h` and `4t`, are the halves of a picture or plain
    /// colours. Without this, such a list is an error. Signed numbers and `fox/head` are halves
    /// anyway. Set it before the first read.
    pub fn halves(mut self, are_halves: bool) -> Self {
        self.dialect.halves = Some(are_halves);
        self
    }

    /// The rules of each list whose colours are numbers. Set them before the first read.
    pub fn rules(mut self, rules: Rules) -> Self {
        let number = |rim| if rules.halves { signed_number(rim) } else { rim.into() };
        self.dialect.rim = Some(rules.rim.map(number).map_or(RimOption::Free, RimOption::Number));
        self.dialect.halves = rules.halves.then_some(true).or(self.dialect.halves);
        self.dialect.no_turns = !rules.turns;
        self
    }

    /// The line where the last puzzle starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What the last step skipped or found doubtful, and on which lines.
    pub fn warnings(&self) -> impl Iterator<Item = (u64, &str)> {
        self.warnings.iter().map(|(line, text)| (*line, text.as_str()))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(source) = self.source.take() {
            self.stream = Some(stream::Reader::new(source, self.dialect).and_answers());
        }
        self.warnings.clear();
        loop {
            match self.stream.as_mut()?.next_event() {
                Ok(Some(Event::Problem(puzzle, line))) => {
                    self.line = line;
                    return Some(Ok(Puzzle(puzzle.clone())));
                }
                Ok(Some(Event::Malformed(Note { line, text }))) => {
                    return Some(Err(Error::Malformed { line, cause: text }));
                }
                Ok(Some(Event::Warning(Note { line, text }))) => self.warnings.push((line, text)),
                Ok(Some(Event::Waiting)) => {}
                Ok(None) => return self.stream.take()?.found_only_text().then(no_puzzle),
                Err(error) => return self.stream.take().map(|_| Err(Error::Io(error))),
            }
        }
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    /// Reads a text that holds one puzzle.
    fn from_str(text: &str) -> Result<Self, Error> {
        let mut reader = Reader::new(text.as_bytes());
        let puzzle = reader.next().unwrap_or_else(no_puzzle)?;
        match reader.next().transpose()? {
            Some(_) => Err(Error::Malformed { line: reader.line, cause: "a second puzzle".into() }),
            None => Ok(puzzle),
        }
    }
}

fn no_puzzle() -> Result<Puzzle, Error> {
    Err(Error::Malformed { line: 1, cause: "no puzzle found".into() })
}
