//! Random swaps and turns, kept or refused by the Metropolis rule.

use std::sync::LazyLock;

use super::bag::Pose;
use super::layout::{Layout, UNIT};
use crate::optimise::attempt::Attempt;
use crate::random::Random;
use crate::search::numeric::ln;

/// The work between two looks at the clock and the score.
const BATCH_NODES: u64 = 1024;
/// One proposal in this many takes any piece, so that no arrangement is out of reach.
const BLIND_ONE_IN: usize = 32;

/// Evenly spaced draws of `-ln(uniform)`. Keeping a move whose cost is at most such a draw keeps
/// it with probability `exp(-cost)`.
static ALLOWANCES: LazyLock<[u16; 4096]> =
    LazyLock::new(|| std::array::from_fn(|step| (-UNIT * ln((step as f64 + 0.5) / 4096.0)) as u16));

/// Makes so many proposals on these cells, unless the attempt ends first.
pub fn stir<const S: usize>(
    layout: &mut Layout<S>,
    cells: &[u32],
    mut nodes: u64,
    attempt: &mut Attempt<S>,
) {
    while nodes > 0 && attempt.progress().is_some() {
        let batch = nodes.min(BATCH_NODES).min(attempt.nodes_left());
        let spent = propose(layout, cells, batch, attempt.goal(), &mut attempt.random);
        attempt.spend(spent);
        nodes -= spent;
        // A large board may set a record in each batch, and must not be copied as often.
        let is_due = attempt.nodes_since_last_offer() >= 2 * layout.bag.board.cells() as u64;
        if is_due || layout.mismatches() <= attempt.goal() {
            attempt.offer(layout.mismatches(), || layout.tiling());
        }
    }
}

/// Makes up to `nodes` proposals on these cells, and returns how many. Stops early once only
/// `goal` mismatches are left.
///
/// Nearly all blind swaps would be refused. So a proposal draws a cell, two adjacent sides, and a
/// piece that matches both; the evicted piece takes the other's place, turned as fits best.
fn propose<const S: usize>(
    layout: &mut Layout<S>,
    cells: &[u32],
    nodes: u64,
    goal: usize,
    random: &mut Random,
) -> u64 {
    let (bag, allowances) = (layout.bag, &*ALLOWANCES);
    for node in 1..=nodes {
        let mut dice = Dice(random.word());
        let cell = cells[dice.roll(cells.len())] as usize;
        let side = dice.roll(S);
        let mut poses = bag.poses_that_start_like(layout.cell(cell).wanted.turned(S - side));
        if dice.roll(BLIND_ONE_IN) == 0 || poses.is_empty() {
            poses = bag.poses();
        }
        let pose = poses[dice.roll(poses.len())].turned::<S>(side);
        let allowance = i32::from(allowances[dice.roll(allowances.len())]);
        if try_move(layout, cell, pose, allowance) && layout.mismatches() <= goal {
            return node;
        }
    }
    nodes
}

/// Makes the move unless it raises the energy by more than `allowance`.
#[inline(always)]
fn try_move<const S: usize>(
    layout: &mut Layout<S>,
    cell: usize,
    pose: Pose,
    allowance: i32,
) -> bool {
    let home = layout.home(pose);
    let (here, there) = (layout.cell(cell), layout.cell(home));
    let mut change = here.cost_of(layout.bag.faces(pose)) - here.cost();
    if here.touches(home) {
        return try_neighbours(layout, cell, pose, allowance);
    }
    let change_there = there.best_turn(here.faces).0 - there.cost();
    change += if home == cell { 0 } else { change_there };
    let is_kept = (change <= allowance) & (pose != here.pose);
    if is_kept {
        layout.exchange(cell, pose);
    }
    is_kept
}

/// Neighbours share an edge, so their swap is simplest to judge once it is made.
#[cold]
fn try_neighbours<const S: usize>(
    layout: &mut Layout<S>,
    cell: usize,
    pose: Pose,
    allowance: i32,
) -> bool {
    let before = layout.undo_of_exchange(cell, pose);
    let is_kept = layout.exchange(cell, pose) <= allowance;
    if !is_kept {
        before.into_iter().for_each(|(cell, pose)| layout.put(cell, pose));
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
