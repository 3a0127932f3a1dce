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
    let pasted = format!("See [it](https://e2.bucas.name/#puzzle=x&{fields}&show_conflicts=1).");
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
    with(&LIST.replace("0 1 2 0", "0 9 8 0").replace("2 4", "5 6").replace("3 1", "7 7"))
        .says(2, "shows 0 1 2 0 on (0,0)");
    with("1 1\n0 0 0 0\n").says(2, "the link has 4 cells");
}

#[test]
fn what_a_format_cannot_hold_is_refused() {
    let large = run("generate squares --size 33x32 --seed 1", "").success();
    for (format, input, cause) in [
        ("bucas", &*COMPLETE.replace('4', "26"), "piece 3 has colour 26"),
        ("bucas", "1 1\n0 0 0 0 0 0\n", "reads as an empty cell"),
        ("bucas --no-turns", COMPLETE, "cannot hold this grid's rules: --no-turns"),
        ("bucas --rim free", COMPLETE, "cannot hold this grid's rules: --rim free"),
        ("bucas", TRIOMINOS, "squares only"),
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

#[test]
fn a_link_may_renumber_its_colours_and_number_its_pieces() {
    let with = |fields: &str| run("convert --to pieces", LINK.replace('\n', fields)).success();
    assert_eq!(with("&motifs_order=jef"), "2 2\n0 19 14 0\n0 0 9 19\n14 4 0 0\n9 0 0 4\n");
    assert_eq!(with("&motifs_order=marie"), "2 2\n0 1 6 0\n0 0 11 1\n6 16 0 0\n11 0 0 16\n");
    assert_eq!(with("&board_pieces=004001003002"), "2 2\n0 0 3 1\n3 0 0 4\n2 4 0 0\n0 1 2 0\n");
    run("convert --to bucas", COMPLETE.replace('4', "23")).says(0, "cannot draw colour 23");
}

#[test]
fn the_colours_of_a_link_are_mapped_to_those_of_the_list() {
    let folder = TempDir::new();
    let line = "generate squares --size 16x16 --colours 17 --rim-colours 5 --seed 1 --placed";
    for placed in [256, 120] {
        let board = run(&format!("{line} {placed}"), "").success();
        let link = run("convert --to bucas", &board).success();
        let (head, letters) = link.trim_end().rsplit_once('=').unwrap();
        let other = letters.bytes().map(|letter| char::from(b'a' + (letter - b'a') * 7 % 23));
        let link = format!("{head}={}", other.collect::<String>());
        let read = |options: &str, set: &str| {
            run(
                &format!("convert --to config {options} --pieces {}", folder.write("set", set)),
                &link,
            )
        };
        // Identical pieces may trade places, so it is the boards that are compared.
        let shown = |grid: &str| run("convert --to bucas", grid).success();
        let mapped = read("", &board).says(0, "number their colours differently").stdout;
        assert_eq!(shown(&mapped), shown(&board));
        let list = run("convert --to pieces --to-sides NSWE", &board).success();
        let unstated = list.replace("# solveur rules 1: --sides NSWE\n", "");
        read("", &unstated).says(2, "fit better with --sides NSWE");
        read("--sides NESW", &unstated).says(2, "matches with --sides NSWE");
        assert_eq!(read("--sides NSWE --to-sides NESW", &list).success(), mapped);
    }
}

#[test]
fn sides_go_from_any_order_to_any_other() {
    let converted = run("convert --sides SWNE --to-sides wens", "1 1\n1 2 3 4\n").success();
    assert_eq!(converted, "1 1\n# solveur rules 1: --sides WENS\n2 4 3 1 -1 -1\n");
}

#[test]
fn hints_that_fit_in_one_way_are_placed_and_reported() {
    let folder = TempDir::new();
    let with = |hints: &str| run(&format!("convert --hints {}", folder.write("h", hints)), LIST);
    assert_eq!(with("c clues\r\n0 0 0 0\r\n1,1,0,0\n2 0 1 0\n3 1 1 3\n").success(), COMPLETE);
    let from_one = with("1 1 1 0\n2 1 2 0\n3 2 1 0\n4 2 2 1\n");
    assert_eq!(from_one.says(0, "(1,1) takes piece 4 after 1 turn: north 3").stdout, COMPLETE);
    let named = with("Note,Row,Col,Turn,Piece id\n,0,0,0,0\n,0,1,0,1\n").success();
    assert_eq!(named, with("0 0 0 0\n1 1 0 0\n").success());
    with("piece,row,col,Drehung\n0,0,0,0\n").says(2, "h:1: the header");
    with("#REF!,0,0,0\n1 1 0 0\n").says(2, ":1: expected 'PIECE");
    with("0 0 0 2\n").says(0, "with the hints, (0,0) north is 2");
    with("0 0 0 0\n4 1 1 0\n").says(2, "h:2: there is no piece 4");
    with("0 2 0 0\n").says(2, "h:1: column 2, row 0 is off");
    with("0 0 0 0\n1 0 0 0\n").says(2, "h:2: column 0, row 0 already holds piece 0");
    with("0 0 0\n").says(2, "h:1: expected");
}

#[test]
fn ambiguous_hints_are_refused_with_the_options_that_settle_them() {
    let folder = TempDir::new();
    // The hint is too little for a short search to refute any reading of so large a grid.
    let grid = run("generate squares --size 12x12 --colours 12 --rim free --seed 1", "").success();
    let hints = folder.write("h", "10 3 5 1\n");
    let with = |options: &str| run(&format!("convert --hints {hints} {options}"), &grid);
    let stated = "--hint-pieces-from 1 --hint-cells-from 0 --hint-order row-column";
    let refused = with(stated).says(2, "h:1: the hints are ambiguous; give --hint-turns anti");
    assert_eq!(refused.stdout, "");
    with(&format!("{stated} --hint-turns clockwise")).says(0, "(3,5) takes piece 10 after 1 turn");
    let other = "--hint-pieces-from 0 --hint-cells-from 1 --hint-order column-row";
    with(&format!("{other} --hint-turns anticlockwise")).says(0, "(4,2) takes piece 11 after 3");
    let small = run(
        &format!("convert --hints {}", folder.write("h", "1 1 1 0\n")),
        "2 2\n".to_owned() + &"0 0 0 0\n".repeat(4),
    );
    small.says(2, "give --hint-pieces-from 0|1 --hint-cells-from 0|1\n");
}

#[test]
fn a_header_of_hints_is_obeyed_with_an_accent_or_in_a_comment() {
    let folder = TempDir::new();
    let with = |hints: &[u8], pieces: &str| {
        let pieces = sample(&format!("hints/{pieces}.txt"));
        run(
            &format!("convert --hints {}", folder.write("h", hints)),
            std::fs::read(pieces).unwrap(),
        )
    };
    for piece in ["pièce".as_bytes(), "PIÈCE".as_bytes(), "pie\u{300}ce".as_bytes(), b"pi\xe8ce"]
    {
        let hinted = with(&[piece, b",ligne,colonne,rotation\n14,1,2,1\n"].concat(), "accent");
        assert!(
            run("solve", hinted.says(0, "(1,2) takes piece 15").stdout)
                .success()
                .starts_with("4 4")
        );
    }
    let hints = b"# piece (from 1), row, column, clockwise turns\n10 1 2 1\n";
    assert!(with(hints, "from-one").success().contains("\n1 5 4 1 1 2\n"));
}

#[test]
fn the_next_command_of_a_pipe_reads_the_same_board() {
    for options in ["--sides SWNE", "--base 1", "--sides NSEW --base 1"] {
        let line = format!("generate squares --size 3x3 --placed 2 --seed 1 {options}");
        let grid = run(&line, "").success();
        let expected =
            run("solve", run("generate squares --size 3x3 --placed 2 --seed 1", "").success());
        for command in ["solve", "hint", "convert --to config", "edit l 1,1 1,1"] {
            let written = run(&format!("{command} {options}"), &grid).success();
            assert!(written.contains(&format!("\n# solveur rules 1: {options}\n")), "{written}");
            run("validate", &written).success();
        }
        let solved = run(&format!("solve {options}"), &grid).success();
        assert_eq!(run("convert --to config", solved).success(), expected.success());
    }
}

#[test]
fn a_model_is_read_back_and_verified() {
    let folder = TempDir::new();
    let with = |model: &str, problem| {
        run(&format!("convert --model {}", folder.write("m", model)), problem)
    };
    let variable = |problem, choice: &str| {
        let formula = run("convert --to dimacs", problem).success();
        let line = formula.lines().find(|line| line.ends_with(choice)).unwrap();
        line.split(' ').nth(2).unwrap().to_owned()
    };
    let [a, b] = [" 1 0 2 4 0 0", " 1 1 3 0 0 4"].map(|choice| variable(PARTIAL, choice));
    for model in
        [format!("c 9 9\ns SATISFIABLE\nv 1 2 {a}\nv {b} -99 0\n"), format!("SAT\n1 2 {a} {b} 0")]
    {
        assert_eq!(with(&model, PARTIAL).success(), COMPLETE);
    }
    with(&format!("v 1 2 {a} 0"), PARTIAL).says(1, "leaves (1,1) empty");
    let wrong = variable(PARTIAL, " 1 1 4 0 0 2");
    assert_eq!(with(&format!("v 1 2 {a} {wrong} 0"), PARTIAL).says(1, "no solution").stdout, "");
    assert_eq!(with("s UNSATISFIABLE\n", PARTIAL).says(1, "cannot be verified").stdout, "");
    let cells = [" 0 0 1 2 3", " 1 0 4 5 8", " 1 1 6 5 3", " 1 2 6 7 9"];
    assert_eq!(
        with(&cells.map(|cell| variable(TRIOMINOS, cell)).join(" "), TRIOMINOS).success(),
        PYRAMID
    );
}
