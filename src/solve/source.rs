//! Where the solutions of a count or a list come from: a search, a checkpoint, or finished shards.

use crate::cli::progress;
use puzzle::Puzzle;
use search::{Limits, Query, Scope, Solver, Stats, Stop, Tally, Visitor};

pub trait Source {
    fn answer<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        query: Query,
        limits: &Limits,
        visit: &mut Visitor<S>,
    ) -> Tally;

    /// What the last query cost.
    fn stats(&self) -> Stats {
        Stats::default()
    }

    /// Words the reason why the last query was not settled.
    fn stop_reason(&self, stop: Stop) -> String {
        stop_reason(stop).into()
    }
}

pub fn stop_reason(stop: Stop) -> &'static str {
    match stop {
        Stop::Nodes => "--node-limit ran out",
        Stop::Time => "--time-limit ran out",
        Stop::Memory => "the search needs more memory than --memory or the system allows",
        Stop::Overflow => "the number of solutions does not fit in 128 bits",
        Stop::Interrupted => "interrupted",
    }
}

impl Source for Solver {
    #[inline]
    fn answer<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        query: Query,
        limits: &Limits,
        visit: &mut Visitor<S>,
    ) -> Tally {
        progress::follow(query, limits, |budget, watch| {
            self.run(puzzle, query, Scope { watch, ..Scope::WHOLE }, budget, visit)
        })
    }

    fn stats(&self) -> Stats {
        Solver::stats(self)
    }
}
