//! Writing a problem or its solution, as a drawing of triominos or as a list of pieces.

use puzzle::verify::{Filled, Verified};
use puzzle::{Board, Puzzle};

use crate::squares::{Conventions, write_configuration, write_stated_configuration};
use crate::triominos::{Spacing, write_problem, write_pyramid};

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
            write_stated_configuration(out, configuration, style.conventions);
        }
    }
}

/// Appends a problem: in three lines if those can hold it, and otherwise as a list.
pub fn write_puzzle<const S: usize>(
    out: &mut Vec<u8>,
    puzzle: &Puzzle<S>,
    conventions: Conventions,
) {
    match puzzle.as_pyramid() {
        Some(pyramid) if !puzzle.is_list() && puzzle.placed.is_empty() => {
            write_problem(out, &pyramid.pieces)
        }
        _ => write_configuration(out, puzzle, conventions),
    }
}
