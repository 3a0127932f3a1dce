//! Counting arguments that prove a puzzle impossible without searching.

use super::{Arena, Proof, Stock, Stop};
use crate::puzzle::Board;

/// The arguments that cost nanoseconds, tried on every problem.
///
/// The searches rely on two of them: placed pieces agree, and no value is overdrawn.
#[inline]
pub fn at_a_glance<const S: usize>(stock: &Stock<S>) -> Option<Proof> {
    placed_conflict(stock).or_else(|| value_shortage(stock)).or_else(|| odd_values(stock))
}

/// The arguments that read every kind, tried once a short exact search has not settled the matter.
pub fn at_length<const S: usize>(_stock: &Stock<S>, _arena: &Arena) -> Result<Option<Proof>, Stop> {
    Ok(None)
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
