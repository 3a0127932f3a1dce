//! From agendas to the boards of the level below.

use std::hint::select_unpredictable;

use super::{KIND_SLOT, Level, MOST_AGENDAS, MOST_BOARDS, Move, SLOTS};
use crate::search::Cpu;
use crate::search::exact::batch::Tables;
use crate::search::exact::batch::pieces::xor;
use crate::search::exact::batch::program::Instruction;
use crate::search::exact::batch::table::Entry;
use crate::search::exact::supply::Ledger;

impl Level {
    /// Makes the next `count` moves, in order, and returns how many boards reach `below`.
    #[inline(always)]
    pub fn lay(
        &mut self,
        count: usize,
        block: &Instruction,
        below: &mut Self,
        tables: &Tables,
    ) -> usize {
        self.take_moves(&mut below.origins[..count], tables.cpu);
        let boards = match tables.ledger {
            Some(ledger) => below.keep_supplied(
                count,
                self,
                block,
                tables.of(block).entries,
                ledger,
                tables.cpu,
            ),
            None => count,
        };
        let context = (&*self, tables.of(block).entries, tables.cpu);
        // Each arm is the same loop, unrolled for its number of outputs.
        match *block.outputs {
            [] => below.make_boards(boards, [], context),
            [a] => below.make_boards(boards, [a], context),
            [a, b] => below.make_boards(boards, [a, b], context),
            [a, b, c] => below.make_boards(boards, [a, b, c], context),
            [a, b, c, d] => below.make_boards(boards, [a, b, c, d], context),
            [a, b, c, d, e] => below.make_boards(boards, [a, b, c, d, e], context),
            [a, b, c, d, e, f, ..] => below.make_boards(boards, [a, b, c, d, e, f], context),
        }
        if block.depth == 0 {
            for (board, origin) in below.boards[..boards].iter_mut().zip(&below.origins) {
                board.slots[KIND_SLOT] =
                    tables.pieces.choices[tables.of(block).choice(origin.entry(), 0)].kind;
            }
        }
        boards
    }

    /// Makes the first `boards` boards from their origins.
    #[inline(always)]
    fn make_boards<const OUTPUTS: usize>(
        &mut self,
        boards: usize,
        slots: [u8; OUTPUTS],
        (above, entries, cpu): (&Self, &[Entry], Cpu),
    ) {
        cpu.run(
            #[inline(always)]
            move |_| {
                let slots = slots.map(|slot| usize::from(slot) % SLOTS);
                for (board, origin) in self.boards[..boards].iter_mut().zip(&self.origins) {
                    let (parent, entry) = (&above.boards[origin.board()], &entries[origin.entry()]);
                    (board.slots, board.free) = (parent.slots, xor(parent.free, entry.toggle));
                    for (slot, value) in slots.into_iter().zip(entry.outputs) {
                        board.slots[slot] = value;
                    }
                }
            },
        );
    }

    #[inline(always)]
    fn take_moves(&mut self, moves: &mut [Move], cpu: Cpu) {
        cpu.run(
            #[inline(always)]
            move |_| {
                let mut next = self.next;
                let mut agenda = self.agendas[next];
                for taken in &mut *moves {
                    (*taken, agenda) = agenda.split_first();
                    let is_spent = agenda.untried() == 0;
                    agenda = select_unpredictable(
                        is_spent,
                        self.agendas[next % MOST_AGENDAS + 1],
                        agenda,
                    );
                    next += usize::from(is_spent);
                }
                self.agendas[next] = agenda;
                (self.next, self.pending) = (next, self.pending - moves.len());
            },
        );
    }

    /// Keeps those of the first `count` origins that pass the supply test, and notes their supply.
    #[inline(always)]
    fn keep_supplied(
        &mut self,
        count: usize,
        above: &Self,
        block: &Instruction,
        entries: &[Entry],
        ledger: &Ledger,
        cpu: Cpu,
    ) -> usize {
        let (left, context) = (block.free_faces_left, (above, entries, ledger));
        // Each arm is the same loop, unrolled for its number of free faces.
        match *block.free_outputs {
            [] => self.spend(count, [], left, context, cpu),
            [a] => self.spend(count, [a], left, context, cpu),
            [a, b] => self.spend(count, [a, b], left, context, cpu),
            _ => self.spend(count, &*block.free_outputs, left, context, cpu),
        }
    }

    #[inline(always)]
    fn spend(
        &mut self,
        count: usize,
        free_outputs: impl AsRef<[u8]>,
        free_faces_left: u32,
        (above, entries, ledger): (&Self, &[Entry], &Ledger),
        cpu: Cpu,
    ) -> usize {
        cpu.run(
            #[inline(always)]
            move |_| {
                let (free_outputs, mut kept) = ({ free_outputs }, 0);
                let (free_outputs, guards) = (free_outputs.as_ref(), ledger.guards);
                for index in 0..count.min(MOST_BOARDS) {
                    let origin = self.origins[index];
                    let (mut supply, entry) =
                        (above.boards[origin.board()].supply, &entries[origin.entry()]);
                    supply.counters = supply.counters.wrapping_sub(entry.expense);
                    for value in
                        free_outputs.iter().map(|&output| entry.outputs[usize::from(output % 8)])
                    {
                        // Nothing will close a free face, so half of its expense comes back.
                        supply.counters = supply.counters.wrapping_add(ledger.unit(value));
                        supply.odd ^= 1 << (value % 64);
                    }
                    (self.origins[kept % MOST_BOARDS], self.boards[kept % MOST_BOARDS].supply) =
                        (origin, supply);
                    let is_covered =
                        free_outputs.is_empty() || supply.odd.count_ones() <= free_faces_left;
                    kept += usize::from(guards.are_intact(supply.counters) & is_covered);
                }
                kept
            },
        )
    }
}
