//! The partial boards of one depth, and the inner loop that makes them from those of the depth
//! before.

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
    /// The candidates whose pieces are not laid yet.
    pub free: u64,
    /// The spare faces of each value, for the supply test.
    pub counters: u64,
    /// The candidate laid at each depth so far.
    pub path: [u8; MAX_CELLS],
}

#[derive(Clone)]
pub struct BitLevel {
    pub boards: [BitBoard; BOARDS],
    /// For each board, the candidates for its next cell that are still to try. The last entry is
    /// spare, because the loop reads one ahead.
    pub untried: [u64; BOARDS + 1],
    /// The first board that has untried candidates.
    pub next: usize,
    /// The number of untried candidates on all the boards.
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

/// The work of one pass of the inner loop.
pub struct Batch<'a> {
    /// The level above, whose next `count` untried candidates are to be laid.
    pub parents: &'a mut BitLevel,
    pub count: usize,
    pub step: &'a BitStep,
    pub masks: &'a Masks,
    pub guards: Guards,
}

impl BitLevel {
    /// Lays a batch, and keeps each new board for which some candidate fits the next cell. Returns
    /// how many were kept.
    ///
    /// The arms of the `match` are one loop, compiled for each number of table lookups by earlier
    /// pieces.
    #[inline(always)]
    pub fn lay(&mut self, batch: Batch, cpu: Cpu) -> usize {
        macro_rules! lay_with {
            ($earlier:literal) => {
                cpu.run(
                    #[inline(always)]
                    move |_| self.lay_with::<$earlier>(batch),
                )
            };
        }
        match batch.step.by_earlier.len() {
            0 => lay_with!(0),
            1 => lay_with!(1),
            _ => lay_with!(2),
        }
    }

    #[inline(always)]
    fn lay_with<const EARLIER: usize>(
        &mut self,
        Batch { parents, count, step: &step, masks, guards }: Batch,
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
            let candidate = take_first(&mut untried, &mut next, following);
            let free = parent.free ^ masks.candidates.toggles[candidate];
            let counters = parent.counters.wrapping_sub(expenses[candidate]);
            let mut candidates = free & by_last[candidate];
            for (table, depth) in by_earlier {
                candidates &= table[usize::from(parent.path[depth] % 64)];
            }
            // The supply test: no value may run out, and each value with an odd count needs an
            // outer face.
            let is_covered = guards.odd_counters(counters) <= step.free_faces_left;
            candidates = select_unpredictable(is_covered, candidates, 0);
            candidates = select_unpredictable(guards.are_intact(counters), candidates, 0);

            // The board is always written, and a dead end is overwritten by the next one.
            let child = &mut self.boards[kept];
            *child = BitBoard { free, counters, path: parent.path };
            child.path[usize::from(step.depth) % MAX_CELLS] = candidate as u8;
            self.untried[kept] = candidates;
            kept += usize::from(candidates != 0);
            pending += candidates.count_ones() as usize;
        }
        (parents.untried[next], parents.next) = (untried, next);
        parents.pending -= count;
        (self.next, self.pending) = (0, pending);
        kept
    }
}
