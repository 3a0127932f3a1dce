//! Local search: annealing and the genetic algorithm, which move pieces about on a filled board.

pub mod annealing;
mod arrangement;
mod crossover;
mod front;
pub mod genetic;
mod lanes;
mod metropolis;
mod poses;
pub mod start;
mod trial;

pub use genetic::MIN_POPULATION;
pub use poses::PoseIndex;
pub use trial::Trial;

use puzzle::Board;

/// The user's settings. What is left open is fitted to the board and the budget.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Parameters {
    /// At temperature `t`, a move that adds a mismatch is kept with probability `exp(-1 / t)`.
    pub initial_temperature: Option<f64>,
    pub final_temperature: Option<f64>,
    /// How many times annealing lowers the temperature.
    pub steps: Option<u64>,
    pub population: Option<usize>,
    /// The moves proposed to each child, for each cell.
    pub mutation_rate: Option<f64>,
}

/// With less memory than this, neither method can make a trial.
pub fn min_bytes<const S: usize>(board: Board<S>) -> usize {
    arrangement::Arrangement::bytes(board) + genetic::MIN_POPULATION * genetic::bytes_each(board)
}
