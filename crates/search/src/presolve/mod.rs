//! What comes before any search: ranking the values, and the counting arguments that prove a
//! puzzle impossible.

mod candidates;
mod coarsening;
mod culprits;
mod families;
mod instance;
mod radix;
mod rim;
mod splits;
mod statistics;
#[cfg(test)]
mod tests;

pub use candidates::{Candidate, Candidates};
pub use coarsening::Coarse;
pub use culprits::culprits;
pub use instance::{Faces, Instance, Kind, Rank};
pub use puzzle::Grouping;
pub use rim::reserved_for_rim;
pub use splits::best_splits;
pub use statistics::is_structured;

use super::{Arena, Proof, Stop};
use puzzle::{Board, turned};

type Argument<const S: usize> = fn(&Instance<S>, &Arena) -> Result<Option<Proof>, Stop>;

/// The arguments that cost nanoseconds, tried on every problem.
///
/// The searches rely on two of them: placed pieces agree, and no value is overdrawn.
#[inline]
pub fn quick_proof<const S: usize>(instance: &Instance<S>) -> Option<Proof> {
    placed_conflict(instance).or_else(|| value_shortage(instance)).or_else(|| odd_values(instance))
}

/// The arguments that read every kind, tried once a short exact search has not settled the matter.
pub fn slow_proof<const S: usize>(
    instance: &Instance<S>,
    arena: &Arena,
) -> Result<Option<Proof>, Stop> {
    arguments().into_iter().find_map(|rule| rule(instance, arena).transpose()).transpose()
}

/// The arguments are tried in this order, which puts the easiest to explain first.
fn arguments<const S: usize>() -> [Argument<S>; 6] {
    [
        rim::frame_shortage,
        families::families,
        rim::lone_faces,
        dead_cell,
        rim::frame_balance,
        families::bottleneck,
    ]
}

/// Placed pieces must agree with each other and with the rim.
#[inline]
fn placed_conflict<const S: usize>(instance: &Instance<S>) -> Option<Proof> {
    if !instance.has_placed_pieces() {
        return None;
    }
    (0..instance.board.cells()).find_map(|cell| {
        let faces = instance.placed_on(cell)?;
        let wanted = instance.wanted_around(cell);
        let side = (0..S).find(|&side| wanted[side].is_some_and(|rank| rank != faces[side]))?;
        Some(match Board::neighbours(instance.board, cell)[side] {
            Some(other) => Proof::PlacedClash { cells: [cell, other] },
            None => Proof::PlacedOnRim { cell },
        })
    })
}

/// Each side that the rim or a placed piece constrains needs a face of its own.
#[inline]
fn value_shortage<const S: usize>(instance: &Instance<S>) -> Option<Proof> {
    let rank = instance.spare.iter().position(|&spare| spare < 0)?;
    let held = instance.held[rank] as usize;
    let wanted = held + instance.spare[rank].unsigned_abs() as usize;
    Some(Proof::ValueShortage { value: instance.values[rank], wanted, held })
}

/// Inner edges use faces in pairs, so each value with an odd count needs a free outer face.
#[inline]
fn odd_values<const S: usize>(instance: &Instance<S>) -> Option<Proof> {
    if instance.has_halves() {
        let (unpaired, free_faces) = (instance.unpaired_faces(), instance.free_faces);
        return (unpaired > free_faces).then_some(Proof::UnpairedHalves { unpaired, free_faces });
    }
    let odd = instance.spare.iter().filter(|&spare| spare % 2 != 0).count();
    (odd > instance.free_faces).then_some(Proof::OddValues { odd, free_faces: instance.free_faces })
}

/// Some piece must fit each empty cell, given the rim and the placed pieces around it.
fn dead_cell<const S: usize>(instance: &Instance<S>, arena: &Arena) -> Result<Option<Proof>, Stop> {
    if !instance.has_placed_pieces() {
        return Ok(None);
    }
    let (candidates, reserved) = (Candidates::new(instance, arena)?, reserved_for_rim(instance));
    let has_a_fit = |cell| {
        let around = instance.wanted_around(cell);
        let turns = (0..S).map(|turn| turned(around, turn));
        let wanted =
            turns.max_by_key(|wanted| [wanted[0].is_some(), wanted[1].is_some()]).unwrap_or(around);
        candidates.choices[candidates.starting_with(wanted[0], wanted[1])].iter().any(|choice| {
            let mut sides = choice.faces.into_iter().zip(wanted);
            sides.all(|(face, wanted)| wanted.map_or(Some(face) != reserved, |rank| rank == face))
        })
    };
    let is_placed = |cell| instance.placed_on(cell).is_some();
    let touches_placed =
        |cell| instance.board.neighbours(cell).into_iter().flatten().any(is_placed);
    let mut cells =
        (0..instance.board.cells()).filter(|&cell| !is_placed(cell) && touches_placed(cell));
    Ok(cells.find(|&cell| !has_a_fit(cell)).map(|cell| Proof::DeadCell { cell }))
}
