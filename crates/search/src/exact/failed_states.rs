//! Backtracking line by line, with a bounded table of the states that have failed.
//!
//! What is left to do depends only on the open edges and on how many pieces of each kind remain.
//! With few kinds, countless boards share that state. A key holds it whole, so no two collide.

use super::engine::{Engine, Event, Resumable, fingerprint};
use crate::order::{Order, Side};
use crate::presolve::Coarse;
use crate::{Arena, Candidates, Partial, Rank, Stop};
use puzzle::Piece;
use puzzle::random::scramble;

/// The pieces laid of each kind, then the value in each slot. Only the empty board's is 0.
type Key = u128;
/// One cache line, with the newest key first.
type Bucket = [Key; 4];

const FIRST_BUCKETS: usize = 1 << 8;
const GROWTH: usize = 8;
/// A step costs about as much as this many nodes of the other engines.
const NODES_A_STEP: u64 = 4;

pub struct FailedStates<'a, const S: usize> {
    partial: Partial<'a, S>,
    lone: Option<Rank>,
    /// By kind: what one piece adds to a key.
    units: &'a [Key],
    value_bits: u32,
    /// By depth.
    keys: &'a mut [Key],
    /// The first choice still to try at this depth.
    next: usize,
    /// The states at smaller depths lie on the way to a solution.
    fruitful: usize,
    table: Table<'a>,
    nodes: u64,
}

impl<'a, const S: usize> FailedStates<'a, S> {
    /// `None` if a state does not fit a key. The table grows to `bytes` at most.
    pub fn new(
        coarse: Coarse<'a, S>,
        bytes: usize,
        arena: &'a Arena,
    ) -> Result<Option<Self>, Stop> {
        let instance = coarse.instance;
        let bits = |largest: u32| u32::BITS - largest.leading_zeros();
        let count_bits: u32 = instance.kinds.iter().map(|kind| bits(kind.count)).sum();
        if count_bits > Key::BITS {
            return Ok(None);
        }
        let plan = arena.keep(Order::Sweep.plan(instance, arena)?)?;
        let value_bits = bits(instance.values.len() as u32 - 1);
        let mut shift = plan.slots as u32 * value_bits;
        if shift + count_bits > Key::BITS {
            return Ok(None);
        }
        let units = arena.filled_with(instance.kinds.len(), |kind| {
            let unit = 1 << shift;
            shift += bits(instance.kinds[kind].count);
            unit
        })?;
        let candidates = arena.keep(Candidates::new(instance, arena)?)?;
        Ok(Some(Self {
            partial: Partial::empty(instance, candidates, plan, arena)?,
            lone: coarse.lone,
            units,
            value_bits,
            keys: arena.filled(instance.empty_cells + 1, 0)?,
            next: 0,
            fruitful: 0,
            table: Table::new(bytes, arena)?,
            nodes: 0,
        }))
    }

    fn fingerprint(&self) -> u64 {
        let Partial { candidates, plan, .. } = self.partial;
        let faces = candidates.choices.iter().flat_map(|choice| choice.faces).map(u64::from);
        let slots = plan.steps.iter().flat_map(|step| step.sides).map(|side| match side {
            Side::Known(slot) | Side::Opened(slot) => u64::from(slot),
            Side::Fixed(_) | Side::Free => u64::MAX,
        });
        let cells = plan.steps.iter().map(|step| step.cell as u64);
        let units = self.units.iter().map(|unit| unit.trailing_zeros().into());
        fingerprint(faces.chain(slots).chain(cells).chain(units))
    }

    /// Lays a choice, unless that leads to a state which is known to fail.
    fn advance(&mut self, choice: usize) -> bool {
        let depth = self.partial.depth();
        let candidate = self.partial.candidates.choices[choice];
        let mut key = self.keys[depth] + self.units[candidate.kind as usize];
        let in_slot = |slot, rank| Key::from(rank) << (u32::from(slot) * self.value_bits);
        for (side, rank) in self.partial.plan.steps[depth].sides.into_iter().zip(candidate.faces) {
            match side {
                Side::Opened(_) if Some(rank) == self.lone => return false,
                Side::Known(slot) => key ^= in_slot(slot, rank),
                Side::Opened(slot) => key ^= in_slot(slot, self.partial.instance.mate(rank)),
                Side::Fixed(_) | Side::Free => {}
            }
        }
        self.partial.place(choice);
        let lone_pairs = self.lone.map_or(0, |lone| self.partial.spare(lone) & !1);
        let is_supplied = self.partial.is_supplied() && self.partial.slack() >= lone_pairs;
        if !is_supplied || self.table.contains(key) {
            self.partial.lift();
            return false;
        }
        self.keys[depth + 1] = key;
        true
    }
}

impl<const S: usize> Engine<S> for FailedStates<'_, S> {
    fn restart(&mut self) {
        self.partial.lift_to(0);
        (self.next, self.fruitful, self.nodes) = (0, 0, 0);
    }

    fn run(&mut self, until: u64) -> Event {
        while self.nodes < until {
            self.nodes += NODES_A_STEP;
            let depth = self.partial.depth();
            let choice = match self.partial.cells_left() {
                0 if self.fruitful <= depth => {
                    self.fruitful = depth + 1;
                    return Event::Solutions(1);
                }
                0 => None,
                _ => self.partial.first_fit(self.partial.wanted(), self.next),
            };
            self.next = match choice {
                Some(choice) if self.advance(choice) => 0,
                Some(choice) => choice + 1,
                None if depth == 0 => return Event::Exhausted,
                None => {
                    if depth >= self.fruitful {
                        self.table.insert(self.keys[depth]);
                    }
                    self.fruitful = self.fruitful.min(depth);
                    self.partial.lift() + 1
                }
            };
        }
        Event::Paused
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn write(&self, _: usize, tiling: &mut [Piece<S>]) {
        self.partial.write(tiling);
    }
}

impl<const S: usize> Resumable<S> for FailedStates<'_, S> {
    fn save(&self) -> Vec<u64> {
        let Table { buckets, inserted, .. } = &self.table;
        let sizes = [self.next, self.fruitful, self.partial.depth(), buckets.len(), *inserted];
        let mut words = vec![self.fingerprint()];
        words.extend(sizes.map(|size| size as u64));
        words.extend(self.partial.chosen().iter().map(|&choice| u64::from(choice)));
        // The oldest key of each bucket comes first, so that putting them back keeps their order.
        let keys = buckets.as_flattened().iter().rev().filter(|&&key| key != 0);
        words.extend(keys.flat_map(|&key| [key as u64, (key >> 64) as u64]));
        words
    }

    fn restore(&mut self, words: &[u64]) -> Option<()> {
        let (&mark, rest) = words.split_first()?;
        let (sizes, rest) = rest.split_first_chunk()?;
        let [next, fruitful, depth, buckets, inserted] = sizes.map(|size| size as usize);
        let (path, keys) = rest.split_at_checked(depth)?;
        let choices = self.partial.candidates.choices.len();
        let lay = |&choice: &u64| {
            let choice = choice as usize;
            choice < choices
                && self.partial.cells_left() > 0
                && self.partial.first_fit(self.partial.wanted(), choice) == Some(choice)
                && self.advance(choice)
        };
        if !path.iter().all(lay) || next > choices || mark != self.fingerprint() {
            self.restart();
            return None;
        }
        (self.next, self.fruitful) = (next, fruitful);
        while self.table.buckets.len() < buckets && self.table.grow() {}
        self.table.inserted = inserted.min(2 * self.table.buckets.len() - 1);
        for &[low, high] in keys.as_chunks().0 {
            self.table.put(Key::from(high) << 64 | Key::from(low));
        }
        Some(())
    }
}

/// A set that forgets its oldest keys once it can grow no more.
struct Table<'a> {
    buckets: &'a mut [Bucket],
    inserted: usize,
    max_buckets: usize,
    arena: &'a Arena,
}

impl<'a> Table<'a> {
    fn new(bytes: usize, arena: &'a Arena) -> Result<Self, Stop> {
        let buckets = arena.filled(FIRST_BUCKETS, Bucket::default())?;
        Ok(Self { buckets, inserted: 0, max_buckets: bytes / size_of::<Bucket>(), arena })
    }

    fn index(&self, key: Key) -> usize {
        scramble(key as u64 ^ scramble((key >> 64) as u64)) as usize & (self.buckets.len() - 1)
    }

    fn contains(&self, key: Key) -> bool {
        self.buckets[self.index(key)].contains(&key)
    }

    fn insert(&mut self, key: Key) {
        self.inserted += 1;
        if self.inserted == 2 * self.buckets.len() {
            self.grow();
        }
        self.put(key);
    }

    /// Returns false if there is no memory for a larger table.
    fn grow(&mut self) -> bool {
        let larger = GROWTH * self.buckets.len();
        if larger > self.max_buckets {
            return false;
        }
        let Ok(buckets) = self.arena.filled(larger, Bucket::default()) else { return false };
        let old = std::mem::replace(&mut self.buckets, buckets);
        old.as_flattened().iter().filter(|&&key| key != 0).for_each(|&key| self.put(key));
        true
    }

    fn put(&mut self, key: Key) {
        let bucket = &mut self.buckets[self.index(key)];
        *bucket = [key, bucket[0], bucket[1], bucket[2]];
    }
}
