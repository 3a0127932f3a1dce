//! One run's share of a long search: it repeats what earlier runs found, then goes on.

use std::ops::ControlFlow;

use super::ledger::Ledger;
use crate::cli::solve::{Source, explain};
use crate::cli::{Error, messages};
use crate::format::stored::{Mode, Standing, State};
use crate::puzzle::{Bookmark, Piece, Puzzle, Value};
use crate::search::{Counting, End, Limits, LongWork, Solver, Stats, Stop, Tally, Visitor};

/// Kept solutions may take this share of `--memory`: each save needs room for their text too.
const KEPT_SHARE: usize = 4;

pub struct Stint<'a> {
    ledger: Ledger<'a>,
    limits: Limits<'a>,
    solver: Solver,
    has_advanced: bool,
    /// The solutions no longer fit in the checkpoint.
    is_full: bool,
}

impl<'a> Stint<'a> {
    pub fn new(ledger: Ledger<'a>, limits: Limits<'a>) -> Self {
        Self { ledger, limits, solver: Solver::default(), has_advanced: false, is_full: false }
    }

    pub fn standing(&self) -> Standing {
        self.ledger.page().checkpoint.standing.clone()
    }

    /// Fails if the last save did.
    pub fn finish(self) -> Result<(), Error> {
        self.ledger.page().saved.clone()
    }

    /// Shows the stored solutions. Returns the tally if there is no need to search.
    fn replay<const S: usize>(
        &self,
        puzzle: &Puzzle<S>,
        visit: Option<&mut Visitor<S>>,
    ) -> Option<Tally> {
        let checkpoint = &self.ledger.page().checkpoint;
        let is_cut_short = visit.is_some_and(|visit| {
            checkpoint.solutions().try_for_each(|faces| visit(faces.as_chunks().0)).is_break()
        });
        let end = match checkpoint.standing.state {
            _ if is_cut_short => End::Stopped(Stop::Interrupted),
            State::Found => End::Enough,
            State::Exhausted => End::Complete(super::proof(puzzle)),
            State::Unfinished => return None,
        };
        Some(Tally { solutions: checkpoint.standing.solutions, end })
    }

    /// Searches on from `resume`, and keeps the solutions that it shows if they are to be saved.
    fn search<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        counting: Counting,
        resume: Option<&Bookmark>,
        visit: Option<&mut Visitor<S>>,
    ) -> Tally {
        let Self { ledger, limits, solver, is_full, .. } = self;
        let shard = ledger.page().checkpoint.job.shard;
        let long = LongWork { shard, resume, watch: Some(ledger) };
        let Some(visit) = visit else { return solver.tally(puzzle, limits, long, counting, None) };

        let mut flow = ControlFlow::Continue(());
        let mut keep_and_show = |tiling: &[Piece<S>]| {
            if ledger.store.is_some() {
                let kept = &mut ledger.page().checkpoint.tilings;
                *is_full = kept.len() * size_of::<Value>() > limits.memory / KEPT_SHARE;
                kept.extend_from_slice(tiling.as_flattened());
            }
            flow = if *is_full { ControlFlow::Break(()) } else { visit(tiling) };
            flow
        };
        let tally = solver.tally(puzzle, limits, long, counting, Some(&mut keep_and_show));
        match flow {
            ControlFlow::Continue(()) => tally,
            ControlFlow::Break(()) => {
                let stop = if *is_full { Stop::Memory } else { Stop::Interrupted };
                Tally { solutions: tally.solutions.saturating_sub(1), end: End::Stopped(stop) }
            }
        }
    }

    fn record(&mut self, tally: Tally, resumed: Option<Bookmark>) {
        let page = &mut *self.ledger.page();
        let checkpoint = &mut page.checkpoint;
        self.has_advanced = checkpoint.standing.nodes > resumed.as_ref().map_or(0, |at| at.nodes);
        let state = match tally.end {
            End::Enough => State::Found,
            End::Complete(_) => State::Exhausted,
            End::Stopped(_) => State::Unfinished,
        };
        if state != State::Unfinished {
            let nodes = page.nodes.unwrap_or(self.solver.stats().nodes);
            let route = checkpoint.standing.route.take();
            checkpoint.standing = Standing { route, state, solutions: tally.solutions, nodes };
        } else if let Some(stalled) = resumed
            && !self.has_advanced
            && checkpoint.job.query.mode == Mode::First
            && matches!(tally.end, End::Stopped(Stop::Time | Stop::Nodes))
        {
            // The finders cannot be resumed, so a round that outlasts the limit is given up.
            checkpoint.move_to(Bookmark { round: stalled.round + 1, ..stalled });
        }
        self.ledger.save(page);
    }
}

impl Source for Stint<'_> {
    fn tally<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        counting: Counting,
        mut visit: Option<&mut Visitor<S>>,
    ) -> Tally {
        if let Some(tally) = self.replay(puzzle, visit.as_deref_mut()) {
            return tally;
        }
        let resume = self.ledger.page().checkpoint.bookmark();
        let tally = self.search(puzzle, counting, resume.as_ref(), visit);
        // A search that stops while it is being set up knows nothing of the earlier ones.
        let solutions = tally.solutions.max(resume.as_ref().map_or(0, |at| at.solutions));
        self.record(tally, resume);
        Tally { solutions, ..tally }
    }

    fn stats(&self) -> Stats {
        self.solver.stats()
    }

    fn excuse(&self, stop: Stop) -> String {
        let cause = explain::stop(stop);
        let Some(store) = self.ledger.store.filter(|_| self.ledger.page().saved.is_ok()) else {
            return cause.into();
        };
        let name = messages::escaped(store.path);
        match stop {
            Stop::Memory if self.is_full => {
                format!("the solutions to keep in {name} need a larger --memory")
            }
            Stop::Memory => cause.into(),
            Stop::Time | Stop::Nodes if !self.has_advanced => {
                format!("{cause} before there was progress to save in {name}; try a larger limit")
            }
            _ => format!("{cause}; the same command resumes from {name}"),
        }
    }
}
