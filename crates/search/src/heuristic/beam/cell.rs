//! One step of the plan, arranged so that laying a piece on it takes no decisions.

use std::array::from_fn;
use std::ops::Range;

use super::residual::{Residual, rim_sides};
use super::score::{Score, Scores, score_of};
use super::states::{HELD, SPARE, Small, State};
use crate::order::Side;
use crate::{Candidates, Faces};
use puzzle::random::scramble;
use puzzle::{Board, turned};

/// What a good child loses on a mismatching face, beside the penalty.
const MISMATCH_LOSS: Score = score_of(1.0);

/// A set of a cell's sides, one bit each.
pub type Sides = u32;

#[derive(Clone, Copy)]
pub struct CellRule<const S: usize> {
    sides: [Side; S],
    pub lead: usize,
    pub constrained: Sides,
    /// The sides on the rim of a grid, where no mismatch is allowed.
    pub rigid: Sides,
    /// By side: how many spare faces it takes.
    spends: [u8; S],
    /// By side: the slot that its face goes to.
    writes: [usize; S],
    /// By side: the factor in the hash of the edge that it opens or closes.
    keys: [u32; S],
}

impl<const S: usize> CellRule<S> {
    pub fn new(residual: &Residual<S>, depth: usize) -> Self {
        let step = &residual.steps[depth];
        let sides = step.sides;
        let key = |slot| (scramble(!u64::from(slot)) >> 32) as u32;
        let on_rim = rim_sides(residual.board, step);
        Self {
            sides,
            lead: step.lead.into(),
            constrained: set_of(sides.map(Side::is_constrained)),
            rigid: if Board::<S>::IS_PYRAMID { 0 } else { set_of(on_rim) },
            spends: sides.map(|side| side.faces_spent() as u8),
            writes: sides.map(|side| match side {
                Side::Opened(slot) => usize::from(slot),
                _ => residual.slots,
            }),
            keys: sides.map(|side| match side {
                Side::Opened(slot) => key(slot),
                Side::Known(slot) => key(slot).wrapping_neg(),
                Side::Fixed(_) | Side::Free => 0,
            }),
        }
    }

    /// Whether two sides are known, so that the cell closes a pyramid's hexagon.
    pub fn is_tight(&self) -> bool {
        self.constrained & 0b11 == 0b11
    }

    /// What each constrained side asks for.
    #[inline(always)]
    pub fn wanted<C: Small>(&self, state: &State<C>) -> Faces<S> {
        from_fn(|side| state.token_on(self.sides[side]))
    }

    #[inline(always)]
    pub fn mismatches(&self, faces: Faces<S>, wanted: Faces<S>) -> Sides {
        set_of::<S>(from_fn(|side| faces[side] != wanted[side])) & self.constrained
    }

    #[inline(always)]
    pub fn open_edges<C: Small>(&self, state: &mut State<C>, faces: Faces<S>) {
        for (&slot, face) in self.writes.iter().zip(faces) {
            state.slots[slot] = C::of(usize::from(face));
        }
    }

    /// The side of this cell and the side of the next that are one edge, if they touch.
    pub fn edge_to(&self, next: &Self) -> Option<[usize; 2]> {
        (0..S).find_map(|side| {
            let Side::Opened(slot) = self.sides[side] else { return None };
            Some([side, next.sides.iter().position(|&other| other == Side::Known(slot))?])
        })
    }

    /// About the most that laying a piece can gain, but for what it gains on `skipped` sides.
    #[inline(always)]
    pub fn optimistic<C: Small>(
        &self,
        state: &State<C>,
        wanted: Faces<S>,
        skipped: Sides,
        scores: &Scores,
    ) -> Score {
        let mut optimistic = 0;
        for side in (0..S).filter(|side| skipped >> side & 1 == 0) {
            optimistic += match self.sides[side] {
                Side::Opened(_) => scores.best_opening,
                Side::Free => scores.best_freeing,
                _ => -scores.ln[state.held(wanted[side])],
            };
        }
        optimistic
    }

    /// Takes matching faces out of the tallies, and returns what that adds to the score.
    #[inline(always)]
    pub fn spend<C: Small>(&self, state: &mut State<C>, faces: Faces<S>, scores: &Scores) -> Score {
        let mut gain = 0;
        for (&spends, face) in self.spends.iter().zip(faces) {
            let tally = state.tally(face);
            gain -= scores.ln[tally[HELD].get()];
            tally[HELD] = C::of(tally[HELD].get() - 1);
            if spends > 0 {
                gain += move_spare(tally, -isize::from(spends), scores);
            }
        }
        gain
    }

    /// Undoes [`spend`](Self::spend).
    #[inline(always)]
    pub fn refund<C: Small>(&self, state: &mut State<C>, faces: Faces<S>) {
        for (&spends, face) in self.spends.iter().zip(faces) {
            let tally = state.tally(face);
            tally[HELD] = C::of(tally[HELD].get() + 1);
            tally[SPARE] = C::of(tally[SPARE].get() + usize::from(spends));
        }
    }

    /// What laying a piece adds to the hash.
    #[inline(always)]
    pub fn hash(&self, kind: u32, faces: Faces<S>, wanted: Faces<S>) -> u32 {
        let of_kind = (scramble(u64::from(kind) + 1) >> 32) as u32;
        (0..S).fold(of_kind, |hash, side| {
            let token = if self.spends[side] > 0 { faces[side] } else { wanted[side] };
            hash.wrapping_add(self.keys[side].wrapping_mul(u32::from(token)))
        })
    }
}

/// On each of `sides`, a face of `shown` is no longer spare, and one of `wanted` becomes so.
/// Returns what that adds to the score. Swapping the two undoes it.
#[inline(always)]
pub fn substitute<const S: usize, C: Small>(
    state: &mut State<C>,
    mut sides: Sides,
    [shown, wanted]: [Faces<S>; 2],
    scores: &Scores,
) -> Score {
    let mut gain = 0;
    while sides != 0 {
        let side = sides.trailing_zeros() as usize;
        gain += move_spare(state.tally(wanted[side]), 1, scores);
        gain += move_spare(state.tally(shown[side]), -1, scores);
        sides &= sides - 1;
    }
    gain
}

/// About the most that [`substitute`] and the faces shown on `sides` can gain.
#[inline(always)]
pub fn substitute_optimistic<const S: usize, C: Small>(
    state: &State<C>,
    sides: Sides,
    wanted: Faces<S>,
    scores: &Scores,
) -> Score {
    let mut optimistic = 0;
    for side in (0..S).filter(|side| sides >> side & 1 == 1) {
        let spare = state.tallies[usize::from(wanted[side])][SPARE].get();
        optimistic += scores.splits[spare + 1].wrapping_sub(scores.splits[spare])
            + scores.best_freeing
            - MISMATCH_LOSS;
    }
    optimistic
}

#[inline(always)]
fn move_spare<C: Small>(tally: &mut [C; 2], by: isize, scores: &Scores) -> Score {
    let before = tally[SPARE].get();
    let after = before.wrapping_add_signed(by);
    tally[SPARE] = C::of(after);
    scores.splits[after].wrapping_sub(scores.splits[before])
}

#[inline(always)]
pub fn set_of<const S: usize>(flags: [bool; S]) -> Sides {
    (0..S).fold(0, |set, side| set | Sides::from(flags[side]) << side)
}

/// How to look up the choices that match on some sides: by the longest run of them.
#[derive(Clone, Copy, Default)]
pub struct Lookup {
    /// The choices found are listed from this side on.
    pub lead: usize,
    pub run: usize,
}

impl Lookup {
    pub fn matching<const S: usize>(sides: Sides) -> Self {
        let run = |lead: usize| (0..S).take_while(|i| sides >> ((lead + i) % S) & 1 == 1).count();
        let lead = (0..S).rev().max_by_key(|&lead| run(lead)).unwrap_or(0);
        Self { lead, run: run(lead) }
    }

    #[inline(always)]
    pub fn range<const S: usize>(
        self,
        candidates: &Candidates<S>,
        wanted: Faces<S>,
    ) -> Range<usize> {
        let wanted = if self.lead == 0 { wanted } else { turned(wanted, S - self.lead) };
        candidates
            .starting_with((self.run > 0).then_some(wanted[0]), (self.run > 1).then_some(wanted[1]))
    }
}
