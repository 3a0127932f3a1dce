//! The table of counts, against the naive solver and against counts that are known.

use super::*;
use crate::tests::{classes, for_small_puzzles};
use crate::{Arena, Budget, Context, End, Instance, Limits, Query, Solver, Stop, Tally, Tuning};
use puzzle::random::Random;
use puzzle::testing::{naive, puzzles};
use puzzle::{Board, Proof, Puzzle, Rim, Rules, turned};

/// Counts within `bytes`, with a pause after every thousand nodes.
fn count<const S: usize>(puzzle: &Puzzle<S>, query: Query, bytes: usize) -> Result<Tally, Stop> {
    let (arena, tuning) = (&Arena::default(), &Tuning::default());
    let instance = &Instance::new(puzzle, arena)?;
    let mut counter = TableCounter::new(Context { puzzle, query, instance, tuning, arena }, bytes);
    let limits = Limits { nodes: 1000, ..Limits::default() };
    loop {
        match counter.run(&mut Budget::new(&limits)) {
            Err(Stop::Nodes) => {}
            result => return result,
        }
    }
}

/// Returns whether some solution is unchanged by a turn, or turns into another despite placed pieces.
fn check<const S: usize>(puzzle: &Puzzle<S>) -> bool {
    let solutions = naive::solutions(puzzle);
    let (all, classes) = (solutions.len() as u128, classes(puzzle, &solutions));
    for (up_to_rotation, at_most, expected) in
        [(false, Query::NO_LIMIT, all), (true, Query::NO_LIMIT, classes), (true, 3, classes.min(3))]
    {
        let query = Query { up_to_rotation, at_most, ..Query::COUNT };
        let end = if expected == at_most { End::Enough } else { End::Complete(Proof::Exhausted) };
        let tally = count(puzzle, query, Limits::DEFAULT_MEMORY);
        assert_eq!(tally, Ok(Tally { solutions: expected, end }), "{query:?} {puzzle:?}");
    }
    all != classes * if puzzle.placed.is_empty() { puzzle.board.turns().len() as u128 } else { 1 }
}

#[test]
fn counts_match_the_naive_solver() {
    for_small_puzzles!(100, |puzzle| check(puzzle));
}

/// Each puzzle has a solution that some turn leaves unchanged, so every kind of term is needed.
#[test]
fn symmetric_solutions_count_once_up_to_rotation() {
    fn check_board<const S: usize>(board: Board<S>, rim: Rim, values: u32) -> usize {
        let is_telling = |seed: u64| {
            let random = &mut Random::new(seed);
            let rules = Rules { rim, turns: true, halves: false };
            let mut tiling = puzzles::tiling_under(rules, board, 1..values + 1, random);
            let turn = board.turns().nth(1 + random.below(board.turns().len() - 1)).unwrap();
            // Each edge takes the largest value among its turns, so touching faces still match.
            for _ in 0..S {
                for cell in 0..board.cells() {
                    let copy = turned(tiling[cell], turn);
                    let target = &mut tiling[board.turn_cell(cell, turn)];
                    *target = std::array::from_fn(|side| target[side].max(copy[side]));
                }
            }
            check(&puzzles::scattered_under(rules, board, &tiling, seed as usize % 3, random))
        };
        (0..12).filter(|&seed| is_telling(seed)).count()
    }
    let telling = [
        check_board(Board::pyramid(2), Rim::Free, 6),
        check_board(Board::pyramid(3), Rim::Free, 12),
        check_board(Board::pyramid(4), Rim::Colour(0), 9),
        check_board(Board::grid(2, 2), Rim::Free, 5),
        check_board(Board::grid(2, 3), Rim::Free, 12),
        check_board(Board::grid(3, 3), Rim::Colour(0), 4),
        check_board(Board::grid(3, 4), Rim::Colour(0), 5),
        check_board(Board::grid(4, 4), Rim::Colour(0), 12),
    ];
    assert!(telling.iter().all(|&puzzles| puzzles >= 4), "{telling:?}");
}

/// A row of equal-sided pieces with two kinds of top has one solution for each order of the tops.
fn row_of_two_kinds(each: usize) -> Puzzle<4> {
    let pieces = (0..2 * each).map(|piece| [1 + piece as u32 % 2, 0, 0, 0]).collect();
    let rules = Rules { rim: Rim::Free, turns: false, halves: false };
    Puzzle { rules, ..Puzzle::new(Board::grid(1, 2 * each), pieces) }
}

#[test]
fn a_count_is_exact_up_to_128_bits_and_reported_beyond() {
    let limits = Limits::default();
    let count = |each, at_most| {
        let query = Query { at_most, ..Query::COUNT };
        Solver::default().count(&row_of_two_kinds(each), query, &mut Budget::new(&limits))
    };
    // This is the binomial coefficient (130 choose 65). The next one needs 129 bits.
    let solutions = 95_067_625_827_960_698_145_584_333_020_095_113_100;
    assert_eq!(
        count(65, Query::NO_LIMIT),
        Tally { solutions, end: End::Complete(Proof::Exhausted) }
    );
    assert_eq!(count(66, Query::NO_LIMIT).end, End::Stopped(Stop::Overflow));
    assert_eq!(count(66, 1 << 100), Tally { solutions: 1 << 100, end: End::Enough });
}

#[test]
fn a_table_that_grows_too_wide_gives_way_to_enumeration() {
    let puzzle = puzzles::planted(Board::grid(5, 5), 2, 1);
    let expected = count(&puzzle, Query::COUNT, Limits::DEFAULT_MEMORY);
    let memory = 1 << 19;
    assert_eq!(count(&puzzle, Query::COUNT, memory), Err(Stop::Memory));
    let limits = Limits { memory, ..Limits::default() };
    assert_eq!(
        Ok(Solver::default().count(&puzzle, Query::COUNT, &mut Budget::new(&limits))),
        expected
    );
}

/// The states of 49 different pieces need more than 64 bits.
#[test]
fn long_keys_count_like_the_enumeration() {
    let (puzzle, limits) = (puzzles::planted(Board::grid(7, 7), 20, 1), Limits::default());
    let expected = Solver::default().count(&puzzle, Query::COUNT, &mut Budget::new(&limits));
    assert!(expected.solutions > 0);
    assert_eq!(count(&puzzle, Query::COUNT, limits.memory), Ok(expected));
}
