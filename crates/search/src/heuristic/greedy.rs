//! The greedy search: the rarest value first, short backtracking, and a roll back when stuck.
//!
//! This search lays a piece in constant time, so it can fill most of a large board. The pieces that
//! it leaves have few values, and the beam finishes from there.

use std::iter::successors;

use crate::Budget;
use crate::order::Side;
use crate::{Partial, Rank, Stop};
use puzzle::random::Random;

/// The search rolls back after this many dead ends without getting deeper.
const PATIENCE: usize = 2000;
/// After a roll back, one cell in this many passes over its rarest choice.
const NOISE_ODDS: usize = 3;
/// A random opening draws among this many of the rarest choices.
const OPENING_CHOICES: usize = 16;
/// Terms of a choice's cost on the rim. Each outweighs those after it, and any sum of ranks.
const SHORTAGE_COST: i32 = 1 << 20;
const UNPAIRED_BONUS: i32 = 1 << 16;

/// Fills up to so many cells, each with one of its rarest choices.
pub fn open_at_random<const S: usize>(partial: &mut Partial<S>, cells: usize, random: &mut Random) {
    for _ in 0..cells {
        let choices = fits(partial).take(OPENING_CHOICES).count();
        let Some(choice) = fits(partial).nth(random.below(choices)) else { return };
        partial.place(choice);
        if !partial.is_supplied() {
            partial.lift();
        }
    }
}

/// Fills cells until `goal` are filled or the budget is spent.
pub fn advance<const S: usize>(
    partial: &mut Partial<S>,
    goal: usize,
    random: &mut Random,
    budget: &mut Budget,
) -> Result<(), Stop> {
    let (mut deepest, mut dead_ends, mut roll_backs) = (0, 0, 0);
    // Cells before this depth have been tried already, so they are filled with some noise.
    let mut noisy_until = 0;
    let mut from = 0;
    while partial.depth() < goal && budget.left() > 0 {
        budget.spend(1)?;
        let choice = match from {
            0 if partial.depth() < noisy_until && random.below(NOISE_ODDS) == 0 => {
                noisy_choice(partial, random)
            }
            0 if partial.plan.steps[partial.depth()].sides.contains(&Side::Free) => {
                rim_choice(partial)
            }
            _ => partial.first_fit(partial.wanted(), from),
        };
        if let Some(choice) = choice {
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
            budget.spend(partial.depth().saturating_sub(depth) as u64)?;
            partial.lift_to(depth);
            (from, dead_ends, noisy_until) = (0, 0, deepest + 1);
        }
    }
    Ok(())
}

/// The choices that fit the next cell, rarest first.
fn fits<const S: usize>(partial: &Partial<S>) -> impl Iterator<Item = usize> {
    let wanted = partial.wanted();
    successors(partial.first_fit(wanted, 0), move |choice| partial.first_fit(wanted, choice + 1))
}

/// One of the first few choices, and not the very first if there is another.
fn noisy_choice<const S: usize>(partial: &Partial<S>, random: &mut Random) -> Option<usize> {
    fits(partial).take(2 + random.word().trailing_zeros() as usize).last()
}

/// The best choice for a cell with a free side. Only the rim can take a face that cannot pair up, so
/// a free side takes the rarest of those. Failing that, it takes a value that will not run out soon.
fn rim_choice<const S: usize>(partial: &Partial<S>) -> Option<usize> {
    let (sides, instance) = (partial.plan.steps[partial.depth()].sides, partial.instance);
    let spare = |rank: usize| partial.spare(rank as Rank);
    let can_pair = |rank: Rank| match instance.mate(rank) {
        mate if mate == rank => partial.spare(rank) >= 2,
        mate => partial.spare(rank).min(partial.spare(mate)) >= 1,
    };
    let cost = |(side, rank): (Side, Rank)| match side {
        Side::Opened(_) if !can_pair(rank) => SHORTAGE_COST,
        Side::Free if partial.spare(rank) < 1 => SHORTAGE_COST,
        Side::Free if instance.unpaired(rank.into(), spare) > 0 => i32::from(rank) - UNPAIRED_BONUS,
        Side::Free => -i32::from(rank),
        _ => 0,
    };
    let faces = |choice: usize| partial.candidates.choices[choice].faces;
    fits(partial).min_by_key(|&choice| sides.into_iter().zip(faces(choice)).map(cost).sum::<i32>())
}

/// How many cells a roll back lifts: about one line of the board, and at times several as the
/// failures add up.
pub fn retreat<const S: usize>(partial: &Partial<S>, roll_backs: usize) -> usize {
    let line = 2 * partial.cells_left().isqrt() + 8;
    line * (1 + roll_backs.trailing_zeros() as usize) * (1 + roll_backs / 64)
}
