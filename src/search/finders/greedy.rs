//! The greedy finder: the rarest value first, short backtracking, and a roll back when stuck.
//!
//! It lays a piece in constant time, so it takes a large board most of the way. It leaves the last
//! pieces few values, and the beam finishes from there.

use super::meter::Meter;
use crate::random::Random;
use crate::search::{Partial, Stop};

/// How many dead ends it meets without getting deeper before it rolls back.
const PATIENCE: usize = 2000;

/// Fills cells until `goal` are filled or the meter reads `most_nodes`.
pub fn advance<const S: usize>(
    partial: &mut Partial<S>,
    goal: usize,
    most_nodes: u64,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<(), Stop> {
    let (mut deepest, mut dead_ends, mut roll_backs) = (0, 0, 0);
    // Cells before this depth have been tried already, so they are filled with some noise.
    let mut noisy_until = 0;
    let mut from = 0;
    while partial.depth() < goal && meter.nodes() < most_nodes {
        meter.spend(1)?;
        let noise = (from == 0 && partial.depth() < noisy_until).then_some(&mut *random);
        if let Some(choice) = next_choice(partial, from, noise) {
            partial.place(choice);
            from = if partial.is_supplied() { 0 } else { partial.lift() + 1 };
            if partial.depth() > deepest {
                (deepest, dead_ends, roll_backs) = (partial.depth(), 0, 0);
            }
        } else if dead_ends < PATIENCE && partial.depth() > 0 {
            dead_ends += 1;
            from = partial.lift() + 1;
        } else {
            roll_backs += 1;
            let depth = deepest.saturating_sub(retreat(partial, roll_backs));
            meter.spend(partial.depth().saturating_sub(depth))?;
            partial.lift_to(depth);
            (from, dead_ends, noisy_until) = (0, 0, deepest + 1);
        }
    }
    Ok(())
}

/// The rarest choice that fits, or with noise one of the first few.
#[inline]
fn next_choice<const S: usize>(
    partial: &Partial<S>,
    from: usize,
    mut noise: Option<&mut Random>,
) -> Option<usize> {
    let wanted = partial.wanted();
    let mut choice = partial.first_fit(wanted, from)?;
    while noise.as_mut().is_some_and(|random| random.below(3) == 0) {
        choice = partial.first_fit(wanted, choice + 1).unwrap_or(choice);
    }
    Some(choice)
}

/// How many cells to lift: a line of the board, and now and then more as the failures add up.
pub fn retreat<const S: usize>(partial: &Partial<S>, roll_backs: usize) -> usize {
    let line = 2 * partial.cells_left().isqrt() + 8;
    line * (1 + roll_backs.trailing_zeros() as usize) * (1 + roll_backs / 64)
}
