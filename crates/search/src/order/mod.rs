//! The orders in which cells are filled, and what they are expected to cost.
//!
//! A [`Plan`] is an order compiled for one instance. The `planner` finds orders with a small tree
//! by the [`Model`], `knuth` measures trees by sampling, and `sweeps` are the fixed patterns.

pub mod knuth;
mod model;
mod plan;
pub mod planner;
pub mod sweeps;

pub use model::{CLASSES, Model, class, ln_factorial};
pub use plan::{Plan, Side, Slot, Step};
pub use sweeps::Order;

use super::{Arena, Instance, Stop};
use puzzle::Board;

/// A good plan for the exact search, at little cost.
pub fn plain<'a, const S: usize>(
    instance: &Instance<S>,
    arena: &'a Arena,
) -> Result<Plan<'a, S>, Stop> {
    let is_large = instance.empty_cells > planner::MAX_CELLS;
    let has_many_colours = 2 * instance.kinds.len() < instance.values.len().pow(2);
    if !Board::<S>::IS_PYRAMID && (is_large && has_many_colours || instance.rim.is_none()) {
        return Plan::along(sweeps::shells(instance.board), instance, arena);
    }
    if !Board::<S>::IS_PYRAMID || is_large {
        return Plan::along(sweeps::scan(instance.board, 0), instance, arena);
    }
    // The plan of an empty pyramid serves a whole stream, so it deserves a wider look.
    let width = if instance.has_placed_pieces() { 4 } else { 2 * instance.empty_cells };
    let order = planner::cheapest(instance, Model::even(instance), width, arena)?;
    Ok(Plan::along(order.iter().copied(), instance, arena)?.led_towards_second(instance))
}
