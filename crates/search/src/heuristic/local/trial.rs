//! One run of a method that improves a full board.

use super::Parameters;
use crate::Budget;
use crate::heuristic::incumbent::Incumbent;
use puzzle::Piece;
use puzzle::random::Random;

pub struct Trial<'t, 'b, 'i, const S: usize> {
    pub random: Random,
    pub budget: &'t mut Budget<'b>,
    pub incumbent: &'t Incumbent<'i, S>,
    /// Its size. With a time to fill, this is only a forecast.
    pub nodes: u64,
    pub parameters: Parameters,
    spent_at_last_offer: u64,
}

impl<'t, 'b, 'i, const S: usize> Trial<'t, 'b, 'i, S> {
    pub fn new(budget: &'t mut Budget<'b>, incumbent: &'t Incumbent<'i, S>, seed: u64) -> Self {
        let (random, nodes) = (Random::new(seed), budget.left().max(1));
        Self {
            random,
            budget,
            incumbent,
            nodes,
            parameters: Parameters::default(),
            spent_at_last_offer: 0,
        }
    }

    pub fn spend(&mut self, nodes: u64) {
        // `progress` tells of a stop.
        let _ = self.budget.spend(nodes);
        self.incumbent.count(nodes);
    }

    /// How far the trial has come, from 0 up to 1, or `None` when it must end.
    pub fn progress(&self) -> Option<f64> {
        let goes_on = self.budget.left() > 0 && self.budget.check().is_ok();
        (goes_on && !self.incumbent.is_unbeatable()).then(|| self.budget.progress())
    }

    /// Keeps a board if it is the best so far. `tiling` is called only then.
    pub fn offer(&mut self, mismatches: usize, tiling: impl FnOnce() -> Vec<Piece<S>>) {
        self.spent_at_last_offer = self.budget.spent();
        self.incumbent.offer(mismatches, tiling);
    }

    pub fn nodes_since_last_offer(&self) -> u64 {
        self.budget.spent() - self.spent_at_last_offer
    }
}
