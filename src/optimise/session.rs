//! Optimises one problem after another, and prints each best board with its report.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::answer::{Answer, explain, score_in_words};
use super::saved_run::SavedRun;
use super::settings::Settings;
use super::{flags::TRACE, start};
use crate::cli::growing_file::GrowingFile;
use crate::cli::input::{Entry, Location};
use crate::cli::progress::{self, Line};
use crate::cli::{Arguments, Error, Output, Status, messages, shared};
use crate::stored::Record;
use format::MALFORMED;
use puzzle::random::scramble;
use puzzle::verify::placed_conflicts;
use puzzle::{AnyPuzzle, Board, Piece, Puzzle, either};
use search::optimise::{Best, Improvement, Measure, NoRim, Request, SnapshotSink, optimise};
use search::resumable::Completion;
use search::{Limits, Shard, Stop};
use sys::signals;

const TRACE_HEADER: &str = "problem,seconds,nodes,matched,edges";

pub struct Session<'a> {
    settings: &'a Settings<'a>,
    /// Every problem starts from this seed, so that its board does not depend on the other problems.
    seed: u64,
    trace: Option<GrowingFile>,
    /// The seconds and the nodes of the earlier runs, from which a resumed trace counts on.
    trace_origin: (f64, u64),
    /// The number of the current problem, counted from 1 over all the input.
    problem: u64,
    has_answered: bool,
}

/// One problem, as the formats and as the search take it.
#[derive(Clone, Copy)]
struct Problem<'a, const S: usize> {
    any: &'a AnyPuzzle,
    puzzle: &'a Puzzle<S>,
    at: Location<'a>,
}

impl<'a> Session<'a> {
    pub fn new(settings: &'a Settings, arguments: &Arguments) -> Result<Self, Error> {
        let (trace, seed) = (
            GrowingFile::of(arguments, &TRACE, TRACE_HEADER, TRACE_HEADER)?,
            shared::seed(arguments)?,
        );
        Ok(Self { settings, seed, trace, trace_origin: (0.0, 0), problem: 0, has_answered: false })
    }

    pub fn answer(
        &mut self,
        Entry { file, line, problem }: Entry,
        output: &mut Output,
    ) -> Result<Status, Error> {
        self.problem += 1;
        let at = Location { file, line };
        let status = match problem {
            Ok(any) => either!(any, puzzle => self.fill(Problem { any, puzzle, at }, output))?,
            Err(cause) => {
                self.next_answer(output).extend(MALFORMED.bytes().chain([b'\n']));
                at.error(cause).report()
            }
        };
        output.flush()?;
        self.trace.iter().try_for_each(GrowingFile::check)?;
        Status::of_caught_signal().map_or(Ok(status), |status| Err(Error::quiet(status)))
    }

    fn fill<const S: usize>(
        &mut self,
        problem: Problem<S>,
        output: &mut Output,
    ) -> Result<Status, Error> {
        let (Problem { any, puzzle, at }, settings) = (problem, self.settings);
        let Settings { measure, parameters, style, .. } = *settings;
        if measure == Measure::Pieces && !placed_conflicts(puzzle).is_empty() {
            let cause = "--measure pieces needs placed pieces that agree (see 'solveur validate'); \
                         to improve a board, give it to --start";
            return Ok(at.error(cause).report());
        }
        let start =
            settings.start.map(|path| start::read(path, any, puzzle, settings)).transpose()?;
        let request = Request::new(settings.method, self.seed);
        let request = Request { measure, parameters, start: start.as_ref(), ..request };
        // The guard covers the writing too, so that a signal never leaves half a board.
        let _guard = signals::Guard::install();
        let no_rim =
            |no_rim| at.error(explain(no_rim, puzzle, style.conventions)).with_status(Status::NO);
        let has_files =
            settings.best.is_some() || settings.checkpoint.is_some() || settings.shard.is_some();
        let (best, files) = if has_files {
            // With no nodes, this only makes the first legal board.
            let idle = Limits { nodes: 0, ..Limits::default() };
            let first = optimise(puzzle, &request, &idle, &mut |_, _| ()).map_err(no_rim)?;
            let files = self.open_files(problem, first.tiling)?;
            self.continue_trace(&files)?;
            (self.resume(problem, request, &files), Some(files))
        } else {
            (self.search(problem, &request, settings.resources.limits(), None), None)
        };
        let best = match best {
            Ok(best) => best,
            Err(cause) => return Ok(no_rim(cause).report()),
        };
        let completion = self.completion(puzzle.board, &best);
        let saved =
            files.iter().try_for_each(|files| files.finish(completion, best.progress.nodes));
        if let Some(files) = files.filter(|_| settings.shard.is_some()) {
            output.buffer().extend(files.checkpoint().record.to_shard(style));
        } else {
            let (faces, score) = (best.tiling.as_flattened(), best.progress.matched);
            let answer = Answer { puzzle: any, measure, faces, score };
            answer.write(self.next_answer(output), style, start.is_none())?;
        }
        self.report(problem, &best);
        output.flush().and(saved).map(|()| Status::SUCCESS)
    }

    fn open_files<const S: usize>(
        &self,
        problem: Problem<S>,
        first: Vec<Piece<S>>,
    ) -> Result<SavedRun<'a>, Error> {
        let settings = self.settings;
        let first = Record {
            puzzle: problem.any.clone(),
            measure: settings.measure,
            shard: settings.shard.unwrap_or(Shard::WHOLE),
            faces: first.into_flattened(),
            completion: Completion::Unfinished,
            nodes: 0,
        };
        SavedRun::open(settings, first, &|path| {
            Ok(start::earlier_best(path, problem.any, problem.puzzle, settings)?
                .map(Vec::into_flattened))
        })
    }

    /// Makes the trace of a resumed run follow that of the earlier runs.
    fn continue_trace(&mut self, files: &SavedRun) -> Result<(), Error> {
        let Some(trace) = self.trace.as_mut().filter(|_| files.is_resumed) else { return Ok(()) };
        let last_row = trace.keep_old_rows()?.unwrap_or_default();
        let mut cells = last_row.split(',').skip(1);
        let seconds: f64 = cells.next().and_then(|cell| cell.parse().ok()).unwrap_or(0.0);
        let nodes: u64 = cells.next().and_then(|cell| cell.parse().ok()).unwrap_or(0);
        // After a kill, the checkpoint may be ahead of the last row or behind it.
        let saved_seconds = files.spent_before.time().as_secs_f64();
        self.trace_origin = (seconds.max(saved_seconds), nodes.max(files.nodes_before));
        Ok(())
    }

    /// Searches with what the earlier runs have left of the budget.
    fn resume<const S: usize>(
        &mut self,
        problem: Problem<S>,
        request: Request<S>,
        files: &SavedRun,
    ) -> Result<Best<S>, NoRim> {
        let (stored, spent, resources) =
            (files.checkpoint(), files.spent_before, &self.settings.resources);
        let mut limits = resources.limits();
        let is_over = stored.record.completion == Completion::Found;
        match resources.nodes {
            _ if is_over => limits.nodes = 0,
            // With a node limit, a time limit applies to each run by itself.
            Some(nodes) => limits.nodes = nodes.saturating_sub(spent.nodes),
            None => limits.time = limits.time.map(|time| time.saturating_sub(spent.time())),
        }
        let (is_due, save) = (&|| files.wants_snapshot(), &|beam| files.save_snapshot(beam));
        let snapshots = SnapshotSink { resumed: stored.beam.as_ref(), is_due, save };
        // No shard and no later run repeats the attempts of another.
        let salts =
            [stored.record.shard.index, files.nodes_before].into_iter().filter(|&salt| salt > 0);
        let request = Request {
            seed: salts.fold(request.seed, |seed, salt| scramble(scramble(seed) ^ salt)),
            known: Some(stored.record.faces.as_chunks().0),
            snapshots: self.settings.checkpoint.and(Some(snapshots)),
            speed: Some((spent.nodes, spent.time())).filter(|_| spent.milliseconds > 0),
            ..request
        };
        let best = self.search(problem, &request, limits, Some(files))?;
        Ok(Best { stop: best.stop.filter(|_| !is_over), ..best })
    }

    fn search<const S: usize>(
        &mut self,
        Problem { any, puzzle, .. }: Problem<S>,
        request: &Request<S>,
        limits: Limits,
        files: Option<&SavedRun>,
    ) -> Result<Best<S>, NoRim> {
        let perfect = request.measure.perfect_score(puzzle.board);
        let (line, score, problem) = (Line::start(), AtomicUsize::new(0), self.problem);
        let describe = |elapsed: Duration| {
            let score = score_in_words(any, request.measure, score.load(Relaxed));
            format!("{score} after {:.1} s; Ctrl-C prints the board", elapsed.as_secs_f64())
        };
        let heartbeat = &|nodes| {
            files.inspect(|files| files.heartbeat(nodes));
            line.iter().for_each(|line| line.update(describe));
        };
        let resumed = files.filter(|files| files.is_resumed);
        let known_score = resumed.map_or(0, |files| files.score());
        let mut note = |Improvement { elapsed, nodes, matched }, tiling: &[Piece<S>]| {
            // A resumed search first reports a random board, which is no news for the trace.
            if matched < known_score {
                return;
            }
            score.store(matched, Relaxed);
            files.inspect(|files| files.offer(matched, tiling.as_flattened()));
            let seconds = self.trace_origin.0 + elapsed.as_secs_f64();
            let nodes = self.trace_origin.1.saturating_add(nodes);
            let row = format!("{problem},{seconds:.6},{nodes},{matched},{perfect}\n");
            self.trace.iter_mut().for_each(|trace| trace.write(&row));
        };
        let best = optimise(puzzle, request, &Limits { heartbeat, ..limits }, &mut note);
        drop(progress::hide());
        best.inspect(|best| note(best.progress, &best.tiling))
    }

    fn completion<const S: usize>(&self, board: Board<S>, best: &Best<S>) -> Completion {
        let Settings { measure, region, resources, .. } = self.settings;
        match best.stop {
            None if region.is_none() || best.progress.matched == measure.perfect_score(board) => {
                Completion::Found
            }
            Some(Stop::Interrupted) => Completion::Unfinished,
            Some(Stop::Time) if resources.nodes.is_some() => Completion::Unfinished,
            _ => Completion::Exhausted,
        }
    }

    fn next_answer<'o>(&mut self, output: &'o mut Output) -> &'o mut Vec<u8> {
        if std::mem::replace(&mut self.has_answered, true) {
            output.buffer().push(b'\n');
        }
        output.buffer()
    }

    fn report<const S: usize>(&self, Problem { any, puzzle, at }: Problem<S>, best: &Best<S>) {
        let (Improvement { elapsed, nodes, matched }, measure) =
            (best.progress, self.settings.measure);
        let ending = match best.stop {
            None if matched == measure.perfect_score(puzzle.board) => "perfect",
            None if puzzle.placed.len() == puzzle.pieces.len() => {
                "every piece is placed, so none may move: to improve a board, give it to --start"
            }
            None if self.settings.region.is_some() => "no filling of the region has more",
            None => "no board has more",
            Some(Stop::Nodes) => "node limit",
            Some(Stop::Time) => "time limit",
            Some(Stop::Interrupted | Stop::Overflow) => "interrupted",
            Some(Stop::Memory) => "not searched: raise --memory",
        };
        let (score, seconds) = (score_in_words(any, measure, matched), elapsed.as_secs_f64());
        let message = format_args!("{score} ({ending}; {seconds:.3} s, {nodes} nodes)");
        messages::report_at(at.file, at.line, message);
    }
}
