//! How the greedy search and the beam are set, from round to round.

use super::beam::{Scoring, goes_depth_first};
use crate::order::{Model, Order};
use crate::{Instance, Method};
use puzzle::Board;

/// The beam fills the last cells: this many times as many as plain backtracking would leave empty.
const END_GAME_STALLS: usize = 4;
const MIN_END_GAME: usize = 256;
/// A board is roomy if it has this many times as many cells as backtracking would leave empty. The
/// first factor is for odd rounds, and the second for even ones.
const ROOMY_STALLS: [usize; 2] = [10, 7];
/// These are logarithms of a number of solutions. Below the first, a pyramid's beam must keep the
/// one board that leads to a solution. Above the second, the beam may choose the boards that suit
/// it.
const FEW_SOLUTIONS: f64 = 0.0;
const MANY_SOLUTIONS: f64 = 20.0;
/// With many solutions, the narrow beams of the earlier rounds gain nothing from scoring the ring.
const FIRST_ROUND_WITH_RING: u32 = 4;

/// How one run of the greedy search and the beam is set up.
pub struct BeamConfig {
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

impl BeamConfig {
    /// The search that gets the credit for a solution.
    pub fn method<const S: usize>(&self, instance: &Instance<S>) -> Method {
        if instance.empty_cells > self.end_game { Method::Greedy } else { Method::Beam }
    }
}

/// Whether this is a pyramid of the hard band: of middling size, and with many values.
pub fn is_in_band<const S: usize>(instance: &Instance<S>) -> bool {
    let cells = instance.board.cells();
    Board::<S>::IS_PYRAMID && cells <= MIN_END_GAME && goes_depth_first(instance, cells)
}

/// The same as [`for_round`], with refinements for pieces that show no structure.
pub fn for_uniform<const S: usize>(instance: &Instance<S>, round: u32, known: u64) -> BeamConfig {
    let mut config = for_round(instance, round, known);
    if !is_in_band(instance) {
        return config;
    }
    let solutions = Model::even(instance).ln_solutions(instance);
    let has_few_solutions = solutions < FEW_SOLUTIONS;
    if round >= if has_few_solutions { 1 } else { FIRST_ROUND_WITH_RING } {
        config.scoring = Scoring { counts_the_ring: true, has_few_solutions, ..config.scoring };
        // Each first hexagon meets the solution in other pieces, and so is a new chance.
        if has_few_solutions || solutions < MANY_SOLUTIONS && round % 2 == 1 {
            config.order = Order::Hexagons(round.into());
        }
    }
    config
}

/// The settings for one round. `known` is the number of solutions found so far.
pub fn for_round<const S: usize>(instance: &Instance<S>, round: u32, known: u64) -> BeamConfig {
    let (cells, is_even) = (instance.empty_cells, round.is_multiple_of(2));
    let end_game = (END_GAME_STALLS * stall(instance)).max(MIN_END_GAME);
    let end_game = end_game.saturating_mul(1 << (round / 3).min(20));
    // On a roomy board, an order that keeps few edges open does better than one that saves the
    // corners.
    let is_roomy = cells > stall(instance) * ROOMY_STALLS[usize::from(is_even)];
    let order = match Board::<S>::IS_PYRAMID {
        true if is_roomy => Order::Apex,
        true => Order::Corners,
        false if is_even || cells > end_game => Order::Spiral,
        false => Order::Peel,
    };
    BeamConfig {
        order,
        // The first cells are random, and enough of them that two runs seldom start alike.
        random_cells: known.checked_ilog2().map_or(0, |bits| 2 + bits as usize),
        end_game,
        scoring: Scoring {
            penalty: None,
            charges_by_piece: false,
            trusts_the_rim: !is_roomy,
            counts_the_ring: false,
            has_few_solutions: false,
        },
        // Most boards need hardly any width.
        starts_narrow: round == 0,
    }
}

/// The number of pieces left at which a board has one child on average, so that plain backtracking
/// stalls.
pub fn stall<const S: usize>(instance: &Instance<S>) -> usize {
    let values = instance.values.len();
    if Board::<S>::IS_PYRAMID { values.saturating_pow(3).isqrt() / 3 } else { values * values / 4 }
}
