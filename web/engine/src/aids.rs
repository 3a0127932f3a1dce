//! Questions about a position that need no search.

use format::picture::palette::{Paint, hex, paint};
use puzzle::fits::{Fits, Pose};
use puzzle::present::{Orientation, Presenter, completed};
use puzzle::verify::{Conflict, Verifier, placed_conflicts};
use puzzle::{Puzzle, Value};

use crate::position::Position;
use crate::protocol::{Colour, Inspection, Move};

pub fn inspect<const S: usize>(puzzle: &Puzzle<S>) -> Inspection {
    let (board, cells, fits) = (puzzle.board, puzzle.placed_by_cell(), Fits::new(puzzle));
    let conflicts = placed_conflicts(puzzle);
    let mismatched = conflicts.iter().filter(|conflict| matches!(conflict, Conflict::Edge { .. }));
    let neighbours = puzzle.placed.iter().flat_map(|at| board.neighbours(at.cell)).flatten();
    let closed_edges = neighbours.filter(|&cell| cells[cell].is_some()).count() / 2;
    let is_dead = |&cell: &usize| cells[cell].is_none() && fits.on(cell).next().is_none();
    Inspection {
        matched: closed_edges - mismatched.count(),
        edges: board.inner_edges(),
        conflicts: conflicts.into_iter().map(Conflict::faces).collect(),
        dead_cells: (0..board.cells()).filter(is_dead).collect(),
    }
}

/// The moves that the player is offered, for one piece or one cell if these are given.
pub fn fits<const S: usize>(
    puzzle: &Puzzle<S>,
    piece: Option<usize>,
    cell: Option<usize>,
) -> Vec<Move> {
    let fits = Fits::new(puzzle);
    let cells = (0..puzzle.board.cells()).filter(|&other| cell.is_none_or(|cell| cell == other));
    let poses = cells.flat_map(|cell| fits.on(cell));
    poses.filter(|pose| piece.is_none_or(|piece| piece == pose.piece)).map(as_move).collect()
}

/// Completes the puzzle as `solution` does, if the two agree on the placed pieces.
pub fn complete<const S: usize>(puzzle: &Puzzle<S>, solution: &Position) -> Option<Position> {
    let (mut tiling, mut presenter) = (solution.tiling()?, Presenter::default());
    // The presenter expects a board of this puzzle, and the solution may be one of another game.
    Verifier::default().solution(puzzle, &tiling).ok()?;
    let verified = presenter.solution(puzzle, &mut tiling, Orientation::AsFound).ok()?;
    Some(Position::new(&completed(puzzle, verified)))
}

pub fn hint<const S: usize>(
    puzzle: &Puzzle<S>,
    solution: &Position,
    cell: Option<usize>,
) -> Option<Move> {
    Fits::new(puzzle).hint(&solution.tiling()?, cell).map(as_move)
}

/// How a value is spelled and painted.
pub fn colour<const S: usize>(puzzle: &Puzzle<S>, value: Value) -> Colour {
    let Paint { fill, ink } = paint(puzzle, value);
    Colour { label: puzzle.label(value), fill: hex(fill), ink: hex(ink) }
}

fn as_move<const S: usize>(Pose { piece, cell, faces, .. }: Pose<S>) -> Move {
    Move { piece, cell, faces: faces.to_vec() }
}
