use super::*;
use crate::present::ConfigurationBuilder;
use crate::random::Random;
use crate::testing::puzzles::{scattered, tiling};
use crate::{Board, Placement, Rim, Value, turned};

/// The matched edges of a tiling whose pieces and rim are right, by the board's own geometry.
fn naive_score<const S: usize>(puzzle: &Puzzle<S>, tiling: &[Piece<S>]) -> Option<usize> {
    let kinds = |pieces: &[Piece<S>]| {
        let mut kinds: Vec<_> = pieces.iter().map(|&piece| puzzle.rules.kind(piece)).collect();
        kinds.sort();
        kinds
    };
    let mut is_legal = kinds(tiling) == kinds(&puzzle.pieces)
        && puzzle.placed.iter().all(|at| tiling[at.cell] == puzzle.pieces[at.piece]);
    let mut matched_faces = 0;
    for (cell, piece) in tiling.iter().enumerate() {
        for (side, other) in puzzle.board.neighbours(cell).into_iter().enumerate() {
            match other {
                Some(other) => {
                    matched_faces +=
                        usize::from(tiling[other][Board::<S>::facing(side)] == piece[side])
                }
                None => is_legal &= puzzle.rules.rim.colour().is_none_or(|rim| rim == piece[side]),
            }
        }
    }
    is_legal.then_some(matched_faces / 2)
}

fn agrees_with_naive<const S: usize>(board: impl Fn(&mut Random) -> Board<S>) {
    let (random, mut verifier, mut solved) = (&mut Random::new(7), Verifier::default(), 0);
    for _ in 0..5000 {
        let board = board(random);
        let lowest = [0, 1, 58, 62][random.below(4)];
        let mut tiling = tiling(board, lowest..lowest + 4, random);
        let mut puzzle = scattered(board, &tiling, random.below(2), random);
        if S == 4 {
            puzzle.rules.rim =
                [Rim::Colour(0), Rim::Colour(0), Rim::Free, Rim::Colour(1)][random.below(4)];
            if random.below(3) == 0 {
                puzzle = Puzzle { rules: puzzle.rules, ..Puzzle::new(board, tiling.clone()) };
                puzzle.rules.turns = false;
            }
        }
        let [one, other] = [(); 2].map(|()| random.below(board.cells()));
        match random.below(6) {
            0 => tiling.swap(one, other),
            1 => tiling[one] = tiling[other],
            2 => tiling[one] = turned(tiling[one], 1),
            3 => tiling[one].reverse(),
            4 => tiling[one][random.below(S)] ^= 1 << random.below(8),
            _ => {}
        }
        let score = naive_score(&puzzle, &tiling);
        assert_eq!(verifier.score(&puzzle, &tiling).ok(), score);
        let is_solution = verifier.solution(&puzzle, &tiling).is_ok();
        assert_eq!(is_solution, score == Some(board.inner_edges()));
        solved += usize::from(is_solution);
    }
    assert!((500..4000).contains(&solved));
}

#[test]
fn pyramids_are_judged_as_a_naive_judge_would() {
    agrees_with_naive(|random| Board::pyramid(1 + random.below(5)));
}

#[test]
fn grids_are_judged_as_a_naive_judge_would() {
    agrees_with_naive(|random| Board::grid(1 + random.below(4), 1 + random.below(4)));
}

#[test]
fn a_wrong_piece_is_named_with_its_cause() {
    let puzzle = Puzzle::new(Board::pyramid(2), vec![[1, 2, 3], [4, 5, 6], [7, 8, 9], [0, 0, 0]]);
    let mut verifier = Verifier::default();
    for (piece, misuse) in [
        ([2, 3, 1], Misuse::Reused { held: 1 }),
        ([9, 8, 7], Misuse::Flipped),
        ([7, 8, 8], Misuse::Unknown),
    ] {
        let tiling = [[1, 2, 3], [4, 5, 6], piece, [0, 0, 0]];
        assert_eq!(verifier.solution(&puzzle, &tiling), Err(Fault::Piece { cell: 2, misuse }));
    }
    assert_eq!(verifier.solution(&puzzle, &puzzle.pieces[1..]), Err(Fault::Size));
}

#[test]
fn a_partial_grid_lists_every_conflict() {
    let grid = [Some([5, 1, 2, 0]), Some([0, 0, 3, 4]), None, Some([3, 0, 0, 9])];
    let rim = Conflict::Rim { cell: 0, side: 0, value: 5 };
    let edge = Conflict::Edge { cells: [0, 1], sides: [1, 3], values: [1, 4] };
    assert_eq!(conflicts(Board::grid(2, 2), |cell| grid[cell]), [rim, edge]);
}

#[test]
fn a_configuration_is_checked_line_by_line() {
    let (random, board) = (&mut Random::new(3), Board::grid(3, 3));
    let tiling = tiling(board, 1..99, random);
    let puzzle = scattered(board, &tiling, 1, random);
    let right = ConfigurationBuilder::default().as_it_lies(&puzzle, &tiling).clone();
    let fault = |spoil: &dyn Fn(&mut Puzzle<4>)| {
        let mut answer = right.clone();
        spoil(&mut answer);
        Verifier::default().completed(&puzzle, &answer).err()
    };
    let (fixed, (free, _)) = (puzzle.placed[0], puzzle.unplaced().last().unwrap());
    let turn = |answer: &mut Puzzle<4>, piece: usize| {
        answer.pieces[piece] = turned(answer.pieces[piece], 1)
    };
    assert_eq!(fault(&|_| {}), None);
    assert_eq!(Verifier::default().score_completed(&puzzle, &right), Ok(12));
    assert_eq!(fault(&|answer| answer.board = Board::grid(1, 9)), Some(Fault::Size));
    assert_eq!(
        fault(&|answer| answer.pieces[2].reverse()),
        Some(Fault::Changed { piece: 2, is_flipped: true })
    );
    assert_eq!(
        fault(&|answer| answer.placed.retain(|at| at.piece != 4)),
        Some(Fault::Unplaced { piece: 4 })
    );
    assert_eq!(
        fault(&|answer| turn(answer, fixed.piece)),
        Some(Fault::Moved { piece: fixed.piece })
    );
    assert!(matches!(fault(&|answer| turn(answer, free)), Some(Fault::Conflict(_))));
    let cell = right.placed[0].cell;
    assert_eq!(
        fault(&|answer| answer.placed[free].cell = cell),
        Some(Fault::Stacked { piece: free, cell })
    );
}

#[test]
fn a_puzzle_with_too_few_pieces_has_no_solution() {
    let (mut verifier, board) = (Verifier::default(), Board::grid(1, 2));
    let short = Puzzle::new(board, vec![[0; 4]]);
    assert_eq!(verifier.solution(&short, &[[0; 4]]), Err(Fault::Size));
    assert_eq!(verifier.solution(&short, &[[0; 4]; 2]), Err(Fault::Size));
    assert_eq!(verifier.completed(&blank_pair(&[]), &short), Err(Fault::Size));
}

/// Two pieces that fit anywhere, the first of them on these cells.
fn blank_pair(cells: &[usize]) -> Puzzle<4> {
    let placed = cells.iter().enumerate().map(|(piece, &cell)| Placement { piece, cell }).collect();
    Puzzle { placed, ..Puzzle::new(Board::grid(1, 2), vec![[0; 4]; 2]) }
}

#[test]
fn a_piece_must_stay_on_its_cell_and_on_the_board() {
    let fault = |cells| Verifier::default().completed(&blank_pair(&[0]), &blank_pair(cells)).err();
    assert_eq!(fault(&[0, 1]), None);
    assert_eq!(fault(&[1, 0]), Some(Fault::Moved { piece: 0 }));
    assert_eq!(fault(&[0, 2]), Some(Fault::Unplaced { piece: 1 }));
}

#[test]
fn a_large_colour_keeps_all_its_bits() {
    for bit in 1..Value::BITS {
        assert!(!is_same([0, 1, 1, 1 | 1 << bit], [0, 1, 1, 1], true), "{bit}");
    }
}
