//! The partial boards of one generation, packed side by side.
//!
//! A state holds only what decides its future: the unused pieces and the open edges.

use std::ops::Range;

use super::log_score::Score;
use super::residual::{ChoiceInfo, Residual, Token, words_for};
use crate::{Arena, Stop};

/// A table that is indexed by a count has at least this many entries, so that any byte fits.
pub const MIN_TABLE_LEN: usize = 256;

/// The type of a state's counts and tokens. Bytes, where they suffice, make a state much smaller.
pub trait Counter: Copy + Send + Sync {
    fn of(number: usize) -> Self;
    fn get(self) -> usize;

    /// Reads a table at a count. For a byte, one bounds check serves every read of the table.
    #[inline(always)]
    fn look_up<T: Copy>(table: &[T], count: usize) -> T {
        match size_of::<Self>() {
            1 => table[..MIN_TABLE_LEN][usize::from(count as u8)],
            _ => table[count],
        }
    }

    #[inline(always)]
    fn add(&mut self, change: isize) {
        *self = Self::of(self.get().wrapping_add_signed(change));
    }
}

macro_rules! counter {
    ($type:ty) => {
        impl Counter for $type {
            #[inline(always)]
            fn of(number: usize) -> Self {
                number as Self
            }

            #[inline(always)]
            fn get(self) -> usize {
                self as usize
            }
        }
    };
}
counter!(u8);
counter!(u32);

/// The sizes of the parts of a state.
#[derive(Clone, Copy)]
pub struct Packing {
    pub words: usize,
    tokens: usize,
    repeated: usize,
    counters: usize,
    /// This number is added to each count of spare faces, so that a shortage stays positive.
    pub credit: usize,
    /// No count or token is larger than this.
    pub largest: usize,
}

impl Packing {
    pub fn of<const S: usize>(residual: &Residual<S>, allows_mismatches: bool) -> Self {
        let worst_shortage = (0..residual.tokens()).map(|token| {
            let (held, awaited) = (residual.held[token], residual.awaited[token]);
            if !allows_mismatches {
                awaited.saturating_sub(held) as usize
            } else if Some(token as Token) == residual.reserved {
                residual.slots
            } else {
                // The beam may use a token's last face while every open edge waits for it.
                residual.slots + awaited as usize
            }
        });
        // A child that fills two cells takes up to two spare faces on each of their sides.
        let credit = worst_shortage.max().unwrap_or(0) + 4 * S;
        let most_held = residual.held.iter().copied().max().unwrap_or(0) as usize;
        let (tokens, repeated) = (residual.tokens(), residual.repeated.len());
        Self {
            words: words_for(residual.candidates.choices.len()),
            tokens,
            repeated,
            // One extra slot, which always holds 0, serves the sides that have no open edge.
            counters: 2 * tokens + repeated + residual.slots + 1,
            credit,
            largest: tokens.max(most_held + credit + 1),
        }
    }

    pub fn fits_bytes(&self) -> bool {
        self.largest <= usize::from(u8::MAX)
    }

    pub fn bytes<C>(&self) -> usize {
        size_of::<Header>() + self.words * size_of::<u64>() + self.counters * size_of::<C>()
    }
}

/// What the beam knows of a state besides its contents.
#[derive(Clone, Copy, Default)]
pub struct Header {
    pub score: Score,
    /// The part of the score that each generation counts again.
    pub lookahead: Score,
    /// The hash is equal for states with the same unused pieces and the same open edges.
    pub hash: u32,
    /// The state's last entry in the history.
    pub link: u32,
}

/// The faces of one token on the unused pieces, indexed by [`HELD`] and [`SPARE`].
pub type FaceCounts<C> = [C; 2];
/// All of the faces.
pub const HELD: usize = 0;
/// The faces that no open edge waits for, plus the [`Packing::credit`].
pub const SPARE: usize = 1;

pub struct State<'a, C> {
    /// One bit per choice, set while its kind has pieces left.
    pub available: &'a mut [u64],
    /// The face counts of each token.
    pub tallies: &'a mut [FaceCounts<C>],
    /// The copies left of each of the [`Residual::repeated`] kinds.
    repeated: &'a mut [C],
    /// For each open edge, the token that the face which closes it must show.
    pub slots: &'a mut [C],
}

impl<C: Counter> State<'_, C> {
    /// One bit for each of the 64 choices from `start` on, set if it is available.
    #[inline(always)]
    pub fn available_from(&self, start: usize) -> u64 {
        bits_from(self.available, start)
    }

    #[inline(always)]
    pub fn has(&self, choice: usize) -> bool {
        self.available[choice / 64] >> (choice % 64) & 1 == 1
    }

    /// Whether a range has an available choice, or is too long to tell at once.
    #[inline(always)]
    pub fn may_have_any(&self, range: &Range<usize>) -> bool {
        range.start + (self.available_from(range.start).trailing_zeros() as usize) < range.end
    }

    /// How many pieces are left of an available choice.
    #[inline(always)]
    pub fn copies<const S: usize>(&self, info: &ChoiceInfo<S>) -> usize {
        info.repeated.map_or(1, |kind| self.repeated[kind as usize].get())
    }

    pub fn most_copies(&self) -> usize {
        self.repeated.iter().map(|copies| copies.get()).max().unwrap_or(0)
    }

    /// Uses up one piece of a choice.
    #[inline(always)]
    pub fn take<const S: usize>(&mut self, info: &ChoiceInfo<S>) {
        if let Some(kind) = info.repeated {
            let copies = &mut self.repeated[kind as usize];
            copies.add(-1);
            if copies.get() > 0 {
                return;
            }
        }
        for choice in info.turns {
            self.available[choice as usize / 64] &= !(1 << (choice % 64));
        }
    }

    #[inline(always)]
    pub fn held(&self, token: Token) -> usize {
        self.tallies[usize::from(token)][HELD].get()
    }

    #[inline(always)]
    pub fn spare(&self, token: Token) -> usize {
        self.tallies[usize::from(token)][SPARE].get()
    }

    #[inline(always)]
    pub fn tally(&mut self, token: Token) -> &mut FaceCounts<C> {
        &mut self.tallies[usize::from(token)]
    }
}

/// Cuts a range of choices into blocks of up to 64. Yields each block's first choice, and a mask
/// with one bit for each of its choices. An empty range yields one empty block.
#[inline(always)]
pub fn blocks(range: Range<usize>) -> impl Iterator<Item = (usize, u64)> {
    let mut next = Some(range.start);
    std::iter::from_fn(move || {
        let start = next?;
        next = (start + 64 < range.end).then_some(start + 64);
        Some((start, !u64::MAX.unbounded_shl((range.end - start) as u32)))
    })
}

/// The 64 bits of a set from bit `start` on.
#[inline(always)]
pub fn bits_from(words: &[u64], start: usize) -> u64 {
    let words = &words[start / 64..start / 64 + 2];
    // The shift is made in two parts, because it must give 0 when it comes to 64 bits.
    words[0] >> (start % 64) | (words[1] << 1) << (63 - start % 64)
}

/// The positions of the set bits.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        position
    })
}

pub struct States<'a, C> {
    packing: Packing,
    pub len: usize,
    pub headers: &'a mut [Header],
    words: &'a mut [u64],
    counters: &'a mut [C],
}

impl<'a, C: Counter> States<'a, C> {
    pub fn new(packing: Packing, capacity: usize, arena: &'a Arena) -> Result<Self, Stop> {
        Ok(Self {
            packing,
            len: 0,
            headers: arena.filled(capacity, Header::default())?,
            words: arena.filled(capacity * packing.words, u64::MAX)?,
            counters: arena.filled(capacity * packing.counters, C::of(0))?,
        })
    }

    /// Puts the empty board in a list that is new.
    pub fn start<const S: usize>(&mut self, residual: &Residual<S>) {
        self.len = 1;
        let credit = self.packing.credit;
        let state = self.state(0);
        for (token, tally) in state.tallies.iter_mut().enumerate() {
            let (held, awaited) = (residual.held[token] as usize, residual.awaited[token] as usize);
            *tally = [held, credit + held - awaited].map(C::of);
        }
        for (copies, &count) in state.repeated.iter_mut().zip(residual.repeated) {
            *copies = C::of(count as usize);
        }
    }

    #[inline(always)]
    pub fn state(&mut self, index: usize) -> State<'_, C> {
        let Packing { words, counters, tokens, repeated, .. } = self.packing;
        let counters = &mut self.counters[index * counters..][..counters];
        let (tallies, others) = counters.split_at_mut(2 * tokens);
        let (repeated, slots) = others.split_at_mut(repeated);
        let available = &mut self.words[index * words..][..words];
        State { available, tallies: tallies.as_chunks_mut().0, repeated, slots }
    }

    /// Appends a copy of a state of another list.
    #[inline(always)]
    pub fn push_copy(&mut self, from: &States<C>, index: usize, header: Header) -> State<'_, C> {
        let (Packing { words, counters, .. }, at) = (self.packing, self.len);
        self.words[at * words..][..words].copy_from_slice(&from.words[index * words..][..words]);
        self.counters[at * counters..][..counters]
            .copy_from_slice(&from.counters[index * counters..][..counters]);
        self.headers[at] = header;
        self.len += 1;
        self.state(at)
    }

    /// Overwrites the next state with a copy of this one. The header is not copied.
    #[inline(always)]
    pub fn copy_to_next(&mut self, index: usize) -> State<'_, C> {
        let (Packing { words, counters, .. }, next) = (self.packing, index + 1);
        self.words.copy_within(index * words..next * words, next * words);
        self.counters.copy_within(index * counters..next * counters, next * counters);
        self.state(next)
    }

    /// The index of the state with the best score.
    pub fn best(&self) -> usize {
        (0..self.len).max_by_key(|&index| self.headers[index].score).unwrap_or(0)
    }
}
