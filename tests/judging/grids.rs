//! `solveur check`, on squares.

use crate::assert_prints;
use crate::check::{COMPLETED, GRID, NO, PYRAMID, SOLVABLE, assert_only_format_fails, check};

#[test]
fn names_the_place_and_nature_of_a_fault_in_a_grid() {
    assert_prints(check(&["--exact"], &[GRID, COMPLETED]), 0, "accepted");
    let turned = "2 2\n0 0 1 2 0 1\n1 0 0 3 1 1\n0 2 4 0 0 0\n4 3 0 0 1 0\n";
    for (output, fault) in [
        (turned.into(), "placed piece 1 was moved from (0,0)"),
        (
            COMPLETED.replace("0 0 3 1", "0 0 1 3"),
            "the east of (0,0) is 1, but the west of (0,1) is 3",
        ),
        (COMPLETED.replace("0 0 3 1", "0 0 1 3"), "piece 3 1 0 0 is flipped at (0,1)"),
        (
            COMPLETED.replace("3 0 0 4", "4 3 0 0"),
            "the south of (0,1) is 3, but the north of (1,1) is 4",
        ),
        (COMPLETED.replace("4 1 1", "4 1 0"), "pieces 3 and 4 share (1,0)"),
        (COMPLETED.replace("4 1 1", "4 -1 -1"), "piece 4 is not placed"),
        (COMPLETED.replace("4 1 1", "4 2 1"), "line 5: piece 4 lies off the board, at (2,1)"),
        (COMPLETED.replace("3 0 0 4 1 1\n", ""), "ends after 3 pieces, not 4"),
        (COMPLETED.replace("2 2\n", ""), "the line 'ROWS COLS' is missing"),
        ("1 1\n0 0 0 0 0 0\n".into(), "a grid of 1 x 1, not 2 x 2"),
        (NO.into(), COMPLETED),
    ] {
        let run = check(&["--lenient"], &[[GRID, SOLVABLE].concat(), [&output, PYRAMID].concat()]);
        assert!(run.stdout.contains("problem 2: right\n"), "{run:?}");
        assert_prints(run, 1, fault);
    }
}

#[test]
fn reads_grids_with_the_users_conventions() {
    let texts = ["1 2\n0 0 7 0 1 1\n7 0 0 0 -1 -1\n", "1 2\n0 0 7 0 1 1\n0 0 0 7 1 2\n"];
    let flags = ["--exact", "--sides", "NSEW", "--base", "1"];
    assert_prints(check(&flags, &texts), 0, "accepted");
    let stated = texts[1].replacen('\n', "\n# solveur rules 1: --sides NSEW --base 1\n", 1);
    assert_prints(check(&flags, &[texts[0], &stated]), 0, "accepted");
    let flipped = [SOLVABLE, &PYRAMID.replace("1 2", "2 1")];
    assert_prints(check(&flags, &flipped), 1, "piece 1 2 3 is flipped at (1,1)");
}

#[test]
fn grids_are_forgiven_what_pyramids_are() {
    let headless_echo = GRID.replace("2 2\n", "").replace("2 0 0 0", "2 0 -1 -1");
    for (output, reason) in [
        (format!("{}\0", COMPLETED.trim_end()), "line 5: other marks"),
        (format!("{COMPLETED}\0"), "line 6: text that is no answer"),
        (COMPLETED.replace('3', "3.0"), "line 3: other marks"),
        (COMPLETED.replace("4 1 1", "4 | 1 1 é"), "line 5: other marks"),
        (COMPLETED.replace('4', "\x1b[32m4\x1b[0m"), "line 4: terminal colours"),
        (format!("Solution : {COMPLETED}"), "line 1: text that is no answer"),
        (COMPLETED.replace("2 4 0", "ligne 2 de 2: 1 1\n2 4 0"), "line 4: text"),
        (format!("{headless_echo}{COMPLETED}"), "line 1: text that is no answer"),
    ] {
        assert_only_format_fails(GRID, &output, reason);
    }
}

#[test]
fn grids_are_judged_by_their_problems_rules() {
    let (row, rules) = ("1 2\n3 4 5 6 -1 -1\n1 6 2 7 -1 -1\n", ["--rim=free", "--no-turns"]);
    let right = "1 2\n3 4 5 6 0 1\n1 6 2 7 0 0\n";
    let turned = "1 2\n5 6 3 4 0 0\n2 7 1 6 0 1\n";
    assert_prints(check(&rules, &[row, right]), 0, "accepted");
    assert_prints(check(&rules, &[row, NO, right]), 1, "but there is a solution");
    assert_prints(check(&rules[..1], &[row, turned]), 0, "accepted");
    let fault = "line 1: piece 3 4 5 6 may not turn, but reads 5 6 3 4 at (0,0)";
    assert_prints(check(&rules, &[row, turned]), 1, fault);
    assert_prints(check(&["--rim=1"], &[row, right]), 1, "the rim must be 1, but the south");

    // The problem may state its rules. An answer need not, and cannot choose its own.
    let stating =
        |text: &str| text.replacen('\n', "\n# solveur rules 1: --rim free --no-turns\n", 1);
    assert_prints(check(&[], &[&stating(row), right]), 0, "accepted");
    assert_prints(check(&["--exact"], &[stating(row), stating(right)]), 0, "accepted");
    assert_prints(check(&["--exact"], &[&stating(row), right]), 1, "wrong format");
    assert_prints(check(&[], &[row, &stating(right)]), 1, "the rim must be 0");
}

#[test]
fn an_answer_may_keep_the_order_of_sides_that_its_problem_implies() {
    let problem = "1 2\n# solveur rules 1: --rim free --no-turns --sides WNES\n\
        6 3 4 5 -1 -1\n7 1 6 2 -1 -1\n";
    let (ours, theirs) = ("1 2\n3 4 5 6 0 1\n1 6 2 7 0 0\n", "1 2\n6 3 4 5 0 1\n7 1 6 2 0 0\n");
    assert_prints(check(&[], &[problem, ours, theirs]), 0, "accepted");
    assert_prints(check(&[], &[problem, theirs, ours]), 0, "accepted");
    let swapped = "1 2\n6 3 4 5 0 0\n7 1 6 2 0 1\n";
    assert_prints(check(&[], &[problem, swapped]), 1, "the east of (0,0) is 4, but the west");
}

#[test]
fn a_link_is_an_answer_where_there_is_no_other() {
    let link = |edges| format!("https://e2.bucas.name/#board_w=2&board_h=2&board_edges={edges}\n");
    let (right, other_colours) = (link("abcaaadbceaadaae"), link("awxaaaywxzaayaaz"));
    for output in
        [&right, &other_colours, &[&right, COMPLETED].concat(), &[COMPLETED, &right].concat()]
    {
        assert_only_format_fails(GRID, output, ": a link");
    }
    for (input, output, fault) in [
        (GRID, link("abcaaadbdaaeceaa"), "touching faces differ"),
        (GRID, link("abcaaadbceaaaaaa"), "piece 4 is not placed"),
        (GRID, link("abcaaadbceaaddde"), "is not in the problem"),
        (GRID, link("abc"), "unreadable answer: line 1: board_edges has 3 letters"),
        (SOLVABLE, right, "a grid instead of a pyramid"),
    ] {
        assert_prints(check(&["--lenient"], &[input, &output]), 1, fault);
    }
}
