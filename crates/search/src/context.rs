//! What every part of a search reads.

use super::{Arena, Cpu, Instance, Query};
use puzzle::Puzzle;

/// One query about one puzzle.
#[derive(Clone, Copy)]
pub struct Context<'a, const S: usize> {
    pub puzzle: &'a Puzzle<S>,
    pub query: Query,
    pub instance: &'a Instance<'a, S>,
    pub tuning: &'a Tuning,
    pub arena: &'a Arena,
}

impl<const S: usize> Context<'_, S> {
    /// Empties a second arena, and leaves it what the first has not taken.
    pub fn reset(&self, scratch: &mut Arena) {
        scratch.reset(self.arena.ceiling() - self.arena.held());
    }
}

/// The settings of the search. Users get the defaults; tests shrink them so that rare paths run.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    pub cpu: Cpu,
    pub pruning: Pruning,
    /// Whether small pyramids go to the bitmask backtrackers.
    pub small: bool,
    /// Whether the block engine is used where it fits.
    pub blocks: bool,
    /// Whether blocks are as large as they can be, even where their tables cost more than they save.
    pub largest_blocks: bool,
    /// The usual budget of the probe.
    pub probe_nodes: u64,
    /// The heuristics' budget in the first round, beside a few nodes for each cell.
    pub round_nodes: u64,
    /// A cube that takes more is split.
    pub cube_nodes: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            cpu: Cpu::detect(),
            pruning: Pruning { supply: true, neighbours: true },
            small: true,
            blocks: true,
            largest_blocks: false,
            probe_nodes: 1 << 16,
            round_nodes: 1 << 18,
            cube_nodes: 1 << 19,
        }
    }
}

/// Which dead-end tests run. They are only ever turned off to measure what they save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pruning {
    /// No value is overdrawn, and each odd one has a free face.
    pub supply: bool,
    /// Every empty cell beside a filled one has a piece that fits.
    pub neighbours: bool,
}
