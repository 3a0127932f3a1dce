//! Backtracking with a bounded table of the states that have failed.

use super::hash_table::{Entry, StateTable};
use super::key::{Key, KeyLayout};
use crate::exact::engine::{Engine, Event, Resumable, fingerprint};
use crate::order::{Order, Side};
use crate::presolve::Coarse;
use crate::{Arena, Candidates, Partial, Rank, Stop};
use puzzle::{Board, Piece};

/// A pyramid with at most this many empty cells is filled from its centre, where dead ends show
/// soonest. Any other board is filled line by line, which keeps few edges open and so makes more
/// states equal.
const MAX_CELLS_FROM_CENTRE: usize = 36;
const FIRST_SLOTS: usize = 1 << 9;
/// A table that is half full grows by this factor, while memory allows.
const GROWTH: usize = 4;
/// A step costs about as much as this many nodes of the other engines.
const NODES_PER_STEP: u64 = 4;

pub struct TableSearch<'a, const S: usize> {
    partial: Partial<'a, S>,
    /// The value that may lie only on free faces.
    lone: Option<Rank>,
    layout: KeyLayout,
    /// For each depth down to the current one: the key of its state.
    keys: &'a mut [Key],
    /// The first choice still to try at the current depth.
    next: usize,
    /// The states at smaller depths than this have led to a solution, so they have not failed.
    fruitful: usize,
    failed: StateTable<'a, Key, ()>,
    max_slots: usize,
    nodes: u64,
}

impl<'a, const S: usize> TableSearch<'a, S> {
    /// Returns `None` if a state does not fit in a key. The table grows to `bytes` at most.
    pub fn new(
        coarse: Coarse<'a, S>,
        bytes: usize,
        arena: &'a Arena,
    ) -> Result<Option<Self>, Stop> {
        let instance = coarse.instance;
        if KeyLayout::new(instance, 0).is_none() {
            return Ok(None);
        }
        let is_small = Board::<S>::IS_PYRAMID && instance.empty_cells <= MAX_CELLS_FROM_CENTRE;
        let order = if is_small { Order::Hexagons(0) } else { Order::Sweep };
        let plan = arena.keep(order.plan(instance, arena)?)?;
        let Some(layout) = KeyLayout::new(instance, plan.slots) else { return Ok(None) };
        let candidates = arena.keep(Candidates::new(instance, arena)?)?;
        Ok(Some(Self {
            partial: Partial::empty(instance, candidates, plan, arena)?,
            lone: coarse.lone,
            layout,
            keys: arena.filled(instance.empty_cells + 1, 0)?,
            next: 0,
            fruitful: 0,
            failed: StateTable::of_failures(FIRST_SLOTS, arena)?,
            max_slots: bytes / size_of::<Entry<Key, ()>>(),
            nodes: 0,
        }))
    }

    fn remember_failure(&mut self, key: Key) {
        let slots = self.failed.slots();
        if 2 * self.failed.inserted() >= slots && GROWTH * slots <= self.max_slots {
            // Without the memory to grow, the table goes on at its present size.
            if self.failed.rehash(GROWTH * slots).is_err() {
                self.max_slots = slots;
            }
        }
        self.failed.insert(key);
    }

    fn fingerprint(&self) -> u64 {
        let Partial { candidates, plan, .. } = self.partial;
        let faces = candidates.choices.iter().flat_map(|choice| choice.faces).map(u64::from);
        let slots = plan.steps.iter().flat_map(|step| step.sides).map(|side| match side {
            Side::Known(slot) | Side::Opened(slot) => u64::from(slot),
            Side::Fixed(_) | Side::Free => u64::MAX,
        });
        let cells = plan.steps.iter().map(|step| step.cell as u64);
        let kinds = 0..self.partial.instance.kinds.len();
        let units = kinds.map(|kind| self.layout.one_piece(kind).trailing_zeros().into());
        fingerprint(faces.chain(slots).chain(cells).chain(units))
    }

    /// Lays a choice, unless that leads to a state which is known to fail.
    fn advance(&mut self, choice: usize) -> bool {
        let depth = self.partial.depth();
        let candidate = self.partial.candidates.choices[choice];
        let mut key = self.keys[depth] + self.layout.one_piece(candidate.kind as usize);
        let in_slot = |slot, rank| self.layout.in_slot(slot, rank);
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
        if !is_supplied || self.failed.contains(key) {
            self.partial.lift();
            return false;
        }
        self.keys[depth + 1] = key;
        true
    }
}

impl<const S: usize> Engine<S> for TableSearch<'_, S> {
    fn restart(&mut self) {
        self.partial.lift_to(0);
        (self.next, self.fruitful, self.nodes) = (0, 0, 0);
    }

    fn run(&mut self, until: u64) -> Event {
        while self.nodes < until {
            self.nodes += NODES_PER_STEP;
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
                        self.remember_failure(self.keys[depth]);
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

impl<const S: usize> Resumable<S> for TableSearch<'_, S> {
    fn save(&self) -> Vec<u64> {
        let (slots, inserted) = (self.failed.slots(), self.failed.inserted());
        let sizes = [self.next, self.fruitful, self.partial.depth(), slots, inserted];
        let mut words = vec![self.fingerprint()];
        words.extend(sizes.map(|size| size as u64));
        words.extend(self.partial.chosen().iter().map(|&choice| u64::from(choice)));
        words.extend(self.failed.keys().flat_map(|key| [key as u64, (key >> 64) as u64]));
        words
    }

    fn restore(&mut self, words: &[u64]) -> Option<()> {
        let (&mark, rest) = words.split_first()?;
        let (sizes, rest) = rest.split_first_chunk()?;
        let [next, fruitful, depth, slots, _] = sizes.map(|size| size as usize);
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
        // The keys were saved in the order of their hashes, so they would crowd a smaller table.
        let _ = self.failed.rehash(slots.min(self.max_slots).max(FIRST_SLOTS));
        for &[low, high] in keys.as_chunks().0 {
            self.failed.insert(Key::from(high) << 64 | Key::from(low));
        }
        Some(())
    }
}
