//! From a puzzle to its answer, without I/O. [`Solver::search`] chooses between `small` and
//! `schedule`.
//!
//! | Module      | Job                                                                     |
//! |-------------|-------------------------------------------------------------------------|
//! | `presolve`  | ranks the values by rarity, merges identical pieces, refutes by counting |
//! | `small`     | the bitmask backtrackers for pyramids of up to four rows                |
//! | `schedule`  | shares the work on any other puzzle among `exact` and `heuristic`       |
//! | `exact`     | the engines that can exhaust a puzzle, and so prove it impossible       |
//! | `heuristic` | the methods that can only find solutions                                |
//! | `prover`    | writes proofs of impossibility for an independent checker               |
//!
//! Every search takes its memory from an arena, and counts its work on a [`Budget`], in *nodes*. A
//! node is one piece or block laid, or other work that takes about as long.

mod arena;
mod budget;
mod canonical;
mod compiled;
mod context;
mod cores;
mod cpu;
mod cursor;
mod estimate;
mod exact;
mod few;
pub mod generate;
mod heuristic;
mod history;
pub mod lock;
mod numeric;
pub mod optimise;
mod order;
mod partial;
mod pool;
mod presolve;
mod prover;
mod query;
pub mod resumable;
#[cfg(test)]
mod savings;
mod schedule;
mod small;
mod sorting;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use arena::Arena;
pub use budget::{Budget, Limits, Stop};
use compiled::Compiled;
pub use compiled::culprits;
use context::{Context, Pruning, Tuning};
pub use cores::Cores;
use cpu::Cpu;
pub use cursor::{Cursor, Progress, Scope, Shard, Stage, Symmetry, VariableOrder, Watch};
pub use estimate::{Basis, Estimate};
use partial::Partial;
use pool::Pool;
use presolve::Candidates;
use presolve::{Faces, Instance, Rank};
pub use prover::prove;
pub use puzzle::Proof;
pub use query::{End, Method, Mode, Outcome, Query, Stats, Tally, Visitor};
use schedule::{Schedule, Workspace};
use small::SmallSolver;

use puzzle::{Piece, Puzzle, Value};

/// The search. Each thread keeps one, and its memory is reused from problem to problem.
#[derive(Default)]
pub struct Solver {
    tuning: Tuning,
    arena: Arena,
    textbook_arena: Arena,
    small: SmallSolver,
    workspace: Workspace,
    seen: pool::Hashes,
    /// The faces of the last solution found, for either shape.
    tiling: Vec<Value>,
    stats: Stats,
}

impl Solver {
    /// Answers any query. Solutions come in a repeatable order.
    #[inline]
    pub fn run<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        query: Query,
        scope: Scope,
        budget: &mut Budget,
        visit: &mut Visitor<S>,
    ) -> Tally {
        (Compiled::get().run)(self, puzzle, query, scope, budget, visit)
    }

    fn answer<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        query: Query,
        scope: Scope,
        budget: &mut Budget,
        visit: &mut Visitor<S>,
    ) -> Tally {
        let spent_before = budget.spent();
        self.stats = Stats::default();
        let tally = match query.mode {
            _ if query.at_most == 0 => Ok(Tally { solutions: 0, end: End::Enough }),
            Mode::Canonical => self.canonical(puzzle, budget, visit),
            _ => self.search(puzzle, query, scope, budget, visit),
        };
        self.stats.nodes = budget.spent() - spent_before;
        tally.unwrap_or_else(|stop| Tally { solutions: 0, end: End::Stopped(stop) })
    }

    /// Looks for one solution, and leaves it in `tiling`.
    pub fn find<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        limits: &Limits,
        tiling: &mut Vec<Piece<S>>,
    ) -> Outcome {
        self.find_within(puzzle, Query::FIRST, &mut Budget::new(limits), tiling)
    }

    /// Like [`find`](Self::find), on a budget that is already running, and for either query that
    /// asks for one solution.
    pub fn find_within<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        query: Query,
        budget: &mut Budget,
        tiling: &mut Vec<Piece<S>>,
    ) -> Outcome {
        match self.solve(puzzle, query, None, budget) {
            Ok(solution) => {
                solution[..].clone_into(tiling);
                Outcome::Solved
            }
            Err(end) => end.outcome(),
        }
    }

    /// Returns one solution, which the caller must verify, or else says why the search ended.
    /// The query is [`Query::FIRST`] or [`Query::CANONICAL`].
    #[inline]
    pub fn solve<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        query: Query,
        watch: Option<Watch>,
        budget: &mut Budget,
    ) -> Result<&mut [Piece<S>], End> {
        let scope = Scope { watch, ..Scope::WHOLE };
        match self.run(puzzle, query, scope, budget, &mut |_| ControlFlow::Continue(())).end {
            End::Enough => Ok(self.tiling.as_chunks_mut().0),
            end => Err(end),
        }
    }

    /// Answers a query without looking at its solutions.
    pub fn count<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        query: Query,
        budget: &mut Budget,
    ) -> Tally {
        self.run(puzzle, query, Scope::WHOLE, budget, &mut |_| ControlFlow::Continue(()))
    }

    /// What the last query cost, and what settled it.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Chooses the search. Pyramids of up to four rows go straight to the bitmask backtrackers. The
    /// schedule takes everything else, and the few small pyramids that those do not finish.
    fn search<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        query: Query,
        scope: Scope,
        budget: &mut Budget,
        visit: &mut Visitor<S>,
    ) -> Result<Tally, Stop> {
        let Self { arena, tuning, small, workspace, seen, tiling, stats, .. } = self;
        tiling.resize(S * puzzle.board.cells(), 0);
        let mut pool = Pool::new(puzzle, query, seen, tiling.as_chunks_mut().0, visit);
        let is_small =
            small::fits(puzzle) && tuning.small && scope.is_fresh() && scope.listed.is_empty();

        stats.method = Method::Exact;
        if is_small
            && puzzle.board.rows() == 3
            && query.wants_one()
            && let Some(tally) = small::solve_three_rows(puzzle, tuning, budget, &mut pool)
        {
            return Ok(tally);
        }

        arena.reset(budget.memory);
        let arena = &*arena;
        let instance = &Instance::new(puzzle, arena)?;
        if let Some(proof) = presolve::quick_proof(instance) {
            stats.method = Method::Refutation;
            return Ok(Tally { solutions: 0, end: End::Complete(proof) });
        }

        let context = Context { puzzle, query, instance, tuning, arena };
        let mut probed = None;
        if const { S == 3 } && is_small {
            let tally = small.search(&context, budget, &mut pool)?;
            if tally.end != End::Stopped(Stop::Nodes) {
                return Ok(tally);
            }
            probed = Some(tally);
        }
        let mut schedule = Schedule::new(context, scope, workspace, pool);
        let tally = schedule.run(probed, budget);
        stats.method = schedule.method;
        Ok(tally)
    }
}
