//! The short search that settles most problems of a stream, with as little set-up as can be.

use super::batch::program::{self, Instruction, Program, Shape};
use super::batch::{Batch, Tables, blocks};
use super::engine::Engine;
use super::pocket::{self, Pocket};
use super::supply::Ledger;
use super::symmetry::Rule;
use super::{Census, Levels, Tree, Visitor};
use crate::puzzle::{Board, Piece};
use crate::search::plan::odds::Odds;
use crate::search::plan::{Plan, order};
use crate::search::{Arena, Context, End, Stock, Stop, Tally, knob};

/// A larger board goes straight to the finders or the survey.
const MOST_CELLS: usize = 1024;

/// How many times longer the search goes on when the whole tree should fit in that budget.
const PATIENCE: u64 = 1 << 6;

/// The programs of empty pyramids, kept for the next problem like them.
#[derive(Default)]
pub struct Programs {
    compiled: Vec<Compiled>,
    pocket: pocket::Memory,
}

struct Compiled {
    /// All that the program depends on.
    rows_values_and_wants_one: (usize, usize, bool),
    code: Code,
    budget: u64,
}

enum Code {
    Pocket(pocket::Program),
    Batch { instructions: Vec<Instruction>, shapes: Vec<Shape> },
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
    let Programs { compiled, pocket } = programs;
    match Compiled::get(compiled, context, census.wants_one)? {
        Some(Compiled { code: Code::Pocket(program), budget, .. }) => {
            let mut ledger = Ledger::BLANK;
            if tuning.pruning.supply {
                ledger.watch(stock);
            }
            let engine = &mut Pocket::new(stock, program, rule, &ledger, pocket, tuning.cpu);
            return Ok(search(engine, rule, *budget, context, census, tiling, visitor));
        }
        Some(Compiled { code: Code::Batch { instructions, shapes }, budget, .. }) => {
            if let Some(tables) =
                &Tables::new(stock, Program { instructions, shapes }, rule, tuning, arena)?
            {
                let engine = &mut Batch::new(stock, tables, levels)?;
                return Ok(search(engine, rule, *budget, context, census, tiling, visitor));
            }
        }
        None => {}
    }
    if stock.empty_cells > MOST_CELLS {
        return Ok((Tally { solutions: 0, end: End::Stopped(Stop::Nodes) }, 0));
    }
    let mut tree = Tree::new(stock, plain_plan(stock, arena)?, rule, tuning, arena)?;
    if tuning.least_boards > 1.0 {
        tree.tune(arena.filled(stock.empty_cells, 0.0)?, arena)?;
    }
    Ok(search(
        tree.engine(levels, arena)?,
        tree.rule,
        tuning.glance_nodes,
        context,
        census,
        tiling,
        visitor,
    ))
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
    engine.restart();
    let mut tally = census.take(engine, rule, tiling, None, poll);
    let is_final = !matches!(tally.end, End::Stopped(_)) || budget == context.limits.nodes;
    if visitor.is_some() && is_final && tally.solutions > 0 {
        engine.restart();
        tally = census.take(engine, rule, tiling, visitor, poll);
    }
    (tally, engine.nodes())
}

/// A good plan at little cost.
pub(super) fn plain_plan<'a, const S: usize>(
    stock: &Stock<S>,
    arena: &'a Arena,
) -> Result<Plan<'a, S>, Stop> {
    if !Board::<S>::IS_PYRAMID || stock.empty_cells > order::MOST_CELLS {
        return Plan::along(order::scan(stock.board, 0), stock, arena);
    }
    let width = if stock.has_placed_pieces() { 4 } else { knob("WIDTH", 2) * stock.empty_cells };
    let order = order::cheapest(stock, even_odds(stock), width, arena)?;
    Plan::along(order.iter().copied(), stock, arena)
}

fn even_odds<const S: usize>(stock: &Stock<S>) -> Odds {
    Odds::even(stock.values.len() as f64 * knob("ODDS", 100) as f64 / 100.0)
}

impl Compiled {
    #[inline]
    fn get<'c, const S: usize>(
        known: &'c mut Vec<Self>,
        context: &Context<S>,
        wants_one: bool,
    ) -> Result<Option<&'c Self>, Stop> {
        let stock = context.stock;
        let is_empty_pyramid = Board::<S>::IS_PYRAMID && !stock.has_placed_pieces();
        if !is_empty_pyramid || stock.empty_cells > order::MOST_CELLS || !context.tuning.batches {
            return Ok(None);
        }
        let key = (stock.board.rows(), stock.values.len(), wants_one);
        let place = known.iter().position(|compiled| compiled.rows_values_and_wants_one == key);
        let place = place.unwrap_or(known.len());
        if place == known.len() {
            known.extend(Compiled::new(context, wants_one)?);
        }
        Ok(known.get(place))
    }

    #[cold]
    fn new<const S: usize>(context: &Context<S>, wants_one: bool) -> Result<Option<Self>, Stop> {
        let Context { stock, tuning, .. } = *context;
        // Not the problem's arena: its answer must not depend on whether the program was at hand.
        let arena = &Arena::default();
        let (plan, odds) = (plain_plan(stock, arena)?, even_odds(stock));
        if !program::can_hold(stock, &plan) {
            return Ok(None);
        }
        let widths = odds.widths(stock, &plan, arena)?;
        let (all_boards, solutions) = (widths.iter().sum::<f64>(), widths[widths.len() - 1]);
        let is_short =
            all_boards < (knob("SHORT", 32) as u64 * PATIENCE * tuning.glance_nodes) as f64;
        let budget = tuning.glance_nodes * if is_short { PATIENCE } else { 1 };

        let rows_values_and_wants_one = (stock.board.rows(), stock.values.len(), wants_one);
        if stock.empty_cells <= pocket::MOST_CELLS
            && tuning.least_boards <= 1.0
            && let Some(program) = pocket::Program::new(stock, &plan, tuning.pruning.neighbours)
        {
            return Ok(Some(Self {
                rows_values_and_wants_one,
                code: Code::Pocket(program),
                budget,
            }));
        }

        // Symmetry and the supply test leave a small share of the model's boards.
        let share =
            1.0 / knob("PRUNED", 4) as f64 / if wants_one { 1.0 + solutions / 3.0 } else { 1.0 };
        let share = share.min(4.0 * budget as f64 / all_boards);
        widths.iter_mut().for_each(|width| *width *= share);
        let ends = blocks::cut(stock, &plan, odds, widths, tuning, arena)?.ends;
        let Program { instructions, shapes } = program::compile(stock, &plan, ends, arena)?;
        if knob("SHOW", 0) > 0 {
            eprintln!(
                "{} {ends:?} {} shapes {:?}",
                stock.values.len(),
                shapes.len(),
                widths.iter().map(|w| *w as u64).collect::<Vec<_>>()
            );
        }
        let code = Code::Batch { instructions: instructions.to_vec(), shapes: shapes.to_vec() };
        Ok(Some(Self { rows_values_and_wants_one, code, budget }))
    }
}
