//! The short search that settles most problems of a stream, with as little set-up as can be.

use super::blocks::{Blocks, Levels, Tables};
use super::engine::Engine;
use super::enumerator::{Enumerator, Sink};
use super::plan_cache::{Allowance, PlanCache};
use super::symmetry::SymmetryRule;
use super::tree::{ALWAYS_BLOCKS_CELLS, Tree};
use crate::{Budget, Context, End, Pool, Stop, Tally};

/// On a large board, the dfs first gets this many nodes for each cell. That costs no more than
/// building the blocks' tables, and often settles the puzzle.
const DFS_NODES_PER_CELL: u64 = 16;

#[inline]
pub fn probe<const S: usize>(
    context: &Context<S>,
    allowance: Allowance<S>,
    (cache, levels): (&mut PlanCache, &mut Levels),
    budget: &mut Budget,
    pool: &mut Pool<S>,
) -> Result<Tally, Stop> {
    let Context { puzzle, query, instance, tuning, arena } = *context;
    let mut search = |engine: &mut dyn Engine<S>, rule, nodes| {
        engine.restart();
        let (enumerator, sink) = (Enumerator { puzzle, query, rule }, Sink::of(pool, query));
        Ok(budget.lend(nodes, |budget| enumerator.run(engine, sink, budget)))
    };
    let rule = SymmetryRule::first_candidate(instance, !query.wants_one());
    if let Some((program, nodes)) = cache.get(context, allowance)?
        && let Some(tables) = &Tables::new(instance, program, rule, tuning, arena)?
    {
        return search(&mut Blocks::new(instance, tables, levels), rule, nodes);
    }
    let (tree, nodes) = (Tree::plain_without_blocks(context)?, allowance(context, None));
    let mut counted = 0;
    if instance.empty_cells > ALWAYS_BLOCKS_CELLS && tree.suits_blocks(arena)? {
        let nodes = nodes.min(DFS_NODES_PER_CELL * instance.empty_cells as u64);
        match search(&mut tree.dfs(arena)?, tree.rule, nodes)? {
            Tally { solutions, end: End::Stopped(Stop::Nodes) } => counted = solutions,
            settled => return Ok(settled),
        }
    }
    let tree = tree.with_blocks(arena)?;
    let tally = search(tree.engine(levels, arena)?, tree.rule, nodes)?;
    Ok(Tally { solutions: tally.solutions.max(counted), ..tally })
}
