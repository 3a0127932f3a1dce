//! The suites on squares, for `completePuzzle`.

use super::cheap::draw_cheap;
use super::table::{Assignment, Inputs, LARGER, SPEED, TierSpec, tier};
use Design::{Binding, DeadEnd, Distinct, Mirror, Misplaced, Solvable, Unsolvable};
use format::squares::write_configuration;
use puzzle::random::Random;
use puzzle::{Board, Placement, Puzzle, kind_of, turned};
use search::generate::{Failure, Generator, Kind, Request};
use search::{Budget, End, Limits, Query, Solver};

/// The placed pieces of a `Binding` puzzle leave at most one solution in this many.
const BINDING: u128 = 12;
/// The most solutions of a puzzle whose solutions are listed. More would test the speed of printing.
const MAX_LISTED: u128 = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Design {
    Solvable,
    Unsolvable,
    Mirror,
    /// Solvable, with two placed pieces that rule out nearly every solution.
    Binding,
    /// Unsolvable only because of two placed pieces, which agree with the rim and each other.
    Misplaced,
    /// Two placed pieces leave a corner that no piece fits: the first cell, or the last.
    DeadEnd {
        is_last: bool,
    },
    /// Several solutions, which any program counts alike: no two pieces or turns look the same.
    Distinct {
        placed: usize,
    },
}

/// A design, rows, columns and colours.
pub type Recipe = (Design, usize, usize, usize);

/// These tiers weigh 60 in all, beside 25 for `validePuzzle` and 15 for `creepuzzle`.
#[rustfmt::skip]
pub const SOLVING: &[TierSpec<Recipe>] = &[
    tier("small", 6, &[(Solvable, 2, 2, 3), (Solvable, 3, 3, 5), (Solvable, 3, 3, 8)]),
    tier("medium", 6, &[(Solvable, 4, 4, 6), (Solvable, 4, 4, 9), (Solvable, 5, 5, 9)]),
    tier("oblong", 5, &[(Solvable, 2, 3, 5), (Solvable, 4, 2, 6), (Solvable, 3, 5, 8), (Solvable, 5, 3, 8)]),
    tier("strips", 3, &[(Solvable, 1, 1, 1), (Solvable, 1, 4, 4), (Solvable, 5, 1, 4)]),
    tier("placed", 8, &[
        (Binding, 3, 3, 3), (Misplaced, 3, 3, 6), (Binding, 3, 4, 3), (Binding, 4, 4, 4),
        (Misplaced, 4, 4, 7),
    ]),
    tier("duplicates", 3, &[(Solvable, 2, 2, 1), (Solvable, 3, 3, 1), (Solvable, 3, 3, 2)]),
    tier("colours", 2, &[(Solvable, 3, 3, 40), (Solvable, 4, 4, 200)]),
    tier("unsolvable", 5, &[(Unsolvable, 2, 3, 4), (Unsolvable, 3, 3, 5), (Unsolvable, 4, 4, 7)]),
    tier("mirror", 2, &[(Mirror, 3, 3, 6), (Mirror, 4, 4, 8)]),
    tier("dead-ends", 4, &[(DeadEnd { is_last: false }, 4, 4, 4), (DeadEnd { is_last: true }, 4, 4, 5)]),
    tier(LARGER, 6, &[(Solvable, 6, 6, 14), (Solvable, 7, 7, 24), (Solvable, 8, 8, 40)]),
    // Plain backtracking meets the dead end last. Looking at each empty cell first finds it at once.
    // The easy grid denies these marks to a program that says "no" to any grid of this size.
    tier(SPEED, 10, &[
        (Solvable, 7, 7, 40), (DeadEnd { is_last: true }, 7, 7, 4), (DeadEnd { is_last: true }, 8, 8, 5),
    ]).indivisible(),
];

#[rustfmt::skip]
pub const COUNTING: &[TierSpec<Recipe>] = &[
    tier("placed", 1, &[
        (Distinct { placed: 1 }, 3, 3, 3), (Distinct { placed: 1 }, 3, 4, 4),
        (Distinct { placed: 2 }, 4, 4, 4),
    ]),
    tier("turns", 1, &[
        (Distinct { placed: 0 }, 2, 2, 4), (Distinct { placed: 0 }, 3, 4, 4),
        (Distinct { placed: 0 }, 4, 4, 5),
    ]),
    tier("duplicates", 1, &[(Solvable, 2, 2, 1), (Solvable, 3, 3, 1), (Solvable, 3, 3, 2)]),
    tier("unsolvable", 1, &[(Unsolvable, 2, 3, 4), (Misplaced, 3, 3, 6)]),
];

pub fn inputs(spec: &TierSpec<Recipe>, assignment: &Assignment, mut random: Random) -> Inputs {
    let mut inputs = Vec::new();
    for &(design, rows, cols, colours) in spec.recipes {
        let [mut for_puzzles, mut for_orders] = [(); 2].map(|()| Random::new(random.word()));
        if rows.max(cols) > assignment.max_rows {
            continue;
        }
        let mut draw = || loop {
            if let Some(puzzle) =
                attempt(design, Board::grid(rows, cols), colours, &mut for_puzzles)?
            {
                return Ok(puzzle);
            }
        };
        let is_costly = spec.name == SPEED && design != Solvable;
        let puzzle = if is_costly { draw() } else { draw_cheap(&mut for_orders, draw) }?;
        let mut text = Vec::new();
        write_configuration(&mut text, &puzzle, assignment.conventions);
        inputs.push(text);
    }
    Ok(inputs)
}

/// A configuration with `placed` pieces on their cells.
pub fn draw(
    board: Board<4>,
    kind: Kind,
    colours: usize,
    placed: usize,
    random: &mut Random,
) -> Result<Puzzle<4>, Failure> {
    let request =
        Request { values: colours, hints: placed, time: None, ..Request::new(board, kind) };
    Generator::new(request, random.word())?.draw().cloned()
}

/// A puzzle of the design, unless this draw does not give one.
fn attempt(
    design: Design,
    board: Board<4>,
    colours: usize,
    random: &mut Random,
) -> Result<Option<Puzzle<4>>, Failure> {
    let (kind, placed) = match design {
        Unsolvable => (Kind::Unsolvable, 0),
        Mirror => (Kind::Mirror, 0),
        Binding => (Kind::Solvable, 2),
        Distinct { placed } => (Kind::Solvable, placed),
        Solvable | Misplaced | DeadEnd { .. } => (Kind::Solvable, 0),
    };
    let mut puzzle = draw(board, kind, colours, placed, random)?;
    let is_fit = match design {
        Solvable | Unsolvable | Mirror => true,
        Binding => count(&Puzzle::new(board, puzzle.pieces.clone()))? >= BINDING * count(&puzzle)?,
        Misplaced => {
            let opposite = [board.cell(0, 1), board.cell(board.rows() - 1, 1)];
            place_at_random(&mut puzzle, opposite, random);
            count(&puzzle)? == 0
        }
        DeadEnd { is_last } => {
            let from_corner = |cell| if is_last { board.cells() - 1 - cell } else { cell };
            place_at_random(&mut puzzle, [1, board.cols()].map(from_corner), random);
            !has_candidate(&puzzle, from_corner(0))
        }
        Distinct { .. } => {
            let mut kinds: Vec<_> = puzzle.pieces.iter().map(|&piece| kind_of(piece)).collect();
            kinds.sort_unstable();
            kinds.dedup();
            kinds.retain(|&kind| turned(kind, 2) != kind);
            kinds.len() == board.cells() && (2..=MAX_LISTED).contains(&count(&puzzle)?)
        }
    };
    Ok(is_fit.then_some(puzzle))
}

/// Lays two pieces of the frame on cells of the frame that do not touch.
fn place_at_random(puzzle: &mut Puzzle<4>, cells: [usize; 2], random: &mut Random) {
    for cell in cells {
        let outside = puzzle.board.neighbours(cell).map(|neighbour| neighbour.is_none());
        loop {
            let piece = random.below(puzzle.pieces.len());
            let shown = turned(puzzle.pieces[piece], random.below(4));
            let is_free = puzzle.placed.iter().all(|placement| placement.piece != piece);
            if is_free && shown.map(|colour| colour == 0) == outside {
                puzzle.pieces[piece] = shown;
                puzzle.placed.push(Placement { piece, cell });
                break;
            }
        }
    }
    puzzle.placed.sort_by_key(|placement| placement.piece);
}

/// Whether some piece fits a cell whose neighbours are all placed.
fn has_candidate(puzzle: &Puzzle<4>, cell: usize) -> bool {
    let (around, placed) = (puzzle.board.neighbours(cell), puzzle.placed_by_cell());
    let facing = |side: usize| Some(placed[around[side]?]?[Board::<4>::facing(side)]);
    let wanted = kind_of([0, 1, 2, 3].map(|side| facing(side).unwrap_or(0)));
    puzzle.unplaced().any(|(_, piece)| kind_of(piece) == wanted)
}

fn count(puzzle: &Puzzle<4>) -> Result<u128, Failure> {
    let tally = Solver::default().count(puzzle, Query::COUNT, &mut Budget::new(&Limits::default()));
    if matches!(tally.end, End::Stopped(_)) { Err(Failure::Unproved) } else { Ok(tally.solutions) }
}
