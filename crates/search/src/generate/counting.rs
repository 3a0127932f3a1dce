//! The simple counting arguments that must not refute a near miss.
//!
//! The search has such arguments too, but later releases may add more, and seeds must not depend on
//! them. A flaw moves no value into or out of the pieces or the frame, so those counts need no test.

use puzzle::{Piece, Puzzle, Rim, Value};

pub fn survives_counting<const S: usize>(puzzle: &Puzzle<S>) -> bool {
    // The mate of the largest value may be one more.
    let values = puzzle.pieces.iter().flatten().max().map_or(0, |&last| last as usize + 2);
    // For each value: the pieces that show it.
    let mut holders = vec![Vec::new(); values];
    for (index, piece) in puzzle.pieces.iter().enumerate() {
        for value in matched_values(piece, puzzle.rules.rim) {
            if holders[value].last() != Some(&index) {
                holders[value].push(index);
            }
        }
    }
    lonely_faces_fit_outside(puzzle, &holders) && is_one_family(puzzle, holders)
}

/// The values of a piece that may touch another piece.
fn matched_values<const S: usize>(piece: &Piece<S>, rim: Rim) -> impl Iterator<Item = usize> {
    piece.iter().filter(move |&&value| Rim::Colour(value) != rim).map(|&value| value as usize)
}

/// A face that no other piece can match needs a free edge, so its piece needs a cell on the rim.
fn lonely_faces_fit_outside<const S: usize>(puzzle: &Puzzle<S>, holders: &[Vec<usize>]) -> bool {
    let (board, rim) = (puzzle.board, puzzle.rules.rim);
    let free_edges = |cell| {
        board.neighbours(cell).iter().filter(|other| other.is_none() && rim == Rim::Free).count()
    };
    let lonely_faces = |piece: usize| {
        let is_lonely = |&value: &usize| holders[mate(puzzle, value)].iter().all(|&it| it == piece);
        matched_values(&puzzle.pieces[piece], rim).filter(is_lonely).count()
    };
    (1..=S).all(|edges| {
        let cells = (0..board.cells()).filter(|&cell| free_edges(cell) >= edges).count();
        (0..puzzle.pieces.len()).filter(|&piece| lonely_faces(piece) >= edges).count() <= cells
    })
}

/// Whether faces that could touch link every piece to the first.
fn is_one_family<const S: usize>(puzzle: &Puzzle<S>, mut holders: Vec<Vec<usize>>) -> bool {
    let mut is_linked = vec![false; puzzle.pieces.len()];
    let mut pending = vec![0];
    while let Some(piece) = pending.pop() {
        is_linked[piece] = true;
        for value in matched_values(&puzzle.pieces[piece], puzzle.rules.rim) {
            pending.append(&mut holders[mate(puzzle, value)]);
        }
    }
    !is_linked.contains(&false)
}

fn mate<const S: usize>(puzzle: &Puzzle<S>, value: usize) -> usize {
    puzzle.rules.mate(value as Value) as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzle::Board;

    fn survives(pieces: [Piece<3>; 4]) -> bool {
        survives_counting(&Puzzle::new(Board::pyramid(2), pieces.to_vec()))
    }

    #[test]
    fn each_argument_refutes_on_its_own() {
        assert!(survives([[0, 1, 2], [0, 3, 4], [1, 5, 6], [2, 7, 8]]));
        assert!(!survives([[0, 0, 0], [0, 0, 0], [1, 1, 1], [1, 1, 1]]), "two families");
        assert!(!survives([[0, 0, 1], [0, 0, 2], [0, 0, 3], [0, 0, 4]]), "no piece for the middle");
    }
}
