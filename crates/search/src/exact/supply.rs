//! The supply test of a free rim, in a word or two: no value overdrawn, a free face for each odd one.

use crate::Instance;

/// The spare faces of one partial board.
#[derive(Clone, Copy, Debug, Default)]
pub struct Supply {
    /// A counter for each of the rarest values, under a guard bit that an overdraft clears. A deep
    /// overdraft may upset the others, but only on a board that is a dead end anyway.
    pub counters: u64,
    /// A bit for each value, set if its count is odd.
    pub odd: u64,
}

/// Where each value's counter lies.
pub struct PackedCounters {
    /// By value: the lowest bit of its counter, or 0 if it is too common to have one.
    units: [u64; 64],
    pub guards: Guards,
    pub initial: Supply,
}

impl Default for PackedCounters {
    /// Watches no value, so every board passes.
    fn default() -> Self {
        Self { units: [0; 64], guards: Guards::default(), initial: Supply::default() }
    }
}

impl PackedCounters {
    /// A rim of one colour is left out: there the test costs more than it saves.
    pub fn suits<const S: usize>(instance: &Instance<S>) -> bool {
        instance.rim.is_none() && instance.spare.len() <= 64
    }

    /// Gives counters to the spare faces of an instance that it [suits](Self::suits), while they fit.
    #[inline(always)]
    pub fn watch(&mut self, spare: &[i32]) {
        let (mut guards, mut initial, mut shift) = (Guards::default(), Supply::default(), 0);
        for (rank, (unit, &spare)) in self.units.iter_mut().zip(spare).enumerate() {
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
        (self.guards, self.initial) = (guards, initial);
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
