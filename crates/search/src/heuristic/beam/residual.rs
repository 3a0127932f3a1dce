//! What is left of a puzzle, restated as a small problem of its own.
//!
//! The faces of this problem are *tokens*. A token is usually just a value. But when the rim of a
//! grid takes every 0, a face beside a 0 can only lie between two cells of the frame, so such a face
//! gets another token than the same colour has inside.

use std::array::from_fn;

use crate::order::{Side, Slot, Step};
use crate::presolve::{Kind, reserved_for_rim};
use crate::{Arena, Candidates, Faces, Instance, Partial, Rank, Stop};
use puzzle::random::scramble;
use puzzle::{Board, turned};

pub type Token = Rank;

/// A set of a cell's sides, one bit each.
pub type Sides = u32;

#[inline(always)]
pub fn set_of<const S: usize>(flags: [bool; S]) -> Sides {
    (0..S).fold(0, |set, side| set | Sides::from(flags[side]) << side)
}

/// The words in a set of so many bits, with a spare word so that 64 bits can be read from anywhere.
pub fn words_for(bits: usize) -> usize {
    bits / 64 + 2
}

/// What is needed to lay one choice, besides its faces.
#[derive(Clone, Copy)]
pub struct ChoiceInfo<const S: usize> {
    /// The mate of each face.
    pub mates: Faces<S>,
    /// The choices of the same kind, indexed by clockwise turn from this one.
    pub turns: [u32; S],
    /// The index of the kind in [`Residual::repeated`], if it has several pieces.
    pub repeated: Option<u32>,
    /// What using a piece of this kind adds to a state's hash.
    pub hash: u32,
}

pub struct Residual<'a, const S: usize> {
    pub board: Board<S>,
    /// Whether pieces may turn.
    pub turns: bool,
    /// The empty cells in order. Their edges to cells that were filled earlier are fixed sides.
    pub steps: &'a [Step<S>],
    /// How many edges are open at once, at most.
    pub slots: usize,
    pub kinds: &'a [Kind<S>],
    /// The number of pieces of each kind that has several.
    pub repeated: &'a [u32],
    pub candidates: Candidates<'a, S>,
    /// One entry for each choice of the candidates.
    pub infos: &'a [ChoiceInfo<S>],
    /// For each token, how many faces the pieces have.
    pub held: &'a [u32],
    /// For each token, how many fixed sides wait for it.
    pub awaited: &'a [u32],
    /// For each token, the token that it must touch. Without halves, that is the token itself.
    pub mates: &'a [Token],
    pub has_halves: bool,
    /// The token that may lie nowhere but on the rim.
    pub reserved: Option<Token>,
    /// How many tokens lie inside the frame.
    pub inner_tokens: usize,
    /// The sets that [`Self::choices_shaped`] returns, end to end.
    shapes: &'a [u64],
    /// For each token, its rank in the instance, and its place.
    meanings: &'a [(Rank, Place)],
}

impl<'a, const S: usize> Residual<'a, S> {
    pub fn after(partial: &Partial<S>, arena: &'a Arena) -> Result<Self, Stop> {
        let instance = partial.instance;
        let mut tokens = Tokens::new(instance, arena)?;
        let (steps, slots) = steps_left(partial, &mut tokens, arena)?;
        let kinds = kinds_left(partial, &mut tokens, arena)?;
        let mates = tokens.mates(instance, arena)?;
        let candidates = Candidates::of_kinds(kinds, tokens.len, instance.turns, arena)?;
        let (infos, repeated) = choice_infos(kinds, &candidates, mates, arena)?;

        let (held, awaited) = (arena.filled(tokens.len, 0)?, arena.filled(tokens.len, 0)?);
        for kind in kinds {
            kind.faces.iter().for_each(|&token| held[usize::from(token)] += kind.count);
        }
        for side in steps.iter().flat_map(|step| step.sides) {
            if let Side::Fixed(token) = side {
                awaited[usize::from(token)] += 1;
            }
        }
        let reserved = tokens.reserved.and_then(|rank| *tokens.entry(rank, Place::Rim));
        let meanings = &tokens.meanings[..tokens.len];
        Ok(Self {
            board: instance.board,
            turns: instance.turns,
            steps,
            slots,
            kinds,
            repeated,
            candidates,
            infos,
            held,
            awaited,
            mates,
            has_halves: instance.has_halves(),
            reserved,
            inner_tokens: meanings.iter().filter(|(_, place)| *place == Place::Inside).count(),
            shapes: shapes(&candidates, reserved, arena)?,
            meanings,
        })
    }

    pub fn tokens(&self) -> usize {
        self.held.len()
    }

    /// How many sides of the steps from `depth` on lie on a free rim.
    pub fn free_sides(&self, depth: usize) -> usize {
        let sides = self.steps[depth..].iter().flat_map(|step| step.sides);
        sides.filter(|&side| side == Side::Free).count()
    }

    /// Where each side of a step lies. All count as inside, unless a token is reserved for the rim.
    pub fn places(&self, depth: usize) -> [Place; S] {
        match self.reserved {
            Some(_) => Place::of_sides(rim_sides(self.board, &self.steps[depth])),
            None => [Place::Inside; S],
        }
    }

    /// The set of choices that may lie on a step when they are read from its side `first` on.
    /// Such a choice is turned as the rules allow, and shows the reserved token just on the rim.
    pub fn choices_shaped(&self, depth: usize, first: usize) -> &'a [u64] {
        let places = self.places(depth);
        let on_rim = set_of::<S>(from_fn(|offset| places[(first + offset) % S] == Place::Rim));
        let lead = (first + usize::from(self.steps[depth].lead)) % S;
        let words = words_for(self.candidates.choices.len());
        &self.shapes[(on_rim as usize * S + lead) * words..][..words]
    }

    /// The faces of a choice, as the instance knows them.
    pub fn ranks_of(&self, choice: u32) -> Faces<S> {
        let faces = self.candidates.choices[choice as usize].faces;
        faces.map(|token| self.meanings[usize::from(token)].0)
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
    /// Between two cells on the rim of a grid. No two cells on a pyramid's rim touch.
    Frame,
    Rim,
}

impl Place {
    pub const COUNT: usize = 3;

    fn of_sides<const S: usize>(on_rim: [bool; S]) -> [Self; S] {
        from_fn(|side| {
            let is_beside_rim = on_rim[(side + 1) % S] || on_rim[(side + S - 1) % S];
            if on_rim[side] {
                Self::Rim
            } else if is_beside_rim && !Board::<S>::IS_PYRAMID {
                Self::Frame
            } else {
                Self::Inside
            }
        })
    }
}

/// Gives a token to each pair of a rank and a place, in the order in which they are met.
struct Tokens<'a> {
    reserved: Option<Rank>,
    by_meaning: &'a mut [Option<Token>],
    meanings: &'a mut [(Rank, Place)],
    len: usize,
}

impl<'a> Tokens<'a> {
    fn new<const S: usize>(instance: &Instance<S>, arena: &'a Arena) -> Result<Self, Stop> {
        let most = Place::COUNT * instance.values.len();
        Ok(Self {
            reserved: reserved_for_rim(instance),
            by_meaning: arena.filled(most, None)?,
            meanings: arena.filled(most, (0, Place::Inside))?,
            len: 0,
        })
    }

    fn entry(&mut self, rank: Rank, place: Place) -> &mut Option<Token> {
        &mut self.by_meaning[Place::COUNT * usize::from(rank) + place as usize]
    }

    fn of(&mut self, rank: Rank, place: Place) -> Token {
        let place = if self.reserved.is_some() { place } else { Place::Inside };
        let new_token = self.len as Token;
        let token = *self.entry(rank, place).get_or_insert(new_token);
        if token == new_token {
            self.meanings[self.len] = (rank, place);
            self.len += 1;
        }
        token
    }

    /// Returns each token's mate. A mate that no piece shows gets a token too.
    fn mates<const S: usize>(
        &mut self,
        instance: &Instance<S>,
        arena: &'a Arena,
    ) -> Result<&'a [Token], Stop> {
        let (mates, mut token) = (arena.filled(2 * self.len, 0)?, 0);
        while token < self.len {
            let (rank, place) = self.meanings[token];
            let mate = if place == Place::Rim { rank } else { instance.mate(rank) };
            mates[token] = self.of(mate, place);
            token += 1;
        }
        Ok(&mates[..self.len])
    }
}

/// Returns the steps still to take, and how many slots they use once those are renumbered.
fn steps_left<'a, const S: usize>(
    partial: &Partial<S>,
    tokens: &mut Tokens,
    arena: &'a Arena,
) -> Result<(&'a [Step<S>], usize), Stop> {
    let steps = arena.copy(&partial.plan.steps[partial.depth()..])?;
    let renumbered: &mut [Option<Slot>] = arena.filled(partial.plan.slots, None)?;
    let mut slots = 0;
    for step in &mut *steps {
        let places = Place::of_sides(rim_sides(partial.instance.board, step));
        for (side, place) in step.sides.iter_mut().zip(places) {
            if let Side::Known(slot) = *side
                && let Some(slot) = renumbered[usize::from(slot)]
            {
                *side = Side::Known(slot);
            } else if let Some(rank) = partial.value_on(*side) {
                *side = Side::Fixed(tokens.of(rank, place));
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
    for (entry, (kind, &count)) in kinds.iter_mut().zip(left) {
        let places = Place::of_sides(kind.faces.map(|rank| Some(rank) == tokens.reserved));
        *entry = Kind { faces: from_fn(|side| tokens.of(kind.faces[side], places[side])), count };
    }
    Ok(kinds)
}

/// Returns [`Residual::infos`] and [`Residual::repeated`].
fn choice_infos<'a, const S: usize>(
    kinds: &[Kind<S>],
    candidates: &Candidates<S>,
    mates: &[Token],
    arena: &'a Arena,
) -> Result<(&'a [ChoiceInfo<S>], &'a [u32]), Stop> {
    let blank = ChoiceInfo { mates: [0; S], turns: [0; S], repeated: None, hash: 0 };
    let infos = arena.filled(candidates.choices.len(), blank)?;
    let (counts, mut len) = (arena.filled(kinds.len(), 0)?, 0);
    for ((kind, &turns), number) in kinds.iter().zip(candidates.turns_of).zip(1..) {
        let (repeated, hash) = ((kind.count > 1).then_some(len as u32), scramble(number) >> 32);
        counts[len] = kind.count;
        len += usize::from(repeated.is_some());
        for (turn, choice) in turns.into_iter().enumerate() {
            let turns = turned(turns, S - turn);
            let mates = turned(kind.faces, turn).map(|face| mates[usize::from(face)]);
            infos[choice as usize] = ChoiceInfo { mates, turns, repeated, hash: hash as u32 };
        }
    }
    Ok((infos, &counts[..len]))
}

/// Makes a set of choices for each set of sides that show the reserved token, and each lead side.
fn shapes<'a, const S: usize>(
    candidates: &Candidates<S>,
    reserved: Option<Token>,
    arena: &'a Arena,
) -> Result<&'a [u64], Stop> {
    let words = words_for(candidates.choices.len());
    let sets_of_sides = if reserved.is_some() { 1 << S } else { 1 };
    let shapes = arena.filled(sets_of_sides * S * words, 0)?;
    for (index, choice) in candidates.choices.iter().enumerate() {
        let on_rim = set_of(choice.faces.map(|token| Some(token) == reserved));
        for lead in (0..S).filter(|&lead| candidates.allows(index, lead)) {
            shapes[(on_rim as usize * S + lead) * words + index / 64] |= 1 << (index % 64);
        }
    }
    Ok(shapes)
}
