//! Boards and loose pieces, drawn for people: as text or as SVG.

mod canvas;
mod palette;
pub mod svg;
pub mod text;

use puzzle::fits::Pose;
use puzzle::{Board, Piece, Puzzle, Rim};

/// A piece as it is drawn.
#[derive(Clone, Copy)]
struct Tile<const S: usize> {
    faces: Piece<S>,
    /// Its colour is painted grey.
    rim: Rim,
    /// From 1. A drawn pyramid does not say which piece is which.
    number: Option<u32>,
    is_marked: [bool; S],
}

pub struct Picture<const S: usize> {
    board: Board<S>,
    rim: Rim,
    /// Empty for a triomino problem, whose bare board would show nothing.
    cells: Vec<Option<Tile<S>>>,
    unplaced: Vec<Tile<S>>,
    /// The number of the first row and column.
    base: usize,
    caption: String,
    /// What stands above the unplaced pieces.
    heading: String,
}

impl<const S: usize> Picture<S> {
    pub fn new(puzzle: &Puzzle<S>, base: usize, caption: String) -> Self {
        let (board, is_drawn) = (puzzle.board, S == 3 && !puzzle.placed.is_empty());
        let rim = puzzle.rules.rim;
        let tile = |index: usize| {
            let number = (!is_drawn).then_some(index as u32 + 1);
            Tile { faces: puzzle.pieces[index], rim, number, is_marked: [false; S] }
        };
        let mut cells = vec![None; if S == 4 || is_drawn { board.cells() } else { 0 }];
        for placement in &puzzle.placed {
            cells[placement.cell] = Some(tile(placement.piece));
        }
        let unplaced = puzzle.unplaced().map(|(index, _)| tile(index)).collect();
        Self { board, rim, cells, unplaced, base, caption, heading: "Unplaced pieces:".into() }
    }

    /// Shows these poses in place of the unplaced pieces.
    pub fn offer(&mut self, heading: String, poses: &[Pose<S>]) {
        let tile = |pose: &Pose<S>| Tile {
            faces: pose.faces,
            rim: self.rim,
            number: Some(pose.piece as u32 + 1),
            is_marked: [false; S],
        };
        (self.heading, self.unplaced) = (heading, poses.iter().map(tile).collect());
    }

    /// Marks a face as part of a conflict.
    pub fn mark(&mut self, cell: usize, side: usize) {
        if let Some(tile) = &mut self.cells[cell] {
            tile.is_marked[side] = true;
        }
    }
}
