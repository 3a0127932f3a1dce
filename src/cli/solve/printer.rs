//! A solution's way out: turned, verified, then written.

use crate::format::squares::{Conventions, write_stated_configuration};
use crate::format::triominos::{Spacing, write_pyramid};
use crate::puzzle::present::{GridPresenter, PyramidPresenter};
use crate::puzzle::{Piece, Puzzle};
use crate::verify::{Fault, Verifier};

#[derive(Default)]
pub struct Printer {
    layout: Spacing,
    conventions: Conventions,
    /// Whether solutions get their one way up, or stay as they lie.
    orients: bool,
    pyramids: PyramidPresenter,
    grids: GridPresenter,
    verifier: Verifier,
}

impl Printer {
    pub fn new(layout: Spacing, conventions: Conventions, orients: bool) -> Self {
        Self { layout, conventions, orients, ..Self::default() }
    }
}

/// What differs between the two puzzles.
pub trait Print<const S: usize> {
    /// Appends the solution, unless the verifier finds a fault in what would be printed.
    fn print(
        &mut self,
        puzzle: &Puzzle<S>,
        tiling: &mut [Piece<S>],
        out: &mut Vec<u8>,
    ) -> Result<(), Fault>;
}

impl Print<3> for Printer {
    fn print(
        &mut self,
        puzzle: &Puzzle<3>,
        tiling: &mut [Piece<3>],
        out: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        if self.orients {
            self.pyramids.orient(puzzle, tiling);
        }
        self.verifier.solution(puzzle, tiling)?;
        write_pyramid(out, puzzle.board, tiling, self.layout);
        Ok(())
    }
}

impl Print<4> for Printer {
    fn print(
        &mut self,
        puzzle: &Puzzle<4>,
        tiling: &mut [Piece<4>],
        out: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let present =
            if self.orients { GridPresenter::oriented } else { GridPresenter::as_it_lies };
        let completed = present(&mut self.grids, puzzle, tiling);
        self.verifier.completed(puzzle, completed)?;
        write_stated_configuration(out, completed, self.conventions);
        Ok(())
    }
}
