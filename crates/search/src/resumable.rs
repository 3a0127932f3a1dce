//! Searches that outlast a run or a machine: checkpoints, shards, and the merging of shards.

use std::ops::ControlFlow;
use std::sync::Mutex;

pub use crate::history::{History, MemberState};

use super::{Budget, Cursor, End, Limits, Outcome, Progress, Proof, Query, Scope, Shard};
use super::{Solver, Stop, Tally, VariableOrder, Visitor, Watch};
use crate::lock::lock;
use puzzle::{AnyPuzzle, Piece, Puzzle, Value};

/// The kept solutions may take the memory divided by this, since each save needs room for their
/// text too.
const KEPT_SHARE: usize = 4;

/// Two runs may share their work only if their jobs are equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    pub puzzle: AnyPuzzle,
    pub query: Query,
    pub shard: Shard,
}

/// The progress or the result of a search, apart from its solutions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// The order is `None` until the cubes have begun.
    pub order: Option<VariableOrder>,
    pub completion: Completion,
    pub solutions: u128,
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Completion {
    /// The search has as many solutions as the query asks for.
    Found,
    /// The search has found every solution, and there are fewer than the query asks for.
    Exhausted,
    #[default]
    Unfinished,
}

/// A search that can be resumed, or its final result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkpoint {
    pub job: Job,
    /// The faces of the solutions, end to end, unless they are only counted. Those past
    /// `standing.solutions` are not stored, since a resumed search meets them again.
    pub tilings: Vec<Value>,
    pub standing: Standing,
    /// `path` and `round` are the same as in a [`Cursor`].
    pub path: Vec<Value>,
    pub round: u32,
    pub history: History,
}

/// Where checkpoints are saved, and how often. Without a store, no solution is kept.
#[derive(Clone, Copy)]
pub struct Store<'a> {
    /// Whether it is time to save again.
    pub is_due: &'a (dyn Fn() -> bool + Sync),
    /// Any thread may call this while the search runs, but only one at a time.
    pub save: &'a (dyn Fn(&Checkpoint) + Sync),
}

impl Standing {
    /// The cursor at `path` in this search's order, if it has an order.
    pub fn cursor(&self, path: &[Value], round: u32) -> Option<Cursor> {
        let Self { solutions, nodes, .. } = *self;
        Some(Cursor { order: self.order.clone()?, path: path.to_vec(), solutions, nodes, round })
    }
}

impl Checkpoint {
    /// Budgets double with each round, and have stopped growing by this one.
    pub const LAST_ROUND: u32 = 64;

    /// The checkpoint of a search that has not begun.
    pub fn new(job: Job) -> Self {
        Self {
            job,
            tilings: Vec::new(),
            standing: Standing::default(),
            path: Vec::new(),
            round: 0,
            history: History::default(),
        }
    }

    /// Where an unfinished search goes on, if it has begun.
    pub fn cursor(&self) -> Option<Cursor> {
        self.standing.cursor(&self.path, self.round)
    }

    pub fn solutions(&self) -> impl Iterator<Item = &[Value]> {
        let count = usize::try_from(self.standing.solutions).unwrap_or(usize::MAX);
        self.tilings.chunks_exact(self.job.puzzle.faces()).take(count)
    }

    /// Whether the checkpoint holds as many solutions as `memory` bytes allow.
    pub fn is_full(&self, memory: usize) -> bool {
        size_of_val(&self.tilings[..]) > memory / KEPT_SHARE
    }

    /// Updates the history, at a moment when the search has `listed` solutions.
    fn record(&mut self, update: &dyn Fn(&mut History), listed: u128) {
        update(&mut self.history);
        // The members never return to a solution, so their places are saved only with the list.
        match self.standing.order {
            _ if !self.job.query.is_listing() => {}
            Some(_) => self.standing.solutions = listed,
            None => self.history.members.clear(),
        }
    }

    /// Moves the checkpoint to the place that the cubes report, unless the search is over.
    fn follow(&mut self, progress: &Progress, listed: u128) {
        let Cursor { order, path, solutions, nodes, round } = (progress.cursor)();
        (self.standing.order, self.standing.nodes) = (Some(order), nodes);
        if matches!(progress.end, None | Some(End::Stopped(_))) {
            // A list also holds what the other methods found.
            self.standing.solutions = if self.job.query.is_listing() { listed } else { solutions };
            (self.path, self.round) = (path, round.min(Self::LAST_ROUND));
        }
    }
}

/// A checkpoint while its search runs.
struct Running<'c> {
    checkpoint: &'c mut Checkpoint,
    listed: u128,
    /// Why the list was cut short. The cursor then stays where the list was last whole.
    stop: Option<Stop>,
}

impl Solver {
    /// Shows the checkpoint's solutions, continues its search, and leaves the checkpoint where the
    /// search stops. `puzzle` must be the puzzle of the checkpoint's job.
    pub fn resume<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        checkpoint: &mut Checkpoint,
        (store, watch): (Option<Store>, Option<Watch>),
        budget: &mut Budget,
        visit: &mut Visitor<S>,
    ) -> Tally {
        if checkpoint.standing.completion != Completion::Unfinished {
            return replay(puzzle, checkpoint, visit);
        }
        let (Job { query, shard, .. }, start) = (checkpoint.job.clone(), checkpoint.cursor());
        let (listed, memory) = (checkpoint.tilings.clone(), budget.limits.memory);
        let history = checkpoint.history.clone();
        let running = Mutex::new(Running { checkpoint, listed: 0, stop: None });

        // Changes the checkpoint if a save is due or the change must not be missed, and saves it.
        let update = |change: &dyn Fn(&mut Checkpoint, u128), is_needed: bool, may_save: bool| {
            let running = &mut *lock(&running);
            let due = store.filter(|store| (store.is_due)());
            if running.stop.is_none() && (due.is_some() || is_needed) {
                change(running.checkpoint, running.listed);
            }
            if let Some(store) = due.filter(|_| may_save) {
                (store.save)(running.checkpoint);
            }
        };
        let follow = |progress: &Progress| {
            watch.inspect(|watch| watch(progress));
            let is_at_rest = progress.end.is_some();
            update(&|saved, listed| saved.follow(progress, listed), is_at_rest, !is_at_rest);
        };
        let record = |change: &dyn Fn(&mut History), is_at_rest: bool| {
            update(&|saved, listed| saved.record(change, listed), is_at_rest, !is_at_rest);
        };
        let mut keep_and_show = |tiling: &mut [Piece<S>]| {
            let Running { checkpoint, listed, stop, .. } = &mut *lock(&running);
            if store.is_some() && *listed >= (checkpoint.tilings.len() / (S * tiling.len())) as u128
            {
                if checkpoint.is_full(memory) {
                    *stop = Some(Stop::Memory);
                    return ControlFlow::Break(());
                }
                checkpoint.tilings.extend_from_slice(tiling.as_flattened());
            }
            let flow = visit(tiling);
            *stop = flow.is_break().then_some(Stop::Interrupted);
            *listed += u128::from(flow.is_continue());
            flow
        };
        let scope = Scope {
            shard,
            resume: start.as_ref(),
            listed: &listed,
            watch: Some(&follow),
            history: Some(&history),
            recorder: Some(&record),
        };
        let mut tally = self.run(puzzle, query, scope, budget, &mut keep_and_show);

        let Running { checkpoint, listed, stop, .. } = &mut *lock(&running);
        if let Some(stop) = *stop {
            tally = Tally { solutions: *listed, end: End::Stopped(stop) };
        }
        let standing = &mut checkpoint.standing;
        match tally.end {
            End::Enough => standing.completion = Completion::Found,
            End::Complete(_) => standing.completion = Completion::Exhausted,
            End::Stopped(_) => {}
        }
        if standing.completion != Completion::Unfinished {
            checkpoint.history = History::default();
            standing.solutions = tally.solutions;
            standing.nodes =
                standing.nodes.max(self.stats.nodes * u64::from(standing.order.is_none()));
        }
        tally
    }
}

/// The answer of a search that is over.
fn replay<const S: usize>(puzzle: &Puzzle<S>, over: &Checkpoint, visit: &mut Visitor<S>) -> Tally {
    let show = |faces: &[Value]| visit(&mut faces.as_chunks().0.to_vec());
    if over.solutions().try_for_each(show).is_break() {
        return Tally { solutions: 0, end: End::Stopped(Stop::Interrupted) };
    }
    merge(puzzle, over.job.query, [(over.standing.completion, over.standing.solutions)])
}

/// Adds up the results of distinct shards. Every shard must be present, unless those present settle
/// the query.
pub fn merge<const S: usize>(
    puzzle: &Puzzle<S>,
    query: Query,
    shards: impl IntoIterator<Item = (Completion, u128)>,
) -> Tally {
    let (mut solutions, mut is_exhausted) = (0u128, true);
    for (completion, found) in shards {
        solutions = solutions.saturating_add(found).min(query.at_most);
        is_exhausted &= completion == Completion::Exhausted;
    }
    let end = if solutions == Query::NO_LIMIT {
        End::Stopped(Stop::Overflow)
    } else if solutions == query.at_most {
        End::Enough
    } else if is_exhausted {
        End::Complete(proof(puzzle))
    } else {
        End::Stopped(Stop::Interrupted)
    };
    Tally { solutions, end }
}

/// Why an exhausted puzzle has no other solution. Files do not store the reason, since any but
/// the search itself is quick to find again.
fn proof<const S: usize>(puzzle: &Puzzle<S>) -> Proof {
    let no_search = Limits { nodes: 0, ..Limits::default() };
    match Solver::default().find(puzzle, &no_search, &mut Vec::new()) {
        Outcome::Impossible(proof) => proof,
        _ => Proof::Exhausted,
    }
}

#[cfg(test)]
mod tests;
