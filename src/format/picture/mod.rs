//! Boards and loose pieces, drawn for people: as text or as SVG.

mod canvas;
mod palette;
pub mod svg;
pub mod text;

use crate::puzzle::{Board, Piece, Puzzle};

/// A piece as it is drawn.
#[derive(Clone, Copy)]
struct Tile<const S: usize> {
    faces: Piece<S>,
    /// From 1. A drawn pyramid does not say which piece is which.
    number: Option<u32>,
    is_marked: [bool; S],
}

pub struct Picture<const S: usize> {
    board: Board<S>,
    /// Empty for a triomino problem, whose bare board would show nothing.
    cells: Vec<Option<Tile<S>>>,
    unplaced: Vec<Tile<S>>,
    /// The number of the first row and column.
    base: usize,
    caption: String,
}

impl<const S: usize> Picture<S> {
    pub fn of_puzzle(puzzle: &Puzzle<S>, base: usize, caption: String) -> Self {
        let board = puzzle.board;
        let tile = |index: usize| Tile::new(puzzle.pieces[index], Some(index as u32 + 1));
        let mut cells = vec![None; if Board::<S>::IS_PYRAMID { 0 } else { board.cells() }];
        for placement in &puzzle.placed {
            cells[placement.cell] = Some(tile(placement.piece));
        }
        let unplaced = puzzle.unplaced().map(|(index, _)| tile(index)).collect();
        Self { board, cells, unplaced, base, caption }
    }

    pub fn of_tiling(board: Board<S>, tiling: &[Piece<S>], base: usize, caption: String) -> Self {
        let cells = tiling.iter().map(|&faces| Some(Tile::new(faces, None))).collect();
        Self { board, cells, unplaced: Vec::new(), base, caption }
    }

    /// Marks a face as part of a conflict.
    pub fn mark(&mut self, cell: usize, side: usize) {
        if let Some(tile) = &mut self.cells[cell] {
            tile.is_marked[side] = true;
        }
    }
}

impl<const S: usize> Tile<S> {
    fn new(faces: Piece<S>, number: Option<u32>) -> Self {
        Self { faces, number, is_marked: [false; S] }
    }
}
