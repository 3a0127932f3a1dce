//! One depth of the search, and the two branch-free loops that all the time is spent in.
//!
//! Both loops write their output unconditionally and advance by 0 or 1, so that whether a board
//! survives is data, never a jump for the processor to mispredict.

use std::hint::select_unpredictable;

use super::program::{Instruction, KIND_BYTE, Lookup, Source, Write};
use super::supply::Supply;
use super::tables::{Mask, PIECE_BYTE, Tables};

/// The boards that a level holds. A byte indexes them, so no bound needs checking.
pub const CAPACITY: usize = 256;

/// A partial board: `W` words of free choices, and `SLOTS` open edges.
#[derive(Clone, Copy)]
pub struct State<const W: usize, const SLOTS: usize> {
    pub free: Mask<W>,
    pub slots: [u8; SLOTS],
    pub supply: Supply,
    /// The last piece laid, as 64 times its word plus its bit.
    pub choice: u16,
    /// In the level above.
    pub parent: u8,
}

/// The choices still to try on one board.
#[derive(Clone, Copy)]
pub struct Agenda {
    pub untried: u64,
    /// 64 times the word of the mask that `untried` is.
    pub first_choice: u16,
    pub state: u8,
}

#[derive(Clone)]
pub struct Level<const W: usize, const SLOTS: usize> {
    pub states: [State<W, SLOTS>; CAPACITY],
    pub agendas: [Agenda; CAPACITY],
    /// The agendas in use, and the first with choices left.
    pub len: usize,
    pub next: u8,
    /// The choices left on all agendas together.
    pub pending: usize,
}

impl<const W: usize, const SLOTS: usize> Default for Level<W, SLOTS> {
    fn default() -> Self {
        let state = State {
            free: [0; W],
            slots: [0; SLOTS],
            supply: Supply::default(),
            choice: 0,
            parent: 0,
        };
        let agenda = Agenda { untried: 0, first_choice: 0, state: 0 };
        Self { states: [state; CAPACITY], agendas: [agenda; CAPACITY], len: 0, next: 0, pending: 0 }
    }
}

impl<const W: usize, const SLOTS: usize> Level<W, SLOTS> {
    /// Draws up the agendas of the empty board, whose choices may lie in any word.
    #[inline(always)]
    pub fn list_first_choices(&mut self, tables: &Tables<W>) {
        (self.states[0].free, self.states[0].supply) =
            (tables.initially_free, tables.ledger.initial);
        for word in 0..W {
            let untried = tables.initially_free[word] & tables.allowed[0][word];
            self.agendas[word] = Agenda { untried, first_choice: 64 * word as u16, state: 0 };
        }
        self.len = W;
        self.keep_choices(|_| true);
    }

    /// Draws up the agendas of the first `boards` states, which are at `depth`.
    #[inline(always)]
    pub fn list_choices(
        &mut self,
        boards: usize,
        step: &Instruction,
        depth: usize,
        tables: &Tables<W>,
    ) {
        let (lead, allowed) = (step.lead_value.unwrap_or(Source::Fixed(0)), tables.allowed[depth]);
        // Each arm is the same loop, unrolled for its number of lookups.
        match *step.by_slot {
            [] => self.look_up(boards, lead, [], allowed, tables),
            [a] => self.look_up(boards, lead, [a], allowed, tables),
            [a, b] => self.look_up(boards, lead, [a, b], allowed, tables),
            [a, b, c] => self.look_up(boards, lead, [a, b, c], allowed, tables),
            [a, b, c, d] => self.look_up(boards, lead, [a, b, c, d], allowed, tables),
            [a, b, c, d, e, ..] => self.look_up(boards, lead, [a, b, c, d, e], allowed, tables),
        }
    }

    #[inline(always)]
    fn look_up<const LOOKUPS: usize>(
        &mut self,
        boards: usize,
        lead: Source,
        lookups: [Lookup; LOOKUPS],
        allowed: Mask<W>,
        tables: &Tables<W>,
    ) {
        let lookups = lookups.map(|l| (tables.masks[l.table.index()], usize::from(l.key) % SLOTS));
        let word_of = tables.word_of;
        let (mut len, mut pending) = (0, 0);
        for (index, state) in self.states[..boards].iter().enumerate() {
            let word = match lead {
                _ if W == 1 => 0,
                Source::Slot(_) if LOOKUPS > 0 => word_of[usize::from(state.slots[lookups[0].1])],
                Source::Slot(_) => 0,
                Source::Fixed(value) => word_of[usize::from(value)],
            };
            let word = usize::from(word) % W;
            let mut untried = state.free[word] & allowed[word];
            for (masks, slot) in lookups {
                untried &= masks[usize::from(state.slots[slot])][word];
            }
            self.agendas[len % CAPACITY] =
                Agenda { untried, first_choice: 64 * word as u16, state: index as u8 };
            len += usize::from(untried != 0);
            pending += untried.count_ones() as usize;
        }
        (self.len, self.next, self.pending) = (len, 0, pending);
    }

    /// Lays the next `count` choices, in order, and returns how many boards reach `below`.
    #[inline(always)]
    pub fn lay<const S: usize>(
        &mut self,
        count: usize,
        step: &Instruction,
        below: &mut Self,
        tables: &Tables<W>,
    ) -> usize {
        let left = step.free_faces_left;
        // Each arm is the same loop, unrolled for its numbers of sides.
        let boards = match (&*step.opened, &*step.free_sides) {
            (&[a], []) => self.lay_each::<S>(count, &[a], &[], left, below, tables),
            (&[a, b], []) => self.lay_each::<S>(count, &[a, b], &[], left, below, tables),
            (&[a], &[f]) if S == 3 => self.lay_each::<S>(count, &[a], &[f], left, below, tables),
            (opened, free) => self.lay_each::<S>(count, opened, free, left, below, tables),
        };
        if let Some(slot) = step.kind_slot {
            for state in &mut below.states[..boards] {
                let choice = tables.choices.as_flattened()[usize::from(state.choice)];
                state.slots[usize::from(slot)] = choice[usize::from(KIND_BYTE)];
            }
        }
        boards
    }

    #[inline(always)]
    fn lay_each<const S: usize>(
        &mut self,
        count: usize,
        opened: &[Write],
        free_sides: &[u8],
        free_faces_left: u32,
        below: &mut Self,
        tables: &Tables<W>,
    ) -> usize {
        let Tables { choices, toggles, ledger, .. } = *tables;
        let (mut next, mut boards) = (self.next, 0);
        let mut untried = self.agendas[usize::from(next)].untried;
        for _ in 0..count {
            let agenda = &self.agendas[usize::from(next)];
            let parent = &self.states[usize::from(agenda.state)];
            let first_choice = if W == 1 { 0 } else { usize::from(agenda.first_choice) };
            let index = (first_choice + untried.trailing_zeros() as usize) % (64 * W);
            let choice = &choices.as_flattened()[index];
            let toggle = &toggles[usize::from(choice[PIECE_BYTE])];

            let child = &mut below.states[boards % CAPACITY];
            child.free = std::array::from_fn(|word| parent.free[word] ^ toggle[word]);
            (child.slots, child.choice, child.parent) = (parent.slots, index as u16, agenda.state);
            let mut supply = parent.supply;
            for write in opened {
                let value = choice[usize::from(write.byte) % 8];
                child.slots[usize::from(write.slot) % SLOTS] = value;
                ledger.open(&mut supply, value);
            }
            for &side in free_sides {
                ledger.face_outwards(&mut supply, choice[usize::from(side) % 8]);
            }
            if S == 3 {
                child.supply = supply;
                let is_even =
                    free_sides.is_empty() || ledger.covers_odd_values(supply, free_faces_left);
                boards += usize::from(ledger.is_solvent(supply) & is_even);
            } else {
                boards += 1;
            }

            let rest = untried & untried.wrapping_sub(1);
            let following = self.agendas[usize::from(next.wrapping_add(1))].untried;
            untried = select_unpredictable(rest == 0, following, rest);
            next = next.wrapping_add(u8::from(rest == 0));
        }
        self.agendas[usize::from(next)].untried = untried;
        (self.next, self.pending) = (next, self.pending - count);
        boards
    }

    /// Thins out fresh agendas. `keep` sees each choice in order.
    #[inline(always)]
    pub fn keep_choices(&mut self, mut keep: impl FnMut(usize) -> bool) {
        let (mut len, mut pending) = (0, 0);
        for index in 0..self.len {
            let mut agenda = self.agendas[index];
            let mut unseen = agenda.untried;
            while unseen != 0 {
                let bit = unseen.trailing_zeros();
                unseen &= unseen - 1;
                let is_dropped = !keep(usize::from(agenda.first_choice) + bit as usize);
                agenda.untried ^= u64::from(is_dropped) << bit;
            }
            self.agendas[len] = agenda;
            len += usize::from(agenda.untried != 0);
            pending += agenda.untried.count_ones() as usize;
        }
        (self.len, self.next, self.pending) = (len, 0, pending);
    }
}
