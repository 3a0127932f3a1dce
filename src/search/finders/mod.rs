//! Searches that may find a solution quickly, and can never say that there is none.

mod beam;
mod greedy;
mod lenient;
mod meter;
mod order;

pub use lenient::{Lenient, fill};

use beam::{Rest, Settings};
use meter::Meter;
use order::Order;

use super::{Alarm, Arena, Catalogue, Cores, Method, Partial, Stock, Stop};
use crate::random::Random;
use crate::puzzle::Piece;

/// What one round may spend. Only `round`, `nodes` and the arena's ceiling may steer a finder.
pub struct Effort<'a> {
    /// 0, 1, 2, ...
    pub round: u32,
    pub nodes: u64,
    pub alarm: Alarm<'a>,
    pub cores: &'a Cores,
}

pub struct Attempt {
    /// Which finder filled the tiling, if one did.
    pub found_by: Option<Method>,
    pub nodes: u64,
}


const END_GAME_FACTOR: usize = 12;
const LEAST_END_GAME: usize = 256;

/// One round: the greedy finder fills all but the end game, and the beam spends the rest on that.
///
/// Each round draws new noise and lengthens the end game, until the beam has the whole board.
pub fn attempt<const S: usize>(
    stock: &Stock<S>,
    effort: &Effort,
    scratch: &mut Arena,
    tiling: &mut Vec<Piece<S>>,
) -> Result<Attempt, Stop> {
    scratch.reset(scratch.ceiling());
    let mut meter = Meter::new(effort.alarm);
    let random = &mut Random::new(effort.round.into());
    let plan = Order::for_round(effort.round).plan(stock, scratch)?;
    let catalogue = Catalogue::new(stock, scratch)?;
    let mut partial = Partial::empty(stock, &catalogue, &plan, scratch)?;
    meter.spend(stock.empty_cells)?;

    let end_game = end_game_cells(stock, effort.round);
    let hand_over = stock.empty_cells.saturating_sub(end_game);
    greedy::advance(&mut partial, hand_over, effort.nodes / 4 * 3, random, &mut meter)?;
    if stock.empty_cells - partial.depth() > 4 * end_game {
        return Ok(Attempt { found_by: None, nodes: meter.nodes() });
    }

    let nodes = effort.nodes.saturating_sub(meter.nodes());
    let settings = Settings { width: usize::MAX, nodes, penalty: None, seed: random.word() };
    partial.write(tiling);
    let short = beam::search(&Rest::after(&partial, scratch)?, settings, &mut meter, scratch, tiling)?;
    let method = if partial.depth() > 0 { Method::Greedy } else { Method::Beam };
    Ok(Attempt { found_by: (short == 0).then_some(method), nodes: meter.nodes() })
}

/// How many cells the beam gets: several times as many as plain backtracking would leave empty.
fn end_game_cells<const S: usize>(stock: &Stock<S>, round: u32) -> usize {
    let values = stock.values.len();
    // With this many pieces left, a board has one child on average.
    let stall = if S == 3 { values * values.isqrt() / 3 } else { values * values / 4 };
    (END_GAME_FACTOR * stall).max(LEAST_END_GAME) << (round / 2).min(20)
}
