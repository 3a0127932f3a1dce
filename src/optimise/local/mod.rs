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

use super::race::Appetite;
use crate::puzzle::Puzzle;

/// With less memory than this asks, neither method can make an attempt.
pub fn appetite<const S: usize>(puzzle: &Puzzle<S>) -> Appetite {
    let (board, cells) = (puzzle.board, puzzle.pieces.len() - puzzle.placed.len());
    Appetite {
        bytes: layout::Layout::bytes(board) + genetic::FEWEST * genetic::bytes_each(board),
        // About a second for a 10 x 10 grid, and most of a minute for 16 x 16.
        most_nodes: (cells as u64 + 4).saturating_pow(4) / 4,
    }
}
