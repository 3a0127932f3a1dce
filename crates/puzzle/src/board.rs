//! Cells, the edges between them, and the turns that map a board onto itself.

use super::{Piece, turned};

/// A pyramid (`S` = 3) or a grid (`S` = 4). Cells are numbered row by row from the top left.
///
/// In a grid, the sides are north, east, south, west.
///
/// In a pyramid, row `r` has columns `0..=2r`. Even columns point up, with sides left, right,
/// base. Odd columns point down, with sides right, left, top. Both lists run clockwise, and side
/// `s` of a cell touches side `s` of its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board<const S: usize> {
    rows: usize,
    cols: usize,
}

/// The default board is a single cell.
impl<const S: usize> Default for Board<S> {
    fn default() -> Self {
        Self { rows: 1, cols: 1 }
    }
}

impl Board<3> {
    pub const MAX_ROWS: usize = 2000;

    pub const fn pyramid(rows: usize) -> Self {
        Self { rows, cols: 2 * rows - 1 }
    }

    /// The pyramid with this many cells, which must be a square.
    pub const fn pyramid_of(cells: usize) -> Self {
        Self::pyramid(cells.isqrt())
    }
}

impl Board<4> {
    pub const MAX_SIDE: usize = 256;
    pub const MAX_COLOURS: usize = 1000;

    pub const fn grid(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }
}

impl<const S: usize> Board<S> {
    pub const IS_PYRAMID: bool = S == 3;

    pub fn rows(self) -> usize {
        self.rows
    }

    /// The length of the longest row.
    pub fn cols(self) -> usize {
        self.cols
    }

    pub fn cells(self) -> usize {
        self.rows * if Self::IS_PYRAMID { self.rows } else { self.cols }
    }

    /// How many sides of cells lie on the outside of the board.
    pub fn rim_faces(self) -> usize {
        if Self::IS_PYRAMID { 3 * self.rows } else { 2 * (self.rows + self.cols) }
    }

    /// How many edges lie between two cells.
    pub fn inner_edges(self) -> usize {
        (S * self.cells() - self.rim_faces()) / 2
    }

    /// The cell at a row and a column. In a pyramid, `row²` cells come before a row.
    #[inline]
    pub fn cell(self, row: usize, col: usize) -> usize {
        row * if Self::IS_PYRAMID { row } else { self.cols } + col
    }

    /// The row and column of a cell.
    #[inline]
    pub fn position(self, cell: usize) -> (usize, usize) {
        let row = if Self::IS_PYRAMID {
            f64::from(cell as u32).sqrt() as u32 as usize
        } else {
            cell / self.cols
        };
        (row, cell - self.cell(row, 0))
    }

    /// The cell across each side, or `None` on the rim.
    #[inline]
    pub fn neighbours(self, cell: usize) -> [Option<usize>; S] {
        self.neighbours_at(cell, self.position(cell))
    }

    /// Each cell in order, with its neighbours. This is quicker than a call of
    /// [`neighbours`](Self::neighbours) for each, which has to work out the cell's row.
    #[inline]
    pub fn cells_with_neighbours(self) -> impl Iterator<Item = (usize, [Option<usize>; S])> {
        let mut row = 0;
        (0..self.cells()).map(move |cell| {
            if cell == self.cell(row + 1, 0) {
                row += 1;
            }
            (cell, self.neighbours_at(cell, (row, cell - self.cell(row, 0))))
        })
    }

    #[inline(always)]
    fn neighbours_at(self, cell: usize, (row, col): (usize, usize)) -> [Option<usize>; S] {
        let has_row_below = row + 1 < self.rows;
        let around = if !Self::IS_PYRAMID {
            [
                (row > 0).then(|| cell - self.cols),
                (col + 1 < self.cols).then_some(cell + 1),
                has_row_below.then_some(cell + self.cols),
                (col > 0).then(|| cell - 1),
            ]
        } else if col % 2 == 0 {
            let below = has_row_below.then_some(cell + 2 * row + 2);
            [(col > 0).then(|| cell - 1), (col < 2 * row).then_some(cell + 1), below, None]
        } else {
            [Some(cell + 1), Some(cell - 1), Some(cell - 2 * row), None]
        };
        std::array::from_fn(|side| around[side])
    }

    /// The neighbour's side that touches `side`.
    #[inline]
    pub fn facing(side: usize) -> usize {
        if Self::IS_PYRAMID { side } else { (side + 2) % S }
    }

    /// The clockwise turns that map the board onto itself, starting with 0.
    pub fn turns(self) -> impl ExactSizeIterator<Item = usize> + Clone {
        let is_oblong = !Self::IS_PYRAMID && self.rows != self.cols;
        (0..S).step_by(if is_oblong { 2 } else { 1 })
    }

    /// Where a cell goes under one of the board's [`turns`](Self::turns).
    #[inline]
    pub fn turn_cell(self, cell: usize, turn: usize) -> usize {
        // A cell is known by its distances from the sides of the board, and those turn with it.
        let (row, col) = self.position(cell);
        let rows_below = self.rows - 1 - row;
        if Self::IS_PYRAMID {
            let points_down = col % 2;
            let from_each_side = [col / 2, row - col / 2 - points_down, rows_below];
            let [from_left, _, from_base] = turned(from_each_side, turn);
            return self.cell(self.rows - 1 - from_base, 2 * from_left + points_down);
        }
        let [from_north, _, _, from_west] =
            turned([row, self.cols - 1 - col, rows_below, col], turn);
        self.cell(from_north, from_west)
    }

    /// What `cell` shows once `tiling` is turned with the whole board.
    #[inline]
    pub fn piece_after_turn(self, tiling: &[Piece<S>], cell: usize, turn: usize) -> Piece<S> {
        turned(tiling[self.turn_cell(cell, (S - turn) % S)], turn)
    }

    /// Turns a tiling in place, by one of the board's [`turns`](Self::turns).
    pub fn turn_tiling(self, tiling: &mut [Piece<S>], turn: usize) {
        for start in 0..tiling.len() {
            let mut orbit = [start; S];
            for step in 1..S {
                orbit[step] = self.turn_cell(orbit[step - 1], turn);
            }
            // Each cycle of cells is moved once, when the loop meets its first cell.
            if orbit.iter().all(|&cell| cell >= start) {
                let pieces = orbit.map(|cell| turned(tiling[cell], turn));
                for (cell, piece) in orbit.into_iter().zip(turned(pieces, 1)) {
                    tiling[cell] = piece;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Value;

    fn check_geometry<const S: usize>(board: Board<S>) {
        let mut rim_faces = 0;
        for (cell, neighbours) in board.cells_with_neighbours() {
            assert_eq!(neighbours, board.neighbours(cell));
            for (side, neighbour) in neighbours.into_iter().enumerate() {
                match neighbour {
                    Some(other) => {
                        assert_eq!(board.neighbours(other)[Board::<S>::facing(side)], Some(cell));
                    }
                    None => rim_faces += 1,
                }
                for turn in board.turns() {
                    let after = board.neighbours(board.turn_cell(cell, turn))[(side + turn) % S];
                    assert_eq!(after, neighbour.map(|other| board.turn_cell(other, turn)));
                }
            }
        }
        assert_eq!(rim_faces, board.rim_faces());
    }

    fn check_turning<const S: usize>(board: Board<S>) {
        let numbered = |cell| std::array::from_fn(|side| (S * cell + side) as Value);
        let tiling: Vec<Piece<S>> = (0..board.cells()).map(numbered).collect();
        for turn in board.turns() {
            let mut after = tiling.clone();
            board.turn_tiling(&mut after, turn);
            for (cell, &piece) in after.iter().enumerate() {
                assert_eq!(piece, board.piece_after_turn(&tiling, cell, turn));
            }
        }
    }

    #[test]
    fn edges_are_mutual_and_survive_turns() {
        for rows in 1..7 {
            check_geometry(Board::pyramid(rows));
            (1..7).for_each(|cols| check_geometry(Board::grid(rows, cols)));
        }
    }

    #[test]
    fn turning_in_place_moves_every_piece_once() {
        for rows in 1..7 {
            check_turning(Board::pyramid(rows));
            (1..7).for_each(|cols| check_turning(Board::grid(rows, cols)));
        }
    }
}
