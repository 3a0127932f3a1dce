//! A stream of problems of both kinds.
//!
//! Lines go through the [`sieve`] to the [`parser`], which never reads, so a problem comes out as
//! soon as its last line is in. Cleanly written text takes the [`fast_path`] around them.

mod fast_path;
mod foreign;
mod grid;
mod group;
mod held;
mod list;
mod parser;
mod queue;
mod sieve;

use std::collections::VecDeque;
use std::io::{self, Read};

pub use super::Note;
use super::classify::LineKind;
use super::lines::Lines;
pub use super::rules::Dialect;
use fast_path::Taken;
use parser::Parser;
use puzzle::AnyPuzzle;
use queue::Found;
use sieve::Sieve;

/// What the stream holds next.
#[derive(Debug)]
pub enum Event<'a> {
    /// A problem, and the line where it starts.
    Problem(&'a AnyPuzzle, u64),
    /// A problem that is damaged or past a limit. It still needs its answer.
    Malformed(Note),
    Warning(Note),
    /// The next call reads, and may block: flush the answers now.
    Waiting,
}

pub struct Reader<R> {
    lines: Lines<R>,
    sieve: Sieve,
    parser: Parser,
    pyramid: AnyPuzzle,
    grid: AnyPuzzle,
    /// The fixed answer that the last warning was about.
    pub skipped_answer: Option<&'static str>,
    /// `Waiting` has been returned, so the next step is to read.
    may_block: bool,
    has_ended: bool,
    /// Whether a problem has come, even a damaged one.
    pub has_problem: bool,
    has_fast_path: bool,
    drawings: fast_path::Drawings,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, dialect: Dialect) -> Self {
        Self {
            lines: Lines::new(source),
            sieve: Sieve::new(dialect),
            parser: Parser::new(dialect),
            pyramid: AnyPuzzle::default(),
            grid: AnyPuzzle::default(),
            skipped_answer: None,
            may_block: false,
            has_ended: false,
            has_problem: false,
            has_fast_path: true,
            drawings: fast_path::Drawings::default(),
        }
    }

    /// Also reads the solver's answers: a drawn pyramid is a problem with every piece placed.
    pub fn and_answers(mut self) -> Self {
        self.sieve.takes_answers = true;
        self
    }

    /// Also records how each grid is read, for [`take_reading`](Self::take_reading).
    pub fn and_readings(mut self) -> Self {
        self.parser.queue.readings = Some(VecDeque::new());
        self
    }

    /// How the grid that starts on `line` was read, unless it is a standard configuration.
    pub fn take_reading(&mut self, line: u64) -> Option<String> {
        let readings = self.parser.queue.readings.as_mut()?;
        readings.front().filter(|reading| reading.line == line)?;
        readings.pop_front().map(|reading| reading.text)
    }

    /// The next event, or `None` at the end of input.
    #[inline]
    pub fn next_event(&mut self) -> io::Result<Option<Event<'_>>> {
        loop {
            if let Some(found) = self.parser.queue.found.pop_front() {
                return Ok(Some(self.event(found)));
            }
            if self.has_fast_path && self.sieve.is_idle() {
                if let Some(line) = self.take_pyramid() {
                    return Ok(Some(Event::Problem(&self.pyramid, line)));
                } else if self.take_squares() {
                    continue;
                }
            }
            if let Some(line) = self.lines.buffered_line() {
                self.sieve.feed(line, LineKind::of(line), &mut self.parser);
            } else if self.has_ended {
                return Ok(None);
            } else if self.lines.source_ended() {
                self.has_ended = true;
                self.sieve.finish(&mut self.parser);
                self.parser.end_input();
            } else if std::mem::take(&mut self.may_block) {
                self.lines.fill()?;
            } else if !self.sieve.release_lone_piece(&mut self.parser)
                && !self.parser.release_whole_grid()
            {
                self.may_block = true;
                return Ok(Some(Event::Waiting));
            }
        }
    }

    fn event(&mut self, found: Found) -> Event<'_> {
        self.has_problem |= matches!(found, Found::Problem(..) | Found::Malformed(_));
        self.skipped_answer = None;
        match found {
            Found::Problem(problem, line) => {
                let (last, spare) = match problem {
                    AnyPuzzle::Pyramid(_) => {
                        (&mut self.pyramid, &mut self.parser.queue.spare_pyramid)
                    }
                    AnyPuzzle::Grid(_) => (&mut self.grid, &mut self.parser.queue.spare_grid),
                };
                *spare = std::mem::replace(last, problem);
                Event::Problem(last, line)
            }
            Found::Malformed(note) => Event::Malformed(note),
            Found::Warning(note) => Event::Warning(note),
            Found::Phrase(phrase, line) => {
                self.skipped_answer = Some(phrase);
                Event::Warning(Note::new(line, format!("skipped the answer '{phrase}'")))
            }
        }
    }

    /// The last problem of each kind, to be taken rather than copied when it is large.
    pub fn last_problems(&mut self) -> (&mut AnyPuzzle, &mut AnyPuzzle) {
        (&mut self.pyramid, &mut self.grid)
    }

    /// Whether the input had text other than comments, but no problem, not even a damaged one.
    pub fn found_only_text(&self) -> bool {
        self.parser.has_skipped_text && !self.has_problem
    }

    /// The first line of the problem or the drawing that the fast path has read, if it could.
    #[inline]
    fn take_pyramid(&mut self) -> Option<u64> {
        if !self.parser.is_between_problems() {
            return None;
        }
        let (ahead, pyramid) = (self.lines.ahead(), self.pyramid.make_pyramid());
        let Taken { bytes, blank_lines, lines } = match fast_path::problem(ahead, pyramid) {
            None if self.sieve.takes_answers => self.drawings.read(ahead, pyramid)?,
            taken => taken?,
        };
        (self.has_problem, self.sieve.follows_problem) = (true, pyramid.placed.is_empty());
        self.lines.skip(bytes, blank_lines + lines);
        self.parser.note_problem();
        Some(self.lines.count() + 1 - lines)
    }

    /// Gives an open grid the lines that the fast path can read. Returns whether there were any.
    fn take_squares(&mut self) -> bool {
        let before = self.lines.count();
        while self.parser.awaits_square()
            && let Some((numbers, bytes)) = fast_path::square(self.lines.ahead())
        {
            self.lines.skip(bytes, 1);
            self.parser.feed_square(self.lines.count(), numbers);
        }
        self.lines.count() > before
    }
}

#[cfg(test)]
mod tests;
