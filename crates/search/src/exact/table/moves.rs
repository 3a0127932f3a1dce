//! The ways to fill one step of a sweep, as additions to a key.

use super::key::{Key, KeyLayout, KeyWord, bits_for};
use super::sweep::OrbitStep;
use crate::order::Side;
use crate::{Faces, Instance};
use puzzle::turned;

/// One turn of one kind of piece, laid in one step.
#[derive(Clone, Copy)]
pub struct Move {
    /// Adding this to a state's key, with wrapping, gives the key of the next state.
    pub change: Key,
    /// The values that the piece shows to the open edges, in their slots.
    known_values: Key,
    kind_mask: Key,
    /// The kind has enough pieces left if its field of the key is no larger than this.
    max_laid: Key,
}

/// The moves of a step, indexed by the values of the first two open edges that they close.
#[derive(Default)]
pub struct Moves {
    moves: Vec<Move>,
    /// For each [`index`](Self::index): the position of its first move.
    starts: Vec<u32>,
    /// The position of those two edges in a key, and their masks. A missing edge has the mask 0.
    shifts: [u32; 2],
    masks: [usize; 2],
    /// The slots of all the edges that the step closes.
    known_mask: Key,
}

impl Moves {
    pub fn new<const S: usize>(
        instance: &Instance<S>,
        step: &OrbitStep<S>,
        layout: &KeyLayout,
        supply: &SupplyFields,
    ) -> Self {
        let mut this = Self::default();
        let known_slots = step.sides.into_iter().filter_map(|side| match side {
            Side::Known(slot) => Some(slot),
            _ => None,
        });
        for (edge, slot) in known_slots.enumerate() {
            this.known_mask |= layout.in_slot(slot, layout.max_rank());
            if edge < this.shifts.len() {
                this.shifts[edge] = layout.slot_shift(slot);
                this.masks[edge] = layout.max_rank().into();
            }
        }

        let mut moves = Vec::new();
        for (index, kind) in instance.kinds.iter().enumerate() {
            let Some(max_laid) = kind.count.checked_sub(step.cells) else { continue };
            let one_piece = layout.one_piece(index);
            for turn in 0..if instance.turns { kind.distinct_turns() } else { 1 } {
                let faces = turned(kind.faces, turn);
                let Some([closed, opened]) = edges(instance, step, layout, faces) else { continue };
                let added = opened + Key::from(step.cells) * one_piece;
                let taken = closed.wrapping_add(supply.spent(instance, step.sides, faces));
                moves.push(Move {
                    change: added.wrapping_sub(taken),
                    known_values: closed,
                    kind_mask: layout.kind_mask(index),
                    max_laid: Key::from(max_laid) * one_piece,
                });
            }
        }
        moves.sort_by_key(|entry| this.index(entry.known_values));
        let start = |index| moves.partition_point(|entry| this.index(entry.known_values) < index);
        this.starts = (0..=this.index(Key::MAX) + 1).map(|index| start(index) as u32).collect();
        Self { moves, ..this }
    }

    #[inline(always)]
    fn index(&self, key: impl KeyWord) -> usize {
        let value = |edge: usize| (key >> self.shifts[edge]).into() as usize & self.masks[edge];
        value(0) * (self.masks[1] + 1) + value(1)
    }

    /// The moves that may suit a state. [`allows`](Self::allows) decides.
    #[inline(always)]
    pub fn candidates(&self, key: impl KeyWord) -> &[Move] {
        let index = self.index(key);
        &self.moves[self.starts[index] as usize..self.starts[index + 1] as usize]
    }

    /// Whether the move matches every open edge that it closes, and has pieces left.
    #[inline(always)]
    pub fn allows<K: KeyWord>(&self, candidate: &Move, key: K) -> bool {
        (key & K::truncate(self.known_mask) == K::truncate(candidate.known_values))
            & (key & K::truncate(candidate.kind_mask) <= K::truncate(candidate.max_laid))
    }
}

/// The edges that a piece closes and those that it opens, as parts of a key. Returns `None` if the
/// piece can never lie there.
fn edges<const S: usize>(
    instance: &Instance<S>,
    step: &OrbitStep<S>,
    layout: &KeyLayout,
    faces: Faces<S>,
) -> Option<[Key; 2]> {
    let (mut closed, mut opened) = (0, 0);
    for (side, rank) in step.sides.into_iter().zip(faces) {
        match side {
            Side::Known(slot) => closed |= layout.in_slot(slot, rank),
            Side::Opened(_) if !instance.can_pair(rank) => return None,
            Side::Opened(slot) => opened |= layout.in_slot(slot, instance.mate(rank)),
            Side::Fixed(wanted) if wanted != rank => return None,
            Side::Fixed(_) | Side::Free => {}
        }
    }
    step.is_consistent(instance, faces).then_some([closed, opened])
}

/// Counters of the spare faces of the rarest values, in the bits that a key has to spare. They
/// follow from the state, so they split no state in two, and they reveal many dead ends.
///
/// Each counter lies under a guard bit, which is cleared when the counter falls below zero.
#[derive(Default)]
pub struct SupplyFields {
    /// For each rank that has a counter: the lowest bit of that counter.
    units: Vec<Key>,
    guards: Key,
    /// The key of the empty board.
    pub initial_key: Key,
}

impl SupplyFields {
    /// Places counters in keys of `key_bits` bits. No value of the instance may be overdrawn.
    pub fn new<const S: usize>(instance: &Instance<S>, layout: &KeyLayout, key_bits: u32) -> Self {
        // A move spends at most 8 faces, so it never borrows from beyond the guard.
        const MIN_WIDTH: u32 = 3;
        let (mut this, mut shift) = (Self::default(), layout.used_bits);
        for &spare in instance.spare {
            let width = bits_for(spare as u32).max(MIN_WIDTH);
            if shift + width >= key_bits {
                break;
            }
            this.units.push(1 << shift);
            this.guards |= 1 << (shift + width);
            this.initial_key |= this.guards | (spare as Key) << shift;
            shift += width + 1;
        }
        this
    }

    /// What a piece takes from the counters. An opened edge also spends the face that will close it.
    fn spent<const S: usize>(
        &self,
        instance: &Instance<S>,
        sides: [Side; S],
        faces: Faces<S>,
    ) -> Key {
        let unit = |rank| self.units.get(usize::from(rank)).copied().unwrap_or(0);
        let spent = sides.into_iter().zip(faces).map(|(side, rank)| match side {
            Side::Opened(_) => unit(rank) + unit(instance.mate(rank)),
            Side::Free => unit(rank),
            Side::Known(_) | Side::Fixed(_) => 0,
        });
        spent.sum()
    }

    /// Whether no counter of a state has fallen below zero.
    #[inline(always)]
    pub fn is_supplied<K: KeyWord>(&self, key: K) -> bool {
        key & K::truncate(self.guards) == K::truncate(self.guards)
    }
}
