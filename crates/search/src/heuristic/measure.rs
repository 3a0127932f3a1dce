//! What makes one filled board better than another.

use super::incumbent::mismatches;
use puzzle::{Board, Piece, Puzzle};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Measure {
    /// The inner edges that match.
    #[default]
    Edges,
    /// The pieces that stay once the fewest are lifted that end every conflict.
    Pieces,
}

impl Measure {
    pub fn of_perfect<const S: usize>(self, board: Board<S>) -> usize {
        if self == Self::Edges { board.inner_edges() } else { board.cells() }
    }

    /// How far a tiling is from perfect.
    pub fn faults<const S: usize>(self, puzzle: &Puzzle<S>, tiling: &[Piece<S>]) -> usize {
        match self {
            Self::Edges => mismatches(puzzle.board, tiling),
            Self::Pieces => holes(puzzle, tiling).into_iter().filter(|&is_hole| is_hole).count(),
        }
    }

    pub fn score<const S: usize>(self, puzzle: &Puzzle<S>, tiling: &[Piece<S>]) -> usize {
        self.of_perfect(puzzle.board) - self.faults(puzzle, tiling)
    }
}

/// By cell: whether to lift its piece. Placed pieces stay.
///
/// This is a least vertex cover of the mismatches. Cells alternate as on a chessboard, so König's
/// theorem gives it from a maximum matching.
pub fn holes<const S: usize>(puzzle: &Puzzle<S>, tiling: &[Piece<S>]) -> Vec<bool> {
    let (board, placed) = (puzzle.board, puzzle.placed_by_cell());
    let rivals = |cell: usize| {
        let sides = board.neighbours(cell).into_iter().enumerate();
        sides.filter_map(move |(side, other)| {
            other.filter(|&other| tiling[cell][side] != tiling[other][Board::<S>::facing(side)])
        })
    };
    let is_forced =
        |cell: usize| placed[cell].is_none() && rivals(cell).any(|other| placed[other].is_some());
    let forced: Vec<bool> = (0..board.cells()).map(is_forced).collect();
    let is_open = |&cell: &usize| placed[cell].is_none() && !forced[cell];
    let is_white = |cell| {
        let (row, col) = board.position(cell);
        (if Board::<S>::IS_PYRAMID { col } else { row + col }) % 2 == 0
    };
    let whites: Vec<_> =
        (0..board.cells()).filter(|cell| is_white(*cell) && is_open(cell)).collect();
    let mut mates = vec![None; board.cells()];
    let reached = loop {
        if let Some(reached) = augment(&whites, &mut mates, |cell| rivals(cell).filter(is_open)) {
            break reached;
        }
    };
    let covers = |cell: usize| mates[cell].is_some() && is_white(cell) != reached[cell].is_some();
    (0..board.cells()).map(|cell| forced[cell] || covers(cell)).collect()
}

/// Grows an alternating tree from each unmatched white cell, and enlarges the matching along each
/// that it can. If none can, returns by cell the one from which it was reached.
fn augment<I: Iterator<Item = usize>>(
    whites: &[usize],
    mates: &mut [Option<usize>],
    rivals: impl Fn(usize) -> I,
) -> Option<Vec<Option<usize>>> {
    let (mut from, mut has_grown) = (vec![None; mates.len()], false);
    let mut queue = Vec::new();
    for &root in whites {
        if mates[root].is_some() {
            continue;
        }
        from[root] = Some(root);
        queue.clear();
        queue.push(root);
        let (mut next, mut end) = (0, None);
        while let Some(&white) = queue.get(next).filter(|_| end.is_none()) {
            for black in rivals(white) {
                if from[black].is_none() && end.is_none() {
                    from[black] = Some(white);
                    end = mates[black].is_none().then_some(black);
                    mates[black].inspect(|&mate| from[mate] = Some(black));
                    queue.extend(mates[black]);
                }
            }
            next += 1;
        }
        while let Some((black, white)) = end.and_then(|black| Some((black, from[black]?))) {
            (mates[black], end, has_grown) = (Some(white), mates[white].replace(black), true);
        }
    }
    (!has_grown).then_some(from)
}
