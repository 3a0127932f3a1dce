//! One cell of a block: which choices suit it, and what each adds to a filling.

use super::pieces::{Choice, Pieces};
use super::shape::{BlockShape, Role};
use crate::exact::supply::PackedCounters;
use crate::few::Few;

/// A cell's sides are counted from its [anchor](BlockShape::anchor), like the faces of a choice.
#[derive(Clone, Copy, Default)]
pub struct BlockCell {
    pub index: usize,
    /// Each link holds a side of this cell, the earlier cell of the block that it touches, and that
    /// cell's side.
    links: Few<[u8; 3], 4>,
    /// These three words have one byte for each side.
    pub linked_mask: u32,
    fixed_mask: u32,
    fixed_values: u32,
    /// A bit for each side whose value another cell will need too.
    paired: u8,
    /// A bit for each side of its piece that a choice may start from.
    readings: u8,
    /// Whether this is the plan's first cell, which the symmetry rule restricts.
    is_first: bool,
    /// For each side: the factor of its value in the key, and in the outputs.
    key_weights: [u32; 4],
    output_weights: [u64; 4],
    next_key_weight: u32,
    next_output_weight: u64,
}

impl BlockCell {
    pub fn first(shape: &BlockShape, pieces: &Pieces) -> Self {
        let is_first = shape.is_first;
        Self { is_first, next_key_weight: 1, next_output_weight: 1, ..Self::default() }
            .with_roles(shape, pieces)
    }

    pub fn next(&self, shape: &BlockShape, pieces: &Pieces) -> Self {
        let Self { index, next_key_weight, next_output_weight, .. } = *self;
        Self { index: index + 1, next_key_weight, next_output_weight, ..Self::default() }
            .with_roles(shape, pieces)
    }

    fn with_roles(mut self, shape: &BlockShape, pieces: &Pieces) -> Self {
        let sides = pieces.sides;
        let wrapped = |side: usize| if side < sides { side } else { side - sides };
        let from_anchor = |cell: usize, side: usize| wrapped(side + sides - shape.anchor(cell));
        self.readings = match shape.leads[self.index] {
            Some(lead) => 1 << wrapped(usize::from(lead) + shape.anchor(self.index)),
            None => u8::MAX,
        };
        for (side, &role) in shape.cells[self.index][..sides].iter().enumerate() {
            let side = from_anchor(self.index, side);
            self.paired |= u8::from(role.is_paired(pieces.has_free_faces)) << side;
            match role {
                Role::Key => {
                    self.key_weights[side] = self.next_key_weight;
                    self.next_key_weight = self.next_key_weight.wrapping_mul(pieces.values as u32);
                }
                Role::Output => {
                    self.output_weights[side] = self.next_output_weight;
                    self.next_output_weight <<= 8;
                }
                Role::Fixed(rank) => {
                    self.fixed_mask |= 0xff << (8 * side);
                    self.fixed_values |= u32::from(rank) << (8 * side);
                }
                Role::Follows { cell, side: its } => {
                    self.linked_mask |= 0xff << (8 * side);
                    self.links.push([side as u8, cell, from_anchor(cell.into(), its.into()) as u8]);
                }
                Role::Leads => {}
            }
        }
        self
    }

    #[inline(always)]
    pub fn suits(&self, choice: Choice) -> bool {
        (u32::from_le_bytes(choice.faces) & self.fixed_mask == self.fixed_values)
            & (choice.unpairable & self.paired == 0)
            & (choice.reading & self.readings != 0)
            & (choice.may_start | !self.is_first)
    }

    /// The faces that the block's earlier cells ask of this one, in the bytes of `linked_mask`.
    #[inline(always)]
    pub fn linked_faces(&self, laid_on: impl Fn(usize) -> Choice) -> u32 {
        self.links.iter().fold(0, |faces, &[side, cell, its]| {
            faces | u32::from(laid_on(cell.into()).mates[usize::from(its % 4)]) << (8 * side)
        })
    }

    #[inline(always)]
    pub fn key(&self, choice: Choice) -> u32 {
        (0..4).map(|side| self.key_weights[side] * u32::from(choice.faces[side])).sum()
    }

    #[inline(always)]
    pub fn outputs(&self, choice: Choice) -> u64 {
        (0..4).map(|side| self.output_weights[side] * u64::from(choice.mates[side])).sum()
    }

    /// What a choice takes from the supply. An output spends its own face, and the face that will
    /// close its edge.
    #[inline(always)]
    pub fn expense(&self, choice: Choice, packed: &PackedCounters) -> u64 {
        let outputs = (0..4).filter(|&side| self.output_weights[side] != 0);
        outputs.map(|side| packed.unit(choice.faces[side])).fold(0, u64::wrapping_add) << 1
    }
}
