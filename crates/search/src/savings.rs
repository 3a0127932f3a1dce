//! What each dead-end test and symmetry rule saves. Losing one changes no answer, only the nodes.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use super::tests::answer;
use super::*;
use puzzle::Board;
use puzzle::random::Random;
use puzzle::testing::puzzles;

const NO_SUPPLY: Pruning = Pruning { supply: false, neighbours: true };
const NO_NEIGHBOURS: Pruning = Pruning { supply: true, neighbours: false };

/// Bitboard up to four rows, blocks beyond.
fn usual() -> Tuning {
    Tuning { counts_by_table: false, ..Tuning::default() }
}

fn dfs() -> Tuning {
    Tuning { small: false, blocks: false, ..usual() }
}

fn planted<const S: usize>(
    board: Board<S>,
    values: u32,
    hints: usize,
    seeds: u64,
) -> Vec<Puzzle<S>> {
    let draw = |seed| {
        let random = &mut Random::new(seed);
        puzzles::scattered(board, &puzzles::tiling(board, 1..values + 1, random), hints, random)
    };
    (0..seeds).map(draw).collect()
}

/// The start of the order that a long search would take, with its symmetry rule or without.
fn start<const S: usize>(puzzle: &Puzzle<S>, tuning: Tuning, has_rule: bool) -> Cursor {
    let first = OnceLock::new();
    let mut solver = Solver { tuning: Tuning { probe_nodes: 0, ..tuning }, ..Solver::default() };
    let watch = &|progress: &Progress| _ = first.get_or_init(progress.cursor);
    answer(
        &mut solver,
        puzzle,
        Query::COUNT,
        Scope { watch: Some(watch), ..Scope::WHOLE },
        1 << 12,
    );
    let mut order = first.into_inner().expect("a long search reports its place").order;
    if !has_rule {
        order.symmetry = Symmetry::Kept;
    }
    Cursor { order, path: Vec::new(), solutions: 0, nodes: 0, round: 0 }
}

#[derive(Debug, Default)]
struct Cost {
    solutions: u128,
    nodes: u64,
    time: Duration,
}

/// Counts as users do or, given `has_rule`, along a stored order.
fn cost<const S: usize>(puzzles: &[Puzzle<S>], tuning: Tuning, has_rule: Option<bool>) -> Cost {
    let (mut solver, mut cost) = (Solver { tuning, ..Solver::default() }, Cost::default());
    for puzzle in puzzles {
        let cursor = has_rule.map(|has_rule| start(puzzle, tuning, has_rule));
        let scope = Scope { resume: cursor.as_ref(), ..Scope::WHOLE };
        let began = Instant::now();
        let (tally, _) = answer(&mut solver, puzzle, Query::COUNT, scope, u64::MAX);
        cost.time += began.elapsed();
        cost.solutions += tally.solutions;
        cost.nodes += solver.stats().nodes;
    }
    cost
}

#[track_caller]
fn assert_saves(with: Cost, without: Cost) {
    assert_eq!(with.solutions, without.solutions);
    assert!(1.01 * (with.nodes as f64) < without.nodes as f64, "{with:?} against {without:?}");
}

#[track_caller]
fn assert_test_saves<const S: usize>(puzzles: &[Puzzle<S>], tuning: Tuning, pruning: Pruning) {
    let without = cost(puzzles, Tuning { pruning, ..tuning }, None);
    assert_saves(cost(puzzles, tuning, None), without);
}

#[test]
fn the_supply_test_saves_nodes_on_each_engine() {
    let pyramids = planted(Board::pyramid(4), 12, 0, 5);
    assert_test_saves(&pyramids, usual(), NO_SUPPLY);
    assert_test_saves(
        &pyramids,
        Tuning { small: false, largest_blocks: true, ..usual() },
        NO_SUPPLY,
    );
    assert_test_saves(&pyramids, dfs(), NO_SUPPLY);
    assert_test_saves(&planted(Board::grid(5, 5), 8, 2, 5), dfs(), NO_SUPPLY);
}

/// Random pieces have many odd values. With overdrafts alone, each ratio falls below its bound.
#[test]
fn odd_values_add_to_what_the_supply_test_saves() {
    let draw = |seed| {
        let mut random = Random::new(seed);
        let pieces = (0..16).map(|_| [(); 3].map(|()| random.below(20) as u32));
        Puzzle::new(Board::pyramid(4), pieces.collect())
    };
    let pyramids: Vec<_> = (999..1099).map(draw).collect();
    let blocks = Tuning { small: false, largest_blocks: true, ..usual() };
    for (tuning, least) in [(usual(), 1.6), (blocks, 1.115), (dfs(), 1.78)] {
        let without = cost(&pyramids, Tuning { pruning: NO_SUPPLY, ..tuning }, None);
        let ratio = without.nodes as f64 / cost(&pyramids, tuning, None).nodes as f64;
        assert!(ratio > least, "{ratio} {tuning:?}");
    }
}

/// Blocks have no such test, nor has the dfs on an empty pyramid.
#[test]
fn the_neighbour_test_saves_nodes_on_each_engine_that_has_it() {
    assert_test_saves(&planted(Board::pyramid(4), 12, 0, 5), usual(), NO_NEIGHBOURS);
    assert_test_saves(&planted(Board::grid(5, 5), 8, 2, 5), dfs(), NO_NEIGHBOURS);
}

#[test]
fn each_symmetry_rule_saves_nodes_on_a_long_search() {
    fn check<const S: usize>(board: Board<S>, values: u32) {
        let puzzles = planted(board, values, 0, 5);
        for tuning in [usual(), dfs()] {
            let [with, without] = [true, false].map(|rule| cost(&puzzles, tuning, Some(rule)));
            assert_saves(with, without);
        }
    }
    check(Board::pyramid(3), 12);
    check(Board::pyramid(4), 16);
    check(Board::grid(5, 5), 9);
    check(Board::grid(4, 6), 9);
}

/// Without a rule, each solution would be met once for each turn of the board.
#[test]
fn the_bitboard_meets_one_turn_of_each_solution() {
    let plain = Puzzle::new(Board::pyramid(1), vec![[1, 2, 3]]);
    let Cost { solutions, nodes, .. } = cost(&[plain], usual(), None);
    assert_eq!((solutions, nodes), (3, 1));
}

#[test]
#[ignore = "a measurement: cargo test --release -p solveur-search savings -- --ignored --nocapture"]
fn print_the_table() {
    fn rows<const S: usize>(name: &str, puzzles: &[Puzzle<S>]) {
        let shown = |Cost { nodes, time, .. }| format!("{:.2e}, {time:.1?}", nodes as f64);
        for (engine, tuning) in [("usual", usual()), ("dfs", dfs())] {
            let cells = [
                (tuning, None),
                (Tuning { pruning: NO_SUPPLY, ..tuning }, None),
                (Tuning { pruning: NO_NEIGHBOURS, ..tuning }, None),
                (tuning, Some(true)),
                (tuning, Some(false)),
            ];
            let cells = cells.map(|(tuning, has_rule)| shown(cost(puzzles, tuning, has_rule)));
            println!("| {} x {name} | {engine} | {} |", puzzles.len(), cells.join(" | "));
        }
    }
    println!("\nNodes and time to count every solution of planted puzzles.\n");
    println!("| Puzzles | Engine | All tests | No supply | No neighbours | Cubes | No symmetry |");
    println!("|---|---|---|---|---|---|---|");
    rows("4 rows, 10 values", &planted(Board::pyramid(4), 10, 0, 20));
    rows("5 rows, 16 values", &planted(Board::pyramid(5), 16, 0, 2));
    rows("6 rows, 26 values", &planted(Board::pyramid(6), 26, 0, 3));
    rows("6x6, 6 colours", &planted(Board::grid(6, 6), 6, 0, 5));
    rows("7x7, 8 colours, 4 placed", &planted(Board::grid(7, 7), 8, 4, 5));
}

#[test]
#[ignore = "a measurement, which needs --release, --ignored and --nocapture"]
fn print_what_each_engine_is_worth() {
    let seconds = |puzzles: &[Puzzle<3>], tuning: Tuning| {
        let (mut solver, mut tiling) = (Solver { tuning, ..Solver::default() }, Vec::new());
        let start = Instant::now();
        for puzzle in puzzles {
            assert_eq!(solver.find(puzzle, &Limits::default(), &mut tiling), Outcome::Solved);
        }
        start.elapsed().as_secs_f64()
    };
    let planted = |rows, values, count| -> Vec<_> {
        (0..count).map(|seed| puzzles::planted(Board::pyramid(rows), values, seed)).collect()
    };
    let usual = Tuning::default();
    let without_small = Tuning { small: false, ..usual };

    // `hexagon` leaves values of 64 and more to `bitboard`.
    let three = planted(3, 10, 200_000);
    let mut large = three.clone();
    large.iter_mut().flat_map(|puzzle| puzzle.pieces.as_flattened_mut()).for_each(|v| *v += 64);
    println!("without hexagon: {:.2}", seconds(&large, usual) / seconds(&three, usual));
    let four = planted(4, 14, 50_000);
    println!("without bitboard: {:.2}", seconds(&four, without_small) / seconds(&four, usual));
    let (five, without_blocks) = (planted(5, 15, 1000), Tuning { blocks: false, ..usual });
    println!("without blocks: {:.2}", seconds(&five, without_blocks) / seconds(&five, usual));
}
