//! `solveur check`, as a teacher calls it.

use std::fs;

use crate::assert_prints;
use crate::common::{Run, TempDir, sample, solveur};

pub const SOLVABLE: &str =
    "  ^     ^     ^     ^\n 7 9   1 2   5 8   5 3\n/_6_\\ /_3_\\ /_4_\\ /_6_\\\n";
pub const PYRAMID: &str = "     ^\n    1 2\n   /_3_\\\n  ^  3  ^\n 4 55 66 7\n/_8_\\ /_9_\\\n";
pub const UNSOLVABLE: &str =
    "  ^     ^     ^     ^\n 1 2   4 5   7 8   A B\n/_3_\\ /_6_\\ /_9_\\ /_C_\\\n";
pub const NO: &str = "pas de solution.\n";
/// The pieces of `SOLVABLE`, laid in order.
const DRAFT: &str = "     ^\n    7 9\n   /_6_\\\n  ^  4  ^\n 1 28 55 3\n/_3_\\ /_6_\\\n";

pub const GRID: &str = "2 2\n0 1 2 0 0 0\n3 1 0 0 -1 -1\n0 2 4 0 -1 -1\n4 3 0 0 -1 -1\n";
pub const COMPLETED: &str = "2 2\n0 1 2 0 0 0\n0 0 3 1 0 1\n2 4 0 0 1 0\n3 0 0 4 1 1\n";

/// Checks texts: the input, the output, and the jury's answer if there is one.
pub fn check(flags: &[&str], texts: &[impl AsRef<[u8]>]) -> Run {
    let folder = TempDir::new();
    let names = &["in", "out", "ans"][..texts.len()];
    for (name, text) in names.iter().zip(texts) {
        folder.write(name, text);
    }
    folder.solveur(&[&["check"], flags, names].concat(), "")
}

/// Checks that the content is right, and that the format alone fails, for this reason.
#[track_caller]
pub fn assert_only_format_fails(input: &str, output: &str, reason: &str) {
    let run = check(&[], &[input, output]);
    assert!(!run.stdout.contains(" answer at"), "{run:?}");
    assert_prints(run, 1, reason);
    assert_prints(check(&["--lenient"], &[input, output]), 0, "accepted");
}

#[test]
fn accepts_any_solution_with_any_spacing() {
    let input = [SOLVABLE, UNSOLVABLE].concat();
    let turned = "^\n8 4\n/_5_\\\n^ 5 ^\n9 66 33 1\n/_7_\\ /_2_\\\n";
    let windows = format!("\u{feff}\n{PYRAMID}\t{NO}").replace('\n', "  \r\n\r\n");
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for output in [[turned, "pas de solution."].concat().as_bytes(), windows.as_bytes(), &utf16] {
        let report = check(&[], &[input.as_bytes(), output]).success();
        assert_eq!(report, "problem 1: right\nproblem 2: right\naccepted: 2 of 2 right\n");
    }
}

#[test]
fn names_the_place_and_nature_of_a_fault_in_a_pyramid() {
    let faces = "the right of (1,0) is 5, but the left of (1,1) is 0";
    for (output, fault) in [
        (PYRAMID.replace("55", "50"), faces),
        (PYRAMID.replace("1 2", "2 1"), "piece 1 2 3 is flipped at (0,0)"),
        (PYRAMID.replace('9', "Z"), "piece 6 7 Z at (1,2) is not in the problem"),
        (PYRAMID.replace("66 7", "66"), "unreadable answer: line 5: values on the line of sides"),
        ("^\n1 2\n/_3_\\\n".into(), "a pyramid of 1 row, not 2"),
        (COMPLETED.into(), "a grid instead of a pyramid"),
        ("limite atteinte.".into(), "gave up"),
        ("format incorrect.".into(), "the problem is well formed"),
        ("Segmentation fault".into(), "unreadable answer: line 1: text that is no answer"),
        (String::new(), "problem 1: missing answer"),
        (PYRAMID.repeat(3), "after problem 1: 2 extra answers at line 7"),
    ] {
        assert_prints(check(&["--lenient"], &[SOLVABLE, &output]), 1, fault);
    }
}

#[test]
fn the_awkward_answers_get_their_verdicts() {
    let case = |input: &str, output: &str| {
        let paths = [input, output].map(|name| sample(&format!("cases/{name}.txt")));
        solveur(&["check", &paths[0], &paths[1]], "")
    };
    let unknown = "piece 5 5 5 at (0,0) is not in the problem\nproblem 2: right\n";
    assert_prints(case("clean", "answer-unknown-pieces"), 1, unknown);
    assert_prints(case("reuse", "answer-reuses-a-piece"), 1, "piece 1 2 3 is used twice");
    let report = "\
problem 1: right content, wrong format: line 1: text that is no answer: 'Solution trouv\\xe9e :'
problem 2: right content, wrong format: line 12: 'Pas de solution' instead of 'pas de solution.'; \
line 13: text that is no answer: '\\x00\\x00'
rejected: 2 of 2 right, 2 in the wrong format
";
    assert_prints(case("clean", "answer-latin1"), 1, report);
}

#[test]
fn students_habits_are_faults_of_format_only() {
    let input = [SOLVABLE, UNSOLVABLE, SOLVABLE].concat();
    let stream = |pyramid: &str, no: &str| [pyramid, no, pyramid].concat();
    let ornate = PYRAMID.replace("^  3  ^", "^\\-3-/^").replace("\\ /", "\\v/");
    let other_draft = "^\n1 2\n/_3_\\\n^ 9 ^\n4 58 7A B\n/_6_\\ /_C_\\\n";
    let echoed = format!("{SOLVABLE}{PYRAMID}");
    let drafted = format!("{DRAFT}Résultat :{PYRAMID}");
    for (output, reason) in [
        (stream(&format!("Probleme 1 :\n{PYRAMID}"), NO), "line 1: text that is no answer"),
        (stream(&echoed, &format!("{UNSOLVABLE}{NO}")), "line 1: echoed pieces"),
        (stream(PYRAMID, "Pas de solution, 12 coup(s)\n"), "instead of 'pas de solution.'"),
        (
            stream(&ornate, "Ce probleme n'a pas de solution... :(\n"),
            "line 4: the pieces are drawn",
        ),
        (stream(&drafted, &format!("{other_draft}Pas de résultat trouvé !\n")), "unsolved first"),
        (stream(PYRAMID, NO.trim_end()), "line 7: text before the carets"),
        (stream(&PYRAMID.replace('5', "\x1b[1;31m5\x1b[0m"), NO), "line 5: terminal colours"),
        (stream(&PYRAMID.replace("  ^  3", "row 2 of 2\n  ^  3"), NO), "line 4: text"),
        (stream(PYRAMID, NO) + "3 10\n", "line 14: numbers that are no answer"),
    ] {
        assert_only_format_fails(&input, &output, reason);
    }
    let lone = "^\n1 2\n/_3_\\\n";
    assert_only_format_fails(&lone.repeat(2), &lone.repeat(4), "unsolved first");
    assert_only_format_fails(GRID, &[GRID, COMPLETED].concat(), "unsolved first");
    let by_cell = "2 2\n0 1 2 0 0 0\n0 0 3 1 0 1\n3 0 0 4 1 1\n2 4 0 0 1 0\n";
    assert_only_format_fails(GRID, by_cell, "not in the problem's order");
    assert_only_format_fails(GRID, &COMPLETED.replace("4 1 1", "4 (1,1)"), "line 5: other marks");
}

#[test]
fn a_trace_of_the_search_is_no_answer() {
    let wordy_no = "Ce probleme n'a pas de solution... :(\n";
    for trace in ["debug: no solution yet, searching\n", "depth 3: no solution, backtracking\n"] {
        assert_only_format_fails(SOLVABLE, &(trace.repeat(100) + PYRAMID), "line 1: text");
        assert_only_format_fails(GRID, &[trace, COMPLETED].concat(), "line 1: text");
        for no in [NO, wordy_no] {
            let output = [trace, no, trace, PYRAMID, trace, trace, no].concat();
            assert_only_format_fails(
                &[UNSOLVABLE, SOLVABLE, UNSOLVABLE].concat(),
                &output,
                "line 1: text",
            );
        }
    }
    assert_prints(check(&["--lenient"], &[SOLVABLE, wordy_no]), 1, "but there is a solution");
}

#[test]
fn faults_are_told_in_french() {
    let fault = "problème 1 : réponse fausse à la ligne 1 : deux faces en contact diffèrent : \
        le côté droit de (1,0) vaut 5, mais le côté gauche de (1,1) vaut 0";
    assert_prints(check(&["--language=fr"], &[SOLVABLE, &PYRAMID.replace("55", "50")]), 1, fault);
}

#[test]
fn leniency_forgives_no_hedging() {
    let denied_after_a_draft = [DRAFT, "Pas de résultat trouvé !\n"].concat();
    for output in [DRAFT, &denied_after_a_draft, &[NO, PYRAMID].concat(), &[PYRAMID, NO].concat()] {
        assert_prints(check(&["--lenient"], &[SOLVABLE, output]), 1, "rejected");
    }
}

#[test]
fn exact_demands_our_bytes() {
    let (input, ours) = ([SOLVABLE, UNSOLVABLE].concat(), format!("{PYRAMID}\n{NO}"));
    assert_prints(check(&["--exact"], &[&input, &ours]), 0, "accepted");
    for (output, line) in [
        (ours.replace('\n', "\r\n"), 1),
        (format!("\u{feff}{ours}"), 1),
        (format!("\n{ours}"), 1),
        (ours.replace("    1 2", "1 2"), 2),
        (ours.replace("66 7", "66\t7"), 5),
        (ours.replace("\n\n", "\n"), 7),
        (ours.replace("\n\n", "\n \n"), 7),
        (ours.trim_end().into(), 8),
        (format!("{ours}\n"), 9),
    ] {
        assert_prints(check(&[], &[&input, &output]), 0, "accepted");
        let fault = format!("right content, wrong format: line {line}:");
        assert_prints(check(&["--exact"], &[&input, &output]), 1, &fault);
    }
    let course = solveur(&["--layout", "course"], SOLVABLE).success();
    assert_prints(check(&["--exact", "--layout", "course"], &[SOLVABLE, &course]), 0, "accepted");
    let twins = ["1 2\n0 1 0 0 -1 -1\n0 1 0 0 -1 -1\n", "1 2\n0 0 0 1 0 1\n0 1 0 0 0 0\n"];
    assert_prints(check(&[], &twins), 0, "accepted");
    assert_prints(check(&["--exact"], &twins), 1, "row order");
}

#[test]
fn a_false_no_is_shown_a_solution() {
    let found = format!("but there is a solution\n{}", solveur(&[], SOLVABLE).success());
    assert_prints(check(&[], &[SOLVABLE, NO]), 1, &found);
    assert_prints(check(&["--node-limit", "0"], &[SOLVABLE, NO, PYRAMID]), 1, PYRAMID);
}

#[test]
fn the_jurys_faults_are_never_the_contestants() {
    let wrong = PYRAMID.replace("55", "50");
    for (texts, cause) in [
        ([SOLVABLE, PYRAMID, &wrong], "the jury's answer at line 1 is wrong: touching faces"),
        ([SOLVABLE, &wrong, &wrong], "the jury's answer at line 1 is wrong"),
        ([SOLVABLE, PYRAMID, NO], "the contestant's solution is valid"),
        ([SOLVABLE, PYRAMID, ""], "the jury's answer is missing"),
        ([UNSOLVABLE, NO, &NO.repeat(2)], "problem 2: jury failure: there is no such problem"),
    ] {
        assert_prints(check(&[], &texts), 3, cause);
    }
    let hard = ["generate", "triominos", "--rows", "6", "--values", "30", "--seed", "1"];
    let hard = solveur(&hard, "").success();
    assert_prints(check(&["--node-limit", "5"], &[&hard, NO]), 3, "within --node-limit");
    assert_prints(check(&[], &[UNSOLVABLE, NO, "limite atteinte."]), 0, "accepted");
}

#[test]
fn a_malformed_problem_blames_the_contestant_only_if_the_jury_meant_it() {
    let input = fs::read_to_string(sample("cases/damaged.txt")).unwrap();
    let ours = solveur(&[], &input).stdout;
    assert_prints(check(&["--exact"], &[&input, &ours]), 0, "accepted: 4 of 4");
    let naive = ours.replace("format incorrect.", "pas de solution.");
    assert_prints(check(&[], &[&input, &naive]), 3, "of the input");
    assert_prints(check(&[], &[&input, &naive, &ours]), 1, "rejected: 2 of 4");
}

#[test]
fn floods_and_binary_output_get_a_short_report() {
    let binary: Vec<u8> =
        (0..1u32 << 20).map(|at| (at.wrapping_mul(2_654_435_761) >> 24) as u8).collect();
    let rows = "^ 1 ^\n1 11 11 1\n/_1_\\ /_1_\\\n".repeat(20_000);
    for output in [binary, NO.repeat(50_000).into(), rows.into(), vec![b'^'; 1 << 20]] {
        let run = check(&["--lenient"], &[SOLVABLE.as_bytes(), &output]);
        assert!(run.status == 1 && run.stdout.len() < 500, "{run:?}");
    }
}

#[test]
fn wrong_usage_is_status_2() {
    let folder = TempDir::new();
    folder.write("in", SOLVABLE);
    folder.write("empty", "");
    assert_eq!(folder.solveur(&["check", "in", "-"], PYRAMID).status, 0);
    for (arguments, message) in [
        (&["in"][..], "expected INPUT OUTPUT"),
        (&["in", "absent"], "absent: No such file"),
        (&["in", "."], ".: Is a directory"),
        (&["empty", "in"], "empty: no problem found"),
        (&["-", "-"], "only one file"),
        (&["--lenent", "in", "in"], "unknown option '--lenent'"),
        (&["--lenient", "--exact", "in", "in"], "cannot be used with"),
    ] {
        folder.solveur(&[&["check"], arguments].concat(), "").says(2, message);
    }
}

#[test]
fn the_total_can_stand_alone_and_french_leaves_no_english() {
    let folder = crate::common::TempDir::new();
    let lone = "  ^\n 1 2\n/_3_\\\n";
    folder.write("in", [lone; 2].join("\n"));
    folder.write("out", format!("Bonjour\n{lone}"));
    folder.write("ans", lone);
    let total = folder.shell("solveur check --total in out");
    assert_eq!(
        (total.status, &*total.stdout),
        (1, "rejected: 1 of 2 right, 1 in the wrong format\n")
    );
    let french = folder.shell("solveur check --language fr in out ans").stdout;
    let ending = "problème 2 : échec du jury : la réponse du jury manque\n\
        échec du jury : 1 juste sur 2, 1 au format incorrect\n";
    assert!(french.ends_with(ending), "{french}");
}
