//! Finds the entries of the next block's table that each board can take, as sets of moves.

use super::{Level, Levels, Setting};
use crate::Cpu;
use crate::exact::blocks::Tables;
use crate::exact::blocks::needs::{CHUNK, Needs};
use crate::exact::blocks::wiring::SplitKey;
use crate::exact::moves::{Move, SET_SIZE};

impl Level {
    /// Lists the moves of the first boards, which have these keys.
    ///
    /// The arms of each `match` are the same loop, compiled for each number of lanes, cells and
    /// chunks.
    #[inline(always)]
    pub(super) fn list_moves(&mut self, keys: &[SplitKey], setting @ (_, tables): Setting) {
        match tables.program.width.lanes {
            1 => self.list_for_lanes::<1>(keys, setting),
            2 => self.list_for_lanes::<2>(keys, setting),
            _ => self.list_for_lanes::<4>(keys, setting),
        }
    }

    #[inline(always)]
    fn list_for_lanes<const LANES: usize>(&mut self, keys: &[SplitKey], (block, tables): Setting) {
        let table = tables.of(block);
        macro_rules! sift {
            ($cells:literal, $chunks:literal) => {
                tables.cpu.run(
                    #[inline(always)]
                    |cpu| self.sift::<$cells, LANES, $chunks>(keys, table.needs, cpu),
                )
            };
        }
        match (block.cells.len(), table.has_long_lists) {
            (1, _) => sift!(1, 1),
            (2, false) => sift!(2, 1),
            (2, true) => sift!(2, 2),
            (3, false) => sift!(3, 1),
            (3, true) => sift!(3, 2),
            (_, false) => sift!(4, 1),
            (_, true) => sift!(4, 2),
        }
    }

    /// Looks each board's list up by its key, and keeps the entries whose pieces are all free.
    #[inline(always)]
    fn sift<const CELLS: usize, const LANES: usize, const CHUNKS: usize>(
        &mut self,
        keys: &[SplitKey],
        needs: Needs,
        cpu: Cpu,
    ) {
        let (list_of, masks) = (needs.lists::<CELLS>(), &self.masks.as_chunks().0[..keys.len()]);
        let (sets, mut board, mut len) = (&mut self.sets, 0, 0);
        while board < keys.len() {
            // Short lists have a loop of their own, in which one counter indexes every slice.
            let run = keys.len() - board;
            let (untried, firsts) =
                (&mut sets.untried[len..][..run], &mut sets.firsts[len..][..run]);
            let (next_keys, next_masks, mut done) =
                (&keys[board..][..run], &masks[board..][..run], 0);
            while done < run
                && let list = list_of(next_keys[done][0] + next_keys[done][1])
                && list.len() as usize <= CHUNKS * CHUNK
            {
                untried[done] = list.all_free::<LANES, CHUNKS>(0, &next_masks[done], cpu);
                firsts[done] = Move::new(board + done, list.first());
                done += 1;
            }
            (board, len) = (board + done, len + done);
            let Some([low, high]) = keys.get(board) else { break };
            let list = list_of(low + high);
            for skipped in (0..list.len()).step_by(SET_SIZE) {
                sets.untried[len] = list.all_free::<LANES, 2>(skipped, &masks[board], cpu);
                sets.firsts[len] = Move::new(board, list.first() + skipped);
                len += 1;
            }
            board += 1;
        }
        sets.open(len);
    }
}

impl Levels {
    /// Drops the fresh moves that put on a tied cell a kind that the symmetry rule forbids there.
    pub(super) fn break_symmetry(&mut self, level: usize, tables: &Tables) {
        let ([_, above @ ..], [Level { origins, sets, .. }, ..]) = self.levels.split_at_mut(level)
        else {
            return;
        };
        let blocks = tables.program.instructions;
        let block = &blocks[level];
        let kind = |block, origin, cell| usize::from(tables.choice(block, origin, cell).kind);
        sets.keep_moves(|tied| {
            let first = above
                .iter()
                .rfold(origins[tied.board()], |origin, level| level.origins[origin.board()]);
            let allowed = tables.rule.allowed_after(kind(&blocks[0], first, 0), usize::MAX);
            block.tied_cells.iter().all(|&cell| allowed.contains(&kind(block, tied, cell.into())))
        });
    }
}
