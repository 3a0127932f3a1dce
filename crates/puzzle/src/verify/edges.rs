//! Comparing the faces that touch, and checking those that lie on the rim.

use std::ops::ControlFlow::{self, Break, Continue};

use crate::{Board, Piece, Puzzle, Rim, Rules, Value};

/// Faces that break the rules. Sides are numbered as in [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// Two touching faces do not match. The earlier cell comes first.
    Edge { cells: [usize; 2], sides: [usize; 2], values: [Value; 2] },
    /// A face on the rim is not of the rim's colour.
    Rim { cell: usize, side: usize, value: Value },
}

impl Conflict {
    /// The cell and side at each end. On the rim, both ends are the same.
    pub fn faces(self) -> [(usize, usize); 2] {
        match self {
            Self::Rim { cell, side, .. } => [(cell, side); 2],
            Self::Edge { cells, sides, .. } => [0, 1].map(|end| (cells[end], sides[end])),
        }
    }
}

pub fn cells<const S: usize>(board: Board<S>) -> usize {
    board.rows() * if S == 3 { board.rows() } else { board.cols() }
}

/// Every conflict among the placed pieces, row by row.
pub fn placed_conflicts<const S: usize>(puzzle: &Puzzle<S>) -> Vec<Conflict> {
    if puzzle.placed.is_empty() {
        return Vec::new();
    }
    let cells = puzzle.placed_by_cell();
    all(puzzle.board, puzzle.rules, |cell| cells[cell])
}

/// Every conflict on a board that may have empty cells, under the standard rules.
pub fn conflicts<const S: usize>(
    board: Board<S>,
    piece_on: impl Fn(usize) -> Option<Piece<S>>,
) -> Vec<Conflict> {
    all(board, Rules::standard::<S>(), piece_on)
}

fn all<const S: usize>(
    board: Board<S>,
    rules: Rules,
    piece_on: impl Fn(usize) -> Option<Piece<S>>,
) -> Vec<Conflict> {
    let mut found = Vec::new();
    find(board, rules, piece_on, |conflict| {
        found.push(conflict);
        false
    });
    found
}

/// The first conflict of a filled board, under the standard rules.
#[inline]
pub fn first_conflict<const S: usize>(board: Board<S>, tiling: &[Piece<S>]) -> Option<Conflict> {
    find(board, Rules::standard::<S>(), |cell| Some(tiling[cell]), |_| true)
}

/// The matched inner edges of a filled board, or its first fault on the rim.
pub fn matched<const S: usize>(
    board: Board<S>,
    rules: Rules,
    piece_on: impl Fn(usize) -> Option<Piece<S>>,
) -> Result<usize, Conflict> {
    let (rows, cols) = (board.rows(), board.cols());
    let edges = if S == 3 { 3 * rows * (rows - 1) / 2 } else { 2 * rows * cols - rows - cols };
    let mut mismatches = 0;
    let on_rim = find(board, rules, piece_on, |conflict| {
        mismatches += 1;
        matches!(conflict, Conflict::Rim { .. })
    });
    on_rim.map_or_else(|| Ok(edges - mismatches), Err)
}

/// The first conflict that is wanted, row by row.
#[inline]
pub fn find<const S: usize>(
    board: Board<S>,
    rules: Rules,
    piece_on: impl Fn(usize) -> Option<Piece<S>>,
    mut is_wanted: impl FnMut(Conflict) -> bool,
) -> Option<Conflict> {
    // The conflict is stored here, since returning one from every edge would cost more than the
    // comparison itself.
    let mut found = None;
    let visit = |conflict| {
        found = is_wanted(conflict).then_some(conflict);
        if found.is_some() { Break(()) } else { Continue(()) }
    };
    let mut scan =
        Scan { face: |cell, side: usize| piece_on(cell).map(|piece| piece[side]), visit, rules };
    let _ = if S == 3 { scan.pyramid(board.rows()) } else { scan.grid(board.rows(), board.cols()) };
    found
}

/// One pass over the edges. `face` gives the value on a side of a cell, and `visit` each conflict.
struct Scan<F, V> {
    face: F,
    visit: V,
    rules: Rules,
}

impl<F: Fn(usize, usize) -> Option<Value>, V: FnMut(Conflict) -> ControlFlow<()>> Scan<F, V> {
    /// Visits the rim, then the three edges of each downward piece, which are all the inner edges.
    #[inline]
    fn pyramid(&mut self, rows: usize) -> ControlFlow<()> {
        if self.rules.rim != Rim::Free {
            for step in 0..rows {
                self.rim(step * step, 0)?;
                self.rim(step * step + 2 * step, 1)?;
                self.rim((rows - 1) * (rows - 1) + 2 * step, 2)?;
            }
        }
        for row in 1..rows {
            for index in 0..row {
                let down = row * row + 2 * index + 1;
                let above = (row - 1) * (row - 1) + 2 * index;
                self.edge([above, down], [2, 2])?;
                self.edge([down - 1, down], [1, 1])?;
                self.edge([down, down + 1], [0, 0])?;
            }
        }
        Continue(())
    }

    fn grid(&mut self, rows: usize, cols: usize) -> ControlFlow<()> {
        for row in 0..rows {
            for col in 0..cols {
                let cell = row * cols + col;
                let on_rim = [row == 0, col + 1 == cols, row + 1 == rows, col == 0];
                (0..4).filter(|&side| on_rim[side]).try_for_each(|side| self.rim(cell, side))?;
                if !on_rim[1] {
                    self.edge([cell, cell + 1], [1, 3])?;
                }
                if !on_rim[2] {
                    self.edge([cell, cell + cols], [2, 0])?;
                }
            }
        }
        Continue(())
    }

    #[inline(always)]
    fn edge(&mut self, cells: [usize; 2], sides: [usize; 2]) -> ControlFlow<()> {
        match ((self.face)(cells[0], sides[0]), (self.face)(cells[1], sides[1])) {
            (Some(one), Some(other)) if !self.matches(one, other) => {
                (self.visit)(Conflict::Edge { cells, sides, values: [one, other] })
            }
            _ => Continue(()),
        }
    }

    /// The halves of a picture are an odd value and the next even one. The value 0 has no halves.
    #[inline]
    fn matches(&self, one: Value, other: Value) -> bool {
        if !self.rules.halves {
            return one == other;
        }
        let (low, high) = (one.min(other), one.max(other));
        high == 0 || low % 2 == 1 && high - low == 1
    }

    fn rim(&mut self, cell: usize, side: usize) -> ControlFlow<()> {
        match ((self.face)(cell, side), self.rules.rim) {
            (Some(value), Rim::Colour(wanted)) if value != wanted => {
                (self.visit)(Conflict::Rim { cell, side, value })
            }
            _ => Continue(()),
        }
    }
}
