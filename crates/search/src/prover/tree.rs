//! One attempt at a proof: the checker's own backtracking, with each choice written down.

use std::fmt::Write;

use super::branching::{Branch, Brancher, Strategy};
use super::position::Position;
use super::problem::Faces;
use crate::{Budget, Stop};

// `scripts/check-proof` refuses a proof that passes one of these three limits.
const MAX_STEPS: usize = 20_000_000;
const MAX_REMEMBERED: usize = 1_000_000;
const MAX_DEPTH: isize = 5000;

/// The table of positions starts small, and grows with the proof up to 16 MiB.
const FIRST_SLOTS: usize = 1 << 6;
const MAX_SLOTS: usize = 1 << 20;
const EMPTY_SLOT: (u64, usize) = (0, usize::MAX);
const STEPS_PER_LINE: usize = 20;

/// One word of a proof: `c7`, `p3`, either of those after `+`, or `=`.
#[derive(Clone, Copy)]
enum Step {
    Branch { letter: u8, number: u32, is_remembered: bool },
    Repeat,
}

pub enum Outcome {
    /// The lines of steps.
    Refuted(String),
    /// More nodes might give a proof.
    Unfinished,
    /// The problem has a solution, or its proof would be too large.
    Hopeless,
}

/// A piece to lay (`change` is 1) or to lift (`change` is -1).
#[derive(Clone, Copy)]
struct Move {
    cell: usize,
    kind: usize,
    faces: Faces,
    change: isize,
}

pub struct Tree<'a> {
    position: Position<'a>,
    brancher: Brancher,
    steps: Vec<Step>,
    max_steps: usize,
    /// A lossy table of the positions met so far: the hash of each, and the index of its step.
    slots: Vec<(u64, usize)>,
    /// How many steps are marked to be remembered.
    remembered: usize,
    /// The moves still to make, with the next one last.
    pending: Vec<Move>,
    /// How many pieces the search has on the board.
    depth: isize,
}

impl<'a> Tree<'a> {
    /// A search from a position whose kinds have been found. `memory` is in bytes.
    pub fn new(position: Position<'a>, strategy: Strategy, memory: usize) -> Self {
        Self {
            brancher: Brancher::new(&position, strategy),
            position,
            steps: Vec::new(),
            max_steps: MAX_STEPS.min(memory / size_of::<Step>()),
            slots: vec![EMPTY_SLOT; FIRST_SLOTS],
            remembered: 0,
            pending: Vec::new(),
            depth: 0,
        }
    }

    /// Goes on until the problem is refuted, or the budget's nodes are spent.
    pub fn resume(&mut self, budget: &mut Budget) -> Result<Outcome, Stop> {
        while budget.left() > 0 {
            budget.spend(self.brancher.cost())?;
            let is_too_large = self.steps.len() == self.max_steps || self.depth == MAX_DEPTH;
            if is_too_large || !self.add_step() {
                return Ok(Outcome::Hopeless);
            } else if !self.advance() {
                return Ok(Outcome::Refuted(self.text()));
            }
        }
        Ok(Outcome::Unfinished)
    }

    /// Goes to the next position that counting does not refute. Returns false if there is none.
    fn advance(&mut self) -> bool {
        while let Some(next @ Move { cell, kind, faces, change }) = self.pending.pop() {
            self.depth += change;
            let passes_counting = self.position.lay(cell, kind, faces, change);
            if change > 0 {
                self.pending.push(Move { change: -1, ..next });
                if passes_counting {
                    return true;
                }
            }
        }
        false
    }

    /// Writes the step for the current position, and queues its moves. Returns false if the board
    /// is full.
    fn add_step(&mut self) -> bool {
        let Self { position, steps, slots, .. } = self;
        if 2 * steps.len() > slots.len() && slots.len() < MAX_SLOTS {
            // A hash has one of two slots in the doubled table, so both get the old entry.
            slots.extend_from_within(..);
        }
        let slot = position.hash as usize % slots.len();
        if let (hash, earlier) = slots[slot]
            && hash == position.hash
            && self.remembered < MAX_REMEMBERED
            && let Some(Step::Branch { is_remembered, .. }) = steps.get_mut(earlier)
        {
            self.remembered += usize::from(!std::mem::replace(is_remembered, true));
            steps.push(Step::Repeat);
            return true;
        }
        slots[slot] = (position.hash, steps.len());

        let (all_cells, all_kinds) = (0..position.is_empty.len(), 0..position.kinds.len());
        let (letter, number, cells, kinds) = match self.brancher.choose(position) {
            Some(Branch::Cell(cell)) => (b'c', cell, cell..cell + 1, all_kinds),
            Some(Branch::Kind(kind)) => {
                (b'p', position.kinds[kind].piece, all_cells, kind..kind + 1)
            }
            None => return false,
        };
        steps.push(Step::Branch { letter, number: number as u32, is_remembered: false });
        let first = self.pending.len();
        for cell in cells.filter(|&cell| position.is_empty[cell]) {
            for kind in kinds.clone().filter(|&kind| position.kinds[kind].unused > 0) {
                let rotations = position.kinds[kind].rotations.iter();
                for &faces in rotations.filter(|&&faces| position.fits(cell, faces)) {
                    self.pending.push(Move { cell, kind, faces, change: 1 });
                }
            }
        }
        self.pending[first..].reverse();
        true
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for line in self.steps.chunks(STEPS_PER_LINE) {
            for &step in line {
                match step {
                    Step::Repeat => text += "= ",
                    Step::Branch { letter, number, is_remembered } => {
                        let mark = if is_remembered { "+" } else { "" };
                        let _ = write!(text, "{mark}{}{number} ", char::from(letter));
                    }
                }
            }
            text.pop();
            text.push('\n');
        }
        text
    }
}
