//! The *lenient* beam, which may lay pieces that mismatch, at a penalty, and so fills any board.

use super::beam::{self, Scoring, Settings, SnapshotSink};
use super::frame::{corners_then_rim, pyramid_spiral};
use crate::numeric::ln;
use crate::order::sweeps::scan;
use crate::order::{Order, Plan};
use crate::presolve::reserved_for_rim;
use crate::{Arena, Budget, Candidates, Cpu, Instance, Partial, Stop};
use puzzle::{Board, Piece};

const MIN_PENALTY: f64 = 6.5;
/// The penalty is at least this many times the gain from laying a rare face in place of the
/// commonest. Otherwise the beam would mismatch on purpose.
const PENALTY_OVER_RARITY: f64 = 1.65;
/// The width of the breadth-first beam that finishes a board when a depth-first one has died.
const RESCUE_WIDTH: usize = 64;

#[derive(Clone, Copy)]
pub struct LenientBeam<'a> {
    /// How many boards to keep, if the memory and the budget allow.
    pub width: usize,
    /// What a mismatch costs, as the logarithm of a number of completions.
    pub penalty: f64,
    /// See [`Scoring::charges_by_piece`].
    pub charges_by_piece: bool,
    /// The order of the empty cells, as for [`Plan::along`]. `None` chooses a usual one.
    pub order: Option<&'a [usize]>,
    pub seed: u64,
    pub cpu: Cpu,
    pub snapshots: Option<SnapshotSink<'a>>,
}

impl LenientBeam<'_> {
    /// A beam that is as wide as it can be, and aims at the most matched edges.
    pub fn new<const S: usize>(instance: &Instance<S>, seed: u64) -> Self {
        let commonest = instance.held.iter().copied().fold(1, u32::max);
        Self {
            width: usize::MAX,
            penalty: MIN_PENALTY.max(PENALTY_OVER_RARITY * ln(commonest.into())),
            charges_by_piece: false,
            order: None,
            seed,
            cpu: Cpu::detect(),
            snapshots: None,
        }
    }

    /// Fills `tiling` with few mismatches, and none on the rim. Returns false if the beam found no
    /// way to complete the rim, which can happen when there is none, when pieces may not turn, or
    /// when a pyramid has barely enough pieces for a rim whose colour is also found inside.
    #[inline(never)]
    pub fn fill<const S: usize>(
        &self,
        instance: &Instance<S>,
        scratch: &Arena,
        budget: &mut Budget,
        tiling: &mut [Piece<S>],
    ) -> Result<bool, Stop> {
        let plan = plan(instance, self.order, scratch)?;
        let candidates = Candidates::new(instance, scratch)?;
        let mut partial = Partial::empty(instance, &candidates, &plan, scratch)?;
        let Self { width, penalty, charges_by_piece, seed, cpu, .. } = *self;
        let scoring = Scoring {
            penalty: Some(penalty),
            charges_by_piece,
            trusts_the_rim: true,
            counts_the_ring: false,
            has_few_solutions: false,
        };
        let settings = Settings { width, memory: beam::memory_beside(scratch), scoring, seed, cpu };
        beam::advance(&mut partial, &settings, self.snapshots, budget)?;
        if partial.cells_left() > 0 {
            // Thresholds can stop every board, whereas a breadth-first beam always keeps its best.
            beam::advance(
                &mut partial,
                &Settings { width: RESCUE_WIDTH, ..settings },
                None,
                budget,
            )?;
        }
        let is_full = partial.cells_left() == 0;
        if is_full {
            partial.write(tiling);
        }
        Ok(is_full)
    }
}

fn plan<'a, const S: usize>(
    instance: &Instance<S>,
    order: Option<&[usize]>,
    arena: &'a Arena,
) -> Result<Plan<'a, S>, Stop> {
    // When the rim's colour is also found inside, a cell could take a piece that a cell with more
    // sides on the rim needs. So those cells go first.
    let is_rim_first = instance.rim.is_some() && reserved_for_rim(instance).is_none();
    let board = instance.board;
    let first = match order {
        _ if is_rim_first => corners_then_rim(board),
        Some(_) => Vec::new(),
        None if !Board::<S>::IS_PYRAMID => return Order::Sweep.plan(instance, arena),
        None if instance.rim.is_none() => return Order::Corners.plan(instance, arena),
        None => pyramid_spiral(board),
    };
    let cells = first.iter().chain(order.unwrap_or_default()).copied();
    Plan::along(cells.chain(scan(board, 0)), instance, arena)
}
