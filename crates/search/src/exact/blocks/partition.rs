//! Where to cut a plan into blocks.
//!
//! Boards are stored only between blocks. So a block gains most where the tree widens and narrows
//! again within it, as when a hexagon of triangles is closed. A larger block also has costs: its
//! table must be built, and each board must be tested against a longer list.

use super::needs::CHUNK;
use super::shape::{Block, MAX_CELLS};
use super::table::MAX_KEY_SPACE;
use crate::order::Model;
use crate::order::Plan;
use crate::{Arena, Instance, Stop, Tuning};

/// A table with more entries than this falls out of the processor's caches.
const MAX_ENTRIES: f64 = 60_000.0;

/// The memory to allow for each entry of a table. It covers the lists that the table is built from,
/// and all the tables that a plan may have.
const BYTES_PER_ENTRY: f64 = 4096.0;

/// Approximate costs, in instructions.
const PER_BOARD: f64 = 55.0;
const PER_CHUNK: f64 = 12.0;
const PER_CHUNK_AND_CELL: f64 = 8.0;
const PER_MISPREDICTION: f64 = 40.0;
const PER_ENTRY_BUILT: f64 = 100.0;

pub struct Partition<'a> {
    /// The depth at which each block ends.
    pub ends: &'a [usize],
    /// The estimated cost of the search, in instructions.
    pub cost: f64,
}

/// The cheapest partition, if the search is to meet `widths[depth]` boards after each step.
pub fn cut<'a, const S: usize>(
    instance: &Instance<S>,
    plan: &Plan<S>,
    model: Model,
    widths: &[f64],
    tuning: &Tuning,
    arena: &'a Arena,
) -> Result<Partition<'a>, Stop> {
    let choices = model.choices(instance, plan, arena)?;
    let most_entries = MAX_ENTRIES.min(arena.ceiling() as f64 / BYTES_PER_ENTRY);
    let costing = Costing { model, values: instance.values.len(), most_entries };
    let least_boards = if tuning.largest_blocks { 1e9 } else { 1.0 };
    // For each depth: the least cost of reaching it, and the start of the last block on that way.
    let best = arena.filled(widths.len() + 1, (0.0, 0))?;
    for end in 1..best.len() {
        best[end] = (f64::INFINITY, end - 1);
        for start in (end.saturating_sub(MAX_CELLS)..end).rev() {
            let boards = start.checked_sub(1).map_or(1.0, |depth| widths[depth]).max(least_boards);
            let is_allowed = end - start == 1 || start > 0;
            if let Some(block) = Block::of(instance, plan, start..end).filter(|_| is_allowed)
                && let Some(cost) = costing.of(&block, choices[start..end].iter().product(), boards)
                && best[start].0 + cost < best[end].0
            {
                best[end] = (best[start].0 + cost, start);
            }
        }
    }
    let backwards = std::iter::successors(Some(widths.len()), |&end| Some(best[end].1));
    let ends = arena.collect(widths.len(), backwards.take_while(|&end| end > 0))?;
    ends.reverse();
    Ok(Partition { ends, cost: best[widths.len()].0 })
}

/// What the cost of a block depends on, besides the block.
struct Costing {
    model: Model,
    values: usize,
    most_entries: f64,
}

impl Costing {
    /// The cost of storing `boards` boards, testing a list of `list` entries for each, and building
    /// the table. Returns `None` if the table would be too large.
    fn of(&self, block: &Block, list: f64, boards: f64) -> Option<f64> {
        let entries = block.keys.iter().fold(list, |entries, _| entries / self.model.inner);
        let key_space = self.values.saturating_pow(block.keys.len() as u32);
        let cells = block.shape.cells.len() as f64;
        if cells > 1.0 && (entries > self.most_entries || key_space > MAX_KEY_SPACE) {
            return None;
        }
        let further_chunks = (list / CHUNK as f64 - 0.3).max(0.0);
        let sifting = (1.0 + further_chunks) * (PER_CHUNK + cells * PER_CHUNK_AND_CELL)
            + further_chunks.min(1.0) * PER_MISPREDICTION;
        Some(boards * (PER_BOARD + sifting) + entries * PER_ENTRY_BUILT + key_space as f64)
    }
}
