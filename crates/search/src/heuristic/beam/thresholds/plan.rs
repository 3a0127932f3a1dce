//! What the estimator and the threads read during one stage.

use crate::heuristic::beam::layer::Layer;
use crate::heuristic::beam::log_score::Score;
use crate::heuristic::beam::residual::Residual;
use crate::heuristic::beam::score::Scores;
use crate::heuristic::beam::settings::Settings;
use crate::heuristic::beam::states::Packing;

pub struct StagePlan<'a, const S: usize> {
    pub residual: &'a Residual<'a, S>,
    pub packing: Packing,
    pub scores: &'a Scores<'a>,
    pub settings: &'a Settings,
    pub layers: Vec<Layer<'a, S>>,
    /// The score of the best root. Within the stage, scores are counted from it.
    pub base: Score,
}

impl<const S: usize> StagePlan<'_, S> {
    /// How many cells the stage fills.
    pub fn cells(&self) -> usize {
        self.layers.iter().map(|layer| layer.expander.cells()).sum()
    }
}

/// The estimator's result.
pub struct Thresholds {
    /// For each layer, the score that a child must exceed.
    pub by_layer: Vec<Score>,
    /// How many leaves to keep.
    pub kept: usize,
    /// What the stage is expected to cost.
    pub nodes: u64,
}
