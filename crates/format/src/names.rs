//! Values, sides and sizes as messages and pictures name them.

use super::text::counted;
use super::triominos::symbol;
use puzzle::fits::Pose;
use puzzle::{Board, Value};

/// A value as the files spell it.
pub fn label<const S: usize>(value: Value) -> String {
    if Board::<S>::IS_PYRAMID { char::from(symbol(value)).into() } else { value.to_string() }
}

pub fn side_name<const S: usize>(board: Board<S>, cell: usize, side: usize) -> &'static str {
    match (Board::<S>::IS_PYRAMID, board.position(cell).1 % 2) {
        (true, 0) => ["left", "right", "base"][side],
        (true, _) => ["right", "left", "top"][side],
        (false, _) => ["north", "east", "south", "west"][side],
    }
}

/// `piece 3 after 1 turn: north 0, east 2, south 5, west 0`.
pub fn pose_name<const S: usize>(board: Board<S>, pose: Pose<S>) -> String {
    let face =
        |side| format!("{} {}", side_name(board, pose.cell, side), label::<S>(pose.faces[side]));
    let turns = match pose.turn {
        _ if Board::<S>::IS_PYRAMID => String::new(),
        0 => " as it lies".into(),
        turns => format!(" after {}", counted(turns, "turn")),
    };
    format!("piece {}{turns}: {}", pose.piece + 1, (0..S).map(face).collect::<Vec<_>>().join(", "))
}

/// `4 x 6`.
pub fn size_name(board: Board<4>) -> String {
    format!("{} x {}", board.rows(), board.cols())
}
