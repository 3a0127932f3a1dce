//! What is left of a puzzle, as a small problem of its own.
//!
//! Faces are *tokens* here. When the rim of a grid takes every 0, a face beside a 0 can only lie
//! along the frame, so such a face gets another token than the same colour inside.

use std::array::from_fn;

use crate::order::{Side, Slot, Step};
use crate::presolve::Kind;
use crate::presolve::reserved_for_rim;
use crate::{Arena, Candidates, Faces, Instance, Partial, Rank, Stop};
use puzzle::{Board, turned};

pub type Token = Rank;

/// What taking one choice of the candidates does to the pieces left.
#[derive(Clone, Copy)]
pub struct Taking<const S: usize> {
    /// The choices of the same kind, by clockwise turn from this one.
    pub turns: [u32; S],
    /// Which of the [`Residual::repeated`] kinds this is.
    pub repeated: Option<u32>,
}

pub struct Residual<'a, const S: usize> {
    pub board: Board<S>,
    /// Whether pieces may turn.
    pub turns: bool,
    /// Edges to cells that were filled earlier are fixed sides.
    pub steps: &'a [Step<S>],
    pub slots: usize,
    pub kinds: &'a [Kind<S>],
    /// The count of each kind that has several pieces.
    pub repeated: &'a [u32],
    pub candidates: Candidates<'a, S>,
    /// By choice.
    pub takings: &'a [Taking<S>],
    /// By token: the faces on the pieces.
    pub held: &'a [u32],
    /// By token: the fixed sides that wait for it.
    pub awaited: &'a [u32],
    /// The token that may lie nowhere but on the rim.
    pub reserved: Option<Token>,
    /// How many tokens lie inside the frame.
    pub inner_tokens: usize,
    /// By token.
    ranks: &'a [Rank],
}

impl<'a, const S: usize> Residual<'a, S> {
    pub fn after(partial: &Partial<S>, arena: &'a Arena) -> Result<Self, Stop> {
        let instance = partial.instance;
        let mut tokens = Tokens::new(instance, arena)?;
        let (steps, slots) = steps_left(partial, &mut tokens, arena)?;
        let kinds = kinds_left(partial, &mut tokens, arena)?;
        let candidates = Candidates::of_kinds(kinds, tokens.len, instance.turns, arena)?;
        let (takings, repeated) = takings(kinds, &candidates, arena)?;

        let (held, awaited) = (arena.filled(tokens.len, 0)?, arena.filled(tokens.len, 0)?);
        for kind in kinds {
            kind.faces.iter().for_each(|&token| held[usize::from(token)] += kind.count);
        }
        for side in steps.iter().flat_map(|step| step.sides) {
            if let Side::Fixed(token) = side {
                awaited[usize::from(token)] += 1;
            }
        }
        let reserved =
            tokens.reserved.and_then(|rank| tokens.by_place[Tokens::key(rank, Place::Rim)]);
        let inner_tokens = tokens.by_place.iter().step_by(Place::COUNT).flatten().count();
        let ranks = tokens.ranks;
        Ok(Self {
            board: instance.board,
            turns: instance.turns,
            steps,
            slots,
            kinds,
            repeated,
            candidates,
            takings,
            held,
            awaited,
            reserved,
            inner_tokens,
            ranks,
        })
    }

    pub fn tokens(&self) -> usize {
        self.held.len()
    }

    /// Where each side of a step lies. Unless the rim takes every 0, all count as inside.
    pub fn places(&self, depth: usize) -> [Place; S] {
        Place::of_sides(rim_sides(self.board, &self.steps[depth]), self.reserved.is_some())
    }

    /// The faces of a choice, as the instance knows them.
    pub fn ranks_of(&self, choice: u32) -> Faces<S> {
        self.candidates.choices[choice as usize].faces.map(|token| self.ranks[usize::from(token)])
    }
}

/// Which sides of a step lie on the rim.
pub fn rim_sides<const S: usize>(board: Board<S>, step: &Step<S>) -> [bool; S] {
    let on_rim = board.neighbours(step.cell as usize).map(|neighbour| neighbour.is_none());
    turned(on_rim, S - usize::from(step.lead))
}

/// Where an edge lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Inside,
    /// Between two cells on the rim.
    Frame,
    Rim,
}

impl Place {
    pub const COUNT: usize = 3;

    fn of_sides<const S: usize>(on_rim: [bool; S], is_rim_reserved: bool) -> [Self; S] {
        from_fn(|side| match is_rim_reserved {
            true if on_rim[side] => Self::Rim,
            true if on_rim[(side + 1) % S] || on_rim[(side + S - 1) % S] => Self::Frame,
            _ => Self::Inside,
        })
    }
}

/// Numbers the pairs of a rank and a place as they are met.
struct Tokens<'a> {
    reserved: Option<Rank>,
    by_place: &'a mut [Option<Token>],
    ranks: &'a mut [Rank],
    len: usize,
}

impl<'a> Tokens<'a> {
    fn new<const S: usize>(instance: &Instance<S>, arena: &'a Arena) -> Result<Self, Stop> {
        let most = Self::key(instance.values.len() as Rank, Place::Inside);
        let (by_place, ranks) = (arena.filled(most, None)?, arena.filled(most, 0)?);
        Ok(Self { reserved: reserved_for_rim(instance), by_place, ranks, len: 0 })
    }

    fn key(rank: Rank, place: Place) -> usize {
        Place::COUNT * usize::from(rank) + place as usize
    }

    fn of<const S: usize>(&mut self, rank: Rank, side: usize, on_rim: [bool; S]) -> Token {
        let place = Place::of_sides(on_rim, self.reserved.is_some())[side];
        *self.by_place[Self::key(rank, place)].get_or_insert_with(|| {
            self.ranks[self.len] = rank;
            self.len += 1;
            self.len as Token - 1
        })
    }
}

/// The steps still to take, and how many slots they use once renumbered.
fn steps_left<'a, const S: usize>(
    partial: &Partial<S>,
    tokens: &mut Tokens,
    arena: &'a Arena,
) -> Result<(&'a [Step<S>], usize), Stop> {
    let steps = arena.copy(&partial.plan.steps[partial.depth()..])?;
    let renumbered: &mut [Option<Slot>] = arena.filled(partial.plan.slots, None)?;
    let mut slots = 0;
    for step in &mut *steps {
        let on_rim = rim_sides(partial.instance.board, step);
        for (index, side) in step.sides.iter_mut().enumerate() {
            if let Side::Known(slot) = *side
                && let Some(slot) = renumbered[usize::from(slot)]
            {
                *side = Side::Known(slot);
            } else if let Some(rank) = partial.value_on(*side) {
                *side = Side::Fixed(tokens.of(rank, index, on_rim));
            }
        }
        for side in &mut step.sides {
            if let Side::Opened(slot) = side {
                *slot = *renumbered[usize::from(*slot)].get_or_insert(slots);
                slots = slots.max(*slot + 1);
            }
        }
    }
    Ok((steps, usize::from(slots)))
}

fn kinds_left<'a, const S: usize>(
    partial: &Partial<S>,
    tokens: &mut Tokens,
    arena: &'a Arena,
) -> Result<&'a [Kind<S>], Stop> {
    let left = partial.instance.kinds.iter().zip(partial.left()).filter(|&(_, &count)| count > 0);
    let kinds = arena.filled(left.clone().count(), Kind { faces: [0; S], count: 0 })?;
    for (place, (kind, &count)) in kinds.iter_mut().zip(left) {
        let on_rim = kind.faces.map(|rank| Some(rank) == tokens.reserved);
        let faces: Faces<S> = from_fn(|side| tokens.of(kind.faces[side], side, on_rim));
        *place = Kind { faces, count };
    }
    Ok(kinds)
}

fn takings<'a, const S: usize>(
    kinds: &[Kind<S>],
    candidates: &Candidates<S>,
    arena: &'a Arena,
) -> Result<(&'a [Taking<S>], &'a [u32]), Stop> {
    let blank = Taking { turns: [0; S], repeated: None };
    let takings = arena.filled(candidates.choices.len(), blank)?;
    let counts = arena.filled(kinds.len(), 0)?;
    let mut len = 0;
    for (kind, &turns) in kinds.iter().zip(candidates.turns_of) {
        let repeated = (kind.count > 1).then_some(len as u32);
        counts[len] = kind.count;
        len += usize::from(repeated.is_some());
        for (turn, choice) in turns.into_iter().enumerate() {
            takings[choice as usize] = Taking { turns: turned(turns, S - turn), repeated };
        }
    }
    Ok((takings, &counts[..len]))
}
