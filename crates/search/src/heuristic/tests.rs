use super::lenient::LenientBeam;
use super::*;
use crate::{Cpu, Instance, Limits, Query, Tuning, presolve};
use puzzle::testing::{naive, puzzles};
use puzzle::verify::Verifier;
use puzzle::{Piece, Puzzle, Rim, Rules, Value};

const MEMORY: usize = 64 << 20;

/// The first tiling that some rounds find. The portable code must find the same, and the verifier
/// must accept it.
fn find<const S: usize>(
    puzzle: &Puzzle<S>,
    rounds: u32,
    nodes: u64,
    memory: usize,
) -> Option<Vec<Piece<S>>> {
    let (arena, limits, query) = (&Arena::default(), Limits::default(), Query::FIRST);
    let instance = &Instance::new(puzzle, arena).unwrap();
    if presolve::quick_proof(instance).is_some() {
        return None;
    }
    let [tiling, portable] = [Cpu::detect(), Cpu::PORTABLE].map(|cpu| {
        let context = Context {
            puzzle,
            query,
            instance,
            tuning: &Tuning { cpu, ..Tuning::default() },
            arena,
        };
        let (mut tiling, seen) = (puzzle.pieces.clone(), &mut Default::default());
        let visit = &mut |_: &mut _| ControlFlow::Continue(());
        let pool = &mut Pool::new(puzzle, query, seen, &mut tiling, visit);
        (0..rounds).find(|&round| {
            let (config, random) =
                (config::for_uniform(instance, round, 0), &mut Random::new(round.into()));
            let budget = &mut Budget::new(&limits).split(nodes << round);
            let flow = run(&context, &config, random, &Arena::with_ceiling(memory), budget, pool);
            assert!(budget.spent() <= (nodes << round) / 2 * 3 + (1 << 14), "{}", budget.spent());
            flow == Ok(ControlFlow::Break(()))
        })?;
        Some(tiling)
    });
    assert_eq!(tiling, portable);
    let tiling = tiling?;
    assert_eq!(Verifier::default().solution(puzzle, &tiling), Ok(()), "{puzzle:?}");
    Some(tiling)
}

fn assert_found<const S: usize>(puzzle: &Puzzle<S>) {
    let nodes = (1 << 17) + 4 * puzzle.pieces.len() as u64;
    assert!(find(puzzle, 8, nodes, MEMORY).is_some(), "{:?} {:?}", puzzle.board, puzzle.rules);
}

fn assert_agrees_with_naive<const S: usize>(puzzle: Puzzle<S>) {
    let is_solvable = !naive::solutions(&puzzle).is_empty();
    assert_eq!(
        find(&puzzle, if is_solvable { 8 } else { 1 }, 1 << 13, MEMORY).is_some(),
        is_solvable,
        "{puzzle:?}"
    );
}

#[test]
fn small_puzzles_are_solved_if_they_can_be() {
    (0..300).map(puzzles::small_pyramid).for_each(assert_agrees_with_naive);
    (0..600).map(puzzles::small_grid).for_each(assert_agrees_with_naive);
}

#[test]
fn small_puzzles_under_other_rules_are_solved_if_they_can_be() {
    (0..200).map(puzzles::small_pyramid_variant).for_each(assert_agrees_with_naive);
    (0..200).map(puzzles::small_grid_of_halves).for_each(assert_agrees_with_naive);
}

const FREE_HALVES: Rules = Rules { rim: Rim::Free, turns: true, halves: true };
const FRAMED_HALVES: Rules = Rules { rim: Rim::Colour(0), ..FREE_HALVES };
const FRAMED: Rules = Rules { halves: false, ..FRAMED_HALVES };

#[test]
fn large_boards_of_halves_and_framed_pyramids_are_solved() {
    for (rules, rows, values) in
        [(FREE_HALVES, 12, 16), (FREE_HALVES, 50, 12), (FRAMED, 14, 8), (FRAMED_HALVES, 30, 6)]
    {
        assert_found(&puzzles::planted_under(rules, Board::pyramid(rows), values, 1));
    }
    for (rules, side, values) in [(FREE_HALVES, 10, 6), (FRAMED_HALVES, 30, 4)] {
        assert_found(&puzzles::planted_under(rules, Board::grid(side, side), values, 1));
    }
    let (board, random) = (Board::pyramid(16), &mut Random::new(1));
    let tiling = puzzles::tiling(board, 0..6, random);
    assert_found(&puzzles::scattered(board, &tiling, 8, random));
}

#[test]
fn boards_beyond_backtracking_are_solved() {
    for (rows, values) in [(9, 18), (14, 24), (45, 36), (120, 36), (150, 16), (60, 1)] {
        assert_found(&puzzles::planted(Board::pyramid(rows), values, 1));
    }
    for (rows, cols, colours) in [(10, 10, 5), (40, 40, 4), (3, 200, 3), (70, 30, 2), (1, 256, 5)] {
        assert_found(&puzzles::planted(Board::grid(rows, cols), colours, 1));
    }
}

/// The first round has no ring, and is too narrow for most of them.
#[test]
fn the_ring_keeps_the_way_to_a_lone_solution() {
    for seed in 0..4 {
        let puzzle = puzzles::planted(Board::pyramid(7), 36, seed);
        assert!(find(&puzzle, 6, 1 << 18, MEMORY).is_some(), "{seed}");
    }
}

#[test]
fn placed_pieces_and_spare_zeros_are_respected() {
    let (board, random) = (Board::grid(24, 24), &mut Random::new(2));
    for colours in [0..3, 1..4] {
        assert_found(&puzzles::scattered(
            board,
            &puzzles::tiling(board, colours, random),
            12,
            random,
        ));
    }
}

#[test]
fn unique_values_go_to_the_rim() {
    let (board, random) = (Board::pyramid(40), &mut Random::new(3));
    let mut tiling = puzzles::tiling(board, 0..4, random);
    for row in 0..40 {
        tiling[board.cell(row, 0)][0] = 10 + row as Value;
    }
    assert_found(&puzzles::scattered(board, &tiling, 0, random));
}

#[test]
fn a_run_repeats_and_little_memory_only_narrows_the_beam() {
    let puzzle = puzzles::planted(Board::pyramid(12), 20, 4);
    let tiling = find(&puzzle, 4, 1 << 20, 256 << 10);
    assert!(tiling.is_some());
    assert_eq!(find(&puzzle, 4, 1 << 20, 256 << 10), tiling);
    assert_eq!(find(&puzzle, 1, 1 << 20, 4 << 10), None);
}

/// The edges that the lenient beam leaves unmatched, on a board that the verifier accepts.
fn mismatches<const S: usize>(puzzle: &Puzzle<S>, width: usize) -> usize {
    let (arena, limits, mut tiling) = (Arena::default(), Limits::default(), puzzle.pieces.clone());
    let instance = Instance::new(puzzle, &arena).unwrap();
    let beam = LenientBeam { width, penalty: 5.5, ..LenientBeam::new(&instance, 0) };
    let (scratch, budget) = (&Arena::with_ceiling(MEMORY), &mut Budget::new(&limits));
    assert_eq!(beam.fill(&instance, scratch, budget, &mut tiling), Ok(true), "{puzzle:?}");
    puzzle.board.inner_edges() - Verifier::default().score(puzzle, &tiling).unwrap()
}

#[test]
fn the_lenient_beam_always_fills_the_board() {
    for seed in 0..400 {
        let random = &mut Random::new(seed);
        mismatches(&puzzles::small_pyramid(seed), 1 + random.below(4));
        // Any inner faces, clashing hints and spare zeros included, around a rim that can be formed.
        let board = Board::grid(1 + random.below(6), 1 + random.below(6));
        let (lowest, mut tiling) = (random.below(2), puzzles::tiling(board, 1..2, random));
        for face in tiling.as_flattened_mut().iter_mut().filter(|face| **face != 0) {
            *face = (lowest + random.below(6)) as Value;
        }
        let hints = random.below(board.cells()) * random.below(2);
        mismatches(&puzzles::scattered(board, &tiling, hints, random), 1 + random.below(4));
    }
}

#[test]
fn the_lenient_beam_completes_the_rim_of_a_pyramid() {
    for seed in 0..300 {
        let random = &mut Random::new(seed);
        let rules = [FRAMED, FRAMED_HALVES][random.below(2)];
        let board = Board::pyramid(1 + random.below(7));
        let mut tiling = puzzles::tiling_under(rules, board, 1..2, random);
        for face in tiling.as_flattened_mut().iter_mut().filter(|face| **face != 0) {
            *face = (1 + random.below(6)) as Value;
        }
        let hints = random.below(board.cells()) * random.below(2);
        let puzzle = puzzles::scattered_under(rules, board, &tiling, hints, random);
        mismatches(&puzzle, 1 + random.below(4));
    }
}

/// Halves are as hard as plain colours, so the score and the lookahead must serve them as well.
#[test]
fn halves_leave_about_as_few_mismatches_as_plain_colours() {
    let total = |rules| -> usize {
        let puzzle = |seed| puzzles::planted_under(rules, Board::grid(12, 12), 14, seed);
        (0..4).map(|seed| mismatches(&puzzle(seed), 200)).sum()
    };
    let (plain, halves) = (total(FRAMED), total(FRAMED_HALVES));
    assert!(halves <= plain + plain / 8, "{halves} against {plain}");
}

/// Without the lookahead, these boards are left with 81 mismatches in all.
#[test]
fn the_lookahead_saves_mismatches() {
    let puzzles = (0..4).map(|seed| puzzles::planted(Board::grid(12, 12), 14, seed));
    let total: usize = puzzles.map(|puzzle| mismatches(&puzzle, 500)).sum();
    assert!(total <= 75, "{total}");
}

#[test]
fn a_wider_lenient_beam_matches_more_edges() {
    let puzzle = puzzles::planted(Board::grid(12, 12), 14, 5);
    assert!(mismatches(&puzzle, 1000) + 5 < mismatches(&puzzle, 2));
    assert_eq!(mismatches(&puzzles::planted(Board::pyramid(10), 8, 5), 300), 0);
}
