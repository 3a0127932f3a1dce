//! What a solution must respect, besides equal touching faces.

use std::fmt::{self, Display};
use std::str::FromStr;

use super::{Piece, Value, kind_of, turned};

/// What the outer faces must show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rim {
    /// Anything.
    Free,
    /// This colour, which may also appear inside.
    Colour(Value),
}

/// Only a grid has rules other than the [standard](Self::standard) ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub rim: Rim,
    /// Whether pieces may turn. If not, neither may the board.
    pub turns: bool,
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
    pub const TETRAVEX: Self = Self { rim: Rim::Free, turns: false };

    /// Pieces turn. A pyramid's rim is free, and a grid's is 0.
    pub const fn standard<const S: usize>() -> Self {
        Self { rim: if S == 3 { Rim::Free } else { Rim::Colour(0) }, turns: true }
    }

    /// Two pieces are interchangeable when their kinds are equal.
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
