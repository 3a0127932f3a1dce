//! `solveur optimise`, as a user runs it.

mod common;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};

use common::{SOLVEUR, TempDir, sample, solveur};

const METHODS: [&str; 3] = ["beam", "anneal", "genetic"];

const SOLVABLE: &str = "2 2\n1 1 0 0\n1 2 0 0\n2 2 0 0\n2 1 0 0\n";
/// Colours 3 and 4 appear once each, so one edge cannot match.
const NEAR_MISS: &str = "2 2\n1 1 0 0\n1 1 0 0\n1 3 0 0\n4 1 0 0\n";
const NO_CORNER: &str = "2 2\n1 1 0 0\n1 1 0 0\n1 1 0 0\n0 1 0 1\n";

fn optimise(method: &str, more: &[&str], input: &str) -> common::Run {
    solveur(&[&["optimise", "--seed", "1", "--method", method], more].concat(), input)
}

fn generate(words: &str) -> String {
    solveur(&format!("generate {words} --seed 1").split(' ').collect::<Vec<_>>(), "").success()
}

fn hard_grid() -> String {
    generate("squares --size 14x14 --colours 16")
}

/// The matched edges of a printed grid, counted here.
fn matched(configuration: &str) -> usize {
    let numbers = |line: &str| line.split(' ').map(|word| word.parse().unwrap()).collect();
    let pieces: Vec<Vec<u32>> = configuration.lines().skip(1).map(numbers).collect();
    let pairs = pieces.iter().flat_map(|one| pieces.iter().map(move |other| (one, other)));
    let across = |a: &[u32], b: &[u32]| [a[4], a[5] + 1, a[1]] == [b[4], b[5], b[3]];
    let down = |a: &[u32], b: &[u32]| [a[4] + 1, a[5], a[2]] == [b[4], b[5], b[0]];
    pairs.filter(|(one, other)| across(one, other) || down(one, other)).count()
}

#[test]
fn a_unique_solution_is_printed_as_solve_prints_it() {
    for puzzle in ["triominos --rows 3 --values 12", "squares --size 3x4 --colours 6"] {
        let problems = generate(&format!("{puzzle} --kind unique --count 3"));
        let solutions = solveur(&[], &problems).success();
        for method in METHODS {
            assert_eq!(optimise(method, &[], &problems).says(0, "(perfect;").stdout, solutions);
        }
    }
}

#[test]
fn an_unsolvable_puzzle_gets_its_best_board() {
    for method in METHODS {
        for limit in [["--node-limit", "1e5"], ["--time-limit", "0.3"]] {
            let run = optimise(method, &limit, NEAR_MISS).says(0, "<stdin>:1: 3/4 edges match");
            assert_eq!(matched(&run.stdout), 3);
        }
    }
}

#[test]
fn the_score_is_that_of_the_printed_board_whatever_the_budget() {
    let grid = hard_grid();
    for method in METHODS {
        for limit in ["--node-limit=0", "--node-limit=3e5", "--time-limit=0", "--time-limit=0.3"] {
            let run = optimise(method, &[limit, "--threads=3"], &grid);
            let score = format!(": {}/364 edges match", matched(&run.stdout));
            assert_eq!(run.says(0, &score).stdout.lines().count(), 197);
        }
    }
}

#[test]
fn placed_pieces_stay_even_in_conflict() {
    let grid = "2 2\n0 1 1 0 0 0\n0 0 1 2 0 1\n1 1 0 0\n1 1 0 0\n";
    for method in METHODS {
        let run = optimise(method, &[], grid).says(0, "3/4 edges match (no board has more");
        assert!(run.stdout.starts_with("2 2\n0 1 1 0 0 0\n0 0 1 2 0 1\n"));
    }
}

#[test]
fn pieces_that_cannot_form_a_rim_are_refused_with_the_cause() {
    for (grid, cause) in [
        (NO_CORNER, "it needs 4 unplaced pieces with two adjacent 0s, and has 3"),
        (
            "1 3\n0 0 0 1\n0 0 0 1\n0 0 1 1\n",
            "it needs 3 unplaced pieces with two opposite 0s, and has 2",
        ),
        ("1 2\n0 0 0 1 0 0\n0 0 0 1\n", "the piece placed at (0,0) shows a colour on it"),
    ] {
        let message = format!("<stdin>:1: the pieces cannot form a rim: {cause}");
        assert_eq!(optimise("beam", &["--sides=NESW"], grid).says(1, &message).stdout, "");
    }
}

#[test]
fn a_stream_goes_on_after_a_bad_problem() {
    let alone = |grid| optimise("anneal", &["--node-limit=1e4"], grid).success();
    let stream = [SOLVABLE, NO_CORNER, "1 2\n0 0 0 1\n\n", NEAR_MISS].concat();
    let run = optimise("anneal", &["--node-limit=1e4", "--sides=NESW"], &stream)
        .says(2, "<stdin>:6: the pieces");
    assert_eq!(
        run.stdout,
        [alone(SOLVABLE), "format incorrect.\n".into(), alone(NEAR_MISS)].join("\n")
    );
}

#[test]
fn wrong_usage_and_empty_input_are_errors() {
    optimise("tabu", &[], SOLVABLE).says(2, "anneal");
    optimise("anneal", &["--no-crossover"], SOLVABLE).says(2, "needs --method genetic");
    optimise("beam", &["--steps=9"], SOLVABLE).says(2, "--steps needs --method anneal");
    optimise("genetic", &["--population=1"], SOLVABLE).says(2, "a whole number from 2");
    optimise("anneal", &["--final-temperature=0"], SOLVABLE).says(2, "a number above 0");
    optimise("beam", &[], "").says(2, "no problem found");
}

#[test]
fn each_setting_of_a_method_takes_effect() {
    let grid = hard_grid();
    for (method, settings) in [
        ("anneal", &["--initial-temperature=9", "--final-temperature=0.6", "--steps=1"][..]),
        ("genetic", &["--final-temperature=0.6", "--population=200", "--mutation-rate=0"]),
    ] {
        let board = |more: &[&str]| {
            optimise(method, &[more, &["--node-limit=5e5"]].concat(), &grid).success()
        };
        let usual = board(&[]);
        for setting in settings {
            assert_ne!(board(&[setting]), usual, "{method} {setting}");
        }
        assert!(matched(&board(&["--final-temperature=0.6"])) < matched(&usual), "{method}");
    }
}

#[test]
fn every_method_honours_the_rules() {
    for rules in ["--rim free", "--rim 7", "--no-turns", "--rim free --no-turns"] {
        let grid = generate(&format!("squares --size 3x3 --colours 6 {rules}"));
        for method in METHODS {
            let board = optimise(method, &["--node-limit=1e7"], &grid).says(0, "(perfect;").stdout;
            let folder = TempDir::new();
            let files = [folder.write("grid", &grid), folder.write("board", board)];
            solveur(&["check", &files[0], &files[1]], "").success();
        }
    }
}

#[test]
fn a_drawn_seed_is_reported_and_repeats_the_run() {
    let grid = hard_grid();
    let first = solveur(&["optimise", "--node-limit=1e5"], &grid);
    let seed = first.stderr.split(' ').nth(2).unwrap();
    let again = solveur(&["optimise", "--node-limit=1e5", "--seed", seed], &grid);
    assert_eq!(again.success(), first.success());
}

#[test]
fn the_trace_climbs_to_each_printed_score() {
    let folder = TempDir::new();
    let words = ["optimise", "--node-limit=2e5", "--trace=score.csv"];
    let boards = folder.solveur(&words, hard_grid() + NEAR_MISS).success();
    let (trace, kept) = (folder.read("score.csv"), sample("trace-v1.csv"));
    assert_eq!(trace.lines().next(), fs::read_to_string(kept).unwrap().lines().next());
    let numbers = |line: &str| line.split(',').map(|word| word.parse().unwrap()).collect();
    let rows: Vec<Vec<f64>> = trace.lines().skip(1).map(numbers).collect();
    let curves: Vec<_> = rows.chunk_by(|one, other| one[0] == other[0]).collect();
    assert_eq!(curves.len(), 2);
    for (curve, board) in curves.into_iter().zip(boards.split("\n\n")) {
        assert!((1..4).all(|column| curve.is_sorted_by_key(|row| row[column])), "{trace}");
        assert_eq!(curve[curve.len() - 1][3], matched(board) as f64);
    }
}

#[test]
fn a_trace_that_cannot_be_written_is_refused_before_the_work() {
    let folder = TempDir::new();
    folder.write("grid.txt", NEAR_MISS);
    let refusal = |words, cause| folder.shell(&format!("solveur optimise {words}")).says(2, cause);
    refusal("--trace missing/score.csv grid.txt", "missing/score.csv: No such file");
    refusal("--trace grid.txt ./grid.txt", "would overwrite the input");
    refusal("--trace grid.txt < grid.txt", "would overwrite the input");
    assert_eq!(folder.read("grid.txt"), NEAR_MISS);
}

#[test]
fn a_signal_prints_the_best_board_and_ends_the_stream() {
    for method in METHODS {
        let folder = TempDir::new();
        let trace = folder.write("score.csv", "");
        let mut child = Command::new(SOLVEUR)
            .args(["optimise", "--method", method, "--time-limit=600", "--trace", &trace])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all((hard_grid() + SOLVABLE).as_bytes()).unwrap();
        while folder.read("score.csv").lines().count() < 4 {
            assert_eq!(child.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(5));
        }
        folder.shell(&format!("kill -TERM {}", child.id())).success();
        let output = child.wait_with_output().unwrap();
        let [board, messages] =
            [output.stdout, output.stderr].map(|b| String::from_utf8(b).unwrap());
        assert_eq!((output.status.code(), board.lines().count()), (Some(143), 197));
        assert!(messages.contains(&format!("{}/364 edges match (interrupted", matched(&board))));
    }
}
