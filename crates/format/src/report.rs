//! The state of a board in words: how full it is, and where its pieces conflict.

use std::fmt::{self, Display};

use crate::conventions::Conventions;
use crate::names::side_name;
use crate::picture::Picture;
use crate::text::counted;
use puzzle::verify::{self, Conflict};
use puzzle::{Board, Puzzle};

pub struct Report<'a, const S: usize> {
    puzzle: &'a Puzzle<S>,
    conventions: Conventions,
    pub conflicts: Vec<Conflict>,
}

impl<'a, const S: usize> Report<'a, S> {
    #[inline]
    pub fn new(puzzle: &'a Puzzle<S>, conventions: Conventions) -> Self {
        Self { puzzle, conventions, conflicts: verify::placed_conflicts(puzzle) }
    }

    #[inline]
    pub fn summary(&self) -> Summary<S> {
        let is_inner = |conflict: &&Conflict| matches!(conflict, Conflict::Edge { .. });
        let mismatches = self.conflicts.iter().filter(is_inner).count();
        Summary {
            board: self.puzzle.board,
            placed: self.puzzle.placed.len(),
            conflicts: self.conflicts.len(),
            mismatches,
        }
    }

    /// A conflict in words, such as `(0,1) east is 3 but (0,2) west is 4`.
    pub fn describe(&self, conflict: Conflict) -> String {
        let face = |cell, side, value| {
            let name = self.conventions.cell_name(self.puzzle.board, cell);
            format!(
                "{name} {} is {}",
                side_name(self.puzzle.board, cell, side),
                self.puzzle.label(value)
            )
        };
        match conflict {
            Conflict::Rim { cell, side, value } => {
                let rim = self.puzzle.label(self.puzzle.rules.rim.colour().unwrap_or(0));
                format!("{} but the rim is {rim}", face(cell, side, value))
            }
            Conflict::Edge { cells, sides, values } => {
                let [one, other] = [0, 1].map(|end| face(cells[end], sides[end], values[end]));
                if self.puzzle.rules.halves {
                    format!("{one} but {other}, which is not its other half")
                } else {
                    format!("{one} but {other}")
                }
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
