//! How values travel between blocks: from an entry's outputs to a board's slots, and from the slots
//! to the key of the next block.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use super::shape::{MAX_KEYS, MAX_OUTPUTS};
use crate::Cpu;

/// The 16 slots that one byte shuffle can look into.
pub type Slots = [u8; 16];

pub const MAX_SLOTS: usize = 64;

/// A key as the sum of two terms, which is what a vector multiplication leaves.
pub type SplitKey = [u32; 2];

/// In a shuffle, this index writes 0.
const NONE: u8 = 0x80;

/// Each route is held twice: as a list for the portable code, and as shuffles.
#[derive(Clone, Copy, Debug)]
pub struct Wiring {
    /// For each output: its slot. The outputs that nothing will read go to a board's last slot,
    /// which is kept spare.
    slot_of_output: [u8; MAX_OUTPUTS],
    output_of_slot: [Slots; MAX_SLOTS / 16],
    slot_of_digit: [u8; MAX_KEYS],
    /// For each 16 slots, the shuffle that widens the digits among them to 16 bits.
    digit_shuffles: [Slots; MAX_SLOTS / 16],
    weights: [u16; MAX_KEYS],
}

impl Default for Wiring {
    fn default() -> Self {
        Self {
            slot_of_output: [u8::MAX; MAX_OUTPUTS],
            output_of_slot: [[NONE; 16]; MAX_SLOTS / 16],
            slot_of_digit: [0; MAX_KEYS],
            digit_shuffles: [[NONE; 16]; MAX_SLOTS / 16],
            weights: [0; MAX_KEYS],
        }
    }
}

impl Wiring {
    pub fn send(&mut self, output: u8, slot: u8) {
        self.slot_of_output[usize::from(output)] = slot;
        self.output_of_slot.as_flattened_mut()[usize::from(slot)] = output;
    }

    /// Makes these slots the digits of the next key, the lowest first. Every key that a table may
    /// have gives weights below 2^15.
    pub fn read_key(&mut self, slots: &[u8], values: usize) {
        for (digit, &slot) in slots.iter().enumerate() {
            self.slot_of_digit[digit] = slot;
            self.digit_shuffles[usize::from(slot / 16)][2 * digit] = slot % 16;
            self.weights[digit] = values.pow(digit as u32) as u16;
        }
    }

    /// Makes `to` a copy of `from` with the outputs in their slots, and works out the next key.
    #[inline(always)]
    pub fn pass<const N: usize>(
        &self,
        outputs: u64,
        from: &[Slots; N],
        (to, key): (&mut [Slots; N], &mut SplitKey),
        cpu: Cpu,
    ) {
        #[cfg(target_arch = "x86_64")]
        if cpu.has_avx2() {
            // SAFETY: the processor has AVX2.
            return unsafe { self.pass_avx2(outputs, from, to, key) };
        }
        let _ = cpu;
        *to = *from;
        let to = to.as_flattened_mut();
        for (slot, value) in self.slot_of_output.into_iter().zip(outputs.to_le_bytes()) {
            to[usize::from(slot) % (16 * N)] = value;
        }
        let term = |digit: usize| {
            let slot = usize::from(self.slot_of_digit[digit]) % (16 * N);
            u32::from(to[slot]) * u32::from(self.weights[digit])
        };
        *key = [term(0) + term(1), term(2) + term(3)];
    }

    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    #[inline]
    fn pass_avx2<const N: usize>(
        &self,
        outputs: u64,
        from: &[Slots; N],
        to: &mut [Slots; N],
        key: &mut SplitKey,
    ) {
        // SAFETY: the load reads exactly the bytes behind a reference, and needs no alignment.
        let load = |bytes: &Slots| unsafe { _mm_loadu_si128(bytes.as_ptr().cast()) };
        let (outputs, mut digits) = (_mm_cvtsi64_si128(outputs as i64), _mm_setzero_si128());
        for (at, (from, to)) in from.iter().zip(to).enumerate() {
            let route = load(&self.output_of_slot[at]);
            let slots = _mm_blendv_epi8(_mm_shuffle_epi8(outputs, route), load(from), route);
            // SAFETY: as for the load.
            unsafe { _mm_storeu_si128(to.as_mut_ptr().cast(), slots) };
            digits = _mm_or_si128(digits, _mm_shuffle_epi8(slots, load(&self.digit_shuffles[at])));
        }
        let [a, b, c, d] = self.weights.map(|weight| weight as i16);
        let terms = _mm_madd_epi16(digits, _mm_setr_epi16(a, b, c, d, 0, 0, 0, 0));
        // SAFETY: the store writes exactly the eight bytes of the key.
        unsafe { _mm_storel_epi64(key.as_mut_ptr().cast(), terms) };
    }
}
