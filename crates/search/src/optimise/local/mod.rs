//! Local search: annealing and the genetic algorithm, which move pieces about on a full board.
//!
//! Both methods make `metropolis` moves on an `arrangement`, at the temperatures that `front` sets.

pub mod annealing;
mod arrangement;
mod crossover;
mod front;
pub mod genetic;
mod lanes;
mod metropolis;
mod poses;

pub use poses::PoseIndex;

use puzzle::Board;

/// With less memory than this, neither method can make an attempt.
pub fn min_bytes<const S: usize>(board: Board<S>) -> usize {
    arrangement::Arrangement::bytes(board)
        + genetic::MIN_POPULATION * genetic::bytes_per_individual(board)
}
