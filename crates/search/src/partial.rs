//! A board of any size, filled along a plan up to some depth.

use std::ops::Range;

use super::order::{Plan, Side};
use super::{Arena, Candidates, Faces, Instance, Rank, Stop};
use puzzle::Piece;

/// A partly filled board. Pieces are laid and lifted in the order of a stack, each in constant
/// time.
pub struct Partial<'a, const S: usize> {
    pub instance: &'a Instance<'a, S>,
    pub candidates: &'a Candidates<'a, S>,
    pub plan: &'a Plan<'a, S>,
    /// For each depth: the index of its choice among the candidates.
    chosen: &'a mut [u32],
    depth: usize,
    /// For each kind: the number of pieces that are not laid yet.
    left: &'a mut [u32],
    /// One bit for each choice, which is set while its kind has pieces left.
    available: &'a mut [u64],
    /// For each open edge, the rank that the face which closes it must show.
    slots: &'a mut [Rank],
    /// For each rank: the faces on unlaid pieces that no open edge waits for.
    spare: &'a mut [i32],
    /// How many values have a negative `spare`.
    overdrawn: i32,
    /// The free faces left, less the spare faces that no inner edge can take.
    slack: i32,
}

impl<'a, const S: usize> Partial<'a, S> {
    pub fn empty(
        instance: &'a Instance<'a, S>,
        candidates: &'a Candidates<'a, S>,
        plan: &'a Plan<'a, S>,
        arena: &'a Arena,
    ) -> Result<Self, Stop> {
        Ok(Self {
            instance,
            candidates,
            plan,
            chosen: arena.filled(plan.steps.len(), 0)?,
            depth: 0,
            left: arena.filled_with(instance.kinds.len(), |kind| instance.kinds[kind].count)?,
            available: arena.filled(candidates.choices.len() / 64 + 1, u64::MAX)?,
            slots: arena.filled(plan.slots, 0)?,
            spare: arena.copy(instance.spare)?,
            overdrawn: instance.spare.iter().map(|&spare| i32::from(spare < 0)).sum(),
            slack: instance.free_faces as i32 - instance.unpaired_faces() as i32,
        })
    }

    #[inline]
    pub fn depth(&self) -> usize {
        self.depth
    }

    #[inline]
    pub fn cells_left(&self) -> usize {
        self.chosen.len() - self.depth
    }

    /// The choices made so far, as indices into the candidates.
    #[inline]
    pub fn chosen(&self) -> &[u32] {
        &self.chosen[..self.depth]
    }

    /// For each kind: the number of pieces that are not laid yet.
    pub fn left(&self) -> &[u32] {
        self.left
    }

    /// The faces of a value on pieces not laid yet that no open edge waits for.
    #[inline]
    pub fn spare(&self, rank: Rank) -> i32 {
        self.spare[usize::from(rank)]
    }

    /// What the next cell asks of each side, from its lead side on.
    #[inline]
    pub fn wanted(&self) -> [Option<Rank>; S] {
        self.plan.steps[self.depth].sides.map(|side| self.value_on(side))
    }

    /// The value on a fixed side, or on a known side whose edge is open now.
    #[inline]
    pub fn value_on(&self, side: Side) -> Option<Rank> {
        match side {
            Side::Known(slot) => Some(self.slots[usize::from(slot)]),
            Side::Fixed(rank) => Some(rank),
            Side::Opened(_) | Side::Free => None,
        }
    }

    /// The next cell's first available choice, from index `from` on, that shows the `wanted` values.
    #[inline]
    pub fn first_fit(&self, wanted: [Option<Rank>; S], from: usize) -> Option<usize> {
        self.first_fit_led_by(self.lead(), wanted, from)
    }

    /// The side of the next cell from which its choices are read.
    #[inline]
    pub fn lead(&self) -> usize {
        self.plan.steps.get(self.depth).map_or(0, |step| step.lead.into())
    }

    /// [`first_fit`](Self::first_fit) for any cell, read from its side `lead` on.
    #[inline]
    pub fn first_fit_led_by(
        &self,
        lead: usize,
        wanted: [Option<Rank>; S],
        from: usize,
    ) -> Option<usize> {
        let mut range = self.candidates.starting_with(wanted[0], wanted[1]);
        range.start = range.start.max(from);
        loop {
            let choice = self.first_available(range.clone())?;
            let faces = self.candidates.choices[choice].faces;
            if (1..S).all(|side| wanted[side].is_none_or(|rank| rank == faces[side]))
                && self.candidates.allows(choice, lead)
            {
                return Some(choice);
            }
            range.start = choice + 1;
        }
    }

    /// Whether each open edge can still get a face, and enough free faces remain for the unpaired
    /// ones.
    #[inline]
    pub fn is_supplied(&self) -> bool {
        self.overdrawn == 0 && self.slack >= 0
    }

    /// The free faces left, beyond one for each value with an odd [`spare`](Self::spare).
    #[inline]
    pub fn slack(&self) -> i32 {
        self.slack
    }

    /// Lays a choice that fits the next cell.
    #[inline]
    pub fn place(&mut self, choice: usize) {
        let entry = self.candidates.choices[choice];
        self.left[entry.kind as usize] -= 1;
        if self.left[entry.kind as usize] == 0 {
            self.mark_available(entry.kind, false);
        }
        for (side, rank) in self.plan.steps[self.depth].sides.into_iter().zip(entry.faces) {
            if let Side::Opened(slot) = side {
                self.slots[usize::from(slot)] = self.instance.mate(rank);
            }
            self.spend(side, rank, 1);
        }
        self.chosen[self.depth] = choice as u32;
        self.depth += 1;
    }

    /// Takes the last piece off, and returns its choice.
    #[inline]
    pub fn lift(&mut self) -> usize {
        self.depth -= 1;
        let choice = self.chosen[self.depth] as usize;
        let entry = self.candidates.choices[choice];
        if self.left[entry.kind as usize] == 0 {
            self.mark_available(entry.kind, true);
        }
        self.left[entry.kind as usize] += 1;
        for (side, rank) in self.plan.steps[self.depth].sides.into_iter().zip(entry.faces) {
            if let Side::Known(slot) = side {
                self.slots[usize::from(slot)] = rank;
            }
            self.spend(side, rank, -1);
        }
        choice
    }

    pub fn lift_to(&mut self, depth: usize) {
        while self.depth > depth {
            self.lift();
        }
    }

    /// The faces laid at `depth`, from the lead side on.
    #[inline]
    pub fn faces_at(&self, depth: usize) -> Faces<S> {
        self.candidates.choices[self.chosen[depth] as usize].faces
    }

    /// Writes the placed pieces and the filled cells.
    pub fn write(&self, tiling: &mut [Piece<S>]) {
        self.instance.start_tiling(tiling);
        for (depth, step) in self.plan.steps[..self.depth].iter().enumerate() {
            tiling[step.cell as usize] = self.instance.piece(step.lying(self.faces_at(depth)));
        }
    }

    #[inline]
    fn first_available(&self, range: Range<usize>) -> Option<usize> {
        let mut at = range.start;
        while at < range.end {
            let bits = self.available[at / 64] >> (at % 64);
            if bits != 0 {
                at += bits.trailing_zeros() as usize;
                return (at < range.end).then_some(at);
            }
            at = (at / 64 + 1) * 64;
        }
        None
    }

    #[inline]
    fn mark_available(&mut self, kind: u32, is_available: bool) {
        for choice in self.candidates.turns_of[kind as usize] {
            let (word, bit) = (&mut self.available[choice as usize / 64], choice % 64);
            *word = *word & !(1 << bit) | u64::from(is_available) << bit;
        }
    }

    /// Updates the spare faces for one side. `times` is 1 to lay a face, and -1 to take it back.
    #[inline]
    fn spend(&mut self, side: Side, rank: Rank, times: i32) {
        let faces = side.faces_spent();
        if faces == 0 {
            return;
        }
        if self.instance.mate(rank) != rank {
            return self.spend_half(side, rank, times);
        }
        let spare = &mut self.spare[usize::from(rank)];
        let (before, after) = (*spare, *spare - faces * times);
        *spare = after;
        self.overdrawn += i32::from(after < 0) - i32::from(before < 0);
        self.slack -= (faces & 1) * times + (after & 1) - (before & 1);
    }

    /// An opened edge spends one face of each half, and a free face spends only its own.
    fn spend_half(&mut self, side: Side, rank: Rank, times: i32) {
        let ranks = [rank, self.instance.mate(rank)].map(usize::from);
        let excess = |spare: &[i32]| (spare[ranks[0]] - spare[ranks[1]]).abs();
        let (before, is_free) = (excess(self.spare), side == Side::Free);
        for &rank in &ranks[..if is_free { 1 } else { 2 }] {
            let spare = &mut self.spare[rank];
            self.overdrawn += i32::from(*spare < times) - i32::from(*spare < 0);
            *spare -= times;
        }
        self.slack -= i32::from(is_free) * times + excess(self.spare) - before;
    }
}
