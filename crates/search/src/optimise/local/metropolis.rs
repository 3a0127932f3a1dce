//! Random swaps and turns, kept or refused by the Metropolis rule.

use std::sync::LazyLock;

use super::arrangement::{Arrangement, UNIT};
use super::poses::Pose;
use crate::numeric::ln;
use crate::optimise::attempt::Attempt;
use puzzle::random::Random;

/// The work between two looks at the clock and the score.
const BATCH_NODES: u64 = 1024;
/// One proposal in this many takes any piece, so that no arrangement is out of reach.
const BLIND_ONE_IN: usize = 32;

/// Evenly spaced draws of `-ln(uniform)`. Keeping a move whose cost is at most such a draw keeps
/// it with probability `exp(-cost)`.
static ALLOWANCES: LazyLock<[u16; 4096]> =
    LazyLock::new(|| std::array::from_fn(|step| (-UNIT * ln((step as f64 + 0.5) / 4096.0)) as u16));

/// Makes `nodes` proposals on these cells, unless the attempt ends first.
#[inline(never)]
pub fn sweep<const S: usize>(
    arrangement: &mut Arrangement<S>,
    cells: &[u32],
    mut nodes: u64,
    attempt: &mut Attempt<S>,
) {
    while nodes > 0 && attempt.progress().is_some() {
        let batch = nodes.min(BATCH_NODES).min(attempt.budget.left());
        let spent = propose(
            arrangement,
            cells,
            batch,
            attempt.incumbent.lower_bound(),
            &mut attempt.random,
        );
        attempt.spend(spent);
        nodes -= spent;
        // A large board may set a record in each batch, and must not be copied as often.
        let is_due = attempt.nodes_since_last_offer() >= 2 * arrangement.index.board.cells() as u64;
        if is_due || arrangement.mismatches() <= attempt.incumbent.lower_bound() {
            attempt.offer(arrangement.mismatches(), &|| arrangement.tiling());
        }
    }
}

/// Makes up to `nodes` proposals on these cells, and returns how many. Stops early once only
/// `goal` mismatches are left.
///
/// Nearly all blind swaps would be refused. So a proposal draws a cell, two adjacent sides, and a
/// piece that matches both; the evicted piece takes the other's place, turned as fits best.
fn propose<const S: usize>(
    arrangement: &mut Arrangement<S>,
    cells: &[u32],
    nodes: u64,
    goal: usize,
    random: &mut Random,
) -> u64 {
    let (index, allowances) = (arrangement.index, &*ALLOWANCES);
    for node in 1..=nodes {
        let mut dice = Dice(random.word());
        let cell = cells[dice.roll(cells.len())] as usize;
        let side = if index.rules.turns { dice.roll(S) } else { S - 1 };
        let mut poses = index.poses_that_start_like(arrangement.cell(cell).wanted.turned(S - side));
        if dice.roll(BLIND_ONE_IN) == 0 || poses.is_empty() {
            poses = index.poses();
        }
        let pose = poses[dice.roll(poses.len())].turned::<S>(side);
        let allowance = i32::from(allowances[dice.roll(allowances.len())]);
        if try_move(arrangement, cell, pose, allowance) && arrangement.mismatches() <= goal {
            return node;
        }
    }
    nodes
}

/// Makes the move unless it raises the energy by more than `allowance`.
#[inline(always)]
fn try_move<const S: usize>(
    arrangement: &mut Arrangement<S>,
    cell: usize,
    pose: Pose,
    allowance: i32,
) -> bool {
    let home = arrangement.home(pose);
    let (here, there) = (arrangement.cell(cell), arrangement.cell(home));
    let mut change = here.cost_of(arrangement.index.faces(pose)) - here.cost();
    if here.touches(home) {
        return try_neighbours(arrangement, cell, pose, allowance);
    }
    let change_there = there.best_turn(here.faces, arrangement.index.rules.turns).0 - there.cost();
    change += if home == cell { 0 } else { change_there };
    let is_kept = (change <= allowance) & (pose != here.pose);
    if is_kept {
        arrangement.exchange(cell, pose);
    }
    is_kept
}

/// Neighbours share an edge, so their swap is simplest to judge once it is made.
#[cold]
fn try_neighbours<const S: usize>(
    arrangement: &mut Arrangement<S>,
    cell: usize,
    pose: Pose,
    allowance: i32,
) -> bool {
    let before = arrangement.undo_of_exchange(cell, pose);
    let is_kept = arrangement.exchange(cell, pose) <= allowance;
    if !is_kept {
        before.into_iter().for_each(|(cell, pose)| arrangement.put(cell, pose));
    }
    is_kept
}

/// Several small draws from one random word.
struct Dice(u64);

impl Dice {
    /// A number in `0..bound`.
    #[inline(always)]
    fn roll(&mut self, bound: usize) -> usize {
        let product = u128::from(self.0) * bound as u128;
        self.0 = product as u64;
        (product >> u64::BITS) as usize
    }
}
