//! Turning, placing, removing and moving the pieces of a grid.

use super::{Placement, Puzzle, turned};

/// A row and a column, from 0, as asked for: it may lie off the board.
pub type Position = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    /// A quarter turn clockwise.
    Turn(Position),
    /// Pieces are numbered from 1. The piece is laid as it lies in the list.
    Place {
        number: usize,
        at: Position,
    },
    Remove(Position),
    Move {
        from: Position,
        to: Position,
    },
}

/// Why an edit cannot be made. Colours are never the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    OffBoard(Position),
    Empty(Position),
    Occupied { at: Position, by_number: usize },
    NoSuchPiece { number: usize },
    AlreadyPlaced { number: usize, cell: usize },
}

impl Puzzle<4> {
    /// Makes the edit and returns the index of its piece, or changes nothing.
    pub fn edit(&mut self, edit: Edit) -> Result<usize, Refusal> {
        match edit {
            Edit::Turn(at) => {
                let piece = self.placed[self.placement_at(at)?].piece;
                self.pieces[piece] = turned(self.pieces[piece], 1);
                Ok(piece)
            }
            Edit::Place { number, at } => self.place(number, at),
            Edit::Remove(at) => {
                let index = self.placement_at(at)?;
                Ok(self.placed.remove(index).piece)
            }
            Edit::Move { from, to } => {
                let index = self.placement_at(from)?;
                self.placed[index].cell = self.empty_cell_at(to)?;
                Ok(self.placed[index].piece)
            }
        }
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
        position.map(|(row, col)| self.board.cell(row, col)).ok_or(Refusal::OffBoard(at))
    }

    fn empty_cell_at(&self, at: Position) -> Result<usize, Refusal> {
        match self.placement_at(at) {
            Ok(index) => Err(Refusal::Occupied { at, by_number: self.placed[index].piece + 1 }),
            Err(_) => self.cell_at(at),
        }
    }

    /// An index into `placed`.
    fn placement_at(&self, at: Position) -> Result<usize, Refusal> {
        let cell = self.cell_at(at)?;
        self.placed.iter().position(|placement| placement.cell == cell).ok_or(Refusal::Empty(at))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Board;
    use crate::random::Random;
    use crate::testing::puzzles::small_grid;

    /// Cells and pieces go one step past each end.
    fn any_edit(board: Board<4>, random: &mut Random) -> Edit {
        let mut near = |size: usize| random.below(size + 2) as i64 - 1;
        let [at, to] = [(); 2].map(|()| (near(board.rows()), near(board.cols())));
        let place = Edit::Place { number: random.below(board.cells() + 2), at };
        [Edit::Turn(at), place, Edit::Remove(at), Edit::Move { from: at, to }][random.below(4)]
    }

    fn undoing(edit: Edit, piece: usize) -> Vec<Edit> {
        match edit {
            Edit::Turn(_) => vec![edit; 3],
            Edit::Place { at, .. } => vec![Edit::Remove(at)],
            Edit::Remove(at) => vec![Edit::Place { number: piece + 1, at }],
            Edit::Move { from, to } => vec![Edit::Move { from: to, to: from }],
        }
    }

    #[test]
    fn an_edit_can_be_undone_and_a_refusal_changes_nothing() {
        let mut made = 0;
        for seed in 0..100 {
            let (mut puzzle, mut random) = (small_grid(seed), Random::new(seed));
            for _ in 0..200 {
                let (before, edit) = (puzzle.clone(), any_edit(puzzle.board, &mut random));
                let steps = puzzle.edit(edit).map_or(Vec::new(), |piece| undoing(edit, piece));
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
