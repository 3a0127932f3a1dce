//! The state of a board, in words.

use std::fmt::{self, Display};

use crate::names::{label, side_name};
use crate::picture::Picture;
use crate::squares::Conventions;
use crate::text::counted;
use puzzle::verify::{self, Conflict};
use puzzle::{Board, Puzzle, Rules};

pub struct Report<const S: usize> {
    board: Board<S>,
    rules: Rules,
    conventions: Conventions,
    placed: usize,
    pub conflicts: Vec<Conflict>,
}

impl<const S: usize> Report<S> {
    #[inline]
    pub fn new(puzzle: &Puzzle<S>, conventions: Conventions) -> Self {
        let (board, placed) = (puzzle.board, puzzle.placed.len());
        let conflicts = verify::placed_conflicts(puzzle);
        Self { board, rules: puzzle.rules, conventions, placed, conflicts }
    }

    #[inline]
    pub fn summary(&self) -> Summary<S> {
        let is_inner = |conflict: &&Conflict| matches!(conflict, Conflict::Edge { .. });
        let mismatches = self.conflicts.iter().filter(is_inner).count();
        Summary {
            board: self.board,
            placed: self.placed,
            conflicts: self.conflicts.len(),
            mismatches,
        }
    }

    /// Such as `(0,1) east is 3 but (0,2) west is 4`.
    pub fn describe(&self, conflict: Conflict) -> String {
        let face = |cell, side, value| {
            let name = self.conventions.cell_name(self.board, cell);
            format!("{name} {} is {}", side_name(self.board, cell, side), label::<S>(value))
        };
        match conflict {
            Conflict::Rim { cell, side, value } => {
                format!("{} but the rim is {}", face(cell, side, value), self.rules.rim)
            }
            Conflict::Edge { cells, sides, values } => {
                [0, 1].map(|end| face(cells[end], sides[end], values[end])).join(" but ")
            }
        }
    }

    /// One indented line for each conflict.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        self.conflicts.iter().map(|&conflict| format!("  {}\n", self.describe(conflict)))
    }

    /// The puzzle, with its conflicts marked.
    pub fn picture(&self, puzzle: &Puzzle<S>) -> Picture<S> {
        let mut picture = Picture::new(puzzle, self.conventions.base, self.summary().to_string());
        for (cell, side) in self.conflicts.iter().flat_map(|conflict| conflict.faces()) {
            picture.mark(cell, side);
        }
        picture
    }
}

/// Shown as `4x4 grid, partial: 3 of 16 pieces placed, 1 conflict`. A full board also gets its
/// score: how many inner edges match, as in `470/480`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Summary<const S: usize> {
    board: Board<S>,
    placed: usize,
    conflicts: usize,
    /// The conflicts that are not on the rim.
    mismatches: usize,
}

impl<const S: usize> Display for Summary<S> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (rows, cols, cells) = (self.board.rows(), self.board.cols(), self.board.cells());
        let name = match Board::<S>::IS_PYRAMID {
            true => format!("pyramid of {}", counted(rows, "row")),
            false => format!("{rows}x{cols} grid"),
        };
        let conflicts = match self.conflicts {
            0 => "no conflict".into(),
            count => counted(count, "conflict"),
        };
        let (pieces, edges) = (counted(cells, "piece"), self.board.inner_edges());
        match self.placed {
            0 if Board::<S>::IS_PYRAMID => write!(out, "{pieces} for a {name}"),
            placed if placed < cells => {
                write!(out, "{name}, partial: {placed} of {pieces} placed, {conflicts}")
            }
            _ => {
                let score = edges - self.mismatches;
                write!(out, "{name}, complete: {pieces} placed, {conflicts}, score {score}/{edges}")
            }
        }
    }
}
