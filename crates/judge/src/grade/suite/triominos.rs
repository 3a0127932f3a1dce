//! The suites on triominos.

use super::{Assignment, Inputs, TierSpec, tier};
use format::triominos::write_problem;
use puzzle::random::Random;
use puzzle::{Board, Piece, Puzzle, kind_of, turned};
use search::generate::Kind::{Mirror, Solvable, Unique, Unsolvable};
use search::generate::{Failure, Generator, Kind, Request};
use search::{Limits, Outcome, Solver};

/// A problem's kind, rows and values.
pub type Recipe = (Kind, usize, usize);

const THIRD_TURN: &str = "third-turn";
const STREAM: &str = "stream";
const PACKED: &str = "stream-packed";
const ALPHABET: &str = "alphabet";

#[rustfmt::skip]
const MIXED: &[Recipe] = &[
    (Solvable, 2, 8), (Solvable, 1, 8), (Unsolvable, 2, 6), (Solvable, 3, 12), (Solvable, 3, 12),
    (Unsolvable, 3, 10), (Unsolvable, 2, 6), (Solvable, 1, 36), (Solvable, 2, 4), (Solvable, 3, 36),
];
const LETTERS: TierSpec<Recipe> =
    tier(ALPHABET, "every value from 0 to Z", &[(Solvable, 2, 36), (Solvable, 3, 36)]);

/// Only `larger` is out of reach of a plain backtracker, even in a slow language.
#[rustfmt::skip]
pub const SOLVING: &[TierSpec<Recipe>] = &[
    tier("rows-1", "one piece", &[(Solvable, 1, 10), (Solvable, 1, 16), (Solvable, 1, 36)]),
    tier("rows-2", "solvable, 2 rows", &[
        (Solvable, 2, 6), (Solvable, 2, 10), (Solvable, 2, 16), (Solvable, 2, 36),
    ]),
    tier("rows-3", "solvable, 3 rows", &[
        (Solvable, 3, 8), (Solvable, 3, 10), (Solvable, 3, 16), (Solvable, 3, 36),
    ]),
    tier("rows-4", "solvable, 4 rows", &[
        (Solvable, 4, 14), (Solvable, 4, 16), (Solvable, 4, 24), (Solvable, 4, 36),
    ]),
    tier("larger", "too large for plain backtracking", &[
        (Solvable, 5, 16), (Solvable, 6, 16), (Solvable, 8, 12), (Solvable, 12, 12),
    ]),
    tier("unsolvable", "near misses", &[
        (Unsolvable, 2, 6), (Unsolvable, 3, 10), (Unsolvable, 3, 12), (Unsolvable, 4, 16),
    ]),
    tier(THIRD_TURN, "one solution, which needs all three turns", &[
        (Unique, 3, 12), (Unique, 3, 16), (Unique, 4, 20),
    ]),
    tier("mirror", "solvable only by flipping a piece", &[
        (Mirror, 3, 12), (Mirror, 3, 16), (Mirror, 4, 20),
    ]),
    tier("duplicates", "identical pieces", &[
        (Solvable, 2, 1), (Solvable, 3, 2), (Solvable, 3, 2), (Solvable, 4, 1),
    ]),
    tier(STREAM, "several problems, with blank lines between them", MIXED),
    tier(PACKED, "several problems, without blank lines", MIXED),
    LETTERS,
];

#[rustfmt::skip]
pub const COUNTING: &[TierSpec<Recipe>] = &[
    tier("unique", "one solution, in its three turns", &[(Unique, 2, 8), (Unique, 3, 12)]),
    tier("several", "several solutions", &[(Solvable, 2, 4), (Solvable, 3, 7), (Solvable, 3, 6)]),
    tier("duplicates", "identical pieces", &[(Solvable, 2, 1), (Solvable, 2, 2)]),
    tier("unsolvable", "near misses", &[(Unsolvable, 2, 6), (Unsolvable, 3, 10)]),
    LETTERS,
];

pub fn inputs(spec: &TierSpec<Recipe>, assignment: &Assignment, mut random: Random) -> Inputs {
    let max_values = match (spec.name, assignment.values) {
        (ALPHABET, None | Some(36)) => return Ok(Vec::new()),
        (ALPHABET, _) | (_, None) => 36,
        (_, Some(values)) => values,
    };
    let mut problems = Vec::new();
    for &(kind, rows, values) in spec.recipes {
        let (seed, values) = (random.word(), values.min(max_values));
        // With fewer values than pieces, solutions abound.
        let rows = if kind.needs_proof() { rows.min(max_values.isqrt()) } else { rows };
        if rows > assignment.max_rows {
            continue;
        }
        let request = Request { values, time: None, ..Request::new(Board::pyramid(rows), kind) };
        let mut generator = Generator::new(request, seed)?;
        let puzzle = loop {
            let puzzle = generator.draw()?;
            if spec.name != THIRD_TURN || needs_every_turn(puzzle)? {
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
