//! Choosing the tree of a long search: candidates are sampled, and the larger half drops out.

use super::glance::plain_plan;
use super::symmetry::Rule;
use super::{Levels, Profile, Tree};
use crate::puzzle::Board;
use crate::search::plan::odds::Odds;
use crate::search::plan::{Plan, order};
use crate::search::{Arena, Context, Stop, knob};

/// The share of the expected search that choosing may cost, and its ceiling in nodes.
const SHARE: f64 = 1.0 / 1024.0;
const MOST_NODES: f64 = 4e7;

/// What a node costs without batches, in instructions.
const WALK_COST: f64 = 500.0;

const MOST_CANDIDATES: usize = 48;

#[derive(Clone, Copy)]
struct Candidate<'a> {
    order: &'a [usize],
    rule: Rule,
    /// The sum of its estimates, each weighted by its budget.
    size: f64,
}

/// The tree that should be quickest to exhaust, and the nodes spent on choosing it.
pub fn survey<'a, const S: usize>(
    context: &Context<'a, S>,
    is_counting: bool,
    levels: &mut Levels,
    scratch: &mut Arena,
) -> Result<(Tree<'a, S>, u64), Stop> {
    let Context { stock, tuning, arena, .. } = *context;
    let rule = Rule::first_candidate(stock, is_counting);
    let plain = Tree::new(stock, plain_plan(stock, arena)?, rule, tuning, arena)?;
    if stock.empty_cells > order::MOST_CELLS {
        return Ok((plain, 0));
    }
    let first_look = Profile::sample(&plain, 0, |_| 1 << 12, &context.alarm, (levels, arena))?;
    let mut spent = first_look.spent;
    let budget = (first_look.nodes() * SHARE * knob("SHARE", 1) as f64).min(MOST_NODES) as u64;
    let mut rivals = candidates(context, &plain, budget, is_counting)?;
    let heats = u64::from(rivals.len().next_power_of_two().ilog2());
    while rivals.len() > 1 {
        let each = budget / heats / rivals.len() as u64;
        for rival in &mut *rivals {
            context.reset(scratch);
            let tree = rival.tree(context, scratch)?;
            let profile =
                Profile::sample(&tree, spent, |_| each, &context.alarm, (levels, scratch))?;
            let cost = if tree.is_batched() {
                tree.cutting(profile.widths, scratch)?.cost
            } else {
                profile.nodes() * WALK_COST
            };
            rival.size += cost * (each + 1) as f64;
            spent += profile.spent;
            if knob("SHOW", 0) > 0 {
                eprintln!("{:?} {:.3e} {:?}", rival.rule, cost, rival.order);
            }
        }
        rivals.sort_by(|a, b| a.size.total_cmp(&b.size));
        let half = rivals.len().div_ceil(2);
        rivals = &mut rivals[..half];
    }
    Ok((rivals[0].tree(context, arena)?, spent))
}

impl Candidate<'_> {
    fn tree<'t, const S: usize>(
        &self,
        context: &Context<'t, S>,
        arena: &'t Arena,
    ) -> Result<Tree<'t, S>, Stop> {
        let plan = Plan::along(self.order.iter().copied(), context.stock, arena)?;
        Tree::new(context.stock, plan, self.rule, context.tuning, arena)
    }
}

/// Every order worth trying within `budget`, with every symmetry rule.
fn candidates<'a, const S: usize>(
    context: &Context<'a, S>,
    plain: &Tree<S>,
    budget: u64,
    is_counting: bool,
) -> Result<&'a mut [Candidate<'a>], Stop> {
    let Context { stock, arena, .. } = *context;
    let list =
        arena.filled(MOST_CANDIDATES, Candidate { order: &[], rule: Rule::Kept, size: 0.0 })?;
    let mut len = 0;
    let mut enter = |order: &'a [usize]| {
        if list[..len].iter().all(|other| other.order != order) {
            for rule in Rule::candidates(stock, is_counting) {
                list[len] = Candidate { order, rule, size: 0.0 };
                len += 1;
            }
        }
    };
    enter(arena.filled_with(stock.empty_cells, |depth| plain.plan.steps[depth].cell as usize)?);
    if !Board::<S>::IS_PYRAMID {
        // On an empty grid, a turned scan meets the same boards turned.
        let scans = if stock.has_placed_pieces() { order::SCANS } else { 2 };
        for variant in 1..scans {
            let cells =
                order::scan(stock.board, variant).filter(|&cell| stock.placed_on(cell).is_none());
            enter(arena.collect(stock.empty_cells, cells)?);
        }
    }
    // One draft of the planner takes about as long as a thousand nodes for each cell.
    let width = (budget as usize / (knob("DRAFT", 100) * stock.empty_cells.max(1))).min(512);
    if width > 0 {
        let odds = Odds::of(stock, arena)?;
        let biases: &[f64] = if Board::<S>::IS_PYRAMID { &[0.8, 1.0, 1.25, 1.6] } else { &[1.0] };
        for bias in biases {
            enter(order::cheapest(stock, odds.scaled(*bias), width, arena)?);
        }
    }
    Ok(&mut list[..len])
}
