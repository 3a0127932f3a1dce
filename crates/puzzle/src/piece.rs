//! Pieces and their turns.

/// What a face shows. [`Puzzle::label`](super::Puzzle::label) spells a value for the user.
pub type Value = u32;

/// The faces of a piece, clockwise. [`Board`](super::Board) says which side of a cell comes first.
pub type Piece<const S: usize> = [Value; S];

/// The faces after `turn` clockwise steps, for `turn` up to `S`.
#[inline(always)]
pub fn turned<T: Copy, const S: usize>(faces: [T; S], turn: usize) -> [T; S] {
    std::array::from_fn(|side| faces[(side + S - turn) % S])
}

/// The kind of a piece, which is the turn of it that sorts first. Two pieces are interchangeable
/// when their kinds are equal.
#[inline]
pub fn kind_of<T: Copy + Ord, const S: usize>(piece: [T; S]) -> [T; S] {
    (1..S).map(|turn| turned(piece, turn)).fold(piece, Ord::min)
}
