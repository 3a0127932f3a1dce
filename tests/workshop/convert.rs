use crate::common::{TempDir, sample};
use crate::{COMPLETE, PARTIAL, PYRAMID, TRIOMINOS, run};

const LINK: &str = "https://e2.bucas.name/#board_w=2&board_h=2&board_edges=abcaaadbceaadaae\n";
const LIST: &str = "0 1 2 0\n0 0 3 1\n2 4 0 0\n0 0 4 3\n";

#[test]
fn a_piece_list_is_read_with_or_without_its_size() {
    assert_eq!(run("convert --to pieces", PARTIAL).success(), format!("2 2\n{LIST}"));
    let unplaced = format!("2 2\n{}", LIST.replace('\n', " -1 -1\n"));
    let annotated = format!("\u{feff}# set 1\n{}", LIST.replace('\n', "\r\n\r\n# next\r\n"));
    for list in [LIST, &format!("2 2\n{LIST}"), &annotated] {
        assert_eq!(run("convert --to config", list).success(), unplaced);
    }
    run("convert --to config", &LIST[8..]).says(2, "<stdin>:1: 3 pieces make no square");
    run("convert --to config", annotated.replace("2 4", "2 -4")).says(2, "<stdin>:8: ");
}

#[test]
fn a_full_link_goes_both_ways() {
    assert_eq!(run("convert --to bucas", COMPLETE).success(), LINK);
    let fields = LINK.split_once('#').unwrap().1.trim_end();
    let pasted = format!("See [it](https://e2.bucas.name/#puzzle=x&{fields}&motifs_order=jef).");
    for link in [LINK, &pasted, &format!("#{fields}")] {
        assert_eq!(run("convert --to config", link).success(), COMPLETE);
    }
    assert_eq!(run(&format!("convert --to config {LINK}"), "").success(), COMPLETE);
    let wide = "1 2\n0 25 0 0 0 0\n0 0 0 25 0 1\n";
    let link = run("convert --to bucas", wide).success();
    assert!(link.ends_with("#board_w=2&board_h=1&board_edges=azaaaaaz\n"));
    assert_eq!(run("convert --to config", link).success(), wide);
}

#[test]
fn a_partial_link_needs_its_pieces() {
    let link = run("convert --to bucas", PARTIAL).says(0, "leaves out 2 unplaced pieces").stdout;
    assert!(link.ends_with("=abcaaadbaaaaaaaa\n"));
    run("convert --to config", &link).says(2, "--pieces FILE");
    let folder = TempDir::new();
    let with = |set: &str| {
        run(&format!("convert --to config --pieces {}", folder.write("set", set)), &link)
    };
    assert_eq!(with(PARTIAL).success(), PARTIAL);
    assert_eq!(with(&LIST.replace("0 1 2 0", "0 0 1 2")).success(), PARTIAL);
    with(&LIST.replace("0 1 2 0", "0 2 1 0")).says(2, "shows 0 1 2 0 on (0,0)");
    with("0 0 0 0\n").says(2, "the link has 4 cells");
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let large = run("generate squares --size 33x32 --seed 1", "").success();
    for (format, input, cause) in [
        ("bucas", &*COMPLETE.replace('4', "26"), "piece 3 has colour 26"),
        ("bucas", "1 1\n0 0 0 0 0 0\n", "reads as an empty cell"),
        ("bucas", TRIOMINOS, "squares only"),
        ("pieces", TRIOMINOS, "squares only"),
        ("config", PYRAMID, "an answer"),
        ("config", &LINK.replace("daae", "da"), "14 letters"),
        ("config", &LINK.replace("daae", "dAae"), "'Aae'"),
        ("config", &LINK.replace("w=2", "w=257"), "board_w= with a number from 1 to 256"),
        ("dimacs", &large, "at most 1024 pieces"),
    ] {
        assert_eq!(run(&format!("convert --to {format}"), input).says(2, cause).stdout, "");
    }
    run("convert --to dimacs", PARTIAL.repeat(2)).says(2, "<stdin>:6: a DIMACS file holds one");
    run("convert", PARTIAL).says(2, "--to is needed");
}

#[test]
fn config_tidies_a_stream() {
    let untidy = [TRIOMINOS, PARTIAL].concat().replace(' ', "  ").replace('\n', " \r\n");
    assert_eq!(run("convert --to config", untidy).success(), [TRIOMINOS, PARTIAL].join("\n"));
}

/// Scripts read models through these comments. The clauses are free to improve.
#[test]
fn version_1_of_the_comments_stays_as_it_is() {
    let comments = std::fs::read_to_string(sample("dimacs-1.txt")).unwrap();
    assert!(run("convert --to dimacs", PARTIAL).success().starts_with(&(comments + "p cnf ")));
}

#[test]
fn the_header_of_a_formula_counts_its_clauses_and_variables() {
    let formula = run("convert --to dimacs", TRIOMINOS).success();
    let mut lines = formula.lines().skip_while(|line| line.starts_with("c "));
    let header = lines.next().unwrap();
    let literals = lines.clone().flat_map(|line| line.split(' '));
    let variables = literals.map(|literal| literal.parse::<i32>().unwrap().abs()).max().unwrap();
    assert_eq!(header, format!("p cnf {variables} {}", lines.count()));
}
