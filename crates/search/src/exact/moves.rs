//! The moves that a batch of boards has left to try, as bit sets.

use std::hint::select_unpredictable;

pub const MAX_BOARDS: usize = 1 << (32 - Move::ENTRY_BITS);

/// The most moves in a set.
pub const SET_SIZE: usize = 64;

/// The top bits hold the index of a board in its batch, and the others the table entry that is laid
/// on that board.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct Move(u32);

impl Move {
    pub const ENTRY_BITS: u32 = 23;

    #[inline(always)]
    pub fn new(board: usize, entry: u32) -> Self {
        Self(((board as u32) << Self::ENTRY_BITS) + entry)
    }

    #[inline(always)]
    pub fn board(self) -> usize {
        (self.0 >> Self::ENTRY_BITS) as usize
    }

    #[inline(always)]
    pub fn entry(self) -> usize {
        (self.0 % (1 << Self::ENTRY_BITS)) as usize
    }

    /// The move for one bit of a set whose lowest bit is this move.
    #[inline(always)]
    fn plus(self, bit: usize) -> Self {
        Self(self.0 + bit as u32)
    }
}

/// The moves of a batch, in sets of up to 64. After [`open`](Self::open), no set is empty.
#[derive(Clone, Default)]
pub struct MoveSets {
    /// For each set: a bit for each move still to try, and the move that its lowest bit stands for.
    pub untried: Vec<u64>,
    pub firsts: Vec<Move>,
    len: usize,
    next: usize,
    /// The number of moves left in all the sets.
    pub pending: usize,
}

impl MoveSets {
    /// Makes room for this many sets, and for one more that `take_each` reads ahead.
    #[inline]
    pub fn make_room(&mut self, sets: usize) {
        if self.untried.len() <= sets {
            let places = sets.next_power_of_two() + 1;
            self.untried.resize(places, 0);
            self.firsts.resize(places, Move::default());
        }
    }

    /// Starts on those of the first `len` sets that are not empty.
    #[inline(always)]
    pub fn open(&mut self, len: usize) {
        let (sets, firsts) = (&mut self.untried[..len], &mut self.firsts[..len]);
        let (mut kept, mut pending) = (0, 0);
        for index in 0..len {
            let (untried, first) = (sets[index], firsts[index]);
            (sets[kept], firsts[kept]) = (untried, first);
            kept += usize::from(untried != 0);
            pending += untried.count_ones() as usize;
        }
        (self.len, self.next, self.pending) = (kept, 0, pending);
    }

    /// Takes the next `count` of the pending moves.
    #[inline(always)]
    pub fn take_each(&mut self, count: usize, mut make: impl FnMut(Move)) {
        let (firsts, following) = (&self.firsts[..self.len], &self.untried[1..][..self.len]);
        let (mut next, mut untried) = (self.next, self.untried[self.next]);
        for _ in 0..count {
            let (first, following) = (firsts[next], following[next]);
            make(first.plus(take_first(&mut untried, &mut next, following)));
        }
        (self.untried[next], self.next, self.pending) = (untried, next, self.pending - count);
    }

    /// The first of the moves that are pending.
    pub fn next_move(&self) -> Move {
        self.firsts[self.next].plus(self.untried[self.next].trailing_zeros() as usize)
    }

    /// Drops the moves that `keep` rejects. No move may have been taken yet. `keep` sees the moves
    /// in order.
    pub fn keep_moves(&mut self, mut keep: impl FnMut(Move) -> bool) {
        for (untried, first) in self.untried[..self.len].iter_mut().zip(&self.firsts) {
            let mut unseen = *untried;
            while unseen != 0 {
                let is_kept = keep(first.plus(unseen.trailing_zeros() as usize));
                let rest = unseen & (unseen - 1);
                *untried ^= select_unpredictable(is_kept, 0, unseen ^ rest);
                unseen = rest;
            }
        }
        self.open(self.len);
    }
}

/// Takes the lowest bit out of the set at `index`. If it was the last, goes on to the `following` set.
#[inline(always)]
pub fn take_first(set: &mut u64, index: &mut usize, following: u64) -> usize {
    let (bit, rest) = (set.trailing_zeros(), *set & set.wrapping_sub(1));
    *set = select_unpredictable(rest == 0, following, rest);
    *index += usize::from(rest == 0);
    bit as usize
}
