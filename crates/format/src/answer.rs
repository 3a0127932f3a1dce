//! Writing a solution: a pyramid is drawn, and a grid is listed.

use puzzle::Board;
use puzzle::verify::{Filled, Verified};

use crate::squares::{Conventions, write_stated_configuration};
use crate::triominos::{Spacing, write_pyramid};

/// The user's choices about how answers are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub layout: Spacing,
    pub conventions: Conventions,
}

/// Appends a board that has passed the verifier.
#[inline]
pub fn write_solution<const S: usize>(out: &mut Vec<u8>, solution: Verified<S>, style: Style) {
    match solution.filled() {
        Filled::Tiling(tiling) => {
            let board = Board::pyramid(solution.board().rows());
            write_pyramid(out, board, tiling.as_flattened().as_chunks().0, style.layout);
        }
        Filled::Configuration(configuration) => {
            let grid = configuration.as_grid().expect("only a grid is listed");
            write_stated_configuration(out, grid, style.conventions);
        }
    }
}
