//! Searches that may find a solution quickly, but can never prove that there is none.
//!
//! The `greedy` search and the `beam` use up rare values first, so that the last pieces share few
//! values and still fit together. The `lenient` beam also allows mismatches, for `crate::optimise`.

mod beam;
mod frame;
mod greedy;
pub mod lenient;
pub mod tactics;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use beam::Settings;
pub use beam::{Scoring, Snapshot, SnapshotSink, goes_depth_first, most_useful_nodes};

use super::order::{Order, Plan};
use super::{Arena, Budget, Candidates, Context, Instance, Method, Partial, Pool, Stop};
use puzzle::Board;
use puzzle::random::Random;

/// A beam is not started with fewer nodes than this for each empty cell.
const MIN_NODES_PER_CELL: u64 = 64;
/// The first narrow beam gets this many nodes for each empty cell. Each later one gets four times more.
const NARROW_NODES_PER_CELL: u64 = 128;

/// How one run of the greedy search and the beam is set up.
pub struct Tactics {
    /// The order of the cells. A pyramid whose rim has a colour is always filled in a spiral.
    pub order: Order,
    /// How many cells are filled at random first.
    pub random_cells: usize,
    /// How many of the last cells the beam fills. The greedy search fills those before.
    pub end_game: usize,
    pub scoring: Scoring,
    /// Whether narrow beams are tried before one that takes all the nodes.
    pub starts_narrow: bool,
}

impl Tactics {
    /// The search that gets the credit for a solution.
    pub fn method<const S: usize>(&self, instance: &Instance<S>) -> Method {
        if instance.empty_cells > self.end_game { Method::Greedy } else { Method::Beam }
    }
}

/// Runs the greedy search, and then the beam on the last cells with the nodes that remain. A beam
/// that dies with nodes to spare lifts some pieces and tries again.
///
/// Breaks when the pool wants no more solutions.
pub fn run<const S: usize>(
    &Context { instance, tuning, .. }: &Context<S>,
    tactics: &Tactics,
    random: &mut Random,
    scratch: &Arena,
    budget: &mut Budget,
    pool: &mut Pool<S>,
) -> Result<ControlFlow<()>, Stop> {
    budget.check()?;
    let plan = if Board::<S>::IS_PYRAMID && instance.rim.is_some() {
        Plan::along(frame::pyramid_spiral(instance.board), instance, scratch)?
    } else {
        tactics.order.plan(instance, scratch)?
    };
    let candidates = Candidates::new(instance, scratch)?;
    let partial = &mut Partial::empty(instance, &candidates, &plan, scratch)?;
    let nodes = budget.left();

    greedy::open_at_random(partial, tactics.random_cells.min(instance.empty_cells / 4), random);
    let hand_over = instance.empty_cells.saturating_sub(tactics.end_game);
    budget.lend(nodes / 4 * 3, |budget| greedy::advance(partial, hand_over, random, budget))?;

    for failures in 1.. {
        if budget.left() <= nodes / 8
            || budget.left() < MIN_NODES_PER_CELL * partial.cells_left() as u64
        {
            break;
        }
        let narrow =
            (NARROW_NODES_PER_CELL * partial.cells_left() as u64) << (2 * (failures - 1)).min(18);
        let (memory, seed) = (beam::memory_beside(scratch), random.word());
        let settings =
            Settings { width: usize::MAX, memory, scoring: tactics.scoring, seed, cpu: tuning.cpu };
        budget.lend(if tactics.starts_narrow { narrow } else { u64::MAX }, |budget| {
            beam::advance(partial, &settings, None, budget)
        })?;
        if partial.cells_left() == 0 {
            return add_with_neighbours(partial, budget.spent() / 2, budget, pool);
        }
        let lifted = (2 * greedy::retreat(partial, failures)).max(4 * stall(instance));
        partial.lift_to(partial.depth().saturating_sub(lifted));
    }
    Ok(ControlFlow::Continue(()))
}

/// Adds a full board to the pool, and backtracks from it for more, since solutions come in
/// clusters. The backtracking gives up after `patience` nodes without a new one.
fn add_with_neighbours<const S: usize>(
    partial: &mut Partial<S>,
    patience: u64,
    budget: &mut Budget,
    pool: &mut Pool<S>,
) -> Result<ControlFlow<()>, Stop> {
    let (mut from, mut last_new) = (0, budget.spent());
    loop {
        if partial.cells_left() == 0 {
            let known = pool.len;
            partial.write(pool.tiling);
            if pool.add().is_break() {
                return Ok(ControlFlow::Break(()));
            }
            budget.spend(pool.tiling.len() as u64)?;
            last_new = if pool.len > known { budget.spent() } else { last_new };
        }
        budget.spend(1)?;
        let choice = (partial.cells_left() > 0).then(|| partial.first_fit(partial.wanted(), from));
        let is_over = budget.left() == 0 || budget.spent() > last_new + patience || !pool.is_open();
        from = match choice.flatten() {
            Some(choice) if !is_over => {
                partial.place(choice);
                if partial.is_supplied() { 0 } else { partial.lift() + 1 }
            }
            None if !is_over && partial.depth() > 0 => partial.lift() + 1,
            _ => return Ok(ControlFlow::Continue(())),
        };
    }
}

/// The number of pieces left at which a board has one child on average, so that plain backtracking
/// stalls.
pub fn stall<const S: usize>(instance: &Instance<S>) -> usize {
    let values = instance.values.len();
    if Board::<S>::IS_PYRAMID { values.saturating_pow(3).isqrt() / 3 } else { values * values / 4 }
}
