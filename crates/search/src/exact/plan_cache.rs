//! The compiled plans of empty pyramids, kept from one problem of a stream for the next.

use super::blocks::partition;
use super::blocks::program::{self, BlockShape, Instruction, Program, Width};
use crate::order::{self, Model, planner};
use crate::{Arena, Context, Stop};
use puzzle::Board;

/// The nodes that a probe may take, given the expected size of its tree if that is known.
pub type Allowance<const S: usize> = fn(&Context<S>, Option<f64>) -> u64;

#[derive(Default)]
pub struct PlanCache(Vec<(Key, Code, u64)>);

/// All that a plan depends on: the rows, the number of values, and whether one solution is wanted.
type Key = (usize, usize, bool);

/// A [`Program`] that owns its memory.
struct Code {
    instructions: Vec<Instruction>,
    shapes: Vec<BlockShape>,
    width: Width,
}

impl PlanCache {
    /// The compiled plan and the probe's nodes, if the puzzle is an empty pyramid with a free rim
    /// whose pieces fit in a mask.
    #[inline]
    pub fn get<const S: usize>(
        &mut self,
        context: &Context<S>,
        allowance: Allowance<S>,
    ) -> Result<Option<(Program<'_>, u64)>, Stop> {
        let instance = context.instance;
        let is_empty_pyramid =
            Board::<S>::IS_PYRAMID && !instance.has_placed_pieces() && instance.rim.is_none();
        if !is_empty_pyramid || instance.empty_cells > planner::MAX_CELLS || !context.tuning.blocks
        {
            return Ok(None);
        }
        let key = (instance.board.rows(), instance.values.len(), context.query.wants_one());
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
    let widths = model.widths(instance, &plan, arena)?;
    let (all_boards, solutions) = (widths.iter().sum::<f64>(), widths[widths.len() - 1]);
    let nodes = allowance(context, Some(all_boards));

    // Symmetry and the supply test leave about a quarter of the model's boards. Solutions come in
    // clusters, so many of them shorten the search less than their number suggests.
    let share = 0.25 / if query.wants_one() { (1.0 + solutions / 3.0).sqrt() } else { 1.0 };
    let share = share.min(4.0 * nodes as f64 / all_boards);
    widths.iter_mut().for_each(|width| *width *= share);
    let ends = partition::cut(instance, &plan, model, widths, tuning, arena)?.ends;
    let Program { instructions, shapes, width } = program::compile(instance, &plan, ends, arena)?;
    Ok(Some((Code { instructions: instructions.to_vec(), shapes: shapes.to_vec(), width }, nodes)))
}
