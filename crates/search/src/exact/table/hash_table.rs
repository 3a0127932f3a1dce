//! The hash table of states, with linear probing.
//!
//! The hash is linear in the key, and a move adds a constant to a key. So when states are expanded
//! in the order of their hashes, the children by each move run through the next table in order too,
//! which keeps the table's memory accesses close together.

use std::hint::black_box;
use std::ops::{Deref, DerefMut};

use super::key::{Key, KeyWord};
use crate::{Arena, Stop};

/// A failed state is stored within this many slots of its hash, or else replaces another there.
const FAILURE_PROBES: usize = 4;
/// A table of counts is full if a state finds no room within this many slots of its hash.
const COUNT_PROBES: usize = 1 << 10;
/// A table of counts with no more slots than this stays in the processor's cache.
const MAX_CACHED_SLOTS: usize = 1 << 15;

/// A state and its count. The count of a failed state is always zero, so its type is `()`.
/// An entry whose key is 0 is empty.
#[derive(Clone, Copy, Default)]
#[repr(C, packed(8))]
pub struct Entry<K, C> {
    pub key: K,
    pub count: C,
}

impl<K: KeyWord, C> Entry<K, C> {
    #[inline(always)]
    fn has(&self, key: K) -> bool {
        key == { self.key }
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.has(K::default())
    }
}

/// Entries that count against an arena's ceiling, but which can grow and be freed.
pub struct Entries<'a, K, C> {
    entries: Vec<Entry<K, C>>,
    arena: &'a Arena,
}

impl<'a, K: KeyWord, C: Copy + Default> Entries<'a, K, C> {
    pub fn new(arena: &'a Arena) -> Self {
        Self { entries: Vec::new(), arena }
    }

    /// Adds empty entries until there are at least `len`.
    pub fn grow_to(&mut self, len: usize) -> Result<(), Stop> {
        let more = len.saturating_sub(self.entries.len());
        self.entries.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
        self.arena.charge(more * size_of::<Entry<K, C>>())?;
        self.entries.resize(self.entries.len() + more, Entry::default());
        Ok(())
    }
}

impl<K, C> Deref for Entries<'_, K, C> {
    type Target = [Entry<K, C>];

    fn deref(&self) -> &[Entry<K, C>] {
        &self.entries
    }
}

impl<K, C> DerefMut for Entries<'_, K, C> {
    fn deref_mut(&mut self) -> &mut [Entry<K, C>] {
        &mut self.entries
    }
}

impl<K, C> Drop for Entries<'_, K, C> {
    fn drop(&mut self) {
        self.arena.refund(size_of_val(&self.entries[..]));
    }
}

pub struct StateTable<'a, K, C> {
    /// Some spare entries follow the slots, so that probing never wraps around.
    entries: Entries<'a, K, C>,
    slots: usize,
    /// The number of keys inserted, including those that a later one has replaced.
    inserted: usize,
}

impl<K: KeyWord, C> StateTable<'_, K, C> {
    pub fn slots(&self) -> usize {
        self.slots
    }

    pub fn inserted(&self) -> usize {
        self.inserted
    }

    #[inline(always)]
    fn first_slot(&self, key: K) -> usize {
        const ODD: [u64; 2] = [0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];
        let key: Key = key.into();
        let (low, high) = (key as u64, (key >> 64) as u64);
        let hash = low.wrapping_mul(ODD[0]).wrapping_add(high.wrapping_mul(ODD[1]));
        ((u128::from(hash) * self.slots as u128) >> 64) as usize
    }
}

/// As a set of failed states, the table forgets some when it is crowded.
impl<'a> StateTable<'a, Key, ()> {
    pub fn of_failures(slots: usize, arena: &'a Arena) -> Result<Self, Stop> {
        let mut entries = Entries::new(arena);
        entries.grow_to(slots + FAILURE_PROBES)?;
        Ok(Self { entries, slots, inserted: 0 })
    }

    #[inline]
    pub fn contains(&self, key: Key) -> bool {
        self.entries[self.first_slot(key)..][..FAILURE_PROBES].iter().any(|entry| entry.has(key))
    }

    #[inline]
    pub fn insert(&mut self, key: Key) {
        let first = self.first_slot(key);
        let nearby = &mut self.entries[first..][..FAILURE_PROBES];
        let empty = nearby.iter().position(Entry::is_empty);
        nearby[empty.unwrap_or(self.inserted % FAILURE_PROBES)].key = key;
        self.inserted += 1;
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.entries.iter().map(|entry| entry.key).filter(|&key| key != 0)
    }

    /// Moves the keys to a table of this many slots.
    pub fn rehash(&mut self, slots: usize) -> Result<(), Stop> {
        let mut larger = Self::of_failures(slots, self.entries.arena)?;
        self.keys().for_each(|key| larger.insert(key));
        *self = larger;
        Ok(())
    }
}

/// A table of counts has no room for another state.
pub struct Full;

/// As a table of counts, the table forgets nothing.
impl<'a, K: KeyWord> StateTable<'a, K, u128> {
    pub fn of_counts(arena: &'a Arena) -> Self {
        Self { entries: Entries::new(arena), slots: 0, inserted: 0 }
    }

    /// Empties the table, and gives it this many slots.
    pub fn reset(&mut self, slots: usize) -> Result<(), Stop> {
        if self.inserted > 0 {
            self.entries.fill(Entry::default());
        }
        self.entries.grow_to(slots + COUNT_PROBES)?;
        (self.slots, self.inserted) = (slots, 0);
        Ok(())
    }

    /// Adds each count to that of its state. A count that overflows stays at `u128::MAX`.
    pub fn add_all(&mut self, states: &[Entry<K, u128>]) -> Result<(), Full> {
        // Reading every slot first lets the cache misses overlap, since no read waits for another.
        if self.slots > MAX_CACHED_SLOTS {
            let mut sum = 0;
            for state in states {
                let first = self.first_slot(state.key);
                sum ^= self.entries[first].key.into() as u64 ^ self.entries[first + 1].count as u64;
            }
            black_box(sum);
        }
        for &Entry { key, count } in states {
            let first = self.first_slot(key);
            let mut nearby = self.entries[first..][..COUNT_PROBES].iter_mut();
            let entry = nearby.find(|entry| entry.has(key) || entry.is_empty()).ok_or(Full)?;
            self.inserted += usize::from(entry.is_empty());
            *entry = Entry { key, count: entry.count.saturating_add(count) };
        }
        Ok(())
    }

    /// Moves every state to the start of `states`, in the order of their hashes, and returns how
    /// many there are.
    pub fn drain_into(&mut self, states: &mut Entries<K, u128>) -> Result<usize, Stop> {
        // Empty entries are copied too and then overwritten, which avoids a branch.
        states.grow_to(self.inserted + 1)?;
        let (states, mut len) = (&mut states[..], 0);
        for entry in &mut self.entries[..self.slots + COUNT_PROBES] {
            states[len] = *entry;
            len += usize::from(!entry.is_empty());
            *entry = Entry::default();
        }
        self.inserted = 0;
        Ok(len)
    }
}
