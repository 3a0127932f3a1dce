//! Every way to lay every kind, sorted so that the ways that fit a cell are neighbours.
//!
//! A choice is read from its cell's lead side on. So even a piece that may not turn has a choice
//! for each side, and [`Candidates::allows`] says which of them a cell can take.

use std::ops::Range;

use super::{Faces, Instance, Kind, Rank, radix};
use crate::{Arena, Stop};
use puzzle::turned;

/// One turn of one kind.
#[derive(Clone, Copy, Debug)]
pub struct Candidate<const S: usize> {
    pub faces: Faces<S>,
    pub kind: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Candidates<'a, const S: usize> {
    /// The choices are sorted by their faces, so rare values come first.
    pub choices: &'a [Candidate<S>],
    /// For each kind: the indices of its choices. A kind with equal turns repeats some.
    pub turns_of: &'a [[u32; S]],
    /// For each pair of first two faces: the index of the first choice that starts with it.
    starts: &'a [u32],
    values: usize,
    turns: bool,
}

impl<'a, const S: usize> Candidates<'a, S> {
    pub fn new(instance: &Instance<S>, arena: &'a Arena) -> Result<Self, Stop> {
        Self::of_kinds(instance.kinds, instance.values.len(), instance.turns, arena)
    }

    /// Lists the choices of kinds whose faces are all below `values`.
    pub fn of_kinds(
        kinds: &[Kind<S>],
        values: usize,
        turns: bool,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let len = kinds.iter().map(|kind| kind.readings(turns)).sum();
        let choices = arena.filled(len, Candidate { faces: [0; S], kind: 0 })?;
        // Until the choices are sorted, `kind` holds `S * kind + turn`.
        let mut places = choices.iter_mut();
        for (index, kind) in kinds.iter().enumerate() {
            for (turn, place) in (0..kind.readings(turns)).zip(&mut places) {
                let faces = turned(kind.faces, turn);
                *place = Candidate { faces, kind: (S * index + turn) as u32 };
            }
        }
        radix::sort(choices, |choice| choice.faces, values, arena)?;

        let starts = arena.filled(values * values + 1, 0)?;
        let turns_of = arena.filled(kinds.len(), [0; S])?;
        for (choice, index) in choices.iter_mut().zip(0..) {
            starts[usize::from(choice.faces[0]) * values + usize::from(choice.faces[1]) + 1] += 1;
            turns_of.as_flattened_mut()[choice.kind as usize] = index;
            choice.kind /= S as u32;
        }
        for (kind, choices) in kinds.iter().zip(&mut *turns_of) {
            let readings = kind.readings(turns);
            (readings..S).for_each(|turn| choices[turn] = choices[turn - readings]);
        }
        (1..starts.len()).for_each(|pair| starts[pair] += starts[pair - 1]);
        Ok(Self { choices, turns_of, starts, values, turns })
    }

    /// Whether the rules let a choice lie with its first face on side `lead` of a cell.
    #[inline]
    pub fn allows(&self, choice: usize, lead: usize) -> bool {
        let as_given = || self.turns_of[self.choices[choice].kind as usize][(S - lead) % S];
        S == 3 || self.turns || as_given() as usize == choice
    }

    /// The choices that start with `first`, then `second`. `second` counts only after a `first`.
    #[inline]
    pub fn starting_with(&self, first: Option<Rank>, second: Option<Rank>) -> Range<usize> {
        let Some(first) = first else { return 0..self.choices.len() };
        let row = self.pair(first, 0);
        match second {
            Some(second) => self.of_pair(self.pair(first, second)),
            None => self.starts[row] as usize..self.starts[row + self.values] as usize,
        }
    }

    /// Numbers the pairs of values, row by row.
    #[inline]
    pub fn pair(&self, first: Rank, second: Rank) -> usize {
        usize::from(first) * self.values + usize::from(second)
    }

    /// The choices that start with a [`pair`](Self::pair).
    #[inline]
    pub fn of_pair(&self, pair: usize) -> Range<usize> {
        let bounds = &self.starts[pair..pair + 2];
        bounds[0] as usize..bounds[1] as usize
    }

    /// The choice that shows `faces` from side `lead` on.
    pub fn index_of(&self, faces: Faces<S>, lead: usize) -> Option<usize> {
        let first = self.choices.partition_point(|choice| choice.faces < faces);
        let equal = self.choices[first..].iter().take_while(|choice| choice.faces == faces);
        (first..first + equal.count()).find(|&choice| self.allows(choice, lead))
    }
}
