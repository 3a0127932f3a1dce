//! Measures what a puzzle costs the textbook backtracker, `scripts/yardsticks/algorithm1.c`.
//!
//! That program fills the cells row by row. On each cell it tries every unused piece in input
//! order, under each of its rotations, and it stops at the first solution. One *step* is one piece
//! laid. The count depends only on the puzzle, so seeds may depend on it.

use puzzle::{Board, Piece, Puzzle, Value, turned};

use crate::{Budget, Limits};

/// Pieces are indexed by the value of a face modulo this number, which bounds the index's size.
const BUCKETS: usize = 64;
const NODES_PER_STEP: u64 = 4;
const SET_UP_NODES_PER_PIECE: u64 = 20;

/// The number of pieces that the textbook backtracker lays before it answers, or `at_most` if it
/// needs that many or more. Grids follow the same method, and leave placed pieces where they are.
pub fn textbook_steps<const S: usize>(puzzle: &Puzzle<S>, at_most: u64) -> u64 {
    count_steps(puzzle, at_most, &mut Budget::new(&Limits::default())).unwrap_or(at_most)
}

/// [`textbook_steps`], or `None` if the budget runs out first.
pub fn count_steps<const S: usize>(
    puzzle: &Puzzle<S>,
    at_most: u64,
    budget: &mut Budget,
) -> Option<u64> {
    budget.spend(SET_UP_NODES_PER_PIECE * puzzle.pieces.len() as u64).ok()?;
    let index = Index::new(puzzle);
    let mut tiling = puzzle.placed_by_cell();
    let empty_cells: Vec<usize> = (0..tiling.len()).filter(|&c| tiling[c].is_none()).collect();
    let neighbours: Vec<_> = empty_cells.iter().map(|&c| puzzle.board.neighbours(c)).collect();
    let mut is_used = vec![false; puzzle.pieces.len()];
    // For each piece laid: that piece, and the candidates that its cell has not tried yet.
    let mut path: Vec<(usize, &[Candidate<S>])> = Vec::new();
    let (mut steps, mut untried) = (0, None);
    while path.len() < empty_cells.len() && steps < at_most {
        let wanted: [Option<Value>; S] =
            std::array::from_fn(|side| match neighbours[path.len()][side] {
                Some(other) => {
                    tiling[other].map(|p| puzzle.rules.mate(p[Board::<S>::facing(side)]))
                }
                None => puzzle.rules.rim.colour(),
            });
        let candidates = untried.take().unwrap_or_else(|| index.candidates(wanted));
        let fits = |&(piece, faces): &Candidate<S>| {
            !is_used[piece] && (0..S).all(|side| wanted[side].is_none_or(|v| v == faces[side]))
        };
        if let Some(position) = candidates.iter().position(fits) {
            let (piece, faces) = candidates[position];
            (tiling[empty_cells[path.len()]], is_used[piece]) = (Some(faces), true);
            path.push((piece, &candidates[position + 1..]));
            steps += 1;
            budget.spend(NODES_PER_STEP).ok().filter(|()| budget.left() > 0)?;
        } else {
            let Some((piece, rest)) = path.pop() else { break };
            (tiling[empty_cells[path.len()]], is_used[piece]) = (None, false);
            untried = Some(rest);
        }
    }
    Some(steps)
}

/// A piece's position in the input, and its faces under one rotation.
type Candidate<const S: usize> = (usize, Piece<S>);

/// The candidates in the textbook's order of trial. The index only skips those that cannot fit.
struct Index<const S: usize> {
    all: Vec<Candidate<S>>,
    /// The candidates that show a value on a side, at `bucket(side, value)`.
    by_face: Vec<Vec<Candidate<S>>>,
}

impl<const S: usize> Index<S> {
    fn new(puzzle: &Puzzle<S>) -> Self {
        let mut index = Self { all: Vec::new(), by_face: vec![Vec::new(); S * BUCKETS] };
        for (piece, faces) in puzzle.unplaced() {
            // The textbook reads a piece from its first face, then from its second, and so on.
            for first_face in 0..if puzzle.rules.turns { S } else { 1 } {
                let faces = turned(faces, S - first_face);
                index.all.push((piece, faces));
                (0..S)
                    .for_each(|side| index.by_face[bucket(side, faces[side])].push((piece, faces)));
            }
        }
        index
    }

    fn candidates(&self, wanted: [Option<Value>; S]) -> &[Candidate<S>] {
        let known = (0..S).find_map(|side| Some(bucket(side, wanted[side]?)));
        known.map_or(&self.all, |bucket| &self.by_face[bucket])
    }
}

fn bucket(side: usize, value: Value) -> usize {
    side * BUCKETS + value as usize % BUCKETS
}
