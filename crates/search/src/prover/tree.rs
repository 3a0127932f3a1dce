//! One attempt at a proof: the checker's own backtracking, with each choice written down.

use std::fmt::Write;

use super::branching::{Branch, Brancher, Strategy};
use super::position::Position;
use super::problem::{Faces, Problem};
use crate::{Budget, Stop};

// `scripts/check-proof` refuses a proof that passes one of these three limits.
const MAX_STEPS: usize = 20_000_000;
const MAX_REMEMBERED: usize = 1_000_000;
const MAX_DEPTH: usize = 5000;

/// The table of refuted positions has at most this many slots, which take 16 MiB.
const MAX_SLOTS: u64 = 1 << 20;
const STEPS_PER_LINE: usize = 20;

/// One word of a proof: `c7`, `p3`, either of those after `+`, or `=`.
#[derive(Clone, Copy)]
enum Step {
    Branch { letter: u8, number: u32, is_remembered: bool },
    Repeat,
}

pub enum Attempt {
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

struct Tree<'a> {
    position: Position<'a>,
    brancher: Brancher,
    steps: Vec<Step>,
    /// A lossy table of the positions met so far: the hash of each, and the index of its step.
    slots: Vec<(u64, usize)>,
    remembered: usize,
    /// The moves still to make, with the next one last.
    pending: Vec<Move>,
}

/// Searches until the problem is refuted, or the budget's nodes are spent.
pub fn refute(problem: &Problem, strategy: Strategy, budget: &mut Budget) -> Result<Attempt, Stop> {
    let Some(mut position) = Position::start(problem) else {
        return Ok(Attempt::Refuted(String::new()));
    };
    if !position.find_kinds() {
        return Ok(Attempt::Hopeless);
    }
    let brancher = Brancher::new(&position, strategy);
    let cost = brancher.cost();
    let slots = vec![(0, usize::MAX); (budget.left() / cost).clamp(1, MAX_SLOTS) as usize];
    let mut tree =
        Tree { position, brancher, steps: Vec::new(), slots, remembered: 0, pending: Vec::new() };
    // A step takes about as much memory in the text as in the list, and the list may be half empty.
    let max_steps = MAX_STEPS.min(budget.memory / (3 * size_of::<Step>()));
    let mut depth = 0;
    loop {
        if budget.left() < cost {
            return Ok(Attempt::Unfinished);
        }
        budget.spend(cost)?;
        if tree.steps.len() == max_steps || depth == MAX_DEPTH as isize || !tree.add_step() {
            return Ok(Attempt::Hopeless);
        }
        // Goes to the next position that counting does not refute.
        loop {
            let Some(next @ Move { cell, kind, faces, change }) = tree.pending.pop() else {
                return Ok(Attempt::Refuted(tree.text()));
            };
            depth += change;
            let passes_counting = tree.position.lay(cell, kind, faces, change);
            if change > 0 {
                tree.pending.push(Move { change: -1, ..next });
                if passes_counting {
                    break;
                }
            }
        }
    }
}

impl Tree<'_> {
    /// Writes the step for the current position, and queues its moves. Returns false if the board
    /// is full.
    fn add_step(&mut self) -> bool {
        let Self { position, steps, slots, .. } = self;
        let slot = (position.hash % slots.len() as u64) as usize;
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
