//! The pieces of one problem as the bits of a mask, in the order of their kinds.

use std::ops::Range;

use crate::exact::symmetry::SymmetryRule;
use crate::{Arena, Faces, Instance, Stop};
use puzzle::turned;

/// A lane is the 128 bits that one byte shuffle can index. A mask of pieces has one, two or four
/// lanes.
pub type Lane = [u64; 2];

#[inline(always)]
pub fn xor(a: Lane, b: Lane) -> Lane {
    [a[0] ^ b[0], a[1] ^ b[1]]
}

/// One turn of one piece.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choice {
    pub faces: [u8; 4],
    /// What the neighbour must show on each face.
    pub mates: [u8; 4],
    pub piece: u16,
    pub kind: u16,
    /// A bit for each face whose value is too scarce to lie on an inner edge.
    pub unpairable: u8,
    /// Whether the symmetry rule allows this choice on the first cell.
    pub may_start: bool,
    /// One bit is set, for the side of its kind that the choice starts from.
    pub reading: u8,
    pub has_twins: bool,
}

impl Choice {
    #[inline(always)]
    pub fn ranks<const S: usize>(self) -> Faces<S> {
        std::array::from_fn(|side| self.faces[side].into())
    }
}

#[derive(Clone, Copy)]
pub struct Pieces<'a> {
    /// The choices are sorted by their faces, so that rare values come first.
    pub choices: &'a [Choice],
    /// For each first face, and for the end: the index of the first choice that starts with it.
    starts: &'a [u16],
    pub sides: usize,
    pub values: usize,
    pub has_free_faces: bool,
    /// The number of lanes in each of the masks below.
    pub lanes: usize,
    /// Only the first of identical pieces is free at first. Laying one frees the next.
    pub initially_free: &'a [Lane],
    /// For each piece: the bits that laying it flips in the mask of free pieces.
    pub toggles: &'a [Lane],
}

impl<'a> Pieces<'a> {
    #[inline(always)]
    pub fn new<const S: usize>(
        instance: &Instance<S>,
        lanes: usize,
        rule: SymmetryRule,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let values = instance.values.len();
        // This is a counting sort. A value's count is stored two places on, so that after the sums
        // its start lies one place on. Placing its choices then advances that start to the next
        // value's.
        let starts = arena.filled(values + 2, 0u16)?;
        for kind in instance.kinds {
            for rank in kind.faces.into_iter().take(kind.readings(instance.turns)) {
                starts[usize::from(rank) + 2] += kind.count as u16;
            }
        }
        (2..starts.len()).for_each(|rank| starts[rank] += starts[rank - 1]);

        let choices = arena.filled(usize::from(starts[values + 1]), Choice::default())?;
        let toggles = arena.filled(instance.empty_cells * lanes, Lane::default())?;
        let initially_free = arena.filled(lanes, Lane::default())?;
        let mut piece = 0;
        for (index, kind) in instance.kinds.iter().enumerate() {
            insert(initially_free, piece);
            let is_unpairable = kind.faces.map(|rank| u32::from(!instance.can_pair(rank)));
            let unpairable_twice =
                (0..2 * S).fold(0, |bits, side| bits | is_unpairable[side % S] << side);
            for twins_after in (0..kind.count).rev() {
                for turn in (0..S).take(kind.readings(instance.turns)) {
                    let ranks = turned(kind.faces, S - turn);
                    let faces =
                        std::array::from_fn(|side| ranks.get(side).map_or(0, |&rank| rank as u8));
                    let place = &mut starts[usize::from(ranks[0]) + 1];
                    choices[usize::from(*place)] = Choice {
                        faces,
                        mates: faces.map(|rank| instance.mate(rank.into()) as u8),
                        piece: piece as u16,
                        kind: index as u16,
                        unpairable: (unpairable_twice >> turn) as u8,
                        may_start: rule.allows_first(instance, index, ranks),
                        reading: 1 << turn,
                        has_twins: kind.count > 1,
                    };
                    *place += 1;
                }
                insert(&mut toggles[piece * lanes..], piece);
                insert(&mut toggles[piece * lanes..], piece + usize::from(twins_after > 0));
                piece += 1;
            }
        }
        for rank in 0..values {
            let same_first = &mut choices[starts[rank].into()..starts[rank + 1].into()];
            same_first
                .sort_unstable_by_key(|choice| (u32::from_be_bytes(choice.faces), choice.piece));
        }
        Ok(Self {
            choices,
            starts,
            sides: S,
            values,
            has_free_faces: instance.free_faces > 0,
            lanes,
            initially_free,
            toggles,
        })
    }

    /// The indices of the choices whose first face shows `value`.
    #[inline(always)]
    pub fn starting_with(&self, value: u8) -> Range<usize> {
        self.starts[usize::from(value)].into()..self.starts[usize::from(value) + 1].into()
    }
}

#[inline(always)]
fn insert(mask: &mut [Lane], piece: usize) {
    mask.as_flattened_mut()[piece / 64] |= 1 << (piece % 64);
}
