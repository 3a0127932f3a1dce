//! What the counts of a grid's colours say about the way that it was read.

use std::borrow::Cow;
use std::collections::BTreeMap;

use puzzle::{Piece, Puzzle, Rim, Rules, Value, frame};

/// A solution is evidence for a reading if random pieces have one less often than this.
const RARE: f64 = 1e-3;

/// Whether the counts leave room for a solution. If they do not, there is none.
pub fn counts_allow(grid: &Puzzle<4>) -> bool {
    let (board, rules) = (grid.board, grid.rules);
    match rules.rim {
        Rim::Colour(rim) => {
            frame::may_close(board, &pictures(grid), picture(rules, rim), |piece| piece)
        }
        Rim::Free if rules.turns => unpaired_faces(grid) <= board.rim_faces(),
        Rim::Free => unmatched(grid, 0) <= board.cols() && unmatched(grid, 1) <= board.rows(),
    }
}

/// One colour for a value and its mate.
fn picture(rules: Rules, value: Value) -> Value {
    value.min(rules.mate(value))
}

/// The pieces with the two halves of each picture made one colour. Whatever arranges the halves
/// also arranges these, so a count that refutes these refutes the halves.
pub fn pictures(grid: &Puzzle<4>) -> Cow<'_, [Piece<4>]> {
    if !grid.rules.halves {
        return Cow::Borrowed(&grid.pieces);
    }
    grid.pieces.iter().map(|piece| piece.map(|value| picture(grid.rules, value))).collect()
}

/// How many faces are left once each has been paired with one that it matches.
fn unpaired_faces(grid: &Puzzle<4>) -> usize {
    let counts = face_counts(grid);
    let unpaired = |&(value, faces): &(Value, usize)| match grid.rules.mate(value) {
        mate if mate == value => faces % 2,
        mate => faces.saturating_sub(faces_in(&counts, mate)),
    };
    counts.iter().map(unpaired).sum()
}

/// The number of faces of a value, in a list that [`face_counts`] made.
fn faces_in(counts: &[(Value, usize)], value: Value) -> usize {
    counts.binary_search_by_key(&value, |count| count.0).map_or(0, |at| counts[at].1)
}

/// How many faces on `side` find no face to match on the opposite side of a piece.
fn unmatched(grid: &Puzzle<4>, side: usize) -> usize {
    let mut surplus = BTreeMap::<Value, isize>::new();
    for piece in &grid.pieces {
        *surplus.entry(piece[side]).or_default() += 1;
        *surplus.entry(grid.rules.mate(piece[side + 2])).or_default() -= 1;
    }
    surplus.into_values().map(|faces| faces.max(0).unsigned_abs()).sum()
}

/// Each colour, with its number of faces.
pub fn face_counts(grid: &Puzzle<4>) -> Vec<(Value, usize)> {
    let mut faces = grid.pieces.as_flattened().to_vec();
    faces.sort_unstable();
    faces.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).collect()
}

fn odd_colours(grid: &Puzzle<4>) -> usize {
    face_counts(grid).iter().filter(|(_, faces)| faces % 2 == 1).count()
}

/// The colours that have exactly the faces and the corners of a frame.
pub fn frame_colours(grid: &Puzzle<4>) -> Vec<Value> {
    let counts = face_counts(grid).into_iter();
    counts
        .filter_map(|(colour, faces)| (faces == grid.board.rim_faces()).then_some(colour))
        .filter(|&colour| frame::is_frame_colour(grid.board, &grid.pieces, colour))
        .collect()
}

/// Whether `rim` makes a frame, or would but for one typing mistake.
pub fn is_nearly_framed(grid: &Puzzle<4>, rim: Value) -> bool {
    let corners = grid.pieces.iter().filter(|&&piece| frame::faces_of(&[piece], rim) > 1);
    frame::is_frame_colour(grid.board, &grid.pieces, rim)
        || (frame::faces_of(&grid.pieces, rim) + 1 >= grid.board.rim_faces()
            && corners.count() >= 3
            && odd_colours(grid) <= 2)
}

/// Whether `colour` is on two sides of a piece that are `apart` quarter turns from each other.
fn shows_twice(piece: &Piece<4>, colour: Value, apart: usize) -> bool {
    (0..4).any(|side| piece[side] == colour && piece[(side + apart) % 4] == colour)
}

/// Whether some piece has the rim's colour on opposite sides, as a corner in another order may.
pub fn has_opposite_rim_faces(grid: &Puzzle<4>) -> bool {
    let rim = grid.rules.rim.colour();
    rim.is_some_and(|rim| grid.pieces.iter().any(|piece| shows_twice(piece, rim, 2)))
}

/// Whether `rim` lies on opposite sides of more pieces than a typing mistake explains, or on some
/// while many colours are on an odd number of faces.
pub fn has_stray_rim_faces(grid: &Puzzle<4>, rim: Value) -> bool {
    let opposite = grid.pieces.iter().filter(|piece| shows_twice(piece, rim, 2)).count();
    let is_strip = grid.board.rows().min(grid.board.cols()) == 1;
    !is_strip && (opposite > 1 || (opposite == 1 && odd_colours(grid) > 2))
}

/// Whether no piece can lie in a corner, while four have 0 on opposite sides.
pub fn has_only_opposite_corners(grid: &Puzzle<4>) -> bool {
    grid.rules == Rules::standard::<4>()
        && grid.board.rows().min(grid.board.cols()) >= 2
        && !grid.pieces.iter().any(|piece| shows_twice(piece, 0, 1))
        && grid.pieces.iter().filter(|piece| shows_twice(piece, 0, 2)).count() >= 4
}

/// How many placed pieces show another colour than the rim's on the rim.
pub fn misplaced_on_rim(grid: &Puzzle<4>) -> usize {
    let Some(rim) = grid.rules.rim.colour() else { return 0 };
    let misplaced = grid.placed.iter().filter(|placement| {
        let neighbours = grid.board.neighbours(placement.cell).into_iter();
        let mut sides = neighbours.zip(grid.pieces[placement.piece]);
        sides.any(|(neighbour, face)| neighbour.is_none() && face != rim)
    });
    misplaced.count()
}

/// Whether random pieces with these colours would seldom have a solution.
///
/// Their expected number of solutions is the number of arrangements, times the chance that two
/// faces match to the power of the number of inner edges.
pub fn is_rarely_solvable(grid: &Puzzle<4>) -> bool {
    let (board, rim) = (grid.board, grid.rules.rim.colour());
    let mut counts = face_counts(grid);
    counts.retain(|&(colour, _)| Some(colour) != rim);
    let faces = counts.iter().map(|&(_, faces)| faces as f64).sum::<f64>();
    let pairs = |&(colour, faces): &(Value, usize)| {
        faces as f64 * faces_in(&counts, grid.rules.mate(colour)) as f64
    };
    let match_chance = counts.iter().map(pairs).sum::<f64>() / (faces * faces);
    let ln_factorial = |count: usize| (1..=count).map(|factor| (factor as f64).ln()).sum::<f64>();
    let inner_cells = match rim {
        Some(_) => board.rows().saturating_sub(2) * board.cols().saturating_sub(2),
        None => board.cells(),
    };
    let turns: f64 = if grid.rules.turns { 4.0 } else { 1.0 };
    let ln_arrangements = ln_factorial(board.cells() - inner_cells)
        + ln_factorial(inner_cells)
        + inner_cells as f64 * turns.ln();
    ln_arrangements + board.inner_edges() as f64 * match_chance.ln() < RARE.ln()
}
