//! Values, sides and sizes as messages and pictures name them.

use super::triominos::symbol;
use crate::puzzle::{Board, Value};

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

/// `4 x 6`.
pub fn size_name(board: Board<4>) -> String {
    format!("{} x {}", board.rows(), board.cols())
}
