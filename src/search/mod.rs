//! Data to outcome, without I/O. Start with `schedule`, which says what runs when.
//!
//! `refute` and `exact` may prove a puzzle impossible; `finders` can only find. All three work on
//! a [`Stock`] of kinds and on plans, in arena memory.

mod arena;
mod canonical;
mod catalogue;
mod cores;
mod cpu;
mod exact;
mod few;
pub mod finders;
mod forecast;
mod harvest;
mod limits;
mod long_work;
pub mod numeric;
mod outcome;
mod partial;
pub mod plan;
mod refute;
#[cfg(test)]
mod savings;
mod schedule;
mod stock;
#[cfg(test)]
mod tests;
mod tuning;

pub use arena::Arena;
use catalogue::Catalogue;
pub use cores::Cores;
pub use cpu::Cpu;
use exact::Census;
pub use exact::Visitor;
pub use limits::{Alarm, Limits, Stop};
pub use long_work::{Basis, Estimate, LongWork, Progress, Watch};
pub use outcome::{Counting, End, Method, Outcome, Proof, Stats, Tally};
use partial::Partial;
use schedule::{Context, Schedule, Workspace};
pub use stock::{Faces, Rank, Stock};
use tuning::Tuning;

use crate::puzzle::{Piece, Puzzle};

/// One worker's memory, kept from problem to problem.
#[derive(Default)]
pub struct Solver {
    tuning: Tuning,
    arena: Arena,
    textbook_arena: Arena,
    workspace: Workspace,
    tilings: Tilings,
}

impl Solver {
    /// Looks for one solution, and leaves it in `tiling`.
    pub fn find<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        limits: &Limits,
        tiling: &mut Vec<Piece<S>>,
    ) -> Outcome {
        self.find_long(puzzle, limits, LongWork::NONE, tiling)
    }

    pub fn count<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        limits: &Limits,
        counting: Counting,
    ) -> Tally {
        self.tally(puzzle, limits, LongWork::NONE, counting, None)
    }

    /// Shows each counted solution to `visit`, in a repeatable order.
    pub fn list<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        limits: &Limits,
        counting: Counting,
        visit: &mut Visitor<S>,
    ) -> Tally {
        self.tally(puzzle, limits, LongWork::NONE, counting, Some(visit))
    }

    /// [`find`](Self::find) for a shard, from a bookmark or under watch.
    pub fn find_long<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        limits: &Limits,
        long: LongWork,
        tiling: &mut Vec<Piece<S>>,
    ) -> Outcome {
        let census = Census { puzzle, counting: Counting::ONE, wants_one: true };
        self.ask(census, limits, long, tiling, None).end.outcome()
    }

    /// [`count`](Self::count) or [`list`](Self::list) for a shard, from a bookmark or under watch.
    pub fn tally<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        limits: &Limits,
        long: LongWork,
        counting: Counting,
        visit: Option<&mut Visitor<S>>,
    ) -> Tally {
        let mut tiling = std::mem::take(self.tilings.of::<S>());
        let census = Census { puzzle, counting, wants_one: counting.at_most == 1 };
        let (during, after) = if census.wants_one { (None, visit) } else { (visit, None) };
        let tally = self.ask(census, limits, long, &mut tiling, during);
        if let Some(visit) = after.filter(|_| tally.solutions > 0) {
            let _ = visit(&tiling);
        }
        *self.tilings.of::<S>() = tiling;
        tally
    }

    pub fn stats(&self) -> Stats {
        self.workspace.stats
    }

    fn ask<const S: usize>(
        &mut self,
        census: Census<S>,
        limits: &Limits,
        long: LongWork,
        tiling: &mut Vec<Piece<S>>,
        visit: Option<&mut Visitor<S>>,
    ) -> Tally {
        self.arena.reset(limits.memory);
        self.workspace.stats = Stats::default();
        let Self { arena, tuning, workspace, .. } = self;
        let (arena, alarm) = (&*arena, limits.alarm());
        let stock = tuning.cpu.run(
            #[inline(always)]
            |_| Stock::new(census.puzzle, arena),
        );
        let tally = stock.and_then(|stock| {
            let context = Context { stock: &stock, limits, alarm, tuning, arena };
            Schedule { context, census, long, workspace, tiling }.run(visit)
        });
        tally.unwrap_or_else(|stop| Tally { solutions: 0, end: End::Stopped(stop) })
    }
}

/// Where counting and listing lay solutions out.
#[derive(Default)]
struct Tilings {
    pyramid: Vec<Piece<3>>,
    grid: Vec<Piece<4>>,
}

impl Tilings {
    fn of<const S: usize>(&mut self) -> &mut Vec<Piece<S>> {
        let either: [&mut dyn std::any::Any; 2] = [&mut self.pyramid, &mut self.grid];
        either
            .into_iter()
            .find_map(|tiling| tiling.downcast_mut())
            .expect("a piece has 3 or 4 sides")
    }
}
