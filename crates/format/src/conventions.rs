//! The order in which a file lists the sides of a square, and how the file numbers the cells.

use puzzle::edit::Position;
use puzzle::{Board, Piece};

use crate::words::{number, words};

/// The side in each column of a file.
pub type Sides = [usize; 4];

pub const NESW: Sides = [0, 1, 2, 3];
pub const ESWN: Sides = [1, 2, 3, 0];
pub const NSWE: Sides = [0, 2, 3, 1];
pub const NSEW: Sides = [0, 2, 1, 3];
pub const NWES: Sides = [0, 3, 1, 2];

/// How a file orders a piece's colours and numbers the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conventions {
    /// The order, if the user named one.
    pub sides: Option<Sides>,
    /// The number of the first row and column.
    pub base: usize,
}

impl Conventions {
    /// The order that a word such as `NSEW` names.
    pub fn parse_sides(word: &str) -> Option<Sides> {
        let letters = Some(word.to_ascii_uppercase()).filter(|letters| letters.len() == 4)?;
        let mut sides = [0; 4];
        for (side, letter) in "NESW".chars().enumerate() {
            sides[letters.find(letter)?] = side;
        }
        Some(sides)
    }

    /// The word for an order of sides.
    pub fn sides_name(sides: Sides) -> String {
        sides.iter().map(|&side| char::from(b"NESW"[side])).collect()
    }

    /// The piece that a file's four columns describe, clockwise from north.
    #[inline]
    pub fn piece<T: Copy>(self, columns: [T; 4]) -> [T; 4] {
        let mut piece = columns;
        for (side, colour) in self.sides.into_iter().flatten().zip(columns) {
            piece[side] = colour;
        }
        piece
    }

    /// A piece's colours in the file's order. The sides of a triomino have only one order.
    #[inline]
    pub fn columns<const S: usize>(self, piece: Piece<S>) -> Piece<S> {
        match self.sides {
            Some(sides) if S == 4 => std::array::from_fn(|column| piece[sides[column]]),
            _ => piece,
        }
    }

    /// The row and column, from 0, that `2,4` or `(2,4)` names.
    pub fn parse_cell(self, word: &[u8]) -> Option<Position> {
        let mut numbers = words(word).map(|word| number(word)?.checked_sub(self.base as i64));
        numbers.next()?.zip(numbers.next()?).filter(|_| numbers.next().is_none())
    }

    /// A cell as messages name it: `(2,4)`.
    pub fn cell_name<const S: usize>(self, board: Board<S>, cell: usize) -> String {
        let (row, col) = board.position(cell);
        format!("({},{})", row + self.base, col + self.base)
    }
}
