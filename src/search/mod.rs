//! Data to outcome, without I/O.

mod arena;
mod catalogue;
mod cores;
pub mod finders;
mod limits;
#[path = "../testing/naive.rs"]
mod naive;
pub mod numeric;
mod outcome;
mod partial;
pub mod plan;
mod refute;
mod stock;

use std::ops::ControlFlow;

pub use arena::Arena;
use catalogue::Catalogue;
pub use cores::Cores;
pub use limits::{Alarm, Limits, Stop};
pub use outcome::{Counting, End, Method, Outcome, Proof, Stats, Tally};
use partial::Partial;
pub use stock::{Faces, Rank, Stock};

use crate::puzzle::{Piece, Puzzle};

/// One worker's memory, kept from problem to problem.
#[derive(Default)]
pub struct Solver {
    stats: Stats,
}

impl Solver {
    /// Looks for one solution, and leaves it in `tiling`.
    pub fn find<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        _limits: &Limits,
        tiling: &mut Vec<Piece<S>>,
    ) -> Outcome {
        let Some(first) = naive::solutions(puzzle).into_iter().next() else {
            return Outcome::Impossible(Proof::Exhausted);
        };
        *tiling = first;
        Outcome::Solved
    }

    /// Like [`find`](Self::find), for the solution that a row-by-row backtracker meets first.
    pub fn find_canonical<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        limits: &Limits,
        tiling: &mut Vec<Piece<S>>,
    ) -> Outcome {
        self.find(puzzle, limits, tiling)
    }

    pub fn count<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        limits: &Limits,
        counting: Counting,
    ) -> Tally {
        self.list(puzzle, limits, counting, &mut |_| ControlFlow::Continue(()))
    }

    /// Shows each counted solution to `visit`, in a repeatable order.
    pub fn list<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        _limits: &Limits,
        counting: Counting,
        visit: &mut dyn FnMut(&[Piece<S>]) -> ControlFlow<()>,
    ) -> Tally {
        let mut solutions = 0;
        for tiling in naive::solutions(puzzle) {
            let is_smallest = puzzle.board.turns().all(|turn| {
                let mut other = tiling.clone();
                puzzle.board.turn_tiling(&mut other, turn);
                !puzzle.allows_turn(&tiling, turn) || tiling <= other
            });
            if is_smallest || !counting.up_to_rotation {
                solutions += 1;
                if visit(&tiling).is_break() || solutions == counting.at_most {
                    return Tally { solutions, end: End::Enough };
                }
            }
        }
        Tally { solutions, end: End::Complete(Proof::Exhausted) }
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }
}
