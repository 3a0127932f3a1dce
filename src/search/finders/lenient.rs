//! The beam as an optimiser: it pays for mismatches, and so always fills the board.

use std::time::Duration;

use super::beam::{self, Outlook, Settings};
use super::beam_memory;
use super::meter::Meter;
use super::order::{Order, grid_corners, ring};
use crate::puzzle::{Board, Piece};
use crate::search::plan::Plan;
use crate::search::plan::order::scan;
use crate::search::refute::reserved_for_rim;
use crate::search::{Alarm, Arena, Catalogue, Partial, Stock, Stop};

#[derive(Clone, Copy, Debug)]
pub struct Lenient {
    /// How many boards to keep, if the memory and the budget allow.
    pub width: usize,
    pub nodes: u64,
    /// A time to fill instead of the nodes, which then only foretell it.
    pub time: Option<Duration>,
    /// What a mismatch costs, as the logarithm of a number of completions.
    pub penalty: f64,
    pub seed: u64,
}

/// Fills the board with few mismatches and none on the rim, and returns the nodes spent.
///
/// The pieces must be able to form a rim. `order` is as for [`Plan::along`].
pub fn fill<const S: usize>(
    stock: &Stock<S>,
    order: Option<&[usize]>,
    &Lenient { width, nodes, time, penalty, seed }: &Lenient,
    alarm: &Alarm,
    scratch: &Arena,
    tiling: &mut Vec<Piece<S>>,
) -> Result<u64, Stop> {
    let plan = plan(stock, order, scratch)?;
    let catalogue = Catalogue::new(stock, scratch)?;
    let mut partial = Partial::empty(stock, &catalogue, &plan, scratch)?;
    let mut meter = Meter::new(*alarm);
    let outlook = Outlook { penalty: Some(penalty), trusts_the_rim: true };
    let memory = beam_memory(scratch);
    beam::advance(
        &mut partial,
        &Settings { width, nodes, memory, time, outlook, seed },
        &mut meter,
    )?;
    assert_eq!(partial.cells_left(), 0, "some piece fits each cell once mismatches are allowed");
    partial.write(tiling);
    Ok(meter.nodes())
}

fn plan<'a, const S: usize>(
    stock: &Stock<S>,
    order: Option<&[usize]>,
    arena: &'a Arena,
) -> Result<Plan<'a, S>, Stop> {
    let (board, given) = (stock.board, order.unwrap_or_default().iter().copied());
    if stock.rim.is_some() && reserved_for_rim(stock).is_none() {
        // With spare zeros, a cell could take a piece that a cell with more rim sides needs.
        let rim = grid_corners(board).into_iter().chain(ring(board, 0));
        Plan::along(rim.chain(given).chain(scan(board, 0)), stock, arena)
    } else if order.is_some() {
        Plan::along(given, stock, arena)
    } else {
        (if Board::<S>::IS_PYRAMID { Order::Corners } else { Order::Sweep }).plan(stock, arena)
    }
}
