//! One generation of partial boards, packed side by side.
//!
//! A state holds only what decides its future: the pieces left and the open edges.

use std::ops::Range;

use super::residual::{Residual, Taking, Token};
use super::score::Score;
use crate::order::Side;
use crate::{Arena, Stop};

/// A counter or a token. Small problems use bytes, which makes their states a third of the size.
pub trait Small: Copy + Send + Sync {
    fn of(number: usize) -> Self;
    fn get(self) -> usize;
}

macro_rules! small {
    ($type:ty) => {
        impl Small for $type {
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
small!(u8);
small!(u32);

/// Where each part of a state lies.
#[derive(Clone, Copy)]
pub struct Packing {
    words: usize,
    tokens: usize,
    repeated: usize,
    smalls: usize,
    /// Added to each count of spare faces, so that an overdrawn one stays positive.
    pub credit: usize,
    /// No counter or token is larger.
    pub largest: usize,
}

impl Packing {
    pub fn of<const S: usize>(residual: &Residual<S>, allows_mismatches: bool) -> Self {
        let pairs = residual.held.iter().zip(residual.awaited);
        let shortage = |(&held, &awaited): (&u32, &u32)| awaited.saturating_sub(held) as usize;
        let fixed =
            residual.awaited.iter().zip(0..).filter(|&(_, token)| Some(token) != residual.reserved);
        // A lenient beam may spend a token's last face while every open edge waits for it.
        let debt = match allows_mismatches {
            true => residual.slots + fixed.map(|(&awaited, _)| awaited as usize).max().unwrap_or(0),
            false => pairs.map(shortage).max().unwrap_or(0),
        };
        let credit = debt + 4 * S;
        let most_held = residual.held.iter().copied().max().unwrap_or(0) as usize;
        let (tokens, repeated) = (residual.tokens(), residual.repeated.len());
        Self {
            words: words_for(residual.candidates.choices.len()),
            tokens,
            repeated,
            // One more slot takes the faces that open no edge.
            smalls: 2 * tokens + repeated + residual.slots + 1,
            credit,
            largest: tokens.max(most_held + credit + 1),
        }
    }

    pub fn fits_bytes(&self) -> bool {
        self.largest <= usize::from(u8::MAX)
    }

    pub fn bytes<C>(&self) -> usize {
        size_of::<Mark>() + self.words * size_of::<u64>() + self.smalls * size_of::<C>()
    }
}

/// What the beam knows of a state besides its contents.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub score: Score,
    /// The part of the score that each generation counts anew.
    pub lookahead: Score,
    /// Equal for states with the same pieces left and the same open edges.
    pub hash: u32,
    /// The state's last entry in the history.
    pub link: u32,
}

/// The faces of one token on the pieces left.
pub type FaceCounts<C> = [C; 2];
pub const HELD: usize = 0;
/// Those that no open edge waits for, plus the [`Packing::credit`].
pub const SPARE: usize = 1;

pub struct State<'a, C> {
    /// One bit per choice, set while its kind has pieces left.
    available: &'a mut [u64],
    /// By token.
    pub tallies: &'a mut [FaceCounts<C>],
    repeated: &'a mut [C],
    pub slots: &'a mut [C],
}

impl<C: Small> State<'_, C> {
    /// Which of 64 choices are available.
    #[inline(always)]
    fn available_from(&self, start: usize) -> u64 {
        bits_from(self.available, start)
    }

    #[inline(always)]
    pub fn has(&self, choice: usize) -> bool {
        self.available[choice / 64] >> (choice % 64) & 1 == 1
    }

    /// What a side asks for, if it is constrained.
    #[inline(always)]
    pub fn token_on(&self, side: Side) -> Token {
        match side {
            Side::Known(slot) => self.slots[usize::from(slot)].get() as Token,
            Side::Fixed(token) => token,
            Side::Opened(_) | Side::Free => 0,
        }
    }

    /// Calls `visit` with each available choice of a range whose bit is set in `among`.
    #[inline(always)]
    pub fn each_among(&self, among: &[u64], mut range: Range<usize>, mut visit: impl FnMut(usize)) {
        loop {
            let in_range = !(u64::MAX.unbounded_shl((range.end - range.start) as u32));
            let bits = self.available_from(range.start) & bits_from(among, range.start);
            ones(bits & in_range).for_each(|bit| visit(range.start + bit));
            range.start += 64;
            if range.start >= range.end {
                return;
            }
        }
    }

    /// Whether a range has an available choice, or is too long to tell at once.
    #[inline(always)]
    pub fn may_have_any(&self, range: &Range<usize>) -> bool {
        range.start + (self.available_from(range.start).trailing_zeros() as usize) < range.end
    }

    /// Calls `visit` with each available choice of a range that passes a `sieve`.
    ///
    /// The sieve runs ahead over 64 choices at a time, so that its verdicts need no branch.
    #[inline(always)]
    pub fn each_available(
        &mut self,
        mut range: Range<usize>,
        mut sieve: impl FnMut(&Self, usize) -> bool,
        mut visit: impl FnMut(&mut Self, usize),
    ) {
        while range.start < range.end {
            let in_range = u64::MAX >> 64usize.saturating_sub(range.end - range.start);
            let mut passed = 0;
            for bit in ones(self.available_from(range.start) & in_range) {
                passed |= u64::from(sieve(self, range.start + bit)) << bit;
            }
            for bit in ones(passed) {
                visit(self, range.start + bit);
            }
            range.start += 64;
        }
    }

    /// How many pieces are left of an available choice.
    #[inline(always)]
    pub fn copies<const S: usize>(&self, taking: &Taking<S>) -> usize {
        taking.repeated.map_or(1, |kind| self.repeated[kind as usize].get())
    }

    pub fn most_copies(&self) -> usize {
        self.repeated.iter().map(|copies| copies.get()).max().unwrap_or(0)
    }

    #[inline(always)]
    pub fn take<const S: usize>(&mut self, taking: &Taking<S>) {
        if let Some(kind) = taking.repeated {
            let copies = &mut self.repeated[kind as usize];
            *copies = C::of(copies.get() - 1);
            if copies.get() > 0 {
                return;
            }
        }
        for choice in taking.turns {
            self.available[choice as usize / 64] &= !(1 << (choice % 64));
        }
    }

    #[inline(always)]
    pub fn held(&self, token: Token) -> usize {
        self.tallies[usize::from(token)][HELD].get()
    }

    #[inline(always)]
    pub fn tally(&mut self, token: Token) -> &mut FaceCounts<C> {
        &mut self.tallies[usize::from(token)]
    }
}

/// The length of a set of so many bits, with the spare word that [`bits_from`] reads.
pub fn words_for(bits: usize) -> usize {
    bits / 64 + 2
}

#[inline(always)]
fn bits_from(words: &[u64], start: usize) -> u64 {
    let words = &words[start / 64..start / 64 + 2];
    ((u128::from(words[1]) << 64 | u128::from(words[0])) >> (start % 64)) as u64
}

/// The places of the set bits.
#[inline(always)]
pub fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

pub struct States<'a, C> {
    packing: Packing,
    pub len: usize,
    pub marks: &'a mut [Mark],
    words: &'a mut [u64],
    smalls: &'a mut [C],
}

impl<'a, C: Small> States<'a, C> {
    pub fn new(packing: Packing, width: usize, arena: &'a Arena) -> Result<Self, Stop> {
        Ok(Self {
            packing,
            len: 0,
            marks: arena.filled(width, Mark::default())?,
            words: arena.filled(width * packing.words, u64::MAX)?,
            smalls: arena.filled(width * packing.smalls, C::of(0))?,
        })
    }

    /// Makes a new generation hold the empty board.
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
        let Packing { words, smalls, tokens, repeated, .. } = self.packing;
        let (tallies, others) = self.smalls[index * smalls..][..smalls].split_at_mut(2 * tokens);
        let (repeated, slots) = others.split_at_mut(repeated);
        let available = &mut self.words[index * words..][..words];
        State { available, tallies: tallies.as_chunks_mut().0, repeated, slots }
    }

    /// Appends a copy of a state of another generation.
    #[inline(always)]
    pub fn push_copy(&mut self, from: &States<C>, index: usize, mark: Mark) -> State<'_, C> {
        let (Packing { words, smalls, .. }, at) = (self.packing, self.len);
        self.words[at * words..][..words].copy_from_slice(&from.words[index * words..][..words]);
        self.smalls[at * smalls..][..smalls]
            .copy_from_slice(&from.smalls[index * smalls..][..smalls]);
        self.marks[at] = mark;
        self.len += 1;
        self.state(at)
    }

    /// Overwrites the next state with a copy of this one, but for its mark.
    #[inline(always)]
    pub fn copy_to_next(&mut self, index: usize) -> State<'_, C> {
        let (Packing { words, smalls, .. }, next) = (self.packing, index + 1);
        self.words.copy_within(index * words..next * words, next * words);
        self.smalls.copy_within(index * smalls..next * smalls, next * smalls);
        self.state(next)
    }

    /// The state with the best score.
    pub fn leader(&self) -> usize {
        (0..self.len).max_by_key(|&index| self.marks[index].score).unwrap_or(0)
    }
}
