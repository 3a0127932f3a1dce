//! Where to cut a plan into blocks.
//!
//! Boards are only ever stored between blocks, so a block pays most when it spans a bulge in the
//! tree: a hexagon of triangles being closed, or half a row of squares. Against that, its table
//! must be built, and each board must sift a longer list.

use super::shape::{Block, MOST_CELLS};
use super::table::MOST_KEY_SPACE;
use crate::search::cpu::CHUNK;
use crate::search::plan::Plan;
use crate::search::plan::odds::Odds;
use crate::search::{Arena, Stock, Stop, Tuning, knob};

/// Larger tables fall out of the processor's caches.
const MOST_ENTRIES: f64 = 60_000.0;

/// Measured costs, in instructions.
const PER_BOARD: f64 = 55.0;
const PER_CHUNK: f64 = 12.0;
const PER_CHUNK_AND_CELL: f64 = 8.0;
const PER_MISPREDICTION: f64 = 40.0;
const PER_ENTRY_BUILT: f64 = 100.0;

pub struct Cutting<'a> {
    /// The depth at which each block ends.
    pub ends: &'a [usize],
    /// In instructions.
    pub cost: f64,
}

/// The cheapest cutting, if the search is to meet `widths[depth]` boards after each step.
pub fn cut<'a, const S: usize>(
    stock: &Stock<S>,
    plan: &Plan<S>,
    odds: Odds,
    widths: &[f64],
    tuning: &Tuning,
    arena: &'a Arena,
) -> Result<Cutting<'a>, Stop> {
    let choices = odds.choices(stock, plan, arena)?;
    // By depth: the least cost of getting there, and where the last block then starts.
    let best = arena.filled(widths.len() + 1, (0.0, 0))?;
    for end in 1..best.len() {
        best[end] = (f64::INFINITY, end - 1);
        for start in (end.saturating_sub(knob("CELLS", MOST_CELLS))..end).rev() {
            let boards =
                start.checked_sub(1).map_or(1.0, |depth| widths[depth]).max(tuning.least_boards);
            let is_allowed = end - start == 1 || start > 0;
            if let Some(block) = Block::of(stock, plan, start..end).filter(|_| is_allowed)
                && let Some(cost) = cost(
                    &block,
                    choices[start..end].iter().product(),
                    boards,
                    odds,
                    stock.values.len(),
                )
                && best[start].0 + cost < best[end].0
            {
                best[end] = (best[start].0 + cost, start);
            }
        }
    }
    let backwards = std::iter::successors(Some(widths.len()), |&end| Some(best[end].1));
    let ends = arena.collect(widths.len(), backwards.take_while(|&end| end > 0))?;
    ends.reverse();
    Ok(Cutting { ends, cost: best[widths.len()].0 })
}

/// Of storing `boards` boards before a block, sifting its lists for them, and building its table.
fn cost(block: &Block, list: f64, boards: f64, odds: Odds, values: usize) -> Option<f64> {
    let entries = block.keys.iter().fold(list, |entries, _| entries / odds.inner);
    let key_space = values.pow(block.keys.len() as u32);
    let cells = block.shape.cells.len() as f64;
    if cells > 1.0
        && (entries > knob("ENTRIES", MOST_ENTRIES as usize) as f64 || key_space > MOST_KEY_SPACE)
    {
        return None;
    }
    let further_chunks = (list / CHUNK as f64 - 0.3).max(0.0);
    let sifting = (1.0 + further_chunks) * (PER_CHUNK + cells * PER_CHUNK_AND_CELL)
        + further_chunks.min(1.0) * PER_MISPREDICTION;
    Some(
        boards * (PER_BOARD + sifting)
            + entries * knob("BUILD", PER_ENTRY_BUILT as usize) as f64
            + key_space as f64,
    )
}
