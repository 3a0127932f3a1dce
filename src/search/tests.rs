//! Every path of the search against the naive solver, on seeded puzzles.
//!
//! `SOLVEUR_CASES` sets how many puzzles of each shape a test draws.

use std::ops::ControlFlow;
use std::sync::Mutex;

use super::exact::Pruning;
use super::*;
use crate::puzzle::{Board, Bookmark, Route, Shard, Stage, Symmetry};
use crate::testing::{naive, puzzles};
use crate::verify::Verifier;

type Tiling<const S: usize> = Vec<Piece<S>>;

/// Runs a generic check on small pyramids and small grids.
macro_rules! for_small_puzzles {
    ($cases:expr, $check:ident) => {
        let cases = std::env::var("SOLVEUR_CASES").map_or($cases, |cases| cases.parse().unwrap());
        let mut solvers = solvers();
        for seed in 0..cases {
            $check(&mut solvers, &puzzles::small_pyramid(seed));
            $check(&mut solvers, &puzzles::small_grid(seed));
        }
    };
}

/// The users' solver, then others that reach the paths which small puzzles would not.
fn solvers() -> Vec<Solver> {
    let usual = Tuning::default();
    let hurried = Tuning { glance_nodes: 0, round_nodes: 1, part_nodes: 16, ..usual };
    let tunings = [
        usual,
        Tuning { cpu: Cpu::PORTABLE, ..usual },
        Tuning { batches: false, ..usual },
        Tuning { pruning: Pruning { supply: false, neighbours: false }, ..usual },
        hurried,
        Tuning { batches: false, ..hurried },
        Tuning { largest_blocks: true, ..usual },
        Tuning { largest_blocks: true, ..hurried },
    ];
    tunings.map(|tuning| Solver { tuning, ..Solver::default() }).into()
}

fn listed<const S: usize>(
    solver: &mut Solver,
    puzzle: &Puzzle<S>,
    long: LongWork,
) -> Vec<Tiling<S>> {
    let mut all = Vec::new();
    let mut keep = |tiling: &[Piece<S>]| {
        all.push(tiling.to_vec());
        ControlFlow::Continue(())
    };
    let tally = solver.tally(puzzle, &Limits::default(), long, Counting::ALL, Some(&mut keep));
    assert!(
        matches!(tally.end, End::Complete(_)) && tally.solutions == all.len() as u64,
        "{puzzle:?}"
    );
    all
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn classes<const S: usize>(puzzle: &Puzzle<S>, solutions: &[Tiling<S>]) -> u64 {
    let smallest_turn = |tiling: &Tiling<S>| {
        let turns = puzzle.board.turns().map(|turn| {
            let mut turned = tiling.clone();
            puzzle.board.turn_tiling(&mut turned, turn);
            turned
        });
        turns.min()
    };
    solutions.iter().map(smallest_turn).collect::<std::collections::BTreeSet<_>>().len() as u64
}

#[test]
fn counts_and_verdicts_match_the_naive_solver() {
    fn check<const S: usize>(solvers: &mut [Solver], puzzle: &Puzzle<S>) {
        let (solutions, limits) = (naive::solutions(puzzle), Limits::default());
        let questions = [
            (Counting::ALL, solutions.len() as u64),
            (Counting { up_to_rotation: true, ..Counting::ALL }, classes(puzzle, &solutions)),
            (Counting { up_to_rotation: true, at_most: 1 }, solutions.len().min(1) as u64),
            (Counting { at_most: 5, ..Counting::ALL }, solutions.len().min(5) as u64),
        ];
        for solver in solvers {
            let about = (solver.tuning, puzzle);
            for (counting, expected) in questions {
                assert_eq!(
                    solver.count(puzzle, &limits, counting).solutions,
                    expected,
                    "{about:?}"
                );
            }
            let mut tiling = Vec::new();
            match solver.find(puzzle, &limits, &mut tiling) {
                Outcome::Solved => assert!(solutions.contains(&tiling), "{about:?}"),
                Outcome::Impossible(_) => assert!(solutions.is_empty(), "{about:?}"),
                Outcome::Unknown(stop) => panic!("{stop:?} {about:?}"),
            }
        }
    }
    for_small_puzzles!(400, check);
}

/// Run it with `cargo test --release --lib a_million -- --ignored`.
#[test]
#[ignore = "takes minutes"]
fn a_million_puzzles_match_on_both_processor_paths_with_shrunk_budgets() {
    fn check<const S: usize>(solvers: &mut [Solver], puzzle: &Puzzle<S>) {
        let (solutions, limits, mut tiling) =
            (naive::solutions(puzzle), Limits::default(), Vec::new());
        for solver in solvers {
            let counted = solver.count(puzzle, &limits, Counting::ALL).solutions;
            assert_eq!(counted, solutions.len() as u64, "{puzzle:?}");
            let is_solved = solver.find(puzzle, &limits, &mut tiling) == Outcome::Solved;
            assert!(
                if is_solved { solutions.contains(&tiling) } else { counted == 0 },
                "{puzzle:?}"
            );
        }
    }
    let usual = Tuning::default();
    let shrunk = Tuning { glance_nodes: 0, round_nodes: 1 << 11, part_nodes: 64, ..usual };
    let mut pairs =
        [[usual.cpu, Cpu::PORTABLE], [Cpu::PORTABLE, usual.cpu]].map(|[first, second]| {
            let tunings = [Tuning { cpu: first, ..usual }, Tuning { cpu: second, ..shrunk }];
            tunings.map(|tuning| Solver { tuning, ..Solver::default() })
        });
    // The naive solver spends milliseconds on four rows, so most of those are left out.
    let pyramids = (0..).map(|seed| (seed, puzzles::small_pyramid(seed)));
    let pyramids = pyramids.filter(|(seed, puzzle)| puzzle.board.rows() < 4 || seed % 16 == 0);
    for (index, (seed, pyramid)) in pyramids.take(500_000).enumerate() {
        check(&mut pairs[index % 2], &pyramid);
        check(&mut pairs[index % 2], &puzzles::small_grid(seed));
        if index % 50_000 == 0 {
            println!("{} puzzles agree", 2 * index + 2);
        }
    }
}

#[test]
fn listing_shows_each_solution_once_and_in_one_order_on_any_processor() {
    fn check<const S: usize>(solvers: &mut [Solver], puzzle: &Puzzle<S>) {
        let expected = sorted(naive::solutions(puzzle));
        let lists: Vec<_> =
            solvers.iter_mut().map(|solver| listed(solver, puzzle, LongWork::NONE)).collect();
        assert_eq!(lists[0], lists[1], "{puzzle:?}");
        lists.into_iter().for_each(|list| assert_eq!(sorted(list), expected, "{puzzle:?}"));
    }
    for_small_puzzles!(200, check);
}

#[test]
fn the_canonical_solution_is_the_naive_solvers_first() {
    fn check<const S: usize>(solvers: &mut [Solver], puzzle: &Puzzle<S>) {
        let expected = naive::solutions(puzzle).into_iter().next();
        for solver in solvers {
            let mut tiling = Vec::new();
            let is_solved =
                solver.find_canonical(puzzle, &Limits::default(), &mut tiling) == Outcome::Solved;
            assert_eq!(is_solved.then_some(tiling), expected, "{:?} {puzzle:?}", solver.tuning);
        }
    }
    for_small_puzzles!(200, check);
}

#[test]
fn shards_share_the_solutions_out() {
    fn check<const S: usize>(solvers: &mut [Solver], puzzle: &Puzzle<S>) {
        let expected = sorted(naive::solutions(puzzle));
        for solver in solvers {
            let mut all = Vec::new();
            for index in 0..3 {
                let long = LongWork { shard: Shard { index, count: 3 }, ..LongWork::NONE };
                all.extend(listed(solver, puzzle, long));
            }
            assert_eq!(sorted(all), expected, "{:?} {puzzle:?}", solver.tuning);
        }
    }
    for_small_puzzles!(100, check);
}

#[derive(Default)]
struct LastBookmark(Mutex<Option<Bookmark>>);

impl Watch for LastBookmark {
    fn observe(&self, progress: &Progress) {
        *self.0.lock().unwrap() = Some((progress.bookmark)());
    }
}

#[test]
fn a_bookmark_resumes_under_any_other_tuning() {
    fn check<const S: usize>(solvers: &mut [Solver], puzzle: &Puzzle<S>) {
        let (last, mut bookmark) = (LastBookmark::default(), None);
        for leg in 0.. {
            let solver = &mut solvers[[4, 5, 7, 4, 2, 0][leg % 6]];
            let long = LongWork { resume: bookmark.as_ref(), watch: Some(&last), ..LongWork::NONE };
            let limits = Limits { nodes: 10 << (leg / 2), ..Limits::default() };
            let tally = solver.tally(puzzle, &limits, long, Counting::ALL, None);
            if let End::Complete(_) = tally.end {
                return assert_eq!(
                    tally.solutions,
                    naive::solutions(puzzle).len() as u64,
                    "{puzzle:?}"
                );
            }
            bookmark = last.0.lock().unwrap().clone();
            assert!(bookmark.as_ref().is_none_or(|bookmark| bookmark.fits(puzzle)));
        }
    }
    for_small_puzzles!(200, check);
}

#[test]
fn a_rule_is_dropped_if_the_route_starts_elsewhere() {
    let puzzle = puzzles::planted(Board::pyramid(2), 5, 1);
    let stages = (0..4).map(|cell| Stage { cell, lead: 0 }).collect();
    let route = Route { stages, symmetry: Symmetry::Centre, shard_depth: 0 };
    let bookmark = Bookmark { route, path: Vec::new(), solutions: 0, nodes: 0, round: 0 };
    let long = LongWork { resume: Some(&bookmark), ..LongWork::NONE };
    let all = listed(&mut Solver::default(), &puzzle, long);
    assert_eq!(sorted(all), sorted(naive::solutions(&puzzle)));
}

/// Too large for the naive solver, and wide enough for each width of mask.
#[test]
fn the_two_engines_agree_on_wide_masks() {
    fn check<const S: usize>(board: Board<S>, values: u32, hints: usize) {
        let mut solvers = solvers();
        for seed in 0..3 {
            let random = &mut crate::random::Random::new(seed);
            let puzzle = puzzles::scattered(
                board,
                &puzzles::tiling(board, 1..values, random),
                hints,
                random,
            );
            let [tuned, portable, walk] =
                [0, 1, 2].map(|i| listed(&mut solvers[i], &puzzle, LongWork::NONE));
            assert!(!tuned.is_empty() && tuned == portable);
            assert_eq!(sorted(tuned), sorted(walk));
        }
    }
    check(Board::pyramid(5), 20, 0);
    check(Board::pyramid(7), 62, 0);
    check(Board::pyramid(10), 62, 14);
    check(Board::grid(5, 6), 12, 0);
    check(Board::grid(7, 7), 14, 4);
    check(Board::grid(9, 10), 50, 0);
}

#[test]
fn threads_change_neither_the_answer_nor_the_nodes() {
    fn check<const S: usize>(puzzle: &Puzzle<S>) {
        let tuning =
            Tuning { glance_nodes: 0, round_nodes: 16, part_nodes: 256, ..Tuning::default() };
        for nodes in [u64::MAX, 20_000] {
            let [alone, together] = [1, 4].map(|threads| {
                let (mut solver, mut tiling) = (Solver { tuning, ..Solver::default() }, Vec::new());
                let cores = Cores::new(threads);
                let limits = Limits { nodes, cores: &cores, ..Limits::default() };
                let counted = (solver.count(puzzle, &limits, Counting::ALL), solver.stats());
                let found = (solver.find(puzzle, &limits, &mut tiling), solver.stats());
                (counted, found, (found.0 == Outcome::Solved).then_some(tiling))
            });
            assert_eq!(alone, together);
        }
    }
    for seed in 0..6 {
        check(&puzzles::planted(Board::pyramid(5), 16, seed));
        check(&puzzles::planted(Board::grid(5, 5), 7, seed));
    }
}

#[test]
fn a_limit_ends_a_search_whose_solutions_lie_in_many_parts() {
    let tuning = Tuning { glance_nodes: 0, part_nodes: 16, ..Tuning::default() };
    let (mut solver, limits) = (Solver { tuning, ..Solver::default() }, Limits::default());
    let puzzle = puzzles::planted(Board::pyramid(4), 9, 1);
    let at_most = solver.count(&puzzle, &limits, Counting::ALL).solutions / 2;
    let all_nodes = solver.stats().nodes;
    let tally = solver.count(&puzzle, &limits, Counting { at_most, ..Counting::ALL });
    assert_eq!(tally, Tally { solutions: at_most, end: End::Enough });
    assert!(at_most > 100 && solver.stats().nodes < all_nodes, "{at_most}");
}

#[test]
fn a_list_of_one_has_the_finders_help() {
    let (puzzle, mut shown) = (puzzles::planted(Board::pyramid(20), 30, 1), 0);
    let (limits, counting) =
        (Limits { nodes: 1 << 26, ..Limits::default() }, Counting { at_most: 1, ..Counting::ALL });
    let tally = Solver::default().list(&puzzle, &limits, counting, &mut |_| {
        shown += 1;
        ControlFlow::Continue(())
    });
    assert_eq!((tally, shown), (Tally { solutions: 1, end: End::Enough }, 1));
}

#[test]
fn a_small_limit_is_met_with_different_solutions_beyond_backtracking() {
    fn check<const S: usize>(puzzle: Puzzle<S>) {
        let (mut solver, mut shown) = (Solver::default(), Vec::new());
        let limits = Limits { nodes: 1 << 25, ..Limits::default() };
        let counting = Counting { at_most: 5, up_to_rotation: true };
        let tally = solver.list(&puzzle, &limits, counting, &mut |tiling| {
            assert_eq!(Verifier::default().solution(&puzzle, tiling), Ok(()));
            shown.push(tiling.to_vec());
            ControlFlow::Continue(())
        });
        assert_eq!(tally, Tally { solutions: 5, end: End::Enough });
        assert_eq!((shown.len(), classes(&puzzle, &shown)), (5, 5));
        assert_eq!(solver.count(&puzzle, &limits, counting), tally);
    }
    check(puzzles::planted(Board::pyramid(20), 24, 1));
    check(puzzles::planted(Board::grid(20, 20), 4, 1));
}

/// The model promises many solutions, as it would if the pieces differed, and there is one.
#[test]
fn a_solution_that_the_finders_repeat_counts_once() {
    let tuning = Tuning { glance_nodes: 0, round_nodes: 1 << 12, ..Tuning::default() };
    let (mut solver, counting) =
        (Solver { tuning, ..Solver::default() }, Counting { at_most: 2, up_to_rotation: true });
    let mut pieces = vec![[0; 3]; 16];
    pieces[0] = [0, 1, 1];
    let tally = solver.count(&Puzzle::new(Board::pyramid(4), pieces), &Limits::default(), counting);
    assert_eq!(tally, Tally { solutions: 1, end: End::Complete(Proof::Exhausted) });
}

#[test]
fn large_grids_of_many_colours_are_counted_from_a_corner() {
    let limits = Limits { nodes: 1 << 22, ..Limits::default() };
    for (board, turns) in
        [(Board::grid(30, 30), 4), (Board::grid(20, 50), 2), (Board::grid(50, 20), 2)]
    {
        let tally =
            Solver::default().count(&puzzles::planted(board, 150, 1), &limits, Counting::ALL);
        assert_eq!(tally, Tally { solutions: turns, end: End::Complete(Proof::Exhausted) });
    }
}

#[test]
fn sampling_a_countless_tree_respects_the_node_limit() {
    let (mut solver, limits) = (Solver::default(), Limits { nodes: 1 << 20, ..Limits::default() });
    let puzzle = puzzles::planted(Board::pyramid(200), 36, 1);
    assert_eq!(solver.count(&puzzle, &limits, Counting::ALL).end, End::Stopped(Stop::Nodes));
    assert!(solver.stats().nodes < 2 * limits.nodes, "{:?}", solver.stats());
}

#[test]
fn estimates_are_close_to_the_real_count() {
    let (mut solver, limits) = (Solver::default(), Limits::default());
    let puzzle = puzzles::planted(Board::pyramid(5), 12, 1);
    let estimate = solver.estimate(&puzzle, &limits).unwrap();
    let solutions = solver.count(&puzzle, &limits, Counting::ALL).solutions as f64;
    assert_eq!(estimate.basis, Basis::Sampled);
    for (estimated, real) in
        [(estimate.nodes, solver.stats().nodes as f64), (estimate.solutions, solutions)]
    {
        assert!((0.5..2.0).contains(&(estimated / real)), "{estimated} against {real}");
    }
}
