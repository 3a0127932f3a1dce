//! The beam as an optimiser: it pays for mismatches, and so always fills the board.

use super::beam::{self, Journal, Scoring, Settings};
use super::beam_memory;
use super::measure::Measure;
use crate::numeric::ln;
use crate::order::sweeps::{grid_corners, ring, scan};
use crate::order::{Order, Plan};
use crate::presolve::reserved_for_rim;
use crate::{Arena, Budget, Candidates, Cpu, Instance, Partial, Stop};
use puzzle::{Board, Piece};

const MIN_PENALTY: f64 = 6.5;
/// A penalty must outweigh what is gained by laying a rare face instead of the commonest.
const PENALTY_OVER_RARITY: f64 = 1.65;

#[derive(Clone, Copy)]
pub struct Lenient<'a> {
    /// How many boards to keep, if the memory and the budget allow.
    pub width: usize,
    /// What a mismatch costs, as the logarithm of a number of completions.
    pub penalty: f64,
    pub measure: Measure,
    pub seed: u64,
    pub cpu: Cpu,
    pub journal: Option<Journal<'a>>,
}

impl Lenient<'_> {
    /// As wide as can be, for the most matched edges.
    pub fn new<const S: usize>(instance: &Instance<S>, seed: u64) -> Self {
        let commonest = instance.held.iter().copied().fold(1, u32::max);
        let penalty = MIN_PENALTY.max(PENALTY_OVER_RARITY * ln(commonest.into()));
        let (measure, cpu) = (Measure::Edges, Cpu::detect());
        Self { width: usize::MAX, penalty, measure, seed, cpu, journal: None }
    }
}

/// Fills the board with few mismatches, and none on the rim.
///
/// The pieces must be able to form a rim. `order` is as for [`Plan::along`]. Pieces that may not
/// turn can leave the beam no way to close the rim, and it then fails as if out of nodes.
pub fn fill<const S: usize>(
    instance: &Instance<S>,
    order: Option<&[usize]>,
    lenient: &Lenient,
    scratch: &Arena,
    budget: &mut Budget,
    tiling: &mut [Piece<S>],
) -> Result<(), Stop> {
    let plan = plan(instance, order, scratch)?;
    let candidates = Candidates::new(instance, scratch)?;
    let mut partial = Partial::empty(instance, &candidates, &plan, scratch)?;
    let Lenient { width, penalty, measure, seed, cpu, journal } = *lenient;
    let charges_by_piece = measure == Measure::Pieces;
    let scoring = Scoring {
        penalty: Some(penalty),
        charges_by_piece,
        trusts_the_rim: true,
        counts_the_ring: false,
        has_few_solutions: false,
    };
    let settings = Settings { width, memory: beam_memory(scratch), scoring, seed, cpu };
    beam::advance(&mut partial, &settings, journal, budget)?;
    if partial.cells_left() > 0 {
        // Thresholds can stop every board, and a beam that is kept whole cannot.
        beam::advance(&mut partial, &Settings { width: 64, ..settings }, None, budget)?;
    }
    if partial.cells_left() > 0 {
        return Err(Stop::Nodes);
    }
    partial.write(tiling);
    Ok(())
}

fn plan<'a, const S: usize>(
    instance: &Instance<S>,
    order: Option<&[usize]>,
    arena: &'a Arena,
) -> Result<Plan<'a, S>, Stop> {
    let (board, given) = (instance.board, order.unwrap_or_default().iter().copied());
    if instance.rim.is_some() && reserved_for_rim(instance).is_none() {
        // With spare zeros, a cell could take a piece that a cell with more rim sides needs.
        let rim = grid_corners(board).into_iter().chain(ring(board, 0));
        Plan::along(rim.chain(given).chain(scan(board, 0)), instance, arena)
    } else if order.is_some() {
        Plan::along(given, instance, arena)
    } else {
        (if Board::<S>::IS_PYRAMID { Order::Corners } else { Order::Sweep }).plan(instance, arena)
    }
}
