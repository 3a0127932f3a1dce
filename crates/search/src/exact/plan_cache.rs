//! The compiled plans of empty boards, kept from one problem of a stream for the next.

use super::blocks::partition;
use super::blocks::program::{self, BlockShape, Instruction, Program, Width};
use crate::order::{self, Model, planner};
use crate::{Arena, Context, Rank, Stop};
use puzzle::Board;

/// The nodes that a probe may take, given the expected size of its tree if that is known.
pub type Allowance<const S: usize> = fn(&Context<S>, Option<f64>) -> u64;

#[derive(Default)]
pub struct PlanCache(Vec<(Key, Code, u64)>);

/// All that a compiled plan depends on.
#[derive(PartialEq)]
struct Key {
    sides: usize,
    rows: usize,
    cols: usize,
    values: usize,
    rim: Option<Rank>,
    turns: bool,
    wants_one: bool,
}

/// A stream of many sizes and colours must not fill the memory with plans.
const MAX_PLANS: usize = 256;

/// On a larger grid, compiling the plan is a small part of the work.
const MAX_GRID_CELLS: usize = 64;

/// A [`Program`] that owns its memory.
struct Code {
    instructions: Vec<Instruction>,
    shapes: Vec<BlockShape>,
    width: Width,
}

impl PlanCache {
    /// The compiled plan and the probe's nodes, if the plan is the same for every puzzle of this
    /// size: the board is empty, and is a pyramid with a free rim or a small grid with four corners.
    #[inline]
    pub fn get<const S: usize>(
        &mut self,
        context: &Context<S>,
        allowance: Allowance<S>,
    ) -> Result<Option<(Program<'_>, u64)>, Stop> {
        let instance = context.instance;
        let (rows, cols, cells) =
            (instance.board.rows(), instance.board.cols(), instance.empty_cells);
        let has_common_plan = match Board::<S>::IS_PYRAMID {
            true => instance.rim.is_none() && cells <= planner::MAX_CELLS,
            false => rows.min(cols) > 1 && cells <= MAX_GRID_CELLS,
        };
        if !has_common_plan || instance.has_placed_pieces() || !context.tuning.blocks {
            return Ok(None);
        }
        if self.0.len() == MAX_PLANS {
            self.0.clear();
        }
        let (values, wants_one) = (instance.values.len(), context.query.wants_one());
        let key = Key {
            sides: S,
            rows,
            cols,
            values,
            rim: instance.rim,
            turns: instance.turns,
            wants_one,
        };
        let place = self.0.iter().take_while(|entry| entry.0 != key).count();
        if place == self.0.len() {
            self.0.extend(compile(context, allowance)?.map(|(code, nodes)| (key, code, nodes)));
        }
        Ok(self.0.get(place).map(|(_, Code { instructions, shapes, width }, nodes)| {
            (Program { instructions, shapes, width: *width }, *nodes)
        }))
    }
}

#[cold]
fn compile<const S: usize>(
    context: &Context<S>,
    allowance: Allowance<S>,
) -> Result<Option<(Code, u64)>, Stop> {
    let Context { instance, query, tuning, .. } = *context;
    // The problem's own arena is not used, since its answer must not depend on whether the plan was
    // cached.
    let arena = &Arena::default();
    let (plan, model) = (order::plain(instance, arena)?, Model::even(instance));
    if !program::can_hold(instance, &plan) {
        return Ok(None);
    }
    let keep = |ends: &[usize], nodes| {
        let Program { instructions, shapes, width } =
            program::compile(instance, &plan, ends, arena)?;
        Ok(Some((
            Code { instructions: instructions.to_vec(), shapes: shapes.to_vec(), width },
            nodes,
        )))
    };
    if !Board::<S>::IS_PYRAMID {
        // A grid's probe is too short to repay the tables of larger blocks, so each cell is a block.
        return keep(
            arena.filled_with(plan.steps.len(), |depth| depth + 1)?,
            allowance(context, None),
        );
    }
    let widths = model.widths(instance, &plan, arena)?;
    let (all_boards, solutions) = (widths.iter().sum::<f64>(), widths[widths.len() - 1]);
    let nodes = allowance(context, Some(all_boards));

    // Symmetry and the supply test leave about a quarter of the model's boards. Solutions come in
    // clusters, so many of them shorten the search less than their number suggests.
    let share = 0.25 / if query.wants_one() { (1.0 + solutions / 3.0).sqrt() } else { 1.0 };
    let share = share.min(4.0 * nodes as f64 / all_boards);
    widths.iter_mut().for_each(|width| *width *= share);
    keep(partition::cut(instance, &plan, model, widths, tuning, arena)?.ends, nodes)
}
