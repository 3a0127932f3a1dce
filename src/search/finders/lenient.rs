//! The beam as an optimiser: it pays for mismatches, and so always fills the board.

use super::beam::{self, Rest, Settings, reserved_for_rim};
use super::meter::Meter;
use super::order::{Order, frame, grid_corners, short_lines};
use crate::puzzle::Piece;
use crate::search::plan::Plan;
use crate::search::{Alarm, Arena, Catalogue, Partial, Stock, Stop};

#[derive(Clone, Copy, Debug)]
pub struct Lenient {
    /// How many boards to keep, memory allowing.
    pub width: usize,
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
    &Lenient { width, penalty, seed }: &Lenient,
    alarm: &Alarm,
    scratch: &Arena,
    tiling: &mut Vec<Piece<S>>,
) -> Result<u64, Stop> {
    let plan = plan(stock, order, scratch)?;
    let catalogue = Catalogue::new(stock, scratch)?;
    let rest = Rest::after(&Partial::empty(stock, &catalogue, &plan, scratch)?, scratch)?;
    let mut meter = Meter::new(*alarm);
    stock.start_tiling(tiling);
    let settings = Settings { width, nodes: u64::MAX, penalty: Some(penalty), seed };
    let short = beam::search(&rest, settings, &mut meter, scratch, tiling)?;
    assert_eq!(short, 0, "some piece fits each cell once mismatches are allowed");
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
        let rim = grid_corners(board).into_iter().chain(frame(board));
        Plan::along(rim.chain(given).chain(short_lines(board)), stock, arena)
    } else if order.is_some() {
        Plan::along(given, stock, arena)
    } else {
        Order::Sweep.plan(stock, arena)
    }
}
