//! The shape of a tree, estimated from random dives.

use std::time::Instant;

use super::engine::Event;
use super::{Levels, Tables, Tree};
use crate::random::Random;
use crate::search::{Alarm, Arena, Context, Stop};

/// Where estimates are capped, so that their sums stay finite.
pub const COUNTLESS: f64 = 1e290;

pub struct Profile<'a> {
    /// By depth: the number of nodes.
    pub widths: &'a [f64],
    /// What the sampling cost, in nodes.
    pub spent: u64,
}

impl<'a> Profile<'a> {
    /// Dives to depth `horizon` until `budget`, given the size estimated so far, is spent: at
    /// least once.
    pub fn sample<const S: usize>(
        tree: &Tree<S>,
        horizon: usize,
        budget: impl Fn(f64) -> u64,
        alarm: &Alarm,
        (levels, arena): (&mut Levels, &'a Arena),
    ) -> Result<Self, Stop> {
        let widths = arena.filled(horizon, 0.0)?;
        let engine = tree.engine(levels, arena)?;
        let mut random = Random::new(budget(0.0));
        let (mut dives, mut spent) = (0.0, 0);
        while dives == 0.0 || spent < budget(widths.iter().sum::<f64>() / dives) {
            alarm.check()?;
            engine.probe(&mut random, widths);
            dives += 1.0;
            spent += engine.nodes() + 1 + widths.len() as u64 / 8;
        }
        widths.iter_mut().for_each(|width| *width /= dives);
        Ok(Self { widths, spent })
    }

    pub fn nodes(&self) -> f64 {
        self.widths.iter().sum::<f64>().min(COUNTLESS)
    }

    /// The nodes of a tree that was sampled cell by cell, and has since been cut into blocks.
    pub fn nodes_in<const S: usize>(&self, tree: &Tree<S>) -> f64 {
        let in_blocks = |tables: Tables| tables.block_ends().map(|end| self.widths[end - 1]).sum();
        tree.tables.map_or(self.nodes(), in_blocks)
    }

    /// The solutions, each with its turns. It is 0 when they are too rare for a dive to meet one.
    pub fn solutions<const S: usize>(&self, tree: &Tree<S>) -> f64 {
        self.widths.last().unwrap_or(&1.0) * tree.rule.weight(tree.stock.board) as f64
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

impl<'a, const S: usize> Tree<'a, S> {
    /// Samples the whole tree.
    pub fn profile(
        &self,
        budget: impl Fn(f64) -> u64,
        context: &Context<'a, S>,
        levels: &mut Levels,
    ) -> Result<Profile<'a>, Stop> {
        let memory = (levels, context.arena);
        Profile::sample(self, self.stock.empty_cells, budget, &context.alarm, memory)
    }

    /// Samples the tree cell by cell, then groups its cells into the blocks that suit it.
    pub fn tune(
        &mut self,
        budget: impl Fn(f64) -> u64,
        context: &Context<'a, S>,
        levels: &mut Levels,
    ) -> Result<Profile<'a>, Stop> {
        let profile = self.profile(budget, context, levels)?;
        if self.is_batched() {
            self.cut_at(self.cutting(profile.widths, context.arena)?.ends, context.arena)?;
        }
        Ok(profile)
    }

    /// Times the start of the search.
    pub fn seconds_per_node(
        &self,
        nodes: u64,
        levels: &mut Levels,
        arena: &Arena,
    ) -> Result<f64, Stop> {
        let engine = self.engine(levels, arena)?;
        let start = Instant::now();
        engine.restart();
        while let Event::Solutions(_) = engine.run(nodes) {}
        Ok(start.elapsed().as_secs_f64() / engine.nodes().max(1) as f64)
    }
}
