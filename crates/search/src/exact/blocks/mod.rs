//! The fast backtracker, for boards whose pieces fit in a bit mask.
//!
//! The engine lays a block of up to four cells at a time, from tables of all the ways to fill such
//! a block. The search is depth first, but it handles a batch of boards at a time. Batches keep
//! their order, so solutions come in a cursor's order whatever the sizes of the batches and the
//! blocks.

mod cell;
mod filling;
mod level;
mod needs;
pub mod partition;
mod pieces;
pub mod program;
mod shape;
mod table;
mod wiring;

pub use level::Levels;
use pieces::{Choice, Pieces};
use program::{Instruction, Program};
use table::Table;

use super::engine::{Engine, Event, Explorer};
use super::moves::{MAX_BOARDS, Move};
use super::supply::PackedCounters;
use super::symmetry::SymmetryRule;
use crate::{Arena, Cpu, Faces, Instance, Stop, Tuning};
use puzzle::random::Random;
use puzzle::{Piece, turned};

/// The most move sets in one level. To stay within it, tables with long lists get smaller batches.
const MAX_MOVE_SETS: usize = 4 * MAX_BOARDS;

/// A dive costs at most about this many nodes. Choosing a tree takes dozens of dives, however small
/// the budget.
const DIVE_NODES: usize = 1 << 15;

/// Skipping this many moves takes as long as making one.
const SKIPS_PER_NODE: usize = 8;

/// The first batch has this many boards, and batches grow by one board for every so many nodes.
const FIRST_BATCH: usize = 32;
const NODES_PER_BATCH_BOARD: usize = 8;

/// All that the engine reads: a program, and its tables for one problem.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    program: Program<'a>,
    by_shape: &'a [Table<'a>],
    pieces: Pieces<'a>,
    packed: Option<&'a PackedCounters>,
    rule: SymmetryRule,
    cpu: Cpu,
}

impl<'a> Tables<'a> {
    /// Returns `None` if a table would be too large.
    pub fn new<const S: usize>(
        instance: &Instance<S>,
        program: Program<'a>,
        rule: SymmetryRule,
        &Tuning { cpu, pruning, .. }: &Tuning,
        arena: &'a Arena,
    ) -> Result<Option<Self>, Stop> {
        let pieces = Pieces::new(instance, program.width.lanes, rule, arena)?;
        let mut packed = None;
        if pruning.supply && PackedCounters::suits(instance) {
            let watching = arena.keep(PackedCounters::default())?;
            watching.watch(instance);
            packed = Some(&*watching);
        }
        let by_shape = arena.filled(program.shapes.len(), Table::default())?;
        for (table, shape) in by_shape.iter_mut().zip(program.shapes) {
            let Some(built) = Table::new(shape, &pieces, packed, cpu, arena)? else {
                return Ok(None);
            };
            *table = built;
        }
        Ok(Some(Self { program, by_shape, pieces, packed, rule, cpu }))
    }

    /// The depths at which boards are stored, and so counted as nodes.
    pub fn block_ends(&self) -> impl Iterator<Item = usize> {
        self.program.instructions.iter().map(Instruction::end)
    }

    #[inline(always)]
    fn of(&self, block: &Instruction) -> &Table<'a> {
        &self.by_shape[usize::from(block.shape)]
    }

    /// What a move lays on a cell of its block.
    #[inline]
    fn choice(&self, block: &Instruction, origin: Move, cell: usize) -> Choice {
        self.pieces.choices[filling::on_cell(self.of(block).choices[origin.entry()], cell)]
    }

    /// The faces that a move gives a cell of its block, from the cell's lead side on.
    #[inline]
    fn faces<const S: usize>(&self, block: &Instruction, origin: Move, cell: usize) -> Faces<S> {
        let faces = self.choice(block, origin, cell).ranks();
        turned(faces, self.program.shapes[usize::from(block.shape)].anchor(cell))
    }
}

pub struct Blocks<'a, const S: usize> {
    instance: &'a Instance<'a, S>,
    tables: &'a Tables<'a>,
    levels: &'a mut Levels,
    /// The deepest block with move sets.
    block: usize,
    nodes: u64,
}

impl<'a, const S: usize> Blocks<'a, S> {
    #[inline]
    pub fn new(instance: &'a Instance<S>, tables: &'a Tables, levels: &'a mut Levels) -> Self {
        Self { instance, tables, levels, block: 0, nodes: 0 }
    }

    /// How many moves the next level has room for, with the move sets that they may bring.
    #[inline]
    fn room_below(&self) -> usize {
        let next = self.tables.program.instructions.get(self.block + 1);
        match next.map_or(1, |next| self.tables.of(next).most_sets) {
            sets if sets * MAX_BOARDS <= MAX_MOVE_SETS => MAX_BOARDS,
            sets => MAX_MOVE_SETS / sets,
        }
    }

    /// Makes `count` moves and goes down to the new boards. Returns how many of them are full.
    #[inline]
    fn descend(&mut self, count: usize) -> usize {
        let boards = self.levels.lay(self.block, count, self.tables);
        self.nodes += count as u64;
        if self.block + 1 == self.tables.program.instructions.len() {
            return boards;
        }
        self.block += 1;
        self.levels.list_moves(self.block, boards, self.tables);
        0
    }
}

impl<const S: usize> Engine<S> for Blocks<'_, S> {
    fn restart(&mut self) {
        self.levels.start(self.tables);
        (self.block, self.nodes) = (0, 0);
    }

    fn run(&mut self, until: u64) -> Event {
        loop {
            while self.levels[self.block].sets.pending == 0 {
                if self.block == 0 {
                    return Event::Exhausted;
                }
                self.block -= 1;
            }
            if self.nodes >= until {
                return Event::Paused;
            }
            // Batches start small, since an easy problem is solved by its first few boards.
            let max_batch = FIRST_BATCH + self.nodes as usize / NODES_PER_BATCH_BOARD;
            let full = self.descend(
                self.levels[self.block].sets.pending.min(self.room_below()).min(max_batch),
            );
            if full > 0 {
                return Event::Solutions(full);
            }
        }
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn write(&self, solution: usize, tiling: &mut [Piece<S>]) {
        self.instance.start_tiling(tiling);
        let mut board = solution;
        for (block, level) in self.tables.program.instructions.iter().zip(&self.levels[1..]).rev() {
            let origin = level.origins[board];
            for (index, &(cell, lead)) in block.cells.iter().enumerate() {
                let faces = turned(self.tables.faces(block, origin, index), lead.into());
                tiling[cell as usize] = self.instance.piece(faces);
            }
            board = origin.board();
        }
    }
}

impl<const S: usize> Explorer<S> for Blocks<'_, S> {
    fn start(&mut self, path: &[Faces<S>], floor: usize) {
        let (tables, blocks) = (self.tables, self.tables.program.instructions);
        self.restart();
        for block in blocks.iter().take_while(|block| block.depth < path.len()) {
            let wanted = &path[block.depth..path.len().min(block.end())];
            let mut is_on_path = false;
            self.levels[self.block].sets.keep_moves(|origin| {
                let faces = |cell| tables.faces(block, origin, cell);
                let differs = (0..wanted.len()).find(|&cell| faces(cell) != wanted[cell]);
                is_on_path |= differs.is_none();
                differs.is_none_or(|cell| block.depth + cell >= floor && faces(cell) > wanted[cell])
            });
            if !is_on_path || block.end() >= path.len() {
                break;
            }
            self.descend(1);
        }
        self.nodes = 0;
    }

    fn frontier(&mut self) -> Option<Vec<Faces<S>>> {
        let (tables, blocks) = (self.tables, self.tables.program.instructions);
        let last = (0..=self.block).rfind(|&block| self.levels[block].sets.pending > 0)?;
        let (mut path, mut origin) =
            (vec![[0; S]; blocks[last].end()], self.levels[last].sets.next_move());
        for (block, level) in blocks[..=last].iter().zip(self.levels.iter()).rev() {
            for (cell, faces) in path[block.depth..block.end()].iter_mut().enumerate() {
                *faces = tables.faces(block, origin, cell);
            }
            origin = level.origins[origin.board()];
        }
        Some(path)
    }

    /// Follows a whole batch of paths. Wherever they outgrow a level, an even sample of them is
    /// kept.
    fn dive(&mut self, random: &mut Random, widths: &mut [f64]) {
        self.restart();
        let (mut weight, mut boards) = (1.0, 1);
        let (horizon, per_cell) = (widths.len(), DIVE_NODES / self.instance.empty_cells);
        for end in self.tables.block_ends().take_while(|&end| end <= horizon) {
            let pending = self.levels[self.block].sets.pending;
            let skipping = pending / SKIPS_PER_NODE;
            let room = self.room_below().min((per_cell * boards).div_ceil(boards + skipping));
            widths[end - 1] += weight * pending as f64;
            self.nodes += skipping as u64;
            if pending > room {
                weight *= pending as f64 / room as f64;
                let mut credit = random.below(pending);
                self.levels[self.block].sets.keep_moves(|_| {
                    credit += room;
                    let is_kept = credit >= pending;
                    credit -= pending * usize::from(is_kept);
                    is_kept
                });
            }
            self.descend(pending.min(room));
            boards = pending.clamp(1, room);
        }
    }
}
