//! The settings of the search. Users get the defaults; tests shrink them so that rare paths run.

use super::Cpu;
use super::exact::Pruning;

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub cpu: Cpu,
    pub pruning: Pruning,
    /// Whether the batch engine is used where it fits.
    pub batches: bool,
    /// Whether blocks are as large as they can be, even where their tables cost more than they save.
    pub largest_blocks: bool,
    /// The budget of the first, short search.
    pub glance_nodes: u64,
    /// The finders' budget in the first round, beside a few nodes for each cell.
    pub round_nodes: u64,
    /// The mean size of the parts that a long search is cut into.
    pub part_nodes: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            cpu: Cpu::detect(),
            pruning: Pruning { supply: true, neighbours: true },
            batches: true,
            largest_blocks: false,
            glance_nodes: 1 << 16,
            round_nodes: 1 << 18,
            part_nodes: 1 << 17,
        }
    }
}
