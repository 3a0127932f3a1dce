//! Pieces and their turns.

/// What a face shows: the index of its symbol in `0-9A-Za-z` for triominos, its colour for squares.
pub type Value = u32;

/// Faces, clockwise. [`Board`](super::Board) says which comes first in each cell.
pub type Piece<const S: usize> = [Value; S];

/// The faces after `turn` clockwise steps, for `turn` up to `S`.
#[inline(always)]
pub fn turned<T: Copy, const S: usize>(faces: [T; S], turn: usize) -> [T; S] {
    std::array::from_fn(|side| faces[(side + S - turn) % S])
}

/// The smallest turn of a piece. Two pieces are interchangeable when their kinds are equal.
#[inline]
pub fn kind_of<T: Copy + Ord, const S: usize>(piece: [T; S]) -> [T; S] {
    (1..S).map(|turn| turned(piece, turn)).fold(piece, Ord::min)
}
