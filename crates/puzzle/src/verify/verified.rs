//! The evidence that a board has passed the verifier. Writers of solutions accept nothing else.

use super::{Fault, Verifier, placed_conflicts};
use crate::{Board, Piece, Puzzle};

/// A full board, in the form in which it will be written.
#[derive(Clone, Copy, Debug)]
pub enum Filled<'a, const S: usize> {
    /// A piece for each cell, which is how a pyramid is drawn.
    Tiling(&'a [Piece<S>]),
    /// The problem's pieces in their order, each with its cell, which is how a list is written.
    Configuration(&'a Puzzle<S>),
}

/// A board that the verifier has checked. The fields are private, so only this file can make one.
#[derive(Clone, Copy, Debug)]
pub struct Verified<'a, const S: usize> {
    board: Board<S>,
    filled: Filled<'a, S>,
    score: usize,
}

impl Verifier {
    /// Checks that `filled` solves the puzzle.
    #[inline]
    pub fn verify<'a, const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        filled: Filled<'a, S>,
    ) -> Result<Verified<'a, S>, Fault> {
        match filled {
            Filled::Tiling(tiling) => self.solution(puzzle, tiling)?,
            Filled::Configuration(answer) => self.completed(puzzle, answer)?,
        }
        Ok(Verified { board: puzzle.board, filled, score: puzzle.board.inner_edges() })
    }

    /// Checks an optimiser's board, which must be right except that inner edges may not match.
    pub fn verify_with_mismatches<'a, const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        filled: Filled<'a, S>,
    ) -> Result<Verified<'a, S>, Fault> {
        let score = match filled {
            Filled::Tiling(tiling) => self.score(puzzle, tiling)?,
            Filled::Configuration(answer) => self.score_completed(puzzle, answer)?,
        };
        Ok(Verified { board: puzzle.board, filled, score })
    }
}

impl<'a, const S: usize> Verified<'a, S> {
    pub fn board(self) -> Board<S> {
        self.board
    }

    pub fn filled(self) -> Filled<'a, S> {
        self.filled
    }

    /// The number of matched inner edges. After [`without`](Self::without), the number of pieces.
    pub fn score(self) -> usize {
        self.score
    }

    /// The piece on each cell.
    pub fn tiling(self) -> Vec<Piece<S>> {
        match self.filled {
            Filled::Tiling(tiling) => tiling.to_vec(),
            Filled::Configuration(answer) => {
                answer.placed_by_cell().into_iter().flatten().collect()
            }
        }
    }

    /// Takes the pieces off the cells marked in `holes`, and checks that no conflict remains.
    /// The result is kept in `partial`.
    pub fn without<'p>(
        self,
        holes: &[bool],
        partial: &'p mut Puzzle<S>,
    ) -> Result<Verified<'p, S>, Fault> {
        let Filled::Configuration(answer) = self.filled else { return Err(Fault::Size) };
        partial.clone_from(answer);
        partial.placed.retain(|placement| !holes[placement.cell]);
        if let Some(&conflict) = placed_conflicts(partial).first() {
            return Err(Fault::Conflict(conflict));
        }
        let score = partial.placed.len();
        Ok(Verified { board: self.board, filled: Filled::Configuration(partial), score })
    }
}
