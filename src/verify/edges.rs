//! Which faces touch, and which lie on the rim.

use std::convert::Infallible;

use crate::puzzle::{Board, Piece, Value};

/// Faces that break the rules. Sides are numbered as in [`Board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// Two touching faces differ. The earlier cell comes first.
    Edge { cells: [usize; 2], sides: [usize; 2], values: [Value; 2] },
    /// A grid shows a colour on its rim.
    Rim { cell: usize, side: usize, value: Value },
}

pub fn cells<const S: usize>(board: Board<S>) -> usize {
    board.rows() * if S == 3 { board.rows() } else { board.cols() }
}

/// Every conflict on a board that may have empty cells, row by row.
pub fn conflicts<const S: usize>(
    board: Board<S>,
    piece_on: impl Fn(usize) -> Option<Piece<S>>,
) -> Vec<Conflict> {
    let mut found = Vec::new();
    let Ok(()) = each_conflict::<S, Infallible>(board, piece_on, |conflict| {
        found.push(conflict);
        Ok(())
    });
    found
}

/// The first conflict of a filled board.
#[inline]
pub fn first_conflict<const S: usize>(board: Board<S>, tiling: &[Piece<S>]) -> Option<Conflict> {
    each_conflict(board, |cell| Some(tiling[cell]), Err).err()
}

/// The matched inner edges of a filled board, or its first fault on the rim.
pub fn matched<const S: usize>(
    board: Board<S>,
    piece_on: impl Fn(usize) -> Option<Piece<S>>,
) -> Result<usize, Conflict> {
    let (rows, cols) = (board.rows(), board.cols());
    let mut edges = if S == 3 { 3 * rows * (rows - 1) / 2 } else { 2 * rows * cols - rows - cols };
    each_conflict(board, piece_on, |conflict| {
        edges = edges.saturating_sub(1);
        if matches!(conflict, Conflict::Edge { .. }) { Ok(()) } else { Err(conflict) }
    })?;
    Ok(edges)
}

/// Shows each conflict to `visit`, until it returns an error.
#[inline]
pub fn each_conflict<const S: usize, E>(
    board: Board<S>,
    piece_on: impl Fn(usize) -> Option<Piece<S>>,
    mut visit: impl FnMut(Conflict) -> Result<(), E>,
) -> Result<(), E> {
    let face = |cell, side: usize| piece_on(cell).map(|piece| piece[side]);
    let edge = |cells: [usize; 2], sides: [usize; 2]| {
        let values = [face(cells[0], sides[0])?, face(cells[1], sides[1])?];
        (values[0] != values[1]).then_some(Conflict::Edge { cells, sides, values })
    };
    let mut report = |conflict: Option<Conflict>| conflict.map_or(Ok(()), &mut visit);
    let (rows, cols) = (board.rows(), board.cols());
    if S == 3 {
        // Every inner edge belongs to exactly one downward piece.
        for row in 1..rows {
            for index in 0..row {
                let down = row * row + 2 * index + 1;
                let above = (row - 1) * (row - 1) + 2 * index;
                report(edge([above, down], [2, 2]))?;
                report(edge([down - 1, down], [1, 1]))?;
                report(edge([down, down + 1], [0, 0]))?;
            }
        }
        return Ok(());
    }
    for row in 0..rows {
        for col in 0..cols {
            let cell = row * cols + col;
            let on_rim = [row == 0, col + 1 == cols, row + 1 == rows, col == 0];
            for side in (0..4).filter(|&side| on_rim[side]) {
                let colour = face(cell, side).filter(|&value| value != 0);
                report(colour.map(|value| Conflict::Rim { cell, side, value }))?;
            }
            if !on_rim[1] {
                report(edge([cell, cell + 1], [1, 3]))?;
            }
            if !on_rim[2] {
                report(edge([cell, cell + cols], [2, 0]))?;
            }
        }
    }
    Ok(())
}
