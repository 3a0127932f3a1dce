use std::collections::BTreeSet;

use super::*;
use puzzle::random::Random;
use puzzle::testing::{naive, puzzles};
use puzzle::{Piece, Puzzle, Value};

fn proof<const S: usize>(puzzle: &Puzzle<S>) -> Option<Proof> {
    let arena = Arena::default();
    let instance = Instance::new(puzzle, &arena).unwrap();
    quick_proof(&instance).or_else(|| slow_proof(&instance, &arena).unwrap())
}

/// Puts each rule to each puzzle, and returns the arguments that refuted one.
fn rules_that_fire<const S: usize>(puzzles: impl Iterator<Item = Puzzle<S>>) -> BTreeSet<usize> {
    let mut fired = BTreeSet::new();
    for puzzle in puzzles {
        let arena = Arena::default();
        let instance = Instance::new(&puzzle, &arena).unwrap();
        let verdicts = arguments().map(|rule| rule(&instance, &arena).unwrap());
        if let Some(proof) = verdicts.iter().fold(quick_proof(&instance), |any, &next| any.or(next))
        {
            assert!(naive::solutions(&puzzle).is_empty(), "{proof:?} refutes {puzzle:?}");
        }
        fired.extend((0..verdicts.len()).filter(|&rule| verdicts[rule].is_some()));
    }
    fired
}

#[test]
fn no_rule_refutes_a_solvable_puzzle_and_each_refutes_another() {
    let mut fired = rules_that_fire((0..1500).map(puzzles::small_pyramid));
    fired.extend(rules_that_fire((0..3000).map(puzzles::small_grid)));
    fired.extend(rules_that_fire((0..2000).map(puzzles::small_variant)));
    fired.extend(rules_that_fire((0..2000).map(puzzles::small_pyramid_variant)));
    fired.extend(rules_that_fire((0..3000).map(puzzles::small_grid_of_halves)));
    assert_eq!(fired.len(), arguments::<3>().len(), "{fired:?}");
}

/// A tiling with two sets of values: one within `cells`, the other everywhere else.
fn two_toned<const S: usize>(
    board: Board<S>,
    is_inside: impl Fn(usize) -> bool,
    random: &mut Random,
) -> Vec<Piece<S>> {
    let mut tiling = puzzles::tiling(board, 1..4, random);
    for cell in (0..board.cells()).filter(|&cell| is_inside(cell)) {
        for (side, neighbour) in board.neighbours(cell).into_iter().enumerate() {
            if neighbour.map_or(Board::<S>::IS_PYRAMID, &is_inside) {
                tiling[cell][side] += 10;
            }
        }
    }
    tiling
}

#[test]
fn the_narrowest_possible_bottlenecks_pass() {
    for (size, corner) in (2..14).flat_map(|size| (1..size).map(move |corner| (size, corner))) {
        let random = &mut Random::new((size * 100 + corner) as u64);
        let pyramid = Board::pyramid(size);
        let tiling = two_toned(pyramid, |cell| pyramid.position(cell).0 < corner, random);
        assert_eq!(proof(&puzzles::scattered(pyramid, &tiling, 0, random)), None);
        for grid in [Board::grid(size, size), Board::grid(size, corner)] {
            let is_inside = |cell| grid.position(cell).0.max(grid.position(cell).1) < corner;
            let tiling = two_toned(grid, is_inside, random);
            assert_eq!(proof(&puzzles::scattered(grid, &tiling, corner % 3, random)), None);
        }
    }
}

fn check_borders<const S: usize>(board: Board<S>) {
    for set in 0..1u32 << board.cells() {
        let holds = |cell: usize| set >> cell & 1 == 1;
        let members = (0..board.cells()).filter(|&cell| holds(cell));
        let neighbours = members.flat_map(|cell| board.neighbours(cell)).flatten();
        let border = neighbours.filter(|&other| !holds(other)).count();
        assert!(border >= families::shortest_border(board, set.count_ones() as usize));
    }
}

#[test]
fn no_set_of_cells_has_a_shorter_border() {
    (1..=4).for_each(|rows| check_borders(Board::pyramid(rows)));
    for (rows, cols) in [(1, 9), (2, 7), (5, 3), (4, 4)] {
        check_borders(Board::grid(rows, cols));
    }
}

/// A planted puzzle whose first pieces are replaced.
fn planted_with<const S: usize>(board: Board<S>, pieces: &[Piece<S>]) -> Puzzle<S> {
    let mut puzzle = puzzles::planted(board, 3, 1);
    puzzle.pieces[..pieces.len()].copy_from_slice(pieces);
    puzzle
}

#[test]
fn large_pyramids_are_refuted() {
    let corners = [[10, 11, 1], [12, 13, 1], [14, 14, 2], [15, 16, 3]];
    let found = proof(&planted_with(Board::pyramid(100), &corners));
    assert_eq!(found, Some(Proof::CornerPieces { pieces: 4, corners: 3 }));

    let lone: Vec<_> = (10..54).map(|value| [value, 1, 1]).collect();
    let mut puzzle = Puzzle::new(Board::pyramid(15), vec![[1; 3]; 225]);
    puzzle.pieces[..lone.len()].copy_from_slice(&lone);
    assert_eq!(proof(&puzzle), Some(Proof::RimPieces { pieces: 44, cells: 42 }));

    let mut strangers = vec![[20, 21, 21]; 400];
    let found = proof(&planted_with(Board::pyramid(100), &strangers));
    assert_eq!(found, Some(Proof::Families { smallest: 400 }));

    strangers.extend([[20, 1, 2]; 19]);
    let found = proof(&planted_with(Board::pyramid(100), &strangers));
    assert_eq!(found, Some(Proof::Bottleneck { pieces: 400, faces: 19, border: 20 }));
}

/// A grid of 1s whose pieces on some cells are replaced, with nothing placed.
fn plain_grid_with(changes: &[(usize, [Value; 4])]) -> Puzzle<4> {
    let board = Board::grid(50, 50);
    let mut pieces = puzzles::tiling(board, 1..2, &mut Random::new(0));
    changes.iter().for_each(|&(cell, piece)| pieces[cell] = piece);
    Puzzle::new(board, pieces)
}

#[test]
fn large_grids_are_refuted() {
    let found = proof(&plain_grid_with(&[(0, [0, 1, 0, 1])]));
    assert_eq!(found, Some(Proof::FrameShortage { rim_sides: 2, pieces: 3, cells: 4 }));

    let found = proof(&plain_grid_with(&[(60, [7, 1, 7, 1])]));
    assert_eq!(found, Some(Proof::LoneValue { value: 7 }));

    let found = proof(&plain_grid_with(&[(1, [0, 7, 1, 1]), (2, [0, 7, 1, 1])]));
    assert_eq!(found, Some(Proof::FrameImbalance { value: 7 }));

    let [left, right, apart] = [[1, 7, 1, 1], [1, 1, 1, 8], [7, 8, 1, 1]];
    let mut puzzle = plain_grid_with(&[(60, left), (61, apart), (62, right)]);
    puzzle.placed = [60, 62].map(|cell| puzzle::Placement { piece: cell, cell }).to_vec();
    assert_eq!(proof(&puzzle), Some(Proof::DeadCell { cell: 61 }));
}

#[test]
fn more_odd_values_than_free_faces_are_refuted() {
    let puzzle = Puzzle::new(Board::pyramid(2), vec![[1, 2, 3], [4, 5, 6], [7, 8, 9], [9, 0, 0]]);
    assert_eq!(proof(&puzzle), Some(Proof::OddValues { odd: 8, free_faces: 6 }));
}

#[test]
fn a_shortage_of_one_face_is_seen_at_a_glance() {
    let mut puzzle = Puzzle::new(Board::pyramid(2), vec![[1, 1, 2], [1; 3], [1; 3], [1; 3]]);
    puzzle.placed.push(puzzle::Placement { piece: 0, cell: 0 });
    let arena = Arena::default();
    let proof = quick_proof(&Instance::new(&puzzle, &arena).unwrap());
    assert_eq!(proof, Some(Proof::ValueShortage { value: 2, wanted: 1, held: 0 }));
}
