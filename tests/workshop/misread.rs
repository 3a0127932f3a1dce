//! Files that could be misread are read whole or refused, and a real "no" stays plain.

use crate::common::{TempDir, sample};
use crate::{PARTIAL, run};

const NO: &str = "pas de solution.\n";
const REFUSED: &str = "format incorrect.\n";

fn file(name: &str) -> String {
    std::fs::read_to_string(sample(&format!("misread/{name}"))).unwrap()
}

#[test]
fn every_command_refuses_another_order_of_sides() {
    let list = file("nswe-list.txt");
    for command in
        ["solve", "--count", "estimate", "optimise --seed 1", "hint", "show", "convert --to config"]
    {
        run(command, &list).says(2, "fit better with --sides NSWE");
    }
    run("validate", &list).says(1, "--sides NSWE");
    assert_eq!(run("--count --sides NSWE", &list).success(), "4\n");
}

#[test]
fn a_misread_test_is_a_jury_failure() {
    let folder = TempDir::new();
    let input = folder.write("input", file("nswe-list.txt"));
    for answer in [NO, REFUSED] {
        let output = folder.write("output", answer);
        for jury in ["", &output] {
            let checked = run(&format!("check {input} {output} {jury}"), "");
            let said = checked.stdout + &checked.stderr;
            assert!(checked.status != 0 && said.contains("jury failure"), "{said}");
            assert!(said.contains("--sides NSWE"), "{said}");
        }
    }
}

#[test]
fn a_tetravex_needs_its_order_of_sides() {
    let (list, options) = (file("tetravex-wnes.txt"), "--rim free --no-turns --sides WNES");
    assert_eq!(run("", &list).says(2, options).says(2, "own order of sides").stdout, REFUSED);
    run("--sides WNES", &list).says(2, "with --rim free --no-turns;");
    assert_eq!(run(&format!("--count {options}"), &list).success(), "1\n");
    assert!(run(options, &list).success().contains("\n0 2 0 8 0 0\n"));
}

#[test]
fn a_stated_reading_or_a_typing_mistake_gets_a_plain_no() {
    let list = file("nswe-list.txt");
    for (options, text) in [
        ("--sides NESW", list.clone()),
        ("", format!("# solveur rules 1: --rim 0\n{list}")),
        ("", format!("north east south west\n{list}")),
        ("--rim 0", file("tetravex-wnes.txt")),
        ("", file("typo.txt")),
        ("", "2 2\n1 2 3 4 -1 -1\n5 6 7 2 -1 -1\n3 8 9 1 -1 -1\n7 1 5 8 -1 -1\n".into()),
    ] {
        let answer = run(options, &text);
        assert_eq!((&*answer.stdout, &*answer.stderr, answer.status), (NO, "", 0), "{text}");
    }
    run("--explain", file("typo.txt")).says(0, "one 0 too many");
}

#[test]
fn headers_are_obeyed() {
    let (hash, placed) = (file("named-hash.csv"), file("named-line-column.csv"));
    for (text, count) in [
        (hash.replace("# top,bottom,left", "top,bottom,lfet"), "4\n"),
        (hash.replace("# ", "// sides: "), "4\n"),
        (hash, "4\n"),
        (placed.replace("line,column", "r,c"), "1\n"),
        (format!("# {placed}"), "1\n"),
        (placed.clone(), "1\n"),
        (file("named-pandas.csv"), "1\n"),
        (file("rules-capital.txt"), "1\n"),
    ] {
        assert_eq!(run("--count", &text).success(), count, "{text}");
    }
    let sized = run("--count", file("size-and-colours.txt"));
    assert_eq!(sized.says(0, "4 x 4 with 3 colours").stdout, "4\n");
    run("", placed.replace("line,column", "zeile,spalte")).says(2, "column 6 has numbers");
}

#[test]
fn extra_pieces_and_late_rules_get_one_refusal() {
    assert_eq!(run("", file("spare-tile.txt")).says(2, "needs 4 pieces, found 5").stdout, REFUSED);
    assert_eq!(run("", format!("{PARTIAL}0 0 1 1 -1 -1\n")).says(2, "found 5").stdout, REFUSED);
    let rules = "# solveur rules 1: --no-turns\n";
    for gap in ["", "\n"] {
        let late = run("", [PARTIAL, gap, rules].concat());
        assert_eq!(late.says(2, "before the first piece").stdout, REFUSED);
    }
    let between = |before, after| run("--count", [PARTIAL, before, rules, after, PARTIAL].concat());
    assert_eq!(between("", "\n").stdout, format!("{REFUSED}\n1\n"));
    assert_eq!([between("", "").success(), between("\n", "").success()], ["1\n\n0\n"; 2]);
}

#[test]
fn a_blank_line_ends_a_group_of_twelve() {
    let answers = run("", file("twelve-then-four.txt")).says(2, "12 pieces").stdout;
    let answers: Vec<&str> = answers.split("\n\n").collect();
    assert!(
        matches!(answers[..], ["format incorrect.", a, b] if a.contains('^') && b.contains('^'))
    );
}

#[test]
fn validate_says_how_it_read() {
    let named = run("validate", file("named-hash.csv")).success();
    assert!(named.ends_with("\n  read as named columns: sides NSWE, rim 0, pieces turn\n"));
    let ruled = run("validate --rim free --no-turns", PARTIAL).success();
    assert!(ruled.ends_with("\n  read as a configuration: sides NESW, rim free, no turns\n"));
}

#[test]
fn planted_grids_in_a_wrong_order_are_refused() {
    let mut stream = String::new();
    for side in 4..=8 {
        for (seed, order) in ["NSWE", "NSEW", "NWES", "WNSE"].into_iter().enumerate() {
            let options = format!("--size {side}x{side} --count 15 --seed {seed} --sides {order}");
            let grids = run(&format!("generate squares {options}"), "").success();
            stream.extend(grids.split_inclusive('\n').filter(|line| !line.starts_with('#')));
        }
    }
    for text in [stream.replace(" -1 -1", ""), stream] {
        let refused = run("validate", text).stderr.matches("fit better with --sides").count();
        assert!(refused >= 297, "{refused} of 300");
    }
}

#[test]
fn generated_grids_without_a_solution_are_not_refused() {
    for (kind, sizes, count) in [
        ("unsolvable", &["2x3", "3x3", "4x4"][..], 20),
        ("mirror", &["3x3", "4x4"], 20),
        ("random", &["1x1", "1x4", "2x2", "3x3", "4x4", "5x5", "8x8"], 500),
    ] {
        for size in sizes {
            let line =
                format!("generate squares --kind {kind} --size {size} --count {count} --seed 1");
            run("validate", run(&line, "").success()).success();
        }
    }
}
