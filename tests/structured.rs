//! Puzzles as setters make them. Limits are in nodes, so the machine's speed plays no part.

mod common;

use std::fs;

use common::{Run, sample, solveur};

/// About half a second of search.
const NODES: &str = "--node-limit=25000000";

fn explained(path: &str) -> Run {
    solveur(&[NODES, "--explain", path], "")
}

fn structured(name: &str) -> String {
    sample(&format!("structured/{name}.txt"))
}

#[test]
fn impossible_samples_are_refuted() {
    let pyramids =
        ["tri5-dominant-value", "tri5-two-families", "tri6-two-families", "tri8-four-kinds"];
    for name in pyramids.into_iter().chain(["sq7-dominant-mirror", "sq2x40-dominant-swap"]) {
        assert_eq!(explained(&structured(name)).success(), "pas de solution.\n", "{name}");
    }
}

#[test]
fn the_worst_finds_of_the_adversary_are_refuted() {
    let four = include_str!("../testdata/adversary-4-rows.txt");
    for finds in [four, include_str!("../testdata/adversary-5-rows.txt")] {
        let answers = solveur(&["--node-limit=4e7"], finds).success();
        assert_eq!(answers.matches("pas de solution.").count(), finds.matches("\\\n").count());
    }
}

#[test]
fn planted_samples_are_solved_alike_by_any_number_of_threads() {
    for name in ["tri6-bands-planted", "sq8-two-families-planted"] {
        let path = structured(name);
        let [one, three] =
            ["1", "3"].map(|n| solveur(&[NODES, "--threads", n, &path], "").success());
        assert_eq!(one, three, "{name}");
        assert_ne!(one, "pas de solution.\n", "{name}");
    }
}

#[test]
fn an_explanation_names_the_values_of_its_argument() {
    explained(&structured("tri5-two-families"))
        .says(0, "in place of values 0, 1 and 2, and another in place of values A, B and C");
    explained(&sample("dialects/typo-explain.txt"))
        .says(0, "colour 1 is on 5 faces and colour 4 is on 5 faces");
}

#[test]
fn puzzles_of_few_kinds_are_counted_by_table() {
    for (request, count) in [
        ("--rows=4 --values=3", "683444775"),
        ("--rows=5 --values=2", "208876386849"),
        ("--rows=7 --values=2", "30120525561303188578044"),
    ] {
        let words: Vec<_> =
            ["generate", "triominos", "--seed=1"].into_iter().chain(request.split(' ')).collect();
        let problem = solveur(&words, "").success();
        assert_eq!(solveur(&["--count", NODES], &problem).success().trim(), count);
        let estimate = solveur(&["estimate"], &problem).success();
        assert!(estimate.contains(&format!("solutions {count} (counted)")), "{estimate}");
    }
}

#[test]
fn the_estimate_of_a_puzzle_of_few_kinds_promises_no_quick_end() {
    let problem = fs::read(structured("tri16-three-kinds")).unwrap();
    let estimate = solveur(&["estimate"], problem).success();
    let nodes: f64 = estimate.split(' ').nth(1).unwrap().parse().unwrap();
    // A search of this many nodes is known not to end.
    assert!(nodes > 1e9 || estimate.contains("disagree too much to tell"), "{estimate}");
    assert!(nodes > 1e7 && estimate.contains("it tells little"), "{estimate}");
}
