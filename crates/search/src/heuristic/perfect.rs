//! The optimiser's methods as solvers. They pass through boards with mismatches, and so reach some
//! solutions that no backtracker does. Only a perfect board counts.

use super::lenient::{LenientBeam, mismatches};
use crate::{Arena, Budget, Context, Stop};
use puzzle::Piece;
use puzzle::random::Random;

pub(crate) use crate::optimise::solve_by_annealing as by_annealing;

/// Runs one lenient beam. Returns whether `tiling` is then a solution.
pub fn by_beam<const S: usize>(
    &Context { puzzle, instance, tuning, .. }: &Context<S>,
    random: &mut Random,
    scratch: &Arena,
    budget: &mut Budget,
    tiling: &mut [Piece<S>],
) -> Result<bool, Stop> {
    let beam = LenientBeam { cpu: tuning.cpu, ..LenientBeam::new(instance, random.word()) };
    Ok(beam.fill(instance, scratch, budget, tiling)? && mismatches(puzzle, tiling) == 0)
}
