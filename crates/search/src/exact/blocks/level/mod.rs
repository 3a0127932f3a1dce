//! The boards between two blocks. Nearly all of the engine's time goes to the loops of `sift` and
//! `lay`.
//!
//! The loops of `sift` and `lay` always write their output, and then advance by 0 or 1. So whether
//! a board survives is never a branch that the processor could mispredict.

mod lay;
mod sift;

use std::ops::{Deref, DerefMut};

use super::Tables;
use super::pieces::Lane;
use super::program::{Instruction, Width};
use super::wiring::{Slots, SplitKey};
use crate::exact::moves::{Move, MoveSets};
use crate::exact::supply::Supply;

/// A batch of partial boards, the moves that led to them, and those that lead on.
///
/// A level grows with its batches, since most levels of a large board only ever hold a few boards.
#[derive(Default)]
pub struct Level {
    /// For each board, in as many items as the program's width asks: the free pieces, and the
    /// values of the open edges.
    masks: Vec<Lane>,
    slots: Vec<Slots>,
    supplies: Vec<Supply>,
    /// For each board: the move in the level above that made it.
    pub origins: Vec<Move>,
    pub sets: MoveSets,
}

impl Level {
    #[inline]
    fn make_room(&mut self, boards: usize, width: Width) {
        let boards = boards.next_power_of_two();
        grow(&mut self.masks, boards * width.lanes);
        grow(&mut self.slots, boards * width.slots / size_of::<Slots>());
        grow(&mut self.supplies, boards);
        grow(&mut self.origins, boards);
    }
}

/// One thread's levels: one for each block, and one for the full boards. They are kept from problem
/// to problem, since clearing them would cost more than solving a small one.
#[derive(Default)]
pub struct Levels {
    levels: Vec<Level>,
    /// For each board that was just laid: its key into the next block's table.
    keys: Vec<SplitKey>,
}

impl Levels {
    /// Makes board 0 of the top level the empty board, and lists its moves.
    pub(super) fn start(&mut self, tables: &Tables) {
        grow(&mut self.levels, tables.program.instructions.len() + 1);
        grow(&mut self.keys, 1);
        let (top, free) = (&mut self.levels[0], tables.pieces.initially_free);
        top.make_room(1, tables.program.width);
        top.masks[..free.len()].copy_from_slice(free);
        top.supplies[0] = tables.packed.map_or(Supply::default(), |packed| packed.initial);
        self.keys[0] = SplitKey::default();
        self.list_moves(0, 1, tables);
    }

    /// Makes the next `count` moves of a level, in order. Returns how many boards reach the next.
    #[inline]
    pub(super) fn lay(&mut self, level: usize, count: usize, tables: &Tables) -> usize {
        let [above, below, ..] = &mut self.levels[level..] else { unreachable!() };
        below.make_room(count, tables.program.width);
        grow(&mut self.keys, count);
        below.lay((above, &mut self.keys[..count]), (&tables.program.instructions[level], tables))
    }

    /// Lists the moves of the boards that were just laid.
    #[inline]
    pub(super) fn list_moves(&mut self, level: usize, boards: usize, tables: &Tables) {
        let block = &tables.program.instructions[level];
        self.levels[level].sets.make_room(boards * tables.of(block).most_sets);
        self.levels[level].list_moves(&self.keys[..boards], (block, tables));
        if !block.tied_cells.is_empty() {
            self.break_symmetry(level, tables);
        }
    }
}

impl Deref for Levels {
    type Target = [Level];

    fn deref(&self) -> &[Level] {
        &self.levels
    }
}

impl DerefMut for Levels {
    fn deref_mut(&mut self) -> &mut [Level] {
        &mut self.levels
    }
}

/// What the loops of one level read.
type Setting<'a> = (&'a Instruction, &'a Tables<'a>);

#[inline]
fn grow<T: Default>(items: &mut Vec<T>, len: usize) {
    if items.len() < len {
        items.resize_with(len, T::default);
    }
}
