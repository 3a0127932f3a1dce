//! Reading a stream of problems, one event at a time.
//!
//! A problem that is written exactly as `generate` writes it is read by the [`fast_path`], straight
//! from the input buffer. Any other line is classified and given to the [`prefilter`], which
//! handles the solver's own answers and other programs' formats, and passes the rest to the
//! [`parser`].
//!
//! Only [`Reader::next_event`] reads from the source, and it returns [`Event::Waiting`] before each
//! read. A problem is returned as soon as its last line has been read, so another program can send
//! a problem through a pipe and wait for its answer.

mod configuration;
mod fast_path;
mod group;
mod held;
mod parser;
mod prefilter;
mod queue;
mod span;
#[cfg(test)]
mod tests;
mod unreadable;
mod wrapped;

use std::collections::VecDeque;
use std::io::{self, Read};

use puzzle::AnyPuzzle;

pub use crate::Note;
use crate::classify::LineKind;
use crate::lines::Lines;
use crate::messages::input;
pub use crate::rules::Dialect;
use fast_path::Taken;
use parser::Parser;
use prefilter::Prefilter;
use queue::Found;

/// What the stream holds next.
#[derive(Debug)]
pub enum Event<'a> {
    /// A problem, and the line where it starts.
    Problem(&'a AnyPuzzle, u64),
    /// A problem that is damaged or past a limit. The caller must still print an answer for it.
    Malformed(Note),
    Warning(Note),
    /// The next call reads from the source, and may block. The caller should flush its answers now.
    Waiting,
}

pub struct Reader<R> {
    lines: Lines<R>,
    prefilter: Prefilter,
    parser: Parser,
    /// The last problem of each shape, which events borrow. The next problem reuses its memory.
    pyramid: AnyPuzzle,
    grid: AnyPuzzle,
    /// Whether the fast path filled `pyramid`, which then has the standard rules and no names.
    is_pyramid_plain: bool,
    /// If the last event was a warning about a skipped answer such as `pas de solution.`, this
    /// holds that answer.
    pub skipped_answer: Option<&'static str>,
    /// Whether a problem has come, even a damaged one.
    pub has_problem: bool,
    /// Whether [`Event::Waiting`] has just been returned, so that the next step is to read.
    may_block: bool,
    has_ended: bool,
    /// Tests turn the fast path off, to compare it with the parser.
    has_fast_path: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R, dialect: Dialect) -> Self {
        Self {
            lines: Lines::new(source),
            prefilter: Prefilter::new(dialect),
            parser: Parser::new(dialect),
            pyramid: AnyPuzzle::default(),
            grid: AnyPuzzle::default(),
            is_pyramid_plain: true,
            skipped_answer: None,
            has_problem: false,
            may_block: false,
            has_ended: false,
            has_fast_path: true,
        }
    }

    /// Also reads the solver's answers. A drawn pyramid becomes a problem with every piece placed.
    pub fn and_answers(mut self) -> Self {
        self.prefilter.takes_answers = true;
        self
    }

    /// Also records how each list is read, for [`take_reading`](Self::take_reading).
    pub fn and_readings(mut self) -> Self {
        self.parser.queue.readings = Some(VecDeque::new());
        self
    }

    /// The next event, or `None` at the end of input.
    #[inline]
    pub fn next_event(&mut self) -> io::Result<Option<Event<'_>>> {
        loop {
            if let Some(found) = self.parser.queue.found.pop_front() {
                return Ok(Some(self.event(found)));
            }
            if self.has_fast_path && self.prefilter.is_idle() {
                if let Some(line) = self.read_plain_triominos() {
                    return Ok(Some(Event::Problem(&self.pyramid, line)));
                } else if self.read_plain_squares() {
                    continue;
                }
            }
            if self.has_ended || self.prefilter.has_refused_file() {
                return Ok(None);
            } else if let Some(line) = self.lines.buffered_line() {
                self.prefilter.feed(line, LineKind::of(line), &mut self.parser);
            } else if self.lines.source_ended() {
                self.has_ended = true;
                self.prefilter.end_input(&mut self.parser);
                self.parser.end_input();
            } else if std::mem::take(&mut self.may_block) {
                self.lines.fill()?;
            } else if !self.release_whole_problem() {
                self.may_block = true;
                return Ok(Some(Event::Waiting));
            }
        }
    }

    /// How the list that starts on `line` was read, unless it is a standard configuration.
    pub fn take_reading(&mut self, line: u64) -> Option<String> {
        let readings = self.parser.queue.readings.as_mut()?;
        readings.front().filter(|reading| reading.line == line)?;
        readings.pop_front().map(|reading| reading.text)
    }

    /// The last pyramid and the last grid. A caller may take a large one rather than copy it.
    pub fn last_problems(&mut self) -> (&mut AnyPuzzle, &mut AnyPuzzle) {
        self.is_pyramid_plain = false;
        (&mut self.pyramid, &mut self.grid)
    }

    /// Whether the input had text other than comments, but no problem, not even a damaged one.
    pub fn found_only_text(&self) -> bool {
        self.parser.has_skipped_text && !self.has_problem
    }

    /// Lends the caller what the parser has found.
    fn event(&mut self, found: Found) -> Event<'_> {
        self.has_problem |= matches!(found, Found::Problem(..) | Found::Malformed(_));
        self.skipped_answer = None;
        match found {
            Found::Problem(problem, line) => {
                let queue = &mut self.parser.queue;
                let (last, spare) = match problem {
                    AnyPuzzle::Pyramid(_) => (&mut self.pyramid, &mut queue.spare_pyramid),
                    AnyPuzzle::Grid(_) => (&mut self.grid, &mut queue.spare_grid),
                };
                *spare = std::mem::replace(last, problem);
                self.is_pyramid_plain = false;
                Event::Problem(last, line)
            }
            Found::Malformed(note) => Event::Malformed(note),
            Found::Warning(note) => Event::Warning(note),
            Found::Phrase(phrase, line) => {
                self.skipped_answer = Some(phrase);
                Event::Warning(input::skipped_answer(phrase).at(line))
            }
        }
    }

    /// Reads a whole problem of triominos by the fast path, and returns its first line.
    #[inline]
    fn read_plain_triominos(&mut self) -> Option<u64> {
        if !self.parser.is_between_problems() {
            return None;
        }
        let pyramid = self.pyramid.make_pyramid();
        if !self.is_pyramid_plain {
            pyramid.copy_rules_and_notation(&puzzle::Puzzle::default());
            self.is_pyramid_plain = true;
        }
        let Taken { bytes, blank_lines } = fast_path::triominos(self.lines.ahead(), pyramid)?;
        let first_line = self.lines.count() + blank_lines + 1;
        self.lines.skip(bytes, blank_lines + fast_path::LINES_PER_PROBLEM);
        (self.has_problem, self.prefilter.follows_problem) = (true, true);
        self.parser.start_afresh();
        Some(first_line)
    }

    /// Gives the grid that is being parsed the lines that the fast path can read. Returns whether
    /// there were any.
    fn read_plain_squares(&mut self) -> bool {
        let before = self.lines.count();
        while self.parser.awaits_square()
            && let Some((piece, bytes)) =
                fast_path::square(self.lines.ahead(), self.parser.expects_signs())
        {
            self.lines.skip(bytes, 1);
            self.parser.feed_square(self.lines.count(), piece);
        }
        self.lines.count() > before
    }

    /// Ends a problem that is whole, although a later line could still have been added to it. The
    /// sender may be waiting for the answer before it sends more. Returns whether there was one.
    fn release_whole_problem(&mut self) -> bool {
        self.prefilter.release_whole_problem(&mut self.parser) || self.parser.release_whole_grid()
    }
}
