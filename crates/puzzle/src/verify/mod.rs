//! Checking that a filled board solves its puzzle.
//!
//! The verifier works out for itself which faces touch and which pieces are the same. So a mistake
//! in the geometry that the search uses cannot make a wrong answer pass.

mod edges;
mod inventory;
mod verified;

pub use edges::{Conflict, conflicts, first_conflict, placed_conflicts};
pub use inventory::Misuse;
pub use verified::{Filled, Verified};

use crate::{Piece, Puzzle};
use inventory::{Inventory, is_same};

/// The first thing wrong with a filled board. Pieces are numbered from 0, in input order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The board has another size, or not one piece for each cell.
    Size,
    /// Two touching faces do not match, or the rim is wrong.
    Conflict(Conflict),
    /// The piece on this cell is not one that the problem has left.
    Piece { cell: usize, misuse: Misuse },
    /// A placed piece no longer lies as it did.
    Moved { piece: usize },
    /// In a configuration: this line is not the problem's piece, turned as the rules allow.
    Changed { piece: usize, is_flipped: bool },
    /// In a configuration: this piece has no cell.
    Unplaced { piece: usize },
    /// In a configuration: this piece is on a cell that an earlier one took.
    Stacked { piece: usize, cell: usize },
}

const NO_PIECE: u32 = u32::MAX;

/// Checks boards. Its memory is reused from board to board.
#[derive(Default)]
pub struct Verifier {
    inventory: Inventory,
    /// For each cell, the piece that a configuration lays on it, or `NO_PIECE`.
    piece_on: Vec<u32>,
}

impl Verifier {
    /// Checks that a tiling solves the puzzle.
    #[inline]
    pub fn solution<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        tiling: &[Piece<S>],
    ) -> Result<(), Fault> {
        self.pieces(puzzle, tiling)?;
        let conflict = edges::find(puzzle.board, puzzle.rules, |cell| Some(tiling[cell]), |_| true);
        conflict.map(Fault::Conflict).map_or(Ok(()), Err)
    }

    /// Counts the matched inner edges of a tiling that is right in every other way.
    pub fn score<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        tiling: &[Piece<S>],
    ) -> Result<usize, Fault> {
        self.pieces(puzzle, tiling)?;
        edges::matched(puzzle.board, puzzle.rules, |cell| Some(tiling[cell]))
            .map_err(Fault::Conflict)
    }

    /// Checks that a configuration is the puzzle's, completed, with its pieces in the same order.
    pub fn completed<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        answer: &Puzzle<S>,
    ) -> Result<(), Fault> {
        self.lay_out(puzzle, answer)?;
        let conflict = edges::find(
            puzzle.board,
            puzzle.rules,
            |cell| Some(answer.pieces[self.piece_on[cell] as usize]),
            |_| true,
        );
        conflict.map(Fault::Conflict).map_or(Ok(()), Err)
    }

    /// Like [`score`](Self::score), for a completed configuration.
    pub fn score_completed<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        answer: &Puzzle<S>,
    ) -> Result<usize, Fault> {
        self.lay_out(puzzle, answer)?;
        edges::matched(puzzle.board, puzzle.rules, |cell| {
            Some(answer.pieces[self.piece_on[cell] as usize])
        })
        .map_err(Fault::Conflict)
    }

    /// Checks that a tiling uses each piece once, and keeps the placed ones.
    #[inline]
    fn pieces<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        tiling: &[Piece<S>],
    ) -> Result<(), Fault> {
        if tiling.len() != edges::cells(puzzle.board) || tiling.len() != puzzle.pieces.len() {
            return Err(Fault::Size);
        }
        if let Some((cell, misuse)) =
            self.inventory.first_misuse(&puzzle.pieces, tiling, puzzle.rules.turns)
        {
            return Err(Fault::Piece { cell, misuse });
        }
        let mut placed = puzzle.placed.iter();
        match placed.find(|placement| tiling[placement.cell] != puzzle.pieces[placement.piece]) {
            Some(placement) => Err(Fault::Moved { piece: placement.piece }),
            None => Ok(()),
        }
    }

    /// Checks a configuration line by line, and fills `self.piece_on`.
    fn lay_out<const S: usize>(
        &mut self,
        puzzle: &Puzzle<S>,
        answer: &Puzzle<S>,
    ) -> Result<(), Fault> {
        let cells = edges::cells(puzzle.board);
        if answer.board != puzzle.board || [answer, puzzle].iter().any(|p| p.pieces.len() != cells)
        {
            return Err(Fault::Size);
        }
        self.piece_on.clear();
        self.piece_on.resize(cells, NO_PIECE);
        let mut fixed = puzzle.placed.iter().peekable();
        for (piece, (&given, &shown)) in puzzle.pieces.iter().zip(&answer.pieces).enumerate() {
            if !is_same(given, shown, puzzle.rules.turns) {
                let is_flipped =
                    !is_same(given, shown, true) && is_same(given, inventory::flipped(shown), true);
                return Err(Fault::Changed { piece, is_flipped });
            }
            let placement = answer.placed.get(piece).filter(|p| p.piece == piece && p.cell < cells);
            let cell = placement.ok_or(Fault::Unplaced { piece })?.cell;
            let was = fixed.next_if(|next| next.piece == piece);
            if was.is_some_and(|was| was.cell != cell || given != shown) {
                return Err(Fault::Moved { piece });
            }
            if std::mem::replace(&mut self.piece_on[cell], piece as u32) != NO_PIECE {
                return Err(Fault::Stacked { piece, cell });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
