//! The orders in which a beam fills a board. It leaves its mismatches in the cells that come last.

use std::cmp::Reverse;

use crate::heuristic::local::PoseIndex;
use puzzle::random::Random;
use puzzle::{Board, Puzzle};

const MAX_CROSSWISE_LINES: usize = 5;

/// A way to read a grid: from any corner, and by rows or by columns if it is square.
#[derive(Clone, Copy)]
pub struct Reading(usize);

impl Reading {
    pub const COUNT: usize = 8;

    pub fn drawn(random: &mut Random) -> Self {
        Self(random.below(Self::COUNT))
    }

    /// A cell's line, and its place along it. Lines are no longer than they are many.
    pub fn of<const S: usize>(self, board: Board<S>, cell: usize) -> (usize, usize) {
        let (row, col) = board.position(cell);
        let row = if self.0 & 1 == 0 { row } else { board.rows() - 1 - row };
        let col = if self.0 & 2 == 0 { col } else { board.cols() - 1 - col };
        let is_by_columns = board.cols() + usize::from(self.0 & 4 != 0) > board.rows();
        if is_by_columns { (col, row) } else { (row, col) }
    }

    /// The reading in which `cost` is least. Chance settles a tie.
    pub fn best<K: Ord>(random: &mut Random, cost: impl Fn(Self) -> K) -> Self {
        let first = random.below(Self::COUNT);
        let all = (first..first + Self::COUNT).map(|index| Self(index % Self::COUNT));
        all.min_by_key(|&reading| cost(reading)).unwrap_or(Self(0))
    }
}

/// The free cells, line by line.
pub fn lines<const S: usize>(index: &PoseIndex<S>) -> Vec<usize> {
    index.free_cells().iter().map(|&cell| cell as usize).collect()
}

/// For a whole board. `None` leaves the choice to the beam.
///
/// A placed piece costs least while there is a wide choice of neighbours, so those come early.
pub fn whole<const S: usize>(
    puzzle: &Puzzle<S>,
    index: &PoseIndex<S>,
    random: &mut Random,
) -> Option<Vec<usize>> {
    let lateness = |reading: Reading| {
        let lines = puzzle.placed.iter().map(|at| reading.of(puzzle.board, at.cell).0 as u64);
        lines.map(|line| line * line).sum::<u64>()
    };
    (!Board::<S>::IS_PYRAMID).then(|| sweep(index, Reading::best(random, lateness)))
}

/// The free cells, in about the order of a whole board's beam.
pub fn sweep<const S: usize>(index: &PoseIndex<S>, reading: Reading) -> Vec<usize> {
    let (board, mut cells) = (index.board, lines(index));
    if Board::<S>::IS_PYRAMID {
        // The beam ends in the three corners.
        let row_after = |cell, turn| board.position(board.turn_cell(cell, turn)).0;
        cells.sort_by_cached_key(|&cell| {
            Reverse(board.turns().map(|turn| row_after(cell, turn)).min())
        });
        return cells;
    }
    // The first and the last lines are filled crosswise. A cell along the first has many more
    // choices than the beam can keep, and the pieces of the rim must last to the end.
    let (lines, length) = (board.rows().max(board.cols()), board.rows().min(board.cols()));
    let crosswise = (length * 3 / 8).min(MAX_CROSSWISE_LINES);
    cells.sort_by_cached_key(|&cell| match reading.of(board, cell) {
        (line, place) if line < crosswise => (0, place, line),
        (line, place) if line < lines - crosswise => (1, line, place),
        (line, place) => (2, place, line),
    });
    cells
}
