//! The search tree of one puzzle: its partial boards along one plan, under one symmetry rule.

use super::blocks::{Blocks, Levels, Tables, partition, program};
use super::dfs::Dfs;
use super::engine::{Event, Explorer};
use super::symmetry::SymmetryRule;
use crate::order::knuth::Profile;
use crate::order::{self, Model, Plan, Step};
use crate::{
    Arena, Budget, Candidates, Context, Instance, Partial, Stage, Stop, Tuning, VariableOrder,
};
use puzzle::Puzzle;

/// With up to this many empty cells, the blocks are always quicker than the dfs.
pub(super) const ALWAYS_BLOCKS_CELLS: usize = 128;

pub struct Tree<'a, const S: usize> {
    pub(super) instance: &'a Instance<'a, S>,
    pub(super) plan: Plan<'a, S>,
    pub(super) rule: SymmetryRule,
    pub(super) tuning: &'a Tuning,
    /// The tables are present if the block engine can search the tree.
    tables: Option<Tables<'a>>,
}

impl<'a, const S: usize> Tree<'a, S> {
    /// The tree of the plain order, which costs nothing to choose.
    pub fn plain(context: &Context<'a, S>) -> Result<Self, Stop> {
        Self::plain_without_blocks(context)?.with_blocks(context.arena)
    }

    pub(super) fn plain_without_blocks(context: &Context<'a, S>) -> Result<Self, Stop> {
        let Context { instance, query, arena, .. } = *context;
        let rule = SymmetryRule::first_candidate(instance, !query.wants_one());
        Ok(Self::without_blocks(context, order::plain(instance, arena)?, rule))
    }

    pub(super) fn new(
        context: &Context<'a, S>,
        plan: Plan<'a, S>,
        rule: SymmetryRule,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        Self::without_blocks(context, plan, rule).with_blocks(arena)
    }

    /// The symmetry rule is dropped if the plan does not start on a cell where the rule applies.
    fn without_blocks(
        &Context { instance, tuning, .. }: &Context<'a, S>,
        plan: Plan<'a, S>,
        rule: SymmetryRule,
    ) -> Self {
        let suits = |first: &Step<S>| rule.suits(instance.board, first.cell as usize);
        let rule = if plan.steps.first().is_some_and(suits) { rule } else { SymmetryRule::Kept };
        Self { instance, plan, rule, tuning, tables: None }
    }

    /// Whether to use the block engine. Where solutions are plentiful, a search never returns to
    /// its first choices. On a large board, only the supply test of the dfs then keeps it out of
    /// dead ends.
    pub(super) fn suits_blocks(&self, arena: &Arena) -> Result<bool, Stop> {
        let Self { instance, tuning, .. } = *self;
        Ok(tuning.blocks
            && program::can_hold(instance, &self.plan)
            && (instance.empty_cells <= ALWAYS_BLOCKS_CELLS
                || !Model::of(instance, arena)?.has_many_solutions(instance)))
    }

    /// Makes each cell a block, if blocks suit the tree.
    pub(super) fn with_blocks(mut self, arena: &'a Arena) -> Result<Self, Stop> {
        if self.suits_blocks(arena)? {
            self.cut_at(arena.filled_with(self.plan.steps.len(), |depth| depth + 1)?, arena)?;
        }
        Ok(self)
    }

    /// The tree that a stored order describes.
    pub fn along(order: &VariableOrder, context: &Context<'a, S>) -> Result<Self, Stop> {
        let Context { puzzle, instance, arena, .. } = *context;
        let plan = Plan::along(order.stages.iter().map(|stage| stage.cell), instance, arena)?;
        for (step, stage) in plan.steps.iter_mut().zip(&order.stages) {
            *step = step.led_by(stage.lead as u8);
        }
        let rule = SymmetryRule::restored(order.symmetry, instance, &puzzle.pieces);
        Self::new(context, plan, rule, arena)
    }

    pub(super) fn order(&self, puzzle: &Puzzle<S>, shard_depth: usize) -> VariableOrder {
        let stage = |step: &Step<S>| Stage { cell: step.cell as usize, lead: step.lead.into() };
        let symmetry = self.rule.stored(self.instance, &puzzle.pieces);
        VariableOrder { stages: self.plan.steps.iter().map(stage).collect(), symmetry, shard_depth }
    }

    pub fn has_blocks(&self) -> bool {
        self.tables.is_some()
    }

    /// The fastest engine that holds the tree.
    pub(super) fn engine<'e>(
        &'e self,
        levels: &'e mut Levels,
        arena: &'e Arena,
    ) -> Result<&'e mut dyn Explorer<S>, Stop> {
        Ok(match &self.tables {
            Some(tables) => arena.keep(Blocks::new(self.instance, tables, levels))?,
            None => arena.keep(self.dfs(arena)?)?,
        })
    }

    pub(super) fn dfs<'d>(&'d self, arena: &'d Arena) -> Result<Dfs<'d, S>, Stop> {
        let candidates = arena.keep(Candidates::new(self.instance, arena)?)?;
        let partial = Partial::empty(self.instance, candidates, &self.plan, arena)?;
        Ok(Dfs::new(partial, self.rule, self.tuning.pruning))
    }

    /// Samples the tree down to depth `horizon`. `allowance` is as for [`Profile::sample`].
    pub fn profile<'p>(
        &self,
        horizon: usize,
        allowance: impl Fn(f64) -> u64,
        (levels, arena): (&mut Levels, &'p Arena),
        budget: &mut Budget,
    ) -> Result<Profile<'p>, Stop> {
        let engine = self.engine(levels, arena)?;
        let dive = |random: &mut _, widths: &mut _| {
            engine.dive(random, widths);
            engine.nodes()
        };
        Profile::sample(dive, horizon, allowance, arena, budget)
    }

    /// Samples the tree cell by cell, then groups its cells into the blocks that suit it.
    pub fn tune(
        &mut self,
        allowance: impl Fn(f64) -> u64,
        levels: &mut Levels,
        arena: &'a Arena,
        budget: &mut Budget,
    ) -> Result<Profile<'a>, Stop> {
        let profile = self.profile(self.plan.steps.len(), allowance, (levels, arena), budget)?;
        if self.has_blocks() {
            self.cut_at(self.partition(profile.widths, arena)?.ends, arena)?;
        }
        Ok(profile)
    }

    /// The nodes of a tree that was sampled cell by cell, and has since been cut into blocks.
    pub fn nodes(&self, profile: &Profile) -> f64 {
        let in_blocks =
            |tables: Tables| tables.block_ends().map(|end| profile.widths[end - 1]).sum();
        self.tables.map_or(profile.nodes(), in_blocks)
    }

    /// The estimated number of solutions, with every rotation counted. The result is 0 when
    /// solutions are too rare for a dive to meet one.
    pub fn solutions(&self, profile: &Profile) -> f64 {
        profile.widths.last().unwrap_or(&1.0) * self.rule.weight(self.instance.board) as f64
    }

    /// Times the start of the search.
    pub fn seconds_per_node(
        &self,
        nodes: u64,
        (levels, arena): (&mut Levels, &Arena),
        budget: &Budget,
    ) -> Result<f64, Stop> {
        let engine = self.engine(levels, arena)?;
        let start = budget.now();
        engine.restart();
        while let Event::Solutions(_) = engine.run(nodes) {}
        Ok((budget.now() - start).as_secs_f64() / engine.nodes().max(1) as f64)
    }

    pub(super) fn partition<'p>(
        &self,
        widths: &[f64],
        arena: &'p Arena,
    ) -> Result<partition::Partition<'p>, Stop> {
        let model = Model::of(self.instance, arena)?;
        partition::cut(self.instance, &self.plan, model, widths, self.tuning, arena)
    }

    /// Cuts the plan into blocks that end at these depths. If their tables prove too large, the
    /// present blocks are kept.
    fn cut_at(&mut self, ends: &[usize], arena: &'a Arena) -> Result<(), Stop> {
        let program = program::compile(self.instance, &self.plan, ends, arena)?;
        let tables = Tables::new(self.instance, program, self.rule, self.tuning, arena);
        self.tables = tables.ok().flatten().or(self.tables);
        Ok(())
    }
}
