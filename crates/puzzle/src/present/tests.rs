use super::*;
use crate::random::Random;
use crate::testing::puzzles::{scattered, tiling};
use crate::{Board, Piece, Placement, Puzzle, kind_of};

fn turns<const S: usize>(puzzle: &Puzzle<S>, tiling: &[Piece<S>]) -> Vec<Vec<Piece<S>>> {
    let turned = |turn| {
        let mut tiling = tiling.to_vec();
        puzzle.board.turn_tiling(&mut tiling, turn);
        tiling
    };
    puzzle.board.turns().filter(|&turn| puzzle.allows_turn(tiling, turn)).map(turned).collect()
}

/// Every face, in the order in which the lines of a drawn pyramid show them.
fn in_reading_order(board: Board<3>, tiling: &[Piece<3>]) -> Vec<u32> {
    let mut faces = Vec::new();
    for row in (0..board.rows()).map(|row| &tiling[row * row..][..2 * row + 1]) {
        faces.extend(row.iter().skip(1).step_by(2).map(|down| down[2]));
        faces.extend(
            row.iter().enumerate().flat_map(|(col, piece)| [piece[col % 2], piece[1 - col % 2]]),
        );
        faces.extend(row.iter().step_by(2).map(|up| up[2]));
    }
    faces
}

#[test]
fn the_apex_has_the_latest_rank_and_then_the_smallest_drawing() {
    let (random, mut presenter) = (&mut Random::new(1), ApexRule::default());
    for _ in 0..2000 {
        let board = Board::pyramid([2, 2, 3, 3, 4, 16, 17][random.below(7)]);
        let lowest = [0, 8, 34][random.below(3)];
        let tiling = tiling(board, lowest..lowest + 2 + random.below(3) as u32, random);
        let puzzle = scattered(board, &tiling, 0, random);
        let preference = |tiling: &&Vec<Piece<3>>| {
            let rank = puzzle.pieces.iter().position(|&piece| kind_of(piece) == kind_of(tiling[0]));
            (std::cmp::Reverse(rank), in_reading_order(board, tiling))
        };
        let turns = turns(&puzzle, &tiling);
        let best = turns.iter().min_by_key(preference).unwrap();
        for mut tiling in turns.clone() {
            presenter.orient(&puzzle, &mut tiling);
            assert_eq!(&tiling, best);
        }
    }
}

#[test]
fn a_lone_piece_lies_as_given() {
    let mut tiling = [[1, 2, 3]];
    ApexRule::default().orient(&Puzzle::new(Board::pyramid(1), vec![[3, 1, 2]]), &mut tiling);
    assert_eq!(tiling, [[3, 1, 2]]);
}

/// Each unplaced piece, in file order, takes the first free cell that shows its kind.
fn naive_configuration(puzzle: &Puzzle<4>, tiling: &[Piece<4>]) -> (Vec<usize>, Vec<Piece<4>>) {
    let mut taken: Vec<usize> = puzzle.placed.iter().map(|at| at.cell).collect();
    let mut cells = Vec::new();
    for (index, &piece) in puzzle.pieces.iter().enumerate() {
        let fixed = puzzle.placed.iter().find(|at| at.piece == index).map(|at| at.cell);
        let is_free =
            |cell: &usize| !taken.contains(cell) && kind_of(tiling[*cell]) == kind_of(piece);
        let cell = fixed.or((0..tiling.len()).find(is_free)).unwrap();
        cells.push(cell);
        taken.push(cell);
    }
    let pieces = cells.iter().map(|&cell| tiling[cell]).collect();
    (cells, pieces)
}

#[test]
fn a_grid_shows_the_smallest_positions_and_then_the_smallest_colours() {
    let (random, mut presenter) = (&mut Random::new(2), ConfigurationBuilder::default());
    let parts = |shown: &Puzzle<4>| {
        (shown.placed.iter().map(|&Placement { cell, .. }| cell).collect(), shown.pieces.clone())
    };
    for _ in 0..3000 {
        let board = Board::grid(1 + random.below(4), 1 + random.below(4));
        let tiling = tiling(board, 1..2 + random.below(3) as u32, random);
        let puzzle = scattered(board, &tiling, random.below(2), random);
        let turns = turns(&puzzle, &tiling);
        let best = turns.iter().map(|tiling| naive_configuration(&puzzle, tiling)).min().unwrap();
        for tiling in &turns {
            assert_eq!(parts(presenter.oriented(&puzzle, tiling)), best);
            assert_eq!(
                parts(presenter.as_it_lies(&puzzle, tiling)),
                naive_configuration(&puzzle, tiling)
            );
        }
    }
}
