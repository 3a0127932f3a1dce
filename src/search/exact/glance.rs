//! The short search that settles most problems of a stream, with as little set-up as can be.

use super::batch::Blueprint;
use super::batch::program::{Instruction, Program};
use super::engine::Engine;
use super::symmetry::Rule;
use super::{Census, Levels, Tree, Visitor};
use crate::puzzle::{Board, Piece};
use crate::search::plan::odds::Odds;
use crate::search::plan::{Plan, order};
use crate::search::{Arena, Context, End, Stock, Stop, Tally, Tuning};

/// A larger board goes straight to the finders or the survey.
const MOST_CELLS: usize = 1024;

/// How many times longer the search goes on when the whole tree should fit in that budget.
const PATIENCE: u64 = 1 << 8;

/// The programs of empty pyramids, which depend only on the numbers of rows and values.
#[derive(Default)]
pub struct Programs {
    compiled: Vec<Compiled>,
}

struct Compiled {
    rows_and_values: (usize, usize),
    instructions: Vec<Instruction>,
    slots: usize,
    expected_nodes: f64,
}

/// Searches on a small budget. Returns the tally, and the nodes spent.
#[inline]
pub fn glance<const S: usize>(
    context: &Context<S>,
    census: &Census<S>,
    (programs, levels): (&mut Programs, &mut Levels),
    tiling: &mut Vec<Piece<S>>,
    visitor: Option<&mut Visitor<S>>,
) -> Result<(Tally, u64), Stop> {
    let Context { stock, tuning, arena, .. } = *context;
    let rule = Rule::first_candidate(stock, !census.wants_one);
    let mut budget = tuning.glance_nodes;
    if let Some(compiled) = programs.get(stock, tuning, arena)? {
        if compiled.expected_nodes < (8 * PATIENCE * budget) as f64 {
            budget *= PATIENCE;
        }
        let program = Program { instructions: &compiled.instructions, slots: compiled.slots };
        if let Some(engine) = (Blueprint { stock, program, rule, tuning }).build(levels, arena)? {
            return Ok(search(engine, rule, budget, context, census, tiling, visitor));
        }
    }
    if stock.empty_cells > MOST_CELLS {
        return Ok((Tally { solutions: 0, end: End::Stopped(Stop::Nodes) }, 0));
    }
    let tree = Tree::new(stock, plain_plan(stock, arena)?.0, rule, tuning, arena)?;
    Ok(search(tree.engine(levels, arena)?, tree.rule, budget, context, census, tiling, visitor))
}

/// A visitor is shown nothing until the search is known to end, since a longer one starts afresh.
#[inline]
fn search<const S: usize>(
    engine: &mut dyn Engine<S>,
    rule: Rule,
    budget: u64,
    context: &Context<S>,
    census: &Census<S>,
    tiling: &mut Vec<Piece<S>>,
    visitor: Option<&mut Visitor<S>>,
) -> (Tally, u64) {
    let budget = budget.min(context.limits.nodes);
    let poll = |nodes| {
        context.alarm.check()?;
        if nodes < budget { Ok(budget) } else { Err(Stop::Nodes) }
    };
    engine.start(&[]);
    let mut tally = census.take(engine, rule, tiling, None, poll);
    let is_final = !matches!(tally.end, End::Stopped(_)) || budget == context.limits.nodes;
    if visitor.is_some() && is_final && tally.solutions > 0 {
        engine.start(&[]);
        tally = census.take(engine, rule, tiling, visitor, poll);
    }
    (tally, engine.nodes())
}

/// A good plan at little cost, and the nodes expected of it where they are known.
pub(super) fn plain_plan<'a, const S: usize>(
    stock: &Stock<S>,
    arena: &'a Arena,
) -> Result<(Plan<'a, S>, f64), Stop> {
    if !Board::<S>::IS_PYRAMID || stock.empty_cells > order::MOST_CELLS {
        return Ok((Plan::along(order::scan(stock.board, 0), stock, arena)?, f64::INFINITY));
    }
    let width = if stock.has_placed_pieces() {
        4
    } else {
        crate::search::knob("WIDTH", 2) * stock.empty_cells
    };
    let odds =
        Odds::even(stock.values.len() as f64 * crate::search::knob("ODDS", 100) as f64 / 100.0);
    let order = order::cheapest(stock, odds, width, arena)?;
    Ok((Plan::along(order.cells.iter().copied(), stock, arena)?, order.expected_nodes))
}

impl Programs {
    #[inline]
    fn get<const S: usize>(
        &mut self,
        stock: &Stock<S>,
        tuning: &Tuning,
        arena: &Arena,
    ) -> Result<Option<&Compiled>, Stop> {
        let is_empty_pyramid = Board::<S>::IS_PYRAMID && !stock.has_placed_pieces();
        if !is_empty_pyramid || stock.empty_cells > order::MOST_CELLS {
            return Ok(None);
        }
        let key = (stock.board.rows(), stock.values.len());
        let place = self.compiled.iter().position(|compiled| compiled.rows_and_values == key);
        if place.is_none() {
            let (plan, expected_nodes) = plain_plan(stock, arena)?;
            let Some(program) = Tree::new(stock, plan, Rule::Kept, tuning, arena)?.program else {
                return Ok(None);
            };
            let (instructions, slots) = (program.instructions.to_vec(), program.slots);
            self.compiled.push(Compiled {
                rows_and_values: key,
                instructions,
                slots,
                expected_nodes,
            });
        }
        Ok(self.compiled.get(place.unwrap_or(self.compiled.len() - 1)))
    }
}
