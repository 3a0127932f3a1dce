//! What the parser has found, until the reader's caller takes it.

use std::collections::VecDeque;

use puzzle::{AnyPuzzle, Board, Value};

use crate::Note;
use crate::list::AnyBoard;
use crate::messages::Message;

/// A triomino's values, in a quarter of the memory of a piece.
pub type Triomino = [u8; 3];

pub enum Found {
    /// A problem, and its first line.
    Problem(AnyPuzzle, u64),
    Malformed(Note),
    Warning(Note),
    /// One of the solver's fixed answers, and its line.
    Phrase(&'static str, u64),
}

#[derive(Default)]
pub struct EventQueue {
    pub found: VecDeque<Found>,
    /// Problems that the caller has finished with. The next problems reuse their memory.
    pub spare_pyramid: AnyPuzzle,
    pub spare_grid: AnyPuzzle,
    /// How each list was read, with its first line, if the caller has asked for that.
    pub readings: Option<VecDeque<Note>>,
}

impl EventQueue {
    pub fn refuse(&mut self, fault: Note) {
        self.found.push_back(Found::Malformed(fault));
    }

    pub fn warn(&mut self, line: u64, message: Message) {
        self.found.push_back(Found::Warning(message.at(line)));
    }

    /// A puzzle to overwrite with one that has this board.
    pub fn take_spare(&mut self, board: AnyBoard) -> AnyPuzzle {
        std::mem::take(match board {
            AnyBoard::Grid(_) => &mut self.spare_grid,
            AnyBoard::Pyramid(_) => &mut self.spare_pyramid,
        })
    }

    pub fn push_problem(&mut self, line: u64, puzzle: AnyPuzzle) {
        self.found.push_back(Found::Problem(puzzle, line));
    }

    /// Queues a problem of the three-line format. The number of triominos must be a square.
    pub fn push_triominos(&mut self, line: u64, triominos: &[Triomino]) {
        let mut puzzle = std::mem::take(&mut self.spare_pyramid);
        let pyramid = puzzle.make_pyramid();
        pyramid.copy_rules_and_notation(&puzzle::Puzzle::default());
        pyramid.board = Board::pyramid_of(triominos.len());
        pyramid.placed.clear();
        pyramid.pieces.clear();
        pyramid.pieces.extend(triominos.iter().map(|values| values.map(Value::from)));
        self.push_problem(line, puzzle);
    }
}
