//! The backtracker for pyramids of up to four rows, with no placed piece and a free rim.
//!
//! A *candidate* is one turn of one piece, and each candidate is one bit of a word. The candidates
//! that fit a cell are then the AND of at most three table entries and of the pieces that are still
//! free. `program` says which tables each cell needs, and `tables` fills them for one problem.
//!
//! The search is depth first, but it extends a batch of partial boards at a time (`level`), so that
//! its inner loop has no branch to mispredict.
//!
//! Two rules prune the search. The *supply test* keeps a counter of the spare faces of each value,
//! and drops a board on which a value runs out, or on which more values have an odd count than the
//! rim has faces left. The *symmetry rule* skips rotations of the whole board. It restricts the
//! piece on the first cell, or the pieces on the *tied* cells, onto which that cell rotates.

mod level;
mod program;
mod tables;

use level::{BOARDS, Batch, BitBoard, BitLevel};
pub use program::BitProgram;
use tables::Masks;

use crate::exact::supply::PackedCounters;
use crate::exact::symmetry::SymmetryRule;
use crate::exact::{Engine, Event};
use crate::{Cpu, Instance, Tuning};
use puzzle::Piece;

pub const MAX_CELLS: usize = 16;

/// The size of the first batch. Batches then grow, because a large one wastes work on a problem
/// that is solved early.
const FIRST_BATCH: usize = 24;

/// One thread's tables and levels. They are overwritten for each problem, and never cleared.
pub struct Memory {
    packed: PackedCounters,
    masks: Masks,
    levels: Vec<BitLevel>,
}

impl Default for Memory {
    #[cold]
    fn default() -> Self {
        let (packed, masks) = Default::default();
        let levels = vec![BitLevel::default(); MAX_CELLS + 1];
        Self { packed, masks, levels }
    }
}

pub struct Bitboard<'a, const S: usize> {
    instance: &'a Instance<'a, S>,
    program: &'a BitProgram,
    memory: &'a mut Memory,
    cpu: Cpu,
    depth: usize,
    nodes: u64,
}

impl<'a, const S: usize> Bitboard<'a, S> {
    #[inline]
    pub fn new(
        instance: &'a Instance<S>,
        program: &'a BitProgram,
        rule: SymmetryRule,
        memory: &'a mut Memory,
        &Tuning { cpu, pruning, .. }: &Tuning,
    ) -> Self {
        cpu.run(
            #[inline(always)]
            |_| {
                match pruning.supply {
                    true => memory.packed.watch(instance),
                    false => memory.packed = PackedCounters::default(),
                }
                memory.masks.fill(instance, program, rule, &memory.packed);
            },
        );
        Self { instance, program, memory, cpu, depth: 0, nodes: 0 }
    }

    /// Lays the next batch of candidates at the current depth, and returns how many of the new
    /// boards are not dead ends.
    #[inline(always)]
    fn descend(&mut self) -> usize {
        let Memory { packed, masks, levels } = &mut *self.memory;
        let [level, below, ..] = &mut levels[self.depth..] else { unreachable!() };
        let batch_size = FIRST_BATCH + self.nodes as usize / 8;
        let count = level.pending.min(batch_size).min(BOARDS);
        self.nodes += count as u64;
        let step = &self.program.instructions[self.depth];
        below.lay(Batch { parents: level, count, step, masks, guards: packed.guards }, self.cpu)
    }
}

impl<const S: usize> Engine<S> for Bitboard<'_, S> {
    fn restart(&mut self) {
        let Memory { packed, masks, levels, .. } = &mut *self.memory;
        let (root, free) = (&mut levels[0], masks.initially_free);
        root.boards[0] = BitBoard { free, counters: packed.initial.counters, path: [0; MAX_CELLS] };
        root.untried[0] = free & masks.allowed_first;
        (root.next, root.pending) = (0, root.untried[0].count_ones() as usize);
        (self.depth, self.nodes) = (0, 0);
    }

    fn run(&mut self, until: u64) -> Event {
        loop {
            while self.memory.levels[self.depth].pending == 0 {
                if self.depth == 0 {
                    return Event::Exhausted;
                }
                self.depth -= 1;
            }
            if self.nodes >= until {
                return Event::Paused;
            }
            let boards = self.descend();
            if self.depth + 1 < self.program.instructions.len() {
                self.depth += 1;
            } else if boards > 0 {
                return Event::Solutions(boards);
            }
        }
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn write(&self, solution: usize, tiling: &mut [Piece<S>]) {
        let Memory { masks, levels, .. } = &*self.memory;
        let steps = &self.program.instructions;
        for (step, candidate) in steps.iter().zip(levels[steps.len()].boards[solution].path) {
            let face = |side: usize| {
                let faces = &masks.candidates.faces[usize::from(step.from_lead[side])];
                faces[usize::from(candidate % 64)].into()
            };
            tiling[step.cell as usize] = self.instance.piece(std::array::from_fn(face));
        }
    }
}
