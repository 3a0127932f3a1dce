//! Simulated annealing.

use super::arrangement::Arrangement;
use super::front::Front;
use super::metropolis::sweep;
use super::poses::PoseIndex;
use crate::optimise::attempt::Attempt;
use crate::optimise::request::Parameters;

/// The bounds on the number of *plateaus*, which are the spells at one temperature.
const MIN_PLATEAUS: u64 = 8;
const MAX_PLATEAUS: u64 = 4096;
/// Changing the temperature visits every cooling cell, so a plateau has at least this many moves
/// for each.
const PLATEAU_NODES_PER_CELL: u64 = 4;

/// Cools the board once, in plateaus that share the attempt equally.
#[inline(never)]
pub fn run<const S: usize>(index: &PoseIndex<S>, parameters: Parameters, attempt: &mut Attempt<S>) {
    let shortest = PLATEAU_NODES_PER_CELL * Front::best_width(index) as u64;
    let plateaus = (attempt.nodes / shortest).clamp(MIN_PLATEAUS, MAX_PLATEAUS);
    let plateaus = parameters.steps.unwrap_or(plateaus);
    let mut arrangement = Arrangement::new(index);
    let mut front = Front::new(index, plateaus, parameters);
    while let Some(progress) = attempt.progress() {
        let cooling = front.advance(&mut arrangement, progress);
        sweep(&mut arrangement, cooling, attempt.nodes.div_ceil(plateaus), attempt);
    }
    attempt.offer(arrangement.mismatches(), &|| arrangement.tiling());
}
