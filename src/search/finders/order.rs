//! Orders of cells for the finders.
//!
//! A finder has the most choice at the start, so these orders put the hardest cells first. The
//! exact search wants the opposite.

use crate::puzzle::Board;
use crate::search::plan::Plan;
use crate::search::plan::order::scan;
use crate::search::{Arena, Stock, Stop};

/// The rows of each corner that a pyramid keeps for the end.
const CORNER_ROWS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// A pyramid's rows from the base, keeping its three corners, rich in free faces, for the end.
    Corners,
    /// A pyramid's rows from the base to the apex. No edge stays open for longer than a row.
    Apex,
    /// A grid's rings, from the frame inwards.
    Spiral,
    /// Lines off a grid, so that what is left stays square and has the fewest edges to match.
    Peel,
    /// A grid's rows or columns.
    Sweep,
}

impl Order {
    pub fn plan<'a, const S: usize>(
        self,
        stock: &Stock<S>,
        arena: &'a Arena,
    ) -> Result<Plan<'a, S>, Stop> {
        let board = stock.board;
        match self {
            Self::Corners => Plan::along(towards_corners(board, CORNER_ROWS), stock, arena),
            Self::Apex => Plan::along(towards_corners(board, 0), stock, arena),
            Self::Spiral => Plan::along(spiral(board), stock, arena),
            Self::Peel => Plan::along(peeled(board), stock, arena),
            Self::Sweep => Plan::along(scan(board, 0), stock, arena),
        }
    }
}

/// The top row or the left column of what is left of a grid, whichever is shorter, and so on.
fn peeled<const S: usize>(board: Board<S>) -> impl Iterator<Item = usize> {
    let (rows, cols) = (board.rows(), board.cols());
    let takes_row = move |top: usize, left: usize| cols - left <= rows - top;
    let corners = std::iter::successors(Some((0, 0)), move |&(top, left)| {
        let (top, left) = if takes_row(top, left) { (top + 1, left) } else { (top, left + 1) };
        (top < rows && left < cols).then_some((top, left))
    });
    corners.flat_map(move |(top, left)| {
        let (step, len) = if takes_row(top, left) { (1, cols - left) } else { (cols, rows - top) };
        (board.cell(top, left)..).step_by(step).take(len)
    })
}

/// The rows of a pyramid from its base, then its three corners, a row of each in turn.
fn towards_corners<const S: usize>(
    board: Board<S>,
    corner_rows: usize,
) -> impl Iterator<Item = usize> {
    let rows = board.rows();
    let corner_rows = corner_rows.min(rows / 3);
    let body = (corner_rows..rows).rev().flat_map(move |row| {
        let in_corner = (2 * (row + corner_rows + 1)).saturating_sub(2 * rows + 1);
        // Beside a corner the row starts with a downward cell, which touches nothing laid yet.
        let upward = in_corner + in_corner % 2;
        let cols = [upward].into_iter().chain(in_corner..=2 * row - in_corner);
        cols.map(move |col| board.cell(row, col))
    });
    let corners = (0..corner_rows).rev().flat_map(move |row| {
        let cells = board.cell(row, 0)..board.cell(row + 1, 0);
        board.turns().flat_map(move |turn| cells.clone().map(move |at| board.turn_cell(at, turn)))
    });
    body.chain(corners)
}

fn spiral<const S: usize>(board: Board<S>) -> impl Iterator<Item = usize> {
    (0..board.rows().min(board.cols()).div_ceil(2)).flat_map(move |inset| ring(board, inset))
}

/// The cells of a grid that lie `inset` cells from the rim, clockwise. Each corner comes twice.
pub fn ring<const S: usize>(board: Board<S>, inset: usize) -> impl Iterator<Item = usize> {
    let (bottom, right) = (board.rows() - 1 - 2 * inset, board.cols() - 1 - 2 * inset);
    let north = (0..=right).map(|col| (0, col));
    let east = (0..=bottom).map(move |row| (row, right));
    let south = (0..=right).rev().map(move |col| (bottom, col));
    let west = (0..=bottom).rev().map(|row| (row, 0));
    north
        .chain(east)
        .chain(south)
        .chain(west)
        .map(move |(row, col)| board.cell(inset + row, inset + col))
}

pub fn grid_corners<const S: usize>(board: Board<S>) -> [usize; 4] {
    [0, board.cols() - 1, board.cells() - 1, board.cells() - board.cols()]
}
