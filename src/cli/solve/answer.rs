//! One worker's answers.

use std::fmt::Display;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use super::batch::{Batch, Job};
use super::outbox::{Outbox, Reply};
use super::printer::{Print, Printer};
use super::{Backend, Settings, stats};
use crate::cli::output::SPILL_BYTES;
use crate::cli::{Error, Output, Status};
use crate::format::{INTERNAL_ERROR, LIMIT_REACHED, MALFORMED, NO_SOLUTION, Note};
use crate::format::{explain, write_number};
use crate::lock::lock;
use crate::puzzle::{AnyPuzzle, Piece, Puzzle, either};
use crate::search::{End, Limits, Mode, Proof, Stop, Tally};

/// One thread's memory, kept from batch to batch.
pub struct Answerer<'a, 'o> {
    settings: &'a Settings,
    limits: Limits<'a>,
    printer: Printer,
    outbox: &'a Mutex<Outbox<'o>>,
    /// A search's heartbeat sends what is ready of it, from any thread.
    reply: Mutex<Reply>,
}

/// Prints the ordinary answer to one problem, whatever `backend` draws it from.
pub fn answer_alone(
    settings: &Settings,
    backend: &mut impl Backend,
    puzzle: &AnyPuzzle,
    origin: (&str, u64),
    output: &mut Output,
) -> Result<Status, Error> {
    let outbox = &Mutex::new(Outbox::new(output, settings.stats_file.as_ref()));
    let mut answerer = Answerer::new(settings, settings.resources.limits(), outbox);
    either!(puzzle, puzzle => answerer.answer(backend, puzzle, origin));
    answerer.post()?;
    Ok(lock(outbox).status())
}

impl<'a, 'o> Answerer<'a, 'o> {
    pub fn new(settings: &'a Settings, limits: Limits<'a>, outbox: &'a Mutex<Outbox<'o>>) -> Self {
        let orients = settings.query.mode == Mode::First || settings.query.up_to_rotation;
        let printer = Printer::new(settings.layout, settings.dialect.conventions, orients);
        Self { settings, limits, printer, outbox, reply: Mutex::default() }
    }

    pub fn answer_batch(&mut self, backend: &mut impl Backend, batch: &Batch) {
        let file = &*batch.file;
        self.reply().ticket = batch.ticket;
        for job in &batch.jobs {
            match job {
                &Job::Problem { shelf, index, line } => {
                    let puzzle = &batch.shelves[shelf].puzzles[index];
                    either!(puzzle, puzzle => self.answer(backend, puzzle, (file, line)));
                }
                Job::Malformed(Note { line, text }) => {
                    if self.settings.stats_file.is_some() {
                        self.reply().rows += &stats::malformed_row(file, *line);
                    }
                    self.reply().answers.push(b'\n');
                    self.reply().phrase(MALFORMED, Status::ERROR);
                    self.say((file, *line), text);
                }
                Job::Warning(Note { line, text }) => {
                    self.say((file, *line), format_args!("warning: {text}"));
                }
                Job::Failure(error) => {
                    let reply = self.reply();
                    reply.status = reply.status.and(error.status);
                    error.message.iter().for_each(|message| reply.say(message));
                }
            }
        }
        self.reply().is_urgent = batch.is_urgent;
    }

    /// Hands the finished reply over.
    pub fn post(&mut self) -> Result<(), Error> {
        lock(self.outbox).post(self.reply())
    }

    #[inline]
    fn answer<const S: usize>(
        &mut self,
        backend: &mut impl Backend,
        puzzle: &Puzzle<S>,
        origin: (&str, u64),
    ) where
        Printer: Print<S>,
    {
        let Self { settings, ref limits, ref mut printer, outbox, ref reply } = *self;
        let start = (settings.stats || settings.stats_file.is_some()).then(Instant::now);
        let send = |reply: &mut Reply| {
            if lock(outbox).send_ahead(reply).is_err() {
                limits.interrupt.store(true, Relaxed);
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        };
        let (mut printed, mut shown) = (Ok(()), 0);
        let mut print = |tiling: &mut [Piece<S>]| {
            let reply = &mut *lock(reply);
            reply.answers.push(b'\n');
            printed = printer.print(puzzle, tiling, &mut reply.answers);
            shown += 1;
            match printed {
                Err(_) => ControlFlow::Break(()),
                Ok(())
                    if settings.query.mode == Mode::All && reply.answers.len() >= SPILL_BYTES =>
                {
                    send(reply)
                }
                Ok(()) => ControlFlow::Continue(()),
            }
        };
        let limits = Limits { heartbeat: &|_| _ = send(&mut lock(reply)), ..*limits };
        let mut tally = backend.answer(puzzle, settings.query, &limits, &mut print);

        if let Err(fault) = printed {
            // Nothing is claimed, since the search and the verifier disagree.
            tally.end = End::Stopped(Stop::Interrupted);
            self.reply().phrase(INTERNAL_ERROR, Status::ERROR);
            self.say(origin, explain::fault(fault));
        } else if shown == 0 || settings.query.mode == Mode::All {
            self.conclude(tally, backend, puzzle, origin);
        }
        if let Some(elapsed) = start.map(|start| start.elapsed()) {
            if settings.stats {
                self.say(origin, stats::message(backend.stats(), elapsed));
            }
            if settings.stats_file.is_some() {
                let mode = settings.query.mode;
                self.reply().rows +=
                    &stats::row(origin, puzzle.board, mode, tally, backend.stats(), elapsed);
            }
        }
    }

    /// The line that stands for a solution, or ends a list of them.
    #[inline]
    fn conclude<const S: usize>(
        &mut self,
        Tally { solutions, end }: Tally,
        backend: &impl Backend,
        puzzle: &Puzzle<S>,
        origin: (&str, u64),
    ) where
        Printer: Print<S>,
    {
        let (settings, reply) = (self.settings, self.reply());
        let mode = settings.query.mode;
        reply.answers.push(b'\n');
        match end {
            End::Stopped(stop) => {
                reply.phrase(LIMIT_REACHED, Status::UNSETTLED);
                let so_far = matches!(mode, Mode::Count | Mode::All)
                    .then(|| format!("; solutions so far: {solutions}"));
                self.say(origin, backend.excuse(stop) + &so_far.unwrap_or_default());
            }
            End::Complete(proof) if solutions == 0 => {
                reply.phrase(if mode == Mode::Count { "0" } else { NO_SOLUTION }, Status::SUCCESS);
                // Placed pieces in conflict are more likely a slip than a puzzle.
                if settings.explain
                    || matches!(proof, Proof::PlacedClash { .. } | Proof::PlacedOnRim { .. })
                {
                    let reason = explain::proof(proof, puzzle, settings.dialect.conventions);
                    self.say(origin, format_args!("no solution: {reason}"));
                }
            }
            End::Complete(_) | End::Enough => {
                let is_list = mode == Mode::All;
                reply.answers.extend_from_slice(if is_list { b"# solutions: " } else { b"" });
                write_number(&mut reply.answers, solutions);
                reply.phrase(
                    if is_list && end == End::Enough { " (limit)" } else { "" },
                    Status::SUCCESS,
                );
                if mode == Mode::Count && end == End::Enough {
                    let message = "the count stopped at --limit; there may be more solutions";
                    self.say(origin, message);
                }
            }
        }
    }

    #[inline]
    fn reply(&mut self) -> &mut Reply {
        self.reply.get_mut().unwrap_or_else(|poisoned| poisoned.into_inner())
    }

    fn say(&mut self, (file, line): (&str, u64), message: impl Display) {
        self.reply().say(format_args!("{file}:{line}: {message}"));
    }
}
