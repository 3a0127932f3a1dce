//! Lists the ways to fill a block, by adding one cell after another.

use super::cell::BlockCell;
use super::needs::piece_code;
use super::pieces::{Choice, Lane, Pieces, xor};
use super::shape::BlockShape;
use crate::exact::supply::PackedCounters;
use crate::{Arena, Stop};

const MAX_FILLINGS: usize = 1 << 18;

/// A word with 16 bits for each cell of a block. The first cell has the lowest bits.
pub type ByCell = u64;

#[inline(always)]
pub fn on_cell(all: ByCell, cell: usize) -> usize {
    usize::from((all >> (16 * cell)) as u16)
}

/// A way to fill some cells of a block. The fillings of different cells combine by addition.
#[derive(Clone, Copy)]
pub struct Filling<const LANES: usize> {
    /// The bits that the filling flips in the mask of free pieces.
    pub toggle: [Lane; LANES],
    /// The values that the filling asks of later blocks, one in each byte from the lowest up.
    pub outputs: u64,
    /// What the outputs take from the supply, assuming that none is a free face.
    pub expense: u64,
    /// Indices into [`Pieces::choices`]. A choice's first face lies on the cell's anchor.
    pub choices: ByCell,
    /// The [`piece_code`]s of the pieces that must be free.
    pub needs: ByCell,
    /// The values that the filling must match, as digits in base [`Pieces::values`] from the lowest
    /// up.
    key: u32,
    /// The faces of the last cell, one in each byte, and whether that cell's piece has an identical
    /// twin.
    faces: u32,
    has_twins: bool,
}

/// A filling, stored compactly as a filling of the earlier cells plus a filling of the last cell.
#[derive(Clone, Copy, Default)]
pub struct Sum {
    pub key: u32,
    prefix: u32,
    last: u16,
    /// Identical pieces are laid in order, so only the first of them in a filling needs to be free.
    follows_twin: bool,
}

/// Every filling of a shape, rare values first.
pub struct Fillings<'a, const LANES: usize> {
    pub sums: &'a [Sum],
    prefixes: &'a [Filling<LANES>],
    lasts: &'a [Filling<LANES>],
}

impl<'a, const LANES: usize> Fillings<'a, LANES> {
    /// Returns `None` if there are too many fillings.
    #[inline(always)]
    pub fn of(
        shape: &BlockShape,
        pieces: &Pieces,
        packed: Option<&PackedCounters>,
        arena: &'a Arena,
    ) -> Result<Option<Self>, Stop> {
        let mut cell = BlockCell::first(shape, pieces);
        let lasts = OneCell::of(&cell, pieces, packed, arena)?.fillings;
        let alone = |last: usize| Sum { key: lasts[last].key, last: last as u16, ..Sum::default() };
        let sums = arena.filled_with(lasts.len(), alone)?;
        let mut all = Self { sums, prefixes: arena.copy(&[Filling::NOTHING])?, lasts };
        for _ in 1..shape.cells.len() {
            cell = cell.next(shape, pieces);
            let prefixes = arena.filled_with(
                all.sums.len(),
                #[inline(always)]
                |at| all.get(all.sums[at]),
            )?;
            let last = OneCell::of(&cell, pieces, packed, arena)?;
            let Some(sums) = last.after(prefixes, &cell, pieces, arena)? else { return Ok(None) };
            all = Self { sums, prefixes, lasts: last.fillings };
        }
        Ok(Some(all))
    }

    #[inline(always)]
    pub fn get(&self, sum: Sum) -> Filling<LANES> {
        let (prefix, last) =
            (&self.prefixes[sum.prefix as usize], &self.lasts[usize::from(sum.last)]);
        Filling {
            toggle: std::array::from_fn(|lane| xor(prefix.toggle[lane], last.toggle[lane])),
            outputs: prefix.outputs + last.outputs,
            expense: prefix.expense.wrapping_add(last.expense),
            choices: prefix.choices + last.choices,
            needs: prefix.needs + if sum.follows_twin { 0 } else { last.needs },
            key: sum.key,
            ..*last
        }
    }
}

impl<const LANES: usize> Filling<LANES> {
    const NOTHING: Self = Self {
        toggle: [[0; 2]; LANES],
        outputs: 0,
        expense: 0,
        choices: 0,
        needs: 0,
        key: 0,
        faces: 0,
        has_twins: false,
    };

    #[inline(always)]
    fn choice(&self, cell: usize, pieces: &Pieces) -> Choice {
        pieces.choices[on_cell(self.choices, cell)]
    }
}

/// The fillings of one cell alone.
struct OneCell<'a, const LANES: usize> {
    fillings: &'a [Filling<LANES>],
    /// For each choice, and for the end: the number of fillings that come before it.
    places: &'a [u16],
}

impl<'a, const LANES: usize> OneCell<'a, LANES> {
    #[inline(always)]
    fn of(
        cell: &BlockCell,
        pieces: &Pieces,
        packed: Option<&PackedCounters>,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let choices = pieces.choices;
        let (places, suited) =
            arena.filled(2 * choices.len() + 1, 0u16)?.split_at_mut(choices.len() + 1);
        let mut len = 0;
        for ((index, &choice), place) in choices.iter().enumerate().zip(&mut places[1..]) {
            suited[len] = index as u16;
            len += usize::from(cell.suits(choice));
            *place = len as u16;
        }
        let fillings = arena.filled_with(
            len,
            #[inline(always)]
            |at| {
                let choice = choices[usize::from(suited[at])];
                Filling {
                    toggle: pieces.toggles.as_chunks().0[usize::from(choice.piece)],
                    outputs: cell.outputs(choice),
                    expense: packed.map_or(0, |packed| cell.expense(choice, packed)),
                    choices: u64::from(suited[at]) << (16 * cell.index),
                    needs: u64::from(piece_code(choice.piece)) << (16 * cell.index),
                    key: cell.key(choice),
                    faces: u32::from_le_bytes(choice.faces),
                    has_twins: choice.has_twins,
                }
            },
        )?;
        Ok(Self { fillings, places })
    }

    /// The ways to add the cell to fillings of the cells before it, unless there are too many.
    #[inline(always)]
    fn after(
        &self,
        prefixes: &[Filling<LANES>],
        cell: &BlockCell,
        pieces: &Pieces,
        arena: &'a Arena,
    ) -> Result<Option<&'a [Sum]>, Stop> {
        let wanted = arena.filled_with(
            prefixes.len(),
            #[inline(always)]
            |at| {
                let faces = cell.linked_faces(|other| prefixes[at].choice(other, pieces));
                let choices = pieces.starting_with(faces as u8);
                (faces, self.places[choices.start], self.places[choices.end])
            },
        )?;
        let most: usize = wanted.iter().map(|&(_, first, end)| usize::from(end - first)).sum();
        if most > MAX_FILLINGS {
            return Ok(None);
        }
        let (sums, mut len) = (arena.filled(most, Sum::default())?, 0);
        for (index, (prefix, &(faces, first, end))) in prefixes.iter().zip(&*wanted).enumerate() {
            for (last, place) in self.fillings[first.into()..end.into()].iter().zip(first..) {
                let (mut is_left, mut follows_twin) = (true, false);
                if last.has_twins {
                    let choice = last.choice(cell.index, pieces);
                    let mut earlier = (0..cell.index).map(|other| prefix.choice(other, pieces));
                    if let Some(twin) = earlier.rfind(|other| other.kind == choice.kind) {
                        (is_left, follows_twin) = (twin.piece + 1 == choice.piece, true);
                    }
                } else {
                    let words = prefix.toggle.as_flattened().iter().zip(last.toggle.as_flattened());
                    is_left = words.fold(0, |shared, (a, b)| shared | a & b) == 0;
                }
                let key = prefix.key + last.key;
                sums[len] = Sum { key, prefix: index as u32, last: place, follows_twin };
                len += usize::from(is_left & (last.faces & cell.linked_mask == faces));
            }
        }
        Ok(Some(&sums[..len]))
    }
}
