//! Boards and loose pieces, drawn for people: as text or as SVG.

mod canvas;
pub mod palette;
pub mod svg;
pub mod text;

use std::collections::BTreeSet;

use puzzle::fits::Pose;
use puzzle::{Board, Piece, Puzzle, Value};

/// A piece as it is drawn.
#[derive(Clone, Copy)]
struct Tile<const S: usize> {
    faces: Piece<S>,
    /// The piece's number, from 1. A drawn pyramid does not say which piece is which.
    number: Option<u32>,
    /// For each side, whether it is part of a conflict.
    is_marked: [bool; S],
}

pub struct Picture<const S: usize> {
    board: Board<S>,
    /// A puzzle without pieces, whose rules and names say how each value is labelled and painted.
    notation: Puzzle<S>,
    /// The number of characters in the longest label.
    longest_label: usize,
    /// The tile on each cell. A problem of three lines has no cells, as nothing is placed in it.
    cells: Vec<Option<Tile<S>>>,
    unplaced: Vec<Tile<S>>,
    /// The number of the first row and column.
    base: usize,
    caption: String,
    /// The line above the unplaced pieces.
    heading: String,
}

impl<const S: usize> Picture<S> {
    pub fn new(puzzle: &Puzzle<S>, base: usize, caption: String) -> Self {
        let board = puzzle.board;
        let is_drawn = !puzzle.is_list() && puzzle.placed.len() == board.cells();
        let tile = |index: usize| {
            let number = (!is_drawn).then_some(index as u32 + 1);
            Tile { faces: puzzle.pieces[index], number, is_marked: [false; S] }
        };
        let has_board = puzzle.is_list() || !puzzle.placed.is_empty();
        let mut cells = vec![None; if has_board { board.cells() } else { 0 }];
        for placement in &puzzle.placed {
            cells[placement.cell] = Some(tile(placement.piece));
        }
        let unplaced = puzzle.unplaced().map(|(index, _)| tile(index)).collect();
        let mut notation = Puzzle::default();
        notation.copy_rules_and_notation(puzzle);
        let values: BTreeSet<Value> = puzzle.pieces.as_flattened().iter().copied().collect();
        let longest_label =
            values.into_iter().map(|value| puzzle.label(value).chars().count()).max().unwrap_or(1);
        Self {
            board,
            notation,
            longest_label,
            cells,
            unplaced,
            base,
            caption,
            heading: "Unplaced pieces:".into(),
        }
    }

    /// Shows these poses in place of the unplaced pieces.
    pub fn offer(&mut self, heading: String, poses: &[Pose<S>]) {
        let tile = |pose: &Pose<S>| Tile {
            faces: pose.faces,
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

    /// How many half cells lie to the left of a cell. The cells of a pyramid overlap by half.
    fn half_cells_before(&self, row: usize, col: usize) -> usize {
        if Board::<S>::IS_PYRAMID { self.board.rows() - 1 - row + col } else { 2 * col }
    }
}
