//! Chooses the tree of a long search by successive halving. Each candidate tree, called an arm, is
//! sampled, the larger half of them is dropped, and so on until one is left.

use super::symmetry::SymmetryRule;
use super::{Levels, Tree};
use crate::order::{Model, Plan, planner, sweeps};
use crate::{Arena, Budget, Context, Stop};
use puzzle::Board;

/// This many nodes give a rough idea of any tree.
const FIRST_LOOK_NODES: u64 = 1 << 12;

/// This many nodes tell any two trees apart, in under a second.
pub const MAX_HALVING_NODES: u64 = 1 << 24;

/// What a node costs without blocks, in instructions.
const DFS_COST: f64 = 500.0;

/// An order that the model finds this many times worse than another is not sampled.
const MAX_COST_RATIO: f64 = 2.5;

/// The planner's beam gets one more prefix for every this many nodes of the allowance per cell.
const NODES_PER_PREFIX: usize = 16;

const MAX_PLANNER_WIDTH: usize = 512;
const MIN_WIDTH_WITH_HINTS: usize = 8;

/// A pyramid is planned once for each of these factors on its number of values.
const PYRAMID_BIASES: [f64; 4] = [0.8, 1.0, 1.25, 1.6];

const MAX_ARMS: usize = 16;

/// The tree that should be quickest to exhaust. For a tree of some size, `allowance` gives the
/// nodes to spend on choosing its order, and as many on its symmetry rule.
pub fn choose_tree<'a, const S: usize>(
    context: &Context<'a, S>,
    allowance: impl Fn(f64) -> u64,
    (levels, scratch): (&mut Levels, &mut Arena),
    budget: &mut Budget,
) -> Result<Tree<'a, S>, Stop> {
    let Context { instance, arena, .. } = *context;
    let tree = Tree::plain(context)?;
    // A large pyramid has one order, and without blocks the samples would cost too much.
    if instance.empty_cells > planner::MAX_CELLS && (Board::<S>::IS_PYRAMID || !tree.has_blocks()) {
        return Ok(tree);
    }
    let look = tree.profile(instance.empty_cells, |_| FIRST_LOOK_NODES, (levels, arena), budget)?;
    let mut halving = Halving { context, levels, scratch, nodes: allowance(look.nodes()), budget };

    let plain =
        &*arena.filled_with(instance.empty_cells, |depth| tree.plan.steps[depth].cell as usize)?;
    // The start of an order matters greatly, so the plain order gets its best start before it is
    // compared.
    let first = halving.best_start(Arm { order: plain, rule: tree.rule, cost: 0.0 })?;
    let orders = halving.orders(plain, first)?;
    let mut best = halving.winner(orders, instance.empty_cells)?;
    if best.order != first.order {
        best = halving.best_start(best)?;
    }
    best.tree(context, arena)
}

#[derive(Clone, Copy, Default)]
struct Arm<'a> {
    order: &'a [usize],
    rule: SymmetryRule,
    /// The sum of the arm's estimated costs, each weighted by the nodes that it was given.
    cost: f64,
}

impl Arm<'_> {
    fn tree<'t, const S: usize>(
        &self,
        context: &Context<'t, S>,
        arena: &'t Arena,
    ) -> Result<Tree<'t, S>, Stop> {
        let plan = Plan::along(self.order.iter().copied(), context.instance, arena)?;
        Tree::new(context, plan.led_towards_second(context.instance), self.rule, arena)
    }
}

struct Halving<'c, 'a, 'b, const S: usize> {
    context: &'c Context<'a, S>,
    levels: &'c mut Levels,
    scratch: &'c mut Arena,
    /// The nodes to spend on one choice among arms.
    nodes: u64,
    budget: &'c mut Budget<'b>,
}

impl<'a, const S: usize> Halving<'_, 'a, '_, S> {
    /// Chooses the corner piece that a grid starts with, and which way a scan goes from it.
    fn best_start(&mut self, arm: Arm<'a>) -> Result<Arm<'a>, Stop> {
        let Context { instance, arena, .. } = *self.context;
        let (board, cells) = (instance.board, arm.order.len());
        let SymmetryRule::Corner { .. } = arm.rule else { return Ok(arm) };
        // Scans that start from other corner pieces differ in their first rows, and little after.
        let is_scan = arm.order.iter().copied().eq(sweeps::scan(board, 0));
        let mirrored = &*arena.collect(cells, sweeps::scan(board, 1))?;
        let orders = [arm.order].into_iter().chain(is_scan.then_some(mirrored));
        let starts = orders.flat_map(|order| {
            SymmetryRule::corners(instance).map(move |rule| Arm { order, rule, cost: 0.0 })
        });
        let first_rows = 2 * board.rows().min(board.cols());
        let horizon = if is_scan { first_rows.min(cells) } else { cells };
        self.winner(arena.collect(MAX_ARMS, starts)?, horizon)
    }

    /// The orders worth sampling: the plain one, the fixed patterns of a grid, and the planner's.
    fn orders(
        &mut self,
        plain: &'a [usize],
        Arm { order: first, rule, .. }: Arm<'a>,
    ) -> Result<&'a mut [Arm<'a>], Stop> {
        let Context { instance, arena, .. } = *self.context;
        let model = Model::of(instance, arena)?;
        let mut orders = [plain; MAX_ARMS];
        let ([_, shells, others @ ..], board) = (&mut orders, instance.board);
        let (scans, planned) = others.split_at_mut(sweeps::SCANS);
        if !Board::<S>::IS_PYRAMID {
            let is_empty = |&cell: &usize| instance.placed_on(cell).is_none();
            *shells = arena.collect(plain.len(), sweeps::shells(board).filter(is_empty))?;
            // On an empty grid, a turned scan meets the same boards turned.
            let variants = if instance.has_placed_pieces() { sweeps::SCANS } else { 1 };
            for (variant, order) in scans[..variants].iter_mut().enumerate() {
                *order =
                    arena.collect(plain.len(), sweeps::scan(board, variant).filter(is_empty))?;
            }
        }
        let width =
            (self.nodes as usize / (NODES_PER_PREFIX * plain.len().max(1))).min(MAX_PLANNER_WIDTH);
        let width =
            if instance.has_placed_pieces() { width.max(MIN_WIDTH_WITH_HINTS) } else { width };
        let biases: &[f64] = if Board::<S>::IS_PYRAMID { &PYRAMID_BIASES } else { &[1.0] };
        let has_planner = width > 0 && plain.len() <= planner::MAX_CELLS;
        for (order, &bias) in planned.iter_mut().zip(biases).filter(|_| has_planner) {
            self.context.reset(self.scratch);
            *order = arena.copy(planner::cheapest(
                instance,
                model.scaled(bias),
                width,
                self.scratch,
            )?)?;
        }

        orders.iter_mut().filter(|order| **order == plain).for_each(|order| *order = first);
        let is_new = |&(index, order): &(usize, &[usize])| !orders[..index].contains(&order);
        let distinct = orders.into_iter().enumerate().filter(is_new);
        let arms =
            arena.collect(MAX_ARMS, distinct.map(|(_, order)| Arm { order, rule, cost: 0.0 }))?;
        for arm in &mut *arms {
            let plan = Plan::along(arm.order.iter().copied(), instance, arena)?;
            arm.cost = model.widths(instance, &plan, arena)?.iter().sum();
        }
        arms.sort_unstable_by(|a, b| a.cost.total_cmp(&b.cost).then(a.order.cmp(b.order)));
        // The model counts the boards after every cell, so it overrates the cost of an order that
        // suits large blocks.
        let is_fair = |arm: &Arm| arm.cost <= MAX_COST_RATIO * arms[0].cost || arm.order == first;
        let kept = arms.iter().filter(|arm| is_fair(arm)).map(|&arm| Arm { cost: 0.0, ..arm });
        arena.collect(MAX_ARMS, kept)
    }

    /// Samples the arms down to depth `horizon`, in rounds of equal budget.
    fn winner(&mut self, mut arms: &mut [Arm<'a>], horizon: usize) -> Result<Arm<'a>, Stop> {
        let rounds = u64::from(arms.len().next_power_of_two().ilog2());
        while arms.len() > 1 {
            let each = self.nodes / rounds / arms.len() as u64;
            for arm in &mut *arms {
                arm.cost += self.cost(arm, horizon, each)? * (each + 1) as f64;
            }
            arms.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            let half = arms.len().div_ceil(2);
            arms = &mut arms[..half];
        }
        Ok(arms[0])
    }

    fn cost(&mut self, arm: &Arm, horizon: usize, nodes: u64) -> Result<f64, Stop> {
        self.context.reset(self.scratch);
        let tree = arm.tree(self.context, self.scratch)?;
        let memory = (&mut *self.levels, &*self.scratch);
        let profile = tree.profile(horizon, |_| nodes, memory, self.budget)?;
        Ok(if horizon < arm.order.len() {
            profile.widths[horizon - 1]
        } else if tree.has_blocks() {
            tree.partition(profile.widths, self.scratch)?.cost
        } else {
            profile.nodes() * DFS_COST
        })
    }
}
