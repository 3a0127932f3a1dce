//! Counting arguments that prove a puzzle impossible without searching.

mod families;
mod rim;
#[cfg(test)]
mod tests;

pub use rim::reserved_for_rim;

use super::{Arena, Catalogue, Proof, Stock, Stop};
use crate::puzzle::{Board, turned};

type Rule<const S: usize> = fn(&Stock<S>, &Arena) -> Result<Option<Proof>, Stop>;

/// The arguments that cost nanoseconds, tried on every problem.
///
/// The searches rely on two of them: placed pieces agree, and no value is overdrawn.
#[inline]
pub fn at_a_glance<const S: usize>(stock: &Stock<S>) -> Option<Proof> {
    placed_conflict(stock).or_else(|| value_shortage(stock)).or_else(|| odd_values(stock))
}

/// The arguments that read every kind, tried once a short exact search has not settled the matter.
pub fn at_length<const S: usize>(stock: &Stock<S>, arena: &Arena) -> Result<Option<Proof>, Stop> {
    rules().into_iter().find_map(|rule| rule(stock, arena).transpose()).transpose()
}

/// The plainest argument first.
fn rules<const S: usize>() -> [Rule<S>; 6] {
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
fn placed_conflict<const S: usize>(stock: &Stock<S>) -> Option<Proof> {
    if !stock.has_placed_pieces() {
        return None;
    }
    (0..stock.board.cells()).find_map(|cell| {
        let faces = stock.placed_on(cell)?;
        let wanted = stock.wanted_around(cell);
        let side = (0..S).find(|&side| wanted[side].is_some_and(|rank| rank != faces[side]))?;
        Some(match Board::neighbours(stock.board, cell)[side] {
            Some(other) => Proof::PlacedClash { cells: [cell, other] },
            None => Proof::PlacedOnRim { cell },
        })
    })
}

/// Each side that the rim or a placed piece constrains needs a face of its own.
#[inline]
fn value_shortage<const S: usize>(stock: &Stock<S>) -> Option<Proof> {
    let rank = stock.spare.iter().position(|&spare| spare < 0)?;
    let held = stock.held[rank] as usize;
    let wanted = held + stock.spare[rank].unsigned_abs() as usize;
    Some(Proof::ValueShortage { value: stock.values[rank], wanted, held })
}

/// Inner edges use faces in pairs, so each value with an odd count needs a free outer face.
#[inline]
fn odd_values<const S: usize>(stock: &Stock<S>) -> Option<Proof> {
    let odd = stock.spare.iter().filter(|&spare| spare % 2 != 0).count();
    (odd > stock.free_faces).then_some(Proof::OddValues { odd, free_faces: stock.free_faces })
}

/// Some piece must fit each empty cell, given the rim and the placed pieces around it.
fn dead_cell<const S: usize>(stock: &Stock<S>, arena: &Arena) -> Result<Option<Proof>, Stop> {
    if !stock.has_placed_pieces() {
        return Ok(None);
    }
    let (catalogue, reserved) = (Catalogue::new(stock, arena)?, reserved_for_rim(stock));
    let has_a_fit = |cell| {
        let around = stock.wanted_around(cell);
        let turns = (0..S).map(|turn| turned(around, turn));
        let wanted =
            turns.max_by_key(|wanted| [wanted[0].is_some(), wanted[1].is_some()]).unwrap_or(around);
        catalogue.choices[catalogue.starting_with(wanted[0], wanted[1])].iter().any(|choice| {
            let mut sides = choice.faces.into_iter().zip(wanted);
            sides.all(|(face, wanted)| wanted.map_or(Some(face) != reserved, |rank| rank == face))
        })
    };
    let is_placed = |cell| stock.placed_on(cell).is_some();
    let touches_placed = |cell| stock.board.neighbours(cell).into_iter().flatten().any(is_placed);
    let mut cells =
        (0..stock.board.cells()).filter(|&cell| !is_placed(cell) && touches_placed(cell));
    Ok(cells.find(|&cell| !has_a_fit(cell)).map(|cell| Proof::DeadCell { cell }))
}
