//! The suites on triominos.

use super::cheap::draw_cheap;
use super::speed;
use super::table::{Assignment, Inputs, LARGER, SPEED, TierSpec, tier};
use Design::{
    EveryTurn, IdenticalPieces, Mirror, OneKind, RareValues, Solvable, Unique, Unsolvable,
};
use format::triominos::write_problem;
use puzzle::random::Random;
use puzzle::{Board, Piece, Puzzle, kind_of, turned};
use search::generate::{Failure, Generator, Kind, Request};
use search::{Limits, Outcome, Solver};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Design {
    Solvable,
    /// Every piece is the same, so that each choice is forced however large the board.
    OneKind,
    Unsolvable,
    Mirror,
    Unique,
    /// A unique solution that needs each of the three turns of a piece.
    EveryTurn,
    /// Out of reach unless identical pieces are tried once.
    IdenticalPieces,
    /// Out of reach unless rare values are tried first, or identical pieces once.
    RareValues,
}

/// A problem's design, its rows, and the most values that it uses.
pub type Recipe = (Design, usize, usize);

const STREAM: &str = "stream";
const PACKED: &str = "stream-packed";
const ALPHABET: &str = "alphabet";

#[rustfmt::skip]
const MIXED: &[Recipe] = &[
    (Solvable, 2, 8), (Solvable, 1, 8), (Unsolvable, 2, 6), (Solvable, 3, 12),
    (Solvable, 3, 12), (Unsolvable, 3, 12), (Unsolvable, 2, 6), (Solvable, 1, 36),
    (Solvable, 2, 4), (Solvable, 3, 36),
];
const LETTERS: &[Recipe] = &[(Solvable, 2, 36), (Solvable, 3, 36)];

/// The tiers of up to 4 rows weigh 50 in all, `larger` 25, and `speed` 25.
///
/// From 4 rows, 16 values are too costly for plain backtracking in a slow language. With few values,
/// solutions are so plentiful that any order of search meets one early.
#[rustfmt::skip]
pub const SOLVING: &[TierSpec<Recipe>] = &[
    tier("rows-1", 3, &[(Solvable, 1, 10), (Solvable, 1, 16), (Solvable, 1, 36)]),
    tier("rows-2", 4, &[(Solvable, 2, 6), (Solvable, 2, 10), (Solvable, 2, 36)]),
    tier("rows-3", 6, &[(Solvable, 3, 8), (Solvable, 3, 12), (Solvable, 3, 36)]),
    tier("rows-4", 7, &[(Solvable, 4, 3), (Solvable, 4, 4), (Solvable, 4, 5)]),
    tier("unsolvable", 6, &[(Unsolvable, 2, 6), (Unsolvable, 3, 10), (Unsolvable, 3, 12), (Unsolvable, 3, 16)]),
    tier("third-turn", 4, &[(EveryTurn, 3, 12), (EveryTurn, 3, 16)]),
    tier("mirror", 3, &[(Mirror, 3, 12), (Mirror, 3, 16)]),
    tier("duplicates", 4, &[(Solvable, 2, 1), (Solvable, 3, 2), (Solvable, 3, 2), (Solvable, 4, 1)]),
    tier(STREAM, 5, MIXED),
    tier(PACKED, 3, MIXED),
    tier(ALPHABET, 5, LETTERS),
    tier(LARGER, 25, &[(Solvable, 5, 2), (Solvable, 5, 3), (Solvable, 6, 2), (OneKind, 7, 36), (OneKind, 9, 36)]),
    // The designs alternate, so that a program with one speed-up never times out twice in a row.
    tier(SPEED, 25, &[(IdenticalPieces, 5, 36), (RareValues, 4, 36), (IdenticalPieces, 7, 36), (RareValues, 4, 36)]),
];

#[rustfmt::skip]
pub const COUNTING: &[TierSpec<Recipe>] = &[
    tier("unique", 1, &[(Unique, 2, 8), (Unique, 3, 12)]),
    tier("several", 1, &[(Solvable, 2, 4), (Solvable, 3, 7), (Solvable, 3, 6)]),
    tier("duplicates", 1, &[(Solvable, 2, 1), (Solvable, 2, 2)]),
    tier("unsolvable", 1, &[(Unsolvable, 2, 6), (Unsolvable, 3, 10)]),
    tier(ALPHABET, 1, LETTERS),
];

pub fn inputs(spec: &TierSpec<Recipe>, assignment: &Assignment, mut random: Random) -> Inputs {
    let max_values = if spec.name == ALPHABET { Assignment::MAX_VALUES } else { assignment.values };
    let mut problems = Vec::new();
    for &(design, rows, values) in spec.recipes {
        let (random, values) = (&mut Random::new(random.word()), values.min(max_values));
        // With fewer values than pieces, nearly every puzzle has many solutions.
        let needs_proof = !matches!(design, Solvable | OneKind | IdenticalPieces | RareValues);
        let rows = if needs_proof { rows.min(values.isqrt()) } else { rows };
        if rows > assignment.max_rows {
            continue;
        }
        let puzzle = loop {
            let puzzle = draw(design, rows, values, random)?;
            let has_late_letter = puzzle
                .pieces
                .as_flattened()
                .iter()
                .any(|&value| value as usize >= Assignment::USUAL_VALUES);
            if spec.name != ALPHABET || has_late_letter {
                break puzzle;
            }
        };
        let mut text = Vec::new();
        write_problem(&mut text, &puzzle.pieces);
        problems.push(text);
    }
    let streams = |gap: &[u8]| [&problems[..2], &problems].map(|part| part.join(gap)).into();
    Ok(match spec.name {
        STREAM => streams(b"\n"),
        PACKED => streams(b""),
        _ => problems,
    })
}

fn draw(
    design: Design,
    rows: usize,
    values: usize,
    random: &mut Random,
) -> Result<Puzzle<3>, Failure> {
    let kind = match design {
        IdenticalPieces => return Ok(speed::for_identical_pieces(rows, values, random)),
        RareValues => return Ok(speed::for_rare_values(rows, values, random)),
        OneKind => {
            let palette = speed::palette(values, random);
            let pieces = (0..rows * rows)
                .map(|_| turned([palette[0], palette[1], palette[2]], random.below(3)));
            return Ok(Puzzle::new(Board::pyramid(rows), pieces.collect()));
        }
        Solvable => Kind::Solvable,
        Unsolvable => Kind::Unsolvable,
        Mirror => Kind::Mirror,
        Unique | EveryTurn => Kind::Unique,
    };
    let request = Request { values, time: None, ..Request::new(Board::pyramid(rows), kind) };
    let mut generator = Generator::new(request, random.word())?;
    draw_cheap(random, || {
        loop {
            let puzzle = generator.draw()?;
            if design != EveryTurn || needs_every_turn(puzzle)? {
                return Ok(puzzle.clone());
            }
        }
    })
}

/// Whether the only solution shows upward pieces under all three turns.
///
/// Turning the pyramid adds the same turn to all of them, so this holds for any way up, and for
/// any program's notion of which turn comes last.
fn needs_every_turn(puzzle: &Puzzle<3>) -> Result<bool, Failure> {
    let mut tiling = Vec::new();
    if Solver::default().find(puzzle, &Limits::default(), &mut tiling) != Outcome::Solved {
        return Err(Failure::Unproved);
    }
    let upward = (0..tiling.len()).filter(|&cell| puzzle.board.position(cell).1.is_multiple_of(2));
    let turns: Vec<usize> = upward.filter_map(|cell| forced_turn(puzzle, tiling[cell])).collect();
    Ok((0..3).all(|turn| turns.contains(&turn)))
}

/// The turn that shows a piece so, unless another turn or another piece would do as well.
fn forced_turn(puzzle: &Puzzle<3>, shown: Piece<3>) -> Option<usize> {
    let twins = puzzle.pieces.iter().filter(|&&piece| kind_of(piece) == kind_of(shown));
    let mut ways =
        twins.flat_map(|&piece| (0..3).filter(move |&turn| turned(piece, turn) == shown));
    ways.next().filter(|_| ways.next().is_none())
}
