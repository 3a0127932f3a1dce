//! One step of the dynamic programming: the ways up to a link, from the ways up to the one before.

use super::lanes::{ByToken, Lanes, TokenSet, at};
use super::pieces::{MAX_LIVE, Pieces};
use crate::heuristic::beam::states::ones;

const MAX_FACES: usize = 3 * MAX_LIVE;
/// The sides of a link, as indices into [`Step::offsets`].
const ENTRY: usize = 0;
const EXIT: usize = 1;
const THIRD: usize = 2;

/// The ways to fill a chain up to some link.
#[derive(Clone)]
pub struct Ways {
    /// The ways in which the link shows each token to the next one.
    pub by_token: ByToken,
    /// The tokens whose ways may not be zero.
    pub tokens: TokenSet,
    /// The ways in which the link shows each face of each live piece. The next link subtracts them,
    /// so that no face meets itself.
    by_face: [Lanes; MAX_FACES],
    /// The first `len` of these are the faces whose ways may not be zero.
    faces: [u16; MAX_FACES],
    len: usize,
}

/// What the count of one link reads.
pub struct Step<'a> {
    /// Only the pieces that show one of these tokens on the link's *leading side* are tried.
    pub leading_tokens: TokenSet,
    /// How many sides clockwise of the leading side lie the entry, the exit and the third side.
    pub offsets: [usize; 3],
    /// The ways that reach the entry with each token.
    pub ways: &'a ByToken,
    pub entry_weights: &'a ByToken,
    pub third_weights: &'a ByToken,
    /// A further factor on every way.
    pub scale: Lanes,
}

impl Ways {
    pub const NONE: Self = Self {
        by_token: ByToken::ZEROS,
        tokens: 0,
        by_face: [Lanes::ZERO; MAX_FACES],
        faces: [0; MAX_FACES],
        len: 0,
    };

    /// Sets the ways by face to zero, as before the first link of a chain.
    #[inline(always)]
    pub fn clear_faces(&mut self) {
        for &face in &self.faces[..std::mem::take(&mut self.len)] {
            self.by_face[usize::from(face)] = Lanes::ZERO;
        }
    }

    /// Replaces these ways by those that follow `before`. The puzzle has `tokens` tokens.
    #[inline(always)]
    pub fn count(&mut self, step: &Step, before: &Self, pieces: &Pieces, tokens: usize) {
        self.clear_faces();
        self.by_token.0[..tokens].fill(Lanes::ZERO);
        match step.offsets {
            [0, _, _] => self.try_pieces::<ENTRY>(step, before, pieces),
            [_, 0, _] => self.try_pieces::<EXIT>(step, before, pieces),
            _ => self.try_pieces::<THIRD>(step, before, pieces),
        }
    }

    /// Tries the pieces that show a leading token on side `LEAD`. With that side as a constant, what
    /// depends on its token alone stays in registers.
    #[inline(always)]
    fn try_pieces<const LEAD: usize>(&mut self, step: &Step, before: &Self, pieces: &Pieces) {
        let (is_unused, mut len, mut shown) = (&*pieces.is_unused, 0, 0);
        for leading_token in ones(step.leading_tokens) {
            let mut sum = Lanes::ZERO;
            for reading in pieces.showing(leading_token) {
                let face =
                    |side: usize| reading[if side == LEAD { 0 } else { step.offsets[side] % 3 }];
                let token =
                    |side| at(if side == LEAD { leading_token as u8 } else { face(side).token });
                let weight = (step.entry_weights.0[token(ENTRY)] * step.scale)
                    * (step.third_weights.0[token(THIRD)]
                        * is_unused[usize::from(face(LEAD).piece)]);
                let own = before.by_face[usize::from(face(ENTRY).index)];
                let ways = (step.ways.0[token(ENTRY)] - own) * weight;
                if LEAD == EXIT {
                    sum = sum + ways;
                } else {
                    self.by_token.0[token(EXIT)] = self.by_token.0[token(EXIT)] + ways;
                }
                self.by_face[usize::from(face(EXIT).index)] = ways;
                self.faces[len] = face(EXIT).index;
                (len, shown) = (len + 1, shown | 1 << token(EXIT));
            }
            if LEAD == EXIT {
                self.by_token.0[leading_token] = sum;
            }
        }
        (self.len, self.tokens) = (len, shown);
    }
}
