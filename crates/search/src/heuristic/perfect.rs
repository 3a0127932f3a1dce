//! The optimiser's methods as solvers. They pass through boards with mismatches, and so reach some
//! solutions that no backtracker does. Only a perfect board counts.

use super::incumbent::{self, Incumbent};
use super::local::{PoseIndex, Trial, annealing, start};
use super::mismatches::{Lenient, fill};
use crate::{Arena, Budget, Context, Stop};
use puzzle::Piece;
use puzzle::random::Random;

/// Anneals once, on the whole budget. Returns whether `tiling` is then a solution.
pub fn by_annealing<const S: usize>(
    &Context { puzzle, instance, .. }: &Context<S>,
    random: &mut Random,
    budget: &mut Budget,
    tiling: &mut [Piece<S>],
) -> Result<bool, Stop> {
    if !super::knows_rules(instance) {
        return Ok(false);
    }
    let Ok(start) = start::any_tiling(puzzle, random) else { return Ok(false) };
    let ignore = &mut |_, _: &[Piece<S>]| {};
    let incumbent = &Incumbent::new(puzzle, budget.limits.clock, ignore);
    annealing::run(
        &PoseIndex::new(puzzle, start),
        &mut Trial::new(budget, incumbent, random.word()),
    );
    budget.check()?;
    tiling.copy_from_slice(&incumbent.finish(Stop::Nodes).tiling);
    Ok(incumbent::mismatches(puzzle.board, tiling) == 0)
}

/// Runs one beam that may pay for mismatches. Returns whether `tiling` is then a solution.
pub fn by_beam<const S: usize>(
    &Context { puzzle, instance, tuning, .. }: &Context<S>,
    random: &mut Random,
    scratch: &Arena,
    budget: &mut Budget,
    tiling: &mut [Piece<S>],
) -> Result<bool, Stop> {
    if !super::knows_rules(instance) || start::any_tiling(puzzle, random).is_err() {
        return Ok(false);
    }
    let settings = Lenient { cpu: tuning.cpu, ..Lenient::new(instance, random.word()) };
    fill(instance, None, &settings, scratch, budget, tiling)?;
    Ok(incumbent::mismatches(puzzle.board, tiling) == 0)
}
