//! Knuth's estimator, which measures the shape of a tree by following random paths, called dives.

use crate::{Arena, Budget, Stop};
use puzzle::random::Random;

/// Estimates are capped at this number, so that their sums stay finite.
pub const COUNTLESS: f64 = 1e290;

pub struct Profile<'a> {
    /// For each depth: the estimated number of nodes.
    pub widths: &'a [f64],
}

impl<'a> Profile<'a> {
    /// Dives to depth `horizon` at least once, and until it has spent the nodes that `allowance`
    /// gives for the size estimated so far. `dive` adds its estimates to the widths, and returns
    /// its cost.
    pub fn sample(
        mut dive: impl FnMut(&mut Random, &mut [f64]) -> u64,
        horizon: usize,
        allowance: impl Fn(f64) -> u64,
        arena: &'a Arena,
        budget: &mut Budget,
    ) -> Result<Self, Stop> {
        let widths = arena.filled(horizon, 0.0)?;
        let mut random = Random::new(allowance(0.0));
        let (mut dives, start) = (0.0, budget.spent());
        while dives == 0.0 || budget.spent() - start < allowance(widths.iter().sum::<f64>() / dives)
        {
            budget.spend(dive(&mut random, widths) + 1 + horizon as u64 / 8)?;
            dives += 1.0;
        }
        widths.iter_mut().for_each(|width| *width /= dives);
        Ok(Self { widths })
    }

    pub fn nodes(&self) -> f64 {
        self.widths.iter().sum::<f64>().min(COUNTLESS)
    }

    /// The first depth with at least `nodes` nodes, or else the widest.
    pub fn depth_with(&self, nodes: f64) -> usize {
        let wanted = self.widths.iter().fold(0.0, |widest, &width| width.max(widest)).min(nodes);
        if wanted <= 1.0 {
            0
        } else {
            1 + self.widths.iter().take_while(|&&width| width < wanted).count()
        }
    }
}
