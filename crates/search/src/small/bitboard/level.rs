//! The boards of one depth that have choices left to try, and the loop that makes them.

use std::hint::select_unpredictable;

use super::MAX_CELLS;
use super::program::BitStep;
use super::tables::Masks;
use crate::Cpu;
use crate::exact::moves::take_first;
use crate::exact::supply::Guards;

pub const BOARDS: usize = 128;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct BitBoard {
    pub free: u64,
    pub counters: u64,
    /// The choice of each depth so far.
    pub path: [u8; MAX_CELLS],
}

#[derive(Clone)]
pub struct BitLevel {
    pub boards: [BitBoard; BOARDS],
    /// By board, and one to read ahead: its choices for the next cell that are still to try.
    pub untried: [u64; BOARDS + 1],
    /// The first board that has some, and how many they all have.
    pub next: usize,
    pub pending: usize,
}

impl Default for BitLevel {
    fn default() -> Self {
        Self {
            boards: [BitBoard::default(); BOARDS],
            untried: [0; BOARDS + 1],
            next: 0,
            pending: 0,
        }
    }
}

/// What the loop of one step reads.
pub type Setting<'a> = (&'a BitStep, &'a Masks, Guards);

/// The level above, and how many moves to take from it.
pub type Batch<'a> = (&'a mut BitLevel, usize);

impl BitLevel {
    /// Makes the moves, and keeps the boards that have a choice for the next cell. Returns how many.
    ///
    /// The arms of the `match` are one loop, unrolled for each number of lookups by earlier pieces.
    #[inline(always)]
    pub fn lay(&mut self, batch: Batch, setting @ (step, ..): Setting, cpu: Cpu) -> usize {
        macro_rules! lay_with {
            ($earlier:literal) => {
                cpu.run(
                    #[inline(always)]
                    move |_| self.lay_with::<$earlier>(batch, setting),
                )
            };
        }
        match step.by_earlier.len() {
            0 => lay_with!(0),
            1 => lay_with!(1),
            _ => lay_with!(2),
        }
    }

    #[inline(always)]
    fn lay_with<const EARLIER: usize>(
        &mut self,
        (parents, count): Batch,
        (&step, masks, guards): Setting,
    ) -> usize {
        let (expenses, by_last) = (masks.table(step.expense), masks.table(step.by_last));
        let by_earlier: [_; EARLIER] = std::array::from_fn(|at| {
            let (table, depth) = step.by_earlier[at];
            (masks.table(table), usize::from(depth) % MAX_CELLS)
        });
        let (mut next, mut kept, mut pending) = (parents.next, 0, 0);
        let mut untried = parents.untried[next];
        for _ in 0..count {
            let (parent, following) = (&parents.boards[next], parents.untried[next + 1]);
            let choice = take_first(&mut untried, &mut next, following);
            let free = parent.free ^ masks.choices.toggles[choice];
            let counters = parent.counters.wrapping_sub(expenses[choice]);
            let mut choices = free & by_last[choice];
            for (table, depth) in by_earlier {
                choices &= table[usize::from(parent.path[depth] % 64)];
            }
            let is_covered = guards.odd_counters(counters) <= step.free_faces_left;
            choices = select_unpredictable(is_covered, choices, 0);
            choices = select_unpredictable(guards.are_intact(counters), choices, 0);

            let child = &mut self.boards[kept];
            *child = BitBoard { free, counters, path: parent.path };
            child.path[usize::from(step.depth) % MAX_CELLS] = choice as u8;
            self.untried[kept] = choices;
            kept += usize::from(choices != 0);
            pending += choices.count_ones() as usize;
        }
        (parents.untried[next], parents.next) = (untried, next);
        parents.pending -= count;
        (self.next, self.pending) = (0, pending);
        kept
    }
}
