//! Help for solving by hand: which pieces fit a cell, and one move towards a solution.

use super::{Board, Piece, Puzzle, Value};

/// An unplaced piece, turned and laid on an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose<const S: usize> {
    /// From 0, in input order.
    pub piece: usize,
    pub cell: usize,
    /// Clockwise steps from the way that the piece lies in the list.
    pub turn: usize,
    pub faces: Piece<S>,
}

/// A position, ready for questions about its cells.
pub struct Fits<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    cells: Vec<Option<Piece<S>>>,
}

impl<'a, const S: usize> Fits<'a, S> {
    pub fn new(puzzle: &'a Puzzle<S>) -> Self {
        Self { puzzle, cells: puzzle.placed_by_cell() }
    }

    /// The poses that agree with the rim and the placed neighbours. An occupied cell has none.
    pub fn on(&self, cell: usize) -> impl Iterator<Item = Pose<S>> {
        let (wanted, is_empty) = (self.wanted(cell), self.cells[cell].is_none());
        self.poses(cell).take_while(move |_| is_empty).filter(move |pose| {
            (0..S).all(|side| wanted[side].is_none_or(|value| value == pose.faces[side]))
        })
    }

    /// The move that `solution` makes on an empty cell: by default, on the one with the most sides
    /// already decided, where the player has least to guess.
    pub fn hint(&self, solution: &[Piece<S>], cell: Option<usize>) -> Option<Pose<S>> {
        let empty = (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none());
        let decided = |&cell: &usize| self.wanted(cell).iter().flatten().count();
        let cell = cell.or_else(|| empty.rev().max_by_key(decided))?;
        self.on(cell).find(|pose| pose.faces == solution[cell])
    }

    fn poses(&self, cell: usize) -> impl Iterator<Item = Pose<S>> {
        self.puzzle.unplaced().flat_map(move |(piece, given)| {
            let poses = self.puzzle.rules.poses(given);
            poses.map(move |(turn, faces)| Pose { piece, cell, turn, faces })
        })
    }

    fn wanted(&self, cell: usize) -> [Option<Value>; S] {
        let neighbours = self.puzzle.board.neighbours(cell);
        std::array::from_fn(|side| match neighbours[side] {
            Some(other) => self.cells[other]
                .map(|faces| self.puzzle.rules.mate(faces[Board::<S>::facing(side)])),
            None => self.puzzle.rules.rim.colour(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::testing::puzzles::{scattered, tiling};
    use crate::verify::placed_conflicts;
    use crate::{Placement, Rules, turned};

    fn with<const S: usize>(puzzle: &Puzzle<S>, pose: Pose<S>) -> Puzzle<S> {
        let mut after = puzzle.clone();
        after.lay(pose);
        after
    }

    fn check<const S: usize>(board: Board<S>, random: &mut Random) {
        let solution = tiling(board, 1..4, random);
        let mut puzzle = scattered(board, &solution, 2, random);
        while let Some(hint) = Fits::new(&puzzle).hint(&solution, None) {
            let mut legal = Vec::new();
            for (piece, given) in puzzle.unplaced() {
                for faces in (0..S).map(|turn| turned(given, turn)) {
                    let conflicts = placed_conflicts(&with(&puzzle, Pose { piece, faces, ..hint }));
                    if conflicts.is_empty() && !legal.contains(&(piece, faces)) {
                        legal.push((piece, faces));
                    }
                }
            }
            let fits = Fits::new(&puzzle);
            assert!(fits.on(hint.cell).map(|pose| (pose.piece, pose.faces)).eq(legal));
            assert_eq!(turned(puzzle.pieces[hint.piece], hint.turn), hint.faces);
            puzzle = with(&puzzle, hint);
        }
        assert!(puzzle.placed_by_cell().into_iter().flatten().eq(solution));
    }

    #[test]
    fn fits_are_the_moves_without_conflict_and_hints_reach_the_solution() {
        let random = &mut Random::new(1);
        for _ in 0..50 {
            check(Board::pyramid(3), random);
            check(Board::grid(3, 4), random);
        }
    }

    #[test]
    fn pieces_that_may_not_turn_fit_only_as_they_lie() {
        let mut puzzle = Puzzle::new(Board::grid(1, 2), vec![[1, 2, 3, 4], [2, 5, 5, 5]]);
        (puzzle.rules, puzzle.placed) = (Rules::TETRAVEX, vec![Placement { piece: 0, cell: 0 }]);
        assert_eq!(Fits::new(&puzzle).on(1).count(), 0);
        puzzle.rules.turns = true;
        assert!(Fits::new(&puzzle).on(1).map(|pose| pose.turn).eq([3]));
    }
}
