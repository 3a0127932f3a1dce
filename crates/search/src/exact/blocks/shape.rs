//! A block is a few consecutive steps of a plan, laid at once. Blocks of one shape share a table.

use std::ops::Range;

use crate::Instance;
use crate::few::Few;
use crate::order::{Plan, Side};

pub const MAX_CELLS: usize = 4;
pub const MAX_KEYS: usize = 4;
pub const MAX_OUTPUTS: usize = 6;

/// The role of one side of a cell within its block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    /// An earlier block has set the side's value, which is part of the key into the table.
    Key,
    Fixed(u8),
    /// The side touches this side of an earlier cell of the block.
    Follows {
        cell: u8,
        side: u8,
    },
    /// A later cell of the block touches the side.
    #[default]
    Leads,
    /// The side faces a later block, or a free rim.
    Output,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BlockShape {
    /// For each cell: the roles of its sides, from its lead side on.
    pub cells: Few<[Role; 4], MAX_CELLS>,
    /// For each cell: its lead side, if pieces may not turn.
    pub leads: [Option<u8>; MAX_CELLS],
    pub keys: u8,
    pub outputs: u8,
    /// Whether the block holds the plan's first cell, which the symmetry rule restricts.
    pub is_first: bool,
}

/// A block's shape, and the slots that it reads and writes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Block {
    pub shape: BlockShape,
    pub keys: Few<u8, MAX_KEYS>,
    /// The slot of each output, or `None` for a free face.
    pub outputs: Few<Option<u8>, MAX_OUTPUTS>,
}

impl Block {
    /// Returns `None` if the steps have too many edges, or if a cell touches none of those before
    /// it.
    pub fn of<const S: usize>(
        instance: &Instance<S>,
        plan: &Plan<S>,
        steps: Range<usize>,
    ) -> Option<Self> {
        let mut block = Self::default();
        block.shape.is_first = steps.start == 0;
        for depth in steps.clone() {
            let mut roles = [Role::Leads; 4];
            for (side, role) in roles[..S].iter_mut().enumerate() {
                let inside = plan
                    .touching(instance.board, depth, side)
                    .filter(|(step, _)| steps.contains(step));
                *role = match (plan.steps[depth].sides[side], inside) {
                    (Side::Fixed(rank), _) => Role::Fixed(rank as u8),
                    (Side::Known(_), Some((step, side))) => {
                        Role::Follows { cell: (step - steps.start) as u8, side: side as u8 }
                    }
                    (Side::Opened(_), Some(_)) => Role::Leads,
                    (Side::Known(slot), None) => block.keys.push(slot as u8).map(|()| Role::Key)?,
                    (Side::Opened(slot), None) => {
                        block.outputs.push(Some(slot as u8)).map(|()| Role::Output)?
                    }
                    (Side::Free, _) => block.outputs.push(None).map(|()| Role::Output)?,
                };
            }
            // If an open side were read before the anchor, the fillings would not be in a cursor's
            // order.
            let anchor = roles.iter().find(|role| !matches!(role, Role::Key | Role::Fixed(_)));
            if depth > steps.start && !anchor.is_some_and(Role::follows) {
                return None;
            }
            block.shape.cells.push(roles)?;
            block.shape.leads[depth - steps.start] =
                (!instance.turns).then_some(plan.steps[depth].lead);
        }
        (block.shape.keys, block.shape.outputs) =
            (block.keys.len() as u8, block.outputs.len() as u8);
        Some(block)
    }
}

impl Role {
    fn follows(&self) -> bool {
        matches!(self, Self::Follows { .. })
    }

    /// Whether another empty cell will need the same value.
    pub fn is_paired(self, has_free_faces: bool) -> bool {
        match self {
            Self::Fixed(_) => false,
            Self::Output => !has_free_faces,
            Self::Key | Self::Follows { .. } | Self::Leads => true,
        }
    }
}

impl BlockShape {
    /// A cell's anchor is its first side that touches an earlier cell of the block, or 0 for the
    /// first cell.
    #[inline]
    pub fn anchor(&self, cell: usize) -> usize {
        self.cells[cell].iter().position(Role::follows).unwrap_or(0)
    }
}
