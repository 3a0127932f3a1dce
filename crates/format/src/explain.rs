//! Why a puzzle has no solution, in one sentence with the whole witness.

use puzzle::verify::Fault;
use puzzle::{Board, Piece, Proof, Puzzle, Value};

use crate::conventions::Conventions;
use crate::messages::nouns::{self, CELL, CORNER, EDGE, FACE, Noun, PIECE, SIDE};
use crate::messages::{Message, reasons};

/// Completes "no solution: ...". `culprits` holds the sets of values on which the proof rests.
pub fn proof<const S: usize>(
    proof: Proof,
    culprits: &[Vec<Value>],
    puzzle: &Puzzle<S>,
    conventions: Conventions,
) -> String {
    let cell_name = |cell| conventions.cell_name(puzzle.board, cell);
    let noun = value_noun::<S>();
    let rim = puzzle.label(puzzle.rules.rim.colour().unwrap_or(0));
    let (values, one) = (culprits.concat(), |value| named(puzzle, &[value]));
    match proof {
        Proof::Exhausted => reasons::exhausted(),
        Proof::PlacedClash { cells } if puzzle.rules.halves => {
            reasons::halves_clash(&cell_name(cells[0]), &cell_name(cells[1]))
        }
        Proof::PlacedClash { cells } => {
            reasons::clash(&cell_name(cells[0]), &cell_name(cells[1]), noun.form(2))
        }
        Proof::PlacedOnRim { cell } => reasons::wrong_on_rim(&cell_name(cell), &rim),
        Proof::ValueShortage { value, wanted, held } => {
            reasons::shortage(FACE.counted(wanted), one(value), held)
        }
        Proof::OddValues { odd, free_faces: 0 } => odd_values(puzzle, odd, &values),
        Proof::OddValues { odd, free_faces } => {
            reasons::odd_values_outside(noun.counted(odd), free_faces, named(puzzle, &values))
        }
        Proof::UnpairedHalves { unpaired, free_faces } => {
            let surplus = |&value: &Value| {
                let [faces, mates] =
                    [value, puzzle.rules.mate(value)].map(|half| faces_of(puzzle, half));
                reasons::faces_and_mates(&puzzle.label(value), FACE.counted(faces), mates).into()
            };
            reasons::unpaired_halves(
                FACE.counted(unpaired),
                free_faces,
                &values.iter().map(surplus).collect::<Vec<String>>().join("; "),
            )
        }
        Proof::Families { smallest } => {
            let others = puzzle.pieces.len() - puzzle.placed.len() - smallest;
            reasons::families(
                group(puzzle, smallest, &values),
                noun.form(1),
                named(puzzle, &values),
                others,
            )
        }
        Proof::Bottleneck { pieces, faces, border } => reasons::bottleneck(
            group(puzzle, pieces, &values),
            EDGE.counted(border),
            FACE.counted(faces),
            named(puzzle, &values),
        ),
        Proof::LoneValue { value } => reasons::lone_value(one(value)),
        Proof::FrameImbalance { value } => reasons::frame_imbalance(one(value), &rim),
        Proof::RimPieces { pieces, cells } => reasons::rim_pieces(pieces, CELL.counted(cells)),
        Proof::CornerPieces { pieces, corners } => {
            reasons::corner_pieces(pieces, CORNER.counted(corners))
        }
        Proof::FrameShortage { rim_sides, pieces, cells } => reasons::frame_shortage(
            CELL.counted(cells),
            SIDE.counted(rim_sides),
            PIECE.counted(pieces),
        ),
        Proof::Coarse(_) => {
            let mut sets = culprits.iter().map(|values| named(puzzle, values));
            match sets.next() {
                Some(first) => {
                    sets.fold(reasons::merged(noun.form(1), first), reasons::also_merged)
                }
                None => reasons::exhausted(),
            }
        }
        Proof::DeadCell { cell } => reasons::dead_cell(&cell_name(cell)),
    }
    .into()
}

pub fn fault(fault: Fault) -> String {
    reasons::internal_error(&format!("{fault:?}")).into()
}

/// Triominos have values, and squares have colours.
fn value_noun<const S: usize>() -> Noun {
    if Board::<S>::IS_PYRAMID { nouns::VALUE } else { nouns::COLOUR }
}

/// `colours 1, 2 and 5`.
fn named<const S: usize>(puzzle: &Puzzle<S>, values: &[Value]) -> Message {
    let labels = nouns::listed(values.iter().map(|&value| puzzle.label(value)));
    let noun = value_noun::<S>().form(values.len());
    if values.len() > 1 {
        reasons::these_values(noun, &labels)
    } else {
        reasons::this_value(noun, &labels)
    }
}

fn faces_of<const S: usize>(puzzle: &Puzzle<S>, value: Value) -> usize {
    puzzle.pieces.as_flattened().iter().filter(|&&face| face == value).count()
}

/// The argument from parity, where no outer face is free to take the odd ones.
fn odd_values<const S: usize>(puzzle: &Puzzle<S>, odd: usize, values: &[Value]) -> Message {
    let count = |&value: &Value| {
        reasons::value_on_faces(named(puzzle, &[value]), FACE.counted(faces_of(puzzle, value)))
            .into()
    };
    let reason = reasons::odd_values(
        value_noun::<S>().counted(odd),
        &nouns::listed(values.iter().map(count)),
    );
    let rim_faces = puzzle.board.rim_faces();
    match puzzle.rules.rim.colour().filter(|&rim| faces_of(puzzle, rim) == rim_faces + 1) {
        Some(rim) => reasons::one_too_many(reason, rim_faces, &puzzle.label(rim)),
        None => reason,
    }
}

/// `3 pieces (#1, #4 and #5)`: the `size` unplaced pieces that show only these values. If the
/// rim takes every face of its colour, the proof ignores that colour, and so does this list.
fn group<const S: usize>(puzzle: &Puzzle<S>, size: usize, values: &[Value]) -> Message {
    let is_inside = |face: &Value| values.binary_search(face).is_ok();
    let is_rim = |face: &Value| puzzle.rules.rim.colour() == Some(*face);
    let tests: [&dyn Fn(&Piece<S>) -> bool; 3] = [
        &|piece| piece.iter().all(is_inside),
        &|piece| {
            piece.iter().any(is_inside) && piece.iter().all(|face| is_inside(face) || is_rim(face))
        },
        &|piece| piece.iter().all(|face| is_inside(face) || is_rim(face)),
    ];
    let members = |is_member: &dyn Fn(&Piece<S>) -> bool| {
        let members = puzzle.unplaced().filter(|(_, piece)| is_member(piece));
        members.map(|(index, _)| format!("#{}", index + 1)).collect::<Vec<_>>()
    };
    match tests.into_iter().map(members).find(|members| members.len() == size) {
        Some(members) => reasons::pieces_numbered(PIECE.counted(size), &nouns::listed(members)),
        None => PIECE.counted(size),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use puzzle::Grouping;

    #[test]
    fn the_witness_is_given_in_full() {
        // Pieces 1 to 14 have the colours 1 to 14, and the other two have colour 20.
        let pieces = (1..=14).map(|colour| [0, colour, colour, 1]).chain([[0, 20, 20, 20]; 2]);
        let grid = Puzzle::new(Board::grid(4, 4), pieces.collect());
        let reason =
            |argument| proof(argument, &[(1..=14).collect()], &grid, Conventions::default());
        let colours = "colours 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13 and 14";
        let group = "14 pieces (#1, #2, #3, #4, #5, #6, #7, #8, #9, #10, #11, #12, #13 and #14)";
        let families = reason(Proof::Families { smallest: 14 });
        assert!(families.contains(group) && families.contains(colours), "{families}");
        assert!(reason(Proof::Coarse(Grouping::Lone)).ends_with(colours));
    }
}
