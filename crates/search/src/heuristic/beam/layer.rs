//! All that it takes to go from one generation to the next, whichever way the boards are visited.

use std::ops::Range;

use super::cell::CellRule;
use super::chains::{Across, ChainBuilder};
use super::expand::{Parent, Stride, Waivers};
use super::lookahead::{self, Lookahead};
use super::residual::Residual;
use super::ring::{self, Ring};
use super::score::{DEAD, Scores};
use super::shortlist::Shortlist;
use super::states::{Small, States};
use crate::{Arena, Cpu, Partial, Stop};

/// Makes the layers of a plan.
pub struct Layers<'a, const S: usize> {
    pub residual: &'a Residual<'a, S>,
    /// Empty if no lookahead will pay.
    across: &'a [[Option<Across>; S]],
    chains: Option<ChainBuilder<'a, S>>,
}

impl<'a, const S: usize> Layers<'a, S> {
    pub fn new(
        partial: &Partial<S>,
        residual: &'a Residual<'a, S>,
        scores: &Scores,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let has_chains = lookahead::pays(residual, 0);
        let has_ring = S == 3 && scores.counts_the_ring;
        let steps = if has_chains || has_ring { residual.steps.len() } else { 0 };
        let across = &*arena.filled_with(steps, |depth| Across::of_step(partial, depth))?;
        let chains = has_chains.then(|| ChainBuilder::new(residual, across, arena)).transpose()?;
        Ok(Self { residual, across, chains })
    }

    /// What a state of this depth costs, as a number of states that have no ring.
    ///
    /// A ring is counted only where a hexagon has just been closed. It foresees the cells between.
    fn cost(&self, depth: usize, scores: &Scores) -> usize {
        let has_ring = scores.counts_the_ring
            && ring::pays(self.residual, self.residual.steps.len() - depth)
            && depth
                .checked_sub(1)
                .is_some_and(|last| CellRule::new(self.residual, last).is_tight());
        if has_ring { ring::COST } else { 1 }
    }

    pub fn at<'s>(&mut self, depth: usize, scores: &'s Scores) -> Layer<'s, S>
    where
        'a: 's,
    {
        let (residual, cells_left) = (self.residual, self.residual.steps.len() - depth);
        let stride = Stride::at(depth, residual, scores);
        let costs = [depth, depth + stride.cells()].map(|depth| self.cost(depth, scores));
        let chains = self.chains.as_mut().filter(|_| lookahead::pays(residual, cells_left));
        let is_lenient = scores.penalty.is_some();
        Layer {
            cells_left,
            costs,
            waivers: [0, 1, 2, 3, 4].map(|mismatches| stride.waivers(mismatches)),
            stride,
            looker: chains.map(|chains| {
                Lookahead::new(residual, chains.chains(depth), cells_left, is_lenient)
            }),
            ring: (costs[0] > 1).then(|| Ring::new(residual, self.across, depth, scores)),
        }
    }
}

/// It holds working memory, so each thread has a copy.
#[derive(Clone)]
pub struct Layer<'a, const S: usize> {
    pub cells_left: usize,
    /// Of a parent and of a child, as numbers of states that have no ring.
    pub costs: [usize; 2],
    pub stride: Stride<'a, S>,
    /// By number of mismatches.
    pub waivers: [Waivers; 5],
    looker: Option<Lookahead<'a, S>>,
    ring: Option<Ring<'a, S>>,
}

impl<const S: usize> Layer<'_, S> {
    pub fn has_ring(&self) -> bool {
        S == 3 && self.ring.is_some()
    }

    /// On a pyramid, a state has its parent's lookahead until this counts its own. Returns the
    /// nodes spent.
    pub fn look_ahead<C: Small>(
        &mut self,
        states: &mut States<C>,
        range: Range<usize>,
        cpu: Cpu,
    ) -> u64 {
        let Some(ring) = self.ring.as_mut().filter(|_| S == 3) else { return 0 };
        cpu.run(
            #[inline(always)]
            |_| ring.mark(states, range) as u64,
        )
    }

    /// Makes the next layer one with no ring.
    pub fn skip_ring(&mut self, next: &mut Self) {
        (self.costs[1], next.costs[0], next.ring) = (1, 1, None);
    }

    /// Offers the children with a number of mismatches in this range. Returns the nodes spent.
    #[inline(always)]
    pub fn expand<C: Small>(
        &mut self,
        mut parent: Parent<C>,
        mismatches: Range<usize>,
        shortlist: &mut Shortlist,
    ) -> usize {
        let mut nodes = 1;
        if parent.mark.score > DEAD {
            for waivers in self.waivers[mismatches].iter().filter(|waivers| !waivers.is_empty()) {
                nodes += self.stride.expand(&mut parent, waivers, &mut self.looker, shortlist);
            }
        }
        nodes
    }
}
