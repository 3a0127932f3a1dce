//! Local search: annealing and the genetic algorithm, which move pieces about on a filled board.

pub mod anneal;
mod bag;
mod crossover;
mod front;
pub mod genetic;
mod lanes;
mod layout;
mod metropolis;

pub use bag::Bag;

use crate::puzzle::Board;

/// The memory without which neither method can make an attempt.
pub fn least_bytes<const S: usize>(board: Board<S>) -> usize {
    layout::Layout::bytes(board) + genetic::FEWEST * genetic::bytes_each(board)
}
