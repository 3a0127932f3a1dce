//! What the caller asks of the optimiser.

use std::time::Duration;

use super::measure::Measure;
use super::start::Start;
use crate::heuristic::SnapshotSink;
use puzzle::Piece;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    Beam,
    Anneal,
    Genetic { crossover: bool },
}

/// The user's settings for annealing and the genetic algorithm. A setting that is left open is
/// fitted to the board and the budget.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Parameters {
    /// At temperature `t`, a move that adds a mismatch is kept with probability `exp(-1 / t)`.
    pub initial_temperature: Option<f64>,
    pub final_temperature: Option<f64>,
    /// How many times annealing lowers the temperature.
    pub steps: Option<u64>,
    pub population: Option<usize>,
    /// How many moves are proposed to each child, for each cell.
    pub mutation_rate: Option<f64>,
}

#[derive(Clone, Copy)]
pub struct Request<'a, const S: usize> {
    pub method: Method,
    pub seed: u64,
    pub parameters: Parameters,
    /// With [`Measure::Pieces`], the placed pieces must be free of conflict.
    pub measure: Measure,
    /// A board to improve. The result is never worse.
    pub start: Option<&'a Start<S>>,
    /// A legal tiling that an earlier run found. It is the result unless a better one is found.
    pub known: Option<&'a [Piece<S>]>,
    pub snapshots: Option<SnapshotSink<'a>>,
    /// The nodes that an earlier run spent, and the time that they took.
    pub speed: Option<(u64, Duration)>,
}

impl<const S: usize> Request<'_, S> {
    pub fn new(method: Method, seed: u64) -> Self {
        Self {
            method,
            seed,
            parameters: Parameters::default(),
            measure: Measure::default(),
            start: None,
            known: None,
            snapshots: None,
            speed: None,
        }
    }
}
