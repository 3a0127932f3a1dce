//! The orders in which a beam fills a board. The mismatches end up in the cells that come last.

use super::local::PoseIndex;
use crate::sorting::{descending, sort_by_key};
use puzzle::random::Random;
use puzzle::{Board, Puzzle};

/// At most this many first lines of a grid, and as many last lines, are filled crosswise.
const MAX_CROSSWISE_LINES: usize = 5;

/// A direction in which to sweep a grid: from any corner, and by rows or by columns if it is square.
#[derive(Clone, Copy)]
pub struct Direction(usize);

impl Direction {
    pub const COUNT: usize = 8;

    pub fn drawn(random: &mut Random) -> Self {
        Self(random.below(Self::COUNT))
    }

    /// A cell's line, and its place along that line. Lines run along the grid's shorter side.
    pub fn line_and_place<const S: usize>(self, board: Board<S>, cell: usize) -> (usize, usize) {
        let (row, col) = board.position(cell);
        let row = if self.0 & 1 == 0 { row } else { board.rows() - 1 - row };
        let col = if self.0 & 2 == 0 { col } else { board.cols() - 1 - col };
        let is_by_columns = board.cols() + usize::from(self.0 & 4 != 0) > board.rows();
        if is_by_columns { (col, row) } else { (row, col) }
    }

    /// The direction in which `cost` is least. Chance settles a tie.
    pub fn best<K: Ord>(random: &mut Random, cost: impl Fn(Self) -> K) -> Self {
        let first = random.below(Self::COUNT);
        let all = (first..first + Self::COUNT).map(|index| Self(index % Self::COUNT));
        all.min_by_key(|&direction| cost(direction)).unwrap_or(Self(0))
    }
}

/// The free cells, line by line.
pub fn lines<const S: usize>(index: &PoseIndex<S>) -> Vec<usize> {
    index.free_cells().iter().map(|&cell| cell as usize).collect()
}

/// The order for a whole board. `None` leaves the choice to the beam.
///
/// A placed piece costs least while there is a wide choice of neighbours, so the order that
/// reaches the placed pieces earliest is chosen.
pub fn whole<const S: usize>(
    puzzle: &Puzzle<S>,
    index: &PoseIndex<S>,
    random: &mut Random,
) -> Option<Vec<usize>> {
    let lateness = |direction: Direction| {
        let lines =
            puzzle.placed.iter().map(|at| direction.line_and_place(puzzle.board, at.cell).0 as u64);
        lines.map(|line| line * line).sum::<u64>()
    };
    (!Board::<S>::IS_PYRAMID).then(|| sweep(index, Direction::best(random, lateness)))
}

/// The free cells, in about the order of a whole board's beam.
#[inline(never)]
pub fn sweep<const S: usize>(index: &PoseIndex<S>, direction: Direction) -> Vec<usize> {
    let (board, mut cells) = (index.board, lines(index));
    if Board::<S>::IS_PYRAMID {
        // The beam ends in the three corners if the rim is free, and otherwise in the centre.
        let rows =
            |cell| board.turns().map(move |turn| board.position(board.turn_cell(cell, turn)).0);
        let is_framed = index.rules.rim.colour().is_some();
        let earliness = |cell| if is_framed { rows(cell).max() } else { rows(cell).min() };
        sort_by_key(&mut cells, |&cell| descending(earliness(cell).unwrap_or(0) as i32));
        return cells;
    }
    // The first and the last lines are filled crosswise. A cell along the first line has many more
    // choices than the beam can keep, and the pieces of the rim must last to the end.
    let (lines, length) = (board.rows().max(board.cols()), board.rows().min(board.cols()));
    let crosswise = (length * 3 / 8).min(MAX_CROSSWISE_LINES);
    let rank = |&cell: &usize| match direction.line_and_place(board, cell) {
        (line, place) if line < crosswise => place * crosswise + line,
        (line, place) if line < lines - crosswise => line * length + place,
        (line, place) => lines * length + place * crosswise + (line + crosswise - lines),
    };
    sort_by_key(&mut cells, |cell| rank(cell) as u32);
    cells
}
