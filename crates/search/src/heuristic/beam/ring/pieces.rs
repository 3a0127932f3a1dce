//! The pieces that a ring may use, listed by the tokens that they show.

use std::array::from_fn;

use super::lanes::{LANES, Lanes, MAX_TOKENS, TokenSet};
use crate::heuristic::beam::residual::Residual;
use crate::heuristic::beam::states::{Counter, State, ones};

/// The length of the tables of *live* pieces, which are those unused in some lane. The last entry is
/// working memory. A live piece that finds no room is ignored, so the beam may drop a good state.
pub const MAX_LIVE: usize = 256;

/// A face of a live piece. The live pieces are numbered afresh for each batch of states, so that the
/// tables which they index stay in the processor's first cache.
#[derive(Clone, Copy, Default)]
pub struct Face {
    /// Three times the piece's number, plus the side.
    pub index: u16,
    pub piece: u8,
    pub token: u8,
}

/// The faces of a piece, clockwise from any one of them.
pub type Reading = [Face; 3];

#[derive(Clone, Copy)]
struct Piece {
    tokens: [u8; 3],
    /// One of the piece's choices.
    choice: usize,
    /// How many pieces of the same kind come before this one.
    copy: usize,
    /// For a later copy, whether it is unused in each lane.
    is_unused: [bool; LANES],
}

#[derive(Clone)]
pub struct Pieces {
    pieces: Vec<Piece>,
    /// The pieces that are not the first of their kind.
    later_copies: Vec<usize>,
    /// Each lane's set of available choices, 32 bits at a time.
    available: Vec<[u32; LANES]>,
    /// For each live piece and each lane: 1 while the piece is unused, otherwise 0.
    pub is_unused: Box<[Lanes; MAX_LIVE]>,
    readings: Vec<Reading>,
    /// For each token, where the readings of the live pieces that start with it begin and end.
    ranges: [[u16; 2]; MAX_TOKENS],
}

impl Pieces {
    pub fn new<const S: usize>(residual: &Residual<S>) -> Self {
        let mut pieces = Vec::new();
        for (kind, turns) in residual.kinds.iter().zip(residual.candidates.turns_of) {
            let (tokens, choice) = (from_fn(|side| kind.faces[side] as u8), turns[0] as usize);
            let copies = 0..kind.count as usize;
            pieces.extend(copies.map(|copy| Piece {
                tokens,
                choice,
                copy,
                is_unused: [false; LANES],
            }));
        }
        let (mut ranges, mut start) = ([[0; 2]; MAX_TOKENS], 0);
        for (range, &faces) in ranges.iter_mut().zip(residual.held) {
            *range = [start; 2];
            start += faces as u16;
        }
        Self {
            later_copies: (0..pieces.len()).filter(|&piece| pieces[piece].copy > 0).collect(),
            pieces,
            available: vec![[0; LANES]; 2 * residual.candidates.choices.len().div_ceil(64)],
            is_unused: Box::new([Lanes::ZERO; MAX_LIVE]),
            readings: vec![Reading::default(); start.into()],
            ranges,
        }
    }

    /// Puts a state's unused pieces in one lane.
    #[inline(always)]
    pub fn load<const S: usize, C: Counter>(
        &mut self,
        lane: usize,
        state: &State<C>,
        residual: &Residual<S>,
    ) {
        let halves = self.available.as_chunks_mut().0;
        for ([low, high], &word) in halves.iter_mut().zip(&*state.available) {
            (low[lane], high[lane]) = (word as u32, (word >> 32) as u32);
        }
        for &index in &self.later_copies {
            let Piece { choice, copy, ref mut is_unused, .. } = self.pieces[index];
            is_unused[lane] = state.has(choice) && copy < state.copies(&residual.infos[choice]);
        }
    }

    /// Lists the live pieces, once every lane has been loaded.
    #[inline(always)]
    pub fn find_live(&mut self) {
        let (mut tokens, mut live) = ([[0; 3]; MAX_LIVE], 0u8);
        for piece in &self.pieces {
            let (words, bit) = (self.available[piece.choice / 32], 1 << (piece.choice % 32));
            self.is_unused[usize::from(live)].0 = match piece.copy {
                0 => from_fn(|lane| if words[lane] & bit == 0 { 0.0 } else { 1.0 }),
                _ => piece.is_unused.map(|is_unused| u8::from(is_unused).into()),
            };
            tokens[usize::from(live)] = piece.tokens;
            live = live
                .saturating_add((words.iter().fold(0, |any, word| any | word & bit) != 0).into());
        }
        self.ranges.iter_mut().for_each(|[start, end]| *end = *start);
        let readings = &mut self.readings[..];
        for (piece, tokens) in (0..live).zip(tokens) {
            let index = |side| 3 * u16::from(piece) + side as u16;
            let [a, b, c] = from_fn(|side| Face { index: index(side), piece, token: tokens[side] });
            for reading in [[a, b, c], [b, c, a], [c, a, b]] {
                let [_, end] = &mut self.ranges[usize::from(reading[0].token) % MAX_TOKENS];
                readings[usize::from(*end)] = reading;
                *end += 1;
            }
        }
    }

    /// The live pieces that show a token, each read from the face that shows it.
    #[inline(always)]
    pub fn showing(&self, token: usize) -> &[Reading] {
        let [start, end] = self.ranges[token];
        &self.readings[start.into()..end.into()]
    }

    /// The tokens that live pieces show `offset` sides clockwise of one of these tokens.
    #[inline(always)]
    pub fn tokens_after(&self, tokens: TokenSet, offset: usize) -> TokenSet {
        let mut after = 0;
        for token in ones(tokens) {
            for reading in self.showing(token) {
                after |= 1 << reading[offset].token;
            }
        }
        after
    }
}
