//! What the parser has found, until the reader's caller takes it.

use std::collections::VecDeque;

use super::Note;
use puzzle::{AnyPuzzle, Board, Puzzle, Value};

/// A triomino's values, in a quarter of the room of a piece.
pub type Triomino = [u8; 3];

pub enum Found {
    Problem(AnyPuzzle, u64),
    Malformed(Note),
    Warning(Note),
    Phrase(&'static str, u64),
}

#[derive(Default)]
pub struct EventQueue {
    pub found: VecDeque<Found>,
    /// Problems that are done with, whose memory the next ones reuse.
    pub spare_pyramid: AnyPuzzle,
    pub spare_grid: AnyPuzzle,
    /// How each grid was read, by its first line, if the caller has asked for that.
    pub readings: Option<VecDeque<Note>>,
}

impl EventQueue {
    pub fn refuse(&mut self, fault: Note) {
        self.found.push_back(Found::Malformed(fault));
    }

    pub fn warn(&mut self, line: u64, text: String) {
        self.found.push_back(Found::Warning(Note { line, text }));
    }

    /// The number of triominos must be a square.
    pub fn push_pyramid(&mut self, line: u64, triominos: &[Triomino]) {
        let Puzzle { board, pieces, placed, .. } = self.spare_pyramid.make_pyramid();
        *board = Board::pyramid_of(triominos.len());
        pieces.clear();
        placed.clear();
        pieces.extend(triominos.iter().map(|values| values.map(Value::from)));
        self.found.push_back(Found::Problem(std::mem::take(&mut self.spare_pyramid), line));
    }

    /// Leaves a spare grid in the place of `grid`.
    pub fn push_grid(&mut self, line: u64, grid: &mut Puzzle<4>) {
        std::mem::swap(grid, self.spare_grid.make_grid());
        self.found.push_back(Found::Problem(std::mem::take(&mut self.spare_grid), line));
    }
}
