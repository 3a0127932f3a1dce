//! Orders of cells for boards whose rim must show one colour.
//!
//! Few pieces fit a cell on such a rim, so those cells are filled while there is most choice.

use crate::order::sweeps::{grid_corners, ring};
use puzzle::Board;

/// The cells of a pyramid in rings, from the rim inwards. Some cells come twice.
pub fn pyramid_spiral<const S: usize>(board: Board<S>) -> Vec<usize> {
    let mut cells = Vec::new();
    for ring in 0..board.rows().div_ceil(3) {
        // One side of the ring lies along this row. Turning it gives the other two.
        let row = board.rows() - 1 - ring;
        for turn in board.turns() {
            let side = (2 * ring..=2 * (row - ring)).rev();
            cells.extend(side.map(|col| board.turn_cell(board.cell(row, col), turn)));
        }
    }
    // The centre of some pyramids is one cell that is in no ring.
    cells.extend(0..board.cells());
    cells
}

/// The corners of a board, then its rim, and for a pyramid all its other cells. Some come twice.
pub fn corners_then_rim<const S: usize>(board: Board<S>) -> Vec<usize> {
    if Board::<S>::IS_PYRAMID {
        board.turns().map(|turn| board.turn_cell(0, turn)).chain(pyramid_spiral(board)).collect()
    } else {
        grid_corners(board).into_iter().chain(ring(board, 0)).collect()
    }
}
