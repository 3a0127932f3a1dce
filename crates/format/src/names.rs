//! Sides, moves and sizes, as messages name them.

use puzzle::fits::Pose;
use puzzle::{Board, Puzzle};

use crate::text::counted;

pub fn side_name<const S: usize>(board: Board<S>, cell: usize, side: usize) -> &'static str {
    match (Board::<S>::IS_PYRAMID, board.position(cell).1 % 2) {
        (true, 0) => ["left", "right", "base"][side],
        (true, _) => ["right", "left", "top"][side],
        (false, _) => ["north", "east", "south", "west"][side],
    }
}

/// `piece 3 after 1 turn: north 0, east 2, south 5, west 0`.
pub fn pose_name<const S: usize>(puzzle: &Puzzle<S>, pose: Pose<S>) -> String {
    let face = |side| {
        format!("{} {}", side_name(puzzle.board, pose.cell, side), puzzle.label(pose.faces[side]))
    };
    let turns = match pose.turn {
        _ if !puzzle.is_list() => String::new(),
        0 => " as it lies".into(),
        turns => format!(" after {}", counted(turns, "turn")),
    };
    format!("piece {}{turns}: {}", pose.piece + 1, (0..S).map(face).collect::<Vec<_>>().join(", "))
}

/// `4 x 6`.
pub fn size_name(board: Board<4>) -> String {
    format!("{} x {}", board.rows(), board.cols())
}
