//! Proofs, each in a sentence.

use crate::names::label;
use crate::squares::Conventions;
use crate::text::counted;
use puzzle::verify::Fault;
use puzzle::{Board, Proof, Puzzle, Value};

/// A longer list is cut short.
const LISTED_VALUES: usize = 12;

/// Completes "no solution: ...". `culprits` holds the sets of values on which the proof rests.
pub fn proof<const S: usize>(
    proof: Proof,
    culprits: &[Vec<Value>],
    puzzle: &Puzzle<S>,
    conventions: Conventions,
) -> String {
    let name = |cell| conventions.cell_name(puzzle.board, cell);
    let noun = if Board::<S>::IS_PYRAMID { "value" } else { "colour" };
    let rim = puzzle.rules.rim.colour().unwrap_or(0);
    let named = |values: &[Value]| {
        let plural = if values.len() == 1 { "" } else { "s" };
        format!("{noun}{plural} {}", listed(values, label::<S>))
    };
    match proof {
        Proof::Exhausted => "the search tried every arrangement".into(),
        Proof::PlacedClash { cells: [one, other] } => {
            format!(
                "the pieces placed at {} and {} touch with different {noun}s",
                name(one),
                name(other)
            )
        }
        Proof::PlacedOnRim { cell } => {
            format!("the piece placed at {} shows a colour other than {rim} on the rim", name(cell))
        }
        Proof::ValueShortage { value, wanted, held } => format!(
            "the rim and the placed pieces need {} of {noun} {}, and the other pieces have {held}",
            counted(wanted, "face"),
            label::<S>(value)
        ),
        Proof::OddValues { odd, free_faces: 0 } => {
            let with_faces = |value| {
                let faces = puzzle.pieces.as_flattened().iter().filter(|&&face| face == value);
                format!("{noun} {} is on {}", label::<S>(value), counted(faces.count(), "face"))
            };
            let rim_faces = puzzle.board.rim_faces();
            let held = puzzle.pieces.as_flattened().iter().filter(|&&face| face == rim).count();
            let surplus = match puzzle.rules.rim.colour() {
                Some(rim) if held == rim_faces + 1 => {
                    format!("; the rim takes {rim_faces}, so there is one {rim} too many")
                }
                _ => String::new(),
            };
            format!(
                "touching faces go in pairs, but an odd number is left of {}: {}{surplus}",
                counted(odd, noun),
                listed(&culprits.concat(), with_faces)
            )
        }
        Proof::OddValues { odd, free_faces } => format!(
            "{odd} {noun}s are on an odd number of faces, so each needs an outer face, \
             and there are only {free_faces}: {}",
            named(&culprits.concat())
        ),
        Proof::UnpairedHalves { unpaired, free_faces } => format!(
            "{} would have no other half to meet, and the rim has room for {free_faces}: {}",
            counted(unpaired, "face"),
            named(&culprits.concat())
        ),
        Proof::Families { smallest } => format!(
            "a group of {} shares no {noun} with the others, so it could not touch them: \
             it has only {}, which the other {} lack",
            counted(smallest, "piece"),
            named(&culprits.concat()),
            puzzle.pieces.len() - puzzle.placed.len() - smallest
        ),
        Proof::Bottleneck { pieces, faces, border } => format!(
            "a group of {} must touch the others along at least {}, and they can match it on only {}: \
             it has only {}",
            counted(pieces, "piece"),
            counted(border, "edge"),
            counted(faces, "face"),
            named(&culprits.concat())
        ),
        Proof::LoneValue { value } => format!(
            "one piece has more faces of {noun} {} than the other pieces can match",
            label::<S>(value)
        ),
        Proof::FrameImbalance { value } => format!(
            "along the frame, {noun} {} is not as often before a {rim} as after one",
            label::<S>(value)
        ),
        Proof::RimPieces { pieces, cells } => format!(
            "{pieces} pieces have a face that nothing can match, and the rim has only {}",
            counted(cells, "cell")
        ),
        Proof::CornerPieces { pieces, corners } => format!(
            "{pieces} pieces have two faces that nothing can match, and the board has only {}",
            counted(corners, "corner")
        ),
        Proof::FrameShortage { rim_sides, pieces, cells } => format!(
            "the grid has {} with at least {} on the rim, and only {} can lie there",
            counted(cells, "cell"),
            counted(rim_sides, "side"),
            counted(pieces, "piece")
        ),
        Proof::Coarse(_) => {
            let sets: Vec<String> = culprits.iter().map(|values| named(values)).collect();
            format!(
                "the pieces would not fit even with one {noun} in place of {}",
                sets.join(", and another in place of ")
            )
        }
        Proof::DeadCell { cell } => format!("no piece fits at {}", name(cell)),
    }
}

/// Like "1, 2 and 5".
fn listed(values: &[Value], describe: impl Fn(Value) -> String) -> String {
    let shown = if values.len() > LISTED_VALUES { LISTED_VALUES - 1 } else { values.len() };
    let mut items: Vec<String> = values[..shown].iter().copied().map(describe).collect();
    items.extend((shown < values.len()).then(|| format!("{} more", values.len() - shown)));
    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

pub fn fault(fault: Fault) -> String {
    format!("internal error: a solution failed verification, which is a bug in solveur: {fault:?}")
}
