//! Searches that may find a solution quickly, but can never prove that there is none.
//!
//! The `greedy` search and the `beam` use up rare values first, so that the last pieces share few
//! values and still fit together. The `lenient` beam also allows mismatches, for `crate::optimise`.

mod beam;
pub mod config;
mod frame;
mod greedy;
pub mod lenient;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use beam::Settings;
pub use beam::{Snapshot, SnapshotSink, goes_depth_first, most_useful_nodes};
use config::{BeamConfig, stall};

use super::order::Plan;
use super::{Arena, Budget, Candidates, Context, Partial, Pool, Stop};
use puzzle::Board;
use puzzle::random::Random;

/// A beam is not started with fewer nodes than this for each empty cell.
const MIN_NODES_PER_CELL: u64 = 64;
/// The first narrow beam gets this many nodes for each empty cell. Each later one gets four times more.
const NARROW_NODES_PER_CELL: u64 = 128;

/// Runs the greedy search, and then the beam on the last cells with the nodes that remain. A beam
/// that dies with nodes to spare lifts some pieces and tries again.
///
/// Breaks when the pool wants no more solutions.
pub fn run<const S: usize>(
    &Context { instance, tuning, .. }: &Context<S>,
    config: &BeamConfig,
    random: &mut Random,
    scratch: &Arena,
    budget: &mut Budget,
    pool: &mut Pool<S>,
) -> Result<ControlFlow<()>, Stop> {
    budget.check()?;
    let plan = if Board::<S>::IS_PYRAMID && instance.rim.is_some() {
        Plan::along(frame::pyramid_spiral(instance.board), instance, scratch)?
    } else {
        config.order.plan(instance, scratch)?
    };
    let candidates = Candidates::new(instance, scratch)?;
    let partial = &mut Partial::empty(instance, &candidates, &plan, scratch)?;
    let nodes = budget.left();

    greedy::open_at_random(partial, config.random_cells.min(instance.empty_cells / 4), random);
    let hand_over = instance.empty_cells.saturating_sub(config.end_game);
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
            Settings { width: usize::MAX, memory, scoring: config.scoring, seed, cpu: tuning.cpu };
        budget.lend(if config.starts_narrow { narrow } else { u64::MAX }, |budget| {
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
