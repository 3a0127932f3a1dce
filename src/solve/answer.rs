//! Answering one problem: solve, verify, print.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use puzzle::present::Presenter;
use puzzle::{AnyPuzzle, Proof, Puzzle, either};
use search::lock::lock;
use search::{End, Limits, Mode, Solver, Stats, Stop, Tally};

use super::options::Settings;
use super::printer::Printer;
use super::source::{self, Source};
use super::writer::{Reply, ReplyWriter};
use super::{proofs, stats};
use crate::cli::input::Location;
use crate::cli::output::SPILL_BYTES;
use crate::cli::{Error, Output, Status, progress};

/// Reading, verifying and printing a small problem take about as long as this many search nodes.
const NODES_PER_PROBLEM: u64 = 80;

/// Writes a reply (buffered answers and messages), if all earlier replies have been written.
type Send<'a> = &'a (dyn Fn(&mut Reply) -> Result<(), Error> + Sync);

/// All that one thread needs to answer problems. Its memory is reused from problem to problem.
pub struct Answerer<'a> {
    pub printer: Printer<'a>,
    /// The cost of the problems answered so far.
    pub nodes: u64,
    solver: Solver,
    pyramids: Presenter<3>,
    grids: Presenter<4>,
    setup: Setup<'a>,
}

/// What is the same for every problem.
#[derive(Clone, Copy)]
struct Setup<'a> {
    settings: &'a Settings,
    limits: Limits<'a>,
    send: Send<'a>,
}

impl<'a> Answerer<'a> {
    /// During a long search, `send` is given the answers that are ready, so that they do not wait.
    pub fn new(settings: &'a Settings, limits: Limits<'a>, send: Send<'a>) -> Self {
        let (solver, pyramids, grids) = Default::default();
        let (printer, setup) = (Printer::new(settings), Setup { settings, limits, send });
        Self { printer, nodes: 0, solver, pyramids, grids, setup }
    }

    #[inline]
    pub fn answer(&mut self, puzzle: &AnyPuzzle, location: Location) {
        let Self { printer, solver, pyramids, grids, setup, .. } = self;
        match puzzle {
            AnyPuzzle::Pyramid(puzzle) => {
                Problem { puzzle, location, setup }.answer(solver, pyramids, printer);
            }
            AnyPuzzle::Grid(puzzle) => {
                Problem { puzzle, location, setup }.answer(solver, grids, printer);
            }
        }
        self.nodes += NODES_PER_PROBLEM + solver.stats().nodes;
    }
}

struct Problem<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    location: Location<'a>,
    setup: &'a Setup<'a>,
}

impl<const S: usize> Problem<'_, S> {
    #[inline]
    fn answer(&self, solver: &mut Solver, presenter: &mut Presenter<S>, printer: &mut Printer) {
        let start = self.setup.settings.wants_stats().then(Instant::now);
        let tally = match self.setup.settings.query.mode {
            Mode::First | Mode::Canonical => self.solve(solver, presenter, printer),
            Mode::Count | Mode::All => self.enumerate(solver, presenter, printer),
        };
        self.report_cost(start, tally, solver.stats(), printer);
        self.prove_if_asked(tally, printer);
    }

    /// Prints one solution, or says why there is none.
    #[inline]
    fn solve(
        &self,
        solver: &mut Solver,
        presenter: &mut Presenter<S>,
        printer: &mut Printer,
    ) -> Tally {
        let Self { puzzle, location, setup } = *self;
        let orientation = setup.settings.orientation();
        let (query, shared) = (setup.settings.query, Mutex::new(&mut *printer));
        let heartbeat = &|_| setup.send_early(&mut lock(&shared));
        let found =
            progress::follow(query, &Limits { heartbeat, ..setup.limits }, |budget, watch| {
                solver.solve(puzzle, query, watch, budget)
            });

        let end = match found.map(|tiling| presenter.solution(puzzle, tiling, orientation)) {
            Ok(Ok(solution)) => {
                printer.solution(solution);
                return Tally { solutions: 1, end: End::Enough };
            }
            Ok(Err(fault)) => {
                printer.internal_error(fault, location);
                return UNSETTLED;
            }
            Err(end) => end,
        };
        let tally = Tally { solutions: 0, end };
        self.conclude(tally, |stop| source::stop_reason(stop).into(), printer);
        tally
    }

    /// Prints each solution as `source` finds it, unless they are only counted, and then the total.
    fn enumerate(
        &self,
        source: &mut impl Source,
        presenter: &mut Presenter<S>,
        printer: &mut Printer,
    ) -> Tally {
        let Self { puzzle, location, setup } = *self;
        let orientation = setup.settings.orientation();
        let (query, shared, mut fault) = (setup.settings.query, Mutex::new(&mut *printer), None);
        let heartbeat = &|_| setup.send_early(&mut lock(&shared));
        let limits = &Limits { heartbeat, ..setup.limits };
        let tally = source.answer(puzzle, query, limits, &mut |tiling| {
            let printer = &mut lock(&shared);
            match presenter.solution(puzzle, tiling, orientation) {
                Ok(solution) => printer.solution(solution),
                Err(found) => fault = Some(found),
            }
            let is_full = query.mode == Mode::All && printer.reply.answers.len() >= SPILL_BYTES;
            if fault.is_some() || is_full && (setup.send)(&mut printer.reply).is_err() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });

        if let Some(fault) = fault {
            printer.internal_error(fault, location);
            return UNSETTLED;
        }
        if query.mode != Mode::First || tally.end != End::Enough {
            self.conclude(tally, |stop| source.stop_reason(stop), printer);
        }
        tally
    }

    /// Prints `limite atteinte.`, `pas de solution.`, or the total of a count or a list.
    #[inline]
    fn conclude(&self, tally: Tally, reason: impl FnOnce(Stop) -> String, printer: &mut Printer) {
        let Self { puzzle, location, .. } = *self;
        match tally.end {
            End::Stopped(stop) => printer.limit_reached(&reason(stop), tally.solutions, location),
            End::Complete(proof) if tally.solutions == 0 => {
                printer.no_solution(proof, puzzle, location);
            }
            End::Complete(_) | End::Enough => printer.total(tally, location),
        }
    }

    #[inline]
    fn prove_if_asked(&self, tally: Tally, printer: &mut Printer) {
        if self.setup.settings.proof_file.is_some()
            && let Tally { solutions: 0, end: End::Complete(reason) } = tally
        {
            self.write_proof(reason, printer);
        }
    }

    /// Adds the record for `--proof` to the reply. The verdict does not wait for it.
    #[cold]
    fn write_proof(&self, reason: Proof, printer: &mut Printer) {
        let Self { puzzle, location, setup } = *self;
        let shared = Mutex::new(&mut *printer);
        let heartbeat = &|_| setup.send_early(&mut lock(&shared));
        let record = proofs::record(puzzle, reason, location, Limits { heartbeat, ..setup.limits });
        printer.reply.proofs += &record.text;
        record.warning.into_iter().for_each(|warning| printer.message(location, warning));
    }

    #[inline]
    fn report_cost(
        &self,
        start: Option<Instant>,
        tally: Tally,
        cost: Stats,
        printer: &mut Printer,
    ) {
        let Some(elapsed) = start.map(|start| start.elapsed()) else { return };
        let (settings, Location { file, line }) = (self.setup.settings, self.location);
        if settings.stats {
            printer.message(self.location, stats::message(cost, elapsed));
        }
        if settings.stats_file.is_some() {
            let (board, mode) = (self.puzzle.board, settings.query.mode);
            printer.reply.rows += &stats::row((file, line), board, mode, tally, cost, elapsed);
        }
    }
}

/// The result when the verifier rejects a solution. It claims nothing about the puzzle.
const UNSETTLED: Tally = Tally { solutions: 0, end: End::Stopped(Stop::Interrupted) };

impl Setup<'_> {
    /// Sends the earlier answers during a search, and ends the search if nobody reads them.
    fn send_early(&self, printer: &mut Printer) {
        if (self.send)(&mut printer.reply).is_err() {
            self.limits.interrupt.store(true, Relaxed);
        }
    }
}

/// Prints the answer to one problem whose solutions come from a checkpoint or from shards.
pub fn answer_from(
    source: &mut impl Source,
    puzzle: &AnyPuzzle,
    location: Location,
    settings: &Settings,
    output: &mut Output,
) -> Result<Status, Error> {
    let writer = Mutex::new(ReplyWriter::new(output, settings));
    let send = &|reply: &mut Reply| lock(&writer).write(reply);
    let setup = &Setup { settings, limits: settings.resources.limits(), send };
    let (printer, start) = (&mut Printer::new(settings), settings.wants_stats().then(Instant::now));
    either!(puzzle, puzzle => {
        let problem = Problem { puzzle, location, setup };
        let tally = problem.enumerate(source, &mut Presenter::default(), printer);
        problem.report_cost(start, tally, source.stats(), printer);
        problem.prove_if_asked(tally, printer);
    });
    send(&mut printer.reply)?;
    Ok(lock(&writer).status())
}

#[cfg(test)]
mod tests {
    use puzzle::Board;
    use puzzle::testing::puzzles::planted;
    use search::{Query, Visitor};

    use super::*;
    use crate::cli::Arguments;
    use crate::solve::COMMAND;

    /// Claims that the pieces, in input order, are a solution.
    struct Careless;

    impl Source for Careless {
        fn answer<const S: usize>(
            &mut self,
            puzzle: &Puzzle<S>,
            _: Query,
            _: &Limits,
            visit: &mut Visitor<S>,
        ) -> Tally {
            assert!(visit(&mut puzzle.pieces.clone()).is_break());
            Tally { solutions: 1, end: End::Enough }
        }
    }

    fn reply_to<const S: usize>(puzzle: &Puzzle<S>, flag: &str) -> Reply {
        let settings =
            &Settings::parse(&Arguments::parse(&COMMAND, &[flag.into()]).unwrap()).unwrap();
        let setup = &Setup { settings, limits: Limits::default(), send: &|_| Ok(()) };
        let problem = Problem { puzzle, location: Location { file: "-", line: 1 }, setup };
        let mut printer = Printer::new(settings);
        problem.enumerate(&mut Careless, &mut Presenter::default(), &mut printer);
        printer.reply
    }

    #[test]
    fn a_wrong_solution_is_withheld() {
        let (pyramid, grid) = (planted(Board::pyramid(3), 9, 1), planted(Board::grid(3, 3), 9, 1));
        for reply in [reply_to(&pyramid, "--explain"), reply_to(&grid, "--all")] {
            assert_eq!(
                (reply.status, &reply.answers[..]),
                (Status::ERROR, &b"\nerreur interne.\n"[..])
            );
        }
    }
}
