//! A habit is charged once, is named, and hides no other fault.

use crate::assert_prints;
use crate::common::{Run, TempDir};

/// Grades a line of shell on a few cheap tiers.
fn grade(options: &str, script: &str) -> Run {
    let folder = TempDir::new();
    folder.write("program", script);
    let usual = "--tiers rows-1,rows-2 --time-limit 60 --output-limit 1";
    folder.shell(&format!("solveur grade {usual} {options} -- sh program"))
}

#[test]
fn each_habit_costs_its_stated_part() {
    let endless =
        "solveur >out; cat out; while :; do cat out out out out >more; mv more out; cat out; done";
    for (script, habit, score) in [
        ("solveur >out; cat out out", "does not stop at the end of the input", 95),
        ("solveur; echo pas de solution.; kill -SEGV $$", "does not stop at the end", 95),
        (endless, "does not stop at the end of the input", 95),
        ("solveur; kill -SEGV $$", "crashes after its answers", 95),
        ("solveur; echo EOFError >&2; exit 1", "crashes after its answers", 95),
        ("solveur \"${1-absent}\"", "takes a file name in place of standard input", 90),
        ("solveur \"${1-absent}\"; kill -SEGV $$", "takes a file name", 85),
    ] {
        let run = grade("--tiers rows-2", script);
        assert!(run.stdout.contains(habit), "{script}: {run:?}");
        assert_prints(
            run,
            1,
            &format!("score: {score}/100 (1 of 1 tiers); on content alone: 100/100"),
        );
    }
    assert_prints(grade("", "solveur >out; cat out out"), 1, "score: 95/100 (2 of 2 tiers)");
    assert_prints(grade("--lenient", "solveur; kill -SEGV $$"), 0, "costs nothing");
}

#[test]
fn a_habit_hides_no_wrong_answer() {
    let run = grade("", "solveur | sed '5,$y/0123456789ABCDEF/ZZZZZZZZZZZZZZZZ/'; kill -SEGV $$");
    assert!(run.stdout.contains("rows-1  3/3  pass"), "{run:?}");
    assert_prints(run, 1, "is not in the problem");
    assert_prints(grade("", "echo pas de solution.; solveur"), 1, "score: 0/100");
}

#[test]
fn a_scheme_sets_the_costs_and_version_1_knows_no_habit() {
    let folder = TempDir::new();
    folder.shell("solveur grade --export exam --tiers rows-2").success();
    let grade = "solveur grade --tests exam --time-limit 60 sh -c 'solveur; kill -SEGV $$'";
    folder.write("exam/scheme.ini", "crash-at-exit-cost = 30%");
    assert_prints(folder.shell(grade), 1, "score: 70/100");
    folder.write("exam/scheme.ini", "version = 1");
    assert_prints(folder.shell(grade), 1, "score: 0/100");
}

#[test]
fn another_order_of_sides_is_found_and_is_free() {
    let options = "--puzzle squares --tiers small,oblong";
    assert_prints(grade(options, "solveur --sides NSWE \"$1\""), 0, "in the order NSWE");
    let options = "--task validePuzzle --tiers edges,oblong --language fr";
    assert_prints(
        grade(options, "solveur validate --sides WNES \"$1\" >/dev/null 2>&1"),
        0,
        "l'ordre ONES",
    );
}
