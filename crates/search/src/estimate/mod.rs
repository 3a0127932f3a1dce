//! Predicts the cost and the result of counting every solution.

mod pairing;

use super::order::knuth::COUNTLESS;
use super::schedule::{Sampling, Workspace, counting_bytes};
use super::{Budget, Context, End, Instance, Limits, Query, Shard, Solver, Stop};
use super::{exact, presolve};
use puzzle::Puzzle;

/// A count that ends within this many nodes is made, and not estimated.
const COUNTED_NODES: u64 = 1 << 19;
/// On structured pieces, another method often ends long before the tree would, so a count gets this
/// many nodes.
const STRUCTURED_COUNTED_NODES: u64 = 1 << 24;
/// A count that the table is expected to make within this many nodes is done too.
const MAX_TABLE_NODES: f64 = (1 << 28) as f64;
const SAMPLED_NODES: u64 = 1 << 23;
/// The dives are made in this many independent samples.
const SAMPLES: u64 = 8;
/// If the largest sample is over this many times the smallest, a few rare dives make up most of the
/// estimate, and the tree may have large parts that no dive has met.
const MAX_SPREAD: f64 = 8.0;
/// Structured pieces make rare, heavy dives more likely, so their samples must agree more closely.
const MAX_STRUCTURED_SPREAD: f64 = 2.0;
const TIMED_NODES: u64 = 1 << 22;

/// A forecast of counting every solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// This figure and the others are capped at [`Estimate::COUNTLESS`].
    pub nodes: f64,
    pub solutions: f64,
    /// The time on one thread.
    pub seconds: f64,
    pub basis: Basis,
    /// The smallest and the largest sample, each divided by their mean.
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
    /// The count was short enough to be done, and this is its exact result.
    Counted(u128),
    /// Random dives met solutions.
    Sampled,
    /// No dive met a solution, so the figure is the average for random pieces. A planted solution
    /// comes on top of it.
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
        if let Some(estimate) = self.try_count(puzzle, nodes, is_structured, budget) {
            return Ok(estimate);
        }

        let unfinished = budget.spent() as f64;
        self.arena.reset(limits.memory);
        let (arena, Workspace { scratch, levels, .. }) = (&self.arena, &mut self.workspace);
        let instance = &Instance::new(puzzle, arena)?;
        let context = Context { puzzle, query, instance, tuning: &self.tuning, arena };
        let allowance = |nodes| Sampling::new(&context, Shard::WHOLE, u64::MAX).to_choose(nodes);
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
        // The count has already taken that many nodes, whatever the samples say.
        (nodes, range[1]) = (unfinished.max(nodes), unfinished.max(range[1]));
        let range = range.map(|sample| sample.max(1.0) / nodes.max(1.0));
        let seconds =
            nodes * tree.seconds_per_node(TIMED_NODES / slowdown, (levels, arena), budget)?;
        let (solutions, basis) = match solutions {
            0.0 => (pairing::expected_solutions(instance, budget)?, Basis::Modelled),
            sampled => (sampled, Basis::Sampled),
        };
        // The table of counts ends within seconds, since it either finishes or fills its memory.
        let table_nodes = exact::table::forecast_nodes(instance, counting_bytes(&context), arena)?;
        if table_nodes.is_some_and(|table_nodes| table_nodes < nodes.min(MAX_TABLE_NODES))
            && let Some(estimate) =
                self.try_count(puzzle, MAX_TABLE_NODES as u64, is_structured, budget)
        {
            return Ok(estimate);
        }
        Ok(Estimate {
            nodes,
            solutions: solutions.min(COUNTLESS),
            seconds,
            basis,
            range,
            is_structured,
        })
    }

    /// Returns the exact figures, if the count ends within `nodes`.
    fn try_count<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        nodes: u64,
        is_structured: bool,
        budget: &mut Budget,
    ) -> Option<Estimate> {
        let start = budget.now();
        let tally = budget.lend(nodes, |budget| self.count(puzzle, Query::COUNT, budget));
        matches!(tally.end, End::Complete(_)).then(|| Estimate {
            nodes: self.stats.nodes as f64,
            solutions: tally.solutions as f64,
            seconds: (budget.now() - start).as_secs_f64(),
            basis: Basis::Counted(tally.solutions),
            range: [1.0; 2],
            is_structured,
        })
    }
}
