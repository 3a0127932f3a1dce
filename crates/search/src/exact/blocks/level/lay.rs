//! Makes moves, and stores the resulting boards in the level below.

use super::{Level, Setting};
use crate::Cpu;
use crate::exact::blocks::pieces::xor;
use crate::exact::blocks::program::Width;
use crate::exact::blocks::wiring::SplitKey;
use crate::exact::supply::Supply;

/// The level above, and a place for the key of each new board.
type Batch<'a> = (&'a mut Level, &'a mut [SplitKey]);

impl Level {
    /// Makes one move of the level above for each key, and returns how many boards pass the supply
    /// test. The arms of each `match` are the same loop, compiled for each width and number of free
    /// faces.
    #[inline(always)]
    pub(super) fn lay(&mut self, batch: Batch, setting @ (_, tables): Setting) -> usize {
        match tables.program.width {
            Width { lanes: 1, slots: 16 } => self.lay_supplied::<1, 2, 1>(batch, setting),
            Width { lanes: 1, .. } => self.lay_supplied::<1, 2, 2>(batch, setting),
            Width { lanes: 2, .. } => self.lay_supplied::<2, 3, 2>(batch, setting),
            _ => self.lay_supplied::<4, 5, 4>(batch, setting),
        }
    }

    /// A mask takes `LANES` lanes, an entry takes `ENTRY` lanes, and a board's slots take `SLOTS`.
    #[inline(always)]
    fn lay_supplied<const LANES: usize, const ENTRY: usize, const SLOTS: usize>(
        &mut self,
        batch: Batch,
        setting @ (block, tables): Setting,
    ) -> usize {
        macro_rules! make_boards {
            ($spend:expr) => {
                tables.cpu.run(
                    #[inline(always)]
                    |cpu| self.make_boards::<LANES, ENTRY, SLOTS>(batch, setting, $spend, cpu),
                )
            };
        }
        let Some(packed) = tables.packed else {
            return make_boards!(None::<fn(Supply, [u64; 2]) -> (Supply, bool)>);
        };
        let guards = packed.guards;
        let free_faces_left = if packed.tracks_odd { block.free_faces_left } else { u32::MAX };
        let spend = move |free_outputs: &[u8], mut supply: Supply, [outputs, expense]: [u64; 2]| {
            supply.counters = supply.counters.wrapping_sub(expense);
            for &output in free_outputs {
                // Nothing will close a free face, so half of its expense comes back.
                let value = (outputs >> (8 * output)) as u8;
                supply.counters = supply.counters.wrapping_add(packed.unit(value));
                supply.odd ^= 1 << (value % 64);
            }
            let is_covered = free_outputs.is_empty() || supply.odd.count_ones() <= free_faces_left;
            (supply, guards.are_intact(supply.counters) & is_covered)
        };
        match &*block.free_outputs {
            [] => make_boards!(Some(move |supply, entry| spend(&[], supply, entry))),
            &[one] => make_boards!(Some(move |supply, entry| spend(&[one], supply, entry))),
            many => make_boards!(Some(move |supply, entry| spend(many, supply, entry))),
        }
    }

    /// `spend` turns a parent's supply into its child's, and tests it.
    #[inline(always)]
    fn make_boards<const LANES: usize, const ENTRY: usize, const SLOTS: usize>(
        &mut self,
        (parents, keys): Batch,
        (block, tables): Setting,
        spend: Option<impl Fn(Supply, [u64; 2]) -> (Supply, bool)>,
        cpu: Cpu,
    ) -> usize {
        let (entries, wiring) = (tables.of(block).entries.as_chunks::<ENTRY>().0, block.wiring);
        // Cutting the slices to one length lets a single bounds check serve them all.
        let (old_masks, old_slots) =
            (parents.masks.as_chunks::<LANES>().0, parents.slots.as_chunks::<SLOTS>().0);
        let old = old_masks.len().min(old_slots.len()).min(parents.supplies.len());
        let (old_masks, old_slots, old_supplies) =
            (&old_masks[..old], &old_slots[..old], &parents.supplies[..old]);
        let masks = &mut self.masks.as_chunks_mut::<LANES>().0[..keys.len()];
        let slots = &mut self.slots.as_chunks_mut().0[..keys.len()];
        let (supplies, origins) =
            (&mut self.supplies[..keys.len()], &mut self.origins[..keys.len()]);
        let mut kept = 0;
        parents.sets.take_each(
            keys.len(),
            #[inline(always)]
            |origin| {
                let (parent, entry) = (origin.board(), &entries[origin.entry()]);
                let (free, outputs) = (old_masks[parent], entry[LANES]);
                origins[kept] = origin;
                masks[kept] = std::array::from_fn(|lane| xor(free[lane], entry[lane]));
                wiring.pass(
                    outputs[0],
                    &old_slots[parent],
                    (&mut slots[kept], &mut keys[kept]),
                    cpu,
                );
                let mut is_kept = true;
                if let Some(spend) = &spend {
                    (supplies[kept], is_kept) = spend(old_supplies[parent], outputs);
                }
                kept += usize::from(is_kept);
            },
        );
        kept
    }
}
