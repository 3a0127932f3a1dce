//! Exported suites, marking schemes, and the suites of the squares assignment.

use std::fs;

use crate::assert_prints;
use crate::common::{Run, TempDir, sample};

const ALWAYS_NO: &str = "echo pas de solution.";
const LONE: &str = "  ^\n 1 2\n/_3_\\\n";

/// Grades a line of shell, which gets any arguments as `$1` and so on.
fn grade(folder: &TempDir, options: &str, script: &str) -> Run {
    folder.write("program", script);
    folder.shell(&format!("solveur grade --time-limit 60 {options} -- sh program"))
}

/// The tiers that a run did not pass.
fn lost(run: Run) -> Vec<String> {
    assert!(run.status < 2, "{run:?}");
    let tiers = run.stdout.lines().filter(|line| !line.starts_with(' ') && !line.contains(':'));
    let lost = tiers.filter(|line| !line.ends_with(" pass"));
    lost.map(|line| line.split(' ').next().unwrap().into()).collect()
}

#[test]
fn an_exported_suite_is_marked_as_its_scheme_says() {
    let folder = TempDir::new();
    let tiers = "--tiers rows-1,rows-2,mirror";
    folder.shell(&format!("solveur grade --export exam {tiers}")).says(0, "wrote 3 tiers");
    assert_prints(grade(&folder, "--tests exam --exact", "solveur"), 0, "100/100 (3 of 3");
    assert_prints(grade(&folder, "--tests exam", ALWAYS_NO), 1, "score: 0/100 (1 of 3");
    assert_prints(grade(&folder, "--puzzle squares --rows 3", ALWAYS_NO), 1, "score: 0/100");
    assert_prints(grade(&folder, "--tests exam", "echo Bonjour; solveur"), 1, "score: 90/100");
    folder.write(
        "exam/scheme.ini",
        folder.read("exam/scheme.ini").replace("out-of = 100", "out-of = 20"),
    );
    assert_prints(grade(&folder, "--tests exam", "echo Bonjour; solveur"), 1, "score: 18/20");
    folder.shell(&format!("solveur grade --export exam {tiers}")).says(2, "not empty");
}

#[test]
fn always_saying_no_earns_nothing_even_if_most_tests_have_no_solution() {
    let (folder, tiers) = (TempDir::new(), "--tiers rows-1,unsolvable,mirror");
    folder.shell(&format!("solveur grade --export exam {tiers}; rm exam/scheme.ini")).success();
    for options in [tiers, "--tests exam", "--task all --tiers several,unsolvable"] {
        assert_prints(grade(&folder, options, ALWAYS_NO), 1, "score: 0/100");
    }
    assert_prints(
        grade(&folder, "--task count --tiers several,unsolvable", "echo 0"),
        1,
        "score: 0/100",
    );
    let solves_one_row =
        format!("solveur >out; [ $(grep -c . out) -le 3 ] && cat out || {ALWAYS_NO}");
    assert_prints(grade(&folder, &format!("{tiers},rows-3"), &solves_one_row), 1, "score: 50/100");
    folder.write("exam/Scheme.ini", "version = 1");
    assert_prints(grade(&folder, "--tests exam", ALWAYS_NO), 1, "score: 66/100");
    folder.write("exam/scheme.ini.txt", "version = 2");
    grade(&folder, "--tests exam", ALWAYS_NO).says(2, "keep only one");
}

#[test]
fn an_export_draws_a_seed_and_records_it() {
    let folder = TempDir::new();
    let script = "set -e; export='solveur grade --tiers rows-3 --export'; $export a; $export b
        $export again $(grep -o -e '--seed [0-9]*' a/scheme.ini); diff -r a again
        ! diff -r a/rows-3 b/rows-3";
    folder.shell(script).success();
}

/// The sample is version 1 of the scheme.
#[test]
fn a_scheme_sets_weights_partial_credit_costs_and_limits() {
    let folder = TempDir::new();
    for (tier, values) in [("heavy", "AB"), ("partial", "AAAZ"), ("chatty", "C"), ("denied", "N")] {
        fs::create_dir_all(folder.path().join("exam").join(tier)).unwrap();
        for (number, value) in values.chars().enumerate() {
            let problem = LONE.replace('1', &value.to_string());
            folder.write(&format!("exam/{tier}/{number}.in"), problem);
        }
    }
    fs::copy(sample("judging/scheme-v1.ini"), folder.path().join("exam/scheme.ini")).unwrap();
    let script = "case $(cat \"$1\") in *Z*) exit;; *C*) echo Hi;; *N*) echo pas de solution.; exit
        esac; cat \"$1\"";
    // Out of 10: 5 + 2 * 3/4 + 2 * 3/4 - 1 * 2.
    let total = "score: 60/100 (1 of 4 tiers); on content alone: 65/100";
    assert_prints(grade(&folder, "--tests exam", script), 1, total);
    let late = folder.shell("solveur grade --tests exam --tiers denied -- sh -c 'sleep 100'");
    assert_prints(late, 1, "still running after 0.2 s");
    folder.write("exam/scheme.ini", "\n[hevy]\n");
    grade(&folder, "--tests exam", script).says(2, "scheme.ini:2: no folder or file of tests");
}

#[test]
fn a_solver_of_hexadecimal_values_loses_one_tier() {
    let (folder, tiers) = (TempDir::new(), "--tiers rows-1,rows-3,alphabet");
    assert_eq!(lost(grade(&folder, tiers, "tr G-Z 0 | solveur")), ["alphabet"]);
    let decimal = format!("{tiers},speed --values 10");
    assert_eq!(lost(grade(&folder, &decimal, "tr A-Z 0 | solveur")), ["alphabet"]);
}

#[test]
fn a_replay_leaves_its_tests_as_they_are_and_prose_is_no_test() {
    let folder = TempDir::new();
    grade(&folder, "--tiers rows-1", ALWAYS_NO);
    folder.write("counterexamples/README.txt", format!("Such as:\n{LONE}"));
    folder.write("counterexamples/notes.txt", "Hand in by Friday.\n");
    folder.write("own.in", LONE);
    for options in ["--tests counterexamples", "--tests ./counterexamples/", "--tests ."] {
        assert_prints(grade(&folder, options, "cat"), 0, "1 of 1 tiers");
    }
    assert_prints(grade(&folder, "--tests counterexamples", ALWAYS_NO), 1, "0 of 1 tiers");
    let names = folder.shell("LC_ALL=C ls counterexamples").success();
    assert_eq!(names, "README.txt\nnotes.txt\nrows-1.txt\n");
}

#[test]
fn a_program_that_ignores_placed_pieces_loses_their_tiers() {
    let (folder, ignores) = (TempDir::new(), "awk 'NF == 6 { $5 = $6 = -1 } 1' \"$1\" | solveur");
    assert_prints(grade(&folder, "--puzzle squares", "solveur \"$1\""), 0, "12 of 12 tiers");
    let options = "--puzzle squares --tiers small,medium,oblong,placed,dead-ends";
    assert_eq!(lost(grade(&folder, options, ignores)), ["placed", "dead-ends"]);
}

#[test]
fn saying_no_to_every_large_grid_earns_no_marks_for_speed() {
    let gives_up =
        "read -r rows _ <\"$1\"; [ $rows -gt 5 ] && echo pas de solution. || solveur \"$1\"";
    let run = grade(&TempDir::new(), "--puzzle squares --tiers small,speed", gives_up);
    // The tier `small` weighs 6, and `speed` 10.
    assert_prints(run, 1, "score: 37/100");
}

#[test]
fn lists_and_counts_have_suites() {
    let folder = TempDir::new();
    for suite in ["--task all --tiers unique,duplicates", "--task count --puzzle squares"] {
        assert_prints(grade(&folder, suite, "solveur \"$@\""), 0, "100/100");
        assert_prints(grade(&folder, suite, "solveur --up-to-rotation \"$@\""), 1, "each turn");
    }
}

#[test]
fn a_validator_is_caught_on_what_it_does_not_look_at() {
    let (folder, task) = (TempDir::new(), "--task validePuzzle");
    assert_prints(grade(&folder, task, "solveur validate \"$1\" >/dev/null 2>&1"), 0, "100/100");
    let in_words = "solveur validate \"$1\" >/dev/null 2>&1 && echo valide || echo non valide";
    assert_prints(grade(&folder, "--task validePuzzle --tiers cells", in_words), 0, "100/100");
    let no_rim = grade(&folder, task, "solveur validate --rim free \"$1\"");
    assert_eq!(lost(no_rim), ["rim", "partial", "oblong"]);
    for always in ["true", "false"] {
        assert_prints(grade(&folder, task, always), 1, "score: 0/100");
    }
}

#[test]
fn a_generator_must_write_a_solvable_grid_of_the_size_asked() {
    let (folder, task) = (TempDir::new(), "--task creepuzzle");
    assert_prints(grade(&folder, task, "solveur creepuzzle --seed 1 \"$@\""), 0, "100/100");
    let some = "--task creepuzzle --tiers small,oblong,strips";
    let transposed = grade(&folder, some, "solveur creepuzzle --seed 1 $2 $1 $3");
    assert_eq!(lost(transposed), ["oblong", "strips"]);
    let random = "solveur creepuzzle --seed 1 --kind random \"$@\"";
    assert_prints(
        grade(&folder, "--task creepuzzle --tiers small", random),
        1,
        "the grid has no solution",
    );
}
