//! One run of a method, from its start to the end of its share of the budget.

use super::incumbent::Incumbent;
use crate::Budget;
use puzzle::Piece;
use puzzle::random::Random;

pub struct Attempt<'t, 'b, 'i, const S: usize> {
    pub random: Random,
    pub budget: &'t mut Budget<'b>,
    pub incumbent: &'t Incumbent<'i, S>,
    /// The size of the attempt. When the attempt has a time to fill, this is only a forecast.
    pub nodes: u64,
    spent_at_last_offer: u64,
}

impl<'t, 'b, 'i, const S: usize> Attempt<'t, 'b, 'i, S> {
    pub fn new(budget: &'t mut Budget<'b>, incumbent: &'t Incumbent<'i, S>, seed: u64) -> Self {
        let (random, nodes) = (Random::new(seed), budget.left().max(1));
        Self { random, budget, incumbent, nodes, spent_at_last_offer: 0 }
    }

    /// Counts work. If the work must stop, [`Self::progress`] will say so.
    pub fn spend(&mut self, nodes: u64) {
        let _ = self.budget.spend(nodes);
        self.incumbent.add_nodes(nodes);
    }

    /// How far the attempt has come, from 0 up to 1, or `None` when it must end.
    #[inline(never)]
    pub fn progress(&self) -> Option<f64> {
        let goes_on = self.budget.left() > 0 && self.budget.check().is_ok();
        (goes_on && !self.incumbent.is_unbeatable()).then(|| self.budget.progress())
    }

    /// See [`Incumbent::offer`].
    pub fn offer(&mut self, mismatches: usize, tiling: &dyn Fn() -> Vec<Piece<S>>) {
        self.spent_at_last_offer = self.budget.spent();
        self.incumbent.offer(mismatches, tiling);
    }

    pub fn nodes_since_last_offer(&self) -> u64 {
        self.budget.spent() - self.spent_at_last_offer
    }
}
