//! The inputs and settings that every part of a search reads.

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
    /// Empties a scratch arena, and lets it use all the memory that the main arena has not taken.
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
    /// Whether blocks are made as large as possible, even where their tables cost more than they
    /// save.
    pub largest_blocks: bool,
    /// Whether a count may use the table of counts.
    pub counts_by_table: bool,
    /// The usual nodes of the probe, which is the short search that comes first.
    pub probe_nodes: u64,
    /// The heuristics' nodes in the first round, to which a few for each cell are added.
    pub round_nodes: u64,
    /// A cube that needs more nodes than this is split.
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
            counts_by_table: true,
            probe_nodes: 1 << 16,
            round_nodes: 1 << 18,
            cube_nodes: 1 << 19,
        }
    }
}

/// Which dead-end tests run. They are only ever turned off to measure what they save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pruning {
    /// Checks that enough faces of each value remain, and a free face for each value with an odd
    /// number.
    pub supply: bool,
    /// Checks that some piece fits each empty cell beside a filled one.
    pub neighbours: bool,
}
