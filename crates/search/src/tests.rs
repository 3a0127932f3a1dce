//! Every path of the search against the naive solver, on seeded puzzles.
//!
//! `SOLVEUR_CASES` sets how many seeds a test draws its puzzles from. Raise it after changing an engine.

use std::collections::BTreeSet;

use super::exact::{Engine, Event, Propagation, TableSearch};
use super::presolve::{Coarse, Grouping};
use super::resumable::{Checkpoint, Job, Store};
use super::*;
use puzzle::testing::{naive, puzzles};
use puzzle::verify::Verifier;
use puzzle::{AnyPuzzle, Board, Rim, Rules};

type Tiling<const S: usize> = Vec<Piece<S>>;

/// Runs a check on small pyramids and grids, under each rule, drawn from this many seeds.
macro_rules! for_small_puzzles {
    ($seeds:expr, |$puzzle:ident| $check:expr) => {
        use puzzle::testing::puzzles::*;
        let seeds = std::env::var("SOLVEUR_CASES").map_or($seeds, |cases| cases.parse().unwrap());
        for seed in 0..seeds {
            for draw in [small_pyramid, small_pyramid_variant] {
                for $puzzle in &$crate::tests::plain_and_structured(draw(seed), seed) {
                    $check;
                }
            }
            for draw in [small_grid, small_variant, small_grid_of_halves] {
                for $puzzle in &$crate::tests::plain_and_structured(draw(seed), seed) {
                    $check;
                }
            }
        }
    };
}
pub(crate) use for_small_puzzles;

pub fn plain_and_structured<const S: usize>(puzzle: Puzzle<S>, seed: u64) -> Vec<Puzzle<S>> {
    puzzles::structured(puzzle.clone(), seed).into_iter().chain([puzzle]).collect()
}

/// The users' solver, then others that reach the paths which small puzzles would not.
fn solvers() -> Vec<Solver> {
    let usual = Tuning::default();
    let enumerating = Tuning { counts_by_table: false, ..usual };
    let hurried = Tuning { probe_nodes: 0, round_nodes: 1, cube_nodes: 16, ..enumerating };
    let tunings = [
        usual,
        Tuning { cpu: Cpu::PORTABLE, ..usual },
        Tuning { small: false, blocks: false, ..usual },
        Tuning { pruning: Pruning { supply: false, neighbours: false }, ..usual },
        hurried,
        Tuning { blocks: false, ..hurried },
        Tuning { small: false, largest_blocks: true, ..usual },
        Tuning { largest_blocks: true, ..hurried },
        Tuning { probe_nodes: 0, round_nodes: 256, ..usual },
    ];
    tunings.map(|tuning| Solver { tuning, ..Solver::default() }).into()
}

/// The tally within so many nodes, and the solutions that were shown.
pub fn answer<const S: usize>(
    solver: &mut Solver,
    puzzle: &Puzzle<S>,
    query: Query,
    scope: Scope,
    nodes: u64,
) -> (Tally, Vec<Tiling<S>>) {
    let (limits, mut shown) = (Limits { nodes, ..Limits::default() }, Vec::new());
    let tally = solver.run(puzzle, query, scope, &mut Budget::new(&limits), &mut keep(&mut shown));
    assert_eq!(shown.len() as u128, if query.mode == Mode::Count { 0 } else { tally.solutions });
    (tally, shown)
}

fn keep<const S: usize>(
    shown: &mut Vec<Tiling<S>>,
) -> impl FnMut(&mut [Piece<S>]) -> ControlFlow<()> {
    |tiling| {
        shown.push(tiling.to_vec());
        tiling.fill([0; S]);
        ControlFlow::Continue(())
    }
}

fn count<const S: usize>(solver: &mut Solver, puzzle: &Puzzle<S>, query: Query) -> Tally {
    answer(solver, puzzle, query, Scope::WHOLE, u64::MAX).0
}

fn listed<const S: usize>(solver: &mut Solver, puzzle: &Puzzle<S>, scope: Scope) -> Vec<Tiling<S>> {
    let (tally, all) = answer(solver, puzzle, Query::ALL, scope, u64::MAX);
    assert!(matches!(tally.end, End::Complete(_)), "{puzzle:?}");
    all
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

pub fn classes<const S: usize>(puzzle: &Puzzle<S>, solutions: &[Tiling<S>]) -> u128 {
    let smallest_turn = |tiling: &Tiling<S>| {
        let turns =
            puzzle.board.turns().filter(|&turn| turn == 0 || puzzle.rules.turns).map(|turn| {
                let mut turned = tiling.clone();
                puzzle.board.turn_tiling(&mut turned, turn);
                turned
            });
        turns.min()
    };
    solutions.iter().map(smallest_turn).collect::<BTreeSet<_>>().len() as u128
}

#[test]
fn counts_and_verdicts_match_the_naive_solver() {
    fn check<const S: usize>(solvers: &mut [Solver], puzzle: &Puzzle<S>) {
        let (solutions, limits) = (naive::solutions(puzzle), Limits::default());
        let questions = [
            (Query::COUNT, solutions.len() as u128),
            (Query { up_to_rotation: true, ..Query::COUNT }, classes(puzzle, &solutions)),
            (
                Query { up_to_rotation: true, at_most: 1, ..Query::COUNT },
                solutions.len().min(1) as u128,
            ),
            (Query { at_most: 5, ..Query::COUNT }, solutions.len().min(5) as u128),
        ];
        for solver in solvers {
            let about = (solver.tuning, puzzle);
            for (query, expected) in questions {
                assert_eq!(count(solver, puzzle, query).solutions, expected, "{about:?}");
            }
            let mut tiling = Vec::new();
            match solver.find(puzzle, &limits, &mut tiling) {
                Outcome::Solved => assert!(solutions.contains(&tiling), "{about:?}"),
                Outcome::Impossible(_) => assert!(solutions.is_empty(), "{about:?}"),
                Outcome::Unknown(stop) => panic!("{stop:?} {about:?}"),
            }
        }
    }
    let solvers = &mut solvers();
    for_small_puzzles!(60, |puzzle| check(solvers, puzzle));
}

/// The solutions that each engine which takes turns with the cubes meets, up to `at_most`.
fn by_members<const S: usize>(coarse: Coarse<S>, at_most: usize) -> Vec<Vec<Tiling<S>>> {
    let (arena, mut lists) = (&Arena::default(), Vec::new());
    let [mut tuned, mut portable] =
        [Cpu::detect(), Cpu::PORTABLE].map(|cpu| Propagation::new(coarse, cpu, arena).unwrap());
    let mut table = TableSearch::new(coarse, 1 << 16, arena).unwrap();
    let table = table.as_mut().map(|table| table as &mut dyn Engine<S>);
    for engine in [&mut tuned as &mut dyn Engine<S>, &mut portable].into_iter().chain(table) {
        let (mut list, mut tiling) = (Vec::new(), vec![[0; S]; coarse.instance.board.cells()]);
        while list.len() < at_most {
            match engine.run(engine.nodes() + 50) {
                Event::Solutions(_) => {
                    engine.write(0, &mut tiling);
                    list.push(tiling.clone());
                }
                Event::Paused => {}
                Event::Exhausted => break,
            }
        }
        lists.push(list);
    }
    lists
}

#[test]
fn propagation_and_the_table_of_failed_states_meet_each_solution_once() {
    fn check<const S: usize>(puzzle: &Puzzle<S>) {
        let (arena, expected) = (&Arena::default(), sorted(naive::solutions(puzzle)));
        let instance = &Instance::new(puzzle, arena).unwrap();
        if presolve::quick_proof(instance).is_none() {
            let lists = by_members(Coarse::identity(instance), usize::MAX);
            assert_eq!(lists[0], lists[1], "{puzzle:?}");
            lists.into_iter().for_each(|list| assert_eq!(sorted(list), expected, "{puzzle:?}"));
        }
    }
    for_small_puzzles!(120, |puzzle| check(puzzle));
}

/// Few sets of these pieces can point down, and the larger boards take two words.
#[test]
fn propagation_keeps_the_planted_solution_of_a_pyramid_with_a_dominant_value() {
    for seed in 0..100 {
        let (random, arena) = (&mut puzzle::random::Random::new(seed), &Arena::default());
        let board = Board::pyramid(4 + random.below(8));
        let (rare, all) = (1 + random.below(4) as Value, 5 + random.below(30) as Value);
        let mut planted = puzzles::tiling(board, 0..all, random);
        planted.as_flattened_mut().iter_mut().for_each(|value| *value = rare.min(*value));
        let puzzle = puzzles::scattered(board, &planted, 0, random);
        let instance = &Instance::new(&puzzle, arena).unwrap();
        let open = [(); 8].map(|()| random.below(board.cells()));
        let mut engine =
            Propagation::new(Coarse::identity(instance), Cpu::detect(), arena).unwrap();
        engine.confine(|cell, side, rank| {
            open.contains(&cell) || instance.values[usize::from(rank)] == planted[cell][side]
        });
        let mut tiling = vec![[all; 3]; board.cells()];
        while tiling != planted {
            assert!(matches!(engine.run(u64::MAX), Event::Solutions(_)), "{puzzle:?}");
            engine.write(0, &mut tiling);
        }
    }
}

#[test]
fn a_coarse_form_keeps_every_solution_and_one_of_lone_values_adds_none() {
    fn check<const S: usize>(puzzle: &Puzzle<S>) {
        let (arena, is_solvable) = (&Arena::default(), !naive::solutions(puzzle).is_empty());
        let instance = &Instance::new(puzzle, arena).unwrap();
        let splits = presolve::best_splits(instance, 2, arena).unwrap().into_iter();
        let splits = splits.flat_map(|class| {
            [
                Grouping::Split { class },
                Grouping::OneClass { class },
                Grouping::OneClass { class: !class },
            ]
        });
        for grouping in schedule::FORMS
            .into_iter()
            .map(|(grouping, _)| grouping)
            .chain(splits)
            .filter(|_| presolve::quick_proof(instance).is_none())
        {
            for list in by_members(Coarse::new(instance, grouping, arena).unwrap(), 1) {
                let is_exact = is_solvable || grouping == Grouping::Lone;
                assert!(!is_exact || list.is_empty() != is_solvable, "{grouping:?} {puzzle:?}");
            }
        }
    }
    for_small_puzzles!(120, |puzzle| check(puzzle));
}

/// Run it with `cargo test --release --lib a_million -- --ignored`.
#[test]
#[ignore = "takes minutes"]
fn a_million_puzzles_match_on_both_processor_paths_with_shrunk_budgets() {
    fn check<const S: usize>(solvers: &mut [Solver], puzzle: &Puzzle<S>) {
        let (solutions, limits, mut tiling) =
            (naive::solutions(puzzle), Limits::default(), Vec::new());
        for solver in solvers {
            let counted = count(solver, puzzle, Query::COUNT).solutions;
            assert_eq!(counted, solutions.len() as u128, "{puzzle:?}");
            let is_solved = solver.find(puzzle, &limits, &mut tiling) == Outcome::Solved;
            assert!(
                if is_solved { solutions.contains(&tiling) } else { counted == 0 },
                "{puzzle:?}"
            );
        }
    }
    let usual = Tuning::default();
    let shrunk = Tuning { probe_nodes: 0, round_nodes: 1 << 11, cube_nodes: 64, ..usual };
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
            solvers.iter_mut().map(|solver| listed(solver, puzzle, Scope::WHOLE)).collect();
        assert_eq!(lists[0], lists[1], "{puzzle:?}");
        lists.into_iter().for_each(|list| assert_eq!(sorted(list), expected, "{puzzle:?}"));
    }
    let solvers = &mut solvers();
    for_small_puzzles!(40, |puzzle| check(solvers, puzzle));
}

#[test]
fn the_canonical_solution_is_the_naive_solvers_first() {
    fn check<const S: usize>(solvers: &mut [Solver], puzzle: &Puzzle<S>) {
        let expected = naive::solutions(puzzle).into_iter().next();
        for solver in solvers {
            let (_, mut shown) = answer(solver, puzzle, Query::CANONICAL, Scope::WHOLE, u64::MAX);
            assert_eq!(shown.pop(), expected, "{:?} {puzzle:?}", solver.tuning);
        }
    }
    let solvers = &mut solvers();
    for_small_puzzles!(40, |puzzle| check(solvers, puzzle));
}

#[test]
fn shards_share_the_solutions_out() {
    fn check<const S: usize>(solvers: &mut [Solver], puzzle: &Puzzle<S>) {
        let expected = sorted(naive::solutions(puzzle));
        for solver in solvers {
            let mut all = Vec::new();
            for index in 0..3 {
                let scope = Scope { shard: Shard { index, count: 3 }, ..Scope::WHOLE };
                all.extend(listed(solver, puzzle, scope));
            }
            assert_eq!(sorted(all), expected, "{:?} {puzzle:?}", solver.tuning);
        }
    }
    let solvers = &mut solvers();
    for_small_puzzles!(25, |puzzle| check(solvers, puzzle));
}

#[test]
fn a_checkpoint_resumes_under_any_other_tuning() {
    fn check<const S: usize>(solvers: &mut [Solver], puzzle: &Puzzle<S>, any: AnyPuzzle) {
        let expected = sorted(naive::solutions(puzzle));
        let store = Some(Store { is_due: &|| false, save: &|_| {} });
        for query in [Query::COUNT, Query::ALL] {
            let mut checkpoint =
                Checkpoint::new(Job { puzzle: any.clone(), query, shard: Shard::WHOLE });
            for leg in 0.. {
                let (solver, mut shown) = (&mut solvers[[4, 5, 7, 4, 2, 0][leg % 6]], Vec::new());
                let limits = Limits { nodes: 10 << (leg / 2), ..Limits::default() };
                let budget = &mut Budget::new(&limits);
                let tally = solver.resume(
                    puzzle,
                    &mut checkpoint,
                    (store, None),
                    budget,
                    &mut keep(&mut shown),
                );
                if let End::Complete(_) = tally.end {
                    assert_eq!(tally.solutions, expected.len() as u128, "{puzzle:?}");
                    assert!(query == Query::COUNT || sorted(shown) == expected, "{puzzle:?}");
                    break;
                }
            }
        }
    }
    let solvers = &mut solvers();
    for seed in 0..60 {
        let (pyramid, grid) = (puzzles::small_pyramid(seed), puzzles::small_grid(seed));
        let pyramid = Puzzle::new(pyramid.board, pyramid.pieces);
        check(solvers, &pyramid, AnyPuzzle::Pyramid(pyramid.clone()));
        check(solvers, &grid, AnyPuzzle::Grid(grid.clone()));
        let variant = puzzles::small_variant(seed);
        check(solvers, &variant, AnyPuzzle::Grid(variant.clone()));
    }
}

#[test]
fn a_countless_tree_is_saved_to_the_last_cube() {
    for side in [9, 12, 20] {
        let puzzle = puzzles::planted(Board::grid(side, side), side as u32, 1);
        let (query, shard, limits) =
            (Query::COUNT, Shard::WHOLE, Limits { nodes: 1 << 20, ..Limits::default() });
        let checkpoint =
            &mut Checkpoint::new(Job { puzzle: AnyPuzzle::Grid(puzzle.clone()), query, shard });
        for _ in 0..2 {
            let (before, budget) = (checkpoint.clone(), &mut Budget::new(&limits));
            Solver::default().resume(
                &puzzle,
                checkpoint,
                (None, None),
                budget,
                &mut keep(&mut Vec::new()),
            );
            assert!(checkpoint.standing.nodes > before.standing.nodes + limits.nodes / 2);
            assert_ne!(checkpoint.path, before.path);
        }
    }
}

#[test]
fn a_list_that_a_limit_cuts_short_counts_what_it_showed() {
    fn check<const S: usize>(puzzle: Puzzle<S>) {
        for nodes in [300, 70_000, 150_000] {
            let (tally, shown) =
                answer(&mut Solver::default(), &puzzle, Query::ALL, Scope::WHOLE, nodes);
            assert_eq!(tally.end, End::Stopped(Stop::Nodes));
            assert!(nodes < 1000 || tally.solutions > 0);
            assert_eq!(shown.iter().collect::<BTreeSet<_>>().len(), shown.len());
        }
    }
    check(puzzles::planted(Board::pyramid(5), 6, 1));
    check(puzzles::planted(Board::grid(6, 6), 3, 1));
}

#[test]
fn a_rule_is_dropped_if_the_order_starts_elsewhere() {
    let puzzle = puzzles::planted(Board::pyramid(2), 5, 1);
    let stages = (0..4).map(|cell| Stage { cell, lead: 0 }).collect();
    let order = VariableOrder { stages, symmetry: Symmetry::Centre, shard_depth: 0 };
    let cursor = Cursor { order, path: Vec::new(), solutions: 0, nodes: 0, round: 0 };
    let scope = Scope { resume: Some(&cursor), ..Scope::WHOLE };
    let all = listed(&mut Solver::default(), &puzzle, scope);
    assert_eq!(sorted(all), sorted(naive::solutions(&puzzle)));
}

/// Too large for the naive solver, and wide enough for each width of mask.
#[test]
fn the_two_engines_agree_on_wide_masks() {
    fn check<const S: usize>(board: Board<S>, values: u32, hints: usize) {
        let mut solvers = solvers();
        for seed in 0..3 {
            let random = &mut puzzle::random::Random::new(seed);
            let puzzle = puzzles::scattered(
                board,
                &puzzles::tiling(board, 1..values, random),
                hints,
                random,
            );
            let [tuned, portable, dfs] =
                [0, 1, 2].map(|i| listed(&mut solvers[i], &puzzle, Scope::WHOLE));
            assert!(!tuned.is_empty() && tuned == portable);
            assert_eq!(sorted(tuned), sorted(dfs));
        }
    }
    check(Board::pyramid(5), 20, 0);
    check(Board::pyramid(7), 62, 0);
    check(Board::pyramid(10), 62, 14);
    check(Board::grid(5, 6), 12, 0);
    check(Board::grid(7, 7), 14, 4);
    check(Board::grid(9, 10), 50, 0);
    // On each side of a lane's end: 128 and 129 pieces, 256 and 257, and 512.
    check(Board::grid(8, 16), 60, 0);
    check(Board::grid(10, 13), 60, 1);
    check(Board::grid(16, 16), 90, 0);
    check(Board::grid(13, 20), 90, 3);
    check(Board::grid(16, 32), 200, 0);
}

/// The pieces form two families, and the best split into two classes is solvable. No real solution
/// lies under any of its solutions, which only the refinements can show.
#[test]
fn a_guide_that_refutes_each_coarse_solution_refutes_the_puzzle() {
    let pieces = "001 001 002 011 012 012 022 022 022 022 0B1 112 122 177 2AA 2BB 7AB AAA \
        AAA AAA AAC AAC ABB ABB ABC ABC ABC ABC ABC ABC ACB ACC BBC BBC BCC CCC";
    let piece = |word: &str| std::array::from_fn(|side| Value::from(word.as_bytes()[side]));
    let puzzle = Puzzle::new(Board::pyramid(6), pieces.split(' ').map(piece).collect());
    let (mut solver, limits) = (Solver::default(), Limits { nodes: 1 << 24, ..Limits::default() });
    let outcome = solver.find(&puzzle, &limits, &mut Vec::new());
    assert_eq!(outcome, Outcome::Impossible(Proof::Exhausted));
    assert_eq!(solver.stats().method, Method::Coarsening);
}

#[test]
fn processors_change_neither_the_answer_nor_the_nodes() {
    fn check<const S: usize>(puzzle: &Puzzle<S>, largest_blocks: bool) {
        let [best, portable] = [Cpu::detect(), Cpu::PORTABLE].map(|cpu| {
            let tuning = Tuning { cpu, largest_blocks, ..Tuning::default() };
            let mut solver = Solver { tuning, ..Solver::default() };
            [Query::FIRST, Query::COUNT].map(|query| {
                (answer(&mut solver, puzzle, query, Scope::WHOLE, 100_000), solver.stats())
            })
        });
        assert_eq!(best, portable, "{puzzle:?}");
    }
    for seed in 0..4 {
        for (rows, values) in [(3, 10), (4, 7), (4, 14), (4, 30), (5, 10), (6, 22)] {
            check(&puzzles::planted(Board::pyramid(rows), values, seed), seed == 0);
        }
        for (side, colours) in [(6, 3), (6, 5), (10, 20), (13, 30), (18, 60)] {
            check(
                &puzzles::planted(Board::grid(side, side), colours, seed),
                seed == 0 && side < 10,
            );
        }
    }
}

#[test]
fn three_rows_get_the_verdict_of_a_count() {
    let (mut solver, mut tiling, mut solved) = (Solver::default(), Vec::new(), 0);
    for seed in 0..4000 {
        let (random, values) = (&mut puzzle::random::Random::new(seed), 2 + seed as usize % 12);
        // Drawing from fewer kinds than pieces makes twins.
        let kinds: Vec<Piece<3>> = (0..[3, 6, 40][seed as usize / 12 % 3])
            .map(|_| [(); 3].map(|()| random.below(values) as Value))
            .collect();
        let pieces = (0..9).map(|_| kinds[random.below(kinds.len())]).collect();
        let puzzle = Puzzle::new(Board::pyramid(3), pieces);
        let has_solution =
            count(&mut solver, &puzzle, Query { at_most: 2, ..Query::COUNT }).solutions > 0;
        let outcome = solver.find(&puzzle, &Limits::default(), &mut tiling);
        assert_eq!(outcome == Outcome::Solved, has_solution, "{puzzle:?}");
        assert!(!has_solution || Verifier::default().solution(&puzzle, &tiling).is_ok());
        solved += usize::from(has_solution);
    }
    assert!((1000..3000).contains(&solved), "{solved}");
}

#[test]
fn threads_change_neither_the_answer_nor_the_nodes() {
    fn check<const S: usize>(puzzle: &Puzzle<S>) {
        let tuning =
            Tuning { probe_nodes: 0, round_nodes: 16, cube_nodes: 256, ..Tuning::default() };
        for nodes in [u64::MAX, 20_000] {
            let [alone, together] = [1, 4].map(|threads| {
                let (mut solver, mut tiling) = (Solver { tuning, ..Solver::default() }, Vec::new());
                let cores = Cores::new(threads);
                let limits = Limits { nodes, cores: &cores, ..Limits::default() };
                let counted =
                    (solver.count(puzzle, Query::COUNT, &mut Budget::new(&limits)), solver.stats());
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
fn a_limit_ends_a_search_whose_solutions_lie_in_many_cubes() {
    let tuning = Tuning { probe_nodes: 0, cube_nodes: 16, ..Tuning::default() };
    let mut solver = Solver { tuning, ..Solver::default() };
    let puzzle = puzzles::planted(Board::pyramid(4), 9, 1);
    let at_most = count(&mut solver, &puzzle, Query::COUNT).solutions / 2;
    let all_nodes = solver.stats().nodes;
    let tally = count(&mut solver, &puzzle, Query { at_most, ..Query::COUNT });
    assert_eq!(tally, Tally { solutions: at_most, end: End::Enough });
    assert!(at_most > 100 && solver.stats().nodes < all_nodes, "{at_most}");
}

#[test]
fn a_limit_is_met_with_different_solutions_beyond_backtracking() {
    fn check<const S: usize>(puzzle: Puzzle<S>, at_most: u128) {
        let (solver, nodes) = (&mut Solver::default(), 1 << 25);
        let query = Query { at_most, up_to_rotation: true, ..Query::ALL };
        let (tally, shown) = answer(solver, &puzzle, query, Scope::WHOLE, nodes);
        assert_eq!(tally, Tally { solutions: at_most, end: End::Enough });
        assert!(shown.iter().all(|tiling| Verifier::default().solution(&puzzle, tiling).is_ok()));
        assert_eq!(classes(&puzzle, &shown), at_most);
        assert_eq!(count(solver, &puzzle, Query { mode: Mode::Count, ..query }), tally);
    }
    check(puzzles::planted(Board::pyramid(20), 30, 1), 1);
    check(puzzles::planted(Board::pyramid(30), 24, 1), 100);
    check(puzzles::planted(Board::pyramid(20), 8, 1), 3000);
    check(puzzles::planted(Board::grid(20, 20), 3, 1), 5);
    let rules = Rules { rim: Rim::Free, turns: true, halves: false };
    check(puzzles::planted_under(rules, Board::grid(20, 20), 3, 1), 3);
}

/// The model promises many solutions, as it would if the pieces differed, and there is one.
#[test]
fn a_solution_that_the_heuristics_repeat_counts_once() {
    let tuning = Tuning { probe_nodes: 0, round_nodes: 1 << 12, ..Tuning::default() };
    let (mut solver, query) = (
        Solver { tuning, ..Solver::default() },
        Query { at_most: 2, up_to_rotation: true, ..Query::COUNT },
    );
    let mut pieces = vec![[0; 3]; 16];
    pieces[0] = [0, 1, 1];
    let tally = count(&mut solver, &Puzzle::new(Board::pyramid(4), pieces), query);
    assert_eq!(tally, Tally { solutions: 1, end: End::Complete(Proof::Exhausted) });
}

#[test]
fn large_grids_of_many_colours_are_counted_from_a_corner() {
    let limits = Limits { nodes: 1 << 22, ..Limits::default() };
    for (board, turns) in
        [(Board::grid(30, 30), 4), (Board::grid(20, 50), 2), (Board::grid(50, 20), 2)]
    {
        let tally = Solver::default().count(
            &puzzles::planted(board, 150, 1),
            Query::COUNT,
            &mut Budget::new(&limits),
        );
        assert_eq!(tally, Tally { solutions: turns, end: End::Complete(Proof::Exhausted) });
    }
}

#[test]
fn sampling_a_countless_tree_respects_the_node_limit() {
    let (mut solver, limits) = (Solver::default(), Limits { nodes: 1 << 20, ..Limits::default() });
    let puzzle = puzzles::planted(Board::pyramid(200), 36, 1);
    assert_eq!(
        solver.count(&puzzle, Query::COUNT, &mut Budget::new(&limits)).end,
        End::Stopped(Stop::Nodes)
    );
    assert!(solver.stats().nodes < 2 * limits.nodes, "{:?}", solver.stats());
}

#[test]
fn estimates_are_close_to_the_real_count() {
    let (mut solver, limits) = (Solver::default(), Limits::default());
    let puzzle = puzzles::planted(Board::pyramid(5), 12, 1);
    let estimate = solver.estimate(&puzzle, &limits).unwrap();
    let solutions = count(&mut solver, &puzzle, Query::COUNT).solutions as f64;
    assert_eq!(estimate.basis, Basis::Sampled);
    for (estimated, real) in
        [(estimate.nodes, solver.stats().nodes as f64), (estimate.solutions, solutions)]
    {
        assert!((0.5..2.0).contains(&(estimated / real)), "{estimated} against {real}");
    }
}
