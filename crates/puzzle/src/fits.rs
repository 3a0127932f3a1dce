//! Help for solving by hand: which pieces fit a cell, and one move towards a solution.

use super::{Board, Piece, Puzzle, Value};

/// An unplaced piece, turned and laid on an empty cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pose<const S: usize> {
    /// The piece's index in the input, from 0.
    pub piece: usize,
    pub cell: usize,
    /// Clockwise steps from the way that the piece lies in the list.
    pub turn: usize,
    pub faces: Piece<S>,
}

/// A position, ready for questions about its cells.
pub struct Fits<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    /// The faces on each cell that holds a piece.
    cells: Vec<Option<Piece<S>>>,
    /// How many faces of the unplaced pieces have the rim's colour.
    rim_faces_held: usize,
    /// How many sides of the empty cells must show the rim's colour.
    rim_faces_needed: usize,
}

impl<'a, const S: usize> Fits<'a, S> {
    pub fn new(puzzle: &'a Puzzle<S>) -> Self {
        let cells = puzzle.placed_by_cell();
        let mut fits = Self { puzzle, cells, rim_faces_held: 0, rim_faces_needed: 0 };
        let unplaced_faces = puzzle.unplaced().flat_map(|(_, faces)| faces);
        fits.rim_faces_held = fits.count_rim_colour(unplaced_faces);
        let required = fits.empty_cells().flat_map(|cell| fits.required(cell));
        fits.rim_faces_needed = fits.count_rim_colour(required.flatten());
        fits
    }

    /// The poses that agree with the rim and the placed neighbours, and that leave enough faces of
    /// the rim's colour for the other cells. An occupied cell has none.
    pub fn on(&self, cell: usize) -> impl Iterator<Item = Pose<S>> {
        let (required, is_empty) = (self.required(cell), self.cells[cell].is_none());
        self.poses(cell).take_while(move |_| is_empty).filter(move |pose| {
            (0..S).all(|side| required[side].is_none_or(|value| value == pose.faces[side]))
                && self.spares_the_rim(pose)
        })
    }

    /// The move that `solution` makes on an empty cell. The default cell is the one with the most
    /// sides already decided, where the player has least to guess.
    pub fn hint(&self, solution: &[Piece<S>], cell: Option<usize>) -> Option<Pose<S>> {
        let decided_sides = |&cell: &usize| self.required(cell).iter().flatten().count();
        let cell = cell.or_else(|| self.empty_cells().rev().max_by_key(decided_sides))?;
        self.on(cell).find(|pose| pose.faces == solution[cell])
    }

    /// Whether the faces of the rim's colour that a pose uses on inner edges are spare.
    fn spares_the_rim(&self, pose: &Pose<S>) -> bool {
        let neighbours = self.puzzle.board.neighbours(pose.cell);
        let (mut is_used_inside, mut needed) = (false, self.rim_faces_needed);
        for (face, neighbour) in pose.faces.into_iter().zip(neighbours) {
            let Some(neighbour) = neighbour else { continue };
            let on_edge = self.count_rim_colour([face, self.puzzle.rules.mate(face)]);
            is_used_inside |= on_edge > 0;
            // An edge that a placed neighbour has decided is already counted.
            if self.cells[neighbour].is_none() {
                needed += on_edge;
            }
        }
        !is_used_inside || needed <= self.rim_faces_held
    }

    fn count_rim_colour(&self, faces: impl IntoIterator<Item = Value>) -> usize {
        let rim = self.puzzle.rules.rim.colour();
        faces.into_iter().filter(|&face| Some(face) == rim).count()
    }

    fn empty_cells(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none())
    }

    /// Every way to lay an unplaced piece on the cell, whatever its colours.
    fn poses(&self, cell: usize) -> impl Iterator<Item = Pose<S>> {
        self.puzzle.unplaced().flat_map(move |(piece, given)| {
            let poses = self.puzzle.rules.poses(given);
            poses.map(move |(turn, faces)| Pose { piece, cell, turn, faces })
        })
    }

    /// For each side of a cell, the value that the rim or a placed neighbour requires there.
    fn required(&self, cell: usize) -> [Option<Value>; S] {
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
    use crate::{Placement, Rim, Rules, turned};

    fn with<const S: usize>(puzzle: &Puzzle<S>, pose: Pose<S>) -> Puzzle<S> {
        let mut after = puzzle.clone();
        after.lay(pose);
        after
    }

    /// Whether the tray has enough faces of the rim's colour for all the empty cells.
    fn has_enough_rim_faces<const S: usize>(puzzle: &Puzzle<S>) -> bool {
        let Some(rim) = puzzle.rules.rim.colour() else { return true };
        let (cells, mut needed) = (puzzle.placed_by_cell(), 0);
        for cell in (0..cells.len()).filter(|&cell| cells[cell].is_none()) {
            for (side, neighbour) in puzzle.board.neighbours(cell).into_iter().enumerate() {
                let is_mate =
                    |faces: Piece<S>| faces[Board::<S>::facing(side)] == puzzle.rules.mate(rim);
                needed +=
                    usize::from(neighbour.is_none_or(|other| cells[other].is_some_and(is_mate)));
            }
        }
        puzzle.unplaced().flat_map(|(_, faces)| faces).filter(|&face| face == rim).count() >= needed
    }

    /// A random solution, in which the rim's colour may also lie on inner edges.
    fn planted<const S: usize>(
        board: Board<S>,
        rules: Rules,
        random: &mut Random,
    ) -> Vec<Piece<S>> {
        let mut tiling = vec![[0; S]; board.cells()];
        for cell in 0..board.cells() {
            for (side, neighbour) in board.neighbours(cell).into_iter().enumerate() {
                let any = random.below(7) as Value;
                tiling[cell][side] = match neighbour {
                    Some(other) if other < cell => {
                        rules.mate(tiling[other][Board::<S>::facing(side)])
                    }
                    Some(_) => any,
                    None => rules.rim.colour().unwrap_or(any),
                };
            }
        }
        tiling
    }

    /// Follows hints to the solution, and returns how many poses the rim's faces ruled out.
    fn check<const S: usize>(board: Board<S>, rules: Rules, random: &mut Random) -> usize {
        let solution = planted(board, rules, random);
        let mut puzzle = Puzzle { rules, ..scattered(board, &solution, 2, random) };
        let mut ruled_out = 0;
        while let Some(hint) = Fits::new(&puzzle).hint(&solution, None) {
            let mut legal = Vec::new();
            for (piece, given) in puzzle.unplaced() {
                for faces in (0..S).map(|turn| turned(given, turn)) {
                    let after = with(&puzzle, Pose { piece, faces, ..hint });
                    if !placed_conflicts(&after).is_empty() || legal.contains(&(piece, faces)) {
                        continue;
                    }
                    match has_enough_rim_faces(&after) {
                        true => legal.push((piece, faces)),
                        false => ruled_out += 1,
                    }
                }
            }
            let fits = Fits::new(&puzzle);
            assert!(fits.on(hint.cell).map(|pose| (pose.piece, pose.faces)).eq(legal));
            assert_eq!(turned(puzzle.pieces[hint.piece], hint.turn), hint.faces);
            puzzle = with(&puzzle, hint);
        }
        assert!(puzzle.placed_by_cell().into_iter().flatten().eq(solution));
        ruled_out
    }

    #[test]
    fn offers_are_the_moves_that_keep_the_rim_possible_and_hints_reach_the_solution() {
        let random = &mut Random::new(1);
        for rim in [Rim::Free, Rim::Colour(0), Rim::Colour(3)] {
            for halves in [false, true] {
                let (rules, mut ruled_out) = (Rules { rim, halves, turns: true }, 0);
                for _ in 0..30 {
                    ruled_out += check(Board::pyramid(3), rules, random);
                    ruled_out += check(Board::grid(3, 4), rules, random);
                }
                assert_eq!(ruled_out > 0, rim != Rim::Free, "{rules:?}");
            }
        }
    }

    #[test]
    fn an_inner_cell_is_offered_no_piece_of_the_frame() {
        let (board, random) = (Board::grid(4, 4), &mut Random::new(1));
        let puzzle = Puzzle::new(board, tiling(board, 1..6, random));
        let mut pieces: Vec<_> = Fits::new(&puzzle).on(5).map(|pose| pose.piece).collect();
        pieces.dedup();
        assert_eq!(pieces, [5, 6, 9, 10]);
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
