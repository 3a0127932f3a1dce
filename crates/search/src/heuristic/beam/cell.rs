//! What laying a piece on one cell does to a state, and to its score.

use std::array::from_fn;
use std::ops::Range;

use super::log_score::Score;
use super::residual::{ChoiceInfo, Residual, Sides, Token, rim_sides, set_of};
use super::score::Scores;
use super::states::{Counter, HELD, SPARE, State};
use crate::order::Side;
use crate::{Candidates, Faces};
use puzzle::random::scramble;

/// For each side, how many spare faces the piece that is laid uses up there. A matching face uses
/// none, since an edge was waiting for it. A free or mismatching face uses itself. A face that opens
/// an edge uses [`OPENING`].
pub type Spending<const S: usize> = [u8; S];

/// An opened edge uses up the face that opens it, and the mate that will close it.
const OPENING: u8 = 2;

/// One step of the plan, as tables that let a piece be laid without a branch.
#[derive(Clone, Copy)]
pub struct CellRule<const S: usize> {
    sides: [Side; S],
    /// The sides that ask for a token.
    pub constrained: Sides,
    /// The sides on the rim, where no mismatch is allowed.
    pub on_rim: Sides,
    /// The spending of a piece that matches on every side.
    pub spending: Spending<S>,
    /// For each side, the slot that holds the token which it asks for. The state's extra slot, which
    /// always holds 0, stands in for a side that is not known.
    reads: [u16; S],
    /// For each fixed side, the token that it asks for. The entries of other sides are 0.
    fixed: Faces<S>,
    /// For each side, the slot of the edge that it opens, or else the extra slot.
    writes: [u16; S],
    /// For each side, a mask that is all ones if the side opens an edge, and otherwise 0.
    opens: Faces<S>,
    /// For each side, the factor in the hash of the edge that it opens or closes.
    keys: [u32; S],
}

impl<const S: usize> CellRule<S> {
    pub fn new(residual: &Residual<S>, depth: usize) -> Self {
        let (step, extra_slot) = (&residual.steps[depth], residual.slots as u16);
        let sides = step.sides;
        let key = |slot| (scramble(!u64::from(slot)) >> 32) as u32;
        Self {
            sides,
            constrained: set_of(sides.map(Side::is_constrained)),
            on_rim: set_of(rim_sides(residual.board, step)),
            spending: sides.map(|side| side.faces_spent() as u8),
            reads: sides.map(|side| if let Side::Known(slot) = side { slot } else { extra_slot }),
            fixed: sides.map(|side| if let Side::Fixed(token) = side { token } else { 0 }),
            writes: sides.map(|side| if let Side::Opened(slot) = side { slot } else { extra_slot }),
            opens: sides.map(|side| if let Side::Opened(_) = side { Token::MAX } else { 0 }),
            keys: sides.map(|side| match side {
                Side::Opened(slot) => key(slot),
                Side::Known(slot) => key(slot).wrapping_neg(),
                Side::Fixed(_) | Side::Free => 0,
            }),
        }
    }

    /// Whether the first two sides are constrained, as when the cell closes a pyramid's hexagon.
    pub fn is_tight(&self) -> bool {
        self.constrained & 0b11 == 0b11
    }

    /// The token that each constrained side asks for. The entries of other sides are 0.
    #[inline(always)]
    pub fn wanted<C: Counter>(&self, state: &State<C>) -> Faces<S> {
        let mut wanted = self.fixed;
        for (token, &slot) in wanted.iter_mut().zip(&self.reads) {
            *token |= state.slots[usize::from(slot)].get() as Token;
        }
        wanted
    }

    #[inline(always)]
    pub fn mismatches(&self, faces: Faces<S>, wanted: Faces<S>) -> Sides {
        set_of::<S>(from_fn(|side| faces[side] != wanted[side])) & self.constrained
    }

    /// The spending of a piece that mismatches on these sides.
    #[inline(always)]
    pub fn spending_with(&self, mismatches: Sides) -> Spending<S> {
        from_fn(|side| self.spending[side] + (mismatches >> side & 1) as u8)
    }

    /// If this cell touches the next, returns the side of each that is their common edge.
    pub fn edge_to(&self, next: &Self) -> Option<[usize; 2]> {
        (0..S).find_map(|side| {
            let Side::Opened(slot) = self.sides[side] else { return None };
            Some([side, next.sides.iter().position(|&other| other == Side::Known(slot))?])
        })
    }

    /// About the most that a piece can gain on the sides that are not constrained.
    pub fn best_unconstrained_gain(&self, scores: &Scores) -> Score {
        let gains = self.sides.map(|side| match side {
            Side::Opened(_) => scores.best_opening,
            Side::Free => scores.best_freeing,
            Side::Known(_) | Side::Fixed(_) => 0,
        });
        gains.iter().sum()
    }

    /// What laying a piece adds to the hash.
    #[inline(always)]
    pub fn hash(&self, info: &ChoiceInfo<S>, wanted: Faces<S>) -> u32 {
        let mut hash = info.hash;
        for (side, wanted) in wanted.into_iter().enumerate() {
            let token = wanted | info.mates[side] & self.opens[side];
            hash = hash.wrapping_add(self.keys[side].wrapping_mul(u32::from(token)));
        }
        hash
    }

    /// Whether a beam that allows mismatches may lay a choice on this cell, which is step `depth`.
    pub fn admits(
        &self,
        residual: &Residual<S>,
        depth: usize,
        state: &State<u8>,
        choice: usize,
    ) -> bool {
        let faces = residual.candidates.choices[choice].faces;
        state.has(choice)
            && self.mismatches(faces, self.wanted(state)) & self.on_rim == 0
            && residual.choices_shaped(depth, 0)[choice / 64] >> (choice % 64) & 1 == 1
    }

    /// Lays a choice on the cell. All callers share one copy, to keep the binary small.
    #[inline(never)]
    pub fn lay<C: Counter>(&self, residual: &Residual<S>, state: &mut State<C>, choice: u32) {
        let (faces, info) =
            (residual.candidates.choices[choice as usize].faces, &residual.infos[choice as usize]);
        let (wanted, mut spending) = (self.wanted(state), self.spending);
        let mismatches = self.mismatches(faces, wanted);
        if mismatches != 0 {
            release(state, mismatches, wanted, 1);
            spending = self.spending_with(mismatches);
        }
        spend(state, faces, info.mates, spending, 1);
        self.take_and_open(state, info);
    }

    /// [Lays](Self::lay) a choice, and returns what that adds to the score and to the hash.
    #[inline(always)]
    pub fn lay_and_score<C: Counter>(
        &self,
        residual: &Residual<S>,
        scores: &Scores,
        state: &mut State<C>,
        choice: u32,
    ) -> (Score, u32) {
        let (entry, info) =
            (residual.candidates.choices[choice as usize], &residual.infos[choice as usize]);
        let wanted = self.wanted(state);
        let mismatches = self.mismatches(entry.faces, wanted);
        let mut gain = scores.of_taking::<C>(entry.kind, state.copies(info));
        let mut spending = self.spending;
        if mismatches != 0 {
            gain += release_and_score(state, mismatches, wanted, scores)
                - scores.charge(mismatches.count_ones());
            spending = self.spending_with(mismatches);
        }
        gain += spend_and_score(state, entry.faces, info.mates, spending, scores);
        self.take_and_open(state, info);
        (gain, self.hash(info, wanted))
    }

    /// Uses up a piece, and records the edges that it opens.
    #[inline(always)]
    fn take_and_open<C: Counter>(&self, state: &mut State<C>, info: &ChoiceInfo<S>) {
        for side in 0..S {
            let token = info.mates[side] & self.opens[side];
            state.slots[usize::from(self.writes[side])] = C::of(token.into());
        }
        state.take(info);
    }
}

/// What using up the faces that are wanted on `sides` adds to the score.
#[inline(always)]
pub fn gain_of_matching<const S: usize, C: Counter>(
    state: &State<C>,
    sides: Sides,
    wanted: Faces<S>,
    scores: &Scores,
) -> Score {
    let mut gain = 0;
    for (side, &token) in wanted.iter().enumerate() {
        gain -= C::look_up(scores.ln, state.held(token)) * (sides >> side & 1) as Score;
    }
    gain
}

/// What [spending](spend) these faces would add to the score.
#[inline(always)]
pub fn gain_of_faces<const S: usize, C: Counter>(
    state: &State<C>,
    faces: Faces<S>,
    spending: Spending<S>,
    scores: &Scores,
) -> Score {
    if scores.has_halves() {
        let counts = &|token| [state.held(token), state.spare(token)];
        return gain_of_halves(counts, &{ faces }, &{ spending }, scores);
    }
    let mut gain = 0;
    for side in 0..S {
        let (mut held, mut spare) = (state.held(faces[side]), state.spare(faces[side]));
        // A piece may show one token on several sides.
        for earlier in 0..side {
            let is_same = usize::from(faces[earlier] == faces[side]);
            held -= is_same;
            spare -= is_same * usize::from(spending[earlier]);
        }
        let after = C::look_up(scores.splits, spare - usize::from(spending[side]));
        gain += after.wrapping_sub(C::look_up(scores.splits, spare)) - C::look_up(scores.ln, held);
    }
    gain
}

/// [`gain_of_faces`] in a puzzle of opposite halves. `counts` gives a token's held and spare faces.
#[inline(never)]
fn gain_of_halves(
    counts: &dyn Fn(Token) -> [usize; 2],
    faces: &[Token],
    spending: &[u8],
    scores: &Scores,
) -> Score {
    let mut gain = 0;
    for (side, (&face, &spent)) in faces.iter().zip(spending).enumerate() {
        let mate = scores.mates[usize::from(face)];
        let ([mut held, mut spare], mut spare_mates) = (counts(face), counts(mate)[SPARE]);
        for (&earlier, &spent) in faces[..side].iter().zip(spending) {
            let (own, other) = (usize::from(spent > 0), usize::from(spent == OPENING));
            if earlier == face {
                (held, spare, spare_mates) = (held - 1, spare - own, spare_mates - other);
            }
            if earlier == mate {
                (spare, spare_mates) = (spare - other, spare_mates - own);
            }
        }
        gain -= scores.ln[held];
        if mate == face {
            gain += scores.splits[spare - usize::from(spent)].wrapping_sub(scores.splits[spare]);
        } else if spent > 0 {
            let after = [spare - 1, spare_mates - usize::from(spent == OPENING)];
            let before = scores.of_spare_halves([spare, spare_mates]);
            gain += scores.of_spare_halves(after).wrapping_sub(before);
        }
    }
    gain
}

/// Takes a piece's faces out of the tallies if `times` is 1, and puts them back if it is -1.
#[inline(always)]
pub fn spend<const S: usize, C: Counter>(
    state: &mut State<C>,
    faces: Faces<S>,
    mates: Faces<S>,
    spending: Spending<S>,
    times: isize,
) {
    for (face, spent) in faces.into_iter().zip(spending) {
        let tally = state.tally(face);
        tally[HELD].add(-times);
        tally[SPARE].add(-times * isize::from(spent));
    }
    if mates != faces {
        // With halves, the second face of each opened edge is the mate's, and not the face's own.
        for side in (0..S).filter(|&side| spending[side] == OPENING) {
            state.tally(faces[side])[SPARE].add(times);
            state.tally(mates[side])[SPARE].add(-times);
        }
    }
}

/// [Spends](spend) a piece's faces, and returns the gain in score.
#[inline(always)]
pub fn spend_and_score<const S: usize, C: Counter>(
    state: &mut State<C>,
    faces: Faces<S>,
    mates: Faces<S>,
    spending: Spending<S>,
    scores: &Scores,
) -> Score {
    if scores.has_halves() {
        let gain = gain_of_faces(state, faces, spending, scores);
        spend(state, faces, mates, spending, 1);
        return gain;
    }
    let mut gain = 0;
    for (face, spent) in faces.into_iter().zip(spending) {
        let tally = state.tally(face);
        let (held, spare) = (tally[HELD].get(), tally[SPARE].get());
        let left = spare - usize::from(spent);
        (tally[HELD], tally[SPARE]) = (C::of(held - 1), C::of(left));
        let change = C::look_up(scores.splits, left).wrapping_sub(C::look_up(scores.splits, spare));
        gain += change - C::look_up(scores.ln, held);
    }
    gain
}

/// A mismatching edge stops waiting for its token, which makes one face of that token spare.
/// This records that for each of `sides` if `times` is 1, and undoes it if `times` is -1.
#[inline(always)]
pub fn release<const S: usize, C: Counter>(
    state: &mut State<C>,
    mut sides: Sides,
    wanted: Faces<S>,
    times: isize,
) {
    while sides != 0 {
        state.tally(wanted[sides.trailing_zeros() as usize])[SPARE].add(times);
        sides &= sides - 1;
    }
}

/// [Releases](release) the faces that are wanted on `sides`, and returns the gain in score.
#[inline(always)]
pub fn release_and_score<const S: usize, C: Counter>(
    state: &mut State<C>,
    mut sides: Sides,
    wanted: Faces<S>,
    scores: &Scores,
) -> Score {
    let mut gain = 0;
    while sides != 0 {
        let token = wanted[sides.trailing_zeros() as usize];
        let before = scores.of_spare_faces(token, |it| state.spare(it));
        state.tally(token)[SPARE].add(1);
        gain += scores.of_spare_faces(token, |it| state.spare(it)).wrapping_sub(before);
        sides &= sides - 1;
    }
    gain
}

/// How to find the choices that match on some sides: by the longest run of adjacent ones.
#[derive(Clone, Copy, Default)]
pub struct Lookup {
    /// The run's first side. The choices that are found are read from this side on.
    pub lead: usize,
    pub run: usize,
}

impl Lookup {
    pub fn matching<const S: usize>(sides: Sides) -> Self {
        let run = |lead: usize| (0..S).take_while(|i| sides >> ((lead + i) % S) & 1 == 1).count();
        let lead = (0..S).rev().max_by_key(|&lead| run(lead)).unwrap_or(0);
        Self { lead, run: run(lead) }
    }

    /// The choices that match on the first two sides of the run.
    #[inline(always)]
    pub fn range<const S: usize>(
        self,
        candidates: &Candidates<S>,
        wanted: Faces<S>,
    ) -> Range<usize> {
        let wanted_at = |offset| (self.run > offset).then(|| wanted[(self.lead + offset) % S]);
        candidates.starting_with(wanted_at(0), wanted_at(1))
    }
}
