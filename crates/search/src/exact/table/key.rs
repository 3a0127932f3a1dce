//! How a state is packed into one integer.

use std::ops::{BitAnd, Shr};

use crate::order::Slot;
use crate::{Instance, Rank};

/// From the lowest bit: the value that each open edge waits for, then the number of pieces laid of
/// each kind. A key holds the whole state, so two states never share one. Only the empty board can
/// have the key 0.
pub type Key = u128;

/// An integer type that stores keys. Most keys fit in a `u64`, which is quicker and takes less room.
pub trait KeyWord:
    Copy + Default + Ord + Into<Key> + BitAnd<Output = Self> + Shr<u32, Output = Self>
{
    /// Keeps the low bits of a key.
    fn truncate(key: Key) -> Self;
}

impl KeyWord for u64 {
    #[inline(always)]
    fn truncate(key: Key) -> Self {
        key as Self
    }
}

impl KeyWord for Key {
    #[inline(always)]
    fn truncate(key: Key) -> Self {
        key
    }
}

/// The position of each field in a [`Key`].
pub struct KeyLayout {
    value_bits: u32,
    /// For each kind: the bits of its field.
    kind_masks: Vec<Key>,
    /// The bits from this one upwards are not used.
    pub used_bits: u32,
}

impl KeyLayout {
    /// Returns `None` if the kinds and this many open edges do not fit in a key.
    pub fn new<const S: usize>(instance: &Instance<S>, slots: usize) -> Option<Self> {
        let value_bits = bits_for(instance.values.len() as u32 - 1);
        let (mut used_bits, mut kind_masks) = (slots as u32 * value_bits, Vec::new());
        for kind in instance.kinds {
            let width = bits_for(kind.count);
            if used_bits + width > Key::BITS {
                return None;
            }
            kind_masks.push(((1 << width) - 1) << used_bits);
            used_bits += width;
        }
        Some(Self { value_bits, kind_masks, used_bits })
    }

    /// What one more piece of this kind adds to a key.
    #[inline]
    pub fn one_piece(&self, kind: usize) -> Key {
        self.kind_masks[kind] & self.kind_masks[kind].wrapping_neg()
    }

    pub fn kind_mask(&self, kind: usize) -> Key {
        self.kind_masks[kind]
    }

    /// What an open edge that waits for `rank` adds to a key.
    #[inline]
    pub fn in_slot(&self, slot: Slot, rank: Rank) -> Key {
        Key::from(rank) << self.slot_shift(slot)
    }

    #[inline]
    pub fn slot_shift(&self, slot: Slot) -> u32 {
        u32::from(slot) * self.value_bits
    }

    /// The largest rank that a slot can hold. All of its bits are set.
    pub fn max_rank(&self) -> Rank {
        ((1u32 << self.value_bits) - 1) as Rank
    }
}

/// The number of bits that the numbers up to `largest` need.
pub fn bits_for(largest: u32) -> u32 {
    u32::BITS - largest.leading_zeros()
}
