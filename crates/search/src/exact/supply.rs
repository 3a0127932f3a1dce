//! The supply test for a free rim, packed into two words. A board is a dead end if a value has
//! fewer faces left than its open edges need, or if more values have an odd number of spare faces
//! than there are free faces.

use crate::{Instance, Rank};

/// The spare faces of one partial board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Supply {
    /// A counter for each of the rarest values, under a guard bit that is cleared when the counter
    /// falls below zero. Falling far below zero may corrupt the other counters, but only on a board
    /// that is a dead end anyway.
    pub counters: u64,
    /// A bit for each value, set if its count is odd.
    pub odd: u64,
}

/// Where each value's counter lies.
pub struct PackedCounters {
    /// For each value: the lowest bit of its counter, or 0 if the value is too common to have one.
    units: [u64; 64],
    pub guards: Guards,
    pub initial: Supply,
    /// Whether [`Supply::odd`] is valid. It is not for halves, since an edge takes one face of each.
    pub tracks_odd: bool,
}

impl Default for PackedCounters {
    /// Watches no value, so every board passes.
    fn default() -> Self {
        Self {
            units: [0; 64],
            guards: Guards::default(),
            initial: Supply::default(),
            tracks_odd: true,
        }
    }
}

impl PackedCounters {
    /// Whether the test is worth making. With a framed rim, it costs more than it saves.
    pub fn suits<const S: usize>(instance: &Instance<S>) -> bool {
        instance.rim.is_none() && instance.spare.len() <= 64
    }

    /// Gives counters to the spare faces of an instance that it [suits](Self::suits), while they fit.
    /// The two halves of a picture share one counter.
    #[inline(always)]
    pub fn watch<const S: usize>(&mut self, instance: &Instance<S>) {
        let (mut guards, mut initial, mut shift) = (Guards::default(), Supply::default(), 0);
        for (rank, &own) in instance.spare.iter().enumerate().take(self.units.len()) {
            let mate = usize::from(instance.mate(rank as Rank));
            if mate < rank {
                self.units[rank] = self.units[mate];
                continue;
            }
            let spare = if mate == rank { own } else { own + instance.spare[mate] };
            let unit = &mut self.units[rank];
            initial.odd |= (spare as u64 & 1) << rank;
            let width = (spare as u32 | 3).ilog2() + 1;
            *unit = 0;
            if shift + width < 64 {
                *unit = 1 << shift;
                guards.lowest |= *unit;
                guards.above |= *unit << width;
                initial.counters |= (spare as u64 | 1 << width) << shift;
                shift += width + 1;
            }
        }
        (self.guards, self.initial, self.tracks_odd) = (guards, initial, !instance.has_halves());
    }

    /// What one face of a value takes from the counters.
    #[inline(always)]
    pub fn unit(&self, value: u8) -> u64 {
        self.units[usize::from(value % 64)]
    }
}

/// The bit above each counter, and its lowest bit.
#[derive(Clone, Copy, Default)]
pub struct Guards {
    above: u64,
    lowest: u64,
}

impl Guards {
    #[inline(always)]
    pub fn are_intact(self, counters: u64) -> bool {
        !counters & self.above == 0
    }

    /// How many of the values that have a counter are odd.
    #[inline(always)]
    pub fn odd_counters(self, counters: u64) -> u32 {
        (counters & self.lowest).count_ones()
    }
}
