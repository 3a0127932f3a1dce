//! The reference solver: every piece, every turn, cell by cell.

use crate::{Board, Piece, Puzzle, turned};

/// Every solution once, ordered as the textbook backtracker meets them.
pub fn solutions<const S: usize>(puzzle: &Puzzle<S>) -> Vec<Vec<Piece<S>>> {
    let unplaced = puzzle.unplaced().map(|(_, piece)| piece).collect();
    let mut naive = Naive { puzzle, unplaced, tiling: Vec::new(), found: Vec::new() };
    naive.fill_next_cell();
    naive.found
}

struct Naive<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    unplaced: Vec<Piece<S>>,
    tiling: Vec<Piece<S>>,
    found: Vec<Vec<Piece<S>>>,
}

impl<const S: usize> Naive<'_, S> {
    fn fill_next_cell(&mut self) {
        let cell = self.tiling.len();
        if cell == self.puzzle.board.cells() {
            return self.found.push(self.tiling.clone());
        }
        if let Some(placement) = self.puzzle.placed.iter().find(|placed| placed.cell == cell) {
            return self.lay(self.puzzle.pieces[placement.piece]);
        }
        let (mut tried, turns) = (Vec::new(), if self.puzzle.rules.turns { S } else { 1 });
        for index in 0..self.unplaced.len() {
            let piece = self.unplaced.remove(index);
            for faces in (0..turns).map(|turn| turned(piece, S - turn)) {
                if self.fits(faces) && !tried.contains(&faces) {
                    tried.push(faces);
                    self.lay(faces);
                }
            }
            self.unplaced.insert(index, piece);
        }
    }

    fn lay(&mut self, faces: Piece<S>) {
        if self.fits(faces) {
            self.tiling.push(faces);
            self.fill_next_cell();
            self.tiling.pop();
        }
    }

    fn fits(&self, faces: Piece<S>) -> bool {
        let neighbours = self.puzzle.board.neighbours(self.tiling.len());
        (0..S).all(|side| {
            let wanted = match neighbours[side] {
                Some(cell) => self
                    .tiling
                    .get(cell)
                    .map(|other| self.puzzle.rules.mate(other[Board::<S>::facing(side)])),
                None => self.puzzle.rules.rim.colour(),
            };
            wanted.is_none_or(|value| value == faces[side])
        })
    }
}
