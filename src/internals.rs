//! The parts of the core that the editor's engine, in `web/engine`, needs beyond the public API.
//! Nothing here is promised.

use std::time::Duration;

pub use crate::format::exchange::bucas;
pub use crate::format::squares::Conventions;
pub use crate::format::stream::{Dialect, Event, Reader};
pub use crate::format::triominos::LetterCase;
pub use crate::optimise::Method;
pub use crate::puzzle::fits::{Fits, Pose};
pub use crate::puzzle::present::GridPresenter;
pub use crate::puzzle::{AnyPuzzle, Board, Piece, Puzzle, Value};
pub use crate::verify::{Conflict, Verifier, placed_conflicts};
use crate::{Error, Outcome, Solver};

pub fn puzzle_of(puzzle: &crate::Puzzle) -> &AnyPuzzle {
    &puzzle.0
}

/// With the name of the proof, if there is one.
pub fn solve(solver: &mut Solver, puzzle: &crate::Puzzle) -> Result<(Outcome, String), Error> {
    let (outcome, proof) = solver.solve_with_proof(puzzle)?;
    let text = proof.map(|proof| format!("{proof:?}")).unwrap_or_default();
    Ok((outcome, text.chars().take_while(char::is_ascii_alphabetic).collect()))
}

pub fn optimise(
    solver: &mut Solver,
    puzzle: &crate::Puzzle,
    method: Method,
    seed: u64,
    mut watch: impl FnMut(Duration, crate::Puzzle) + Send,
) -> Result<crate::Puzzle, Error> {
    solver.optimise_with(puzzle, method, seed, &mut |elapsed, board| watch(elapsed, board()))
}
