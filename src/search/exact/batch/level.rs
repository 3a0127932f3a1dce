//! The boards between two blocks, and the loops that all the time is spent in.
//!
//! They write their output unconditionally and advance by 0 or 1, so that whether a board
//! survives is data, never a jump for the processor to mispredict.

use std::hint::select_unpredictable;

use super::Tables;
use super::pieces::{Mask, xor};
use super::program::Instruction;
use super::table::Entry;
use crate::search::cpu::{CHUNK, Cpu};
use crate::search::exact::supply::{Ledger, Supply};

pub const MOST_BOARDS: usize = 256;
pub const MOST_AGENDAS: usize = 1024;

const SLOTS: usize = 32;

/// The slots of open edges come first. This one keeps the kind on the first cell.
pub const KIND_SLOT: usize = SLOTS - 2;

/// Takes the outputs that nothing will read.
pub const SPARE_SLOT: usize = SLOTS - 1;

/// A partial board, in one cache line.
#[derive(Clone, Copy, Default)]
#[repr(C, align(64))]
struct State {
    slots: [u8; SLOTS],
    free: Mask,
    supply: Supply,
}

/// A board of some level in the top byte, and an entry for its next block in the rest.
#[derive(Clone, Copy)]
pub struct Move(u32);

impl Move {
    #[inline(always)]
    pub fn board(self) -> usize {
        (self.0 >> 24) as usize
    }

    #[inline(always)]
    pub fn entry(self) -> usize {
        (self.0 & 0xff_ffff) as usize
    }
}

/// A chunk of moves: the first in the high half, and a bit for each one still to try in the low.
#[derive(Clone, Copy)]
struct Agenda(u64);

impl Agenda {
    #[inline(always)]
    fn new(board: usize, first_entry: u32, untried: u32) -> Self {
        Self((board as u64) << 56 | u64::from(first_entry) << 32 | u64::from(untried))
    }

    #[inline(always)]
    fn first(self) -> Move {
        Move((self.0 >> 32) as u32)
    }

    #[inline(always)]
    fn untried(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn split_first(self) -> (Move, Self) {
        (Move(self.first().0 + self.0.trailing_zeros()), Self(self.0 & self.0.wrapping_sub(1)))
    }
}

/// The agendas written so far, and the moves on them.
#[derive(Default)]
struct Tally {
    agendas: usize,
    moves: usize,
}

impl Tally {
    /// An empty agenda is written too, and overwritten by the next.
    #[inline(always)]
    fn push(&mut self, agendas: &mut [Agenda; MOST_AGENDAS + 1], agenda: Agenda) {
        agendas[self.agendas % MOST_AGENDAS] = agenda;
        self.agendas += usize::from(agenda.untried() != 0);
        self.moves += agenda.untried().count_ones() as usize;
    }
}

pub struct Level {
    boards: [State; MOST_BOARDS],
    /// By board: the move in the level above that made it.
    pub origins: [Move; MOST_BOARDS],
    /// None is empty.
    agendas: [Agenda; MOST_AGENDAS + 1],
    len: usize,
    /// The first agenda with moves left, and the moves left on all of them.
    next: usize,
    pub pending: usize,
}

impl Default for Level {
    fn default() -> Self {
        Self {
            boards: [State::default(); MOST_BOARDS],
            origins: [Move(0); MOST_BOARDS],
            agendas: [Agenda(0); MOST_AGENDAS + 1],
            len: 0,
            next: 0,
            pending: 0,
        }
    }
}

impl Level {
    /// Makes board 0 the empty board, and draws up its agendas.
    pub fn start(&mut self, tables: &Tables) {
        let supply = tables.ledger.map_or(Supply::default(), |ledger| ledger.initial);
        self.boards[0] = State { slots: [0; SLOTS], free: tables.pieces.initially_free, supply };
        self.list_moves(1, &tables.program.instructions[0], tables);
    }

    /// Draws up the agendas of the first `boards` boards, for `block`.
    #[inline(always)]
    pub fn list_moves(&mut self, boards: usize, block: &Instruction, tables: &Tables) {
        // Each arm is the same loop, unrolled for its number of cells.
        match block.cells.len() {
            1 => self.list_for_cells::<1>(boards, block, tables),
            2 => self.list_for_cells::<2>(boards, block, tables),
            3 => self.list_for_cells::<3>(boards, block, tables),
            _ => self.list_for_cells::<4>(boards, block, tables),
        }
        for &cell in &*block.tied_cells {
            self.break_symmetry(tables.of(block).needs(cell.into()), tables);
        }
    }

    #[inline(always)]
    fn list_for_cells<const CELLS: usize>(
        &mut self,
        boards: usize,
        block: &Instruction,
        tables: &Tables,
    ) {
        match *block.keys {
            [] => self.sift::<CELLS, 0>(boards, [], block, tables),
            [a] => self.sift::<CELLS, 1>(boards, [a], block, tables),
            [a, b] => self.sift::<CELLS, 2>(boards, [a, b], block, tables),
            [a, b, c] => self.sift::<CELLS, 3>(boards, [a, b, c], block, tables),
            [a, b, c, d, ..] => self.sift::<CELLS, 4>(boards, [a, b, c, d], block, tables),
        }
    }

    /// Looks each board's list up by its key, and keeps the entries whose pieces are all free.
    #[inline(always)]
    fn sift<const CELLS: usize, const KEYS: usize>(
        &mut self,
        boards: usize,
        keys: [u8; KEYS],
        block: &Instruction,
        tables: &Tables,
    ) {
        tables.cpu.run(
            #[inline(always)]
            move |cpu| {
                let table = tables.of(block);
                let (starts, needs): (_, [_; CELLS]) =
                    (table.starts, std::array::from_fn(|cell| table.needs(cell)));
                let (keys, values) =
                    (keys.map(|slot| usize::from(slot) % SLOTS), tables.pieces.values as u32);
                let mut tally = Tally::default();
                for (index, board) in self.boards[..boards].iter().enumerate() {
                    let key = keys
                        .iter()
                        .rfold(0, |key, &slot| key * values + u32::from(board.slots[slot]))
                        as usize;
                    let (end, mut first) = (starts[key + 1], starts[key]);
                    while end - first > CHUNK as u32 {
                        rarely();
                        tally.push(
                            &mut self.agendas,
                            Agenda::new(
                                index,
                                first,
                                cpu.all_free(&board.free, needs, first as usize, CHUNK),
                            ),
                        );
                        first += CHUNK as u32;
                    }
                    let untried =
                        cpu.all_free(&board.free, needs, first as usize, (end - first) as usize);
                    tally.push(&mut self.agendas, Agenda::new(index, first, untried));
                }
                (self.len, self.next, self.pending) = (tally.agendas, 0, tally.moves);
            },
        );
    }

    /// Drops the moves that put on a tied cell a piece that the symmetry rule forbids there.
    fn break_symmetry(&mut self, needs: &[u8], tables: &Tables) {
        tables.cpu.run(
            #[inline(always)]
            move |cpu| {
                self.thin_out(
                    #[inline(always)]
                    |agenda, board| {
                        let allowed = &tables.pieces.tied[usize::from(board.slots[KIND_SLOT])];
                        cpu.all_free(allowed, [needs], agenda.first().entry(), CHUNK)
                    },
                );
            },
        );
    }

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
                    for output in 0..OUTPUTS {
                        board.slots[slots[output]] = entry.outputs[output];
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

    /// Thins out fresh agendas. `keep` sees each move in order.
    pub fn keep_moves(&mut self, mut keep: impl FnMut(Move) -> bool) {
        self.thin_out(|mut unseen, _| {
            let mut kept = 0;
            while unseen.untried() != 0 {
                let (first, rest) = unseen.split_first();
                kept |= select_unpredictable(keep(first), unseen.untried() ^ rest.untried(), 0);
                unseen = rest;
            }
            kept
        });
    }

    /// Leaves on each fresh agenda only the moves whose bits `kept` returns.
    #[inline(always)]
    fn thin_out(&mut self, mut kept: impl FnMut(Agenda, &State) -> u32) {
        let mut tally = Tally::default();
        for index in 0..self.len.min(MOST_AGENDAS) {
            let agenda = self.agendas[index];
            let dropped = !kept(agenda, &self.boards[agenda.first().board()]);
            tally.push(&mut self.agendas, Agenda(agenda.0 & !u64::from(dropped)));
        }
        (self.len, self.pending) = (tally.agendas, tally.moves);
    }
}

/// Tells the compiler that a branch is seldom taken, so that the other keeps the registers.
#[cold]
fn rarely() {}
