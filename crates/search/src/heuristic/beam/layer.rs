//! A layer holds all that it takes to go from one generation to the next, whether the states are
//! visited breadth first or depth first.

use std::ops::Range;

use super::cell::CellRule;
use super::chains::{Across, ChainBuilder};
use super::expand::{Expander, Parent};
use super::log_score::DEAD;
use super::lookahead::{self, Lookahead};
use super::residual::Residual;
use super::ring::{self, Ring};
use super::score::Scores;
use super::shortlist::Shortlist;
use super::states::{Counter, Packing, States};
use crate::{Arena, Cpu, Partial, Stop};

/// Makes the layer of any depth.
pub struct Layers<'a, const S: usize> {
    pub residual: &'a Residual<'a, S>,
    pub packing: Packing,
    cpu: Cpu,
    /// The neighbours of each step. The slice is empty if no lookahead will be counted.
    across: &'a [[Option<Across>; S]],
    chains: Option<ChainBuilder<'a, S>>,
}

impl<'a, const S: usize> Layers<'a, S> {
    pub fn new(
        partial: &Partial<S>,
        residual: &'a Residual<'a, S>,
        packing: Packing,
        scores: &Scores,
        cpu: Cpu,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let has_chains = S == 4 && lookahead::is_worthwhile(residual, 0);
        let has_ring = S == 3 && scores.scoring.counts_the_ring;
        let steps = if has_chains || has_ring { residual.steps.len() } else { 0 };
        let across = &*arena.filled_with(steps, |depth| Across::of_step(partial, depth))?;
        let chains = has_chains.then(|| ChainBuilder::new(residual, across, arena)).transpose()?;
        Ok(Self { residual, packing, cpu, across, chains })
    }

    /// What a state of this depth costs, as a number of states that have no ring.
    ///
    /// A ring is counted only just after a hexagon is closed, since it foresees the cells between.
    fn cost(&self, depth: usize, scores: &Scores) -> usize {
        let closes_hexagon = |step| CellRule::new(self.residual, step).is_tight();
        let has_ring = scores.scoring.counts_the_ring
            && ring::is_worthwhile(self.residual, self.residual.steps.len() - depth)
            && depth.checked_sub(1).is_some_and(closes_hexagon);
        if has_ring { ring::COST } else { 1 }
    }

    #[inline(never)]
    pub fn at<'s>(&mut self, depth: usize, scores: &'s Scores) -> Layer<'s, S>
    where
        'a: 's,
    {
        let (residual, cells_left) = (self.residual, self.residual.steps.len() - depth);
        let expander = Expander::at(depth, residual, scores);
        let parent_cost = self.cost(depth, scores);
        let child_cost = self.cost(depth + expander.cells(), scores);
        let has_chains = S == 4 && lookahead::is_worthwhile(residual, cells_left);
        let lookahead = self.chains.as_mut().filter(|_| has_chains).map(|builder| {
            Lookahead::new(residual, builder.chains(depth), cells_left, scores.allows_mismatches())
        });
        let ring = if const { S == 3 } && parent_cost > 1 {
            Some(Ring::new(residual, self.across, depth, scores))
        } else {
            None
        };
        Layer { cells_left, parent_cost, child_cost, expander, cpu: self.cpu, lookahead, ring }
    }
}

/// A layer holds working memory, so each thread has its own copy.
#[derive(Clone)]
pub struct Layer<'a, const S: usize> {
    pub cells_left: usize,
    /// What a parent and a child cost, as numbers of states that have no ring.
    pub parent_cost: usize,
    pub child_cost: usize,
    pub expander: Expander<'a, S>,
    cpu: Cpu,
    lookahead: Option<Lookahead<'a, S>>,
    ring: Option<Ring<'a, S>>,
}

impl<const S: usize> Layer<'_, S> {
    pub fn has_ring(&self) -> bool {
        S == 3 && self.ring.is_some()
    }

    /// Counts the ring of each of these states, if this layer has one. Until then, a pyramid's
    /// state has its parent's lookahead. Returns the nodes spent.
    #[inline(never)]
    pub fn count_rings<C: Counter>(&mut self, states: &mut States<C>, range: Range<usize>) -> u64 {
        let Some(ring) = self.ring.as_mut() else { return 0 };
        if const { S != 3 || size_of::<C>() != 1 } {
            unreachable!("only pyramids whose counts are bytes have rings");
        }
        self.cpu.run(
            #[inline(always)]
            |_| ring.rescore(states, range) as u64,
        )
    }

    /// Removes the ring from the layer that follows this one.
    pub fn skip_ring(&mut self, next: &mut Self) {
        (self.child_cost, next.parent_cost, next.ring) = (1, 1, None);
    }

    /// The numbers of mismatches that a child may have while other children exist.
    pub fn usual_mismatches(&self) -> Range<usize> {
        0..self.expander.usual_mismatches + 1
    }

    /// Offers the children whose number of mismatches is in this range. Returns the nodes spent.
    ///
    /// This is the hot path of every beam. All callers share one copy, to keep the binary small.
    #[inline(never)]
    pub fn expand<C: Counter>(
        &mut self,
        parent: &mut Parent<C>,
        mismatches: Range<usize>,
        shortlist: &mut Shortlist,
    ) -> u64 {
        if parent.header.score <= DEAD {
            return 1;
        }
        1 + cpu_for::<C>(self.cpu).run(
            #[inline(always)]
            |_| self.expander.expand(parent, mismatches, &mut self.lookahead, shortlist) as u64,
        )
    }
}

/// Only states of bytes get the code that is tuned for the processor. Larger counts come from
/// puzzles with few values, which have no lookahead and so little use for vector instructions.
#[inline(always)]
fn cpu_for<C>(cpu: Cpu) -> Cpu {
    if size_of::<C>() == 1 { cpu } else { Cpu::PORTABLE }
}
