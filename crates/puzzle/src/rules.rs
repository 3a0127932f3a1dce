//! What a solution must respect.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Piece, Value, kind_of, turned};

/// What the outer faces must show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rim {
    /// The outer faces may show anything.
    Free,
    /// Every outer face has this colour. The colour may also appear inside.
    Colour(Value),
}

/// The rules of a puzzle. Any combination is allowed, except that a pyramid's pieces always turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub rim: Rim,
    /// Whether pieces may turn. If not, neither may the board.
    pub turns: bool,
    /// Whether the values are halves of pictures, so that a face must touch its [mate](Self::mate)
    /// and not an equal face.
    pub halves: bool,
}

impl Rim {
    /// The colour, unless the rim is free.
    #[inline]
    pub fn colour(self) -> Option<Value> {
        match self {
            Self::Free => None,
            Self::Colour(colour) => Some(colour),
        }
    }
}

impl FromStr for Rim {
    type Err = std::num::ParseIntError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        match word.eq_ignore_ascii_case("free") {
            true => Ok(Self::Free),
            false => word.parse().map(Self::Colour),
        }
    }
}

impl Display for Rim {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Free => out.write_str("free"),
            Self::Colour(colour) => colour.fmt(out),
        }
    }
}

impl Rules {
    pub const TETRAVEX: Self = Self { rim: Rim::Free, turns: false, halves: false };

    /// The assignments' rules: pieces turn, and equal faces meet. A pyramid's rim is free, and a
    /// grid's rim is 0.
    pub const fn standard<const S: usize>() -> Self {
        Self { rim: if S == 3 { Rim::Free } else { Rim::Colour(0) }, turns: true, halves: false }
    }

    /// The value that `value` must touch. Under [`halves`](Self::halves), 1 and 2 are the halves of
    /// the first picture, 3 and 4 those of the second, and so on, while 0 is blank and meets itself.
    #[inline]
    pub fn mate(self, value: Value) -> Value {
        if self.halves && value > 0 { ((value - 1) ^ 1).wrapping_add(1) } else { value }
    }

    /// The kind of a piece under these rules. Pieces of one kind are interchangeable.
    #[inline]
    pub fn kind<T: Copy + Ord, const S: usize>(self, piece: [T; S]) -> [T; S] {
        if self.turns { kind_of(piece) } else { piece }
    }

    /// Each distinct way for a piece to lie, with the fewest clockwise turns that give it.
    pub fn poses<const S: usize>(self, piece: Piece<S>) -> impl Iterator<Item = (usize, Piece<S>)> {
        let all = (0..if self.turns { S } else { 1 }).map(move |turn| (turn, turned(piece, turn)));
        all.take_while(move |&(turn, faces)| turn == 0 || faces != piece)
    }
}
