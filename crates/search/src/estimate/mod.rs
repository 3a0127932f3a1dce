//! Foreseeing an exhaustive count.

mod pairing;

use super::order::knuth::COUNTLESS;
use super::portfolio::{Workspace, of_sampling};
use super::{Budget, Context, End, Instance, Limits, Query, Shard, Solver, Stop};
use super::{exact, presolve};
use puzzle::Puzzle;

/// A count that ends within this many nodes is simply done.
const COUNTED_NODES: u64 = 1 << 19;
/// On structured pieces another method often ends long before the tree would, so it gets longer.
const STRUCTURED_COUNTED_NODES: u64 = 1 << 24;
const SAMPLED_NODES: u64 = 1 << 23;
/// The dives are made in this many independent samples.
const SAMPLES: u64 = 8;
/// When the largest sample is so many times the smallest, rare dives carry the sum, and the tree
/// may have parts that none has met.
const MAX_SPREAD: f64 = 8.0;
/// Structure gives the dives a longer tail, so less is forgiven.
const MAX_STRUCTURED_SPREAD: f64 = 2.0;
const TIMED_NODES: u64 = 1 << 22;

/// A forecast of counting every solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// At most [`Estimate::COUNTLESS`], like the other figures.
    pub nodes: f64,
    pub solutions: f64,
    /// On one thread.
    pub seconds: f64,
    pub basis: Basis,
    /// The smallest and the largest sample, over their mean.
    pub range: [f64; 2],
    pub is_structured: bool,
}

impl Estimate {
    pub const COUNTLESS: f64 = COUNTLESS;

    /// Whether the samples agree well enough for the range to mean something.
    pub fn is_reliable(&self) -> bool {
        let spread = if self.is_structured { MAX_STRUCTURED_SPREAD } else { MAX_SPREAD };
        self.range[1] <= spread * self.range[0]
    }
}

/// Where an estimate's number of solutions comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The search was short enough to be done.
    Counted,
    /// Random dives met solutions.
    Sampled,
    /// No dive met one. This is the average for random pieces; a planted solution comes on top.
    Modelled,
}

impl Solver {
    /// Samples the tree that a count would search, for about a quarter of a second.
    pub fn estimate<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        limits: &Limits,
    ) -> Result<Estimate, Stop> {
        (crate::Compiled::get().estimate)(self, puzzle, limits)
    }

    pub(crate) fn sample<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        limits: &Limits,
    ) -> Result<Estimate, Stop> {
        let (budget, query) = (&mut Budget::new(limits), Query::COUNT);
        self.arena.reset(limits.memory);
        let instance = Instance::new(puzzle, &self.arena)?;
        let is_structured = presolve::is_structured(&instance, &self.arena)?;
        let nodes = if is_structured { STRUCTURED_COUNTED_NODES } else { COUNTED_NODES };
        let start = budget.now();
        let tally = budget.lend(nodes, |budget| self.count(puzzle, query, budget));
        if let End::Complete(_) = tally.end {
            let (nodes, seconds) = (budget.spent() as f64, (budget.now() - start).as_secs_f64());
            let (solutions, basis, range) = (tally.solutions as f64, Basis::Counted, [1.0; 2]);
            return Ok(Estimate { nodes, solutions, seconds, basis, range, is_structured });
        }

        let unfinished = budget.spent() as f64;
        self.arena.reset(limits.memory);
        let (arena, Workspace { scratch, levels, .. }) = (&self.arena, &mut self.workspace);
        let instance = &Instance::new(puzzle, arena)?;
        let context = Context { puzzle, query, instance, tuning: &self.tuning, arena };
        let allowance = |nodes| of_sampling(&context, Shard::WHOLE, u64::MAX).to_choose(nodes);
        let mut tree = exact::choose_tree(&context, allowance, (levels, scratch), budget)?;
        tree.tune(|_| SAMPLED_NODES / 16, levels, arena, budget)?;
        let (slowdown, cells) = (if tree.has_blocks() { 1 } else { 4 }, instance.empty_cells);
        let (mut nodes, mut solutions, mut range) = (0.0, 0.0, [COUNTLESS, 0.0]);
        for sample in 0..SAMPLES {
            // The allowance is also the seed.
            let allowance = |_| SAMPLED_NODES / SAMPLES / slowdown + sample;
            let profile = tree.profile(cells, allowance, (levels, arena), budget)?;
            nodes += profile.nodes() / SAMPLES as f64;
            solutions += tree.solutions(&profile) / SAMPLES as f64;
            range = [profile.nodes().min(range[0]), profile.nodes().max(range[1])];
        }
        // The count has outlasted that many nodes, whatever the samples say.
        (nodes, range[1]) = (unfinished.max(nodes), unfinished.max(range[1]));
        let range = range.map(|sample| sample.max(1.0) / nodes.max(1.0));
        let seconds =
            nodes * tree.seconds_per_node(TIMED_NODES / slowdown, (levels, arena), budget)?;
        let (solutions, basis) = match solutions {
            0.0 => (pairing::expected_solutions(instance, budget)?, Basis::Modelled),
            sampled => (sampled, Basis::Sampled),
        };
        Ok(Estimate {
            nodes,
            solutions: solutions.min(COUNTLESS),
            seconds,
            basis,
            range,
            is_structured,
        })
    }
}
