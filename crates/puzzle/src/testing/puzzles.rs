//! Seeded puzzles for property tests.

use crate::random::Random;
use crate::{Board, Piece, Placement, Puzzle, Rim, Rules, Value, turned};

/// A valid tiling whose inner edges take values from `values`.
pub fn tiling<const S: usize>(
    board: Board<S>,
    values: std::ops::Range<Value>,
    random: &mut Random,
) -> Vec<Piece<S>> {
    tiling_under(Rules::standard::<S>(), board, values, random)
}

pub fn tiling_under<const S: usize>(
    rules: Rules,
    board: Board<S>,
    values: std::ops::Range<Value>,
    random: &mut Random,
) -> Vec<Piece<S>> {
    let mut tiling: Vec<Piece<S>> = Vec::new();
    for cell in 0..board.cells() {
        let neighbours = board.neighbours(cell);
        tiling.push(std::array::from_fn(|side| {
            let drawn = values.start + random.below(values.len()) as Value;
            match neighbours[side] {
                Some(other) if other < cell => rules.mate(tiling[other][Board::<S>::facing(side)]),
                Some(_) => drawn,
                None => rules.rim.colour().unwrap_or(drawn),
            }
        }));
    }
    tiling
}

/// The pieces of a tiling, shuffled and turned, but for `hints` that stay placed.
pub fn scattered<const S: usize>(
    board: Board<S>,
    tiling: &[Piece<S>],
    hints: usize,
    random: &mut Random,
) -> Puzzle<S> {
    scattered_under(Rules::standard::<S>(), board, tiling, hints, random)
}

pub fn scattered_under<const S: usize>(
    rules: Rules,
    board: Board<S>,
    tiling: &[Piece<S>],
    hints: usize,
    random: &mut Random,
) -> Puzzle<S> {
    let mut cells: Vec<usize> = (0..board.cells()).collect();
    random.shuffle(&mut cells);
    let mut puzzle = Puzzle { rules, ..Puzzle::new(board, Vec::new()) };
    for (piece, &cell) in cells.iter().enumerate() {
        let is_hint = random.below(cells.len() - piece) < hints - puzzle.placed.len();
        puzzle.placed.extend(is_hint.then_some(Placement { piece, cell }));
        puzzle
            .pieces
            .push(turned(tiling[cell], if is_hint || !rules.turns { 0 } else { random.below(S) }));
    }
    puzzle
}

/// A solvable puzzle with values from 1 to `values`.
pub fn planted<const S: usize>(board: Board<S>, values: Value, seed: u64) -> Puzzle<S> {
    planted_under(Rules::standard::<S>(), board, values, seed)
}

pub fn planted_under<const S: usize>(
    rules: Rules,
    board: Board<S>,
    values: Value,
    seed: u64,
) -> Puzzle<S> {
    let random = &mut Random::new(seed);
    scattered_under(rules, board, &tiling_under(rules, board, 1..values + 1, random), 0, random)
}

/// A pyramid that the naive solver counts in milliseconds.
pub fn small_pyramid(seed: u64) -> Puzzle<3> {
    let random = &mut Random::new(seed);
    let rows = [1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 4][random.below(12)];
    let values = if rows == 4 { 14 + random.below(22) } else { 1 + random.below(14) };
    awkward(Rules::standard::<3>(), Board::pyramid(rows), 0..values as Value, random)
}

/// A grid that the naive solver counts in milliseconds. Some have spare zeros.
pub fn small_grid(seed: u64) -> Puzzle<4> {
    let random = &mut Random::new(seed);
    let board = Board::grid(1 + random.below(4), 1 + random.below(4));
    let lowest = Value::from(random.below(4) > 0);
    let colours = board.cells() / 5 + 1 + random.below(5);
    awkward(Rules::standard::<4>(), board, lowest..lowest + colours as Value, random)
}

/// A small grid under any rules. The rim's colour may be found inside, or be far from the others.
pub fn small_variant(seed: u64) -> Puzzle<4> {
    let random = &mut Random::new(seed);
    let rim = [Rim::Free, Rim::Free, Rim::Colour(0), Rim::Colour(2), Rim::Colour(70_000)];
    let rules = Rules { rim: rim[random.below(5)], turns: random.below(2) == 0, halves: false };
    let longest = if rules.rim == Rim::Free && rules.turns { 3 } else { 4 };
    let board = Board::grid(1 + random.below(longest), 1 + random.below(longest));
    let fewest =
        if rules.rim == Rim::Free { board.cells() * 2 / longest } else { board.cells() / 5 };
    awkward(rules, board, 1..(fewest + 2 + random.below(4)) as Value, random)
}

/// A small pyramid of halves, or with a rim of one colour, or both.
pub fn small_pyramid_variant(seed: u64) -> Puzzle<3> {
    let random = &mut Random::new(seed);
    let rim = [Rim::Free, Rim::Free, Rim::Colour(0), Rim::Colour(2)][random.below(4)];
    let rules = Rules { rim, turns: true, halves: rim == Rim::Free || random.below(2) == 0 };
    let rows = [1, 2, 3, 3, 3, 3, 4, 4][random.below(8)];
    let fewest = if rows < 4 {
        2
    } else if rim == Rim::Free {
        14
    } else {
        7
    };
    let lowest = Value::from(random.below(4) > 0);
    let values = lowest..lowest + (fewest + random.below(12)) as Value;
    awkward(rules, Board::pyramid(rows), values, random)
}

/// A small grid of halves, under any other rules.
pub fn small_grid_of_halves(seed: u64) -> Puzzle<4> {
    let random = &mut Random::new(seed);
    let rim = [Rim::Free, Rim::Free, Rim::Colour(0), Rim::Colour(2)][random.below(4)];
    let rules = Rules { rim, turns: random.below(4) > 0, halves: true };
    let longest = if rim == Rim::Free && rules.turns { 3 } else { 4 };
    let board = Board::grid(1 + random.below(longest), 1 + random.below(longest));
    let fewest = if rim == Rim::Free { board.cells() * 2 / longest } else { board.cells() / 4 };
    let lowest = Value::from(random.below(4) > 0);
    awkward(rules, board, lowest..(fewest + 3 + random.below(4)) as Value, random)
}

/// A small puzzle as a setter might bend it: toward one value, two families, a few kinds or doubles.
pub fn structured<const S: usize>(mut puzzle: Puzzle<S>, seed: u64) -> Option<Puzzle<S>> {
    let (random, rim) = (&mut Random::new(!seed), puzzle.rules.rim.colour());
    let (family, mask, first) = (random.below(4), random.word(), puzzle.pieces.clone());
    let is_chosen = |value: Value| Some(value) != rim && mask >> (value % 64) & 1 == 1;
    for (index, piece) in puzzle.pieces.iter_mut().enumerate() {
        *piece = match family {
            0 => piece.map(|value| if is_chosen(value) { 1 } else { value }),
            1 if index % 2 == 0 => piece.map(|value| value + 18 * Value::from(is_chosen(value))),
            2 if rim.is_none() => first[random.below(first.len().min(3))],
            3 if rim.is_none() => std::array::from_fn(|side| piece[side.max(1)]),
            _ => *piece,
        };
    }
    // With so few values, the naive solver would take seconds on a larger board.
    (puzzle.board.cells() <= if rim.is_none() && S == 4 { 6 } else { 12 }).then_some(puzzle)
}

/// A planted puzzle, at times with hints, and half of the time with faces swapped or changed.
fn awkward<const S: usize>(
    rules: Rules,
    board: Board<S>,
    values: std::ops::Range<Value>,
    random: &mut Random,
) -> Puzzle<S> {
    let tiling = tiling_under(rules, board, values.clone(), random);
    let hints = if random.below(3) == 0 { 1 + random.below(board.cells()) } else { 0 };
    let mut puzzle = scattered_under(rules, board, &tiling, hints, random);
    for _ in 0..[0, 0, 0, 1, 2, 5][random.below(6)] {
        let [(a, i), (b, j)] = [(); 2].map(|()| (random.below(board.cells()), random.below(S)));
        if random.below(4) == 0 {
            puzzle.pieces[a][i] = values.start + random.below(values.len()) as Value;
        } else {
            (puzzle.pieces[a][i], puzzle.pieces[b][j]) = (puzzle.pieces[b][j], puzzle.pieces[a][i]);
        }
    }
    puzzle
}
