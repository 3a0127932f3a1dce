//! The text of each kind of answer, and the message and exit status that go with it.

use std::fmt::Display;

use format::answer::write_solution;
use format::messages::{input, reasons};
use format::{INTERNAL_ERROR, LIMIT_REACHED, MALFORMED, NO_SOLUTION, Note, explain, write_number};
use puzzle::verify::{Fault, Verified};
use puzzle::{Proof, Puzzle};
use search::{End, Mode, Tally};

use super::options::Settings;
use super::problems::Notice;
use super::stats;
use super::writer::Reply;
use crate::cli::Status;
use crate::cli::input::Location;

pub struct Printer<'a> {
    settings: &'a Settings,
    /// The buffered answers and messages. Each answer starts with a newline, which separates it
    /// from the one before.
    pub reply: Reply,
}

impl<'a> Printer<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, reply: Reply::default() }
    }

    #[inline]
    pub fn solution<const S: usize>(&mut self, solution: Verified<S>) {
        self.reply.answers.push(b'\n');
        write_solution(&mut self.reply.answers, solution, self.settings.style());
    }

    /// Reports that the verifier rejected what the search found. Nothing is claimed about the
    /// puzzle.
    pub fn internal_error(&mut self, fault: Fault, location: Location) {
        self.line(INTERNAL_ERROR, Status::ERROR);
        self.message(location, explain::fault(fault));
    }

    #[inline]
    pub fn no_solution<const S: usize>(
        &mut self,
        proof: Proof,
        puzzle: &Puzzle<S>,
        location: Location,
    ) {
        let is_count = self.settings.query.mode == Mode::Count;
        self.line(if is_count { "0" } else { NO_SOLUTION }, Status::SUCCESS);
        // Placed pieces in conflict are more likely a typing mistake than a puzzle, so they are
        // explained even without --explain.
        let is_conflict = matches!(proof, Proof::PlacedClash { .. } | Proof::PlacedOnRim { .. });
        if self.settings.explain || is_conflict {
            let (culprits, style) = (search::culprits(proof, puzzle), self.settings.style());
            let reason = explain::proof(proof, &culprits, puzzle, style.conventions);
            self.message(location, reasons::no_solution(&reason));
        }
    }

    /// Reports that the work ended, for the given `reason`, before the question was settled.
    pub fn limit_reached(&mut self, reason: &str, solutions: u128, location: Location) {
        self.line(LIMIT_REACHED, Status::UNSETTLED);
        match self.settings.query.mode {
            Mode::First | Mode::Canonical => self.message(location, reason),
            Mode::Count | Mode::All => {
                self.message(location, format_args!("{reason}; solutions so far: {solutions}"));
            }
        }
    }

    /// Prints the result of `--count`, or the line that ends the list of `--all`.
    #[inline]
    pub fn total(&mut self, Tally { solutions, end }: Tally, location: Location) {
        let (is_list, is_capped) = (self.settings.query.mode == Mode::All, end == End::Enough);
        let answers = &mut self.reply.answers;
        answers.extend_from_slice(if is_list { b"\n# solutions: " } else { b"\n" });
        write_number(answers, solutions);
        answers.extend_from_slice(if is_list && is_capped { b" (limit)\n" } else { b"\n" });
        if is_capped && !is_list {
            self.message(location, "the count stopped at --limit; there may be more solutions");
        }
    }

    pub fn notice(&mut self, notice: &Notice, file: &str) {
        match notice {
            &Notice::Malformed(Note { line, ref text }) => {
                if self.settings.stats_file.is_some() {
                    self.reply.rows += &stats::malformed_row(file, line);
                }
                self.line(MALFORMED, Status::ERROR);
                self.message(Location { file, line }, text);
            }
            &Notice::Warning(Note { line, ref text }) => {
                self.message(Location { file, line }, input::warning(text));
            }
            Notice::Failure(error) => {
                self.reply.status = self.reply.status.and(error.status);
                error.message.iter().for_each(|message| self.reply.add_message(message));
            }
        }
    }

    pub fn message(&mut self, location: Location, message: impl Display) {
        self.reply.add_message(format_args!("{location}: {message}"));
    }

    /// Prints an answer of one line.
    #[inline]
    fn line(&mut self, text: &str, status: Status) {
        self.reply.answers.push(b'\n');
        self.reply.answers.extend_from_slice(text.as_bytes());
        self.reply.answers.push(b'\n');
        self.reply.status = self.reply.status.and(status);
    }
}
