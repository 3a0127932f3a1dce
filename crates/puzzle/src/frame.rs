//! Quick tests of whether the pieces could make a frame. The tests take one pass and no memory.
//! Readers use them to choose among the readings of a file, and never as the proof of an answer.

use super::{Board, Piece, Value};

/// How many faces show `colour`.
pub fn faces_of<const S: usize>(pieces: &[Piece<S>], colour: Value) -> usize {
    pieces.as_flattened().iter().filter(|&&face| face == colour).count()
}

/// Whether `colour` has just the faces and corners of this frame, in whatever order of sides.
pub fn is_frame_colour<const S: usize>(
    board: Board<S>,
    pieces: &[Piece<S>],
    colour: Value,
) -> bool {
    let corners = pieces.iter().filter(|&&piece| faces_of(&[piece], colour) > 1).count();
    faces_of(pieces, colour) == board.rim_faces() && (corners == S || is_thin(board))
}

/// Whether every colour has an even number of faces.
pub fn pair_up(pieces: &[Piece<4>]) -> bool {
    pieces.as_flattened().iter().fold(0, |odd, &face| odd ^ hash(face)) == 0
}

/// Whether the counts leave room for a frame of `colour`, once `reorder` has put each piece's sides
/// in their order.
pub fn may_close(
    board: Board<4>,
    pieces: &[Piece<4>],
    colour: Value,
    reorder: impl Fn(Piece<4>) -> Piece<4>,
) -> bool {
    let spare = faces_of(pieces, colour).checked_sub(board.rim_faces());
    let Some(spare) = spare.filter(|_| pair_up(pieces)) else { return false };
    // Round a frame, the colour after the rim face of one piece is the colour before the rim face
    // of the next. So the hashes of those colours must cancel.
    let (mut balance, mut has_opposite) = (0u64, false);
    for piece in pieces.iter().filter(|piece| piece.contains(&colour)).map(|&piece| reorder(piece))
    {
        for side in (0..4).filter(|&side| piece[side] == colour) {
            let [after, opposite, before] = [1, 2, 3].map(|step| piece[(side + step) % 4]);
            balance = balance.wrapping_add(hash(after)).wrapping_sub(hash(before));
            has_opposite |= opposite == colour;
        }
    }
    spare > 0 || is_thin(board) || (balance == 0 && !has_opposite)
}

/// The one shape whose frame takes exactly the faces of `colour`, with the shorter side as rows.
pub fn shape(pieces: &[Piece<4>], colour: Value) -> Option<Board<4>> {
    let (cells, faces) = (pieces.len(), faces_of(pieces, colour));
    let mut boards = (1..=cells.isqrt()).map(|rows| Board::grid(rows, cells / rows));
    // Without its middle piece, a list for 5 x 5 has the cells and the frame of 4 x 6.
    boards.find(|board| board.cells() == cells && board.rim_faces() == faces && pair_up(pieces))
}

/// Whether the board is one row or one column, whose pieces have two or three sides on the rim.
fn is_thin<const S: usize>(board: Board<S>) -> bool {
    board.rows().min(board.cols()) == 1
}

fn hash(colour: Value) -> u64 {
    let mixed = (u64::from(colour) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9)
}
