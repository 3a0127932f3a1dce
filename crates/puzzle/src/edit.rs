//! Turning, placing, removing, moving and swapping pieces.

use super::fits::Pose;
use super::{Board, Placement, Puzzle, turned};

/// A row and a column, from 0, as the user gave them. The position may lie off the board.
pub type Position = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Turns a piece clockwise by one side.
    Turn(Position),
    /// Lays a piece without turning it. Pieces are numbered from 1.
    Place {
        number: usize,
        at: Position,
    },
    Remove(Position),
    Move {
        from: Position,
        to: Position,
    },
    /// Two pieces exchange their cells, and neither turns.
    Swap(Position, Position),
    /// Removes every piece of the rectangle that has these opposite corners.
    Lift {
        from: Position,
        to: Position,
    },
}

/// Why an edit cannot be made. Colours in conflict never prevent an edit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    OffBoard(Position),
    Empty(Position),
    Occupied { at: Position, by_number: usize },
    NoSuchPiece { number: usize },
    AlreadyPlaced { number: usize, cell: usize },
    NoTurns,
}

impl<const S: usize> Puzzle<S> {
    /// Makes the edit and returns the indices of its pieces, or changes nothing.
    pub fn edit(&mut self, edit: Edit) -> Result<Vec<usize>, Refusal> {
        Ok(match edit {
            Edit::Turn(_) if !self.rules.turns => return Err(Refusal::NoTurns),
            Edit::Turn(at) => {
                let piece = self.placed[self.placement_at(at)?].piece;
                self.pieces[piece] = turned(self.pieces[piece], 1);
                vec![piece]
            }
            Edit::Place { number, at } => vec![self.place(number, at)?],
            Edit::Remove(at) => {
                let index = self.placement_at(at)?;
                vec![self.placed.remove(index).piece]
            }
            Edit::Move { from, to } => {
                let index = self.placement_at(from)?;
                self.placed[index].cell = self.empty_cell_at(to)?;
                vec![self.placed[index].piece]
            }
            Edit::Swap(one, other) => {
                let [one, other] = [self.placement_at(one)?, self.placement_at(other)?];
                let cells = (self.placed[other].cell, self.placed[one].cell);
                (self.placed[one].cell, self.placed[other].cell) = cells;
                vec![self.placed[one].piece, self.placed[other].piece]
            }
            Edit::Lift { from, to } => {
                let board = self.board;
                let [from, to] =
                    [self.cell_at(from)?, self.cell_at(to)?].map(|c| board.position(c));
                let spans = |at, a: usize, b: usize| (a.min(b)..=a.max(b)).contains(&at);
                let lifted = self.placed.extract_if(.., |placement| {
                    let (row, col) = board.position(placement.cell);
                    spans(row, from.0, to.0) && spans(col, from.1, to.1)
                });
                lifted.map(|placement| placement.piece).collect()
            }
        })
    }

    /// Makes a move that [`Fits`](super::fits::Fits) has offered for this position.
    pub fn lay(&mut self, Pose { piece, cell, faces, .. }: Pose<S>) {
        let index = self.placed.partition_point(|placement| placement.piece < piece);
        self.placed.insert(index, Placement { piece, cell });
        self.pieces[piece] = faces;
    }

    fn place(&mut self, number: usize, at: Position) -> Result<usize, Refusal> {
        let piece = number.checked_sub(1).filter(|&piece| piece < self.pieces.len());
        let piece = piece.ok_or(Refusal::NoSuchPiece { number })?;
        match self.placed.binary_search_by_key(&piece, |placement| placement.piece) {
            Ok(index) => Err(Refusal::AlreadyPlaced { number, cell: self.placed[index].cell }),
            Err(index) => {
                let cell = self.empty_cell_at(at)?;
                self.placed.insert(index, Placement { piece, cell });
                Ok(piece)
            }
        }
    }

    fn cell_at(&self, at: Position) -> Result<usize, Refusal> {
        let within = |index: i64, size| usize::try_from(index).ok().filter(|&index| index < size);
        let position = within(at.0, self.board.rows()).zip(within(at.1, self.board.cols()));
        let position = position.filter(|&(row, col)| !Board::<S>::IS_PYRAMID || col <= 2 * row);
        position.map(|(row, col)| self.board.cell(row, col)).ok_or(Refusal::OffBoard(at))
    }

    pub fn empty_cell_at(&self, at: Position) -> Result<usize, Refusal> {
        match self.placement_at(at) {
            Ok(index) => Err(Refusal::Occupied { at, by_number: self.placed[index].piece + 1 }),
            Err(_) => self.cell_at(at),
        }
    }

    /// The index in `placed` of the piece at a position.
    fn placement_at(&self, at: Position) -> Result<usize, Refusal> {
        let cell = self.cell_at(at)?;
        self.placed.iter().position(|placement| placement.cell == cell).ok_or(Refusal::Empty(at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::testing::puzzles::small_grid;

    /// Cells and pieces go one step past each end.
    fn any_edit(board: Board<4>, random: &mut Random) -> Edit {
        let mut near = |size: usize| random.below(size + 2) as i64 - 1;
        let [at, to] = [(); 2].map(|()| (near(board.rows()), near(board.cols())));
        let place = Edit::Place { number: random.below(board.cells() + 2), at };
        let moves = [Edit::Move { from: at, to }, Edit::Swap(at, to)];
        [Edit::Turn(at), place, Edit::Remove(at), moves[0], moves[1]][random.below(5)]
    }

    fn undoing(edit: Edit, piece: usize) -> Vec<Edit> {
        match edit {
            Edit::Turn(_) => vec![edit; 3],
            Edit::Place { at, .. } => vec![Edit::Remove(at)],
            Edit::Remove(at) => vec![Edit::Place { number: piece + 1, at }],
            Edit::Move { from, to } => vec![Edit::Move { from: to, to: from }],
            Edit::Swap(..) => vec![edit],
            Edit::Lift { .. } => unreachable!("no lift is drawn"),
        }
    }

    #[test]
    fn an_edit_can_be_undone_and_a_refusal_changes_nothing() {
        let mut made = 0;
        for seed in 0..100 {
            let (mut puzzle, mut random) = (small_grid(seed), Random::new(seed));
            for _ in 0..200 {
                let (before, edit) = (puzzle.clone(), any_edit(puzzle.board, &mut random));
                let steps = puzzle.edit(edit).map_or(Vec::new(), |pieces| undoing(edit, pieces[0]));
                made += usize::from(!steps.is_empty());
                let mut undone = puzzle.clone();
                steps.into_iter().for_each(|step| assert!(undone.edit(step).is_ok()));
                assert_eq!(undone, before, "{edit:?}");
                assert!(puzzle.placed.is_sorted_by(|a, b| a.piece < b.piece));
            }
        }
        assert!(made > 1000, "only {made} edits were possible");
    }
}
