//! Simulated annealing.

use super::Trial;
use super::arrangement::Arrangement;
use super::front::Front;
use super::metropolis::sweep;
use super::poses::PoseIndex;

const MIN_PLATEAUS: u64 = 8;
const MAX_PLATEAUS: u64 = 4096;
/// Changing the temperature visits every cooling cell, so it must be worth the while.
const PLATEAU_NODES_A_CELL: u64 = 4;

/// Cools the board once, in plateaus that share the trial equally.
pub fn run<const S: usize>(index: &PoseIndex<S>, trial: &mut Trial<S>) {
    let shortest = PLATEAU_NODES_A_CELL * Front::best_width(index) as u64;
    let plateaus = (trial.nodes / shortest).clamp(MIN_PLATEAUS, MAX_PLATEAUS);
    let plateaus = trial.parameters.steps.unwrap_or(plateaus);
    let mut arrangement = Arrangement::new(index);
    let mut front = Front::new(index, plateaus, trial.parameters);
    while let Some(progress) = trial.progress() {
        let cooling = front.advance(&mut arrangement, progress);
        sweep(&mut arrangement, cooling, trial.nodes.div_ceil(plateaus), trial);
    }
    trial.offer(arrangement.mismatches(), || arrangement.tiling());
}
