//! How much work each method gets, from the statistics of the instance.

use super::tactics;
use crate::exact::MAX_HALVING_NODES;
use crate::order::{Model, planner};
use crate::{Context, Limits, Method, Mode, Query, Shard, Stop, numeric, pool, presolve};
use puzzle::Board;

/// Up to six rows, a probe of a pyramid always has a fair chance to end.
const SURE_CELLS: usize = 36;
/// How many times longer a probe then goes on.
const PROBE_PATIENCE: u64 = 1 << 6;
/// A larger board gets no probe.
const MAX_PROBED_CELLS: usize = 1024;

/// The share of a tree's nodes that measuring it may cost. Each shard of a search repeats that.
const SAMPLED_SHARE: f64 = 1.0 / 32_768.0;
/// Enough to get a rough idea of any tree.
const MIN_SAMPLED_NODES: u64 = 1 << 12;

/// The share of the time that goes to the methods for structure, on a puzzle that shows none.
const UNIFORM_SHARE: f64 = 1.0 / 40.0;
/// The hardest uniform puzzles of a size take under `e` to the power of this a cell.
const LN_NODES_A_CELL: f64 = 0.48;
/// Solutions come in clusters, so the first may take this many times the tree's nodes a solution.
const OVERDUE: f64 = 256.0;
const MIN_OVERDUE_NODES: f64 = (1 << 24) as f64;
/// Five rows.
const SMALL_CELLS: usize = 25;
const MAX_MEMBER_CELLS: usize = 1 << 12;
/// These rounds take a few seconds.
const EARLY_ROUNDS: u32 = 8;

/// Cubes that list this many solutions in one turn need no help, and the pool stops growing.
pub const LISTED_BEFORE_CUBES_GO_ALONE: usize = 1 << 16;

/// A heuristic solves a large and very solvable pyramid in less time than planning it takes.
#[inline]
pub fn has_probe<const S: usize>(&Context { instance, query, .. }: &Context<S>) -> bool {
    let is_easy =
        || Board::<S>::IS_PYRAMID && query.wants_one() && Model::even(instance).abound(instance);
    instance.empty_cells <= SURE_CELLS || instance.empty_cells <= MAX_PROBED_CELLS && !is_easy()
}

/// The nodes of a probe, given the expected size of its tree if that is known.
pub fn of_probe<const S: usize>(context: &Context<S>, tree_nodes: Option<f64>) -> u64 {
    let Context { instance, query, tuning, .. } = *context;
    let (usual, patient) = (tuning.probe_nodes, tuning.probe_nodes * PROBE_PATIENCE);
    match tree_nodes {
        None => usual,
        Some(_) if query.wants_one() && Model::even(instance).abound(instance) => usual / 16,
        Some(nodes) if instance.empty_cells <= SURE_CELLS || nodes < 32.0 * patient as f64 => {
            patient
        }
        Some(_) => usual,
    }
}

/// They can help with several solutions only where those abound, and never with a full count.
pub fn has_heuristics<const S: usize>(context: &Context<S>) -> Result<bool, Stop> {
    let Context { instance, query, arena, .. } = *context;
    let is_full_count = query.mode == Mode::Count && query.at_most == Query::NO_LIMIT;
    Ok(query.wants_one() || !is_full_count && Model::of(instance, arena)?.abound(instance))
}

/// The heuristics' budget in a round, by which the others are measured.
pub fn round_nodes<const S: usize>(context: &Context<S>, round: u32) -> u64 {
    let first = context.tuning.round_nodes + 4 * context.instance.empty_cells as u64;
    first.saturating_mul(1 << round.min(62))
}

/// How many nodes the cubes get for each of the heuristics'. Those need many solutions to hit one,
/// and the cubes need a tree that they can get through.
pub fn of_cubes<const S: usize>(
    context: &Context<S>,
    round: u32,
    tree_nodes: Option<f64>,
    is_structured: bool,
) -> Result<f64, Stop> {
    let Context { instance, query, arena, .. } = *context;
    let Some(tree_nodes) = tree_nodes else { return Ok(1.0 / 64.0) };
    if !query.wants_one() {
        return Ok(if has_heuristics(context)? { 4.0 } else { 32.0 });
    }
    if is_structured {
        return Ok(2.0);
    }
    if tactics::is_in_band(instance) {
        // The beam is the quicker to find, so the cubes wait until they can get through their tree.
        let is_near = tree_nodes < 64.0 * round_nodes(context, round) as f64;
        return Ok(if is_near { 32.0 } else { 1.0 / 8.0 });
    }
    let solutions = numeric::exp(Model::of(instance, arena)?.ln_solutions(instance));
    let has_few_solutions = solutions < 1e4;
    Ok(match tree_nodes / (1.0 + solutions) {
        ..1e11 if has_few_solutions => 32.0,
        _ if has_few_solutions => 4.0,
        ..1e8 => 2.0,
        ..1e13 => 0.25,
        _ => 1.0 / 16.0,
    })
}

/// Whether the statistics show a structure, or the board is too small for uniform pieces to have
/// outlasted the probe.
pub fn is_structured<const S: usize>(context: &Context<S>) -> Result<bool, Stop> {
    let probed = context.tuning.probe_nodes * PROBE_PATIENCE;
    Ok(presolve::is_structured(context.instance, context.arena)?
        || is_overdue(context, (None, probed))?)
}

/// Whether the cubes, given their expected and spent nodes, have outlasted any search of uniform
/// pieces. The pieces then have a structure that the statistics missed.
pub fn is_overdue<const S: usize>(
    context: &Context<S>,
    (tree_nodes, spent): (Option<f64>, u64),
) -> Result<bool, Stop> {
    let Context { instance, query, arena, .. } = *context;
    let solutions = numeric::exp(Model::of(instance, arena)?.ln_solutions(instance));
    let hardest = numeric::exp(LN_NODES_A_CELL * instance.empty_cells as f64);
    let usual = tree_nodes.map_or(f64::MAX, |nodes| OVERDUE * nodes / (1.0 + solutions));
    Ok(query.wants_one() && spent as f64 > hardest.min(usual.max(MIN_OVERDUE_NODES)))
}

/// What a member is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It settles the query either way.
    Solver,
    /// Its coarse form may yet be impossible.
    Refuter,
    /// Its coarse form has solutions, and a real one may lie under one of them.
    Guide,
}

/// The nodes of the members and the optimisers in a round, on a structured puzzle.
pub fn of_structured<const S: usize>(context: &Context<S>, round: u32) -> f64 {
    6.0 * round_nodes(context, round) as f64
}

/// Their nodes on any puzzle, given the cubes' share, and their expected and spent nodes.
///
/// These methods use one thread, so they fall behind when the cubes are likely to end.
pub fn of_others<const S: usize>(
    context: &Context<S>,
    round: u32,
    is_structured: bool,
    of_cubes: f64,
    (expected, spent): (Option<f64>, u64),
) -> f64 {
    let is_on_course = expected.is_some_and(|nodes| nodes < 1e13 && (spent as f64) < 4.0 * nodes);
    let late_rounds =
        if is_structured && !is_on_course { 0 } else { round.saturating_sub(EARLY_ROUNDS) };
    let decay = 1.0 / (1u64 << (late_rounds / 2).min(62)) as f64;
    if is_structured {
        return decay * of_structured(context, round);
    }
    // Each round adds half of the cubes' nodes.
    decay * UNIFORM_SHARE * (1.0 + of_cubes / 2.0) * round_nodes(context, round) as f64
}

/// On a larger board they would take too long to fill it once.
pub fn has_members<const S: usize>(&Context { instance, arena, .. }: &Context<S>) -> bool {
    instance.empty_cells <= MAX_MEMBER_CELLS && instance.board.cells() <= arena.ceiling() / 1024
}

/// Fewer nodes would not pay for setting the members up.
pub fn is_worth_a_turn<const S: usize>(context: &Context<S>, nodes: f64) -> bool {
    nodes >= round_nodes(context, 0) as f64 / 2.0 + 64.0 * context.instance.kinds.len() as f64
}

/// Once a solution is known, no coarse form can be impossible. Guides find only one.
pub fn has_use<const S: usize>(role: Role, context: &Context<S>, is_solvable: bool) -> bool {
    match role {
        Role::Solver => true,
        Role::Refuter => !is_solvable,
        Role::Guide => context.query.wants_one(),
    }
}

/// A member's part of those nodes, given the kinds of its form and of the others in its role.
pub fn of_member<const S: usize>(
    context: &Context<S>,
    (role, method): (Role, Method),
    kinds: usize,
    peers: impl Iterator<Item = usize>,
) -> f64 {
    match role {
        Role::Solver if method == Method::Propagation => 0.35 + 0.3 * (1.0 - of_finders(context)),
        Role::Solver => 0.1,
        Role::Refuter => {
            // The fewer its kinds, the shorter a proof is likely to be.
            let weight = |kinds: usize| 1.0 / (kinds as f64 * kinds as f64 * kinds as f64);
            // On a small board, the table is the quicker to refute a coarse form.
            let is_small = context.instance.empty_cells <= SMALL_CELLS;
            let share = if is_small && method == Method::Table { 1.0 } else { 0.25 };
            share * weight(kinds) / (weight(kinds) + peers.map(weight).sum::<f64>())
        }
        Role::Guide => 0.15 * of_finders(context) / (1 + peers.count()).max(4) as f64,
    }
}

/// The optimisers' parts.
pub fn of_optimisers<const S: usize>(context: &Context<S>) -> [(Method, f64); 2] {
    [(Method::Beam, 0.2 * of_finders(context)), (Method::Annealing, 0.03 * of_finders(context))]
}

/// The factor on the methods that cannot prove. The long searches of small boards are proofs.
fn of_finders<const S: usize>(context: &Context<S>) -> f64 {
    if context.instance.empty_cells <= SMALL_CELLS { 0.25 } else { 1.0 }
}

/// The most memory that a member may take.
pub fn bytes_of<const S: usize>(role: Role, context: &Context<S>) -> usize {
    context.arena.ceiling().min(Limits::DEFAULT_MEMORY) / if role == Role::Solver { 16 } else { 64 }
}

/// How many more solutions the pool may remember: it gets half of the memory.
pub fn pool_room<const S: usize>(context: &Context<S>, remembered: usize) -> usize {
    (context.arena.ceiling() / 2 / pool::BYTES_PER_SOLUTION).saturating_sub(remembered)
}

/// One solution of a large pyramid, or of a board without blocks, is the heuristics' to find. The
/// cubes only keep the schedule complete, and their tree is not worth measuring.
pub fn has_profile<const S: usize>(context: &Context<S>, shard: Shard, has_blocks: bool) -> bool {
    let is_large = Board::<S>::IS_PYRAMID && context.instance.empty_cells > planner::MAX_CELLS;
    has_blocks && !is_large || !context.query.wants_one() || shard != Shard::WHOLE
}

/// The most nodes to spend on sampling trees.
#[derive(Clone, Copy)]
pub struct Sampling(u64);

pub fn of_sampling<const S: usize>(context: &Context<S>, shard: Shard, limit: u64) -> Sampling {
    Sampling(match shard {
        Shard::WHOLE if context.query.wants_one() => context.tuning.round_nodes.min(limit / 16),
        Shard::WHOLE => MAX_HALVING_NODES.min(limit / 16),
        // Shards must all choose the same tree, so their own limits cannot count.
        _ => MAX_HALVING_NODES,
    })
}

impl Sampling {
    /// For choosing among trees of about this size.
    pub fn to_choose(self, tree_nodes: f64) -> u64 {
        ((tree_nodes * SAMPLED_SHARE) as u64).min(self.0)
    }

    /// For measuring the chosen one.
    pub fn to_measure(self, tree_nodes: f64) -> u64 {
        self.to_choose(tree_nodes).min(self.0 / 4).max(MIN_SAMPLED_NODES)
    }
}
