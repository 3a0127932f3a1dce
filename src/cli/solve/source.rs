//! Where answers come from: a search, a checkpoint, or the results of shards.

use std::ops::ControlFlow;

use super::{Question, explain};
use crate::cli::progress::{self, Meter};
use crate::puzzle::{Piece, Puzzle};
use crate::search::{
    Counting, Limits, LongWork, Outcome, Solver, Stats, Stop, Tally, Visitor, Watch,
};

pub trait Source {
    /// Counts the solutions, and shows them to `visit` if there is one.
    fn tally<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        counting: Counting,
        visit: Option<&mut Visitor<S>>,
    ) -> Tally;

    /// Leaves one solution in `tiling`.
    fn find<const S: usize>(&mut self, puzzle: &Puzzle<S>, tiling: &mut Vec<Piece<S>>) -> Outcome {
        let mut keep = |solution: &[Piece<S>]| {
            solution.clone_into(tiling);
            ControlFlow::Continue(())
        };
        self.tally(puzzle, Counting::ONE, Some(&mut keep)).end.outcome()
    }

    /// What the last question cost.
    fn stats(&self) -> Stats {
        Stats::default()
    }

    /// Why the last question is still open.
    fn excuse(&self, stop: Stop) -> String {
        explain::stop(stop).into()
    }
}

/// Searches each problem from its start, with a progress line on a terminal.
pub struct Searcher<'a> {
    solver: Solver,
    limits: Limits<'a>,
    is_canonical: bool,
    shows_progress: bool,
}

impl<'a> Searcher<'a> {
    pub fn new(limits: Limits<'a>, question: Question) -> Self {
        let (is_canonical, shows_progress) = (question == Question::Canonical, progress::is_seen());
        Self { solver: Solver::default(), limits, is_canonical, shows_progress }
    }
}

impl Source for Searcher<'_> {
    #[inline]
    fn tally<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        counting: Counting,
        visit: Option<&mut Visitor<S>>,
    ) -> Tally {
        let meter = self.shows_progress.then(|| Meter::start(counting.at_most));
        self.solver.tally(puzzle, &self.limits, watched_by(&meter), counting, visit)
    }

    #[inline]
    fn find<const S: usize>(&mut self, puzzle: &Puzzle<S>, tiling: &mut Vec<Piece<S>>) -> Outcome {
        if self.is_canonical {
            return self.solver.find_canonical(puzzle, &self.limits, tiling);
        }
        let meter = self.shows_progress.then(|| Meter::start(1));
        self.solver.find_long(puzzle, &self.limits, watched_by(&meter), tiling)
    }

    fn stats(&self) -> Stats {
        self.solver.stats()
    }
}

fn watched_by(meter: &Option<Meter>) -> LongWork<'_> {
    LongWork { watch: meter.as_ref().map(|meter| meter as &dyn Watch), ..LongWork::NONE }
}
