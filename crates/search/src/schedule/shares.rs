//! How many nodes and how much memory each method gets, from the statistics of the puzzle.

use crate::exact::{MAX_HALVING_NODES, table};
use crate::heuristic::config;
use crate::order::{Model, planner};
use crate::{Arena, Budget, Context, Mode, Query, Shard, Stop, numeric, pool, presolve};
use puzzle::Board;

/// On a board of up to six rows, a probe always has a fair chance to finish.
const ALWAYS_PROBED_CELLS: usize = 36;
/// A larger board than this gets no probe.
const MAX_PROBED_CELLS: usize = 1024;
/// A probe that is likely to finish gets this many times the usual nodes.
const LONG_PROBE_FACTOR: u64 = 64;
/// A probe is likely to finish if its tree is at most this many times its nodes.
const MAX_TREE_PER_LONG_PROBE: f64 = 32.0;
/// Where solutions are plentiful, a probe gets this many times fewer nodes than usual.
const SHORT_PROBE_DIVISOR: u64 = 16;

/// The first round has this many nodes for each empty cell, beside those of the tuning.
const ROUND_NODES_PER_CELL: u64 = 4;
/// The rounds up to this one take a few seconds in all.
const LAST_EARLY_ROUND: u32 = 8;
/// Setting up the members costs about this many nodes for each kind of piece.
const SET_UP_NODES_PER_KIND: f64 = 64.0;

/// The cubes' nodes, in multiples of the round's nodes, from the smallest share to the largest.
const CUBES_TOKEN: f64 = 1.0 / 64.0;
const CUBES_LAST_RESORT: f64 = 1.0 / 16.0;
const CUBES_WAITING: f64 = 1.0 / 8.0;
const CUBES_BEHIND: f64 = 1.0 / 4.0;
const CUBES_LEVEL: f64 = 2.0;
const CUBES_AHEAD: f64 = 4.0;
const CUBES_NEARLY_ALONE: f64 = 32.0;
/// With fewer solutions than this, a heuristic is unlikely to hit one.
const FEW_SOLUTIONS: f64 = 1e4;
/// Searches of these many nodes take about a second, a quarter of an hour, and a day.
const QUICK_SEARCH: f64 = 1e8;
const LONG_SEARCH: f64 = 1e11;
const LONGEST_SEARCH: f64 = 1e13;
/// The cubes are near the end of a tree that is at most this many times the round's nodes.
const NEAR_TREE: f64 = 64.0;
/// The cubes are on course until they have spent this many times their expected nodes.
const MAX_OVERRUN: f64 = 4.0;

/// On a structured puzzle, the methods for structure share this multiple of the round's nodes.
const STRUCTURED_FACTOR: f64 = 6.0;
/// On any other puzzle, they share this part of the time.
const UNIFORM_SHARE: f64 = 1.0 / 40.0;
/// How they divide those nodes.
const SPLIT_SHARE: f64 = 0.15;
const SOLVER_SHARE: f64 = 0.45;
const REFUTER_SHARE: f64 = 0.15;
const GUIDE_SHARE: f64 = 0.3;
const COUNTING_SHARE: f64 = 0.1;
/// On a board of up to five rows, a long search nearly always ends in a proof, so the refuters get
/// this larger share.
const SMALL_BOARD_REFUTER_SHARE: f64 = 0.5;
const SMALL_BOARD_CELLS: usize = 25;

/// A uniform puzzle with n empty cells needs at most exp(0.48 n) nodes.
const LN_NODES_PER_CELL: f64 = 0.48;
/// Solutions come in clusters, so the first may cost this many times the mean nodes per solution.
const MAX_FIRST_SOLUTION_FACTOR: f64 = 256.0;
/// The nodes per solution are not trusted to call a shorter search than this too long.
const MIN_SURPRISING_NODES: f64 = (1 << 24) as f64;

/// Fewer solutions than this are enumerated in less time than it takes to consider the table.
const MIN_TABLE_SOLUTIONS: f64 = (1 << 16) as f64;
/// The table may take this many times its forecast before the other methods begin.
const FORECAST_MARGIN: f64 = 8.0;

/// Once the cubes list this many solutions in one turn, they need no help, and the pool stops
/// remembering solutions.
pub const MAX_LISTED_IN_ONE_TURN: usize = 1 << 16;

/// What the shares of a round depend on.
pub struct Outlook {
    pub round: u32,
    /// Whether the statistics show a structure, or the search has lasted longer than a search of
    /// uniform pieces would.
    pub is_structured: bool,
    /// The expected size of the cubes' tree, once it has been measured.
    pub tree_nodes: Option<f64>,
    /// The nodes that the cubes have spent.
    spent_cube_nodes: f64,
    first_round_nodes: f64,
    member_set_up_nodes: f64,
    wants_one: bool,
    /// For a list or a capped count, the heuristics help only if solutions are plentiful.
    has_heuristics: bool,
    is_in_hard_band: bool,
    empty_cells: usize,
    /// The usual number of solutions of random pieces with the same frequencies of values.
    solutions: f64,
    /// The forecast for the table of counts, if that table can answer the query.
    table_nodes: Option<f64>,
}

impl Outlook {
    pub fn new<const S: usize>(context: &Context<S>, scratch: &mut Arena) -> Result<Self, Stop> {
        let Context { instance, query, tuning, arena, .. } = *context;
        let (model, cells) = (Model::of(instance, arena)?, instance.empty_cells);
        let table_nodes = table_forecast(context, scratch);
        // The heuristics spend at least a node on each cell of each solution, which the pool must hold.
        let is_too_many = query.mode == Mode::Count
            && (query.at_most > pool_room(context, 0) as u128
                || table_nodes.is_some_and(|nodes| nodes < query.at_most as f64 * cells as f64));
        let first_round_nodes = (tuning.round_nodes + ROUND_NODES_PER_CELL * cells as u64) as f64;
        let mut this = Self {
            round: 0,
            is_structured: presolve::is_structured(instance, arena)?,
            tree_nodes: None,
            spent_cube_nodes: 0.0,
            first_round_nodes,
            member_set_up_nodes: first_round_nodes / 2.0
                + SET_UP_NODES_PER_KIND * instance.kinds.len() as f64,
            wants_one: query.wants_one(),
            has_heuristics: query.wants_one() || !is_too_many && model.has_many_solutions(instance),
            is_in_hard_band: config::is_in_band(instance),
            empty_cells: cells,
            solutions: numeric::exp(model.ln_solutions(instance)),
            table_nodes,
        };
        // Uniform pieces on a small board would not have outlasted the probe.
        this.is_structured |=
            this.exceeds_estimate((tuning.probe_nodes * LONG_PROBE_FACTOR) as f64);
        Ok(this)
    }

    /// Notes the cubes' total after their turn.
    pub fn note_cube_nodes(&mut self, nodes: u64) {
        self.spent_cube_nodes = nodes as f64;
        self.is_structured |= self.exceeds_estimate(self.spent_cube_nodes);
    }

    /// Whether uniform pieces would have been settled within `spent` nodes.
    fn exceeds_estimate(&self, spent: f64) -> bool {
        let hardest = numeric::exp(LN_NODES_PER_CELL * self.empty_cells as f64);
        let usual = MAX_FIRST_SOLUTION_FACTOR * self.nodes_per_solution().unwrap_or(f64::INFINITY);
        self.wants_one && spent > hardest.min(usual.max(MIN_SURPRISING_NODES))
    }

    fn nodes_per_solution(&self) -> Option<f64> {
        self.tree_nodes.map(|nodes| nodes / (1.0 + self.solutions))
    }

    /// The unit of a round's budgets.
    pub fn nodes_in_round(&self, round: u32) -> f64 {
        self.first_round_nodes * power_of_two(round)
    }

    pub fn heuristic_nodes(&self) -> f64 {
        if self.has_heuristics { self.nodes_in_round(self.round) } else { 0.0 }
    }

    /// Unlike the other budgets, this one is a total since the start of the search.
    pub fn cube_nodes(&self) -> f64 {
        self.cube_factor() * self.nodes_in_round(self.round)
    }

    /// The heuristics need many solutions to hit one, and the cubes need a tree that they can finish.
    fn cube_factor(&self) -> f64 {
        let Some((tree_nodes, nodes_per_solution)) = self.tree_nodes.zip(self.nodes_per_solution())
        else {
            return CUBES_TOKEN;
        };
        if !self.wants_one {
            return if self.has_heuristics { CUBES_AHEAD } else { CUBES_NEARLY_ALONE };
        }
        if self.is_structured {
            return CUBES_LEVEL;
        }
        if self.is_in_hard_band {
            // The beam finds a solution sooner, so the cubes wait until they can finish their tree.
            let is_near = tree_nodes < NEAR_TREE * self.nodes_in_round(self.round);
            return if is_near { CUBES_NEARLY_ALONE } else { CUBES_WAITING };
        }
        match nodes_per_solution {
            ..LONG_SEARCH if self.solutions < FEW_SOLUTIONS => CUBES_NEARLY_ALONE,
            _ if self.solutions < FEW_SOLUTIONS => CUBES_AHEAD,
            ..QUICK_SEARCH => CUBES_LEVEL,
            ..LONGEST_SEARCH => CUBES_BEHIND,
            _ => CUBES_LAST_RESORT,
        }
    }

    /// The nodes of all the methods for structure together. They use one thread, so their share
    /// shrinks in the late rounds of a search that the cubes are likely to finish.
    fn secondary_nodes(&self) -> f64 {
        let is_on_course = self.tree_nodes.is_some_and(|expected| {
            expected < LONGEST_SEARCH && self.spent_cube_nodes < MAX_OVERRUN * expected
        });
        let late_rounds = self.round.saturating_sub(LAST_EARLY_ROUND);
        let decay = 1.0 / power_of_two(late_rounds / 2);
        let factor = match self.is_structured {
            true if is_on_course => decay * STRUCTURED_FACTOR,
            true => STRUCTURED_FACTOR,
            // In each round, the cubes spend half of their total.
            false => decay * UNIFORM_SHARE * (1.0 + self.cube_factor() / 2.0),
        };
        let nodes = factor * self.nodes_in_round(self.round);
        if nodes < self.member_set_up_nodes { 0.0 } else { nodes }
    }

    pub fn split_nodes(&self) -> f64 {
        SPLIT_SHARE * self.secondary_nodes()
    }

    pub fn solver_nodes(&self) -> f64 {
        SOLVER_SHARE * self.secondary_nodes()
    }

    pub fn refuter_nodes(&self) -> f64 {
        let is_small = self.empty_cells <= SMALL_BOARD_CELLS;
        self.secondary_nodes() * if is_small { SMALL_BOARD_REFUTER_SHARE } else { REFUTER_SHARE }
    }

    /// A guide stops at its first solution, so it cannot help to count or to list.
    pub fn guide_nodes(&self) -> f64 {
        if self.wants_one { GUIDE_SHARE * self.secondary_nodes() } else { 0.0 }
    }

    /// The table of counts leads if it is expected to finish before the cubes. Otherwise it runs
    /// only on structured pieces, where the forecast is the least reliable.
    pub fn counting_nodes(&self) -> f64 {
        let remaining = self.tree_nodes.map_or(0.0, |nodes| nodes - self.spent_cube_nodes);
        match self.table_nodes {
            Some(nodes) if nodes < remaining.max(self.spent_cube_nodes) => {
                CUBES_AHEAD * self.cube_nodes()
            }
            Some(_) if self.is_structured => COUNTING_SHARE * self.secondary_nodes(),
            _ => 0.0,
        }
    }
}

fn power_of_two(exponent: u32) -> f64 {
    (1u64 << exponent.min(62)) as f64
}

/// The forecast for the table of counts, if the query is a count and the table can hold its states.
fn table_forecast<const S: usize>(context: &Context<S>, scratch: &mut Arena) -> Option<f64> {
    let Context { instance, query, tuning, .. } = *context;
    if query.mode != Mode::Count || query.wants_one() || !tuning.counts_by_table {
        return None;
    }
    context.reset(scratch);
    table::forecast_nodes(instance, counting_bytes(context), scratch).ok().flatten()
}

/// The nodes for the table of counts before any other method. They are 0 unless the table is
/// expected to take fewer nodes than there are solutions to enumerate, and to finish in the budget.
#[inline]
pub fn opening_count_nodes<const S: usize>(
    context: &Context<S>,
    scratch: &mut Arena,
    budget: &Budget,
) -> Result<u64, Stop> {
    // No smaller board than this has so many solutions.
    const MIN_CELLS: usize = 10;
    let Context { instance, query, arena, .. } = *context;
    let has_twins = instance.kinds.len() < instance.empty_cells;
    if query.mode != Mode::Count || instance.empty_cells < MIN_CELLS || !has_twins {
        return Ok(0);
    }
    let solutions = numeric::exp(Model::of(instance, arena)?.ln_solutions(instance));
    let wanted = solutions.min(query.at_most as f64);
    if wanted < MIN_TABLE_SOLUTIONS {
        return Ok(0);
    }
    let nodes = table_forecast(context, scratch);
    let nodes = nodes.filter(|&nodes| nodes < wanted.min(budget.left() as f64));
    Ok(nodes.map_or(0.0, |nodes| FORECAST_MARGIN * nodes + MIN_TABLE_SOLUTIONS) as u64)
}

/// The most memory that the table of counts may take. A capped count leaves room for the pool.
pub fn counting_bytes<const S: usize>(context: &Context<S>) -> usize {
    let quarters = if context.query.at_most == Query::NO_LIMIT { 3 } else { 1 };
    context.arena.ceiling() / 4 * quarters
}

/// How many more solutions the pool may remember. The pool gets half of the memory.
pub fn pool_room<const S: usize>(context: &Context<S>, remembered: usize) -> usize {
    (context.arena.ceiling() / 2 / pool::BYTES_PER_SOLUTION).saturating_sub(remembered)
}

/// A heuristic solves a large pyramid of many solutions in less time than planning a probe takes.
#[inline]
pub fn has_probe<const S: usize>(&Context { instance, query, .. }: &Context<S>) -> bool {
    let is_easy = || {
        Board::<S>::IS_PYRAMID
            && query.wants_one()
            && Model::even(instance).has_many_solutions(instance)
    };
    instance.empty_cells <= ALWAYS_PROBED_CELLS
        || instance.empty_cells <= MAX_PROBED_CELLS && !is_easy()
}

/// The nodes of a probe, given the expected size of its tree if that is known.
pub fn probe_nodes<const S: usize>(context: &Context<S>, tree_nodes: Option<f64>) -> u64 {
    let Context { instance, query, tuning, .. } = *context;
    let (usual, long) = (tuning.probe_nodes, tuning.probe_nodes * LONG_PROBE_FACTOR);
    match tree_nodes {
        None => usual,
        Some(_) if query.wants_one() && Model::even(instance).has_many_solutions(instance) => {
            usual / SHORT_PROBE_DIVISOR
        }
        Some(_) if instance.empty_cells <= ALWAYS_PROBED_CELLS => long,
        Some(nodes) if nodes < MAX_TREE_PER_LONG_PROBE * long as f64 => long,
        Some(_) => usual,
    }
}

/// Whether to sample the cubes' tree. On a large pyramid, or a board without blocks, finding one
/// solution is the heuristics' job, and the cubes only keep the schedule complete.
pub fn is_worth_measuring<const S: usize>(
    context: &Context<S>,
    shard: Shard,
    has_blocks: bool,
) -> bool {
    let is_large = Board::<S>::IS_PYRAMID && context.instance.empty_cells > planner::MAX_CELLS;
    has_blocks && !is_large || !context.query.wants_one() || shard != Shard::WHOLE
}

/// The budgets for sampling trees.
#[derive(Clone, Copy)]
pub struct Sampling {
    max_nodes: u64,
}

impl Sampling {
    /// Sampling may cost this share of a tree's nodes. Each shard of a search pays that again.
    const TREE_SHARE: f64 = 1.0 / 32_768.0;
    /// Sampling may cost the node limit divided by this.
    const LIMIT_DIVISOR: u64 = 16;
    /// This many nodes give a rough idea of any tree.
    const MIN_NODES: u64 = 1 << 12;

    pub fn new<const S: usize>(context: &Context<S>, shard: Shard, node_limit: u64) -> Self {
        let allowed = node_limit / Self::LIMIT_DIVISOR;
        let max_nodes = match shard {
            Shard::WHOLE if context.query.wants_one() => context.tuning.round_nodes.min(allowed),
            Shard::WHOLE => MAX_HALVING_NODES.min(allowed),
            // All shards must choose the same tree, so their own limits must play no part.
            _ => MAX_HALVING_NODES,
        };
        Self { max_nodes }
    }

    /// The nodes for choosing among trees of about this size.
    pub fn to_choose(self, tree_nodes: f64) -> u64 {
        ((tree_nodes * Self::TREE_SHARE) as u64).min(self.max_nodes)
    }

    /// The nodes for measuring the chosen tree.
    pub fn to_measure(self, tree_nodes: f64) -> u64 {
        self.to_choose(tree_nodes).min(self.max_nodes / 4).max(Self::MIN_NODES)
    }
}
