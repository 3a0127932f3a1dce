//! The supply test of pyramids in two words: no value overdrawn, and a free face for each odd one.

use crate::search::exact::Pruning;
use crate::search::{Arena, Stock, Stop};

/// The spare faces of one partial board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Supply {
    /// A counter for each of the rarest values, under a guard bit that an overdraft clears.
    counters: u64,
    /// One bit per value.
    odd: u64,
}

/// Where each value's counter lies.
#[derive(Clone, Copy)]
pub struct Ledger<'a> {
    /// By value: the lowest bit of its counter, or 0 if it is too common to have one.
    units: &'a [u64; 64],
    guards: u64,
    /// All ones, unless the test is off.
    watched: u64,
    pub initial: Supply,
}

impl<'a> Ledger<'a> {
    /// Grids have no use for it: the test costs them more than it saves.
    #[inline(always)]
    pub fn new<const S: usize>(
        stock: &Stock<S>,
        pruning: Pruning,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let units = &mut arena.filled(1, [0; 64])?[0];
        let is_on = pruning.supply && stock.rim.is_none() && stock.spare.len() <= 64;
        let (mut guards, mut initial, mut shift) = (0, Supply::default(), 0);
        for (rank, &spare) in stock.spare.iter().enumerate().filter(|_| is_on) {
            initial.odd |= (spare as u64 & 1) << rank;
            // Two bits at least, so that the four faces a step may spend borrow from no neighbour.
            let width = (spare | 3).ilog2() + 1;
            if shift + width < 64 {
                units[rank] = 1 << shift;
                guards |= 1 << (shift + width);
                initial.counters |= (spare as u64) << shift;
                shift += width + 1;
            }
        }
        initial.counters |= guards;
        Ok(Self { units, guards, watched: if is_on { u64::MAX } else { 0 }, initial })
    }

    /// An opened edge spends its own face and the one that will close it.
    #[inline(always)]
    pub fn open(&self, supply: &mut Supply, value: u8) {
        supply.counters = supply.counters.wrapping_sub(self.unit(value).wrapping_mul(2));
    }

    #[inline(always)]
    pub fn face_outwards(&self, supply: &mut Supply, value: u8) {
        supply.counters = supply.counters.wrapping_sub(self.unit(value));
        supply.odd ^= 1 << (value % 64);
    }

    #[inline(always)]
    pub fn is_solvent(&self, supply: Supply) -> bool {
        !supply.counters & self.guards == 0
    }

    #[inline(always)]
    pub fn covers_odd_values(&self, supply: Supply, free_faces: u32) -> bool {
        (supply.odd & self.watched).count_ones() <= free_faces
    }

    #[inline(always)]
    fn unit(&self, value: u8) -> u64 {
        self.units[usize::from(value % 64)]
    }
}
