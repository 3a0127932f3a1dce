//! What each face of a ring would add to the score, as a factor on the number of ways.

use std::array::from_fn;

use super::lanes::{ByToken, LANES, MAX_TOKENS, TokenSet, at};
use super::links::Role;
use crate::heuristic::beam::log_score::{Score, logarithm_of};
use crate::heuristic::beam::score::Scores;
use crate::heuristic::beam::states::{Counter, HELD, SPARE, State, ones};
use crate::numeric::exp;
use crate::order::Side;

#[derive(Clone)]
pub struct Weights {
    /// The factor for using a face, indexed by the number of held faces of its token.
    using: Vec<f32>,
    /// The further factors for opening an edge and for lying on a free side, indexed by the number
    /// of spare faces of the token.
    opening: Vec<f32>,
    freeing: Vec<f32>,
    /// The known sides of the links, each with the token that it asks for in each lane.
    wanted: Vec<(Side, [u32; LANES])>,
    by_role: Box<ByRole>,
}

/// The weight of a face of each token, for each [`Role`] of its side.
#[derive(Clone)]
struct ByRole {
    known: ByToken,
    opened: ByToken,
    free: ByToken,
    shared: ByToken,
}

impl Weights {
    pub fn new(scores: &Scores, known_sides: Vec<Side>) -> Self {
        let factor = |score: Score| exp(logarithm_of(score)) as f32;
        let spending = |faces: usize| {
            let splits = &*scores.splits;
            let change = move |spare: usize| match spare.checked_sub(faces) {
                Some(left) if left >= scores.credit && spare < scores.counts => {
                    factor(splits[left].wrapping_sub(splits[spare]))
                }
                _ => 0.0,
            };
            (0..splits.len()).map(change).collect()
        };
        let mut using: Vec<f32> =
            scores.ln[..scores.counts].iter().map(|&ln| factor(-ln)).collect();
        using.resize(scores.ln.len(), 0.0);
        let zeros = ByToken::ZEROS;
        Self {
            using,
            opening: spending(2),
            freeing: spending(1),
            wanted: known_sides.into_iter().map(|side| (side, [0; LANES])).collect(),
            by_role: Box::new(ByRole { known: zeros, opened: zeros, free: zeros, shared: zeros }),
        }
    }

    /// Puts a state's weights, and the tokens that it asks for, in one lane.
    #[inline(always)]
    pub fn load<C: Counter>(&mut self, lane: usize, state: &State<C>) {
        let (using, opening, freeing) = (&self.using[..], &self.opening[..], &self.freeing[..]);
        let ByRole { known, opened, free, shared } = &mut *self.by_role;
        for (token, tally) in state.tallies.iter().enumerate().take(MAX_TOKENS) {
            let (held, spare) = (tally[HELD].get(), tally[SPARE].get());
            let one_face = C::look_up(using, held);
            let one_edge = one_face * C::look_up(opening, spare);
            known.0[token].0[lane] = one_face;
            opened.0[token].0[lane] = one_edge;
            free.0[token].0[lane] = one_face * C::look_up(freeing, spare);
            shared.0[token].0[lane] = one_edge * C::look_up(using, held.saturating_sub(1));
        }
        for (side, tokens) in &mut self.wanted {
            tokens[lane] = match *side {
                Side::Known(slot) => state.slots[usize::from(slot)].get() as u32,
                Side::Fixed(token) => token.into(),
                Side::Opened(_) | Side::Free => unreachable!("a known side is constrained"),
            };
        }
    }

    /// The tokens that a side asks for in some lane, if the side is known.
    #[inline(always)]
    pub fn wanted(&self, role: Role) -> Option<TokenSet> {
        let Role::Known(side) = role else { return None };
        Some(self.wanted[side].1.iter().fold(0, |set, &token| set | 1 << at(token as u8)))
    }

    /// The weights of these tokens on a side. Those of a known side are written to `scratch`.
    #[inline(always)]
    pub fn of<'w>(&'w self, role: Role, tokens: TokenSet, scratch: &'w mut ByToken) -> &'w ByToken {
        match role {
            Role::Opened => &self.by_role.opened,
            Role::Free => &self.by_role.free,
            Role::Shared => &self.by_role.shared,
            Role::Known(side) => {
                let wanted = self.wanted[side].1;
                for token in ones(tokens) {
                    let known = self.by_role.known.0[token].0;
                    scratch.0[token].0 =
                        from_fn(
                            |lane| if wanted[lane] == token as u32 { known[lane] } else { 0.0 },
                        );
                }
                scratch
            }
        }
    }
}
