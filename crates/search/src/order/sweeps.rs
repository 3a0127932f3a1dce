//! Orders that follow a fixed pattern.

use super::Plan;
use crate::{Arena, Instance, Stop};
use puzzle::Board;
use puzzle::random::Random;

/// The rows of each corner that a pyramid keeps for the end.
const CORNER_ROWS: usize = 3;
/// How far down a pyramid its centre is, and over how many rows the first hexagon may stray.
const CENTRE_DEPTH: f64 = 0.667;
const CENTRE_SPREAD: f64 = 2.0;

/// A heuristic has the most pieces to choose from at the start, so its orders put the hardest cells
/// first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// A pyramid's rows from the base, keeping its three corners, rich in free faces, for the end.
    Corners,
    /// A pyramid's rows from the base to the apex. No edge stays open for longer than a row.
    Apex,
    /// A pyramid's hexagons, outwards from a point near its centre, which this seed draws.
    Hexagons(u64),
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
        instance: &Instance<S>,
        arena: &'a Arena,
    ) -> Result<Plan<'a, S>, Stop> {
        let board = instance.board;
        match self {
            Self::Corners => Plan::along(towards_corners(board, CORNER_ROWS), instance, arena),
            Self::Apex => Plan::along(towards_corners(board, 0), instance, arena),
            Self::Hexagons(seed) => Plan::along(hexagons(board, seed), instance, arena),
            Self::Spiral => Plan::along(spiral(board), instance, arena),
            Self::Peel => Plan::along(peeled(board), instance, arena),
            Self::Sweep => Plan::along(scan(board, 0), instance, arena),
        }
    }
}

/// The number of variants of [`scan`], which can start from four corners and run in two directions.
pub const SCANS: usize = 8;

/// The cells line by line. In a grid, the lines of the first four variants run along the short
/// side.
pub fn scan<const S: usize>(board: Board<S>, variant: usize) -> impl Iterator<Item = usize> {
    let (rows, cols) = (board.rows(), board.cols());
    let is_by_columns = (cols > rows) != (variant & 4 != 0);
    (0..board.cells()).map(move |index| {
        if Board::<S>::IS_PYRAMID {
            return index;
        }
        let (row, col) =
            if is_by_columns { (index % rows, index / rows) } else { board.position(index) };
        let row = if variant & 2 == 0 { row } else { rows - 1 - row };
        board.cell(row, if variant & 1 == 0 { col } else { cols - 1 - col })
    })
}

/// A scan that keeps as few edges open as it can. Each row of a pyramid starts with its second cell,
/// which touches the row above.
pub fn narrowest<const S: usize>(board: Board<S>) -> impl Iterator<Item = usize> {
    scan(board, 0).map(move |cell| match board.position(cell) {
        (1.., 0) if Board::<S>::IS_PYRAMID => cell + 1,
        (1.., 1) if Board::<S>::IS_PYRAMID => cell - 1,
        _ => cell,
    })
}

/// A square that grows from the top left corner of a grid, and then along its long side.
///
/// With many colours, a wrong piece on the rim is soon found out this way. A scan would first lay
/// the whole side, in every way that the rim allows.
pub fn shells<const S: usize>(board: Board<S>) -> impl Iterator<Item = usize> {
    let (rows, cols) = (board.rows(), board.cols());
    (0..rows.max(cols)).flat_map(move |shell| {
        let down = (0..shell).map(move |row| (row, shell));
        let across = (0..=shell).map(move |col| (shell, col));
        let inside = down.chain(across).filter(move |&(row, col)| row < rows && col < cols);
        inside.map(move |(row, col)| board.cell(row, col))
    })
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

/// The six cells around an inner vertex make a hexagon. The hexagon that lacks the fewest cells
/// comes next, so that each piece is soon tested against its neighbours. Ties go to the one nearest
/// the centre.
fn hexagons<const S: usize>(board: Board<S>, seed: u64) -> Vec<usize> {
    let (rows, random) = (board.rows(), &mut Random::new(seed));
    let mut near =
        |middle: f64| middle + CENTRE_SPREAD * (random.below(1024) as f64 / 1024.0 - 0.5);
    let centre = [near(CENTRE_DEPTH * rows as f64), near(0.0)];
    let hexagon = |(row, place): (usize, usize)| {
        let (down, across) = (row as f64 - centre[0], place as f64 - row as f64 / 2.0 - centre[1]);
        let above = [2, 1, 0].map(|back| board.cell(row - 1, 2 * place - back));
        let below = [2, 1, 0].map(|on| board.cell(row, 2 * place + on - 1));
        ((768.0 * down * down + 1024.0 * across * across) as u64, [above, below].concat())
    };
    let corners = (2..rows).flat_map(|row| (1..row).map(move |place| (row, place)));
    let mut left: Vec<_> = corners.map(hexagon).collect();
    let (mut order, mut is_filled) = (Vec::new(), vec![false; board.cells()]);
    while let Some(next) = (0..left.len()).min_by_key(|&index| {
        let (distance, cells) = &left[index];
        (cells.iter().filter(|&&cell| !is_filled[cell]).count(), *distance)
    }) {
        let (_, cells) = left.swap_remove(next);
        let touches = |cell| board.neighbours(cell).iter().flatten().any(|&at| is_filled[at]);
        let first = cells.iter().position(|&cell| !is_filled[cell] && touches(cell)).unwrap_or(0);
        let way = if is_filled[cells[(first + 1) % 6]] { 5 } else { 1 };
        for cell in (0..6).map(|step| cells[(first + way * step) % 6]) {
            order.push(cell);
            is_filled[cell] = true;
        }
    }
    order.extend(0..board.cells());
    order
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
