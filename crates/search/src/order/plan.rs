//! A fixed order of the empty cells, with the role of each side worked out in advance.

use crate::{Arena, Faces, Instance, Rank, Stop};
use puzzle::{Board, turned};

/// The place that holds the value of an open edge. A slot is used again once its edge is closed.
pub type Slot = u16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// An earlier step left the value in this slot.
    Known(Slot),
    /// The rim or a placed piece asks for this value.
    Fixed(Rank),
    /// A later step will read the value from this slot.
    Opened(Slot),
    /// An outer face on a free rim.
    Free,
}

impl Side {
    /// How many spare faces of its value a piece spends on this side. An opened edge spends its
    /// own face and the one that will close it.
    #[inline]
    pub fn faces_spent(self) -> i32 {
        match self {
            Self::Known(_) | Self::Fixed(_) => 0,
            Self::Opened(_) => 2,
            Self::Free => 1,
        }
    }

    pub fn is_constrained(self) -> bool {
        matches!(self, Self::Known(_) | Self::Fixed(_))
    }
}

/// The filling of one cell. Read its known slots before writing the opened ones, since a slot may
/// be both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<const S: usize> {
    pub cell: u32,
    /// The side of the cell that `sides` starts from. It begins the cell's longest run of
    /// constrained sides.
    pub lead: u8,
    /// The role of each side, clockwise from `lead`.
    pub sides: [Side; S],
}

impl<const S: usize> Step<S> {
    /// Turns faces that are given from the lead side on, so that they start from the cell's side 0.
    #[inline]
    pub fn lying(&self, faces: Faces<S>) -> Faces<S> {
        turned(faces, usize::from(self.lead))
    }

    /// The same step, read from another side of its cell.
    pub fn led_by(self, lead: u8) -> Self {
        let turn = (usize::from(self.lead) + S - usize::from(lead)) % S;
        Self { lead, sides: turned(self.sides, turn), ..self }
    }

    fn best_lead(&self) -> u8 {
        let run = |lead: usize| {
            (0..S).take_while(|i| self.sides[(lead + i) % S].is_constrained()).count()
        };
        (0..S).rev().max_by_key(|&lead| run(lead)).unwrap_or(0) as u8
    }
}

#[derive(Debug)]
pub struct Plan<'a, const S: usize> {
    pub steps: &'a mut [Step<S>],
    pub slots: usize,
    /// For each cell: its index in `steps`, or [`Plan::NO_STEP`] under a placed piece.
    pub step_of: &'a [u32],
}

impl<'a, const S: usize> Plan<'a, S> {
    pub const NO_STEP: u32 = u32::MAX;

    /// Follows `order`, which must reach every empty cell. Placed and repeated cells are skipped.
    pub fn along(
        order: impl IntoIterator<Item = usize>,
        instance: &Instance<S>,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        let blank = Step { cell: 0, lead: 0, sides: [Side::Free; S] };
        let steps = arena.filled(instance.empty_cells, blank)?;
        let step_of = arena.filled(instance.board.cells(), Self::NO_STEP)?;
        let mut slots = Slots::new(instance.board, arena)?;
        let mut depth = 0;
        for cell in order {
            if step_of[cell] != Self::NO_STEP || instance.placed_on(cell).is_some() {
                continue;
            }
            let neighbours = instance.board.neighbours(cell);
            let mut step = Step { cell: cell as u32, ..blank };
            for (side, neighbour) in neighbours.into_iter().enumerate() {
                let earlier = neighbour.and_then(|other| steps.get(step_of[other] as usize));
                if let Some(earlier) = earlier {
                    let facing = (Board::<S>::facing(side) + S - usize::from(earlier.lead)) % S;
                    step.sides[side] = slots.close(earlier.sides[facing]);
                } else if let Some(rank) = instance.wanted_by(neighbour, side) {
                    step.sides[side] = Side::Fixed(rank);
                }
            }
            for (side, neighbour) in step.sides.iter_mut().zip(neighbours) {
                if *side == Side::Free && neighbour.is_some() {
                    *side = slots.open()?;
                }
            }
            steps[depth] = step.led_by(step.best_lead());
            step_of[cell] = depth as u32;
            depth += 1;
        }
        assert_eq!(depth, steps.len(), "an order must reach every empty cell");
        Ok(Self { steps, slots: slots.used, step_of })
    }

    /// Reads the first cell of an empty pyramid from the side that the second touches. The symmetry
    /// rule puts its piece's rarest value there, where it narrows the whole tree.
    pub fn led_towards_second(self, instance: &Instance<S>) -> Self {
        if Board::<S>::IS_PYRAMID && !instance.has_placed_pieces() && self.steps.len() > 1 {
            let is_shared = |&side: &usize| {
                self.across(instance.board, 0, side).is_some_and(|(step, _)| step == 1)
            };
            let lead = (0..S).find(is_shared).unwrap_or(0) + usize::from(self.steps[0].lead);
            self.steps[0] = self.steps[0].led_by((lead % S) as u8);
        }
        self
    }

    /// The later step across an opened side of step `depth`, and its own side of that edge.
    pub fn across(&self, board: Board<S>, depth: usize, side: usize) -> Option<(usize, usize)> {
        let Side::Opened(_) = self.steps[depth].sides[side] else { return None };
        self.touching(board, depth, side)
    }

    /// The step across a side of step `depth`, and its own side of that edge.
    pub fn touching(&self, board: Board<S>, depth: usize, side: usize) -> Option<(usize, usize)> {
        let step = &self.steps[depth];
        let side = (side + usize::from(step.lead)) % S;
        let other = self.step_of[board.neighbours(step.cell as usize)[side]?] as usize;
        let lead = usize::from(self.steps.get(other)?.lead);
        Some((other, (Board::<S>::facing(side) + S - lead) % S))
    }
}

/// Hands out as few slots as the order allows.
struct Slots<'a> {
    closed: &'a mut [Slot],
    closed_len: usize,
    used: usize,
}

impl<'a> Slots<'a> {
    fn new<const S: usize>(board: Board<S>, arena: &'a Arena) -> Result<Self, Stop> {
        let closed = arena.filled(board.inner_edges().min(usize::from(Slot::MAX)), 0)?;
        Ok(Self { closed, closed_len: 0, used: 0 })
    }

    fn open(&mut self) -> Result<Side, Stop> {
        if self.closed_len > 0 {
            self.closed_len -= 1;
            return Ok(Side::Opened(self.closed[self.closed_len]));
        }
        if self.used == self.closed.len() {
            return Err(Stop::Memory);
        }
        self.used += 1;
        Ok(Side::Opened(self.used as Slot - 1))
    }

    fn close(&mut self, opened: Side) -> Side {
        let Side::Opened(slot) = opened else { unreachable!("the earlier cell opened this edge") };
        self.closed[self.closed_len] = slot;
        self.closed_len += 1;
        Side::Known(slot)
    }
}
